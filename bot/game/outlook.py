"""What the days ahead will cost if today's conditions hold. It never looks at generated weather."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.game import lineup, supplies
from bot.game.days import must_have_members, must_take_part
from bot.game.party import MAX_JOURNEY, AnyParty, TestKind, given
from bot.game.turn import within
from bot.game.weather import changed
from bot.rules.character import Character, FoodSetting, Wounds
from bot.rules.conditions import Terrain, Weather
from bot.rules.dice import Odds, mean
from bot.rules.group_odds import GroupCourse, GroupDay, Lineup, group_course, share_odds
from bot.rules.odds import Chain, Spread, chance_of, uncertain
from bot.rules.results import State
from bot.rules.ruleset import Member


@dataclass
class Fate:
    """One character's outlook."""

    character: Character
    today: Odds | None  # of the harm; `None` if they have already rolled
    standing: list[float]  # the chance of being on their feet: now, and after each day
    death: float
    likely: Wounds
    harm: float  # the levels or boxes that they can expect to have gained by then


class Outlook:
    """Works each figure out when it is first asked for, on a draft of the party."""

    def __init__(self, party: AnyParty, days: int) -> None:
        self.source, self.days = party, days
        self.party = lineup.upcoming(party)
        self.rules, self.scene = party.rules, lineup.scene(self.party)
        tomorrow = self.party.draft()
        tomorrow.day += 1
        self._later_scene = lineup.scene(tomorrow)  # a guide who fell today guides no longer
        self.characters: list[Character] = self.party.present

    def but(self, *, test: TestKind | None = None, food: FoodSetting | None = None) -> "Outlook":
        """The same trip, taken another way."""
        party = self.source.draft()
        party.test = test or party.test
        for character in party.characters:
            character.food = food or character.food
        return Outlook(party, self.days)

    def _lineup(self, party: AnyParty, together: bool) -> Lineup:
        waiting = {m.character.id: m for m in lineup.members(party, party.waiting, together=together)}
        return [waiting.get(character.id) for character in self.characters]

    @cached_property
    def schedule(self) -> list[GroupDay]:
        """Each day's lineup, as the stores run down at today's head count."""
        party, days = self.party.draft(), []
        for _ in range(self.days):
            days.append(GroupDay(self._lineup(party, True), self._lineup(party, False)))
            party.day += 1
            supplies.share_out(party)
        return days

    @cached_property
    def group(self) -> list[Member[Any]]:
        """Who takes the first day's Group Test, if there is one."""
        rules, members = lineup.group_rules(self.party), [m for m in self.schedule[0].together if m]
        return members if rules and rules.can_group(members) else []

    @cached_property
    def harm_today(self) -> dict[int, Odds]:
        if self.group and (rules := lineup.group_rules(self.party)):
            shares = share_odds(rules, self.scene, self.group)
            return {m.character.id: share for m, share in zip(self.group, shares, strict=True)}
        return {m.character.id: self.rules.harm_odds(m, self.scene) for m in self.schedule[0].apart if m}

    def _alone(self, index: int, dice: int | None = None) -> list[Spread]:
        first, later = (
            Chain(self.rules, replace(scene, dice=dice)) for scene in (self.scene, self._later_scene)
        )
        spreads = [{self.characters[index].wounds: 1.0}]
        for number, day in enumerate(self.schedule):
            spreads.append((later if number else first).step(spreads[-1], day.apart[index]))
        return spreads

    @cached_property
    def course(self) -> GroupCourse:
        if rules := lineup.group_rules(self.party):
            return group_course(rules, self.scene, tuple(c.wounds for c in self.characters), self.schedule)
        return GroupCourse([self._alone(index) for index in range(len(self.characters))], 0)

    def _fate(
        self, character: Character, today: Odds | None, spreads: list[Spread], sampled: bool = False
    ) -> Fate:
        def chance(spread: Spread, state: State) -> float:
            found = chance_of(spread, lambda wounds: self.rules.state(character, wounds) == state)
            # A sample proves nothing impossible. But the start is known, and the fallen do not get up.
            settled = spread is spreads[0] or (state == "up" and self.party.state(character) != "up")
            return uncertain(found) if sampled and not settled else found

        end = spreads[-1]
        return Fate(
            character,
            today,
            standing=[chance(spread, "up") for spread in spreads],
            death=chance(end, "dead"),
            likely=self._median(end),
            harm=sum(sum(wounds) * weight for wounds, weight in end.items()) - sum(character.wounds),
        )

    def _median(self, spread: Spread) -> Wounds:
        so_far = 0.0
        for wounds in sorted(spread, key=lambda wounds: (sum(wounds), wounds)):
            if (so_far := so_far + spread[wounds]) >= 0.5:
                break
        return wounds

    @cached_property
    def fates(self) -> list[Fate]:
        return [
            self._fate(character, self.harm_today.get(character.id), spreads, bool(self.course.margin))
            for character, spreads in zip(self.characters, self.course.spreads, strict=True)
        ]

    def fate_risking(self, index: int, dice: int) -> Fate:
        scene, member = replace(self.scene, dice=dice), self.schedule[0].apart[index]
        today = self.rules.harm_odds(member, scene) if member else None
        return self._fate(self.characters[index], today, self._alone(index, dice))

    @property
    def expected_harm(self) -> float:
        """To the whole party. One day's is the damage dealt, which is exact for any group."""
        if self.days == 1:
            return sum(map(mean, self.harm_today.values()))
        return sum(fate.harm for fate in self.fates)

    @property
    def expected_deaths(self) -> float:
        return sum(fate.death for fate in self.fates)


def look_ahead(
    party: AnyParty, days: int, character: str | None, terrain: Terrain | None, weather: Weather | None
) -> tuple[Outlook, list[int]]:
    """The outlook, and the places in it of the characters who were asked about."""
    must_have_members(party)
    within("days", days, 1, MAX_JOURNEY)
    chosen = [party.find(character)] if character is not None else party.present
    must_take_part(chosen[0])
    party = party.draft()
    party.conditions = changed(party.conditions, **given(terrain=terrain, weather=weather))
    ids = {character.id for character in chosen}
    return Outlook(party, days), [index for index, present in enumerate(party.present) if present.id in ids]

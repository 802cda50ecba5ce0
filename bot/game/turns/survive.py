"""The action behind /survive."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from bot.game.action import Action, Draft
from bot.game.day import daily_tests, deadly_days
from bot.game.day.calendar import announce_day, open_day
from bot.game.intent import Actor, Question
from bot.game.party import MAX_SUPPLIES, Days, Party
from bot.game.supplies.food_and_water import add_find
from bot.game.travel import journeys
from bot.game.turns.who_may_roll import (
    AlreadyRolled,
    actors_characters,
    just_finished_by_another,
    must_be_able_to_roll_apart,
)
from bot.model.character import Character
from bot.model.fields import Options, check_options
from bot.model.records import CharacterId
from bot.model.ruleset import Choices
from bot.text.phrases import join_some
from bot.text.refusal import Refusal

Percent = Annotated[int, Meta(ge=0, le=100)]


def roll_facts(party: Party) -> object:
    """Return the facts that every button that rolls relies on."""
    return party.day, replace(party.conditions, label=""), party.rules, party.food, party.leader


class Survive(Action, frozen=True, kw_only=True):
    """Roll a player's own characters or, for a GM, everyone who is waiting.

    On a complete day, a GM's command opens the next day and rolls it, unless it is deadly.
    """

    who: ClassVar = "owner"
    doing: ClassVar = "roll the next test"
    gm_options: ClassVar = ("leader", "days")

    character: str | None = None
    leader: str | None = None
    days: Days | None = None
    options: Options = {}  # These are values for the rule set's `roll_options`.
    warned: dict[CharacterId, Percent] = {}  # The button's card showed these chances of death.

    @property
    def heavy(self) -> bool:
        return (self.days or 1) > 1

    def relies_on(self, party: Party) -> object:
        """Return the facts relied on. A button for one character showed their odds, so those are included."""
        if self.character is None:
            return roll_facts(party), party.complete, [character.id for character in party.present]
        character = party.find(self.character)
        if party.supplies.food is not None and any(c.forages for c in party.present):
            # Who goes without is only known at the day's first roll, which may be someone else's.
            party = replace(party, supplies=add_find(party.supplies, MAX_SUPPLIES))
        plans = daily_tests.next_plans(party, Choices(apart=True, options=self.options))
        odds = [plan.harm_odds() for plan in plans if plan.characters[0].id == character.id]
        return roll_facts(party), character.id, character.done_on, character.wounds, odds

    def _choices(self, party: Party, actor: Actor) -> Choices:
        fields = {field.name: field for field in party.rules.roll_options}
        check_options(self.options, fields, party.rules.title)
        for name, value in self.options.items():
            fields[name].checked(value)
            if fields[name].gm:
                actor.must_be_gm(f"choose {name}")
        leader = None if self.leader is None else party.find(self.leader)
        if leader and not party.rules.leader_keywords:
            check_options(["leader"], (), party.rules.title)
        choices = Choices(leader.id if leader else None, self.character is not None, self.options)
        party.rules.check_choices(choices)
        if leader:
            daily_tests.must_take_part(leader)
            if leader.state != "up":
                raise Refusal(f"{leader.name} has collapsed, and cannot lead.")
            if party.rules.together(choices) and party.waiting and leader.done_on == party.day:
                raise Refusal(f"{leader.name} has already rolled today, and cannot lead the rest.")
        return choices

    def _roll(self, draft: Draft, rolling: Sequence[Character], choices: Choices) -> None:
        """Roll for these characters, but ask first about any chance of death that no card has shown.

        Every public answer shows the chances of a plain roll. So only typed options, or an answer that
        was lost or sent to another thread, can hide one.
        """
        party, all_seen = draft.party, not draft.history.chances_may_be_unseen
        if choices != daily_tests.AS_USUAL or not all_seen:
            shown = deadly_days.percents(party) if all_seen else {}
            warned = {key: max(shown.get(key, 0), self.warned.get(key, 0)) for key in shown | self.warned}
            if endangered := deadly_days.unwarned(party, rolling, warned, choices):
                anyway = replace(self, warned=deadly_days.percents(party, choices))
                raise Question(f"That roll could kill {join_some(endangered)}.", [("Roll anyway", anyway)])
        daily_tests.roll(draft, rolling, choices)

    def _roll_new_day(self, draft: Draft, choices: Choices) -> bool:
        """Roll the day that has just opened, unless it is deadly. Return whether it was rolled."""
        if choices == daily_tests.AS_USUAL:
            return deadly_days.roll_unless_deadly(draft)
        if is_safe := not deadly_days.at_risk(draft.party):
            self._roll(draft, draft.party.waiting, choices)
        return is_safe

    def apply(self, draft: Draft) -> None:
        party = draft.party
        daily_tests.must_have_members(party)
        if self.character is not None and self.days is not None:
            raise Refusal("The character option rolls one person, for today. Leave out days.")
        choices = self._choices(party, draft.actor)
        if self.character is not None:
            character = party.find(self.character)
            must_be_able_to_roll_apart(draft, character)
            self._roll(draft, [character], choices)
        elif not draft.actor.is_gm:
            self._roll(draft, actors_characters(draft), choices)
        elif party.local.completed.by_player and party.complete:
            raise AlreadyRolled(party.characters, "The players have finished this day. Next day moves on.")
        elif party.complete and just_finished_by_another(draft):
            raise AlreadyRolled(party.characters, "Another GM has just finished this day. Next day moves on.")
        elif self.days:
            journeys.travel(draft, self.days, choices)
        elif not party.complete:
            self._roll(draft, party.waiting, choices)
        elif open_day(draft) or not self._roll_new_day(draft, choices):
            announce_day(draft)

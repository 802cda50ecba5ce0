from collections.abc import Sequence
from typing import cast, get_args

from bot.game.party import Party
from bot.model.records import total
from bot.odds.trek import Trek
from bot.rulesets.fifth_edition.advice import lost_chances
from bot.rulesets.fifth_edition.editions import Edition, Pace
from bot.rulesets.fifth_edition.navigation import Navigation
from bot.rulesets.fifth_edition.rules import FifthEditionParty, next_navigation
from bot.rulesets.fifth_edition.wording.roll_words import SUMS, d20_text
from bot.text.numbers import percent, show_number, signed
from bot.text.phrases import escape, join_words, plural, when
from bot.ui.components.card import bold, dotted, lines, small
from bot.ui.wording.party_rolls import PartyRollWords

_HINDRANCES = {"pace": "a fast pace", "weather": "the weather", "exhaustion": "Exhaustion"}
_RULE = (
    "The navigator makes one Survival check a day, against the terrain's DC. "
    "On a failure the party is lost for the day, and the GM decides where it is."
)
_TWO_DICE = "Advantage takes the higher of two d20s, and disadvantage the lower. Together they cancel."


def pace_effects(edition: Edition) -> dict[Pace, str]:
    """Return what each pace does, as plain text that follows its miles."""
    return {
        pace: when(pace == edition.advantage_at, ", advantage to navigate and forage")
        + when(pace == edition.disadvantage_at, ", disadvantage to navigate and forage")
        + when(bonus := edition.navigation_bonus.get(pace, 0), f", {signed(bonus)} to navigate")
        + when(pace == edition.no_foraging_at, ", no foraging")
        for pace in get_args(Pace)
    }


def _miles(miles: int, pace: Pace) -> str:
    return plural(miles, "mile") + when(pace != "normal", f", {pace} pace")


def _distance(miles: int, total_miles: int) -> str:
    return dotted(bold(plural(miles, "mile")), when(total_miles > miles, f"{total_miles:,} in all"))


class NavigationWords(PartyRollWords[Navigation]):
    setback = "the party lost its way"

    def preview(self, party: Party) -> str:
        typed_party = cast(FifthEditionParty, party)
        if not (typed_party.rules.has_party_roll and party.present):
            return ""
        miles = _miles(typed_party.rules.miles, typed_party.rules.pace)
        if party.underway:
            return f"🧭 Tomorrow: {miles}"
        if not (plan := next_navigation(typed_party, typed_party.conditions)):
            return f"🧭 {miles}"
        odds = f"{percent(plan.lost_chance)} lost"
        return lines(f"🧭 {bold(plan.navigator)} navigates", small(dotted(odds, miles)))

    def result(self, roll: Navigation, *, brief: bool) -> str:
        covered = f"🧭 {_distance(roll.miles, roll.total_miles)}"
        if not roll.rolls:
            return covered
        [navigator], bonus = roll.rolls, when(roll.parts, signed(total(roll.parts)))
        thrown = f"🎲 {navigator.dice[0]}{bonus}, DC {show_number(roll.target)}"
        by_whom = small(f"{navigator.character} {thrown}")
        if roll.lost:
            return f"🧭 **Lost**: {thrown}" if brief else lines("🧭 **Lost**", by_whom)
        return covered if brief else lines(covered, by_whom)

    def journey(self, rolls: Sequence[Navigation]) -> str:
        if not rolls:
            return ""
        miles = f"👣 {_distance(sum([roll.miles for roll in rolls]), rolls[-1].total_miles)}"
        return lines(miles, when(rolls[-1].lost, self.result(rolls[-1], brief=True)))

    def sentence(self, roll: Navigation) -> str:
        if roll.lost:
            return f"{roll.rolls[0].character} gets the party lost."
        miles = _miles(roll.miles, roll.pace)
        return f"{roll.rolls[0].character} keeps the way: {miles}." if roll.rolls else f"They cover {miles}."

    def working(self, roll: Navigation) -> list[str]:
        if not roll.rolls:
            return []
        (die, *spare), bonus = roll.rolls[0].dice, total(roll.parts)
        causes = [_HINDRANCES[cause] for cause in roll.disadvantage]
        hindrances = join_words(causes) if causes else ""
        makes = when(roll.parts, f" makes {show_number(die + bonus)}")
        said = [
            when(roll.parts, escape(f"Bonus {SUMS.totalled(roll.parts, bonus)}")),
            when(roll.advantage, "Advantage for a slow pace"),
            when(hindrances, f"Disadvantage for {hindrances}"),
            f"🎲 {d20_text(die, min(spare, default=None))}{makes}, against DC {show_number(roll.target)}",
        ]
        return list(filter(None, said))

    def rules(self, roll: Navigation) -> list[str]:
        return [_RULE, _TWO_DICE] if roll.advantage or roll.disadvantage else [_RULE]

    def odds_note(self, trek: Trek) -> str:
        chances = lost_chances(trek)
        if not (days := sum(chances)):
            return ""
        if len(chances) == 1:
            return f"🧭 {percent(days)} chance of being lost that day."
        about = "Under 1" if days < 0.5 else f"About {round(days)}"
        return f"🧭 {about} of {len(chances)} days would be lost. These odds add no days for that."

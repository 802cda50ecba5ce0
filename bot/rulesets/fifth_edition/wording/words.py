"""Writes fifth edition's help, Exhaustion, difficulties, status and warnings."""

from functools import lru_cache
from typing import cast

from bot.game.party import names
from bot.model.records import Event, Forage, Revision, WoundChange, Wounds, total
from bot.rulesets.fifth_edition.daily_tests import DayPlan, DayTest, Reroll
from bot.rulesets.fifth_edition.difficulties import FifthEditionConditions
from bot.rulesets.fifth_edition.editions import EDITIONS, EditionYear
from bot.rulesets.fifth_edition.rules import FifthEdition, FifthEditionParty, underdressed
from bot.rulesets.fifth_edition.sheet import FATAL, Adventurer
from bot.rulesets.fifth_edition.wording import roll_words
from bot.rulesets.fifth_edition.wording.roll_words import SUMS, d20_text
from bot.text.numbers import show_number, signed
from bot.text.phrases import escape, join_words, plural, when
from bot.ui.components.card import bold, dotted, lines, small, small_markdown
from bot.ui.wording.name_lists import named_or_counted
from bot.ui.wording.ruleset_words import Words, bar, before_and_after

CREDIT = (
    "Fifth edition's rules are adapted, with changes, from the System Reference Document 5.2.1 and the "
    "System Reference Document 5.1, by Wizards of the Coast LLC (<https://www.dndbeyond.com/srd>). Both are "
    "licensed under CC BY 4.0 (<https://creativecommons.org/licenses/by/4.0/legalcode>)."
)

HELP = {
    "rolling": (
        "In fifth edition, **Reroll** (`/reroll`) spends Heroic Inspiration on a failed save. **Pace**, "
        "under a GM's **More**, sets the pace, a navigator and any forced march. Each day then gives its "
        "miles, unless the party is lost."
    ),
    "rules": (
        "**Fifth edition**: each hour of extreme cold, dry heat or forced march is a Constitution save. A "
        "failure is a level of Exhaustion. Thirst and hunger cost levels too. The house rule `edition` "
        f"chooses the 2024 or the 2014 rules.\n{CREDIT}"
    ),
    "characters": "In fifth edition, `con` and `survival` are whole bonuses, with any proficiency.",
    "wounds": "In fifth edition, a night removes a level of Exhaustion, if they ate and drank that day.",
}


def _exhaustion_effects(year: EditionYear, level: int) -> list[str]:
    """List what this much Exhaustion does to someone who is still alive."""
    edition = EDITIONS[year]
    if not level:
        return []
    if year == "2024":
        return [f"d20 {-edition.penalty_per_level * level}", f"speed -{5 * level} ft"]
    return [
        f"disadvantage on {'every d20' if level >= edition.save_disadvantage_from else 'checks'}",
        "no speed" if level >= 5 else when(level >= 2, "half speed"),
        when(level >= 4, "half max HP"),
    ]


@lru_cache(256)
def _difficulty(conditions: FifthEditionConditions) -> str:
    cold = when(conditions.cold, f"Extreme cold: DC {conditions.first_dc('cold')} each hour")
    heat = when(conditions.hot, f"Heat, if without water: DC {conditions.first_dc('heat')} and up")
    return dotted(cold, heat) or "No extreme cold or heat"


def _days_without_food(hunger: int) -> str:
    return when(hunger, f"{plural(hunger, 'day')} without food")


def _cold_warning(party: FifthEditionParty) -> list[str]:
    """Name those who are not dressed for the cold, until the day's first roll."""
    if party.underway or not (cold := underdressed(party)):
        return []
    return [f"Not dressed for the cold: {named_or_counted(names(cold))}."]


def _hunger_warning(party: FifthEditionParty) -> list[str]:
    """Say when hunger will first cost anyone a level, until it has."""
    first_hungry_day, days = party.rules.edition.first_hungry_day, []
    for one in party.present:
        if one.hunger:
            if "hunger" in one.wants:
                return []
            last_played = party.day - (one.done_on < party.day)
            days.append(last_played + max(1, first_hungry_day(one) - one.hunger))
    return [f"Hunger harms from day {min(days):,}."] if days else []


def _night_warning(party: FifthEditionParty) -> list[str]:
    """Explain a rest that has yet to heal, or a night that healed nothing."""
    tired = [one for one in party.present if one.exhaustion]
    if any(one.safe_tonight or not (party.underway or one.ate_and_drank) for one in tired):
        return ["A night heals at dawn, if they ate and drank."]
    return []


def _amount_found(d6: int, found: int) -> str:
    """Explain how much was found. The log lacks the Wisdom modifier, so only a find above 1 reveals it."""
    if found == 1:
        return f"🎲 `{d6}` on the d6, with Wisdom, finds the least: 1"
    return f"🎲 `{d6}` on the d6, {signed(found - d6)} Wisdom, finds {found}"


class FifthEditionWords(Words[Adventurer, FifthEditionConditions, FifthEdition, DayTest, DayPlan]):
    harm_unit = ("level", "levels")
    leads = "navigates"
    no_roll = "no saves"
    odds_assume = "Assumes nobody intervenes or rerolls."
    help = HELP
    forage_rule = (
        "Foraging is a Survival check against the terrain's DC. "
        "Success finds 1d6 person-days plus the Wisdom modifier, and at least one."
    )
    revision_rule = (
        "Heroic Inspiration rerolls one die of the first failed save that a new die could pass. "
        "The later dice stand, and are judged again."
    )

    def wounds(self, wounds: Wounds) -> str:
        return f"Exhaustion {wounds[0]}" if wounds[0] else "Unhurt"

    def amount(self, track: str, amount: int) -> str:
        return f"{self.harm(amount)} of Exhaustion"

    def track(self, change: WoundChange) -> str:
        [before], [after] = change.before, change.after
        return f"{bar(after, FATAL)} Exhaustion {before_and_after(before, after)}"

    def aftermath(self, change: WoundChange) -> str:
        [before], [after] = change.before, change.after
        return f"Exhaustion {before} → {after}{when(after >= FATAL, f': dead, as level {FATAL} kills')}"

    difficulty = staticmethod(_difficulty)

    def preview(self, plan: DayPlan, brief: bool) -> str:
        hazards = plan.hazards
        if plan.doomed:
            return f"{join_words(hazards.wants).capitalize()} would kill them today"
        if hazards.stretches:
            return roll_words.saves_ahead(hazards, brief)
        if hazards.wants:
            return f"{self.harm(hazards.levels(hazards.exhaustion))} for {join_words(hazards.wants)}"
        return _days_without_food(plan.hunger) or self.no_roll

    harm_causes = staticmethod(roll_words.harm_causes)
    harm_note = staticmethod(roll_words.harm_note)
    risk_causes = staticmethod(roll_words.risk_causes)
    rolled = staticmethod(roll_words.rolled)
    working = staticmethod(roll_words.working)
    why_no_roll = staticmethod(roll_words.why_no_roll)
    rules = staticmethod(roll_words.rules)

    def forage_working(self, forage: Forage) -> list[str]:
        bonus, dice, dc = total(forage.parts), forage.rolls[0].dice, show_number(forage.target)
        spare = forage.spare[0] if forage.spare else None
        # The log has only the dice, so two equal dice cannot show advantage or disadvantage.
        edge = (
            "" if not spare or [spare] == dice[:1] else "advantage" if [spare] < dice[:1] else "disadvantage"
        )
        return [
            escape(f"Bonus {SUMS.totalled(forage.parts, bonus)}{when(edge, f', with {edge}')}"),
            *[
                f"🎲 {d20_text(d20, spare)} makes {show_number(d20 + bonus)}, against DC {dc}"
                for d20 in dice[:1]
            ],
            *[_amount_found(d6, forage.found) for d6 in dice[1:]],
        ]

    def healed_overnight(self, names: str) -> str:
        return "The night eases Exhaustion."

    def sentence(self, event: Event) -> str:
        return f"{cast(Reroll, event).rolls[0].character} spends Heroic Inspiration on a reroll."

    def revision(self, party: FifthEditionParty, event: Revision) -> list[str]:
        reroll = cast(Reroll, event)
        spent = f"🍀 {bold(reroll.rolls[0].character)} spends **Inspiration**"
        dice = small_markdown(*self.rolled(reroll.test)) if reroll.test else ""
        return [lines(spent, roll_words.rerolled(reroll)), lines(self.revision_effect(party, reroll), dice)]

    def revision_effect(self, party: FifthEditionParty, event: Revision) -> str:
        return lines(*map(self._reroll_outcome, event.changes))

    def _reroll_outcome(self, change: WoundChange) -> str:
        [was], [now], name = change.before, change.after, bold(change.character)
        if now >= FATAL:
            return f"💀 {name} **still dies**"
        if now >= was:
            return f"The Exhaustion stands\n{small(self.track(change))}"
        lives = when(was >= FATAL, ", and **does not die**")
        return f"{name} takes **{self.harm(was - now)}** less{lives}\n{small(self.track(change))}"

    def settings(self, rules: FifthEdition) -> list[str]:
        return [
            when(rules.pace != "normal", f"{rules.pace} pace"),
            when(rules.navigate, "navigating"),
            when(rules.march, f"forced march of {plural(rules.march, 'hour')}"),
        ]

    def flags(self, party: FifthEditionParty, character: Adventurer) -> list[str]:
        if character.dead:
            return []
        effects = _exhaustion_effects(party.rules.house_rules.edition, character.exhaustion)
        return [*effects, _days_without_food(character.hunger), when(character.inspiration, "Inspiration")]

    def warnings(self, party: FifthEditionParty) -> list[str]:
        return [*_cold_warning(party), *_hunger_warning(party), *_night_warning(party)]

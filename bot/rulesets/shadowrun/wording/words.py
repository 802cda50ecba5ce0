"""Writes Shadowrun's help, wounds, difficulties and status."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from bot.game.party import Party
from bot.model.dice import count_successes
from bot.model.records import Event, Forage, Recovery, Revision, Terms, WoundChange, Wounds, total
from bot.rulesets.shadowrun.daily_tests import SurvivalPlan, SurvivalTest
from bot.rulesets.shadowrun.difficulties import (
    Basis,
    ShadowrunConditions,
    condition_terms,
    hazard_dice,
    weather_terms,
)
from bot.rulesets.shadowrun.events import Reroll, Tending
from bot.rulesets.shadowrun.rules import Shadowrun, ShadowrunParty
from bot.rulesets.shadowrun.sheet import BOXES, WOUND_MODIFIERS, Runner, level_of
from bot.rulesets.shadowrun.tending import next_carer, untended
from bot.rulesets.shadowrun.wording import reroll_words, roll_words
from bot.rulesets.shadowrun.wording.roll_words import NO_DICE, SUMS, faces, successes, target_line
from bot.text.phrases import escape, plural, when
from bot.ui.wording.ruleset_words import (
    Words,
    bar,
    before_and_after,
    duration,
    exposure_cause,
    going_without,
    time_to_heal,
    worse_track,
)

_TRACKS, _SHORT_NAMES = ("Stun", "Physical"), ("Stun", "Phys")

HELP = {
    "rolling": (
        "In Shadowrun, **Reroll** (`/reroll`) spends Karma on the failed dice of today's test, and costs "
        "more each time. The pool comes back after a safe rest."
    ),
    "rules": (
        "**Shadowrun** (third edition): roll Wilderness Survival against the target number (TN). Stun "
        "damage is the hazard roll minus your successes. In a Group Test, helpers add half of theirs, and "
        "the damage is split. Its figures come from fan transcriptions."
    ),
    "wounds": (
        "In Shadowrun, 8 hours of rest clear all Stun, and Physical takes longer. Only rest heals Stun from"
        " exposure. A collapsed runner takes the whole hazard each day, unless they are in a Group Test or "
        "someone presses **Tend** (`/party tend`)."
    ),
    "supplies": "In Shadowrun, going without makes the test harder, and so does foraging.",
    "characters": "A runner's specialisms are the specializations' ratings: `desert 6`.",
    "import": "It also reads the JSON of the web Shadowrun character generator (SR3).",
}


def _consequence(change: WoundChange) -> str:
    fatal = change.marks.get("fatal")
    if change.state == "dead":
        return "dead" + (f", as with Body {fatal - BOXES - 1} Physical {fatal} kills" if fatal else "")
    if change.state == "collapsed":
        return "collapsed" + when(fatal, f", and dies at Physical {fatal}")
    return f"TN +{sum([WOUND_MODIFIERS[filled] for filled in change.after])} on later tests"


@lru_cache(256)
def _difficulty(conditions: ShadowrunConditions) -> str:
    terms = condition_terms(conditions)
    usual, thirsty = hazard_dice(["rations"], conditions), hazard_dice(["no_water"], conditions)
    hazard = f"{usual}d6" + when(thirsty != usual, f", or {thirsty}d6 without water")
    return f"Target number (TN) {SUMS.totalled(terms, total(terms))} · hazard {hazard}"


@lru_cache(1024)
def _causes(conditions: ShadowrunConditions, parts: Terms, basis: Basis, members: int) -> tuple[str, ...]:
    terrain, harder = (
        condition_terms(conditions)[0],
        [term for term in weather_terms(conditions) if term.value > 0],
    )
    keys = {term.key for term in parts if term.value}
    untrained = basis in ("willpower", "too_hard")
    causes = [
        exposure_cause((harder[0] if harder else terrain).key, conditions),
        *going_without(parts),
        when(parts and keys.isdisjoint(("full_gear", "partial_gear")), "no camping gear"),
        when("clothing" in keys, "wrong clothing"),
        when("toxic" in keys, "toxic ground"),
        when(untrained, "untrained leader" if members > 1 else "untrained"),
        when(basis == "untended", "no carer"),
    ]
    return tuple(filter(None, causes))


class ShadowrunWords(Words[Runner, ShadowrunConditions, Shadowrun, SurvivalTest, SurvivalPlan]):
    harm_unit = ("box", "boxes")
    shared_test = "Group Test"
    collapses = True
    odds_assume = "Assumes nobody intervenes or spends Karma."
    icons = {Tending: "🩹"}
    help = HELP
    revision_rule = (
        "Karma rerolls every die that failed. A test's first reroll costs 1, its second 2, and so on. "
        "The hazard roll stays, so nobody ends worse off. This is the test as that reroll left it."
    )
    forage_rule = (
        "Foraging is a Wilderness Survival test at the terrain's target number, plus weather and wounds. "
        "Each success finds one person-day."
    )

    def wounds(self, wounds: Wounds) -> str:
        filled = [f"{name} {count}" for name, count in zip(_TRACKS, wounds, strict=True) if count]
        return ", ".join(filled) or "Unhurt"

    def amount(self, track: str, amount: int) -> str:
        return f"{amount} {'from exposure' if track == 'exposure' else track.capitalize()}"

    def track(self, change: WoundChange) -> str:
        """Write one track as a bar, both tracks as numbers, and how near death a collapsed runner is."""
        before, after = change.before, change.after
        figures = [
            f"{name} {before_and_after(was, now, '→')}"
            for name, was, now in zip(_SHORT_NAMES, before, after, strict=True)
        ]
        if change.state != "up":
            fatal = change.marks.get("fatal")
            limit = when(fatal, f", dies at {fatal}")
            if before[0] == after[0] and before[1] <= after[1]:
                return f"{bar(after[1], BOXES)} Phys {after[1]}{limit}"
            return ", ".join(figures) + limit
        drawn = worse_track(change)
        shown = [figures[index] for index in (drawn, 1 - drawn) if before[index] or after[index]]
        return f"{bar(after[drawn], BOXES)} {', '.join(shown) or 'Unhurt'}"

    def wound_details(self, change: WoundChange) -> list[str]:
        if change.state == "dead":
            return []
        stun, exposure = change.after[0], change.marks.get("exposure")
        levels = [
            f"{level_of(filled).key.capitalize()} {name}"
            for name, filled in zip(_TRACKS, change.after, strict=True)
            if filled
        ]
        share = "All the" if exposure == stun else exposure or "No"
        source = when(stun and exposure is not None, f"{share} Stun is from exposure")
        return [", ".join(levels), source, time_to_heal(change)]

    def aftermath(self, change: WoundChange) -> str:
        tracks = zip(_TRACKS, change.before, change.after, strict=True)
        filled = [f"{name} {when(was != now, f'{was} → ')}{now}" for name, was, now in tracks if now]
        return f"{', '.join(filled)}: {_consequence(change)}"

    difficulty = staticmethod(_difficulty)

    def preview(self, plan: SurvivalPlan, brief: bool) -> str:
        skill_roll = plan.skill_roll
        if plan.carer:
            return f"tended by {plan.carer.name}, so safe"
        source = when(skill_roll.basis == "willpower", "Willpower ")
        roll = (
            f"{skill_roll.pool} {source}{'die' if skill_roll.pool == 1 else 'dice'} at TN {skill_roll.target}"
        )
        if not skill_roll.pool:
            roll = NO_DICE[skill_roll.basis]
        elif not brief and (own := skill_roll.parts[len(condition_terms(plan.conditions)) :]):
            roll += f" ({SUMS.modified_by(own)})"
        if len(plan.characters) == 1:
            return roll[0].upper() + roll[1:]
        helping = when(plan.helpers, f", with {plural(len(plan.helpers), 'helper')}")
        return f"{plan.leader.name} leads: {roll}{helping}"

    def harm_causes(self, test: SurvivalTest) -> Sequence[str]:
        return _causes(cast(ShadowrunConditions, test.conditions), test.parts, test.basis, len(test.damage))

    def risk_causes(self, plan: SurvivalPlan) -> Sequence[str]:
        return _causes(plan.conditions, plan.skill_roll.parts, plan.skill_roll.basis, len(plan.characters))

    rolled = staticmethod(roll_words.rolled)
    working = staticmethod(roll_words.working)
    rules = staticmethod(roll_words.rules)

    def why_no_roll(self, test: SurvivalTest) -> str:
        return when(test.carer, f"Collapsed, but tended by {test.carer}")

    def forage_working(self, forage: Forage) -> list[str]:
        dice = forage.rolls[0].dice
        hits = successes(count_successes(dice, forage.target))
        rolled = f"🎲 {faces(dice, forage.target)} → {hits}" if dice else NO_DICE["too_hard"]
        return [target_line(forage.parts, forage.target), rolled]

    def recovery(self, roll: Recovery) -> str:
        hits = successes(count_successes(roll.dice, roll.target))
        return (
            f"🎲 {escape(roll.character)}, Physical {roll.wound}, Body at TN {roll.target}: "
            f"{faces(roll.dice, roll.target)} → {hits}, so {duration(roll.hours)}"
        )

    def left_without_care(self, names: str) -> str:
        return f"Nobody tends {names} now."

    def healed_overnight(self, names: str) -> str:
        return f"{names} slept off any Stun that was not from exposure."

    def sentence(self, event: Event) -> str:
        match event:
            case Reroll():
                return f"{event.rolls[0].character} spends {event.cost} Karma on a reroll."
            case Tending(when="stopped"):
                return f"{event.carer} stops tending {event.character}."
            case Tending():
                start = when(event.when == "tomorrow", " from tomorrow")
                return f"{event.carer} tends {event.character}{start}."
        return super().sentence(event)

    def revision(self, party: ShadowrunParty, event: Revision) -> list[str]:
        return reroll_words.card(cast(Party, party), cast(Reroll, event))

    def revision_effect(self, party: ShadowrunParty, event: Revision) -> str:
        return reroll_words.outcome(cast(Party, party), cast(Reroll, event))

    def settings(self, rules: Shadowrun) -> list[str]:
        return [
            f"{rules.test} tests",
            when(rules.exertion, f"exertion +{rules.exertion}"),
            when(rules.climate_control, "heating or cooling"),
        ]

    def flags(self, party: ShadowrunParty, character: Runner) -> list[str]:
        carer = next_carer(party, character)
        hindered = character.conscious and character.wound_modifier
        start = when(character.cared_from > party.day, " from tomorrow")
        return [
            when(hindered, f"TN +{hindered}"),
            when(character.karma and not character.dead, f"Karma {character.karma_left}/{character.karma}"),
            f"tended by {carer.name}{start}" if carer else "",
        ]

    def warnings(self, party: ShadowrunParty) -> list[str]:
        if not party.anyone_standing and party.present:
            return ["Nobody is left standing."]
        if len(names := untended(party)) > 1:
            return [f"{len(names)} runners need carers."]
        return [f"No carer: {name}" for name in names]

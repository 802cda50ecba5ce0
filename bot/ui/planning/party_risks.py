"""Words the whole party's odds: the headline, the causes, the stores and the method."""

from collections import defaultdict
from collections.abc import Callable

from bot.game.party import Party
from bot.game.supplies import food_and_water
from bot.odds.trek import Trek, TrekOdds
from bot.text.numbers import percent, uncertain
from bot.text.phrases import escape, join_words, plural, when
from bot.ui.components.card import CALM, DIRE, HURT, bold, lines, small, small_markdown
from bot.ui.party.party_lines import STORE_ICONS
from bot.ui.wording.ruleset_words import words_for

SAFE, SLIGHT, GRAVE, LIKELY = 0.001, 0.01, 0.25, 0.5
# A cause is named if it goes with at least this share of the harm that the worst one does.
_LEAST_CAUSE = 0.05
MOST_CAUSES = 4
# More causes than this are set in small print.
FEW_CAUSES = 2


def plain_chance(odds: TrekOdds, value: float, write: Callable[[float], str] = percent) -> str:
    """Write a chance. A sampled one never reads 0% or 100%, since what no run showed may still happen."""
    return write(uncertain(value) if odds.runs else value)


def chance(odds: TrekOdds, value: float) -> str:
    return escape(plain_chance(odds, value))


def causes(party: Party, odds: TrekOdds, day: int | None = None) -> list[str]:
    """Return the main causes of harm on the trek or on one day, worst first. Minor ones are left out."""
    words, harm = words_for(party), defaultdict[str, float](float)
    for test in odds.harmful_tests:
        for cause in words.risk_causes(test.plan) if day in (None, test.day) else ():
            harm[cause] += test.harm
    least = _LEAST_CAUSE * max(harm.values(), default=0)
    return sorted([cause for cause in harm if harm[cause] >= least], key=lambda cause: -harm[cause])


def cause_line(party: Party, odds: TrekOdds, *, in_full: bool) -> str:
    named = causes(party, odds)[: None if in_full else MOST_CAUSES]
    line = f"Risk from {join_words(map(bold, named))}" if named else ""
    return line if len(named) <= FEW_CAUSES else small_markdown(line)


def only_name(trek: Trek) -> str:
    """Return the character's name if the odds are about only one, and otherwise an empty string."""
    return trek.party.present[trek.watched[0]].name if len(trek.watched) == 1 else ""


def all_well_label(trek: Trek, name: str) -> str:
    """Return a plain label for the chance that nobody ends down or dead."""
    if words_for(trek.party).collapses:
        return f"{name or 'All'} standing"
    return f"{name} survives" if name else "All survive"


def verdict(trek: Trek, odds: TrekOdds) -> str:
    collapses = words_for(trek.party).collapses
    if name := escape(only_name(trek)):
        outcome = f"{name} {'ends standing' if collapses else 'survives'}"
    else:
        outcome = "all end standing" if collapses else "everyone survives"
    deadly = collapses and odds.someone_dead >= SAFE and not name
    return lines(
        f"**{chance(odds, 1 - odds.someone_down)}** that {outcome}",
        when(deadly, f"💀 **{chance(odds, odds.someone_dead)}** that someone dies"),
        when(odds.stranded >= SAFE, f"🧭 **{chance(odds, odds.stranded)}** to be stranded"),
    )


def accent(odds: TrekOdds) -> int:
    return DIRE if odds.dead_or_stranded >= GRAVE else HURT if odds.someone_down >= SLIGHT else CALM


def forages(party: Party) -> bool:
    return party.supplies.food is not None and any(character.forages for character in party.present)


def shortages(trek: Trek) -> str:
    """Say how long each store that runs short will last."""
    short = trek.days_stores_last()
    warnings = [
        f"{STORE_ICONS[store]} "
        + bold(f"The {store} lasts {plural(days, 'day')}" if days else f"Too little {store} for a day")
        for store, days in short.items()
    ]
    rests = any(map(trek.rests, range(max(short.values(), default=0))))  # A day of rest draws on no store.
    terms = filter(
        None, [when(short and forages(trek.party), "without foraging"), when(rests, "counting rests")]
    )
    return lines(*warnings, small(", ".join(terms).capitalize()))


def needs(trek: Trek) -> str:
    """Write the food and water that the trek needs. Return "" if it has no route and no store is counted."""
    if not (trek.route or food_and_water.counted(trek.party.supplies)):
        return ""
    amounts = []
    for store, stretches in trek.stretches.items():
        if need := max(map(sum, stretches)):
            refilled = sum(map(any, stretches)) > 1
            amounts.append(f"{need:,} {store}{when(refilled, ' at a time')}")
    return when(amounts, f"🎒 {'The party needs' if trek.about else 'Needs'} {', '.join(amounts)}")


def stores_in_full(trek: Trek) -> str:
    stocks = food_and_water.counted(trek.party.supplies)
    held = [f"{stock:,} {store}" for store, stock in stocks.items()]
    if (room := trek.party.supplies.waterskins) and room > stocks["water"]:
        held.append(f"waterskins for {room:,}")
    carried = small(f"Carries {join_words(held)}" if held else "Stores are not being counted")
    return when(needed := needs(trek), lines(needed, carried, shortages(trek)))


def method_note(party: Party, *all_odds: TrekOdds) -> str:
    """Say how the odds were found, and what they assume."""
    rough = max(all_odds, key=lambda odds: odds.margin)
    sampled = f"{rough.runs:,} sampled treks: a 95% margin of ±{100 * rough.margin:.1f} points."
    return small_markdown(f"{sampled if rough.runs else 'Exact odds.'} {words_for(party).odds_assume}")

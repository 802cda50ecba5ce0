"""Advice in words: each change, what it does to the risk, and its button."""

from bot.odds.advice import Advice, advise, shelter_needed
from bot.odds.trek import Outlook, Trek
from bot.text.phrases import escape, plural, when
from bot.ui.card import Button, bold, lines, small
from bot.ui.planning.chances import alone, chance
from bot.ui.wording import words


def _shelter(trek: Trek, base: Outlook) -> str:
    if (day := shelter_needed(trek, base)) is None:
        return ""
    rest = trek.party.rules.useful_rest
    long = when(rest > 1, f" for {plural(rest, 'day')}")
    need = "need it now" if day == trek.first_day else f"will need it before day {day}"
    return small(f"⛺ If there is anywhere safe to rest{long}, they {need}.")


def _gain(trek: Trek, base: Outlook, advice: Advice) -> str:
    (risk, whose, before, after), tried = advice.gain, advice.outlook
    if risk == "down" and not whose:
        what, before, after = f"{alone(trek) or 'All'} on their feet", 1 - before, 1 - after
    else:
        fate = "collapses" if risk == "down" and words(trek.party).collapses else "dies"
        what = f"{whose.name if whose else alone(trek) or 'Someone'} {fate}"
    # A change is tried on fewer treks than the card's own figures are.
    about = escape(">99%" if after > 0.99 else "<1%") if not 0.01 <= after <= 0.99 else f"≈{after:.0%}"
    return f"-# {escape(what)}: {chance(base, before)} → **{about if tried.runs else chance(tried, after)}**"


def advice_for(trek: Trek, base: Outlook, title: str = "What would help") -> tuple[str, list[Button]]:
    said, buttons = [], []
    for advice in advise(trek, base):
        trial = advice.trial
        said += [f"💡 {escape(trial.words)}", _gain(trek, base, advice)]
        rest = "Take it with a longer rest" if trek.planned else "Rest longer"
        buttons.append(Button(rest if trial.topic == "rest" else trial.words, trial.action))
    return lines(when(said, bold(title)), *said, _shelter(trek, base)), buttons

"""Advice in words: each change, what it does to the risk, and its button."""

from collections.abc import Sequence

from bot.game.action import Action
from bot.game.characters import EditCharacter
from bot.game.foraging import SetForaging
from bot.game.restocking import SetSupplies
from bot.game.routes import Delay
from bot.game.settings import Configure
from bot.game.supplies import counted
from bot.game.tending import Tend
from bot.odds.advice import Advice, advise, shelter_needed
from bot.odds.trek import Outlook, Trek
from bot.text.phrases import escape, listing, plural, some, when
from bot.ui.card import Button, bold, lines, small
from bot.ui.chances import alone, chance
from bot.ui.wording import words


def _carrying(trek: Trek, enough: SetSupplies) -> str:
    stocks = counted(trek.party.supplies)
    more = [f"{amount - stocks[s]:,} more {s}" for s in stocks if (amount := getattr(enough, s)) is not None]
    skins = [f"waterskins for {enough.waterskins:,}"] if enough.waterskins else []
    return f"Carry {listing([*more, *skins])}"


def _resting(trek: Trek, delay: Delay) -> str:
    before = (trek.party.route or ())[: delay.leg]
    first_day = trek.first_day + trek.party.partly_rolled + sum([leg.days for leg in before])
    return f"Stay {plural(delay.days, 'day')} longer at the rest on day {first_day}"


def _shelter(trek: Trek, base: Outlook) -> str:
    if (day := shelter_needed(trek, base)) is None:
        return ""
    rest = trek.party.rules.useful_rest
    long = when(rest > 1, f" for {plural(rest, 'day')}")
    return small(f"⛺ If there is anywhere safe to rest{long}, they will need it before day {day}.")


def _doing(trek: Trek, actions: Sequence[Action]) -> str:
    names = [action.character or "" for action in actions if isinstance(action, SetForaging | EditCharacter)]
    who = some(names, 2 if len(names) <= 2 else 1) if names else ""
    match actions[0]:
        case SetSupplies() as enough:
            return _carrying(trek, enough)
        case Delay() as delay:
            return _resting(trek, delay)
        case SetForaging(enabled=enabled):
            return f"Have {who} {'forage' if enabled else 'stop foraging'}"
        case EditCharacter(sheet={"dice": int(dice)}):
            return f"Have {who} risk {plural(dice, 'die', 'dice')}"
        case Tend(character=patient, carer=carer):
            return f"Have {carer} tend {patient}"
        case Configure(food="rations"):
            return "Eat rations"
        case Configure(leader="auto"):
            return f"See that the best one {words(trek.party).leads}"
        case Configure(test=test):
            return f"Take {'Group Tests' if test == 'group' else 'individual tests'}"
    raise TypeError(f"No words for {actions[0]!r}")


def _effect(trek: Trek, base: Outlook, advice: Advice) -> str:
    (risk, whose, before, after), tried = advice.effect, advice.outlook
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
        steps = advice.change.steps
        change = _doing(trek, steps)
        said += [f"💡 {escape(change)}", _effect(trek, base, advice)]
        if isinstance(steps[0], Delay):
            change = "Take it with a longer rest" if trek.planned else "Rest longer"
        buttons.append(Button(change, advice.change.action))
    return lines(when(said, bold(title)), *said, _shelter(trek, base)), buttons

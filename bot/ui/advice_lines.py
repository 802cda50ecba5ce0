"""Advice in words: each change, what it does to the risk, and its button."""

from collections.abc import Sequence
from itertools import pairwise

from bot.game.action import Action
from bot.game.characters import EditCharacter
from bot.game.foraging import SetForaging
from bot.game.restocking import SetSupplies
from bot.game.settings import Configure
from bot.game.supplies import counted
from bot.game.tending import Tend
from bot.odds.advice import Advice, Rests, advise
from bot.odds.trek import Outlook, Trek
from bot.text.phrases import escape, listing, plural, some, when
from bot.ui.card import Button, bold, lines
from bot.ui.chances import alone, chance
from bot.ui.wording import words


def _resting(trek: Trek, rests: Rests) -> str:
    later = [day for day in rests.after if day >= trek.first_day]
    times = ["first"] * (len(later) < len(rests.after))
    if len(later) > 3:
        every = min([day - before for before, day in pairwise(later)])
        times.append(f"after day {later[0]} and every {every} days on")
    elif later:
        times.append(f"after day{when(len(later) > 1, 's')} {listing(map(str, later))}")
    return f"Rest {plural(rests.days, 'day')} {', then '.join(times)}"


def _doing(trek: Trek, actions: Sequence[Action]) -> str:
    names = [action.character or "" for action in actions if isinstance(action, SetForaging | EditCharacter)]
    who = some(names, 2 if len(names) <= 2 else 1) if names else ""
    match actions[0]:
        case SetSupplies() as enough:
            stocks = counted(trek.party.supplies)
            more = {s: amount - stocks[s] for s in stocks if (amount := getattr(enough, s)) is not None}
            return f"Carry {listing([f'{amount:,} more {store}' for store, amount in more.items()])}"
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
        what, action = advice.change.what, advice.change.action
        change = _resting(trek, what) if isinstance(what, Rests) else _doing(trek, what)
        said += [f"💡 {escape(change)}", _effect(trek, base, advice)]
        if action:
            reroutes = isinstance(what, Rests) and trek.route
            buttons.append(Button("Take it with rest" if reroutes else change, action))
    return when(said, lines(bold(title), *said)), buttons

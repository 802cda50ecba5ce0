"""An outlook in words: the headline, each character's risk, the stores, and how far to trust it."""

from collections.abc import Sequence
from math import ceil, floor

from bot.game import supplies
from bot.game.party import Party
from bot.odds.trek import Fate, Outlook, Trek
from bot.text.numbers import percent
from bot.text.phrases import escape, listing, plural, when
from bot.ui.card import CALM, DIRE, HURT, bold, fine_print, lines, small
from bot.ui.play.day_card import STORE_ICONS
from bot.ui.wording import words
from bot.ui.wording.crowds import headline, is_crowd

# In a crowd, those whose risks are this close share a line.
CLOSE = 0.03
SAFE, SLIGHT, GRAVE, LIKELY = 0.001, 0.01, 0.25, 0.5
_NEVER_SEEN = 1e-9


def chance(odds: Outlook, value: float) -> str:
    """What no sampled trek showed may still be possible, so it does not read 0%."""
    return escape(percent(min(max(value, _NEVER_SEEN), 1 - _NEVER_SEEN) if odds.runs else value))


def _spread(odds: Outlook, values: Sequence[float]) -> str:
    low, high = floor(100 * min(values)), ceil(100 * max(values))
    if chance(odds, min(values)) == chance(odds, max(values)) or max(values) < SAFE:
        return chance(odds, max(values))
    return f"up to {high}%" if not low else f"over {min(99, low)}%" if high == 100 else f"{low}–{high}%"


def alone(trek: Trek) -> str:
    """The name of the only character in view, if there is just one. Every figure is then theirs."""
    return trek.party.present[trek.watched[0]].name if len(trek.watched) == 1 else ""


def verdict(trek: Trek, odds: Outlook) -> str:
    who, ends = escape(alone(trek) or "everyone"), "arrives" if trek.route else "ends"
    deadly = odds.someone_dead and words(trek.party).collapses
    return lines(
        f"**{chance(odds, 1 - odds.someone_down)}** that {who} {ends} on their feet",
        when(deadly and not alone(trek), f"💀 **{chance(odds, odds.someone_dead)}** that someone dies"),
    )


def accent(odds: Outlook) -> int:
    return DIRE if odds.someone_dead >= GRAVE else HURT if odds.someone_down >= SLIGHT else CALM


def _groups(party: Party, fates: Sequence[Fate]) -> list[list[Fate]]:
    """The most at risk first. The safe go together, as do hirelings of like risk, and in a crowd everyone."""
    crowd = is_crowd(party, [fate.character for fate in fates])

    def together(one: Fate, other: Fate) -> bool:
        if one.collapse < SAFE or other.collapse < SAFE:
            return max(one.collapse, other.collapse) < SAFE
        close = max(abs(one.death - other.death), abs(one.collapse - other.collapse)) <= CLOSE
        return close and (crowd or (one.character.hireling and other.character.hireling))

    groups: list[list[Fate]] = []
    for fate in fates:
        if group := next((g for g in groups if all(together(fate, other) for other in g)), None):
            group.append(fate)
        else:
            groups.append([fate])
    return sorted(groups, key=lambda group: -max([fate.death + fate.collapse for fate in group]))


def _likely(party: Party, group: Sequence[Fate]) -> str:
    worst = max(group, key=lambda fate: party.rules.severity(fate.likely))
    dead = [fate.character.state_at(fate.likely) == "dead" for fate in group]
    wounds = "dead" if any(dead) else words(party).wounds(worst.likely) if any(worst.likely) else "unhurt"
    varies = any(fate.likely != worst.likely for fate in group) and not all(dead)
    return escape(f"likely {wounds}{' at worst' if varies else ' at the end'}")


def _fate(party: Party, odds: Outlook, group: Sequence[Fate], brief: bool) -> str:
    deaths = [fate.death for fate in group]
    death, likely = (
        f"{_spread(odds, deaths)} death",
        when(not brief and min(deaths) < LIKELY, _likely(party, group)),
    )
    collapse = f"{_spread(odds, [fate.collapse for fate in group])} collapse"
    if all(fate.character.state != "up" and fate.collapse == 1 for fate in group):
        collapse = "already collapsed"
    if not words(party).collapses:
        news = [death, fine_print(likely)]
    elif max(deaths) >= SLIGHT:
        news = [collapse, f"💀 **{death}**", fine_print(likely)]
    else:
        news = [collapse, fine_print(when(max(deaths), death), likely)]
    names = [fate.character.name for fate in group]
    return when(group[0].collapse < SAFE, "✅ ") + headline(names, f" · {lines(*news)}")


def fates(trek: Trek, odds: Outlook, *, brief: bool = False) -> str:
    groups = _groups(trek.party, [odds.fates[index] for index in trek.watched])
    return lines(*[_fate(trek.party, odds, group, brief) for group in groups])


def forages(party: Party) -> bool:
    return party.supplies.food is not None and any(character.forages for character in party.present)


def _shortage(trek: Trek, store: str, days: int) -> str:
    rests = sum(map(trek.rests, range(days)))  # days of rest draw on no store
    return (
        f"{STORE_ICONS[store]} "
        + bold(f"The {store} lasts {plural(days, 'day')}" if days else f"Too little {store} for a day")
        + when(forages(trek.party), " without foraging")
        + when(rests, f", counting {rests} of rest")
    )


def stores(trek: Trek) -> str:
    """What a route needs is worth knowing even where nothing is counted."""
    stretches, stocks = trek.stretches(), supplies.counted(trek.party.supplies)
    needs = {store: max(map(sum, days)) for store, days in stretches.items()}
    if not (any(needs.values()) and (stocks or trek.route)):
        return ""
    refills = when(len([*filter(any, stretches["water"])]) > 1, " at a time")
    needed = ", ".join(
        [f"{need:,} {store}{when(store == 'water', refills)}" for store, need in needs.items() if need]
    )
    held = [f"{stock:,} {store}" for store, stock in stocks.items()]
    if (room := trek.party.supplies.waterskins) and room > stocks["water"]:
        held.append(f"waterskins for {room:,}")
    return lines(
        f"🎒 {'The party needs' if trek.about else 'Needs'} {needed}",
        small(f"Carries {listing(held)}" if held else "Stores are not being counted"),
        *[_shortage(trek, store, days) for store, days in trek.lasting().items()],
    )


def method(party: Party, *outlooks: Outlook) -> str:
    rough = max(outlooks, key=lambda odds: odds.margin)
    sampled = f"{rough.runs:,} sampled treks: a 95% margin of ±{100 * rough.margin:.1f} points."
    return fine_print(f"{sampled if rough.runs else 'Exact odds.'} {words(party).odds_assume}")

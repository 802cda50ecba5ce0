"""Says in plain text why a journey or the clock stopped."""

from collections.abc import Sequence

from bot.game import events
from bot.game.day import deadly_days
from bot.game.party import Party, PauseReason
from bot.model.records import WoundChange
from bot.text.numbers import percent
from bot.text.phrases import join_some, plural, when
from bot.ui.wording.party_rolls import party_roll_words

_ALARMS = (
    ("dead", "died", "died"),
    ("collapsed", "collapsed", "collapsed"),
    ("up", "is badly hurt", "are badly hurt"),
)
_PAUSES = {
    "asked": "a GM paused it",
    "trouble": "the party ran into trouble",
    "deadly": "the roll that is left could kill, so I will not make it",
    "behind": "it stopped for another party's turn",
    "arrived": "the route has ended",
    "quiet": "nobody acted for three deadlines",
    "nobody": "nobody is with the party",
    "cannot_post": "I could not post in this channel. I need View Channel and Send Messages (in Threads)",
    "full": "this server's data reached its limit. A GM can make room with /party delete",
}


def _alarms(changes: Sequence[WoundChange]) -> list[str]:
    """Say who died, who collapsed and who is badly hurt. Several in the same state are only counted."""
    said = []
    for state, one, many in _ALARMS:
        if names := [change.character for change in changes if change.state == state]:
            said.append(f"{len(names)} {many}" if names[1:] else f"{names[0]} {one}")
    return said


def thirst(ahead: events.Thirst) -> str:
    days = plural(ahead.days, "dry day")
    return f"their waterskins hold {ahead.carried:,}, and they need {ahead.needed:,} for the {days} ahead"


def _trouble(party: Party, event: events.Stop) -> list[str]:
    said = _alarms(event.alarms) + [f"the {store} ran out" for store in event.ran_out]
    if event.setback:
        said.append(party_roll_words(party.ruleset).setback)
    return [*said, thirst(event.thirst)] if event.thirst else said


def _could_die(event: events.Stop) -> str:
    return join_some([f"{name} ({percent(chance)})" for name, chance in event.deadly.items()], 6)


def _left_to_roll(event: events.Stop) -> str:
    return f"I make no roll that could kill {_could_die(event)}, so that is left to a player or a GM"


def journey(party: Party, event: events.JourneyEnded) -> str:
    if event.deadly:
        return f"Stopped before day {event.day}, which could kill {_could_die(event)}."
    news = _trouble(party, event)
    if event.thirst:
        return f"Stopped after day {event.day}: {join_some(news)}."
    rested = event.day - event.first_day >= event.played
    if news and event.played < event.planned:
        # A route has its own count of days, which takes in the rests.
        so_far = f"after {event.played} of {event.planned} days"
        stop = f"on day {event.day}" if party.route_day or rested else so_far
        return f"Stopped {stop}: {join_some(news)}."
    days = plural(event.played, "day") + when(rested, ", not counting rest")
    spent = f"{'Played' if event.stranded else 'Travelled'} {days}"
    if not news:
        return f"{spent}."
    return f"{spent}{'. On the last,' if event.played > 1 else ':'} {join_some(news)}."


def why_still_paused(party: Party, reason: PauseReason) -> str:
    """Return the reason for a pause or, once that is no longer true, that the clock waits for a GM."""
    is_over = {
        "deadly": not deadly_days.at_risk(party),
        "arrived": party.route or party.route_day,
        "nobody": party.present,
    }
    return "it is waiting for a GM to resume it" if is_over.get(reason) else _PAUSES[reason]


def paused(party: Party, event: events.Paused) -> str:
    if event.deadly:
        return f"The clock is paused: {join_some([*_trouble(party, event), _left_to_roll(event)])}."
    return f"The clock is paused: {join_some(_trouble(party, event) or [_PAUSES[event.why]])}."

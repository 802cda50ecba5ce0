"""Says who went without food or water on the day that has just been rolled."""

from collections.abc import Sequence

from bot.game.events import Morning
from bot.game.party import Party
from bot.game.supplies import food_and_water
from bot.model.records import Event, Test
from bot.ui.components.card import small
from bot.ui.wording import causes
from bot.ui.wording.name_lists import group_by_key, named_or_counted
from bot.ui.wording.wound_lines import many_hurt

_CAUSES = {"food": "hunger", "water": "no water"}


def went_without(party: Party, events: Sequence[Event]) -> str:
    """Name those who went without because a store was empty, unless the causes of harm name the same ones.

    Where many are hurt, the warning of the empty store has to do.
    `party` must be as these events left it, since a test does not record who was served.
    """
    empty = [store for store, stock in food_and_water.counted(party.supplies).items() if not stock]
    tests = [event for event in events if isinstance(event, Test)] if empty else []
    if len({test.day for test in tests}) != 1 or many_hurt(tests):
        return ""
    day, conditions = tests[-1].day, tests[-1].conditions
    tested = {name for test in tests for name in test.damage}
    # An effect that ran out overnight may have fed its bearer.
    lapsed = {name for e in events if isinstance(e, Morning) and e.day > day for name, _ in e.expired}
    eaters = [one for one in food_and_water.eaters(party) if one.name in tested - lapsed]
    is_dry = not (conditions and conditions.free_water)
    left_out = {
        "food": tuple(one.name for one in eaters if one.ate_on < day),
        "water": tuple(one.name for one in eaters if one.drank_on < day and is_dry),
    }
    harm, living = causes.of_harm(party, tests), {one.name for one in eaters}
    untold = [
        store for store in empty if set(left_out[store]) != living.intersection(harm.get(_CAUSES[store], ()))
    ]
    said = []
    for names, stores in group_by_key(
        (left_out[store], store) for store in untold if left_out[store]
    ).items():
        who = "Everyone" if names[1:] and len(names) == len(party.present) else named_or_counted(names)
        said.append(f"{who} went without {' or '.join(stores)}")
    return small(*said)

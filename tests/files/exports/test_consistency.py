"""Change any one value of an export: it is refused, or else it can be shown, played and exported again."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.day.calendar import Rest
from bot.game.day.weather import SetWeather
from bot.game.travel.journeys import Travel
from bot.game.travel.routes import TakeRoute
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.survive import Survive
from bot.rulesets.shadowrun.rerolls import SpendKarma
from bot.text.refusal import Refusal
from bot.ui.charts.wound_chart import wound_chart
from bot.ui.history import journal
from bot.ui.party import status_card
from bot.ui.party.day_card import day_card
from bot.ui.results import result_card, why
from bot.ui.wording import event_blocks
from bot.ui.wording.day_lines import day_rows
from tests.files.exports.test_export import campaign, read, resumed, saved, written
from tests.game.play import random_play
from tests.released.version1 import HERE

MISSING = object()
VALUES = [MISSING, None, True, 0, 1, 2, -1, 11, 999, 0.5, 1e300, "", "x", "a\nb", "dead", [], {}, {"x": 1}]


def _rich(ruleset):
    """Today is tested, tomorrow is planned, and the log has one entry of each kind."""
    game = campaign(ruleset, length=0)
    for action in (TakeRoute(legs="tundra 2, rest 1"), SetWeather(when="tomorrow", modifier=1), Survive()):
        game.do(action)
    *_, (other, *_) = random_play(ruleset, 1, 1500)
    kinds = {entry["kind"]: entry | {"day": 0} for entry in saved(other)["log"]}
    whole = saved(game)
    return whole | {"log": [*kinds.values(), whole["log"][-1]]}


def _paths(value, path=()):
    """Of a list, only the ends."""
    keys = (
        value if isinstance(value, dict) else {0, len(value) - 1} if value and isinstance(value, list) else ()
    )
    keys = range(len(value)) if path == ("log",) else keys
    return [found for key in keys for found in [(*path, key), *_paths(value[key], (*path, key))]]


@cache
def places():
    files = [json.dumps(_rich(ruleset)) for ruleset in ("living-rough", "shadowrun")]
    files += [path.read_text(encoding="utf-8") for path in sorted(HERE.glob("export-1-[ls]*.json"))]
    return [(text, path) for text in files for path in _paths(json.loads(text))]


def _show(party, events):
    assert status_card.status(party).blocks and day_card(party).blocks
    assert all(journal.write(party, events).values())
    event_blocks.blocks_for(party, events)
    wound_chart(party, events)
    for event in events:
        day_rows(party, [event])
    list(why.explanations(party, events, set()))


def edited(text, path, value):
    """Return an export in which the value at this path is changed, or left out if `value` is MISSING."""
    whole = place = json.loads(text)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    if value is MISSING:
        del place[path[-1]]
    return json.dumps(whole).encode()


def accepted_edits(original, value, under=None):
    """Yield the game that each edit to this value restores, if any, after showing it."""
    for path in _paths(original):
        if under in (None, path[0]):
            try:
                game = resumed(edited(json.dumps(original), path, value))
            except Refusal:
                continue
            _show(game.party, game.log)
            yield game


def refused_or_sound(text, path, value):
    try:
        game = resumed(edited(text, path, value))
    except Refusal:
        return
    _show(game.party, game.log)
    karma = [SpendKarma(character=character.name) for character in game.party.characters[:2]]
    for action in (*karma, Survive(), NextDay(), Rest(), Travel()):
        with suppress(Refusal):
            events = game.do(action)
            assert result_card.result_card(game.party, events, game.span).blocks
    data = written(game.party, game.log).data
    assert json.loads(written(*read(data)).data) == json.loads(data)


@settings(max_examples=300)
@given(st.deferred(lambda: st.sampled_from(range(len(places())))), st.sampled_from(VALUES))
def test_whatever_is_accepted_can_be_shown_played_and_exported(place, value):
    refused_or_sound(*places()[place], value)


def test_the_wounds_in_the_reason_for_a_stop_must_be_on_the_track():
    text, path = next((text, path) for text, path in places() if path[-4:] == ("alarms", 0, "after", 0))
    whole = place = json.loads(text)
    for key in path[:-1]:
        place = place[key]
    place.append(1)
    with pytest.raises(Refusal, match="off the track"):
        read(json.dumps(whole).encode())

"""Exports, as they are written and as someone may have edited them."""

import json
from contextlib import suppress
from itertools import product

import pytest

from bot.game.day.weather import SetWeather
from bot.game.settings import Configure, SetHouseRules
from bot.game.supplies.restocking import SetSupplies
from bot.game.turns.survive import Survive
from bot.rulesets.fifth_edition.rerolls import SpendInspiration
from bot.text.refusal import Refusal
from tests.files.exports.test_consistency import MISSING, accepted_edits
from tests.files.exports.test_export import resumed, saved
from tests.game.campaign import Campaign
from tests.ui.reading import result

FIFTH = "fifth-edition"


def hard_day(edition="2024"):
    game = Campaign(FIFTH, "Orla", armoured=True, inspiration=True)
    game.do(SetHouseRules(options={"hours": 2, "edition": edition}))
    game.do(Configure(options={"march": 1}))
    game.do(SetSupplies(food=0, water=0))
    game.do(SetWeather(weather="heatwave"))
    game.do(Survive(), faces=[1, 9, 18, 12, 20])
    return game


def test_an_export_has_the_documented_fields_and_can_still_be_rerolled():
    whole = saved(hard_day())
    sheet = {"con": 2, "survival": 3, "wis": 0, "warm": False, "fireproof": False, "armoured": True}
    assert (
        whole["characters"][0].items()
        >= (sheet | {"inspiration": True, "exhaustion": 2, "hunger": 1}).items()
    )
    test = {"kind": "test", "rolls": [{"character": "Orla", "dice": [1, 12, 20]}], "damage": {"Orla": 2}}
    assert whole["log"][-1].items() >= test.items()
    game = resumed(json.dumps(whole).encode())
    game.do(SpendInspiration(), faces=[20])
    assert game["Orla"].exhaustion == 1


@pytest.mark.parametrize("value", [MISSING, None, 0, 3, 7, 999, -1, "x", []], ids=range(9))
@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_an_edited_export_is_refused_or_can_be_shown_and_played(edition, value):
    game = hard_day(edition)
    game.do(SpendInspiration(), faces=[2])
    original = saved(game)
    original["characters"][0]["inspiration"] = True
    del original["log"][:-2]
    games = list(accepted_edits(original, value))
    assert games
    for game, action in product(games, (SpendInspiration(), Survive())):
        with suppress(Refusal):
            game.do(action)
            assert result(game).blocks

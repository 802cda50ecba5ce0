"""The changes that each game proposes for the odds to try."""

import pytest

from bot.game.day.weather import SetWeather
from bot.game.settings import Configure
from bot.model.registry import package
from bot.odds.trek import CharacterOdds, TrekOdds, trek_ahead
from bot.odds.trials import Advisor
from tests.game.campaign import Campaign, loners


def trials(game, *risks, days=2):
    """Return the trials, where each character has the given chance to collapse."""
    trek = trek_ahead(game.party, days)
    fates = [
        CharacterOdds(one, risk, 0, one.wounds) for one, risk in zip(game.party.present, risks, strict=True)
    ]
    return list(package(game.party.ruleset).part(Advisor).trials(trek, TrekOdds(fates, 1, 0, [], [])))


def column(trial, field):
    return [getattr(one, field) for one in trial.trek.party.present]


@pytest.mark.parametrize(("usual", "fewer"), [(0, []), (1, [0]), (2, [0, 1]), (3, [0, 2])])
def test_all_at_risk_try_the_most_dice_and_the_worst_tries_none_and_one_fewer(usual, fewer):
    game = Campaign("living-rough", "A", "B", "C", dice=1)
    game["B"].dice = usual
    tried = [(column(trial, "dice"), trial.at_risk_to) for trial in trials(game, 0.1, 0.5, 0)]
    assert tried == [([3, 3, 1], None), *[([1, dice, 1], game["B"].id) for dice in fewer]]
    assert not trials(game, 0.1, 0.5, 0, days=1)


def test_gear_is_tried_while_it_can_be_had_and_the_other_test_if_there_are_several():
    gear, test = trials(game := loners("A", "B"), 1, 1)
    assert (column(gear, "gear"), test.trek.party.rules.test) == (["full", "full"], "group")
    game.do(Configure(options={"test": "group"}))
    game.party.day, game.party.last_test_day = 2, 1
    assert [trial.trek.party.rules.test for trial in trials(game, 1, 1)] == ["individual"]
    assert not trials(loners("A", gear="partial"), 1)


def test_up_to_three_who_are_down_are_offered_the_safest_carer():
    game = loners(*"ABCDEF", gear="full")
    for name in "ABCD":
        game[name].correct({"stun": 10})
    *tending, _ = trials(game, 1, 1, 1, 1, 0.5, 0.1)
    assert [(step.character, step.carer) for one in tending for step in one.steps] == [
        (n, "F") for n in "ABC"
    ]


def test_warm_clothes_are_tried_in_cold_less_armour_in_heat_and_no_march_anywhere():
    game = Campaign("fifth-edition", "A", "B", "C", armoured=True)
    game["B"].fireproof = True
    assert not trials(game, 1, 1, 0)
    game.do(SetWeather(terrain="arctic"))
    assert [column(trial, "warm") for trial in trials(game, 1, 1, 0)] == [[True, True, False]]
    game.do(SetWeather(terrain="desert", weather="hot"))
    game.do(Configure(options={"march": 2}))
    armour, march = trials(game, 1, 1, 0)
    assert (column(armour, "armoured"), march.trek.party.rules.march) == ([False, True, True], 0)

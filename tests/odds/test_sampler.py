"""Treks whose outcome is certain, so that a few runs give exact figures."""

import numpy as np
import pytest

from bot.game.day.weather import SetWeather
from bot.game.party import Leg, Supplies
from bot.game.settings import Configure
from bot.model.records import Effect
from bot.odds.estimate import trek_odds
from bot.odds.sampler import Sampler
from bot.odds.trek import trek_ahead, trek_along
from tests.game.campaign import Campaign, loners


def thirsty(*levels):
    """Return a party with no water, in which each character gains a level a day and rolls no dice."""
    game = Campaign("fifth-edition", *"ABCDEF"[: len(levels)])
    for one, level in zip(game.party.characters, levels, strict=True):
        one.exhaustion, one.wants = level, ("thirst",)
    game.party.supplies = Supplies(water=0, waterskins=0)
    return game


def wounds(odds):
    return [fate.likely for fate in odds.by_character]


def test_each_death_is_counted_on_its_own_day():
    odds = trek_odds(trek_ahead(thirsty(4, 2, 0).party, 5), 3)
    assert odds.falls == odds.deaths == [0, 1, 0, 1, 0]
    assert [(fate.collapse, fate.death) for fate in odds.by_character] == [(1, 1), (1, 1), (0, 0)]
    assert (wounds(odds), odds.someone_down, odds.someone_dead) == ([(6,), (6,), (5,)], 1, 1)
    assert (odds.runs, list(odds.harmful_tests)) == (3, [])


def test_nobody_falls_once_all_are_dead():
    odds = trek_odds(trek_ahead(thirsty(5).party, 3), 3)
    assert odds.falls == odds.deaths == [1, 0, 0]


@pytest.mark.parametrize("days", [1, 2])
def test_a_trek_about_one_character_has_only_their_risks_and_tests(days):
    odds = trek_odds(trek_ahead(thirsty(5, 0).party, days, about="B"), 3, explain=True)
    assert (odds.someone_dead, odds.someone_down, odds.falls, odds.deaths) == (0, 0, [0] * days, [0] * days)
    tests = [(test.day, test.harm, test.plan.characters[0].name) for test in odds.harmful_tests]
    assert tests == [(day, 1, "B") for day in range(days)]


def test_the_tests_of_the_four_worst_harmed_explain_a_day():
    game = Campaign("living-rough")
    for name, survival in zip("ABCDEF", (9, 7, 5, 3, 1, 11), strict=True):
        game.add(name, survival=survival, dice=0)
    game.party.leader = "nobody"
    odds = trek_odds(trek_along(game.party, (Leg("desert", 1), Leg("rest", 1))), 3, explain=True)
    tests = [(test.plan.characters[0].name, test.harm) for test in odds.harmful_tests]
    assert tests == [("E", 5), ("D", 4), ("C", 3), ("B", 2)]


def test_only_those_who_are_waiting_take_the_rest_of_today():
    game = thirsty(1, 0)
    game.party.last_test_day = game["A"].done_on = 1
    assert wounds(trek_odds(trek_ahead(game.party, 1))) == [(1,), (1,)]
    odds = trek_odds(trek_ahead(game.party, 2), 3, explain=True)
    assert (wounds(odds), [test.day for test in odds.harmful_tests]) == ([(2,), (2,)], [0, 1, 1])


@pytest.mark.parametrize(
    ("first", "level"), [(Leg("rest", 1), 1), (Leg("park", 1, True), 1), (Leg("park", 1), 4)]
)
def test_a_rest_or_a_place_with_water_fills_the_waterskins(first, level):
    (party := thirsty(0).party).supplies = Supplies(water=0, waterskins=2)
    assert wounds(trek_odds(trek_along(party, (first, Leg("park", 3))), 3)) == [(level,)]


def test_an_effect_holds_until_its_last_day_is_over():
    for until, level in {1: 3, 2: 2, 3: 1, None: 0}.items():
        game = thirsty(0)
        game["A"].effects = (Effect("Goodberry", fed=True, until=until),)
        assert wounds(trek_odds(trek_ahead(game.party, 4), 3)) == [(level,)]


def test_days_of_rest_add_up_across_rests():
    for days, level in {6: 1, 7: 0}.items():
        game = Campaign("living-rough", "A", survival=30)
        game["A"].exposure = 1
        route = Leg("rest", 7), Leg("park", 1), Leg("rest", days)
        assert wounds(trek_odds(trek_along(game.party, route), 3)) == [(level, 0)]


def test_the_next_best_guide_takes_over_from_one_who_dies():
    game = Campaign("living-rough")
    for name, survival, st in [("A", 21, -30), ("B", 13, 0), ("C", 1, 0)]:
        game.add(name, survival=survival, st=st, dice=0)
    game.do(SetWeather(terrain="desert"))
    assert wounds(trek_odds(trek_ahead(game.party, 2), 3)) == [(6, 0), (0, 0), (2, 0)]


def test_someone_who_is_already_down_is_down_but_does_not_fall():
    game = loners("A", body=50)
    game["A"].correct({"stun": 10})
    for days in (1, 2):
        odds = trek_odds(trek_ahead(game.party, days), 3)
        assert (odds.someone_down, odds.someone_dead, odds.falls) == (1, 0, [0] * days)


def test_an_effects_modifier_counts_on_each_of_its_days_and_no_later():
    for until in (1, 2, 3):
        game = Campaign("living-rough", "A", survival=11, dice=0)
        game["A"].effects = (Effect("Curse", 1, until=until),)
        game.do(SetWeather(terrain="desert"))
        game["A"].st = 1.0  # This offsets a Light wound, so that only the curse does harm.
        game["A"].other = 2
        assert wounds(trek_odds(trek_ahead(game.party, min(until + 1, 3)), 3)) == [(until, 2)]


def test_a_lone_runner_takes_an_individual_test_even_where_the_party_tests_as_a_group():
    def risk(test):
        game = Campaign("shadowrun", "A", body=12)
        game.do(Configure(options={"test": test}))
        game.do(SetWeather(terrain="swamp"))
        return trek_odds(trek_ahead(game.party, 4), 2000).someone_down

    assert 0.1 < risk("individual") < 0.9
    assert risk("group") == pytest.approx(risk("individual"), abs=0.04)


@pytest.mark.parametrize(("body", "days", "stranded"), [(50, 1, 0), (50, 2, 1), (1, 30, 0)])
def test_survivors_are_stranded_only_if_they_all_fall_before_the_last_day(body, days, stranded):
    game = loners("A", "B", survival=0, body=body, willpower=1, clothing=4)
    for runner in game.party.characters:
        runner.stun = runner.exposure_stun = 9
    odds = trek_odds(trek_along(game.party, (Leg("desert", days),)), 50)
    assert (odds.someone_down, odds.stranded) == (1, stranded)
    assert trek_odds(trek_ahead(game.party, days, {"terrain": "desert"}), 50).stranded == 0


def out_of_step(game, *legs):
    """Return a sampler that has set out on a day, with one run on each of these legs."""
    sampler = Sampler(trek_along(game.party, legs), len(legs), {})
    sampler.progress[:] = range(len(legs))
    sampler._set_out(0)
    return sampler


@pytest.mark.parametrize("forages", [False, True])
def test_a_run_that_rests_while_another_travels_finds_and_eats_nothing(forages):
    game = loners("A", "B", survival=30)
    game.party.supplies, game["A"].forages = Supplies(food=10), forages
    sampler = out_of_step(game, Leg("forest", 1), Leg("rest", 1))
    sampler._take_tests(np.array([True, False]))
    travelled, rested = sampler.stores.stocks["food"]
    assert rested == 10 and (travelled > 8) == forages


def test_runs_in_different_terrains_are_tested_apart():
    sampler = out_of_step(loners("A"), Leg("forest", 1), Leg("desert", 1), Leg("forest", 1))
    found = sampler._by_terrain(np.ones(3, bool))
    assert {one.terrain: runs.tolist() for one, runs in found} == {
        "forest": [True, False, True],
        "desert": [False, True, False],
    }

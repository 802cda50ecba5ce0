"""Which changes the advice tries, before any odds are worked out."""

from bot.game.party import Supplies
from bot.game.settings import Configure
from bot.game.travel.route_parser import read_route
from bot.game.travel.routes import TakeRoute
from bot.odds.trek import trek_ahead, trek_along
from bot.odds.trials import _food_and_water_trials, _leader_trial, _rest_trials
from tests.game.campaign import hardy


def pair(**stores):
    game = hardy("Ana", "Bo")
    game.party.supplies = Supplies(**stores)
    return game


def tried(trek, topic):
    return [trial.trek.party for trial in _food_and_water_trials(trek) if trial.topic == topic]


def test_just_enough_is_carried_in_hand_and_in_the_waterskins():
    def carried(legs, **stores):
        trek = trek_along(pair(**stores).party, read_route(legs))
        return [party.supplies for party in tried(trek, "carry")]

    assert carried("forest 3", food=6) == []
    assert carried("forest 3", food=1, water=6, waterskins=6) == [Supplies(6, 6, 6)]
    assert carried("forest 3", food=5) == [Supplies(food=6)]
    assert carried("forest 1, rest 1, forest 3", water=2, waterskins=5) == [Supplies(None, 2, 6)]
    assert carried("forest 1, rest 1, forest 3", water=1, waterskins=6) == [Supplies(None, 2, 6)]
    assert carried("forest 3, rest 1, forest 1", water=1, waterskins=1) == [Supplies(None, 6, 6)]


def test_the_best_who_is_free_is_sent_to_forage_and_any_forager_is_called_back():
    def foragers():
        return [
            [one.forages for one in party.present] for party in tried(trek_ahead(game.party, 2), "forage")
        ]

    game = pair(food=0)
    game["Bo"].survival = 40
    assert foragers() == [[False, True]]
    game["Bo"].forages = True
    assert foragers() == [[True, True], [False, False]]
    game.party.supplies = Supplies()
    assert foragers() == []


def test_rations_are_tried_unless_the_party_has_them_or_eats_from_counted_stores():
    for food, stock, expected in [("none", 9, 1), ("auto", None, 1), ("auto", 9, 0), ("rations", None, 0)]:
        party = pair(food=stock).party
        party.food = food
        assert [one.food for one in tried(trek_ahead(party), "rations")] == ["rations"] * expected


def test_the_default_leader_is_tried_where_one_of_several_was_chosen():
    for names, leader, expected in [("AB", "A", ["auto"]), ("AB", "auto", []), ("A", "A", [])]:
        (game := hardy(*names)).do(Configure(leader=leader))
        assert [trial.trek.party.leader for trial in _leader_trial(trek_ahead(game.party))] == expected


def test_each_rest_before_the_end_is_lengthened_to_the_next_time_that_heals():
    (game := pair()).do(TakeRoute(legs="forest 2, rest 3, swamp 1, rest 14, desert 1, rest 1"))
    trials = list(_rest_trials(trek_ahead(game.party)))
    assert [[leg.days for leg in t.trek.route] for t in trials] == [[2, 14, 1, 14, 1, 1], [2, 3, 1, 28, 1, 1]]
    for trial in trials:
        days = [leg.terrain for leg in trial.trek.route for _ in range(leg.days)]
        assert [leg.terrain for leg in trial.trek.legs] == days


def test_a_longer_rest_on_part_of_a_route_is_not_taken_for_the_whole_route():
    (game := pair()).do(TakeRoute(legs="forest 1, rest 3, swamp 4"))
    [trial] = _rest_trials(trek_ahead(game.party, 2))
    assert (trial.trek.route, len(trial.trek.legs)) == (None, 1 + 14 + 1)

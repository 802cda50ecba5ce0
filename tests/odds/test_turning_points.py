"""Treks that each turn on one rule, which random parties seldom do. The odds must follow play on all."""

from math import sqrt

import numpy as np
import pytest

from bot.game.characters.effects import SetEffect
from bot.game.characters.wounds import AddWound, SetWounds
from bot.game.day.calendar import Rest
from bot.game.day.weather import SetWeather
from bot.game.settings import Configure, SetHouseRules
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.route_parser import read_route
from bot.game.turns.survive import Survive
from bot.odds.estimate import trek_odds
from bot.odds.sampler import Sampler
from bot.odds.trek import trek_along
from bot.rulesets.shadowrun.tending import Tend
from tests.game.campaign import Campaign, loners
from tests.odds.parties import played

PLAYED, SAMPLED = 500, 20_000


def a_carer_rolls_at_a_penalty():
    game = loners("Patient", "Carer", survival=8)
    game.do(SetWounds(character="Patient", options={"stun": 10}))
    game.do(Tend(character="Patient", carer="Carer"))
    return game, "forest 5"


def a_patient_dies_before_the_care_begins():
    game = loners("Patient", "Carer", survival=6)
    game.do(SetWounds(character="Patient", options={"stun": 10, "physical": 14}))
    game.do(Survive(character="Carer"), faces=[5] * 6 + [1])
    game.do(Tend(character="Patient", carer="Carer"))
    return game, "forest 6"


def a_patient_comes_round():
    game, _ = a_carer_rolls_at_a_penalty()
    return game, "forest 1, rest 1, forest 4"


def new_damage_starts_the_healing_again():
    game = loners("Wren", body=12, survival=0)
    game.add("Bearer", survival=30)
    game.do(AddWound(character="Wren", options={"physical": 3}))
    game.do(Rest(hours=23), faces=[6, 1] * 5 + [1] * 7)  # 25 hours are left
    game.do(SetWounds(character="Wren", options={"stun": 10}))
    return game, "forest 1, rest 2"


def foragers_do_not_help():
    game = Campaign("shadowrun", "Wren", "Moth", "Anvil", survival=8, forages=True)
    game.do(SetSupplies(food=99))
    return game, "mountains 3"


def a_leader_needs_a_success_for_help_to_count():
    game = Campaign("shadowrun", "Wren", "Moth", survival=16)
    game.add("Lucky", survival=1)
    game.do(SetHouseRules(options={"helpers_need_success": True}))
    game.do(SetEffect(character="Lucky", name="Charm", modifier=-3))
    return game, "arctic 1"


def the_worst_hurt_eat_first():
    game = Campaign("living-rough", "Ada", "Bo", survival=3)
    game.do(SetWounds(character="Bo", options={"exposure": 1}))
    game.do(SetSupplies(food=1))
    return game, "forest 2"


def water_and_rests_fill_the_waterskins():
    game = Campaign("living-rough", "Ada", "Bo", survival=3)
    game.do(SetSupplies(water=3))
    return game, "forest 2, forest 1 water, forest 2, rest 1, forest 2"


def foraged_water_is_kept_only_as_far_as_the_waterskins_hold_it():
    game = Campaign("living-rough", "Ada", survival=11, forages=True)
    game.do(SetHouseRules(options={"forage_cost": 0}))
    game.do(SetSupplies(food=99, water=1))
    return game, "forest 2, desert 5"


def nobody_forages_in_a_blizzard():
    game = Campaign("living-rough", "Ada", survival=16, forages=True)
    game.do(SetWeather(terrain="arctic", weather="blizzard", season="winter", difficulty="16"))
    game.do(SetSupplies(food=0))
    return game, "arctic 2"


def a_guide_dies():
    game = Campaign("living-rough", "Ada", survival=1)
    game.add("Guide", survival=5, st=-8)
    return game, "forest 5"


def a_poor_guide_dies_and_a_better_one_takes_over_for_a_time():
    game = Campaign("living-rough", "Ada", survival=1, dice=0)
    game.add("Poor", survival=1, st=-4, dice=3)
    game.add("Better", survival=9, st=-9, dice=3)
    game.do(SetWounds(character="Poor", options={"exposure": 3}))
    game.do(SetWounds(character="Better", options={"exposure": 1}))
    game.do(Configure(leader="Poor"))
    return game, "forest 4"


def a_carer_is_tended_in_turn():
    game = loners("Patient", "Carer", "Nurse", survival=6)
    game.do(AddWound(character="Patient", options={"physical": 10}))
    game.do(Tend(character="Patient", carer="Carer"))
    game.do(SetWounds(character="Carer", options={"stun": 10}))
    game.do(Tend(character="Carer", carer="Nurse"))
    return game, "forest 1, rest 1, forest 3"


def those_who_all_fall_never_reach_the_rest():
    game = loners("Wren", "Moth", survival=3, body=20)
    game.do(SetWounds(character="everyone", options={"stun": 6}))
    game.do(SetSupplies(food=99, water=8))
    return game, "swamp 3, rest 1, park 2 water"


def a_group_that_comes_round_goes_on_late():
    game = Campaign("shadowrun", "Wren", "Moth", survival=3, body=20, specialisms="forest 14")
    game.do(SetWounds(character="everyone", options={"physical": 13}))
    game.do(SetEffect(character="everyone", name="Nanites", heals=2))
    game.do(SetWeather(terrain="park"))
    return game, "forest 1, park 1, arctic 1"


@pytest.mark.parametrize(
    "setting_out",
    [
        those_who_all_fall_never_reach_the_rest,
        a_group_that_comes_round_goes_on_late,
        a_carer_rolls_at_a_penalty,
        a_patient_dies_before_the_care_begins,
        a_patient_comes_round,
        a_carer_is_tended_in_turn,
        new_damage_starts_the_healing_again,
        foragers_do_not_help,
        a_leader_needs_a_success_for_help_to_count,
        the_worst_hurt_eat_first,
        water_and_rests_fill_the_waterskins,
        foraged_water_is_kept_only_as_far_as_the_waterskins_hold_it,
        nobody_forages_in_a_blizzard,
        a_guide_dies,
        a_poor_guide_dies_and_a_better_one_takes_over_for_a_time,
    ],
)
def test_the_odds_follow_play_when(setting_out):
    """Mean wounds tell a slip in the rules from luck in far fewer treks than the chance of a death does."""
    game, legs = setting_out()
    trek = trek_along(game.party, route := read_route(legs))
    treks = Sampler(trek, SAMPLED, {})
    sampled, claimed = treks.play(), trek_odds(trek)
    ends = [party for party, _ in played(game.party, PLAYED, route=route)]
    boxes = np.array([sum(state.wounds) for state in treks.book.states])[treks.states]
    for fate, claim, expected in zip(sampled.by_character, claimed.by_character, boxes, strict=True):
        in_play = np.mean([sum(party.by_id(fate.character.id).wounds) for party in ends])
        assert in_play == pytest.approx(expected.mean(), abs=4 * expected.std() / sqrt(PLAYED) + 0.01)
        assert (claim.collapse, claim.death) == pytest.approx((fate.collapse, fate.death), abs=0.025)

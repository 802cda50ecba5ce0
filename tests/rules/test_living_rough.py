import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import mean
from bot.rules.living_rough import LivingRough, basic_value, difficulty, levels
from bot.rules.results import total
from tests.helpers import loaded, scene, traveller

RULES = LivingRough()
ILKA = traveller(name="Ilka", survival=6.0, talent=2.0, st=4.0)


def test_the_published_guide_needs_no_roll_until_a_blizzard():
    calm = RULES.test(ILKA, scene("arctic"), loaded())
    assert (total(calm.parts), calm.rolls[0].dice, calm.damage) == (12, [], {"Ilka": 0})
    assert RULES.test(ILKA, scene("arctic", "blizzard"), loaded(1, 2)).rolls[0].dice == [1, 2]


def test_the_published_follower():
    test = RULES.test(traveller(), scene("arctic", leader=ILKA.character), loaded(4, 5))
    assert test.damage == {"Tomas": 2}
    assert RULES.explain(test) == [
        "Survival 4½ (guided by Ilka), ST -½ = 4",
        "2D-2: 4 + 5 - 2 = 7, short of 11 by 4",
    ]
    assert RULES.describe_wounds(RULES.hurt((0, 0), 2)) == "Light wound"


@pytest.mark.parametrize(("short", "expected"), [(-3, 0), (0, 0), (0.125, 1), (0.5, 1), (2, 1), (2.5, 2)])
def test_every_two_points_short_or_part_is_a_level(short, expected):
    assert levels(11, 11 - short) == expected


@pytest.mark.parametrize(
    ("dice", "average", "safe"), [(0, 4, 0), (1, 3.5, 0), (2, 3.25, 0), (3, 649 / 216, 5 / 108)]
)
def test_reference_odds_by_dice_risked(dice, average, safe):
    odds = RULES.harm_odds(traveller(), scene("arctic", leader=ILKA.character, dice=dice))
    assert (mean(odds), odds.get(0, 0)) == pytest.approx((average, safe))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (scene("park"), 0),
        (scene("park", "overcast"), 3),
        (scene("forest", "heavy-rain"), 7),
        (scene("desert", "rain"), 11),
        (scene("swamp", "sandstorm"), 15),
        (scene("underground", "blizzard", "winter"), 3),
        (scene("arctic", difficulty=4.5, modifier=-2), 2.5),
    ],
)
def test_difficulty(where, expected):
    assert total(difficulty(where.conditions)) == expected


@pytest.mark.parametrize(
    ("member", "where", "expected"),
    [
        (traveller(talent=1.0, shelter=0.25, specialisms={"desert": 2.0}), scene("desert"), 5.75),
        (traveller(specialisms={"desert": 2.0}), scene("forest"), 2.5),
        (traveller(specialisms={"mountains": 2.0, "foothills": 1.0}), scene("foothills"), 4.5),
        (traveller(food="none"), scene(), 0.5),
        (traveller(food="rations"), scene(), 2.5),
        (traveller(survival=8.0), scene(leader=ILKA.character), 7.5),
        (traveller(survival=3.25), scene(leader=ILKA.character), 4.125),
        (traveller(wounds=(2, 4)), scene(), -1.5),
        (traveller(mining=5.0, underground=1.0, talent=2.0), scene("underground"), 5.5),
        (traveller(mining=5.0, talent=2.0), scene("underground", leader=ILKA.character), 6),
        (traveller(mining=5.0), scene("forest"), 2.5),
    ],
)
def test_basic_value(member, where, expected):
    assert total(basic_value(member, where)) == expected


def test_the_card_says_when_mining_stands_in():
    assert (
        "Mining 5 (in place of Survival)"
        in RULES.explain(RULES.test(traveller(mining=5.0), scene("underground"), loaded()))[0]
    )


def test_the_ladder_of_penalties():
    assert [total(basic_value(traveller(wounds=(n, 0)), scene())) - 2.5 for n in range(6)] == [
        0,
        0,
        -1,
        -2,
        -4,
        -6,
    ]


def test_a_lowered_cap_holds_for_a_sheet_that_risks_more():
    assert RULES.test(traveller(dice=3), scene(house={"max_dice": 1}), loaded(4)).rolls[0].dice == [4]


@given(st.integers(0, 6), st.integers(0, 5), st.integers(0, 30))
def test_exposure_grows_up_to_fatal_and_leaves_the_other_wound(exposure, other, harm):
    after = RULES.hurt((exposure, other), harm)
    assert after == (min(6, exposure + harm), other)
    assert (RULES.state(ILKA.character, after) == "dead") == (exposure + harm >= 6)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import mean, success_chance
from bot.rules.shadowrun import Shadowrun
from bot.rules.split import divide
from tests.helpers import loaded, runner, scene, seeded

RULES = Shadowrun()


def alone(member, where):
    return RULES.test(member, where, seeded(0))


def together(members, where):
    return RULES.group_test(members, where, seeded(0))


def trio(**fields):
    """The three differ only in the fields given, one value each."""
    return [
        runner(name, **{field: values[n] for field, values in fields.items()}) for n, name in enumerate("ABC")
    ]


@pytest.mark.parametrize(("house", "target"), [({}, 11), ({"no_food": 1}, 10)])
def test_the_published_group(house, target):
    group = trio(survival=[2, 0, 0], body=[5, 2, 4], clothing=[2] * 3, food=["none"] * 3)
    test = RULES.group_test(group, scene("jungle", "rain", exertion=1, house=house), loaded(6, 5, 2, 3))
    assert (test.target, test.successes, test.hazard) == (target, 1, [3])
    assert test.damage == {"A": 1, "B": 2, "C": 1}


def test_rule_of_six():
    test = RULES.test(runner(survival=1), scene(difficulty=14), loaded(6, 6, 3, 6))
    assert (test.rolls[0].dice, test.successes, test.hazard, test.damage) == ([15], 1, [6], {"Wren": 5})


def test_the_chance_of_one_die():
    expected = [5 / 6, 2 / 3, 1 / 2, 1 / 3, 1 / 6, 1 / 6, 5 / 36, 1 / 9]
    assert [success_chance(target) for target in range(2, 10)] == pytest.approx(expected)


def test_reference_odds():
    easy = RULES.harm_odds(runner(), scene())
    assert (easy[0], mean(easy)) == pytest.approx((1 / 3, 7 / 4))
    assert RULES.harm_odds(runner(survival=6), scene("arctic", hazard="extreme"))[0] == pytest.approx(
        125 / 15552
    )
    group = RULES.group_harm_odds(trio(survival=[5, 3, 0]), scene("swamp"))
    assert (round(group[0], 3), round(mean(group), 3)) == (0.067, 3.594)


@pytest.mark.parametrize(
    ("member", "where", "target"),
    [
        (runner(gear="full"), scene("desert"), 4),
        (runner(gear="partial", food="rations"), scene("desert"), 4),
        (runner(food="rations"), scene("desert", house={"rations": -2}), 4),
        (runner(food="none", clothing=3), scene("tundra", "gale"), 12),
        (runner(), scene("plains", "hurricane", toxic=3, exertion=2, climate_control=True), 12),
        (runner(), scene("jungle", season="summer"), 7),
        (runner(), scene("jungle", season="winter"), 5),
        (runner(), scene("forest", season="winter"), 6),
        (runner(), scene("mountains", season="summer"), 6),
        (runner(), scene("underground", "blizzard", "winter"), 5),
        (runner(), scene("arctic", "rain", difficulty=3, modifier=2), 6),
        (runner(body=5), scene(), 4),
        (runner(body=6), scene(), 3),
        (runner(body=12), scene(), 3),
        (runner(body=13), scene("desert"), 4),
        (runner(body=13, gear="full"), scene(), 2),
        (runner(wounds=(3, 6)), scene(), 9),
        (runner(wounds=(2, 0), tending=True), scene(), 6),
    ],
)
def test_the_modifier_table(member, where, target):
    assert alone(member, where).target == target


def test_a_specialization_counts_in_its_terrain_only():
    member = runner(specialisms={"mountains": 6.0})
    pools = [
        len(alone(member, scene(terrain)).rolls[0].dice) for terrain in ("mountains", "foothills", "forest")
    ]
    assert pools == [6, 6, 4]


def test_the_untrained_roll_willpower_unless_the_target_is_8():
    hard = alone(runner(survival=0), scene(difficulty=7))
    assert (hard.target, len(hard.rolls[0].dice)) == (11, 3)
    hopeless = RULES.test(runner(survival=0, wounds=(1, 0)), scene(difficulty=7), loaded(4))
    assert (hopeless.rolls[0].dice, hopeless.damage) == ([], {"Wren": 4})


def test_all_ones_is_flagged_and_does_nothing_else():
    test = RULES.test(runner(), scene(), loaded(1, 1, 1, 1, 2))
    assert "all ones" in " ".join(RULES.explain(test)) and test.damage == {"Wren": 2}


@pytest.mark.parametrize(
    ("member", "where", "dice"),
    [
        (runner(food="none"), scene("desert", "hot"), 2),
        (runner(food="none", watered=True), scene("desert", "heatwave"), 1),
        (runner(food="none"), scene("desert", "clear"), 1),
        (runner(), scene("desert", "hot"), 1),
        (runner(), scene("arctic", "gale"), 2),
        (runner(), scene("tundra", "blizzard"), 1),
        (runner(), scene("arctic", "blizzard", hazard="normal"), 1),
        (runner(), scene("park", hazard="extreme"), 2),
    ],
)
def test_hazard_dice(member, where, dice):
    assert len(alone(member, where).hazard) == dice


def test_the_collapsed_take_the_whole_hazard_unless_tended():
    assert RULES.test(runner(wounds=(10, 0)), scene(), loaded(5)).damage == {"Wren": 5}
    assert RULES.test(runner(wounds=(0, 10), carer="Moth"), scene(), loaded()).damage == {"Wren": 0}


def test_overflow_and_death():
    wren = runner(body=5).character
    assert RULES.hurt((9, 0), 3) == (10, 2)
    assert [RULES.state(wren, w) for w in [(9, 9), (10, 2), (10, 15), (10, 16)]] == [
        "up",
        "collapsed",
        "collapsed",
        "dead",
    ]


@given(st.integers(0, 10), st.integers(0, 20), st.integers(0, 60), st.integers(0, 60))
def test_no_box_is_lost_and_the_order_does_not_matter(stun, physical, first, second):
    after = RULES.hurt(RULES.hurt((stun, physical), first), second)
    assert after == RULES.hurt((stun, physical), first + second)
    assert sum(after) == stun + physical + first + second
    assert after[0] <= 10 and (after[1] == physical or after[0] == 10)


@pytest.mark.parametrize(
    ("fields", "target"),
    [
        ({"gear": ["full", "partial", "none"]}, 5),
        ({"gear": ["full", "none", "none"]}, 6),
        ({"clothing": [4, 2, 0]}, 8),
        ({"food": ["none", "none", "rations"]}, 8),
        ({"food": ["none", "foraged", "rations"]}, 6),
        ({"body": [13, 13, 13]}, 6),
        ({"gear": ["none", "full", "full"], "wounds": [(0, 0), (10, 0), (10, 0)]}, 4),
    ],
)
def test_group_modifiers_go_by_at_least_half(fields, target):
    assert together(trio(**fields), scene("desert")).target == target


def test_exactly_half_is_enough():
    test = together([runner("A", gear="full", food="none"), runner("B")], scene("desert", "hot"))
    assert (test.target, len(test.hazard)) == (7, 2)


def test_the_default_leader_counts_wounds():
    assert together(trio(survival=[4, 6, 3]), scene()).rolls[0].character == "B"
    assert (
        together(trio(survival=[4, 6, 3], wounds=[(0, 0), (6, 0), (0, 0)]), scene()).rolls[0].character == "A"
    )


def test_helpers_add_half_each_and_skip_a_defaulting_leaders_penalty():
    group = trio(survival=[0, 3, 3])
    faces = [1, 1, 1, *[4, 4, 4], *[5, 5, 5], 6]
    test = RULES.group_test(group, scene(leader=group[0].character), loaded(*faces))
    assert (test.target, test.successes, sum(test.damage.values())) == (8, 2, 6)
    strict = scene(leader=group[0].character, house={"helpers_need_success": True})
    assert RULES.group_test(group, strict, loaded(*faces)).successes == 0


def test_collapsed_members_add_to_the_hazard_but_take_no_share():
    group = trio(survival=[1, 0, 0], wounds=[(0, 0), (0, 0), (10, 0)], body=[3, 4, 1])
    assert RULES.group_test(group, scene(), loaded(1, 3)).damage == {"A": 3, "B": 2, "C": 0}


def test_a_tie_in_body_is_drawn_fairly_and_mentioned_only_if_it_mattered():
    group, dice = trio(survival=[1, 0, 0], body=[3, 3, 5]), seeded(3)
    tests = [RULES.group_test(group, scene(), dice) for _ in range(600)]
    for test in tests:
        assert ("random draw" in " ".join(test.remarks)) == (sum(test.damage.values()) % 3 == 1)
    leads = [test.damage["A"] - test.damage["B"] for test in tests]
    assert 70 < leads.count(1) < 130 and 70 < leads.count(-1) < 130


@given(st.integers(0, 70), st.lists(st.integers(1, 8), min_size=1, max_size=50), st.randoms())
def test_the_split(boxes, bodies, lots):
    division = divide(boxes, tuple(bodies))
    shares = division.shares(lots.sample(division.tied, division.drawn))
    assert sum(shares) == boxes and max(shares) - min(shares) <= 1
    pairs = list(zip(bodies, shares, strict=True))
    assert all(share >= other for body, share in pairs for tougher, other in pairs if body < tougher)

import pytest

from bot.game.characters.effects import SetEffect
from bot.game.characters.members import SendAway
from bot.game.characters.wounds import AddWound, HealWound, SetWounds
from bot.game.day.calendar import Rest
from bot.game.day.weather import SetWeather
from bot.game.events import ConditionsSet, Morning, Rested
from bot.game.morning import start_morning
from bot.game.supplies.restocking import SetSupplies
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.survive import Survive
from bot.model.records import MAX_DAY
from tests.game.campaign import hardy, loners


@pytest.mark.parametrize(
    ("rest", "hours", "day"),
    [(Rest(), 8, 2), (Rest(hours=23), 23, 2), (Rest(hours=23, days=2), 71, 3), (Rest(days=365), 8760, 366)],
)
def test_a_night_or_more_moves_the_calendar_by_whole_days(rest, hours, day):
    game = hardy("A")
    rested, opened = game.do(rest)
    assert (rested.hours, rested.changes, game.party.day) == (hours, [], day)
    assert isinstance(opened, ConditionsSet) and opened.opened


@pytest.mark.parametrize("rest", [Rest(hours=0), Rest(days=365, hours=1)])
def test_a_rest_of_no_time_or_over_a_year(rest):
    hardy("A").refused(rest, "from 1 hour to 365 days")


def test_the_party_cannot_rest_on_a_partly_rolled_day():
    game = loners("A", "B")
    game.do(Survive(character="A"))
    game.refused(Rest(), "partly rolled")


def test_the_calendar_has_an_end():
    game = hardy("A")
    game.party.day = MAX_DAY - 1
    game.do(Rest())
    game.refused(Rest(), "ends at day 1,000,000")


def test_part_rests_add_up_for_each_wound_but_cannot_be_saved():
    game = hardy("A")
    game.do(SetSupplies(food=3))
    game.do(AddWound(character="A", options={"exposure": 3}))
    game.do(Rest(days=10))
    game.do(AddWound(character="A", options={"other": 2}))
    game.do(Rest(days=4))
    assert game["A"].wounds == (2, 2)
    game.do(Rest(days=30))
    assert (game["A"].wounds, game.party.day, game.party.supplies.food) == ((0, 0), 45, 3)
    game.do(AddWound(character="A", options={"exposure": 1, "other": 1}))
    game.do(Rest(days=13))
    assert game["A"].wounds == (1, 1)


def test_rest_toward_a_wound_goes_when_it_is_healed_but_survives_a_change_in_level():
    game = hardy("A")
    game.do(AddWound(character="A", options={"exposure": 2, "other": 3}))
    game.do(Rest(days=13))
    game.do(HealWound(character="A", options={"exposure": 2, "other": 1}))
    game.do(SetWounds(character="A", options={"exposure": 1, "other": 3}))
    game.do(Rest(days=1))
    assert game["A"].wounds == (1, 2)


def test_only_the_hours_rested_count_toward_healing():
    game = hardy("A")
    game.do(AddWound(character="A", options={"exposure": 1}))
    for _ in range(41):
        game.do(Rest())
    assert game["A"].exposure == 1
    game.do(Rest())
    assert game["A"].exposure == 0


@pytest.mark.parametrize("track", ["exposure", "other"])
def test_a_rest_that_heals_nothing_yet_says_how_much_more_would(track):
    game = hardy("A")
    game.do(AddWound(character="A", options={track: 2}))
    [change] = game.do(Rest(days=13))[0].changes
    assert (change.before, change.marks) == (change.after, {"heals_in": 24})


def test_rest_heals_every_wound_at_once_and_the_least_rested_is_the_worst():
    game = hardy("A")
    game.do(AddWound(character="A", options={"other": 2}))
    game.do(AddWound(character="A", options={"other": 1}))
    game.do(Rest(days=10))
    game.do(AddWound(character="A", options={"other": 2}))
    assert game["A"].injuries == [(2, 0), (2, 240), (1, 240)]
    game.do(Rest(days=14))
    assert game["A"].injuries == [(1, 0), (1, 240)]


def hurt(physical, body=4):
    game = loners("A", body=body)
    game.do(AddWound(character="A", options={"physical": physical}))
    return game


def test_reference_healing():
    game = hurt(7)
    [roll] = game.do(Rest(days=4), faces=[6, 2] * 4)[0].recoveries
    assert (roll.character, roll.wound, roll.target, roll.dice, roll.hours) == ("A", 7, 8, [8] * 4, 120)
    assert (game["A"].physical, game["A"].marks()["heals_in"]) == (7, 24)
    game.do(Rest(days=1), faces=[])
    assert game["A"].physical == 3


@pytest.mark.parametrize(
    ("boxes", "target", "base", "least", "after"),
    [(12, 10, 720, 72, 6), (9, 8, 480, 48, 3), (5, 6, 240, 24, 1), (2, 4, 24, 2, 0)],
)
def test_the_healing_table(boxes, target, base, least, after):
    for successes, hours in ((0, 2 * base), (1, base), (7, -(-base // 7)), (30, least)):
        game = hurt(boxes, body=30)
        faces = [6, 5] * successes + [1] * (30 - successes)
        [roll] = game.do(Rest(hours=hours), faces=faces)[0].recoveries
        assert (roll.target, roll.hours, game["A"].physical) == (target, hours, after)


def test_a_long_rest_heals_level_after_level():
    game = hurt(10, body=1)
    rolls = game.do(Rest(days=60, hours=23), faces=[6, 5] * 4)[0].recoveries
    assert ([roll.wound for roll in rolls], game["A"].marks()["heals_in"]) == ([10, 6, 3, 1], 1)


@pytest.mark.parametrize(
    ("action", "rolls_again"),
    [
        (AddWound(character="A", options={"physical": 1}), True),
        (AddWound(character="A", options={"stun": 1}), False),
        (HealWound(character="A", options={"physical": 1}), False),
        (HealWound(character="A", options={"physical": 2}), True),
    ],
)
def test_new_physical_damage_starts_the_level_again(action, rolls_again):
    game = hurt(4, body=1)
    game.do(Rest(days=19), faces=[1])
    game.do(action)
    assert bool(game.do(Rest(days=1))[0].recoveries) == rolls_again


def test_a_tests_overflow_starts_the_level_again_even_if_it_is_then_healed():
    game = hurt(3)
    game.do(Rest(days=19), faces=[1] * 4)
    game.do(SetWounds(character="A", options={"stun": 9}))
    game.do(Survive(), faces=[1, 1, 1, 1, 2])
    game.do(HealWound(character="A", options={"physical": 1}))
    assert game.do(Rest(days=1))[0].recoveries


def test_the_wounded_who_are_away_are_named_and_can_rest_alone():
    game = hardy("A", "Unhurt", "Dead", "Here")
    for name, level in (("A", 2), ("Dead", 6), ("Here", 1)):
        game.do(AddWound(character=name, options={"other": level}))
    for name in ("A", "Unhurt", "Dead"):
        game.do(SendAway(character=name))
    game.do(Rest(days=14))
    assert (game.latest(Rested)[0].missed, game["A"].other, game["Here"].other) == (["A"], 2, 0)
    [rested] = game.do(Rest(days=14, character="A"))
    assert (rested.about, rested.character, game["A"].other, game.party.day) == (1, "A", 1, 15)
    game.refused(Rest(character="Unhurt"), "would change nothing")
    game.refused(Rest(character="Dead"), "is dead")


def test_next_day_asks_about_those_who_are_waiting():
    game = loners("A", "B", "C")
    game.do(Survive(character="A"))
    choices = game.asked(NextDay(), "Still to roll on day 1: B and C")
    *skipped, opened = game.do(choices["Skip them"], faces=[])
    assert [(event.character, event.day) for event in skipped] == [("B", 1), ("C", 1)]
    assert (opened.day, opened.opened, game["B"].tested) == (2, True, False)
    game.undo()
    *tests, opened = game.do(choices["Roll them"])
    assert ([list(test.damage) for test in tests], opened.day) == ([["B"], ["C"]], 2)


def test_a_rest_logs_everyones_healing_roll():
    game = loners("A", "B")
    for name in "AB":
        game.do(AddWound(character=name, options={"physical": 7}))
    assert [roll.character for roll in game.do(Rest())[0].recoveries] == ["A", "B"]


def test_a_change_keeps_its_marks_unless_it_leaves_no_wound():
    game = loners("A")
    [hurt] = game.do(SetWounds(character="A", options={"stun": 1}))[0].changes
    [cut] = game.do(SetWounds(character="A", options={"stun": 0, "physical": 1}))[0].changes
    [well] = game.do(SetWounds(character="A", options={"physical": 0}))[0].changes
    assert (hurt.marks, cut.marks, well.marks) == ({"exposure": 1}, {"fatal": 15}, {})


def test_a_rest_may_last_one_hour():
    assert hardy("A").do(Rest(hours=1))[0].hours == 1


@pytest.mark.parametrize(("terrain", "passed"), [("forest", ["blizzard"]), ("underground", [])])
def test_weather_that_passes_is_news_only_above_ground(terrain, passed):
    game = hardy("A")
    game.do(SetWeather(terrain=terrain, weather="blizzard"))
    game.do(Rest())
    assert [morning.passed for morning in game.latest(Morning)] == passed


def test_a_rest_reports_an_effects_healing_once_and_the_mornings_report_it_for_the_away():
    game = hardy("A", "Away")
    game.do(AddWound(character="everyone", options={"exposure": 4}))
    game.do(SetEffect(character="everyone", name="Mend", heals=1))
    game.do(SendAway(character="Away"))
    game.do(Rest(days=2))
    assert game.latest(Rested)[0].treated == [("A", "Mend")]
    assert [morning.treated for morning in game.latest(Morning)] == [[("Away", "Mend")]] * 2


def test_an_effect_with_nothing_to_heal_is_no_news():
    game = hardy("A")
    game.do(SetEffect(character="A", name="Mend", heals=1))
    assert start_morning(game.party) == Morning()


@pytest.mark.parametrize("hours", [47, 48, 73])
def test_someone_whom_an_effect_heals_is_credited_with_each_hour_of_a_rest(hours):
    game = hardy("A")
    game.do(AddWound(character="A", options={"exposure": 5}))
    game.do(SetEffect(character="A", name="Mend", heals=1))
    game.do(Rest(hours=hours))
    assert (game["A"].exposure, game["A"].marks()["heals_in"]) == (5 - hours // 24, 14 * 24 - hours)

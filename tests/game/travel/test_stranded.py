"""A party with nobody conscious stays where it is."""

import pytest

from bot.game.characters.effects import SetEffect
from bot.game.characters.wounds import SetWounds
from bot.game.conditions.itinerary import progress
from bot.game.day.calendar import Rest
from bot.game.day.weather import SetWeather, forecast
from bot.game.events import Arrived, JourneyEnded, Stranded
from bot.game.party import Leg, Supplies
from bot.game.supplies.food_and_water import thirst_ahead
from bot.game.travel.journeys import Travel
from bot.game.travel.routes import Delay, TakeRoute
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.survive import Survive
from bot.odds.trek import trek_ahead
from bot.text.refusal import Refusal
from tests.game.campaign import loners

KNOCK_OUT = SetWounds(character="everyone", options={"stun": 10})
REVIVE = SetWounds(character="A", options={"stun": 0})


def fallen(legs, after=0):
    """Two runners, too tough to die soon, who both collapse after so many days of the route."""
    game = loners("A", "B", survival=30, body=30, gear="full")
    game.do(TakeRoute(legs=legs))
    for _ in range(after):
        game.play_day()
    game.do(KNOCK_OUT)
    return game


@pytest.mark.parametrize("after", [0, 1, 2])
def test_their_days_do_not_count_and_they_enter_no_leg(after):
    game = fallen("forest 2, desert 1", after)
    route = game.party.route
    for _ in range(4):
        game.play_day()
        assert game.latest(Stranded) and not game.latest(Arrived)
        assert (game.party.route, progress(game.party)) == (route, (after, 3))
        assert game.party.conditions.terrain == "forest"


def test_one_conscious_runner_keeps_the_party_moving():
    game = fallen("forest 1")
    game.do(REVIVE)
    game.play_day()
    assert game.latest(Arrived) and not game.latest(Stranded)


def test_the_day_on_which_they_fall_counts():
    game = loners("A", survival=1, body=30)
    game.do(SetWounds(character="A", options={"stun": 9}))
    game.do(TakeRoute(legs="desert 1"))
    game.do(Survive(), faces=[1, 6])
    assert not game.party.standing and game.latest(Arrived)


def test_a_skipped_day_does_not_count_either():
    game = fallen("forest 2")
    game.do(game.asked(NextDay(), "Still to roll")["Skip them"])
    assert (game.party.day, game.party.route) == (2, (Leg("forest", 2),))
    [undone] = game.undo()
    assert "stranded" not in (undone.what, *undone.also)


def test_a_rest_that_wakes_them_costs_no_day_of_the_route():
    game = fallen("forest 1, desert 1", after=1)
    game.do(NextDay())
    game.do(Rest(days=1))
    assert (game.party.conditions.terrain, progress(game.party)) == ("desert", (2, 2))


def test_someone_who_comes_round_during_the_day_goes_on_tomorrow():
    game = fallen("forest 1, desert 1", after=1)
    game.do(NextDay())
    game.do(REVIVE)
    assert [leg and leg.terrain for leg in trek_ahead(game.party).legs] == [None, "desert"]
    game.play_day()
    assert (game.party.conditions.terrain, game.party.route) == ("forest", (Leg("desert", 1),))
    game.play_day()
    assert game.party.conditions.terrain == "desert" and game.latest(Arrived)


def test_healing_in_the_night_lets_them_go_on():
    game = fallen("forest 1, desert 1", after=1)
    game.do(SetWounds(character="A", options={"stun": 0, "physical": 10}))
    game.do(SetEffect(character="A", name="Nanites", heals=1))
    game.play_day()
    assert game.party.conditions.terrain == "desert" and game.latest(Arrived)


def test_they_have_reached_a_rest_that_comes_next():
    game = fallen("forest 1, rest 1, desert 1", after=1)
    game.do(NextDay())
    assert len(game.party.standing) == 2 and game.party.conditions.terrain == "desert"


def test_a_new_route_waits_for_them():
    game = fallen("forest 3")
    game.do(TakeRoute(legs="desert 1"))
    game.play_day()
    assert (game.party.conditions.terrain, game.party.route) == ("forest", (Leg("desert", 1),))


def test_todays_weather_leaves_the_leg_ahead_as_planned():
    game = fallen("forest 1, desert 2 sandstorm", after=1)
    game.do(NextDay())
    game.do(SetWeather(weather="rain"))
    assert game.party.route == (Leg("desert", 2, weather="sandstorm"),)


def test_a_journey_plays_its_days_and_gets_nowhere():
    game = fallen("forest 3")
    game.do(Travel(anyway=True))
    [ended] = game.latest(JourneyEnded)
    assert (ended.played, ended.stranded, game.party.route) == (4, True, (Leg("forest", 3),))


def test_travel_plays_a_stranded_day_and_then_the_whole_route():
    game = fallen("forest 1, desert 2", after=1)
    game.do(NextDay())
    game.do(REVIVE)
    game.do(Travel(anyway=True))
    assert game.latest(Arrived) and game.party.day == 4


@pytest.mark.parametrize("revived_first", [False, True])
def test_taking_a_route_does_not_give_back_a_stranded_day(revived_first):
    game = fallen("forest 3", after=int(revived_first))
    steps = [NextDay(), REVIVE, TakeRoute(legs="desert 1")]
    for step in steps if revived_first else reversed(steps[1:]):
        game.do(step)
    game.play_day()
    assert (game.party.conditions.terrain, game.party.route) == ("forest", (Leg("desert", 1),))


def test_a_delay_on_a_stranded_day_changes_the_leg_ahead():
    game = fallen("forest 1, desert 1", after=1)
    game.play_day()
    with pytest.raises(Refusal):
        game.do(Delay(days=-1))
    game.do(Delay(days=1))
    assert game.party.route == (Leg("desert", 2),)


def test_weather_on_a_rolled_stranded_day_asks_nothing_about_the_route():
    game = fallen("forest 1, desert 1", after=1)
    game.play_day()
    game.do(SetWeather(terrain="swamp", when="today"))
    assert (game.party.conditions.terrain, game.party.route) == ("swamp", (Leg("desert", 1),))


def test_the_dead_go_nowhere():
    game = fallen("forest 1")
    game.do(SetWounds(character="everyone", options={"physical": 41}))
    game.do(NextDay())
    assert game.party.all_dead and game.party.route == (Leg("forest", 1),)


def test_a_party_with_no_characters_follows_its_route():
    game = loners()
    game.do(TakeRoute(legs="forest 1"))
    game.do(NextDay())
    assert game.latest(Arrived)


def test_the_forecast_keeps_them_where_they_are():
    game = fallen("forest 1, desert 2", after=1)
    assert {conditions.terrain for _, conditions, _ in forecast(game.party)} == {"forest"}
    game.do(REVIVE)
    assert {conditions.terrain for _, conditions, _ in forecast(game.party)} == {"desert"}


def test_those_who_cannot_leave_the_water_are_not_warned_of_thirst():
    game = fallen("forest 1 water, desert 2", after=1)
    game.party.supplies = Supplies(water=1, waterskins=1)
    assert not thirst_ahead(game.party)
    game.do(REVIVE)
    assert thirst_ahead(game.party)


def test_a_journey_with_no_route_records_that_nobody_could_travel():
    game = loners("A", body=30)
    game.do(KNOCK_OUT)
    game.do(Survive(days=2))
    assert [ended.stranded for ended in game.latest(JourneyEnded)] == [True]


def test_those_whom_the_night_will_wake_have_their_warning_and_their_forecast():
    game = fallen("forest 1 water, desert 2", after=1)
    game.party.supplies = Supplies(water=1, waterskins=1)
    game.do(SetWounds(character="A", options={"stun": 0, "physical": 10}))
    game.do(SetEffect(character="A", name="Nanites", heals=1))
    assert thirst_ahead(game.party) and forecast(game.party)[0][1].terrain == "desert"


def test_someone_who_is_away_does_not_carry_the_dead():
    game = fallen("forest 1")
    game.do(SetWounds(character="A", options={"physical": 41}))
    game["B"].away = True
    game.do(NextDay())
    assert game.party.route == (Leg("forest", 1),)

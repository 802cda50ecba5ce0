"""Pace and navigation: the roll, the miles, the stops that being lost brings, and the odds."""

import json

import pytest

from bot.game.characters.members import SendAway
from bot.game.characters.wounds import SetWounds
from bot.game.day.calendar import Rest
from bot.game.day.weather import GenerateWeather, SetWeather
from bot.game.events import Arrived, JourneyEnded, Paused
from bot.game.intent import OutOfDate
from bot.game.settings import Configure, SetHouseRules
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.journeys import Travel
from bot.game.travel.route_parser import read_route
from bot.game.travel.routes import TakeRoute
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.schedule import EndDay, ResumeClock, SetSchedule
from bot.game.turns.survive import Survive
from bot.model.dice import exact_odds
from bot.model.records import Forage
from bot.odds.estimate import trek_odds
from bot.odds.trek import trek_ahead, trek_along
from bot.rulesets.fifth_edition.advice import lost_chances
from bot.rulesets.fifth_edition.navigation import Navigation
from bot.rulesets.fifth_edition.pace import LoseDay
from bot.rulesets.fifth_edition.rules import next_navigation
from bot.text.refusal import Refusal
from tests.files.exports.test_consistency import MISSING, accepted_edits
from tests.files.exports.test_export import resumed, saved
from tests.game.campaign import Campaign
from tests.odds.parties import played
from tests.odds.test_agreement import RUNS, assert_agrees
from tests.ui.reading import result

YEARS, PACES = ("2024", "2014"), ("slow", "normal", "fast")


def explorers(year="2024", *, navigate=True, **settings):
    """In a forest, where the DC is 15. Fen has Survival +5, and Pim +1."""
    game = Campaign("fifth-edition", "Pim", survival=1)
    game.add("Fen", survival=5)
    game.do(SetHouseRules(options={"edition": year}))
    game.do(Configure(options={"navigate": navigate, **settings}))
    return game


def navigation(game):
    [roll] = game.latest(Navigation)
    return roll


@pytest.mark.parametrize(
    ("year", "pace", "exhaustion", "lost"),
    [
        ("2024", "normal", 0, 0.45), ("2024", "slow", 0, 0.2025), ("2024", "fast", 0, 0.6975),
        ("2024", "normal", 2, 0.65),
        ("2014", "normal", 0, 0.45), ("2014", "slow", 0, 0.20), ("2014", "fast", 0, 0.70),
        ("2014", "normal", 2, 0.6975),
    ],
)  # fmt: skip
def test_the_reference_chances_of_being_lost_hold_for_the_odds_and_the_dice(year, pace, exhaustion, lost):
    game = explorers(year, pace=pace)
    game["Fen"].exhaustion = exhaustion
    assert lost_chances(trek_ahead(game.party)) == pytest.approx([lost])
    plan = next_navigation(game.party, game.party.conditions)
    assert exact_odds(lambda dice: plan.roll(dice, 24).lost)[True] == pytest.approx(lost)


@pytest.mark.parametrize(
    ("dc", "terrains"),
    [
        (5, "plains park"),
        (10, "arctic desert foothills underground tundra"),
        (15, "forest mountains swamp jungle"),
    ],
)
def test_each_terrain_has_its_dc(dc, terrains):
    game = explorers()
    for terrain in terrains.split():
        game.do(SetWeather(terrain=terrain))
        assert next_navigation(game.party, game.party.conditions).dc == dc


@pytest.mark.parametrize(
    ("pace", "terrain", "weather", "faces", "counted"),
    [
        ("normal", "forest", "blizzard", [18, 3], 3),
        ("normal", "forest", "sandstorm", [18, 3], 3),
        ("fast", "forest", "hurricane", [18, 3], 3),
        ("slow", "forest", "hurricane", [3], 3),
        ("slow", "forest", "clear", [3, 18], 18),
        ("normal", "forest", "thunderstorm", [3], 3),
        ("normal", "underground", "blizzard", [3], 3),
    ],
)
def test_advantage_and_disadvantage_cancel_and_never_stack(pace, terrain, weather, faces, counted):
    game = explorers(pace=pace)
    game.do(SetWeather(terrain=terrain, weather=weather, options={"extreme": "none"}))
    game.do(Survive(), faces=faces)
    dice = navigation(game).rolls[0].dice
    assert dice[0] == counted and sorted(dice) == sorted(faces)


@pytest.mark.parametrize(
    ("normal", "pace", "march", "miles"),
    [
        (24, "slow", 0, 18), (24, "normal", 0, 24), (24, "fast", 0, 30), (24, "normal", 2, 30),
        (24, "fast", 1, 34), (24, "slow", 1, 20), (10, "fast", 0, 13),
    ],
)  # fmt: skip
def test_the_miles_follow_the_pace_the_march_and_the_house_rule(normal, pace, march, miles):
    game = explorers("2014", pace=pace, march=march)
    game.do(SetHouseRules(options={"miles": normal}))
    game.do(Survive(), faces=[20] * (1 + 2 * march))
    assert navigation(game).miles == miles


def test_nothing_is_logged_until_a_gm_turns_something_on():
    game = explorers(navigate=False, march=1)
    game.play_day()
    assert not game.latest(Navigation)
    game.refused(Survive(leader="Fen"), "navigation is off")
    game.do(Configure(options={"pace": "fast", "march": 0}))
    game.play_day(faces=[])
    assert (navigation(game).miles, navigation(game).rolls) == (30, [])


def test_the_navigator_is_the_leader_or_else_has_the_best_survival():
    def navigator(action):
        game.do(action)
        return navigation(game).rolls[0].character

    game = explorers()
    assert [navigator(Survive()), navigator(Survive(leader="Pim"))] == ["Fen", "Pim"]
    game.do(Configure(leader="Pim"))
    assert navigator(Survive()) == "Pim"
    game.do(SendAway(character="Pim"))
    assert navigator(Survive()) == "Fen"


@pytest.mark.parametrize(("survival", "exhaustion"), [(5, 1), (4, 6)])
def test_the_default_navigator_is_alive_and_the_least_tired_of_the_best(survival, exhaustion):
    game = explorers()
    game.add("Orla", survival=survival)
    game.do(SetWounds(character="Fen", options={"exhaustion": exhaustion}))
    game.do(Survive())
    assert navigation(game).rolls[0].character == "Orla"


def test_only_the_days_first_test_brings_the_roll_and_a_rest_brings_none():
    game = explorers(march=1)
    game.do(Survive(character="Pim"), faces=[9, 20])
    assert navigation(game).lost and navigation(game).miles == 0
    game.do(Survive(character="Fen"), faces=[20])
    game.do(Rest(days=2), faces=[])
    assert len([event for event in game.log if isinstance(event, Navigation)]) == 1


@pytest.mark.parametrize(
    ("year", "pace", "faces", "found"),
    [
        ("2024", "slow", [1, 15, 4], [4]),
        ("2024", "fast", [1, 15], [0]),
        ("2014", "slow", [4], [0]),
        ("2014", "fast", [], []),
    ],
)
def test_the_pace_changes_foraging(year, pace, faces, found):
    game = explorers(year, navigate=False)
    game.do(SetSupplies(food=9))
    game.do(SetForaging(character="Fen"))
    game.do(Configure(options={"pace": pace}))
    game.do(Survive(), faces=faces)
    assert [forage.found for forage in game.latest(Forage)] == found


def test_a_pace_that_rules_out_foraging_is_named_when_someone_tries_to_start():
    game = explorers("2014")
    game.do(SetSupplies(food=9))
    game.do(SetForaging(character="Fen"))
    game.do(Configure(options={"pace": "fast"}))
    game.refused(SetForaging(character="Pim"), "at a fast pace")
    game.do(SetForaging(character="Fen", enabled=False))


def test_a_journey_stops_after_a_lost_day():
    game = explorers()
    game.do(Survive(days=9), faces=[10, 20, 9])
    [ending] = game.latest(JourneyEnded)
    assert (ending.played, ending.setback, game.party.complete) == (3, True, True)
    assert [roll.miles for roll in game.latest(Navigation)] == [24, 24, 0]


@pytest.mark.parametrize("players_roll", [False, True])
def test_the_clock_stops_once_after_a_lost_day(players_roll):
    game = explorers()
    game.do(SetSchedule(every="24h"))
    game.do(EndDay(), faces=[10])
    if players_roll:
        game.do(Survive(), faces=[9])
    game.do(EndDay(), faces=[] if players_roll else [9])
    assert game.latest(Paused)[0].setback and (game.party.day, game.party.local.running) == (2, False)
    game.do(ResumeClock())
    assert (game.party.day, game.party.local.running) == (3, True)


def test_the_clocks_pause_offers_lose_the_day_though_the_players_rolled_earlier():
    game = explorers()
    game.do(TakeRoute(legs="forest 3"))
    game.do(SetSchedule(every="24h"))
    game.do(Survive(), faces=[9])
    game.do(EndDay())
    assert LoseDay() in [button.intent for button in result(game).buttons]
    game.do(LoseDay())
    game.do(ResumeClock())
    assert (game.party.route[0].days, game.party.local.running) == (3, True)


def test_lose_the_day_delays_the_route_once_even_on_its_last_day():
    game = explorers()
    game.do(TakeRoute(legs="forest 2"))
    game.do(Survive(), faces=[10])
    game.refused(LoseDay(), "out of date", kind=OutOfDate)
    game.do(Travel(), faces=[9])
    assert game.latest(Arrived)
    game.do(LoseDay())
    game.refused(LoseDay(), "out of date", kind=OutOfDate)
    game.do(Travel(), faces=[10])
    assert game.latest(Arrived)[0].days == 3


def test_the_odds_count_no_roll_for_a_rest_or_a_day_that_has_had_one():
    game = explorers(march=1)
    assert lost_chances(trek_along(game.party, read_route("forest 2, rest 2, arctic 1"))) == pytest.approx(
        [0.45, 0.45, 0.2]
    )
    game.do(Survive(character="Pim"), faces=[20, 20])
    assert len(lost_chances(trek_ahead(game.party, 3))) == 2


def test_the_days_lost_agree_with_play_in_generated_weather():
    game = explorers(pace="slow")
    game.do(SetWeather(terrain="arctic", season="winter"))
    game.do(GenerateWeather(enabled=True))
    for character in game.party.characters:
        character.warm = True
    treks = played(game.party, RUNS, days=8)
    lost = sum(isinstance(event, Navigation) and event.lost for _, events in treks for event in events)
    expected = sum(lost_chances(trek_ahead(game.party, 8)))
    assert expected > 8 * 0.2**2 + 0.01, "blizzards add to it"
    assert lost / RUNS == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("year", YEARS)
def test_the_odds_agree_with_play_for_a_party_that_lives_by_foraging(year, pace):
    game = explorers(year)
    game.do(SetWeather(terrain="plains"))
    game.do(SetSupplies(food=0, water=0))
    game.do(SetForaging(character="Fen"))
    game.do(Configure(options={"pace": pace}))
    trek = trek_ahead(game.party, 7)
    assert_agrees(trek, trek_odds(trek), played(game.party, RUNS, days=7))


def lost_in_a_storm():
    game = explorers(pace="fast")
    game.do(SetWeather(weather="hurricane"))
    game.do(Survive(days=3), faces=[19, 12, 17, 2])
    return game


def test_an_export_has_the_documented_fields_and_restores_whole():
    game = lost_in_a_storm()
    whole = saved(game)
    kept, lost = [entry for entry in whole["log"] if entry["kind"] == "navigation"]
    rolls = [{"character": "Fen", "dice": [12, 19]}]
    assert kept.items() >= {"target": 15, "rolls": rolls, "lost": False, "miles": 30}.items()
    assert (lost["lost"], lost["miles"]) == (True, 0)
    restored = resumed(json.dumps(whole).encode())
    assert restored.log[: len(game.log)] == game.log and restored.party.rules == game.party.rules


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"lost": False}, "disagree"),
        ({"miles": 5}, "covers no miles"),
        ({"rolls": [{"character": "Fen", "dice": [2, 21]}]}, "d20s"),
        ({"day": 3}, "unplayed"),
    ],
)
def test_an_impossible_navigation_entry_is_refused(edit, cause):
    game = lost_in_a_storm()
    game.do(NextDay())
    whole = saved(game)
    entry = [entry for entry in whole["log"] if entry["kind"] == "navigation"][-1]
    whole["log"].append(entry | edit)
    with pytest.raises(Refusal, match=cause):
        resumed(json.dumps(whole).encode())


@pytest.mark.parametrize("value", [MISSING, None, 0, 7, 999, -1, True, "x", []], ids=range(9))
def test_an_edited_entry_is_refused_or_can_be_shown(value):
    original = saved(lost_in_a_storm())
    original["log"] = [entry for entry in original["log"] if entry["kind"] in ("navigation", "journey")]
    assert list(accepted_edits(original, value, under="log")) or value not in (MISSING, 0)

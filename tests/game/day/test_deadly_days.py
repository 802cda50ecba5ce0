"""Nobody dies unwarned: the bot makes no deadly roll by itself."""

import random
from contextlib import suppress

import pytest

from bot.game.action import History, perform
from bot.game.characters.wounds import SetWounds
from bot.game.day import daily_tests
from bot.game.day.deadly_days import DEADLY, at_risk, in_mortal_danger, unwarned
from bot.game.day.risks import Risk
from bot.game.day.weather import SetWeather
from bot.game.events import JourneyEnded, Paused
from bot.game.intent import Question
from bot.game.supplies.food_and_water import meals_depend_on_dice
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.journeys import Travel
from bot.game.travel.routes import TakeRoute
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.schedule import EndDay, PauseClock, ResumeClock, SetSchedule
from bot.game.turns.survive import Survive
from bot.model.ruleset import Choices
from bot.odds import next_test
from bot.text.refusal import Refusal
from tests.game.campaign import ANN, GM, Campaign, loaded, loners, seeded
from tests.game.turns.test_schedule import SIX_BOXES, clock, deadline, scheduled
from tests.odds.parties import random_party


def in_a_swamp(exposure=0, seed=0):
    game = Campaign("living-rough", seed=seed)
    game.add("Ilka", ANN, survival=4, st=1)
    game.do(SetWeather(terrain="swamp"))
    if exposure:
        game.do(SetWounds(character="Ilka", options={"exposure": exposure}))
    return game


def test_a_foragers_chance_of_death_follows_each_change():
    game = Campaign("living-rough", "Ilka", survival=3, st=0, dice=2)
    game.do(SetSupplies(food=0))
    game.do(SetForaging(character="Ilka"))
    game.do(SetWounds(character="Ilka", options={"exposure": 3}))
    assert meals_depend_on_dice(game.party)
    [(_, before)] = at_risk(game.party)
    game["Ilka"].hurt(1)
    [(_, hurt)] = at_risk(game.party)
    [(_, with_one_die)] = at_risk(game.party, Choices(options={"dice": 1}))
    assert before < hurt != with_one_die


def test_a_journey_stops_before_the_deadly_day():
    games = [in_a_swamp(seed=seed) for seed in range(60)]
    for game in games:
        game.do(Survive(days=5))
    assert not any(game["Ilka"].dead for game in games)
    warned = [game for game in games if game.events[-1].deadly]
    assert warned and all(game.party.waiting and at_risk(game.party) for game in warned)


@pytest.mark.parametrize("days", [1, 5])
def test_it_does_not_play_one_even_as_its_first(days):
    [ended] = in_a_swamp(exposure=3).do(Survive(days=days), faces=[])
    assert (ended.played, ended.deadly) == (0, {"Ilka": pytest.approx(10 / 36)})


@pytest.mark.parametrize("decision", [Survive(), Travel(days=3, anyway=True)])
def test_someones_own_decision_plays_it(decision):
    game = in_a_swamp(exposure=3)
    game.do(decision, faces=[1, 1])
    assert game["Ilka"].dead


def test_the_deadline_rolls_the_others_and_resuming_changes_nothing():
    game = in_a_swamp(exposure=3)
    game.add("Bo", survival=4, st=2)
    pause = deadline(scheduled(game), faces=[6, 6])
    assert (pause.why, list(pause.deadly), game.party.waiting) == ("deadly", ["Ilka"], [game["Ilka"]])
    game.do(ResumeClock(), faces=[])
    assert deadline(game, faces=[]).why == "deadly" and game.party.day == 1


def test_the_deadline_leaves_a_whole_group_test_if_it_could_kill_one_of_them():
    game = Campaign("shadowrun", "A", "B", survival=1, body=1)
    game.do(SetWounds(character="A", options={"stun": 9, "physical": 9}))
    game.do(SetWeather(options={"hazard": "extreme"}))
    assert list(deadline(scheduled(game), faces=[]).deadly) == ["A"]


@pytest.mark.parametrize("others", [[], ["B"]])
@pytest.mark.parametrize("going_on", [ResumeClock(), SetSchedule(every="2 days")])
def test_a_stop_that_a_pause_hid_is_given_once(others, going_on):
    game = scheduled(loners("A", *others))
    game.do(Survive(character="A"), faces=SIX_BOXES)
    game.do(PauseClock())
    game.do(going_on)
    stop = game.latest(Paused)[0] if clock(game).paused else deadline(game, faces=[5] * 5 * len(others))
    assert [change.character for change in stop.alarms] == ["A"] and game.party.day == 1
    game.do(ResumeClock())
    assert game.party.day == 2 and not clock(game).paused


@pytest.mark.parametrize("ruleset", ["living-rough", "shadowrun"])
def test_no_journey_or_deadline_makes_a_roll_that_the_odds_call_deadly(ruleset, monkeypatch):
    """Every roll is held against the figure that /party status gives just before it."""
    roll, stated, stops = daily_tests.roll, [], 0

    def watched(draft, characters, *choices):
        risks = next_test.risks_by_character(draft.party)
        stated.extend(risks[c.id].of("dead") for c in characters if not c.hireling)
        roll(draft, characters, *choices)

    for seed in range(40):
        game, luck = random_party(ruleset, seed), random.Random(seed)
        game.do(SetSchedule(every="24h"))
        with monkeypatch.context() as patch:
            patch.setattr(daily_tests, "roll", watched)
            for _ in range(8):
                with suppress(Refusal):
                    game.do(
                        luck.choice(
                            [Survive(days=6), EndDay() if game.party.local.running else ResumeClock()]
                        )
                    )
                    stops += any(stop.deadly for stop in game.latest((JourneyEnded, Paused)))
    assert max(stated) < DEADLY and len(stated) > 300 and stops > 20


def test_a_route_that_ends_while_the_clock_is_paused_says_so():
    game = in_a_swamp(exposure=3)
    game.do(TakeRoute(legs="swamp 1"))
    deadline(scheduled(game), faces=[])
    game.do(Survive(), faces=[6, 6])
    assert clock(game).paused == "arrived"


def test_survive_stops_at_a_deadly_day_that_it_opens_and_rolls_it_when_sent_again():
    game = in_a_swamp()
    game.do(Survive(), faces=[1, 1])
    assert game["Ilka"].exposure == 3
    game.do(Survive(), faces=[])
    assert game.party.day == 2 and game.party.waiting
    game.do(Survive(), faces=[6, 6])
    assert game.party.day == 2 and game.party.complete


def test_survive_opens_and_rolls_a_day_that_is_not_deadly():
    game = in_a_swamp()
    game.do(Survive(), faces=[6, 6])
    game.do(Survive(), faces=[6, 6])
    assert game.party.day == 2 and game.party.complete


def only_three_dice_could_kill():
    game = in_a_swamp(exposure=1)
    game.do(SetWeather(modifier=2))
    assert not at_risk(game.party)
    return game


def test_typed_options_that_make_a_roll_deadly_are_asked_about():
    game = only_three_dice_could_kill()
    [anyway] = game.asked(Survive(options={"dice": 3}), "Ilka", ANN).values()
    game.do(anyway, ANN, faces=[6, 6, 6])
    assert game.party.complete


def test_typed_options_that_add_no_risk_are_not_asked_about():
    game = in_a_swamp(exposure=3)
    game.do(Survive(options={"dice": 2}), ANN, faces=[6, 6])
    assert game.party.complete


def test_a_journey_weighs_the_dice_that_were_chosen_for_it():
    [ended] = only_three_dice_could_kill().do(Survive(days=3, options={"dice": 3}), faces=[])
    assert ended.played == 0 and "Ilka" in ended.deadly


@pytest.mark.parametrize(
    ("chance", "hireling", "deadly"), [(0.01, False, True), (0.0099, False, False), (0.5, True, False)]
)
def test_one_chance_in_a_hundred_of_a_heros_death_is_deadly(chance, hireling, deadly):
    character = Campaign("living-rough", "A", hireling=hireling)["A"]
    assert bool(in_mortal_danger({1: Risk(character, {0: 1 - chance, 6: chance})})) == deadly


def test_only_those_about_to_roll_need_a_warning():
    game = in_a_swamp(exposure=3)
    game.add("Bo", survival=4, st=2)
    assert [len(unwarned(game.party, [game[name]], {})) for name in ("Ilka", "Bo")] == [1, 0]


def test_a_plain_roll_is_asked_about_if_the_card_with_its_chance_was_lost():
    party, lost = in_a_swamp(exposure=3).party, History(chances_may_be_unseen=True)
    with pytest.raises(Question) as asked:
        perform(Survive(), party, ANN, loaded(), 0, lost)
    [(_, anyway)] = asked.value.choices
    assert perform(anyway, party, ANN, loaded(6, 6), 0, lost).party.complete


@pytest.mark.parametrize("ruleset", ["living-rough", "shadowrun", "fifth-edition"])
def test_a_new_day_is_rolled_alike_whether_or_not_it_was_opened_first(ruleset):
    compared = 0
    for seed in range(40):
        party = random_party(ruleset, seed).party
        if party.present and not party.complete:
            party = perform(Survive(), party, GM, seeded(0), 0, History()).party
        if not party.present:
            continue
        at_once = perform(Survive(), party, GM, seeded(1), 0, History())
        if at_once.party.complete:
            dice = seeded(1)
            opened = perform(NextDay(), party, GM, dice, 0, History()).party
            in_turn = perform(Survive(), opened, GM, dice, 0, History())
            assert in_turn.party.characters == at_once.party.characters
            assert (in_turn.party.supplies, in_turn.party.route) == (
                at_once.party.supplies,
                at_once.party.route,
            )
            compared += 1
    assert compared > 10

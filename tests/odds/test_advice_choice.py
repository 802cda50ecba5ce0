"""Which changes are worth advising and in what order, judged from given odds with no sampling."""

from functools import cache

import pytest
from msgspec.structs import replace

from bot.game.party import Leg
from bot.game.settings import Configure
from bot.odds import advice
from bot.odds.advice import advise, at_risk, shelter_needed
from bot.odds.trek import CharacterOdds, Trek, TrekOdds
from bot.odds.trials import Trial
from tests.game.campaign import Campaign


@cache
def trek(hirelings=""):
    game = Campaign("living-rough")
    for name in "ABC":
        game.add(name, hireling=name in hirelings)
    return Trek(game.party, [None] * 3)


def odds(way, down=0.5, dead=0.0, runs=0, **fates):
    """Return odds in which each named character has this chance to collapse and to die."""
    own = [CharacterOdds(one, *fates.get(one.name, (0, 0)), (0, 0)) for one in way.party.present]
    return TrekOdds(own, down, dead, [], [], runs)


def gain(before, after, hirelings="", at_risk_to=None):
    way = trek(hirelings)
    found = advice._gain(Trial("", "", (), way, at_risk_to), odds(way, **before), odds(way, **after))
    return found and (found.risk, found.whose and found.whose.name)


def test_those_with_a_1_percent_chance_are_at_risk_the_worst_first_and_hirelings_last():
    def order(hirelings="", **fates):
        return "".join(one.name for one in at_risk(trek(hirelings), odds(trek(hirelings), **fates)))

    assert order(A=(0.009, 0), B=(0.01, 0), C=(0.2, 0)) == "CB"
    assert order(A=(0.9, 0), B=(0.2, 0.1)) == "BA"
    assert order("A", A=(1, 1), B=(0.1, 0)) == "BA"


def test_an_exact_gain_must_be_a_whole_point():
    assert gain({"down": 0.01}, {"down": 0}) == ("down", None)
    assert gain({"down": 0.009}, {"down": 0}) is None
    assert gain({"dead": 0.3}, {"dead": 0.28}) == ("death", None)


@pytest.mark.parametrize(
    ("before", "after", "runs", "real"),
    [(0.6, 0.44, 200, True), (0.6, 0.46, 200, False), (0.04, 0, 400, True), (0.028, 0, 400, False)],
)
def test_a_sampled_gain_must_be_three_standard_errors(before, after, runs, real):
    assert bool(gain({"down": before, "runs": runs}, {"down": after, "runs": runs})) == real


def test_a_character_is_named_for_5_points_or_for_half_their_risk():
    named = {(0.5, 0.44): True, (0.5, 0.46): False, (0.04, 0.02): True, (0.04, 0.025): False}
    for (before, after), expected in named.items():
        assert bool(gain({"A": (before, 0)}, {"A": (after, 0)})) == expected


def test_a_life_saved_counts_double_in_choosing_whom_to_name():
    before = {"A": (0.5, 0), "B": (0.5, 0.5)}
    assert gain(before, {"A": (0.32, 0), "B": (0.5, 0.4)}) == ("death", "B")
    assert gain(before, {"A": (0.28, 0), "B": (0.5, 0.4)}) == ("down", "A")


def test_a_change_may_not_cost_more_lives_than_luck_explains():
    before = {"down": 0.9}
    assert gain(before, {"A": (0, 0.01)}) and gain(before, {"A": (0, 0.04), "runs": 400})
    assert gain(before, {"A": (0, 0.006), "B": (0, 0.006)}) is None
    assert gain(before, {"A": (0, 0.06), "runs": 400}) is None


def test_a_change_that_fells_more_must_save_a_life():
    before = {"down": 0, "A": (0.5, 0.2)}
    assert gain(before, {"down": 0.01, "A": (0.2, 0.2)}) == ("down", "A")
    assert gain(before, {"down": 0.02, "A": (0.2, 0.2)}) is None
    assert gain(before, {"down": 0.02, "A": (0.2, 0.1)}) == ("death", "A")


def test_heroes_come_before_hirelings():
    before = {"down": 0.9, "A": (0.5, 0.2), "C": (0.5, 0.5)}
    assert gain(before, {"A": (0.3, 0.2), "C": (1, 1)}, "BC") == ("down", "A")
    assert gain(before, {"A": (0.5, 0.22)}, "BC") is None
    assert gain(before, {"A": (0.52, 0.2)}, "BC") is None
    assert gain(before, {"A": (0.6, 0.1)}, "BC") == ("death", "A")
    assert gain(before, {"A": (0.5, 0.2), "B": (0.01, 0)}, "C") == ("down", None)
    assert gain(before, {"A": (0.3, 0.2)}) == gain(before, {"A": (0.3, 0.2)}, "ABC") == ("down", None)


def test_a_change_that_could_harm_someone_must_help_them_and_kill_no_hero():
    before = {"down": 0.9, "A": (0.5, 0), "B": (0.5, 0)}
    assert gain(before, {"A": (0.5, 0)}, at_risk_to=1) is None
    assert gain(before, {"A": (0.4, 0)}, at_risk_to=1) == ("down", "A")
    assert gain(before, {"A": (0.4, 0), "B": (0.5, 0.1)}, at_risk_to=1) is None


@pytest.fixture
def advised(monkeypatch):
    """Return the advice's words, given each trial's odds. The first letter of a trial is its topic."""

    def words(hirelings="", together=None, **tried):
        way, results = trek(hirelings), iter([*tried.values(), together])
        way = replace(way, legs=[None])  # One day brings no trials of dice.
        trials = [
            Trial(name[0], name, [Configure(food="rations")], way, joins=bool(together)) for name in tried
        ]
        monkeypatch.setattr(advice, "all_trials", lambda *_: trials)
        monkeypatch.setattr(advice, "trek_odds", lambda *_: odds(way, **next(results)))
        found = advise(way, odds(way, 0.9, A=(0.9, 0.5), C=(0.9, 0.5)), {})
        return [one.trial.words if one.trial in trials else one.trial.topic for one in found]

    return words


def test_the_three_best_topics_are_advised_each_by_its_best_trial(advised):
    downs = {"a1": 0.3, "a2": 0.2, "b": 0.5, "c": 0.4, "d": 0.1, "e": 0.95}
    assert advised(**{name: {"down": down} for name, down in downs.items()}) == ["d", "a2", "c"]


def test_within_a_point_the_least_harm_comes_first_and_a_death_counts_double(advised):
    a, b = {"down": 0.201, "A": (0.2, 0.1)}, {"down": 0.204, "A": (0.35, 0)}
    assert advised(a=a, b=b) == ["b", "a"]
    assert advised(a=a, b=b | {"A": (0.45, 0)}) == advised(a=a, b=b | {"down": 0.21}) == ["a", "b"]


def test_a_gain_for_the_party_comes_before_one_for_a_character(advised):
    assert advised(a={"down": 0.9}, b={"down": 0.8, "A": (0.8, 0.5)}) == ["b", "a"]


def test_hirelings_decide_the_order_only_where_the_heroes_fare_within_a_point(advised):
    a = {"A": (0.201, 0), "C": (0.5, 0)}
    assert advised("C", a=a, b={"A": (0.204, 0)}) == ["b", "a"]
    assert advised("C", a=a, b={"A": (0.21, 0)}) == ["a", "b"]


def test_changes_are_advised_together_only_if_that_beats_the_best_alone(advised):
    a, b = {"down": 0.3, "A": (0.3, 0)}, {"down": 0.6, "A": (0.6, 0)}
    assert advised(a=a, b=b, together={"down": 0.1}) == ["together", "a", "b"]
    assert advised(a=a, b=b, together=a) == ["a", "b"]
    assert advised(a=a, together={"down": 0.1}) == ["a"]


def test_shelter_is_needed_by_the_day_on_which_the_risk_reaches_a_tenth():
    def day(*falls, down=0.1, rest=None, exposure=0):
        party = trek().party.copy()
        party.characters[0].exposure = exposure
        way = Trek(party, [Leg("rest", 1) if n == rest else None for n in range(len(falls))])
        return shelter_needed(way, replace(odds(way, down), falls=list(falls)))

    assert (day(0, 0.1, 0), day(0.06, 0.03, 0.02), day(0, 0, 0.5, rest=0)) == (2, 3, 3)
    assert day(0, 0.5, down=0.09) is day(0, 0.09) is day(0, 0, 0.5, rest=1) is None
    assert (day(0.5, 0), day(0.5, 0, exposure=1), day(0.5, exposure=1)) == (None, 1, None)

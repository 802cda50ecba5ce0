import pytest
from msgspec.structs import replace

from bot.game.characters.members import AddCharacter, EditCharacter
from bot.game.characters.wounds import SetWounds
from bot.game.day.weather import GenerateWeather, SetWeather
from bot.game.settings import Configure
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.route_parser import read_route, show_route
from bot.game.travel.routes import Delay, TakeRoute
from bot.game.turns.survive import Survive
from bot.odds.advice import _gain, advise, shelter_needed
from bot.odds.estimate import trek_odds
from bot.odds.trek import CharacterOdds, TrekOdds, trek_ahead, trek_along
from bot.odds.trials import Trial
from bot.rulesets.shadowrun.tending import Tend
from bot.ui.planning.comparison import safer
from tests.game.campaign import Campaign, hardy, loners
from tests.odds.parties import random_party

THREE_DICE = EditCharacter(ruleset="living-rough", character="Ada", sheet={"dice": 3})


def advised(trek):
    """Return the advice by its topic, the best first."""
    cache = {}
    return {one.trial.topic: one for one in advise(trek, trek_odds(trek, cache=cache), cache)}


def steps(game, days=None):
    """Return every action that is advised for the days ahead."""
    return [step for one in advised(trek_ahead(game.party, days)).values() for step in one.trial.steps]


def on_a_detour():
    game = Campaign("living-rough", "Ada", survival=5, st=1)
    game.do(SetWounds(character="Ada", options={"exposure": 2}))
    game.do(TakeRoute(legs="mountains 2, rest 3, mountains 3"))
    game.do(SetWeather(terrain="forest", route="detour"))
    return game


def sample(terrain="forest"):
    game = Campaign("shadowrun", sample=True)
    game.do(SetWeather(terrain=terrain, weather="clear"))
    return game


def test_no_safe_place_is_supposed_and_more_water_comes_first():
    game = Campaign("shadowrun", *"ABCDE", survival=6, gear="full")
    game.do(SetSupplies(water=15))
    trek = trek_along(game.party, read_route("desert 10"))
    found = advised(trek)
    assert next(iter(found.values())).trial.steps == (SetSupplies(water=50),) and "rest" not in found
    assert 1 < shelter_needed(trek, trek_odds(trek)) <= 10


def test_a_routes_own_rest_is_lengthened_and_a_detour_is_kept():
    game = on_a_detour()
    trial, _, promised = advised(trek_ahead(game.party))["rest"]
    assert trial.steps == (Delay(days=11, leg=1),)
    game.do(trial.action)
    after = trek_ahead(game.party)
    assert after.as_legs() == read_route("forest 1, mountains 1, rest 14, mountains 3")
    assert trek_odds(after).someone_dead == pytest.approx(promised.someone_dead, abs=0.02)


def test_more_waterskins_are_advised_for_a_dry_stretch_after_water():
    game = sample()
    game.do(SetSupplies(water=0))
    game.do(TakeRoute(legs="forest 1 water, forest 5"))
    game.do(advised(trek_ahead(game.party))["carry"].trial.action)
    assert game.party.supplies.waterskins == 20 and not trek_ahead(game.party).days_stores_last()


def test_a_heros_life_comes_before_any_number_of_hirelings():
    game = Campaign("living-rough", "Ada", survival=5, dice=0)
    game.do(AddCharacter(ruleset="living-rough", sheet={"name": "Porter", "survival": 5, "st": -2}, count=9))
    game.do(SetWeather(terrain="swamp"))
    gain = next(iter(advised(trek_ahead(game.party, 4)).values())).gain
    assert (gain.risk, gain.whose.name) == ("death", "Ada") and gain.before > 0.9


def test_someone_who_can_find_nothing_is_never_sent_out():
    game = Campaign("living-rough", "Ada", survival=3, st=8)
    game.do(SetWeather(terrain="desert"))
    game.do(SetSupplies(food=1))
    assert SetForaging(character="Ada") not in steps(game, 8)
    assert game.do(SetForaging(character="Ada"))[0].hopeless


@pytest.mark.parametrize("ruleset", ["living-rough", "shadowrun"])
def test_pressing_any_advice_gives_the_odds_that_it_promised(ruleset):
    pressed = set()
    for seed in range(24):
        game, route = random_party(ruleset, seed), read_route("forest 1 water, swamp 2, rest 1, foothills 2")
        if not game.party.present:
            continue
        if seed % 3 == 0:
            game.do(TakeRoute(legs=show_route(route)))

        def asked(party, route=route, seed=seed):
            return trek_along(party, route) if seed % 3 == 1 else trek_ahead(party, 4 if seed % 3 else None)

        trek = asked(game.party)
        for change, _, promised in advise(trek, trek_odds(trek, 1000), {}):
            game.do(change.action)
            taken = change.trek.planned and change.topic == "rest"
            now = trek_odds(trek_ahead(game.party) if taken else asked(game.party), promised.runs)
            for got, tried in zip(now.by_character, promised.by_character, strict=True):
                assert (got.collapse, got.death) == pytest.approx((tried.collapse, tried.death), abs=0.03)
            pressed.add(change.topic)
            game.undo()
    assert len(pressed) >= 3, pressed


def test_someone_collapsed_is_given_a_carer_once():
    game = loners("Static", "Moth", survival=12)
    game.do(SetWounds(character="Static", options={"stun": 10}))
    tend = Tend(character="Static", carer="Moth")
    assert tend in steps(game, 5)
    game.do(tend)
    assert not any(isinstance(step, Tend) for step in steps(game, 5))


def test_a_change_that_spares_one_and_fells_more_is_not_advised():
    game = Campaign("shadowrun")
    for name, survival, body, will in [
        ("Wren", 5, 4, 3),
        ("Moth", 3, 3, 5),
        ("Anvil", 0, 9, 3),
        ("Pip", 0, 2, 6),
    ]:
        game.add(name, survival=survival, body=body, willpower=will)
    game.do(SetWeather(terrain="desert", weather="clear"))
    game.do(GenerateWeather(enabled=True))
    game.do(SetSupplies(food=40, water=10))
    before = trek_ahead(game.party, 5)
    found = advised(before)
    assert found["carry"].trial.steps == (SetSupplies(water=20),) and "forage" not in found
    game.do(SetForaging(character="Wren"))
    assert trek_odds(trek_ahead(game.party, 5)).someone_down > trek_odds(before).someone_down


@pytest.mark.parametrize(
    ("hirelings", "at_risk_to", "deaths", "offered"),
    [
        ([], None, (0.1, 0.1), True),
        ([], None, (0.1, 0.15), False),
        ([], "Ada", (0.1, 0.1), True),
        ([], "Ada", (0.1, 0.15), False),
        (["Bo"], None, (0.1, 0.15), True),
        (["Bo"], None, (0.15, 0), False),
    ],
)
def test_a_change_that_costs_lives_is_not_advised(hirelings, at_risk_to, deaths, offered):
    """Each change makes a collapse far less likely. Only a hireling's life may pay for a hero's gain."""
    trek = trek_ahead(hardy("Ada", "Bo").party, 2)
    members = [replace(one, hireling=one.name in hirelings) for one in trek.party.present]

    def odds(collapse, deaths):
        fates = [
            CharacterOdds(one, collapse, death, one.wounds)
            for one, death in zip(members, deaths, strict=True)
        ]
        return TrekOdds(fates, someone_down=collapse, someone_dead=max(deaths), falls=[], deaths=[])

    trial = Trial("rations", "Eat rations", [], trek, at_risk_to and trek.party.find(at_risk_to).id)
    assert bool(_gain(trial, odds(0.9, (0.1, 0.1)), odds(0.3, deaths))) == offered


def test_the_best_forager_is_sent_out():
    game = Campaign("living-rough", "Ada", "Bo")
    game.add("Ilka", survival=9)
    game.do(Configure(leader="nobody"))
    game.do(SetSupplies(food=3))
    offered = steps(game, 10)
    assert SetForaging(character="Ilka") in offered and SetSupplies(food=30) in offered
    game.do(SetForaging(character="Ilka"))
    assert not steps(game, 10)


def test_a_forager_who_finds_little_is_called_back_even_if_the_food_is_short():
    game = Campaign("living-rough", "Yrsa", survival=7, st=0)
    game.do(SetWeather(terrain="desert", difficulty="7"))
    game.do(SetSupplies(food=5))
    game.do(SetForaging(character="Yrsa"))
    trial, gain, _ = advised(trek_ahead(game.party, 6))["forage"]
    game.do(trial.action)
    assert not game["Yrsa"].forages
    assert gain.before > 0.01 > trek_odds(trek_ahead(game.party, 6)).someone_dead


def test_more_dice_are_advised_until_they_are_risked():
    game = Campaign("living-rough", "Ada", survival=2, dice=0)
    assert THREE_DICE in steps(game, 6)
    game.do(THREE_DICE)
    assert THREE_DICE not in steps(game, 6)


def test_the_other_kind_of_test_and_a_better_leader_are_tried():
    game = sample()
    game.do(Configure(leader="Static"))
    assert Configure(leader="auto") in steps(game, 6)
    game.do(Configure(leader="auto", options={"test": "individual"}))
    assert Configure(options={"test": "group"}) in steps(game, 4)


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_fewer_dice_are_advised_only_for_that_characters_own_gain(dice):
    """If Tomas died sooner, there would be more food and water for Ilka."""
    game = Campaign("living-rough")
    game.add("Ilka", survival=6, st=2, talent=1)
    game.add("Tomas", survival=4, st=1, dice=dice)
    game.do(SetSupplies(food=14, water=6))
    trek = trek_along(game.party, read_route("forest 2 water, desert 4, rest 1, swamp 3 water, mountains 2"))
    base = trek_odds(trek)
    for change, gain, tried in advise(trek, base, {}):
        if change.trek.party.find("Tomas").dice < dice:
            assert gain.whose.name == "Tomas" and tried.by_character[1].death < base.by_character[1].death


@pytest.mark.parametrize(("leg", "offered"), [("forest 3", False), ("forest 3 water", True)])
def test_stocking_up_in_mid_route_is_advised_only_at_water(leg, offered):
    game = sample()
    game.do(SetSupplies(food=8, water=8))
    game.do(TakeRoute(legs=f"{leg}, forest 6"))
    assert "carry" in advised(trek_ahead(game.party))
    game.do(Survive())
    trek = trek_ahead(game.party)
    assert trek.days_stores_last()["food"] == 1 and ("carry" in advised(trek)) == offered


def test_dice_are_not_advised_for_one_day():
    game = Campaign("living-rough", "Ada", survival=2, dice=0)
    game.do(SetWounds(character="Ada", options={"exposure": 4}))
    assert trek_odds(trek_ahead(game.party, 1)).someone_dead > 0.5 and not steps(game, 1)
    assert THREE_DICE in steps(game, 2)


@pytest.mark.parametrize(
    ("runs", "lead", "winner"), [(2401, 0.025, None), (9604, 0.025, 1), (2401, 0.035, 1)]
)
@pytest.mark.parametrize("risk", ["someone_down", "someone_dead", "stranded"])
def test_a_route_is_safer_only_by_more_than_the_sampling_margin(risk, runs, lead, winner):
    odds = trek_odds(trek_ahead(hardy("Ada").party, 2), runs)
    assert safer(replace(odds, **{risk: 0.5}), replace(odds, **{risk: 0.5 - lead})) == winner


def test_a_route_that_strands_the_party_is_not_safer_for_having_no_deaths_yet():
    odds = trek_odds(trek_ahead(hardy("Ada").party, 2))
    assert safer(replace(odds, stranded=0.5), replace(odds, someone_dead=0.05)) == 1
    assert safer(replace(odds, stranded=0.5), replace(odds, someone_dead=0.9)) == 0

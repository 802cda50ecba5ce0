"""Random parties in mid-campaign, and treks played through the real game."""

import random
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from bot.game.action import History, perform
from bot.game.characters.effects import SetEffect
from bot.game.characters.members import SendAway
from bot.game.characters.wounds import AddWound, SetWounds
from bot.game.day.calendar import Rest
from bot.game.day.weather import GenerateWeather, SetWeather
from bot.game.party import Leg
from bot.game.settings import Configure, SetHouseRules
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.journeys import Travel
from bot.game.travel.route_parser import show_route
from bot.game.travel.routes import TakeRoute
from bot.game.turns.survive import Survive
from bot.model.conditions import Season, Weather
from bot.model.sheets import TERRAINS
from bot.odds.trek import trek_ahead, trek_along
from bot.rulesets.shadowrun.tending import Tend
from bot.text.refusal import Refusal
from tests.game.campaign import GM, Campaign, seeded


def random_sheet(ruleset, luck):
    terrain, food = luck.choice(TERRAINS), luck.choice(["auto"] * 7 + ["rations", "foraged", "none"])
    if ruleset == "shadowrun":
        own = {
            "survival": luck.choice([0, 2, 4, 6, 8, 10, 12]),
            "body": luck.choice([1, 3, 3, 4, 7, 13]),
            "willpower": luck.randint(2, 8),
            "gear": luck.choice(["none", "partial", "full", "full"]),
            "clothing": luck.choice([0, 0, 0, 1, 2]),
            "specialisms": f"{terrain} {luck.randint(4, 14)}",
        }
    elif ruleset == "fifth-edition":
        own = {"con": luck.randint(0, 12), "survival": luck.randint(-1, 9), "wis": luck.randint(-2, 3)}
        own |= {flag: luck.random() < 0.3 for flag in ("warm", "fireproof", "armoured")}
    else:
        own = {
            "survival": luck.randint(2, 18) / 2,
            "st": luck.randint(0, 20) / 4,
            "talent": luck.randint(0, 2),
            "mining": luck.choice([0, 0, 9]),
            "wp": luck.randint(0, 4),
            "dice": luck.randint(0, 3),
            "specialisms": f"{terrain} 2",
        }
    return own | {"food": food}


def random_route(luck, legs=4, days=3):
    places = [*TERRAINS, "rest", "rest", "rest"]
    terrains = [luck.choice(places) for _ in range(luck.randint(1, legs))]
    return tuple(Leg(one, luck.randint(1, days), one != "rest" and luck.random() < 0.3) for one in terrains)


def random_party(ruleset, seed, size=None, calm=False):
    """A `calm` party has none of what exact odds cannot follow."""
    luck, game = random.Random(seed), Campaign(ruleset, seed=seed)
    names = [f"C{n:02}" for n in range(size or luck.randint(1, 5))]
    for name in names:
        game.add(name, **random_sheet(ruleset, luck))

    def maybe(chance, action):
        if luck.random() < chance:
            with suppress(Refusal):
                game.do(action)

    def anyone():
        return luck.choice(names)

    def stock():
        return luck.choice([None, *range(4 * len(names))])

    season, weather = luck.choice(get_args(Season)), luck.choice(get_args(Weather))
    maybe(1, SetWeather(terrain=luck.choice(TERRAINS), season=season, modifier=luck.choice([-2, 0, 0])))
    maybe(0.4, SetWeather(weather=weather))
    maybe(0.2, SetWeather(difficulty=str(luck.randint(3, 8))))
    maybe(0.6 * (not calm), GenerateWeather(enabled=True))
    maybe(0.7, SetSupplies(food=stock(), water=stock()))
    maybe(0.4, Configure(leader=anyone()))
    maybe(0.3, SetHouseRules(options={"forage_cost": luck.randint(0, 3)}))
    maybe(0.15, SendAway(character=anyone()))
    for _ in range(2):
        maybe(0.6 * (not calm), SetForaging(character=anyone()))
        effect = {
            "modifier": luck.choice([-3, -1, 2]),
            "fed": luck.random() < 0.4,
            "days": luck.randint(1, 4),
        }
        maybe(0.4, SetEffect(character=anyone(), name=f"Spell {luck.random()}", **effect))
    if ruleset == "shadowrun":
        maybe(0.4, Configure(options={"test": "individual"}))
        maybe(0.3, Configure(options={"exertion": luck.randint(0, 1), "climate_control": True}))
        maybe(0.4, SetHouseRules(options={"helpers_need_success": True, "rations": -2, "no_food": 3}))
        maybe(0.4, AddWound(character=anyone(), options={"physical": luck.choice([1, 2, 3, 6, 10])}))
        maybe(0.2, Rest(hours=20))
        maybe(0.4 * (not calm), AddWound(character=anyone(), options={"stun": luck.choice([3, 6, 10])}))
        maybe(0.3, SetWounds(character=anyone(), options={"stun": 10}))
        for patient in names:
            maybe(0.8, Tend(character=patient, carer=anyone()))
    elif ruleset == "fifth-edition":
        maybe(0.4, Configure(options={"march": luck.randint(1, 3)}))
        maybe(0.5, SetHouseRules(options={"hours": luck.randint(1, 6)}))
        maybe(0.3, SetHouseRules(options={"recovery": "safe"}))
        maybe(0.4, SetWeather(options={"extreme": luck.choice(["cold", "heat"])}))
        maybe(0.6, AddWound(character=anyone(), options={"exhaustion": luck.randint(1, 5)}))
        maybe(0.2, Rest(character=anyone()))
        for _ in range(luck.choice([0, 0, 3])):
            maybe(1, Survive())
    else:
        maybe(
            0.5,
            AddWound(
                character=anyone(), options={"exposure": luck.randint(0, 3), "other": luck.randint(0, 3)}
            ),
        )
        maybe(0.5, Rest(days=luck.randint(11, 13)))
    maybe(0.2, SetWeather(terrain=luck.choice(TERRAINS), when="tomorrow"))
    maybe(0.3, Survive(character=anyone()))
    maybe(0.3, Survive())
    return game


def played(party, runs, days=None, route=None):
    """Each trek's party at its end, and its events. Every trek has weather of its own."""
    dice, trek = seeded(1), trek_along(party, route) if route else trek_ahead(party, days)
    last_day = trek.first_day + len(trek.legs) - 1  # A stranded party may never arrive.
    for run in range(runs):
        now, events = replace(party, weather_seed=run), []

        def do(action):
            nonlocal now
            draft = perform(action, now, GM, dice, 0, History())
            now = draft.party
            events.extend(draft.events)  # noqa: B023

        if route:
            do(TakeRoute(legs=show_route(route)))
        for _ in range(days or 0):
            if now.present:
                do(Survive())
            if now.waiting:  # it stopped at a deadly day
                do(Survive())
        while not days and now.route and now.present and now.next_test_day <= last_day:
            do(Travel(days=last_day + 1 - now.next_test_day, anyway=True))
        yield now, events

"""Shortcuts for testing the rules and the game without Discord."""

import random

from bot.game import parties, roster
from bot.game.turn import Actor, Turn
from bot.rules.conditions import Conditions
from bot.rules.dice import Dice
from bot.rules.living_rough import Traveller
from bot.rules.ruleset import HouseRules, Member, Scene
from bot.rules.shadowrun.tracks import Runner

GM, ANN, BOB = Actor("1", is_gm=True), Actor("2", is_gm=False), Actor("3", is_gm=False)


def loaded(*faces):
    return Dice(iter(faces), random.Random(0))


def seeded(seed):
    luck = random.Random(seed)
    return Dice(iter(lambda: luck.randint(1, 6), None), luck)


def scene(terrain="forest", weather="clear", season="spring", *, house=None, leader=None, dice=None, **more):
    effort = {name: more.pop(name) for name in ("exertion", "climate_control") if name in more}
    conditions = Conditions(terrain, weather, season, **more)
    return Scene(conditions, HouseRules(**house or {}), leader=leader, dice=dice, **effort)


def _member(kind, defaults, wounds, fields):
    today = {name: fields.pop(name) for name in ("food", "watered", "tending", "carer") if name in fields}
    return Member(kind(**defaults | fields), wounds, **today)


def traveller(wounds=(0, 0), **fields):
    return _member(Traveller, {"name": "Tomas", "survival": 3.0, "st": -0.5}, wounds, fields)


def runner(name="Wren", wounds=(0, 0), **fields):
    return _member(Runner, {"name": name, "survival": 4, "body": 4, "willpower": 3}, wounds, fields)


class Game:
    """A party, and a way to act on it."""

    def __init__(self, ruleset, *sheets, seed=0):
        self.party, self.dice, self.entries = parties.new_party("Test", ruleset), seeded(seed), []
        for sheet in sheets:
            self.do(roster.add, ruleset, **sheet)

    def do(self, action, *args, by=GM, faces=None, **options):
        turn = Turn(self.party, by, loaded(*faces) if faces else self.dice, 0)
        answer = action(turn, *args, **options)
        self.party, self.entries = turn.finish(), turn.entries
        return answer

    def __getitem__(self, name):
        return self.party.find(name)


def runners(*names, **fields):
    return [{"name": name, "survival": 4, "body": 4, "willpower": 3} | fields for name in names]

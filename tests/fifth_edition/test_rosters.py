"""Rosters, whose columns may hold scores in place of bonuses."""

import pytest

from bot.files.roster import read_characters
from bot.game.imports import ImportSheets
from tests.files.saving import imported
from tests.game.campaign import Campaign

FIFTH = "fifth-edition"


def importing(text):
    return ImportSheets(ruleset=FIFTH, roster=read_characters(text.encode(), FIFTH))


@pytest.mark.parametrize("heading", ["Con save", "CON Save", "con_save", "Constitution saving throw"])
def test_a_save_is_not_asked_about(heading):
    [orla] = imported(f"Name,CON,{heading},Survival,WIS,Armored\nOrla,16,+5,-1,2,x", FIFTH)
    assert (orla.con, orla.survival, orla.wis, orla.armoured) == (5, -1, 2, True)


@pytest.mark.parametrize("heading", ["CON", "con", "Constitution"])
@pytest.mark.parametrize(
    ("answer", "bonuses"), [("It is the Con save", [14, 9]), ("They are scores", [2, -1])]
)
def test_a_bare_constitution_is_asked_about(heading, answer, bonuses):
    game = Campaign(FIFTH)
    answers = game.asked(
        importing(f"Name,{heading},Survival\nOrla,14,1\nFen,9,5"), f"“{heading}” may hold scores"
    )
    game.do(answers[answer])
    assert [one.con for one in game.party.characters] == bonuses


@pytest.mark.parametrize("cell", ["+2", "-1", "0"])
def test_what_cannot_be_a_score_is_not_offered_as_one(cell):
    answers = Campaign(FIFTH).asked(importing(f"Name,CON,Survival\nOrla,{cell},1"), "may hold")
    assert list(answers) == ["It is the Con save"]


def test_a_wisdom_too_high_for_a_modifier_is_asked_about():
    game = Campaign(FIFTH)
    game.do(game.asked(importing("Name,Con save,Survival,Wisdom\nOrla,2,1,17"), "Wisdom")["They are scores"])
    assert game["Orla"].wis == 3


def test_typed_lines_are_bonuses():
    game = Campaign(FIFTH)
    game.do(ImportSheets(ruleset=FIFTH, roster=read_characters("Orla, +5, -1", FIFTH)))
    assert (game["Orla"].con, game["Orla"].survival) == (5, -1)


def test_typed_lines_with_a_score_among_them_are_asked_about():
    game = Campaign(FIFTH)
    typed = ImportSheets(ruleset=FIFTH, roster=read_characters("Orla, 16, 1\nPim, 8, 0", FIFTH))
    game.do(game.asked(typed, "may hold scores")["They are scores"])
    assert [one.con for one in game.party.characters] == [3, -1]


def test_cold_weather_gear_is_warm():
    assert imported("Name,Con save,Survival,Cold Weather Gear\nOrla,2,1,yes", FIFTH)[0].warm

"""What the cards say under the 2024 and the 2014 rules."""

import json
from pathlib import Path

import pytest

from bot.game.supplies.foraging import SetForaging
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.survive import Survive
from bot.ui.history import journal
from bot.ui.party.day_card import day_card
from bot.ui.party.sheet_card import sheet_card
from bot.ui.party.status_card import status
from bot.ui.results.why import explanations
from tests.files.exports.test_export import resumed, saved
from tests.rulesets.fifth_edition.test_daily_tests import COLD, DRY, HEAT, alone, tired
from tests.rulesets.fifth_edition.test_editions import STARVING, YEARS, edition, old
from tests.ui.reading import read


def why(game):
    return "\n".join(explanations(game.party, game.log, set()))


@pytest.mark.parametrize(
    ("year", "level", "effects"),
    [
        ("2024", 2, "d20 -4 · speed -10 ft"),
        ("2014", 1, "disadvantage on checks"),
        ("2014", 2, "disadvantage on checks · half speed"),
        ("2014", 3, "disadvantage on every d20 · half speed"),
        ("2014", 4, "disadvantage on every d20 · half speed · half max HP"),
        ("2014", 5, "disadvantage on every d20 · no speed · half max HP"),
    ],
)
def test_the_sheet_and_the_status_say_what_a_level_does(year, level, effects):
    game = alone(edition(year), tired(level))
    for card in status(game.party), sheet_card(game.party, game["Orla"]):
        assert effects.lower() in read(card).lower().split("\n")


@pytest.mark.parametrize("year", YEARS)
def test_the_journal_names_the_edition(year):
    game = alone(edition(year))
    assert any(
        f"Fifth edition ({year})".encode() in file for file in journal.write(game.party, game.log).values()
    )


async def test_help_and_the_readme_carry_the_whole_credit(table):
    readme = (Path(__file__).parents[3] / "README.md").read_text(encoding="utf-8")
    for text in (await table.ann("help", topic="rules")).markdown, " ".join(readme.split()):
        for part in (
            "System Reference Document 5.2.1",
            "System Reference Document 5.1",
            "Wizards of the Coast LLC",
            "https://www.dndbeyond.com/srd",
            "https://creativecommons.org/licenses/by/4.0/legalcode",
            "with changes",
        ):
            assert part in text


def test_2014_disadvantage_is_on_the_day_card_and_in_why():
    game = old(COLD, tired(2), con=2)
    assert "disadvantage" not in read(day_card(game.party))
    game.do(Survive(), faces=[8, 7, 19, 8, 7, 20])
    assert "`8` (not 19) +2 = 10, meets" in why(game) and "2014 rules" in why(game)
    game.do(NextDay())
    assert "4 cold saves at +2, DC 10, with disadvantage" in read(day_card(game.party))


@pytest.mark.parametrize(("faces", "said"), [([20] * 4, "**1 level"), ([1, 20, 20, 20], "**2 level")])
def test_why_gives_the_levels_for_2014_thirst(faces, said):
    game = old(HEAT, DRY)
    game.do(Survive(), faces=faces)
    assert f"No water today: {said}" in why(game)


def test_2014_thirst_is_announced():
    assert "2 levels for thirst" in read(day_card(old(DRY, tired(3)).party))


@pytest.mark.parametrize(("year", "con_mod", "day"), [("2014", 2, 6), ("2014", -5, 2), ("2024", -5, 5)])
def test_the_card_foretells_the_day_on_which_hunger_first_costs_a_level(year, con_mod, day):
    game = alone(edition(year), STARVING, *[Survive()] * (day - 1), con=5, con_mod=con_mod)
    assert f"Hunger harms from day {day}." in read(day_card(game.party))


@pytest.mark.parametrize(("start", "faces"), [(0, [7, 4]), (1, [18, 7, 4])])
def test_why_shows_a_foragers_spare_die_after_a_restore(start, faces):
    game = old(STARVING, SetForaging(character="Orla"), *[tired(start)] * start, survival=3)
    game.do(Survive(), faces=faces)
    assert ("(not 18)" in why(resumed(json.dumps(saved(game)).encode()))) == bool(start)


def test_why_explains_a_test_by_the_edition_that_it_was_rolled_under():
    game = alone(COLD, con=2)
    game.do(Survive(), faces=[1, 9, 9, 20])
    before = why(game)
    game.do(edition("2014"))
    assert why(game).startswith(before)

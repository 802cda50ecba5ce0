"""What cards say, drawn from a party played without Discord."""

import re

import pytest

from bot.game.characters.effects import SetEffect
from bot.game.characters.members import AddCharacter, SendAway
from bot.game.characters.wounds import AddWound, HealWound, SetWounds
from bot.game.day.calendar import Rest
from bot.game.day.weather import SetWeather
from bot.game.events import kind_of
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.survive import Survive
from bot.rulesets.shadowrun.rerolls import SpendKarma
from bot.rulesets.shadowrun.tending import Tend
from bot.ui.components.card import paginate
from bot.ui.history import journal
from bot.ui.history.explanations import is_quiet
from bot.ui.party.day_card import day_card
from bot.ui.party.status_card import status
from bot.ui.results import why
from bot.ui.wording import event_blocks
from bot.ui.wording.name_lists import compact_names
from tests.game.campaign import ANN, Campaign, loners
from tests.game.play import random_play
from tests.ui.reading import explained, labels, read, result


def in_snow(game):
    game.do(SetWeather(terrain="tundra", weather="snow"))
    return game


def test_why_has_the_sums_of_a_risked_roll():
    game = in_snow(Campaign("living-rough", "Tomas", survival=3, st="-1/2"))
    game.do(Survive(), faces=[1, 5])
    assert explained(game).split("\n")[:6] == [
        "Tomas · day 1",
        "Starts at 2½: Survival 3, ST -½",
        "🎲 1 + 5, less 3 each, make it 2½",
        "4½ short of 7: 3 levels",
        "Exposure 0 → 3: Medium, so -2 on later tests",
        "📖 Tundra, snow. Difficulty 7 (tundra)",
    ]


def test_why_explains_a_group_tests_sixes_halves_and_odd_boxes():
    game = Campaign("shadowrun")
    for name, survival, body in (("Wren", 3, 4), ("Moth", 1, 3)):
        game.add(name, survival=survival, body=body)
    game.do(Survive(), faces=[6, 6, 3, 1, 2, 5, 3])
    for words in (
        "Target number (TN) 4 (forest)",
        "Wren leads: 6+6+3, 1, 2 → 1 success",
        "Moth helps: 5 → 1 success, half rounds to 0",
        "Hazard roll 3 + 1 companion - 1 success = 3 boxes",
        "1 each, and 1 more for the lowest Body: Moth (3)",
    ):
        assert words in explained(game)


def test_a_reroll_shows_the_dice_that_gave_way_and_who_gets_boxes_back():
    game = loners()
    game.add("Wren", ANN, karma=3)
    game.do(SetWeather(terrain="tundra"))
    game.do(Survive(), ANN, faces=[1, 2, 5, 4, 4])
    assert "Reroll (1 Karma)" in labels(result(game))
    game.do(SpendKarma(), ANN, faces=[5, 3, 6, 2])
    card = result(game)
    assert "~~1, 2, 4~~ → **5**, 3, **6+2**" in card.blocks[0]
    assert "Wren gets 2 boxes back" in read(card) and "Reroll (2 Karma)" in labels(card)


def test_a_card_has_only_the_buttons_that_matter():
    game = in_snow(Campaign("living-rough", "Ada", "Bo"))
    assert labels(day_card(game.party))[:3] == ["Roll", "Dice", "Roll the rest"]
    assert "Forage" not in labels(day_card(game.party))
    game.do(SetSupplies(food=9))
    assert "Forage" in labels(day_card(game.party))
    game.do(Survive(character="Ada"))
    assert labels(result(game)) == ["Roll", "Dice", "Roll the rest", "Why?", "Undo"]
    assert "Still to roll: Bo" in read(result(game))
    game.do(Survive())
    assert labels(result(game)) == ["Next day", "Why?", "Undo"]
    runners = loners("Wren", karma=0)
    runners.do(Survive(), faces=[1, 2, 1, 1, 6])
    assert labels(result(runners)) == ["Next day", "Why?", "Undo"]


def test_a_quiet_day_for_fourteen_takes_two_lines():
    game = Campaign("living-rough", "Ada", "Bo", "Cy", "Di")
    game.do(AddCharacter(ruleset="living-rough", sheet={"name": "Porter", "survival": 3, "st": 0}, count=10))
    game.do(Survive())
    assert read(result(game)).split("\n")[1:] == ["✅ Ada, Bo, Cy, Di, Porter 1–10: no roll needed"]


def test_the_dead_are_offered_no_next_day():
    game = Campaign("living-rough", "Ada")
    game.do(SetWeather(difficulty="40"))
    game.do(Survive())
    for card in (result(game), status(game.party), day_card(game.party)):
        assert "Everyone is dead" in read(card) and "/character back" not in read(card)
        assert not {"Next day", "Roll"} & set(labels(card))


def test_status_warns_when_a_carer_collapses():
    game = loners("Moth", "Static", "Wren")
    game.do(AddWound(character="Static", options={"physical": "D"}))
    game.do(Tend(character="Static", carer="Moth"))
    assert "Tended by Moth" in read(status(game.party)) and "carer" not in read(status(game.party))
    game.do(SetWounds(character="Moth", options={"stun": 9}))
    game.do(Survive(character="Moth"), faces=[1, 1, 1, 2, 6])
    text = read(status(game.party))
    assert "tended by" not in text.lower() and "2 runners need carers" in text


def test_a_rest_names_the_absent_and_says_how_far_it_got():
    game = Campaign("living-rough", "Ada", "Bo")
    for name in ("Ada", "Bo"):
        game.do(AddWound(character=name, options={"other": 2}))
    game.do(SendAway(character="Bo"))
    game.do(Rest(days=13))
    text = read(result(game))
    assert "Away, so not healed: Bo. /party rest can rest one character." in text
    assert "1 more day of rest heals a level" in text and "1 more day of rest" in read(status(game.party))


def test_healing_says_what_there_was_to_heal():
    game = Campaign("shadowrun", "Wren")
    game.do(AddWound(character="Wren", options={"physical": 2}))
    game.do(HealWound(character="Wren", options={"physical": 9}))
    assert "Wren heals 2 Physical." in read(result(game))


def test_the_days_card_says_why_a_runners_target_is_not_the_days():
    game = loners("Wren", survival=3, body=3)
    game.do(SetSupplies(food=5))
    game.do(AddWound(character="Wren", options={"physical": 3}))
    assert "3 dice at TN 5 (rations -1, wounds +2)" in read(day_card(game.party))


def test_many_hirelings_do_not_crowd_out_a_heros_dice():
    game = loners("Wren", survival=1, body=3)
    sheet = {"name": "Porter", "survival": 1, "body": 3, "willpower": 3}
    game.do(AddCharacter(ruleset="shadowrun", sheet=sheet, count=12))
    for number in range(1, 10):
        game.do(SetWounds(character=f"Porter {number}", options={"stun": number}))
    game.do(Survive(), faces=[2, 1] * 13)
    text = read(result(game))
    assert text.count("🎲") == 1 and "Porter 10–12 each take 1\n" in text
    assert "😵 Porter 9: collapsed" in text
    game.do(Rest())
    assert "✅ Porter 1–12: unhurt" in read(result(game))


@pytest.mark.parametrize(("porters", "letters", "shown"), [(12, 60, 2), (12, 61, 0), (6, 61, 8)])
def test_heroes_with_very_long_names_join_a_large_partys_crowd(porters, letters, shown):
    game = loners("A" * letters, survival=1, body=3)
    sheet = {"survival": 1, "body": 3, "willpower": 3}
    game.do(AddCharacter(ruleset="shadowrun", sheet={"name": "B" * letters, **sheet}))
    game.do(AddCharacter(ruleset="shadowrun", sheet={"name": "Porter", **sheet}, count=porters))
    game.do(Survive(), faces=[2, 1] * (porters + 2))
    assert read(result(game)).count("🎲") == shown


def test_scattered_hirelings_are_named_by_number():
    names = ["Ada", *[f"Porter {number}" for number in (1, 3, 6, 7, 8)], "Agent 9", "Agent 47"]
    assert compact_names(names) == "Ada, Porter 1, 3, 6–8, Agent 9, Agent 47"


def test_the_arithmetic_names_effects_foraging_and_which_store_is_empty():
    game = in_snow(Campaign("living-rough", "Ada"))
    game.do(SetEffect(character="Ada", name="Fur *cloak*", modifier=-1, days=1))
    game.do(SetSupplies(food=5, water=0))
    game.do(SetForaging(character="Ada"))
    game.do(Survive(), faces=[1, 1, 6, 6])
    text = read(result(game))
    assert "Starts at 1: Survival 3, foraging -1, no water -2, Fur *cloak* +1" in explained(game)
    assert "Ada finds nothing" in text and "No water left" in text
    game.do(NextDay())
    assert "Ada's Fur *cloak* has run out." in read(result(game))


def test_an_undo_says_that_the_calendar_went_back():
    game = Campaign("living-rough", "Ada")
    game.do(Survive())
    game.do(Survive())
    game.undo()
    assert "Undone: the roll (Ada). The calendar is back from day 2 to 1." in read(result(game))


@pytest.mark.parametrize("ruleset", ["living-rough", "shadowrun"])
def test_fifty_fit_one_message_with_everyone_named(ruleset):
    names = [
        f"{first} {last}" for first in ["Ada", "Bram", "Cora", "Dmitri", "Esme"] for last in "ABCDEFGHIJ"
    ]
    game = loners() if ruleset == "shadowrun" else Campaign(ruleset)
    for number, name in enumerate(names):
        game.add(name, survival=number % 7)
    in_snow(game)
    for _ in range(2):
        game.play_day()
        for card in (result(game), status(game.party)):
            assert len(paginate(card.blocks)) == 1 and all(name in read(card) for name in names)


@pytest.mark.parametrize("ruleset", ["living-rough", "shadowrun", "fifth-edition"])
def test_any_play_can_be_put_in_words(ruleset):
    kinds = set()
    for seed in range(4):
        for game, _, _, _, refusal in random_play(ruleset, seed, 250):
            if refusal:
                continue
            kinds |= set(map(kind_of, game.events))
            said = [*result(game).blocks, *status(game.party).blocks]
            said += event_blocks.blocks_for(game.party, game.events)
            said += why.explanations(game.party, game.events, set())
            assert any(said) and not re.search(
                r"None|[{}]|\b1 (boxes|levels|days|dice)|  |\n\n\n", "|".join(said)
            )
        markdown, sheet = journal.write(game.party, game.log).values()
        assert markdown.count(b"\n- ") >= sum(
            not (e.undone or is_quiet(e)) for e in game.log if kind_of(e) != "conditions"
        )
        assert sheet.count(b"\r\n") > len(game.log)
    assert len(kinds) > 15


def test_a_crowd_is_named_in_the_partys_order_however_hurt_each_is():
    game = Campaign("shadowrun", *[f"Porter {number}" for number in range(1, 13)])
    for number in 3, 7:
        game.do(SetWounds(character=f"Porter {number}", options={"physical": number}))
    game.do(SetWounds(character="everyone", options={"stun": 10}))
    assert "Porter 1–12: collapsed" in read(result(game))


def test_a_wound_that_heals_is_shown_beside_a_worse_one_that_stays():
    game = Campaign("living-rough", "Ilka")
    game.do(SetWounds(character="Ilka", options={"exposure": 3, "other": 2}))
    game.do(SetWounds(character="Ilka", options={"exposure": 1}))
    assert "Other: Light -1, exposure Scratch" in read(result(game))


def test_a_name_of_64_characters_is_never_counted_in_place_of_being_given():
    name = "N" * 64
    game = Campaign("living-rough", name, survival=0)
    game.do(SetWeather(terrain="arctic"))
    game.do(SetWounds(character=name, options={"exposure": 5}))
    game.do(SetSupplies(food=9))
    assert f"{name}: 100% death" in read(result(game))
    assert f"Still to roll: {name}" in read(status(game.party))

"""What a fifth edition table sees, through the real bot where a command is involved."""

import pytest

from bot.game.action import History, perform
from bot.game.characters.wounds import SetWounds
from bot.game.day.calendar import Rest
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.routes import TakeRoute
from bot.game.turns.roll_buttons import NextDay
from bot.game.turns.survive import Survive
from bot.model.records import Forage
from bot.odds.estimate import trek_odds
from bot.odds.trek import trek_ahead
from bot.ui.party.party_lines import todays_plans
from bot.ui.planning.odds_card import odds_card
from bot.ui.wording.ruleset_words import words_for
from tests.game.campaign import ANN, GM, Campaign, loaded
from tests.odds import cards
from tests.rulesets.fifth_edition.test_advice import COLD, MARCH, company
from tests.rulesets.fifth_edition.test_rerolls import SPEND, rolled
from tests.ui.reading import read, result


async def set_out(table, **sheet):
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Orla", con=2, survival=1, **sheet)


async def test_a_cold_day_from_its_warning_to_its_reroll(table):
    await set_out(table, inspiration=True)
    await table.gm("settings house-rules", hours=8)
    day = await table.gm("weather set", extreme="cold")
    assert "8 cold saves at +2, DC 10" in day and "24.6% death" in day
    table.dice(8, 7, 9, 12, 12, 11, 20, 14)
    card = await table.ann.press(day, "Roll")
    assert [test["damage"] for test in await table.tests()] == [{"Orla": 3}]
    why = await table.ann.press(card, "Why?")
    assert "9 +0 = 9, fails DC 10" in why and "Exhaustion 0 → 3" in why and "2024" in why
    table.dice(19)
    assert "takes 3 levels less" in await table.ann("reroll")
    assert "d20 · 9 dice rolled" in await table.ann("log dice")


async def test_thirst_is_on_every_card_though_no_die_is_rolled(table):
    await set_out(table)
    await table.gm("supplies set", water=0)
    day = await table.gm("weather show")
    assert "1 level for thirst" in day
    await table.gm.press(day, "Play the day")
    assert [test["damage"] for test in await table.tests()] == [{"Orla": 1}]
    await table.gm("wound set", character="Orla", exhaustion=5)
    day = await table.gm("day next")
    assert "Thirst would kill them today" in day and "100% death" in day
    why = await table.ann.press(await table.ann.press(day, "Roll"), "Why?")
    assert "No water today" in why and "Exhaustion 5 → 6: dead" in why


def test_changes_that_only_help_together_are_advised_together():
    game = Campaign("fifth-edition", "Orla")
    for action in MARCH, SetSupplies(food=2), TakeRoute(legs="arctic 2, forest 9"):
        game.do(action)
    card = odds_card(trek_ahead(game.party))
    together = "Together: carry 9 more food, have Orla dress warmly and march 2 hours less a day"
    assert cards.advice(card)[0] == together and card.buttons[0].label == "Do these together"
    game.do(card.buttons[0].intent)
    assert trek_odds(trek_ahead(game.party)).someone_dead == 0


def test_the_odds_name_those_who_will_survive_in_a_bad_way():
    game = Campaign("fifth-edition", "Orla", "Fen")
    game.do(SetSupplies(food=4))
    assert "Orla, Fen: badly hurt\nLikely Exhaustion 5" in cards.read(odds_card(trek_ahead(game.party, 11)))
    assert "Likely" not in cards.read(odds_card(trek_ahead(game.party, 6)))


def test_the_day_on_which_hunger_tells_is_the_same_before_and_after_a_days_play():
    game = company(SetSupplies(food=0))
    for action in Survive(), NextDay(), Survive():
        game.do(action)
        assert words_for(game.party).warnings(game.party) == ["Hunger harms from day 5."]


def test_the_card_explains_a_rest_that_has_healed_nothing():
    note, tired = "if they ate and drank", SetWounds(character="Orla", options={"exhaustion": 3})
    assert note in read(result(company(tired, Rest(character="Orla"))))
    assert note in read(result(company(tired, SetSupplies(food=0), Survive(), Rest())))
    assert note not in read(result(company(tired, Survive(), Rest())))


async def test_running_dry_in_a_summer_desert_shows_the_chance_of_death_before_anyone_rolls(table):
    await set_out(table)
    await table.gm("settings house-rules", hours=8)
    assert "death" not in await table.gm("weather set", terrain="desert", season="summer")
    answer = await table.gm("supplies set", water=0)
    assert not answer.private and "17.4%" in answer and not await table.tests()


@pytest.mark.parametrize(("wis", "said"), [(3, "+3 Wisdom, finds 6"), (-4, "finds the least: 1")])
def test_a_find_is_explained(wis, said):
    game = Campaign("fifth-edition", "Orla", wis=wis)
    game.do(SetSupplies(food=5))
    game.do(SetForaging(character="Orla"))
    events = perform(Survive(), game.party, GM, loaded(20, 3), 0, History()).events
    [forage] = [event for event in events if isinstance(event, Forage)]
    assert said in words_for(game.party).forage_working(forage)[-1]


async def test_a_difficulty_is_a_dc_and_never_a_grade(table):
    await set_out(table)
    assert await table.gm.suggest("weather set", "difficulty") == ["auto"]
    refusal = await table.gm("weather set", difficulty="hostile")
    assert refusal.private and "It can also be auto." in refusal


async def test_a_typed_score_is_asked_about(table):
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    asked = await table.ann("character add fifth-edition", name="Orla", con=16, survival=1, wis=15)
    assert asked.private and "Con save 16 → +3, Wis mod 15 → +2" in asked
    await table.ann.press(asked, "They are scores")
    assert "4 cold saves at +3" in await table.gm("weather set", extreme="cold")
    asked = await table.ann("character edit fifth-edition", character="Orla", con=11)
    await table.ann.press(asked, "They are bonuses")
    assert "4 cold saves at +11" in await table.gm("weather show")


async def test_harm_that_is_still_to_come_is_not_told_as_done(table):
    await set_out(table)
    await table.gm("supplies set", water=0)
    await table.gm("survive")
    assert "Will be harmed: Orla" in await table.gm("undo")


def test_the_samples_first_day_has_dice_and_cannot_kill():
    game = Campaign("fifth-edition", sample=True)
    assert any(plan.needs_dice for plan in todays_plans(game.party))
    assert trek_odds(trek_ahead(game.party, 1)).someone_dead == 0


def test_a_change_for_the_whole_party_names_nobody():
    card = odds_card(trek_ahead(company(COLD).party, 3))
    assert cards.advice(card) == ["Have everyone dress warmly"]


@pytest.mark.parametrize(
    ("first", "setting", "again", "said"),
    [
        ([15, 3, 9], {}, [8], "takes 2 levels less"),
        ([15, 3, 9], {}, [1], "stands"),
        ([1], {"exhaustion": 5}, [18, 19, 20], "does not die"),
        ([1], {"exhaustion": 5}, [18, 19, 2], "still dies"),
        (
            [1, 2, 3, 9],
            {"hours": 2, "extreme": "heat", "water": 0, "armoured": True},
            [17],
            "3 → 17 on save 2, but its other d20 is lower",
        ),
    ],
)
def test_a_reroll_says_what_it_changed(first, setting, again, said):
    game = rolled(first, **setting)
    game.do(SPEND, ANN, again)
    assert said in read(result(game))

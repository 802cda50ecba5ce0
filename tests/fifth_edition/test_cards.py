"""What the table sees, through the real bot where a command is involved."""

import pytest

from bot.game.action import History, perform
from bot.game.restocking import SetSupplies
from bot.game.rolling import Survive
from bot.game.settings import Configure, SetHouseRules
from bot.game.weather import SetWeather
from bot.game.wounds import SetWounds
from bot.model.dice import Dice
from bot.odds.advice import advise
from bot.odds.outlook import outlook
from bot.odds.trek import ahead
from bot.ui.card import height
from bot.ui.play.day_card import day_card
from tests.game.campaign import GM, Campaign
from tests.ui.reading import read, result

SIX = ("Orla", "Fen", "Hask", "Pim", "Tam", "Ys")
COLD, HEAT = SetWeather(terrain="arctic"), SetWeather(weather="heatwave")
DRY, MARCH = SetSupplies(water=0), Configure(options={"march": 2})


def company(*actions, **sheet):
    game = Campaign("fifth-edition", *SIX, **sheet)
    for action in actions:
        game.do(action)
    return game


@pytest.mark.parametrize(
    "hardship",
    [
        [COLD],
        [HEAT, DRY],
        [COLD, MARCH],
        [HEAT, MARCH, SetSupplies(food=0, water=0)],
        [COLD, SetHouseRules(options={"hours": 16})],
        [Configure(options={"march": 8})],
    ],
    ids=["cold", "heat", "cold march", "everything", "long cold", "long march"],
)
def test_a_day_that_hurts_all_six_fits_a_phone(hardship):
    """It follows a night that healed them all."""
    tired, stocked = (
        SetWounds(character="everyone", options={"exhaustion": 2}),
        SetSupplies(food=18, water=18),
    )
    game = company(stocked, Survive(), tired, *hardship, armoured=True)
    checked = 0
    for _ in range(30):
        game.do(Survive())
        if all(one.exhaustion > 1 for one in game.party.characters):
            assert height("\n\n".join(filter(None, result(game).blocks))) <= 24, read(result(game))
            checked += 1
        game.undo()
    assert checked


@pytest.mark.parametrize(
    ("actions", "sheet", "words"),
    [
        ([COLD], {"con": 4}, "dress warmly"),
        ([HEAT, DRY], {"con": 7, "armoured": True}, "take off armour"),
        ([Configure(options={"march": 6})], {"con": 2}, "March 6 hours less a day"),
    ],
)
def test_advice_does_what_it_tried(actions, sheet, words):
    trek = ahead(company(*actions, **sheet).party, 2)
    base = outlook(trek)
    [advice] = [one for one in advise(trek, base, {}) if words in one.trial.words]
    after = perform(advice.trial.action, trek.party, GM, Dice(), 0, History()).party
    death = outlook(ahead(after, 2)).fates[0].death
    assert death == pytest.approx(advice.outlook.fates[0].death, abs=0.02) and death < base.fates[0].death


async def set_out(table, **sheet):
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Orla", con=2, survival=1, **sheet)


async def test_a_cold_day_from_its_warning_to_its_reroll(table):
    await set_out(table, inspiration=True)
    day = await table.gm("weather set", extreme="cold")
    assert "8 cold saves at +2, DC 10" in day and "24.6% death" in day
    table.dice(8, 7, 9, 12, 12, 11, 20, 14)
    rolled = await table.ann.press(day, "Roll")
    assert "Cold DC 10: 8 **~~7~~** **~~9~~** 12 12 **~~11~~** 20 14" in rolled.markdown
    assert "Exhaustion 3" in rolled
    why = await table.ann.press(rolled, "Why?")
    assert "9 +0 = 9, fails DC 10" in why and "Exhaustion 0 → 3: -6 on every d20" in why
    table.dice(19)
    assert "takes 3 levels less" in await table.ann("reroll")
    assert "d20 · 9 dice rolled" in await table.ann("log dice")


async def test_thirst_is_on_every_card_though_no_die_is_rolled(table):
    await set_out(table)
    await table.gm("supplies set", water=0)
    day = await table.gm("weather show")
    assert "1 level for thirst" in day
    assert "Level 1, thirst" in await table.gm.press(day, "Play the day")
    await table.gm("wound set", character="Orla", exhaustion=5)
    day = await table.gm("day next")
    assert "Thirst will kill them today" in day and "100% death" in day
    why = await table.ann.press(await table.ann.press(day, "Roll"), "Why?")
    assert "No water today" in why and "Exhaustion 5 → 6: dead" in why


def test_only_those_who_will_take_no_harm_get_a_tick():
    said = read(day_card(company(SetSupplies(water=4)).party))
    assert "✅ Orla, Fen, Hask, Pim: no roll needed" in said
    assert "⚠️ Tam, Ys: 1 level for thirst" in said


def test_a_card_with_no_room_for_the_odds_still_says_who_will_be_harmed():
    news = "\n".join(["News"] * 35)
    thirsty = read(day_card(company(SetSupplies(water=4)).party, news))
    assert "⚠️ Will be harmed, with no roll: Tam, Ys" in thirsty and "✅" not in thirsty
    assert "✅ No roll needed" in read(day_card(company().party, news))

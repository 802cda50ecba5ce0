"""Cards fit a phone by design, before anything has to be cut from them."""

import re

import pytest

from bot.game.calendar import Rest
from bot.game.effects import SetEffect
from bot.game.foraging import SetForaging
from bot.game.rolling import NextDay, Survive
from bot.game.weather import SetWeather
from bot.game.wounds import AddWound
from bot.ui.card import fitted, height, paginate
from bot.ui.play.day_card import day_card
from bot.ui.play.status import status
from bot.ui.wording import blocks
from tests.limits import plain
from tests.ui.parties import FIFTY, FIFTY_LONG, KINDS, SIX, party_of, wound_everyone
from tests.ui.reading import labels, read, result

every_kind = pytest.mark.parametrize("kind", KINDS)
FIFTY_MIDDLING = [name[:18].strip() for name in FIFTY_LONG]


def tall(card):
    [text] = paginate(card.blocks)
    return height(text)


def bad_day(game, difficulty):
    game.do(SetWeather(difficulty=str(difficulty)))
    game.do(Survive())
    return result(game)


@every_kind
@pytest.mark.parametrize("wounded", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_day_that_hurts_all_six_is_one_screen(kind, wounded, seed):
    game = party_of(kind, SIX, seed)
    card = bad_day(wound_everyone(game) if wounded else game, 14 if kind == "living rough" else 24)
    entries = re.findall(r"^\S+ (\w+) takes \d.*\n.*💥", read(card), re.MULTILINE)
    assert tall(card) <= 24 and entries == list(SIX)
    assert "Show all" not in labels(fitted(card))
    assert read(card).count("🎲") == (1 if kind == "group" else 6)


@every_kind
def test_foraging_adds_one_line(kind):
    game = party_of(kind, SIX)
    game.do(SetForaging(character="Moth"))
    card = bad_day(game, 14)
    assert tall(card) <= 24 and read(card).count("🌿") == 1


@every_kind
@pytest.mark.parametrize(
    ("names", "effects"),
    [(SIX, 0), (FIFTY, 0), (FIFTY_MIDDLING, 0), (FIFTY_LONG, 10)],
    ids=["six", "fifty", "middling", "long"],
)
def test_no_card_needs_cutting(kind, names, effects):
    game = wound_everyone(party_of(kind, names, effects=effects))
    track = "other" if kind == "living rough" else "physical"
    for action in (
        SetEffect(character="everyone", name="Blessing", modifier=-1, days=1)
        if not effects
        else Rest(hours=1),
        AddWound(character="everyone", options={track: 1}),
        Survive(),
        NextDay(),
        Rest(days=3),
        Survive(days=5),
    ):
        game.do(action)
        for card in (result(game), status(game.party), day_card(game.party)):
            assert tall(card) <= 40, read(card)


@every_kind
def test_what_a_crowds_card_leaves_out_is_a_tap_away(kind):
    game = party_of(kind, FIFTY_LONG)
    card = bad_day(game, 9)
    assert "Show all" in labels(fitted(card)) and "Show all" in labels(fitted(status(game.party)))
    everything = plain("\n".join(blocks.of_events(game.party, game.events, whole=True)))
    assert all(name in everything and name in read(status(game.party, whole=True)) for name in FIFTY_LONG)


@pytest.mark.parametrize("names", [SIX, FIFTY, FIFTY_LONG], ids=len)
def test_the_chance_of_death_stays_beside_roll(names):
    game = wound_everyone(party_of("living rough", names))
    game.do(SetWeather(difficulty="10"))
    cards = [day_card(game.party), status(game.party)]
    game.do(Survive(character=names[0]))
    for card in map(fitted, [*cards, result(game)]):
        assert "Roll" in labels(card) and re.search(r"💀.*% death", read(card))

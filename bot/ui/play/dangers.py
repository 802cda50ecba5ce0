"""Who could collapse or die at their next test."""

from bot.game.party import Party
from bot.game.risks import Risk
from bot.game.supplies import counted
from bot.odds import next_test
from bot.text.numbers import percent
from bot.text.phrases import escape, when
from bot.ui.card import lines
from bot.ui.wording import words
from bot.ui.wording.crowds import CROWD

REAL_CHANCE = 0.01


def danger(party: Party, risk: Risk, least: float) -> str:
    """Someone who has already collapsed can only die."""
    death = risk.of("dead")
    falls = words(party).collapses and risk.character.state == "up"
    collapse = risk.of("collapsed", "dead") if falls else 0
    return lines(
        when(collapse and collapse >= least, f"⚠️ **{escape(percent(collapse))} collapse**"),
        when(death and death >= least, f"💀 **{escape(percent(death))} death**"),
    )


def takes_long(party: Party) -> bool:
    """When a crowd lives on what it forages, each amount that could be found is a case of its own."""
    mouths = len(party.present)
    short = any(stock < 2 * mouths for stock in counted(party.supplies).values())
    return short and mouths > 2 * CROWD and any(character.forages for character in party.present)


def dangers(party: Party) -> dict[int, str]:
    """By character id, for those with a real chance of either."""
    flags = {who: danger(party, risk, REAL_CHANCE) for who, risk in next_test.everyones(party).items()}
    return {who: flag.replace("\n", " · ") for who, flag in flags.items() if flag}

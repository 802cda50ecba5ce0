"""The Forage button, which is about the characters of whoever presses it."""

from typing import ClassVar

from bot.game.action import Action, Draft
from bot.game.foraging import SetForaging
from bot.game.intent import Question
from bot.game.party import Party, names
from bot.model.character import Character
from bot.text.phrases import some


def _switch(character: Character) -> tuple[str, SetForaging]:
    verb = "Stop" if character.forages else "Start"
    return f"{verb}: {character.name}", SetForaging(character=character.name, enabled=not character.forages)


class ToggleForaging(Action, frozen=True, kw_only=True):
    """It starts them foraging. It asks before it stops them, so that a second tap does not undo the first."""

    who: ClassVar = "owner"

    def relies_on(self, party: Party) -> object:
        return party.supplies.food is None

    def apply(self, draft: Draft) -> None:
        own = [character for character in draft.party.present if draft.actor.owns(character)]
        if draft.actor.is_gm and len(own) > 1:  # a GM may have dozens, and seldom means them all
            raise Question("Who starts or stops foraging?", [_switch(character) for character in own])
        if own and all(character.forages for character in own):
            already = f"{some(names(own))} {'is' if len(own) == 1 else 'are'} already foraging."
            raise Question(already, [("Stop foraging", SetForaging(enabled=False))])
        SetForaging().apply(draft)

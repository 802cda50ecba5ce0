"""The Forage button, which is about the characters of whoever presses it."""

from typing import ClassVar

from bot.game.action import Action, Draft
from bot.game.foraging import SetForaging
from bot.game.intent import Question
from bot.game.party import Party


class ToggleForaging(Action, frozen=True, kw_only=True):
    """The day card's button: it starts the presser's characters foraging, or stops them if any are."""

    who: ClassVar = "owner"

    def relies_on(self, party: Party) -> object:
        return party.supplies.food is None

    def apply(self, draft: Draft) -> None:
        own = [character for character in draft.party.present if draft.actor.owns(character)]
        if draft.actor.is_gm and len(own) > 1:  # a GM may have dozens, and seldom means them all
            raise Question(
                "Who starts or stops foraging?",
                [
                    (
                        f"{'Stop' if c.forages else 'Start'}: {c.name}",
                        SetForaging(character=c.name, enabled=not c.forages),
                    )
                    for c in own
                ],
            )
        SetForaging(enabled=not any(character.forages for character in own)).apply(draft)

"""Starting and stopping the job of foraging."""

from typing import ClassVar

from bot.game.action import Action, Draft
from bot.game.events import ForagingSet
from bot.game.party import Party, names
from bot.game.selection import select
from bot.game.supplies import finds_nothing
from bot.model.character import Character
from bot.text.phrases import some
from bot.text.refusal import Refusal


class SetForaging(Action, frozen=True, kw_only=True):
    """A standing job, for the characters named or for the actor's own."""

    who: ClassVar = "owner"

    character: str | None = None
    enabled: bool = True

    def relies_on(self, party: Party) -> object:
        chosen = [] if self.character is None else select(party, self.character)
        return party.supplies.food is None, [character.id for character in chosen]

    def _chosen(self, draft: Draft) -> list[Character]:
        party, actor = draft.party, draft.actor
        if self.character is not None:
            for character in (chosen := select(party, self.character)):
                actor.must_control(character)
                character.must_be_alive()
            return chosen
        if own := [character for character in party.present if actor.owns(character)]:
            return own
        raise Refusal(
            "Say who forages, with /forage and its character option."
            if actor.is_gm
            else "You have no character with the party. Press Join, or use /character add."
        )

    def apply(self, draft: Draft) -> None:
        party, chosen = draft.party, self._chosen(draft)
        if self.enabled and party.supplies.food is None:
            raise Refusal("This party is not counting food, so there is no need to forage.")
        if not (changing := [character for character in chosen if character.forages != self.enabled]):
            verb = "is" if len(chosen) == 1 else "are"
            raise Refusal(f"{some(names(chosen))} {verb} {'already' if self.enabled else 'not'} foraging.")
        for character in changing:
            character.forages = self.enabled
            draft.log(
                ForagingSet(
                    about=character.id,
                    character=character.name,
                    enabled=self.enabled,
                    tomorrow=party.underway,
                    hopeless=self.enabled and finds_nothing(party, character),
                )
            )

from collections.abc import Sequence
from functools import cache
from typing import ClassVar, Generic

from typing_extensions import TypeVar

from bot.game.party import Party
from bot.model.records import PartyRoll
from bot.model.registry import package
from bot.odds.trek import Trek

E = TypeVar("E", bound=PartyRoll, default=PartyRoll)


class PartyRollWords(Generic[E]):
    """The wording of a game's `PartyRoll`. A method returns Markdown unless it says plain text."""

    setback: ClassVar[str] = "the party had a setback"  # This is why a journey or the clock stopped.

    def preview(self, party: Party) -> str:
        """Describe the next roll, for the day's card and after a change of settings."""
        return ""

    def result(self, roll: E, *, brief: bool) -> str:
        """Show the roll and what came of it, in two lines on a phone at most, or in one if it is `brief`."""
        return ""

    def journey(self, rolls: Sequence[E]) -> str:
        """Sum up the rolls of a journey."""
        return ""

    def sentence(self, roll: E) -> str:
        """Say what came of the roll, in plain text."""
        return ""

    def working(self, roll: E) -> list[str]:
        """Return the roll's sums in short lines."""
        return []

    def rules(self, roll: E) -> list[str]:
        """Return the rules behind those sums, in plain text."""
        return []

    def odds_note(self, trek: Trek) -> str:
        """Say in plain text what the roll may cost on a trek, since the odds leave it out."""
        return ""


@cache
def party_roll_words(ruleset: str) -> PartyRollWords:
    return package(ruleset).part(PartyRollWords)

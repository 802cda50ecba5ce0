"""Why?: the whole working of a result, in sentences."""

from typing import ClassVar

from bot.game.events import character_ids
from bot.game.intent import Span
from bot.game.party import Party
from bot.model.records import Event, Forage, Revision, Test
from bot.storage import log
from bot.text.phrases import escape, some, when
from bot.ui.card import MESSAGE_LIMIT, Button, Card, fine_print, heading, length, lines
from bot.ui.history.foresight import must_know
from bot.ui.views import Context, View
from bot.ui.wording import blocks, words
from bot.ui.wording.sentences import sentence

_FEW_EVENTS = 200  # more than any one day has
_EVENTS_A_PAGE = 25


def explained(party: Party, event: Event) -> str:
    said, steps = words(party), [escape(sentence(party, event))]
    match event:
        case Test():
            title = "Group Test" if len(event.damage) > 1 else some(list(event.damage))
            steps = said.why(event) if event.conditions else steps
        case Revision():
            title = f"{event.rolls[0].character}'s reroll"
            steps += said.why_revised(party, event) if event.test else []
        case Forage():
            title = f"{event.rolls[0].character}'s foraging"
            steps += [lines(said.forage_rule, fine_print(*said.forage_working(event)))]
        case _:
            return ""
    return lines(heading(f"{title} · day {event.day}{when(event.undone, ' (undone)')}"), "\n\n".join(steps))


class _OfSpan(View, frozen=True, kw_only=True):
    """Pages about some entries of the log."""

    who: ClassVar = "anyone"

    span: Span
    skip: int = 0

    @property
    def heavy(self) -> bool:
        return self.span.last - self.span.first > _FEW_EVENTS


class ShowEvents(_OfSpan, frozen=True, kw_only=True):
    """All that an action did, with nothing left out."""

    async def card(self, context: Context) -> Card:
        party, actor = await context.party(), await context.actor()
        events = await log.of_span(await context.database(), party, self.span)
        must_know(party, actor, max([event.day for event in events], default=0))
        end = self.skip + _EVENTS_A_PAGE
        page = events[self.skip : end]
        undone = when(any(event.undone for event in page), "### ↩️ Undone, so none of this counts")
        more = [Button("Next page", ShowEvents(span=self.span, skip=end))] if events[end:] else []
        told = blocks.of_events(party, page, whole=True) or ["Nothing more happened."]
        return Card([undone, *told], more, quotes=page)


class Why(View, frozen=True, kw_only=True):
    """A page of explanations: the latest day first, and on each day the asker's own characters."""

    who: ClassVar = "anyone"

    of: Span
    skip: int = 0

    @property
    def heavy(self) -> bool:
        return self.of.last - self.of.first > _FEW_EVENTS

    async def card(self, context: Context) -> Card:
        party, actor = await context.party(), await context.actor()
        own = {character.id for character in party.characters if actor.owns(character)}
        events = await log.of_span(await context.database(), party, self.of)
        must_know(party, actor, max([event.day for event in events], default=0))
        rolls = [event for event in events if isinstance(event, Test | Revision | Forage)]
        rolls.sort(
            key=lambda event: (-event.day, own.isdisjoint(character_ids(event)), not event.rolls[0].dice)
        )
        said, room = list[str](), MESSAGE_LIMIT
        for event in rolls[self.skip :]:
            room -= length(block := explained(party, event)) + 2
            if said and room < 0:
                more = Why(of=self.of, skip=self.skip + len(said))
                return Card(said, [Button("Next page", more)], quotes=rolls)
            said.append(block)
        return Card(said or ["Nothing was rolled."], quotes=rolls)

"""A character's card, from which their sheet, wounds and place in the party are changed."""

from typing import ClassVar

from bot.game.action import wound_change
from bot.game.characters import BringBack, RemoveCharacter, SendAway, sheet_of
from bot.game.effects import SetEffect
from bot.game.party import Party
from bot.model.character import Character
from bot.text.phrases import escape, when
from bot.text.refusal import Refusal
from bot.ui.card import Button, Card, Menu, choosing, dotted, fine_print, lines, notice, small
from bot.ui.forms import sheets
from bot.ui.forms.trek import RestAloneForm
from bot.ui.offers import offers
from bot.ui.views import Context, View
from bot.ui.wording import sentences, words
from bot.ui.wording.crowds import headline

NOBODY = "Nobody is here. Join, on the day's card, adds a character."

_STATES = {"up": "", "collapsed": "😵 **collapsed**", "dead": "💀 **dead**"}


def standing(party: Party, character: Character, leader: Character | None = None) -> str:
    """All that a status card has of a character but their name."""
    said = words(party)
    flags = [
        when(character.away, "away"),
        when(leader and leader.id == character.id, said.leads),
        when(character.forages and character.present, "forages"),
        when(character.food != "auto", f"food: {character.food}"),
        *said.flags(party, character),
    ]
    beside = dotted(_STATES[character.state], escape(dotted(*flags)))
    tracks = said.tracks(wound_change(character, character.wounds), healing=True)
    return lines(
        when(not any(character.wounds), " · unhurt")
        + when(beside, f" · {beside}")
        + when(any(character.wounds) and not character.dead, f"\n{tracks}"),
        small(when(character.effects, f"✨ {', '.join(map(sentences.effect, character.effects))}")),
    )


def sheet_pages(party: Party, character: int) -> list[Button]:
    pages = sheets.pages(party.rules)
    labels = ["Edit sheet", "Rest of the sheet", *[page[0].label for page in pages[2:]]]
    return [Button(labels[part], sheets.SheetForm(of=character, part=part)) for part in range(len(pages))]


def _care(party: Party, character: Character) -> list[Button]:
    wounds = [] if character.dead else [Button("Wounds", sheets.WoundForm(of=character.id))]
    return [*wounds, *offers(party).on_sheet(party, character)]


def _more(character: Character) -> Menu:
    name, of = character.name, character.id
    whereabouts = ("Bring back", BringBack) if character.away else ("Send away", SendAway)
    endings = [
        Button(f"GM: end {e.name}", SetEffect(character=name, name=e.name, days=0)) for e in character.effects
    ]
    return Menu("More", [
        Button(whereabouts[0], whereabouts[1](character=name)),
        Button("GM: correct wounds", sheets.CorrectionForm(of=of)),
        Button("GM: rest alone", RestAloneForm(of=of)),
        Button("GM: owner or hireling", sheets.PlayerForm(of=of)),
        Button("GM: add an effect", sheets.EffectForm(of=of)),
        *endings,
        Button("Remove from the party", RemoveCharacter(character=name)),
    ])  # fmt: skip


def _players_choices(party: Party, character: Character) -> list[Button]:
    """Once play has begun, coming and going is for a GM, though a player may ask to come back."""
    whereabouts, *_, removal = _more(character).choices
    return [whereabouts] * (character.away or not party.last_test_day) + [removal] * (not character.tested)


def sheet_card(party: Party, character: Character, for_a_gm: bool) -> Card:
    fields = {
        name: value
        for name, value in sheet_of(party.rules, character).items()
        if "add" in party.rules.fields[name].where
    }
    player = f"<@{character.owner}>" if character.owner else "the GM"
    blocks = [
        headline([character.name], standing(party, character)),
        lines(escape(sentences.sheet(party, fields)), fine_print(f"Played by {player}")),
    ]
    pages = [page._replace(aside=True) for page in sheet_pages(party, character.id)]
    buttons = [*_care(party, character), *pages]
    if for_a_gm:
        return Card(blocks, buttons, menu=_more(character))
    choices = _players_choices(party, character)
    return Card(blocks, buttons, menu=Menu("More", choices) if choices else None)


class ShowSheet(View, frozen=True, kw_only=True):
    """With no character named, a player's own. A GM, or a player who has none, chooses from everyone."""

    who: ClassVar = "anyone"

    character: str | None = None
    private: bool = False

    async def card(self, context: Context) -> Card:
        party, actor = await context.party(), await context.actor()
        for_a_gm = actor.is_gm or not self.private
        if self.character is not None:
            return sheet_card(party, party.find(self.character), for_a_gm)
        own = [] if actor.is_gm else [character for character in party.characters if actor.owns(character)]
        if not (offered := own or party.characters):
            raise Refusal(NOBODY)
        if len(offered) == 1:
            return sheet_card(party, offered[0], for_a_gm)
        choices = [Button(c.name, ShowSheet(character=c.name, private=True)) for c in offered]
        return choosing(notice("Whose sheet?"), "Choose a character", choices)

"""Writes how each character stands, for a sheet and for the party's status."""

from bot.game.action import wound_change
from bot.game.day import daily_tests
from bot.game.party import Party
from bot.model.character import Character
from bot.text.phrases import escape, when
from bot.ui.components.card import dotted, lines, small
from bot.ui.party.risk_warnings import Danger, Dangers, danger_lines
from bot.ui.wording import sentences
from bot.ui.wording.name_lists import NameGroup, crowd_lines, group_by_key, names_line
from bot.ui.wording.ruleset_words import words_for
from bot.ui.wording.wound_lines import by_wounds, track_lines


def character_status(
    party: Party,
    character: Character,
    leader: Character | None = None,
    danger: Danger | None = None,
    *,
    detailed: bool = True,
) -> str:
    """Write what follows a character's name on a sheet or the status: their state, track and details."""
    words, hurt = words_for(party), any(character.wounds)
    state = when(character.state != "up", character.state) or when(not hurt, "unhurt")
    if character.away and not character.dead:
        state = "away"
    flags = dotted(
        when(leader and leader.id == character.id, words.leads),
        when(character.forages and character.present, "forages"),
        when(character.food != "auto", f"food: {character.food}"),
        *words.flags(party, character),
    )
    effects = when(character.effects, f"✨ {', '.join(map(sentences.effect, character.effects))}")
    track = track_lines(party, wound_change(character, character.wounds), detailed=detailed)
    title = escape(danger.text) if danger else state
    below = lines(
        when(hurt and not character.dead, track),
        when(detailed, small(flags[:1].upper() + flags[1:], effects)),
    )
    return when(title, f": {title}") + when(below, f"\n{below}")


def member_lines(party: Party, dangers: Dangers, *, detailed: bool) -> str:
    """Write each character's state and track. Hirelings and the unhurt share lines with those like them."""
    leader = daily_tests.leader(party)
    members = sorted(party.characters, key=lambda character: (character.dead, character.hireling))

    def key(one: Character) -> tuple[str, int | None]:
        stands_apart = any(one.wounds) and not (one.hireling or one.dead)
        text = character_status(party, one, leader, dangers.get(one.id), detailed=detailed)
        return text, one.id if stands_apart else None

    groups = group_by_key((key(one), one.name) for one in members)
    return lines(*[names_line(names, text, in_full=detailed) for (text, _), names in groups.items()])


def crowd_summary(party: Party, dangers: Dangers) -> str:
    """Write a large party in groups by their wounds, and then their dangers."""
    here = [wound_change(c, c.wounds) for c in party.characters if c.dead or not c.away]
    away = [c.name for c in party.characters if c.away and not c.dead]
    groups = by_wounds(party, here) + [NameGroup("🚪", away, ": away")] * bool(away)
    return lines(
        crowd_lines(groups, shown_singly=min(len(dangers), 1)), danger_lines(party, dangers.values())
    )

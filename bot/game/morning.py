"""What a night does to the characters."""

from bot.game.action import wound_change
from bot.game.events import Morning
from bot.game.party import Party
from bot.model.character import Character


def _heal_by_effects(character: Character) -> list[tuple[str, str]]:
    """Apply each healing effect, and return a (character name, effect name) pair for each that helped."""
    treated = []
    for effect in character.effects:
        if effect.heals:
            before = character.health
            character.treat(effect.heals)
            if character.health != before:
                treated.append((character.name, effect.name))
    return treated


def start_morning(party: Party) -> Morning:
    """Go to the next day: end expired effects, apply the rules for the night, and let effects heal."""
    party.day += 1
    morning = Morning()
    for character in party.characters:
        for effect in character.effects:
            if effect.until is not None and effect.until < party.day:
                character.effects = tuple([other for other in character.effects if other is not effect])
                morning.expired.append((character.name, effect.name))
        if not character.dead:
            before = character.wounds
            party.rules.morning(character)
            treated = _heal_by_effects(character) if character.effects and any(before) else []
            if treated or character.wounds != before:
                character.settle()
                morning.changes.append(wound_change(character, before))
                morning.treated += treated
    return morning


def stranded_tomorrow(party: Party) -> bool:
    """Return whether nobody can travel, and the night will bring nobody round."""
    if not party.cannot_travel:
        return False
    start_morning(tomorrow := party.copy())
    return tomorrow.cannot_travel

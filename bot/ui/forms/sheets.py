"""Forms about one character: their sheet, player, wounds and effects."""

from typing import ClassVar, get_args

from bot.game.characters import EditCharacter
from bot.game.effects import SetEffect
from bot.game.intent import Intent
from bot.game.party import Party
from bot.game.wounds import AddWound, HealWound, SetWounds
from bot.rules import RulesetName
from bot.rules.character import Character
from bot.rules.shadowrun.sheet import Gear
from bot.rules.sheets import show_field
from bot.ui.forms.fields import DAYS, DICE, TN, Field, choice, number, one_of, tick
from bot.ui.forms.form import CharacterForm, Entries, Page

LABELS = {
    "name": "Name", "survival": "Survival", "st": "ST", "body": "Body", "willpower": "Willpower",
    "wp": "WP", "karma": "Karma Pool",
}  # fmt: skip
FOODS = {
    "auto": "Supplies, if counted",
    "rations": "Rations",
    "foraged": "Off the land",
    "none": "Nothing",
}
_HINTS = {
    "survival": "The skill's score, or 0 if untrained",
    "st": "Strength modifier, such as 2 or -1/2",
    "dice": "How many dice they usually risk",
    "talent": "Talent for survival",
    "specialisms": "By terrain, such as: desert 2, arctic 1",
    "shelter": "Shelter specialism",
    "wp": "Willpower modifier, for foraging",
    "foraging": "Foraging specialism",
    "mining": "Mining score, used underground",
    "underground": "Mining's surviving-underground specialism",
    "clothing": "TN added for the wrong clothing or armour, 0 to 4",
}
_KARMA = ("karma", "points", "point")
_UNITS = {"dice": DICE, "clothing": TN, "karma": _KARMA, "karma_spent": _KARMA}
_CHOICES = {"food": FOODS | {"auto": "As the party does"}, "gear": get_args(Gear)}

# A dialog has five fields, so a sheet takes several. Joining leads to the second.
SHEET_PAGES: dict[RulesetName, list[tuple[str, tuple[str, ...]]]] = {
    "living-rough": [
        ("Edit sheet", ("name", "survival", "st", "dice", "food")),
        ("Rest of the sheet", ("talent", "specialisms", "shelter", "wp", "foraging")),
        ("Mining", ("mining", "underground")),
    ],
    "shadowrun": [
        ("Edit sheet", ("name", "survival", "body", "willpower", "food")),
        ("Rest of the sheet", ("gear", "karma", "karma_spent", "specialisms", "clothing")),
    ],
}
_AMOUNTS: dict[RulesetName, str] = {"living-rough": "Levels", "shadowrun": "Boxes, or L, M, S or D"}
_WOUND_UNITS: dict[RulesetName, tuple[str, ...]] = {
    "living-rough": ("levels", "level"),
    "shadowrun": ("boxes", "box"),
}
_TRACKS = {"other": "Other wound"}


def sheet_field(name: str, value: str = "") -> Field:
    label = LABELS.get(name, name.replace("_", " ").capitalize())
    if name in _CHOICES:
        return choice(name, label, _CHOICES[name], value)
    return Field(name, label, value, _HINTS.get(name, ""), units=_UNITS.get(name, ()))


class SheetForm(CharacterForm, frozen=True, kw_only=True):
    who: ClassVar = "owner"
    command: ClassVar = "/character edit"

    part: int = 0

    def _field(self, party: Party, name: str) -> Field:
        value = getattr(self.character(party), name)
        field = sheet_field(name, "" if value == {} else show_field(value))
        if name in ("name", *party.rules.required):
            return field._replace(required=True)
        return field if field.options else field._replace(empty="none" if isinstance(value, dict) else "0")

    def layout(self, party: Party) -> Page:
        _, names = SHEET_PAGES[party.ruleset][self.part]
        return Page(f"Sheet: {self.character(party).name}", [self._field(party, name) for name in names])

    def intent(self, party: Party, entries: Entries) -> Intent:
        return EditCharacter(
            ruleset=party.ruleset, character=self.character(party).name, sheet=entries.changes
        )


class PlayerForm(CharacterForm, frozen=True, kw_only=True):
    doing: ClassVar = "choose a character's owner"
    command: ClassVar = "/character edit"

    def layout(self, party: Party) -> Page:
        character = self.character(party)
        return Page(f"Who plays {character.name}", [
            Field("owner", "Owner", character.owner or "", "Choose yourself to take them back", "user"),
            tick("hireling", "Hireling", character.hireling, "Only their death stops a journey"),
        ])  # fmt: skip

    def intent(self, party: Party, entries: Entries) -> Intent:
        sheet = entries.changes
        owner = sheet.pop("owner", None)
        return EditCharacter(
            ruleset=party.ruleset, character=self.character(party).name, sheet=sheet, owner=owner
        )


def _tracks(party: Party, character: Character) -> list[tuple[str, str, int]]:
    """Each track's name, label and wounds."""
    wounds = zip(party.rules.tracks, character.wounds, strict=True)
    return [(track, _TRACKS.get(track, track.capitalize()), now) for track, now in wounds]


class WoundForm(CharacterForm, frozen=True, kw_only=True):
    who: ClassVar = "owner"
    command: ClassVar = "/wound add or /wound heal"

    def layout(self, party: Party) -> Page:
        character, unit = self.character(party), _AMOUNTS[party.ruleset]
        how = one_of("how", "Change", {"add": "Take a wound", "heal": "Heal"}, "add")
        amounts = [
            Field(track, label, hint=f"{unit}. Now at {now}", units=_WOUND_UNITS[party.ruleset])
            for track, label, now in _tracks(party, character)
        ]
        return Page(f"Wounds: {character.name}", [how, *amounts])

    def intent(self, party: Party, entries: Entries) -> Intent:
        action = HealWound if entries.given.pop("how") == "heal" else AddWound
        return action(character=self.character(party).name, **entries.given)


class CorrectionForm(CharacterForm, frozen=True, kw_only=True):
    doing: ClassVar = SetWounds.doing
    command: ClassVar = "/wound set"

    def layout(self, party: Party) -> Page:
        character, rules, units = self.character(party), party.rules, _WOUND_UNITS[party.ruleset]
        tracks = _tracks(party, character)
        fields = [Field(track, label, str(now), empty=0, units=units) for track, label, now in tracks]
        if "exposure" not in rules.tracks and "exposure" in rules.corrections:
            now = character.marks().get("exposure", 0)
            hint = f"Now {now}. Left empty, it takes any rise in Stun"
            exposure = number("exposure", "Stun from exposure", hint=hint, units=units)
            fields.append(exposure._replace(replaces=str(now)))
        return Page(f"Correct wounds: {character.name}", fields)

    def intent(self, party: Party, entries: Entries) -> Intent:
        return SetWounds(character=self.character(party).name, **entries.changes)


class EffectForm(CharacterForm, frozen=True, kw_only=True):
    doing: ClassVar = SetEffect.doing
    command: ClassVar = "/character effect"

    def layout(self, party: Party) -> Page:
        return Page(f"An effect on {self.character(party).name}", [
            Field("name", "Name", hint="A spell, implant or kit. It replaces its namesake", required=True),
            number("modifier", "Modifier", hint="Positive makes their test harder, and negative easier"),
            tick("fed", "Fed", False, "They need no food or water"),
            number("days", "Days", hint="Leave it empty to have it last until you end it", units=DAYS),
        ])  # fmt: skip

    def intent(self, party: Party, entries: Entries) -> Intent:
        name = entries.given.pop("name", "")
        return SetEffect(character=self.character(party).name, name=name, **entries.given)

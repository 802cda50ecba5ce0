"""Forms for what lasts: a party's settings, name and house rules."""

from typing import ClassVar

from msgspec.structs import asdict

from bot.game.intent import Intent
from bot.game.party import Party
from bot.game.settings import Configure, SetHouseRules
from bot.ui.forms.fields import DICE, TN, Field, choice, number, tick
from bot.ui.forms.form import Entries, Page, PartyForm
from bot.ui.forms.sheets import FOODS

# A label, a hint and any options, for each setting and house rule that a rule set may have.
_SETTINGS: dict[str, tuple[str, str, dict[str, str]]] = {
    "test": ("Test", "", {"group": "One Group Test", "individual": "Individual tests"}),
    "exertion": ("Exertion", "TN added for long travel or hard work, 0 to 4", {}),
    "climate_control": ("Heating or cooling", "It is at hand, which eases the test", {}),
    "forage_cost": ("Cost of foraging", "How much harder a forager's own test is. Usually 1", {}),
    "max_dice": ("Most dice", "That anyone may risk. Usually 3", {}),
    "rations": ("Rations", "TN for eating rations. Usually -1", {}),
    "no_food": ("No food", "TN for no food or water. Usually 2", {}),
    "helpers_need_success": ("Helpers need a success", "They count only if the leader has one", {}),
    "karma_refresh": ("Karma comes back", "", {"rest": "After a safe rest", "daily": "Every day"}),
}
_UNITS = {"exertion": TN, "rations": TN, "no_food": TN, "max_dice": DICE}


def _setting(name: str, value: str | int) -> Field:
    label, hint, options = _SETTINGS[name]
    if isinstance(value, str):
        return choice(name, label, options, value, hint)
    if isinstance(value, bool):
        return tick(name, label, value, hint)
    return number(name, label, value, hint, empty=0, units=_UNITS.get(name, ()))


def _leader(party: Party) -> Field:
    keywords = {"auto": "Whoever is best", "nobody": "Nobody"}
    options = {word: keywords[word] for word in party.rules.leader_keywords}
    options |= {character.name: character.name for character in party.characters if not character.dead}
    leader = party.by_id(party.leader)
    hint = f"Who leads or guides: a character, or {' or '.join(party.rules.leader_keywords)}"
    return choice("leader", "Leader", options, leader.name if leader else str(party.leader), hint)


class SettingsForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = Configure.doing
    command: ClassVar = "/party set"

    def layout(self, party: Party) -> Page:
        own = [_setting(name, value) for name, value in asdict(party.rules).items() if name in _SETTINGS]
        return Page("Settings", [_leader(party), choice("food", "Food", FOODS, party.food), *own])

    def intent(self, party: Party, entries: Entries) -> Intent:
        return Configure(**entries.changes)


class RenameForm(SettingsForm, frozen=True, kw_only=True):
    def layout(self, party: Party) -> Page:
        return Page("Rename the party", [Field("name", "Name", party.name, required=True)])


class HouseRulesForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = SetHouseRules.doing
    command: ClassVar = "/settings house-rules"

    def layout(self, party: Party) -> Page:
        rules = asdict(party.rules.house_rules)
        return Page("House rules", [_setting(name, value) for name, value in rules.items()])

    def intent(self, party: Party, entries: Entries) -> Intent:
        return SetHouseRules(**entries.changes)

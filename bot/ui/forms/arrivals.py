"""Forms that start a party, and that bring characters into one."""

from typing import ClassVar

from msgspec.structs import replace

from bot.files.roster import read_characters
from bot.game.characters import AddCharacter
from bot.game.founding import StartParty
from bot.game.imports import ImportSheets
from bot.game.intent import Intent
from bot.game.party import Party
from bot.game.rosters import Roster
from bot.rules import RULESETS, RulesetName
from bot.rules.conditions import Terrain, Weather
from bot.text.phrases import listing
from bot.text.refusal import Refusal
from bot.ui.card import Button
from bot.ui.forms.fields import Field, choice, number, one_of
from bot.ui.forms.form import Entries, Form, Page, PartyForm
from bot.ui.forms.sheets import LABELS, sheet_field
from bot.ui.views import Desk

# The first is hard enough that most people roll dice, and mild enough that one day kills nobody.
_FIRST_DAYS: dict[Terrain, Weather] = {
    "mountains": "rain", "forest": "clear", "plains": "wind", "foothills": "overcast", "jungle": "rain",
    "swamp": "overcast", "tundra": "snow", "desert": "clear", "arctic": "snow",
}  # fmt: skip
_LINES: dict[RulesetName, str] = {"living-rough": "Ilka, 6, 4", "shadowrun": "Wren, 5, 4, 3"}


def _roster_fields(hint: str) -> list[Field]:
    return [
        Field("characters", "Characters", hint=hint, kind="lines"),
        Field("roster", "Roster", hint="Or a file: CSV, xlsx, ods or a generator's save", kind="file"),
    ]


def _columns(ruleset: RulesetName) -> list[str]:
    return ["name", *(LABELS[field] for field in RULESETS[ruleset].required)]


async def _roster(desk: Desk, entries: Entries, ruleset: RulesetName) -> Roster | None:
    lines, (_, upload, locale) = entries.given.get("characters"), entries.submission
    if lines and upload:
        raise Refusal("Type the characters or attach a roster, but not both.")
    source = await upload() if upload else lines
    return None if source is None else await desk.compute(read_characters, source, ruleset, locale)


class StartForm(Form, frozen=True, kw_only=True):
    doing: ClassVar = StartParty.doing
    needs_party: ClassVar = False
    command: ClassVar = "/party create"

    async def page(self, desk: Desk) -> Page:
        days = {
            str(terrain): f"{terrain.capitalize()}, {weather}" for terrain, weather in _FIRST_DAYS.items()
        }
        hint = "A line each: name, Survival, ST (Ilka, 6, 4). For Shadowrun: name, Survival, Body, Willpower"
        return Page("Start a party", [
            Field("name", "Name", hint="What the party is called", required=True),
            one_of("ruleset", "Rules", {name: rules.title for name, rules in RULESETS.items()}),
            *_roster_fields(hint),
            choice("terrain", "First day", days, next(iter(days)), "The GM's menu has more, and changes it"),
        ])  # fmt: skip

    async def asks_for(self, desk: Desk, entries: Entries) -> Intent:
        given = entries.given
        start = StartParty(name=given.get("name", ""), ruleset=given["ruleset"])
        if terrain := given.get("terrain"):
            start = replace(start, terrain=terrain, weather=_FIRST_DAYS[terrain])
        return replace(start, roster=await _roster(desk, entries, start.ruleset))


START = Button("Start a party", StartForm(), "primary")


class RosterForm(Form, frozen=True, kw_only=True):
    doing: ClassVar = "add characters from this menu"
    command: ClassVar = "/character import"

    async def page(self, desk: Desk) -> Page:
        ruleset = (await desk.party()).ruleset
        hint = f"A line each, with {listing(_columns(ruleset))}: {_LINES[ruleset]}. A known name is updated"
        return Page("Add characters", _roster_fields(hint))

    async def asks_for(self, desk: Desk, entries: Entries) -> Intent:
        ruleset = (await desk.party()).ruleset
        if not (roster := await _roster(desk, entries, ruleset)):
            raise Refusal("Type the characters, or attach a roster.")
        return ImportSheets(ruleset=ruleset, roster=roster)


def _essentials(party: Party) -> list[Field]:
    return [sheet_field(name)._replace(required=True) for name in ("name", *party.rules.required)]


class JoinForm(Form, frozen=True, kw_only=True):
    who: ClassVar = "anyone"
    command: ClassVar = "/character add"

    async def page(self, desk: Desk) -> Page:
        party = await desk.party()
        return Page(f"Join {party.name}", _essentials(party))

    async def asks_for(self, desk: Desk, entries: Entries) -> Intent:
        party, actor = await desk.party(), await desk.actor()
        namesake = party.named(entries.given.get("name", ""))
        if not namesake or actor.owns(namesake):  # their own may be this very form, sent again
            return AddCharacter(ruleset=party.ruleset, sheet=entries.given)
        if namesake.owner:
            raise Refusal(f"{namesake.name} is already in this party. Choose another name.")
        raise Refusal(
            f"{namesake.name} is already in this party, played by the GM. If they are yours, ask a GM "
            "to make you their owner, from the menu on their sheet. If not, choose another name."
        )


class HireForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = "add hirelings"
    command: ClassVar = "/character add"

    def layout(self, party: Party) -> Page:
        hint = "They are numbered. Their wounds do not stop a journey, but a death does"
        count = number("count", "How many", 1, hint, units=("hirelings", "hireling"))
        return Page("Add hirelings", [*_essentials(party), count._replace(required=True)])

    def intent(self, party: Party, entries: Entries) -> Intent:
        count = entries.given.pop("count", 1)
        return AddCharacter(ruleset=party.ruleset, sheet=entries.given, count=count)

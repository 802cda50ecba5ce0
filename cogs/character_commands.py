import discord
from discord import app_commands
from discord.app_commands import Range, describe
from discord.ext import commands

from bot.app import uploads
from bot.app.client import Hardtack
from bot.app.dispatch import Interaction, answering, handle, serve
from bot.game.characters import AddCharacter, BringBack, EditCharacter, RemoveCharacter, SendAway, Typed
from bot.game.effects import MAX_EFFECT_DAYS, SetEffect
from bot.game.imports import ImportSheets
from bot.game.intent import filled
from bot.rules.character import FoodSetting
from bot.rules.conditions import MAX_MODIFIER
from bot.rules.living_rough.sheet import MAX_DICE
from bot.rules.records import MAX_CHARACTERS
from bot.rules.shadowrun.sheet import MAX_CLOTHING, Gear
from bot.text.numbers import MAX_RATING
from bot.ui.help import ShowHelp
from bot.ui.sheet_card import ShowSheet
from cogs.options import CharacterName

Skill = Range[int, 0, MAX_RATING]
Attribute = Range[int, 1, MAX_RATING]
Clothing = Range[int, 0, MAX_CLOTHING]
RiskedDice = Range[int, 0, MAX_DICE]
Count = Range[int, 1, MAX_CHARACTERS]

_COMMON = {
    "name": "The character's name",
    "owner": "GM: who plays them",
    "hireling": "GM: only their death stops a journey",
}
_ADDING = {"count": "GM: add this many hirelings, numbered"}
_EDITING = {"character": "Whose sheet", "food": "What they eat; auto follows the party"}
_LIVING_ROUGH = _COMMON | {
    "survival": "Survival score, such as 4 or 4 1/2",
    "st": "Strength modifier, such as 2 or -1/2",
    "talent": "Talent for survival",
    "shelter": "Shelter specialism",
    "mining": "Mining score, for underground",
    "underground": "Mining's surviving-underground specialism",
    "specialisms": "Terrain bonuses, such as: desert 2, arctic 1/2",
    "dice": "How many dice they usually risk (default: 2)",
    "wp": "Willpower modifier, for foraging",
    "foraging": "Foraging specialism",
}
_SHADOWRUN = _COMMON | {
    "survival": "Wilderness Survival rating; 0 if untrained",
    "body": "Body",
    "willpower": "Willpower",
    "specialisms": "Specialization ratings, such as: desert 6",
    "gear": "Camping gear",
    "clothing": "TN for the wrong clothing or armour",
    "karma": "The size of their Karma Pool",
}


def _id(owner: discord.User | None) -> str | None:
    return str(owner.id) if owner else None


class Character(commands.GroupCog, description="The party's characters"):
    add = app_commands.Group(name="add", description="Add a character")
    edit = app_commands.Group(name="edit", description="Change a sheet")

    # fmt: off
    @add.command(name="living-rough")
    @describe(**_LIVING_ROUGH, **_ADDING)
    async def add_living_rough(
        self, interaction: Interaction, name: str, survival: str, st: str,
        talent: str | None = None, shelter: str | None = None, mining: str | None = None,
        underground: str | None = None, specialisms: str | None = None, dice: RiskedDice | None = None,
        wp: str | None = None, foraging: str | None = None,
        owner: discord.User | None = None, hireling: bool | None = None, count: Count | None = None,
    ) -> None:
        """Add a character to a living-rough party"""
        sheet: Typed = filled(
            name=name, survival=survival, st=st, talent=talent, shelter=shelter, mining=mining,
            underground=underground, specialisms=specialisms, dice=dice, wp=wp, foraging=foraging,
            hireling=hireling,
        )
        add = AddCharacter(ruleset="living-rough", sheet=sheet, owner=_id(owner), count=count)
        await handle(interaction, add)

    @add.command(name="shadowrun")
    @describe(**_SHADOWRUN, **_ADDING)
    async def add_shadowrun(
        self, interaction: Interaction, name: str, survival: Skill, body: Attribute, willpower: Attribute,
        specialisms: str | None = None, gear: Gear | None = None, clothing: Clothing | None = None,
        karma: Skill | None = None,
        owner: discord.User | None = None, hireling: bool | None = None, count: Count | None = None,
    ) -> None:
        """Add a character to a Shadowrun party"""
        sheet: Typed = filled(
            name=name, survival=survival, body=body, willpower=willpower, specialisms=specialisms, gear=gear,
            clothing=clothing, karma=karma, hireling=hireling,
        )
        add = AddCharacter(ruleset="shadowrun", sheet=sheet, owner=_id(owner), count=count)
        await handle(interaction, add)

    @edit.command(name="living-rough")
    @describe(**_LIVING_ROUGH, **_EDITING)
    async def edit_living_rough(
        self, interaction: Interaction, character: CharacterName, name: str | None = None,
        survival: str | None = None, st: str | None = None, talent: str | None = None,
        shelter: str | None = None, mining: str | None = None, underground: str | None = None,
        specialisms: str | None = None, dice: RiskedDice | None = None, wp: str | None = None,
        foraging: str | None = None,
        owner: discord.User | None = None, food: FoodSetting | None = None, hireling: bool | None = None,
    ) -> None:
        """Change a living-rough sheet"""
        sheet: Typed = filled(
            name=name, survival=survival, st=st, talent=talent, shelter=shelter, mining=mining,
            underground=underground, specialisms=specialisms, dice=dice, wp=wp, foraging=foraging, food=food,
            hireling=hireling,
        )
        edit = EditCharacter(ruleset="living-rough", character=character, sheet=sheet, owner=_id(owner))
        await handle(interaction, edit)

    @edit.command(name="shadowrun")
    @describe(**_SHADOWRUN, **_EDITING, karma_spent="How much of the pool is spent")
    async def edit_shadowrun(
        self, interaction: Interaction, character: CharacterName, name: str | None = None,
        survival: Skill | None = None, body: Attribute | None = None, willpower: Attribute | None = None,
        specialisms: str | None = None, gear: Gear | None = None, clothing: Clothing | None = None,
        karma: Skill | None = None, karma_spent: Skill | None = None,
        owner: discord.User | None = None, food: FoodSetting | None = None, hireling: bool | None = None,
    ) -> None:
        """Change a Shadowrun sheet"""
        sheet: Typed = filled(
            name=name, survival=survival, body=body, willpower=willpower, specialisms=specialisms, gear=gear,
            clothing=clothing, karma=karma, karma_spent=karma_spent, food=food, hireling=hireling,
        )
        edit = EditCharacter(ruleset="shadowrun", character=character, sheet=sheet, owner=_id(owner))
        await handle(interaction, edit)
    # fmt: on

    @app_commands.command()
    @describe(
        character="Who it is on",
        name="The spell, implant or kit",
        modifier="Positive makes their test harder, and negative easier",
        fed="They need no food or water",
        days="How long it lasts; 0 ends it (default: until ended)",
    )
    async def effect(
        self,
        interaction: Interaction,
        character: CharacterName,
        name: str,
        modifier: Range[int, -MAX_MODIFIER, MAX_MODIFIER] | None = None,
        fed: bool | None = None,
        days: Range[int, 0, MAX_EFFECT_DAYS] | None = None,
    ) -> None:
        """GM: give a character a spell, an implant or a piece of kit"""
        await handle(
            interaction, SetEffect(character=character, name=name, modifier=modifier, fed=fed, days=days)
        )

    @app_commands.command()
    @describe(character="Whose sheet")
    async def show(self, interaction: Interaction, character: CharacterName) -> None:
        """Show a character's sheet and wounds"""
        await handle(interaction, ShowSheet(character=character))

    @app_commands.command()
    @describe(character="Who leaves for now")
    async def away(self, interaction: Interaction, character: CharacterName) -> None:
        """Take a character out of the tests for now"""
        await handle(interaction, SendAway(character=character))

    @app_commands.command()
    @describe(character="Who returns")
    async def back(self, interaction: Interaction, character: CharacterName) -> None:
        """Bring a character back into the tests, or ask a GM to"""
        await handle(interaction, BringBack(character=character))

    @app_commands.command()
    @describe(character="Who leaves for good: their whole name")
    async def remove(self, interaction: Interaction, character: CharacterName) -> None:
        """Take a character off the party's list"""
        await handle(interaction, RemoveCharacter(character=character))

    @app_commands.command(name="import")
    @describe(
        file="A roster or a Shadowrun generator file; leave out for examples",
        name="For a file with one character: the name to give them",
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None, name: str | None = None
    ) -> None:
        """Add or update characters from a file"""
        if not file:
            await handle(interaction, ShowHelp(topic="import"))
            return
        async with answering(interaction) as request:
            ruleset = (await request.party()).ruleset
            roster = await uploads.read_roster(request, file, ruleset, interaction.locale.value)
            await serve(request, ImportSheets(ruleset=ruleset, roster=roster, name=name))


async def setup(bot: Hardtack) -> None:
    await bot.add_cog(Character())

"""/help leads each reader to their first tap, and names only controls that exist."""

import re
from dataclasses import replace
from pathlib import Path

import bot


async def test_a_gm_and_a_player_each_get_their_own_first_steps(table):
    for_gm, for_player = await table.gm("help"), await table.ann("help")
    assert for_gm.private and list(for_gm.buttons) == ["Start a party"] and "GM's menu" in for_gm
    assert for_player.private and not for_player.buttons and "GM's menu" not in for_player
    await table.rough()
    today = await table.ann.press(await table.ann("help"), "Today's card")
    assert "Join" in today.buttons and "out of date" not in today


async def test_the_hosts_privacy_page_is_linked(table):
    assert "forget-me" in await table.ann("help")
    table.bot.settings = replace(table.bot.settings, privacy_url="https://example.org/privacy")
    for topic in ("start", "settings"):
        assert "(<https://example.org/privacy>)" in (await table.ann("help", topic=topic)).markdown


async def test_every_control_in_bold_has_that_label_somewhere(table):
    sources = [path for path in Path(bot.__file__).parent.rglob("*.py") if path.name != "help.py"]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    pages = [await table.ann("help"), first := await table.gm("help")]
    pages += [await table.gm.choose(await table.gm("help"), topic) for topic in first.menu]
    named = {label for page in pages for label in re.findall(r"\*\*(.+?)\*\*", page.markdown)}
    assert {label for label in named if f'"{label}"' not in code} == set()

"""Whatever could be typed in an earlier release can still be typed."""

from pathlib import Path

from discord import AppCommandOptionType

RELEASED = Path(__file__).with_name("released_commands.txt")
NESTED = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)
LIMITS = ("min_value", "max_value", "min_length", "max_length")


def _option(option):
    words = [option["name"], AppCommandOptionType(option["type"]).name]
    words += [flag for flag in ("required", "autocomplete") if option.get(flag)]
    words += [f"{limit}={option[limit]}" for limit in LIMITS if limit in option]
    return words, {str(choice["value"]) for choice in option.get("choices", ())}


def commands(tree, parents=()):
    """By its whole name, each command's options. An option is some words about it, and its choices."""
    found = {}
    for command in tree:
        path, options = (*parents, command["name"]), command.get("options", ())
        if any(option["type"] in NESTED for option in options):
            found |= commands(options, path)
        else:
            found["/" + " ".join(path)] = {option["name"]: _option(option) for option in options}
    return found


def released():
    found = {}
    for line in RELEASED.read_text(encoding="utf-8").splitlines():
        if line.startswith("/"):
            options = found[line] = {}
        else:
            words, _, choices = line.partition(":")
            options[words.split()[0]] = words.split(), set(choices.split())
    return found


async def test_every_released_command_and_option_is_kept(table):
    """A rule set may add options that can be left out, and choices to those that have some."""
    now = commands([command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()])
    for name, options in released().items():
        for option, (words, choices) in options.items():
            words_now, choices_now = now[name].pop(option)
            assert words_now == words, name
            assert choices_now >= choices and bool(choices_now) == bool(choices), (name, option)
        assert not any("required" in words for words, _ in now[name].values()), name

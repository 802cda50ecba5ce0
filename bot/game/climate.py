"""Generated weather. The weights are in weather.toml."""

import random
import tomllib
from functools import cache
from importlib.resources import files

from bot.rules.conditions import Conditions, Season, Terrain, Weather

_TABLES = tomllib.loads((files("bot.game") / "weather.toml").read_text(encoding="utf-8"))


@cache
def weights(terrain: Terrain, season: Season, yesterday: Weather) -> dict[Weather, float]:
    return {
        weather: weight * _TABLES["after"][yesterday].get(weather, 1)
        for weather, weight in _TABLES["weights"][_TABLES["climate_of"][terrain]][season].items()
        if yesterday in _TABLES["builds_from"].get(weather, [yesterday])
    }


def weather_on(day: int, yesterday: Conditions, seed: int) -> Weather:
    """The seed and the day decide, so no restart or undo changes what is coming."""
    if yesterday.sheltered:
        return yesterday.weather
    options = weights(yesterday.terrain, yesterday.season, yesterday.weather)
    return random.Random(f"{seed}:{day}").choices(list(options), list(options.values()))[0]

"""Each day's conditions: how the route, the GM and the weather turn one day's into the next's.

Play draws from these weights with the party's secret seed. The odds use the weights alone.
"""

import random
from collections.abc import Iterator, Mapping
from functools import cache

from msgspec.structs import fields, replace

from bot.game.conditions import generated_weather
from bot.game.party import Leg, Party, Route
from bot.model.conditions import STORMS, Conditions
from bot.model.ruleset import K

NO_ROUTE = "The party has no route. /route plans one."


@cache
def _defaults(kind: type[Conditions], names: tuple[str, ...]) -> dict[str, object]:
    """Return these fields' defaults. They are cached, since `fields` evaluates every annotation each time."""
    return {field.name: field.default for field in fields(kind) if field.name in names}


def _cleared(conditions: K, names: tuple[str, ...]) -> K:
    return replace(conditions, **_defaults(type(conditions), names)) if names else conditions


def apply_changes(conditions: K, changes: Mapping[str, object]) -> K:
    """Return the conditions with these changes, less any settings for the old terrain or weather."""
    if changes.get("terrain", conditions.terrain) != conditions.terrain:
        conditions = _cleared(conditions, conditions.place_fields)
    if "terrain" in changes or "weather" in changes:
        conditions = _cleared(conditions, ("difficulty", "inherited", "label", *conditions.weather_fields))
    if "difficulty" in changes:
        conditions = replace(conditions, inherited=False)
    if "weather" in changes:
        usual = conditions.then or conditions.weather
        days = changes.get("days", int(changes["weather"] in STORMS))
        conditions = replace(conditions, days=days, then=usual if days and usual not in STORMS else None)
    return replace(conditions, **changes)


def passes_tonight(conditions: Conditions, *, generated: bool) -> bool:
    """Return whether the weather ends tonight. A storm with no days does, unless weather is generated."""
    return conditions.days == 1 or (not conditions.days and conditions.weather in STORMS and not generated)


def _overnight(conditions: K, *, generated: bool) -> K:
    """Count a day off timed weather. When it ends, bring back the earlier weather or generate another."""
    if not passes_tonight(conditions, generated=generated):
        return replace(conditions, days=conditions.days - 1) if conditions.days else conditions
    calm = apply_changes(conditions, {"weather": conditions.then or "clear"})
    if generated:  # The next weather is generated from the one that has passed.
        return replace(calm, weather=conditions.weather)
    return calm if generated_weather.natural(calm) else replace(calm, weather="clear")


def _on_leg(today: K, leg: Leg) -> K:
    """Return the conditions on a leg of the route. Entering a leg starts any weather that it names."""
    if leg.terrain != "rest":
        if leg.terrain != today.terrain:
            today = apply_changes(today, {"terrain": leg.terrain})
        today = replace(today, water=leg.water)
    if leg.season:
        today = replace(today, season=leg.season)
    if not leg.weather:
        return today
    if has_weather_of(today, leg):
        return replace(today, days=leg.days)
    return apply_changes(today, {"weather": leg.weather, "days": leg.days})


def has_weather_of(conditions: Conditions, leg: Leg | None) -> bool:
    return leg is not None and conditions.weather == leg.weather and conditions.days > 0


def enter_leg(party: Party) -> None:
    """Mark the weather of today's leg as begun, so that it begins only once. Drop it when it is over."""
    if party.route and (leg := party.route[0]).weather:
        lasts = has_weather_of(party.conditions, leg)
        party.route = replace(leg, weather=leg.weather if lasts else None, entered=lasts), *party.route[1:]


def leave_leg(party: Party, days: int = 1) -> bool:
    """End the weather of today's leg within so many days, counting today. Return whether it had any."""
    today, leg = party.conditions, party.route[0] if party.route else None
    if ours := bool(leg and leg.entered and has_weather_of(today, leg)):
        party.conditions = replace(today, days=min(today.days, days))
    return ours


def weighted(
    before: K, leg: Leg | None, changes: Mapping[str, object], *, generated: bool, new_day: bool = True
) -> dict[K, float]:
    """Return the conditions that can follow `before`, each with its weight."""
    if leg and leg.weather and (leg.entered or changes.get("terrain", leg.terrain) != leg.terrain):
        leg = replace(leg, weather=None)  # It has begun already, or a detour misses it.
    today = _overnight(before, generated=generated) if new_day and not has_weather_of(before, leg) else before
    if leg:
        today = _on_leg(today, leg)
    if changes:
        today = apply_changes(today, changes)
    if "weather" in changes or today.sheltered or (leg and leg.weather):
        return {today: 1}
    moved = (today.terrain, today.season) != (before.terrain, before.season)
    out_of_place = moved and not generated_weather.natural(today)
    if out_of_place:
        today = replace(today, days=0, then=None)
    if today.days or not (generated and (new_day or out_of_place)):
        return {replace(today, weather="clear") if out_of_place else today: 1}
    if new_day and today.difficulty is not None and "difficulty" not in changes:
        today = replace(today, inherited=True)
    turned = _cleared(today, tuple([name for name in today.weather_fields if name not in changes]))
    return {
        today if weather == today.weather else replace(turned, weather=weather): weight
        for weather, weight in generated_weather.weights(today.terrain, today.season, today.weather).items()
        if not (before.days == 1 and weather == before.weather and weather in STORMS)
    }


def pick(options: dict[K, float], seed: int, day: int) -> K:
    """Pick conditions by weight. The seed and the day decide, so no restart or undo changes the result."""
    if len(options) == 1:
        return next(iter(options))
    return random.Random(f"{seed}:{day}").choices(list(options), list(options.values()))[0]


def legs_by_day(legs: tuple[Leg, ...] | None) -> list[Leg]:
    """Return the leg of each day of a route. A party's route starts with its next untested day."""
    days: list[Leg] = []
    for leg in legs or ():
        days += [leg, *[replace(leg, entered=True) if leg.weather else leg] * (leg.days - 1)]
    return days


def _less_a_day(route: Route) -> Route | None:
    leg, *later = route
    return (*([replace(leg, days=leg.days - 1)] if leg.days > 1 else []), *later) or None


def legs_ahead(party: Party) -> list[Leg]:
    """Return the leg of each day of the party's route, from tomorrow on."""
    return legs_by_day(_less_a_day(party.route) if party.route and party.moves_today else party.route)


def weather_ends(party: Party) -> int:
    """Return the last day of today's timed weather, which tomorrow's leg may extend."""
    today, leg = party.conditions, next(iter(legs_ahead(party)), None)
    if leg and not leg.entered and has_weather_of(today, leg):
        return party.day + leg.days
    return party.day + today.days - 1


def downpours_ahead(party: Party) -> Iterator[bool]:
    """Yield whether a downpour is certain on each day of the route, from tomorrow on."""
    conditions, changes = party.conditions, party.tomorrow
    for leg in legs_ahead(party):
        conditions, *others = weighted(conditions, leg, changes, generated=party.auto_weather)
        changes = {}
        yield conditions.downpour and not others


def outlook(party: Party) -> object:
    """Return the facts that decide the coming days' conditions. Rolling today does not change them."""
    legs = [(leg.terrain, leg.water, leg.weather, leg.season) for leg in legs_ahead(party)]
    return party.day, party.conditions, party.tomorrow, legs


def progress(party: Party) -> tuple[int, int] | None:
    """Return today's number on the route and the route's length, or None. Day 0 is the day before it."""
    if not (party.route or party.route_day):
        return None
    return party.route_day + party.moves_today, party.route_day + len(legs_by_day(party.route))


def strand(party: Party) -> None:
    """Keep a stranded party where it is for the whole of today, even if someone comes round."""
    party.stranded_day = party.day


def advance(party: Party) -> None:
    """Count one day of the route as begun."""
    if party.route:
        leg, party.route = party.route[0], _less_a_day(party.route)
        party.finished_leg = leg if leg.days == 1 else None
        party.route_day += 1

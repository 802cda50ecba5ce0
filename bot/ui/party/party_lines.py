"""Writes the lines that several cards share: the day's heading, the stores, the warnings and the deadline."""

from collections.abc import Iterable, Mapping, Sequence

from bot.game.conditions import itinerary
from bot.game.day import daily_tests
from bot.game.party import Party
from bot.game.supplies import food_and_water
from bot.model.ruleset import Plan
from bot.text.phrases import escape, plural, when
from bot.ui.components.card import dotted, lines, prose, small
from bot.ui.wording import sentences, stop_reasons
from bot.ui.wording.name_lists import named_or_counted
from bot.ui.wording.ruleset_words import day_title, weather_noun, words_for

STORE_ICONS = {"food": "🍞", "water": "💧"}
LOW_DAYS = 2


def route_progress(party: Party) -> str:
    if not (progress := itinerary.progress(party)):
        return ""
    day, days = progress
    if party.stranded:
        return f"stranded, {plural(days - day, 'day')} to go"
    if day:
        return f"day {day} of {days} on the route"
    return f"a route of {plural(days, 'day')} starts tomorrow"


def weather_outlook(party: Party) -> str:
    """Say in plain text when the weather will change, if that is known."""
    conditions = party.conditions
    if conditions.sheltered or "weather" in party.tomorrow:
        return ""
    last_day = itinerary.weather_ends(party)
    if last_day > party.day:
        return f"The {weather_noun(conditions.weather)} lasts to day {last_day} here"
    if itinerary.passes_tonight(conditions, generated=party.auto_weather):
        return f"The {weather_noun(conditions.weather)} passes tonight"
    return when(party.auto_weather and party.day == 1, "Weather is generated from day 2")


def day_heading(party: Party, *details: str) -> str:
    """Write the day's title, where the party is, and then these lines of small print."""
    conditions = party.conditions
    water = "water here" if conditions.water else when(conditions.downpour, "rain to drink")
    about = dotted(party.name, conditions.season, water, route_progress(party))
    tomorrow = when(party.tomorrow, f"From tomorrow: {sentences.values(party.tomorrow)}")
    return lines(day_title(party.day, conditions), small(about, *details, weather_outlook(party), tomorrow))


def _low_stores(party: Party, stocks: Mapping[str, int]) -> dict[str, int]:
    """Return each store that is running out, with the whole days that it will last."""
    mouths = len(food_and_water.eaters(party))
    days = {store: stock // mouths for store, stock in stocks.items()} if mouths else {}
    at_water = party.conditions.water
    return {store: n for store, n in days.items() if n <= LOW_DAYS and not (store == "water" and at_water)}


def _stock(party: Party, store: str, stock: int, is_low: bool) -> str:
    mouths = len(food_and_water.eaters(party))
    note = when(mouths and stock, "too little" if stock < mouths else plural(stock // (mouths or 1), "day"))
    if store == "water" and party.conditions.free_water:
        note = "at water" if party.conditions.water else "drinking rain"
    room = party.supplies.waterskins if store == "water" else None
    held = f"{stock:,}" if room in (None, stock) or is_low else f"{stock:,} of {room:,}"
    return (f"{store.capitalize()} {held}" if stock else f"No {store} left") + when(note, f" ({note})")


def store_lines(party: Party, *, brief: bool = False) -> str:
    """Write a warning for each low store, and the others in small print.

    Two empty stores share a line. With `brief`, as on a result, any warnings do, and they stand alone.
    With none, a result has two lines to fill, so it adds the route's day unless both stores are counted.
    """
    stocks = food_and_water.counted(party.supplies)
    if not stocks:
        return small(route_progress(party).capitalize()) if brief else ""
    low = _low_stores(party, stocks)
    if len(low) > 1 and (brief or not any(stocks.values())):
        left = {store: f"{store} {plural(days, 'day') if days else 'short'}" for store, days in low.items()}
        return "⚠️ " + ", ".join([left[one] if stocks[one] else f"no {one} left" for one in low]).capitalize()
    alerts = [f"⚠️ **{_stock(party, store, stock, True)}**" for store, stock in stocks.items() if store in low]
    ample = [
        f"{STORE_ICONS[one]} {_stock(party, one, stocks[one], False)}" for one in stocks if one not in low
    ]
    if not brief:
        return lines(*alerts, small(*ample))
    return lines(*alerts) or small(*ample, when(len(ample) < 2, route_progress(party).capitalize()))


def warnings(party: Party) -> str:
    if party.all_dead:
        return "💀 **Everyone is dead.**"
    said = words_for(party).warnings(party)
    if thirst := food_and_water.thirst_ahead(party):
        said = [*said, f"{stop_reasons.thirst(thirst).capitalize()}."]
    return lines(*[f"⚠️ {prose(warning)}" for warning in said])


def names_in(plans: Iterable[Plan]) -> list[str]:
    return [character.name for plan in plans for character in plan.characters]


def still_to_roll(plans: Sequence[Plan]) -> str:
    """Name those who have dice to roll, and any who will be harmed without a roll."""
    if not plans:
        return ""
    rolling = names_in([plan for plan in plans if plan.needs_dice])
    harmed = names_in([plan for plan in plans if not plan.needs_dice and max(plan.harm_odds())])
    return lines(
        when(rolling, escape(f"⏳ Still to roll: {named_or_counted(rolling)}")),
        when(harmed, escape(f"⚠️ Will be harmed: {named_or_counted(harmed)}")),
    )


def deadline(party: Party) -> str:
    if not (schedule := party.local.schedule):
        return ""
    if schedule.paused:
        resuming = when(party.complete and party.present, " **Resume** opens the next day.")
        return f"⏸️ The clock is paused: {stop_reasons.why_still_paused(party, schedule.paused)}.{resuming}"
    return f"⏰ {'Next day' if party.complete else 'Deadline'} <t:{schedule.due}:R>"


def todays_plans(party: Party) -> Sequence[Plan]:
    return daily_tests.next_plans(party) if party.waiting else ()


def why_no_tests(party: Party) -> str:
    """Say why nobody has a test to take."""
    if not party.characters:
        return "Nobody is here yet. Press **Join** to bring a character."
    return when(not party.all_dead, "Everyone has rolled today." if party.present else "Everyone is away.")

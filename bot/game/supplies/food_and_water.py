"""Who eats and drinks each day and who goes without, and what foraging adds to the stores."""

from itertools import dropwhile, takewhile

from msgspec.structs import replace

from bot.game.action import Draft
from bot.game.conditions import itinerary
from bot.game.events import Store, Thirst
from bot.game.intent import not_none
from bot.game.morning import stranded_tomorrow
from bot.game.party import MAX_SUPPLIES, Party, Supplies
from bot.model.character import Character, FoodSetting
from bot.model.dice import Odds, combine
from bot.model.ruleset import Meal

STORES: tuple[Store, ...] = ("food", "water")
FROM_STORES: tuple[FoodSetting, ...] = ("auto", "rations")


def diet(party: Party, character: Character) -> FoodSetting:
    """Return what a character eats. One whom an effect feeds counts as living off the land."""
    if character.effects and character.fed:
        return "foraged"
    return party.food if character.food == "auto" else character.food


def eaters(party: Party) -> list[Character]:
    """Return those who draw on the stores."""
    return [character for character in party.present if diet(party, character) in FROM_STORES]


def counted(supplies: Supplies) -> dict[str, int]:
    return not_none(food=supplies.food, water=supplies.water)


def foragers(party: Party) -> list[Character]:
    """Return those who forage before today's food is shared out."""
    if party.supplies.food is None or party.conditions.stops_foraging or party.rules.foraging_ban:
        return []
    return [character for character in party.waiting if character.forages and character.state == "up"]


def finds_nothing(party: Party, character: Character) -> bool:
    """Return whether no roll of theirs could find anything here."""
    return character.state == "up" and not any(party.rules.forage_plan(character, party.conditions).odds())


def add_find(supplies: Supplies, found: int) -> Supplies:
    """Return the stores with the person-days found added to each one that is counted."""
    stocks = {store: min(MAX_SUPPLIES, stock + found) for store, stock in counted(supplies).items()}
    return replace(supplies, **stocks)


def refilled(supplies: Supplies) -> Supplies:
    return replace(supplies, water=supplies.waterskins)


def on_leaving(party: Party) -> Supplies:
    """Return the stores once today is over, with the waterskins filled if this place has water."""
    return refilled(party.supplies) if party.conditions.water else party.supplies


def _shortfall(party: Party) -> int:
    """Return how many would go without something today if nothing were found."""
    water = None if party.conditions.free_water else party.supplies.water
    return len(eaters(party)) - min(not_none(food=party.supplies.food, water=water).values())


def _needed_finds(party: Party) -> list[Odds]:
    """Return the odds of each forager's find today, or nothing if no meal depends on them."""
    if party.underway or not (searching := foragers(party)) or _shortfall(party) <= 0:
        return []
    return [party.rules.forage_plan(forager, party.conditions).odds() for forager in searching]


def useful_find_odds(party: Party) -> Odds:
    """Return the odds of what the foragers find together, up to the amount that feeds everyone."""
    found: Odds = {0: 1.0}
    if finds := _needed_finds(party):
        enough = _shortfall(party)
        for odds in finds:
            found = combine(found, odds, lambda so_far, more: min(enough, so_far + more))
    return found


def smallest_find(party: Party) -> int:
    return sum(map(min, _needed_finds(party)))


def meals_depend_on_dice(party: Party) -> bool:
    finds = _needed_finds(party)
    return any(len(odds) > 1 for odds in finds) and sum(map(min, finds)) < _shortfall(party)


def forage(draft: Draft) -> None:
    party = draft.party
    for forager in foragers(party):
        event = party.rules.forage_plan(forager, party.conditions).roll(draft.dice)
        event.about, forager.foraged_on = forager.id, party.day
        party.supplies = add_find(party.supplies, event.found)
        draft.log(event)


def share_out(party: Party) -> None:
    """Give food and water to everyone waiting, worst hurt first. Whoever is left goes without.

    The day's first test serves everyone, so it does not matter who rolls first. Water that is left is kept as
    far as the waterskins hold it, and a place with water fills them.
    """
    food, water, day = party.supplies.food, party.supplies.water, party.day
    if food is None and water is None:
        return
    queue = [character for character in eaters(party) if character.done_on < day]
    queue.sort(key=lambda character: -party.rules.severity(character.wounds))
    for character in queue:
        if food and character.ate_on < day:
            character.ate_on, food = day, food - 1
        if water and character.drank_on < day and not party.conditions.free_water:
            character.drank_on, water = day, water - 1
    if water is not None and (room := party.supplies.waterskins) is not None:
        water = room if party.conditions.water else min(water, room)
    party.supplies = Supplies(food, water, party.supplies.waterskins)


def meal_of(setting: FoodSetting, food_counted: bool, no_food: bool, no_water: bool) -> Meal:
    """Return the meal for a diet. `no_food` and `no_water` say what the stores failed to provide."""
    if setting == "foraged" or not (no_food or no_water):
        return "rations" if setting == "rations" or (setting == "auto" and food_counted) else "foraged"
    return "no_food_or_water" if no_food and no_water else "no_food" if no_food else "no_water"


def meal(party: Party, character: Character) -> Meal:
    """Return what a character had today, or went without. Call this after `share_out`."""
    setting, stores = diet(party, character), party.supplies
    no_food = setting == "none" or (stores.food is not None and character.ate_on < party.day)
    no_water = setting == "none" or (stores.water is not None and character.drank_on < party.day)
    return meal_of(setting, stores.food is not None, no_food, no_water and not party.conditions.free_water)


def ran_out(before: Supplies, after: Supplies) -> list[Store]:
    return [store for store in STORES if getattr(before, store) and getattr(after, store) == 0]


def _drinks_on(party: Party, character: Character, day: int) -> bool:
    effects = tuple([e for e in character.effects if e.until is None or e.until >= day])
    return diet(party, replace(character, effects=effects)) in FROM_STORES


def thirst_ahead(party: Party) -> Thirst | None:
    """Return a warning if the route leaves water after today with too little to reach the next water."""
    stores = party.supplies
    if stores.water is None or not party.route or stranded_tomorrow(party):
        return None
    ahead = itinerary.legs_ahead(party)
    if not ahead or ahead[0].water or not (party.conditions.water or ahead[0].terrain == "rest"):
        return None
    days = list(enumerate(ahead, party.day + 1))
    setting_out = dropwhile(lambda dated: dated[1].terrain == "rest", days)
    stretch = takewhile(lambda dated: not dated[1].fills_waterskins, setting_out)
    rainy = dict(enumerate(itinerary.downpours_ahead(party), party.day + 1))
    dry = [day for day, _ in stretch if not rainy[day]]
    needed = sum([_drinks_on(party, character, day) for day in dry for character in party.present])
    carried = stores.waterskins or 0
    return Thirst(len(dry), needed, carried) if needed > carried else None

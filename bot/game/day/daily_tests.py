"""Planning and rolling one day's tests."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.action import Draft, wound_change
from bot.game.party import Party
from bot.game.supplies import food_and_water
from bot.model.character import Character
from bot.model.records import MAX_COUNT
from bot.model.ruleset import Choices, Plan, Scene
from bot.text.refusal import Refusal

AS_USUAL = Choices()


def must_take_part(character: Character) -> None:
    character.must_be_alive()
    if character.away:
        raise Refusal(f"{character.name} is away. /character back asks a GM to bring them in.")


def must_have_members(party: Party) -> None:
    if not party.characters:
        raise Refusal("This party has no characters yet. Press Join, or use /character add.")
    if party.all_dead:
        raise Refusal("Everyone in this party is dead. /character add brings in someone new.")
    if not party.present:
        raise Refusal("Everyone is away or dead. Use /character back or /character add.")


def scene(party: Party, choices: Choices = AS_USUAL) -> Scene:
    """Return the `Scene` from which the rules plan tests. Call this after the food is shared out."""
    meals = {character.id: food_and_water.meal(party, character) for character in party.waiting}
    return Scene(party.day, party.conditions, party.characters, meals, party.leader, choices)


def before_next_test(party: Party, found: int | None = None) -> Party:
    """Return a copy of the party as it will be just before its next test, in today's conditions.

    `found` is what the foragers find, which by default is the least that they could.
    """
    ahead = party.copy()
    ahead.day = party.next_test_day
    if not ahead.underway and (foragers := food_and_water.foragers(ahead)):
        found = food_and_water.smallest_find(ahead) if found is None else found
        ahead.supplies = food_and_water.add_find(ahead.supplies, found)
        for forager in foragers:
            forager.foraged_on = ahead.day
    food_and_water.share_out(ahead)
    return ahead


def next_plans(party: Party, choices: Choices = AS_USUAL) -> Sequence[Plan]:
    """Return the tests that are still to come today, or on a complete day tomorrow's."""
    ahead = before_next_test(party)
    return ahead.rules.plans(scene(ahead, choices), ahead.waiting)


def needing_dice(party: Party) -> list[Character]:
    """Return those who have dice to roll today, leaving out the collapsed members of a group."""
    tests = [plan.characters for plan in next_plans(party) if plan.needs_dice] if party.waiting else []
    rollers = [[c for c in tested if c.state == "up"] or tested for tested in tests]
    return [character for of_test in rollers for character in of_test]


def leader(party: Party) -> Character | None:
    """Return who will lead or guide the next test, if anyone. A lone character has no leader."""
    ahead = before_next_test(party)
    return ahead.rules.leader(scene(ahead), ahead.waiting) if len(ahead.present) > 1 else None


def _take_tests(draft: Draft, plans: Sequence[Plan]) -> None:
    day = draft.party.day
    for plan in plans:
        test = plan.roll(draft.dice)
        plan.taken(day)
        for character in plan.characters:
            before = character.wounds
            if harm := test.damage[character.name]:
                character.hurt(harm)
                character.settle()
            change = wound_change(character, before)
            if change.state != "up" and character.state_at(before) == "up":
                character.fell_on = day
            character.done_on, character.tested = day, True
            test.changes.append(change)
        draft.log(test)


def _roll_for_the_party(draft: Draft, choices: Choices) -> None:
    party = draft.party
    morning = Scene(party.day, party.conditions, party.characters, {}, party.leader, choices)
    event = party.rules.party_roll(morning, draft.dice)
    event.total_miles = party.total_miles = min(party.total_miles + event.miles, MAX_COUNT)
    if event.setback and party.route:
        party.local = replace(party.local, setback_day=party.day)
    draft.log(event)


def roll(
    draft: Draft, characters: Sequence[Character], choices: Choices = AS_USUAL, plans: Sequence[Plan] = ()
) -> None:
    """Test these characters, and then the others if none of those has dice to roll.

    The day's first test begins with any roll for the whole party, the foraging and the meals.
    `plans` are these characters' tests, if the caller has them already.
    """
    party = draft.party
    if not party.underway:
        if party.rules.has_party_roll:
            _roll_for_the_party(draft, choices)
        food_and_water.forage(draft)
        draft.set_out()
        party.last_test_day = party.day
    food_and_water.share_out(party)
    _take_tests(draft, plans or party.rules.plans(scene(party, choices), characters))
    if waiting := party.waiting:
        others = party.rules.plans(scene(party, Choices(leader=choices.leader)), waiting)
        if not any(plan.needs_dice for plan in others):
            _take_tests(draft, others)

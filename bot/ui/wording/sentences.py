"""Writes each event as a sentence of plain text, for cards, the log and the journal."""

from collections.abc import Mapping, Sequence

from bot.game import events
from bot.game.party import Party, Supplies
from bot.game.supplies.food_and_water import STORES, counted
from bot.game.travel.route_parser import show_route
from bot.model.fields import Field, declared
from bot.model.records import Effect, Event, Forage, PartyRoll, Test, WoundChange
from bot.model.sheets import show_field, show_modifier
from bot.text import durations
from bot.text.phrases import join_some, join_words, plural, when
from bot.ui.components.inputs import input_for
from bot.ui.wording import stop_reasons
from bot.ui.wording.name_lists import compact_names, group_by_key, named_or_counted
from bot.ui.wording.party_rolls import party_roll_words
from bot.ui.wording.ruleset_words import duration, label, show_conditions, weather_noun, words_for

# Each phrase has a form for one character and a form for several.
_WHEREABOUTS = {
    "away": ("is away, and takes no tests", "are away, and take no tests"),
    "back": ("is with the party", "are with the party"),
    "back_tomorrow": (
        "is with the party, and rolls from tomorrow",
        "are with the party, and roll from tomorrow",
    ),
    "left": ("has left the party", "have left the party"),
}
_STARTS = {"now": "", "tomorrow": " from tomorrow", "when_allowed": " once a GM allows it"}
# These name what was undone, by the kind of its event.
_UNDONE = {
    "test": "the roll", "reroll": "the reroll", "journey": "the journey", "day": "the new day",
    "rest": "the rest", "wound": "the change in wounds", "joined": "the new character", "moved": "the move",
    "imported": "the import", "sheet": "the change of sheet", "skipped": "the skipped roll",
    "conditions": "the change of weather", "tomorrow": "the change to tomorrow's weather",
    "whereabouts": "the coming or going", "deadline": "the scheduled day", "paused": "the pause",
    "delay": "the delay",
}  # fmt: skip


def values(changes: Mapping[str, object]) -> str:
    shown = {
        name: "auto" if value is None else show_field(value) or "none" for name, value in changes.items()
    }
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in shown.items())


def _field_label(party: Party, name: str) -> str:
    return party.rules.fields[name].label if name in party.rules.fields else label(name)


def _field_change(name: str, was: str, now: str) -> str:
    if {was, now} == {"yes", "no"}:
        return f"{name} is turned {'on' if now == 'yes' else 'off'}"
    return f"{name} {was} → {now}"


def sheet(party: Party, fields: Mapping[str, str]) -> str:
    return " · ".join(
        _field_label(party, name) + when(value != "yes", f" {value}") for name, value in fields.items()
    )


def effect(one: Effect) -> str:
    until = when(one.until is not None, f"to day {one.until}")
    heals = when(one.heals, f"heals {one.heals} each morning")
    traits = [when(one.modifier, f"tests {show_modifier(one.modifier)}"), when(one.fed, "fed"), heals, until]
    return f"{one.name} ({', '.join(filter(None, traits))})"


def health(party: Party, change: WoundChange) -> str:
    return words_for(party).wounds(change.after) + when(change.state != "up", f", {change.state}")


def finds(found: int) -> str:
    return plural(found, "person-day") if found else "nothing"


def joining(event: events.Joined, many: bool = False) -> str:
    return f" {'join' if many else 'joins'} the party{_STARTS[event.starts]}."


def _stores(before: Supplies, after: Supplies) -> str:
    said = []
    for store in STORES:
        was, now = getattr(before, store), getattr(after, store)
        if now is not None:
            said.append(f"{store} {when(was not in (None, now), f'{was or 0:,} → ')}{now:,}")
        elif was is not None:
            said.append(f"{store} is no longer counted")
    if after.waterskins not in (None, after.water):
        said.append(f"in waterskins for {after.waterskins:,}")
    return f"Supplies: {', '.join(said) or 'none are counted'}."


def _carrying(stores: Supplies) -> str:
    amounts = [f"{stock:,} {store}" for store, stock in counted(stores).items()]
    return f", with {join_words(amounts)}" if amounts else ""


def _travellers(event: events.PartySplit | events.Rejoined) -> list[str]:
    return [name for name in event.characters if name not in event.absent]


def _absent(event: events.PartySplit | events.Rejoined) -> str:
    states = group_by_key((state, name) for name, state in event.absent.items())
    return "".join(
        f" {compact_names(who)} {'are' if who[1:] else 'is'} {state}." for state, who in states.items()
    )


def _rejoined(event: events.Rejoined) -> str:
    who, stores = _travellers(event), _carrying(event.supplies)
    back = f"{compact_names(who)} {'are' if who[1:] else 'is'} back from" if who else "This party takes in"
    return f"{back} {event.name}{stores}.{_absent(event)}"


def _split(party: Party, event: events.PartySplit) -> str:
    who = _travellers(event)
    s = when(len(who) == 1, "s")
    goes = f"{compact_names(who)} leave{s}" if event.leaving else f"{compact_names(who)} set{s} off as"
    if not who:
        goes = "This party is split off from" if event.leaving else "The party splits off"
    alone = when(event.separated, f" {words_for(party).left_without_care(compact_names(event.separated))}")
    leader = when(event.leader_left, " The chosen leader goes too, so that setting is back to auto.")
    return f"{goes} {event.name}{_carrying(event.supplies)}.{_absent(event)}{alone}{leader}"


def _wounds_edited(party: Party, event: events.WoundsEdited, who: str, many: bool) -> str:
    amounts = join_words([words_for(party).amount(track, amount) for track, amount in event.amounts.items()])
    if event.how == "set":
        whose = f"The wounds of {who}" if many else f"{who}'s wounds"
        return f"{whose} are set to {amounts}."
    verb = "take" if event.how == "add" else "heal"
    return f"{who} each {verb} {amounts}." if many else f"{who} {verb}s {amounts}."


def _setting(name: str, value: object, field: Field | None) -> str:
    """Write a setting's label and value as its form shows them."""
    if not field:
        return f"{label(name).capitalize()}: {show_field(value)}"
    if "hours" in field.units and isinstance(value, int):
        return f"{field.label}: {plural(value, 'hour')}"
    return f"{field.label}: {input_for(field, value).shown}"


def _settings(party: Party, event: events.SettingsChanged) -> str:
    if "auto_weather" in event.values:
        if event.values["auto_weather"]:
            return "Each new day now brings its own weather."
        return "The weather now stays as the GM sets it."
    fields = declared(type(party.rules.house_rules if event.house_rules else party.rules))
    changes = " ".join(
        [f"{_setting(name, value, fields.get(name))}." for name, value in event.values.items()]
    )
    return f"{'House rules' if event.house_rules else 'Settings'} changed. {changes}"


def _scheduled(event: events.Scheduled) -> str:
    if not event.every:
        return "The clock is off."
    running = "runs again" if event.resumed else "is set"
    return f"The clock {running}: a day lasts {durations.show(event.every)}."


def _by_effect(bearers: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
    return group_by_key((effect, name) for name, effect in bearers)


def _treatments(treated: Sequence[tuple[str, str]]) -> list[str]:
    return [f"{effect} heals {compact_names(names)}." for effect, names in _by_effect(treated).items()]


def _expiry(effect: str, names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"{effect} has run out for {compact_names(names)}."
    return f"{names[0]}'s {effect} has run out."


def _morning(party: Party, event: events.Morning) -> str:
    treated = {name for name, _ in event.treated}
    slept = [change.character for change in event.changes if change.character not in treated]
    said = [words_for(party).healed_overnight(join_some(slept))] if slept else []
    said += _treatments(event.treated)
    said += [_expiry(effect, names) for effect, names in _by_effect(event.expired).items()]
    if event.passed:
        said.append(f"The {weather_noun(event.passed)} has passed.")
    return " ".join(said)


def _undone(event: events.Undone) -> str:
    changes = [
        _UNDONE.get(kind, f"the change of {label(kind)}") + (f" ({named_or_counted(names)})" if names else "")
        for kind, names in {event.what: event.characters, **event.also}.items()
    ]
    calendar = when(
        event.from_day != event.day, f" The calendar is back from day {event.from_day} to {event.day}."
    )
    return f"Undone: {join_words(changes)}.{calendar}"


def _about_characters(
    party: Party, event: events.CharacterEvent | events.Rested, who: str, *, many: bool = False
) -> str:
    """Write one sentence about `who`, to each of whom this event happened."""
    s = when(not many, "s")  # This is the verb's ending.
    match event:
        case events.WoundsEdited():
            return _wounds_edited(party, event, who, many)
        case events.Rested():
            in_vain = when(event.healed_nothing, ", and no wound heals")
            rests = f"{who} rest{s} in safety for {duration(event.hours)}{in_vain}."
            return " ".join([rests, *_treatments(event.treated)])
        case events.Joined():
            return who + joining(event, many)
        case events.SheetChanged():
            changes = [
                _field_change(_field_label(party, field), *both) for field, both in event.fields.items()
            ]
            whose = f"The sheets of {who}" if many else f"{who}'s sheet"
            return f"{whose}: {', '.join(changes) or 'a new player'}."
        case events.PresenceChanged():
            return f"{who} {_WHEREABOUTS[event.now][many]}."
        case events.ForagingSet(enabled=True):
            hopeless = when(event.hopeless, " They cannot find anything here, whatever they roll.")
            return f"{who} start{s} foraging{when(event.tomorrow, ' from tomorrow')}.{hopeless}"
        case events.ForagingSet():
            return f"{who} stop{s} foraging."
        case events.EffectSet(ended=True):
            return f"{event.effect.name} ends for {who}."
        case events.EffectSet():
            return f"{who} {'have' if many else 'has'} {effect(event.effect)}."
    return f"{who} {'are' if many else 'is'} skipped on day {event.day}."


def shared_sentences(party: Party, run: Sequence[events.CharacterEvent | events.Rested]) -> list[str]:
    """Return one sentence for each set of characters to whom the same happened."""
    said = []
    for same in group_by_key((_about_characters(party, event, "Someone"), event) for event in run).values():
        who = named_or_counted([event.character or "The party" for event in same])
        said.append(_about_characters(party, same[0], who, many=len(same) > 1))
    return said


def sentence(party: Party, event: Event) -> str:
    match event:
        case PartyRoll():
            return party_roll_words(party.ruleset).sentence(event)
        case Event() if type(event) in party.rules.event_types and not isinstance(event, Test):
            return words_for(party).sentence(event)
        case events.CharacterEvent() | events.Rested():
            return _about_characters(party, event, event.character or "The party")
        case events.Note():
            return event.text
        case Test():
            hurt = [
                f"{name} takes {words_for(party).harm(harm)}" for name, harm in event.damage.items() if harm
            ]
            return f"{join_words(hurt)}." if hurt else f"No harm to {join_some(list(event.damage))}."
        case Forage():
            return f"{event.rolls[0].character} forages, and finds {finds(event.found)}."
        case events.Founded():
            sample = when(event.sample, " It is a sample: until it plays, a party of your own replaces it.")
            return f"{event.name} sets out.{sample}"
        case events.Moved():
            return "The party has moved to this channel."
        case events.SettingsChanged():
            return _settings(party, event)
        case events.ConditionsSet():
            return f"{'A new day' if event.opened else 'Conditions'}: {show_conditions(event.conditions)}."
        case events.TomorrowSet():
            return f"From tomorrow: {values(event.values)}."
        case events.Morning():
            return _morning(party, event)
        case events.Stocked():
            return _stores(event.before, event.after)
        case events.Imported():
            return f"Imported {plural(event.sheets, 'sheet')}."
        case events.Released():
            return f"A player asked to be forgotten, so the GM now plays {join_some(event.characters)}."
        case events.RouteSet() if event.legs:
            return f"The party takes the route {show_route(event.legs)}."
        case events.RouteSet():
            return "The party leaves its route."
        case events.Delayed():
            more = f"{plural(abs(event.days), 'day')} {'more' if event.days > 0 else 'less'}"
            return f"The {'rest' if event.terrain == 'rest' else f'{event.terrain} leg'} takes {more}."
        case events.Stranded():
            return "Stranded with nobody conscious, so the day does not count on the route."
        case events.PartySplit():
            return _split(party, event)
        case events.Rejoined():
            return _rejoined(event)
        case events.Switched():
            clock = when(event.clock_paused, ", whose clock is paused")
            return f"Meanwhile… Play cuts away from {event.name}{clock}."
        case events.Arrived(all_dead=True):
            return "Nobody lived to finish the route."
        case events.Arrived():
            return f"The party arrives, after {plural(event.days, 'day')}."
        case events.JourneyEnded():
            return stop_reasons.journey(party, event)
        case events.Scheduled():
            return _scheduled(event)
        case events.Deadline():
            rolling = f", so I roll for {join_some(event.late)}" if event.late else ""
            return f"Time is up on day {event.day}{rolling}."
        case events.Paused():
            return stop_reasons.paused(party, event)
        case events.Undone():
            return _undone(event)
    raise TypeError(f"No sentence for {event!r}")

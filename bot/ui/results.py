"""The card for what an action did. It is drawn from the events alone, so it can be shown again later."""

from collections.abc import Sequence
from itertools import groupby

from bot.game import events as game
from bot.game.action import Petition
from bot.game.characters import BringBack
from bot.game.intent import Question, Span
from bot.game.journeys import Travel
from bot.game.party import Party
from bot.game.undo import Undo
from bot.rules.records import Event, Forage, Test
from bot.rules.shadowrun.karma import Reroll
from bot.text.phrases import escape, plural, some, when
from bot.ui import blocks, day_card, sentences
from bot.ui.card import (
    CALM,
    DIRE,
    HURT,
    INFO,
    Button,
    Card,
    choosing,
    fine_print,
    lines,
    notice,
    prose,
    small,
)
from bot.ui.crowds import NAMES_IN_A_LINE, headline, roll_call
from bot.ui.rerolls import reroll_after_undo, reroll_button
from bot.ui.sheet_card import ShowSheet, sheet_pages
from bot.ui.views import Cancel
from bot.ui.why import Why
from bot.ui.wording import words
from bot.ui.wording.words import place
from bot.ui.wound_chart import wound_chart

DAYS_THAT_MATTERED = 6

# After these, earlier cards no longer say how the day stands.
_RESETS_THE_DAY = (
    game.ConditionsSet, game.Founded, game.Moved, game.Undone, game.RouteSet, game.Imported, game.Scheduled,
    game.Delayed,
)  # fmt: skip
_CHANGES_WHO_ROLLS = (game.Joined, game.Whereabouts, game.SettingsChanged, game.Paused, game.JourneyEnded)
_PLAYERS_AFFAIRS = (game.ForagingSet, game.Tending, game.Joined, game.SheetChanged)


def day_line(party: Party, events: Sequence[Event], only: int | None = None) -> str:
    """What one day's tests and rerolls came to, for everyone or for one character."""
    tests = [event for event in events if isinstance(event, Test)]
    harm = {name: n for e in events if isinstance(e, Test | Reroll) for name, n in e.damage.items()}
    changes = blocks.overall(event for event in events if isinstance(event, Test | Reroll))
    theirs = {change.character for change in changes if change.id == only}
    hurt = {name: amount for name, amount in harm.items() if amount and (only is None or name in theirs)}
    if len(hurt) > NAMES_IN_A_LINE:
        toll = f"{len(hurt)} hurt, {words(party).harm(sum(hurt.values()))} in all"
    else:
        toll = ", ".join([f"{name} +{amount}" for name, amount in hurt.items()]) or "no harm"
    fates = [
        f" · {icon} **{escape(roll_call(names))} {state}**"
        for state, icon in (("collapsed", "😵"), ("dead", "💀"))
        if (names := [c.character for c in changes if c.state == state and only in (None, c.id)])
    ]
    where = f" · {escape(place(tests[-1].conditions))}" if tests and tests[-1].conditions else ""
    return f"**Day {events[0].day}**{where}: {escape(toll)}{''.join(fates)}"


def _journey(party: Party, events: Sequence[Event], ending: game.JourneyEnded) -> list[str]:
    tests = [event for event in events if isinstance(event, Test)]
    days = [list(of_day) for _, of_day in groupby(tests, lambda test: test.day)]
    arrival = [f"🏁 **{sentences.sentence(party, e)}**" for e in events if isinstance(e, game.Arrived)]
    verdict = lines(
        when(ending.troubled or not arrival, escape(sentences.sentence(party, ending))),
        *arrival,
    )
    if not tests or ending.first_day == ending.day - bool(ending.deadly):  # one day needs no summary
        day = [event for event in events if not isinstance(event, game.JourneyEnded | game.Arrived)]
        told = blocks.of_events(party, day)
        return [*told, verdict] if ending.deadly else [verdict, *told]
    rests = [event for event in events if isinstance(event, game.Rested)]
    last = max([tests[-1].day, *[rest.day + rest.hours // 24 - 1 for rest in rests]])
    tolls = {day[0].day: sum([sum(test.damage.values()) for test in day]) for day in days}
    grave = {test.day for test in tests for c in test.changes if c.state != "up" and c.before != c.after}
    hard = [day for day, toll in tolls.items() if toll]
    worst = sorted(hard, key=lambda day: (day != ending.day, day not in grave, -tolls[day]))[
        :DAYS_THAT_MATTERED
    ]
    changes, found = blocks.overall(events), [event.found for event in events if isinstance(event, Forage)]
    news = [
        f"Day {event.day}: {sentences.sentence(party, event)}"
        for event in events
        if isinstance(event, game.Rested)
        or (isinstance(event, game.Morning) and (event.expired or event.passed))
    ]
    dead = [change.character for change in changes if change.state == "dead"]
    harmed = {name for test in tests for name, harm in test.damage.items() if harm}
    spared = [c.character for c in changes if c.after == c.before and c.character not in harmed]
    others = when(len(hard) > len(worst), f"{plural(len(hard) - len(worst), 'other day')} did less harm.")
    return [
        lines(f"### 🧭 Journey · days {ending.first_day} to {last}", verdict),
        lines(
            f"💀 {headline(dead, ': **dead**')}" if dead else "",
            blocks.wound_changes(
                party, [c for c in changes if c.character not in dead + spared], healing=False
            ),
            blocks.unharmed([c for c in changes if c.character in spared], "no harm"),
        ),
        lines(
            when(worst, "**The days that mattered**"),
            *[day_line(party, day) for day in days if day[0].day in worst],
            small(others, *news, when(found, f"Foraging found {sentences.finds(sum(found))}.")),
        ),
    ]


def told(party: Party, events: Sequence[Event]) -> list[str]:
    """What happened, without how things stand now. Only a restore has no events."""
    if not events:
        return [escape(f"📦 Restored {party.name}.")]
    ending = next((event for event in events[-2:] if isinstance(event, game.JourneyEnded)), None)
    return _journey(party, events, ending) if ending else blocks.of_events(party, events)


def _accent(events: Sequence[Event]) -> int:
    changes = [change for event in events for change in event.changes]
    worse = [change for change in changes if sum(change.after) > sum(change.before)]
    if any(change.state != "up" for change in worse):
        return DIRE
    return HURT if worse else CALM if changes else INFO


def _sheet_buttons(party: Party, events: Sequence[Event]) -> list[Button]:
    """For a card about one character's sheet."""
    match events:
        case [game.Joined(about=int(joined))]:
            return [sheet_pages(party, joined)[1]._replace(aside=True)]
        case [game.SheetChanged(about=edited)] if character := party.by_id(edited):
            return [Button("Sheet", ShowSheet(character=character.name, private=True))]
    return []


def _footed(party: Party, card: Card, *, stores: bool, clock: bool = True) -> Card:
    plans = day_card.todays_plans(party)
    route = day_card.on_route(party) if stores else ""
    card.blocks.append(
        lines(
            day_card.stores(party) if stores else "",
            when(route, f"🧭 {route.capitalize()}"),
            day_card.warnings(party),
            day_card.still_to_roll(plans),
            day_card.mortal_danger(party, plans),
            when(clock, day_card.deadline(party)),
        )
    )
    resume = [] if party.local.running else day_card.clock_buttons(party)
    card.buttons = [*card.buttons, *resume, *day_card.next_steps(party, plans), *day_card.tending(party)]
    return card


def _news_above_the_day(party: Party, events: Sequence[Event]) -> list[str]:
    last = events[-1] if events else None
    if isinstance(last, game.ConditionsSet):  # which the day's card says
        return told(party, events[:-1]) if events[:-1] else []
    if isinstance(last, game.Founded):  # who joined says as much as a count of their sheets
        events = [event for event in events if not isinstance(event, game.Imported) or event.ignored]
    news = told(party, events)
    if isinstance(last, game.Founded | game.Imported):  # the summary leads, and a sample needs no more
        return [news[-1], *([] if party.local.untouched_sample else news[:-1])]
    return news


def _before_a_deadly_day(party: Party, news: list[str], ending: game.JourneyEnded) -> Card:
    card = day_card.day_card(party, *news)
    onward = Travel(days=ending.planned - ending.played, choices=ending.choices, anyway=True)
    card.blocks.append(small("Travel anyway plays this day and any later deadly one, without asking again."))
    others = [button for button in card.buttons if not isinstance(button.intent, Travel)]
    card.buttons = [*others, Button("Travel anyway", onward, "danger")]
    return card


def _shaped(party: Party, events: Sequence[Event], *, rolled: bool) -> Card:
    """What happened, with as much as it changed of how things stand."""
    last = events[-1] if events else None
    if isinstance(last, game.Undone) and last.channel:
        return Card([*told(party, events), f"The party is back in <#{last.channel}>."])
    if not last or isinstance(last, _RESETS_THE_DAY):
        return day_card.day_card(party, *_news_above_the_day(party, events))
    said = told(party, events)
    if isinstance(last, game.JourneyEnded) and last.deadly:
        return _before_a_deadly_day(party, said, last)
    if rolled or isinstance(last, _CHANGES_WHO_ROLLS):
        return _footed(
            party,
            Card(said),
            stores=rolled or isinstance(last, game.JourneyEnded),
            clock=not isinstance(last, game.Paused),
        )
    if isinstance(last, game.Stocked):
        newly_counted = last.before.food is None  # so the day's card had no such button
        return Card([*said, day_card.stores(party)], day_card.forage_button(party) if newly_counted else ())
    if last.changes:
        return Card([*said, day_card.warnings(party)], day_card.tending(party))
    return Card(said, day_card.tending(party) if isinstance(last, game.Tending) else ())


def _roll_card(party: Party, events: Sequence[Event], span: Span) -> Card:
    card, reroll = _shaped(party, events, rolled=True), reroll_button(party, events, span)
    aside = not reroll or len(card.buttons) > 1  # after one button and Reroll, a phone wraps by itself
    undo = Button("Undo", Undo(place=span.first), replaces=True, aside=aside)
    card.buttons = [*card.buttons, *reroll, Button("Why?", Why(of=span), aside=aside), undo]
    if travelled := any(isinstance(event, game.JourneyEnded) for event in events[-2:]):
        card.chart = wound_chart(party, events)
    # A day's rolls are the players' moment, and Next day brings the menu back.
    card.with_gm_menu |= travelled or isinstance(events[-1], game.Paused)
    return card


def _change_card(party: Party, events: Sequence[Event], span: Span) -> Card:
    card, sheet = _shaped(party, events, rolled=False), _sheet_buttons(party, events)
    card.with_gm_menu |= not (events and isinstance(events[-1], _PLAYERS_AFFAIRS))
    card.buttons = [*card.buttons, *sheet, *reroll_after_undo(events, span)]
    newcomers = [e.character for e in events if isinstance(e, game.Joined) and e.starts == "when_allowed"]
    if len(newcomers) == 1:
        card.buttons = [Button("Allow", BringBack(character=newcomers[0]), "success", replaces=True), *sheet]
    elif newcomers:
        choosing(card, "Allow", [Button(f"Allow {name}", BringBack(character=name)) for name in newcomers])
    return card


def outcome(party: Party, events: Sequence[Event], span: Span) -> Card:
    rolled = any(isinstance(event, Test | Reroll) for event in events)
    card = _roll_card(party, events, span) if rolled else _change_card(party, events, span)
    card.accent = _accent(events)
    return card


def standing(party: Party, today: Sequence[tuple[int, Event]], asked: set[int], reason: str) -> Card:
    """Today's results for these characters, in place of a second roll."""
    theirs = [(at, e) for at, e in today if isinstance(e, Test | Reroll) and game.character_ids(e) & asked]
    events = [event for _, event in theirs]
    said = blocks.of_events(party, events) or ["No test is due until the next day."]
    card = _footed(party, Card([*said, fine_print(prose(reason))], private=True, quotes=events), stores=False)
    if theirs:
        span = Span(theirs[0][0], theirs[-1][0])
        reroll = reroll_button(party, [event for _, event in today], span, asked)
        card.buttons = [*card.buttons, *reroll, Button("Why?", Why(of=span), aside=True)]
    return card


def question(asked: Question) -> Card:
    choices = [Button(label, intent, "primary") for label, intent in asked.choices]
    if len(choices) == 1:
        choices.append(Button("Cancel", Cancel(), replaces=True))
    return choosing(notice(str(asked)), "Choose", choices)


def petition(party: Party, asked: Petition, user: str | None) -> Card:
    wish = some([sentences.sentence(party, event) for event in asked.events])
    changes = [change for event in asked.events for change in event.changes]
    return Card(
        [
            f"🙋 <@{user}> asks a GM to allow this. Nothing has changed yet.",
            lines(escape(wish), blocks.wound_changes(party, changes)),
        ],
        [Button("Allow", asked.action, "success", replaces=True)],
    )

"""Defines the wording that each rule set supplies, and the phrases that rule sets share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import ClassVar, Generic, cast

from typing_extensions import TypeVar

from bot.game.party import Party, R
from bot.model.conditions import Conditions, Weather
from bot.model.fields import declared
from bot.model.records import Event, Forage, Recovery, Revision, Term, Terms, Test, WoundChange, Wounds
from bot.model.registry import package
from bot.model.ruleset import C, K, Plan
from bot.model.sheets import show_field
from bot.text.numbers import show_number, signed
from bot.text.phrases import escape, plural, when

T = TypeVar("T", bound=Test, default=Test)
P = TypeVar("P", bound=Plan, default=Plan)

_LABELS = {"gm": "the GM's", "modifier": "GM's modifier"}
_LACKS = {"no_food": ["hunger"], "no_water": ["no water"], "no_food_or_water": ["hunger", "no water"]}
_SKIES: dict[Weather, str] = {
    "clear": "☀️", "overcast": "☁️", "rain": "🌦️", "wind": "🍃", "hot": "🌡️", "snow": "🌨️", "heavy-rain": "🌧️",
    "thunderstorm": "⛈️", "gale": "💨", "heatwave": "🔥", "blizzard": "❄️", "sandstorm": "🌪️", "hurricane": "🌀",
}  # fmt: skip


class Words(ABC, Generic[C, K, R, T, P]):
    """A game's wording. Its methods return plain text, which the caller escapes.

    The exceptions return Markdown: `rolled`, `working`, `forage_working`, `recovery`, `revision` and
    `revision_effect`.
    """

    harm_unit: ClassVar[tuple[str, str]]
    leads: ClassVar[str] = "leads"
    shared_test: ClassVar[str] = "Shared test"  # This names one test that several take together.
    no_roll: ClassVar[str] = "no roll needed"  # This is said of someone with no roll and no harm.
    collapses: ClassVar[bool] = False  # If so, someone can be down and still alive.
    odds_assume: ClassVar[str] = "Assumes nobody intervenes."
    icons: ClassVar[Mapping[type[Event], str]] = {}  # These are for the game's own events.
    help: ClassVar[Mapping[str, str]] = {}  # This has the game's line for each page of /help.
    forage_rule: ClassVar[str] = ""
    revision_rule: ClassVar[str] = ""

    def harm(self, amount: int) -> str:
        return plural(amount, *self.harm_unit)

    @abstractmethod
    def wounds(self, wounds: Wounds) -> str:
        """Describe a character's wounds in a few words."""

    def amount(self, track: str, amount: int) -> str:
        """Describe an amount of one kind of wound."""
        return f"{self.harm(amount)} of {track}"

    def track(self, change: WoundChange) -> str:
        """Show the wounds before and after, in one line of a phone's small print."""
        return before_and_after(self.wounds(change.before), self.wounds(change.after))

    def wound_details(self, change: WoundChange) -> list[str]:
        """Return what else a card with room says of the wounds, such as when they heal."""
        return []

    def aftermath(self, change: WoundChange) -> str:
        """Say for Why? what a test's harm came to, with any penalty, collapse or death."""
        fate = when(change.state != "up", f": {change.state}")
        return f"{self.wounds(change.before)} → {self.wounds(change.after)}{fate}"

    @abstractmethod
    def difficulty(self, conditions: K) -> str:
        """Say how hard these conditions make a test."""

    @abstractmethod
    def preview(self, plan: P, brief: bool) -> str:
        """Describe a test that is still to come."""

    def harm_causes(self, test: T) -> Sequence[str]:
        """Return what made a test harmful, such as "cold" or "no water"."""
        return ()

    def harm_note(self, test: T) -> str:
        """Return a few plain words to follow the track, about any harm that the dice do not account for."""
        return ""

    def risk_causes(self, plan: P) -> Sequence[str]:
        """Return what makes a test that is still to come dangerous."""
        return ()

    def rolled(self, test: T) -> list[str]:
        """Show a result's target and dice without the sums, in one line on a phone for one character."""
        dice = [die for roll in test.rolls for die in roll.dice]
        return [f"🎲 {' '.join(map(str, dice)) or 'No dice'} against {show_number(test.target)}"]

    def working(self, test: T) -> list[str]:
        """Show a test's sums up to its harm, in short lines for Why? and the log. Leave out the rules."""
        return self.rolled(test)

    def why_no_roll(self, test: T) -> str:
        """Say why a test needed no roll and did no harm."""
        return ""

    def rules(self, test: T) -> list[str]:
        """Return the rules behind a test's sums and wounds. Why? states each once, for all its tests."""
        return []

    def forage_working(self, forage: Forage) -> list[str]:
        return [f"🎲 {', '.join(map(str, forage.rolls[0].dice))} against {show_number(forage.target)}"]

    def recovery(self, roll: Recovery) -> str:
        return f"🎲 {escape(roll.character)}: {', '.join(map(str, roll.dice))}"

    def left_without_care(self, names: str) -> str:
        """Say that a split has parted these characters from whoever looked after them."""
        return f"Nobody looks after {names} now."

    def healed_overnight(self, names: str) -> str:
        return f"{names} recovered a little overnight."

    def sentence(self, event: Event) -> str:
        """Describe any of the game's own events, other than a test or a party roll."""
        raise TypeError(f"No sentence for {event!r}")

    def revision(self, party: Party[C, K, R], event: Revision) -> list[str]:
        """Return the blocks of a reroll's card."""
        return [escape(self.sentence(event))]

    def revision_effect(self, party: Party[C, K, R], event: Revision) -> str:
        """Say for Why? what difference a reroll made."""
        return ""

    def settings(self, rules: R) -> list[str]:
        """List the game's own settings for the status card, by default those that have been changed."""
        values = [(field, getattr(rules, name)) for name, field in declared(cast(type, type(rules))).items()]
        return [f"{field.label} {show_field(value)}" for field, value in values if value != field.default]

    def flags(self, party: Party[C, K, R], character: C) -> list[str]:
        """Return the notes that go under a character's name on their sheet and the status card."""
        return []

    def warnings(self, party: Party[C, K, R]) -> list[str]:
        """Return the game's own warnings about the party, for a card's footer."""
        return []


@cache
def words_of(ruleset: str) -> Words:
    return package(ruleset).part(Words)  # type: ignore[type-abstract]  # Every game has this part.


def words_for(party: Party) -> Words:
    return words_of(party.ruleset)


def weather_noun(weather: str) -> str:
    """Return a weather's name as a noun, to follow "the"."""
    return label(weather) + when(weather in ("clear", "overcast", "hot"), " weather")


def label(key: str) -> str:
    """Return a key or a field's name as plain words. A key such as `effect:Blessed` gives its source."""
    if source := key.partition(":")[2]:
        return source
    return _LABELS.get(key) or key.replace("_", " ").replace("-", " ")


def exposure_cause(key: str, conditions: Conditions) -> str:
    """Name what a terrain or a weather does to those out in it. `key` is that of its term."""
    if key in ("arctic", "tundra", "snow", "blizzard"):
        return "cold"
    if key in ("hot", "heatwave") or (key, conditions.season) == ("desert", "summer"):
        return "heat"
    return "exposure" if key in ("gm", "underground") else f"the {label(key)}"


def going_without(terms: Terms) -> list[str]:
    """Name any lack of food or water among a test's terms."""
    return [cause for term in terms for cause in _LACKS.get(term.key, ())]


class Sums:
    """A writer of sums as plain text, which takes a rule set's own labels for the keys of their terms."""

    def __init__(self, **labels: str) -> None:
        self._labels = labels
        self.totalled = lru_cache(2048)(self._totalled)

    def _label(self, term: Term) -> str:
        kind, _, source = term.key.partition(":")
        return f"{self._labels[kind]} {source}".rstrip() if kind in self._labels else label(term.key)

    def modified_by(self, terms: Terms) -> str:
        """List modifiers, as in `snow +1, rations -1`."""
        return ", ".join([f"{self._label(term)} {signed(term.value)}" for term in terms])

    def _totalled(self, terms: Terms, value: float) -> str:
        """Write a total with its terms, as in `6: tundra 5, snow +1` or `7 (tundra)`."""
        if not terms:
            return show_number(value)
        base, others = terms[0], terms[1:]
        if base.value == value and not others:
            return f"{show_number(value)} ({self._label(base)})"
        start = f"{show_number(value)}: {self._label(base)} {show_number(base.value)}"
        return f"{start}, {self.modified_by(others)}" if others else start


@lru_cache(256)
def show_conditions(conditions: Conditions) -> str:
    """Describe conditions as plain text, as in `Tundra, snow · The Ice Road`."""
    plain = conditions.terrain.capitalize() + when(not conditions.sheltered, f", {label(conditions.weather)}")
    return f"{plain} · {conditions.label}" if conditions.label else plain


def sky(conditions: Conditions) -> str:
    return "🕯️" if conditions.sheltered else _SKIES[conditions.weather]


def day_title(day: int, conditions: Conditions) -> str:
    return f"### {sky(conditions)} Day {day} · {escape(show_conditions(conditions))}"


def bar(filled: int, size: int) -> str:
    """Draw a track in narrow cells, which leave a phone's line room for its figures."""
    return "▮" * min(filled, size) + "▯" * (size - filled)


def before_and_after(before: object, after: object, arrow: str = " → ") -> str:
    return f"{when(before != after, f'{before}{arrow}')}{after}"


def worse_track(change: WoundChange) -> int:
    """Return the index of the track to draw: the only one that grew, or else the fullest."""
    grown = [index for index, now in enumerate(change.after) if now > change.before[index]]
    fullness = list(zip(change.after, change.before, strict=True))
    return grown[0] if len(grown) == 1 else fullness.index(max(fullness))


def time_to_heal(change: WoundChange) -> str:
    hours = change.marks.get("heals_in") if change.state != "dead" else 0
    return f"{duration(hours).replace(' ', ' more ', 1)} of rest heals a level" if hours else ""


def duration(hours: int) -> str:
    days, rest = divmod(hours, 24)
    parts = [plural(count, unit) for count, unit in ((days, "day"), (rest, "hour")) if count]
    return " and ".join(parts) or "no time"

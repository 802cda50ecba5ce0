"""Adding and updating characters from a file, all or nothing, and asking first where there is doubt."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from operator import methodcaller
from typing import ClassVar, cast

from msgspec.structs import replace

from bot.game import characters
from bot.game.action import Action, Draft
from bot.game.events import MAX_IGNORED, Imported
from bot.game.intent import Intent, Question
from bot.game.party import Party
from bot.game.rosters import Roster, Sheet
from bot.model.character import Character
from bot.model.fields import BadField, Field, Lookalike
from bot.model.records import MAX_EFFECTS, Effect
from bot.model.ruleset import Ruleset
from bot.model.sheets import show_field
from bot.text.names import MAX_NAME, clean_name, name_key
from bot.text.phrases import listing, quote, some, when
from bot.text.refusal import Refusal

# A question, and the roster that each answer would import.
Doubt = tuple[str, dict[str, Roster]]

# 1/2/2026, 46024, 2-Jan or Jan 2.
_LIKE_A_DATE = re.compile(r"\d[-\d./ ]{4}|\d+\W*[^\W\d]|[^\W\d]+\W*\d+$")


@contextmanager
def _saying_where(rules: Ruleset, sheet: Sheet) -> Iterator[None]:
    try:
        yield
    except BadField as bad:
        problem, heading = str(bad.problem), sheet.headings.get(bad.field)
        if sheet.headings and not heading:
            raise Refusal(
                f"That roster has no {bad.field} column, which {sheet.label} needs as a new character. "
                "Nothing was imported."
            ) from None
        cell = sheet.fields.get(bad.field, "")
        if _LIKE_A_DATE.match(cell) and bad.field in rules.sheet and rules.sheet[bad.field].kind is float:
            problem += " If a spreadsheet turned a fraction into a date, write 0.5 for 1/2."
        where = f"column {quote(heading)}" if heading else bad.field
        raise Refusal(f"{sheet.location}, {where}: {problem} Nothing was imported.") from None
    except Refusal as refusal:
        raise Refusal(f"{sheet.location}: {refusal} Nothing was imported.") from None


def _blanks(rules: Ruleset) -> dict[str, str]:
    """What an empty cell means, for the scores that a new character may lack."""
    return {name: field.blank for name, field in rules.sheet.items() if field.blank}


def _read(party: Party, sheet: Sheet) -> tuple[Character | None, dict[str, object]]:
    """Whose sheet it is, if anyone's, and its values, with those of theirs that the file cannot hold."""
    fields = characters.read_fields(party.rules, sheet.fields)
    if not (character := party.named(str(fields.get("name", "")))):
        return None, characters.read_fields(party.rules, _blanks(party.rules)) | fields
    fields["name"] = character.name
    for name, value in fields.items():
        if sheet.save and isinstance(value, dict):
            fields[name] = getattr(character, name) | value
    if listed := cast(tuple[Effect, ...], fields.get("effects")):
        effects = {name_key(effect.name): effect for effect in (*character.effects, *listed)}
        if len(effects) > MAX_EFFECTS:
            raise BadField("effects", f"With these, {character.name} would have more than {MAX_EFFECTS}.")
        fields["effects"] = tuple(effects.values())
    return character, fields


def _left_alone(rules: Ruleset, sheet: Sheet, character: Character) -> Iterator[str]:
    """Where the sheet, now that it is imported, still differs from the file."""
    given, now = characters.read_fields(rules, sheet.fields), characters.sheet_of(rules, character)
    lists = [name for name, field in rules.sheet.items() if field.kind is dict]
    covered = (*_blanks(rules), *lists) if sheet.save else sheet.headings
    if kept := [
        f"{field} {value}"
        for field, value in now.items()
        if field in covered and value != "0" and given.get(field) != getattr(character, field)
    ]:
        yield f"{character.name} keeps more than the file gives: {' · '.join(kept)}."
    if sheet.save and sheet.save.wounds != character.wounds:
        tracks = zip(rules.tracks, sheet.save.wounds, strict=True)
        wounds = ", ".join([f"{rules.wound_fields[track].label} {amount}" for track, amount in tracks])
        yield (
            f"The file's wounds ({wounds}): only a new character takes them. "
            f"A GM can change {character.name}'s with /wound set."
        )


def _hidden(draft: Draft, roster: Roster) -> Doubt | None:
    if not (hidden := [sheet for sheet in roster.sheets if sheet.hidden]):
        return None
    rows = [sheet for sheet in hidden if "name" in sheet.hidden]
    columns = sorted({field for sheet in hidden if sheet not in rows for field in sheet.hidden})

    def visible(sheet: Sheet) -> Sheet | None:
        fields = {field: cell for field, cell in sheet.fields.items() if field not in sheet.hidden}
        headings = {field: text for field, text in sheet.headings.items() if field not in sheet.hidden}
        return None if sheet in rows else replace(sheet, fields=fields, headings=headings, hidden=())

    parts = [f"the {field} column" for field in columns]
    public = some([*parts, *(sheet.location.lower() for sheet in rows)])
    return (
        f"That workbook hides {some([*parts, *(sheet.label for sheet in rows)])}. "
        "Everyone in this channel will see what is imported.",
        {
            "Leave out what is hidden": roster.changing(
                hidden, visible, f"Hidden in the workbook: {public}."
            ),
            "Import that too": roster.changing(hidden, lambda sheet: replace(sheet, hidden=())),
        },
    )


def _newcomers(draft: Draft, roster: Roster) -> list[Sheet]:
    return [sheet for sheet in roster.sheets if sheet.headings and not draft.party.named(sheet.name)]


def _without(roster: Roster, sheets: list[Sheet], reason: str) -> Roster:
    labels = some([sheet.label for sheet in sheets])
    return roster.changing(sheets, lambda _: None, f"{labels[0].upper()}{labels[1:]}: {reason}.")


def _not_a_character(draft: Draft, roster: Roster) -> Doubt | None:
    if not (doubted := [sheet for sheet in _newcomers(draft, roster) if sheet.doubt]):
        return None
    doubt = doubted[0].doubt
    alike = [sheet for sheet in doubted if sheet.doubt == doubt]
    yes, no = (
        ("They are characters", "Leave them out") if alike[1:] else ("It is a character", "Leave it out")
    )
    return f"The scores in {some([sheet.label for sheet in alike])} may be {doubt}.", {
        yes: roster.changing(alike, lambda sheet: replace(sheet, doubt="")),
        no: _without(roster, alike, doubt),
    }


def _unfinished(draft: Draft, roster: Roster) -> Doubt | None:
    """A row with a score missing may be a note, such as `Rations, 12`."""
    for field in [field for field in draft.party.rules.required if field not in _blanks(draft.party.rules)]:
        lacking = [s for s in _newcomers(draft, roster) if field in s.headings.keys() - s.fields.keys()]
        if 0 < len(lacking) < len(roster.sheets):
            gap = f"nothing in column {quote(lacking[0].headings[field])}"
            return (
                f"There is {gap} for {some([sheet.label for sheet in lacking])}. "
                "A new character needs a value there: fill it in, and send the file again.",
                {"Import the others": _without(roster, lacking, gap)},
            )
    return None


def _no_column(draft: Draft, roster: Roster) -> Doubt | None:
    """An empty cell means untrained, but a missing column may only be misspelled."""
    rules = draft.party.rules
    others = {*rules.required} - _blanks(rules).keys()
    for name, blank in _blanks(rules).items():
        complete = [sheet for sheet in _newcomers(draft, roster) if others <= sheet.headings.keys()]
        if lacking := [sheet for sheet in complete if name not in {*sheet.headings, *sheet.fields}]:
            untrained = roster.changing(lacking, methodcaller("with_fields", **{name: blank}))
            return (
                f"That roster has no {name} column. "
                "Add one and send it again, unless they are all untrained.",
                {"They are untrained": untrained},
            )
    return None


def _ask_about_column(roster: Roster, sheets: list[Sheet], field: Field, lookalike: Lookalike) -> Doubt:
    name, column = field.name, f"Column {quote(sheets[0].headings[field.name])}"

    def as_it_is(sheet: Sheet) -> Sheet:
        return replace(sheet, unclear=tuple([other for other in sheet.unclear if other != name]))

    def converted(sheet: Sheet) -> Sheet:
        return as_it_is(sheet).with_fields(**{name: str(lookalike.convert(sheet.fields[name]))})

    answers = {f"It is the {field.label}": roster.changing(sheets, as_it_is)}
    question = f"{column} may hold {lookalike.name}. A sheet needs {field.hint[0].lower()}{field.hint[1:]}."
    with suppress(Refusal):
        note = f"{column}: read as {lookalike.name}. {lookalike.caveat}"
        answers[f"They are {lookalike.name}"] = roster.changing(sheets, converted, note)
        question += f"\n{lookalike.caveat}"
    return question, answers


def _unclear_column(draft: Draft, roster: Roster) -> Doubt | None:
    for name, field in draft.party.rules.sheet.items():
        sheets = [sheet for sheet in roster.sheets if name in sheet.unclear and name in sheet.fields]
        lookalike = field.lookalike
        if lookalike and any(lookalike.always or lookalike.suspect(sheet.fields[name]) for sheet in sheets):
            return _ask_about_column(roster, sheets, field, lookalike)
    return None


def _may_be_someone_else(draft: Draft, sheet: Sheet) -> bool:
    """A roster is the party's own list. A save is one person's, who may not know that the name is taken."""
    with _saying_where(draft.party.rules, sheet):
        character, fields = _read(draft.party, sheet)
    if not character or sheet.confirmed:
        return False
    changed = {field for field, value in fields.items() if getattr(character, field) != value}
    scores, anothers = {*draft.party.rules.required}, character.owner not in (None, draft.actor.id)
    if sheet.save and not (draft.actor.is_gm or draft.actor.owns(character)):
        return True
    if sheet.save and changed:
        return sheet.save.unnamed or character.dead or len(changed & scores) > 1
    return (anothers or character.dead) and draft.actor.is_gm and scores <= changed


def _namesake(draft: Draft, roster: Roster) -> Doubt | None:
    party = draft.party
    for sheet in roster.sheets:
        if _may_be_someone_else(draft, sheet) and (character := party.named(clean_name(sheet.name))):
            taken = {name_key(one.name) for one in roster.sheets}
            numbered = (f"{character.name[: MAX_NAME - 4].strip()} {number}" for number in count(2))
            free = next(name for name in numbered if not (party.named(name) or name_key(name) in taken))
            answers = {f"Add as {free}": roster.changing([sheet], partial(Sheet.with_fields, name=free))}
            if yours := draft.actor.is_gm or draft.actor.owns(character):
                answers[f"Update {character.name}"] = roster.changing(
                    [sheet], lambda one: replace(one, confirmed=True)
                )
            needed = party.rules.required
            ours = listing(f"{field} {show_field(getattr(character, field))}" for field in needed)
            theirs = listing(f"{field} {sheet.fields.get(field, 0)}" for field in needed)
            return (
                f"{character.name} is already in this party, with {ours}"
                f"{when(not yours, ', and is not your character')}.\n"
                f"{sheet.location} has {theirs}, and may be someone else."
                + when(len(roster.sheets) == 1, "\nThe name option of /character import picks another name."),
                answers,
            )
    return None


def _apply(draft: Draft, roster: Roster) -> tuple[list[str], list[str]]:
    """Returns the names whose sheets did not change, and what was left alone."""
    locations: dict[str, str] = {}
    unchanged, left_alone = list[str](), list[str]()
    for sheet in roster.sheets:
        with _saying_where(draft.party.rules, sheet):
            character, fields = _read(draft.party, sheet)
            name = str(fields.get("name", ""))
            if (first := locations.setdefault(name_key(name), sheet.location)) != sheet.location:
                raise BadField("name", f"{name} is also in {first.lower()}.")
            if not character:
                characters.add(draft, fields, wounds=sheet.save.wounds if sheet.save else ())
                continue
            if not characters.edit(draft, character, fields):
                unchanged.append(character.name)
            left_alone += _left_alone(draft.party.rules, sheet, character)
    return unchanged, left_alone


def import_roster(draft: Draft, roster: Roster, again: Callable[[Roster], Intent]) -> None:
    """`again` makes the same request with another roster, which is how a question is answered."""
    if not roster.sheets:
        raise Refusal("That roster has no characters.")
    for find_doubt in (_hidden, _not_a_character, _unfinished, _no_column, _unclear_column, _namesake):
        if doubt := find_doubt(draft, roster):
            text, answers = doubt
            raise Question(text, [(label, again(one)) for label, one in answers.items() if one.sheets])
    unchanged, left_alone = _apply(draft, roster)
    ignored = [*left_alone, *roster.left_out][:MAX_IGNORED]
    if not draft.events:
        if any(sheet.save and sheet.save.unnamed for sheet in roster.sheets):
            ignored.append("If this is another character, send the file again with the name option.")
        raise Refusal("\n".join([f"That changes nothing for {some(unchanged)}.", *ignored]))
    draft.log(Imported(sheets=len(draft.events), unchanged=unchanged, ignored=ignored))


class ImportSheets(Action, frozen=True, kw_only=True):
    who: ClassVar = "owner"
    doing: ClassVar = "import sheets"

    ruleset: str
    roster: Roster
    name: str | None = None  # for its one character

    def _renamed(self) -> Roster:
        if self.name is None:
            return self.roster
        if len(sheets := self.roster.sheets) != 1:
            raise Refusal(f"The name option is for a file with one character, and this has {len(sheets)}.")
        sheet = sheets[0].with_fields(name=clean_name(self.name))
        sheet = replace(sheet, save=sheet.save and replace(sheet.save, unnamed=False))
        return replace(self.roster, sheets=(sheet,))

    def relies_on(self, party: Party) -> object:
        namesakes = [party.named(sheet.name) for sheet in self._renamed().sheets]
        return [one and (one.id, characters.sheet_of(party.rules, one)) for one in namesakes]

    def apply(self, draft: Draft) -> None:
        if draft.party.ruleset != self.ruleset:
            raise Refusal("This channel's party changed while I read the file. Send it again.")
        import_roster(draft, self._renamed(), lambda roster: replace(self, roster=roster, name=None))

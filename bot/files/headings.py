"""Which column of a roster holds which field of a sheet."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice

from bot.files.tables import Cells, Row
from bot.model.fields import Field
from bot.rulesets import rules_of
from bot.text.names import name_key
from bot.text.phrases import listing, quote
from bot.text.refusal import Refusal

# A field's columns, best first. Only `name` can have more than one.
Columns = Mapping[str, list[int]]

TITLE_ROWS = 100


@cache
def _meanings(ruleset: str) -> dict[str, tuple[int, str]]:
    """Each heading's rank and field. Of two columns for one field, that with the lower rank is read."""
    return {
        word: (rank, name)
        for name, field in rules_of(ruleset).fields.items()
        for rank, words in enumerate(field.headings or (_word(name),))
        for word in words.split()
    }


def _word(heading: str) -> str:
    return re.sub(r"\(.*|[\W_]", "", name_key(heading[:200]))


def field_of(heading: str, ruleset: str) -> str:
    return _meanings(ruleset).get(_word(heading), (0, ""))[1]


def is_unclear(heading: str, field: Field) -> bool:
    """Whether a column of this field's, so headed, may hold its lookalike."""
    return field.lookalike is not None and _word(heading) in field.lookalike.headings.split()


def clear_heading(field: Field) -> str:
    return field.label.lower().replace(" ", "_") if is_unclear(field.name, field) else field.name


def _fields(cells: Cells, ruleset: str) -> set[str]:
    return {field_of(heading, ruleset) for heading in cells.values()} - {""}


def is_full_header(cells: Cells, ruleset: str) -> bool:
    return _fields(cells, ruleset) >= {"name", *rules_of(ruleset).required}


def find_header(rows: Iterable[Row], ruleset: str, needs: Iterable[str] = ("name",)) -> Row | None:
    """The first row that names two fields of a sheet."""
    for row in islice(rows, TITLE_ROWS):
        if len(fields := _fields(row.cells, ruleset)) > 1 and fields >= {*needs}:
            return row
    return None


def _check_ruleset(cells: Cells, ruleset: str) -> None:
    rules = rules_of(ruleset)
    if foreign := rules.foreign_roster(set(map(_word, cells.values()))):
        raise Refusal(
            f"That is {foreign}, and this is a {rules.title} party, whose rosters have "
            f"the columns {listing(['name', *rules.required])}."
        )


def columns_of(header: Cells, ruleset: str) -> Columns:
    _check_ruleset(header, ruleset)
    found: dict[tuple[int, str], list[int]] = {}
    for column, heading in header.items():
        if meaning := _meanings(ruleset).get(_word(heading)):
            found.setdefault(meaning, []).append(column)
    columns: dict[str, list[int]] = {}
    for (_, field), (first, *twins) in sorted(found.items()):
        if field in columns and (twins or field != "name"):
            continue
        if twins:
            raise Refusal(
                f"Columns {quote(header[first])} and {quote(header[twins[0]])} both mean {field}. Keep one."
            )
        columns.setdefault(field, []).append(first)
    return columns

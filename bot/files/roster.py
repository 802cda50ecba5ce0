"""Rosters: one character a row, under columns named like the options of /character add."""

import csv
import datetime
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.errors import Refusal
from bot.files import generator
from bot.files.decoding import decode
from bot.files.limits import check_upload
from bot.files.tables import Row, text_rows, workbook_sheets
from bot.game.party import MAX_CHARACTERS
from bot.game.roster import Sheet, readers
from bot.game.samples import SHEETS
from bot.rules import RULESETS, RulesetName
from bot.text import listing, name_key, quote

_ALIASES = {
    "name": ("character", "charactername", "char", "pc", "streetname", "runner"),
    "survival": ("wildernesssurvival", "survivalskill", "survivalscore", "surv"),
    "st": ("strength", "str"),
    "body": ("bod",),
    "willpower": ("wil", "will", "wp"),
    "talent": ("survivaltalent", "talentforsurvival"),
    "shelter": ("shelterspecialism",),
    "underground": ("survivingunderground",),
    "specialisms": ("specialism", "specialization", "specializations", "specialisation", "specialisations"),
    "gear": ("campinggear",),
    "clothing": ("clothes", "wrongclothing"),
    "dice": ("riskeddice",),
}
_FIELD_OF = {alias: field for field, aliases in _ALIASES.items() for alias in aliases}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez|ene|abr|fév|avr)\w*\.?"
_DATE = re.compile(
    rf"\d+[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d+|\d+([-./])\d+\1\d+(?:[ T][\d:]+)?", re.IGNORECASE
)
_FOOTERS = ("total", "totals", "grandtotal", "sum", "average")
_BLANK = ("", "-", "–", "—")


class Roster(NamedTuple):
    sheets: list[Sheet]
    ignored: list[str]


def _field(heading: object) -> str:
    word = re.sub(r"\(.*|[\W_]", "", name_key(str(heading)[:200]))
    return _FIELD_OF.get(word, word)


def _is_header(cells: Iterable[object]) -> bool:
    fields = set(map(_field, cells))
    return "name" in fields and any(fields & rules.sheet.keys() for rules in RULESETS.values())


def _columns(header: Row, ruleset: RulesetName) -> dict[str, int]:
    known = readers(RULESETS[ruleset])
    columns: dict[str, int] = {}
    for index, heading in enumerate(header):
        if (field := _field(heading)) in columns:
            raise Refusal(
                f"Columns {quote(header[columns[field]])} and {quote(heading)} both mean {field}. Keep one."
            )
        if field in known:
            columns[field] = index
    return columns


def _must_not_be_date(cell: object, where: str) -> None:
    if isinstance(cell, datetime.date) or _DATE.fullmatch(str(cell)[:40]):
        raise Refusal(
            f"{where}: {quote(cell)} is a date. The spreadsheet has probably turned a fraction such as 1/2 "
            "into one. Format the column as text, or write 0.5. Nothing was imported."
        )


def _read_table(rows: Iterable[Row], ruleset: RulesetName) -> Roster | None:
    numbered = enumerate(rows, 1)
    header = next((row for _, row in numbered if _is_header(row)), None)
    if header is None:
        return None
    columns, sheets = _columns(header, ruleset), list[Sheet]()
    labels = {field: f"column {quote(header[index])}" for field, index in columns.items()}
    unused = {index for index, heading in enumerate(header) if heading != ""} - set(columns.values())
    width = max(index for index, heading in enumerate(header) if heading != "") + 1
    for number, row in numbered:
        fields = {
            field: row[index]
            for field, index in columns.items()
            if index < len(row) and row[index] not in _BLANK
        }
        if not fields or row == header:
            continue
        if len(row) > len(header) and any(cell != "" for cell in row[width:]):
            raise Refusal(
                f"Row {number} has more cells than the header. Put quotes around a value that contains "
                "the separator, such as a decimal comma. Nothing was imported."
            )
        unused |= {index for index, cell in enumerate(row) if cell != ""} - set(columns.values())
        for field in fields.keys() - {"name"}:
            _must_not_be_date(fields[field], f"Row {number}, {labels[field]}")
        sheets.append(Sheet(fields, f"Row {number}", labels))
        if len(sheets) > MAX_CHARACTERS:
            raise Refusal(
                f"That roster has more than {MAX_CHARACTERS} characters, which is all that a party holds."
            )
    ignored = [f"column {quote(header[i]) if header[i] != '' else i + 1}" for i in sorted(unused)]
    while len(sheets) > 1 and (footer := _field(sheets[-1].fields.get("name", ""))) in _FOOTERS:
        ignored.append(f"{sheets.pop().place.lower()} ({footer})")
    if not sheets:
        raise Refusal("That roster has a header, but no characters under it.")
    return Roster(sheets, ignored)


def read_characters(data: bytes, ruleset: RulesetName, locale: str = "") -> Roster:
    """Read a roster or a generator's file. The contents say which, whatever the file is called."""
    check_upload(len(data))
    tables: Iterable[Iterable[Row]]
    if data.startswith(b"PK\x03\x04"):
        tables = workbook_sheets(data)
    elif "\0" in (text := decode(data, locale)):
        raise Refusal("That is not a roster. Send CSV, TSV or xlsx, or the character generator's JSON.")
    elif re.match(r"\s*[{\[]", text):
        sheet, ignored = generator.read_character(text, ruleset)
        return Roster([sheet], ignored)
    else:
        tables = [text_rows(text, lambda line: _is_header(re.split(r"[,;\t|]", line)))]
    for table in tables:
        if roster := _read_table(table, ruleset):
            return roster
    raise Refusal(
        f"I found no header row with the columns {listing(['name', *RULESETS[ruleset].required])}. "
        "Use /character import with no file to get an example."
    )


def example(ruleset: RulesetName) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, ["name", *RULESETS[ruleset].sheet], lineterminator="\n")
    writer.writeheader()
    writer.writerows(SHEETS[ruleset])
    return text.getvalue().encode()

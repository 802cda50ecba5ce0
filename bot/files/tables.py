"""Rows of cells from a CSV, TSV or xlsx file."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from bot.errors import Refusal
from bot.files.limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE, MAX_ROWS, MAX_WORKBOOK, MIB

Row = list[object]
# The rows that are not empty, each with its number.
Table = Iterator[tuple[int, Row]]

_SEPARATORS = ",;\t|"
_END = "\uffff"  # not a character, so no file has it
_XML_TAGS_A_CELL = 5
_SHEET_TAG = re.compile(rb"<(?:\w+:)?sheet\s")


def _table(rows: Iterable[Iterable[object]]) -> Table:
    for number, row in enumerate(islice(rows, MAX_ROWS), 1):
        cells = [
            "" if c is None else c.strip() if isinstance(c, str) else c for c in islice(row, MAX_COLUMNS)
        ]
        if cells.count("") < len(cells):
            yield number, cells


def _separated(text: str, separator: str) -> Table:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    try:
        for number, row in _table(reader):
            if row == [_END]:
                return
            if str(row[-1]).endswith(_END):
                raise Refusal(
                    f"Row {number} opens a quote that is never closed, which hides the rows below it."
                )
            yield number, row
    except csv.Error as error:
        raise Refusal(f"That file cannot be read as a table: {error}.") from None
    if re.search(r"\w", lines.read()):
        raise Refusal(f"That file has more than {MAX_ROWS:,} rows.")


def text_table(text: str, has_header: Callable[[Table], bool]) -> Table:
    """The separator is the one that yields a header. Titles and decimal commas mislead any other guess."""
    if re.search(rf"(?:\A|[\r\n])[^\r\n]{{{MAX_LINE}}}", text):
        raise Refusal(f"That file cannot be read as a table: it has a line of over {MAX_LINE:,} characters.")
    for separator in _SEPARATORS:
        with suppress(Refusal):
            if has_header(_separated(text, separator)):
                return _separated(text, separator)
    return iter(())


def _check_size(data: bytes) -> None:
    advice = "Save the roster in a workbook of its own."
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never returns more of a member than the size that it declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
            raise Refusal(f"That workbook inflates past {MAX_WORKBOOK // MIB} MiB. {advice}")
        parts = [archive.open(member).read(member.file_size) for member in archive.infolist()]
    cells = sum(part.count(b"<") for part in parts) // _XML_TAGS_A_CELL
    sheets = sum(len(_SHEET_TAG.findall(part)) for part in parts)
    if cells * max(1, sheets / 10) > MAX_CELLS:  # opening a workbook can cost its size again for each sheet
        raise Refusal(f"That workbook has too many cells or sheets. {advice}")


def workbook_tables(data: bytes) -> Iterator[Table]:
    """The visible sheets, the active one first."""
    import openpyxl  # slow to import, and seldom needed

    try:
        _check_size(data)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)[:20]:
            yield iter(list(_table(sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS, values_only=True))))
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do
        raise Refusal("That is not an xlsx workbook that I can read. Save it as xlsx or CSV.") from None

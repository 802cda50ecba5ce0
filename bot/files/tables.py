"""Rows of cells from a CSV, TSV or xlsx file."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bot.errors import Refusal
from bot.files.limits import MAX_COLUMNS, MAX_ROWS, MAX_WORKBOOK, MIB

Row = list[object]

_SEPARATORS = ",;\t|"


def _limited(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        cells = [
            cell.strip() if isinstance(cell, str) else "" if cell is None else cell
            for cell in islice(row, MAX_COLUMNS + 1)
        ]
        if len(cells) > MAX_COLUMNS and cells[-1] != "":
            raise Refusal(f"Row {number} has more than {MAX_COLUMNS} columns.")
        if number > MAX_ROWS:
            raise Refusal(f"That file has more than {MAX_ROWS:,} rows, counting empty ones.")
        yield cells


def text_rows(text: str, looks_like_header: Callable[[str], bool]) -> Iterator[Row]:
    """The header line alone shows the separator, since titles and decimal commas would mislead."""
    lines = io.StringIO(text, newline=None)
    header = next((line for line in islice(lines, MAX_ROWS) if looks_like_header(line[:4000])), "")
    lines.seek(0)
    try:
        separator = (
            csv.Sniffer().sniff(header[:1000].replace('"', "").replace("'", ""), _SEPARATORS).delimiter
        )
    except csv.Error:
        return
    try:
        yield from _limited(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal(f"That file cannot be read as a table: {error}.") from None


def workbook_sheets(data: bytes) -> list[list[Row]]:
    """The visible sheets, the active one first."""
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never inflates a member past the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
                raise Refusal(
                    f"That workbook inflates past {MAX_WORKBOOK // MIB} MiB. Save the roster on its own."
                )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = sorted(
                (s for s in book.worksheets if s.sheet_state == "visible"), key=lambda s: s is not book.active
            )
            return [
                list(_limited(sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)))
                for sheet in sheets[:10]
            ]
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do
        raise Refusal("That is not an xlsx workbook that I can read. Save it as xlsx or CSV.") from None

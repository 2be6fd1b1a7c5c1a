"""A table as a spreadsheet saves it: any delimiter, titles above the header, local numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from bot.sources import cells
from bot.sources.errors import SourceError

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 100
# Terminal colour codes, and marks that have no width.
INVISIBLE = r"\x1b\[[0-9;]*m|[\u200b\u200e\u200f\u2060\ufeff]"
ZIP_MAGIC = "PK\x03\x04"


def read_sheet(
    content: str,
    headings: Mapping[str, Sequence[str]],
    required: Sequence[str],
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line number. `headings` gives the spellings of each column."""
    if content.startswith(ZIP_MAGIC):
        raise SourceError("this is a workbook: save it as CSV")
    lines = io.StringIO(content.rstrip("\x1a\x00"))
    header_line, delimiter, header = _find_header(lines, headings, required)
    places = _places(header, headings)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    line = header_line + 1
    try:
        for raw in reader:
            row = [_clean(cell) for cell in raw] + [""] * (len(header) - len(raw))
            named = {column: row[place] for column, place in places.items()}
            is_comment = row[0].startswith(("#", "```")) and not any(row[1:])
            if any("\n" in cell and cell.count(delimiter) >= len(required) for cell in raw):
                raise SourceError(f"line {line}: a quotation mark is never closed")
            if any(row[len(header) :]):
                raise SourceError(
                    f"line {line}: more cells than headings; quote any with {delimiter!r} in it"
                )
            if any(named.values()) and row[: len(header)] != header and not is_comment:
                yield line, named
            line = header_line + reader.line_num + 1
    except csv.Error:
        raise SourceError(f"line {line}: a quotation mark is never closed") from None


def read_number(cell: str, *, may_have_thousands: bool) -> float:
    """Takes a decimal point or comma. Raises ValueError where the figure could be either."""
    if not may_have_thousands and cell.isascii() and cell.replace(".", "", 1).isdecimal():
        return float(cell)
    figure = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", cell).replace("−", "-")
    if may_have_thousands and re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", figure):
        raise ValueError(f"{cells.quoted(cell)} is ambiguous: write it with no thousands separator")
    if re.fullmatch(r"[-+]?\d{1,3}(,\d{3})+\.\d+", figure):
        figure = figure.replace(",", "")
    elif re.fullmatch(r"[-+]?\d{1,3}(\.\d{3})+,\d+", figure):
        figure = figure.replace(".", "")
    value = None if "_" in figure else cells.number(figure.replace(",", "."))
    if value is None:
        raise ValueError(f"{cells.quoted(cell)} is not a number")
    return value


def _find_header(
    lines: io.StringIO, headings: Mapping[str, Sequence[str]], required: Sequence[str]
) -> tuple[int, str, list[str]]:
    nearest: tuple[int, list[str]] = (1, list(required))
    for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
        for delimiter in DELIMITERS:
            reader = csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=False)
            header = [_clean(cell).strip('"') for cell in next(reader, [])]
            places = _places(header, headings)
            missing = [column for column in required if column not in places]
            if not missing:
                _refuse_twins(header, places, number)
                return number, delimiter, header
            if len(missing) < len(nearest[1]):
                nearest = (number, missing)
    raise SourceError(
        f"line {nearest[0]}: the header has no column named {' or '.join(nearest[1])}"
    )


def _places(header: Sequence[str], headings: Mapping[str, Sequence[str]]) -> dict[str, int]:
    # A unit may follow a heading, as in "Score (%)".
    names = [cells.slug(heading.partition("(")[0]) for heading in header]
    return {
        column: names.index(found)
        for column, spellings in headings.items()
        if (found := next((spelling for spelling in spellings if spelling in names), None))
    }


def _refuse_twins(header: Sequence[str], places: Mapping[str, int], line: int) -> None:
    names = [heading.casefold() for heading in header]
    for column, place in places.items():
        if names.count(names[place]) > 1:
            raise SourceError(f"line {line}: two columns are named {column}")


def _clean(cell: str) -> str:
    # Most cells need none of this, and a file can hold a million.
    if cell.isascii() and cell.isprintable() and not cell.startswith(("'", "=")):
        return " ".join(cell.split())
    cell = re.sub(INVISIBLE, "", unicodedata.normalize("NFC", cell))
    # Spreadsheets mark text with a leading apostrophe, or write it as a formula.
    return " ".join(re.sub(r"""^(?:'|="(.*)"$)""", r"\1", cell).split())

"""Delimited text as people and spreadsheets save it. Every CSV-like format is read through here.

A sheet copes with any common separator, a title above the header, the header's case and spacing,
empty rows and decimal commas. What is ambiguous is an error that names the line.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from schedlab.core.errors import InputError, at_line
from schedlab.traces.parsing import parse_values, quoting
from schedlab.traces.parsing.text import peek, read_utf8, utf8_pieces

Columns = Mapping[str, Sequence[str]]  # our name for a column -> other names that it goes by

_SEPARATORS = ";,\t|"
_HEADER_WITHIN = 50  # lines


@dataclass(frozen=True)
class Sheet:
    """The wanted columns as stripped text, indexed by line number."""

    path: Path
    text: pd.DataFrame
    separator: str
    headings: Mapping[str, str] = field(default_factory=dict)  # of each column, as it is written

    def __contains__(self, column: str) -> bool:
        return column in self.text

    def __getitem__(self, column: str) -> pd.Series:
        return self.text[column]

    def refuse(self, bad: Any, column: str, cause: str) -> None:
        """Raise for the first row where `bad` holds, quoting its cell."""
        parse_values.refuse(self.path, self.text[column], bad, cause)

    def numbers(self, column: str, *, required: bool = False) -> pd.Series:
        """A column as floats. Blank cells are NaN, unless a value is required."""
        values = parse_values.numbers(self.path, self.text[column], self.separator)
        if required:
            self.refuse(values.isna(), column, "is missing")
        return values

    def times(self, column: str, *, or_ms: bool = False) -> pd.Series:
        """A column of dates, or of plain seconds, as seconds since 1970. Blank cells are NaN."""
        return parse_values.times(self.path, self.text[column], self.separator, or_ms=or_ms)


def has_header(path: Path, required: Columns) -> bool:
    """Whether a file starts like a sheet with most of these columns.

    Most is enough, so that a file which lacks one gets a message that says which.
    """
    _, _, names = _best_header(peek(path).splitlines(), required)
    return len(_positions(names, required)) > len(required) / 2


def header_of(path: Path, required: Columns) -> list[str]:
    """The names in the header that has these columns."""
    _, _, names = _best_header(peek(path, 1 << 20).splitlines(), required)
    return [name.strip() for name in names if name.strip()]


def read_sheet(
    path: Path, required: Columns, optional: Columns | None = None, *, few: Sequence[str] = ()
) -> Sheet:
    """Read the named columns of a file that has a header.

    Columns that take `few` values come as categoricals, which saves much memory in a long file.
    """
    return next(sheets_of(path, [(0, read_utf8(path))], required, optional or {}, few))


def read_in_pieces(
    path: Path, required: Columns, optional: Columns, *, few: Sequence[str] = ()
) -> Iterator[Sheet]:
    """`read_sheet` for a file that may be too long to hold as text."""
    return sheets_of(path, utf8_pieces(path), required, optional, few)


def sheets_of(
    path: Path,
    pieces: Iterable[tuple[int, bytes]],
    required: Columns,
    optional: Columns,
    few: Sequence[str] = (),
) -> Iterator[Sheet]:
    """A sheet for each piece of text, which comes after the number of lines before it."""
    for lines_before, data in pieces:
        if not lines_before:
            row, separator, names = _best_header(_top(data), required)
            found = _positions(names, {**required, **optional})
            if missing := [column for column in required if column not in found]:
                raise at_line(path, row + 1, f"no column named {' or '.join(missing)}")
            others = {_plain(name) for i, name in enumerate(names) if i not in found.values()}
            for column, position in found.items():
                if _plain(names[position]) in others:
                    raise at_line(path, row + 1, f"two columns are named {column}")
        skip = 0 if lines_before else row + 1
        sheet = _parse(path, data, separator, len(names), found, skip, few, lines_before)
        # Exports that were joined end to end repeat their header.
        repeated = np.logical_and.reduce([sheet[c] == names[i].strip() for c, i in found.items()])
        text = sheet.text[~repeated] if repeated.any() else sheet.text
        headings = {column: names[position].strip() for column, position in found.items()}
        yield Sheet(path, text, separator, headings)


def read_headerless(path: Path, fields: Sequence[str], keep: Sequence[str] = ()) -> Sheet:
    """Read a file whose rows have exactly `fields`, keeping all of them or those in `keep`."""
    data = read_utf8(path)
    top = _top(data)
    for row, line in enumerate(top):
        for separator in _SEPARATORS:
            values = _split(line, separator)
            # Spreadsheets pad a title to the table's width, and some end each row in a separator.
            is_title = not any(values[1:])
            if len(values) >= len(fields) and not any(values[len(fields) :]) and not is_title:
                _refuse_rows_above(path, top[:row], separator, len(fields))
                found = {name: fields.index(name) for name in keep or fields}
                return _parse(path, data, separator, len(values), found, skip=row)
    raise at_line(path, 1, f"expected {len(fields)} fields: {', '.join(fields)}")


def _refuse_rows_above(path: Path, lines: Sequence[str], separator: str, width: int) -> None:
    """A line with a number among its fields is a damaged row, and must not pass for a title."""
    for row, line in enumerate(lines):
        values = _split(line, separator)
        if any(re.fullmatch(r"[0-9.]+", value.strip()) for value in values):
            raise at_line(path, row + 1, f"{len(values)} fields where {width} are expected")


def _top(data: bytes) -> list[str]:
    return data[: 1 << 20].decode(errors="ignore").split("\n")[:_HEADER_WITHIN]


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[\s_\-\"()\[\]]+", "", name).lower()


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator), [])
    except csv.Error:
        return []


def _positions(names: Sequence[str], columns: Columns) -> dict[str, int]:
    plain = [_plain(name) for name in names]
    # An exact name comes first, since VMs may be called web-1 and web1.
    found = {name: i for i, name in enumerate(map(str.strip, names)) if name in columns}
    for column, aliases in columns.items():
        for spelling in map(_plain, (column, *aliases)):
            if spelling in plain:
                found.setdefault(column, plain.index(spelling))
    return {column: found[column] for column in columns if column in found}


def _best_header(lines: Sequence[str], required: Columns) -> tuple[int, str, list[str]]:
    """The first line, and its separator, that names the most of the required columns."""
    readings = [
        (row, separator, _split(line, separator))
        for row, line in enumerate(lines[:_HEADER_WITHIN] or [""])
        for separator in _SEPARATORS
    ]
    return max(readings, key=lambda reading: len(_positions(reading[2], required)))


def _parse(
    path: Path,
    data: bytes,
    separator: str,
    width: int,
    found: Mapping[str, int],
    skip: int,
    few: Sequence[str] = (),
    lines_before: int = 0,
) -> Sheet:
    blank: list[int] = []
    ragged: list[Any] = []

    def irregular(row: Any) -> str:
        if row.text.strip(f" \t{separator}"):
            ragged.append(row)
            return "error"
        blank.append(row.number)
        return "skip"

    coded = pa.dictionary(pa.int32(), pa.large_string())
    types = {str(i): coded if c in few else pa.large_string() for c, i in found.items()}
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=[str(position) for position in range(width)],
                skip_rows=skip,
                use_threads=False,  # or rows lose their numbers
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=irregular,
            ),
            pyarrow.csv.ConvertOptions(include_columns=list(types), column_types=types),
        )
    except pa.ArrowInvalid as error:
        starts = quoting.first_lines(path, data, separator, width, skip, lines_before)
        if ragged:
            cause = f"{ragged[0].actual_columns} fields where {width} are expected"
            raise at_line(path, starts[ragged[0].number - skip - 1], cause) from None
        raise InputError(f"{path}: no readable rows ({error})") from None
    text = pd.DataFrame({c: _stripped(table[str(i)].to_pandas()) for c, i in found.items()})
    rows = len(text) + len(blank)
    lines = lines_before + skip + 1 + np.arange(rows)
    if b'"' in data and skip + rows < data.count(b"\n") + (not data.endswith(b"\n")):
        lines = quoting.first_lines(path, data, separator, width, skip, lines_before)
    text.index = pd.Index(np.delete(lines, np.array(blank, dtype=int) - skip - 1), name="line")
    filled = (text != "").any(axis=1)
    return Sheet(path, text if filled.all() else text[filled], separator)


def _stripped(column: pd.Series) -> pd.Series:
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return column.str.strip()
    codes, names = pd.factorize(column.cat.categories.str.strip())
    return pd.Series(pd.Categorical.from_codes(codes, names)[column.cat.codes.to_numpy()])

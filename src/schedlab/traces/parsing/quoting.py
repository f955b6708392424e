"""Quoted cells that span lines. A stray quote makes one too, and would swallow the rows in it."""

import csv
from pathlib import Path

import numpy as np

from schedlab.core.errors import at_line

_CAUSE = "a quote opens here and is not closed in this row, so the next rows would be lost"


def first_lines(
    path: Path, data: bytes, separator: str, width: int, skip: int, lines_before: int
) -> np.ndarray:
    """The line on which each row starts, after the first `skip` lines of `data`."""
    lines = data.decode().removesuffix("\n").split("\n")[skip:]
    reader, starts = csv.reader(lines, delimiter=separator), [0]
    try:
        for _ in reader:
            if reader.line_num > starts[-1] + 1:
                _check(lines[starts[-1] : reader.line_num], separator, width)
            starts.append(reader.line_num)
    except csv.Error:
        cause = _CAUSE if '"' in lines[starts[-1]] else "a cell is too long to be read"
        raise at_line(path, lines_before + skip + 1 + starts[-1], cause) from None
    return lines_before + skip + 1 + np.array(starts[:-1], int)


def _check(lines: list[str], separator: str, width: int) -> None:
    next(csv.reader(lines, delimiter=separator, strict=True))
    if lines[0].count(separator) == lines[-1].count(separator) == width - 1:
        raise csv.Error("two stray quotes, in what are whole rows by themselves")

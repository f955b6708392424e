"""Mending tables whose writer escapes nothing, as sacct and Nextflow do.

Free text, such as a job's script, may then hold the separator or line breaks. A row's other
fields are told from it by their shapes. No line moves: a mended row stays on its first line, and
the lines that it took are left empty.
"""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from schedlab.core.errors import at_line

_MAX_READINGS = 1000  # of one row


class Mender:
    """`shapes` has a pattern for some of the header's `names`, and `free_text` matches others."""

    def __init__(
        self,
        path: Path,
        separator: str,
        names: Sequence[str],
        shapes: Mapping[str, str],
        free_text: str,
    ) -> None:
        self._path, self._separator, self._names = path, separator, names
        self._shapes = [re.compile(shapes[name]) if name in shapes else None for name in names]
        self._free = [n for n, name in enumerate(names) if re.fullmatch(free_text, name)]
        self.skipped: Counter[str] = Counter()  # lines that are no rows
        self.unclear: list[int] = []  # the lines of rows that could not be mended

    def pieces(
        self, pieces: Iterable[tuple[int, bytes]], header_line: int, added: int = 0
    ) -> Iterator[tuple[int, bytes]]:
        """Pieces of text, mended. The file itself lacks the first `added` lines."""
        self._added, held, before = added, b"", 0
        for (_, data), following in itertools.pairwise(itertools.chain(pieces, [(0, b"")])):
            text = held + data.replace(b'"', b"'")  # a quote is only text here
            text += b"" if text.endswith(b"\n") else b"\n"
            ends, whole = self._whole_lines(text)
            first = max(header_line - before, 0)
            # The last whole row may go on in the next piece.
            rows = first + np.flatnonzero(whole[first:])
            done = int(rows[-1]) if following[1] and len(rows) else len(ends)
            cut = ends[done - 1] + 1 if done else 0
            text, held = text[:cut], text[cut:]
            if not whole[first:done].all():
                lines = text.decode().split("\n")
                self._mend(lines, first + np.flatnonzero(~whole[first:done]), first, before)
                text = "\n".join(lines).encode()
            if done:
                yield before, text
            before += done

    def _whole_lines(self, text: bytes) -> tuple[np.ndarray, np.ndarray]:
        """Where each line ends, and whether it has as many fields as the header."""
        characters = np.frombuffer(text, np.uint8)
        ends = np.flatnonzero(characters == ord("\n"))
        so_far = np.searchsorted(np.flatnonzero(characters == ord(self._separator)), ends)
        return ends, np.diff(so_far, prepend=0) == len(self._names) - 1

    def _mend(self, lines: list[str], irregular: np.ndarray, first: int, before: int) -> None:
        width, separator = len(self._names), self._separator
        for row in irregular.tolist():
            line, lines[row] = lines[row], ""
            if not line.strip(f" \t{separator}"):
                continue
            fields, number = line.split(separator), before + row + 1 - self._added
            if row > first and width - 1 in self._free and not self._begins_a_row(fields):
                self.skipped["further line of a row's free text"] += 1
            elif len(fields := self._continued(fields, lines, row + 1)) >= width:
                lines[row] = separator.join(self._regrouped(fields))
                self.unclear += [] if lines[row] else [number]
            elif self._ends_a_row(fields):
                self.skipped["rest of a row, after a line break in free text"] += 1
            else:
                cause = f"{len(fields)} fields where {width} are expected"
                raise at_line(self._path, number, cause)

    def _continued(self, fields: list[str], lines: list[str], row: int) -> list[str]:
        """A row that broke off in free text, joined with the lines from `row` on that finish it."""
        joined, end = list(fields), row
        while self._free and self._free[0] < len(joined) < len(self._names) and end < len(lines):
            rest = lines[end].split(self._separator)
            if len(rest) == len(self._names) and self._fits(rest):
                break
            joined[-1:], end = [f"{joined[-1]} {rest[0]}", *rest[1:]], end + 1
        if len(joined) < len(self._names):
            return fields
        lines[row:end] = [""] * (end - row)
        return joined

    def _fits(self, fields: Sequence[str], start: int = 0) -> bool:
        pairs = zip(fields, self._shapes[start:], strict=False)
        return all(shape.fullmatch(field) for field, shape in pairs if shape)

    def _begins_a_row(self, fields: Sequence[str]) -> bool:
        """Whether a line starts a new row. Even a truncated row must not be taken for text."""
        first = next((n for n, shape in enumerate(self._shapes) if shape), 0)
        whole = len(fields) >= len(self._names)
        return whole or (len(fields) > first + 1 and self._fits(fields[: first + 1]))

    def _ends_a_row(self, fields: Sequence[str]) -> bool:
        start = len(self._names) - len(fields)
        return start in self._free and any(self._shapes[start:]) and self._fits(fields, start)

    def _regrouped(self, fields: Sequence[str]) -> Sequence[str]:
        """A row's fields with any surplus given back to its free text. Empty if nothing fits."""
        if not (surplus := len(fields) - len(self._names)):
            return fields
        if not self._free or math.comb(len(self._free) + surplus - 1, surplus) > _MAX_READINGS:
            return []
        for takers in itertools.combinations_with_replacement(self._free, surplus):
            remaining, extra = iter(fields), Counter(takers)
            reading = [
                "\N{BROKEN BAR}".join(itertools.islice(remaining, 1 + extra[position]))
                for position in range(len(self._names))
            ]
            if self._fits(reading):
                return reading
        return []

"""How much data a dependency carries: the files that the parent writes and the child reads."""

import math
from collections import Counter, defaultdict

from schedlab.traces.tally import NoWork

_MB = 1e6


class Files:
    """Those of one workflow. Where a writer and a reader differ on a size, the writer is right."""

    def __init__(self, adjusted: Counter[str]) -> None:
        self._adjusted = adjusted
        self._written: dict[str, dict[str, float]] = defaultdict(dict)  # task -> file -> bytes
        self._read: dict[str, dict[str, float]] = defaultdict(dict)

    def add(self, task: str, file: str, link: str, size: float) -> None:
        """`link` is input, output or inout. An unknown size is NaN."""
        if (link := link.strip().lower()) in ("input", "inout"):
            self._read[task][file] = size
        if link in ("output", "inout"):
            self._written[task][file] = size
        known = link in ("input", "output", "inout", "none")
        self._adjusted[
            NoWork("transfers of a file that is neither input nor output, left out")
        ] += not known

    def carried_mb(self, parent: str, child: str) -> float:
        written, read, total = self._written[parent], self._read[child], 0.0
        for file in sorted(written.keys() & read.keys()):
            size = read[file] if math.isnan(written[file]) else written[file]
            self._adjusted[NoWork("transfers of a file with a negative size, read as 0")] += (
                size < 0
            )
            self._adjusted[NoWork("transfers of a file without a size, read as 0")] += math.isnan(
                size
            )
            total += size if size > 0 else 0
        return total / _MB

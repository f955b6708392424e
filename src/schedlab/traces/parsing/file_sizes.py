"""Files that one task writes and another reads: each is a dependency, and the data it carries."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import pandas as pd

from schedlab.traces.tables.task_graph import in_cycles
from schedlab.traces.tally import NoWork

Pair = tuple[str, str]  # a parent and its child
_MB = 1e6
_NEGATIVE = NoWork("transfers of a file with a negative size, read as 0")
_UNSIZED = NoWork("transfers of a file without a size, read as 0")


class Files:
    """The files of one workflow. If a writer and a reader disagree on a size, the writer wins."""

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

    def dependencies(self, declared: Iterable[Pair]) -> list[tuple[str, str, float]]:
        """Each parent, child and the MB between them: those declared, and those of the files."""
        pairs = dict.fromkeys(declared)
        parents = defaultdict[str, set[str]](set)
        for parent, child in pairs:
            parents[child].add(parent)
        if implied := [pair for pair in dict.fromkeys(self._implied(parents)) if pair not in pairs]:
            rows, tasks = pd.factorize(pd.Series([t for pair in (*implied, *pairs) for t in pair]))
            cyclic = in_cycles(rows[::2], rows[1::2], len(tasks))
            # A task that is declared to come before the writer reads the file as it was before.
            pairs |= {
                (writer, reader): None
                for (writer, reader), doubtful in zip(implied, cyclic, strict=False)
                if not (doubtful and reader in _ancestors(writer, parents))
            }
        return [(*pair, self._carried_mb(*pair)) for pair in pairs]

    def _implied(self, parents: dict[str, set[str]]) -> Iterator[Pair]:
        writers = defaultdict[str, set[str]](set)
        makers = defaultdict[str, set[str]](set)  # those that do not read it first
        for task, files in self._written.items():
            for file in files:
                writers[file].add(task)
                if file not in self._read[task]:
                    makers[file].add(task)
        for reader, files in self._read.items():
            for file in files:
                # Tasks that all update a file are in no order by that alone.
                sources = (makers if reader in writers[file] else writers)[file]
                if len(sources) > 1:  # branches may reuse a name, and then each reads its own
                    own = sources & parents[reader] or sources & _ancestors(reader, parents)
                    sources = own or sources
                yield from ((writer, reader) for writer in sorted(sources))

    def _carried_mb(self, parent: str, child: str) -> float:
        written, read, total = self._written[parent], self._read[child], 0.0
        for file in sorted(written.keys() & read.keys()):
            size = read[file] if math.isnan(written[file]) else written[file]
            self._adjusted[_NEGATIVE] += size < 0
            self._adjusted[_UNSIZED] += math.isnan(size)
            total += size if size > 0 else 0
        return total / _MB


def _ancestors(task: str, parents: dict[str, set[str]]) -> set[str]:
    found, pending = set[str](), [task]
    while pending:
        new = parents[pending.pop()] - found
        found |= new
        pending += new
    return found

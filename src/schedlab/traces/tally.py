"""Counting the records that are skipped or adjusted, by reason, with their share of the work."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

Marks = Mapping[str, Any]  # reason -> for each job, whether it applies


class NoWork(str):
    """A reason that concerns no work of its own, such as a repeated row or a job's step."""


class WholeVMs(str):
    """A reason whose count is weighed against a trace's VMs, where others count samples."""


class Tally:
    """Counts jobs by reason, on top of earlier counts. A skipped job is not counted again.

    Every share is of the whole log's work, including that of the jobs that were skipped earlier.
    """

    def __init__(
        self,
        work: np.ndarray,
        skipped: Mapping[str, int],
        adjusted: Mapping[str, int] | None = None,
        shares: Mapping[str, float] | None = None,
    ) -> None:
        self._work, self.kept = work, np.ones(len(work), dtype=bool)
        self.skipped, self.adjusted = Counter(skipped), Counter[str](adjusted)
        self.shares = dict(shares or {})
        left = 1 - sum(self.shares.get(reason, 0) for reason in skipped)
        self._total = work.sum() / max(left, np.finfo(float).eps)

    def skip(self, faults: Marks) -> None:
        for reason, faulty in faults.items():
            self._count(self.skipped, reason, faulty)
            self.kept &= ~np.asarray(faulty)

    def adjust(self, reason: str, marked: Any, part: Any = 1) -> None:
        """`part` says how much of each job's work is concerned."""
        self._count(self.adjusted, reason, marked, part)

    def _count(self, counts: Counter[str], reason: str, marked: Any, part: Any = 1) -> None:
        marked = self.kept & np.asarray(marked)
        counts[reason] += int(marked.sum())
        if marked.any() and (work := np.asarray(self._work * part)[marked].sum()) > 0:
            self.shares[reason] = float(work / self._total)

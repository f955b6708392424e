"""A published claim, the test that is fixed for it beforehand, and the verdicts that tests give."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from schedlab.evidence.intervals import Estimate

HOLDS, OTHER_SIZE = "holds", "holds at another size"
NO_EFFECT, CONTRADICTED = "no material effect", "contradicted"
DEPENDS, INCONCLUSIVE, NOT_TESTED = "depends on the trace", "inconclusive", "not tested"
VERDICTS = (HOLDS, OTHER_SIZE, DEPENDS, NO_EFFECT, CONTRADICTED, INCONCLUSIVE, NOT_TESTED)

TOLERANCE = 0.1  # on either side of any published figure
WHOSE = {"source": "", "baseline": " (a baseline's claim)", "ours": " (our wording)"}


@dataclass(frozen=True)
class Effect:
    """That a ratio differs from `none` = 1, or a saving or a difference from 0.

    The claimed side is that of `matters`, the smallest effect that would matter. It tells no effect
    from too wide an interval, and is no bar that a clear effect has to pass.
    """

    none: float
    matters: float
    size: tuple[float, float] | None = None  # the published ratio or saving, as a range

    def verdict(self, estimate: Estimate) -> str:
        least, most = sorted(self.gain(end) for end in (estimate.low, estimate.high))
        if least > 0:
            return HOLDS
        if most < 0:
            return CONTRADICTED
        return NO_EFFECT if most < self.gain(self.matters) else INCONCLUSIVE

    def gain(self, value: float) -> float:
        """How far a value lies from no effect, counted towards the claim."""
        return (value - self.none) * math.copysign(1, self.matters - self.none)

    def share(self, value: float) -> float:
        """An effect on the one scale of all claims: the share that the claimed side saves."""
        if not self.none:
            return value
        return 1 - value if self.matters < self.none else 1 - 1 / value if value else -math.inf

    def against_size(self, value: float) -> str:
        """`larger`, `smaller`, or nothing if it agrees with the published size.

        Effects are compared as logarithms of ratios, so that 99% does not pass for 92%.
        """
        if self.size is None:
            return ""
        ratios = (each if self.none else 1 - each for each in (value, *self.size))
        ours, *theirs = (abs(math.log(ratio)) if ratio > 0 else math.inf for ratio in ratios)
        if ours > (1 + TOLERANCE) * max(theirs):
            return "larger"
        return "smaller" if ours < (1 - TOLERANCE) * min(theirs) else ""

    def __str__(self) -> str:
        side = "above" if self.matters > self.none else "below"
        return f"an effect {side} {self.none:g}, where {self.matters:g} would matter"


@dataclass(frozen=True)
class Margin:
    """That something is close enough: the whole interval lies between these limits."""

    low: float = -math.inf
    high: float = math.inf

    def verdict(self, estimate: Estimate) -> str:
        if self.low <= estimate.low and estimate.high <= self.high:
            return HOLDS
        outside = estimate.high < self.low or estimate.low > self.high
        return CONTRADICTED if outside else INCONCLUSIVE

    def __str__(self) -> str:
        limits = {"at least": self.low, "at most": self.high}
        return "a margin: " + " and ".join(f"{w} {x:g}" for w, x in limits.items() if abs(x) < 1e99)


@dataclass(frozen=True)
class Claim:
    """`origin` says whose claim it is: one of the five sources', a baseline's, or phrased by us.

    `finding` is a sentence in which `{main}` stands for the main estimate, `{so}` for what follows
    from its verdict, and any other name in braces for the estimate of that name, with its
    interval if `[]` follows the name. A part between `<` and `>` is left out if a run lacks one of
    its estimates.
    """

    id: str  # its study, a hyphen and a number
    text: str
    published: str
    statistic: str
    unit: str  # what is resampled
    test: Effect | Margin
    finding: str
    shown: str = ".2f"  # the format of its numbers
    origin: Literal["source", "baseline", "ours"] = "source"
    effect: str = ""  # what an `Effect`'s share is, in the few words of the figure of all effects


def counted(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The ledger's rows without those whose id has a suffix, which test a claim once more."""
    return [row for row in rows if re.fullmatch(r".*-\d+", row["id"])]

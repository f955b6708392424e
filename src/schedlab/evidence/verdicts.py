"""From all the evidence on a claim to its verdict, and the reason for it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from schedlab.evidence.claims import Claim
from schedlab.evidence.intervals import Estimate

REPRODUCED = "reproduced"
PARTLY = "partly reproduced"
NOT_REPRODUCED = "not reproduced"
NOT_TESTED = "not tested"
NOT_SHOWN = "not shown on our data"

MIN_UNITS = 3
_TOO_WIDE = "interval too wide"
_TOO_SMALL = "smaller than claimed"
_DEPENDS_ON = {
    "interpretation": "depends on the interpretation",
    "subset": "depends on the data",
    "measure": "depends on the measure",
}


@dataclass(frozen=True)
class Tuned:
    """A parameter's best value among those `tried`. It cannot go beyond its `limits`."""

    name: str
    best: float
    tried: Sequence[float]
    limits: tuple[float, float] = (-math.inf, math.inf)
    matters: bool = True  # false if another of the values does as well

    @property
    def at_edge(self) -> bool:
        """Whether a wider grid might have found a better value."""
        least, greatest = self.limits
        outermost = least < self.best <= min(self.tried) or max(self.tried) <= self.best < greatest
        return outermost and self.matters

    def row(self) -> dict[str, Any]:
        tried = {"lowest": min(self.tried), "highest": max(self.tried), "tried": len(self.tried)}
        return {"parameter": self.name, "best": self.best, **tried, "at_edge": self.at_edge}


@dataclass(frozen=True)
class Control:
    """A figure that the source prints for a baseline. It shows whether we have its set-up."""

    name: str
    published: float
    measured: Estimate
    tolerance: float = 0.1  # as a share of the published figure

    @property
    def matched(self) -> bool:
        return abs(self.measured.value - self.published) <= self.tolerance * abs(self.published)


@dataclass(frozen=True)
class Evidence:
    """All that a verdict weighs. Every estimate is held to the claim's one test."""

    main: Estimate  # of the whole method, in its best form
    interpretations: Mapping[str, Estimate] = field(default_factory=dict)  # of the source's words
    subsets: Mapping[str, Estimate] = field(default_factory=dict)  # other traces, or one of several
    measures: Mapping[str, Estimate] = field(default_factory=dict)  # what else the claim covers
    tuned: Sequence[Tuned] = ()  # the parameters of both sides
    controls: Sequence[Control] = ()  # for a claim about absolute figures

    def others(self) -> Iterator[tuple[str, str, Estimate]]:
        """The role, name and value of each estimate but the main one."""
        groups = (self.interpretations, self.subsets, self.measures)
        for role, estimates in zip(_DEPENDS_ON, groups, strict=True):
            yield from ((role, name, estimate) for name, estimate in estimates.items())

    def rows(self, claim: Claim) -> list[dict[str, Any]]:
        """The rows of `estimates.csv`."""
        entries = [
            (role, name, estimate, outcome(claim, estimate))
            for role, name, estimate in [("main", claim.statistic, self.main), *self.others()]
        ]
        for control in self.controls:
            name = f"{control.name}, published as {control.published:g}"
            found = "passes" if control.matched else "fails"
            entries.append(("control", name, control.measured, found))
        return [
            {"role": role, "estimate": name, **estimate._asdict(), "outcome": found}
            for role, name, estimate, found in entries
        ]


def _has_interval(estimate: Estimate) -> bool:
    return estimate.units >= MIN_UNITS and estimate.low <= estimate.high


def outcome(claim: Claim, estimate: Estimate) -> str:
    """What one estimate says by itself: `passes`, `fails` or `undecided`."""
    if not _has_interval(estimate):
        return "undecided"
    if claim.test.passes(estimate):
        return "passes"
    return "fails" if claim.test.could_tell(estimate) else "undecided"


def decide(claim: Claim, evidence: Evidence) -> tuple[str, str]:
    """The verdict, and why it is less than `reproduced`."""
    main, test = evidence.main, claim.test
    if not all(control.matched for control in evidence.controls):
        return NOT_TESTED, "set-up not recovered"
    if any(parameter.at_edge for parameter in evidence.tuned):
        return NOT_TESTED, "tuned to the edge of a grid"
    if not _has_interval(main):
        return NOT_TESTED, "too few units for an interval"

    others = [(role, outcome(claim, estimate)) for role, _, estimate in evidence.others()]

    def dependence(found: str) -> list[str]:
        return list(dict.fromkeys(_DEPENDS_ON[role] for role, each in others if each == found))

    open_elsewhere = [f"{_TOO_WIDE} for another estimate"] if dependence("undecided") else []
    if test.passes(main):
        reasons = _against_size(claim, main) + dependence("fails") or open_elsewhere
        return (PARTLY, "; ".join(reasons)) if reasons else (REPRODUCED, "")

    fails, passes_elsewhere = test.could_tell(main), dependence("passes")
    if test.direction_holds(main):
        return PARTLY, "; ".join([_TOO_SMALL if fails else _TOO_WIDE, *passes_elsewhere])
    if not fails and getattr(test, "no_effect", None) is not None:
        # The interval holds both no effect and the claimed one, so its centre's side means nothing.
        return NOT_TESTED, "; ".join([_TOO_WIDE, *passes_elsewhere])
    if passes_elsewhere and not test.points_away(main):
        return PARTLY, "; ".join(passes_elsewhere if fails else [_TOO_WIDE, *passes_elsewhere])
    if not fails:
        return NOT_TESTED, _TOO_WIDE
    return NOT_REPRODUCED, "; ".join([_failure(claim, main), *(passes_elsewhere or open_elsewhere)])


def _against_size(claim: Claim, main: Estimate) -> list[str]:
    """How an effect that is there differs from the published size, or from one that matters."""
    if claim.size is None:
        return [_TOO_SMALL] if claim.test.could_tell(main) else []
    if claim.size[0] <= main.value <= claim.size[1]:
        return []
    no_effect = getattr(claim.test, "no_effect", None) or 0
    larger = abs(main.value - no_effect) > max(abs(end - no_effect) for end in claim.size)
    return [f"{'larger' if larger else 'smaller'} than published"]


def _failure(claim: Claim, main: Estimate) -> str:
    no_effect = getattr(claim.test, "no_effect", None)
    if no_effect is None:
        return "misses the stated margin"
    return "no effect" if main.low <= no_effect <= main.high else "opposite effect"


def in_words(row: Mapping[str, Any]) -> str:
    """A ledger row's verdict for a summary: a null on a substitute is not against the source."""
    is_null_on_substitute = row["verdict"] == NOT_REPRODUCED and row["setting"] == "substitute"
    return NOT_SHOWN if is_null_on_substitute else row["verdict"]

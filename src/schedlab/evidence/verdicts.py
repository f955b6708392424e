"""From the evidence on a claim to its verdict and its finding."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mode
from typing import Any

from schedlab.evidence.claims import (
    CONTRADICTED,
    DEPENDS,
    HOLDS,
    INCONCLUSIVE,
    NO_EFFECT,
    NOT_TESTED,
    OTHER_SIZE,
    TOLERANCE,
    Claim,
    Effect,
)
from schedlab.evidence.intervals import Estimate
from schedlab.evidence.labels import printed

MIN_UNITS = 3
_NAME = re.compile(r"\{(.+?)\}")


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

    @property
    def matched(self) -> bool:
        return abs(self.measured.value - self.published) <= TOLERANCE * abs(self.published)


Estimates = Mapping[str, Estimate]  # by name


@dataclass(frozen=True)
class Evidence:
    """All that was measured for a claim. The verdict comes from `main`, or from `traces`."""

    main: Estimate  # of the whole method in its best form, in the source's own comparison
    traces: Estimates = field(default_factory=dict)  # if too few to be the unit; `main`'s first
    beside: Estimates = field(default_factory=dict)  # other interpretations, measures and subsets
    new_data: Estimates = field(default_factory=dict)  # that had no part in the design
    null: Estimate | None = None  # what a naive model or noise gives, which should fail
    tuned: Sequence[Tuned] = ()  # the parameters of both sides
    controls: Sequence[Control] = ()  # for a claim about absolute figures
    other_data: Estimates = field(default_factory=dict)  # traces that do not decide by themselves
    new_nulls: Estimates = field(default_factory=dict)  # a null on `new_data`, by the same names
    revised: bool = False  # whether an earlier test on these data did not show the effect

    @classmethod
    def by_trace(cls, traces: Estimates, **others: Any) -> "Evidence":
        return cls(next(iter(traces.values())), traces, **others)

    def estimates(self) -> Iterator[tuple[str, str, Estimate]]:
        """The role, name and value of each estimate but the main one."""
        null = {"null": self.null} if self.null else {}
        null |= {f"null, {name}": each for name, each in self.new_nulls.items()}
        roles = {"trace": self.traces, "other data": self.other_data, "new data": self.new_data}
        roles |= {"beside": self.beside}
        for role, estimates in (roles | {"null": null}).items():
            yield from ((role, name, estimate) for name, estimate in estimates.items())

    def rows(self, claim: Claim) -> list[dict[str, Any]]:
        """The rows of `estimates.csv`."""
        entries = [
            (role, name, estimate, outcome(claim, estimate))
            for role, name, estimate in [("main", claim.statistic, self.main), *self.estimates()]
        ]
        for control in self.controls:
            name = f"{control.name}, published as {control.published:g}"
            found = "matched" if control.matched else "missed"
            entries.append(("control", name, control.measured, found))
        return [
            {"role": role, "estimate": name, **estimate._asdict(), "outcome": found}
            for role, name, estimate, found in entries
        ]


def _has_interval(estimate: Estimate) -> bool:
    return estimate.units >= MIN_UNITS and estimate.low <= estimate.high


def outcome(claim: Claim, estimate: Estimate) -> str:
    """What one estimate says by itself, whatever the published size."""
    return claim.test.verdict(estimate) if _has_interval(estimate) else INCONCLUSIVE


def decide(claim: Claim, evidence: Evidence) -> tuple[str, str]:
    """The verdict, and any reason for it that the main interval does not show."""
    if not all(control.matched for control in evidence.controls):
        return NOT_TESTED, "set-up not recovered"
    if any(parameter.at_edge for parameter in evidence.tuned):
        return INCONCLUSIVE, "tuned to the edge of a range"
    each = [outcome(claim, estimate) for estimate in evidence.traces.values()]
    verdict = mode(each or [outcome(claim, evidence.main)])  # of equally many, the first
    if HOLDS in each and {NO_EFFECT, CONTRADICTED} & set(each):
        verdict = DEPENDS
    confirmed = any(_confirms(claim, evidence, name) for name in evidence.new_data)
    if verdict in (HOLDS, DEPENDS) and evidence.revised and not confirmed:
        return INCONCLUSIVE, "only a revised test shows it, and no new data confirm that"
    if verdict == INCONCLUSIVE and not _has_interval(evidence.main):
        return verdict, "too few units for an interval"
    if verdict != HOLDS:
        return verdict, ""
    if evidence.null and claim.test.verdict(evidence.null) == HOLDS:
        return INCONCLUSIVE, "a null passes too"
    if isinstance(claim.test, Effect) and (size := claim.test.against_size(evidence.main.value)):
        return OTHER_SIZE, f"{size} than published"
    return HOLDS, ""


def _confirms(claim: Claim, evidence: Evidence, name: str) -> bool:
    """Whether the claim holds on those new data, and no null does."""
    null = evidence.new_nulls.get(name)
    passes = null and outcome(claim, null) == HOLDS
    return outcome(claim, evidence.new_data[name]) == HOLDS and not passes


def on_new_data(claim: Claim, evidence: Evidence) -> str:
    """What each of the data that no design had seen says, whatever the published size."""
    said = []
    for name, estimate in evidence.new_data.items():
        found = outcome(claim, estimate)
        if found == HOLDS and not _confirms(claim, evidence, name):
            said.append(f"{INCONCLUSIVE} on {name}, where a null passes too")
        else:
            said.append(f"{found} on {name}")
    return "; ".join(said)


def finding(claim: Claim, evidence: Evidence) -> str:
    """The claim's sentence, with this run's numbers."""

    def shown(value: float) -> str:
        return printed(value, f",{claim.shown}") if math.isfinite(value) else "undefined"

    def with_interval(each: Estimate) -> str:
        interval = f" [{shown(each.low)}, {shown(each.high)}]" if _has_interval(each) else ""
        return shown(each.value) + interval

    words = {"main": with_interval(evidence.main), "so": _consequence(claim, evidence.main)}
    for _, name, estimate in evidence.estimates():
        words |= {name: shown(estimate.value), f"{name}[]": with_interval(estimate)}
    if evidence.controls:
        words["control"] = shown(evidence.controls[0].measured.value)

    def if_known(part: re.Match[str]) -> str:
        return part[1] if words.keys() >= set(_NAME.findall(part[1])) else ""

    return _NAME.sub(lambda name: words[name[1]], re.sub("<(.+?)>", if_known, claim.finding)) + "."


def _consequence(claim: Claim, main: Estimate) -> str:
    test, verdict = claim.test, outcome(claim, main)
    if not isinstance(test, Effect) or not _has_interval(main):
        return ""
    if verdict == NO_EFFECT:
        most = max(test.gain(main.low), test.gain(main.high))
        return f", so any gain is under {max(math.ceil(1000 * most), 1) / 1000:.1%}"
    small = verdict == HOLDS and test.gain(main.value) < test.gain(test.matters)
    return ", which is a small effect" if small else ""

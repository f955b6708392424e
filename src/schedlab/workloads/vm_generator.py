"""What a model of VM CPU use holds, and generating from it.

A VM's use is its class's distribution, read off at a normal score. The score is a sum of parts:
the daily cycle, a drift that all VMs share, the VM's own parts (`PARTS`), and noise.
"""

from typing import Annotated, Self

import numpy as np
import scipy
from pydantic import Field, model_validator

from schedlab.core import limits
from schedlab.core.settings import Record
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads.classes import Share, allot
from schedlab.workloads.distributions import Distribution

HOUR = 3600 // vm_cpu.INTERVAL_S  # in samples
DRIFTS = (2, 12, 72, 576)  # the samples over which each of a VM's drifts is forgotten
SHARED_DRIFT = 48
PARTS = ("level", "hourly", *(f"drift over {samples} samples" for samples in DRIFTS))
SCORES = np.linspace(-5, 5, 2001)


class VmClass(Record):
    vm_days: int = Field(ge=1, le=limits.ROWS)
    """How many of the trace's VM-days were of this class."""
    use: Distribution
    """As a share of the VM's capacity. Anything above 1 is cut to it."""
    variances: list[Share] = Field(min_length=len(PARTS), max_length=len(PARTS))
    """Of the score's `PARTS`, as shares of what is the VM's own. The rest is noise."""

    @model_validator(mode="after")
    def _within_the_whole(self) -> Self:
        if sum(self.variances) > 1.001:
            raise ValueError("variances add up to more than 1")
        return self


class VmParameters(Record):
    days: int = Field(ge=1, le=limits.SPAN_DAYS)
    rounding: list[Share] | None = Field(None, min_length=100, max_length=100)
    """For a trace in whole percent: the use above which a sample reads as more than 0, 1, 2..."""
    cycle: list[Annotated[float, Field(ge=-0.5, le=0.5)]] = Field(min_length=24, max_length=24)
    """The mean score in each hour of the day."""
    shared: float = Field(ge=0, le=0.5)
    """The variance of the drift that the VMs of a day share."""
    classes: list[VmClass] = Field(min_length=1)

    @property
    def records(self) -> int:
        return sum(each.vm_days for each in self.classes)


def generate(
    model: VmParameters, size: int, rng: np.random.Generator, load: float, days: int
) -> Trace:
    """`size` VM-days, shared evenly among `days`. Every day has the model's mix of classes."""
    limits.check(size, limits.ROWS // vm_cpu.SAMPLES, "VM-days", "size")
    counts = size // days + (np.arange(days) < size % days)
    weights = [each.vm_days for each in model.classes]
    member = np.concatenate(
        [rng.permutation(np.arange(len(weights)).repeat(allot(weights, n, rng))) for n in counts]
    )
    day = np.arange(days).repeat(counts)
    cycle = np.interp(np.arange(vm_cpu.SAMPLES) / HOUR, np.arange(24) + 0.5, model.cycle, period=24)
    shared = _drift(rng, days, SHARED_DRIFT)
    shared -= shared.mean(axis=1, keepdims=True)  # so that every day has the same load
    common = cycle + np.sqrt(model.shared) * shared / shared.std(axis=1, keepdims=True)
    own = np.sqrt(1 - model.shared - cycle.var())
    use = np.empty((size, vm_cpu.SAMPLES))
    for index, vm_class in enumerate(model.classes):
        rows = np.flatnonzero(member == index)
        scores = common[day[rows]] + own * _own_scores(vm_class.variances, len(rows), rng)
        steps = np.rint((scores - SCORES[0]) / (SCORES[1] - SCORES[0])).astype(int)
        use[rows] = _as_read(use_at_scores(vm_class.use), model).take(steps, mode="clip")
    use *= load
    if model.rounding and load != 1:
        # Rounding at random keeps a small factor from being lost on small samples.
        use += rng.uniform(-0.005, 0.005, use.shape)
    parts = [f"day{number + 1:0{max(2, len(str(days)))}}" for number in day]
    names = [f"synthetic-{vm:06}" for count in counts for vm in range(count)]
    table = vm_cpu.table(parts, names, use.clip(0, 1).round(2 if model.rounding else 6))
    return Trace("generated", vm_cpu.KIND, "model", table, synthetic=True)


def use_at_scores(use: Distribution) -> np.ndarray:
    return use.quantile(scipy.special.ndtr(SCORES)).clip(0, 1)


def _as_read(use: np.ndarray, model: VmParameters) -> np.ndarray:
    return np.searchsorted(sorted(model.rounding), use) / 100 if model.rounding else use


def _own_scores(variances: list[float], vms: int, rng: np.random.Generator) -> np.ndarray:
    level, hourly, *drifts = np.sqrt(variances)
    scores = np.sqrt(max(1 - sum(variances), 0)) * rng.standard_normal((vms, vm_cpu.SAMPLES))
    scores += level * rng.standard_normal((vms, 1))
    scores += hourly * np.tile(rng.standard_normal((vms, HOUR)), 24)
    for deviation, samples in zip(drifts, DRIFTS, strict=True):
        if deviation:
            scores += deviation * _drift(rng, vms, samples)
    return scores


def _drift(rng: np.random.Generator, rows: int, samples: float) -> np.ndarray:
    """First-order autoregressions of variance 1."""
    keep = np.exp(-1 / samples)
    drift = rng.standard_normal((vm_cpu.SAMPLES, rows))
    drift[1:] *= np.sqrt(1 - keep**2)
    for now in range(1, vm_cpu.SAMPLES):
        drift[now] += keep * drift[now - 1]
    return drift.T

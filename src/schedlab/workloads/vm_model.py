"""Fitting a model to VMs' CPU use."""

from typing import Any

import numpy as np
import scipy

from schedlab.core.errors import InputError
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads import vm_generator
from schedlab.workloads.classes import partition
from schedlab.workloads.distributions import Distribution, fit_best
from schedlab.workloads.vm_generator import DRIFTS, HOUR, PARTS, SCORES, VmClass, VmParameters

_CLASSES = 48
_FEWEST = 5  # VM-days, in a trace and in a class
_LAGS = np.arange(1, vm_cpu.SAMPLES // 2 + 1)
_DENSITY = np.exp(-(SCORES**2) / 2) / np.exp(-(SCORES**2) / 2).sum()
_HERMITE_TERMS = 40


def fit(trace: Trace) -> dict[str, Any]:
    use = vm_cpu.days(trace)
    if len(use) < _FEWEST:
        raise InputError(
            f"{trace.name}: too few VM-days to fit a model: {len(use)}, "
            f"where at least {_FEWEST} are needed"
        )
    whole_percent = np.allclose(use, use.round(2), rtol=0, atol=1e-9)
    level = use.mean(axis=1)
    member = partition(_features(use), 1 + level / (level.mean() or 1), _CLASSES, _FEWEST)
    classes = []
    for index in range(member.max() + 1):
        rows = use[member == index]
        marginal = _fit_use(rows.ravel(), whole_percent)
        classes.append(VmClass(vm_days=len(rows), use=marginal, variances=_parts(rows, marginal)))
    days = [use[trace.table["part"] == part] for part in trace.parts]
    model = VmParameters(
        days=len(days),
        rounding=_rounding(use, classes) if whole_percent else None,
        classes=classes,
        **_common(days, classes),
    )
    return model.model_dump(exclude_defaults=True)


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    model = VmParameters(**parameters)
    return vm_generator.generate(model, model.records, np.random.default_rng(seed), 1, model.days)


def _features(use: np.ndarray) -> np.ndarray:
    """What tells VM-days apart: level, spread, spikes, quick and slow change, and idleness."""
    idle, spread = use == 0, use.std(axis=1) + 0.002
    hourly = use.reshape(len(use), -1, HOUR).mean(axis=2)
    return np.column_stack(
        [
            1.5 * np.log(use.mean(axis=1) + 0.005),
            np.log(spread),
            0.5 * np.log(use.max(axis=1) + 0.01),
            2 * np.mean(np.abs(np.diff(use)) < 0.005, axis=1),
            0.5 * np.log(np.median(np.abs(np.diff(use)), axis=1) + 0.0002),
            2 * hourly.std(axis=1) / spread,
            0.5 * np.log1p((idle[:, 1:] & idle[:, :-1]).sum(axis=1)),
        ]
    )


def _fit_use(values: np.ndarray, whole_percent: bool) -> Distribution:
    full = values >= 1
    if whole_percent and len(np.unique(values[values > 0])) > 1:
        # Undo the rounding, or a mixture would spend its components on the commonest percentages.
        dither = np.random.default_rng(0).uniform(-0.005, 0.005, len(values))
        values = values + dither * ((values > 0) & ~full)
    return fit_best(values, full)


def _rounding(use: np.ndarray, classes: list[VmClass]) -> list[float]:
    """The limits that make each whole percentage as common as in the trace.

    Monitors favour some readings: PlanetLab has far fewer samples of 1% than of 0% or 2%.
    """
    at_most = np.bincount(np.rint(100 * use).astype(int).ravel(), minlength=101).cumsum()[:100]
    grid = np.linspace(0, 0.9999, 10_000)
    pooled = sum(each.vm_days * each.use.cdf(grid) for each in classes) * vm_cpu.SAMPLES
    # The slack absorbs the rounding of the fitted parameters.
    reached = np.searchsorted(np.maximum.accumulate(pooled), at_most - 1e-6 * use.size)
    return grid.take(reached, mode="clip").round(4).tolist()


def _hermite(use: Distribution) -> np.ndarray:
    """Use as a series in the score's orthonormal Hermite polynomials, without the constant."""
    polynomials = np.polynomial.hermite_e.hermevander(SCORES, _HERMITE_TERMS)[:, 1:]
    norms = np.sqrt(scipy.special.factorial(np.arange(1, _HERMITE_TERMS + 1)))
    values = vm_generator.use_at_scores(use)
    return ((values - values @ _DENSITY) * _DENSITY) @ polynomials / norms


def _parts(use: np.ndarray, marginal: Distribution) -> list[float]:
    """The variances of the score's parts that give the class's own autocorrelation.

    Scores that correlate by ρ give uses whose covariance is the sum of (term k)² ρ^k.
    """
    terms = _hermite(marginal) ** 2
    if np.ptp(use) == 0 or terms.sum() < 1e-16:
        return [0.0] * len(PARTS)
    spectrum = np.abs(np.fft.rfft(use - use.mean(), 2 * vm_cpu.SAMPLES)) ** 2
    observed = np.fft.irfft(spectrum.mean(axis=0))[_LAGS] / (vm_cpu.SAMPLES - _LAGS) / use.var()
    grid = np.linspace(-0.2, 1, 601)
    implied = np.polynomial.polynomial.polyval(grid, [0, *terms / terms.sum()])
    needed = np.interp(observed, np.maximum.accumulate(implied), grid)
    shapes = [np.ones(len(_LAGS)), _LAGS % HOUR == 0, *(np.exp(-_LAGS / each) for each in DRIFTS)]
    # Recent samples matter most to a scheduler, and near 1 a small error is a large change.
    weights = 1 / np.sqrt(_LAGS) / (1.005 - needed)
    variances, _ = scipy.optimize.nnls(np.column_stack(shapes) * weights[:, None], needed * weights)
    return (variances / max(variances.sum(), 1)).round(4).tolist()


def _common(days: list[np.ndarray], classes: list[VmClass]) -> dict[str, Any]:
    """The daily cycle and the shared drift, from how each day's mean use moves about its level."""
    slopes = [_hermite(each.use)[0] for each in classes]
    use_per_score = max(np.average(slopes, weights=[each.vm_days for each in classes]), 1e-9)
    days = [(day - day.mean(axis=1, keepdims=True)) / use_per_score for day in days]
    harmonics = np.fft.rfft(np.concatenate(days).mean(axis=0))[:3]
    cycle = np.fft.irfft(harmonics, vm_cpu.SAMPLES)
    # Products of different VMs only: a VM's own variance does not count as shared.
    between = [
        np.mean((day - cycle).sum(axis=0) ** 2 - ((day - cycle) ** 2).sum(axis=0)) for day in days
    ]
    pairs = sum(len(day) * (len(day) - 1) for day in days)
    return {
        "cycle": cycle.reshape(24, HOUR).mean(axis=1).clip(-0.5, 0.5).round(4).tolist(),
        "shared": round(float(np.clip(sum(between) / max(pairs, 1), 0, 0.5)), 5),
    }

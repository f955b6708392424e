"""The statistics behind the claims: how far traces, rankings and policies differ."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd
import scipy

from schedlab.evidence.intervals import Estimate, bootstrap, mean_interval

CHARACTERISTICS = (
    "tasks",
    "mean_runtime_s",
    "critical_path_s",
    "critical_path_tasks",
    "parallelism",
)
Pairs = Mapping[tuple[str, str], float]  # a value for each two traces


def trace_weights(workflows: pd.DataFrame) -> pd.Series:
    """Weights for workflows with which every trace counts the same."""
    return 1 / workflows.groupby("trace")["trace"].transform("size")


def distances(workflows: pd.DataFrame) -> Pairs:
    """The Kolmogorov-Smirnov distance between traces, averaged over the characteristics."""
    traces = {str(name): rows for name, rows in workflows.groupby("trace", sort=False)}

    def distance(one: pd.DataFrame, other: pd.DataFrame) -> float:
        tests = (scipy.stats.ks_2samp(one[c], other[c], method="asymp") for c in CHARACTERISTICS)
        return float(np.mean([test.statistic for test in tests]))

    return {(a, b): distance(traces[a], traces[b]) for a, b in combinations(traces, 2)}


def _jackknife(whole: float, without: Sequence[float]) -> Estimate:
    """A statistic with the interval that its values without each unit in turn give."""
    spread = mean_interval((len(without) - 1) * np.array(without))
    margin = spread.high - spread.value
    return Estimate(whole, whole - margin, whole + margin, len(without))


def between_domains(pairs: Pairs, domain: Mapping[str, str], net: bool = False) -> Estimate:
    """The mean over traces of two domains; if `net`, less that over traces of one."""

    def without(trace: str) -> float:
        means = [
            np.mean(
                [
                    v
                    for p, v in pairs.items()
                    if trace not in p and (domain[p[0]] == domain[p[1]]) == same
                ]
            )
            for same in (False, True)[: 1 + net]
        ]
        return float(means[0] - sum(means[1:]))

    traces = dict.fromkeys(trace for pair in pairs for trace in pair)
    return _jackknife(without(""), [without(trace) for trace in traces])


def static_saving(energy: pd.DataFrame) -> Estimate:
    """The share of one trace's baseline energy that is saved, with its workflows as the units."""
    columns = energy["taskflow_kwh"], energy["baseline_kwh"]
    return bootstrap(lambda used, baseline: 1 - used.sum() / baseline.sum(), *columns)


def _between_draws(*terms: np.ndarray) -> Estimate:
    """The sum of the terms' means over pairs of different draws, with an interval from three on.

    A term has a row and a column for each draw, and NaN where a trace lacks one. A draw is never
    compared with itself, so that its noise cannot pass for an effect.
    """
    draws = len(terms[0])

    def without(draw: int) -> float:
        kept, total = np.arange(draws) != draw, 0.0
        for term in terms:
            pairs = ~np.eye(draws, dtype=bool) & ~np.isnan(term)
            left = pairs & kept & kept[:, None]
            # A trace of two draws has only one pair to offer.
            total += term[left if left.any() else pairs].mean() if pairs.any() else math.nan
        return float(total)

    if draws < 3:
        return Estimate(without(-1), math.nan, math.nan, draws)
    return _jackknife(without(-1), [without(draw) for draw in range(draws)])


def _cube(runs: pd.DataFrame, value: str, axes: Sequence[str]) -> np.ndarray:
    """A sweep's column as an array, with a dimension for each of `axes`, and NaN for no run."""
    every = pd.MultiIndex.from_product([sorted(set(runs[axis])) for axis in axes])
    return runs.set_index(list(axes))[value].reindex(every).to_numpy().reshape(every.levshape)


def ranking_gap(runs: pd.DataFrame, score: str, pairs: Sequence[tuple[str, str]]) -> Estimate:
    """How much more often two traces order a pair of autoscalers differently than two draws do.

    It is the mean over `pairs` of traces. A tie in one ranking only counts as half.
    """
    scores, names = _cube(runs, score, ["seed", "trace", "autoscaler"]), sorted(set(runs["trace"]))
    first, second = np.triu_indices(scores.shape[2], 1)
    orders = np.sign(scores[:, :, first] - scores[:, :, second])

    def disagreement(one: str, other: str) -> np.ndarray:
        ours, theirs = orders[:, names.index(one)], orders[:, names.index(other)]
        return np.abs(ours[:, None] - theirs).mean(axis=2) / 2 / len(pairs)

    between = (disagreement(*pair) for pair in pairs)
    within = (-disagreement(name, name) / 2 for pair in pairs for name in pair)
    return _between_draws(*between, *within)


def interaction(runs: pd.DataFrame, score: str) -> Estimate:
    """How far log `score` departs from an allocation effect plus an autoscaler effect, in a trace.

    It is a root mean square, so 0.05 is about 5%. Where noise prevails, it can be negative.
    """
    logs = np.log(_cube(runs, score, ["seed", "allocation", "autoscaler"]))
    for axis in (1, 2):
        logs = logs - logs.mean(axis=axis, keepdims=True)
    square = _between_draws((logs[:, None] * logs).mean(axis=(2, 3)))
    return square.map(lambda value: math.copysign(math.sqrt(abs(value)), value))

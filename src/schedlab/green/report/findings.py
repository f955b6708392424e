"""The notebook's results, entered in the ledger and kept for the paper.

A table of energies or silhouettes has a row for each trial, and a column for each window.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.units import DAY_S, HOUR_S
from schedlab.evidence import Estimate, mean_interval
from schedlab.evidence.claims import Claim
from schedlab.evidence.report import Report
from schedlab.green.options import Options
from schedlab.green.report import analysis, claims, profile, trials
from schedlab.traces.trace import Trace

_SCALINGS = {"on logarithms": True, "on plain requests": False}


def judge_groups(
    report: Report,
    trace: Trace,
    silhouettes: Mapping[tuple[str, bool], pd.DataFrame],
    of_machines: np.ndarray,
    alike: Estimate,
    cost: Mapping[str, Estimate],
) -> None:
    """`silhouettes` are the jobs', by method and by whether logarithms were clustered."""
    clear, clearer = {}, {}
    for name, logarithmic in _SCALINGS.items():
        ward, kmeans = (silhouettes[method, logarithmic] for method in ("ward", "kmeans"))
        clear[name], clearer[name] = map(analysis.crossed_mean, (ward, ward - kmeans))
    machines = {"machines": mean_interval(of_machines)}
    _judge(report, trace, claims.CLEAR_GROUPS, clear, measures=machines)
    _judge(report, trace, claims.SIMILAR_TASKS, {"": alike}, variant="batches")
    _judge(report, trace, claims.HIERARCHY_SEPARATES, clearer, variant="silhouette")
    on_jobs = {name: each for name, each in cost.items() if name != "machines"}
    on_machines = {"machines": cost["machines"]}
    _judge(report, trace, claims.HIERARCHY_IS_CHEAPER, on_jobs, subsets=on_machines)


def judge_energy(
    report: Report,
    trace: Trace,
    ward: Mapping[str, pd.DataFrame],
    kmeans: Mapping[str, pd.DataFrame],
    first_fit: pd.DataFrame,
    round_robin: pd.DataFrame,
) -> None:
    """`ward` and `kmeans` are by interpretation."""
    over_kmeans = {name: analysis.saving(each, kmeans[name]) for name, each in ward.items()}
    _judge(report, trace, claims.HIERARCHY_SAVES, over_kmeans)
    over_first_fit = {name: analysis.saving(each, first_fit) for name, each in ward.items()}
    measures = {"over round-robin": analysis.saving(ward[claims.MAIN], round_robin)}
    _judge(report, trace, claims.CLUSTERED_SAVES, over_first_fit, measures=measures)


def for_paper(
    report: Report,
    trace: Trace,
    runs: pd.DataFrame,
    savings: Mapping[str, Estimate],
    ward: pd.DataFrame,
    kmeans: pd.DataFrame,
    no_clusters: pd.DataFrame,
) -> None:
    report.numbers(
        hours=_span_s(trace) / HOUR_S,
        machines=len(trace.extras["machines"]),
        options=Options().model_dump(),
        requested=report.tables["timeline"][["cpu_requested", "memory_requested"]].mean(),
        use_ratios=profile.use_ratios(trace),
        policies=runs,
        savings=savings,
        trials=len(ward),
        windows=trials.WINDOWS,
        batch_s=claims.BATCH_S,
        from_clusters=analysis.saving(ward, no_clusters),
        median_over_kmeans=(1 - (ward / kmeans).mean(axis=1)).median(),
        ward_range=report.tables["trials"][f"Ward, {claims.MAIN}"].agg(["min", "max"]),
    )


def _span_s(trace: Trace) -> float:
    return trace.details["end_s"] - trace.details["start_s"]


def _judge(
    report: Report, trace: Trace, claim: Claim, estimates: Mapping[str, Estimate], **more: Any
) -> None:
    """`estimates` has one for each interpretation, the main one first."""
    (_, main), *others = estimates.items()
    whole = _span_s(trace) >= claims.SOURCE_DAYS * DAY_S
    report.judge(
        claim,
        main,
        setting="original" if whole else "substitute",
        interpretations=dict(others),
        **more,
    )

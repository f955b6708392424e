"""The notebook's results, entered in the ledger and kept for the paper.

A table of energies or silhouettes has a row for each trial, and a column for each window.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.evidence import Estimate, mean_interval
from schedlab.evidence.claims import Claim
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence
from schedlab.green.options import Options
from schedlab.green.report import analysis, claims

_SCALINGS = {"on logarithms": True, "on plain requests": False}


class Confirmation(NamedTuple):
    """The main estimates once more, by the same trials on day 14."""

    silhouette: Estimate
    silhouette_over_kmeans: Estimate
    cost: Estimate
    saving: Estimate  # over first fit
    saving_without_clusters: Estimate
    saving_over_kmeans: Estimate


def judge_groups(
    report: Report,
    hours: float,
    silhouettes: Mapping[tuple[str, bool], pd.DataFrame],
    of_machines: np.ndarray,
    alike: Estimate,
    cost: Mapping[str, Estimate],
    later: Confirmation | None,
) -> None:
    """`silhouettes` are the jobs', by method and by whether logarithms were clustered."""
    clear, clearer = {}, {}
    for name, logarithmic in _SCALINGS.items():
        ward, kmeans = (silhouettes[method, logarithmic] for method in ("ward", "kmeans"))
        clear[name], clearer[name] = map(analysis.crossed_mean, (ward, ward - kmeans))
    clear["machines"] = mean_interval(of_machines)
    _judge(report, hours, claims.CLEAR_GROUPS, clear, later and later.silhouette)
    _judge(report, hours, claims.SIMILAR_TASKS, {"": alike}, None, "batches")
    separates = later and later.silhouette_over_kmeans
    _judge(report, hours, claims.HIERARCHY_SEPARATES, clearer, separates, "silhouette")
    _judge(report, hours, claims.HIERARCHY_IS_CHEAPER, cost, later and later.cost)


def judge_energy(
    report: Report,
    hours: float,
    ward: Mapping[str, pd.DataFrame],
    kmeans: Mapping[str, pd.DataFrame],
    first_fit: pd.DataFrame,
    round_robin: pd.DataFrame,
    no_clusters: pd.DataFrame,
    later: Confirmation | None,
) -> None:
    """`ward` and `kmeans` are by interpretation."""
    over_kmeans = {name: analysis.saving(each, kmeans[name]) for name, each in ward.items()}
    _judge(report, hours, claims.HIERARCHY_SAVES, over_kmeans, later and later.saving_over_kmeans)
    savings = {name: analysis.saving(each, first_fit) for name, each in ward.items()}
    savings["over round-robin"] = analysis.saving(ward[claims.MAIN], round_robin)
    savings["without clusters"] = analysis.saving(no_clusters, first_fit)
    if later:
        savings[f"{claims.DAY_14}, without clusters"] = later.saving_without_clusters
    _judge(report, hours, claims.CLUSTERED_SAVES, savings, later and later.saving)


def for_paper(
    report: Report,
    runs: pd.DataFrame,
    savings: Mapping[str, Estimate],
    ward: pd.DataFrame,
    kmeans: pd.DataFrame,
) -> None:
    report.numbers(
        machine_shapes=len(report.tables["machine_shapes"]),
        options=Options().model_dump(),
        requested=report.tables["timeline"][["cpu_requested", "memory_requested"]].mean(),
        policies=runs,
        savings=savings,
        trials=len(ward),
        batch_s=claims.BATCH_S,
        median_over_kmeans=(1 - (ward / kmeans).mean(axis=1)).median(),
        ward_range=report.tables["trials"][f"Ward, {claims.MAIN}"].agg(["min", "max"]),
    )


def _judge(
    report: Report,
    hours: float,
    claim: Claim,
    estimates: Mapping[str, Estimate],
    later: Estimate | None,
    variant: str = "",
) -> None:
    """`estimates` has the main one first. `later` is the same on day 14."""
    (_, main), *others = estimates.items()
    new = {claims.DAY_14: later} if later else {}
    traces = {claims.FIRST_HOURS: main, **new} if new else {}
    setting: Any = "original" if hours >= 24 * claims.SOURCE_DAYS else "substitute"
    revised = claim is claims.CLUSTERED_SAVES  # one grouping without batches saved nothing
    evidence = Evidence(main, traces, dict(others), new, revised=revised)
    report.judge(claim, evidence, setting=setting, variant=variant)

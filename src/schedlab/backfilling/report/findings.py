"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple

import pandas as pd

from schedlab.backfilling.report import claims, design
from schedlab.backfilling.report.analysis import ratio, ratio_within
from schedlab.backfilling.report.design import ACCURACY, BOTH_TUNED, MAIN, MEASURES, SLOWDOWN, WAIT
from schedlab.backfilling.report.experiment import Tuning
from schedlab.evidence import Estimate
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Tuned
from schedlab.traces.trace import Trace

Tunings = Mapping[str, Tuning]  # by workload


def judge_on_logs(report: Report, runs: pd.DataFrame, tunings: Tunings, seed: int) -> None:
    """Trust's three claims. The workloads not among `tunings` are the sequencing traces."""
    is_batch = runs["workload"].isin(tunings)
    parts = {**_by_workload(runs[is_batch]), "sequencing traces": runs[~is_batch]}
    for measure, claim in claims.TRUST.items():
        report.judge(
            claim,
            ratio(runs[is_batch], measure, *MAIN, seed),
            setting="substitute",
            interpretations=_interpretations(runs[is_batch], measure, seed),
            subsets={part: ratio(own, measure, *MAIN, seed) for part, own in parts.items()},
            tuned=_tuned(report, "logs", tunings, measure),
        )


def judge_on_models(
    report: Report,
    variant: str,
    runs: pd.DataFrame,
    tunings: Tunings,
    logs: Mapping[str, Trace],
    seed: int,
) -> None:
    """Trust on generated logs. The `variant` is a suffix of the claim's id."""
    slowdown, accuracy = (ratio(runs, each, *BOTH_TUNED, seed) for each in (SLOWDOWN, ACCURACY))
    report.judge(
        claims.TRUST_ON_SEQUENCING if variant else claims.TRUST_ON_MODELS,
        ratio(runs, WAIT, *MAIN, seed),
        setting="substitute",
        interpretations=_interpretations(runs, WAIT, seed),
        subsets={name: ratio(own, WAIT, *MAIN, seed) for name, own in _by_workload(runs).items()},
        measures={
            "bounded slowdown, Tsafrir tuned too": slowdown,
            "accuracy, inverted, Tsafrir tuned too": accuracy.map(lambda value: 1 / value),
        },
        tuned=_tuned(report, f"{variant or 'batch'} models", tunings, *MEASURES),
        variant=variant,
        traces=[logs[name] for name in tunings],
        data=f"generated from models of {', '.join(tunings)}",
    )


def judge_easy_plus_plus(
    report: Report, runs: pd.DataFrame, logs: Mapping[str, Trace], seed: int, whole: bool
) -> None:
    """On the machines of Tsafrir's table. Only `whole` logs are the source's setting."""
    for measure, claim in claims.EASY_PLUS_PLUS.items():
        report.judge(
            claim,
            ratio_within(runs, measure, "EASY++", "EASY", seed),
            setting="original" if whole else "substitute",
            traces=[logs[name] for name in claims.TSAFRIR_WAIT_MIN],
        )


def for_paper(report: Report, batch: Sequence[str]) -> None:
    tables = report.tables
    baselines = tables["baselines"].set_index(["method", "trace"]).loc[:, list(batch), :]
    easy, longest = baselines.loc["EASY"], baselines["max_wait_s"]
    tabled = tables["tsafrir"].xs("EASY", level="scheduler")
    report.numbers(
        jobs=tables["logs"]["jobs"][list(batch)].sum(),
        share_used=tables["requests"]["mean_share_used"][list(batch)].agg(["min", "max"]),
        longest_wait_growth=(longest["EASY++"] / longest["EASY"]).agg(["min", "max"]),
        easy_over_published=tabled["wait_min"] / tabled["published_wait_min"],
        nudge=design.NUDGE,
        most_accurate=sorted(set(tables["picks"][ACCURACY])),
        recorded_share=(easy[WAIT] / easy["recorded_mean_wait_s"]).agg(["min", "max"]),
    )


def _by_workload(runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {str(name): own for name, own in runs.groupby("workload", sort=False)}


def _interpretations(runs: pd.DataFrame, measure: str, seed: int) -> dict[str, Estimate]:
    pairs = design.INTERPRETATIONS
    return {name: ratio(runs, measure, *pair, seed) for name, pair in pairs.items()}


def _tuned(report: Report, data: str, tunings: Tunings, *measures: str) -> list[Tuned]:
    return [
        report.tuned(f"{data}, {workload}, {each.name}", *astuple(each)[1:])
        for workload, tuning in tunings.items()
        for measure in measures
        for each in tuning.parameters[measure]
    ]

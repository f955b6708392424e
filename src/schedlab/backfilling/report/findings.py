"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple

import pandas as pd

from schedlab.backfilling.report import claims, design
from schedlab.backfilling.report.analysis import on, ratio, ratio_within
from schedlab.backfilling.report.design import MAIN, SLOWDOWN, WAIT
from schedlab.backfilling.report.experiment import Tuning
from schedlab.evidence import Estimate
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence, Tuned

Tunings = Mapping[str, Tuning]  # by workload
NEW = "the new logs"


def judge_on_logs(
    report: Report, runs: pd.DataFrame, tunings: Tunings, new: Collection[str], seed: int
) -> None:
    """Trust's three claims. Workloads that are not among `tunings` or `new` are pipelines."""
    sequencing = runs[~runs["workload"].isin([*tunings, *new])]
    for measure, claim in claims.TRUST.items():
        unseen = design.that_test(measure, new)
        logs = on(runs, [*tunings, *unseen])
        beside = {
            **_interpretations(logs, measure, seed),
            "these logs, and no others": ratio_within(logs, measure, *MAIN, seed),
            **_each(logs, measure, seed),
            "sequencing traces": ratio(sequencing, measure, *MAIN, seed),
        }
        evidence = Evidence(
            ratio(logs, measure, *MAIN, seed),
            beside=beside,
            new_data={NEW: ratio(on(runs, unseen), measure, *MAIN, seed)} if unseen else {},
            tuned=_tuned(report, "logs", tunings, measure),
            revised=True,  # an untuned Trust gained nothing on the logs of the design
        )
        report.judge(claim, evidence, data=", ".join([*tunings, *unseen]))


def judge_on_models(
    report: Report, generated: Mapping[str, tuple[pd.DataFrame, Tunings]], seed: int
) -> None:
    """Trust on generated logs: the `batch` models, and each kind of sequencing work."""
    main, beside, tuned = {}, {}, {}
    for name, (runs, tunings) in generated.items():
        main[name] = ratio(runs, WAIT, *MAIN, seed)
        others = _interpretations(runs, WAIT, seed)
        others["bounded slowdown"] = ratio(runs, SLOWDOWN, *MAIN, seed)
        beside[name] = {f"{name}, {label}": each for label, each in others.items()}
        tuned[name] = _tuned(report, f"{name} models", tunings, WAIT)
    # Both tests are revised: an untuned Trust gained nothing on any model.
    batch = Evidence(
        main.pop("batch"), beside=beside.pop("batch"), tuned=tuned.pop("batch"), revised=True
    )
    sequencing = Evidence.by_trace(
        main,
        beside={label: each for own in beside.values() for label, each in own.items()},
        new_data={name: each for name, each in main.items() if name == design.GENOMICS},
        tuned=[each for own in tuned.values() for each in own],
        revised=True,
    )
    report.judge(claims.TRUST_ON_SEQUENCING, sequencing, data="generated from our models")
    report.judge(
        claims.TRUST_ON_BATCH_MODELS, batch, variant="batch", data="generated from our models"
    )


def judge_easy_plus_plus(report: Report, runs: pd.DataFrame, seed: int) -> None:
    """On the machines of Tsafrir's table, whose logs we have in later versions, and on others."""
    tabled = claims.TSAFRIR_WAIT_MIN
    unseen = on(runs, design.that_test(WAIT, set(runs["workload"]) - set(tabled)))
    for measure, claim in claims.EASY_PLUS_PLUS.items():
        evidence = Evidence(
            ratio_within(on(runs, tabled), measure, "EASY++", "EASY", seed),
            new_data={NEW: ratio(unseen, measure, "EASY++", "EASY", seed)} if len(unseen) else {},
        )
        report.judge(claim, evidence, traces=list(tabled))


def for_paper(report: Report, batch: Sequence[str], new: Iterable[str]) -> None:
    tables, queueing, new = report.tables, report.tables["queueing"], list(new)
    baselines = tables["baselines"].set_index(["method", "trace"]).loc[:, list(batch), :]
    easy, longest = baselines.loc["EASY"], baselines["max_wait_s"]
    tabled = tables["tsafrir"].xs("EASY", level="scheduler")
    report.numbers(
        jobs=tables["logs"]["jobs"][[*batch, *new]].sum(),
        logs=len(batch),
        new_logs=len(new),
        over_theory=(queueing["EASY, as logged"] / queueing["M/G/c"]).agg(["min", "max"]),
        longest_wait_growth=(longest["EASY++"] / longest["EASY"]).agg(["min", "max"]),
        easy_over_published=tabled["wait_min"] / tabled["published_wait_min"],
        nudge=design.NUDGE,
        recorded_share=(easy[WAIT] / easy["recorded_mean_wait_s"]).agg(["min", "max"]),
    )


def _each(runs: pd.DataFrame, measure: str, seed: int) -> dict[str, Estimate]:
    logs = runs.groupby("workload", sort=False)
    return {str(name): ratio(own, measure, *MAIN, seed) for name, own in logs}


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

"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from schedlab.admission.report import claims, crossings, design
from schedlab.admission.report.comparison import Comparison
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence, Tuned


def judge(
    report: Report, model: Comparison, replay: Comparison, runs: Mapping[str, pd.DataFrame]
) -> None:
    """The replay decides each claim, and the model stands beside it."""
    assert replay.trace
    for claim, listed in claims.COMPARISONS.items():
        pairs = [pair for pair in listed if pair[0] in replay.methods]
        on_replay, on_model = (
            [crossings.gain(runs[each.name], each.sla, *pair) for pair in pairs]
            for each in (replay, model)
        )
        others = [" less ".join(pair) for pair in pairs[1:]]
        names = [*others, claims.MODEL, *(f"{claims.MODEL}, {other}" for other in others)]
        lax = {
            each.name: crossings.gain(runs[each.name], each.sla, *pairs[0])
            for each in design.laxer(replay)
        }
        evidence = Evidence(
            on_replay[0],
            beside=lax | dict(zip(names, on_replay[1:] + on_model, strict=True)),
            tuned=[_dial(report, replay.name, method) for method in pairs[0]],
            # An earlier test on this trace resampled its services too.
            revised=replay.trace == "alibaba-dlrm",
        )
        setting: Any = "original" if replay.trace == "azure-2017" else "substitute"
        report.judge(claim, evidence, setting=setting, traces=[replay.trace], data=replay.name)


def for_paper(report: Report, model: Comparison, replay: Comparison) -> None:
    named = ("threshold", "hoeffding-bernstein")
    dials = {name: _dial(report, model.name, name).best for name in named}
    report.numbers(
        model={"name": model.name, **model.options, "dials": dials},
        replay={"name": replay.name, **replay.options},
        sla=model.sla,
        history=replay.trace,
        recalled_threshold=claims.RECALLED_THRESHOLD,
        recalled_gain=claims.RECALLED_GAIN,
        at_sla=report.tables["at_sla"],
        control=report.tables["control"].set_index("policy").loc["threshold:19000"],
        overflows=report.tables["looseness"].query("risk == 0.1"),
    )


def _dial(report: Report, experiment: str, method: str) -> Tuned:
    """The value at which a built-in policy meets the SLA, or else the nearest that was run."""
    points, line = (
        table[(table["experiment"] == experiment) & (table["method"] == method)]
        for table in (report.tables["settings"], report.tables["at_sla"])
    )
    points = points.sort_values("utilization")
    tried = [float(policy.partition(":")[2]) for policy in points["policy"]]
    best = np.interp(line["utilization"].item(), points["utilization"], tried)
    return report.tuned(f"{experiment}: {method}", float(best), tried)

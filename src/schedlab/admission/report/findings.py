"""The notebook's results, entered in the ledger and kept for the paper."""

from typing import Any

import numpy as np
import pandas as pd

from schedlab.admission.report import claims, crossings
from schedlab.admission.report.comparison import Comparison
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Tuned


def judge(report: Report, comparison: Comparison, runs: pd.DataFrame) -> dict[str, Any]:
    """Enter each claim on the model or on a replay. Returns what the paper says of its design."""
    history, sla = comparison.trace, comparison.sla
    tuned: dict[str, Tuned] = {}
    for claim, listed in claims.COMPARISONS.items():
        pairs = [pair for pair in listed if pair[0] in comparison.methods]
        main, *others = (crossings.gain(runs, sla, *pair) for pair in pairs)
        tuned |= {name: _dial(report, comparison.name, name) for pair in pairs for name in pair}
        report.judge(
            claim,
            main,
            setting="substitute" if history and history.name != "azure-2017" else "original",
            interpretations=dict(zip(map(" less ".join, pairs[1:]), others, strict=True)),
            tuned=[tuned[name] for name in pairs[0]],
            variant="" if history else "model",
            traces=[history] if history else [],
            data=comparison.name if history else "generative model",
        )
    dials = {name: each.best for name, each in tuned.items()}
    return {"name": comparison.name, **comparison.options, "dials": dials}


def for_paper(report: Report, model: Comparison, replay: Comparison) -> None:
    assert replay.trace
    report.numbers(
        sla=model.sla,
        history=replay.trace.name,
        experiments={"replay": replay.name, "model": model.name},
        clearly_higher=claims.CLEARLY_HIGHER.threshold,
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

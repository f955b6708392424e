"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Mapping

import pandas as pd

from schedlab.evidence import Estimate
from schedlab.evidence.claims import Claim
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence

Estimates = Mapping[tuple[str, ...], Estimate]  # each key begins with the name of a trace


def judge(report: Report, claim: Claim, estimates: Estimates) -> None:
    """Each trace's first estimate is its main one."""
    traces: dict[str, Estimate] = {}
    beside = {}
    for key, estimate in estimates.items():
        if key[0] in traces:
            beside[", ".join(key)] = estimate
        traces.setdefault(key[0], estimate)
    new = {name: each for name, each in traces.items() if name == "lumos"}
    evidence = Evidence.by_trace(traces, beside=beside, new_data=new)
    report.judge(claim, evidence, data=", ".join(traces))


def for_paper(report: Report, slowdowns: Mapping[str, pd.DataFrame]) -> None:
    tables, makespan_s = report.tables, report.tables["modes"]["makespan_s"]
    fastest = {name: (matrix == 1).mean() for name, matrix in slowdowns.items()}
    report.numbers(
        applications={name: len(matrix) for name, matrix in slowdowns.items()},
        fastest={name: {"machine": s.idxmax(), "share": s.max()} for name, s in fastest.items()},
        savings=tables["savings"],
        mode_error=makespan_s["aggregated"] / makespan_s["tasks"] - 1,
    )

"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import pandas as pd

from schedlab.evidence import Estimate, mean_interval
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence
from schedlab.workloads.report import claims, fidelity

SMALL = "model, small"  # the candidate whose samples have the training half's size


def by_trace(distances: pd.DataFrame) -> pd.DataFrame:
    """Each trace's excess distance, its hardest characteristic, and the naive model's excess."""
    found = []
    for name, rows in distances.groupby("trace", sort=False):
        ks = rows.pivot_table("ks", "characteristic", "candidate")
        found.append(
            {
                "trace": name,
                **fidelity.excess(rows, "model")._asdict(),
                "hardest": (ks["model"] - ks["training"]).idxmax(),
                "naive": fidelity.excess(rows, "naive").value,
            }
        )
    return pd.DataFrame(found)


def judge(
    report: Report,
    distances: pd.DataFrame,
    vms: Sequence[str],
    pipelines: Sequence[str],
    logs: Sequence[str],
    new: Collection[str],
) -> None:
    """The lists name the traces of each kind, and `new` those that no design has seen."""

    def each(
        names: Sequence[str], candidate: str = "model", label: str = ""
    ) -> dict[str, Estimate]:
        own = (distances[distances["trace"] == name] for name in names)
        return {n + label: fidelity.excess(t, candidate) for n, t in zip(names, own, strict=True)}

    def mean(names: Sequence[str], candidate: str = "model") -> Estimate:
        return mean_interval([found.value for found in each(names, candidate).values()])

    def of_first(names: Sequence[str]) -> dict[str, Any]:
        unseen = [name for name in names if name in new]
        return {"null": each(names[:1], "naive")[names[0]], "new_data": each(unseen)}

    on_vms = Evidence.by_trace(each([name for name in vms if name not in new]), **of_first(vms))
    report.judge(claims.VM_USE, on_vms, data=", ".join(vms))

    first, *others = [name for name in logs if name == claims.GENOMICS] + [*pipelines]
    beside = each(others) | each(others, "naive", ", naive") | each(pipelines, SMALL, ", small")
    sequencing = Evidence(each([first])[first], beside=beside, **of_first([first]))
    report.judge(claims.SEQUENCING, sequencing, data=first)

    unseen = [name for name in logs if name in new]
    on_logs = Evidence(
        mean(logs),
        beside=each(logs) | {"small samples": mean([n for n in logs if n not in new], SMALL)},
        new_data={"the new logs": mean(unseen)} if unseen else {},
        null=mean(logs, "naive"),
    )
    report.judge(claims.BATCH_LOGS, on_logs, data=", ".join(logs))


def for_paper(report: Report, wait_ratios: Mapping[str, pd.DataFrame]) -> None:
    tables = report.tables
    report.numbers(
        margin=claims.MARGIN,
        consolidation=tables["consolidation"].reset_index(),
        wait_ratios=wait_ratios,
        wait_aim=claims.AIMS["mean_wait_s"][1],
        backfilling=tables["backfilling"].reset_index(),
        backfilling_aims=tables["backfilling-aims"].reset_index(),
    )

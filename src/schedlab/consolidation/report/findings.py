"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Mapping, Sequence

from schedlab.consolidation.report import claims, design, planner
from schedlab.consolidation.report.analysis import Findings, of
from schedlab.consolidation.suite import SUITE
from schedlab.evidence.report import Report
from schedlab.traces.trace import Trace


def judge(report: Report, evidence: Mapping[str, Findings], traces: Sequence[Trace]) -> None:
    """Every claim under each semantics. PlanetLab is the first of the `traces`."""
    for semantics, found in evidence.items():
        variant = "" if semantics == "cloudsim" else semantics
        for claim, setting, weighed in found.on_each_claim():
            weighed["tuned"] = [report.tuned(**vars(each)) for each in weighed.get("tuned", [])]
            on = traces if weighed.get("subsets") else traces[:1]
            report.judge(claim, variant=variant, traces=on, **{"setting": setting, **weighed})


def for_paper(report: Report, evidence: Mapping[str, Findings]) -> None:
    tables, cloudsim = report.tables, evidence["cloudsim"]
    winner = of(cloudsim.all_days, design.WINNER)
    label, orders = "SYNTHETIC DATA. " if report.synthetic else "", tables["shuffles"]
    report.numbers(
        headline=label + planner.headline(tables["own_policy"]),
        days=len(winner),
        tuning_days=len(winner) - cloudsim.held_out["trace"].nunique(),
        control={name: each.control.measured for name, each in evidence.items()},
        control_kwh=claims.CONTROL_KWH,
        cloudsim_control_kwh=claims.CLOUDSIM_CONTROL_KWH,
        control_matched=cloudsim.control.matched,
        survivors=(winner["vms_at_end"] / winner["vms"]).median(),
        usual=tables["usual"].reset_index(),
        ablations=tables["ablations"].reset_index(),
        ranking=tables["generated_ranking"].reset_index().query("metric == 'ept'"),
        switches=tables["switches"].reset_index(),
        order_spread=(orders["max"] / orders["min"] - 1).max(),
        level=SUITE.goal.level,
        own=tables["own_policy"],
        survival=tables["survival"],
        picks_order=tables["picks_order"],
    )

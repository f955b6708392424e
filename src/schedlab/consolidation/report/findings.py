"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Mapping
from typing import Any

from schedlab.consolidation.report import claims, design, planner
from schedlab.consolidation.report.analysis import Findings, of
from schedlab.consolidation.suite import SUITE
from schedlab.evidence.report import Report


def judge(report: Report, evidence: Mapping[str, Findings]) -> None:
    """Every claim under each semantics."""
    for semantics, found in evidence.items():
        variant = "" if semantics == "cloudsim" else semantics
        for each in found.tuned():
            report.tuned(**vars(each))
        for claim, as_its_source, measured in found.on_each_claim():
            setting: Any = "original" if as_its_source else "substitute"
            report.judge(claim, measured, setting=setting, variant=variant, traces=["planetlab"])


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

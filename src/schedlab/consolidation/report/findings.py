"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from schedlab.consolidation.report import claims, design, planner
from schedlab.consolidation.report.analysis import GOOGLE, PLANETLAB, Findings, of, over_picks
from schedlab.consolidation.suite import SUITE
from schedlab.evidence.claims import CONTRADICTED, Claim
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence, outcome

_LOSES = "; under our strict semantics, that one setting loses to the baselines on Google's VMs"


def judge(report: Report, evidence: Mapping[str, Findings]) -> None:
    """Every claim under each semantics."""
    tested = {semantics: list(found.on_each_claim()) for semantics, found in evidence.items()}
    fragile = _lost_on_google(tested.get("strict", []))
    for semantics, found in evidence.items():
        variant = "" if semantics == "cloudsim" else semantics
        for each in found.tuned():
            report.tuned(**vars(each))
        # The thesis builds on the baselines' set-up, so their control is its control too.
        setting: Any = "original" if not variant and found.control.matched else "substitute"
        for claim, measured in tested[semantics]:
            if not variant and claim.id in fragile:
                claim = replace(claim, finding=claim.finding + _LOSES)
            report.judge(claim, measured, setting=setting, variant=variant, traces=["planetlab"])


def _lost_on_google(tested: Iterable[tuple[Claim, Evidence]]) -> set[str]:
    """The claims whose one setting is clearly the worse on Google's VMs."""
    return {
        claim.id
        for claim, measured in tested
        if GOOGLE in measured.other_data
        and claim.origin == "source"
        and outcome(claim, measured.other_data[GOOGLE]) == CONTRADICTED
    }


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
        survivors=(winner["vms_at_end"] / winner["vms"]).median(),
        usual=tables["usual"].reset_index(),
        ablations=tables["ablations"].reset_index(),
        overload_over_picks={
            data: {
                m: over_picks(runs, m, design.OVERLOAD) for m in (design.WHOLE, design.NO_DETECTION)
            }
            for data, runs in cloudsim.judging.items()
            if data in (PLANETLAB, GOOGLE)
        },
        has_google=GOOGLE in cloudsim.judging,
        switches=tables["switches"].reset_index(),
        order_spread=(orders["max"] / orders["min"] - 1).max(),
        level=SUITE.goal.level,
        own=tables["own_policy"],
        elsewhere=tables["benchmarks_elsewhere"].reset_index()[["data", "method", "ratio", "note"]],
        survival=tables["survival"],
        picks_order=tables["picks_order"],
    )

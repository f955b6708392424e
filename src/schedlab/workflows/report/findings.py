"""The notebook's results, entered in the ledger and kept for the paper."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from schedlab.evidence import Estimate, mean_interval
from schedlab.evidence.claims import Claim
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Estimates, Evidence
from schedlab.workflows.report import claims, comparisons
from schedlab.workflows.report.claims import DOMAIN

ByPair = Mapping[tuple[str, str], float]  # of traces


@dataclass(frozen=True)
class Findings:
    """What the verdicts need besides the report's tables. The other mappings are by trace."""

    distances: ByPair
    ranking_gaps: Mapping[str, ByPair]  # by the score that ranks
    crossed_runs: Mapping[str, pd.DataFrame]
    interaction: Mapping[str, Estimate]
    static_saving: Mapping[str, Estimate]
    changes: pd.DataFrame  # in energy and makespan, for each draw and placement

    def judge(self, report: Report, traces: Sequence[str], new: Collection[str]) -> None:
        """`new` names the traces that no design has seen."""
        between = partial(comparisons.between_domains, domain=DOMAIN)

        def enter(claim: Claim, main: Estimate, each: Estimates, **beside: Estimate) -> None:
            unseen = {name: found for name, found in each.items() if name in new}
            seen = {name: found for name, found in each.items() if name not in new}
            evidence = Evidence(main, beside=beside, other_data=seen, new_data=unseen)
            report.judge(claim, evidence, traces=traces)

        enter(claims.DOMAINS_DIFFER, between(self.distances, net=True), {})
        mismatch, slowdown = (self.ranking_gaps[by] for by in ("mismatch", "mean_slowdown"))
        beside = {
            "traces of two domains": between(mismatch),
            "ranked by slowdown": between(slowdown, net=True),
        }
        enter(claims.RANKINGS_DIFFER, between(mismatch, net=True), {}, **beside)
        beside = {
            "without conpaas": self._mean_interaction("mean_slowdown", "conpaas"),
            "in core-hours": self._mean_interaction("core_hours"),
        }
        interaction = self._mean_interaction("mean_slowdown")
        enter(claims.POLICIES_INTERACT, interaction, self.interaction, **beside)
        for claim, each in (
            (claims.STATIC_SAVING, self.static_saving),
            (claims.SIMULATED_SAVING, self.simulated_saving()),
        ):
            mean = mean_interval([found.value for found in each.values()])
            clear = sum(found.low > 0 for found in each.values())
            said = f"{claim.finding}; the saving is clear on {clear} of the {len(each)} traces"
            ends = {"least": min(each.values()), "most": max(each.values())}
            enter(replace(claim, finding=said), mean, each, **ends)

    def for_paper(self, report: Report) -> None:
        tables = report.tables
        runs, best = tables["autoscaling_runs"], tables["planners"]
        distances = tables["distances"].groupby("same_domain")["distance"].mean()
        slowdown = runs.pivot_table("mean_slowdown", "autoscaler", "trace", sort=False)
        report.numbers(
            traces=tables["traces"].reset_index(),
            distances=distances.set_axis(["between", "within"]),
            most_tasks=runs["tasks"].max(),
            least_slowdown=slowdown.idxmin().unique().tolist(),
            efficient_first=tables["taskflow"].loc["efficient-first"].agg(["min", "max"]).to_dict(),
            interaction=self.interaction,
            static_saving=self.static_saving,
            simulated_saving=self.simulated_saving(),
            taskflow=tables["taskflow"].loc["taskflow"].to_dict(),
            transfers=tables["transfers"],
            applications=len(best),
            heft_chosen=(best["best"] == "heft").sum(),
            beats_heft=best[best["high"] < 1],
        )

    def _mean_interaction(self, score: str, without: str = "") -> Estimate:
        kept = (runs[runs["autoscaler"] != without] for runs in self.crossed_runs.values())
        return mean_interval([comparisons.interaction(runs, score).value for runs in kept])

    def simulated_saving(self) -> dict[str, Estimate]:
        own = self.changes.query("placement == 'taskflow'").groupby("trace", sort=False)
        return {str(name): mean_interval(savings) for name, savings in own["saving"]}

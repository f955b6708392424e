"""From runs to the estimates that the verdicts weigh."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from schedlab.consolidation.report import claims, design
from schedlab.consolidation.report.design import ENERGY, HELD_EQUAL, OVERLOAD, PICKS, WINNER
from schedlab.consolidation.report.experiment import Tuning, traded
from schedlab.evidence import Estimate, bootstrap, frontier, mean_interval, paired_ratio
from schedlab.evidence.claims import Claim
from schedlab.evidence.methods import Goal
from schedlab.evidence.verdicts import Control, Tuned

PLANETLAB, GOOGLE, GOOGLE_TUNED = "PlanetLab", "Google VMs", "Google VMs, tuned there"
METRICS = [ENERGY, OVERLOAD, "migrations", "slatah", "pdm", "slav", "ept"]

Weighed = dict[str, Any]  # the arguments of `Report.judge` that hold evidence
Ranked = Mapping[str, Sequence[pd.DataFrame]]  # for each trace, runs on real and generated days


def of(runs: pd.DataFrame, *methods: str) -> pd.DataFrame:
    return runs[runs["method"].isin(methods)]


def ratio(runs: pd.DataFrame, baseline: pd.DataFrame, metric: str) -> Estimate:
    """Paired by day. A day that has several runs counts their geometric mean."""
    ours, theirs = (each.groupby("trace")[metric].agg(stats.gmean) for each in (runs, baseline))
    return paired_ratio(ours, theirs)


def reduction(factor: float) -> float:
    return 1 - factor


def inverse(factor: float) -> float:
    return 1 / factor


def at_picks(
    runs: pd.DataFrame,
    methods: Sequence[str],
    goal: Goal,
    picks: Sequence[str] = PICKS,
    raising: bool = True,
) -> pd.DataFrame:
    """Each method's objective on each day's own frontier, at the service that each pick has there.

    If a method cannot serve as well as a pick, all are read at the best level that all reach.
    Without `raising` the level, it has no value there.
    """
    service, found = str(goal.service), []
    for day, own in of(runs, *methods, *picks).groupby("trace"):
        tuned = own[own["tuned_for"] == traded(goal)]
        curves = {method: frontier(of(tuned, method), goal) for method in methods}
        least = max(curve[service].iloc[0] for curve in curves.values())
        levels = of(own, *picks)[service].clip(lower=least if raising else None)
        for method, curve in curves.items():
            values = np.interp(levels, curve[service], curve[goal.objective], left=np.nan)
            found += [(day, method, value) for value in values]
    return pd.DataFrame(found, columns=["trace", "method", goal.objective])


def tuned_gain(
    runs: pd.DataFrame, method: str, metric: str, rival: str = design.BASELINES, equal: str = ""
) -> Estimate:
    """A method's metric over its tuned rival's, with another held `equal` at the picks' levels."""
    read = at_picks(runs, [method, rival], Goal(metric, equal or HELD_EQUAL[metric]))
    return ratio(of(read, method), of(read, rival), metric)


def against_picks(runs: pd.DataFrame, method: str, metric: str) -> Estimate:
    """A tuned method's metric over that of each pick, at no worse a service."""
    read = at_picks(runs, [method], Goal(metric, HELD_EQUAL[metric]), raising=False)
    return ratio(read, of(runs, *PICKS), metric)


def regression_lead(runs: pd.DataFrame, method: str = design.NO_REGRESSION) -> Estimate:
    """A tuned method's EPT over that of the source's winner, at the winner's energy.

    A rival that cannot get down to that energy is granted the excess.
    """
    return ratio(at_picks(runs, [method], Goal("ept", ENERGY), [WINNER]), of(runs, WINNER), "ept")


def regression_saving(runs: pd.DataFrame) -> Estimate:
    return ratio(of(runs, design.CONTROL), of(runs, WINNER), ENERGY)


@dataclass(frozen=True)
class Findings:
    """The runs under one semantics, and the evidence that they give on each claim."""

    semantics: str
    tunings: Mapping[str, Tuning]  # by data
    judging: Mapping[str, pd.DataFrame]  # tuned and fixed settings and ablations, by data
    all_days: pd.DataFrame  # of PlanetLab, for the fixed settings. We did not tune those
    ranked: Ranked

    @property
    def held_out(self) -> pd.DataFrame:
        return self.judging[PLANETLAB]

    def on_each_claim(self) -> Iterator[tuple[Claim, str, Weighed]]:
        """Each claim, whether this is its source's own setting, and the evidence."""
        thesis = "original" if self.semantics == "cloudsim" else "substitute"
        yield claims.NEW_POLICIES, thesis, self.new_policies()
        for metric, claim in claims.SLAVDA.items():
            yield claim, thesis, self.whole_method(metric)
        yield claims.SAME_RANKING, thesis, same_ranking(self.ranked)
        baseline = thesis if self.control.matched else "substitute"
        yield claims.REGRESSION_IS_BEST, baseline, self.regression_is_best()
        energy = bootstrap(np.median, of(self.all_days, WINNER)[ENERGY])
        yield claims.REGRESSION_ENERGY, baseline, {"main": energy, "controls": [self.control]}
        google = {d: regression_saving(runs) for d, runs in self.judging.items() if d == GOOGLE}
        saving = {"main": regression_saving(self.all_days), "subsets": google}
        yield claims.REGRESSION_SAVING, baseline, saving

    def new_policies(self) -> Weighed:
        """consolidation-1."""
        others = {name: name for name in design.ODA_INTERPRETATIONS}
        others["with SLAVDA and MPMU"] = design.THESIS
        return self._gain(design.ODA, others, "ept", inverse)

    def whole_method(self, metric: str) -> Weighed:
        """consolidation-2, -3 and -4."""
        others = {name: name for name in design.THESIS_INTERPRETATIONS}
        found = self._gain(design.THESIS, others, metric, reduction)
        one = ratio(of(self.held_out, design.WHOLE), of(self.held_out, *PICKS), metric)
        measures = {"one setting for all three claims": one.map(reduction)}
        if metric == ENERGY:
            # SLAV rewards a policy that lets hosts starve, so here both sides may.
            gain = tuned_gain(self.held_out, design.THESIS, ENERGY, design.LAX, equal="slav")
            measures["at equal SLAV"] = gain.map(reduction)
            found["tuned"] += self._tuned([design.THESIS], ENERGY, "slav")
        return found | {"measures": measures}

    def regression_is_best(self) -> Weighed:
        """consolidation-6."""
        as_published = ratio(of(self.all_days, design.RUNNER_UP), of(self.all_days, WINNER), "ept")
        sides = design.NO_REGRESSION, design.REGRESSION
        return {
            "main": regression_lead(self.held_out),
            "interpretations": {
                f"against {design.RUNNER_UP}, whatever its energy": as_published,
                "regression tuned too": tuned_gain(self.held_out, sides[0], "ept", sides[1]),
                f"against {design.LAX}": regression_lead(self.held_out, design.LAX_NO_REGRESSION),
            },
            "subsets": self._on_google(regression_lead),
            "tuned": self._tuned(sides, "ept", ENERGY),
        }

    @property
    def control(self) -> Control:
        energy = bootstrap(np.median, of(self.all_days, design.CONTROL)[ENERGY])
        return Control("median kWh without migration", claims.CONTROL_KWH, energy)

    def _gain(
        self, method: str, others: Mapping[str, str], metric: str, scale: Callable[[float], float]
    ) -> Weighed:
        def gain(runs: pd.DataFrame, name: str = method) -> Estimate:
            return tuned_gain(runs, name, metric).map(scale)

        others = {label: name for label, name in others.items() if len(of(self.held_out, name))}
        interpretations = {label: gain(self.held_out, name) for label, name in others.items()}
        over_picks = against_picks(self.held_out, method, metric)
        over_lax = tuned_gain(self.held_out, method, metric, design.LAX)
        interpretations["against the published picks"] = over_picks.map(scale)
        interpretations[f"against {design.LAX}"] = over_lax.map(scale)
        methods = [method, *others.values(), design.BASELINES]
        return {
            "main": gain(self.held_out),
            "interpretations": interpretations,
            "subsets": self._on_google(gain),
            "tuned": self._tuned(methods, metric, HELD_EQUAL[metric]),
        }

    def _on_google(self, estimate: Callable[[pd.DataFrame], Estimate]) -> dict[str, Estimate]:
        return {data: estimate(runs) for data, runs in self.judging.items() if data != PLANETLAB}

    def _tuned(self, methods: Sequence[str], objective: str, service: str) -> list[Tuned]:
        """The parameters in use at the picks' levels, wherever these methods were tuned."""
        return [
            replace(parameter, name=f"{data}, {self.semantics}, {parameter.name}")
            for data, tuning in self.tunings.items()
            for method in methods
            for parameter in tuning.parameters.get((method, objective, service), [])
        ]


def medians(all_days: pd.DataFrame) -> pd.DataFrame:
    """The median day of each fixed setting."""
    return all_days.groupby("method")[METRICS].median().rename_axis("policy")


def mean_day(runs: pd.DataFrame) -> pd.DataFrame:
    """Each setting's metrics, averaged over the days."""
    return runs.groupby(["method", "setting"], sort=False)[[*METRICS, "vms"]].mean()


def ablations(held_out: pd.DataFrame) -> pd.DataFrame:
    """The reductions against the picks of the whole method, and of it less each part."""
    reductions = {
        name: {
            metric: reduction(ratio(of(held_out, name), of(held_out, *PICKS), metric).value)
            for metric in (ENERGY, "slav", "ept", OVERLOAD, "migrations")
        }
        for name in design.ABLATIONS
    }
    return pd.DataFrame.from_dict(reductions, orient="index").rename_axis("method")


def rank_agreement(
    real: pd.DataFrame, other: pd.DataFrame, metric: str, shift: int = 0
) -> Estimate:
    """Kendall's tau between the policies' orders on each real day and on its counterpart.

    Days are paired in the order of their runs, after those of `other` are rotated by `shift`.
    """
    first, second = (
        runs.pivot(index="setting", columns="trace", values=metric)[runs["trace"].unique()]
        for runs in (real, other)
    )
    pairs = zip(first.to_numpy().T, np.roll(second.to_numpy().T, shift, axis=0), strict=True)
    taus = [stats.kendalltau(*pair).statistic for pair in pairs]
    return mean_interval(taus).map(lambda tau: np.clip(tau, -1, 1))


def same_ranking(ranked: Ranked) -> Weighed:
    """consolidation-5, from the runs on real and on generated days."""
    real, generated = ranked[PLANETLAB]
    labels = {ENERGY: "energy", "slav": "SLA violation", "migrations": "migrations"}
    return {
        "main": rank_agreement(real, generated, "ept"),
        "measures": {f"by {n}": rank_agreement(real, generated, m) for m, n in labels.items()},
        "subsets": {
            data: rank_agreement(one, other, "ept")
            for data, (one, other) in ranked.items()
            if data != PLANETLAB
        },
    }


def ranking_table(ranked: Ranked) -> pd.DataFrame:
    """How well generated days agree with real ones, beside how well other real days do."""
    return pd.DataFrame(
        {
            "data": data,
            "metric": metric,
            "tau_generated": rank_agreement(real, generated, metric).value,
            "tau_other_real_day": rank_agreement(real, real, metric, shift=1).value,
            "generated_over_real": generated[metric].sum() / real[metric].sum(),
        }
        for data, (real, generated) in ranked.items()
        for metric in (ENERGY, "migrations", "slav", "ept")
    ).set_index(["data", "metric"])


def ept_of_picks(runs: pd.DataFrame) -> pd.Series:
    return of(runs, *PICKS).groupby("method")["ept"].agg(stats.gmean)


def switch_effects(variants: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each variant's metrics over those of the first, and how far it keeps the order by EPT."""
    base = next(iter(variants.values()))
    metrics = (ENERGY, "migrations", "slatah", "ept")
    effects = {
        name: {metric: ratio(variant, base, metric).value for metric in metrics}
        | {
            "kendall_tau": stats.kendalltau(ept_of_picks(variant), ept_of_picks(base)).statistic,
            "best": ept_of_picks(variant).idxmin(),
        }
        for name, variant in variants.items()
    }
    return pd.DataFrame.from_dict(effects, orient="index").rename_axis("switch")

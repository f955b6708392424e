"""From runs to the estimates that the verdicts weigh."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import stats

from schedlab.consolidation.report import claims, design
from schedlab.consolidation.report.design import ENERGY, HELD_EQUAL, OVERLOAD, PICKS, WINNER
from schedlab.consolidation.report.experiment import Tuning, traded
from schedlab.evidence import Estimate, bootstrap, frontier, mean_interval, paired_ratio
from schedlab.evidence.claims import Claim
from schedlab.evidence.methods import Goal
from schedlab.evidence.verdicts import Control, Evidence, Tuned

PLANETLAB, GOOGLE, GOOGLE_TUNED = "PlanetLab", "Google VMs", "Google VMs, tuned there"
BITBRAINS = "Bitbrains"
METRICS = [ENERGY, OVERLOAD, "migrations", "slatah", "pdm", "slav", "ept"]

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
    runs: pd.DataFrame, methods: Sequence[str], goal: Goal, picks: Sequence[str] = PICKS
) -> pd.DataFrame:
    """Each method's objective on each day's own frontier, at the service that each pick has there.

    If a method cannot serve as well as a pick, all are read at the best level that all reach.
    """
    service, found = str(goal.service), []
    for day, own in of(runs, *methods, *picks).groupby("trace"):
        tuned = own[own["tuned_for"] == traded(goal)]
        curves = {method: frontier(of(tuned, method), goal) for method in methods}
        least = max(curve[service].iloc[0] for curve in curves.values())
        levels = of(own, *picks)[service].clip(lower=least)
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


def regression_lead(runs: pd.DataFrame, method: str = design.NO_REGRESSION) -> Estimate:
    """A tuned method's EPT over that of the source's winner, at the winner's energy.

    A rival that cannot get down to that energy is granted the excess.
    """
    return ratio(at_picks(runs, [method], Goal("ept", ENERGY), [WINNER]), of(runs, WINNER), "ept")


def regression_saving(runs: pd.DataFrame) -> Estimate:
    return ratio(of(runs, design.CONTROL), of(runs, WINNER), ENERGY)


def over_picks(runs: pd.DataFrame, method: str, metric: str) -> Estimate:
    """One setting's metric over that of the five picks, which is how the thesis reports a gain."""
    return ratio(of(runs, method), of(runs, *PICKS), metric)


def runner_up(runs: pd.DataFrame) -> Estimate:
    return ratio(of(runs, design.RUNNER_UP), of(runs, WINNER), "ept")


@dataclass(frozen=True)
class Findings:
    """The runs under one semantics, and the evidence that they give on each claim."""

    semantics: str
    tunings: Mapping[str, Tuning]  # by data
    judging: Mapping[str, pd.DataFrame]  # tuned and fixed settings and ablations, by data
    all_days: pd.DataFrame  # of PlanetLab, for the fixed settings. We did not tune those
    ranked: Ranked
    on_noise: pd.DataFrame  # the ranked policies, on PlanetLab's days of independent samples
    unseen: Mapping[str, pd.DataFrame]  # the fixed settings, on data that no design has seen

    @property
    def held_out(self) -> pd.DataFrame:
        return self.judging[PLANETLAB]

    def on_each_claim(self) -> Iterator[tuple[Claim, Evidence]]:
        others = [*design.ODA_INTERPRETATIONS]
        found = self._gain(design.ODA_ALONE, design.ODA, others, "ept", inverse)
        yield claims.NEW_POLICIES, found
        for metric, claim in claims.SLAVDA.items():
            others = [*design.THESIS_INTERPRETATIONS]
            yield claim, self._gain(design.WHOLE, design.THESIS, others, metric, reduction)
        yield claims.SAME_RANKING, same_ranking(self.ranked, self.on_noise)
        yield claims.REGRESSION_IS_BEST, self._regression_is_best()
        energy = bootstrap(np.median, of(self.all_days, WINNER)[ENERGY])
        yield claims.REGRESSION_ENERGY, Evidence(energy, controls=[self.control])
        yield claims.REGRESSION_SAVING, self._everywhere(regression_saving, self.all_days)

    @property
    def control(self) -> Control:
        energy = bootstrap(np.median, of(self.all_days, design.CONTROL)[ENERGY])
        return Control("median kWh without migration", claims.CONTROL_KWH, energy)

    def tuned(self) -> list[Tuned]:
        """The parameters in use at the picks' levels, wherever a method was tuned."""
        return [
            replace(parameter, name=f"{data}, {self.semantics}, {parameter.name}")
            for data, tuning in self.tunings.items()
            for parameters in tuning.parameters.values()
            for parameter in parameters
        ]

    def _everywhere(
        self, estimate: Callable[[pd.DataFrame], Estimate], runs: pd.DataFrame, **beside: Estimate
    ) -> Evidence:
        """A statistic of fixed settings on PlanetLab's `runs`, and on the other data."""
        google = {data: estimate(own) for data, own in self.judging.items() if data == GOOGLE}
        unseen = {data: estimate(own) for data, own in self.unseen.items()}
        return Evidence(estimate(runs), beside=beside, other_data=google, new_data=unseen)

    def _regression_is_best(self) -> Evidence:
        runs, sides = self.held_out, (design.NO_REGRESSION, design.REGRESSION)
        beside = {
            "equal energy": regression_lead(runs),
            "regression tuned too": tuned_gain(runs, sides[0], "ept", sides[1]),
            f"equal energy, against {design.LAX}": regression_lead(runs, design.LAX_NO_REGRESSION),
        }
        if GOOGLE_TUNED in self.judging:
            beside[f"equal energy, {GOOGLE}"] = regression_lead(self.judging[GOOGLE_TUNED])
        return self._everywhere(runner_up, self.all_days, **beside)

    def _gain(
        self,
        setting: str,
        method: str,
        interpretations: Sequence[str],
        metric: str,
        scale: Callable[[float], float],
    ) -> Evidence:
        """One `setting` against the picks, beside the tuned `method` against tuned baselines."""
        runs = self.held_out
        tuned = {
            "equal service": tuned_gain(runs, method, metric),
            **{
                f"equal service, {name}": tuned_gain(runs, name, metric)
                for name in interpretations
                if len(of(runs, name))
            },
            f"equal service, against {design.LAX}": tuned_gain(runs, method, metric, design.LAX),
        }
        if metric == ENERGY:  # SLAV rewards a policy that lets hosts starve, so here both sides may
            tuned["equal SLAV"] = tuned_gain(runs, method, ENERGY, design.LAX, equal="slav")
        if GOOGLE_TUNED in self.judging:
            there = self.judging[GOOGLE_TUNED]
            tuned[f"equal service, {GOOGLE}"] = tuned_gain(there, method, metric)
        beside = {name: each.map(scale) for name, each in tuned.items()}

        def against_picks(name: str) -> Evidence:
            return self._everywhere(lambda r: over_picks(r, name, metric).map(scale), runs)

        # Detecting no overload is a null where CPU is hardly ever short, as in the new data.
        # On PlanetLab it is none, since it does gain, by letting hosts starve.
        own, blind = against_picks(setting), against_picks(design.NO_DETECTION)
        beside[design.NO_DETECTION] = blind.main
        # Under `strict`, our first interpretation of the thesis saved energy but served worse.
        revised = self.semantics == "strict" and metric != ENERGY
        return replace(own, beside=beside, new_nulls=blind.new_data, revised=revised)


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
            metric: reduction(over_picks(held_out, name, metric).value)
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


def same_ranking(ranked: Ranked, on_noise: pd.DataFrame) -> Evidence:
    """consolidation-5, from the runs on real days, on generated ones and on independent samples."""
    real, generated = ranked[PLANETLAB]
    labels = {ENERGY: "energy", "slav": "SLA violation", "migrations": "migrations"}
    beside = {f"by {name}": rank_agreement(real, generated, m) for m, name in labels.items()}
    for data in ranked.keys() - {PLANETLAB}:
        beside[data] = rank_agreement(ranked[data][0], ranked[data][1], "ept")
    main, null = (rank_agreement(real, other, "ept") for other in (generated, on_noise))
    return Evidence(main, beside=beside, null=null)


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

"""Which of the published findings survive in a datacenter with memory and wake-ups."""

from collections.abc import Iterator, Mapping

import pandas as pd
from scipy import stats

from schedlab.consolidation.report import analysis, claims, design
from schedlab.consolidation.report.analysis import of
from schedlab.evidence import Estimate
from schedlab.evidence.claims import Claim, Effect


def _findings(runs: pd.DataFrame) -> Iterator[tuple[Claim, Estimate]]:
    """Each claim that puts one policy before another, with both sides tuned to equal service."""
    yield claims.NEW_POLICIES, analysis.tuned_gain(runs, design.ODA, "ept").map(analysis.inverse)
    for metric, claim in claims.SLAVDA.items():
        yield claim, analysis.tuned_gain(runs, design.THESIS, metric).map(analysis.reduction)
    yield claims.REGRESSION_IS_BEST, analysis.regression_lead(runs)
    yield claims.REGRESSION_SAVING, analysis.regression_saving(runs)


def _direction(claim: Claim, estimate: Estimate) -> str:
    assert isinstance(claim.test, Effect)
    if estimate.low > claim.test.none:
        return "holds"
    return "reversed" if estimate.high < claim.test.none else "unsettled"


def survival(runs_by_datacenter: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each claim's statistic in each datacenter, and whether its order holds, whatever its size."""
    return pd.DataFrame(
        {"datacenter": name, "id": claim.id, "claim": claim.text, **estimate._asdict()}
        | {"order": _direction(claim, estimate)}
        for name, runs in runs_by_datacenter.items()
        for claim, estimate in _findings(runs)
    )


def picks(runs_by_datacenter: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The five picks from the lowest EPT up, and Kendall's tau with their order in the first."""
    found = {name: of(runs, *design.PICKS) for name, runs in runs_by_datacenter.items()}
    ept = {name: analysis.ept_of_picks(runs) for name, runs in found.items()}
    first = next(iter(ept.values()))
    return pd.DataFrame(
        {
            "datacenter": name,
            "order": ", ".join(ept[name].sort_values(kind="stable").index),
            "kendall_tau": stats.kendalltau(ept[name], first).statistic,
            **runs[[design.ENERGY, design.OVERLOAD, "migrations"]].mean().to_dict(),
        }
        for name, runs in found.items()
    )

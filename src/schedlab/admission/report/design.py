"""The two comparisons that test the claims: their clusters, settings and sample sizes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from schedlab.admission.options import MODEL_DAYS
from schedlab.admission.report.comparison import Comparison
from schedlab.admission.suite import RIVALS, SUITE
from schedlab.core.errors import InputError
from schedlab.evidence.methods import Dial, Method
from schedlab.traces.trace import Trace

SLA = 1e-4
MODEL = {"cores": 20_000, "days": MODEL_DAYS, "arrivals_per_hour": 1, "runs": 10}
# Alibaba's cluster is about the smallest that holds its largest service.
REPLAYS: dict[str, dict[str, float]] = {
    "alibaba-dlrm": {"cores": 50_000, "days": 30, "arrivals_per_hour": 0.125, "fill": 0.5},
    "azure-2017": {"cores": 20_000, "days": 30, "arrivals_per_hour": 1, "fill": 1},
}
_REPLAY_BATCH = 250

# After a plus sign come the pseudo-observations of each newcomer.
METHODS: dict[str, Method] = RIVALS | {
    **{
        f"cantelli+{k}": {"policy": Dial("cantelli", 1e-4, 1), "observations": k}
        for k in (1, 5, 50)
    },
    "clairvoyant": [{"policy": "clairvoyant"}],
}
_ONLY_AT_FULL = ("cantelli+1", "cantelli+50")


def _spread(policy: str, low: float, high: float, **options: Any) -> Method:
    return [{"policy": f"{policy}:{value:.5g}", **options} for value in np.geomspace(low, high, 4)]


# Failures are so rare that a search good enough to find these ranges costs more than the runs that
# are judged. So they come, with the quantiles, from pilots on other seeds. On the model a range's
# ends fail about half and twice as often as the SLA allows, and further apart where runs are few.
_MODEL_RANGES = {
    "threshold": _spread("threshold", 10_500, 12_600),
    "mean": _spread("mean", 13_700, 15_350),
    "cantelli": _spread("cantelli", 0.075, 0.134),
    "hoeffding": _spread("hoeffding", 0.992, 0.996, quantile=0.999999),
    "bernstein": _spread("bernstein", 0.81, 0.88, quantile=0.999999),
    "hoeffding-bernstein": _spread("hoeffding-bernstein", 0.81, 0.88, quantile=0.999999),
    "cantelli+1": _spread("cantelli", 0.085, 0.18, observations=1),
    "cantelli+5": _spread("cantelli", 0.11, 0.22, observations=5),
    "cantelli+50": _spread("cantelli", 0.13, 0.26, observations=50),
}
# The same pilot's slopes, which so narrow a range would measure poorly. A range is centred on the
# SLA, so an error of a fifth in its slope moves the crossing by about a tenth of a point.
_MODEL_SLOPES = {
    **{"threshold": 15, "mean": 20, "cantelli": 21, "hoeffding": 47, "bernstein": 31},
    **{"hoeffding-bernstein": 31, "cantelli+1": 33, "cantelli+5": 50, "cantelli+50": 44},
}
_ALIBABA_RANGES = {
    "threshold": _spread("threshold", 6500, 19_000),
    "mean": _spread("mean", 11_000, 23_000),
    "cantelli": _spread("cantelli", 0.006, 0.016),
    "hoeffding": _spread("hoeffding", 1e-7, 0.02, quantile=0.99),
    "bernstein": _spread("bernstein", 1e-9, 0.002, quantile=0.9),
    "hoeffding-bernstein": _spread("hoeffding-bernstein", 1e-6, 0.02, quantile=0.99),
    "cantelli+5": _spread("cantelli", 0.003, 0.018, observations=5),
}
# At the SLA only about one run of Alibaba in a thousand fails. Ten times as many say more.
LAX_SLA = 10 * SLA
_ALIBABA_LAX_RANGES = {
    "threshold": _spread("threshold", 17_000, 27_000),
    "mean": _spread("mean", 19_000, 30_000),
    "cantelli": _spread("cantelli", 0.011, 0.026),
    "hoeffding-bernstein": _spread("hoeffding-bernstein", 0.003, 0.1, quantile=0.99),
    "cantelli+5": _spread("cantelli", 0.012, 0.04, observations=5),
}

# Of the model's runs. The gap between `mean` and `cantelli` is small, and the threshold's line is
# the least certain. The other lines are about twice as steep, so few runs place them as well.
_MODEL_SHARES = {"threshold": 0.85, "mean": 1, "cantelli": 1, "hoeffding": 0.13}
_OTHER_SHARE, _ORACLE_SHARE = 0.09, 0.01

_QUICK_CLUSTER = {"cores": 500, "days": 20, "arrivals_per_hour": 0.5}
QUICK_SUITE = replace(SUITE, seeds=6, options={**SUITE.options, "runs": 1})


def comparisons(
    history: str,
    load: Callable[[str], Trace],
    mine: Mapping[str, Method],
    scale: str,
    runs: tuple[int, int],
    seed: int,
) -> tuple[Comparison, Comparison]:
    """The model and a history's replay. `runs` are those of each at the default scale."""
    if taken := METHODS.keys() & mine.keys():
        raise InputError(f"the name {min(taken)} is taken. Give your method another")
    methods = {n: m for n, m in METHODS.items() if scale == "full" or n not in _ONLY_AT_FULL}
    methods |= mine
    oracle, times = {"clairvoyant": _ORACLE_SHARE}, 4 if scale == "full" else 1
    model = Comparison(
        name="model (synthetic)",
        trace=None,
        load=load,
        options=MODEL,
        sla=SLA,
        methods={name: _MODEL_RANGES.get(name, each) for name, each in methods.items()},
        runs=times * runs[0],
        pilot_runs=times * runs[0] // 30,
        seed=seed,
        shares=dict.fromkeys(methods, _OTHER_SHARE) | _MODEL_SHARES | oracle,
        slopes=_MODEL_SLOPES,
    )
    ranges = _ALIBABA_RANGES if history == "alibaba-dlrm" else {}
    replay = Comparison(
        name=f"{history}, resampled",
        trace=history,
        load=load,
        options=REPLAYS[history] | {"runs": _REPLAY_BATCH},
        sla=SLA,
        methods={name: ranges.get(name, each) for name, each in methods.items()},
        runs=times * runs[1],
        pilot_runs=times * runs[1] // 4,
        seed=seed,
        shares={"clairvoyant": 5 * _ORACLE_SHARE},
    )
    if scale != "quick":
        return model, replay
    small: dict[str, Any] = {
        "sla": 0.01,
        "methods": methods,
        "runs": 24,
        "pilot_runs": 3,
        "shares": {},
        "slopes": {},
    }
    cluster = REPLAYS[history] if ranges else _QUICK_CLUSTER | {"fill": 1}
    return (
        replace(model, options=_QUICK_CLUSTER | {"runs": 1}, **small),
        replace(replay, options=cluster | {"runs": 1}, **small),
    )


def laxer(replay: Comparison) -> list[Comparison]:
    """Alibaba's replay once more, at `LAX_SLA`. Any other replay has no such counterpart."""
    if replay.sla != SLA or replay.trace != "alibaba-dlrm":
        return []
    return [replace(replay, name="a laxer SLA", sla=LAX_SLA, methods=_ALIBABA_LAX_RANGES)]

"""How admission policies are compared: by their utilisation at an equal rate of failure."""

from schedlab.evidence.methods import Dial, Goal, Method
from schedlab.evidence.suite import Suite

RIVALS: dict[str, Method] = {
    "threshold": {"policy": Dial("threshold", 0, 1, times="cores")},
    # Forecasts err upward, so a limit on the mean may be safe above the capacity.
    "mean": {"policy": Dial("mean", 0, 1.5, times="cores")},
    "cantelli": {"policy": Dial("cantelli", 0.001, 1)},
    "hoeffding": [
        {"policy": Dial("hoeffding", 0, 1), "quantile": [0.5, 0.9, 0.99, 0.9999]},
        # At this quantile the bounds are huge, so only a high risk admits anything.
        {"policy": Dial("hoeffding", 0.95, 1), "quantile": 0.999999},
    ],
    "bernstein": {"policy": Dial("bernstein", 0, 1), "quantile": [0.99, 0.9999, 0.999999]},
    "hoeffding-bernstein": {
        "policy": Dial("hoeffding-bernstein", 0, 1),
        "quantile": [0.9, 0.99, 0.999999],
    },
}

SUITE = Suite(
    traces=[],
    goal=Goal("utilization", "failure_rate", 0.01, maximize=["utilization"]),
    rivals=RIVALS,
    method_options=["policy", "quantile"],
    unit="seed",
    seeds=17,
    tuning_share=0.35,
    options={"cores": 1000, "days": 365, "arrivals_per_hour": 0.05, "runs": 24},
    caveat="This is a year on a twentieth of the cluster of Dierks et al., with a laxer SLA.",
)
SUITES = (SUITE,)

"""Two illustrations: how beliefs narrow, and how loose the bounds are."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import gammaincinv, poch

from schedlab.admission import beliefs, policies
from schedlab.admission.histories import watch
from schedlab.admission.options import Priors
from schedlab.traces.trace import Trace


def believed_over_time(trace: Trace, priors: Priors, hours: Sequence[float]) -> pd.DataFrame:
    """The first deployment's cores, and the 5%, 50% and 95% points of the belief in each rate."""
    seen = pd.concat(watch(trace, hour).iloc[:1] for hour in hours)
    believed = beliefs.updated(beliefs.unwatched(priors, len(seen)), seen)
    activity = poch(believed["mu_shape"], priors.nu) / believed["mu_rate"] ** priors.nu
    believed["lambda_rate"] += believed["hours"] * activity
    quantiles = {
        f"{rate}_{end}": gammaincinv(believed[f"{rate}_shape"], level) / believed[f"{rate}_rate"]
        for rate in ("mu", "lambda", "sigma")
        for end, level in {"low": 0.05, "median": 0.5, "high": 0.95}.items()
    }
    return pd.DataFrame({"hours": seen["hours"], "cores": seen["cores"], **quantiles})


def looseness(
    trace: Trace, priors: Priors, risks: Sequence[float], seed: int, members: int = 50
) -> pd.DataFrame:
    """How often a cluster overflows a capacity at which a bound puts the risk at each of `risks`.

    Clusters are drawn from the deployments that are active half-way through the trace, forecast
    from what was seen of them until then, and compared with their size a quarter of it later.
    """
    span = trace.details["span_s"] / 3600
    seen, later = watch(trace, span / 2), watch(trace, span * 3 / 4)
    active = seen[seen["cores"] > 0]
    believed = beliefs.updated(beliefs.unwatched(priors, len(active)), active)
    clusters = np.random.default_rng(seed).integers(len(active), size=(20_000, members))
    mean, variance, bound = beliefs.forecast(believed, active["cores"], [span / 4])[:, clusters, 0]
    excess = (later["cores"][active.index].to_numpy()[clusters] - mean).sum(axis=1).clip(0)
    variance = variance.sum(axis=1)
    bounds = {
        "cantelli": policies.cantelli_bound(excess, variance),
        "hoeffding": policies.hoeffding_bound(excess, (bound**2).sum(axis=1)),
        "bernstein": policies.bernstein_bound(excess, variance, bound.max(axis=1)),
    }
    return pd.DataFrame(
        {"bound": name, "risk": risk, "overflows": np.mean(at_excess < risk)}
        for name, at_excess in bounds.items()
        for risk in risks
    )

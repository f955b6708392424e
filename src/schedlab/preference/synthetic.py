"""A synthetic matrix of runtimes: a task's size, times its machine's effect on it.

The effects are jointly lognormal over machines. Resource use is drawn apart from them.
"""

from typing import Any

import numpy as np
import pandas as pd

from schedlab.preference.report.analysis import speed_effects, usage
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace
from schedlab.workloads.distributions import Distribution, fit_best


def fit(trace: Trace) -> dict[str, Any]:
    effects = speed_effects(trace)
    pairs = trace.table.groupby(["application", "platform"])["runtime_s"]
    size_s = np.exp(np.log(runtimes.means(trace)).mean(axis=1))
    use = usage(trace) if runtimes.USAGE[0] in trace.table else {}
    return {
        "applications": len(effects),
        "platforms": list(effects.columns),
        "samples": int(pairs.size().median()),
        "variation": round(float((pairs.std(ddof=0) / pairs.mean()).median()), 3),
        "size_s": fit_best(size_s).to_dict(),
        "longest_mean_s": float(f"{size_s.max():.1g}"),
        "effect_mean": effects.mean().round(3).tolist(),
        "effect_covariance": effects.cov().round(4).to_numpy().tolist(),
        "usage": {name: fit_best(values).to_dict() for name, values in use.items()},
        "scores": trace.extras["scores"].to_dict("list") if "scores" in trace.extras else None,
    }


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    rng, count = np.random.default_rng(seed), parameters["applications"]
    size_s = Distribution.from_dict(parameters["size_s"]).sample(rng, count)
    size_s = size_s.clip(max=parameters["longest_mean_s"])
    # Effects sum to zero, so their covariance is singular until a little is added.
    covariance = parameters["effect_covariance"] + 1e-3 * np.eye(len(parameters["platforms"]))
    effects = rng.multivariate_normal(
        parameters["effect_mean"], covariance, count, method="cholesky"
    )
    shape = 1 / max(parameters["variation"], 1e-3) ** 2
    inputs = rng.gamma(shape, size=(count, 1, parameters["samples"])) + 0.01
    inputs /= inputs.mean(axis=2, keepdims=True)
    runtime_s = (size_s[:, None] * np.exp(effects))[:, :, None] * inputs

    application, platform, _ = np.indices(runtime_s.shape).reshape(3, -1)
    use = {
        name: Distribution.from_dict(model).sample(rng, count)[application]
        for name, model in parameters["usage"].items()
    }
    names = {
        "application": [f"synthetic-{index:02}" for index in application],
        "platform": np.array(parameters["platforms"])[platform],
    }
    table = pd.DataFrame({**names, "runtime_s": runtime_s.ravel(), **use})
    scores = parameters["scores"] and pd.DataFrame(parameters["scores"])
    return runtimes.trace("runtime-model", "model", table, scores=scores)

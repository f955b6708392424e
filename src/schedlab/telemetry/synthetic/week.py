"""A model of a metered cluster: tasks of one node each, and a meter that follows their CPU use.

The meter is made by the same kind of model that the study fits, so its error there means nothing.
"""

from typing import Any

import numpy as np
import pandas as pd

from schedlab.telemetry import power
from schedlab.telemetry.joining import ranges
from schedlab.telemetry.replay import beside_meter, replay
from schedlab.telemetry.synthetic.noise import persistence, wander
from schedlab.traces.tables import metered
from schedlab.traces.trace import Trace
from schedlab.workloads.distributions import Distribution, fit_best

_LEVELS = np.linspace(0, 1, 21)


def fit(trace: Trace) -> dict[str, Any]:
    tasks, use = trace.table, trace.extras["use"]
    load = beside_meter(trace, replay(trace))
    model = power.fit(load, power.MODELS["both"])
    residuals = load["power_w"] - power.predict(model, load)
    level = use.groupby("row")["use"].transform("mean")
    at_start = tasks["submit_s"] == tasks["submit_s"].min()
    return {
        "cluster": {name: trace.details[name] for name in ("nodes", "idle_w", "full_w")},
        "first_s": load["time_s"].min(),
        "step_s": load["time_s"].diff().median(),
        "steps": len(load),
        "cores": tasks["cores"].median(),
        "groups": [
            {"tasks": len(run_s), "run_s": fit_best(run_s).to_dict()}
            for run_s in (tasks["run_s"][at_start], tasks["run_s"][~at_start])
        ],
        "use_quantiles": level.quantile(_LEVELS).round(2).tolist(),
        "use_spread": round((use["use"] - level).std(), 3),
        "use_persistence": persistence(use["use"] - level),
        "watts": model.round(1).to_dict(),
        "meter_spread_w": round(residuals.std()),
        "meter_persistence": persistence(residuals),
    }


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    rng = np.random.default_rng(seed)
    tasks = _tasks(parameters, rng)
    time_s = parameters["first_s"] + parameters["step_s"] * np.arange(parameters["steps"])
    extras = {"use": _use(parameters, tasks, rng), "meter": pd.DataFrame({"time_s": time_s})}
    details = parameters["cluster"]
    trace = Trace("week-model", metered.KIND, "model", tasks, {}, details, extras, synthetic=True)
    watts = power.predict(pd.Series(parameters["watts"]), beside_meter(trace, replay(trace)))
    noise = parameters["meter_spread_w"] * wander(rng, parameters["meter_persistence"], len(watts))
    extras["meter"]["power_w"] = (watts + noise).round()
    return trace


def _tasks(parameters: dict[str, Any], rng: np.random.Generator) -> pd.DataFrame:
    """Some run from the start and the rest arrive at random. All are cut off at the end."""
    groups, span_s = parameters["groups"], parameters["step_s"] * parameters["steps"]
    later_s = np.sort(rng.uniform(0, span_s, groups[1]["tasks"])).round()
    submit_s = np.concatenate([np.zeros(groups[0]["tasks"]), later_s])
    runs_s = [Distribution.from_dict(each["run_s"]).sample(rng, each["tasks"]) for each in groups]
    columns = {
        "task": [f"synthetic-{row:05}" for row in range(len(submit_s))],
        "submit_s": parameters["first_s"] + submit_s,
        "run_s": np.minimum(np.concatenate(runs_s).round(), span_s - submit_s),
    }
    return pd.DataFrame(columns).assign(cores=parameters["cores"], nodes=1)


def _use(parameters: dict[str, Any], tasks: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    step_s = parameters["step_s"]
    counts = (tasks["run_s"] // step_s).to_numpy(int)
    row = np.repeat(np.arange(len(tasks), dtype=np.int32), counts)
    level = np.interp(rng.random(len(tasks)), _LEVELS, parameters["use_quantiles"])
    moves = parameters["use_spread"] * wander(rng, parameters["use_persistence"], len(row))
    offset_s = step_s * ranges(np.zeros_like(counts), counts)
    use = (level[row] + moves).clip(0, 1).round(2)
    return pd.DataFrame({"row": row, "offset_s": offset_s, "length_s": step_s, "use": use})

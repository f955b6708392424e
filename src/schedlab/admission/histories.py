"""A trace as each deployment's sequence of requests and releases, and what watching them shows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.records import Struct
from schedlab.traces.content import cached_by_content
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace


class Event(Struct):
    hour: float
    change: float  # in cores; negative for a release
    request: int  # the position, among the deployment's events, of the request for those cores


EMPTY = deployments.LEAST_CORES / 2  # sums of fractional cores do not return to exactly 0


class Histories(NamedTuple):
    events: np.ndarray  # by deployment and time, releases first
    first: np.ndarray  # where each deployment's events begin, and after them where all end
    running: np.ndarray  # whether it began before the trace, so that its first size is no request
    span_hours: float


@cached_by_content
def histories_of(trace: Trace) -> Histories:
    trace.expect(deployments.KIND)
    vms = trace.table
    vms = vms.assign(request=vms.groupby(["deployment", "start_s"]).ngroup())
    asked = vms.groupby(["deployment", "start_s", "request"])["cores"].sum()
    freed = -vms[~vms["censored"]].groupby(["deployment", "end_s", "request"])["cores"].sum()
    deployment, time_s, request = (
        np.concatenate([part.index.get_level_values(level) for part in (asked, freed)])
        for level in range(3)
    )
    change = np.concatenate([asked, freed])
    order = np.lexsort((change > 0, time_s, deployment))
    first = np.r_[0, np.cumsum(np.bincount(deployment))]

    events = Event.empty(len(order))
    events["hour"], events["change"] = time_s[order] / 3600, change[order]
    position = np.flatnonzero(events["change"] > 0)  # requests are numbered in this order
    events["request"] = position[request[order]] - first[deployment[order]]
    running = vms.groupby("deployment")["running"].any().to_numpy()
    return Histories(events, first, running, trace.details["span_s"] / 3600)


def watch(trace: Trace, until_hour: float | None = None) -> pd.DataFrame:
    """What has been seen of each deployment by an hour of the trace, by default its last.

    `cores` are those held then, and `last_cores` those released at once as it ended. They are not
    among the `ended_cores`. `extra_cores` is what its `requests` asked for beyond one core each.
    """
    events, first, running, span_hours = histories_of(trace)
    until = span_hours if until_hour is None else until_hour
    owner = np.repeat(np.arange(len(running)), np.diff(first))
    hour, change = events["hour"], np.where(events["hour"] <= until, events["change"], 0)

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(owner, values, len(running))

    arrival, last, cores = hour[first[:-1]], hour[first[1:] - 1], total(change)
    gone = (cores < EMPTY) & (last <= until)
    stop = np.where(gone, last, until)
    released = np.maximum(-change, 0)
    closing = gone[owner] & (hour == last[owner])
    is_first = np.arange(len(events)) == first[owner]
    is_request = (change > 0) & ~(is_first & running[owner])
    seen = {
        "arrival_hour": arrival,
        "hours": np.maximum(stop - arrival, 0),
        "cores": np.where(gone, 0, cores),
        "core_hours": total(change * (stop[owner] - hour)),
        "ended_cores": total(released * ~closing),
        "last_cores": total(released * closing),
        "scale_outs": total((change > 0) & ~is_first),
        "requests": total(is_request),
        "extra_cores": total(np.maximum(change - 1, 0) * is_request),
    }
    return pd.DataFrame(seen).rename_axis("deployment")

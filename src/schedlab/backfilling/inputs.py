"""From a run's options and its log to the rules and the arrays that an engine is given."""

from typing import Any

import numpy as np
import pandas as pd

from schedlab.backfilling import hardware, names, policies, power, site, workload
from schedlab.backfilling._kernel import state
from schedlab.backfilling._kernel.cluster_state import Site
from schedlab.backfilling._kernel.corrections import RULES
from schedlab.backfilling.carbon import Carbon
from schedlab.backfilling.cluster import Cluster, seconds
from schedlab.backfilling.options import Options
from schedlab.core.errors import InputError
from schedlab.core.notes import warn
from schedlab.core.policy.loading import Policy
from schedlab.traces.tables import jobs

_KNOWN_BEFOREHAND: dict[Any, str] = {policies.request: "request_s", policies.perfect: "run_s"}
_BY_ARRIVAL = (policies.fcfs, policies.defer)


def rules_of(options: Options, in_use: dict[str, Policy], stepped: bool) -> state.Rules:
    predictor, order, placement = (in_use[name] for name in ("predictor", "order", "placement"))
    if stepped and (options.preempt or options.moldable):
        raise InputError("preempt and moldable do not work in a simulation that is stepped")
    if order.function is policies.defer and options.carbon is None:
        raise order.fault("needs the grid's intensity: give a trace of it with --carbon")
    by_arrival = order.function in _BY_ARRIVAL
    conserving = options.backfill == "conservative"
    return state.Rules(
        backfill=options.backfill != "none",
        preempt=options.preempt,
        moldable=options.moldable,
        learn=predictor.function not in _KNOWN_BEFOREHAND,
        by_arrival=by_arrival,
        ranked_head=not by_arrival and (_sorts_queue(options, order) or conserving),
        may_hold=not order.builtin or order.function is policies.defer,
        by_cost=placement.function is not policies.first_fit,
        stepped=stepped,
        correction=RULES.index(options.correction),
        predictor=predictor.parameter or 0.0,
        order=order.parameter or 0.0,
        placement=placement.parameter or 0.0,
    )


def _sorts_queue(options: Options, order: Policy) -> bool:
    """Whether the order also says who is first in line. As published, sjbf does not."""
    if options.head is None:
        return order.function not in (*_BY_ARRIVAL, policies.sjbf)
    return options.head == "order"


def needs_cluster_engine(
    options: Options, rules: state.Rules, order: Policy, holds_or_couples: bool
) -> bool:
    """The engines for one pool are quicker, and only they suspend, mold or keep reservations."""
    if options.cluster is not None:
        return True
    beyond_a_pool = rules.stepped or options.carbon is not None
    if options.backfill == "conservative" and not _sorts_queue(options, order):
        if beyond_a_pool:
            raise InputError(
                "backfill: with carbon or in steps, conservative plans afresh at each event, as "
                "under a cluster file. Give one, also to the runs that you compare with this one"
            )
        return False
    if beyond_a_pool or options.backfill == "conservative":
        return True
    return holds_or_couples and not (options.preempt or options.moldable)


def cluster_of(options: Options, order: Policy) -> Cluster:
    described: Any = options.cluster or Cluster()
    ordered = options.backfill != "easy" and order.builtin and order.function not in _BY_ARRIVAL
    if described.priority and (ordered or _sorts_queue(options, order)):
        raise InputError(
            "order: the cluster's priority says which job is first in line. An order can then only "
            "hold jobs, and choose those that EASY backfills, with --head arrival"
        )
    return described


def carbon_of(options: Options, work: workload.JobLog) -> Carbon | None:
    if (grid := options.carbon) is None:
        return None
    if not power.has_watts(work.partitions):
        note = "emissions need idle_w and busy_w in a file for --cluster, so none are reported"
        warn(f"{work.trace.name}: {note}", site.ClusterFileWarning)
    if options.carbon_start is not None:
        return Carbon(grid, seconds(options.carbon_start) - work.trace.table["submit_s"].iloc[0])
    start_s = work.trace.details.get("start_unix_s")
    return Carbon(grid, start_s if start_s else grid.table["time_s"].iloc[0])


def records(
    name: str, table: pd.DataFrame, load: float, predictor: Policy, with_names: bool
) -> np.ndarray:
    submit_s, run_s, request_s, cores = (
        table[column].to_numpy() for column in ("submit_s", "run_s", "request_s", "cores")
    )
    # Readers see to this, but a table may have been edited since.
    if not np.all((submit_s >= 0) & (run_s > 0) & (run_s <= request_s) & (cores >= 1)):
        raise InputError(
            f"{name}: every job needs submit_s >= 0, 0 < run_s <= request_s and cores >= 1"
        )
    records = state.Job.zeros(len(table))
    first_s = submit_s[0]
    records["submit_s"] = submit_s if load == 1 else first_s + (submit_s - first_s) / load
    records["run_s"], records["request_s"], records["stretch"] = run_s, request_s, 1
    records["cores"] = records["asked_cores"] = cores
    for column in ("user", "program") if with_names else ():
        records[column] = names.numbered(table, column)[0]
    if predictor.function in _KNOWN_BEFOREHAND:
        records["prediction_s"] = records[_KNOWN_BEFOREHAND[predictor.function]]
    return records


def requests(work: workload.JobLog, described: Site | None) -> np.ndarray:
    requests = state.Request.zeros(len(work.trace.table))
    _, requests["gpus"], requests["memory_mb"] = hardware.asked(work.trace.table, work.resource).T
    requests["nodes"] = described.demands["nodes"][described.tickets["demand"]] if described else 1
    return requests


def shapes(name: str, table: pd.DataFrame) -> np.ndarray:
    if not {"parallel_fraction", "max_cores"} <= set(table):
        raise InputError(f"{name}: moldable needs the columns parallel_fraction and max_cores")
    parallel, widest = (table[c].to_numpy(float) for c in ("parallel_fraction", "max_cores"))
    if np.any((parallel < 0) | (parallel > 1) | ((parallel > 0) & ~(widest >= 1))):
        raise InputError(
            f"{name}: a moldable job needs a parallel_fraction from 0 to 1, and max_cores >= 1"
        )
    shapes = state.Shape.zeros(len(table))
    shapes["parallel_fraction"] = parallel
    shapes["max_cores"] = np.where(parallel > 0, np.minimum(widest, jobs.MAX_CORES), 0)
    return shapes

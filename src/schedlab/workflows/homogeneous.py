"""A run on identical machines or on two pools, perhaps under an autoscaler."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for
from schedlab.core.policy.compiling import compile_policy, read_only
from schedlab.core.policy.loading import Policy
from schedlab.core.policy.running import Running
from schedlab.core.units import J_PER_KWH
from schedlab.workflows import policies
from schedlab.workflows._kernel import engine, lookahead
from schedlab.workflows._kernel.fitting import make_fleet
from schedlab.workflows._kernel.flow import TASK_MASK, Flow
from schedlab.workflows._kernel.tally import Tally
from schedlab.workflows.graph import Graph, retimed
from schedlab.workflows.options import Options
from schedlab.workflows.taskflow import EFFICIENT, FAST, POOLS
from schedlab.workflows.views import TASK, Cluster, Pending

MAX_DECISIONS = 2_000_000  # 694 days at 30 s
Ask = Callable[[Cluster], float]
_COMPILED: dict[Any, Any] = {policies.plan: lookahead.plan, policies.token: lookahead.token}


class Homogeneous:
    def __init__(self, graph: Graph, options: Options, machine_cores: int, tally: Tally) -> None:
        self._graph, self._options, self._size = graph, options, machine_cores
        self.cores, self._tally, self._decisions = options.cores, tally, 0

    def prepare(self, flow: Flow, running: Running) -> Any:
        """Compile what is needed, and return the run as a function."""
        graph, options, tasks = self._graph, self._options, len(flow.factor)
        order, scaling = running.policies["order"], running.policies.get("autoscaler")
        placement = running.policies["placement"].function
        rules = engine.Rules.single(
            order=order.parameter or 0.0,
            interval_s=options.interval_s if scaling else 0,
            count_blocked=options.demand == "all",
            spend_slack=placement is policies.taskflow,
            preferred_pool=EFFICIENT if placement is policies.efficient_first else FAST,
        )
        pools = engine.Pool.zeros(2 * (placement in policies.POOLED))
        pools["free"] = self.cores // 2
        # These take memory only as they are filled. One extra entry detects too many decisions.
        demand, supply = np.empty((2, MAX_DECISIONS + 1 if scaling else 0))
        status, tally = _array_of(flow.status), _array_of(self._tally)
        self._cluster = engine.Cluster(rules, status, tally, pools, demand, supply, np.empty(1))
        on = 1 if scaling else self.cores // self._size
        fleet = make_fleet(self.cores, self._size, placement is policies.best_fit, on, tasks)
        arguments = graph, flow, fleet, self._cluster, compile_policy(order, TASK)
        decisions = entry_for(engine.run, *arguments)(*arguments)
        if not scaling:
            return partial(list, decisions)
        if (graph.arrival_s + graph.critical_path_s).max() / options.interval_s > MAX_DECISIONS:
            raise _too_many_decisions()
        return partial(self._scale, decisions, flow, self._asker(scaling, flow))

    def _asker(self, policy: Policy, flow: Flow) -> Ask:
        def ask(view: Cluster) -> float:
            if (wanted := policy(view)) < 0:
                raise policy.fault(f"returned {wanted}, which is not a number of cores")
            return wanted

        def look_ahead(view: Cluster) -> float:
            if not 0 < view.active_cores < view.capacity:
                return view.active_cores
            return compiled(*walked, len(view.history), view.interval_s)

        if policy.function not in _COMPILED:
            return ask
        walked = self._graph, flow, lookahead.make_scratch(len(flow.factor))
        compiled = entry_for(_COMPILED[policy.function], *walked, 0, 0.0)
        return look_ahead

    def _scale(self, decisions: Iterator[tuple[int, int, int]], flow: Flow, ask: Ask) -> None:
        interval_s, wanted = float(self._options.interval_s), self._cluster.wanted
        active, children = partial(self._active, flow), partial(self._children, flow)
        history = read_only(self._cluster.demand)
        memory: dict[Any, Any] = {}
        for decision, (demand, supply, active_cores) in enumerate(decisions):
            if decision == MAX_DECISIONS:
                raise _too_many_decisions()
            view = Cluster(
                time_s=decision * interval_s,
                interval_s=interval_s,
                demand=demand,
                supply=supply,
                capacity=self.cores,
                history=history[: decision + 1],
                memory=memory,
                active_cores=active_cores,
                active=active,
                children=children,
            )
            wanted[0] = ask(view)
            self._decisions += 1

    def _active(self, flow: Flow) -> list[Pending]:
        heaps = flow.events[: flow.status.running], flow.queue[: flow.status.waiting]
        return self._pending(flow, np.concatenate([np.sort(h["item"] & TASK_MASK) for h in heaps]))

    def _children(self, flow: Flow, task: Pending) -> list[Pending]:
        first, end = self._graph.first_child[task.id : task.id + 2]
        return self._pending(flow, self._graph.children[first:end]) if first < end else []

    def _pending(self, flow: Flow, tasks: np.ndarray) -> list[Pending]:
        graph, start_s = self._graph, flow.start_s[tasks]
        remaining_s = np.maximum(start_s + graph.runtime_s[tasks] - flow.status.now, 0)
        remaining_s = np.where(np.isnan(start_s), graph.runtime_s[tasks], remaining_s)
        fields = graph.workflow[tasks], graph.cores[tasks], remaining_s, flow.parents_left[tasks]
        return list(map(Pending, tasks.tolist(), *(field.tolist() for field in fields)))

    def unhindered(self, factor: np.ndarray) -> tuple[Graph, float]:
        """The graph with the true runtimes, and the time that its work needs on all cores."""
        graph = self._graph
        if self._options.runtime_error:
            graph = retimed(graph, graph.runtime_s * factor, graph.transfer_s)
        return graph, float((graph.runtime_s * graph.cores).sum() / self.cores)

    def measure(self, flow: Flow) -> tuple[dict[str, float], dict[str, pd.DataFrame]]:
        cluster, count = self._cluster, self._decisions
        if len(cluster.pools):
            idle_core_s = self.cores // 2 * flow.status.now - cluster.pools["busy_core_s"]
            idle_j = (idle_core_s * [pool.core_w for pool in POOLS]).sum()
            busy_j = float(cluster.pools["energy_j"].sum())
            with_idle_j = busy_j + float(idle_j) * self._options.idle_share
            return {
                "energy_kwh": busy_j / J_PER_KWH,
                "energy_with_idle_kwh": with_idle_j / J_PER_KWH,
            }, {}
        if not cluster.rules.interval_s:
            return {}, {}
        decisions = {
            "time_s": np.arange(count) * self._options.interval_s,
            "demand": cluster.demand[:count].astype(np.int64),
            "supply": cluster.supply[:count].astype(np.int64),
        }
        return {}, {"decisions": pd.DataFrame(decisions)}


def _array_of(record: Any) -> np.ndarray:
    """The array of one record that `Struct.single` made."""
    return np.asarray(record.base)


def _too_many_decisions() -> InputError:
    return InputError(
        f"the autoscaler would decide more than the limit of {MAX_DECISIONS:,} times: "
        "raise interval_s or cores, or choose other arrivals"
    )

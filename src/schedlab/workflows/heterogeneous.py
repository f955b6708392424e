"""A run on heterogeneous machines, by a planner or by online placement, and what it cost."""

from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for
from schedlab.core.policy.compiling import compile_policy, read_only
from schedlab.core.policy.loading import Policy, load_policy
from schedlab.core.policy.running import Running
from schedlab.core.units import HOUR_S, J_PER_KWH
from schedlab.workflows import planners, plans
from schedlab.workflows._kernel import execution
from schedlab.workflows._kernel.flow import Flow, make_flow
from schedlab.workflows.graph import Graph, make_graph, retimed
from schedlab.workflows.hardware import Machines
from schedlab.workflows.taskflow import FAST, POOLS
from schedlab.workflows.views import OFFER, TASK, Problem

MAX_PAIRS = limits.ROWS  # of a task and a machine, that a planner is shown


class Heterogeneous:
    """`runtime_s` has a row for each task of the graph, and a column for each kind of machine."""

    def __init__(
        self, graph: Graph, runtime_s: np.ndarray, machines: Machines, idle_share: float
    ) -> None:
        self._machines = table = machines._columns()
        self._count, self._speeds = len(table["kind"]), [each.speed for each in machines.machines]
        busy_w, idle_w = table["busy_w"], table["idle_w"]
        self._power_assumed = bool(np.isnan(busy_w).any())
        np.copyto(
            busy_w, table["cores"] * table["speed"] * POOLS[FAST].core_w, where=np.isnan(busy_w)
        )
        np.copyto(idle_w, idle_share * busy_w, where=np.isnan(idle_w))
        self.cores = int(table["cores"].sum())

        able, counts = np.isfinite(runtime_s), np.bincount(table["kind"])
        mean_s = (np.where(able, runtime_s, 0) * counts).sum(axis=1) / (able * counts).sum(axis=1)
        transfer_s = graph.size_mb / (machines.bandwidth_mb_per_s or np.inf)
        self._graph = retimed(graph, mean_s, transfer_s)
        self._problem = _problem(self._graph, runtime_s, table)
        self._planned: dict[str, float] = {}

    def prepare(self, flow: Flow, running: Running) -> Any:
        """Compile what is needed, and return the run as a function."""
        if planner := running.policies.get("planner"):
            pairs = len(flow.factor) * self._count
            limits.check(pairs, MAX_PAIRS, "tasks times machines", "planner")
            _compile(planner.function if planner.builtin else planners.heft)
            return partial(self._follow, planner, flow)
        order, placement = running.policies["order"], running.policies["placement"]
        arguments = (
            *(self._graph, flow, self._problem, self._hardware(flow)),
            *(compile_policy(order, TASK), compile_policy(placement, OFFER)),
            (order.parameter or 0.0, placement.parameter or 0.0),
        )
        return partial(entry_for(execution.place_online, *arguments), *arguments)

    def _hardware(self, flow: Flow) -> execution.Hardware:
        table, machines = self._machines, execution.Machine.zeros(self._count)
        machines["kind"], machines["cores"] = table["kind"], table["cores"]
        machines["first_core"] = machines["cores"].cumsum() - machines["cores"]
        machines["core_price_per_s"] = table["price_per_hour"] / machines["cores"] / HOUR_S
        machines["core_w"] = table["busy_w"] / machines["cores"]
        machines["first_task"], tasks = execution.NONE, len(flow.factor) * (flow.factor != 1).any()
        by_core, by_task = np.zeros((2, self.cores)), (np.empty(tasks, np.int64), np.empty(tasks))
        return execution.Hardware(machines, by_core[0], by_core[1], *by_task)

    def _follow(self, planner: Policy, flow: Flow) -> None:
        by_machine = self._problem.runtime_s.take(self._machines["kind"], axis=1)
        problem = self._problem._replace(runtime_s=read_only(by_machine))
        answer = planner.function(problem) if planner.builtin else planner(problem)
        try:
            plan = plans.evaluate(problem, answer)
        except InputError as error:
            raise planner.fault(f"gave an impossible plan: {error}") from None
        self._planned = {"planned_makespan_s": plan.makespan_s}
        flow.machine[:] = plan.machine
        order = np.lexsort((problem.level, plan.finish_s, plan.start_s))
        execution.follow_plan(problem, self._hardware(flow), flow, order)

    def unhindered(self, factor: np.ndarray) -> tuple[Graph, float]:
        """The graph with each task on its fastest machine, and the time that its work needs."""
        runtime_s, table = self._problem.runtime_s * factor[:, None], self._machines
        work = ((runtime_s * self._speeds).min(axis=1) * self._graph.cores).sum()
        fastest = retimed(self._graph, runtime_s.min(axis=1), np.zeros(0))
        return fastest, float(work / (table["cores"] * table["speed"]).sum())

    def measure(self, flow: Flow) -> tuple[dict[str, float], dict[str, pd.DataFrame]]:
        problem, table, on = self._problem, self._machines, flow.machine
        cores, price, busy_w, idle_w = (
            table[name] for name in ("cores", "price_per_hour", "busy_w", "idle_w")
        )
        busy_s = (
            np.bincount(on, (flow.finish_s - flow.start_s) * problem.cores, self._count) / cores
        )
        first_s, last_s = np.full(self._count, np.inf), np.zeros(self._count)
        np.minimum.at(first_s, on, flow.start_s)
        np.maximum.at(last_s, on, flow.finish_s)
        makespan_s = last_s.max() - problem.arrival_s.min()
        energy_kwh = busy_s * busy_w / J_PER_KWH
        totals = {
            "cost": busy_s * price / HOUR_S,
            "rental_cost": (last_s - first_s).clip(0) * price / HOUR_S,
            "energy_kwh": energy_kwh,
            "energy_with_idle_kwh": energy_kwh + (makespan_s - busy_s) * idle_w / J_PER_KWH,
        }
        machines = {
            "machine": np.arange(self._count),
            **{name: table[name] for name in ("name", "cores", "speed")},
            "tasks": np.bincount(on, minlength=self._count),
            "utilization": busy_s / (makespan_s or 1),
            **totals,
        }
        measured = {
            **self._planned,
            "data_moved_mb": float(problem.size_mb[on[problem.parent] != on[problem.child]].sum()),
            **{name: float(values.sum()) for name, values in totals.items()},
            "power_assumed": self._power_assumed,
        }
        return measured, {"machines": pd.DataFrame(machines)}


def _problem(graph: Graph, runtime_s: np.ndarray, machines: dict[str, np.ndarray]) -> Problem:
    by_child = np.argsort(graph.children, kind="stable")
    sized = len(graph.size_mb) > 0
    arrays = {
        "runtime_s": runtime_s,
        "cores": graph.cores,
        "workflow": graph.workflow,
        "arrival_s": graph.arrival_s[graph.workflow],
        "rank_s": graph.rank_s,
        "earliest_s": graph.earliest_s,
        "level": graph.level,
        "first_edge": np.append(0, graph.parents.cumsum()),
        "parent": np.repeat(np.arange(len(runtime_s)), graph.fan_out)[by_child],
        "child": graph.children[by_child],
        "size_mb": graph.size_mb[by_child] if sized else np.zeros(len(by_child)),
        "transfer_s": graph.transfer_s[by_child] if sized else np.zeros(len(by_child)),
        "machine_cores": machines["cores"],
        "price_per_hour": machines["price_per_hour"],
    }
    return Problem(**{name: read_only(np.ascontiguousarray(a)) for name, a in arrays.items()})


@cache
def _compile(builtin: Any) -> None:
    """Plan one task, so that a run's time does not include loading the kernels."""
    none, number, one = np.zeros(0, np.int64), np.zeros(1, np.int64), np.ones(1)
    graph = make_graph(0 * one, number, number, one, number + 1, none, none)
    toy = Heterogeneous(
        graph, np.ones((1, 1)), Machines.model_validate({"machines": [{"name": ""}]}), 0
    )
    toy._follow(load_policy(builtin, planners.PLANNER), make_flow(graph, one))

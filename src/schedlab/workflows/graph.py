"""A trace's task graphs as arrays, and their longest paths."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.kernels import inline, loop
from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace


class Graph(NamedTuple):
    """Workflows are numbered in order of arrival. Times within one count from its arrival."""

    arrival_s: np.ndarray  # of each workflow; the other arrays describe tasks
    row: np.ndarray  # the task's position in the trace's table
    workflow: np.ndarray
    runtime_s: np.ndarray
    cores: np.ndarray
    parents: np.ndarray  # how many
    first_child: np.ndarray  # task t's children are children[first_child[t] : first_child[t + 1]]
    children: np.ndarray
    size_mb: np.ndarray  # that goes to each of `children`; empty if the trace has no file sizes
    transfer_s: np.ndarray  # likewise; empty unless the paths below include transfers
    earliest_s: np.ndarray  # its start, given unlimited cores
    rank_s: np.ndarray  # the longest path from its start to its workflow's end
    slack_s: np.ndarray  # how late it may end without delaying a child; 0 without children
    level: np.ndarray  # the most tasks on any path that leads to it
    path_tasks: np.ndarray  # the tasks on the longest path in time that ends with it

    def largest(self, values: np.ndarray) -> np.ndarray:
        """The maximum of the tasks' non-negative `values` in each workflow."""
        found = np.zeros(len(self.arrival_s), values.dtype)
        np.maximum.at(found, self.workflow, values)
        return found

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """The sum of the tasks' `values`, or else their number, in each workflow."""
        return np.bincount(self.workflow, values, len(self.arrival_s))

    def leaders(self) -> np.ndarray:
        """The table position of one task of each workflow, by which to look up its name."""
        return self.largest(self.row)

    @property
    def critical_path_s(self) -> np.ndarray:
        return self.largest(self.earliest_s + self.runtime_s)

    @property
    def fan_out(self) -> np.ndarray:
        return np.diff(self.first_child)


def graph_of(trace: Trace) -> Graph:
    """A workflow arrives as a whole, when its first task is submitted."""
    trace.expect(task_graph.KIND)
    table, edges = trace.table, trace.extras["edges"]
    if table.empty:
        raise InputError(f"{trace.name}: no tasks")
    named, names = pd.factorize(table["workflow"])
    arrival_s = np.full(len(names), np.inf)
    np.minimum.at(arrival_s, named, table["submit_s"].to_numpy(float))
    by_arrival = np.argsort(arrival_s, kind="stable")
    workflow = np.argsort(by_arrival)[named]

    parent, child = (table.index.get_indexer(edges[end]) for end in ("parent", "child"))
    kept = child >= 0  # a user may have dropped some rows
    parent, child = parent[kept], child[kept]
    if (lost := (parent < 0) | (workflow[parent] != workflow[child])).any():
        task_graph.refuse(trace.name, table.iloc[child], lost, "has a missing parent")
    return make_graph(
        arrival_s[by_arrival] - arrival_s.min(),
        np.arange(len(table)),
        workflow,
        np.array(table["runtime_s"], float),
        np.array(table["cores"], np.int64),
        parent,
        child,
        edges["size_mb"].to_numpy(float)[kept] if "size_mb" in edges else None,
    )


def make_graph(
    arrival_s: np.ndarray,
    row: np.ndarray,
    workflow: np.ndarray,
    runtime_s: np.ndarray,
    cores: np.ndarray,
    parent: np.ndarray,
    child: np.ndarray,
    size_mb: np.ndarray | None = None,
) -> Graph:
    count, by_parent = len(row), np.argsort(parent, kind="stable")
    links = {
        "parents": np.bincount(child, minlength=count),
        "first_child": np.append(0, np.bincount(parent, minlength=count).cumsum()),
        "children": child[by_parent],
        "size_mb": np.zeros(0) if size_mb is None else size_mb[by_parent],
    }
    unknown = dict.fromkeys(Graph._fields[Graph._fields.index("transfer_s") :], np.zeros(0))
    graph = Graph(arrival_s, row, workflow, runtime_s, cores, **links, **unknown)
    return retimed(graph, runtime_s, np.zeros(0))


def retimed(graph: Graph, runtime_s: np.ndarray, transfer_s: np.ndarray) -> Graph:
    """The graph with these times for its tasks and its dependencies, and the paths that follow."""
    count = len(runtime_s)
    graph = graph._replace(
        runtime_s=runtime_s,
        transfer_s=transfer_s,
        earliest_s=np.zeros(count),
        rank_s=runtime_s.copy(),
        slack_s=np.zeros(count),
        level=np.zeros(count, np.int64),
        path_tasks=np.ones(count, np.int64),
    )
    order = np.empty(count, np.int64)
    if _walk_down(graph, graph.parents.copy(), order) < count:
        raise InputError("the tasks depend on one another in a cycle")
    _walk_up(graph, order)
    return graph


@inline
def _transfer_s(graph: Graph, edge: int) -> float:
    return graph.transfer_s[edge] if len(graph.transfer_s) else 0.0


@loop
def _walk_down(graph: Graph, parents_left: np.ndarray, order: np.ndarray) -> int:
    """Kahn's topological sort, with each task's earliest start. Returns the tasks reached."""
    reached = 0
    for task in range(len(order)):
        if parents_left[task] == 0:
            order[reached] = task
            reached += 1
    visited = 0
    while visited < reached:
        task = order[visited]
        visited += 1
        end_s = graph.earliest_s[task] + graph.runtime_s[task]
        for edge in range(graph.first_child[task], graph.first_child[task + 1]):
            child = graph.children[edge]
            path = (end_s + _transfer_s(graph, edge), graph.path_tasks[task] + 1)
            graph.level[child] = max(graph.level[child], graph.level[task] + 1)
            if path > (graph.earliest_s[child], graph.path_tasks[child]):
                graph.earliest_s[child], graph.path_tasks[child] = path
            parents_left[child] -= 1
            if parents_left[child] == 0:
                order[reached] = child
                reached += 1
    return reached


@loop
def _walk_up(graph: Graph, order: np.ndarray) -> None:
    for position in range(len(order) - 1, -1, -1):
        task = order[position]
        needed_s = np.inf
        for edge in range(graph.first_child[task], graph.first_child[task + 1]):
            child = graph.children[edge]
            through_s = graph.runtime_s[task] + _transfer_s(graph, edge) + graph.rank_s[child]
            graph.rank_s[task] = max(graph.rank_s[task], through_s)
            needed_s = min(needed_s, graph.earliest_s[child] - _transfer_s(graph, edge))
        if needed_s < np.inf:
            end_s = graph.earliest_s[task] + graph.runtime_s[task]
            graph.slack_s[task] = max(needed_s - end_s, 0.0)

"""Synthetic workflows: layered graphs, in a few classes of size.

A class knows its workflows' sizes, depths and mean runtimes, and how many parents a task has.
Arrivals are Poisson, so a synthetic trace is not bursty.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace
from schedlab.workflows.characterisation import characterise
from schedlab.workflows.graph import graph_of
from schedlab.workloads.distributions import Distribution, fit_best

_MAX_WORKFLOWS = 4000


def fit(trace: Trace) -> dict[str, Any]:
    graph, workflows = graph_of(trace), characterise(trace)
    levels = graph.largest(graph.level) + 1
    mean_s = workflows["mean_runtime_s"].to_numpy()
    size_class = np.log2(workflows["tasks"].to_numpy()).astype(int) // 2
    classes = []
    for size in np.unique(size_class):
        members = size_class == size
        tasks = members[graph.workflow]
        timed, linked = tasks & (graph.runtime_s > 0), tasks & (graph.parents > 0)
        relative = np.log(graph.runtime_s[timed] / mean_s[graph.workflow[timed]])
        summary = {
            "share": members.mean(),
            "tasks": workflows["tasks"][members].mean(),
            "levels": levels[members].mean(),
            "parents": graph.parents[linked].mean() if linked.any() else 1,
            "runtime_sigma": relative.std() if timed.any() else 0,
        }
        rounded = {name: float(f"{value:.4g}") for name, value in summary.items()}
        classes.append({**rounded, "mean_runtime_s": fit_best(mean_s[members]).to_dict()})
    cores = trace.table["cores"].value_counts(normalize=True).sort_index().round(4)
    return {
        "workflows": min(len(workflows), _MAX_WORKFLOWS),
        "span_s": round(graph.arrival_s[-1]),
        "cores": {str(count): share for count, share in cores.items() if share},
        "classes": classes,
    }


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    rng = np.random.default_rng(seed)
    count, classes = parameters["workflows"], parameters["classes"]
    member = _pick(rng, [each["share"] for each in classes], count)
    mean_s = np.empty(count)
    for index, each in enumerate(classes):
        runtimes = Distribution.from_dict(each["mean_runtime_s"])
        # Without the far tail, where one workflow would outweigh all the others.
        mean_s[member == index] = runtimes.quantile(rng.uniform(0, 0.98, (member == index).sum()))
    arrival_s = np.sort(rng.uniform(0, parameters["span_s"], count)).round(3)

    rows, links = [], []
    for number in range(count):
        name, each = f"synthetic-{number:04}", classes[member[number]]
        size, edges = _layered(each, rng)
        runtime_s = rng.lognormal(0, each["runtime_sigma"], size)
        runtime_s = (runtime_s * mean_s[number] / runtime_s.mean()).round(3)
        rows += [(name, task, arrival_s[number], runtime_s[task]) for task in range(size)]
        links += [(name, parent, child) for parent, child in edges]
    tasks = pd.DataFrame(rows, columns=["workflow", "task", "submit_s", "runtime_s"])
    widths, shares = zip(*parameters["cores"].items(), strict=True)
    tasks["cores"] = np.array(widths, int)[_pick(rng, shares, len(tasks))]
    named = pd.DataFrame(links, columns=["workflow", "parent", "child"])
    return replace(task_graph.build("workflow-model", "model", tasks, named), synthetic=True)


def _pick(rng: np.random.Generator, shares: Any, count: int) -> np.ndarray:
    return rng.choice(len(shares), count, p=np.divide(shares, sum(shares)))


def _layered(shape: dict[str, Any], rng: np.random.Generator) -> tuple[int, list[tuple[int, int]]]:
    """A number of tasks, and edges that each lead from one level to the next."""
    size, levels = (int(shape[name] + rng.random()) for name in ("tasks", "levels"))
    levels = min(levels, size)
    widths = 1 + rng.multinomial(size - levels, rng.dirichlet(np.full(levels, 0.3)))
    first = np.append(0, widths.cumsum()).tolist()
    edges = []
    for above, start, end in zip(first, first[1:], first[2:], strict=False):
        for child in range(start, end):
            parents = rng.integers(above, start, 1 + rng.poisson(shape["parents"] - 1))
            edges += [(parent, child) for parent in parents.tolist()]
    return size, edges

"""A workload of a stated size, drawn from a trace's workflows, with a daily cycle and bursts."""

import numpy as np

from schedlab.core.errors import InputError
from schedlab.core.kernels import loop
from schedlab.core.units import DAY_S
from schedlab.workflows.graph import Graph

MAX_TASKS = 12_000_000  # about 4 GB
_SLOT_S = 600
_CYCLE = 0.5  # the rate at noon is 1.5 times the mean, and at midnight half of it
_BURST_SHARE, _BURST_FACTOR = 0.05, 4


def draw(graph: Graph, busy_cores: float, days: float, rng: np.random.Generator) -> Graph:
    """Draw whole workflows, with replacement, until they would keep `busy_cores` busy."""
    chosen = _choose(graph, busy_cores * days * DAY_S, rng)
    return _repeat(graph, chosen, _times(len(chosen), days * DAY_S, rng))


def _choose(graph: Graph, wanted_core_s: float, rng: np.random.Generator) -> np.ndarray:
    work = graph.total(graph.runtime_s * graph.cores)
    if wanted_core_s * len(graph.row) > MAX_TASKS * work.sum():
        raise InputError(
            f"this load needs more than the limit of {MAX_TASKS:,} drawn tasks: "
            "lower load, cores or days"
        )
    chosen = np.empty(0, np.int64)
    while work[chosen].sum() < wanted_core_s:
        chosen = np.append(chosen, rng.integers(len(work), size=len(chosen) + 64))
    return chosen[: np.abs(work[chosen].cumsum() - wanted_core_s).argmin() + 1]


def _times(count: int, horizon_s: float, rng: np.random.Generator) -> np.ndarray:
    """A Poisson process, given its number of arrivals, whose rate is constant within a slot."""
    bounds_s = np.append(np.arange(0, horizon_s, _SLOT_S), horizon_s)
    rate = 1 - _CYCLE * np.cos(2 * np.pi * bounds_s[:-1] / DAY_S)
    rate *= np.where(rng.random(len(rate)) < _BURST_SHARE, _BURST_FACTOR, 1)
    expected = np.append(0, (rate * np.diff(bounds_s)).cumsum())
    return np.interp(np.sort(rng.random(count)) * expected[-1], expected, bounds_s)


def _repeat(graph: Graph, chosen: np.ndarray, arrival_s: np.ndarray) -> Graph:
    """A graph with a copy of each chosen workflow."""
    grouped = np.argsort(graph.workflow, kind="stable")  # the tasks, workflow by workflow
    parent = np.repeat(np.arange(len(grouped)), graph.fan_out)
    edges = np.argsort(graph.workflow[parent], kind="stable")  # likewise
    sizes, links = graph.total(), graph.total(graph.fan_out).astype(np.int64)
    place = np.argsort(grouped) - (sizes.cumsum() - sizes)[graph.workflow]  # within its workflow

    def first(counts: np.ndarray) -> np.ndarray:
        return counts[chosen].cumsum() - counts[chosen]

    no_shift, fan_out = np.zeros_like(chosen), graph.fan_out[grouped]
    first_child = fan_out.cumsum() - fan_out - np.repeat(links.cumsum() - links, sizes)
    of_copies = {
        "arrival_s": arrival_s,
        "workflow": np.repeat(np.arange(len(chosen)), sizes[chosen]),
        "first_child": np.append(
            _copies(first_child, sizes, chosen, first(links)), links[chosen].sum()
        ),
        "children": _copies(place[graph.children[edges]], links, chosen, first(sizes)),
        "size_mb": (
            _copies(graph.size_mb[edges], links, chosen, no_shift)
            if len(graph.size_mb)
            else graph.size_mb
        ),
        # Memory is much of a large run's time. Only `Heterogeneous` needs these, and finds them.
        **dict.fromkeys(("transfer_s", "level", "path_tasks"), np.zeros(0)),
    }
    of_tasks = {
        name: _copies(getattr(graph, name)[grouped], sizes, chosen, no_shift)
        for name in set(Graph._fields) - set(of_copies)
    }
    return Graph(**of_copies, **of_tasks)


def _copies(
    values: np.ndarray, lengths: np.ndarray, chosen: np.ndarray, shifts: np.ndarray
) -> np.ndarray:
    """Cut `values` into blocks of `lengths`, and join the chosen ones, each plus its shift."""
    joined = np.empty(lengths[chosen].sum(), values.dtype)
    _join(values, np.append(0, lengths.cumsum()), chosen, shifts, joined)
    return joined


@loop
def _join(
    values: np.ndarray, bounds: np.ndarray, chosen: np.ndarray, shifts: np.ndarray, out: np.ndarray
) -> None:
    filled = 0
    for copy, block in enumerate(chosen):
        for value in values[bounds[block] : bounds[block + 1]]:
            out[filled] = value + shifts[copy]
            filled += 1

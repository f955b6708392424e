"""The placement policies. Each gives a machine a cost; the lowest wins, then the first machine.

The engine finds the same machines through an index, without calling these functions. Three of the
policies need more than a view can hold, so only the engine can apply them.
"""

from schedlab.core.policy.decisions import Decision
from schedlab.green.views import Candidate

PLACEMENT = Decision("placement", float)


_MILLION = 1e6  # sizes and ratios are compared in whole millionths
_TIER = 1e12  # more than any of them


def _readiness(candidate: Candidate) -> int:
    """Machines in use come first, then empty ones that are still on, then sleeping ones."""
    return (candidate.tasks == 0) + candidate.asleep


def _memory_share(cpu: float, memory: float) -> int:
    """The memory-to-CPU ratio, on a scale that stays finite when there is no CPU."""
    cpu, memory = round(cpu * _MILLION), round(memory * _MILLION)
    return round(_MILLION * memory / max(cpu + memory, 1))


@PLACEMENT.builtin("the first machine with room", symmetric=True)
def first_fit(candidate: Candidate) -> float:
    """First fit."""
    return candidate.machine


@PLACEMENT.builtin("the least free CPU plus memory", symmetric=True)
def best_fit(candidate: Candidate) -> float:
    """Best fit, on machines in use before others."""
    room = round(_MILLION * (candidate.free_cpu + candidate.free_memory))
    return _TIER * _readiness(candidate) + room


@PLACEMENT.builtin(
    "in the task's matched group, or else outside it, the room nearest the task's ratio",
    symmetric=True,
)
def clustered(candidate: Candidate) -> float:
    """Our interpretation of the source: match clusters of jobs to clusters of machines."""
    wanted = _memory_share(candidate.cpu, candidate.memory)
    offered = _memory_share(candidate.free_cpu, candidate.free_memory)
    tier = _readiness(candidate) + (0 if candidate.matched else 3)
    return _TIER * tier + abs(offered - wanted)


@PLACEMENT.builtin("as clustered, with groups from k-means", symmetric=True)
def clustered_kmeans(candidate: Candidate) -> float:
    """The same with other groups. Another policy cannot call it."""
    raise TypeError("the view holds the groups of hierarchical clustering: call clustered instead")


@PLACEMENT.builtin("the next machine with room after the last one chosen", symmetric=True)
def round_robin(candidate: Candidate) -> float:
    """Take the machines in turn. Another policy cannot call it."""
    raise TypeError("round_robin needs the last choice, which a remembered cost cannot follow")


@PLACEMENT.builtin(
    "the trace's machine, whatever its load, without batching or removals", symmetric=True
)
def recorded(candidate: Candidate) -> float:
    """Replay the trace's own placement. Another policy cannot call it."""
    raise TypeError("recorded needs the trace's own machine, which the view does not hold")

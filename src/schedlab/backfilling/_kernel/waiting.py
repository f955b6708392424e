"""The queue. A job that leaves is only marked, and the gaps are closed once there are many."""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import index, machine
from schedlab.backfilling._kernel.state import BLOCK, CANNOT_HOLD, LEFT, Rules, State, Status
from schedlab.backfilling.views import CARBON_TICKS, Candidate
from schedlab.core.kernels import inline

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIXERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inline
def join(state: State, job: int, length_s: float) -> None:
    """Queue a job by its arrival: last, unless it comes back from a suspension."""
    status, queue = state.status, state.queue
    slot = status.tail
    while slot > status.first and queue[slot - 1].job > job:
        queue[slot] = queue[slot - 1]
        slot -= 1
    queue[slot].job, queue[slot].cores, queue[slot].length_s = job, state.jobs[job].cores, length_s
    status.indexed = min(status.indexed, slot - slot % BLOCK)
    status.tail += 1
    status.waiting += 1
    status.narrowest = min(status.narrowest, queue[slot].cores)


@inline
def start(state: State, slot: int) -> None:
    status, entry = state.status, state.queue[slot]
    machine.start(state, entry.job, entry.length_s)
    entry.cores = LEFT
    index.note_change(state, slot)
    status.waiting -= 1
    while status.first < status.tail and state.queue[status.first].cores == LEFT:
        status.first += 1


@inline
def close_gaps(state: State) -> None:
    status, queue = state.status, state.queue
    if status.waiting == 0:
        status.first, status.tail, status.indexed, status.narrowest = 0, 0, 0, LEFT
    elif status.tail - status.first > status.waiting + (status.waiting >> 2) + 4:
        kept = 0
        for slot in range(status.first, status.tail):
            queue[kept] = queue[slot]
            kept += queue[slot].cores != LEFT
        status.first, status.tail, status.indexed = 0, kept, 0


@inline
def _draw(status: Status, job: int) -> float:
    """A number from 0 to 1 for this seed, job and instant, by the mixing steps of SplitMix64."""
    bits = np.float64(status.now).view(np.uint64) ^ np.uint64(status.seed) * _MIXERS[0]
    bits += np.uint64(job + 1) * _GOLDEN
    bits = (bits ^ bits >> np.uint64(30)) * _MIXERS[0]
    bits = (bits ^ bits >> np.uint64(27)) * _MIXERS[1]
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(11)).item() / 2.0**53


@inline
def candidate(state: State, slot: int) -> Candidate:
    status, entry = state.status, state.queue[slot]
    job = state.jobs[entry.job]
    nodes, gpus, memory_mb = 1, 0, 0
    if len(state.requests):
        request = state.requests[entry.job]
        nodes, gpus, memory_mb = request.nodes, request.gpus, request.memory_mb
    known = min(status.tick + 1, len(state.carbon))
    return Candidate(
        job.submit_s,
        status.now - job.submit_s - job.done_s,
        entry.length_s,
        job.request_s,
        np.int64(entry.cores).item(),
        np.int64(job.user).item(),
        np.int64(job.program).item(),
        np.int64(entry.job).item(),
        status.now,
        nodes,
        gpus,
        memory_mb,
        _draw(status, entry.job),
        state.carbon[max(known - CARBON_TICKS, 0) : known],
        state.forecast[status.tick : status.tick + status.horizon],
    )


@inline
def ask(state: State, rules: Rules, order: Any, slot: int) -> float:
    """The order's answer, for an engine that cannot hold a job."""
    answer = order(candidate(state, slot), rules.order)
    if answer == np.inf:
        state.status.fault = CANNOT_HOLD
    return answer

"""The running jobs, kept in the order in which the scheduler expects them to end.

`state.running` is sorted by falling `due_s`. The job that is due first is thus last, and the usual
change, near that end, shifts few others.
"""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel.state import State
from schedlab.core import heap
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline

_EFFORT_BETWEEN_CHECKS = 1 << 16
_FEW = 128  # among fewer running jobs, walking is quicker than a binary search
_ONE = np.uint64(1)  # with unsigned positions, a loop that shifts entries becomes one block move


@inline
def soonest(state: State, rank: int) -> Any:
    """The running job that is due first (rank 0), second (rank 1), and so on."""
    return state.jobs[state.running[state.status.running - 1 - rank]]


@inline
def may_continue(state: State) -> bool:
    """Whether the run is within its limit on steps, which one crowded instant could pass."""
    status = state.status
    if status.effort > status.checked_effort + _EFFORT_BETWEEN_CHECKS:
        status.checked_effort = status.effort
        check_interrupt()
    return status.effort <= status.max_effort


@inline
def _due_after(state: State, time_s: float, size: int) -> np.uint64:
    """How many of the first `size` running jobs are due after `time_s`."""
    low = 0  # a binary search without a branch
    while size > 0:
        half = size >> 1
        low += (state.jobs[state.running[low + half]].due_s > time_s) * (size - half)
        size = half
    return np.uint64(low)


@inline
def occupy(state: State, job: int, due_s: float) -> None:
    status, running, record = state.status, state.running, state.jobs[job]
    record.due_s, record.running = due_s, True
    slot = last = np.uint64(status.running)
    if status.running < _FEW:
        while slot and state.jobs[np.uint32(running[slot - _ONE])].due_s < due_s:
            running[slot] = running[slot - _ONE]
            slot -= _ONE
    else:
        slot = _due_after(state, np.nextafter(due_s, 0.0), status.running)
        for moved in range(last - slot):
            running[last - moved] = running[last - moved - _ONE]
        status.effort += np.int64(last - slot).item() >> 3
    running[slot] = job
    status.running += 1
    status.free -= record.cores


@inline
def release(state: State, job: int) -> None:
    status, running, record = state.status, state.running, state.jobs[job]
    status.running -= 1
    last = np.uint64(status.running)
    if status.running < _FEW:
        carried = running[last]
        while carried != job:
            last -= _ONE
            carried, running[last] = running[last], carried
    else:
        found = _due_after(state, record.due_s, status.running)
        status.effort += np.int64(last - found).item() >> 3
        while running[found] != job:  # among those due at the same time
            found += _ONE
        for slot in range(found, last):
            running[slot] = running[slot + _ONE]
    status.free += record.cores
    record.running = False


@inline
def start(state: State, job: int, length_s: float) -> None:
    """Start or resume a job, which is expected to hold its cores for `length_s`."""
    status, record = state.status, state.jobs[job]
    if record.done_s == 0:
        record.start_s = status.now
    record.end_s = status.now + (record.run_s * record.stretch - record.done_s)
    heap.push(state.ends, status.ends, record.end_s, job)
    status.ends += 1
    occupy(state, job, status.now + length_s)

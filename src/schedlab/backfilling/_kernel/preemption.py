"""Suspending backfilled jobs that have outlived their predictions, when they block the head."""

from schedlab.backfilling._kernel import machine, waiting
from schedlab.backfilling._kernel.state import State
from schedlab.core.kernels import inline, subroutine


@inline
def is_suspendable(state: State, job: int) -> bool:
    """Whether a running job overtook the head, and then ran for longer than it was let in for."""
    record = state.jobs[job]
    overran = record.corrected_s > 0 and record.done_s == 0
    return overran and job > state.queue[state.status.head].job


@subroutine
def suspendable_cores(state: State) -> int:
    cores = 0
    for job in state.running[: state.status.running]:
        if is_suspendable(state, job):
            cores += state.jobs[job].cores
    state.status.effort += state.status.running
    return cores


@subroutine
def make_room(state: State) -> bool:
    """Suspend jobs, the latest arrival first, if that lets the head start. True if it does."""
    status = state.status
    needed = state.queue[status.head].cores
    if status.free + suspendable_cores(state) < needed:
        return False
    while status.free < needed:
        latest = -1
        for job in state.running[: status.running]:
            if job > latest and is_suspendable(state, job):
                latest = job
        record = state.jobs[latest]
        machine.release(state, latest)
        record.done_s = status.now - record.start_s
        waiting.join(state, latest, record.request_s * record.stretch - record.done_s)
    return True

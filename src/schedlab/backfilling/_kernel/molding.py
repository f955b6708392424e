"""Choosing a moldable job's width. By Amdahl's law, it runs faster on every core that it gets."""

from schedlab.backfilling._kernel import index, machine
from schedlab.backfilling._kernel.state import State
from schedlab.core.kernels import inline, subroutine


@inline
def is_moldable(state: State, slot: int) -> bool:
    job = state.queue[slot].job
    return state.shapes[job].max_cores > 0 and state.jobs[job].done_s == 0


@inline
def _stretch(state: State, job: int, cores: int) -> float:
    parallel = state.shapes[job].parallel_fraction
    serial = 1 - parallel
    return (serial + parallel / cores) / (serial + parallel / state.jobs[job].asked_cores)


@inline
def _resize(state: State, slot: int, cores: int) -> None:
    entry = state.queue[slot]
    job = state.jobs[entry.job]
    job.cores, job.stretch = cores, _stretch(state, entry.job, cores)
    entry.cores, entry.length_s = cores, job.prediction_s * job.stretch


@subroutine
def shape_head(state: State) -> None:
    """Give the head the width that ends it soonest: the cores free now, or more after a wait."""
    status = state.status
    job = state.queue[status.head].job
    widest, prediction_s = state.shapes[job].max_cores, state.jobs[job].prediction_s
    best, best_s = 0, 0.0
    free, start_s = status.free, status.now
    for rank in range(status.running + 1):
        if free:
            end_s = start_s + prediction_s * _stretch(state, job, min(free, widest))
            if best == 0 or end_s < best_s:
                best, best_s = min(free, widest), end_s
        if free >= widest or rank == status.running:
            break
        free += machine.soonest(state, rank).cores
        start_s = machine.soonest(state, rank).due_s
    _resize(state, status.head, best)
    index.note_change(state, status.head)
    status.narrowest = min(status.narrowest, best)


@subroutine
def widen(state: State, slot: int) -> None:
    """Give a job that is about to be backfilled all the cores that the reservation allows."""
    status, job = state.status, state.queue[slot].job
    cores = min(state.shapes[job].max_cores, status.free)
    if status.now + state.jobs[job].prediction_s * _stretch(state, job, cores) > status.shadow_s:
        cores = min(cores, status.extra)
    if cores > state.queue[slot].cores:
        _resize(state, slot, cores)

"""What happens at an instant, before any scheduling: ends, then corrections, then arrivals."""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import machine, waiting
from schedlab.backfilling._kernel.corrections import corrected_s
from schedlab.backfilling._kernel.state import (
    BAD_PREDICTION,
    LATEST_S,
    SHORTEST_S,
    TOO_LATE,
    TOO_MUCH_EFFORT,
    History,
    Rules,
    State,
)
from schedlab.backfilling.views import HISTORY, Submission
from schedlab.core import heap
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, subroutine

_JOBS_BETWEEN_CHECKS = 64


@inline
def advance(state: State, wake_s: float) -> bool:
    """Move the clock to the next event, or to `wake_s` if sooner. False if the run is over."""
    status = state.status
    if status.fault or status.finished == len(state.jobs):
        return False
    status.now = wake_s
    if status.arrived < len(state.jobs):
        status.now = min(status.now, state.jobs[status.arrived].submit_s)
    if status.running:
        status.now = min(status.now, state.ends[0].key, machine.soonest(state, 0).due_s)
    if not machine.may_continue(state):
        status.fault = TOO_MUCH_EFFORT
    elif status.now > LATEST_S:
        status.fault = TOO_LATE
    return not status.fault


@inline
def end_next(state: State, history: History, rules: Rules) -> int:
    """End one job whose time has come, and return it. -1 if there is none."""
    status = state.status
    while status.ends and state.ends[0].key <= status.now and machine.may_continue(state):
        job = heap.pop(state.ends, status.ends)
        status.ends -= 1
        # A suspension leaves the job's former end in the heap.
        if state.jobs[job].running and state.jobs[job].end_s <= status.now:
            machine.release(state, job)
            state.ended[status.finished] = job
            status.finished += 1
            if rules.learn:
                _remember(history, state.jobs, job)
            return job
    return -1


@inline
def correct_next(state: State, rules: Rules) -> int:
    """Raise the prediction of one job that has outlived it, and return the job. -1 if none has."""
    status = state.status
    if not status.running or machine.soonest(state, 0).due_s > status.now:
        return -1
    job = state.running[status.running - 1]
    record = state.jobs[job]
    expected_s, count = record.prediction_s, 0
    while expected_s < record.request_s and (
        not count or record.start_s + expected_s * record.stretch <= status.now
    ):
        expected_s = corrected_s(rules.correction, expected_s, count, record.request_s)
        count += 1
    machine.release(state, job)
    machine.occupy(state, job, record.start_s + expected_s * record.stretch)
    record.corrected_s = record.corrected_s or status.now
    return job if machine.may_continue(state) else -1


@inline
def correct_predictions(state: State, rules: Rules) -> bool:
    """Correct all that have been outlived. True if any has."""
    corrected = False
    while correct_next(state, rules) >= 0:
        corrected = True
    return corrected


@inline
def admit_arrivals(state: State, history: History, rules: Rules, predictor: Any) -> None:
    status = state.status
    while status.arrived < len(state.jobs) and state.jobs[status.arrived].submit_s <= status.now:
        if status.arrived % _JOBS_BETWEEN_CHECKS == 0:
            check_interrupt()
        job = state.jobs[status.arrived]
        if rules.learn:
            job.prediction_s = predictor(_submission(history, job, status.arrived), rules.predictor)
            if not job.prediction_s > 0:
                status.fault = BAD_PREDICTION
                return
        job.prediction_s = max(min(job.prediction_s, job.request_s), SHORTEST_S)
        waiting.join(state, status.arrived, job.prediction_s)
        status.arrived += 1


@inline
def _submission(history: History, job: Any, number: int) -> Submission:
    user = history.users[job.user]
    end = user.first + user.finished
    past = history.shown[max(user.first, end - HISTORY) : end]
    return Submission(
        job.submit_s,
        job.request_s,
        np.int64(job.cores).item(),
        np.int64(job.user).item(),
        np.int64(job.program).item(),
        past["run_s"],
        past["request_s"],
        past["cores"],
        past["program"],
        past["submit_s"],
        number,
        job.submit_s,
    )


@subroutine
def _remember(history: History, jobs: np.ndarray, job: int) -> None:
    """File a finished job among its user's, by its submission, as far back as any view reaches."""
    record, past = jobs[job], history.past
    user = history.users[record.user]
    slot = user.first + user.finished
    oldest = max(user.first, slot - HISTORY)
    while slot > oldest and past[slot - 1].job > job:
        past[slot] = past[slot - 1]
        slot -= 1
    entry = past[slot]
    entry.job, entry.cores, entry.program = job, record.asked_cores, record.program
    entry.run_s, entry.request_s, entry.submit_s = record.run_s, record.request_s, record.submit_s
    user.finished += 1

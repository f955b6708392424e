"""The engine's state, as arrays of records. Jobs are known by their position in arrival order."""

from typing import NamedTuple

import numpy as np

from schedlab.backfilling.views import NO_CARBON
from schedlab.core.heap import Entry
from schedlab.core.kernels import inline
from schedlab.core.records import Int32, Struct
from schedlab.traces.tables.jobs import LONGEST_S


class Job(Struct):
    submit_s: float
    run_s: float  # this and the next two are at the submitted width, and never change
    request_s: float
    prediction_s: float
    start_s: float
    end_s: float
    due_s: float  # when it is expected to end; while it waits for a reservation, to start
    corrected_s: float  # when it first outlived its prediction, or 0
    stretch: float  # its runtime at the width that it got, over that at the submitted width
    done_s: float  # how long it had run when it was suspended, or 0
    asked_cores: Int32
    cores: Int32
    user: Int32
    program: Int32
    running: Int32


class Shape(Struct):
    parallel_fraction: float
    max_cores: Int32  # 0 for a rigid job


class Request(Struct):
    """What else a job asks for, as an order sees it."""

    nodes: int
    gpus: int
    memory_mb: int


class Waiting(Struct):
    length_s: float  # for which it is expected to hold its cores
    job: Int32
    cores: Int32


class Past(Struct):
    """A finished job, as predictors see it."""

    run_s: float
    request_s: float
    submit_s: float
    cores: Int32
    program: Int32
    job: Int32


class User(Struct):
    first: Int32  # where in `History.past` the user's finished jobs begin
    finished: Int32


class Status(Struct):
    now: float
    shadow_s: float  # the time of the head's reservation
    extra: int  # the cores that it leaves over
    free: int  # cores
    arrived: int  # this and the next three count jobs
    finished: int
    running: int
    waiting: int
    ends: int  # entries in the event queue
    first: int  # the queue is queue[first:tail], less the jobs that have left it
    tail: int
    indexed: int  # slots of the queue that the index covers
    long_queue: int  # the jobs that must wait for it to be extended
    head: int  # the head's slot, which is `first` unless the order chooses the head
    narrowest: int  # no waiting job is narrower
    steps: int  # of the availability profile
    effort: int  # entries of the queue, the profile or the running list visited so far
    max_effort: int
    checked_effort: int  # at the last look for Ctrl-C
    fault: int  # 0, or why the run stopped
    seed: int
    tick: int  # the present one of the five-minute steps in which carbon is known and holds end
    tick_zero_s: float
    horizon: int  # ticks of the carbon forecast that an order is shown


LEFT = np.iinfo(np.int32).max  # the width of a queue entry whose job has left: it never fits
BLOCK = 32  # slots of the queue that the index sums up together
LONG_QUEUE = 8 * BLOCK  # a shorter queue is quicker to walk
SHORTEST_S = 1e-3  # of a prediction, so that every reservation takes up time
SLOWDOWN_BOUND_S = 10.0

BAD_PREDICTION, TOO_MUCH_EFFORT, TOO_LATE, CANNOT_HOLD, HELD_FOR_EVER, CARBON_ENDED = range(1, 7)
MAX_EFFORT = 4 * 10**10
LATEST_S = 2.0 * LONGEST_S


class Rules(NamedTuple):
    backfill: bool
    preempt: bool
    moldable: bool
    learn: bool  # whether the predictor is asked; if not, the predictions are filled in
    by_arrival: bool  # whether the order is fcfs, which need not be asked
    ranked_head: bool  # whether the order also chooses the head
    may_hold: bool  # whether the order may answer with infinity
    by_cost: bool  # whether the placement is asked; if not, it is first fit
    stepped: bool  # whether the caller may say which jobs start
    correction: int  # a position in `corrections.RULES`
    predictor: float  # the policies' parameters
    order: float
    placement: float


class State(NamedTuple):
    status: Status
    jobs: np.ndarray
    shapes: np.ndarray
    queue: np.ndarray  # in order of arrival
    summaries: np.ndarray  # the queue's index
    running: np.ndarray  # jobs, the one that is due soonest last
    ends: np.ndarray  # the event queue: the true ends, which no scheduling decision reads
    ranked: np.ndarray  # scratch space for candidates and their priorities
    ended: np.ndarray  # jobs, in the order in which they did
    requests: np.ndarray  # empty if the order reads none
    carbon: np.ndarray  # the intensity at each tick, if it is known
    forecast: np.ndarray  # and what is expected for it


class History(NamedTuple):
    users: np.ndarray
    past: np.ndarray
    shown: np.ndarray  # `past` again, read-only


@inline
def width_class(cores: int) -> int:
    """Four classes for each doubling of the width: a float's exponent and its next two bits."""
    return int(np.float64(cores).view(np.int64) - np.float64(1).view(np.int64)) >> 50


def make_state(
    jobs: np.ndarray, shapes: np.ndarray, requests: np.ndarray, cores: int, seed: int
) -> State:
    room = 2 * len(jobs)  # a job is suspended at most once. Pages never touched cost nothing
    limits = {"narrowest": LEFT, "max_effort": MAX_EFFORT, "long_queue": LONG_QUEUE}
    return State(
        Status.single(free=cores, seed=seed, **limits),
        jobs,
        shapes,
        queue=Waiting.empty(room),
        summaries=np.empty((2 * (room // BLOCK + 1), width_class(cores) + 2)),
        running=np.empty(len(jobs), np.int32),
        ends=Entry.empty(room),
        ranked=Entry.empty(len(jobs)),
        ended=np.empty(len(jobs), np.int32),
        requests=requests,
        carbon=NO_CARBON,
        forecast=NO_CARBON,
    )


def make_history(user: np.ndarray) -> History:
    counts = np.bincount(user)
    users = User.zeros(len(counts))
    users["first"] = counts.cumsum() - counts
    past = Past.zeros(len(user))
    shown = past.view()
    shown.flags.writeable = False
    return History(users, past, shown)

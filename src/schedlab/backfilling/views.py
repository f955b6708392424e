"""What a backfilling policy is shown. No view holds anything that has yet to happen.

`Submission` and `Candidate` also have `user_name` and `program_name`, as the log spells them. A
policy that reads one of those runs in plain Python.
"""

from typing import NamedTuple

import numpy as np

HISTORY = 1000  # jobs of one user
TICK_S = 300  # a held job is asked about so often, and carbon is given in steps of this length
CARBON_TICKS = 28 * 288  # of the past that an order is shown
NO_CARBON = np.zeros(0)
NO_CARBON.flags.writeable = False


class Submission(NamedTuple):
    """For `predictor`: a job as it is submitted. Answer with seconds; the request caps them.

    The `past_` arrays describe the user's finished jobs, the last 1,000 in order of submission.
    """

    submit_s: float
    request_s: float
    cores: int
    user: int  # users and programs are numbered in order of first appearance
    program: int
    past_run_s: np.ndarray
    past_request_s: np.ndarray
    past_cores: np.ndarray
    past_program: np.ndarray
    past_submit_s: np.ndarray
    job: int = -1  # its place in the order of submission, from 0
    time_s: float = 0.0


class Candidate(NamedTuple):
    """For `order`: a waiting job. The lowest answer goes first, and infinity holds the job.

    The arrays have the grid's g of CO2 per kWh for each five minutes, and need the option `carbon`.
    """

    submit_s: float
    wait_s: float  # so far
    prediction_s: float
    request_s: float
    cores: int
    user: int
    program: int = -1
    job: int = -1
    time_s: float = 0.0
    nodes: int = 1
    gpus: int = 0  # in all
    memory_mb: int = 0
    draw: float = 0.0  # from 0 to 1, and new for each seed, job and instant
    carbon: np.ndarray = NO_CARBON  # of up to four weeks. The last is the present
    carbon_forecast: np.ndarray = NO_CARBON  # from the present on, for at least a day if known


class Offer(NamedTuple):
    """For `placement`: a node with room for its share of a job. The lowest answers are taken."""

    node: int
    cores: int  # the node's
    gpus: int
    memory_mb: int  # 0 if it is not counted
    free_cores: int  # without the job
    free_gpus: int
    free_memory_mb: int
    idle_w: float
    busy_w: float
    job: int
    job_cores: int  # what the job would take of this node
    job_gpus: int
    job_memory_mb: int
    prediction_s: float
    time_s: float


class Ended(NamedTuple):
    """For a predictor's method `job_ended`: a job that has just ended."""

    job: int
    user: int
    program: int
    cores: int
    submit_s: float
    request_s: float
    prediction_s: float  # as it was first made
    start_s: float
    end_s: float
    run_s: float


class State(NamedTuple):
    """For `scheduler`, and from a `Simulation`: the cluster at an instant at which jobs wait.

    The tables are NumPy arrays of records, as in `state.waiting["cores"]`. Those of jobs all have
    `job`, `user`, `program`, `partition`, `submit_s`, `request_s`, `prediction_s`, `cores`,
    `nodes`, `gpus` and `memory_mb`.
    """

    time_s: float
    cores: int  # of the whole machine
    free_cores: int  # that no job holds
    waiting: np.ndarray  # the first in line first, with `wait_s` and whether it `fits` now
    running: np.ndarray  # the one due soonest first, with `start_s` and the expected end `due_s`
    ended: np.ndarray  # since the last step, with `start_s`, `end_s` and `run_s`
    nodes: np.ndarray  # `partition`, `cores`, `gpus`, `memory_mb`, `free_cores` and so on
    carbon: np.ndarray  # as for `Candidate`
    carbon_forecast: np.ndarray

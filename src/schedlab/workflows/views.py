"""What a queue order, an autoscaler, a placement and a planner are shown."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Task(NamedTuple):
    """For `order`: a task that has become ready. Answer with a number; the lowest starts first."""

    ready_s: float  # now
    runtime_s: float
    cores: int
    rank_s: float  # HEFT's upward rank: the longest path from its start to its workflow's end
    children: int
    workflow: int  # its workflow's place in the order of arrival, from 0
    arrival_s: float  # of its workflow
    id: int = -1  # its row in the result's table `tasks`


class Pending(NamedTuple):
    """An unfinished task, as an autoscaler sees it."""

    id: int
    workflow: int
    cores: int
    remaining_s: float  # its whole runtime, unless it is running
    parents_left: int


class Cluster(NamedTuple):
    """For `autoscaler`: the cluster at a decision. Answer with the cores that you want."""

    time_s: float
    interval_s: float  # until the next decision
    demand: int  # cores, as the option `demand` counts them
    supply: int  # cores that are switched on
    capacity: int  # the most that can be
    history: np.ndarray  # the demand at each decision, this one last
    memory: dict[Any, Any]  # yours to keep things in, from one decision to the next
    active_cores: int  # of the running and ready tasks
    active: Callable[[], list[Pending]]  # lists those tasks
    children: Callable[[Pending], list[Pending]]  # lists a task's children


class Offer(NamedTuple):
    """For `placement`: what one machine expects of a ready task. The lowest answer gets it."""

    time_s: float  # now
    task: int  # its row in the result's table `tasks`
    cores: int
    rank_s: float  # its upward rank, by mean runtimes and transfers
    slack_s: float  # likewise
    machine: int  # its row in the result's table `machines`
    kind: int  # its place in the machines file, from 0
    free_cores: int  # that no task has claimed
    transfer_s: float  # until the last input is there
    moved_mb: float
    start_s: float  # after the tasks that the machine has been given already
    runtime_s: float
    finish_s: float
    cost: float
    energy_j: float


class Problem(NamedTuple):
    """For `planner`: all tasks and machines, which are numbered as in the result's tables.

    Answer with a machine for each task, or with pairs of a task and its machine, parents first.
    """

    runtime_s: np.ndarray  # [task, machine]: the estimate, or infinity where it cannot run
    cores: np.ndarray  # this and the next five are by task
    workflow: np.ndarray
    arrival_s: np.ndarray  # of its workflow
    rank_s: np.ndarray  # upward rank: the longest path from its start, by mean times
    earliest_s: np.ndarray  # downward rank: the longest path to its start
    level: np.ndarray  # the most tasks on any path that leads to it
    first_edge: np.ndarray  # the edges into task t are first_edge[t] : first_edge[t + 1]
    parent: np.ndarray  # this and the next three are by edge
    child: np.ndarray
    size_mb: np.ndarray
    transfer_s: np.ndarray  # between two machines; within one it takes no time
    machine_cores: np.ndarray  # this and the next are by machine
    price_per_hour: np.ndarray


# A policy is compiled for the types of these.
TASK = Task(0.0, 0.0, 0, 0.0, 0, 0, 0.0, 0)
OFFER = Offer._make(kind() for kind in Offer.__annotations__.values())

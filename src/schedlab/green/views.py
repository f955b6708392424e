"""What a placement policy is shown. CPU and memory are scaled so that the largest machine has 1."""

import math
from typing import NamedTuple


class Candidate(NamedTuple):
    """A task, and a machine with room for it. Answer with a cost; infinity refuses the machine.

    A policy is asked about every machine for every task. If it is declared `schedlab.symmetric`,
    its cost is remembered until the machine changes, which is far faster. It then sees no `task` or
    `time_s`.
    """

    cpu: float  # the task's request
    memory: float
    priority: int
    machine: int  # its position among the trace's machines, by id
    machine_cpu: float
    machine_memory: float
    free_cpu: float  # what may still be requested, over-commit included, without the task
    free_memory: float
    tasks: int  # on the machine now
    asleep: bool
    matched: bool  # whether the machine's cluster is the one chosen for the task's cluster
    task: int = -1  # its number in the trace
    time_s: float = math.nan

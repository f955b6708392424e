"""The engine's state.

Times are whole microseconds since the trace's start, and sizes whole millionths of the largest
machine, so that no comparison depends on rounding.
"""

from typing import Any, NamedTuple

import numpy as np

from schedlab.core.records import Int8, Struct
from schedlab.green._kernel import index
from schedlab.green._kernel.index import NONE

MILLION = 1_000_000
NEVER = 2**61

# How a machine is found.
RECORDED, ROUND_ROBIN, FIRST_FIT, BEST_FIT, CLUSTERED, SCORED = range(6)
# A machine's states, the first three in order of readiness.
BUSY, IDLE, ASLEEP, DOWN = range(4)
# A run's states. One that is `displaced` lost its machine, and waits for another.
RUN_STATES = ("unplaced", "running", "finished", "displaced")
UNPLACED, RUNNING, FINISHED, DISPLACED = range(4)
# The columns of the meter. All but the last are levels, which are integrated over time.
MACHINES_ON, CPU_ON, CPU_REQUESTED, MEMORY_REQUESTED, CPU_SERVED, WAITING, CPU_WOKEN = range(7)

SHAPES = 4  # classes of free room, by ratio, that best fit indexes apart
BLOCK = 128  # machines whose lowest cost is remembered together
_COSTS_REMEMBERED = 8_000_000


class Run(Struct):
    release: int  # when it is offered to the policy
    remaining: int
    since: int  # when it began to wait
    waited: int
    ticket: int  # its place in the queue
    kind: int
    machine: int
    next: int  # these link the runs on one machine, or those of one kind that wait
    previous: int
    state: Int8
    follows: Int8  # whether it is in one batch with the run before


class Kind(Struct):
    """A class of runs that no policy can tell apart."""

    cpu: int
    memory: int
    priority: int
    group: int  # of the machines that it prefers
    first_waiting: int
    last_waiting: int
    slot: int  # of the memo, or NONE


class Machine(Struct):
    cpu: int
    memory: int
    cpu_limit: int  # with over-commit
    memory_limit: int
    free_cpu: int
    free_memory: int
    least_cpu: int  # that was ever free
    least_memory: int
    saturation: int  # requests beyond this get no more CPU
    changed: int  # `Status.changes` at its last change
    tasks: int
    first_run: int
    group: int
    state: int
    newer: int  # these link the machines in order of their last change
    older: int


class Change(Struct):
    """A machine joins the cell, or is removed."""

    time: int
    machine: int
    up: int


class Timer(Struct):
    """There is one for each run's end, and then one for each machine's sleep."""

    due: int
    queued: Int8  # whether it has an event, which may be for an earlier time than `due`


class Event(Struct):
    key: int  # its time
    item: int  # its timer


class Slot(Struct):
    kind: int
    seen: int  # `Status.changes` when its costs were brought up to date
    used: int  # `Status.asked` when it was last used


class Status(Struct):
    now: int
    interval: int  # of the meter
    events: int  # in the event queue
    tickets: int  # given out so far
    last_machine: int  # on which a run was started
    changes: int  # to any machine, so far
    newest: int  # the machine that changed last
    asked: int  # placements by a user's policy
    wakes: int
    displaced: int


class Rules(NamedTuple):
    method: int
    horizon: int
    interval: int  # of the meter
    sleep_after: int
    parameter: float
    remember: bool  # whether a cost depends only on the kind of run and on the machine
    start_s: float  # of the trace


class Cell(NamedTuple):
    runs: Any
    kinds: Any
    tasks: np.ndarray  # each run's, unless costs are remembered
    machines: Any
    status: Status
    nodes: np.ndarray  # the index of machines
    roots: np.ndarray
    queue: np.ndarray  # the index of kinds that wait
    queue_root: np.ndarray
    timers: Any
    events: Any  # a heap
    levels: np.ndarray
    meter: np.ndarray  # a row for each interval
    rules: Rules


class Memo(NamedTuple):
    """The costs that a user's policy gave, with a slot for each recently seen kind of run."""

    slots: Any
    costs: np.ndarray  # slot, machine
    cheapest: np.ndarray  # slot, block -> machine, or NONE if it has to be found again
    lowest: np.ndarray  # slot, block -> that machine's cost


def make_cell(
    runs: np.ndarray, kinds: np.ndarray, tasks: np.ndarray, machines: np.ndarray, rules: Rules
) -> Cell:
    for name in ("first_waiting", "last_waiting", "slot"):
        kinds[name] = NONE
    for resource in ("cpu", "memory"):
        machines[f"free_{resource}"] = machines[f"least_{resource}"] = machines[f"{resource}_limit"]
    machines["first_run"] = NONE
    machines["newer"] = np.arange(len(machines)) - 1
    machines["older"] = [*range(1, len(machines)), NONE]
    timers = len(runs) + len(machines)
    return Cell(
        runs,
        kinds,
        tasks,
        machines,
        Status.single(last_machine=NONE),
        *index.make(len(machines), DOWN * max(SHAPES, machines["group"].max() + 1)),
        *index.make(len(kinds), 1),
        Timer.zeros(timers),
        Event.empty(timers),
        np.zeros(CPU_WOKEN, np.int64),
        np.zeros((-(-rules.horizon // rules.interval), CPU_WOKEN + 1)),
        rules,
    )


def make_memo(cell: Cell) -> Memo:
    machines = len(cell.machines)
    wanted = len(cell.kinds) if cell.rules.method == SCORED and cell.rules.remember else 0
    slots = Slot.zeros(min(wanted, max(1, _COSTS_REMEMBERED // machines)))
    slots["kind"] = NONE
    blocks = (len(slots), -(-machines // BLOCK))
    return Memo(slots, np.empty((len(slots), machines)), np.full(blocks, NONE), np.empty(blocks))

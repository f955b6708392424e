"""What happens on one machine: runs start and stop, and it sleeps, wakes, leaves and returns."""

from typing import Any

from schedlab.core.kernels import inline, subroutine
from schedlab.green._kernel import choosing, clock, scoring, state
from schedlab.green._kernel.index import NONE
from schedlab.green._kernel.state import ASLEEP, BUSY, IDLE, NEVER, Cell


@subroutine
def set_state(cell: Cell, number: int, new: int) -> None:
    """Every change to a machine ends here, so that the meter and the policy both learn of it."""
    machine, status = cell.machines[number], cell.status
    switched = int(new < ASLEEP) - int(machine.state < ASLEEP)
    cell.levels[state.MACHINES_ON] += switched
    cell.levels[state.CPU_ON] += switched * machine.cpu
    if switched > 0 and status.now > 0:  # those that hold the first tasks were on already
        cell.meter[status.interval, state.CPU_WOKEN] += machine.cpu
        status.wakes += 1
    if new == IDLE or machine.state == IDLE:
        due = status.now + cell.rules.sleep_after if new == IDLE else NEVER
        clock.set_timer(cell, len(cell.runs) + number, due)
    machine.state = new
    if cell.rules.method == state.SCORED:
        scoring.note_change(cell, number)
    elif cell.rules.method != state.RECORDED:
        choosing.file(cell, number)


@subroutine
def start(cell: Cell, run_number: int, number: int) -> None:
    run, machine, now = cell.runs[run_number], cell.machines[number], cell.status.now
    run.state, run.machine = state.RUNNING, number
    run.waited += now - run.since
    run.previous, run.next = NONE, machine.first_run
    if run.next != NONE:
        cell.runs[run.next].previous = run_number
    machine.first_run = run_number
    cell.status.last_machine = number
    clock.set_timer(cell, run_number, now + run.remaining)
    _load(cell, number, cell.kinds[run.kind], 1)


@subroutine
def stop(cell: Cell, run_number: int, outcome: int) -> None:
    run, now = cell.runs[run_number], cell.status.now
    if run.previous == NONE:
        cell.machines[run.machine].first_run = run.next
    else:
        cell.runs[run.previous].next = run.next
    if run.next != NONE:
        cell.runs[run.next].previous = run.previous
    run.state, run.since, run.remaining = outcome, now, cell.timers[run_number].due - now
    cell.timers[run_number].due = NEVER
    _load(cell, run.machine, cell.kinds[run.kind], -1)


@inline
def _served(machine: Any) -> int:
    return min(machine.cpu_limit - machine.free_cpu, machine.saturation)


@inline
def _load(cell: Cell, number: int, kind: Any, sign: int) -> None:
    machine = cell.machines[number]
    served = _served(machine)
    machine.tasks += sign
    machine.free_cpu -= sign * kind.cpu
    machine.free_memory -= sign * kind.memory
    machine.least_cpu = min(machine.least_cpu, machine.free_cpu)
    machine.least_memory = min(machine.least_memory, machine.free_memory)
    cell.levels[state.CPU_REQUESTED] += sign * kind.cpu
    cell.levels[state.MEMORY_REQUESTED] += sign * kind.memory
    cell.levels[state.CPU_SERVED] += _served(machine) - served
    set_state(cell, number, BUSY if machine.tasks else IDLE)

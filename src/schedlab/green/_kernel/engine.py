"""The replay. At one instant, runs end, then machines sleep, then come or go, then runs arrive."""

from typing import Any

import numpy as np

from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, loop, subroutine
from schedlab.green._kernel import choosing, clock, index, machines, scoring, state
from schedlab.green._kernel.index import NONE, UPWARD
from schedlab.green._kernel.state import NEVER, Cell, Memo


@loop
def replay(cell: Cell, memo: Memo, changes: Any, policy: Any) -> None:
    for number in range(len(cell.machines)):
        machines.set_state(cell, number, cell.machines[number].state)
    arrived, changed = 0, 0
    while True:
        check_interrupt()
        event = clock.next_event(cell)
        change = changes[changed].time if changed < len(changes) else NEVER
        arrival = cell.runs[arrived].release if arrived < len(cell.runs) else NEVER
        now = min(event, change, arrival)
        clock.advance(cell, min(now, cell.rules.horizon))
        if now > cell.rules.horizon:
            return
        if now == event:
            _end_or_sleep(cell, memo, policy)
        elif now == change:
            _come_or_go(cell, memo, changes[changed], policy)
            changed += 1
        else:
            _arrive(cell, memo, arrived, policy)
            arrived += 1


@inline
def _end_or_sleep(cell: Cell, memo: Memo, policy: Any) -> None:
    timer = clock.pop_event(cell)
    if timer >= len(cell.runs):
        machines.set_state(cell, timer - len(cell.runs), state.ASLEEP)
    elif timer != NONE:
        machines.stop(cell, timer, state.FINISHED)
        if cell.levels[state.WAITING]:
            _serve_queue(cell, memo, cell.runs[timer].machine, policy)


@inline
def _come_or_go(cell: Cell, memo: Memo, change: Any, policy: Any) -> None:
    machine = cell.machines[change.machine]
    if change.up:
        machines.set_state(cell, change.machine, state.ASLEEP)
        _serve_queue(cell, memo, change.machine, policy)
        return
    run_number = machine.first_run
    while machine.first_run != NONE:
        machines.stop(cell, machine.first_run, state.DISPLACED)
    machines.set_state(cell, change.machine, state.DOWN)
    while run_number != NONE:  # the stopped runs still link to one another
        following = cell.runs[run_number].next
        cell.status.displaced += 1
        _arrive(cell, memo, run_number, policy)
        run_number = following


@subroutine
def _arrive(cell: Cell, memo: Memo, run_number: int, policy: Any) -> None:
    run, last = cell.runs[run_number], cell.status.last_machine
    kind = cell.kinds[run.kind]
    if cell.rules.method == state.RECORDED:
        chosen = run.machine
    elif kind.first_waiting != NONE:  # it must not overtake a waiting run of its kind
        chosen = NONE
    elif run.follows and run.state == state.UNPLACED and _accepts(cell, run_number, last, policy):
        chosen = last
    else:
        chosen = _choose(cell, memo, run_number, policy)
    if chosen == NONE:
        _enqueue(cell, run_number)
    else:
        machines.start(cell, run_number, chosen)


@inline
def _accepts(cell: Cell, run_number: int, number: int, policy: Any) -> bool:
    if cell.rules.method == state.SCORED:
        return scoring.cost(cell, run_number, number, policy) < np.inf
    return choosing.fits(cell.kinds[cell.runs[run_number].kind], cell.machines[number])


@inline
def _choose(cell: Cell, memo: Memo, run_number: int, policy: Any) -> int:
    if cell.rules.method == state.SCORED:
        return scoring.choose(cell, memo, run_number, policy)
    return choosing.choose(cell, cell.kinds[cell.runs[run_number].kind])


@inline
def _enqueue(cell: Cell, run_number: int) -> None:
    run, status = cell.runs[run_number], cell.status
    kind = cell.kinds[run.kind]
    status.tickets += 1
    run.ticket, run.next = status.tickets, NONE
    if kind.first_waiting == NONE:
        kind.first_waiting = run_number
        _file_kind(cell, run.kind)
    else:
        cell.runs[kind.last_waiting].next = run_number
    kind.last_waiting = run_number
    cell.levels[state.WAITING] += 1


@subroutine
def _file_kind(cell: Cell, kind_number: int) -> None:
    """Index a kind by its oldest run. With requests negated, a search for room finds what fits."""
    kind = cell.kinds[kind_number]
    tree = NONE if kind.first_waiting == NONE else 0
    ticket = cell.runs[kind.first_waiting].ticket
    index.put(cell.queue, cell.queue_root, kind_number, tree, ticket, -kind.cpu, -kind.memory)


@subroutine
def _serve_queue(cell: Cell, memo: Memo, number: int, policy: Any) -> None:
    """A machine has gained room: try the waiting runs that fit there, the oldest first."""
    ticket = 0
    while True:
        cpu, memory = choosing.room(cell.machines[number])
        kind_number = index.find(cell.queue, cell.queue_root[0], ticket, UPWARD, -cpu, -memory)
        if kind_number == NONE:
            return
        kind = cell.kinds[kind_number]
        run_number = kind.first_waiting
        ticket = cell.runs[run_number].ticket + 1
        # A built-in policy refuses nothing, so what waits has no room on any other machine.
        scored = cell.rules.method == state.SCORED
        chosen = scoring.choose(cell, memo, run_number, policy) if scored else number
        if chosen != NONE:
            kind.first_waiting = cell.runs[run_number].next
            _file_kind(cell, kind_number)
            cell.levels[state.WAITING] -= 1
            machines.start(cell, run_number, chosen)

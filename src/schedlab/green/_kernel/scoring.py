"""Finding the cheapest machine under a user's policy, exactly, without asking about every one.

Most policies' costs depend only on the kind of run and on the machine. Each kind's costs are then
remembered, and only the machines that changed since it was last placed are asked about again.
"""

from typing import Any

import numpy as np

from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, subroutine
from schedlab.green._kernel.choosing import fits
from schedlab.green._kernel.index import NONE
from schedlab.green._kernel.state import ASLEEP, BLOCK, MILLION, Cell, Memo
from schedlab.green.views import Candidate


@inline
def note_change(cell: Cell, number: int) -> None:
    """Move a machine to the front of the list by last change."""
    status, machine = cell.status, cell.machines[number]
    status.changes += 1
    machine.changed = status.changes
    if status.newest == number:
        return
    cell.machines[machine.newer].older = machine.older
    if machine.older != NONE:
        cell.machines[machine.older].newer = machine.newer
    cell.machines[status.newest].newer = number
    machine.older, status.newest = status.newest, number


@inline
def cost(cell: Cell, run: int, number: int, policy: Any) -> float:
    kind, machine, rules = cell.kinds[cell.runs[run].kind], cell.machines[number], cell.rules
    if not fits(kind, machine):
        return np.inf
    candidate = Candidate(
        kind.cpu / MILLION,
        kind.memory / MILLION,
        kind.priority,
        number,
        machine.cpu / MILLION,
        machine.memory / MILLION,
        machine.free_cpu / MILLION,
        machine.free_memory / MILLION,
        machine.tasks,
        machine.state == ASLEEP,
        machine.group == kind.group,
        NONE if rules.remember else cell.tasks[run],
        np.nan if rules.remember else rules.start_s + cell.status.now / MILLION,
    )
    return policy(candidate, rules.parameter)


@subroutine
def choose(cell: Cell, memo: Memo, run: int, policy: Any) -> int:
    """The machine for a run, or NONE."""
    if not cell.rules.remember:
        return _ask_about_all(cell, run, policy)
    kind, status = cell.kinds[cell.runs[run].kind], cell.status
    if kind.slot == NONE:
        _take_slot(cell, memo, run, policy)
    slot, number = memo.slots[kind.slot], status.newest
    while number != NONE and cell.machines[number].changed > slot.seen:
        _remember(memo, kind.slot, number, cost(cell, run, number, policy))
        number = cell.machines[number].older
    status.asked += 1
    slot.seen, slot.used = status.changes, status.asked
    return _cheapest(memo, kind.slot)


@inline
def _ask_about_all(cell: Cell, run: int, policy: Any) -> int:
    check_interrupt()
    best, lowest = NONE, np.inf
    for number in range(len(cell.machines)):
        found = cost(cell, run, number, policy)
        if found < lowest:
            best, lowest = number, found
    return best


@subroutine
def _take_slot(cell: Cell, memo: Memo, run: int, policy: Any) -> None:
    """Fill the least recently used slot with the costs of this run's kind."""
    check_interrupt()
    oldest, kind_number = 0, cell.runs[run].kind
    for other in range(len(memo.slots)):
        if memo.slots[other].used < memo.slots[oldest].used:
            oldest = other
    slot, kind = memo.slots[oldest], cell.kinds[kind_number]
    if slot.kind != NONE:
        cell.kinds[slot.kind].slot = NONE
    slot.kind, slot.seen, kind.slot = kind_number, cell.status.changes, oldest
    for number in range(len(cell.machines)):
        memo.costs[oldest, number] = cost(cell, run, number, policy)
        memo.cheapest[oldest, number // BLOCK] = NONE


@inline
def _remember(memo: Memo, slot: int, number: int, new: float) -> None:
    block = number // BLOCK
    memo.costs[slot, number] = new
    cheapest, lowest = memo.cheapest[slot, block], memo.lowest[slot, block]
    if cheapest != NONE and (new < lowest or (new == lowest and number <= cheapest)):
        memo.cheapest[slot, block], memo.lowest[slot, block] = number, new
    elif cheapest == number:
        memo.cheapest[slot, block] = NONE


@inline
def _cheapest(memo: Memo, slot: int) -> int:
    best, lowest = NONE, np.inf
    for block in range(memo.cheapest.shape[1]):
        if memo.cheapest[slot, block] == NONE:
            _search_block(memo, slot, block)
        if memo.lowest[slot, block] < lowest:
            best, lowest = memo.cheapest[slot, block], memo.lowest[slot, block]
    return best


@inline
def _search_block(memo: Memo, slot: int, block: int) -> None:
    best, lowest = block * BLOCK, np.inf
    for number in range(best, min(best + BLOCK, memo.costs.shape[1])):
        if memo.costs[slot, number] < lowest:
            best, lowest = number, memo.costs[slot, number]
    memo.cheapest[slot, block], memo.lowest[slot, block] = best, lowest

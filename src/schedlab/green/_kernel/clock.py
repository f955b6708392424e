"""Simulated time: the timers that are due, and the meter that runs between them."""

from schedlab.core import heap
from schedlab.core.kernels import inline, subroutine
from schedlab.green._kernel.index import NONE
from schedlab.green._kernel.state import NEVER, Cell


@inline
def advance(cell: Cell, time: int) -> None:
    """Move on to `time`, adding each level to the intervals that are passed."""
    status = cell.status
    while status.now < time:
        boundary = (status.interval + 1) * cell.rules.interval
        until = min(time, boundary)
        for level in range(len(cell.levels)):
            cell.meter[status.interval, level] += cell.levels[level] * float(until - status.now)
        status.now = until
        if until == boundary and until < cell.rules.horizon:
            status.interval += 1


@inline
def next_event(cell: Cell) -> int:
    return cell.events[0].key if cell.status.events else NEVER


@subroutine
def set_timer(cell: Cell, timer: int, due: int) -> None:
    """Timers are only ever put off or cancelled, so an event is corrected when it is popped."""
    cell.timers[timer].due = due
    if due > cell.rules.horizon or cell.timers[timer].queued:
        return
    cell.timers[timer].queued = True
    heap.push(cell.events, cell.status.events, due, timer)
    cell.status.events += 1


@subroutine
def pop_event(cell: Cell) -> int:
    """Take the next event off the queue. Returns its timer, or NONE if that was put off."""
    time = cell.events[0].key
    timer = heap.pop(cell.events, cell.status.events)
    cell.status.events -= 1
    cell.timers[timer].queued = False
    if cell.timers[timer].due == time:
        return timer
    set_timer(cell, timer, cell.timers[timer].due)
    return NONE

"""Identical machines, which are switched on and off, and filled by best or worst fit.

Idle machines are interchangeable and only counted, so a huge cluster costs nothing.
"""

from typing import NamedTuple

import numpy as np

from schedlab.core.kernels import inline
from schedlab.core.records import Struct

# A room is a machine's free cores with its number in the low bits, so one comparison orders two.
_MACHINE_BITS = 32
_MACHINE_MASK = (1 << _MACHINE_BITS) - 1


class Counts(Struct):
    size: int  # cores in a machine
    most: int  # machines
    best_fit: int
    on: int
    idle: int  # of those that are on
    numbered: int  # machines that have ever been used
    partly_used: int
    emptied: int


class Fleet(NamedTuple):
    counts: Counts
    free: np.ndarray  # cores, of each numbered machine
    partly_used: np.ndarray  # rooms, from the fewest free cores to the most
    emptied: np.ndarray  # a stack of machine numbers to use again


def make_fleet(cores: int, size: int, best_fit: bool, on: int, tasks: int) -> Fleet:
    used = min(cores // size, tasks)
    counts = Counts.single(size=size, most=cores // size, best_fit=best_fit, on=on, idle=on)
    return Fleet(counts, *(np.empty(used, np.int64) for _ in range(3)))


@inline
def _position(fleet: Fleet, room: int) -> int:
    """The position of the first room that does not come before this one."""
    low, left = 0, fleet.counts.partly_used
    while left > 1:  # without a branch on the data, which a processor would mispredict
        half = left >> 1
        low += half * (fleet.partly_used[low + half - 1] < room)
        left -= half
    return low + (left > 0 and fleet.partly_used[low] < room)


@inline
def _set_free(fleet: Fleet, machine: int, free: int) -> None:
    """Slide the machine's room to its new place. A full or idle one enters and leaves last."""
    size, rooms, count = fleet.counts.size, fleet.partly_used, fleet.counts.partly_used
    was, hole = fleet.free[machine], count
    if 0 < was < size:
        hole, count = _position(fleet, was << _MACHINE_BITS | machine), count - 1
    room = (free or size) << _MACHINE_BITS | machine
    while hole < count and rooms[hole + 1] < room:
        rooms[hole] = rooms[hole + 1]
        hole += 1
    while hole > 0 and rooms[hole - 1] > room:
        rooms[hole] = rooms[hole - 1]
        hole -= 1
    rooms[hole], fleet.free[machine] = room, free
    fleet.counts.partly_used = count + (0 < free < size)


@inline
def take(fleet: Fleet, cores: int) -> int:
    """The machine that gives a task its cores, or -1."""
    counts, rooms, last = fleet.counts, fleet.partly_used, fleet.counts.partly_used - 1
    least = cores << _MACHINE_BITS
    if last >= 0 and rooms[last] >= least and (counts.best_fit or not counts.idle):
        machine = rooms[_position(fleet, least) if counts.best_fit else last] & _MACHINE_MASK
    elif not counts.idle:
        return -1
    elif counts.emptied:
        counts.idle -= 1
        counts.emptied -= 1
        machine = fleet.emptied[counts.emptied]
    else:
        counts.idle -= 1
        machine = counts.numbered
        counts.numbered += 1
        fleet.free[machine] = counts.size
    _set_free(fleet, machine, fleet.free[machine] - cores)
    return machine


@inline
def release(fleet: Fleet, machine: int, cores: int) -> None:
    counts = fleet.counts
    _set_free(fleet, machine, fleet.free[machine] + cores)
    if fleet.free[machine] == counts.size:
        fleet.emptied[counts.emptied] = machine
        counts.emptied += 1
        counts.idle += 1


@inline
def resize(fleet: Fleet, cores: float) -> None:
    """Get as near to `cores` as whole machines allow. Busy ones stay on, and at least one."""
    counts = fleet.counts
    busy = counts.on - counts.idle
    wanted = np.ceil(cores / counts.size - 1e-9)  # forgive a forecast's rounding noise
    counts.on = max(int(min(wanted, counts.most)), busy, 1)
    counts.idle = counts.on - busy

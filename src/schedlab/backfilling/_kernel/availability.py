"""The availability profile: a step function of the cores that no job holds or has reserved.

A hole, for a width, is a stretch of time in which that many cores are free. Most are too short for
the jobs that wait. So a search notes how far it came and the longest hole on the way, and the next
search for that width goes on from there if its job is longer.
"""

from typing import Any, NamedTuple

import numpy as np

from schedlab.backfilling._kernel import machine
from schedlab.backfilling._kernel.state import State, Status
from schedlab.core.kernels import inline, subroutine
from schedlab.core.records import Struct

_SEARCHES = 128  # that are noted. Widths that are equal modulo this share one note
_ROUNDING_S = 1e-4  # more than a difference of two times can be off


class Step(Struct):
    from_s: float
    free: int  # cores, until the next step


class Profile(NamedTuple):
    steps: Any
    widths: np.ndarray  # of the noted searches
    searched_s: np.ndarray  # no hole that ends before this time is longer than `longest_s`
    longest_s: np.ndarray


def make_profile(jobs: int) -> Profile:
    steps = Step.empty(2 * jobs + 4)
    return Profile(steps, np.zeros(_SEARCHES, int), np.zeros(_SEARCHES), np.zeros(_SEARCHES))


@inline
def earliest(status: Status, profile: Profile, entry: Any, held_s: float) -> float:
    """The first time at which a job fits. From `held_s` on, it has its own cores already."""
    steps, note = profile.steps, entry.cores % _SEARCHES
    known = profile.widths[note] == entry.cores
    searched_s = profile.searched_s[note] if known else 0.0
    step, longest_s = 0, 0.0
    if searched_s > status.now and entry.length_s > profile.longest_s[note] + _ROUNDING_S:
        step = _step_at(status, steps, min(searched_s, held_s))
        longest_s = profile.longest_s[note]
        while step and steps[step - 1].free >= entry.cores:  # back to the start of that hole
            step -= 1
    start_s, first = max(status.now, steps[step].from_s), step
    while start_s < held_s and step + 1 < status.steps:
        here, until_s = steps[np.uint64(step)], steps[np.uint64(step + 1)].from_s
        if here.free < entry.cores:
            hole_s, start_s = here.from_s - start_s, until_s
            longest_s = hole_s if hole_s > longest_s else longest_s
        elif until_s >= min(start_s + entry.length_s, held_s):
            break
        step += 1
    status.effort += step - first + 8  # the binary search costs about so many steps
    if start_s >= searched_s:
        profile.widths[note], profile.searched_s[note] = entry.cores, start_s
        profile.longest_s[note] = longest_s
    return min(start_s, held_s)


@subroutine
def _add(status: Status, steps: Any, from_s: float, until_s: float, cores: int) -> int:
    """Add free cores for a time, and return the most that are then free in it."""
    first = _split(status, steps, from_s)
    last, most = _split(status, steps, until_s), 0
    for step in range(first, last):
        steps[step].free += cores
        most = max(most, steps[step].free)
    _merge(status, steps, last)
    _merge(status, steps, first)
    status.effort += (status.steps - first) >> 2  # shifting a step is cheaper than visiting it
    return most


@inline
def reserve(status: Status, profile: Profile, from_s: float, until_s: float, cores: int) -> None:
    _add(status, profile.steps, from_s, until_s, -cores)


@inline
def give_back(status: Status, profile: Profile, from_s: float, until_s: float, cores: int) -> None:
    most = _add(status, profile.steps, from_s, until_s, cores)
    for note in range(len(profile.widths)):  # holes may have grown from here on
        stale = (profile.widths[note] <= most) & (profile.searched_s[note] > from_s)
        profile.searched_s[note] = from_s if stale else profile.searched_s[note]


@inline
def _step_at(status: Status, steps: Any, time_s: float) -> int:
    low, size = np.uint64(0), np.uint64(status.steps)
    while size > 1:
        half = size >> np.uint64(1)
        low += half * np.uint64(steps[low + half].from_s <= time_s)
        size -= half
    return np.int64(low).item()


@inline
def _split(status: Status, steps: Any, time_s: float) -> int:
    """The step that begins at `time_s`, made if there is none."""
    step = _step_at(status, steps, time_s)
    if steps[step].from_s == time_s:
        return step
    for moved in range(status.steps - step):
        later = np.uint64(status.steps - moved)
        steps[later] = steps[later - np.uint64(1)]
    status.steps += 1
    steps[step + 1].from_s = time_s
    return step + 1


@inline
def _merge(status: Status, steps: Any, step: int) -> None:
    if 0 < step < status.steps and steps[step].free == steps[step - 1].free:
        _drop(status, steps, step, 1)


@inline
def _drop(status: Status, steps: Any, first: int, count: int) -> None:
    status.steps -= count
    for step in range(np.uint64(first), np.uint64(status.steps)):
        steps[step] = steps[step + np.uint64(count)]


@inline
def forget_the_past(status: Status, profile: Profile) -> None:
    over = _step_at(status, profile.steps, status.now)
    if over:
        _drop(status, profile.steps, 0, over)


@subroutine
def reset(state: State, profile: Profile) -> None:
    """Start a new profile, which holds the running jobs and no reservation."""
    status, steps = state.status, profile.steps
    steps[0].from_s, steps[0].free, status.steps = status.now, status.free, 1
    profile.searched_s[:] = 0.0
    for rank in range(status.running):
        job, last = machine.soonest(state, rank), status.steps - 1
        if job.due_s > steps[last].from_s:
            steps[last + 1].from_s, steps[last + 1].free = job.due_s, steps[last].free
            status.steps += 1
        steps[status.steps - 1].free += job.cores
    status.effort += status.running

"""Slurm's multifactor priority, with every user directly under the root of the accounts.

A user's past use is brought up to date only when it is needed. Fair Tree ranks all users by it. Use
decays alike for everyone, so those without a running job keep their order, and stay sorted.
"""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel.cluster_state import Site
from schedlab.backfilling._kernel.state import State
from schedlab.core.kernels import inline, subroutine

TIED = 1e-9  # levels that differ by less are equal but for rounding
ROUNDING = 1e-6  # a sum that is a whole number must not be truncated to the one below
_ONE = np.uint64(1)


@inline
def _use(site: Site, user: Any, now: float) -> float:
    memory_s = site.scheduler.memory_s
    if memory_s == np.inf:
        return user.use + user.cores * (now - user.since_s)
    held = user.cores * memory_s * -np.expm1((user.since_s - now) / memory_s)
    return user.use * np.exp((user.since_s - now) / memory_s) + held


@inline
def _level(site: Site, user: Any, now: float) -> float:
    """The logarithm of use over share, with the decay taken out. It is constant while idle."""
    return np.log(_use(site, user, now) / user.share) + now / site.scheduler.memory_s


@inline
def _idle(site: Site) -> int:
    return len(site.levels) - site.scheduler.active


@inline
def _idle_up_to(site: Site, level: float) -> int:
    """How many idle users have at most this level."""
    low, size = 0, _idle(site)
    while size > 0:
        half = size >> 1
        low += (site.levels[np.uint64(low + half)] <= level) * (size - half)
        size = half
    return low


@subroutine
def hold(site: Site, job: int, cores: int, now: float) -> None:
    """Note that a job's user holds so many more cores from now on, or fewer."""
    scheduler, number, levels = site.scheduler, site.tickets[job].user, site.levels
    user = site.users[number]
    for each in (user, site.users[len(site.users) - 1]):
        each.use, each.since_s = _use(site, each, now), now
        each.cores += cores
    if scheduler.fair_tree and user.cores == cores:
        for slot in range(np.uint64(_idle_up_to(site, user.level)), np.uint64(_idle(site))):
            levels[slot - _ONE] = levels[slot]
        site.active[scheduler.active], user.position = number, scheduler.active
        scheduler.active += 1
    elif scheduler.fair_tree and not user.cores:
        user.level, last = _level(site, user, now), np.uint64(_idle(site))
        place = np.uint64(_idle_up_to(site, user.level))
        for moved in range(last - place):
            levels[last - moved] = levels[last - moved - _ONE]
        levels[place] = user.level
        scheduler.active -= 1
        site.active[user.position] = site.active[scheduler.active]
        site.users[site.active[user.position]].position = user.position


@subroutine
def begin_ranking(state: State, site: Site) -> None:
    site.scheduler.rankings += 1
    for position in range(site.scheduler.active):
        user = site.users[site.active[position]]
        user.level = site.levels[_idle(site) + position] = _level(site, user, state.status.now)
    state.status.effort += 16 * site.scheduler.active


@subroutine
def _fairness(state: State, site: Site, user: Any) -> float:
    if site.scheduler.fair_tree:
        ahead = 0
        if user.level > -np.inf:
            ahead = _idle_up_to(site, user.level - TIED)
            for level in site.levels[_idle(site) :]:
                ahead += level <= user.level - TIED
        state.status.effort += 16 + (site.scheduler.active >> 2)
        return (len(site.levels) - ahead) / len(site.levels)
    total = _use(site, site.users[len(site.users) - 1], state.status.now)
    return np.exp2(-_use(site, user, state.status.now) / total / user.share) if total else 1.0


@inline
def of(state: State, site: Site, job: int) -> float:
    """A waiting job's priority, with its tier. The highest goes first."""
    scheduler, ticket = site.scheduler, site.tickets[job]
    age = min((state.status.now - state.jobs[job].submit_s) / scheduler.max_age_s, 1.0)
    total = ticket.base + scheduler.age * age
    if scheduler.fair_share:
        user = site.users[ticket.user]
        if user.factor_in != scheduler.rankings:
            user.factor, user.factor_in = _fairness(state, site, user), scheduler.rankings
        total += scheduler.fair_share * user.factor
    return ticket.tier + max(np.floor(total + ROUNDING), 1.0)

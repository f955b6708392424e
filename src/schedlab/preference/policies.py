"""The preferences and schedulers. Each is a plain function of one of the views in `views.py`.

The source's algorithm is not public, so `turns` and `arrival` are our interpretations of it.
"""

import numpy as np

from schedlab.core.policy.decisions import Decision
from schedlab.preference import bound, claiming
from schedlab.preference.views import Application, Round

PREFERENCE = Decision("preference")
SCHEDULER = Decision("scheduler")


# Preference: how much does this application want each platform?


@PREFERENCE.builtin("the same score for every platform")
def none(application: Application) -> np.ndarray:
    """No favourite, and so an equal slice of each platform."""
    return np.zeros(len(application.cores))


@PREFERENCE.builtin("the platform's CPU score")
def cpu(application: Application) -> np.ndarray:
    """The best CPU by its specification, whatever the application."""
    return application.cpu_score


@PREFERENCE.builtin("tasks per core-hour, after waits, failures and killed tasks")
def throughput(application: Application) -> np.ndarray:
    """Where its own tasks get done fastest."""
    return application.throughput


@PREFERENCE.builtin("its speed-up over an equal slice / the sum of all applications' speed-ups")
def affinity(application: Application) -> np.ndarray:
    """Comparative advantage: where it gains more than its rivals do."""
    everyone = np.vstack([application.throughput, application.rivals])
    speed_up = everyone / np.average(everyone, axis=1, weights=application.cores, keepdims=True)
    total = speed_up.sum(axis=0)
    # Rounded, so that applications that are alike tie.
    return (speed_up[0] / np.where(total > 0, total, 1)).round(12)


# Scheduler: who gets which cores?


@SCHEDULER.builtin("each claims a core on its favourite platform that has one, and so on round")
def turns(round: Round) -> np.ndarray:
    """Our interpretation of the source: applications take turns."""
    return claiming.whole(claiming.claim(round.scores, round.cores, round.cores))


@SCHEDULER.builtin("each claims an equal share of all cores; those left over go by turns")
def arrival(round: Round) -> np.ndarray:
    """Another interpretation: applications choose in order of arrival."""
    quota = round.cores.sum() / len(round.scores)
    held, free = np.zeros(round.scores.shape), round.cores.astype(float)
    for row, scores in enumerate(round.scores):
        held[row] = claiming.claim(scores[None], round.cores, free, quota)[0]
        free -= held[row]
    return claiming.whole(held + claiming.claim(round.scores, round.cores, free))


@SCHEDULER.builtin("the linear programme for the shortest makespan, which may split a core's time")
def lp(round: Round) -> np.ndarray:
    """Ours: an optimum, without quotas or rankings."""
    with np.errstate(divide="ignore"):
        work = round.tasks_left[:, None] / round.throughput
    _, busy = bound.solve(work, round.cores, np.zeros(len(work)))
    total = busy.sum(axis=0)
    return busy / np.where(total > 0, total, 1) * round.cores

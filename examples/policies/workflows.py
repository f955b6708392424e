"""A queue order, an autoscaler, a placement and a planner.

In Python, help(schedlab.workflows) leads to the fields of each view.

schedlab schedule wfinstances --autoscaler examples/policies/workflows.py:recent_peak:10
schedlab benchmark workflows --autoscaler examples/policies/workflows.py:recent_peak --dial 1..30
"""

import random

import numpy as np

from schedlab import workflows


def most_children(task):
    """order: start the task that most others are waiting for. The lowest answer goes first."""
    return -task.children


def recent_peak(cluster, decisions=4):
    """autoscaler: supply the highest demand of the last few decisions."""
    return cluster.history[-int(decisions) :].max()


def worth_it(offer, price_per_hour=0.1):
    """placement: pay for a faster machine only if an hour saved costs less than this."""
    return offer.cost + price_per_hour * offer.finish_s / 3600


def climb(problem, steps=200):
    """planner: start from HEFT's plan, and keep each move of one task that shortens it."""
    plan = workflows.planners.heft(problem)
    best_s = workflows.evaluate(problem, plan).makespan_s
    for _ in range(int(steps)):
        trial, row = plan.copy(), random.randrange(len(plan))
        trial[row, 1] = random.choice(
            np.flatnonzero(problem.runtime_s[plan[row, 0]] < np.inf).tolist()
        )
        if (makespan_s := workflows.evaluate(problem, trial).makespan_s) < best_s:
            plan, best_s = trial, makespan_s
    return plan

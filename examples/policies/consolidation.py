"""One policy for each of consolidation's decisions.

In Python, help(schedlab.consolidation) leads to the fields of each view.

schedlab consolidate planetlab --overload examples/policies/consolidation.py:cautious
schedlab benchmark consolidation --overload examples/policies/consolidation.py:cautious --dial 0.4..1
"""

import numpy as np

import schedlab


def cautious(host, limit=0.9):
    """overload, or violation: the load, or any of the last three samples, is above the limit."""
    recent = host.history[-3:]
    return host.load > limit or (len(recent) > 0 and recent.max() > limit)


def busiest(guests):
    """select: the VM with the largest load, so that fewer have to move."""
    return np.argmax(guests.history[:, -1])


@schedlab.symmetric  # it ignores which host this is, so one empty host can stand for its type
def fullest(candidate):
    """placement: best fit."""
    return -candidate.load_after


def nearly_empty(host, limit=0.3):
    """drain: leave a host alone unless it is lightly loaded."""
    return host.load < limit

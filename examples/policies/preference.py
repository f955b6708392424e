"""One policy for each of the preference study's decisions.

In Python, help(schedlab.preference) leads to the fields of each view.

schedlab prefer gavel --scheduler examples/policies/preference.py:shortest_first
schedlab benchmark preference --scheduler examples/policies/preference.py:shortest_first
"""

import numpy as np


def thrifty(application, most_per_task=0.01):
    """preference: the fastest platform, but none on which a task costs more than this."""
    too_dear = application.price_per_core_hour > most_per_task * application.throughput
    return np.where(too_dear, -np.inf, application.throughput)


def shortest_first(round):
    """scheduler: each platform goes to whichever of its takers would finish soonest alone."""
    alone_h = round.tasks_left / (round.throughput @ round.cores)
    willing = round.scores > -np.inf
    first = np.where(willing, alone_h[:, None], np.inf).argmin(axis=0)
    return (np.arange(len(alone_h))[:, None] == first) * willing * round.cores

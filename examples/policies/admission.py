"""An admission policy of your own.

In Python, help(schedlab.admission) leads to the fields of each view.

schedlab admit --policy examples/policies/admission.py:margin:3 --cores 2000 --days 90
schedlab benchmark admission --policy examples/policies/admission.py:margin --dial 1..4
"""

import numpy as np


def margin(arrival, deviations=3.0):
    """Admit if the forecast load stays some standard deviations below the capacity."""
    likely_most = arrival.mean + deviations * np.sqrt(arrival.variance)
    return likely_most.max() <= arrival.capacity

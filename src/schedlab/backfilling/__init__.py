"""Backfilling: let later batch jobs start early, as far as their predicted runtimes allow.

`help(schedlab.backfilling.Options)` lists the options of a run.
"""

from schedlab.backfilling import policies
from schedlab.backfilling.cluster import Cluster
from schedlab.backfilling.options import Options
from schedlab.backfilling.simulation import STUDY, simulate
from schedlab.backfilling.stepping import Simulation, Step
from schedlab.backfilling.views import Candidate, Ended, Offer, State, Submission

__all__ = [
    "STUDY",
    "Candidate",
    "Cluster",
    "Ended",
    "Offer",
    "Options",
    "Simulation",
    "State",
    "Step",
    "Submission",
    "policies",
    "simulate",
]

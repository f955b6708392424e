"""VM consolidation: pack VMs onto few hosts, and switch the rest off, without starving them.

`help(schedlab.consolidation.Options)` lists the options of a run.
"""

from schedlab.consolidation import policies
from schedlab.consolidation.datacenter import Datacenter
from schedlab.consolidation.metrics import MemoryWarning
from schedlab.consolidation.options import Options
from schedlab.consolidation.simulation import STUDY, simulate
from schedlab.consolidation.stepping import Simulation, Step
from schedlab.consolidation.views import Candidate, Guests, Host, State
from schedlab.traces.tables.vm_cpu import from_arrays

__all__ = [
    "STUDY",
    "Candidate",
    "Datacenter",
    "Guests",
    "Host",
    "MemoryWarning",
    "Options",
    "Simulation",
    "State",
    "Step",
    "from_arrays",
    "policies",
    "simulate",
]

"""VM consolidation: pack VMs onto few hosts, and switch the rest off, without starving them.

A trace has each VM's use of CPU over time, as `planetlab` does. A CSV file needs `time`, `vm` and
`cpu` in percent, and may have `cores`, `memory_mb` and `host`.
`help(schedlab.consolidation.Datacenter)` shows how to describe your own hosts.

`schedlab new consolidation` writes a policy to start from. `help(schedlab.consolidation.Options)`
lists the options of a run. These take a policy, which is a function of the view that is named.

- `overload`, `violation`, of a `Host`: whether it is overloaded, and whether that breaks the SLA.
- `select`, of `Guests`: which VM leaves an overloaded host.
- `placement`, of a `Candidate`: where a VM goes.
- `drain`, of a `Host`: whether to try to empty it.
- `planner`, of a `State`: a host for every VM, in place of all of those.

A run has these metrics.

- `energy_kwh`, `host_hours`, `migrations`, `wakeups`, `simulated_hours`: totals.
- `overload_hours`, `slatah`: host time short of CPU, and its share of the time that hosts are on.
- `overload_per_1000_vms`: those hours for a day and 1,000 VMs.
- `pdm`, `unmet`: the shares of all demand that is denied to migrating VMs, and that is not served.
- `slav`, `ept`: `slatah` times `pdm`, and that times the energy.
- `lower_bound_kwh`: all demand served at the best watts per MIPS of any host.
- `vms`, `vms_at_end`: they differ when VMs leave, or idle ones are deleted.
- `arrivals_without_room`: VMs that came when no host would take them.
- `memory_overload_hours`: host time in which the VMs used more memory than the host has.
- `peak_memory_ratio`: the most that any host held, as its VMs' sizes over its memory.
- `peak_hosts_on`: the most hosts that were on, after the first hour.
- `hosts_needed`, `hosts_needed_with_spare`: the hosts that hold all VMs at the peak, whatever the
  policy, and the same if any one host may fail.
- `baseline_energy_kwh`, `baseline_overload_hours`, `baseline_memory_overload_hours`: the same VMs,
  never migrated. `energy_saved_kwh` is that energy less this run's.

Its tables are `intervals`, with a row for each sample, `migrations`, `hosts` and `vms`.
"""

from schedlab.consolidation import policies, views
from schedlab.consolidation.datacenter import Datacenter
from schedlab.consolidation.metrics import MemoryWarning
from schedlab.consolidation.options import Options
from schedlab.consolidation.simulation import STUDY, simulate
from schedlab.consolidation.stepping import Simulation, Step
from schedlab.consolidation.views import Candidate, Guests, Host, State
from schedlab.core.help_text import document_fields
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

document_fields(views)

"""The `State` that a planner is shown, copied from the engine's."""

import numpy as np

from schedlab.consolidation._kernel import state as kernel
from schedlab.consolidation.scenario import Scenario
from schedlab.consolidation.views import State
from schedlab.core.policy.compiling import read_only


class Observer:
    def __init__(self, scenario: Scenario, run: kernel.State) -> None:
        self._name, self._use, self._run = scenario.trace.name, scenario.use, run
        self._position = np.argsort(run.vms["row"])  # of each of the trace's VMs in the engine
        # Samples are copied here as they are measured, so that no view's base holds later ones.
        self._past, self._copied = np.zeros(self._use.shape, order="F"), 0
        vms, hosts = run.vms[self._position], run.hosts
        sizes = {
            "vm_cores": vms["cores"].astype(np.int64),
            "vm_mips": vms["mips"],
            "vm_memory_mb": vms["memory_mb"],
            "vm_migration_s": vms["migration_s"],
            "host_cores": hosts["cores"].astype(np.int64),
            "host_capacity_mips": hosts["capacity"],
            "host_core_mips": hosts["core_mips"],
            "host_memory_mb": hosts["memory_mb"],
            "host_memory_limit_mb": np.where(run.rules.enforce_memory, hosts["limit_mb"], np.inf),
            "host_wake_s": hosts["wake_s"],
            "host_wake_j": hosts["wake_j"],
            "host_type": scenario.host_kinds,
        }
        self._sizes = {name: read_only(values.copy()) for name, values in sizes.items()}
        types = scenario.datacenter.host_types
        self._curves = tuple(read_only(np.array(each.power_w)) for each in types)

    def state(self) -> State:
        run, hosts = self._run, self._run.hosts
        seen = int(run.status.seen)
        known = seen + run.rules.instant  # such a monitor has the interval's sample at its start
        self._past[:, self._copied : known] = self._use[:, self._copied : known]
        self._copied = known
        host_of = run.vms["planned"][self._position].astype(np.int64)
        demand_mips = run.samples[known - 1][self._position].astype(float)
        windows = run.host_windows[seen:][: len(hosts) * kernel.WINDOW].reshape(len(hosts), -1)
        loads = windows[:, -min(seen, kernel.HISTORY) :] / hosts["capacity"][:, None]
        arrays = {
            "host_of": host_of,
            "vm_history": self._past[:, :known],
            "vm_demand_mips": np.where(host_of < 0, 0, demand_mips),
            "vm_memory_use_mb": np.where(host_of < 0, 0, run.vms["use_mb"][self._position]),
            "vm_migrating": run.vms["migrating"][self._position] > 0,
            "host_history": loads,
            "host_load": loads[:, -1],
            "host_vms": hosts["vms"].astype(np.int64),
            "host_power_w": np.zeros(len(hosts)),
        }
        view = State(
            trace=self._name,
            time_s=float(run.status.interval * run.rules.interval_s),
            interval_s=run.rules.interval_s,
            power_curves_w=self._curves,
            **self._sizes,
            **{name: read_only(values) for name, values in arrays.items()},
        )
        arrays["host_power_w"][:] = view.power_w(host_of)
        return view

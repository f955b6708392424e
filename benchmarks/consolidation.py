"""A PlanetLab day against CloudSim's times; our planner; a user's policy; steps; ten copies."""

from functools import partial
from itertools import product

import numpy as np
from harness import alone, best_of, show, whole_process

import schedlab
from schedlab.traces.tables import vm_cpu

DAY = "planetlab/20110303"

# Whole-process seconds of CloudSim 3.0.3 for that day, recorded on a 2-core AMD EPYC machine.
# Each is the shorter of two runs.
CLOUDSIM_S = {
    ("thr:0.8", "mmt"): 21.9,
    ("lr:1.2", "mmt"): 26.1,
    ("mad:2.5", "mmt"): 38.7,
    ("lr:1.2", "mc"): 27.3,
}


def seconds(trace, repeats=15, **options):
    options = {"semantics": "cloudsim", **options}
    runs = (schedlab.simulate("consolidation", trace, **options) for _ in range(repeats))
    return min(run.simulate_s for run in runs)


def threshold(host):
    return host.load > 0.8


class Counted:
    """The same threshold as an object, which numba does not compile."""

    calls = 0

    def __call__(self, host):
        Counted.calls += 1
        return host.load > 0.8


def stepped(day, decide):
    sim = schedlab.consolidation.Simulation(day)
    while not sim.done:
        sim.step(decide(sim.state))
    return sim.result()


DECIDERS = {
    "the policies' own plans": lambda state: None,
    "marks of overload": lambda state: {"overloaded": state.host_load > 0.8},
    "a plan for each VM": lambda state: state.host_of,
}


def tenfold(overload, semantics):
    """Seconds for the day, and for ten copies that are shifted so that they do not peak together.

    The two are timed in turn, since a virtual machine's speed drifts.
    """
    day, options = schedlab.load(DAY, "real"), {"overload": overload, "semantics": semantics}
    use = vm_cpu.samples(day)
    use = np.concatenate([np.roll(use, 28 * copy, axis=1) for copy in range(10)])
    table = vm_cpu.table("day", [str(vm) for vm in range(len(use))], use)
    trace = schedlab.Trace("tenfold", vm_cpu.KIND, "copies", table, synthetic=True)
    options["advice"] = False
    pairs = [
        (seconds(day, 3, **options), seconds(trace, 1, hosts=8000, **options)) for _ in range(5)
    ]
    return np.min(pairs, axis=0)


def main():
    day = schedlab.load(DAY, "real")
    for (overload, select), recorded in CLOUDSIM_S.items():
        ours = seconds(day, overload=overload, select=select)
        flags = ["--overload", overload, "--select", select, "--semantics", "cloudsim"]
        whole = whole_process("consolidate", DAY, *flags)
        measured = f"{1000 * ours:.0f} ms, {recorded / ours:,.0f}×; whole process {whole:.1f} s"
        show(f"`{overload}`, `{select}`", measured, f"CloudSim {recorded} s")

    others = {
        (overload, select): seconds(day, 2, overload=overload, select=select)
        for overload in ("thr", "iqr", "mad", "lr", "meanstd", "vmstd")
        for select in ("mmt", "mu", "rs", "mc", "mpc")
    }
    slowest, least = max(others, key=others.get), min(CLOUDSIM_S.values())
    measured = f"{1000 * others[slowest]:.0f} ms, {least / others[slowest]:,.0f}×"
    show(f"The slowest pair, `{'`, `'.join(slowest)}`", measured, f"CloudSim at least {least} s")
    for overload in ("lr", "lrr"):
        strict = seconds(day, 3, overload=overload, semantics="strict")
        show(f"`{overload}` under `strict`", f"{1000 * strict:.0f} ms")

    for price in (4, 30, 1000):
        planned = seconds(day, 3, planner=f"least-cost:{price}", semantics="strict", advice=False)
        show(f"`least-cost:{price}` under `strict`", f"{1000 * planned:.0f} ms")

    factor = seconds(day, overload=threshold) / seconds(day, overload="thr:0.8")
    show("A user's threshold function", f"{factor:.2f}× the built-in's time", "at most 3×")
    slow_s = seconds(day, 1, overload=Counted(), advice=False)
    measured = f"{Counted.calls:,} calls of {1e6 * slow_s / Counted.calls:.0f} µs"
    show("The same in plain Python", measured)
    for what, decide in DECIDERS.items():
        show(
            f"A day in steps, with {what}",
            f"{best_of(partial(stepped, day, decide)):.2f} s",
            "0.3 s",
        )
    for overload, semantics in product(("thr", "lr", "mad"), ("cloudsim", "strict")):
        (day_s, time_s), peak_mb = alone(tenfold, overload, semantics)
        factor = time_s / day_s
        what = f"10,520 VMs on 8,000 hosts, `{overload}`, `{semantics}`"
        show(what, f"{time_s:.1f} s, {factor:.0f}× the day's; {peak_mb:.0f} MB", "30×; 1 GB")


if __name__ == "__main__":
    main()

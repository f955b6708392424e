"""Admission: the speed of a run, the error of keeping forecasts, and the path from a large vmtable.

With no argument all three are measured. `speed`, `staleness` or `azure` measures one, and `exact`
measures the second at the model's own size. `against COMMIT` sets the speed beside that commit's.
"""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from harness import alone, best_of, show

import schedlab
from schedlab.admission import Options, fit_priors, simulate
from schedlab.evidence import paired_difference

VMTABLE_ROWS = 2_013_767
SMALL = {"cores": 2000, "days": 90, "arrivals_per_hour": 0.5}
TIMED = ("threshold:8864", "mean:14000", "cantelli:0.112", "hoeffding:0.3", "bernstein:0.3")


def seconds_a_run(policy: str, runs: int = 3) -> float:
    return best_of(partial(simulate, None, Options(policy=policy, runs=runs)), repeats=1) / runs


def speed() -> None:
    for policy in [*TIMED, "clairvoyant"]:
        show(f"Three years on 20,000 cores, `{policy}`", f"{seconds_a_run(policy):.3f} s")


def serve() -> None:
    """Time each policy that standard input names."""
    for line in sys.stdin:
        print(seconds_a_run(line.strip()), flush=True)


def against(commit: str, turns: int = 5) -> None:
    """Time the same runs with an earlier commit's sources, in turns so that both meet one load."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        sources = os.environ | {"PYTHONPATH": f"{folder}/src"}
        with subprocess.Popen([sys.executable, __file__, "serve"], env=sources, **pipes) as earlier:

            def both(policy: str) -> tuple[float, float]:
                print(policy, file=earlier.stdin, flush=True)
                return float(earlier.stdout.readline()), seconds_a_run(policy)

            for policy in TIMED:
                then, now = np.median([both(policy) for _ in range(turns)], axis=0)
                measured = f"{now:.3f} s, from {then:.3f} s: {then / now:.1f} times as fast"
                show(f"`{policy}`", measured, "" if policy == TIMED[0] else "4 times")


def kept_against_exact(what: str, **settings: object) -> None:
    kept, exact = (
        simulate(None, Options(**settings, **more)).tables["runs"]["utilization"] * 100
        for more in ({}, {"staleness": 0})
    )
    change = paired_difference(kept, exact)
    measured = f"{change.value:+.2f} [{change.low:+.2f}, {change.high:+.2f}] points"
    what = f"`{settings['policy']}`, {what}, {change.units} runs"
    show(f"Kept against exact forecasts, {what}", measured, "within 0.5")


def staleness() -> None:
    for policy in ("cantelli:0.3", "bernstein:0.6"):
        kept_against_exact("2,000 cores, 90 days", policy=policy, runs=200, **SMALL)


def exact() -> None:
    kept_against_exact("20,000 cores, 3 years", policy="cantelli:0.112", runs=24)


def read_fit_replay(path: Path) -> list[float]:
    """CPU seconds at the start, and after each step."""
    simulate(None, Options(days=1, policy="cantelli"))  # so that compiling is not timed
    clock = [time.process_time()]
    trace = schedlab.load(path)
    clock.append(time.process_time())
    priors = fit_priors(trace)
    clock.append(time.process_time())
    simulate(trace, Options(policy="cantelli", priors=priors))
    return [*clock, time.process_time()]


def azure() -> None:
    from schedlab.admission import synthetic  # not at the top: `against` runs this on older sources

    with tempfile.TemporaryDirectory() as folder:
        synthetic.write_vmtable(path := Path(folder, "vmtable.csv.gz"), VMTABLE_ROWS)
        clock, peak_mb = alone(read_fit_replay, path)
    steps = (f"Reading a generated `vmtable` of {VMTABLE_ROWS:,} VMs", "Fitting it", "Replaying it")
    for step, start, end in zip(steps, clock, clock[1:], strict=False):
        show(step, f"{end - start:.1f} s", "under 60 s")
    show("Peak memory of the three", f"{peak_mb / 1000:.2f} GB", "under 2 GB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, serve, against, staleness, exact, azure)}
    for name in sys.argv[1:2] or ("speed", "staleness", "azure"):
        parts[name](*sys.argv[2:])

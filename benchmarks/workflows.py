"""Planning workflows on unlike machines, and reading and scheduling up to a million tasks."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import alone, best_of, show

import schedlab
from schedlab import workflows
from schedlab.traces.tables import task_graph

SAGA_S = 0.8  # recorded: its HEFT on a workflow of 1,000 tasks, the call alone


def generated(count, depth, width):
    """Layered workflows, one every 30 s, in which a task has two parents on the level above."""
    rng, task = np.random.default_rng(0), np.arange(count)
    workflow = task // (depth * width)
    runtime_s = rng.lognormal(3, 1, count)
    tasks = {"workflow": workflow, "task": task, "submit_s": 30 * workflow, "runtime_s": runtime_s}
    child = np.tile(task[task // width % depth > 0], 2)
    parent = (child // width - 1) * width + rng.integers(width, size=len(child))
    links = pd.DataFrame({"workflow": workflow[child], "parent": parent, "child": child})
    links["size_mb"] = rng.lognormal(3, 1, len(links))
    return task_graph.build("generated", "model", pd.DataFrame(tasks).assign(cores=1), links)


def machines(each):
    kinds = [{"name": speed, "speed": speed, "count": each} for speed in (1, 1.5, 2, 3)]
    return workflows.Machines(bandwidth_mb_per_s=10, machines=kinds)


def measure(folder, runs):
    """CPU seconds of reading, of characterising, and of each run."""
    for options in runs:  # loads the compiled kernels
        schedlab.simulate("workflows", generated(100, 10, 10), **options)
    marks = [time.process_time()]
    trace = schedlab.load(folder, format="wta")
    marks.append(time.process_time())
    workflows.characterise(trace)
    marks.append(time.process_time())
    for options in runs:
        schedlab.simulate("workflows", trace, **options)
        marks.append(time.process_time())
    return np.diff(marks)


def planners():
    dax = schedlab.load("pegasus-dax", "real")
    for name in ("Montage_1000", "CyberShake_1000", "Inspiral_1000"):
        one = workflows.select(dax, [name])
        run = partial(schedlab.simulate, "workflows", one, machines=machines(1), planner="heft")
        seconds = best_of(run, 30)
        show(f"HEFT, {name}", f"{seconds * 1e3:.1f} ms, {SAGA_S / seconds:.0f}× SAGA", "100×")
    for depth, width in ((10, 10), (1000, 100), (10, 10_000)):
        trace = generated(100_000, depth, width)
        run = partial(schedlab.simulate, "workflows", trace, machines=machines(16))
        times = {name: best_of(partial(run, planner=name), 1) for name in ("heft", "cpop", None)}
        measured = ", ".join(f"{name or 'online'} {taken:.2f} s" for name, taken in times.items())
        show(f"100,000 tasks on 64 machines, {depth} levels of {width}", measured, "10 s")


def main():
    planners()
    runs = [{"order": "rank"}, {"autoscaler": "plan", "cores": 256}]
    cases = {
        "100,000 tasks": ((100_000, 10, 10), ""),
        "1,000,000 tasks": ((1_000_000, 10, 10), "scheduled in 2 s"),
        "A chain 100,000 deep": ((100_000, 100_000, 1), ""),
    }
    for name, (shape, goal) in cases.items():
        with tempfile.TemporaryDirectory() as folder:
            workflows.export_wta(generated(*shape), folder)
            seconds, peak_mb = alone(measure, Path(folder), runs)
        steps = zip(("read", "characterised", "`rank`", "`plan`"), seconds, strict=True)
        times = ", ".join(f"{step} {taken:.2f} s" for step, taken in steps)
        show(name, f"{times}; {peak_mb:,.0f} MB", goal)


if __name__ == "__main__":
    main()

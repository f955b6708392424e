"""Green placement: preparing the Google trace, replaying it, and how both grow with its length."""

import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from harness import alone, best_of, show

import schedlab
from schedlab.experiments import loading
from schedlab.green import STUDY, clustering
from schedlab.traces import catalog, download
from schedlab.traces.formats import google_2011
from schedlab.traces.tables.tasks import TASKS_PER_JOB
from schedlab.traces.trace import restore, store

OWN = f"{Path(__file__).parents[1]}/examples/policies/green.py:balanced"
DEFAULT_PARTS, MACHINES, PART_S = 14, 12_583, 5000
RUNS_PER_PART, LASTING_RUNS = 60_000, 110_000  # about as in the real trace


def cpu_seconds(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def prepare_real() -> float:
    dataset = catalog.dataset("google-2011")
    with tempfile.TemporaryDirectory() as scratch:
        loading.data_folder = lambda: Path(scratch)  # nothing prepared is reused
        download.fetch(dataset)
        return cpu_seconds(loading.prepare, dataset, "real")[1]


def generated_runs(part: int) -> pd.DataFrame:
    """Jobs of 50 equal tasks that end within a part's time. Part 0 also has some that never end."""
    rng, count = np.random.default_rng(part), RUNS_PER_PART + LASTING_RUNS * (part == 0)
    job, index = np.divmod(np.arange(count), 50)
    lasting = np.arange(count) >= RUNS_PER_PART
    start_s = (600 + PART_S * (part + rng.random(job[-1] + 1)[job])) * ~lasting
    runs = pd.DataFrame({"job": job + part * TASKS_PER_JOB, "index": index, "start_s": start_s})
    runs["end_s"] = np.where(
        lasting, np.inf, start_s + rng.exponential(1000, count).clip(1, PART_S)
    )
    runs["machine"] = rng.integers(MACHINES, size=count)
    for name in ("cpu", "memory"):
        runs[name] = rng.choice(np.geomspace(0.004, 0.16, 40).round(4), job[-1] + 1)[job]
    return runs


def write_parts(folder: Path, parts: int) -> list[int]:
    """Generated parts in the trace's own layout. Returns the number of events in each."""
    for table in ("machine_events", "task_events"):
        (folder / table).mkdir()
    shapes = ["0.5,0.5", "0.5,0.25", "0.5,0.5", "0.5,0.75", "0.5,0.25", "0.5,0.5", "1,1"]
    rows = (f"0,{n},0,generated,{shapes[n % len(shapes)]}\n" for n in range(MACHINES))
    (folder / "machine_events" / "part-00000-of-00001.csv").write_text("".join(rows))
    counts, earlier = [], []
    for part in range(parts):
        runs, cut_s = generated_runs(part), 600 + PART_S * (part + 1)
        ends = runs.assign(time_s=runs["end_s"], event=4)
        starts = [runs.assign(time_s=runs["start_s"], event=event) for event in (0, 1)]
        events = pd.concat([*earlier, *starts, ends[ends["time_s"] < cut_s]])
        earlier = [ends[ends["time_s"].between(cut_s, cut_s + PART_S)]]
        events = events.sort_values("time_s", kind="stable").assign(zero=0, user="u" * 44)
        events["time"] = (events["time_s"] * 1e6).astype(np.int64)
        names = "time zero job index machine event user zero zero cpu memory zero zero"
        table = pa.Table.from_pandas(events).select(names.split())
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
        pyarrow.csv.write_csv(table, folder / "task_events" / f"part-{part:05}.csv", options)
        counts.append(len(events))
    return counts


def parse(folder: Path) -> list[float]:
    """What the parallel jobs do, one part after another."""
    seconds = []
    for file in sorted((folder / "task_events").iterdir()):
        table, taken = cpu_seconds(google_2011.read_part, file)
        table.to_parquet(folder / f"{file.stem}.parquet")
        seconds.append(taken)
    return seconds


def join(folder: Path, parts: int) -> float:
    """What `prepare` does after them: join the parts, keep the trace, and read it back."""
    start, files = time.process_time(), sorted(folder.glob("*.parquet"))[:parts]
    tables = ((file.name, pd.read_parquet(file)) for file in files)
    machine_files = list((folder / "machine_events").iterdir())
    store(google_2011.assemble(tables, machine_files), folder / str(parts), "")
    restore(folder / str(parts), "")
    return time.process_time() - start


def replay(folder: Path) -> tuple[int, float]:
    schedlab.simulate("green", schedlab.load("google-2011", "synthetic"))  # loads the kernels
    result, seconds = cpu_seconds(schedlab.simulate, "green", restore(folder, ""))
    return result.metrics["runs"], seconds


def real() -> None:
    seconds, peak_mb = alone(prepare_real)
    show("Prepare 14 real parts", f"{seconds:.1f} s, {peak_mb:,.0f} MB", "30 s, 2 GB")
    trace, small = (schedlab.load("google-2011", origin) for origin in ("real", "synthetic"))
    for policy in [*STUDY.decisions[0].builtins, OWN]:
        schedlab.simulate("green", small, placement=policy)  # compiles and imports
        _, seconds = cpu_seconds(schedlab.simulate, "green", trace, placement=policy)
        show(f"Replay them, `{policy.rpartition(':')[2]}`", f"{seconds:.1f} s", "5 s")
    for what, shapes, groups, logarithmic in [
        ("jobs", clustering.job_shapes(trace), 5, True),
        ("machines", clustering.machine_shapes(trace), 3, False),
    ]:
        for method in ("ward", "kmeans"):
            seconds = best_of(partial(clustering.cluster, shapes, groups, method, logarithmic, 0))
            show(f"Cluster {len(shapes):,} {what}, `{method}`", f"{1000 * seconds:.0f} ms")


def growth(folder: Path) -> None:
    events = write_parts(folder, 10 * DEFAULT_PARTS)
    parsing, parsing_mb = alone(parse, folder)
    shutil.rmtree(folder / "task_events")
    show("Parse one generated part", f"{np.mean(parsing):.2f} s, {parsing_mb:,.0f} MB at most")
    sizes, peaks = [], []
    for parts in (DEFAULT_PARTS, 10 * DEFAULT_PARTS):
        seconds, peak_mb = alone(join, folder, parts)
        sizes.append(sum(events[:parts]))
        peaks.append(peak_mb)
        show(f"Join {parts} parts, {sizes[-1]:,} events", f"{seconds:.1f} s, {peak_mb:,.0f} MB")
        (runs, seconds), peak_mb = alone(replay, folder / str(parts))
        each = f"{1e6 * seconds / runs:.1f} µs a run"
        show(f"Replay their {runs:,} runs", f"{seconds:.1f} s, {each}, {peak_mb:,.0f} MB", "linear")
    whole_gb = np.polyval(np.polyfit(sizes, peaks, 1), 144e6) / 1000
    show("Join 144 million events, extrapolated", f"{whole_gb:.1f} GB", "8 GB")


if __name__ == "__main__":
    if not download.obstacle(catalog.dataset("google-2011")):
        real()
    with tempfile.TemporaryDirectory() as scratch:
        growth(Path(scratch))

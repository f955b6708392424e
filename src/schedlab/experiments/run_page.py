"""The folder of one run: its tables, its result as JSON, and a page that sums it up."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab import __version__
from schedlab.core.files import write_json, write_text
from schedlab.core.settings import Record
from schedlab.core.study import Result, Study
from schedlab.core.tables import write_csv
from schedlab.evidence.gantt import fits_a_gantt_chart, plot_gantt
from schedlab.evidence.labels import label
from schedlab.evidence.timeline import draw_timeline
from schedlab.evidence.waits import plot_waits, wait_table
from schedlab.experiments import folder, run_setup
from schedlab.experiments.page import embedded, render
from schedlab.traces.left_out import percent
from schedlab.traces.trace import Trace

_FORMAT, _VERSION = "schedlab-run", 1
_GROUPS = (
    "partitions",
    "queues",
    "users",
    "applications",
    "machines",
)  # tables that the page shows
_ROWS = 15
_FOR_OPERATORS = (
    *("jobs", "utilization", "recorded_mean_wait_s", "hosts_needed", "hosts_needed_with_spare"),
    *("baseline_energy_kwh", "energy_saved_kwh", "memory_overload_hours"),
    *("lower_bound_s", "cost", "data_moved_mb"),
    *("gpu_utilization", "fragmented_core_hours", "fragmented_gpu_hours"),
    *("energy_kwh", "carbon_kg", "job_carbon_kg"),
)


def write_run(
    output: Path,
    study: Study,
    trace: Trace | None,
    options: Record,
    seed: int,
    result: Result,
    notes: Sequence[str],
) -> None:
    settings = {**options.model_dump(mode="json"), "seed": seed}
    run = run_setup.Run(study, trace, options._resolve_files(), result)
    with folder.replacing_outputs(output, folder.RUN) as scratch:
        for name, table in result.tables.items():
            write_csv(scratch / f"{name}.csv", table)
        origin = {"format": _FORMAT, "version": _VERSION, "schedlab": __version__}
        stored = {**origin, "study": study.name, "options": settings, **result.describe()}
        write_json(scratch / "result.json", stored)
        timeline = draw_timeline(result, run_setup.intensity(run))
        figures = {"timeline": timeline, "waits": plot_waits(result)}
        figures["gantt"] = plot_gantt(result) if fits_a_gantt_chart(result) else None
        main = dict.fromkeys([*study.metrics, *_FOR_OPERATORS])
        page = render(
            "run_page.html",
            study=study.name,
            result=result,
            setup=run_setup.describe(run),
            notes=notes,
            main={label(k, study.metrics): result.metrics[k] for k in main if k in result.metrics},
            images={k: embedded(f, scratch / f"{k}.png") for k, f in figures.items() if f},
            waits=wait_table(result),
            groups={k: _largest(result.tables[k]) for k in _GROUPS if k in result.tables},
            left_out=_left_out(result),
            settings=settings,
            version=__version__,
        )
        write_text(scratch / "report.html", page)


def _largest(table: pd.DataFrame) -> pd.DataFrame:
    shown = [column for column in table if "median" not in str(column)]
    return table.head(_ROWS)[shown].rename(columns=label)


def _left_out(result: Result) -> list[dict[str, Any]]:
    shares = {reason: percent(share) for reason, share in result.share_of_work.items()}
    return [
        {"what": what, "reason": reason, "count": count, "share": shares.get(reason, "none")}
        for what, counts in (("Left out", result.skipped), ("Changed", result.adjusted))
        for reason, count in counts.items()
    ]

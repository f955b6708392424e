"""Lotaru: Nextflow tasks timed on several machines, in `MACHINE/results_WORKFLOW/*.csv`.

An application is one step of one workflow. Runtimes follow the input, so a task is kept only if
every machine that ran its application ran it on that same input.
"""

from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

KIND = runtimes.KIND
_INPUT = ["Label", "NumberSequences", "WorkflowInputSize"]
_USAGE = ["%cpu", "peak_rss", "rchar", "wchar"]
_COLUMNS: dict[str, list[str]] = {
    name: [] for name in ("Machine", "Workflow", "Task", "Realtime", *_INPUT, *_USAGE)
}


def _files(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(path.glob("*/results_*/execution_report_*.csv"))


def matches(path: Path) -> bool:
    signature = {name: _COLUMNS[name] for name in ("Machine", *_INPUT)}
    return any(has_header(file, signature) for file in _files(path)[:1])


def read(path: Path) -> Trace:
    if not (files := _files(path)):
        raise InputError(f"{path}: no files named MACHINE/results_*/execution_report_*.csv")
    tasks = pd.concat([_report(file, in_folder=path.is_dir()) for file in files], ignore_index=True)
    # A step may run several times on one input, once for each sample in it.
    tasks["repeat"] = tasks.groupby(["application", "platform", *_INPUT]).cumcount()
    timed_on = tasks.groupby(["application", *_INPUT, "repeat"])["platform"].transform("size")
    matched = timed_on == tasks.groupby("application")["platform"].transform("nunique")
    table = tasks.loc[matched, ["application", "platform", "runtime_s", *runtimes.USAGE]]
    return runtimes.trace(
        path,
        "lotaru",
        table.sort_values(["application", "platform", "runtime_s"]),
        {"task not timed on every machine": int((~matched).sum())},
        _scores(path / "machine-scores.csv", tasks),
    )


def _report(file: Path, in_folder: bool) -> pd.DataFrame:
    sheet = read_sheet(file, _COLUMNS)
    for column in ("Machine", "Workflow", "Task"):
        sheet.refuse(sheet[column] == "", column, "is missing")
    runtime_s = runtimes.seconds(sheet, "Realtime", unit_s=1e-3)
    percent, peak, read, written = map(sheet.numbers, _USAGE)
    step = sheet["Task"].str.replace(r".*:", "", regex=True)
    return pd.DataFrame(
        {
            "application": sheet["Workflow"] + "/" + step,
            "platform": file.parents[1].name if in_folder else sheet["Machine"],
            "node": sheet["Machine"],
            "runtime_s": runtime_s,
            "cpu_cores": percent / 100,
            "memory_gb": peak / 1e9,
            "io_mb_per_s": (read + written) / 1e6 / runtime_s,
            **{column: sheet[column] for column in _INPUT},
        }
    )


def _scores(file: Path, tasks: pd.DataFrame) -> pd.DataFrame | None:
    """The benchmark scores, which go by the node's name where the folders use a short one."""
    if not file.is_file():
        return None
    sheet = read_sheet(file, {"node": [], "cpu_score": [], "io_score": []})
    sheet.refuse(sheet["node"].duplicated(), "node", "is listed twice")
    values = {name: sheet.numbers(name, required=True) for name in ("cpu_score", "io_score")}
    machines = tasks[["platform", "node"]].drop_duplicates("platform")
    return machines.merge(pd.DataFrame({"node": sheet["node"], **values})).drop(columns="node")

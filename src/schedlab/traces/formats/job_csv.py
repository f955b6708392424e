"""A table of batch jobs with named columns, such as NREL's Eagle log or our own job table."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.errors import at_line
from schedlab.traces.parsing import accounting, resources
from schedlab.traces.parsing.durations import durations, stated_unit_s, with_units
from schedlab.traces.sheet import Sheet, has_header, read_sheet
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
GENERIC = True

# Case, spaces and underscores do not matter. Of several names in one file, the first here wins.
_NAMES = {
    "submit_s": "submit_time submit submitted submission_time arrival_time arrival "
    "queued_timestamp timestamp",
    "cores": "processors_req requested_processors req_cpus processors procs cpus ncpus num_cores "
    "alloc_cpus cores_requested nodes_req nodes gpus num_gpus gpus_req num_nodes nnodes",
    "run_s": "run_time runtime_s run elapsed wallclock_used duration duration_s",
    "request_s": "wallclock_req requested_time req_time request time_limit walltime estimate",
    "allocated": "processors_used allocated_processors alloc_cpus ncpus cores cpus processors "
    "procs num_cores cores_used",
    "start_s": "start_time start start_timestamp",
    "end_s": "end_time end end_timestamp",
    "wait_s": "wait_time wait",
    "job": "job_id id cobalt_jobid",
    "user": "user_id username uid username_genid",
    "program": "executable application job_name name",
    "partition": "partition_name",
    "queue": "qos queue_name",
    "gpus": "gpus_used alloc_gpus num_gpus gpus_req ngpus gpu",
    "state": "status",
    "eligible_s": "eligible_time eligible",
    "component_of": "",
    "reservation": "",
    "part": "cluster",
    "dependency": "dependencies",
    "parallel_fraction": "",
    "max_cores": "",
}
_OPTIONAL = {column: aliases.split() for column, aliases in _NAMES.items()} | resources.COLUMNS
_REQUIRED = {column: _OPTIONAL.pop(column) for column in ("submit_s", "cores")}
_LENGTHS = ("run_s", "request_s", "wait_s")
_OPTIONAL |= {column: with_units(_OPTIONAL[column]) for column in _LENGTHS}
_TEXTS = ("job", "user", "program", "partition", "queue", "part", "component_of")
_FEW = 10  # so few jobs cannot show the unit of a column
_DAYS = 32  # runtimes that are all below this may be hours or days
_STAMP: dict[str, list[str]] = {"timestamp": []}  # tables of all kinds have this column


def matches(path: Path) -> bool:
    telling = {column: _OPTIONAL[column] for column in ("run_s", "request_s", "user")}
    telling["run_s"] = [*telling["run_s"], "end_s", *_OPTIONAL["end_s"]]
    core = {**_REQUIRED, "run_s": telling["run_s"]}
    # Tables of deployments, or of jobs' nodes, have times and cores too, but no submission.
    if not has_header(path, {"submit_s": _REQUIRED["submit_s"][:-1]}) and has_header(path, _STAMP):
        return has_header(path, {"run_s": _OPTIONAL["run_s"]}) and has_header(path, core)
    submitted = has_header(path, {"submit_s": _REQUIRED["submit_s"]})
    if not submitted and has_header(path, {"deployment": ["node"]}):
        return False
    return has_header(path, core) and has_header(path, {**core, **telling})


def read(path: Path) -> Trace:
    skipped: Counter[str] = Counter()
    sheet = _without_steps(read_sheet(path, _REQUIRED, _OPTIONAL), skipped)
    rows = _rows(sheet)
    faults: dict[str, Any] = {accounting.REPEATED: "job" in rows and accounting.copies(rows)}
    faults[accounting.UNFINISHED] = rows.pop("unfinished")
    ignored = accounting.marks(rows)
    # Without a column of cores, the nodes or the GPUs stand in for them.
    width = "" if "allocated" in sheet else sheet.headings["cores"].lower()
    of_gpus = "gpu" in width
    rows = rows.drop(columns="gpus") if of_gpus else rows
    if "node" in width and "alloc_tres" not in sheet:
        ignored[accounting.NODES] = rows["cores"] > 0
        rows["nodes"] = rows["cores"]
    details = {"resource": "gpus"} if of_gpus else {}
    facts: dict[str, Any] = {
        "skipped": skipped,
        "faults": faults,
        "ignored": ignored,
        "details": details,
        "of_a_period": True,
    }
    dated = rows["submit_s"].max() > jobs.DATED_FROM_S
    dated = dated and jobs.known(rows["submit_s"]).min() > jobs.DATED_FROM_S
    _check_units(sheet, rows, dated)
    return (jobs.clean_dated if dated else jobs.clean)(str(path), "job-csv", rows, **facts)


def _check_units(sheet: Sheet, rows: pd.DataFrame, dated: bool) -> None:
    """A plain number is seconds, unless the log itself speaks against that."""
    advice = "write H:MM:SS, or end the column's name in its unit, like _s, _min, _h or _days"
    plain = {
        column: sheet[column].str.fullmatch(r"[\d.,]+")
        for column in ("run_s", "request_s")
        if column in sheet and not stated_unit_s(sheet, column)
    }
    for column, numeric in plain.items():
        fractional = numeric & (rows[column] % 1 > 0) & (dated and rows[column].max() < _DAYS)
        sheet.refuse(fractional, column, f"may be hours or a fraction of a day: {advice}")
    if "request_s" in plain:
        limited = plain["request_s"] & (rows["request_s"] > 0) & (rows["run_s"] > 0)
        beyond = limited & (rows["run_s"] > 2 * rows["request_s"])
        if limited.sum() >= _FEW and beyond.sum() > limited.sum() / 2:
            cause = f"may be minutes or hours, since most jobs ran far longer: {advice}"
            sheet.refuse(beyond, "request_s", cause)


def _without_steps(sheet: Sheet, skipped: Counter[str]) -> Sheet:
    """Slurm lists the steps of job 7 as 7.batch, 7.0 and so on."""
    if "job" not in sheet or not (dotted := sheet["job"].str.contains(r"^\d.*\.")).any():
        return sheet
    step = dotted & sheet["job"].str.replace(r"\..*", "", regex=True).isin(sheet["job"])
    skipped[accounting.STEP] += int(step.sum())
    return replace(sheet, text=sheet.text[~step])


def _rows(sheet: Sheet) -> pd.DataFrame:
    rows = accounting.submissions(sheet, "submit_s")
    rows["cores"] = accounting.held_cores(sheet, ("allocated", "cores"))
    for column in filter(sheet.__contains__, _LENGTHS):
        rows[column] = durations(sheet, column)
    for column in filter(sheet.__contains__, _TEXTS):
        rows[column] = sheet[column]
    for column in filter(sheet.__contains__, ("gpus", "parallel_fraction", "max_cores")):
        rows[column] = sheet.numbers(column)
    if "wait_s" not in rows and "start_s" in sheet:
        start_s = jobs.known(sheet.times("start_s"))
        if start_s.max() < jobs.DATED_FROM_S < rows["submit_s"].min():
            sheet.refuse(start_s > 0, "start_s", "is no date, although the times of submission are")
        rows["wait_s"] = accounting.between(rows["submit_s"], start_s)
    elif "wait_s" in rows:
        start_s = rows["submit_s"] + rows["wait_s"]
    elif "run_s" in rows and "end_s" in sheet:
        rows["wait_s"] = sheet.times("end_s") - rows["run_s"] - rows["submit_s"]
    if "run_s" not in rows:
        if "end_s" not in sheet or "wait_s" not in rows:
            raise at_line(
                sheet.path, 1, "no column named run_time, nor both start_time and end_time"
            )
        rows["run_s"] = accounting.between(start_s, sheet.times("end_s")).mask(start_s.isna(), 0)
    rows["unfinished"] = "state" in sheet and accounting.is_unfinished(sheet["state"])
    if "job" in rows and "component_of" not in rows:
        rows["component_of"] = accounting.components(rows["job"])
    if "eligible_s" in sheet:
        rows["eligible_s"] = sheet.times("eligible_s")
    for column, mark in (("reservation", "reserved"), ("dependency", "held")):
        if column in sheet:
            rows[mark] = ~sheet[column].str.lower().isin(["", "(null)", "none"])
    if "dependency" in sheet and "job" in rows and "eligible_s" not in rows:
        rows["eligible_s"] = _parents_ended_s(rows, sheet["dependency"])
    return resources.with_resources(rows, sheet)


def _parents_ended_s(rows: pd.DataFrame, dependencies: pd.Series) -> pd.Series:
    """For a dependency like `afterok:7:8`, when the last of the named jobs ended in the log."""
    known = rows.reindex(columns=["job", "submit_s", "wait_s", "run_s"]).fillna({"wait_s": 0})
    end_s: dict[str, float] = {}
    eligible_s = {}
    in_order = known.assign(parents=dependencies).sort_values("submit_s", kind="stable")
    for line, job, submit_s, wait_s, run_s, parents in in_order.itertuples():
        ends_s = (end_s.get(parent, submit_s) for parent in re.findall(r"[\w.-]+", parents))
        eligible_s[line] = max([submit_s, *ends_s])
        end_s[job] = max(submit_s + wait_s, eligible_s[line]) + run_s
    return pd.Series(eligible_s, dtype=float)

"""Alibaba's 2018 `batch_task` table, with or without a header. A job is a workflow.

A task's name holds its dependencies: `M5_3_4` is task 5, after tasks 3 and 4. Tasks with other
names are independent. The trace cuts names at 50 characters, so the last number of such a name is
not taken for a parent. A task takes the cores of one of its instances.
"""

import re
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError, at_line
from schedlab.traces.parsing.text import peek
from schedlab.traces.sheet import Sheet, has_header, read_headerless, read_sheet
from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace

KIND = task_graph.KIND
_FIELDS = (
    *("task_name", "instance_num", "job_name", "task_type", "status"),
    *("start_time", "end_time", "plan_cpu", "plan_mem"),
)
_REQUIRED: dict[str, list[str]] = {
    name: [] for name in ("task_name", "job_name", "start_time", "end_time")
}
_OPTIONAL: dict[str, list[str]] = {"status": [], "plan_cpu": [], "instance_num": []}
_ROW = re.compile(r'^"?[\w=+/]+"?([,;\t|])[\d." ]*\1[" ]*j_\d+"?\1', re.MULTILINE)
_STATUSES = ("terminated", "ready", "waiting", "running", "failed", "cancelled", "interrupted")
_CUT_AT = 50
_NUMBERED = r"[A-Za-z]\d+(_.*)?"


def _has_header(path: Path) -> bool:
    # Start and end times alone would match many other logs.
    own = ("task_name", "plan_cpu")
    return has_header(path, _REQUIRED) and any(has_header(path, {name: []}) for name in own)


def matches(path: Path) -> bool:
    return path.is_file() and (_has_header(path) or bool(_ROW.search(peek(path))))


def read(path: Path) -> Trace:
    if _ROW.search(peek(path)) and not has_header(path, _REQUIRED):
        sheet = read_headerless(path, _FIELDS, [*_REQUIRED, *_OPTIONAL])
    else:
        sheet = read_sheet(path, _REQUIRED, _OPTIONAL)
    for column in ("task_name", "job_name"):
        sheet.refuse(sheet[column] == "", column, "is missing")
    for column in ("start_time", "end_time"):
        grouped = sheet[column].str.fullmatch(r"[1-9]\d{0,2}\.\d{3}")
        sheet.refuse(grouped, column, "is ambiguous: write whole seconds, with no separator")
    start, end = sheet.times("start_time"), sheet.times("end_time")
    tasks = pd.DataFrame(
        {
            "workflow": sheet["job_name"],
            "task": sheet["task_name"],
            "submit_s": start,
            "runtime_s": end - start,
            "cores": sheet.numbers("plan_cpu") / 100 if "plan_cpu" in sheet else 1.0,
        }
    )
    lengths = tasks["task"].str.len()
    numbered = tasks["task"].str.fullmatch(_NUMBERED)
    shortened = numbered & (lengths == _CUT_AT) & (lengths[numbered].max() == _CUT_AT)
    links = _links(sheet, tasks, shortened)

    # A job without one of its tasks would have another shape, so it goes as a whole.
    job = tasks["workflow"]
    unfinished = job.isin(job[~((end >= start) & _ended(sheet))])
    orphans = links[links["parent"].isna() & ~links["workflow"].isin(job[unfinished])]
    cut = job.isin(orphans["workflow"])
    cyclic = job.isin(_cyclic_jobs(links.dropna())) & ~unfinished & ~cut
    # If no other job would be left, keep the cyclic ones, so that the error names the cycle.
    cyclic &= not (cyclic | unfinished | cut).all()
    kept = tasks[~unfinished & ~cut & ~cyclic]
    # An excerpt cuts through some jobs. That is an error only if no whole job is left.
    if len(orphans) and kept.empty:
        raise _missing_parent(path, orphans.iloc[0])
    instances = sheet.numbers("instance_num").fillna(1).clip(1) if "instance_num" in sheet else 1
    all_instances_s = instances * tasks["runtime_s"].mask(unfinished & (start <= 0))
    tally = task_graph.tally(tasks.assign(runtime_s=all_instances_s))
    faults = {
        "that did not finish": unfinished,
        "with a missing parent": cut,
        "with a cycle": cyclic,
    }
    tally.skip({f"task of a job {fault}": marked for fault, marked in faults.items()})
    tally.adjust("names cut short, whose last parents are lost", shortened)
    tally.adjust("tasks of several instances, replayed as one", instances > 1, 1 - 1 / instances)
    links = links[links["workflow"].isin(kept["workflow"])]
    counts = tally.skipped, tally.adjusted, tally.shares
    return task_graph.build(str(path), "alibaba-2018", kept, links, *counts)


def _cyclic_jobs(links: pd.DataFrame) -> pd.Series:
    ends = pd.concat([links["workflow"] + " " + links[end] for end in ("parent", "child")])
    rows, names = pd.factorize(ends)
    parents, children = rows.reshape(2, -1)
    return links["workflow"][task_graph.in_cycles(parents, children, len(names))]


def _ended(sheet: Sheet) -> pd.Series | bool:
    if "status" not in sheet:
        return True
    status = sheet["status"].str.lower()
    sheet.refuse(~status.isin([*_STATUSES, ""]), "status", f"is not one of {', '.join(_STATUSES)}")
    return status == "terminated"


def _links(sheet: Sheet, tasks: pd.DataFrame, shortened: pd.Series) -> pd.DataFrame:
    """A row for each parent that a name mentions, which is NaN if its job has no such task."""
    numbered = tasks.loc[tasks["task"].str.fullmatch(_NUMBERED), ["workflow", "task"]]
    numbers = numbered["task"].str.slice(1)
    own = numbered.assign(number=numbers.str.replace("_.*", "", regex=True).str.lstrip("0"))
    repeated = own.duplicated(["workflow", "number"]).reindex(tasks.index, fill_value=False)
    sheet.refuse(repeated, "task_name", "has a duplicate id: its job has that number already")

    numbers = numbers.mask(shortened, numbers.str.replace(r"_[^_]*$", "", regex=True))
    mentioned = numbers.str.split("_").str[1:].explode().dropna().astype("str")
    mentioned = mentioned[mentioned.str.fullmatch(r"\d+")].str.lstrip("0")
    links = numbered.rename(columns={"task": "child"}).join(mentioned.rename("number"), how="inner")
    parents = own.rename(columns={"task": "parent"})
    return links.reset_index(names="line").merge(parents, "left", ["workflow", "number"])


def _missing_parent(path: Path, link: pd.Series) -> InputError:
    return at_line(
        path,
        link["line"],
        f"task {link['child']!r:.60} of job {link['workflow']!r:.60} has a missing parent, "
        f"{link['number'] or '0':.20}",
    )

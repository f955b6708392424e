"""The logs of Mira and Theta at the Argonne Leadership Computing Facility, as DIR-LAB has them.

Both machines gave out whole nodes, so widths and sizes count those.
"""

from pathlib import Path

import pandas as pd

from schedlab.traces.parsing import accounting
from schedlab.traces.parsing.durations import durations
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_LENGTHS = {"wait_s": "wait_time", "run_s": "run_time", "request_s": "wall_time"}
_REQUIRED = dict.fromkeys(("submit_time", "node_num", "cpu_num", *_LENGTHS.values()), ())
_NODES = {16: 49_152, 64: 4392}  # of Mira and Theta, by the cores of a node


def matches(path: Path) -> bool:
    return all(has_header(path, {name: []}) for name in _REQUIRED)


def read(path: Path) -> Trace:
    sheet = read_sheet(path, _REQUIRED, {"job": [], "user": []})
    rows = pd.DataFrame({ours: durations(sheet, name) for ours, name in _LENGTHS.items()})
    rows["submit_s"] = sheet.times("submit_time")
    rows["cores"] = rows["nodes"] = accounting.count(sheet, "node_num")
    for name in filter(sheet.__contains__, ("job", "user")):
        rows[name] = sheet[name].str.replace(r"[.,]0+$", "", regex=True)
    if "user" in rows:
        rows["user"] = rows["user"].replace("0", "")
    per_node = (accounting.count(sheet, "cpu_num") / rows["cores"]).dropna().unique()
    return jobs.clean_dated(
        str(path),
        "alcf",
        rows,
        cores=_NODES.get(per_node[0]) if len(per_node) == 1 else None,
        faults={accounting.REPEATED: accounting.copies(rows)} if "job" in rows else {},
        details={"cores_are": "whole nodes"},
        of_a_period=True,
    )

"""The canonical table of where jobs ran: one row for each job and node.

Its columns are `job`, `node`, `start_s`, `end_s` (infinite while the job still runs) and `cores`,
the job's cores on that node, or 1 if the source gives none. Rows are sorted by node and start.
"""

import itertools
import math
import re
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError, at_line
from schedlab.traces.parsing import parse_values
from schedlab.traces.tables.node_metrics import check_seconds
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = "allocations"
COLUMNS = {
    "job": ["job_id", "id"],
    "node": ["nodelist", "host", "hostname", "hosts", "nodes"],
    "start": ["start_s", "start_time"],
    "end": ["end_s", "end_time", "stop_time"],
}
OPTIONAL = {"cores": ["ncpus", "alloccpus", "cpus"]}

_WIDEST = 1_000_000  # nodes in one job
_RANGES = r"\[\d{1,9}(?:-\d{1,9})?(?:,\d{1,9}(?:-\d{1,9})?)*\]"
_HOSTS = re.compile(rf"(?:[^\s,;\[\]]|{_RANGES})+")


def build(source: str | Path, format: str, rows: pd.DataFrame) -> Trace:
    """Check jobs, and give each of their nodes a row. `rows` is indexed by line number."""
    rows = rows.assign(job=_text(rows["job"]), node=_text(rows["node"]))
    check_seconds(source, rows["start"])
    check_seconds(source, rows["end"].replace(np.inf, np.nan))
    parse_values.refuse(source, rows["job"], rows["job"] == "", "is missing")

    # Slurm lists the steps of job 7 as 7.batch, 7.0 and so on. They would count twice.
    parent = rows["job"].str.replace(r"\.[^.]*$", "", regex=True)
    step = (parent != rows["job"]) & parent.isin(rows["job"])
    unstarted = ~step & (rows["start"].isna() | (rows["node"].str.lower() == "none assigned"))
    repeated = ~step & ~unstarted & rows.duplicated()
    skipped: dict[str, pd.Series] = {
        NoWork("job step"): step,
        NoWork("job that never started"): unstarted,
        NoWork("repeated row"): repeated,
    }
    rows = rows[~(step | unstarted | repeated)]
    if rows.empty:
        raise InputError(f"{source}: no job has a start and a node")

    rows = rows.assign(end=rows["end"].fillna(np.inf))
    parse_values.refuse(source, rows["job"], rows["end"] < rows["start"], "ends before it starts")
    parse_values.refuse(source, rows["job"], rows["node"] == "", "names no node")
    if "cores" in rows:
        counted = rows["cores"].between(0, np.inf, "neither")
        parse_values.refuse(source, rows["job"], ~counted, "needs a positive number of cores")
    table = _by_node(source, rows)
    details = {
        "nodes": table["node"].nunique(),
        "still_running": table["job"][np.isinf(table["end_s"])].nunique(),
    }
    counts = {reason: int(mask.sum()) for reason, mask in skipped.items()}
    return Trace(str(source), KIND, format, table, counts, details, record_key="job")


def _text(column: pd.Series) -> pd.Series:
    return column.astype(str).fillna("")


def _by_node(source: str | Path, rows: pd.DataFrame) -> pd.DataFrame:
    hosts, total = {}, 0
    uses = rows["node"].value_counts().to_dict()
    for line, nodelist in rows["node"].drop_duplicates().items():
        try:
            hosts[nodelist] = expand(nodelist)
        except ValueError as error:
            raise at_line(source, line, f"node list {nodelist!r:.60} {error}") from None
        total += uses[nodelist] * len(hosts[nodelist])
        limits.check(total, limits.ROWS, "pairs of a job and a node", source)
    nodes = rows["node"].map(hosts)
    cores = rows["cores"] / nodes.map(len) if "cores" in rows else 1.0
    table = rows.assign(node=nodes, cores=cores).explode("node")
    table = table.astype({"node": str, "start": float, "end": float})
    table = table.sort_values(["node", "start", "end", "job"])

    # A requeued job may come back to a node, but cannot be on it twice at once.
    twice = table["start"] < table.groupby(["job", "node"])["end"].shift()
    parse_values.refuse(source, table["job"], twice, "is listed twice for the same node and time")
    table = table.rename(columns={"start": "start_s", "end": "end_s"})
    return table[["job", "node", "start_s", "end_s", "cores"]].reset_index(drop=True)


def expand(nodelist: str) -> list[str]:
    """The names in a list such as `gpu1,n[01-03,07]`, which is how Slurm writes them."""
    patterns = _HOSTS.findall(nodelist)
    if not patterns or _HOSTS.sub("", nodelist).strip(" ,;"):
        raise ValueError("is not like gpu1,n[01-03,07]")
    names: list[str] = []
    for pattern in patterns:
        pieces = re.split(r"\[(.*?)\]", pattern)  # text and ranges in turn
        ranges = [[_range(span) for span in piece.split(",")] for piece in pieces[1::2]]
        size = math.prod(sum(len(numbers) for numbers, _ in spans) for spans in ranges)
        if len(names) + size > _WIDEST:
            raise ValueError(f"names more than {_WIDEST:,} nodes")
        choices = [[piece] for piece in pieces]
        choices[1::2] = [
            [str(number).zfill(digits) for numbers, digits in spans for number in numbers]
            for spans in ranges
        ]
        names += map("".join, itertools.product(*choices))
    return list(dict.fromkeys(names))


def _range(span: str) -> tuple[range, int]:
    """The numbers in `08-11`, and how many digits they are padded to."""
    first, _, last = span.partition("-")
    if int(last or first) < int(first):
        raise ValueError("has a range that runs backwards")
    return range(int(first), int(last or first) + 1), len(first)

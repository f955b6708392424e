"""The nodes, memory and GPUs of a job, as logs write them.

A job can be replayed without its nodes or its memory. A cell of these that is no amount therefore
stops no log: it is taken as unknown, and its job is marked for `accounting.marks`.
"""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing import parse_values
from schedlab.traces.sheet import Sheet
from schedlab.traces.tables.jobs import MAX_CORES

_MB = {"b": 2.0**-20, "k": 2.0**-10, "m": 1.0, "g": 2.0**10, "t": 2.0**20, "p": 2.0**30}
_DIGITS = r"(?P<number>[+-]?[\d.,][\d.,' \u00a0\u202f]*?(?:e[+-]?\d+)?)"
_NODES = rf"{_DIGITS}(?P<unit>k)?(?:-[\d.]+k?)?"  # a job may start with the least of a range
_MEMORY = rf"{_DIGITS}\s*(?P<unit>[kmgtp]i?b?|b|bytes)?(?P<each>[cn])?\??"
_MOST_MB = 2**40  # an exabyte. More is a program's code for something else
_PER_CORE = 2**31  # some versions of sacct print this flag as part of an amount for each node

# What a job held comes before what it asked for.
SIZE_COLUMNS = {
    "nodes_used": ["alloc_nodes", "allocated_nodes", "nodes_alloc", "num_nodes_alloc"],
    "nodes": ["nnodes", "num_nodes", "node_num", "node_count", "nodect"],
    "nodes_req": ["req_nodes", "requested_nodes", "nodes_requested", "num_nodes_req"],
    "memory_mb": [
        f"{name}_{unit}"
        for name in ("mem_req", "req_mem", "memory_req", "requested_memory", "memory", "mem", "ram")
        for unit in ("", "bytes", *(prefix + b for prefix in "mgkt" for b in ("b", "ib")))
    ],
}
COLUMNS = {
    **SIZE_COLUMNS,
    "alloc_tres": ["req_tres"],
    "alloc_gres": ["req_gres"],  # totals: Slurm multiplies by the nodes before it stores them
    "gres": [],  # for each node, as it is given to sbatch
}


def with_resources(rows: pd.DataFrame, sheet: Sheet) -> pd.DataFrame:
    """Add what the sheet has of `COLUMNS`. Slurm's lists may also raise `cores` and `gpus`."""
    cells = {name: sheet[name] for name in COLUMNS if name in sheet}
    if "alloc_tres" in sheet:
        cells |= {key: _listed(sheet["alloc_tres"], key) for key in ("node", "mem", "cpu")}
        rows = rows.assign(cores=np.fmax(rows["cores"], pd.to_numeric(cells["cpu"], "coerce")))
    counts = [cells[name] for name in ("nodes_used", "nodes", "node", "nodes_req") if name in cells]
    rows = with_nodes(rows, sheet, counts)
    heading = re.search(r"([kmgt]i?b|bytes)\W*$", sheet.headings.get("memory_mb", "").lower())
    units = {"mem": "m", "memory_mb": heading[1][0] if heading else "m"}
    rows = with_memory(
        rows, sheet, [(cells[c], unit, "") for c, unit in units.items() if c in cells]
    )
    for name in filter(sheet.__contains__, ("alloc_tres", "alloc_gres", "gres")):
        gpus, known = _gpus(sheet[name]), rows.get("gpus", pd.Series(0.0, rows.index))
        if name == "gres":
            gpus = gpus.mask(known > 0, 0) * rows["nodes"].fillna(1)
            rows["one_node"] |= (gpus > 0) & rows["nodes"].isna()
        rows["gpus"] = np.fmax(known, gpus)
    return rows


def with_nodes(rows: pd.DataFrame, sheet: Sheet, columns: Iterable[pd.Series]) -> pd.DataFrame:
    """`nodes`, from the first of `columns` that has a count, like `2`, `2K` or `2-4`."""
    nodes, unread = pd.Series(np.nan, rows.index), pd.Series(False, rows.index)
    for column in columns:
        cells = _amounts(sheet, column, _NODES)
        count = cells["number"].mask(cells["unit"] == "k", (cells["number"] * 1024).round())
        junk = cells["unread"] | (count % 1 > 0) | (count > MAX_CORES)
        nodes, unread = nodes.fillna(count.mask(junk)), unread | junk
    return rows.assign(nodes=nodes, nodes_unread=unread & nodes.isna())


def with_memory(
    rows: pd.DataFrame, sheet: Sheet, columns: Iterable[tuple[pd.Series, str, str]]
) -> pd.DataFrame:
    """`memory_mb` in all, from the first of `columns` that has an amount, like `4G` or `500Mc`.

    Each comes with what holds unless a cell says otherwise: the first letter of its unit, and
    whether it is for each core ("c"), for each node ("n") or in all ("").
    """
    total_mb = pd.Series(np.nan, rows.index)
    unread = one_node = pd.Series(False, rows.index)
    for column, unit, each in columns:
        cells = _amounts(sheet, column, _MEMORY)
        mb = cells["number"] * cells["unit"].str[:1].map(_MB).astype(float).fillna(_MB[unit])
        per = cells["each"].replace("", each)
        flagged = (per == "n") & (mb // _PER_CORE == 1)
        mb, per = mb - _PER_CORE * flagged, per.mask(flagged, "c")
        unread, mb = unread | cells["unread"] | (mb > _MOST_MB), mb.where(mb <= _MOST_MB)
        one_node = one_node | (total_mb.isna() & (per == "n") & (mb > 0) & rows["nodes"].isna())
        times = rows["cores"].where(per == "c", rows["nodes"].where(per == "n")).fillna(1)
        total_mb = total_mb.fillna(mb * times)
    return rows.assign(
        memory_mb=total_mb, memory_unread=unread & total_mb.isna(), one_node=one_node
    )


def _gpus(lists: pd.Series) -> pd.Series:
    """Slurm lists them as `gres/gpu=2` or `gpu:a100:2`. A bare `gpu` is one."""
    codes, spellings = pd.factorize(lists)
    text = pd.Series(spellings, dtype=str)
    total = text.str.extract(r"\bgres/gpu=(\d+)\b")[0].astype(float)
    counted = text.str.replace(r"(^|,)(gpu(:[a-z][^,:=]*)?)(?=,|$)", r"\1\2:1", regex=True)
    by_type = counted.str.extractall(r"\bgpu(?::[^,:=]+)?[:=](\d+)\b")[0].astype(float)
    gpus = total.fillna(by_type.groupby(level=0).sum()).fillna(0)
    return gpus.take(codes).set_axis(lists.index)


def _listed(lists: pd.Series, key: str) -> pd.Series:
    """The value of `key` in each list like `cpu=4,mem=8G,node=1`."""
    codes, spellings = pd.factorize(lists)
    values = pd.Series(spellings, dtype=str).str.extract(rf"(?<![\w/]){key}=([^,; ]*)")[0]
    return values.fillna("").take(codes).set_axis(lists.index)


def _amounts(sheet: Sheet, column: pd.Series, pattern: str) -> pd.DataFrame:
    """The parts of each cell. Its `number` is NaN unless above zero, and junk is `unread`."""
    codes, spellings = pd.factorize(column)
    text = pd.Series(spellings, dtype=str).str.lower()
    parts = text.str.extract(rf"^{pattern}\Z").fillna("")
    try:
        number = parse_values.numbers(sheet.path, parts["number"], sheet.separator)
    except InputError:  # keep the numbers whose marks can mean only one thing
        clear = parts["number"].str.fullmatch(r"-?[0-9]+(\.([0-9]{1,2}|[0-9]{4,}))?")
        number = parts["number"].where(clear).astype(float)
    parts["unread"] = ~(number < np.inf) & ~text.isin(parse_values.BLANK)
    parts["number"] = number.where((number > 0) & ~parts["unread"])
    return parts.take(codes).set_axis(column.index)

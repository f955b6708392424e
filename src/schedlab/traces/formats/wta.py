"""The Workflow Trace Archive: a trace's folder, or one Parquet file of its tasks.

Times are milliseconds, and -1 means unknown. Dependencies are read from `parents` and `children`.
"""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.parsing.text import is_hidden
from schedlab.traces.tables import task_graph
from schedlab.traces.tables.jobs import DATED_FROM_S
from schedlab.traces.trace import Trace

KIND = task_graph.KIND
SCHEMA = "schema-1.0"
SYNTHETIC = b"schedlab.synthetic"  # a key in a file's metadata
_REQUIRED = {
    "id": pa.int64(),
    "workflow_id": pa.int64(),
    "ts_submit": pa.float64(),
    "runtime": pa.float64(),
    "parents": pa.large_list(pa.int64()),
}
_CORES = "resource_amount_requested"
_OPTIONAL = {_CORES: pa.float64(), "children": pa.large_list(pa.int64())}


def task_files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    patterns = ("tasks/schema-*/*.parquet", "schema-*/*.parquet", "tasks/*.parquet", "*.parquet")
    found = ([f for f in path.glob(pattern) if not is_hidden(f.name)] for pattern in patterns)
    return sorted(next(filter(None, found), []))


def matches(path: Path) -> bool:
    files = task_files(path)
    if not files or files[0].suffix.lower() != ".parquet":
        return False
    if files[0].parent.name.startswith("schema-"):
        return True
    import pyarrow.parquet as pq

    try:
        return {"workflow_id", "parents"} <= set(pq.read_schema(files[0]).names)
    except (pa.ArrowException, OSError):
        return False


def read(path: Path) -> Trace:
    files = task_files(path)
    if not files:
        raise InputError(f"{path}: no Parquet files in tasks/{SCHEMA}")
    parts: list[pa.Table] = []
    for file in files:
        parts.append(_part(file, sum(map(len, parts))))
    table = pa.concat_tables(parts, promote_options="default").combine_chunks()
    rows = table.drop_columns(list({"parents", "children"} & set(table.column_names))).to_pandas()
    cores = rows.get(_CORES, pd.Series(1.0, rows.index))
    tasks = pd.DataFrame(
        {
            "workflow": rows["workflow_id"],
            "task": rows["id"],
            "submit_s": rows["ts_submit"].mask(rows["ts_submit"] == -1) / 1000,
            "runtime_s": rows["runtime"].mask(rows["runtime"] == -1) / 1000,
            "cores": cores.mask(cores == -1),
        }
    )
    # A workflow without one of its tasks would have another shape, so it goes as a whole.
    untimed = tasks["workflow"].isin(tasks["workflow"][tasks["runtime_s"].isna()])
    tasks["submit_s"] = _on_one_clock(tasks["submit_s"])
    unknown = tasks["submit_s"].isna()
    first_s = 0 if unknown.all() else tasks.groupby("workflow")["submit_s"].transform("min")
    tasks["submit_s"] = tasks["submit_s"].fillna(first_s)
    undated = tasks["submit_s"].isna() & ~untimed
    kept = ~untimed & ~undated
    links = _links(table, tasks)
    links = links[links["workflow"].isin(tasks["workflow"][kept])]
    tally = task_graph.tally(tasks)
    faults = {"an unknown runtime": untimed, "no time of submission": undated}
    tally.skip({f"task of a workflow with {fault}": marked for fault, marked in faults.items()})
    tally.adjust("unknown submit times, set to the workflow's first", unknown)
    counts = tally.skipped, tally.adjusted, tally.shares
    trace = task_graph.build(str(path), "wta", tasks[kept], links, *counts)
    return replace(trace, synthetic=any(part.schema.metadata for part in parts))


def _on_one_clock(submit_s: pd.Series) -> pd.Series:
    """If dates are mixed with times from the trace's start, treat the rarer kind as unknown."""
    dated = submit_s > DATED_FROM_S
    if not submit_s[dated].min() - submit_s[~dated].max() > DATED_FROM_S:
        return submit_s
    relative = submit_s.between(0, DATED_FROM_S, "right")  # among dates, 0 means unknown
    return submit_s.where(dated == (dated.sum() >= relative.sum()))


def _part(file: Path, rows_before: int) -> pa.Table:
    import pyarrow.parquet as pq

    if file.parent.name.startswith("schema-") and file.parent.name != SCHEMA:
        version = file.parent.name.removeprefix("schema-")
        raise InputError(f"{file}: unknown schema version {version!r}. WTA 1.0 can be read")
    try:
        source = pq.ParquetFile(file)
        limits.check(rows_before + source.metadata.num_rows, limits.ROWS, "rows", file)
        present = source.schema_arrow.names
        if missing := [column for column in _REQUIRED if column not in present]:
            raise InputError(f"{file}: no column named {' or '.join(missing)}")
        types = _REQUIRED | {name: kind for name, kind in _OPTIONAL.items() if name in present}
        table = source.read(list(types))
    except (pa.ArrowException, OSError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{file}: the Parquet file is cut off or damaged ({cause})") from None
    columns = {}
    for column, wanted in types.items():
        try:
            columns[column] = table[column].cast(wanted)
        except pa.ArrowException:
            raise InputError(f"{file}: column {column} cannot be read as {wanted}") from None
        if wanted == pa.int64() and table[column].null_count:
            raise InputError(f"{file}: a task has no {column}")
    synthetic = SYNTHETIC in (source.schema_arrow.metadata or {})
    return pa.table(columns, metadata={SYNTHETIC: b"true"} if synthetic else None)


def _links(table: pa.Table, tasks: pd.DataFrame) -> pd.DataFrame:
    links = _listed(table["parents"], tasks, "child", "parent")
    if "children" not in table.column_names:
        return links
    more = _listed(table["children"], tasks, "parent", "child")
    # A child that is not in the trace holds nothing up.
    present = tasks[["workflow", "task"]].rename(columns={"task": "child"})
    return pd.concat([links, more.merge(present)], ignore_index=True)


def _listed(column: pa.ChunkedArray, tasks: pd.DataFrame, own: str, other: str) -> pd.DataFrame:
    """A row for each id in each task's list."""
    lists = column.combine_chunks()
    rows = tasks.iloc[lists.value_parent_indices().to_numpy()]
    ends = {own: rows["task"].to_numpy(), other: lists.flatten().fill_null(-1).to_numpy()}
    return pd.DataFrame({"workflow": rows["workflow"].to_numpy(), **ends})

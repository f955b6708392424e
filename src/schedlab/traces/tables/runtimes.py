"""The canonical table of measured runtimes: one row for each timed task.

Its columns are `application`, `platform` and `runtime_s`. Rows of the same pair are samples, and an
application cannot run on a platform for which it has none. A trace may add the columns in `USAGE`,
and a table `extras["scores"]` with a `cpu_score` and an `io_score` for each `platform`.
"""

import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.sheet import Sheet
from schedlab.traces.trace import Trace

KIND = "runtimes"
USAGE = ("cpu_cores", "memory_gb", "io_mb_per_s")
SHORTEST_S, LONGEST_S = 1e-9, limits.SPAN_DAYS * 86_400


def seconds(sheet: Sheet, column: str, unit_s: float = 1.0) -> pd.Series:
    """A sheet's column of runtimes, each of which must be positive."""
    values = sheet.numbers(column, required=True) * unit_s
    sheet.refuse(values <= 0, column, "is not positive")
    sheet.refuse(values < SHORTEST_S, column, "is shorter than a nanosecond")
    sheet.refuse(values > LONGEST_S, column, f"is past the limit of {limits.SPAN_DAYS:,} days")
    return values


def trace(
    name: object,
    format: str,
    table: pd.DataFrame,
    skipped: dict[str, int] | None = None,
    scores: pd.DataFrame | None = None,
) -> Trace:
    if table.empty:
        raise InputError(f"{name}: no runtimes")
    details = {
        "applications": table["application"].nunique(),
        "platforms": list(table["platform"].unique()),
    }
    extras = {} if scores is None else {"scores": scores.reset_index(drop=True)}
    table = table.reset_index(drop=True)
    return Trace(str(name), KIND, format, table, skipped or {}, details, extras)


def means(trace: Trace) -> pd.DataFrame:
    """The mean runtime of each application (rows) on each platform, or NaN."""
    trace.expect(KIND)
    return trace.table.pivot_table("runtime_s", "application", "platform", sort=False)

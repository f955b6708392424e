"""Reading what a scheduler's accounting says of each job, whichever table it came in."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from schedlab.core.units import DAY_S, HOUR_S
from schedlab.traces.parsing import parse_values
from schedlab.traces.sheet import Sheet
from schedlab.traces.tables import jobs
from schedlab.traces.tally import NoWork

_UNFINISHED = ("PENDING", "RUNNING", "SUSPENDED")
# The hours, from the start of Saturday, in which clocks are put back.
_NIGHT_S = (23 * HOUR_S, 28 * HOUR_S)
_SKEW_S = 5  # by which two machines' clocks may differ
_SATURDAY_S = 2 * DAY_S  # the first Saturday of 1970

UNFINISHED, REPEATED, STEP = "not finished", NoWork("repeated row"), NoWork("step of a job")
RESERVED, NODES = "reservations ignored", "nodes counted as cores"
MARKS = {
    "memory": jobs.MEMORY,
    "held": jobs.HELD,
    "reserved": RESERVED,
    "nodes_unread": "unreadable numbers of nodes, taken as unknown",
    "memory_unread": "unreadable memory requests, taken as unknown",
    "one_node": "requests for each node counted once, for lack of a number of nodes",
}


def count(sheet: Sheet, column: str, whole: bool = True) -> pd.Series:
    """A count of cores or GPUs. Without --noconvert, sacct writes 2048 as 2K."""
    text = sheet[column]
    kilo = text.str.fullmatch(r"[\d.]+K")
    text = text.mask(kilo, text.str.rstrip("K")) if kilo.any() else text
    number = parse_values.numbers(sheet.path, text, sheet.separator)
    sheet.refuse(whole & ~kilo & (number % 1 > 0), column, "is not a whole number")
    return number.mask(kilo, number * 1024)


def held_cores(sheet: Sheet, columns: Sequence[str]) -> pd.Series:
    """From the first of `columns` that has a count. A job holds what it was allocated."""
    cores = pd.Series(np.nan, sheet.text.index)
    for column in filter(sheet.__contains__, columns):
        cores = cores.where(cores > 0, count(sheet, column))
    return cores


def components(job: pd.Series) -> pd.Series:
    """Slurm lists the components of the heterogeneous job 501 as 501+0, 501+1 and so on."""
    return job.where(job.str.fullmatch(r"\d+\+\d+"), "").str.replace(r"\+.*", "", regex=True)


def is_given(text: pd.Series) -> pd.Series:
    """Whether each cell holds an amount above zero, in any unit."""
    return text.str.contains(r"^[^-]*[1-9]")


def submissions(sheet: Sheet, column: str) -> pd.DataFrame:
    """A row for each job, with its `submit_s` and `utc_offset_s`."""
    submit_s = sheet.times(column)
    offset_s = parse_values.utc_offsets(sheet.path, sheet[column], submit_s)
    return pd.DataFrame({"submit_s": submit_s, "utc_offset_s": offset_s})


def between(earlier_s: pd.Series, later_s: pd.Series) -> pd.Series:
    """The time from one instant to a later one, or NaN if it is not later.

    On a local clock it may seem earlier, if both are in the hour that an autumn night has twice.
    """
    length_s = later_s - earlier_s
    at_night = ((earlier_s - _SATURDAY_S) % (7 * DAY_S)).between(*_NIGHT_S, inclusive="left")
    repeated = at_night & (earlier_s // HOUR_S == later_s // HOUR_S)
    put_back = repeated & (earlier_s > jobs.DATED_FROM_S) & (length_s < -_SKEW_S)
    return length_s.where(length_s >= 0, (length_s + HOUR_S).where(put_back))


def is_unfinished(state: pd.Series) -> pd.Series:
    return state.str.upper().isin(_UNFINISHED)


def without_repeats(rows: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """Exports of overlapping periods list a job twice."""
    repeated = rows["job"].duplicated(keep=False).to_numpy(copy=True)
    repeated[repeated] = rows[repeated].duplicated().to_numpy()
    skipped[REPEATED] += int(repeated.sum())
    return rows[~repeated] if repeated.any() else rows


def copies(rows: pd.DataFrame) -> pd.Series:
    """Which rows repeat an earlier one.

    An id that also has differing rows is a job array's. Its tasks may be equal, and are no copies.
    """
    repeated = rows.duplicated()
    distinct = rows["job"][~repeated]
    return repeated & ~rows["job"].isin(distinct[distinct.duplicated()])


def marks(rows: pd.DataFrame) -> dict[str, pd.Series]:
    """Take out the columns that say which jobs had a need that the table does not keep."""
    return {reason: rows.pop(column) for column, reason in MARKS.items() if column in rows}

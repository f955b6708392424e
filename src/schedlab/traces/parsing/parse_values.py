"""From cells of text to numbers and times. Each column is indexed by line number."""

import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from schedlab.core.errors import at_line
from schedlab.traces.parsing import zones

BLANK = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"]
_SPACE = "[ '\u00a0\u202f]"  # between groups of digits
_SERIAL_DAYS = (30_000, 60_000)  # a spreadsheet's numbers for the years 1982 to 2064
_MONTH = 31  # days. Numbers in that range that lie further apart are seconds
_LATEST_S = 1e11  # the year 5138. Milliseconds since 1970 are beyond it
_COMPACT = {14: "%Y%m%d%H%M%S", 12: "%Y%m%d%H%M", 10: "%Y%m%d%H", 8: "%Y%m%d"}  # by their digits
_WHOLE_DATE = r"\d[-/. ]\w+[-/., ]+\d|[A-Za-z]{3}\.? \d\d?,? \d{4}|[A-Za-z]{3} +\d\d? [\d:]+ \d{4}"
_POINT_GROUPS = r"[+-]?[1-9]\d{0,2}(\.\d{3})+"
_AMBIGUOUS = "is ambiguous: write numbers with a decimal point and no thousands separator"
_NUMBER = r"[+-]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)"


def refuse(path: str | Path, column: pd.Series, bad: Any, cause: str) -> None:
    """Raise for the first cell where `bad` holds."""
    if np.any(bad):
        first = int(np.argmax(bad))
        cell = f"{column.name} {column.iloc[first]!r:.60}"
        raise at_line(path, column.index[first], f"{cell} {cause}")


def numbers(
    path: str | Path, column: pd.Series, separator: str = ",", *, percent: bool = False
) -> pd.Series:
    """Floats, with NaN for blanks. Decimal commas and grouped digits are read where clear.

    In a column of `percent`, `12.500` cannot be twelve thousand.
    """
    try:
        values, text = _floats(column), column
    except pa.ArrowInvalid:
        text = column.str.lower()
        text = text.mask(text.isin(BLANK)).str.replace("\N{MINUS SIGN}", "-")
        grouped = text.str.fullmatch(rf"[+-]?\d{{1,3}}({_SPACE}\d{{3}})+([.,]\d*)?")
        if grouped.any():
            text = text.mask(grouped, text.str.replace(_SPACE, "", regex=True))
        commas = text.str.contains(",").any()
        text = _without_commas(path, column, text, separator) if commas else text
        refuse(path, column, text.str.fullmatch(rf"{_POINT_GROUPS}\.\d{{3}}"), _AMBIGUOUS)
        refuse(path, column, text.notna() & ~text.str.fullmatch(_NUMBER), "is not a number")
        values = _floats(text)
        if commas:  # the commas have shown what a point means in this column
            return values
    if not percent and values.abs().max() < 1000:
        _refuse_grouping_points(path, column, text, separator)
    return values


def _refuse_grouping_points(
    path: str | Path, column: pd.Series, text: pd.Series, separator: str
) -> None:
    """Refuse a column whose points may group thousands, as where twelve hundred is 1.200."""
    for cells in (text.iloc[:100], text):  # the first few cells decide nearly every column
        marked = cells.str.contains(".", regex=False)
        if not cells[marked].str.fullmatch(_POINT_GROUPS).all():
            return
    # No program that prints decimals writes both 1.200 and 900.
    mixed = text[marked].str.endswith("0").any() and text[~marked].str.contains("[1-9]").any()
    # Only where commas separate the cells is the point sure to be the decimal mark.
    refuse(path, column, marked & (separator != "," or mixed), _AMBIGUOUS)


def _floats(text: pd.Series) -> pd.Series:
    values = pa.array(text, pa.large_string()).cast(pa.float64()).to_numpy(zero_copy_only=False)
    return pd.Series(values, index=text.index, name=text.name, copy=True)


def _without_commas(
    path: str | Path, column: pd.Series, text: pd.Series, separator: str
) -> pd.Series:
    """Decide, from the whole column, whether its commas are decimal marks or group thousands."""
    marked = text[text.str.contains("[,.]")]
    decimal = marked.str.fullmatch(r"[+-]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(e[+-]?\d+)?").all()
    grouping = marked.str.fullmatch(r"[+-]?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?").all()
    # Spreadsheets turn to semicolons exactly where the comma is the decimal mark.
    if decimal and (not grouping or separator == ";"):
        return text.str.replace(".", "").str.replace(",", ".")
    if not grouping or decimal:
        refuse(path, column, text.str.contains(","), _AMBIGUOUS)
    return text.str.replace(",", "")


def times(
    path: str | Path, column: pd.Series, separator: str = ",", *, or_ms: bool = False
) -> pd.Series:
    """Seconds since 1970, with NaN for blanks. A date without a time zone is taken as UTC.

    Milliseconds since 1970 are refused, since a file's lengths of time may then be in either
    unit. A file that has no such lengths can allow them with `or_ms`.
    """
    text = column.mask(column.str.lower().isin(BLANK))
    if text.str.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d").sum() == text.count():
        with suppress(pa.ArrowInvalid):  # ten times quicker than pandas, which finds the fault
            seconds = pa.array(text, pa.large_string()).cast(pa.timestamp("s")).cast(pa.int64())
            return pd.Series(seconds.to_numpy(zero_copy_only=False), text.index, float, text.name)
    dated = r"\d[-/:T]\d|\d\.\d+\.\d\d\b|\d\.\d+\.\d{4}|[A-Za-z]{3}.*\d|\d.*[A-Za-z]{3}"
    if not text.str.contains(dated).any():
        return _numeric_times(path, column, separator, or_ms)
    clock, zone = zones.split(text)
    dates = pd.to_datetime(clock, format="ISO8601", utc=True, errors="coerce")
    if (other := dates.isna() & text.notna()).any():
        refuse(path, column, other & ~clock.str.contains(_WHOLE_DATE), "is not a date")
        dates = dates.dt.as_unit("us").fillna(_spelled_dates(path, clock[other]))
    return _since_1970(dates) - _ahead_s(path, column, dates, zone)


def utc_offsets(path: str | Path, column: pd.Series, seconds: pd.Series) -> pd.Series:
    """How far ahead of UTC the clock was, in a column that `times` has read as `seconds`."""
    clock, zone = zones.split(column)
    return times(path, clock) - seconds if zone.notna().any() else seconds * 0


def _ahead_s(path: str | Path, column: pd.Series, clock: pd.Series, zone: pd.Series) -> pd.Series:
    ahead_s, names = pd.Series(0.0, column.index), zone.dropna().unique()
    advice = "write its offset from UTC, like 2026-03-02 09:00+01:00"
    for name in names:
        own, known = zone == name, zones.named(name, set(names))
        refuse(path, column, own & (known is None), f"has an unclear time zone: {advice}")
        naive = clock[own].dt.tz_localize(None)
        local = naive.dt.tz_localize(known, ambiguous="NaT", nonexistent="NaT")
        refuse(path, column[own], local.isna(), f"is in the hour of a change of clocks: {advice}")
        ahead_s[own] = (clock[own] - local).dt.total_seconds().to_numpy()
    lacking = zone.isna() & clock.notna() & ahead_s.any()
    refuse(path, column, lacking, f"has no time zone, although other rows have: {advice}")
    return ahead_s


def _since_1970(dates: pd.Series) -> pd.Series:
    return (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds()


def _numeric_times(path: str | Path, column: pd.Series, separator: str, or_ms: bool) -> pd.Series:
    seconds = numbers(path, column, separator)
    advice = "write dates as YYYY-MM-DD HH:MM:SS"
    if _SERIAL_DAYS[0] <= seconds.min() and seconds.max() < _SERIAL_DAYS[1]:
        cause = f"looks like a spreadsheet's count of days: {advice}"
        refuse(path, column, (seconds - seconds.round(3)).abs() > 1e-9, cause)
        step = seconds.drop_duplicates().sort_values().diff().median()
        refuse(path, column, seconds.notna() & (step <= _MONTH), f"{cause}, or seconds from 0")
    given = seconds[seconds > 0]
    for digits, layout in _COMPACT.items():
        if len(given) and (given // 10 ** (digits - 4)).between(1980, 2099).all():
            dates = pd.to_datetime(column[seconds > 0], format=layout, utc=True, errors="coerce")
            if dates.notna().all():
                cause = f"could be a date or a number of seconds: {advice}"
                refuse(path, column, seconds.between(1, _LATEST_S), cause)
                return seconds.mask(seconds > 0, _since_1970(dates))
    if or_ms and seconds.dropna().between(_LATEST_S, 1000 * _LATEST_S).all():
        return seconds / 1000
    cause = f"is too large for seconds since 1970, and may be milliseconds: {advice}"
    refuse(path, column, seconds.abs().between(_LATEST_S, np.inf, "left"), cause)
    return seconds


def _spelled_dates(path: str | Path, column: pd.Series) -> pd.Series:
    """Dates in other spellings. The column as a whole must show whether the day comes first."""
    fields = column.str.extract(r"^(\d\d?)([-/.])(\d\d?)[-/.]\d")
    first, second = fields[0].astype(float), fields[2].astype(float)
    day_first = bool(((first > 12) | (fields[1] == ".")).any())
    if day_first == (second > 12).any():
        cause = "could have its day or its month first: write dates as YYYY-MM-DD"
        refuse(path, column, first.notna() & (first != second), cause)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        dates = pd.to_datetime(
            column, format="mixed", dayfirst=day_first, utc=True, errors="coerce"
        )
    refuse(path, column, dates.isna(), "is not a date")
    _refuse_year_first(path, column, dates)
    return dates.dt.as_unit("us")


def _refuse_year_first(path: str | Path, column: pd.Series, dates: pd.Series) -> None:
    """Refuse dates like `24-03-13`, read as in 2013, unless that puts the rows closer in time."""
    short = column.str.contains(r"^\d\d[-/. ]\w+[-/. ]\d\d(?:[ T,]|$)")
    if not short.any():
        return
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        others = pd.to_datetime(
            column[short], format="mixed", yearfirst=True, utc=True, errors="coerce"
        )
    others = dates.mask(short, others)
    span, other_span = ((each.max() - each.min()) for each in (dates, others))
    if other_span <= span:
        cause = "could have its year first or last: write dates as YYYY-MM-DD"
        refuse(path, column, others.dt.year != dates.dt.year, cause)

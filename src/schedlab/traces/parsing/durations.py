"""Lengths of time, as schedulers and spreadsheets write them."""

import math
import re
from collections.abc import Iterable

import pandas as pd

from schedlab.core.units import DAY_S
from schedlab.traces.parsing import parse_values
from schedlab.traces.sheet import Sheet

_NO_LIMIT = ("unlimited", "partition_limit", "invalid", "infinite")
_UNIT_S = {"ms": 0.001, "d": 86_400, "h": 3600, "m": 60, "s": 1}
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?) ?(ms|d|h|m|s)(?:ays?|ours?|in|ec)? *")
_CLOCK = re.compile(r"(?:(\d+)(?:-| days?,? ))?(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)")
_IN_HEADINGS = {
    spelling: _UNIT_S[unit]
    for unit, spellings in {
        "ms": "ms millis milliseconds",
        "s": "s sec secs seconds",
        "m": "min mins minutes",
        "h": "h hr hrs hours",
        "d": "d days",
    }.items()
    for spelling in spellings.split()
}
_FRACTIONS = "looks like a spreadsheet's fraction of a day: write H:MM:SS or seconds"


def with_units(names: Iterable[str]) -> list[str]:
    """Names of a column, and after them the same with each unit, like `run_time_min`."""
    names = list(names)
    return [*names, *(f"{name}_{unit}" for name in names for unit in _IN_HEADINGS)]


def stated_unit_s(sheet: Sheet, column: str) -> float | None:
    """The unit in which a column's heading ends: `wait_min`, `Wait (min)` or `WaitMin`."""
    heading = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", sheet.headings.get(column, ""))
    last = re.findall(r"[a-z]+", heading.lower())[-1:]
    joined = [unit for unit in _IN_HEADINGS if unit != "d" and "".join(last).endswith(unit)]
    return _IN_HEADINGS.get(max(joined or last, key=len, default=""))


def durations(sheet: Sheet, column: str, unit_s: float = 1, *, slurm: bool = False) -> pd.Series:
    """A column in seconds, with NaN where it is blank or names no limit.

    A cell is `1-02:03:04`, `02:03:04`, `1h 2m 3s`, or a number of the heading's unit, or else of
    `unit_s`. Only in a scheduler's own output is `03:04` clear: it means minutes and seconds.
    """
    text = sheet[column].str.lower()
    text = text.mask(text.isin(_NO_LIMIT), "")
    spelled = text.str.contains(r"\d:|\d ?[dhms]")
    seconds = parse_values.numbers(sheet.path, text.mask(spelled, ""), sheet.separator)
    if not (stated_s := stated_unit_s(sheet, column)):
        sheet.refuse(seconds % 1 > 0 if slurm else _fractions_of_days(seconds), column, _FRACTIONS)
    seconds *= stated_s or unit_s
    if not slurm:
        cause = "could be hours and minutes, or minutes and seconds: write H:MM:SS or seconds"
        sheet.refuse(text.str.fullmatch(r"\d+:\d\d"), column, cause)
    codes, spellings = pd.factorize(text[spelled])
    seconds[spelled] = pd.Series(map(_seconds, spellings.tolist()), dtype=float).to_numpy()[codes]
    sheet.refuse(spelled & seconds.isna(), column, "is not a length of time")
    return seconds


def _fractions_of_days(numbers: pd.Series) -> pd.Series:
    """Which values are fractions of a day, like 0.041666667.

    Read as seconds they are not whole microseconds, but read as days all are whole seconds.
    """
    recurring = (numbers - numbers.round(6)).abs() > 1e-10
    whole = ((numbers * DAY_S - (numbers * DAY_S).round()).abs().dropna() < 0.005).all()
    return recurring & whole & (numbers.max() < 366)


def _seconds(text: str) -> float:
    if text.startswith("-"):  # two clocks that disagree
        return -_seconds(text.lstrip("-"))
    text = text.replace(",", ".") if "day" not in text else text
    if clock := _CLOCK.fullmatch(text):
        days, hours, minutes, seconds = (float(part or 0) for part in clock.groups())
        if clock[1] and not clock[2]:  # D-HH:MM
            hours, minutes, seconds = minutes, seconds, 0
        return days * 86_400 + hours * 3600 + minutes * 60 + seconds
    if _AMOUNT.sub("", text):
        return math.nan
    return sum(float(amount) * _UNIT_S[unit] for amount, unit in _AMOUNT.findall(text))

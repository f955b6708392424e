"""The time zone that stands in a date: `+02:00`, `UTC+2`, `CEST` or `Europe/Berlin`.

pandas is not left to read it: it knows no names, and takes `UTC+01:00` for an hour behind UTC.
"""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

import pandas as pd
import pyarrow as pa
import pyarrow.compute

# By hours ahead of UTC. CST, IST and AST are left out: each is the name of several zones.
_NAMES = (
    *((-10, "HST"), (-9, "AKST"), (-8, "PST AKDT"), (-7, "MST PDT"), (-6, "MDT"), (-5, "EST CDT")),
    *((-4, "EDT"), (-3, "ADT BRT"), (0, "Z UTC GMT WET"), (1, "CET MEZ BST WEST WAT")),
    *((2, "CEST MESZ EET SAST"), (3, "EEST MSK EAT"), (8, "HKT SGT AWST"), (9, "JST KST")),
    *((9.5, "ACST"), (10, "AEST"), (10.5, "ACDT"), (11, "AEDT"), (12, "NZST"), (13, "NZDT")),
)
_HOURS = {name: hours for hours, names in _NAMES for name in names.split()}
_OFFSET = r"(?:UTC|GMT)? ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?"
_NAME = rf"[a-z]+/[a-z][\w/+-]*|{'|'.join(_HOURS)}|(?-i:[A-Z]{{2,4}}T)"
_DATE = (
    r"(?i)^(?P<before>.*?(?:\d:\d\d(?::\d\d)?|\dT\d{4,6})(?:[.,]\d+)?(?: ?[ap]\.?m\.?)?) ?[(\[]?"
    rf"(?P<zone>{_OFFSET}|{_NAME})[)\]]?"
    rf"(?: ?[(\[].*[)\]]| (?:{_NAME}))?(?P<after>[ ,].*)?$"  # an offset may be named as well
)


def split(dates: pd.Series) -> tuple[pd.Series, pd.Series]:
    """What the clock showed, and its zone as it is written, or NaN."""
    text = pa.array(dates.str.replace("\N{MINUS SIGN}", "-"), pa.large_string())
    found = pyarrow.compute.extract_regex(text, _DATE)
    before, zone, after = (
        pyarrow.compute.struct_field(found, name).to_pandas().set_axis(dates.index)
        for name in ("before", "zone", "after")
    )
    return dates.where(zone.isna(), before + after), zone


def named(zone: str, others: set[str]) -> tzinfo | None:
    """The named zone, or None if it is unknown or, given the column's `others`, ambiguous."""
    if offset := re.fullmatch(_OFFSET, zone, re.I):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(-ahead if offset["sign"] == "-" else ahead) if not ahead.days else None
    if "/" in zone:
        return ZoneInfo(zone) if zone in available_timezones() else None
    hours = -6 if zone == "CST" and "CDT" in others else _HOURS.get(zone.upper())
    return None if hours is None else timezone(timedelta(hours=hours))

"""A user's own measurements: a CSV with the columns `application`, `platform` and `runtime_s`."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from schedlab.traces.sheet import Sheet, has_header, read_sheet
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

KIND = runtimes.KIND
GENERIC = True
_COLUMNS = {"application": ["app"], "platform": [], "runtime_s": ["runtime (s)", "runtime [s]"]}


def matches(path: Path) -> bool:
    return has_header(path, _COLUMNS)


def read(path: Path) -> Trace:
    sheet = read_sheet(path, _COLUMNS, {"synthetic": []})
    names = {column: _names(sheet, column) for column in ("application", "platform")}
    table = pd.DataFrame({**names, "runtime_s": runtimes.seconds(sheet, "runtime_s")})
    labelled = (
        "synthetic" in sheet and sheet["synthetic"].str.lower().isin(["true", "yes", "1"]).any()
    )
    return replace(runtimes.trace(path, "runtimes", table), synthetic=bool(labelled))


def _names(sheet: Sheet, column: str) -> pd.Series:
    """Names that differ only in letter case or Unicode form are one, spelled as it first was."""
    sheet.refuse(sheet[column] == "", column, "is missing")
    return sheet[column].groupby(sheet[column].str.normalize("NFKC").str.lower()).transform("first")

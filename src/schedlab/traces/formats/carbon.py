"""A grid's carbon intensity, as Parquet or CSV with the columns timestamp and carbon_intensity.

Its canonical table has `time_s` (since 1970, ascending) and `g_per_kwh`, which holds until the next
row.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing.structured import parquet_columns, parquet_names
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables.node_metrics import check_seconds
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = "carbon"
_INTENSITY = {"carbon_intensity": ["g_per_kwh"]}
_COLUMNS = {"timestamp": ["time", "time_s", "datetime"], **_INTENSITY}


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def matches(path: Path) -> bool:
    if _is_parquet(path):
        return "carbon_intensity" in parquet_names(path)
    return has_header(path, _INTENSITY)


def read(path: Path) -> Trace:
    rows = (
        parquet_columns(path, dict.fromkeys(_COLUMNS, float)) if _is_parquet(path) else _csv(path)
    )
    known = rows.dropna().set_axis(["time_s", "g_per_kwh"], axis=1)
    check_seconds(path, known["time_s"])
    table = known.drop_duplicates().sort_values("time_s", ignore_index=True)
    if (again := table["time_s"].duplicated()).any():
        moment = np.datetime64(int(table["time_s"][again].iloc[0]), "s")
        raise InputError(f"{path}: two intensities for {moment}")
    if len(table) < 2:
        raise InputError(f"{path}: at least two intensities are needed")
    skipped = {
        "row without a time or a value": len(rows) - len(known),
        NoWork("repeated row"): len(known) - len(table),
    }
    details = {"mean_g_per_kwh": float(table["g_per_kwh"].mean())}
    return Trace(str(path), KIND, "carbon", table, skipped, details)


def _csv(path: Path) -> pd.DataFrame:
    sheet = read_sheet(path, _COLUMNS)
    intensity = sheet.numbers("carbon_intensity")
    sheet.refuse((intensity < 0) | np.isinf(intensity), "carbon_intensity", "is out of range")
    return pd.DataFrame({"timestamp": sheet.times("timestamp"), "carbon_intensity": intensity})

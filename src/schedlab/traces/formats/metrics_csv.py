"""A long CSV of machine metrics, with the columns time, node, metric and value."""

from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.traces.formats import grafana
from schedlab.traces.parsing import parse_values
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables import node_metrics
from schedlab.traces.trace import Trace

KIND = node_metrics.KIND
GENERIC = True


def matches(path: Path) -> bool:
    return has_header(path, node_metrics.COLUMNS) and not grafana.matches(path)


def read(path: Path) -> Trace:
    return node_metrics.build(path, "metrics-csv", _rows(path))


def _rows(path: Path) -> pd.DataFrame:
    sheet = read_sheet(path, node_metrics.COLUMNS, few=("time", "node", "metric"))
    # Every node and metric repeats the same times, so each spelling is parsed once.
    spellings = sheet["time"].drop_duplicates()
    seconds = np.zeros(len(spellings.cat.categories))
    seconds[spellings.cat.codes] = parse_values.times(path, spellings.astype(str), sheet.separator)
    return sheet.text.assign(time=seconds[sheet["time"].cat.codes], value=sheet.numbers("value"))

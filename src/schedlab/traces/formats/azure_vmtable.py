"""The `vmtable` of Azure's 2017 and 2019 traces: eleven fields, no header, times in seconds.

A VM created at 0 was already running, and one deleted in the last ten minutes of the 30 days still
is. In 2019 cores come in buckets, which are read as their upper ends, and `>24` as 32.
"""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from schedlab.traces.parsing.text import peek
from schedlab.traces.sheet import read_headerless
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

KIND = deployments.KIND
_FIELDS = (
    *("vm", "subscription", "deployment", "created", "deleted"),
    *("max cpu", "mean cpu", "p95 cpu", "category", "cores", "memory"),
)
_LAST_READING_S = 30 * 86_400 - 600
# "Unkown" is how the 2017 table spells it.
_ROW_END = re.compile(
    r"""[,;\t|][ "]*(delay-insensitive|interactive|unkn?own)[ "]*[,;\t|][ "]*>?\d""", re.IGNORECASE
)


def matches(path: Path) -> bool:
    return any(map(_is_row, peek(path).splitlines()[:50]))


def _is_row(line: str) -> bool:
    """Whether a line is a row of this table.

    Slurm's accounting may also have eleven fields, with the word Unknown among them.
    """
    if not (found := _ROW_END.search(line)):
        return False
    fields = [field.strip(' "').lower() for field in line.rstrip(found[0][0]).split(found[0][0])]
    return len(fields) == len(_FIELDS) and fields[_FIELDS.index("category")] == found[1].lower()


def read(path: Path) -> Trace:
    sheet = read_headerless(path, _FIELDS, keep=("deployment", "created", "deleted", "cores"))
    text = sheet.text.assign(cores=sheet["cores"].replace(">24", "32"))
    has_header = not text.empty and "creat" in text["created"].iloc[0].lower()
    sheet = replace(sheet, text=text.iloc[int(has_header) :])
    created, deleted = sheet.numbers("created", required=True), sheet.numbers("deleted")
    censored = (deleted >= _LAST_READING_S) & (deleted >= created)
    vms = {
        "tenant": sheet["deployment"],
        "start_s": created.mask(created == 0),
        "end_s": deleted.mask(censored),
        "cores": deployments.cores_in(sheet, "cores"),
    }
    span_s = float(max(created.max(), deleted.max()))
    return deployments.build(path, "azure-vmtable", pd.DataFrame(vms), span_s)

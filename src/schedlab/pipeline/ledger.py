"""The step that gathers the notebooks' verdicts into `claims.csv` and `estimates.csv`."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.tables import write_csv

COLUMNS = [
    "id",
    "study",
    "claim",
    "published",
    "measured",
    "low",
    "high",
    "data",
    "scale",
    "verdict",
    "setting",
    "reason",
]
ESTIMATE_COLUMNS = ["id", "role", "estimate", "value", "low", "high", "units", "outcome"]
_NOT_IN_VERSION_1 = {"setting": "", "reason": "", "estimates": []}

Row = dict[str, Any]


def read_summary(path: str | Path) -> Row:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def claims_in(*summaries: str | Path) -> list[Row]:
    """The ledger's rows in reading order. A claim may be judged in another study's notebook."""
    reports = list(map(read_summary, summaries))
    claims = [_NOT_IN_VERSION_1 | claim for report in reports for claim in report["claims"]]
    order = list(dict.fromkeys(each["study"] for each in (*reports, *claims)))
    return sorted(claims, key=lambda claim: (order.index(claim["study"]), claim["id"]))


def one_per_claim(rows: list[Row]) -> list[Row]:
    """For each source's claim, its first row in the source's own setting, or else its first row.

    Rows whose ids differ only in a suffix test the same claim, and must not be counted twice.
    """
    variants: dict[str, list[Row]] = {}
    for row in rows:
        variants.setdefault(re.sub(r"(-\d+)-.*", r"\1", row["id"]), []).append(row)
    return [min(same, key=lambda row: row["setting"] != "original") for same in variants.values()]


def ledger(output: str, *summaries: str) -> None:
    """Write the ledger to `output`, and `estimates.csv` beside it."""
    claims = claims_in(*summaries)
    estimates = [{"id": claim["id"], **row} for claim in claims for row in claim["estimates"]]
    write_csv(output, pd.DataFrame(claims, columns=COLUMNS))
    write_csv(
        Path(output).with_name("estimates.csv"), pd.DataFrame(estimates, columns=ESTIMATE_COLUMNS)
    )

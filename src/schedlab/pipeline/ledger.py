"""The step that gathers the notebooks' verdicts into `claims.csv` and `estimates.csv`."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.tables import write_csv
from schedlab.evidence.claims import DEPENDS, HOLDS, NO_EFFECT, OTHER_SIZE, VERDICTS, counted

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
    "origin",
    "finding",
    "new_data",
]
ESTIMATE_COLUMNS = ["id", "role", "estimate", "value", "low", "high", "units", "outcome"]
# What the first versions of `summary.json` lack.
_ADDED: dict[str, Any] = {
    **dict.fromkeys(["setting", "reason", "origin", "finding", "new_data"], ""),
    "estimates": [],
    "effect": None,
}
ORIGINS = {
    "source": "claims that the five sources make themselves",
    "baseline": "claims of the baselines on which they build",
    "ours": "claims that we phrased from the sources' themes",
}
SOURCES = {
    "Cao: consolidation, backfilling, models": (
        "consolidation",
        "backfilling",
        "workloads",
    ),
    "Lehnherr: cluster admission": ("admission",),
    "Hwang et al.: preferences for platforms": ("preference",),
    "Jivrajani et al.: green placement": ("green",),
    "Versluis: workflows and telemetry": ("workflows", "telemetry"),
}
_PREDICATES = {
    HOLDS: (HOLDS, "hold"),
    OTHER_SIZE: (OTHER_SIZE, "hold at another size"),
    DEPENDS: (DEPENDS, "depend on the trace"),
    NO_EFFECT: (f"shows {NO_EFFECT}", f"show {NO_EFFECT}"),
}

Row = dict[str, Any]


def read_summary(path: str | Path) -> Row:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def claims_in(*summaries: str | Path) -> list[Row]:
    """The ledger's rows in reading order. A claim may be judged in another study's notebook."""
    reports = list(map(read_summary, summaries))
    claims = [_ADDED | claim for report in reports for claim in report["claims"]]
    order = list(dict.fromkeys(each["study"] for each in (*reports, *claims)))
    return sorted(claims, key=lambda claim: (order.index(claim["study"]), claim["id"]))


def tally(rows: list[Row]) -> str:
    """The verdicts on the sources' own claims, on their baselines', and on ours."""
    sentences = []
    for origin, whose in ORIGINS.items():
        found = Counter(row["verdict"] for row in counted(rows) if row["origin"] == origin)
        parts = [_how_many(found[verdict], verdict) for verdict in VERDICTS if found[verdict]]
        listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
        sentences += [f"Of the {found.total()} {whose}, {listed}."] if parts else []
    return " ".join(sentences)


def _how_many(count: int, verdict: str) -> str:
    one, several = _PREDICATES.get(verdict, (f"is {verdict}", f"are {verdict}"))
    return f"{count} {one if count == 1 else several}"


def ledger(output: str, *summaries: str) -> None:
    """Write the ledger to `output`, and `estimates.csv` beside it."""
    claims = claims_in(*summaries)
    estimates = [{"id": claim["id"], **row} for claim in claims for row in claim["estimates"]]
    write_csv(output, pd.DataFrame(claims, columns=COLUMNS))
    write_csv(
        Path(output).with_name("estimates.csv"), pd.DataFrame(estimates, columns=ESTIMATE_COLUMNS)
    )

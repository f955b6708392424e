"""Our planner against its strongest rival, and the sentences that sum that up."""

from collections.abc import Mapping

import pandas as pd

from schedlab.consolidation.report import design
from schedlab.consolidation.report.analysis import GOOGLE_TUNED, PLANETLAB, of
from schedlab.evidence.ranking import Benchmark

OURS = "our planner"
RULES = "our rules"  # wholly ours too, and so no rival
PRESENT_DAY = f"{PLANETLAB}, {design.PRESENT_DAY}"


def outcome(rankings: Mapping[str, Benchmark], bounds_kwh: Mapping[str, float]) -> pd.DataFrame:
    """A row for each set of days, with our energy over the strongest rival's as `value`."""
    rows = []
    for data, found in rankings.items():
        rival = next(name for name in found.table["method"] if name not in (OURS, RULES))
        ours, theirs = of(found.units, OURS), of(found.units, rival)
        rows.append(
            {"data": data, "rival": rival, **found.ratio_of(OURS, rival)._asdict()}
            | {"migrations": ours["migrations"].mean() / max(theirs["migrations"].mean(), 1)}
            | {"over_bound": ours[design.ENERGY].mean() / bounds_kwh[data]}
        )
    return pd.DataFrame(rows)


def headline(outcome: pd.DataFrame) -> str:
    """Three sentences, true whatever the outcome."""
    found = {row["data"]: row for _, row in outcome.iterrows()}
    google = (
        f"; on Google's VMs it uses {_versus(found[GOOGLE_TUNED])}" if GOOGLE_TUNED in found else ""
    )
    return (
        "Under the same limit on overload, on held-out PlanetLab days, our consolidation planner "
        f"uses {_versus(found[PLANETLAB])}{google}. That is in the published datacenter, which "
        "ignores memory: in a present-day one, with memory and wake-ups, it uses "
        f"{_versus(found[PRESENT_DAY])}. It reads a day of history where its rivals read 30 "
        "samples, and is slower to run."
    )


def _versus(row: pd.Series) -> str:
    energy = f"{abs(row['value'] - 1):.1%} {'less' if row['value'] < 1 else 'more'} energy than"
    if row["low"] <= 1 <= row["high"]:
        energy = f"about as much energy ({row['low'] - 1:+.1%} to {row['high'] - 1:+.1%}) as"
    moves = f"with {row['migrations']:.2f} times its migrations"
    return f"{energy} its strongest rival ({row['rival']}), {moves}"

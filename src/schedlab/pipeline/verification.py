"""The step that compares a run with the reference, as a reviewer on another machine needs it.

Another processor rounds differently, and long runs are chaotic, so tables may well differ. A run
agrees if its verdicts are the same, its estimates lie within the reference's uncertainty, and its
engines' small runs have not moved.
"""

import math
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.pipeline.ledger import Row, read_summary
from schedlab.pipeline.reference import ENGINE, require_real

_WITHOUT_INTERVAL = 0.01  # the share by which an estimate without an interval may move
# How far the median of a method's small runs may move, and how far a single run. Rounding can
# change a tie in one run, but it does not push most runs one way.
_MOST_RUNS, _ONE_RUN = 0.001, 0.03
_FEW = 2  # with this few runs of a method, their median is no better than a single run
_SHOWN = 10  # how many of the tables that differ are listed


def verify(results: str, reference_folder: str, *studies: str) -> None:
    """Compare `studies` with the reference, by default all those that the results have."""
    new, old = Path(results), Path(reference_folder)
    names = studies or sorted(file.parent.name for file in new.glob("*/summary.json"))
    for summary in (folder / name / "summary.json" for name in names for folder in (new, old)):
        if not summary.exists():
            raise InputError(f"{summary}: no such file, so there is nothing to compare")
    if not names:
        raise InputError(f"{new}: no study has run there")
    require_real([new / name / "summary.json" for name in names], "be compared with the reference")

    faults = [fault for name in names for fault in _faults(new / name, old / name)]
    differing = [table for name in names for table in _differing(new, old, name)]
    if differing:
        more = f", and {len(differing) - _SHOWN} more" * (len(differing) > _SHOWN)
        print(f"The tables are not identical. These differ: {', '.join(differing[:_SHOWN])}{more}")
    else:
        print("The tables are identical.")
    if faults:
        print(*faults, sep="\n")
        raise InputError(f"this run disagrees with {old} in the {len(faults)} places above")
    print(
        f"This run agrees with {old} on {', '.join(names)}: the verdicts are the same, the "
        "estimates are within their uncertainty, and no engine has changed."
    )


def _faults(new: Path, old: Path) -> Iterator[str]:
    now, then = (
        {c["id"]: c for c in read_summary(f / "summary.json")["claims"]} for f in (new, old)
    )
    yield from (f"{name}: only one of the two runs has it" for name in sorted(now.keys() ^ then))
    for name in sorted(now.keys() & then):
        if now[name]["verdict"] != then[name]["verdict"]:
            yield f"{name}: the verdict is {now[name]['verdict']}, was {then[name]['verdict']}"
        found = {(each["role"], each["estimate"]): each for each in now[name]["estimates"]}
        for expected in then[name]["estimates"]:
            estimate = found.get((expected["role"], expected["estimate"]), {"value": "missing"})
            if not _agrees(estimate, expected):
                was = "{value} [{low}, {high}]".format(**expected)
                yield f"{name}: {expected['estimate']} is {estimate['value']}, was {was}"
    if (old / ENGINE).exists():
        yield from (f"{new.name}: the engine has changed: {how}" for how in _moved(new, old))


def _agrees(estimate: Row, expected: Row) -> bool:
    value, before = estimate["value"], expected["value"]
    if not all(isinstance(each, int | float) for each in (value, before)):
        return value == before
    if expected["low"] is None or expected["high"] is None:
        return math.isclose(value, before, rel_tol=_WITHOUT_INTERVAL)
    return expected["low"] <= value <= expected["high"] or math.isclose(value, before, rel_tol=1e-6)


def _moved(new: Path, old: Path) -> Iterator[str]:
    if not (new / ENGINE).exists():
        yield f"{ENGINE} is missing"
        return
    now, then = (
        pd.read_csv(folder / ENGINE, index_col=["method", "setting"]).select_dtypes("number")
        for folder in (new, old)
    )
    now = now.reindex_like(then)
    if lost := int((now.isna() & then.notna()).any(axis=1).sum()):
        yield f"{lost} of the reference's small runs are missing, or have lost a metric"
    change = ((now - then) / pd.concat([now, then]).abs().groupby(level=[0, 1]).max()).fillna(0)
    groups = {"most small runs": change}
    groups |= {f"most runs of {n}": own for n, own in change.groupby(level=0) if len(own) > _FEW}
    for name, runs in groups.items():
        medians = runs.median()
        if len(moved := medians[medians.abs() > _MOST_RUNS]):
            yield f"in {name}, {moved.index[0]} moved by {moved.iloc[0]:+.2%}"
    first = change.iloc[:, 0]  # the study's main metric
    for setting, share in first[first.abs() > _ONE_RUN].droplevel(0)[:3].items():
        yield f"{first.name} moved by {share:+.1%} under {setting}"


def _differing(new: Path, old: Path, study: str) -> list[str]:
    now, then = (
        {str(f.relative_to(folder)): f.read_bytes() for f in (folder / study).rglob("*.csv")}
        for folder in (new, old)
    )
    return sorted(name for name in now.keys() | then if now.get(name) != then.get(name))

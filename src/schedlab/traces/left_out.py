"""What a run leaves out of its trace, or changes in it, and how much of the work that is.

A trace counts its records in `skipped` and `details["adjusted"]`, by reason.
`details["share_of_work"]` has, for each reason that loses or changes any work, its share.
"""

from collections.abc import Mapping
from dataclasses import replace

from schedlab.core.errors import RunWarning
from schedlab.core.notes import warn
from schedlab.core.study import Result
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tally import NoWork, WholeVMs
from schedlab.traces.trace import Trace

NOTABLE = 0.01  # of the work


class LeftOutWarning(RunWarning):
    """A run skipped or changed more than 1% of its trace's work."""


def weighed(trace: Trace) -> Trace:
    """Add shares by the number of records or samples, if the reader could give none by work."""
    counts = {**trace.skipped, **trace.details.get("adjusted", {})}
    counts = {why: n for why, n in counts.items() if n and not isinstance(why, NoWork)}
    if "share_of_work" in trace.details or not counts:
        return trace
    intervals = sum(str(column).isdecimal() for column in trace.table)
    lost, shares = sum(n for why, n in counts.items() if why in trace.skipped), {}
    for why, count in counts.items():
        of_samples = trace.kind == vm_cpu.KIND and not isinstance(why, WholeVMs)
        kept = len(trace.table) * (intervals if of_samples else 1)
        shares[why] = min(count / (kept + (lost if why in trace.skipped else 0)), 1)
    return replace(trace, details={**trace.details, "share_of_work": shares})


def accounted(
    result: Result, trace: Trace | None, remedies: Mapping[str, str | None] | None = None
) -> Result:
    """The result with its trace's counts. It warns if they amount to much.

    `remedies` says what the user can do about a reason. If that is None, it is only counted.
    """
    if trace is None:
        return result
    skipped, adjusted = (_positive(c) for c in (trace.skipped, trace.details.get("adjusted", {})))
    known = trace.details.get("share_of_work", {})
    shares = {why: float(known[why]) for why in (*skipped, *adjusted) if known.get(why)}
    remedies = remedies or {}
    avoidable = {why: share for why, share in shares.items() if remedies.get(why, "") is not None}
    if sum(avoidable.values()) > NOTABLE:
        largest = sorted(avoidable, key=shares.__getitem__, reverse=True)
        notable = [why for why in largest if shares[why] > NOTABLE] or largest
        parts = (
            f"{'skipped, ' * (why in skipped)}{why} ({(skipped | adjusted)[why]:,}; "
            f"{percent(shares[why])} of the work){f': {remedies[why]}' if why in remedies else ''}"
            for why in notable
        )
        note = f"{trace.name} is not replayed as it was recorded: {'; '.join(parts)}"
        warn(note, LeftOutWarning)
    return replace(result, skipped=skipped, adjusted=adjusted, share_of_work=shares)


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{100 * share:.2g}%"


def _positive(counts: Mapping[str, int]) -> dict[str, int]:
    return {str(why): int(count) for why, count in counts.items() if count}

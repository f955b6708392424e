"""A trace's table remembers its trace, so that it can be given in its place.

The table alone lacks what the trace keeps beside it: a machine's size, the interval of the
samples, the dependencies of tasks, and whether it is synthetic.
"""

from dataclasses import replace
from typing import Any, Self

import pandas as pd

from schedlab.traces.trace import Trace

_KEY = "schedlab"


class _Origin(str):
    """Holds a table's trace in its `attrs`.

    pandas copies and saves `attrs`, so to pandas this looks like an empty string.
    """

    trace: Trace

    def __deepcopy__(self, _: Any) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, ()


def remembered(trace: Trace) -> Trace:
    """The same trace, with a table that knows it. So do the frames that are made from that."""
    origin, table = _Origin(), trace.table.copy(deep=False)
    origin.trace, table.attrs[_KEY] = trace, origin
    return replace(trace, table=table)


def trace_of(frame: pd.DataFrame) -> Trace | None:
    """The trace whose table a frame was made from, as it was then."""
    return getattr(frame.attrs.get(_KEY), "trace", None)

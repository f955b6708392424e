"""A cell cut down to some of its machines."""

from dataclasses import replace

import numpy as np
import pandas as pd

from schedlab.traces.trace import Trace


def on_machines(trace: Trace, chosen: np.ndarray) -> Trace:
    """The trace on these machines, in this order, without the runs that it records on others."""
    machines, changes = trace.extras["machines"], trace.extras["changes"]
    position = np.full(len(machines) + 1, -1)  # the last is for -1, a run on no machine
    position[chosen] = np.arange(len(chosen))

    def moved(table: pd.DataFrame) -> pd.DataFrame:
        old = table["machine"].to_numpy(int)
        new = position[old]
        return table.assign(machine=new)[(new >= 0) | (old < 0)].reset_index(drop=True)

    cell = {"machines": machines.iloc[chosen].reset_index(drop=True), "changes": moved(changes)}
    return replace(trace, table=moved(trace.table), extras=trace.extras | cell)

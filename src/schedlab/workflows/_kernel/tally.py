"""How closely supply follows demand, added up over periods in which both are constant."""

import numpy as np

from schedlab.core.kernels import inline, loop
from schedlab.core.records import Struct


class Tally(Struct):
    """Integrals over time, from 0 to `until_s` at the latest."""

    until_s: float
    time_s: float  # so far
    supply: float
    shortfall: float
    surplus: float
    shortfall_normalised: float
    surplus_normalised: float
    time_short: float
    time_surplus: float


@inline
def add(tally: Tally, end_s: float, demand: int, supply: int) -> None:
    """Count the period from the end of the last one to `end_s`."""
    end_s = min(end_s, tally.until_s)
    duration_s, tally.time_s = end_s - tally.time_s, end_s
    tally.supply += duration_s * supply
    if demand > supply:
        tally.shortfall += duration_s * (demand - supply)
        tally.shortfall_normalised += duration_s * (demand - supply) / demand
        tally.time_short += duration_s
    elif demand < supply:
        tally.surplus += duration_s * (supply - demand)
        tally.surplus_normalised += duration_s * (supply - demand) / supply
        tally.time_surplus += duration_s


def add_run(
    tally: Tally, from_s: np.ndarray, until_s: np.ndarray, cores: np.ndarray, supply: int
) -> None:
    """Count a whole run with a fixed supply, from when each task was part of the demand."""
    time_s = np.concatenate([from_s, until_s])
    order = np.argsort(time_s, kind="stable")
    joining = np.concatenate([cores, -cores])[order]
    _add_each(tally, time_s[order], joining.cumsum() - joining, supply)


@loop
def _add_each(tally: Tally, end_s: np.ndarray, demand: np.ndarray, supply: int) -> None:
    for period in range(len(end_s)):
        add(tally, end_s[period], demand[period], supply)

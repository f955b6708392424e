"""The grid's carbon intensity on a run's clock: its past, a forecast, and its integral."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import PlainSerializer, PlainValidator

import schedlab
from schedlab.backfilling.views import CARBON_TICKS, TICK_S
from schedlab.core.errors import InputError
from schedlab.core.policy.compiling import read_only
from schedlab.core.units import DAY_S
from schedlab.traces.content import checksum
from schedlab.traces.formats.carbon import KIND
from schedlab.traces.steps import Integral, intensity_over
from schedlab.traces.trace import Trace

_DAY = int(DAY_S) // TICK_S  # ticks
_MAX_TICKS = 20 * 366 * _DAY


@dataclass(frozen=True)
class Grid:
    """A carbon trace as an option. Its text tells its content, which is how a cache knows it."""

    name: str
    synthetic: bool
    sha256: str
    table: pd.DataFrame = field(repr=False, compare=False)

    @classmethod
    def of(cls, given: Any) -> Self:
        if isinstance(given, cls):
            return given
        trace = given if isinstance(given, Trace) else schedlab.load(given, kind=KIND)
        trace.expect(KIND)
        return cls(trace.name, trace.synthetic, checksum(trace), trace.table)

    def __str__(self) -> str:
        return self.name


def _checked(given: Any) -> Any:
    return given if isinstance(given, str | Path) else Grid.of(given)


CarbonSpec = Annotated[Any, PlainValidator(_checked), PlainSerializer(str)]


class Ticks(NamedTuple):
    """What the engine shows to an order."""

    zero_s: float  # the time of the first, on the run's clock
    intensity: np.ndarray
    forecast: np.ndarray  # for each tick, from what was known a horizon before it
    horizon: int


@dataclass(frozen=True)
class Carbon:
    grid: Grid
    offset_s: float  # from the run's clock to the grid's

    def integral(self, first_s: float, last_s: float) -> Integral:
        """Of the intensity, on the run's clock. It must be known between these times."""
        try:
            found = intensity_over(self.grid.table, first_s + self.offset_s, last_s + self.offset_s)
        except InputError as error:
            remedy = "Give a longer trace, or move the log within it with --carbon-start"
            raise InputError(f"{self.grid}: {error}. {remedy}") from None
        return found._replace(edges=found.edges - self.offset_s)

    def ticks(self, first_s: float, last_s: float, oracle: bool) -> Ticks:
        """From four weeks before the first submission, or the trace's start, to its end."""
        edges_s = self.integral(first_s, last_s).edges
        zero_s = edges_s[0] + TICK_S * max((first_s - edges_s[0]) // TICK_S - CARBON_TICKS, 0)
        count = min(int(np.ceil((edges_s[-1] - zero_s) / TICK_S)), _MAX_TICKS)
        rows = edges_s[::2].searchsorted(zero_s + TICK_S * np.arange(count) + 1e-3) - 1
        intensity = read_only(self.grid.table["g_per_kwh"].to_numpy(float)[rows])
        if oracle:
            return Ticks(zero_s, intensity, intensity, CARBON_TICKS)
        return Ticks(zero_s, intensity, read_only(_usual_day(intensity)), _DAY)


def _usual_day(intensity: np.ndarray) -> np.ndarray:
    """For each tick, the mean at that time of day in the four weeks before its day.

    The first day has no past, and is expected to stay as it began.
    """
    days = np.pad(intensity, (0, -len(intensity) % _DAY), "edge").reshape(-1, _DAY)
    means = pd.DataFrame(days).rolling(CARBON_TICKS // _DAY, min_periods=1).mean()
    return np.concatenate([np.full(_DAY, intensity[0]), means.to_numpy().ravel()])

"""Lower bounds on the `least-cost` planner's costs, which spare its search the exact ones.

Few of the moves that it weighs pay, and a floor under their cost rules out nearly all the others.
It needs no logarithm or exponential, and only single precision, so the processor works out eight
at a time. It decides nothing: a move that passes it is priced exactly.
"""

import math

import numpy as np
from numpy import float32 as f32

from schedlab.consolidation._kernel.costing import (
    LEAST_SKEW,
    LEAST_VARIANCE,
    MOST_SKEW,
    Loads,
    Prices,
)
from schedlab.core.kernels import greater, inline, lesser, subroutine

_LANES = 8  # rows that are worked out together
_SQUARINGS = 10
_MOST_EXPONENT = 40  # beyond it a chance counts for nothing, and its floor would underflow
_MARGIN = 0.998  # so that rounding cannot lift a floor above its chance


def make_loads(rows: int) -> Loads:
    return Loads(*np.zeros((len(Loads._fields), rows + _LANES), f32))


@inline
def _exponent_ceiling(room: f32, variance: f32, third: f32) -> tuple[f32, f32]:
    """The `z` of `overload_chance`, and an upper bound on the x of its exp(-x)."""
    per_deviation = f32(1) / f32(math.sqrt(greater(variance, f32(LEAST_VARIANCE))))
    z, skew = room * per_deviation, third * per_deviation * (per_deviation * per_deviation)
    y = lesser(greater(skew, f32(LEAST_SKEW)), f32(MOST_SKEW)) * greater(z, f32(0)) * f32(0.5)
    # log(1 + y) is at least its Padé approximant, y (6 + 3y) / (6 + 6y + y²).
    return z, z * z * (f32(3) + y) / (f32(6) + y * (f32(6) + y))


@inline
def _chance_floor(z: f32, exponent: f32) -> f32:
    # exp(-x) is at least (1 - x / n) ** n.
    tail = f32(1) - lesser(exponent, f32(_MOST_EXPONENT)) * f32(0.5**_SQUARINGS)
    for _ in range(_SQUARINGS):
        tail *= tail
    return f32(0.5) - f32(0.4) * z if z < 0 else tail / (f32(2) + f32(2.5) * z)


@inline
def note(loads: Loads, row: int, room: float, variance: float, third: float, base_w: float) -> None:
    at = np.uint64(row)
    loads.room[at], loads.variance[at], loads.third[at] = room, variance, third
    loads.base_w[at] = base_w


@subroutine
def find_floors(
    loads: Loads, prices: Prices, rows: int, room: float, variance: float, third: float
) -> None:
    """Fill in `floor_w` for the first rows: `base_w` and the risk, were this load added to each.

    Callers count `prices.least_slope` for each MIPS that a host gains. What of that lies beyond its
    capacity draws no power, and is taken back here.
    """
    padded = np.uint64((rows + _LANES - 1) // _LANES * _LANES)
    overload_w, slope = f32(_MARGIN * prices.overload_w), f32(max(prices.least_slope, 0.0))
    # As one loop, it would be too long for the processor to overlap its turns.
    for row in range(padded):
        loads.z[row], loads.floor_w[row] = _exponent_ceiling(
            loads.room[row] + f32(room),
            loads.variance[row] + f32(variance),
            loads.third[row] + f32(third),
        )
    for row in range(padded):
        risk_w = overload_w * _chance_floor(loads.z[row], loads.floor_w[row])
        beyond_w = slope * lesser(loads.room[row] + f32(room), f32(0))
        loads.floor_w[row] = loads.base_w[row] + risk_w + beyond_w

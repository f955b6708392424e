"""Single instructions that numba offers no function for."""

from typing import Any

import numba
from numba import types
from numba.extending import intrinsic


@intrinsic
def running_min(_typing_context: Any, _least: Any, _value: Any) -> Any:
    """`min` of floats that are not NaN, in the one form with which a loop is still vectorised."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        flags = ("nnan", "nsz")
        return builder.select(
            builder.fcmp_ordered("<", *arguments, flags=flags), *arguments, flags=flags
        )

    return numba.float64(numba.float64, numba.float64), generate


@intrinsic
def pointer(_typing_context: Any, _address: Any) -> Any:
    """For `numba.carray`, so that compiled code can write to an array that it is not given."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(types.voidptr))

    return types.voidptr(types.intp), generate

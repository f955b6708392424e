"""The generators behind `random` and `numpy.random` in compiled code, which are numba's own."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any


def controls() -> list[list[Callable[..., Any]]]:
    """For each of the two: functions that get its state, set it, and seed it."""
    helpers = import_module("numba._helperlib")
    actions = helpers.rnd_get_state, helpers.rnd_set_state, helpers.rnd_seed
    states = helpers.rnd_get_py_state_ptr(), helpers.rnd_get_np_state_ptr()
    return [[partial(action, state) for action in actions] for state in states]

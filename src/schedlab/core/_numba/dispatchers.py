"""Handing a compiled policy to a kernel quickly."""

from functools import cache
from typing import Any


def remember_address(policy: Any) -> None:
    """numba would look it up on every call of a kernel, which can take longer than a step does."""
    if "get_compile_result" not in vars(policy):
        result = policy.get_compile_result(policy.nopython_signatures[0])
        result.library.get_pointer_to_function = cache(result.library.get_pointer_to_function)
        policy.get_compile_result = lambda _signature: result

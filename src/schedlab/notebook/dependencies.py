"""What a notebook's function depends on, so that no stored answer outlives an edit."""

import inspect
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from pydantic import BaseModel

from schedlab.core.policy.snapshot import instructions

_HOW_IT_RUNS = ("traces", "scale", "output")  # these differ between the pipeline and a reader


def dependencies(function: Callable[..., Any]) -> dict[str, str]:
    """Its source, and that of the notebook's helpers that it uses, with their plain variables."""
    variables, waiting = function.__globals__, [function]
    found = {function.__name__: inspect.getsource(function)}
    while waiting:
        for name in _globals_of(waiting.pop().__code__):
            if name in found or name in _HOW_IT_RUNS or name not in variables:
                continue
            value = variables[name]
            helper = inspect.unwrap(value) if callable(value) else None
            if inspect.isfunction(helper) and helper.__globals__ is variables:
                found[name] = inspect.getsource(helper)
                waiting.append(helper)
            elif _is_plain(value):
                found[name] = repr(value)
    return dict(sorted(found.items()))


def _globals_of(code: CodeType) -> Iterator[str]:
    return (each.argval for each in instructions(code) if each.opname == "LOAD_GLOBAL")


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict | BaseModel):
        return _is_plain(list(dict(value).items()))
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, str | int | float)

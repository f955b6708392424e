"""Warnings, each of which a program shows once.

Python means to do that too, but forgets what it has shown whenever a library touches its filters.
"""

import inspect
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_shown: list[set[tuple[type, str]]] = [set()]


def warn(note: str | Warning, kind: type[Warning] = UserWarning) -> None:
    """Warn at the user's own line, unless a note that differs only in its figures was shown.

    Where the user has set a filter for it, that decides instead.
    """
    note = kind(note) if isinstance(note, str) else note
    key = type(note), re.sub(r"(?<= )[\d.,]+", "", str(note))
    if key in _shown[-1] and not any(_covers(each, note) for each in warnings.filters):
        return
    _shown[-1].add(key)
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(("schedlab.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(note, stacklevel=level)


def _covers(rule: tuple[Any, ...], note: Warning) -> bool:
    _, text, kind, module, _ = rule
    return isinstance(note, kind) and not module and (not text or bool(text.match(str(note))))


@contextmanager
def afresh(record: bool = False) -> Iterator[list[warnings.WarningMessage]]:
    """Like `warnings.catch_warnings`, but inside it warnings that were shown before show again."""
    _shown.append(set())
    try:
        with warnings.catch_warnings(record=record) as caught:
            yield [] if caught is None else caught
    finally:
        _shown.pop()

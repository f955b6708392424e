"""Users and programs are numbers in a view. This shows a policy their names, where it asks."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from schedlab.backfilling.policies import PREDICTOR
from schedlab.backfilling.views import Candidate, Submission
from schedlab.core.policy.loading import Policy

_COLUMNS = ("user", "program")
_ADVICE = "{column} counts from 0 in order of first appearance: compare {column}_name with {name!r}"


def numbered(table: pd.DataFrame, column: str) -> tuple[np.ndarray, pd.Index]:
    """Each job's number, in order of first appearance, and the name behind each number."""
    names = table[column] if column in table else pd.Series("", table.index)
    return pd.factorize(names, use_na_sentinel=False)


def _number_type(column: str, names: Sequence[str]) -> type[int]:
    # In SWF the user named 17 is rarely the 17th to appear.
    ambiguous = {name for n, name in enumerate(names) if name.isdecimal() and name != str(n)}

    class Number(int):
        """A user's or program's number, which refuses to be compared with a name."""

        def __eq__(self, other: object) -> bool:
            equal = int(self) == other
            if isinstance(other, str) or (
                type(other) is int and not equal and str(other) in ambiguous
            ):
                raise TypeError(_ADVICE.format(column=column, name=str(other)))
            return equal

        def __ne__(self, other: object) -> bool:
            return not self == other

        __hash__ = int.__hash__

    return Number


class _Name(str):
    """A user's or program's name, which refuses to be compared with a number."""

    def __eq__(self, other: object) -> bool:
        if type(other) is int:
            raise TypeError(f"user_name and program_name are text: put {other} in quotes")
        return str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def provide(policy: Policy, table: pd.DataFrame, before: Callable[[], None] | None) -> None:
    """Add the names to the views that Python is shown, and call `before` ahead of each.

    numba knows no such fields, so a policy that reads one is left to Python. Any other is asked in
    Python for its first answers, which is when a comparison of a number with a name is refused.
    """
    if policy.builtin:
        return
    names = {column: [_Name(name) for name in numbered(table, column)[1]] for column in _COLUMNS}
    user, program = (_number_type(column, names[column]) for column in _COLUMNS)
    spelled = {
        "user_name": property(lambda view: names["user"][view.user]),
        "program_name": property(lambda view: names["program"][view.program]),
    }
    kind = Submission if policy.decision is PREDICTOR else Candidate
    named = type(kind.__name__, (kind,), spelled)

    def adapt(view: Any) -> Any:
        if before:
            before()
        return named(*view._replace(user=user(view.user), program=program(view.program)))

    policy.adapt = adapt

"""Users and programs are numbers in a view. This shows a policy their names, where it asks."""

from collections.abc import Container
from typing import Any

import numpy as np
import pandas as pd

from schedlab.backfilling.policies import PREDICTOR
from schedlab.backfilling.views import Candidate, Submission
from schedlab.core.policy.loading import Policy
from schedlab.core.policy.snapshot import instructions

_COLUMNS = ("user", "program")
_ADVICE = "{column} counts from 0 in order of first appearance: compare {column}_name with {name!r}"


def numbered(table: pd.DataFrame, column: str) -> tuple[np.ndarray, pd.Index]:
    """Each job's number, in order of first appearance, and the name behind each number."""
    names = table[column] if column in table else pd.Series("", table.index)
    return pd.factorize(names, use_na_sentinel=False)


def _guarded(column: str, ambiguous: Container[str]) -> type[int]:
    class Number(int):
        """It cannot be mistaken for a name, not even where a log's names are numbers too."""

        def __eq__(self, other: object) -> bool:
            if isinstance(other, str) or (type(other) is int and str(other) in ambiguous):
                raise TypeError(_ADVICE.format(column=column, name=str(other)))
            return int(self) == other

        def __ne__(self, other: object) -> bool:
            return not self == other

        __hash__ = int.__hash__

    return Number


def _compared_with(policy: Policy, field: str) -> list[Any]:
    """The operands in the policy's tests of the form `view.field == x` or `view.field in x`."""
    steps = [step for code in policy.survey.codes for step in instructions(code)]
    return [
        operand
        for read, operand, test in zip(steps, steps[1:], steps[2:], strict=False)
        if (read.opname, read.argval) == ("LOAD_ATTR", field)
        and operand.opname.startswith("LOAD_")
        and (test.opname == "CONTAINS_OP" or test.argval in ("==", "!="))
    ]


def _written(operands: list[Any]) -> list[Any]:
    """The values that stand in the code itself."""
    values = (operand.argval for operand in operands if operand.opname == "LOAD_CONST")
    return [one for v in values for one in (v if isinstance(v, tuple | frozenset) else [v])]


def _check(policy: Policy, column: str, names: list[str]) -> set[str]:
    """Refuse what is wrong on sight. Returns the numbers to refuse if they turn up in the run."""
    found = policy.survey
    for number in (n for n in _written(_compared_with(policy, f"{column}_name")) if type(n) is int):
        raise policy.fault(f"compares {column}_name, which is text, with {number}. Quote it")
    if found.mentions(f"{column}_name"):
        policy.why_slow = f"it reads {column}_name"
        return set()
    if not found.mentions(column, f"past_{column}"):
        return set()
    operands, held = _compared_with(policy, column), found.constants.intersection(names)
    ambiguous = {name for n, name in enumerate(names) if name.isdecimal() and name != str(n)}
    wrong = {name for name in held if operands or not name.isdecimal()}
    if wrong := wrong | ambiguous.intersection(map(str, _written(operands))):
        name = min(wrong)
        raise policy.fault(f"holds a name, but {_ADVICE.format(column=column, name=name)}")
    if held or (ambiguous and operands):
        policy.why_slow = f"it might compare {column}, which is a number, with a name"
    return ambiguous if operands else set()


def provide(policy: Policy, table: pd.DataFrame) -> None:
    """Call this before the policy is compiled. numba would take a number to equal no text."""
    if policy.builtin:
        return
    names = {column: [str(name) for name in numbered(table, column)[1]] for column in _COLUMNS}
    user, program = (_guarded(column, _check(policy, column, names[column])) for column in _COLUMNS)
    spelled = {
        "user_name": property(lambda view: names["user"][view.user]),
        "program_name": property(lambda view: names["program"][view.program]),
    }
    kind = Submission if policy.decision is PREDICTOR else Candidate
    named = type(kind.__name__, (kind,), spelled)
    policy.adapt = lambda view: named(
        *view._replace(user=user(view.user), program=program(view.program))
    )

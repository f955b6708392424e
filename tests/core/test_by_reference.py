from typing import NamedTuple

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError

from schedlab.core._numba import by_reference
from schedlab.core.kernels import inline, loop, subroutine


class Rates(NamedTuple):
    step: float


class Ledger(NamedTuple):
    totals: np.ndarray
    rates: Rates


@subroutine
def add(into, source, position):
    into.totals[position] += source.totals[position - 1] * source.rates.step


@inline
def accumulate(into, source):
    for position in range(1, len(into.totals)):
        add(into, source, position)


@loop
def both_ways(one, other):
    accumulate(one, other)
    accumulate(other, one)
    accumulate(one, one)


@pytest.mark.parametrize("shared", [False, True])
def test_referenced_state_behaves_as_in_python_even_if_it_shares_its_arrays(shared):
    outcomes = []
    for function in (both_ways, both_ways.py_func):
        first = np.arange(1.0, 40)
        second = first if shared else np.ones(39)
        function(Ledger(first, Rates(0.5)), Ledger(second, Rates(0.25)))
        outcomes.append([first.tolist(), second.tolist()])
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][0] != list(range(1, 40))


def test_tuples_of_one_class_with_other_arrays_are_other_references():
    kinds = (numba.typeof(Ledger(np.zeros(1, each), Rates(1.0))) for each in (float, int, float))
    floats, integers, floats_again = map(by_reference.Reference, kinds)
    assert floats == floats_again != integers


def replaces(ledger):
    total = 0.0
    for _ in range(3):
        before, ledger = ledger, Ledger(ledger.totals, Rates(ledger.rates.step + 1))
        total += ledger.rates.step - before.rates.step
    return total


def replaces_an_alias(ledger):
    total, now = 0.0, ledger
    for _ in range(3):
        before, now = now, Ledger(now.totals, Rates(now.rates.step + 1))
        total += now.rates.step - before.rates.step
    return total


@subroutine
def with_itself(ledger):
    return 1, ledger


def is_handed_back(ledger):
    return with_itself(ledger)[1].rates.step


@pytest.mark.parametrize("kind", [loop, subroutine])
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (replaces, "may not assign|Cannot unify"),
        (replaces_an_alias, "Cannot unify"),
        (is_handed_back, "may not return"),
    ],
)
def test_a_reference_cannot_outlive_what_it_points_to(kind, function, cause):
    made = kind(function)
    with pytest.raises(TypingError, match=cause):
        (made if kind is loop else numba.njit(lambda x: made(x)))(Ledger(np.ones(1), Rates(1.0)))

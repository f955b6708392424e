import math

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import schedlab
from schedlab.admission._kernel import elementary, event_queue

# Only compiled code calls these.
exp = numba.njit(lambda power: elementary.exp(power))
log = numba.njit(lambda value: elementary.log(value))
first_hour = numba.njit(lambda queue: event_queue.first_hour(queue))
first_slot = numba.njit(lambda queue: event_queue.first_slot(queue))
schedule = numba.njit(lambda *arguments: event_queue.schedule(*arguments))


@given(st.floats(-690, 690))
def test_exp_and_log_agree_with_the_c_library(power):
    assert exp(power) == pytest.approx(math.exp(power), rel=2e-15, abs=0)
    value = math.exp(power)
    assert log(value) == pytest.approx(math.log(value), rel=2e-15, abs=0)


HOUR = st.sampled_from([0.0, 0.5, 1.0, 1e9, math.inf])


@given(st.lists(st.tuples(st.integers(0, 10), HOUR, st.integers(0, 2))))
def test_the_queue_gives_the_earliest_then_the_lowest_rank(changes):
    queue, plain = event_queue.make_queue(11), {}
    assert first_hour(queue) == math.inf
    for slot, hour, rank in changes:
        schedule(queue, slot, hour, rank)
        plain[slot] = (hour, rank, slot)
        earliest, _, owner = min(plain.values())
        assert first_hour(queue) == earliest
        assert earliest == math.inf or first_slot(queue) == owner


@pytest.mark.parametrize("policy", ["mean:700", "cantelli:0.3", "bernstein:0.6"])
def test_kept_forecasts_decide_about_as_exact_ones_do(policy):
    cluster = {"policy": policy, "cores": 1000, "days": 30, "runs": 60}
    kept, exact = (
        schedlab.simulate("admission", **cluster, **more).tables["runs"]["utilization"]
        for more in ({}, {"staleness": 0})
    )
    assert not kept.equals(exact)
    assert abs(np.mean(kept - exact)) < 0.01

import numpy as np
import pytest

from schedlab import Trace, workloads
from schedlab.traces.tables import vm_cpu
from schedlab.workloads import vm_model
from schedlab.workloads.distributions import Distribution

CYCLE = (0.2 * np.sin(2 * np.pi * (np.arange(24) + 0.5) / 24)).tolist()
USE = {"family": "gamma", "parameters": {"shape": 2, "scale": 0.05}, "zero": 0.1}


def known_model(shared=0.0, cycle=(0,) * 24, **more):
    only = {"vm_days": 1500, "use": USE, "variances": [0.3, 0.1, 0.3, 0, 0, 0]}
    parameters = {"days": 10, "cycle": list(cycle), "shared": shared, "classes": [only], **more}
    return workloads.Model("vm-cpu", "known", parameters)


@pytest.fixture
def one_class(monkeypatch):
    monkeypatch.setattr(vm_model, "_CLASSES", 1)


def test_a_vms_distribution_and_memory_are_recovered(one_class):
    (only,) = workloads.fit(workloads.generate(known_model())).parameters["classes"]
    levels = [0.05, 0.2, 0.5, 0.99]
    assert Distribution(**only["use"]).quantile(levels) == pytest.approx(
        Distribution(**USE).quantile(levels), rel=0.08
    )
    level, hourly, quick, *slow = only["variances"]
    assert [level + sum(slow), hourly, quick] == pytest.approx([0.3, 0.1, 0.3], abs=0.03)


def test_what_vms_share_is_recovered(one_class):
    fitted = workloads.fit(workloads.generate(known_model(cycle=CYCLE))).parameters
    assert fitted["cycle"] == pytest.approx(CYCLE, abs=0.02)
    assert fitted["shared"] < 0.002
    fitted = workloads.fit(workloads.generate(known_model(shared=0.1))).parameters
    assert fitted["shared"] == pytest.approx(0.1, abs=0.025)


@pytest.mark.parametrize("load", [0.5, 1.03])
def test_load_scales_even_whole_percentages(load):
    model = known_model(rounding=(np.arange(100) / 100 + 0.005).tolist())
    usual, scaled = (vm_cpu.samples(workloads.generate(model, 200, load=x)) for x in (1, load))
    assert scaled.mean() / usual.mean() == pytest.approx(load, abs=0.003)
    assert np.array_equal(scaled, scaled.round(2))


@pytest.mark.parametrize(
    ("size", "days", "expected"),
    [(None, None, [150] * 10), (7, None, [7]), (7, 3, [3, 2, 2]), (None, 2, [150, 150])],
)
def test_vms_are_shared_among_days(size, days, expected):
    trace = workloads.generate(known_model(), size, days=days)
    assert [day.records for day in trace.split()] == expected


@pytest.mark.parametrize("value", [0, 0.37, 0.1234, 1])
def test_constant_use_stays_constant(value):
    table = vm_cpu.table("day", list("abcdef"), np.full((6, vm_cpu.SAMPLES), value))
    model = workloads.fit(Trace("flat", vm_cpu.KIND, "test", table))
    assert model.parameters["classes"][0]["use"]["family"] == "constant"
    assert np.all(vm_cpu.samples(workloads.generate(model, 20)) == value)

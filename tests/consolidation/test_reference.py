"""The compiled engine against the plain model, under `strict` semantics."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from schedlab.consolidation import Options, from_arrays, metrics, policies, reference, simulate
from schedlab.consolidation.scenario import set_up
from schedlab.traces.tables import vm_cpu


def one_of(decision):
    return st.sampled_from(sorted(decision.declared))


@pytest.mark.parametrize("framework", ["standard", "slavda", "static", "dvfs"])
@settings(max_examples=8, phases=[Phase.generate])
@given(
    seed=st.integers(0, 1000),
    vms=st.integers(4, 14),
    options=st.fixed_dictionaries(
        {
            "overload": one_of(policies.OVERLOAD),
            "violation": st.sampled_from(["thr:1", "risk:1"]),
            "select": one_of(policies.SELECT),
            "placement": one_of(policies.PLACEMENT),
            "drain": st.sampled_from(["always", "pays:20"]),
            "enforce_memory": st.booleans(),
        }
    ),
)
def test_the_engine_and_the_reference_meter_a_day_alike(framework, seed, vms, options):
    rng = np.random.default_rng(seed)
    # Bursts and idle spells, in steps of 1/1024 so that the engine rounds no demand.
    use = np.rint(1024 * rng.beta(rng.uniform(0.2, 2, (vms, 1)), 1, (vms, vm_cpu.SAMPLES))) / 1024
    use *= rng.random(use.shape) > 0.1
    options = Options(framework=framework, hosts=vms, **options)
    assert_alike(from_arrays(use), options)


def assert_alike(trace, options):
    options = options._resolved_for(trace)
    ours, scenario = simulate(trace, options).metrics, set_up(trace, options, 0)
    totals = reference.Run(scenario, options, iter(scenario.draws[1:])).simulate()
    totals.update({name: ours[name] for name in ("vms", "vms_at_end", "lower_bound_kwh")})
    totals["vm_s"] = scenario.use.size * scenario.interval_s
    plain = metrics.summarise(totals)
    assert {name: ours[name] for name in plain} == pytest.approx(plain, rel=1e-9)
    return ours


def real_vms(seed, recorded):
    """VMs of several sizes, which come, go and return, and use a varying part of their memory."""
    rng, shape = np.random.default_rng(seed), (14, 60)
    shares = rng.beta(rng.uniform(0.3, 2, (2, 14, 1)), 1, (2, *shape))
    use, memory = np.rint(2**14 * shares) / 2**14
    use[np.cumsum(rng.random(shape) < 0.06, axis=1) % 3 == rng.integers(3, size=(14, 1))] = np.nan
    sizes = {"cores": rng.choice([1, 2, 4], 14), "memory_mb": 512 * rng.integers(1, 9, 14)}
    host = rng.integers(3, size=14) if recorded else None
    return from_arrays(use, 60, memory=memory, core_mips=1024, host=host, **sizes)


def real_datacenter(wake_s=0, **changes):
    small = {"cores": 2, "core_mips": 1200, "memory_mb": 6144, "power_w": [50, 90, 100]}
    large = {"cores": 8, "core_mips": 900, "memory_mb": 12288, "power_w": [90, 150, 260]}
    types = [large | {"count": 4, "wake_s": wake_s}, small | {"count": 3, "wake_j": 500}]
    return {"version": 2, "host_types": types} | changes


@pytest.mark.parametrize("framework", ["standard", "slavda", "static", "dvfs"])
@settings(max_examples=25, phases=[Phase.generate])
@given(
    trace=st.builds(real_vms, st.integers(0, 1000), st.booleans()),
    options=st.fixed_dictionaries(
        {
            "datacenter": st.builds(
                real_datacenter,
                wake_s=st.sampled_from([0, 20, 150]),
                migration_mb_per_s=st.sampled_from([16, 64, 256]),
                memory_overcommit=st.sampled_from([1, 1.5]),
            ),
            "overload": one_of(policies.OVERLOAD),
            "select": one_of(policies.SELECT),
            "placement": one_of(policies.PLACEMENT),
            "enforce_memory": st.booleans(),
            "shuffle": st.booleans(),
        }
    ),
)
def test_and_vms_that_come_and_go_on_hosts_that_are_slow_to_wake(framework, trace, options):
    assert_alike(trace, Options(framework=framework, overcommit=2, **options))


def by_memory_in_use(host):
    return host.memory_use_mb > 0.5 * host.memory_capacity_mb + host.wake_s - host.wake_j / 100


def most_memory_in_use(guests):
    return int(np.argmax(guests.memory_use_mb))


def fullest_memory(candidate):
    waking = (candidate.wake_s + candidate.wake_j) * (candidate.vms == 0)
    return waking - candidate.memory_after_mb / candidate.memory_limit_mb


def test_both_show_memory_and_waking_alike():
    own = {"overload": by_memory_in_use, "select": most_memory_in_use, "placement": fullest_memory}
    options = Options(datacenter=real_datacenter(20), overcommit=2, **own)
    assert assert_alike(real_vms(1, recorded=False), options)["wakeups"] > 5


def by_the_clock(host):
    return host.load > 0.4 + 0.1 * ((host.id + host.time_s // 300 + host.newcomer) % 6)


def by_number(guests):
    return int(np.argmax((guests.vm * 5 + guests.host + guests.time_s // 300) % 7))


def scattering(candidate):
    return (candidate.host * 3 + candidate.vm + candidate.time_s // 300) % 11


@pytest.mark.parametrize("framework", ["standard", "static"])
def test_both_say_alike_who_is_asked_about_and_when(framework):
    use = np.rint(1024 * np.random.default_rng(1).random((12, vm_cpu.SAMPLES))) / 1024
    own = {"overload": by_the_clock, "select": by_number, "placement": scattering}
    options = Options(framework=framework, hosts=16, **own)
    assert_alike(from_arrays(use), options)

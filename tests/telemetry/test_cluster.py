import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError, Trace, telemetry
from schedlab.telemetry import delaying, power
from schedlab.telemetry.replay import beside_meter, replay
from schedlab.traces.tables import metered

HOUR = 3600


def cluster(*tasks):
    """Two nodes. The first task uses all of its CPU for 30 s, and then a quarter for 15 s."""
    table = pd.DataFrame(tasks, columns=["task", "submit_s", "run_s", "nodes"]).assign(cores=4)
    extras = {
        "use": pd.DataFrame(
            {"row": 0, "offset_s": [0, 30], "length_s": [30, 15], "use": [1, 0.25]}
        ),
        "meter": pd.DataFrame({"time_s": [0.0, 30, 60], "power_w": 50.0}),
    }
    details = {"nodes": 2, "idle_w": 10, "full_w": 40}
    return Trace("toy", metered.KIND, "toy", table, details=details, extras=extras)


def test_a_wide_task_waits_and_nothing_overtakes_it():
    tasks = replay(cluster(("a", 0, 45, 1), ("b", 10, 20, 2), ("c", 20, 5, 1), ("d", 99, 5, 2)))
    assert tasks["start_s"].tolist() == [0, 45, 65, 99]


def test_a_task_wider_than_the_cluster_is_named():
    with pytest.raises(InputError, match="task 'b' needs 3 nodes, of a cluster of 2"):
        replay(cluster(("a", 0, 45, 1), ("b", 0, 1, 3)))


def test_load_power_and_a_tasks_energy_by_hand():
    trace = cluster(("a", 15, 45, 1))
    tasks = replay(trace)
    load = beside_meter(trace, tasks)
    assert load["busy_nodes"].tolist() == pytest.approx([0.5, 1, 0])
    assert load["cpu"].tolist() == pytest.approx([0.5, 0.625, 0])
    assert load["root_cpu"].tolist() == pytest.approx([0.5, 0.75, 0])
    linear = power.from_topology(trace)
    assert power.predict(linear, load).tolist() == pytest.approx([35, 38.75, 20])
    assert power.task_joules(linear, trace, tasks) == pytest.approx([30 * (30 + 15 / 4)])


def test_a_held_out_day_is_not_seen():
    rows = pd.DataFrame({"day": [1, 1, 2, 2], "cpu": [1, 2, 1, 2], "power_w": [15, 20, 30, 40]})
    predicted = power.held_out(rows, {"line": ["cpu"]}, by="day")
    assert predicted["line"].tolist() == pytest.approx([30, 40, 15, 20])
    errors = power.errors(predicted, rows["power_w"], rows["day"])
    assert errors["line"].tolist() == pytest.approx([1, 0.5])
    with pytest.raises(InputError, match="at least two"):
        power.held_out(rows[:2], {"line": ["cpu"]}, by="day")


def test_a_reading_of_no_power_has_no_relative_error():
    predicted, measured = pd.DataFrame({"model": [110, 110]}), pd.Series([100, 0])
    assert power.errors(predicted, measured, pd.Series([1, 1]))["model"][1] == pytest.approx(0.1)


def grid(*hourly):
    return pd.DataFrame({"time_s": HOUR * np.arange(len(hourly), dtype=float), "g_per_kwh": hourly})


def test_the_outcome_of_a_delay_by_hand():
    tasks = pd.DataFrame(
        {"start_s": [0, HOUR], "run_s": HOUR, "nodes": 1, "joules": [3.6e6, 7.2e6]}
    )
    outcome = delaying.outcome(tasks, grid(400, 400, 100, 400), np.array([0, HOUR]))
    assert outcome == pytest.approx(
        {"saved_kg": 0.6, "saved_share": 0.5, "mean_delay_s": 1800, "delayed_share": 0.5}
        | {"peak_nodes": 1}
    )


def test_the_footprint_by_hand():
    meter = pd.DataFrame({"time_s": [0, HOUR], "power_w": [1000, 4000]})
    task = pd.DataFrame({"start_s": [HOUR], "run_s": HOUR, "joules": 7.2e6})
    table = delaying.footprint(meter, 1000, task, grid(100, 200))
    assert table.to_numpy() == pytest.approx(np.array([[5, 0.9], [2, 0.4], [2, 0.3], [1, 0.2]]))


def test_the_synthetic_traces_are_labelled_and_fit_together():
    lisa, emmy, carbon = (schedlab.load(n, "synthetic") for n in ("surf-22", "emmy", "carbon-nl"))
    assert lisa.synthetic and emmy.synthetic and carbon.synthetic
    assert 15e3 < lisa.extras["meter"]["power_w"].mean() < 30e3
    jobs = telemetry.attribute_energy(emmy, emmy, "rapl_power").jobs
    assert jobs["energy_kwh"].tolist() == pytest.approx([175, 175], rel=0.05)
    assert (
        carbon.table["time_s"].min() < lisa.table["submit_s"].min() < carbon.table["time_s"].max()
    )


@pytest.mark.real
def test_emmys_energy_agrees_with_the_archives_own_average():
    emmy = schedlab.load("emmy", "real")
    job = telemetry.attribute_energy(emmy, emmy, "rapl_power").jobs.loc["1403244"]
    assert job["energy_kwh"] * 1000 / job["node_hours"] == pytest.approx(228.07, rel=0.002)


@pytest.mark.real
def test_lisas_meter_is_predicted_within_five_percent():
    lisa = schedlab.load("surf-22", "real")
    load = beside_meter(lisa, replay(lisa))
    errors = power.errors(power.held_out(load, power.MODELS, "day"), load["power_w"], load["day"])
    assert (lisa.records, len(errors)) == (7850, 7)
    assert errors["both"].max() < 0.05

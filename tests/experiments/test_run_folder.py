"""What `-o FOLDER` writes for one run."""

import json
import re

import pandas as pd
import pytest

import schedlab

LOG = """submit_s,run_s,request_s,cores,wait_s,user,partition
0,600,600,2,0,<b>ann</b>,a
0,600,600,2,7200,=1+1,b
0,0,600,2,0,cy,a
"""


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    return tmp_path / "log.csv"


def setup_in(page):
    return dict(re.findall(r"<th>(\w+)</th><td>(.*?)</td>", page.partition("<h2>")[0]))


def test_the_page_begins_with_what_was_simulated(cli, log, tmp_path):
    cli("backfill", log, "--cores", 2, "-o", tmp_path / "out")
    assert setup_in((tmp_path / "out/report.html").read_text()) == {
        "Machine": "2 cores in one pool",
        "Scheduler": "EASY backfilling, with predictor request, order fcfs",
        "Records": f"2 jobs from {log}, and 1 record left out (see below)",
    }


def test_the_page_of_a_cluster_has_its_nodes_power_and_carbon(cli, saved, tmp_path, monkeypatch):
    log = saved("submit_s,run_s,request_s,cores,gpus\n0,600,600,2,1\n0,900,900,2,2\n", "log.csv")
    nodes = "{count: 2, cores: 4, gpus: 2, idle_w: 100, busy_w: 300}"
    site = saved(f"partitions: [{{name: all, nodes: [{nodes}]}}]", "site.yaml")
    grid = saved("time_s,g_per_kwh\n" + "".join(f"{3600 * h},200\n" for h in range(48)), "grid.csv")
    figures = []
    monkeypatch.setattr("matplotlib.pyplot.close", figures.append)
    flags = ["--cluster", site, "--order", "defer:4", "--carbon", grid]
    cli("backfill", log, *flags, "-o", tmp_path / "out")

    page = (tmp_path / "out/report.html").read_text()
    setup = setup_in(page)
    assert setup["Machine"] == "8 cores and 4 GPUs: all has 2 nodes (4 cores, 2 GPUs, 100 to 300 W)"
    assert setup["Scheduler"].endswith("order defer:4, placement first-fit")
    assert "grid.csv" in setup["Carbon"]
    assert "Emissions above idle" in page
    _, gpus, _, power, carbon = timeline = figures[0].axes
    for axes in timeline:
        assert [t.get_text() for t in axes.get_legend().texts] == [
            e.get_label() for e in axes.lines
        ]
    first_values = [axes.lines[0].get_ydata()[0] for axes in (gpus, power, carbon)]
    assert first_values == pytest.approx([3, 0.5, 200])


def test_the_page_has_waits_notes_and_what_was_left_out(cli, log, tmp_path):
    out = tmp_path / "out"
    printed = cli("backfill", log, "--cores", 2, "-o", out)
    page, stored = (out / "report.html").read_text(), json.loads((out / "result.json").read_text())
    assert (stored["version"], stored["options"]["cores"]) == (1, 2)
    assert stored["mean_wait_s"] == printed["mean_wait_s"] == 300
    for words in ("5 minutes", "60 minutes", "no runtime", "&lt;b&gt;ann", "image/png"):
        assert words in page
    assert pd.read_csv(out / "jobs.csv")["user"].tolist() == ["<b>ann</b>", "'=1+1"]


@pytest.mark.filterwarnings("always")
def test_the_page_repeats_the_runs_notes(cli, log, tmp_path):
    cli("backfill", log, "--cores", 2, "-o", tmp_path / "out")
    assert "but the log recorded 3,600 s" in (tmp_path / "out/report.html").read_text()


def test_a_run_replaces_an_earlier_one_and_nothing_else(cli, refused, log, tmp_path):
    out = tmp_path / "out"
    cli("backfill", log, "--cores", 2, "-o", out)
    (out / "kept.csv").write_bytes((out / "partitions.csv").read_bytes())
    log.write_text(LOG.replace("partition", "colour"))
    cli("backfill", log, "--cores", 2, "-o", out)
    assert {file.name for file in out.glob("*.csv")} == {"jobs.csv", "users.csv", "kept.csv"}
    (out / "jobs.csv").write_text("mine")
    assert "edited since" in refused("backfill", log, "--cores", 2, "-o", out)
    assert (out / "jobs.csv").read_text() == "mine"
    assert "Name a folder" in refused("backfill", log, "-o", log)


@pytest.mark.parametrize(
    "command",
    [
        "consolidate planetlab/day01 --traces synthetic",
        "admit --days 1 --runs 2",
        "prefer gavel --traces synthetic --tasks 10",
        "place google-2011 --traces synthetic",
        "schedule wfinstances --traces synthetic",
    ],
)
def test_every_study_has_a_page(cli, tmp_path, command):
    cli(*command.split(), "-o", tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "Synthetic data" in page
    assert list(setup_in(page)) == ["Machine", "Scheduler", "Records"]
    assert (tmp_path / "timeline.png").exists()
    assert list(tmp_path.glob("*.csv"))


def test_the_timeline_conserves_work(log):
    result = schedlab.simulate("backfilling", log, cores=2)
    in_use, waiting = schedlab.plot_timeline(result).axes
    assert [line.get_ydata().mean() * 7800 for line in in_use.lines[:2]] == pytest.approx(
        [2400] * 2
    )
    assert [line.get_ydata().mean() * 7800 for line in waiting.lines] == pytest.approx([600, 7200])


def test_a_sweeps_page_has_no_empty_interval(log, tmp_path):
    (tmp_path / "e.yaml").write_text(
        "study: backfilling\ntraces: [log.csv]\nbaseline: a\n"
        "policies: {a: {cores: 2}, b: {cores: 4}}\n"
    )
    schedlab.run_experiment(tmp_path / "e.yaml", tmp_path / "out", cores=1)
    page = (tmp_path / "out/report.html").read_text()
    assert "-300<" in page
    assert "[n/a" not in page

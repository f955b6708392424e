"""`benchmark`, on a toy whose frontier is known.

Every job of a window runs for the same time, and requests 100 s. A prediction below the runtime is
corrected, which is the service; the accuracy is the objective.
"""

import json
import math
import re
import warnings
from dataclasses import replace

import pandas as pd
import pytest
import typst
from pytest import approx

import schedlab
from schedlab import Dial, Goal, InputError, Suite
from schedlab.backfilling.suite import SUITE
from schedlab.evidence.report import Report
from schedlab.experiments import suites
from schedlab.experiments.studies import NAMES, find
from schedlab.experiments.tuner import Search
from schedlab.experiments.tuning import TuningWarning
from schedlab.traces.tables import jobs

RUNS_S = range(41, 61)


def toy(windows=5):
    rows = pd.DataFrame({"run_s": [*RUNS_S] * windows}).assign(request_s=100, cores=1, user="ann")
    return jobs.clean("toy", "toy", rows.assign(submit_s=1000 * rows.index), cores=1)


def constant(job, seconds=100.0):
    return seconds


TOY = Suite(
    traces=[],
    goal=Goal("accuracy", "corrected_share", 0.25, maximize=["accuracy"]),
    rivals={"request": {"predictor": "request"}, "constant": {"predictor": Dial(constant, 30, 90)}},
    method_options=["predictor", "order"],
    unit="window",
    divide=lambda log: log.windows(log.records // len(RUNS_S)),
)


def run(suite=TOY, **arguments):
    return schedlab.benchmark("backfilling", toy(), suite=suite, processes=1, **arguments)


def share(job, part=1.0):
    return part * job.request_s


def test_one_policy_in_two_forms_ties_with_itself_at_equal_service():
    with warnings.catch_warnings(action="error"):
        found = run(predictor=share, dial=(0.2, 1))
    table = found.table.set_index("method")
    assert (found.rival, found.ratio.value) == ("constant", approx(1, abs=0.01))
    assert table.loc["share", "corrected_share"] <= 0.25 + 1e-9
    assert table.loc["request", ["rank", "accuracy"]].tolist() == [3, approx(0.505)]
    assert found.tuned_on == ["toy/window 1", "toy/window 2"]
    assert set(found.runs["trace"]) == {f"toy/window {n}" for n in (3, 4, 5)}


@pytest.mark.parametrize(
    ("dial", "note"),
    [((0.3, 0.5), "is 0.5 at best"), ((0.7, 1), "is 0 where its dial ends. Widen the dial")],
)
def test_a_curve_that_does_not_reach_the_level_is_reported_and_not_ranked(dial, note):
    with pytest.warns(TuningWarning, match=note):
        found = run(predictor=share, dial=dial)
    facts = found.describe()
    assert math.isnan(facts["ratio"]) and facts["rival"] == "constant"
    assert (facts["methods"][-1]["method"], facts["methods"][-1]["rank"]) == ("share", None)
    assert note in repr(found) and note in found.latex()
    assert "off the level of service" in [text.get_text() for text in found.figure().axes[0].texts]


def test_the_search_finds_an_inner_optimum_and_drops_hopeless_variants():
    tuner, goal = (
        schedlab.Tuner("backfilling", toy(1), cores=1),
        Goal("accuracy", maximize=["accuracy"]),
    )
    method = {"predictor": [Dial(constant, 45, 1000), Dial(share, 0.9, 1)]}
    found = tuner.search({"mine": method}, [goal])["mine"]
    [(function, seconds)] = [each["predictor"] for each in found.frontier(goal)]
    best = max(tuner.run({"all": {"predictor": [(constant, s) for s in RUNS_S]}})["accuracy"])
    assert function is constant and 45 < seconds < 60
    assert found.means["accuracy"].max() == approx(best, rel=0.01)
    assert sum(each["predictor"][0] is share for each in found.settings) == 4
    assert not any(each.at_edge for each in found.parameters[0])


def test_one_entry_reaches_the_table_the_figure_and_the_paper(tmp_path, root):
    entry = {"new *one*": {"predictor": Dial(share, 0.2, 1), "order": ["fcfs", "sjbf"]}}
    found = run(replace(TOY, rivals={**TOY.rivals, **entry}))
    report = Report("02-backfilling", {}, "default", tmp_path)
    report.benchmark(found)
    report.finish()
    folder = tmp_path / "backfilling"
    assert "new *one*" in pd.read_csv(folder / "tables/benchmark.csv")["method"].tolist()
    assert "new *one*" in (folder / "figures/benchmark.svg").read_text()
    for study in NAMES:
        assert "#ranking(r" in (root / f"paper/supplement/{study}.typ").read_text()

    (tmp_path / "results").mkdir()
    (tmp_path / "results/index.json").write_text('{"references": []}')
    folder.rename(tmp_path / "results/backfilling")
    (tmp_path / "lib.typ").write_text((root / "paper/lib.typ").read_text())
    (tmp_path / "a.typ").write_text('#import "lib.typ": *\n#ranking(results("backfilling"))[Ranks]')
    assert "new *one*" in typst.query(str(tmp_path / "a.typ"), "table")


def test_the_longest_wait_of_any_judged_window_stands_beside_the_rank(tmp_path):
    # Each window has two jobs on one core, so the second waits for as long as the first runs.
    days = pd.Series([9, 9, 1, 4, 2]).repeat(2).to_numpy()
    rows = pd.DataFrame({"run_s": days * 86400, "request_s": days * 86400, "cores": 1})
    log = jobs.clean("toy", "toy", rows.assign(submit_s=rows.index // 2 * 2e6), cores=1)
    suite = replace(SUITE, rivals={"EASY": {}}, divide=lambda log: log.windows(5))
    found = schedlab.benchmark("backfilling", log, suite=suite, processes=1, output=tmp_path / "o")
    facts = json.loads((tmp_path / "o/benchmark.json").read_text())
    assert facts["beside"] == {"max_wait_s": "max"}
    assert facts["methods"][0]["max_wait_s"] == found.table["max_wait_s"][0] == 4 * 86400
    assert found.in_words()["Longest wait (days)"].tolist() == ["4"]
    report = Report("02-backfilling", {}, "default", tmp_path)
    report.benchmark(found)
    report.finish()
    files = ("o/report.html", "o/benchmark.tex", "backfilling/summary.json")
    for text in (repr(found), *((tmp_path / name).read_text() for name in files)):
        assert "Longest wait (days)" in text and "The longest wait is the largest over" in text
        assert "The goal is the lowest mean bounded slowdown." in text

    mean = replace(found, suite=replace(suite, beside={"max_wait_s": "mean"}))
    assert mean.in_words()["Longest wait (days)"].tolist() == ["2.33"]
    as_goal = replace(found, suite=replace(suite, goal=Goal("max_wait_s")))
    assert as_goal.table["max_wait_s"][0] == approx(2 * 86400)
    assert suites.key_of(suite, "EASY", 0) == suites.key_of(replace(suite, beside={}), "EASY", 0)


@pytest.mark.parametrize(
    ("beside", "fault"),
    [
        ({"max_wait": "max"}, "max_wait_s"),
        ({"max_wait_s": "worst"}, "statistic"),
        ({"recorded_mean_wait_s": "max"}, "these runs have no metric"),
    ],
)
def test_a_bad_metric_beside_the_goal_is_refused(beside, fault):
    with pytest.raises(InputError, match=fault):
        run(replace(TOY, beside=beside))


def test_headings_and_captions_have_the_studys_labels():
    found = run()
    assert "Accuracy of predictions" in found.in_words()
    assert found.figure().axes[1].get_ylabel() == "Accuracy of predictions"
    assert "highest accuracy of predictions, with corrected share at most 0.25" in found.notes()[0]


def test_shipped_settings_are_used_only_for_what_they_were_tuned_for(tmp_path, monkeypatch):
    def tuned(*traces, **arguments):
        searched.clear()
        found = schedlab.benchmark("backfilling", *traces, suite=suite, processes=1, **arguments)
        return found, set(searched)

    def search(self, methods, goals):
        searched.extend(methods)
        return real_search(self, methods, goals)

    searched, real_search = [], schedlab.Tuner.search
    monkeypatch.setattr(schedlab.Tuner, "search", search)
    monkeypatch.setattr(suites, "rivals_file", lambda _: tmp_path / "rivals.json")
    suite = replace(SUITE, traces=[toy()], rivals={n: SUITE.rivals[n] for n in ("EASY", "EASY+")})
    first, names = tuned()
    assert names == {"EASY", "EASY+"}
    schedlab.core.files.write_json(tmp_path / "rivals.json", first.rival_settings)
    again, names = tuned()
    assert names == set()
    assert again.in_words(timed=False).equals(first.in_words(timed=False))
    assert tuned(toy())[1] == tuned(load=2)[1] == tuned(retune=True)[1] == {"EASY", "EASY+"}
    suite.rivals["EASY+"] = {"predictor": Dial("tsafrir", 1, 5)}
    assert tuned()[1] == {"EASY+"}


def test_shipping_keeps_the_winner_of_a_tie(tmp_path, monkeypatch):
    monkeypatch.setattr(suites, "rivals_file", lambda _: tmp_path / "rivals.json")
    suite = replace(SUITE, goal=Goal("cost", "harm", 1), rivals={"tied": {"x": [1, 2]}})
    search = Search([{"x": 1}, {"x": 2}], pd.DataFrame({"cost": 5.0, "harm": [0.0, 0.0]}), [[]])
    stored = suites.to_ship(suite, 0, {"tied": search})
    schedlab.core.files.write_json(tmp_path / "rivals.json", stored)
    shipped = suites.shipped("backfilling", suite, 0)["tied"]
    assert shipped.frontier(suite.goal) == search.frontier(suite.goal) == [{"x": 1}]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("def guess(job, part=1.0):\n    return part * job.request_s")
    toy().table.assign(submit_s=range(100)).to_csv("log.csv", index=False)
    return tmp_path


@pytest.mark.filterwarnings("ignore")
def test_the_command_on_a_users_own_log(files, cli, refused):
    command = ["benchmark", "backfilling", "log.csv", "--cores", 2, "--processes", 1, "-o", "out"]
    facts = cli(*command, "--predictor", "mine.py:guess", "--dial", "0.1..1", "--name", "<b>=x")
    methods = {each["method"]: each for each in facts["methods"]}
    assert set(methods) == {"<b>=x", *SUITE.rivals} and facts["units"] == 6
    ours, theirs = (methods[name]["mean_bounded_slowdown"] for name in ("<b>=x", facts["rival"]))
    assert facts["ratio_low"] <= facts["ratio"] == approx(ours / theirs)
    assert all(each["simulate_s"] > 0 for each in methods.values())
    page = (files / "out/report.html").read_text()
    assert "&lt;b&gt;=x" in page and "<b>=x" not in page
    assert json.loads((files / "out/benchmark.json").read_text())["rival"] == facts["rival"]
    (files / "out/benchmark.tex").write_text("edited")
    assert "edited since" in refused(*command)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--dial 1..2", "give one policy"),
        ("--predictor mine.py:guess --dial 6", "not a range"),
        ("--predictor mine.py:guess --dial 6..1", "from a lower number"),
        ("--predictor mine.py:guess:0.5 --dial 0..1", "leave out the value that is tuned"),
        ("--predictor request --dial 1..2", "takes no parameter"),
        ("--predictor trust --dial 0..2", "needs a number from 0 to 1"),
        ("--predictor mine.py:gues", "gues"),
        ("--predictor trust --level 3", "a limit on service"),
        ("log.csv --tune-on log.csv --cores 2", "in both"),
    ],
)
def test_mistakes_wait_for_no_run(files, refused, monkeypatch, arguments, message):
    monkeypatch.delattr(schedlab.Tuner, "search")
    assert re.search(message, refused("benchmark", "backfilling", *arguments.split()))


def test_a_method_cannot_bring_its_own_machine():
    with pytest.raises(InputError, match="cores: all methods share it"):
        run(methods={"rich": {"predictor": "request", "cores": 100}})


@pytest.mark.parametrize("study", NAMES)
def test_a_suite_has_a_place_for_every_kind_of_policy(study):
    record, declared = find(study), suites.suites_of(study)
    policies = {each.name for each in record.decisions}
    assert policies <= {option for suite in declared for option in suite.method_options}
    for suite in declared:
        assert suites.options_in(record, suite.rivals) <= set(suite.method_options)


def test_an_edge_is_reported_though_each_step_towards_it_gains_little():
    goal = Goal("accuracy", maximize=["accuracy"])
    tuner = schedlab.Tuner("backfilling", toy(1), cores=1)
    found = tuner.search({"mine": {"predictor": Dial(constant, 90, 99)}}, [goal])["mine"]
    assert [(each.best, each.at_edge) for each in found.parameters[0]] == [(90, True)]

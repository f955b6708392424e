"""One idea has one option name in every study, and a study's own name for it works too."""

import pytest

import schedlab
from schedlab.experiments.studies import find

CASES = [
    ("admission", "cores", "capacity", 77),
    ("consolidation", "placement", "place", "thrifty"),
    ("green", "placement", "policy", "best-fit"),
    ("workflows", "order", "policy", "heft"),
]


@pytest.mark.parametrize(("study", "common", "own", "value"), CASES)
def test_both_names_set_and_read_one_option(study, common, own, value):
    options = find(study).options
    assert options(**{common: value}) == options(**{own: value}) != options()
    assert getattr(options(**{own: value}), common) == value
    assert options().model_copy(update={common: value}) == options(**{own: value})
    with pytest.raises(schedlab.InputError, match=f"{common} and {own} are the same option"):
        options(**{common: value, own: value})


@pytest.mark.parametrize("name", ["cores", "capacity"])
def test_tables_and_messages_keep_the_name_that_was_given(cli, name):
    runs = schedlab.sweep("admission", None, {name: [50, 500], "days": 1}, cores=1)
    assert runs[name].tolist() == [50, 500]
    assert cli("admit", f"--{name}", 50, "--days", 1)["utilization"] == runs["utilization"][0]
    with pytest.raises(schedlab.InputError, match=f"^{name}: should be"):
        schedlab.simulate("admission", **{name: 0})

"""Every public function documents its parameters, and has an example that runs."""

import doctest
import inspect
import re
from pathlib import Path

import pandas as pd
import pytest

import schedlab

NAMED = [getattr(schedlab, name) for name in dir(schedlab)]
PACKAGES = [schedlab, *filter(inspect.ismodule, NAMED)]
PUBLIC = [getattr(package, name) for package in PACKAGES for name in package.__all__]
FUNCTIONS = {f"{f.__module__}.{f.__name__}": f for f in PUBLIC if inspect.isfunction(f)}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_parameters_and_example(name, tmp_path, monkeypatch):
    function, text = FUNCTIONS[name], inspect.getdoc(FUNCTIONS[name])
    listed = text.partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    documented = re.findall(r"\w+", " ".join(re.findall(r"^\S.*", listed, re.M)))
    assert documented == list(inspect.signature(function).parameters)

    monkeypatch.chdir(tmp_path)
    names = inspect.unwrap(function).__globals__ | {"schedlab": schedlab, "pd": pd, "Path": Path}
    example = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed

import gc
import json
import os
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from schedlab.cli.main import main

MIRROR = os.environ.get("SCHEDLAB_MIRROR")

gc.set_threshold(200_000)  # as in the command; frequent collections slow compiling

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files with slow tests go first and small files last, so that all workers end together."""
    slow = Counter(item.path for item in items if item.get_closest_marker("slow"))
    sizes = Counter(item.path for item in items)
    items.sort(key=lambda item: (-slow[item.path], -sizes[item.path]))


def pytest_runtest_setup(item):
    if item.get_closest_marker("real") and not MIRROR:
        pytest.skip("set SCHEDLAB_MIRROR to run the tests on real traces")


@pytest.fixture(scope="session", autouse=True)
def offline(tmp_path_factory):
    """No test reaches the internet or touches the checkout's data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCHEDLAB_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("SCHEDLAB_MIRROR", MIRROR or str(tmp_path_factory.mktemp("empty-mirror")))
        patch.setenv("MPLBACKEND", "agg")
        yield


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, and return its path."""

    def save(content, name="log.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def cli(capsys):
    """Run a command that should succeed, and return its JSON."""

    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return json.loads(printed.out)

    return run


@pytest.fixture
def refused(capsys):
    """Run a command that should be refused, and return its one line of explanation."""

    def run(*arguments):
        status = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1), printed
        return printed.err

    return run

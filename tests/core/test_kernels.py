import os
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.core.files import PACKAGE
from schedlab.core.kernel_cache import prune
from schedlab.experiments.studies import find

INNER = "from schedlab.core.kernels import kernel\n@kernel\ndef inner():\n    return {}\n"
OUTER = """
from schedlab.core.kernels import kernel
from schedlab.inner import inner
@kernel
def outer():
    return inner()
@kernel
def halve(number):
    return number // 2
"""


PROGRAM = """
import logging
logging.basicConfig(level=logging.INFO, format="%(message)s")
from schedlab.outer import outer
print(outer(), len(outer.stats.cache_hits))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Call a kernel of two files in a new process. Returns its answer, its cache hits and notes."""
    package = tmp_path / "schedlab"
    shutil.copytree(PACKAGE / "core", package / "core")
    (package / "__init__.py").touch()
    (package / "outer.py").write_text(OUTER)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def run(answer, program=PROGRAM):
        (package / "inner.py").write_text(INNER.format(answer))
        command = [sys.executable, "-B", "-c", program]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        return *map(int, done.stdout.split()), done.stderr

    return run


def test_the_cache_is_used_but_never_after_an_edit_in_another_file(run):
    note = "compiling the simulation. This is done once\n"
    assert [run(1), run(1), run(22)] == [(1, 0, note), (1, 1, ""), (22, 0, note)]


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(("files", "damage"), [("*.nbi", lambda b: b[:40]), ("*.nbc", flip_a_bit)])
def test_a_damaged_cache_is_compiled_again(run, tmp_path, files, damage):
    run(1)
    for file in (tmp_path / "cache").rglob(files):
        file.write_bytes(damage(file.read_bytes()))
    assert [run(1)[:2], run(1)[:2]] == [(1, 0), (1, 1)]


def test_a_cache_that_cannot_be_written_is_done_without(run, tmp_path):
    (tmp_path / "cache").touch()  # permissions would not stop root, but a file in the way does
    first, second = run(1), run(22)
    assert [first[:2], second[:2]] == [(1, 0), (22, 0)]
    assert "cannot be written to" in second[2]


def test_a_full_disk_is_done_without(run):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert [run(1, limit + PROGRAM)[:2], run(1)[:2], run(1)[:2]] == [(1, 0), (1, 0), (1, 1)]


RACE = """
import os, socket, time
from schedlab.outer import halve
(parents, childs), replace = socket.socketpair(), os.replace

def in_step(scratch, path):
    "Each has read the index before either writes it. Then one's index and the other's code last."
    if path.endswith(".nbi"):
        end = childs if child else parents
        end.send(b"."), end.recv(1)
    time.sleep({".nbi": 0.5 * child, ".nbc": 1.5 * (not child)}[path[-4:]])
    replace(scratch, path)

os.replace = in_step
child = os.fork() == 0
halve(7.0 if child else 7)
os._exit(0) if child else os.wait()
"""


def test_processes_that_compile_at_once_keep_their_code_apart(run):
    run(1, RACE)
    check = (
        "from schedlab.outer import halve as h\nprint(int(h(7.0)), h(9), len(h.stats.cache_hits))"
    )
    assert run(1, check) == (3, 4, 2, "")


def test_old_and_surplus_versions_are_pruned(tmp_path):
    days_unused = {"a-1": 0, "a-2": 1, "a-3": 2, "a-4": 3, "b-1": 29, "c-1": 31}
    for name, days in days_unused.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (time.time() - days * 86_400,) * 2)
    prune(tmp_path)
    assert {folder.name for folder in tmp_path.iterdir()} == {"a-1", "a-2", "a-3", "b-1"}


class Interrupt(Exception):
    pass


def long_run(study):
    """A trace and options for a short run, and those for one of many seconds."""
    if study == "admission":
        return (None, {"days": 1, "policy": "cantelli"}), (None, {"staleness": 0, "days": 9000})
    trace = schedlab.load(find(study).example.partition("/")[0], "synthetic").split()[0]
    if study == "backfilling":
        return (trace, {"backfill": "conservative"}), (trace, {"load": 1000})
    if study == "consolidation":
        return (trace, {}), (replace(trace, table=pd.concat([trace.table] * 30)), {"hosts": 24_000})
    return (trace, {"placement": dear}), (trace, {"placement": (dear, 20_000)})


def dear(candidate, steps=0):
    cost = candidate.free_cpu
    for _ in range(int(steps)):
        cost = np.cos(cost)
    return cost


@pytest.mark.parametrize("study", ["consolidation", "backfilling", "admission", "green"])
def test_a_signal_is_handled_while_a_kernel_runs(study):
    """A kernel that did not look would let the handler run only once, after it had returned."""
    (short, options), (long, more) = long_run(study)
    schedlab.simulate(study, short, **options)  # compiles
    places = Counter()

    def handle(_, frame):
        places[frame.f_code, frame.f_lasti] += 1
        if places[frame.f_code, frame.f_lasti] == 50:  # only a kernel's call lasts so long
            raise Interrupt

    usual = signal.signal(signal.SIGVTALRM, handle)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
    try:
        with pytest.raises(Interrupt):
            schedlab.simulate(study, long, **options | more)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)

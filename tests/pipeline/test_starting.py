"""Installing, and starting on NFS, on Apple silicon and on Windows, each by emulation."""

import errno
import fcntl
import os
import runpy
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from schedlab.core.files import locked


@pytest.fixture
def nfs(monkeypatch):
    """It refuses an exclusive lock on a file that is not open for writing."""
    granted = []

    def flock(file, operation):
        if not (file.writable() if operation & fcntl.LOCK_EX else file.readable()):
            raise OSError(errno.EBADF, "Bad file descriptor")
        granted.append(operation)

    monkeypatch.setattr(fcntl, "flock", flock)
    return granted


PYTHON = """#!/bin/sh
case "$*" in
*precompile) echo $$ > {0}/compiler.tmp; mv {0}/compiler.tmp {0}/compiler; {1};;
*"-r requirements.lock") until [ -e {0}/compiler ]; do sleep 0.01; done; {2};;
esac
"""


@pytest.fixture
def installer(root, tmp_path):
    """`ensure_installed` of a copy of ./run, whose compiler and longest pip are shell commands."""
    for name in ("run", "pyproject.toml", "requirements.lock"):
        shutil.copy(root / name, tmp_path)

    def installer(compiler="exec sleep 60", pip="true"):
        def create(environment, **_):
            (python := environment / "bin" / "python").parent.mkdir()
            python.write_text(PYTHON.format(tmp_path, compiler, pip))
            python.chmod(0o755)

        function = runpy.run_path(str(tmp_path / "run"))["ensure_installed"]
        function.__globals__["venv"] = SimpleNamespace(create=create)
        return function

    return installer


@pytest.fixture
def ensure_installed(installer):
    return installer()


@pytest.mark.parametrize(
    ("compiler", "pip"), [("exec sleep 60", "true"), ("false", "true"), ("exec sleep 60", "false")]
)
def test_only_pip_decides_when_and_how_the_install_ends(installer, tmp_path, compiler, pip):
    start = time.monotonic()
    with nullcontext() if pip == "true" else pytest.raises(SystemExit, match="pip failed"):
        installer(compiler, pip)()
    assert time.monotonic() - start < 30
    assert bool((tmp_path / ".venv" / "installed").read_text()) == (pip == "true")
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "compiler").read_text()), 0)


@pytest.mark.slow
def test_a_default_run_compiles_nothing_after_precompile():
    """Nothing else would notice a failure of that step, since ./run ignores it."""
    subprocess.run([sys.executable, "-m", "schedlab.pipeline", "precompile"], check=True)
    command = ["-m", "schedlab", "consolidate", "planetlab/day01", "--traces", "synthetic"]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    assert "energy_kwh" in done.stdout and "compiling" not in done.stderr


def test_nfs_grants_our_locks(nfs, ensure_installed, tmp_path):
    ensure_installed()
    ensure_installed()  # which has nothing to lock
    with locked(tmp_path / "one"), locked(tmp_path / "many", shared=True):
        assert len(nfs) == 3


def test_run_rebuilds_only_its_own_environment(ensure_installed, tmp_path):
    (package := tmp_path / ".venv" / "lib" / "mine").mkdir(parents=True)
    with pytest.raises(SystemExit, match="was not made by"):
        ensure_installed()
    assert package.exists()
    (tmp_path / ".venv" / "installed").write_text("other pins")
    ensure_installed()
    assert not package.exists()


@pytest.mark.parametrize("snakefile", ["Snakefile", "experiment.smk"])
def test_snakemake_needs_no_solver(root, snakefile, tmp_path, monkeypatch):
    from snakemake.cli import parse_args

    monkeypatch.chdir(tmp_path)
    for profile in ([], ["--profile", str(root / "profiles" / "slurm")]):
        assert parse_args(["-s", str(root / snakefile), *profile])[1].scheduler == "greedy"


@pytest.mark.parametrize(
    ("program", "code"),
    [
        ("run", "runpy.run_path('run', run_name='__main__')"),
        ("schedlab.exe", "from schedlab.cli.main import program"),
        ("-m", "runpy.run_module('schedlab')"),
        ("mine.py", "try: import schedlab\nexcept ImportError as error: sys.exit(str(error))"),
    ],
)
def test_windows_gets_one_message(root, program, code):
    windows = (
        "import pathlib, runpy, shutil, subprocess, sys, venv\n"
        f"sys.platform, sys.modules['fcntl'], sys.argv = 'win32', None, [{program!r}, 'x']\n"
    )
    command = [sys.executable, "-c", windows + code]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "WSL" in done.stderr) == (1, 1, True)

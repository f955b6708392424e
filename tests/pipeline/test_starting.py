"""Starting on NFS, on Apple silicon and on Windows, each by emulation."""

import errno
import fcntl
import runpy
import subprocess
import sys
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


@pytest.fixture
def ensure_installed(root, tmp_path):
    """That of a copy of ./run, which installs nothing."""
    (tmp_path / "run").write_bytes((root / "run").read_bytes())
    (tmp_path / "requirements.lock").write_text("")
    function = runpy.run_path(str(tmp_path / "run"))["ensure_installed"]
    function.__globals__.update(
        venv=SimpleNamespace(create=lambda *_, **__: None),
        subprocess=SimpleNamespace(run=lambda *_, **__: SimpleNamespace(returncode=0)),
    )
    return function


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

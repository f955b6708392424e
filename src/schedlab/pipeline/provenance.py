"""`run.json`: the commit and the machine that made a run's results, and what each job took."""

import json
import os
import platform
import subprocess
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd
import psutil
from llvmlite.binding import get_host_cpu_name

from schedlab.core.files import data_folder, write_json
from schedlab.core.sources import fingerprint

RUN = "run.json"


class Provenance:
    """The record of one run of the pipeline, begun when the run starts."""

    def __init__(self, cores: int | None) -> None:
        self._start = time.time()
        self._facts = {
            "commit": _git("rev-parse", "HEAD"),
            "uncommitted_changes": bool(_git("status", "--porcelain", "--untracked-files=no")),
            "started": datetime.now(UTC).isoformat(timespec="seconds"),
            "machine": {
                "system": f"{platform.system()} {platform.machine()}",
                "processor": get_host_cpu_name(),
                "cores": os.cpu_count(),
                "memory_gb": round(psutil.virtual_memory().total / 2**30),
                "python": platform.python_version(),
            },
            "snakemake_cores": cores,
        }
        self._cache_was_empty = not any((data_folder() / "runs").glob("*"))

    def write(self, results: Path, summaries: Iterable[str]) -> None:
        """Write `run.json`. If this run made no study's results, the earlier record stays."""
        made = [self._is_new(Path(summary)) for summary in summaries]
        if not any(made):
            return
        files = [*results.glob("logs/*.tsv"), *data_folder().glob("*/logs/*.tsv")]
        jobs = {file.stem: _measured(file) for file in sorted(files) if self._is_new(file)}
        # The system counts the CPU time of local jobs exactly, and that of a cluster's not at all.
        times = {
            "in_one_piece": all(made) and self._cache_was_empty,
            "wall_s": round(time.time() - self._start),
            "cpu_s": round(max(sum(os.times()[2:4]), sum(job["cpu_s"] for job in jobs.values()))),
        }
        write_json(
            results / RUN,
            {"version": 1, **self._facts, **times, "summaries": digest(results), "jobs": jobs},
        )

    def _is_new(self, file: Path) -> bool:
        return file.exists() and file.stat().st_mtime >= self._start


def recorded_cpu_s(results: Path) -> dict[str, float]:
    """The CPU time of each job of a recorded run, if there is one."""
    file = results / RUN
    jobs = json.loads(file.read_text(encoding="utf-8"))["jobs"] if file.exists() else {}
    return {name: job["cpu_s"] for name, job in jobs.items()}


def digest(results: Path) -> str:
    """A digest of the results, which shows whether they are still those of the recorded run."""
    return fingerprint(sorted(results.glob("*/summary.json")))


def _measured(benchmark: Path) -> dict[str, Any]:
    """A job's cost, from Snakemake's `benchmark` file. That samples, so its CPU time is too low."""
    row = pd.read_csv(benchmark, sep="\t", na_values="-").fillna(0).iloc[0]
    names = {"wall_s": "s", "cpu_s": "cpu_time", "memory_mb": "max_rss"}
    return {name: round(float(row[column]), 1) for name, column in names.items()}


def _git(*arguments: str) -> str | None:
    try:
        return subprocess.check_output(
            ["git", *arguments], text=True, stderr=subprocess.PIPE
        ).strip()
    except (OSError, subprocess.CalledProcessError):  # a copy from an archive has no commit
        return None

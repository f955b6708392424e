"""A Batsim workload: JSON with `nb_res`, `jobs` and `profiles`.

Only a delay, or a sequence of delays, has a runtime that does not depend on Batsim's platform.
"""

import math
import re
from functools import cache
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing.structured import json_content
from schedlab.traces.parsing.text import peek
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_DELAYS = ("delay", "DelayProfile")
_SEQUENCES = ("composed", "SequentialCompositionProfile")


def matches(path: Path) -> bool:
    start = peek(path).lstrip()
    return start.startswith("{") and bool(re.search(r'"(nb_res|subtime|profiles)"\s*:', start))


def read(path: Path) -> Trace:
    with json_content(path) as workload:

        @cache
        def run_s(name: str) -> float:
            profile = workload["profiles"][name]
            if profile["type"] in _SEQUENCES:
                return float(profile.get("repeat", 1)) * sum(map(run_s, map(str, profile["seq"])))
            return float(profile["delay"]) if profile["type"] in _DELAYS else math.nan

        rows = pd.DataFrame(
            {
                "job": str(job["id"]),
                "submit_s": float(job["subtime"]),
                "run_s": run_s(str(job["profile"])),
                "request_s": float(job.get("walltime", -1)),
                "cores": float(job["res"]),
                "user": str(job.get("user", "")),
            }
            for job in workload["jobs"]
        )
        cores = int(workload["nb_res"]) if "nb_res" in workload else None
    if rows.empty:
        raise InputError(f"{path}: no usable job (there are none)")
    if cores is not None and not 1 <= cores <= jobs.MAX_CORES:
        raise InputError(f"{path}: nb_res should be from 1 to {jobs.MAX_CORES:,}, not {cores}")
    if (on_platform := rows["run_s"].isna()).all():
        raise InputError(
            f"{path}: no job is a delay, so the runtimes depend on Batsim's platform. "
            "Run it in Batsim, and read the table of jobs that it writes"
        )
    faults = {"runtime depends on Batsim's platform": on_platform}
    return jobs.clean(str(path), "batsim", rows.set_axis(rows.index + 1), cores, faults=faults)

"""Gavel: training steps a second, by GPU type and job, in JSON.

An application is a job that has one GPU to itself, and a task is a thousand of its steps.
"""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing.structured import json_content
from schedlab.traces.parsing.text import peek
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

KIND = runtimes.KIND
_STEPS = 1000
_JOB = re.compile(r"\('(?P<name>.+)', (?P<gpus>\d+)\)")  # a printed Python tuple
_START = re.compile(r"""\s*\{\s*"[^"]*"\s*:\s*\{\s*"\('""")


def matches(path: Path) -> bool:
    return bool(_START.match(peek(path, 1024)))


def read(path: Path) -> Trace:
    with json_content(path) as document:
        alone = [
            (platform, key, float(entry["null"]))  # the other keys name a job that shares the GPU
            for platform, jobs in document.items()
            for key, entry in jobs.items()
        ]
    rows = []
    skipped: Counter[str] = Counter()
    for platform, key, rate in alone:
        job = _JOB.fullmatch(key)
        if not job or not 0 <= rate <= _STEPS / runtimes.SHORTEST_S:
            raise InputError(f"{path}: {key!r} on {platform!r} is not a job with a throughput")
        if platform.endswith("_unconsolidated"):
            skipped["job spread over servers"] += 1
        elif job["gpus"] != "1":
            skipped["job on several GPUs"] += 1
        elif rate == 0:
            skipped["job that cannot run there"] += 1
        else:
            rows.append((job["name"], platform, _STEPS / rate))
    table = pd.DataFrame(rows, columns=["application", "platform", "runtime_s"])
    return runtimes.trace(path, "gavel", table, dict(skipped))

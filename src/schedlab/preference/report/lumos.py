"""Lumos: Hadoop, Spark and Hive applications, timed on twelve types of VM in four clouds.

The data are those of the repository jind5182/lumos-dataset, which states no licence or paper. Its
1,142 files are too many to download by default, so `lumos.csv` is our summary of them: each run's
time, and where it was monitored its mean use of one node's CPU, memory and disk.
"""

import json
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from schedlab.core.files import write_text
from schedlab.traces import catalog, download
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

SUMMARY = Path(__file__).with_suffix(".csv")
_CREDIT = "# schedlab's summary of the Lumos dataset (github.com/jind5182/lumos-dataset)\n"
_COMMIT = "7f009da9228f2d5ef25294c8e2cc96d433274e31"
_VCPUS = {"g6.large": 2, "g6.2xlarge": 8}  # the other types have four


def load() -> Trace:
    """The applications that ran on every type of VM."""
    table = _runs().drop(columns="folder")
    types = table.groupby("application")["platform"].transform("nunique")
    whole = types == types.max()
    skipped = {"run of an application that lacks a type of VM": int((~whole).sum())}
    return runtimes.trace("lumos", "runtimes", table[whole], skipped)


def refit() -> None:
    """Download the runs that the summary lists, and make it again."""
    folders = _runs()[["platform", "folder"]].itertuples(index=False)
    table = pd.DataFrame(summarise(platform, folder) for platform, folder in folders)
    write_text(SUMMARY, _CREDIT + table.to_csv(index=False, float_format="%.5g"))


def summarise(platform: str, folder: str) -> dict[str, str | float]:
    """A `folder` is named like `hive_aggregationAVG_large` or `hadoop_dfsioe-read_large_2`."""
    framework, program, _, *run = folder.split("_")
    plain = program.partition("-")[0].rstrip("AVGMXINSU")
    variant = program.removeprefix(plain).lstrip("-")
    report = json.loads(_fetch(platform, folder, "report.json").read_bytes())
    row: dict[str, str | float] = {
        "application": f"{framework}/{plain}" + f" ({variant})" * bool(variant),
        "platform": platform,
        "folder": folder,
        "runtime_s": float(report["elapsed_time"]),
    }
    if run in ([], ["1"]):
        use = pd.read_csv(_fetch(platform, folder, "sar.csv")).mean(numeric_only=True)
        row["cpu_cores"] = (1 - use["%idle"] / 100) * _VCPUS.get(platform.partition("/")[2], 4)
        row["memory_gb"] = (use["kbmemused"] - use["kbbuffers"] - use["kbcached"]) / 1e6
        row["io_mb_per_s"] = (use["bread/s"] + use["bwrtn/s"]) * 512 / 1e6
    return row


def _runs() -> pd.DataFrame:
    return pd.read_csv(SUMMARY, comment="#")


def _fetch(platform: str, folder: str, name: str) -> Path:
    cloud, _, kind = platform.partition("/")
    step = "" if cloud == "aws" else "1 second/" if folder.startswith("hive") else "5 second/"
    address = quote(f"jind5182/lumos-dataset/{_COMMIT}/{cloud}/{step}{kind}/{folder}/{name}")
    urls = [f"https://raw.githubusercontent.com/{address}"]
    path = f"lumos-clouds/{platform}/{folder}/{name}"
    return download.fetch_file(catalog.File(path=path, sha256=None, urls=urls))

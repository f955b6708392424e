"""`schedlab sweep`."""

import argparse
import re
from pathlib import Path
from typing import Any

from schedlab.experiments.experiment import run_experiment


def _shard(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)/(\d+)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form I/N")
    return int(match[1]), int(match[2])


def configure(parser: argparse.ArgumentParser) -> None:
    text = "`schedlab new STUDY` writes one. In Python, help(schedlab.run_experiment) has its keys"
    parser.add_argument("experiment", metavar="EXPERIMENT.yaml", help=text)
    parser.add_argument(
        "-o", "--output", required=True, metavar="DIR", help="an interrupted sweep there goes on"
    )
    parser.add_argument(
        "--reuse", action="store_true", help="keep earlier runs of your own code, if it is the same"
    )
    parser.add_argument("--cores", type=int, help="(default: all)")
    parser.add_argument(
        "--shard", type=_shard, metavar="I/N", help="do only share I of N, from 0, and no report"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> dict[str, Any]:
    output, shard = Path(arguments.output), arguments.shard
    runs = run_experiment(
        arguments.experiment,
        output,
        cores=arguments.cores,
        progress=True,
        reuse=arguments.reuse,
        shard=shard,
    )
    facts = {"runs": len(runs), "synthetic": len(runs) > 0 and bool(runs["synthetic"].any())}
    if shard:
        return facts
    return facts | {"table": str(output / "runs.csv"), "report": str(output / "report.html")}

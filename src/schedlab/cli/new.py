"""`schedlab new`."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from schedlab.experiments.starter import write_starter
from schedlab.experiments.studies import NAMES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", metavar="STUDY", help=", ".join(NAMES))
    text = "for policy.py and experiment.yaml, which are never overwritten (default: this one)"
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, default=Path(), help=text)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> Any:
    folder = arguments.folder
    files, commands = write_starter(arguments.study, folder)
    if folder.resolve() != Path.cwd():
        commands = [f"cd {shlex.quote(str(folder))}", *commands]
    if arguments.json:
        return {"files": list(map(str, files)), "commands": commands}
    return "\n".join(
        [
            f"Wrote {' and '.join(map(str, files))}.",
            "Run the policy once, compare it with a baseline, and rank it among tuned rivals:",
            "",
            *(f"  {command}" for command in commands),
            "",
            "Without a network the traces are synthetic, and the benchmark takes longer, since it",
            f"tunes the rivals too. In Python, help(schedlab.{arguments.study}) says more.",
        ]
    )

"""The `schedlab` command. Only the chosen command's code is imported, so that it starts quickly."""

import argparse
import gc
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any, NoReturn

from schedlab import __version__
from schedlab.core.errors import InputError
from schedlab.core.notes import afresh

# Each command's module here, or else the study that it runs, and what it does.
COMMANDS = {
    "new": ("new", "write a policy and an experiment to start from"),
    "describe": ("describe", "say what a trace holds, and what was skipped"),
    "fit": ("fit", "fit a workload model to a trace"),
    "generate": ("generate", "generate a synthetic trace from a model"),
    "consolidate": ("consolidation", "consolidate a day's VMs onto few hosts"),
    "backfill": ("backfilling", "replay a batch log with backfilling"),
    "admit": ("admission", "admit deployments to a cluster"),
    "prefer": ("preference", "share platforms among many-task applications"),
    "place": ("green", "place a cluster trace's tasks to save energy"),
    "schedule": ("workflows", "schedule workflows, with or without an autoscaler"),
    "sweep": ("sweep", "run an experiment file, and report on it"),
    "benchmark": ("benchmark", "rank your policy among a study's tuned rivals, at equal service"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parser(chosen: str | None = None, study: str | None = None) -> argparse.ArgumentParser:
    parser = _Parser(prog="schedlab", description="Trace-driven datacenter scheduling.")
    parser.epilog = (
        "Start with `schedlab new backfilling mine`, which prints the next commands. "
        "Each command has its own --help. In Python, start with help(schedlab)."
    )
    parser.add_argument("--version", action="version", version=f"schedlab {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (target, summary) in COMMANDS.items():
        # Without abbreviations, a flag added later cannot break a script.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name != chosen:
            continue
        if name == "benchmark":  # its flags follow the study's name
            import_module("schedlab.cli.benchmark").configure(command, study)
            continue
        if target == name:
            import_module(f"schedlab.cli.{name}").configure(command)
        else:
            import_module("schedlab.cli.simulate").configure(command, target)
        command.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _note(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"schedlab: note: {message}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        arguments = _parser(*argv[:2]).parse_args(argv)
        # Whatever a user's policy prints must not end up in the JSON.
        with afresh(), redirect_stdout(sys.stderr):
            warnings.showwarning = _note
            facts = arguments.run(arguments)
    except InputError as error:
        print(f"schedlab: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"schedlab: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130

    from schedlab.core.files import to_json
    from schedlab.core.tables import facts_text

    show: Any = to_json if arguments.json else str if isinstance(facts, str) else facts_text
    print(show(facts), flush=True)
    return 0


def program() -> int:
    """`main`, in a process of its own."""
    gc.set_threshold(200_000)  # or collections during the imports take a third of a short run
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has ≤
    logging.basicConfig(format="schedlab: note: %(message)s")
    logging.getLogger("schedlab").setLevel(logging.INFO)
    try:
        status = main()
    except BrokenPipeError:  # the reader has gone, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    gc.freeze()  # nor is there a need to collect on the way out
    return status

"""`schedlab describe`, and the arguments of every command that takes a trace."""

import argparse
from pathlib import Path
from typing import Any

from schedlab.core.errors import InputError
from schedlab.experiments.loading import CHOICES, load
from schedlab.traces import catalog, formats
from schedlab.traces.trace import Trace


def add_trace(
    parser: argparse.ArgumentParser, optional: bool = False, of_vms: bool = False
) -> None:
    text = "a path, or a catalog name from `schedlab describe --help`"
    parser.add_argument("trace", metavar="TRACE", nargs="?" if optional else None, help=text)
    parser.add_argument("--format", help=f"if it cannot be told: {', '.join(formats.names())}")
    parser.add_argument(
        "--traces",
        choices=CHOICES,
        default="auto",
        help="for a catalog name: the real trace, a synthetic one, or (default) real if reachable",
    )
    if of_vms:
        text = "make one long trace of VMs that come in separate days"
        parser.add_argument("--continuous", action="store_true", help=text)


def trace_from(arguments: argparse.Namespace, kind: str | None = None) -> Trace:
    whole = getattr(arguments, "continuous", False)
    return load(
        arguments.trace, arguments.traces, format=arguments.format, kind=kind, continuous=whole
    )


def check_output(output: Path, source: str | Path) -> None:
    """Refuse to write over the input, or into its folder, where it would be read as part of it."""
    if Path(source).exists() and output.resolve().is_relative_to(Path(source).resolve()):
        raise InputError(f"{output}: this would change the input, {source}. Choose another path")


def configure(parser: argparse.ArgumentParser) -> None:
    add_trace(parser, of_vms=True)
    parser.epilog = f"The catalog has these traces: {', '.join(catalog.datasets())}."
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> dict[str, Any]:
    return trace_from(arguments).describe()

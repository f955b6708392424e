"""`schedlab fit`."""

import argparse
from pathlib import Path
from typing import Any

from schedlab.cli.describe import add_trace, check_output, trace_from
from schedlab.core.errors import InputError
from schedlab.workloads.framework import fit, without_names
from schedlab.workloads.models import check_model_path


def configure(parser: argparse.ArgumentParser) -> None:
    add_trace(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="MODEL.json")
    parser.add_argument(
        "--moldable",
        action="append",
        default=[],
        metavar="PROGRAM[=FRACTION]",
        help="assume that a program is moldable, with this parallel fraction or the one that its "
        "%%cpu suggests; may be repeated",
    )
    text = "store the names of the trace's file and of its common programs in the model"
    parser.add_argument("--keep-names", action="store_true", help=text)
    parser.set_defaults(run=run)


def _declaration(text: str) -> tuple[str, float | None]:
    program, given, fraction = text.partition("=")
    try:
        return program, float(fraction) if given else None
    except ValueError:
        raise InputError(f"moldable: {fraction!r} is not a fraction, such as 0.9") from None


def run(arguments: argparse.Namespace) -> dict[str, Any]:
    check_output(arguments.output, arguments.trace)
    check_model_path(arguments.output)
    declared = dict(map(_declaration, arguments.moldable))
    trace = trace_from(arguments)
    model = fit(trace, moldable=declared, keep_names=True)  # the printout may have them
    (model if arguments.keep_names else without_names(model, declared)).write(arguments.output)
    classes = model.parameters["classes"]
    return {
        **{
            key: trace.describe()[key]
            for key in ("trace", "kind", "synthetic", "records", "skipped")
        },
        "classes": len(classes),
        "moldable": {each["program"]: each["speed_up"] for each in classes if "speed_up" in each},
        "output": str(arguments.output),
    }

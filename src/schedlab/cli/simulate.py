"""The commands that run one study. Their flags are the fields of the study's options."""

import argparse
import textwrap
import warnings
from functools import partial
from pathlib import Path
from typing import Any

from schedlab.cli.describe import add_trace, check_output, trace_from
from schedlab.core.policy.decisions import grouped
from schedlab.core.settings import choices
from schedlab.core.study import Study
from schedlab.experiments import folder
from schedlab.experiments.studies import find, simulate
from schedlab.traces.tables import vm_cpu

_COLUMN = 24  # where argparse starts an option's help


def configure(parser: argparse.ArgumentParser, name: str) -> None:
    study = find(name)
    add_trace(parser, study.trace_optional, study.kind == vm_cpu.KIND)
    add_options(parser, study)
    text = "write the run's tables there, with a page that sums it up"
    parser.add_argument("-o", "--output", type=Path, metavar="FOLDER", help=text)
    parser.set_defaults(run=partial(run, study))


def add_options(parser: argparse.ArgumentParser, study: Study) -> None:
    policies = {decision.name for decision in study.decisions}
    for option, field in study.options.model_fields.items():
        flag, text = f"--{option.replace('_', '-')}", field.description or ""
        text += "" if field.default is None else f" (default: {field.default})"
        common: dict[str, Any] = {"default": argparse.SUPPRESS, "help": text.replace("%", "%%")}
        if field.annotation in (bool, bool | None):
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, **common)
        else:
            words = ",".join(choices(field.annotation))
            shape = "POLICY" if option in policies else f"{{{words}}}" if words else None
            parser.add_argument(flag, metavar=shape, **common)
    parser.add_argument("--seed", type=int, default=0, help="for all randomness (default: 0)")
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = _policies_help(study)


def options_from(arguments: argparse.Namespace, study: Study) -> dict[str, Any]:
    names = study.options.model_fields
    return {name: value for name, value in vars(arguments).items() if name in names}


def _policies_help(study: Study) -> str:
    lines = [
        "A POLICY is NAME, FILE.py:FUNCTION or FILE.py:CLASS. Parameters follow a colon,",
        "as in mine.py:cautious:0.8 or mine.py:cautious:limit=0.8,window=3.",
        f"`schedlab new {study.name}` writes one to start from. In Python,",
        f"help(schedlab.{study.name}) explains what a policy sees, and each metric.",
    ]
    for names, declarations in grouped(study.decisions):
        flags = (f"--{name}" for name in names)
        lines += ["", f"policies of {' and '.join(flags)}:"]
        for each in declarations:
            text, first = f"{each.summary} Rule: {each.rule}.", f"  {each.usage} ".ljust(_COLUMN)
            lines += textwrap.wrap(text, 80, initial_indent=first, subsequent_indent=" " * _COLUMN)
    return "\n".join(lines)


def run(study: Study, arguments: argparse.Namespace) -> dict[str, Any]:
    given = options_from(arguments, study)
    # A mistake should not wait for a long trace to be read.
    options, output = study.options(**given), arguments.output
    if output:
        folder.check_outputs(output, folder.RUN)
        if arguments.trace is not None:
            check_output(output, arguments.trace)
    notes = _keep_notes()
    trace = None if arguments.trace is None else trace_from(arguments, study.kind)
    result = simulate(study.name, trace, seed=arguments.seed, **given)
    if not output:
        return result.describe()
    from schedlab.experiments.run_page import write_run  # matplotlib is slow to import

    write_run(output, study, trace, options, arguments.seed, result, list(notes))
    return result.describe() | {"report": str(output / "report.html")}


def _keep_notes() -> list[str]:
    """The warnings from now on, which are still shown. `main` puts things back as they were."""
    notes, show = [], warnings.showwarning

    def keep(message: Warning | str, *where: Any, **more: Any) -> None:
        notes.append(str(message))
        show(message, *where, **more)

    warnings.showwarning = keep
    return notes

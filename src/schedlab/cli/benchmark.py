"""`schedlab benchmark STUDY`. It has the flags of the study's own command."""

import argparse
import re
from functools import partial
from pathlib import Path
from typing import Any

from schedlab.cli.describe import check_output
from schedlab.cli.simulate import add_options, options_from
from schedlab.core.study import Study
from schedlab.experiments.benchmarking import benchmark
from schedlab.experiments.loading import CHOICES, load
from schedlab.experiments.studies import NAMES, find
from schedlab.experiments.suites import suites_of
from schedlab.traces import formats

_DIAL = re.compile(r"(?:([\w-]+)=)?(.+?)\.\.(.+)")


def _dial(text: str) -> dict[str, tuple[float, float]]:
    try:
        [(name, low, high)] = _DIAL.findall(text)
        return {name: (float(low), float(high))}
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a range, such as 0.5..6") from None


def configure(parser: argparse.ArgumentParser, chosen: str | None) -> None:
    studies = parser.add_subparsers(required=True, metavar="STUDY", help=", ".join(NAMES))
    for name in NAMES:
        command = studies.add_parser(name, allow_abbrev=False)
        if name == chosen:
            _configure_study(command, find(name))


def _configure_study(parser: argparse.ArgumentParser, study: Study) -> None:
    parser.description = "\n".join(
        f"Rank your method by {suite.goal}.\nThese make it: "
        + ", ".join(f"--{name.replace('_', '-')}" for name in suite.method_options)
        + ". Other options hold for all methods."
        for suite in suites_of(study.name)
    )
    add = parser.add_argument
    add("trace", metavar="TRACE", nargs="*", help="your own, on which the rivals are tuned afresh")
    text = "search your policy's parameter in this range. NAME picks an option or a parameter. "
    text += "A negative range is written --dial=-1..1"
    add("--dial", type=_dial, metavar="[NAME=]LOW..HIGH", help=text)
    add("--name", help="your method's, in the table and the figure")
    add("--level", type=float, help="another level of service than the suite's")
    add("--tune-on", nargs="+", metavar="TRACE", help="tune on these, and judge on every TRACE")
    add("--format", help=f"if it cannot be told: {', '.join(formats.names())}")
    text = "for catalog names: the real traces, synthetic ones, or (default) real if reachable"
    add("--traces", choices=CHOICES, default="auto", help=text)
    add("--processes", type=int, help="(default: one for each core)")
    add_options(parser, study)
    text = "write the table, as CSV and LaTeX, the figure, the runs and a page there"
    add("-o", "--output", type=Path, metavar="FOLDER", help=text)
    add("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=partial(run, study))


def run(study: Study, arguments: argparse.Namespace) -> Any:
    def loaded(specs: list[str] | None) -> Any:
        for spec in specs if specs and output else ():
            check_output(output, spec)
        how = {"format": arguments.format, "kind": study.kind}
        return [load(spec, arguments.traces, **how) for spec in specs] if specs else None

    output = arguments.output
    found = benchmark(
        study.name,
        loaded(arguments.trace),
        dial=arguments.dial,
        name=arguments.name,
        level=arguments.level,
        tune_on=loaded(arguments.tune_on),
        source=arguments.traces,
        seed=arguments.seed,
        output=output,
        processes=arguments.processes,
        **options_from(arguments, study),
    )
    report = {"report": str(output / "report.html")} if output else {}
    if arguments.json:
        return found.describe() | report
    return "\n".join([repr(found), *(f"The page is {page}" for page in report.values())])

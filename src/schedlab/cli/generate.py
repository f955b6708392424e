"""`schedlab generate`."""

import argparse
from pathlib import Path
from typing import Any

from schedlab.cli.describe import check_output
from schedlab.core.notes import warn
from schedlab.experiments.synthetic import model_path
from schedlab.traces import catalog
from schedlab.traces.tables import jobs
from schedlab.workloads.framework import check_swf_path, generate, parameters_of, write
from schedlab.workloads.models import Model


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file from `schedlab fit`, or a catalog name")
    add("-o", "--output", required=True, type=Path, help="an SWF file for jobs, a folder for VMs")
    add("--size", type=int, help="jobs or VM-days (default: as many as the model was fitted to)")
    add("--seed", type=int, default=0, help="for all randomness (default: 0)")
    add("--load", type=float, default=1, help="a factor on the rate of jobs, or on VMs' use")
    add("--days", type=int, help="in which jobs are submitted, or that share the VM-days")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> dict[str, Any]:
    name, output = arguments.model, arguments.output
    shipped = catalog.knows(name) and not Path(name).is_file()
    path = model_path(catalog.dataset(name)) if shipped else Path(name)
    check_output(output, path)
    model = Model.read(path)
    parameters_of(model, name)
    if model.kind == jobs.KIND:
        check_swf_path(output)
    trace = generate(
        model, arguments.size, seed=arguments.seed, load=arguments.load, days=arguments.days
    )
    write(trace, output)
    if "parallel_fraction" in trace.table:
        note = (
            "SWF has no field for speed-up, so moldable jobs are written as rigid. To replay them "
            "as moldable, simulate the trace that schedlab.workloads.generate returns"
        )
        warn(note)
    facts = {"kind": trace.kind, "synthetic": True, "records": trace.records}
    return {"model": name, **facts, "seed": arguments.seed, "output": str(output)}

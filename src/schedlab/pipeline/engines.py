"""The step that compiles a study's engine, by small runs whose results `verify` compares.

They come before the study's other jobs, which would otherwise all compile the same kernels. They
are too short for rounding to grow into another schedule, so they show a change of the engine that
the claims' intervals would hide.
"""

import warnings
from dataclasses import replace

import pandas as pd

from schedlab.core.errors import RunWarning
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.tables import write_csv
from schedlab.experiments import suites
from schedlab.experiments.dials import variants
from schedlab.experiments.studies import find
from schedlab.experiments.tuner import Tuner
from schedlab.traces.tables import jobs, vm_cpu

# How many rows a small run takes, for the kinds of trace whose long runs are chaotic.
_ROWS = {vm_cpu.KIND: 40, jobs.KIND: 1000}
# Further options to run with: claims rest on them, but no suite uses them.
_ALSO = {"consolidation": {"semantics": "cloudsim"}}


def engine(name: str, source: str, output: str) -> None:
    """Run each variant of each rival once, in the middle of its dial."""
    warnings.simplefilter("ignore", RunWarning)
    study, tables = find(name), []
    for suite in suites.suites_of(name):
        trace = suites.divided(study, suite, None, None, source, 0)[0].traces[0]
        if trace and trace.kind in _ROWS:
            trace = replace(trace, table=trace.table[: _ROWS[trace.kind]])
        methods = {}
        for rival, method in suite.rivals.items():
            own = variants(study, method, dict(suite.options), PolicyFiles())
            methods[rival] = [each.at(each.first_values()[:2][-1]) for each in own]
        if also := _ALSO.get(name):
            methods |= {
                f"{n}, {also}": [each | also for each in some] for n, some in methods.items()
            }
        runs = Tuner(name, trace, options=suite.options, cores=1).run(methods)
        metrics = [metric for metric in study.metrics if metric in runs]
        tables.append(runs[["synthetic", "method", "setting", *metrics]])
    write_csv(output, pd.concat(tables))

import pandas as pd
import pytest

import schedlab
from schedlab.traces.tables import jobs


@pytest.fixture(scope="session")
def log():
    """Make a trace of (submit_s, run_s, request_s, cores) rows, and any further columns."""

    def make(machine, rows, **columns):
        table = pd.DataFrame(rows, columns=["submit_s", "run_s", "request_s", "cores"])
        return jobs.clean("toy", "toy", table.assign(**columns), machine)

    return make


@pytest.fixture(scope="session")
def schedule():
    """Simulate a trace, and return the table of its jobs."""
    return lambda trace, **options: schedlab.simulate("backfilling", trace, **options).tables[
        "jobs"
    ]

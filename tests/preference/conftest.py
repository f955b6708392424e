import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.traces.tables import runtimes


@pytest.fixture(scope="session")
def run():
    """Simulate {application: {platform: a runtime or samples}}, on {platform: its settings}."""

    def simulate(seconds, platforms=None, **options):
        rows = [
            (application, platform, float(sample))
            for application, row in seconds.items()
            for platform, samples in row.items()
            for sample in np.atleast_1d(samples)
        ]
        table = pd.DataFrame(rows, columns=["application", "platform", "runtime_s"])
        if platforms:
            options["platforms"] = {"platforms": [{"name": k, **v} for k, v in platforms.items()]}
        return schedlab.simulate("preference", runtimes.trace("toy", "toy", table), **options)

    return simulate

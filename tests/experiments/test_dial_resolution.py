import pandas as pd

import schedlab
from schedlab.traces.tables import jobs


def share(job, factor=1.0):
    return factor * job.request_s


def test_a_search_stops_at_its_dials_resolution():
    rows = pd.DataFrame({"submit_s": [0], "run_s": 30, "request_s": 100, "cores": 1})
    tuner = schedlab.Tuner("backfilling", jobs.clean("toy", "toy", rows, 1), cores=1)
    methods = {
        name: {"predictor": schedlab.Dial(share, 0.25, 0.75, resolution=resolution)}
        for name, resolution in {"fine": 0, "coarse": 0.5}.items()
    }
    found = tuner.search(methods, [schedlab.Goal("accuracy", maximize=["accuracy"])])
    assert len(found["fine"].settings) > len(found["coarse"].settings) == 3

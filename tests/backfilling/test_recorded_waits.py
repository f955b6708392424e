"""The shares of two real logs' recorded waits that `docs/clusters.md` gives."""

import os
from pathlib import Path

import pytest

import schedlab

pytestmark = [
    pytest.mark.real,
    pytest.mark.filterwarnings("ignore::schedlab.core.errors.RunWarning"),
]

BUFFALO, MASON = "sacct/micro-cluster/slurm_acct.out", "iu-mason/Mason-Oct-Dec-AcctFiles.tbz"
WEIGHTS = {"size": 200_000, "age": 50_000, "fair_share": 50_000}
PRIORITY = {"priority": WEIGHTS | {"max_age_days": 5 / 24, "half_life_days": 4 / 24}}


def machine(*nodes):
    return {"partitions": [{"name": "all", "nodes": list(nodes)}]}


TEN_NODES = machine(
    {"count": 8, "cores": 12, "memory_mb": 48_000},
    {"cores": 12, "gpus": 2, "memory_mb": 48_000},
    {"cores": 12, "memory_mb": 512_000},
)


@pytest.mark.parametrize(
    ("path", "options", "shares"),
    [
        (BUFFALO, {"cores": 120}, [0.28, 0.28]),
        (BUFFALO, {"cluster": TEN_NODES}, [0.32, 0.40]),
        (BUFFALO, {"cores": 120, "cluster": PRIORITY}, [0.53, 0.77]),
        (BUFFALO, {"cluster": TEN_NODES | PRIORITY}, [0.51, 0.75]),
        (MASON, {"cores": 576}, [0.08, 0.08]),
        (MASON, {"cluster": machine({"count": 18, "cores": 32, "memory_mb": 2**19})}, [0.11, 0.10]),
    ],
)
def test_the_share_of_the_recorded_mean_wait(path, options, shares):
    log = schedlab.load(Path(os.environ["SCHEDLAB_MIRROR"], path))
    for backfill, share in zip(("easy", "conservative"), shares, strict=True):
        metrics = schedlab.simulate("backfilling", log, backfill=backfill, **options).metrics
        assert round(metrics["mean_wait_s"] / metrics["recorded_mean_wait_s"], 2) == share

"""How close a model comes to held-out data, with intervals that cover its seeds."""

from itertools import product

import pandas as pd

from schedlab.evidence.intervals import Estimate, mean_interval
from schedlab.workloads.assessment import Split, assess, excess_distance, naive
from schedlab.workloads.framework import generate
from schedlab.workloads.models import Model

_MAX_DRAWS = 20  # how many small samples are drawn, at most, for each large one


def distances(
    model: Model, split: Split, sizes: dict[str, int], seed: int, draws: int = 1
) -> pd.DataFrame:
    """The table of `assess` for the two baselines, and for samples of each of the named `sizes`.

    Every held-out piece meets samples from seeds of its own, counting from `seed`. The largest size
    is drawn `draws` times and a smaller one more often. The column `draw` numbers the samples.
    """
    baselines = {"training": split.training, "naive": naive(split.training, seed)}
    tables = [assess(split.units, baselines).assign(draw=0)]
    for name, size in sizes.items():
        own_draws = range(draws * min(max(sizes.values()) // size, _MAX_DRAWS))
        for own_seed, (draw, unit) in enumerate(product(own_draws, split.units), seed):
            sample = generate(model, size, seed=own_seed)
            tables.append(assess([unit], {name: sample}).assign(draw=draw))
    return pd.concat(tables, ignore_index=True)


def excess(table: pd.DataFrame, candidate: str) -> Estimate:
    """`excess_distance` over the training data, for one trace's table of `distances`.

    The unit is the held-out piece, with the mean of its draws.
    """
    training = table[table["candidate"] == "training"]
    by_draw = [
        excess_distance(pd.concat([rows, training]), candidate, "training")
        for _, rows in table[table["candidate"] == candidate].groupby("draw")
    ]
    return mean_interval(pd.concat(by_draw, axis=1).mean(axis=1))

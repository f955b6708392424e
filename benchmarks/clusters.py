"""Speed of the engine for a cluster, and of stepping it."""

import time
import warnings
from functools import partial

import gymnasium
import numpy as np
import pandas as pd
from harness import best_of, show

import schedlab
import schedlab.environments

PRIORITY = {"age": 1000, "size": 1000, "fair_share": 10_000}


def seconds(trace, **options):
    return best_of(partial(schedlab.simulate, "backfilling", trace, **options), 1)


def gpu_nodes(count, gpus):
    return {"partitions": [{"name": "gpu", "nodes": [{"count": count, "gpus": gpus}]}]}


def many_users(jobs=300_000, users=20_000, cores=4096, load=0.95):
    """Synthetic: Poisson arrivals, and any user as likely as another."""
    rng = np.random.default_rng(0)
    run_s, width = rng.lognormal(7.5, 1.3, jobs).clip(1, 86_400), 2 ** rng.integers(8, size=jobs)
    gaps_s = rng.exponential((run_s * width).mean() / cores / load, jobs)
    columns = {"submit_s": gaps_s.cumsum(), "run_s": run_s, "request_s": 2 * run_s, "cores": width}
    return schedlab.load(pd.DataFrame(columns | {"user": rng.integers(users, size=jobs)}))


def array(jobs=10_000):
    """Synthetic: one user's array, all submitted at once, and one job of another user."""
    run_s, user = np.random.default_rng(0).uniform(500, 1000, jobs), ["b", *"a" * (jobs - 1)]
    columns = {"submit_s": 0, "run_s": run_s, "request_s": 1000, "cores": 1, "user": user}
    return schedlab.load(pd.DataFrame(columns))


def steps_a_second(steps=30_000):
    env = gymnasium.make("schedlab/Backfilling-v0", trace="kth-sp2")
    env.reset(seed=0)
    start = time.process_time()
    for _ in range(steps):
        if env.step(0)[2]:
            env.reset()
    return steps / (time.process_time() - start)


def main():
    warnings.simplefilter("ignore")
    philly = schedlab.load("philly", "real")
    for count, placement in ((300, "first-fit"), (300, "best-fit"), (150, "best-fit")):
        took = seconds(philly, cluster=gpu_nodes(count, 8), placement=placement)
        goal = "2 s" if count == 300 else ""
        show(f"Philly on {count} nodes of 8 GPUs, EASY, {placement}", f"{took:.2f} s", goal)
    curie = schedlab.load("cea-curie", "real")
    for backfill in ("easy", "conservative"):
        took = seconds(curie, cluster={}, backfill=backfill)
        show(f"CEA-Curie as a cluster file's pool, {backfill}", f"{took:.2f} s")
    crowd = many_users()
    for algorithm in ("fair-tree", "classic"):
        took = seconds(crowd, cores=4096, cluster={"priority": PRIORITY | {"algorithm": algorithm}})
        show(f"300,000 synthetic jobs of 20,000 users, {algorithm}", f"{took:.1f} s", "10 s")
    took = seconds(array(), cores=100, cluster={"priority": PRIORITY})
    show("A synthetic array of 10,000 jobs on 100 cores, fair share", f"{took:.2f} s", "1 s")
    show("Steps of `Backfilling-v0` on KTH-SP2", f"{steps_a_second():,.0f} a second", "10,000")


if __name__ == "__main__":
    main()

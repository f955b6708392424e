"""Each engine's first run, which compiles it, from the command's start to its exit."""

import os
import subprocess
import tempfile
import time

from harness import show

COMMANDS = [
    "consolidate planetlab/20110303",
    "backfill kth-sp2",
    "backfill kth-sp2 --backfill conservative",
    "admit --policy cantelli:0.1",
    "place google-2011",
    "prefer gavel",
    "schedule wfinstances",
]


def seconds(command, **environment):
    start = time.perf_counter()
    arguments = ["schedlab", *command.split()]
    subprocess.run(arguments, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


def main():
    for command in COMMANDS:
        seconds(command)  # prepares the trace
        with tempfile.TemporaryDirectory() as empty:  # the variable moves the cache on Linux
            first, second = (seconds(command, XDG_CACHE_HOME=empty) for _ in range(2))
        show(f"`schedlab {command}`", f"{first:.1f} s, then {second:.1f} s", "15 s")


if __name__ == "__main__":
    main()

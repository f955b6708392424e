"""The loop that is compiled around a placement policy."""

import math
import os
import subprocess
import sys

import schedlab

RUN = """
import sys, schedlab
day = schedlab.load("planetlab/day01", "synthetic")
for name in sys.argv[1:]:
    print(schedlab.simulate("consolidation", day, placement=name).metrics["energy_kwh"])
"""
COMPILE = """
import sys
from schedlab.consolidation import policies, replay
replay._compile(replay.load_policy(sys.argv[1], policies.PLACEMENT))
"""


def test_policies_that_separate_processes_compiled_stay_apart(tmp_path):
    def python(*arguments):
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
        command = [sys.executable, "-c", *arguments]
        return subprocess.check_output(command, env=environment, text=True).split()

    names = ["thrifty", "first-fit"]
    for name in names:
        python(COMPILE, name)
    day = schedlab.load("planetlab/day01", "synthetic")
    alone = [schedlab.simulate("consolidation", day, placement=name) for name in names]
    assert python(RUN, *names, *names) == [str(each.metrics["energy_kwh"]) for each in alone] * 2


def test_an_idle_vm_adds_exactly_no_power():
    def checked(candidate):
        idle = candidate.vms > 0 and candidate.load_after == candidate.load
        return math.nan if idle and candidate.power_after_w != candidate.power_w else candidate.load

    day = schedlab.load("planetlab/day01", "synthetic")
    assert schedlab.simulate("consolidation", day, placement=checked).metrics["migrations"]

"""A program shows each warning once."""

import subprocess
import sys

SCRIPT = """
import warnings
from schedlab.core.notes import warn

for trace, jobs in [("day1", 3), ("day1", 3), ("day1", 4), ("day2", 3)]:
    with warnings.catch_warnings():  # as pandas does, which makes Python forget what it has shown
        warn(f"{trace}: {jobs} jobs are skipped")
"""


def notes(*flags):
    ended = subprocess.run([sys.executable, *flags, "-c", SCRIPT], capture_output=True, text=True)
    return [line for line in ended.stderr.splitlines() if "Warning" in line]


def test_a_note_is_shown_once_at_the_users_line():
    assert notes() == [
        "<string>:7: UserWarning: day1: 3 jobs are skipped",
        "<string>:7: UserWarning: day2: 3 jobs are skipped",
    ]


def test_the_users_filters_decide():
    assert len(notes("-W", "always")) == 4
    assert notes("-W", "ignore") == []

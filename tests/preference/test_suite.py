import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.preference import suite

pytestmark = pytest.mark.filterwarnings("ignore:platforms without a cpu_score")


def table(folder, applications):
    """Every other application is four times slower on the old machine, and the rest as fast."""
    rows = [
        (name, platform, 40 if platform == "old" and number % 2 else 10)
        for number, name in enumerate(applications)
        for platform in ("new", "old")
    ]
    file = folder / "runtimes.csv"
    pd.DataFrame(rows, columns=["application", "platform", "runtime_s"]).to_csv(file, index=False)
    return file


def test_groups_hold_each_application_once_and_share_no_program(tmp_path):
    names = [f"{workflow}/step{step}" for workflow in "ab" for step in range(13)]
    groups = [each.table for each in suite.groups(schedlab.load(table(tmp_path, names)))]
    programs = [set(suite.programs_of(each["application"])) for each in groups]
    assert sorted(map(len, programs)) == [3, 3, 3, 4] and len(set().union(*programs)) == 13
    assert sum(map(len, groups)) == 2 * len(names)


def test_a_preference_is_ranked_on_a_table_of_ones_own(tmp_path):
    def indifferent(application):
        return np.zeros(len(application.cores))

    file = table(tmp_path, "abcdef")
    found = schedlab.benchmark("preference", file, preference=indifferent, processes=1)
    assert found.ratio.low > 1 and found.ratio.units == 2
    assert found.ratio_of("indifferent", "equal slices").value == 1


def test_a_table_of_too_few_programs_is_refused(tmp_path):
    with pytest.raises(schedlab.InputError, match="only one group of two or more programs"):
        schedlab.benchmark("preference", table(tmp_path, "abc"), preference="affinity")

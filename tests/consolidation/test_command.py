"""`describe` and `consolidate`, on folders as users have them."""

import tarfile

import numpy as np
import pytest

import schedlab
from schedlab.core.policy.loading import SlowPolicyWarning
from schedlab.traces.tables import vm_cpu


@pytest.fixture
def day(tmp_path):
    folder = tmp_path / "day"
    folder.mkdir()
    for vm, use in enumerate(np.random.default_rng(0).integers(1, 70, (24, vm_cpu.SAMPLES))):
        (folder / f"vm{vm:02}").write_text("".join(f"{percent}\n" for percent in use))
    return folder


@pytest.fixture
def own(tmp_path):
    def write(source):
        (tmp_path / "mine.py").write_text(source)
        return f"{tmp_path / 'mine.py'}:mine"

    return write


def test_json_keys(cli, day):
    described = cli("describe", day)
    assert described | {"format": "planetlab", "records": 24, "skipped": {}} == described
    keys = {"energy_kwh", "migrations", "slatah", "pdm", "slav", "ept", "vms", "vms_at_end"}
    result = cli("consolidate", day, "--overload", "lr:1.2", "--semantics", "cloudsim")
    assert keys | {"simulate_s"} <= result.keys()
    assert result["ept"] == pytest.approx(result["energy_kwh"] * result["slatah"] * result["pdm"])


def test_files_from_windows_and_archives_read_alike(day, tmp_path):
    clean = vm_cpu.samples(schedlab.load(day))
    with tarfile.open(tmp_path / "day.tar.gz", "w:gz") as archive:
        archive.add(day, "../../escape")
    assert (vm_cpu.samples(schedlab.load(tmp_path / "day.tar.gz")) == clean).all()
    assert not (tmp_path.parents[1] / "escape").exists()

    lines = (day / "vm00").read_text().split()
    saved = "\ufeffCPU\r\n\r\n" + "".join(f"{line},0 \r\n" for line in lines) + "\r\n"
    (day / "vm00").write_text(saved)
    (day / ".DS_Store").write_bytes(b"\xff")
    assert (vm_cpu.samples(schedlab.load(day)) == clean).all()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["5"] * 100, "vm03, line 100: 100 samples, but a day has 288"),
        (["5"] * 6 + ["five"] + ["5"] * 281, "vm03, line 7: CPU use 'five' is not a number"),
        (["5"] * 287 + ["101"], "vm03, line 288: CPU use '101' is outside 0 to 100"),
        ([], "vm03, line 1: 0 samples"),
    ],
)
def test_a_bad_file_is_named(refused, day, lines, message):
    (day / "vm03").write_text("\n".join(lines))
    assert message in refused("consolidate", day)


def test_bad_options_are_named(refused, day, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "empty: the folder is empty" in refused("describe", tmp_path / "empty")
    assert "hosts: 3 are too few" in refused("consolidate", day, "--hosts", 3)
    assert "Did you mean 'mad'?" in refused("consolidate", day, "--overload", "madd")
    assert "not 'high'" in refused("consolidate", day, "--overload", "thr:high")
    assert "takes no parameter" in refused("consolidate", day, "--select", "mmt:2")
    assert "semantics: should be" in refused("consolidate", day, "--semantics", "loose")


def test_own_hardware(cli, refused, day, tmp_path):
    file = tmp_path / "rack.yaml"
    hosts = "host_types: [{cores: 64, core_mips: 3000, memory_mb: 1.0e+6, power_w: [500, 500]}]\n"
    file.write_text(hosts + "vm_types: [{mips: 3000, memory_mb: 8000}]")
    result = cli("consolidate", day, "--datacenter", file, "--hosts", 1)
    assert result["energy_kwh"] == pytest.approx(12)
    file.write_text(hosts + "vm_types: [{mips: 3000, memory_mb: 2.0e+6}]")
    assert "is too large for any host" in refused("consolidate", day, "--datacenter", file)


def test_own_policy_goes_in_like_ours(cli, day, own):
    ours = cli("consolidate", day, "--overload", "thr:0.6")
    policy = own("def mine(host, limit):\n    return host.load > limit")
    assert cli("consolidate", day, "--overload", f"{policy}:0.6")["ept"] == ours["ept"]

    def interpreted(host):
        return float(repr(host.load)) > 0.6

    with pytest.warns(SlowPolicyWarning, match="interpreted runs in plain Python"):
        result = schedlab.simulate("consolidation", day, overload=interpreted)
    assert result.metrics["ept"] == ours["ept"]


def test_a_policy_follows_the_variables_that_it_reads(day):
    def mine(host):
        return host.load > limit

    for limit in (0.5, 0.9):
        result = schedlab.simulate("consolidation", day, overload=mine)
        same = schedlab.simulate("consolidation", day, overload=f"thr:{limit}")
        assert result.metrics == same.metrics


@pytest.mark.parametrize(
    ("flag", "body", "message"),
    [
        ("--overload", "return view.history[99] > 1", "mine raised IndexError at line 2"),
        ("--select", "return 99", "mine returned 99, which is not the position of a VM"),
        ("--placement", "return float('nan')", "mine returned nan, not a number"),
        ("--overload", "return (", "SyntaxError"),
    ],
)
@pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")
def test_a_faulty_policy_is_named(refused, day, own, flag, body, message):
    assert message in refused("consolidate", day, flag, own(f"def mine(view):\n    {body}"))


@pytest.mark.filterwarnings("error::schedlab.core.policy.loading.SlowPolicyWarning")
@pytest.mark.parametrize(
    ("decision", "name"),
    [
        ("overload", "cautious"),
        ("select", "busiest"),
        ("placement", "fullest"),
        ("drain", "nearly_empty"),
    ],
)
def test_each_example_compiles_and_changes_the_schedule(root, day, decision, name):
    policy = f"{root}/examples/policies/consolidation.py:{name}"
    result = schedlab.simulate("consolidation", day, **{decision: policy})
    assert result.metrics["ept"] != schedlab.simulate("consolidation", day).metrics["ept"]


def test_bitbrains_is_cut_into_whole_days(cli, tmp_path):
    percent = {step: 150 if step == 0 else step % 50 for step in range(288 + 20) if step != 7}
    rows = "".join(f"{86_400 + 300 * step + 9};\t2;\t{use}\n" for step, use in percent.items())
    (tmp_path / "7.csv").write_text("Timestamp [ms];\tCPU cores;\tCPU usage [%]\n" + rows)
    described = cli("describe", tmp_path)
    assert (described["format"], described["records"], described["vm_days"]) == ("bitbrains", 1, 1)
    assert described["skipped"] == {"row of an incomplete day": 20}
    assert vm_cpu.samples(schedlab.load(tmp_path))[0, [0, 7]] == pytest.approx([1, 0.07])


@pytest.mark.real
def test_the_real_traces(cli):
    assert cli("describe", "planetlab/20110303", "--traces", "real")["records"] == 1052
    assert cli("describe", "bitbrains", "--traces", "real")["records"] == 24

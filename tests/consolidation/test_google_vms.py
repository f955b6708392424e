"""The reader of the Google VMs: two columns in a file, and the day in its name."""

import tarfile

import pytest

import schedlab
from schedlab.traces.tables import vm_cpu


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "vms"
    folder.mkdir()
    for name, cpu in {"vm_7_10": 30.5, "vm_7_2": 12.25, "vm_8_2": 50.0}.items():
        (folder / name).write_text(f"{cpu} 104.5\n" * vm_cpu.SAMPLES)
    return folder


def test_days_come_from_names_and_memory_is_left_out(folder, tmp_path):
    with tarfile.open(tmp_path / "vms.tar.gz", "w:gz") as archive:
        archive.add(folder, "vms")
    for trace in map(schedlab.load, (folder, tmp_path / "vms.tar.gz")):
        assert (trace.format, trace.parts) == ("google-vms", ["02", "10"])
        assert vm_cpu.samples(trace)[:, -1].tolist() == [0.1225, 0.5, 0.305]


@pytest.mark.parametrize(
    "line", ["12.25,7.5", "12,25;7,5", "12,25 7,5", "12.25\t7.5\t", '"12,25","7,5"', "12.25, 7.5,"]
)
def test_separators_and_decimal_commas(folder, line):
    (folder / "vm_7_2").write_text("\ufeffCPU, memory\r\n\r\n" + f"{line}\r\n" * vm_cpu.SAMPLES)
    assert set(vm_cpu.samples(schedlab.load(folder))[0]) == {0.1225}


@pytest.mark.parametrize(
    ("first", "message"),
    [
        ("12.5", "line 1: 1 fields where 2 are expected"),
        ("0 12.5 7.5", "line 1: 3 fields where 2 are expected"),
        (";7.5", "line 1: CPU use is missing"),
        ("120.5 7.5", "line 1: CPU use '120.5' is outside 0 to 100"),
        ("cpu memory\nn/a 7.5", "line 2: CPU use 'n/a' is not a number"),
        ("memory cpu\n7.5 12.5", "line 1: the first column must be CPU use"),
    ],
)
def test_a_bad_line_is_named(refused, folder, first, message):
    (folder / "vm_7_2").write_text(f"{first}\n" + "12.5 7.5\n" * 287)
    assert f"vm_7_2, {message}" in refused("describe", folder)


def test_one_column_with_decimal_commas_is_planetlab_whatever_its_name(tmp_path):
    (tmp_path / "vm_7_2").write_text("12,5\n" * vm_cpu.SAMPLES)
    trace = schedlab.load(tmp_path)
    assert (trace.format, vm_cpu.samples(trace).max()) == ("planetlab", 0.125)


@pytest.mark.real
def test_the_real_trace_has_its_published_size_and_mean():
    trace = schedlab.load("google-vms", "real")
    assert (trace.records, len(trace.parts)) == (1600, 10)
    assert vm_cpu.samples(trace).mean() == pytest.approx(0.2184, abs=1e-4)

"""Pegasus DAX, and the file sizes of WfFormat."""

import json

import pytest

import schedlab

DAX = """<?xml version="1.0" encoding="UTF-8"?>
<adag xmlns="http://pegasus.isi.edu/schema/DAX" version="2.1" name="test">
  <job id="a" name="split" runtime="10">
    <uses file="x" link="output" size="20000000"/>
    <uses file="unread" link="output" size="7"/>
  </job>
  <job id="b" name="merge" runtime="5.5">
    <uses file="x" link="input" size="1"/>
    <uses file="outside" link="input" size="9"/>
  </job>
  <child ref="b"><parent ref="a"/><parent ref="a"/></child>
</adag>
"""
DAX_3 = """<adag version="3.6">
  <job id="a" name="split"><profile namespace="pegasus" key="runtime">10</profile>
    <uses name="x" link="output"><metadata key="size">20000000</metadata></uses></job>
  <job id="b" name="merge" runtime="5.5"><uses name="x" link="input"/></job>
  <child ref="b"><parent ref="a"/></child>
</adag>
"""


@pytest.mark.parametrize("text", [DAX, DAX_3], ids=["2", "3"])
def test_an_edge_carries_what_the_parent_writes_and_the_child_reads(saved, text):
    trace = schedlab.load(saved(text))
    assert (trace.format, trace.table["runtime_s"].tolist()) == ("dax", [10, 5.5])
    assert trace.extras["edges"].values.tolist() == [[0, 1, 20]]


def test_the_command(saved, cli):
    kinds = "[{name: s, runtime_s: {merge: 99}}, {name: m, runtime_s: {split: 99}}]"
    machines = saved(f"version: 1\nbandwidth_mb_per_s: 10\nmachines: {kinds}", "m.yaml")
    facts = cli("schedule", saved(DAX), "--machines", machines, "--planner", "heft")
    assert (facts["makespan_s"], facts["data_moved_mb"]) == (17.5, 20)


def test_negative_numbers_are_counted(saved):
    trace = schedlab.load(saved(DAX.replace('"5.5"', '"-1"').replace('"2000', '"-2000')))
    assert (trace.table["runtime_s"].min(), list(trace.details["adjusted"].values())) == (0, [1, 1])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<adag ", '<!DOCTYPE adag [<!ENTITY e "x">]><adag ', "XML entity"),
        ("<adag ", '<!DOCTYPE adag [<!ENTITY e SYSTEM "m.yaml">]><adag ', "XML entity"),
        ("</job>\n  <child", "<child", "line 11: not well-formed"),
        (' runtime="10"', "", "has no runtime"),
        ('"5.5"', '"5,5"', "'5,5' as a runtime"),
        ('<parent ref="a"/></', '<parent ref="z"/></', "missing parent, 'z'"),
        ("</adag>", '<child ref="a"><parent ref="b"/></child></adag>', "cycle"),
    ],
)
def test_bad_dax_gets_one_message(saved, refused, old, new, cause):
    assert cause in refused("schedule", saved(DAX.replace(old, new)))


@pytest.mark.parametrize("version", ["1.3", "1.4", "1.5"])
def test_wfformat_keeps_sizes(saved, version):
    size = {"size" if version == "1.3" else "sizeInBytes": 3e6}
    tasks = [
        {"name": name, "id": name, "runtimeInSeconds": 1, "parents": parents, f"{link}Files": ["x"]}
        | ({} if version == "1.5" else {"files": [{"name": "x", "link": link, **size}]})
        for name, parents, link in (("a", [], "output"), ("b", ["a"], "input"))
    ]
    listed = {"tasks": tasks, "files": [{"id": "x", **size}]}
    if version != "1.5":
        tasks = [{k: v for k, v in task.items() if not k.endswith("Files")} for task in tasks]
    new = {"specification": listed, "execution": {"tasks": tasks}}
    document = {"schemaVersion": version, "workflow": new if version == "1.5" else {"tasks": tasks}}
    assert schedlab.load(saved(json.dumps(document), "w.json")).details["data_mb"] == 3


@pytest.mark.parametrize(
    ("name", "cores", "makespan_s"),
    [
        ("dax-file-implies-edge.xml", [1, 1, 1], 350),
        ("executable-cores.dax", [8, 16], 200),
        ("executable-runtime.dax", [8, 8], 240),
    ],
)
def test_files_and_profiles_of_executables_count(root, name, cores, makespan_s):
    trace = schedlab.load(root / "tests" / "traces" / "cases" / name)
    assert trace.table["cores"].tolist() == cores
    assert schedlab.simulate("workflows", trace, cores=16).metrics["makespan_s"] == makespan_s


def test_a_job_overrides_the_executable_of_its_own_version(saved):
    text = """<adag>
      <executable name="x" version="1"><profile key="cores">2</profile></executable>
      <executable name="x" version="2"><profile key="cores">4</profile></executable>
      <job id="a" name="x" version="2" runtime="1"><profile namespace="env" key="CORES">9</profile>
      </job><job id="b" name="x" runtime="1"><profile key="request_cpus">3</profile></job></adag>"""
    assert schedlab.load(saved(text)).table["cores"].tolist() == [4, 3]


@pytest.mark.parametrize(
    ("links", "declared", "edges"),
    [
        (["input", "output"], [], [[1, 0, 2]]),
        (["output", "none", "input"], [(0, 1), (1, 2)], [[0, 1, 0], [0, 2, 2], [1, 2, 0]]),
        (["input", "output"], [(0, 1)], [[0, 1, 0]]),  # it is read before it is replaced
        (["output", "output", "input"], [(0, 2)], [[0, 2, 2]]),  # two branches, one name
        (["output", "inout", "input"], [], [[0, 1, 2], [0, 2, 2], [1, 2, 2]]),
        (["inout", "inout"], [], []),
    ],
)
def test_a_file_is_a_dependency(saved, links, declared, edges):
    jobs = "".join(
        f'<job id="{n}" runtime="1"><uses name="f" link="{link}" size="2e6"/></job>'
        for n, link in enumerate(links)
    )
    jobs += "".join(f'<child ref="{c}"><parent ref="{p}"/></child>' for p, c in declared)
    found = schedlab.load(saved(f"<adag>{jobs}</adag>")).extras["edges"]
    assert found.reindex(columns=["parent", "child", "size_mb"]).fillna(0).values.tolist() == edges


def test_so_it_is_in_wfformat(saved):
    tasks = [
        {"name": link, "runtime": 1, "files": [{"name": "f", "link": link, "size": 2e6}]}
        for link in ("output", "input")
    ]
    document = json.dumps({"schemaVersion": "1.3", "workflow": {"tasks": tasks}})
    assert schedlab.load(saved(document, "w.json")).extras["edges"].values.tolist() == [[0, 1, 2]]

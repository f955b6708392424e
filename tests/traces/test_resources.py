"""The nodes, memory, GPUs and components of jobs, in each format that gives them."""

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.traces.parsing.accounting import MARKS, NODES
from schedlab.traces.tables import jobs

SIZES = ["nodes", "cores", "gpus", "memory_mb"]


def sacct(fields, *rows):
    lines = (f"{n}|2026-03-02T09:00:00|00:10:00|01:00:00|8|{row}\n" for n, row in enumerate(rows))
    return f"JobID|Submit|Elapsed|Timelimit|AllocCPUS|{fields}\n{''.join(lines)}"


def csv(fields, *rows):
    return f"submit,run_time,time_limit,{fields}\n" + "".join(f"0,9,9,{row}\n" for row in rows)


def pbs(more):
    times = "qtime=1772442000 start=1772442000 end=1772442600 Resource_List.walltime=01:00:00"
    return f"03/02/2026 09:10:00;E;1.server;{times} {more.replace('R.', 'Resource_List.')}\n"


def sizes(trace):
    """Of the only job, with None for a column that the table lacks."""
    return tuple(trace.table[name].item() if name in trace.table else None for name in SIZES)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (sacct("AllocTRES", "cpu=8,gres/gpu=4,mem=62.50G,node=2"), (2, 8, 4, 64_000)),
        (sacct("AllocTRES", "gres/gpu:a100=4,gres/gpu=4,gres/gpumem=8G,node=2"), (2, 8, 4, None)),
        (sacct("AllocTRES", "gres/gpu:a100=1,gres/gpu:2080=2,node=2"), (2, 8, 3, None)),
        (sacct("NNodes|ReqMem", "2|500Mc"), (2, 8, None, 4000)),
        (sacct("NNodes|ReqMem", "2|3Gn"), (2, 8, None, 6144)),
        (sacct("NNodes|ReqMem", "2|1T"), (2, 8, None, 2**20)),
        (sacct("NNodes|ReqMem", "2|2048K"), (2, 8, None, 2)),
        (sacct("NNodes|ReqMem", f"2|{2**31 + 500}Mn"), (2, 8, None, 4000)),
        *((sacct("NNodes|ReqMem", f"0|{no}"), (None, 8, None, None)) for no in ("0", "0?", "0n")),
        (sacct("ReqMem|AllocTRES", "1Gn|mem=5G,node=2"), (2, 8, None, 5120)),
        (sacct("ReqMem|AllocTRES", "1Gn|node=2"), (2, 8, None, 2048)),
        (sacct("ReqNodes", "2-4"), (2, 8, None, None)),
        (sacct("ReqNodes|AllocNodes", "2-4|3"), (3, 8, None, None)),
        (sacct("NNodes", "2K"), (2048, 8, None, None)),
        (sacct("NNodes|ReqGRES", "3|gpu:6"), (3, 8, 6, None)),
        (sacct("AllocTRES|ReqGRES", "node=3|gpu:2080:6"), (3, 8, 6, None)),
        (csv("nodes,cpus,gres", "3,8,gpu:a100:2"), (3, 8, 6, None)),
        (csv("nodes,cores,gpus,memory_mb", "2,16,4,1000"), (2, 16, 4, 1000)),
        (csv("nodes_req,nodes_used,cpus,Memory (GiB)", "2,3,16,1.5"), (3, 16, None, 1536)),
        (csv("num_nodes,cpus,memory_gb", "2,16,512 MB"), (2, 16, None, 512)),
        (csv("cpus,mem_bytes", f"1,{2**30}"), (None, 1, None, 1024)),
        (csv("cpus,mem", '1,"1,5 GB"'), (None, 1, None, 1536)),
        (csv("nodes,cpus,mem", "-1,1,n/a"), (None, 1, None, None)),
        (csv("gpus,cores_used", "2,16"), (None, 16, 2, None)),
        ("timestamp,duration,num_gpus,nodes,mem\n0,9,16,2,1G\n", (2, 16, None, 1024)),
        (pbs("R.nodes=2:ppn=3+big R.mem=2gb R.vmem=9gb"), (3, 7, None, 2048)),
        (pbs("R.nodes=2:ppn=3 R.nodect=2 unique_node_count=1 R.vmem=1048576"), (1, 6, None, 1)),
        (pbs("exec_host=a/0+a/1+b/0-1 R.nodect=4 R.pmem=100mb"), (2, 4, None, 400)),
        (pbs("R.ncpus=8 R.nodect=2"), (2, 8, None, None)),
    ],
)
def test_a_job_has_its_sizes_in_all(saved, content, expected):
    trace = schedlab.load(saved(content))
    assert sizes(trace) == expected
    assert not set(trace.details["adjusted"]) - {jobs.AS_USUAL}


def test_without_cores_a_job_has_one_on_each_node_and_keeps_its_gpus(saved):
    trace = schedlab.load(saved(csv("nodes,gpus", "2,16", "1,0")))
    assert trace.table[SIZES[:3]].to_numpy().tolist() == [[2, 2, 16], [1, 1, 0]]
    assert trace.details["adjusted"] == {NODES: 2}
    assert "resource" not in trace.details
    with pytest.raises(schedlab.InputError, match=r"line 3.*'few' is not a number"):
        schedlab.load(saved(csv("nodes,gpus", "2,16", "few,0")))


@pytest.mark.parametrize("junk", ["lots", "1.2.3", "n[01-02]", "1e99", "inf", "4X"])
def test_a_cell_that_is_no_amount_is_unknown_and_counted(saved, junk):
    for content in (
        csv("cores,nodes,mem", f"8,{junk},{junk}", "8,2,1.5G", "8,,"),
        sacct("NNodes|ReqMem", f"{junk}|{junk}", "2|1.5G", "|"),
    ):
        trace = schedlab.load(saved(content))
        np.testing.assert_equal(trace.table["nodes"].to_numpy(), [np.nan, 2, np.nan])
        assert trace.table["memory_mb"].tolist() == [0, 1536, 0]
        assert trace.details["adjusted"] == {MARKS["nodes_unread"]: 1, MARKS["memory_unread"]: 1}


def test_an_amount_for_each_of_an_unknown_number_of_nodes_is_counted(saved):
    trace = schedlab.load(saved(csv("cpus,req_mem,gres", "1,1Gn,", "1,,gpu:2", "1,1G,")))
    assert trace.table[["memory_mb", "gpus"]].to_numpy().tolist() == [[1024, 0], [0, 2], [1024, 0]]
    assert trace.details["adjusted"] == {MARKS["one_node"]: 2}


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("JobID|Submit|Elapsed|AllocCPUS", "|2026-03-02T09:00:00|00:10:00|8"),
        ("job_id,submit,run_time,cores", ",0,9,8"),
    ],
)
def test_the_components_of_a_heterogeneous_job_name_it(saved, header, row):
    def table(*ids):
        return schedlab.load(saved("\n".join([header, *(job + row for job in ids), ""]))).table

    mixed = table("500", "501+0", "501+0.batch", "501+1", "502_1")
    assert mixed["component_of"].tolist() == ["", "501", "501", ""]
    assert "component_of" not in table("500", "502_1")


def test_a_frame_keeps_the_columns():
    given = {"nodes": [2, np.nan, 1], "gpus": [4.0, 0, 0], "memory_mb": [1.125, 0, 900]}
    frame = pd.DataFrame({"submit_s": 0, "run_s": 9, "cores": 8, **given})
    frame["component_of"] = ["7", "7", ""]
    table = schedlab.load(frame).table
    for each in (table, schedlab.load(table.assign(run_s=5)).table):
        names = [*given, "component_of"]
        pd.testing.assert_frame_equal(each[names], frame[names])

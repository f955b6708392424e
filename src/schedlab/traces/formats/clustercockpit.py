"""A ClusterCockpit job archive: a folder for each job, with `meta.json` and `data.json[.gz]`.

The path may be one job's folder, a cluster's or the whole archive. A metric that was not kept for
whole nodes is summed or averaged over their parts, as the cluster's `cluster.json` says.

On a shared node, a job's series of such a metric covers only the parts that it held. The trace then
also has `extras["parts"]`, with each part's readings, and `extras["part_jobs"]`, with who held it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.parsing import shared_nodes
from schedlab.traces.parsing.structured import json_content
from schedlab.traces.parsing.text import peek
from schedlab.traces.tables import allocations, node_metrics
from schedlab.traces.trace import Trace

KIND = node_metrics.KIND
_SCOPES = ("node", "socket", "memoryDomain", "core", "hwthread", "accelerator")
_RULES: dict[Any, str] = {"sum": "sum", "avg": "mean"}
_DEPTH = 4  # archive / cluster / id over 1000 / the rest of the id / start


def _metas(path: Path) -> Iterator[Path]:
    for depth in range(_DEPTH + 1):
        yield from path.glob("*/" * depth + "meta.json")


def matches(path: Path) -> bool:
    meta = next(_metas(path), None)
    return meta is not None and any(key in peek(meta) for key in ('"jobId"', '"hostname"'))


def read(path: Path) -> Trace:
    holdings = {}
    for file in sorted(_metas(path)):
        with json_content(file) as meta:
            holdings[file.parent] = _resources(meta)
    jobs = pd.DataFrame([row for rows in holdings.values() for row in rows])
    archive = _Archive(shared=len(jobs) > 0 and _share_a_node(jobs))
    for folder, held in holdings.items():
        archive.add_job(folder, held)
        limits.check(archive.readings, limits.ROWS, "readings", path)
    frames, skipped, units = archive.frames, archive.skipped, archive.units
    if not frames and not archive.parts:
        raise InputError(f"{path}: no job folder with a meta.json and a data.json of node metrics")

    extras: dict[str, pd.DataFrame] = {}
    if archive.parts:
        whole, extras = shared_nodes.combine(path, archive.parts)
        frames.append(whole)
    rows = _once_each(pd.concat(frames, ignore_index=True), skipped)
    trace = node_metrics.build(path, "clustercockpit", rows)
    placed = allocations.build(path, "clustercockpit", jobs)
    spelled = {name: unit.get("prefix", "") + unit["base"] for name, unit in sorted(units.items())}
    return replace(
        trace,
        skipped={**trace.skipped, **skipped},
        details={"jobs": placed.records, **trace.details, "units": spelled},
        extras={"jobs": placed.table, **extras},
    )


class _Archive:
    """The readings of the jobs so far: of whole nodes, and of parts of nodes that are `shared`."""

    def __init__(self, shared: bool) -> None:
        self._shared, self._configs, self.readings = shared, cache(_configs), 0
        self.frames: list[pd.DataFrame] = []
        self.parts: list[shared_nodes.Part] = []
        self.units: dict[str, dict[str, str]] = {}
        self.skipped: Counter[str] = Counter()

    def add_job(self, folder: Path, held: list[dict[str, Any]]) -> None:
        file = min(folder.glob("data.json*"), default=None)
        if file is None:
            self.skipped["job without metrics"] += 1
            return
        with json_content(file) as data:
            for metric, scopes in data.items():
                self._add_metric(file, held, metric, scopes)

    def _add_metric(
        self, file: Path, held: list[dict[str, Any]], metric: str, scopes: dict[str, Any]
    ) -> None:
        config = self._configs(file.parent).get(metric, {})
        kept = [level for level in _SCOPES if level in scopes] or ["node"]
        apart = self._shared and config.get("scope", kept[-1]) != "node"
        level = kept[1] if apart and kept[0] == "node" and kept[1:] else kept[0]
        rule = _RULES.get(config.get("aggregation")) if apart or level != "node" else "mean"
        if rule is None:
            self.skipped["metric of parts of nodes, with no aggregation in cluster.json"] += 1
            return
        scope = scopes[level]
        _note_unit(self.units, metric, scope, file)
        if apart:
            self.parts += _parts(scope, level, held, metric, rule)
            self.readings += sum(len(series["data"]) for series in scope["series"])
        else:
            self.frames.append(_series(scope, held[0]["start"], rule).assign(metric=metric))
            self.readings += len(self.frames[-1])


def _share_a_node(jobs: pd.DataFrame) -> bool:
    jobs = jobs.sort_values(["node", "start"])
    busy_until = jobs.groupby("node")["end"].cummax().groupby(jobs["node"]).shift()
    return bool((jobs["start"] < busy_until).any())


def _parts(
    scope: dict[str, Any], level: str, held: list[dict[str, Any]], metric: str, rule: str
) -> Iterator[shared_nodes.Part]:
    """Jobs can share a socket or an accelerator. A job's cores are its own, and taken together."""
    for holding in held:
        mine = [series for series in scope["series"] if series["hostname"] == holding["node"]]
        if level in ("node", "core", "hwthread"):
            groups = {f"job {holding['job']}": mine} if mine else {}
        else:
            groups = {f"{level} {each.get('id', n)}": [each] for n, each in enumerate(mine)}
        for name, group in groups.items():
            rows = _series({**scope, "series": group}, holding["start"], rule)
            yield shared_nodes.Part(
                name, metric, rule, len(group), scope["timestep"], holding, rows
            )


def _resources(meta: dict[str, Any]) -> list[dict[str, Any]]:
    start, duration = float(meta["startTime"]), float(meta["duration"])
    if not meta["resources"] or duration < 0:
        raise ValueError("a job needs resources, and a duration that is not negative")
    job = {"job": str(meta["jobId"]), "start": start, "end": start + duration}
    return [
        {**job, "node": host["hostname"], "cores": len(host.get("hwthreads") or [0])}
        for host in meta["resources"]
    ]


def _configs(job_folder: Path) -> dict[str, dict[str, Any]]:
    files = (folder / "cluster.json" for folder in job_folder.resolve().parents[:3])
    file = next(filter(Path.is_file, files), None)
    if file is None:
        return {}
    with json_content(file) as cluster:
        return {each["name"]: dict(each) for each in cluster["metricConfig"]}


def _note_unit(units: dict[str, dict[str, str]], metric: str, scope: Any, file: Path) -> None:
    unit = scope.get("unit", "")
    unit = {"base": unit} if isinstance(unit, str) else {"base": "", **unit}  # old archives: text
    if units.setdefault(metric, unit).get("prefix", "") != unit.get("prefix", ""):
        raise InputError(f"{file}: the unit of {metric!r} has another prefix in earlier jobs")


def _series(scope: dict[str, Any], start: float, rule: str) -> pd.DataFrame:
    """One job's readings of one metric. A node has a value only when all of its parts do."""
    if not scope["timestep"] > 0:
        raise ValueError("timestep must be positive")
    parts: dict[str, list[np.ndarray]] = {}
    for series in scope["series"]:
        parts.setdefault(series["hostname"], []).append(np.array(series["data"], dtype=float))
    values = [getattr(np, rule)(rows, axis=0) for rows in parts.values()]
    lengths = [len(each) for each in values]
    steps = np.concatenate([[], *map(np.arange, lengths)])
    return pd.DataFrame(
        {
            "time": start + steps * scope["timestep"],
            "node": pd.Index(list(parts), dtype=str).repeat(lengths),
            "value": np.concatenate([[], *values]),
        }
    )


def _once_each(rows: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """Jobs that share a node each hold its readings. The first with a value is kept."""
    held = rows[rows["value"].notna()].duplicated(["time", "node", "metric"])
    skipped["reading that another job also holds"] += int(held.sum())
    return rows.drop(held.index[held])

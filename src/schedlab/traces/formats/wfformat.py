"""WfFormat 1.0 to 1.6: a JSON file for each run of a workflow, or a folder of such files.

Runs were recorded apart from one another, so all are taken to be submitted at time 0.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing.file_sizes import Files
from schedlab.traces.parsing.structured import json_content
from schedlab.traces.parsing.text import is_hidden, peek
from schedlab.traces.tables import task_graph
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = task_graph.KIND
_VERSIONS = ("1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6")
_SIGN = re.compile(r'"schemaVersion"\s*:|"workflow"\s*:\s*\{')
_SUFFIX = re.compile(r"\.json(\.gz)?$", re.IGNORECASE)
_DEPTHS = ("*", "*/*", "*/*/*", "*/*/*/*")

_Task = tuple[str, dict[str, Any], dict[str, Any]]  # its id, its place in the graph, its run


def _files(folder: Path) -> Iterator[Path]:
    for depth in _DEPTHS:
        for file in folder.glob(f"{depth}.[jJ][sS][oO][nN]*"):
            if _SUFFIX.search(file.name) and not is_hidden(file.name):
                yield file


def _is_run(file: Path) -> bool:
    return bool(_SIGN.search(peek(file)))


def matches(path: Path) -> bool:
    return any(map(_is_run, islice(_files(path), 5))) if path.is_dir() else _is_run(path)


def read(path: Path) -> Trace:
    found = sorted(_files(path)) if path.is_dir() else [path]
    files = [file for file in found if file == path or _is_run(file)]
    tasks, links, adjusted = [], [], Counter[str]()
    for file in files:
        document = _document(file)
        if file == path:
            workflow = str(document.get("name") or _SUFFIX.sub("", file.name))
        else:  # many runs of one application share their name
            workflow = _SUFFIX.sub("", file.relative_to(path).as_posix())
        entries = _tasks(file, document)
        known, pairs = _spellings(entries), []
        for task, node, run in entries:
            runtime_s = _number(file, task, run, "runtimeInSeconds", "runtime")
            cores = _number(file, task, run, "coreCount", "cores")
            tasks.append((workflow, task, 0.0, runtime_s, cores))
            pairs += [(known.get(p, p), task) for p in _ids(file, task, node, "parents")]
            pairs += [(task, known.get(c, c)) for c in _ids(file, task, node, "children")]
        uses = _uses(file, document, entries, adjusted)
        links += [(workflow, *link) for link in uses.dependencies(pairs)]
    return task_graph.build(
        str(path),
        "wfformat",
        pd.DataFrame(tasks, columns=["workflow", "task", "submit_s", "runtime_s", "cores"]),
        pd.DataFrame(links, columns=["workflow", "parent", "child", "size_mb"]),
        {NoWork("JSON file that is not WfFormat"): len(found) - len(files)},
        adjusted,
    )


def _document(file: Path) -> dict[str, Any]:
    with json_content(file) as document:
        if not isinstance(document, dict) or "schemaVersion" not in document:
            raise InputError(f"{file}: no schemaVersion, so this is not WfFormat")
    if str(document["schemaVersion"]) not in _VERSIONS:
        raise InputError(
            f"{file}: unknown schema version {document['schemaVersion']!r:.40}. "
            f"WfFormat {_VERSIONS[0]} to {_VERSIONS[-1]} can be read"
        )
    return document


def _tasks(file: Path, document: dict[str, Any]) -> list[_Task]:
    version = str(document["schemaVersion"])
    if version < "1.5":
        where = "workflow.tasks" if version >= "1.3" else "workflow.jobs"
        named = _entries(file, document, where, "name")
        # Where several tasks have one name, their ids tell them apart.
        if len(dict(named)) < len(named) and all("id" in node for _, node in named):
            named = _entries(file, document, where, "id")
        return [(task, node, node) for task, node in named]
    nodes = _entries(file, document, "workflow.specification.tasks", "id")
    specified = {task for task, _ in nodes}
    runs: dict[str, dict[str, Any]] = {}
    for task, run in _entries(file, document, "workflow.execution.tasks", "id"):
        if task in runs:
            raise InputError(f"{file}: task {task!r:.120} has a duplicate id")
        runs[task] = run
    # A duplicate among the specified tasks also leaves a run over, and is the better explanation.
    if len(specified) == len(nodes) and (stray := sorted(runs.keys() - specified)):
        raise InputError(f"{file}: task {stray[0]!r:.120} ran, but is not in the specification")
    return [(task, node, runs.get(task, {})) for task, node in nodes]


def _uses(file: Path, document: Any, entries: list[_Task], adjusted: Counter[str]) -> Files:
    """From 1.5 on the sizes are listed apart. Before, each task has those of its own files."""
    uses, listed = Files(adjusted), document["workflow"].get("specification", {})
    by_id = {str(each.get("id")): each for each in _file_entries(file, listed)}
    for task, node, _ in entries:
        links = [
            (str(each.get("name")), each.get("link"), each) for each in _file_entries(file, node)
        ]
        for link in ("input", "output"):
            links += [
                (name, link, by_id.get(name, {})) for name in _ids(file, task, node, f"{link}Files")
            ]
        for name, direction, entry in links:
            size = _number(file, task, entry, "sizeInBytes", "size")
            if math.isinf(size):
                raise InputError(f"{file}: the size of {name!r:.120} is not a number")
            uses.add(task, name, str(direction), size)
    return uses


def _file_entries(file: Path, holder: Any) -> list[dict[str, Any]]:
    found = (holder.get("files") or []) if isinstance(holder, dict) else None
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(f"{file}: `files` should be a list of files, each with its size")
    return found


def _spellings(entries: list[_Task]) -> dict[str, str]:
    """The task that a name or an id stands for. Writers refer to parents by either."""
    meant = defaultdict(set)
    for task, node, _ in entries:
        for key in node.keys() & {"name", "id"}:
            meant[str(node[key])].add(task)
    clear = {spelling: tasks.pop() for spelling, tasks in meant.items() if len(tasks) == 1}
    return clear | {task: task for task, _, _ in entries}


def _entries(file: Path, document: Any, where: str, key: str) -> list[tuple[str, dict[str, Any]]]:
    """The list of tasks at a dotted path, each with its identifier."""
    entries = document
    for step in where.split("."):
        entries = entries.get(step) if isinstance(entries, dict) else None
    if not isinstance(entries, list) or not entries:
        version = document["schemaVersion"]
        raise InputError(f"{file}: no tasks in {where}, where WfFormat {version} lists them")
    for position, entry in enumerate(entries, 1):
        if not isinstance(entry, dict) or not isinstance(entry.get(key), str | int):
            raise InputError(f"{file}: item {position} of {where} has no {key}")
    return [(str(entry[key]), entry) for entry in entries]


def _number(file: Path, task: str, run: dict[str, Any], key: str, old_key: str) -> float:
    value = run.get(key, run.get(old_key))
    try:
        if not isinstance(value, bool):
            return math.nan if value is None else float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{file}: task {task!r:.120} has {value!r:.40} as its {old_key}, not a number")


def _ids(file: Path, task: str, node: dict[str, Any], key: str) -> Iterator[str]:
    ids = node.get(key) or []
    if not isinstance(ids, list):
        raise InputError(f"{file}: the {key} of task {task!r:.120} are not a list")
    return map(str, ids)

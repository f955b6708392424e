"""Pegasus DAX 2 and 3: an XML file for each workflow, or a folder of such files.

Runtimes are in seconds and sizes in bytes. Pegasus's generator writes some negative ones, which are
read as 0 and counted. A file that declares an XML entity is refused.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from schedlab.core.errors import InputError, at_line
from schedlab.traces.parsing.file_sizes import Files
from schedlab.traces.parsing.text import peek, read_bytes, visible
from schedlab.traces.tables import task_graph
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = task_graph.KIND
_SUFFIX = re.compile(r"\.(xml|dax)(\.gz)?$", re.IGNORECASE)
_STREAMS = {"stdin": "input", "stdout": "output", "stderr": "output"}
_CORES = ("cores", "request_cpus", "count")  # for Pegasus, Condor and Globus
_SIGN = re.compile(r"<(!DOCTYPE\s+|\w+:)?adag\b")


def _files(path: Path) -> list[Path]:
    return sorted(f for f in visible(path) if _SUFFIX.search(f.name)) if path.is_dir() else [path]


def matches(path: Path) -> bool:
    return any(_SIGN.search(peek(file)) for file in _files(path)[:5])


def read(path: Path) -> Trace:
    found = _files(path)
    files = [file for file in found if file == path or _SIGN.search(peek(file))]
    tasks, links, adjusted = [], [], Counter[str]()
    for file in files:
        root, workflow, uses = _root(file), _SUFFIX.sub("", file.name), Files(adjusted)
        sizes = {
            each.get("name"): _number(file, "", each, "size") for each in root.iterfind("{*}file")
        }
        executables = defaultdict(list)
        for each in root.iterfind("{*}executable"):
            executables[each.get("name")].append(each)
        for job in (each for each in root if _tag(each) in ("job", "dax", "dag")):
            task = _attribute(file, job, "id")
            holders = [job, *(e for e in executables[job.get("name")] if _runs(job, e))]
            runtime_s = _setting(file, task, holders, ["runtime"])
            cores = _setting(file, task, holders, _CORES)
            adjusted[NoWork("negative runtimes read as 0")] += runtime_s < 0
            runtime_s = 0.0 if runtime_s < 0 else runtime_s
            tasks.append((workflow, task, 0.0, runtime_s, cores, job.get("name", "")))
            # A stream comes first, since the same file may be listed again with its size.
            for use in (
                each for tag in (*_STREAMS, "uses") for each in job.iterfind(f"{{*}}{tag}")
            ):
                name, size = (
                    use.get("file") or _attribute(file, use, "name"),
                    _number(file, task, use, "size"),
                )
                size = sizes.get(name, size) if math.isnan(size) else size
                uses.add(task, name, use.get("link") or _STREAMS.get(_tag(use), ""), size)
        pairs = (
            (_attribute(file, parent, "ref"), _attribute(file, child, "ref"))
            for child in root.iterfind("{*}child")
            for parent in child.iterfind("{*}parent")
        )
        links += [(workflow, *link) for link in uses.dependencies(pairs)]
    columns = ["workflow", "task", "submit_s", "runtime_s", "cores", "program"]
    return task_graph.build(
        str(path),
        "dax",
        pd.DataFrame(tasks, columns=columns),
        pd.DataFrame(links, columns=["workflow", "parent", "child", "size_mb"]),
        {NoWork("XML file that is not DAX"): len(found) - len(files)},
        adjusted,
    )


def _root(file: Path) -> Element:
    data = read_bytes(file)
    blank_lines = data.count(b"\n") - data.lstrip().count(b"\n")
    try:
        root = ElementTree.fromstring(data.lstrip())
    except DefusedXmlException:
        raise InputError(f"{file}: it declares an XML entity, and those are not read") from None
    except ElementTree.ParseError as error:
        cause = f"not well-formed XML ({str(error).partition(':')[0]})"
        raise at_line(file, blank_lines + error.position[0], cause) from None
    except (LookupError, ValueError) as error:
        raise InputError(f"{file}: {error}. Save it as UTF-8") from None
    if _tag(root) != "adag":
        raise InputError(f"{file}: it starts with <{_tag(root):.40}>, where DAX has <adag>")
    return root


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _key(element: Element) -> str:
    """What a profile or metadata sets. A variable of the environment means nothing to Pegasus."""
    key, namespace = (element.get(name, "").lower() for name in ("key", "namespace"))
    return "" if namespace == "env" or (key == "count" and namespace != "globus") else key


def _attribute(file: Path, element: Element, name: str) -> str:
    if not (value := element.get(name, "").strip()):
        raise InputError(f"{file}: a <{_tag(element)}> has no {name}")
    return value


def _runs(job: Element, executable: Element) -> bool:
    """Whether the job runs this executable of its name. A missing attribute matches anything."""
    given = ((job.get(key), executable.get(key)) for key in ("namespace", "version"))
    return all(ours == theirs or not (ours and theirs) for ours, theirs in given)


def _setting(file: Path, task: str, holders: Sequence[Element], keys: Sequence[str]) -> float:
    """The job's own number, or else its executable's. NaN if there is none."""
    numbers = (_number(file, task, holder, key) for holder in holders for key in keys)
    return next((number for number in numbers if not math.isnan(number)), math.nan)


def _number(file: Path, task: str, element: Element, key: str) -> float:
    """From an attribute, or as DAX 3 has it from a profile or metadata. NaN if there is none."""
    text: Any = element.get(key)
    if text is None:
        profiles = (*element, *element.iterfind("{*}pfn/*"))
        text = next((each.text for each in profiles if _key(each) == key), None)
    try:
        number = math.nan if text is None else float(text)
    except ValueError:
        number = math.inf
    if math.isinf(number):
        raise InputError(f"{file}: task {task!r:.120} has {text!r:.40} as a {key}, not a number")
    return number

"""The public traces that schedlab knows by name. Their entries are in `datasets/`."""

import re
from functools import cache
from pathlib import Path

import yaml

from schedlab.core.errors import InputError, unknown
from schedlab.core.settings import Record


class File(Record):
    path: str
    """Where it lies in the cache, and in a mirror."""
    sha256: str | None
    """Of its bytes, or with the prefix `content:` of an archive's files. None if none is known."""
    urls: list[str]
    """Its addresses, in the order in which they are tried."""
    in_mirror: str | None = None
    """Where it lies in a mirror, if not at `path`."""


class Series(Record):
    """Numbered files, of which `NAME:FIRST-LAST` takes any range. `{}` stands for the number."""

    default: str
    """The range that the plain name takes."""
    path: str
    urls: list[str]
    sha256: list[str]

    def numbers(self, text: str) -> range | None:
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text)
        chosen = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        return chosen if chosen and chosen[-1] < len(self.sha256) else None

    def file(self, number: int) -> File:
        urls = [url.format(number) for url in self.urls]
        return File(path=self.path.format(number), sha256=self.sha256[number], urls=urls)


class Dataset(Record):
    name: str
    title: str
    credit: str
    terms: str
    format: str
    path: str
    """The file or folder that the reader opens."""
    cores: int | None = None
    """The size of a batch log's machine, if the log does not give it."""
    generator: str | None = None
    """The module that fits its synthetic trace's model and generates from it."""
    files: list[File]
    series: Series | None = None
    parts: dict[int, File] = {}  # noqa: RUF012 (pydantic copies defaults)
    """The files taken from the series, by number. They are among `files` too."""

    def taking(self, text: str) -> "Dataset":
        """The same dataset with another range of its series."""
        plain = self.name.partition(":")[0]
        if self.series is None:
            raise InputError(f"{plain}:{text}: {plain} does not come in numbered parts")
        numbers = self.series.numbers(text)
        if numbers is None:
            wanted = f"a range of parts within 0-{len(self.series.sha256) - 1}"
            raise InputError(f"{plain}:{text}: expected {wanted}, such as {self.series.default}")
        usual = numbers == self.series.numbers(self.series.default)
        parts = {number: self.series.file(number) for number in numbers}
        name = plain if usual else f"{plain}:{numbers[0]}-{numbers[-1]}"
        files = [*parts.values(), *(file for file in self.files if file not in self.parts.values())]
        return self.model_copy(update={"name": name, "parts": parts, "files": files})


@cache
def datasets() -> dict[str, Dataset]:
    found = {}
    for page in sorted((Path(__file__).parent / "datasets").glob("*.yaml")):
        for name, entry in yaml.load(page.read_bytes(), yaml.CSafeLoader).items():
            listed = Dataset(name=name, **entry)
            found[name] = listed.taking(listed.series.default) if listed.series else listed
    return found


def knows(name: str) -> bool:
    return name.lower().partition(":")[0] in datasets()


def dataset(name: str) -> Dataset:
    if not knows(name):
        raise unknown("trace", name, datasets())
    plain, ranged, parts = name.lower().partition(":")
    return datasets()[plain].taking(parts) if ranged else datasets()[plain]

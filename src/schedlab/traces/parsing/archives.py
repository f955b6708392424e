"""Tar archives. They are read in memory and never unpacked, so none can write anywhere."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from schedlab.core import limits
from schedlab.core.errors import InputError


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz", ".tbz2"))


def members(path: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each regular file. Links are not followed."""
    total = 0
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                total += member.size + tarfile.BLOCKSIZE
                limits.check_expansion(total, path.stat().st_size, path)
                if member.isfile() and (stream := archive.extractfile(member)):
                    yield member.name, stream.read()
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        cause = str(error).splitlines()[0].rstrip(":")
        raise InputError(f"{path}: the archive is cut off or damaged ({cause})") from None

"""Fetching a dataset's files into the cache, whole and checked."""

import hashlib
import os
import shutil
from pathlib import Path
from urllib.parse import quote

from schedlab.core.errors import InputError
from schedlab.core.files import atomic, data_folder
from schedlab.traces import transfer
from schedlab.traces.catalog import Dataset, File
from schedlab.traces.parsing.archives import members


class Unreachable(InputError):
    """No address gave the file."""


def raw_path(relative: str) -> Path:
    return data_folder() / "raw" / relative


def fetch(dataset: Dataset) -> Path:
    """Make sure that every file is in the cache, and return the path that the reader opens."""
    for file in dataset.files:
        fetch_file(file)
    return raw_path(dataset.path)


def fetch_file(file: File) -> Path:
    target = raw_path(file.path)
    if target.exists():
        _verify(target, file, f"{target} (delete it to download it again)")
        return target
    failures, corrupt = [], None
    for address in _addresses(file):
        try:
            with atomic(target) as scratch:
                _transfer(address, scratch)
                _verify(scratch, file, address)
            return target
        except transfer.Failure as failure:
            failures.append(f"{address} ({failure})")
        except OSError as error:  # ours, so another address would fare no better
            raise InputError(
                f"{target}: cannot be written ({error.strerror}). "
                "SCHEDLAB_DATA can name another folder for downloads"
            ) from None
        except InputError as error:  # some hosts answer scripts with a page: try the next one
            corrupt = error
    raise corrupt or Unreachable(
        f"{file.path}: not available from {' or '.join(failures)}. "
        f"Download it from {' or '.join(file.urls)} and save it as {target}"
    )


def obstacle(dataset: Dataset) -> str | None:
    """Why the files are neither in the cache nor on offer, or None if they seem to be."""
    missing = [file for file in dataset.files if not raw_path(file.path).exists()]
    # Asking a server for each of hundreds of files would take too long; a folder is quick.
    folder = [file for file in missing if not _is_url(_addresses(file)[0])]
    for file in folder or missing[:1]:
        failures = []
        for address in _addresses(file):
            if not (reason := _obstacle_at(address)):
                break
            failures.append(f"{address}: {reason}")
        else:
            return "; ".join(failures)
    return None


def _addresses(file: File) -> list[str]:
    mirror = os.environ.get("SCHEDLAB_MIRROR")
    if not mirror:
        return file.urls
    path = file.in_mirror or file.path
    if _is_url(mirror):
        return [f"{mirror.rstrip('/')}/{quote(path)}"]
    if not (folder := Path(mirror).expanduser()).is_dir():
        raise InputError(f"SCHEDLAB_MIRROR: {mirror} is not a folder. Correct it, or unset it")
    return [str(folder / path)]


def _is_url(address: str) -> bool:
    return address.startswith(("http://", "https://"))


def _obstacle_at(address: str) -> str | None:
    if _is_url(address):
        return transfer.obstacle(address)
    if not Path(address).is_file():
        return "no such file"
    if not os.access(address, os.R_OK):
        raise InputError(f"SCHEDLAB_MIRROR: there is no permission to read {address}")
    return None


def _transfer(address: str, scratch: Path) -> None:
    if _is_url(address):
        transfer.download(address, scratch)
    elif reason := _obstacle_at(address):
        raise transfer.Failure(reason)
    else:
        shutil.copyfile(address, scratch)


def _verify(path: Path, file: File, source: str) -> None:
    if file.sha256 is None:
        return
    try:
        found = _content_hash(path) if file.sha256.startswith("content:") else _hash(path)
    except InputError:
        found = "a damaged archive"
    if found != file.sha256:
        raise InputError(f"{source}: wrong checksum. Expected {file.sha256}, found {found}")


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _content_hash(path: Path) -> str:
    """For archives whose host does not promise stable bytes: each name, a newline, its content."""
    digest = hashlib.sha256()
    for name, content in sorted((name.partition("/")[2], data) for name, data in members(path)):
        digest.update(name.encode() + b"\n" + content)
    return f"content:{digest.hexdigest()}"

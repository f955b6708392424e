"""Getting the text of a trace file, plain or gzipped, within the limit on size."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from schedlab.core import limits
from schedlab.core.errors import InputError, at_line
from schedlab.core.settings import decode

PIECE_BYTES = 1 << 25
_CHUNK = 1 << 24


def _chunks(path: Path) -> Iterator[bytes]:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    limits.check(stored := path.stat().st_size, limits.FILE_BYTES, "bytes", path)
    size, line = 0, 1
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            while chunk := stream.read1(_CHUNK):
                size, line = size + len(chunk), line + chunk.count(b"\n")
                limits.check_expansion(size, stored, path)
                yield chunk
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise at_line(path, line, f"the gzip stream is cut off or damaged ({error})") from None


def read_bytes(path: Path) -> bytes:
    if path.suffix.lower() == ".gz" or not path.is_file():
        return b"".join(_chunks(path))
    limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes", path)
    return path.read_bytes()


def read_utf8(path: Path) -> bytes:
    """The whole file as valid UTF-8, with no byte-order mark and every line end as a newline."""
    return _as_utf8(read_bytes(path), path, 0)


def _as_utf8(data: bytes, path: Path, lines_before: int) -> bytes:
    if not data.isascii():  # most large files are, and are spared two copies
        data = decode(data, path, lines_before).encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    limits.check(lines_before + data.count(b"\n"), limits.ROWS, "rows", path)
    return data


def utf8_pieces(path: Path, quoted: bool = True) -> Iterator[tuple[int, bytes]]:
    """`read_utf8` in pieces of whole rows, each after the number of lines before it.

    In a file that is not `quoted`, every line is taken for a row.
    """
    held, lines, due = bytearray(), 0, PIECE_BYTES
    for chunk in _chunks(path):
        held += chunk
        if len(held) < due:
            continue
        end = held.rfind(b"\n") + 1
        if not end or (quoted and held.count(b'"', 0, end) % 2):  # inside a quoted cell
            due = 2 * len(held)
            continue
        piece = _as_utf8(bytes(held[:end]), path, lines)
        del held[:end]
        yield lines, piece
        lines, due = lines + piece.count(b"\n"), PIECE_BYTES
    if held or not lines:
        yield lines, _as_utf8(bytes(held), path, lines)


def read_text(path: Path) -> str:
    return read_utf8(path).decode()


def peek(path: Path, size: int = 1 << 16) -> str:
    """The start of a file, for telling its format. Empty for a folder or an unreadable file."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            return stream.read1(size).decode("utf-8-sig", errors="replace")
    except (OSError, EOFError, zlib.error):
        return ""


def is_hidden(name: str) -> bool:
    """Whether a file was left in a folder by a desktop or an editor, not by its owner."""
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def visible(folder: Path) -> list[Path]:
    """A folder's entries, in code-point order of their names."""
    return sorted((p for p in folder.iterdir() if not is_hidden(p.name)), key=lambda p: p.name)

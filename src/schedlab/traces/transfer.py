"""Getting one file over HTTP: patient with a server that asks for time, but not with a dead one."""

import gzip
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from itertools import count
from multiprocessing import TimeoutError as NoReply
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.parse import urlsplit

import requests
import urllib3
from tqdm import tqdm

from schedlab.core import limits
from schedlab.core.files import atomic

_CONNECT_S = 10
_REPLY_S = 25  # for the headers, and for each further piece
_MIN_BYTES_PER_S, _WINDOW_S = 1000, 15
_PAUSES_S = (1.0, 2.0)  # after a failure that may pass
_FIRST_BACKOFF_S, _MAX_BACKOFF_S = 1.0, 60.0  # after being told to slow down
_PATIENCE_S = 900  # in all, for one file
_NAMED_PATIENCE_S = 3900  # if the server says how long: GitHub's limits last up to an hour
_PIECE = 1 << 16

_not_before: dict[str, float] = {}  # host -> the monotonic time until which it asked us to wait


class Failure(Exception):
    """Why an address did not give its file."""


class _Passing(Failure):
    """Worth another attempt."""


class _Busy(Failure):
    """The server has asked us to slow down."""


def obstacle(address: str) -> str | None:
    """Why the file does not seem to be on offer, or None. A busy server does offer it."""
    for pause_s in (*_PAUSES_S, None):
        try:
            if _asked_wait_s(address) <= 0:
                _open(address).close()
            break
        except _Busy:
            break
        except Failure as failure:
            if pause_s is None or not isinstance(failure, _Passing) or failure.__cause__:
                return str(failure)  # without a network, further attempts would only take time
            time.sleep(pause_s)
    return None


def download(address: str, target: Path) -> None:
    """Raises `Failure` for what the server or the network did, and `OSError` for our own disk."""
    print(f"Downloading {address}", file=sys.stderr)
    pauses_s, backoff_s, waited_s, pause_s = iter(_PAUSES_S), _FIRST_BACKOFF_S, 0.0, 0.0
    reason, patience_s = "the server limits the rate of requests", _PATIENCE_S
    for attempt in count(1):
        if (asked_s := _asked_wait_s(address)) > 0:
            pause_s, patience_s = max(pause_s, asked_s), _NAMED_PATIENCE_S
        if (waited_s := waited_s + pause_s) > patience_s:
            raise Failure(f"{reason}; it would keep us waiting for {waited_s:,.0f} s. Try later")
        if pause_s > 0:
            until = datetime.now().astimezone() + timedelta(seconds=pause_s)
            print(f"Waiting {pause_s:,.0f} s, until {until:%H:%M:%S}: {reason}", file=sys.stderr)
            time.sleep(pause_s)
        try:
            return _save(address, target)
        except _Busy as failure:
            reason, pause_s, backoff_s = str(failure), backoff_s, min(2 * backoff_s, _MAX_BACKOFF_S)
        except _Passing as failure:
            reason, pause_s = str(failure), next(pauses_s, -1)
            if pause_s < 0:
                raise Failure(f"{reason}, in {attempt} attempts") from None


def _asked_wait_s(address: str) -> float:
    return _not_before.get(urlsplit(address).netloc, 0) - time.monotonic()


def _open(address: str) -> requests.Response:
    asking = {"headers": {"Accept-Encoding": "identity"}, "timeout": (_CONNECT_S, _REPLY_S)}
    try:
        with ThreadPool(1) as pool:  # the socket's own timeout would let headers drip for ever
            reply = pool.apply_async(requests.get, (address,), {"stream": True, **asking})
            response = reply.get(_REPLY_S)
    except (NoReply, requests.Timeout):
        raise Failure("it did not answer in time") from None
    except requests.RequestException as error:
        raise _Passing(_cause(error)) from error
    if response.status_code == 200:
        return response
    status = f"HTTP {response.status_code}"
    with response:
        if _is_rate_limit(response):
            _not_before[urlsplit(address).netloc] = time.monotonic() + _named_wait_s(response)
            raise _Busy(f"{status}, too many requests")
    raise (_Passing if response.status_code >= 500 else Failure)(status)


def _is_rate_limit(response: requests.Response) -> bool:
    """GitHub may answer 403, and give the cause only in a header of its own, or in the text."""
    if response.status_code not in (403, 503):
        return response.status_code == 429
    if "Retry-After" in response.headers or _is_used_up(response):
        return True
    try:
        return b"rate limit" in response.raw.read1(_PIECE, decode_content=True).lower()
    except urllib3.exceptions.HTTPError:
        return False


def _is_used_up(response: requests.Response) -> bool:
    return response.headers.get("X-RateLimit-Remaining", "").strip() == "0"


def _named_wait_s(response: requests.Response) -> float:
    """How long the server asks us to wait, or 0 if it does not say."""
    headers, now = response.headers, datetime.now(UTC)
    with suppress(KeyError, urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().parse_retry_after(headers["Retry-After"])
    with suppress(KeyError, ValueError):  # its clock may differ from ours
        now = parsedate_to_datetime(headers["Date"])
    with suppress(KeyError, ValueError):
        if _is_used_up(response):
            return float(headers["X-RateLimit-Reset"]) - now.timestamp()
    return 0


def _cause(error: BaseException) -> str:
    """The system's own words, which the libraries wrap in several layers."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return getattr(error, "strerror", None) or f"{error!s:.100}"


def _save(address: str, target: Path) -> None:
    # Servers often label a .gz file as gzip-encoded. Decoding it would change its checksum.
    zipped = target.suffix in (".gz", ".tgz")
    with _open(address) as response, target.open("wb") as file:
        for piece in _pieces(response, decode=not zipped):
            file.write(piece)
    if zipped and "gzip" in response.headers.get("Content-Encoding", ""):
        _unwrap(target)


def _pieces(response: requests.Response, decode: bool) -> Iterator[bytes]:
    total, since_s, mark = response.raw.length_remaining, time.monotonic(), 0
    with tqdm(total=total, unit="B", unit_scale=True) as bar:
        try:
            while piece := response.raw.read1(_PIECE, decode_content=decode):
                yield piece
                bar.update(len(piece))
                if max(bar.n, total or 0) > limits.FILE_BYTES:
                    raise Failure(f"it sends more than the limit of {limits.FILE_BYTES:,} bytes")
                if (elapsed_s := time.monotonic() - since_s) > _WINDOW_S:
                    if (rate := (bar.n - mark) / elapsed_s) < _MIN_BYTES_PER_S:
                        raise Failure(f"too slow, at {rate:.0f} bytes a second")
                    since_s, mark = time.monotonic(), bar.n
        except urllib3.exceptions.ReadTimeoutError:
            raise Failure(f"it stalled after {bar.n:,} bytes") from None
        except urllib3.exceptions.HTTPError:
            raise _Passing(f"it broke off after {bar.n:,} bytes") from None


def _unwrap(path: Path) -> None:
    """Undo the encoding of a server that really did compress a .gz file once more."""
    try:
        with gzip.open(path) as inner:
            if inner.peek(2)[:2] == b"\x1f\x8b":
                with atomic(path) as scratch, scratch.open("wb") as file:
                    shutil.copyfileobj(inner, file)
    except (gzip.BadGzipFile, EOFError):
        pass  # the checksum will say that it is not our file

"""Downloads and the choice of a real or a synthetic trace, against our own server on loopback."""

import contextlib
import errno
import gzip
import hashlib
import io
import tarfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

import schedlab
from schedlab.experiments.loading import SyntheticTraceWarning
from schedlab.traces import catalog, download, transfer
from schedlab.traces.catalog import File

BODY = b"7\n" * 288


def archive(top):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        member = tarfile.TarInfo(f"{top}/day/vm")
        member.size = len(BODY)
        tar.addfile(member, io.BytesIO(BODY))
    return buffer.getvalue()


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Answers each path from a list: a status, a body, or "cut" for half a body. The last stays.

    A status or a body may come with headers, and a function answers in its own way.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            answers = self.server.answers.get(self.path, [404])
            answer = answers.pop(0) if len(answers) > 1 else answers[0]
            if callable(answer):
                with contextlib.suppress(OSError):
                    answer(self)
                return
            answer, headers = answer if isinstance(answer, tuple) else (answer, {})
            body = b"" if isinstance(answer, int) else BODY if answer == "cut" else answer
            self.send_response(answer if isinstance(answer, int) else 200)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body[:100] if answer == "cut" else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.asked = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.delenv("SCHEDLAB_MIRROR")
        monkeypatch.setenv("SCHEDLAB_DATA", str(tmp_path))
        monkeypatch.setattr(transfer, "_PAUSES_S", (0, 0))
        monkeypatch.setattr(transfer, "_not_before", {})
        yield server
        server.shutdown()


@pytest.fixture
def file(server):
    urls = [f"{server.url}/first", f"{server.url}/second"]
    return File(path="set/vm", sha256=hashlib.sha256(BODY).hexdigest(), urls=urls)


@pytest.fixture
def dataset(server, monkeypatch):
    """The catalog then holds one small trace on our server, with PlanetLab's synthetic trace."""
    digest = hashlib.sha256(b"day/vm\n" + BODY).hexdigest()
    file = File(path="p/t.tar.gz", sha256=f"content:{digest}", urls=[f"{server.url}/t.tar.gz"])
    small = catalog.dataset("planetlab").model_copy(update={"files": [file], "path": file.path})
    monkeypatch.setattr(catalog, "datasets", lambda: {"planetlab": small})


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def test_a_download_is_retried_with_progress_and_then_cached(server, file, capsys):
    server.answers["/first"] = [503, "cut", BODY]
    assert download.fetch_file(file).read_bytes() == BODY
    assert "100%" in capsys.readouterr().err
    download.fetch_file(file)
    assert server.asked == ["/first"] * 3


@pytest.mark.parametrize("first", [403, "cut", b"<html>no robots</html>"])
def test_the_second_address_is_tried(server, file, first):
    server.answers = {"/first": [first], "/second": [BODY]}
    assert download.fetch_file(file).read_bytes() == BODY


@pytest.mark.parametrize(("answer", "message"), [("cut", "save it as"), (b"8\n", "wrong checksum")])
def test_a_failed_download_leaves_no_file(server, file, tmp_path, answer, message):
    server.answers["/first"] = [answer]
    with pytest.raises(schedlab.InputError, match=message):
        download.fetch_file(file)
    assert files_in(tmp_path) == []


def test_a_damaged_file_in_the_cache_is_refused(server, file):
    server.answers["/first"] = [BODY]
    download.fetch_file(file).write_bytes(b"8\n")
    with pytest.raises(schedlab.InputError, match=r"delete it.*wrong checksum"):
        download.fetch_file(file)


def test_a_mirror_replaces_every_address(server, file, monkeypatch):
    server.answers["/first"] = [BODY]
    monkeypatch.setenv("SCHEDLAB_MIRROR", f"{server.url}/mirror/")
    with pytest.raises(download.Unreachable):
        download.fetch_file(file)
    assert server.asked == ["/mirror/set/vm"]


def test_a_file_may_lie_elsewhere_in_a_mirror(server, file, monkeypatch):
    monkeypatch.setenv("SCHEDLAB_MIRROR", server.url)
    server.answers["/other/vm"] = [BODY]
    assert (
        download.fetch_file(file.model_copy(update={"in_mirror": "other/vm"})).read_bytes() == BODY
    )


def test_auto_uses_the_synthetic_trace_until_the_trace_can_be_reached(server, dataset):
    with pytest.warns(SyntheticTraceWarning, match="HTTP 404.*For the real planetlab"):
        assert schedlab.load("planetlab").synthetic
    with pytest.raises(schedlab.InputError, match="Download it from"):
        schedlab.load("planetlab", "real")
    server.answers["/t.tar.gz"] = [archive("any-name")]
    real = schedlab.load("planetlab")
    assert (real.synthetic, real.records) == (False, 1)


def test_a_wrong_checksum_is_no_reason_for_a_synthetic_trace(server, dataset):
    server.answers["/t.tar.gz"] = [archive("top")[:60]]
    with pytest.raises(schedlab.InputError, match="wrong checksum"):
        schedlab.load("planetlab")


def test_synthetic_asks_no_server(server, dataset):
    assert schedlab.load("planetlab", "synthetic").synthetic
    assert server.asked == []


@pytest.fixture
def slept(monkeypatch):
    """The pauses, which take no time."""
    pauses = []
    clock = SimpleNamespace(sleep=pauses.append, monotonic=lambda: sum(pauses))
    monkeypatch.setattr(transfer, "time", clock)
    return pauses


def test_a_busy_server_is_waited_for(server, file, slept):
    server.answers["/first"] = [(429, {"Retry-After": "30"}), 429, 429, 429, BODY]
    assert download.fetch_file(file).read_bytes() == BODY
    assert slept == [30, 2, 4, 8]


def test_a_busy_server_is_no_reason_for_a_synthetic_trace(server, dataset, slept):
    server.answers["/t.tar.gz"] = [(429, {"Retry-After": "7"}), archive("top")]
    assert not schedlab.load("planetlab").synthetic
    assert slept == [7]


@pytest.mark.parametrize("answer", [429, (503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})])
def test_patience_ends_with_the_reason(server, dataset, slept, answer):
    server.answers["/t.tar.gz"] = [answer]
    with pytest.raises(download.Unreachable, match="Try later"):
        schedlab.load("planetlab")
    assert sum(slept) <= 900


def test_a_slow_reply_is_no_reason_for_a_synthetic_trace(server, dataset):
    def late(request):
        time.sleep(4)
        request.send_response(200)
        request.end_headers()

    server.answers["/t.tar.gz"] = [late, archive("top")]
    assert not schedlab.load("planetlab").synthetic


@pytest.mark.parametrize(
    ("start", "reason"), [(b"\r\n", "too slow"), (b"Header: ", "did not answer in time")]
)
def test_a_server_that_drips_is_given_up(server, file, monkeypatch, start, reason):
    def drip(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n" + start)
        for _ in range(40):
            request.wfile.write(b"7")
            time.sleep(0.05)

    monkeypatch.setattr(transfer, "_WINDOW_S", 0.2)
    monkeypatch.setattr(transfer, "_REPLY_S", 1)
    server.answers["/first"] = [drip]
    with pytest.raises(download.Unreachable, match=f"{reason}.*HTTP 404"):
        download.fetch_file(file)


def test_a_full_disk_is_not_the_sources_fault(server, file, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    server.answers["/first"] = [BODY]
    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(schedlab.InputError, match=r"cannot be written \(No space left"):
        download.fetch_file(file)
    assert server.asked == ["/first"]


@pytest.mark.parametrize(("name", "layers"), [("vm", 1), ("vm.gz", 0), ("vm.gz", 1)])
def test_content_encoding_changes_no_files_bytes(server, file, name, layers):
    content = gzip.compress(BODY) if name.endswith(".gz") else BODY
    sent = gzip.compress(content) if layers else content
    server.answers["/first"] = [(sent, {"Content-Encoding": "gzip"})]
    wanted = File(path=name, sha256=hashlib.sha256(content).hexdigest(), urls=file.urls)
    assert download.fetch_file(wanted).read_bytes() == content


def github_limit(request):
    """It ends in 50 minutes, by a clock that is not ours."""
    request.send_response_only(403)
    request.send_header("Date", "Thu, 01 Jan 1970 01:00:00 GMT")
    request.send_header("x-ratelimit-remaining", "0")
    request.send_header("x-ratelimit-reset", "6600")
    request.end_headers()


def test_githubs_rate_limit_is_waited_out(server, dataset, slept, capsys):
    server.answers["/t.tar.gz"] = [github_limit, archive("top")]
    assert not schedlab.load("planetlab").synthetic
    assert slept == [3000]
    assert "Waiting 3,000 s, until " in capsys.readouterr().err


def test_a_rate_limit_may_be_named_only_in_the_text(server, dataset, slept):
    def secondary(request):
        request.wfile.write(b"HTTP/1.0 403 No\r\n\r\nYou have exceeded a secondary rate limit")

    server.answers["/t.tar.gz"] = [secondary, secondary, archive("top")]
    assert not schedlab.load("planetlab").synthetic
    assert slept == [1]


def test_a_mirror_folder_that_does_not_exist_is_an_error(server, dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("SCHEDLAB_MIRROR", str(tmp_path / "mirorr"))
    with pytest.raises(schedlab.InputError, match=r"SCHEDLAB_MIRROR: .*mirorr is not a folder"):
        schedlab.load("planetlab")
    assert schedlab.load("planetlab", "synthetic").synthetic

"""Receivers that never finish."""

import itertools
import subprocess
import sys
import threading

import pytest

from harness import commands
from rowcall.delivery import http

ENDLESS = itertools.repeat(b"x" * 2**16)


@pytest.fixture
def dripping():
    """Each byte comes well within the time limit of one read."""
    over = threading.Event()

    def drip(start, piece=b"x"):
        yield start
        while not over.wait(0.02):
            yield piece

    yield drip
    over.set()


@pytest.mark.parametrize(
    ("method", "start", "piece"),
    [
        ("POST", b"HTTP/1.1 200 ", b"x"),
        ("POST", b"HTTP/1.1 200 OK\r\nServer: ", b"x"),
        ("POST", b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
        ("POST", b"HTTP/1.1 400 No\r\n\r\n", b"x"),
        ("GET", b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", b"1\r\nx\r\n"),
    ],
    ids=["status", "header", "continue", "refusal", "body"],
)
def test_a_dripping_answer_meets_the_deadline(
    receiver, dripping, monkeypatch, method, start, piece
):
    monkeypatch.setattr(http, "SECONDS_IN_ALL", 0.2)
    receiver.answer = lambda request: dripping(start, piece)
    with pytest.raises(http.Undelivered, match=r"had not finished answering after 0\.2 s"):
        http.request(method, receiver.url)


def test_the_process_ends_while_the_answer_still_drips(receiver, dripping):
    receiver.answer = lambda request: dripping(b"HTTP/1.1 200 ")
    program = "from rowcall.delivery import http; http.SECONDS_IN_ALL = 0.2; "
    finished = subprocess.run(
        [sys.executable, "-c", f"{program} http.request('POST', '{receiver.url}')"],
        env=commands.environment(),
        capture_output=True,
        timeout=60,
    )
    assert b"had not finished answering" in finished.stderr


def test_an_endless_answer_is_read_no_further_than_it_is_needed(receiver):
    statuses = [b"503 Busy", b"200 OK", b"200 OK"]
    receiver.answer = lambda request: itertools.chain(
        [b"HTTP/1.1 %s\r\n\r\n" % statuses.pop(0)], ENDLESS
    )
    assert http.request("POST", receiver.url) == b""
    with pytest.raises(http.Undelivered, match="its answer is over 32 MiB"):
        http.request("GET", receiver.url)

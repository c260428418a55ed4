"""One JSON request, with a deadline and a few retries. No message or log line holds its URL."""

import contextlib
import logging
import re
import threading
import urllib.request
from collections.abc import Iterator, Mapping
from concurrent import futures
from importlib import metadata
from typing import Any

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, MaxRetryError

from rowcall.render.json_report import encoded

SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 5, 10
SECONDS_IN_ALL = 90
RETRIES = 3
LONGEST_WAIT_SECONDS = 60
LARGEST_ANSWER_BYTES = 2**25
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
CAUSES = {
    "NameResolutionError": "its host name is not known",
    "NewConnectionError": "no connection could be made",
    "ConnectTimeoutError": "no connection could be made in time",
    "ReadTimeoutError": "it did not answer in time",
    "SSLError": "its certificate is not trusted",
    "ProxyError": "the proxy could not be reached",
}


class Undelivered(Exception):
    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


class _Retry(urllib3.Retry):
    def increment(self, *arguments: Any, **named: Any) -> "_Retry":
        """urllib3 would read the whole of a refusal, which may have no end, before it retries."""
        retry = super().increment(*arguments, **named)
        if response := named.get("response"):
            response.close()
        return retry

    def get_retry_after(self, response: urllib3.BaseHTTPResponse) -> float | None:
        """Never comes back sooner than asked, and gives up rather than hold a job for long."""
        asked = response.headers.get("Retry-After")
        if asked is None:
            return None
        try:
            seconds = self.parse_retry_after(asked)
        except InvalidHeader:
            return None
        if seconds > LONGEST_WAIT_SECONDS:
            raise Undelivered(f"it asked for a wait of {seconds:.0f} s", response.status)
        return seconds


def request(
    method: str,
    url: str,
    data: object = None,
    headers: Mapping[str, str] | None = None,
    *,
    repeatable: bool = True,
) -> bytes:
    """Gives the answer to a GET. Unless `repeatable`, it is sent again only if it had no effect."""
    retry = _Retry(
        total=RETRIES,
        read=None if repeatable else 0,
        allowed_methods=None,
        status_forcelist=(408, 429, 500, 502, 503, 504) if repeatable else (429,),
        backoff_factor=0.5,
        raise_on_status=False,
    )
    answer: futures.Future[bytes] = futures.Future()

    def exchange() -> None:
        try:
            answer.set_result(_exchange(method, url, data, headers or {}, retry))
        except Exception as error:
            answer.set_exception(error)

    # A socket's time limit starts again with each byte, and a name look-up has none. An executor's
    # thread would be waited for when Python exits.
    threading.Thread(target=exchange, daemon=True).start()
    try:
        return answer.result(SECONDS_IN_ALL)
    except futures.TimeoutError:
        raise Undelivered(f"it had not finished answering after {SECONDS_IN_ALL} s") from None


def _exchange(
    method: str, url: str, data: object, headers: Mapping[str, str], retry: urllib3.Retry
) -> bytes:
    agent = f"rowcall/{metadata.version('dbt-rowcall')}"
    try:
        with _without_logging(), _pool(url) as pool:
            response = pool.request(
                method,
                url,
                body=None if data is None else encoded(data),
                headers={"Content-Type": "application/json", "User-Agent": agent, **headers},
                timeout=urllib3.Timeout(connect=SECONDS_TO_CONNECT, read=SECONDS_TO_ANSWER),
                retries=retry,
                redirect=False,  # The data goes to the place that was named, or nowhere.
                preload_content=False,
            )
            with response:
                if not 200 <= response.status < 300:
                    raise Undelivered(_refusal(response), response.status)
                return _start_of(response, LARGEST_ANSWER_BYTES + 1) if method == "GET" else b""
    except (HTTPError, OSError, ValueError) as error:
        cause = error.reason if isinstance(error, MaxRetryError) else error
        # The library's own words quote the URL, and a chained error would show them.
        raise Undelivered(CAUSES.get(type(cause).__name__, "the connection broke")) from None


def _start_of(response: urllib3.BaseHTTPResponse, length: int) -> bytes:
    content = response.read(length, decode_content=False)  # No compression was asked for.
    if len(content) > LARGEST_ANSWER_BYTES:
        raise Undelivered(f"its answer is over {LARGEST_ANSWER_BYTES >> 20} MiB")
    return content


def _refusal(response: urllib3.BaseHTTPResponse) -> str:
    """Slack names its reason in one word; another server's page might echo the URL."""
    word = re.fullmatch(rb"[a-z]+(_[a-z]+)+", _start_of(response, 64).strip())
    return f"it answered {response.status}" + (f" {word[0].decode()}" if word else "")


def _pool(url: str) -> urllib3.PoolManager:
    parts = urllib3.util.parse_url(url)
    proxy = urllib.request.getproxies().get(parts.scheme or "")
    if not proxy or parts.host in LOOPBACK or urllib.request.proxy_bypass(parts.host or ""):
        return urllib3.PoolManager()
    login = urllib3.util.parse_url(proxy).auth
    return urllib3.ProxyManager(proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login))


@contextlib.contextmanager
def _without_logging() -> Iterator[None]:
    """urllib3 logs each path, and a webhook's path is its password."""
    names = ("connectionpool", "connection", "util.retry")
    loggers = [logging.getLogger(f"urllib3.{name}") for name in names]

    def nothing(record: logging.LogRecord) -> bool:
        return False

    for logger in loggers:
        logger.addFilter(nothing)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(nothing)

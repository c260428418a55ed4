import json
import logging
import socket
import threading
import traceback
from pathlib import Path

import pytest
import urllib3

import rowcall
from rowcall import RowcallError
from rowcall.delivery import http
from rowcall.run import Remark


@pytest.fixture
def route(shop, receiver, monkeypatch):
    def set_routes(**paths):
        for name, path in paths.items():
            monkeypatch.setenv(f"ROWCALL_{name}", receiver.url + path)

    return set_routes


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """What the retries would have slept."""
    waits = []
    clock = type("Clock", (), {"sleep": waits.append, "time": urllib3.util.retry.time.time})
    monkeypatch.setattr(urllib3.util.retry, "time", clock)
    return waits


def told(receiver, path):
    return [[(it["name"], it["change"]) for it in sent["checks"]] for sent in receiver.to(path)]


def texts(data):
    """Every text object in a Slack message."""
    if isinstance(data, dict) and data.get("type") in ("plain_text", "mrkdwn"):
        yield data
    elif isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from texts(inner)


def test_alerts_follow_changes_and_carry_masked_rows(shop, receiver, route):
    route(WEBHOOK_URL="/all")
    shop.night()
    shop.night()
    shop.fill("orders", [(1, -1), (2, -2)])
    shop.fill("people", [])
    shop.night()
    assert told(receiver, "/all") == [
        [("positive", "new"), ("address", "new")],
        [("positive", "worse"), ("address", "gone")],
    ]
    first, second = receiver.to("/all")
    assert first["checks"][1]["rows"] == [[7, "xxx@@x.xx"]]
    assert (second["text"], second["checks"][0]["rows"][0]) == ("2 changes in shop", [2, -2])


def test_without_a_history_all_that_is_not_accepted_is_sent(shop, receiver, route):
    route(WEBHOOK_URL="/all")
    shop.accept()
    shop.gate()
    assert receiver.requests == []
    shop.fill("orders", [(5, -5)])
    shop.gate()
    shop.gate()
    assert told(receiver, "/all") == [[("positive", None)]] * 2


@pytest.mark.parametrize(
    ("suffix", "variables"),
    [("MARKETING", {}), ("CRM", {"rowcall_alert_routes": {"顧客管理": "crm"}}), ("顧客管理", {})],
)
def test_each_owner_gets_their_own_checks(receiver, route, suffix, variables):
    route(WEBHOOK_URL="/all", WEBHOOK_URL_SALES_TEAM="/sales", SLACK_URL="/slack")
    route(**{f"WEBHOOK_URL_{suffix}": "/crm"})
    rowcall.test(vars=variables)
    assert told(receiver, "/sales") == [[("positive", None)]]
    assert told(receiver, "/crm") == [[("address", None)]]
    assert (receiver.to("/all"), len(receiver.to("/slack"))) == ([], 1)


def test_the_history_waits_for_each_alert(shop, receiver, route):
    route(WEBHOOK_URL="/all", WEBHOOK_URL_SALES_TEAM="/sales")
    for broken in (("/all", "/sales"), ("/sales",)):
        receiver.answer = lambda it, broken=broken: (404 if it.path in broken else 200, {}, b"")
        with pytest.raises(RowcallError, match="ROWCALL_WEBHOOK_URL_SALES_TEAM was not delivered"):
            shop.night(out="report.md")
        assert Path("report.md").exists()
        assert Path("history").exists() == (len(broken) == 1)
    receiver.answer = lambda request: (200, {}, b"")
    receiver.requests.clear()
    shop.night()
    shop.night()
    assert (told(receiver, "/sales"), receiver.to("/all")) == ([[("positive", "new")]], [])


def test_a_run_that_is_incomplete_or_impossible_is_alerted(shop, receiver, route):
    route(WEBHOOK_URL_SALES_TEAM="/sales", SLACK_URL="/slack")
    shop.tests.clear()
    shop.problem = Remark("interrupted")
    shop.night()
    with pytest.raises(RowcallError, match="no baseline"):
        shop.gate()
    incomplete, impossible = receiver.to("/sales")
    assert "interrupted" in incomplete["problem"]
    assert (impossible["success"], impossible["text"]) == (False, "The checks could not be run")
    assert "no baseline" in json.dumps(receiver.to("/slack")[1])


@pytest.mark.parametrize(
    ("answers", "slept", "error"),
    [
        ([(429, {"Retry-After": 7}), (200, {})], [7], None),
        ([(503, {}), (500, {"Retry-After": "soon"}), (204, {})], [1], None),
        ([(500, {})] * 4, [1, 2], "answered 500"),
        ([(429, {"Retry-After": 3600})], [], "a wait of 3600 s"),
        ([(410, {})], [], "answered 410 channel_is_archived"),
        ([(302, {"Location": "/elsewhere"})], [], "answered 302"),
    ],
)
def test_retries_are_bounded_and_wait_as_asked(receiver, route, waits, answers, slept, error):
    route(SLACK_URL="/hook")
    left = list(answers)
    receiver.answer = lambda request: (*left.pop(0), b"channel_is_archived" * bool(error))
    if error:
        with pytest.raises(RowcallError, match=error):
            rowcall.test()
    else:
        rowcall.test()
    assert (len(receiver.requests), waits) == (len(answers), slept)


@pytest.mark.parametrize("fault", ["echo", "silence", "closed", "no scheme"])
def test_no_error_or_log_holds_the_url(receiver, route, monkeypatch, caplog, fault):
    path, released = "/hush-hush", threading.Event()
    route(SLACK_URL=path)
    receiver.answer = lambda request: (400, {}, f"Cannot POST {request.path}".encode())
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        if fault == "silence":
            monkeypatch.setattr(http, "SECONDS_TO_ANSWER", 0.05)
            receiver.answer = lambda request: (released.wait(5) and 200, {}, b"")
        elif fault != "echo":
            scheme = "http://" if fault == "closed" else ""
            url = f"{scheme}127.0.0.1:{unheard.getsockname()[1]}{path}"
            monkeypatch.setenv("ROWCALL_SLACK_URL", url)
        with caplog.at_level(logging.DEBUG), pytest.raises(RowcallError) as raised:
            rowcall.test()
    released.set()
    said = "".join(traceback.format_exception(raised.value)) + caplog.text
    assert "ROWCALL_SLACK_URL" in str(raised.value)
    assert path not in said


def test_data_stays_text_in_slack(shop, receiver, route):
    route(SLACK_URL="/slack")
    shop.table("notes", "id int, body text", [(1, "``` <!channel> <http://a|b> & *c*")])
    shop.rule("<!here>", "notes", "body", "is not null", owner="<@U1>")
    rowcall.test()
    [message] = receiver.to("/slack")
    assert "<!" not in json.dumps(message)
    assert "<@" not in json.dumps(message)
    [code] = [it for it in texts(message) if "channel" in it["text"]]
    assert (code["verbatim"], code["text"].count("```")) == (True, 2)
    assert "&lt;!channel&gt; &lt;http://a|b&gt; &amp; *c*" in code["text"]


def test_plain_text_in_slack_keeps_its_signs(shop, receiver, route):
    route(SLACK_URL="/slack")
    shop.rule("0 < amount & amount >= 1", "orders", "amount", "< 0", owner="R&D")
    rowcall.test()
    headlines = [it["text"] for it in texts(receiver.to("/slack")) if it["type"] == "plain_text"]
    assert "FAIL: 0 < amount & amount >= 1\n1 of 2 rows · owner: R&D" in headlines


@pytest.mark.parametrize("count", [3, 70])
def test_a_slack_message_keeps_within_the_limits(shop, receiver, route, count):
    route(SLACK_URL="/slack")
    shop.tests.clear()
    shop.table("notes", "id int, body text", [(n, "<あ" * 900) for n in range(6)])
    for number in range(count):
        shop.rule(f"check_{number}", "notes", "body", "is not null")
    rowcall.test()
    [message] = receiver.to("/slack")
    assert len(message["blocks"]) <= 50
    assert len(json.dumps(message, ensure_ascii=False)) < 12_000
    assert all(0 < len(it["text"]) <= 3000 for it in texts(message))
    listed = sum(it["text"].startswith("FAIL: check_") for it in texts(message))
    assert listed == count or f"{count - listed} more are in" in json.dumps(message)

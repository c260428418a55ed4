"""Files as each release wrote them. Never rewrite one: every later release must read it."""

import re
import shutil
from pathlib import Path

import pytest

KEPT = Path(__file__).parent / "formats"


def stock(shop):
    columns = "id int, amount double, note text, day date, tags int[], paid bool, email text"
    row = (1, -0.5, "１５０ ", "2026-01-02", [1, 2], True, None)
    shop.table("orders", columns, [row, row, (2, -20, "", None, [], False, "a@b.jp")])
    shop.check(
        "whole", "orders", "select id, note, day, tags, paid, email from orders where id > 0"
    )
    shop.unique("once", "orders", "id")
    mean = "select avg(amount) as observed from orders having avg(amount) < 0"
    shop.check("mean", "orders", mean, column="amount", generic="mean", min_value=0)


@pytest.mark.parametrize("version", [1, 2])
def test_a_baseline_still_knows_its_rows(shop, version):
    stock(shop)
    shutil.copy(KEPT / f"baseline-{version}.json", "baseline.json")
    assert shop.gate().states == {"known": 4}
    shop.fill("orders", [(1, -0.5, None, None, None, None, None)])
    assert {it.name: it.state for it in shop.gate().checks}["mean"] == "known"


@pytest.mark.parametrize("version", [1, 2])
def test_a_history_still_knows_its_past(shop, version):
    stock(shop)
    Path("history").mkdir()
    shutil.copy(KEPT / f"history-{version}.json", "history")
    report = shop.night()
    assert (report.states, report.news) == ({"known": 4}, ())
    since = {1: "2027-01-04", 2: "2027-01-05"}[version]
    assert {(check.first_seen, len(check.trend)) for check in report.checks} == {(since, 2)}
    assert {day for check in report.checks for day in check.row_first_seen} == {since}
    assert shop.night().news == ()


PROVEN = {
    "looked_up": "select s.id from sales as s join sales as t on t.id = s.id where s.amount < 0",
    "keyed": "select id, amount, loaded_at from sales where amount < 0",
    "personal": "select id from sales where email like '%@@%'",
    "keyless": "select x from events where x is null",
    "joined": "select s.id, e.kind from sales as s, (select distinct kind from events) as e "
    "where s.amount < 0",
    "limited": "select id from sales where amount < 0 limit 5",
    "grouped": "select loaded_at, sum(amount) as n from sales group by 1 having sum(amount) < 9",
}
UNPROVEN = {
    "counted": "select count(*) as n from sales where amount < 0 having count(*) > 0",
    "repeating": "select account from plans where price is null",
    "parent": "select p.* from plans as p, sales as s where s.amount < 0",
}


def stock_kinds(shop):
    shop.drop("positive")
    sales = [(1, -1, "ann@@a.jp", 1), (2, 2, "bob@b.jp", 1)]
    shop.table("sales", "id int, amount int, email text, loaded_at int", sales)
    shop.table("events", "kind text, x int", [("a", None), ("a", 1)], key=None)
    shop.table(
        "plans", "account text, n int, price int", [("A", 1, None), ("A", 2, 5)], key="account"
    )
    for name, sql in (PROVEN | UNPROVEN).items():
        shop.check(name, re.search(r"from (\w+)", sql)[1], sql)


@pytest.mark.parametrize("version", [1, 2])
def test_each_kind_of_entry_excuses_while_it_proves_its_records(shop, version):
    stock_kinds(shop)
    shutil.copy(KEPT / f"baseline-kinds-{version}.json", "baseline.json")
    new = {check.name: check.notes[-1] for check in shop.gate().checks if check.state == "new"}
    assert set(new) == (set(UNPROVEN) if version == 1 else set())
    assert all("recorded in format 1" in note for note in new.values())


def test_a_partial_accept_keeps_the_old_entries_that_it_does_not_reach(shop):
    stock_kinds(shop)
    shutil.copy(KEPT / "baseline-kinds-1.json", "baseline.json")
    shop.changed = dict.fromkeys(PROVEN)
    assert shop.accept(select="some").success
    shop.changed = {}
    assert shop.gate().states == {"known": len(PROVEN | UNPROVEN)}
    assert "Rows added: 0. Rows removed: 0." in shop.accept().notes
    assert Path("baseline.json").read_text() == (KEPT / "baseline-kinds-2.json").read_text()

"""A row that stops failing is fixed only if its record is still there."""

from dataclasses import replace

import pytest

from comparison.small_shop import named
from rowcall.render import markdown


def outcome(report, name="filled"):
    check = named(report, name)
    return check.state, check.fixed_rows, check.gone_rows, check.summary


@pytest.mark.parametrize("key", ["id", None])
def test_deleted_is_not_fixed(any_shop, key):
    columns = f"{key or 'kind'} int, amount int"
    any_shop.table("orders", columns, [(1, None), (2, None), (3, 3)], key=key)
    any_shop.rule("filled", "orders", "amount", "is null")
    any_shop.accept()
    nights = [
        ([(1, 1), (2, 2), (3, 3)], ("fixed", 2, 0, "2 rows fixed")),
        ([], ("gone", 0, 2, "2 rows gone (orders is empty: 0 rows)")),
        ([(3, 3)], ("gone", 0, 2, "2 rows gone (orders has 1 row)")),
        ([(1, 1), (3, 3), (4, 4)], ("gone", 1, 1, "1 row fixed, 1 row gone (orders has 3 rows)")),
        ([(1, None), (3, 3)], ("known", 0, 1, "1 of 2 rows; 1 gone (orders has 2 rows)")),
    ]
    for rows, expected in nights:
        any_shop.fill("orders", rows)
        assert outcome(any_shop.gate()) == expected


def test_a_deleted_row_is_not_fixed_by_its_passing_twin(shop):
    shop.table("events", "kind text, x int", [("a", None), ("a", 5)], key=None)
    shop.rule("filled", "events", "x", "is null")
    shop.accept()
    shop.fill("events", [("a", 5)])
    assert outcome(shop.gate())[:3] == ("gone", 0, 1)


def test_deleting_a_copy_fixes_a_duplicate_and_deleting_a_group_fixes_nothing(any_shop):
    any_shop.table("orders", "id int, amount int", [(1, 9), (1, 9), (2, 1)])
    any_shop.unique("once", "orders", "id")
    any_shop.check("sums", "orders", "select id from orders group by id having sum(amount) > 10")
    any_shop.accept()
    for rows, state in [([(1, 9), (2, 1)], "fixed"), ([(2, 1)], "gone")]:
        any_shop.fill("orders", rows)
        assert any_shop.gate().states == {state: 2}


def test_a_deleted_group_is_gone_however_it_is_spelled(any_shop):
    any_shop.table("orders", "id int, shop int, amount int", [(1, 1, 99), (2, 2, 1)])
    any_shop.table("shops", "id int, city text", [(1, "Kobe"), (2, "Nara")])
    groups = [
        "shop + 1 as next from orders group by 1",
        "shop as place from orders group by 1",
        "shop, sum(amount) total from orders group by shop",
        "s.city from orders as o join shops as s on s.id = o.shop group by s.city",
    ]
    for number, group in enumerate(groups):
        any_shop.check(f"sums_{number}", "orders", f"select {group} having sum(amount) > 10")
    any_shop.accept()
    for rows, state in [([(1, 1, 9), (2, 2, 1)], "fixed"), ([(2, 2, 1)], "gone")]:
        any_shop.fill("orders", rows)
        assert any_shop.gate().states == {state: 4}


def test_a_history_tells_once_that_rows_are_gone_and_knows_them_if_they_return(shop):
    shop.night()
    shop.fill("orders", [])
    first, second = shop.night(), shop.night()
    assert ([check.change for check in first.news], second.news) == (["gone"], ())
    assert "### ⚠️ GONE" in markdown.render(first).decode()
    shop.fill("orders", [(1, -1), (2, -2)])
    [check] = shop.night().checks
    assert (check.change, check.row_states) == ("new", ("known", "known"))


def test_under_its_threshold_a_check_is_within_tolerance_with_its_real_count(shop):
    key = "test.shop.positive"
    shop.tests[key] = replace(shop.tests[key], fails_on_any=False)
    shop.accept(), shop.night()
    shop.changed = {"positive": {"status": "pass", "failures": 0}}
    shop.fill("orders", [(1, -1), (2, 2)])
    [check] = shop.gate().entries
    assert (check.state, check.failing_rows) == ("tolerated", 1)
    assert check.summary == "1 row, within tolerance"
    changes = [shop.night().checks[0].change for _ in range(2)]
    shop.fill("orders", [(1, 1), (2, 2)])
    [check] = shop.night().checks
    assert [*changes, check.change] == ["tolerated", None, "fixed"]
    assert [point.failing_rows for point in check.trend] == [2, 1, 1, 0]


def test_a_count_that_falls_under_its_own_limit_is_within_tolerance_too(shop):
    sql = "select count(*) as n from orders where amount < 0 having count(*) > 1"
    shop.check("few", "orders", sql)
    shop.accept()
    shop.fill("orders", [(1, -1), (2, 2)])
    assert outcome(shop.gate(), "few") == ("tolerated", None, None, "1 row, within tolerance")


def test_nothing_is_claimed_of_a_table_that_cannot_be_read(shop):
    shop.accept()
    shop.fill("orders", [(1, 1), (2, 2)])
    shop.after_tests = lambda: shop.database.execute("drop table orders")
    report = shop.gate()
    assert (report.states, "fixed or deleted" in report.notes[0]) == ({}, True)

import difflib
import json
from pathlib import Path

import pytest

import rowcall
from comparison.small_shop import named
from rowcall import RowcallError
from rowcall.pipeline import steps
from rowcall.render import markdown, terminal
from rowcall.run import Remark

BASELINE = Path("baseline.json")


def test_known_rows_pass_and_a_new_one_fails_at_the_same_count(shop):
    assert shop.accept().success
    known = shop.gate()
    assert (known.exit_code, known.totals) == (0, "1 known, 0 passed")
    assert (known.checks[0].status, known.checks[0].label) == ("fail", "KNOWN")

    shop.fill("orders", [(1, -1), (2, 2), (3, -3)])
    report = shop.gate()
    [check] = report.checks
    assert (report.exit_code, check.state, check.new_rows, check.fixed_rows) == (1, "new", 1, 1)
    assert (check.rows, check.row_states) == (((3, -3), (1, -1)), ("new", "known"))
    assert check.summary == "2 of 3 rows; 1 new, 1 fixed"
    assert "| 3 | -3.0 | new |\n| 1 | -1.0 | known |" in markdown.render(report).decode()
    assert [line.split() for line in terminal.render(report, 80).splitlines()[4:6]] == [
        ["3", "-3.0", "new"],
        ["1", "-1.0", "known"],
    ]


@pytest.mark.parametrize("rows", [0, 1, 10])
def test_a_new_row_beyond_those_shown_fails_and_comes_first(shop, rows):
    shop.database.execute("insert into orders select n, -1 from range(10, 500) as t(n)")
    assert terminal.render(shop.accept(), 80).splitlines()[2].endswith(" 492 of 493 rows")
    shop.database.execute("update orders set id = 9999 where id = 499")
    report = shop.gate(rows=rows)
    [check] = report.checks
    assert (report.exit_code, len(check.rows), check.new_rows) == (1, rows, 1)
    assert check.rows[:1] == ((9999, -1),)[:rows]


def test_a_fixed_check_is_counted(shop):
    shop.accept()
    shop.fill("orders", [(1, 1), (2, 2)])
    report = shop.gate()
    [check] = report.entries
    assert (check.status, check.state, check.summary) == ("pass", "fixed", "2 rows fixed")
    assert "rowcall accept" in report.notes[0]
    shop.accept()
    assert json.loads(BASELINE.read_text())["checks"] == {}


def test_duplicates_are_a_multiset(shop):
    shop.unique("once", "orders", "id")
    shop.fill("orders", [(1, 1)] * 3)
    shop.accept()
    for copies, expected in [(4, ("new", 1, 0)), (3, ("known", 0, 0)), (2, ("known", 0, 1))]:
        shop.fill("orders", [(1, 1)] * copies)
        check = named(shop.gate(), "once")
        assert (check.state, check.new_rows, check.fixed_rows) == expected


def test_a_personal_value_counts_by_its_shape_unless_there_is_a_private_key(shop, monkeypatch):
    shop.rule("address", "people", "email", "like '%@@%'")
    files = []
    for email in ("bob@@b.jp", "ann@@a.jp"):
        shop.table("people", "id int, email text", [(1, email)])
        shop.accept(unmask=True, lang="en")
        files.append(BASELINE.read_text())
    assert files[0] == files[1]
    shop.fill("people", [(1, "anna@@a.jp")])
    check = named(shop.gate(), "address")
    assert (check.state, check.rows) == ("new", ((1, "xxxx@@x.xx"),))

    monkeypatch.setenv("ROWCALL_FINGERPRINT_KEY", "one long key")
    assert shop.accept().success
    shop.fill("people", [(1, "emma@@e.jp")])
    assert not shop.gate().success


def test_a_bad_secret_is_known_only_under_a_private_key(shop, monkeypatch):
    shop.drop("positive")
    shop.rule("long_pin", "users", "pin", "< '5000' or pin is null")
    files = set()
    for pin in ("1234", "4321"):
        shop.table("users", "id int, pin text", [(1, pin), (2, None)])
        assert shop.accept().exit_code == 1
        files.add(BASELINE.read_text())
    assert len(files) == 1
    [check] = shop.gate().checks
    assert (check.rows, check.row_states) == (((1, "********"), (2, None)), ("new", "known"))
    assert "ROWCALL_FINGERPRINT_KEY" in check.notes[0]

    for key in ("one long key", "another long key"):
        monkeypatch.setenv("ROWCALL_FINGERPRINT_KEY", key)
        assert "is not as it was" in shop.gate().checks[0].notes[0]
        assert shop.accept().success
        files |= set(json.loads(BASELINE.read_text())["checks"]["test.shop.long_pin"]["rows"])
    assert len(files) == 5
    assert shop.gate().success
    shop.fill("users", [(1, "4322"), (2, None)])
    assert shop.gate().checks[0].row_states == ("new", "known")


@pytest.mark.parametrize(
    "sql",
    [
        "select pin from users where pin < 5000",
        "select pin as code from users where pin < 5000",
        "select to_json(users) as whole from users where pin < 5000 union select '1' where false",
        "select max(pin) as observed from users having max(pin) > 10",
    ],
)
def test_rows_that_only_a_secret_tells_apart_are_never_known(shop, sql):
    shop.table("users", "pin int", [(1234,)], key=None)
    shop.check("pins", "users", sql)
    assert shop.accept().exit_code == 1
    assert list(json.loads(BASELINE.read_text())["checks"]) == ["test.shop.positive"]
    assert named(shop.gate(), "pins").state == "new"


def test_a_column_that_is_only_shown_may_change(shop):
    meta = {"rowcall": {"show": ["loaded"]}}
    shop.table("orders", "id int, amount int, loaded int", [(1, -1, 1), (None, -1, 1)], meta=meta)
    shop.accept()
    shop.fill("orders", [(1, -1, 2), (None, -1, 2)])
    [check] = shop.gate().checks
    # Without a key, it is all that tells one record from another.
    assert (check.rows, check.row_states) == (((None, -1, 2), (1, -1, 2)), ("new", "known"))


@pytest.mark.parametrize(
    "sql",
    [
        "select * from (select avg(amount) as observed, 10 as min_value, 90 as max_value"
        " from orders) as t where not (observed between 10 and 90)",
        "select avg(amount) as mean_amount from orders having not (avg(amount) between 10 and 90)",
    ],
)
def test_an_aggregate_is_known_while_it_gets_no_worse(shop, sql):
    shop.drop("positive")
    shop.check("mean", "orders", sql, column="amount", generic="mean")
    shop.fill("orders", [(1, 112.4)])
    shop.accept()
    assert "112" not in BASELINE.read_text()
    states = {}
    for mean in (112.4, 112.40000000000002, 100, 112.41, 5, None):
        shop.fill("orders", [(1, mean)])
        states[mean] = shop.gate().checks[0].state
    assert states == {
        **dict.fromkeys((112.4, 112.40000000000002, 100), "known"),
        **dict.fromkeys((112.41, 5), "new"),
        None: "fixed",
    }


def test_each_group_of_an_aggregate_is_judged_alone(shop):
    shop.drop("positive")
    sql = "select id, sum(amount) as total from orders group by id having sum(amount) > 10"
    shop.check("totals", "orders", sql)
    shop.fill("orders", [(1, 20), (2, 20), (3, 20)])
    shop.accept()
    shop.fill("orders", [(1, 15), (2, 21), (3, 1), (4, 11)])
    [check] = shop.gate().checks
    assert list(zip(check.rows, check.row_states, strict=True)) == [
        ((2, 21), "new"),
        ((4, 11), "new"),
        ((1, 15), "known"),
    ]
    assert check.fixed_rows == 1


def test_a_personal_aggregate_leaves_no_number_behind(shop):
    shop.table("people", "id int, birth_year int", [(1, 2999)])
    sql = "select max(birth_year) as observed from people having max(birth_year) > 2020"
    shop.check("born", "people", sql)
    shop.accept()
    [gap] = json.loads(BASELINE.read_text())["checks"]["test.shop.born"]["groups"].values()
    assert gap is None
    assert shop.gate().success
    shop.fill("people", [(1, 29999)])
    assert not shop.gate().success


def test_a_personal_limit_leaves_no_number_behind(shop):
    shop.table("people", "id int, birth_year int", [(1, 1987)])
    sql = "select count(*) as observed, max(birth_year) as expected from people having count(*) > 0"
    shop.check("born", "people", sql)
    assert shop.accept().success
    assert "1986" not in BASELINE.read_text()


def test_an_error_is_never_known_and_costs_no_record(shop):
    shop.accept()
    before = BASELINE.read_text()
    shop.database.execute("drop table orders")
    report = shop.accept()
    assert (report.exit_code, report.checks[0].label) == (1, "ERROR")
    assert BASELINE.read_text() == before
    assert shop.gate().exit_code == 1


@pytest.mark.parametrize("change", ["drop table orders", "delete from orders where id = 1"])
def test_rows_that_are_gone_or_changed_since_the_run_are_not_known(shop, change):
    shop.accept()
    shop.after_tests = lambda: shop.database.execute(change)
    report = shop.gate()
    assert (report.exit_code, report.checks[0].state) == (1, "new")
    assert "cannot count as known" in report.checks[0].notes[-1]


def test_a_new_duplicate_that_vanishes_after_the_run_is_not_overlooked(shop):
    shop.unique("once", "orders", "id")
    shop.fill("orders", [(1, 1)] * 2)
    shop.accept()
    shop.fill("orders", [(1, 1), (2, 2)] * 2)
    shop.after_tests = lambda: shop.fill("orders", [(1, 1)] * 2)
    assert not shop.gate().success


def test_past_the_limit_a_checksum_still_sees_one_swapped_row(shop, monkeypatch):
    monkeypatch.setattr(steps, "MOST_ROWS", 5)
    shop.fill("orders", [(n, -1) for n in range(8)])
    assert "baseline.json now knows 1 failing check (8 rows)." in shop.accept().notes
    report = shop.gate()
    assert report.success
    assert "checksum" in report.notes[0]
    shop.database.execute("update orders set id = 99 where id = 7")
    assert not shop.gate().success
    shop.fill("orders", [(0, -1), (77, -1)])
    assert not shop.gate().success


def test_fewer_rows_are_fetched_of_a_wide_table(shop, monkeypatch):
    monkeypatch.setattr("rowcall.evidence.request.MAX_VALUES", 7)
    shop.fill("orders", [(n, -1) for n in range(8)])
    shop.accept()
    report = shop.gate()
    assert (report.success, len(report.checks[0].rows)) == (True, 3)
    assert report.notes[0].startswith("Past 3 rows, only a checksum")
    shop.database.execute("update orders set id = 99 where id = 7")
    assert not shop.gate().success


def test_growing_past_the_limit_is_new(shop, monkeypatch):
    monkeypatch.setattr(steps, "MOST_ROWS", 2)
    shop.accept()
    assert shop.gate().success
    shop.database.execute("insert into orders values (9, -9)")
    assert not shop.gate().success


def test_known_rows_outlive_a_change_of_arguments(shop):
    shop.accept()
    shop.drop("positive")
    shop.rule("above_five", "orders", "amount", "< 5")
    [check] = shop.gate().checks
    assert (check.rows[0], check.row_states) == ((3, 3), ("new", "known", "known"))
    shop.accept()
    assert list(json.loads(BASELINE.read_text())["checks"]) == ["test.shop.above_five"]


def test_a_sibling_does_not_inherit_the_rows_of_a_deleted_test(shop):
    shop.rule("other", "orders", "amount", "> 100")
    shop.accept()
    shop.drop("positive")
    shop.sql["test.shop.other"] = "select * from orders where amount < 0"
    assert shop.gate().checks[0].state == "new"


def test_a_partial_accept_keeps_the_rest_and_the_diff_is_small(shop):
    shop.rule("small", "orders", "amount", "> 2", generic="other")
    shop.database.execute("insert into orders select n, -1 from range(10, 60) as t(n)")
    shop.accept()
    before = BASELINE.read_text().splitlines()
    shop.database.execute("insert into orders values (4, -4)")
    shop.changed["small"] = None
    assert "Rows added: 1. Rows removed: 0." in shop.accept(select="positive").notes
    diff = difflib.ndiff(before, BASELINE.read_text().splitlines())
    assert [line[0] for line in diff if line[0] != " "] == ["+"]


def test_since_fixes_nothing_and_cannot_vouch_for_keyless_rows(shop):
    shop.table("events", "kind text", [(None,), (None,)], key=None)
    shop.rule("kind", "events", "kind", "is null")
    shop.accept()
    shop.changed = dict.fromkeys(("kind", "positive"), {"since": "2027-01-01"})  # noqa: RUF024
    shop.fill("events", [(None,)])
    shop.fill("orders", [(1, -1)])
    report = shop.gate()
    assert (named(report, "positive").state, named(report, "positive").fixed_rows) == (
        "known",
        None,
    )
    assert named(report, "kind").state == "new"


def test_what_dbt_skips_after_a_known_failure_is_no_pass(shop):
    shop.rule("small", "orders", "amount", "> 100", generic="other")
    shop.accept()
    shop.changed["small"] = {"status": "skipped"}
    report = rowcall.build(baseline=BASELINE)
    assert (report.exit_code, report.verdict) == (2, "INCOMPLETE")


def test_an_incomplete_run_is_not_accepted(shop):
    shop.problem = Remark("interrupted")
    with pytest.raises(RowcallError, match="nothing was accepted"):
        shop.accept()
    assert not BASELINE.exists()


def test_passing_tests_with_no_record_cost_no_query(shop):
    shop.fill("orders", [(1, 1)])
    shop.accept()
    shop.queries.clear()
    assert shop.gate(history="history").success
    assert shop.queries == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_reads_as_windows_saves_it(shop, encoding):
    shop.accept()
    BASELINE.write_bytes(BASELINE.read_text().replace("\n", "\r\n").encode(encoding))
    assert shop.gate().success


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer Rowcall"),
        (lambda text: text.replace('\n "checks"', '\n<<<<<<< HEAD\n "checks"'), "merge conflict"),
        (lambda text: text.replace('"rows": [', '"rows": [7,'), "damaged"),
        (lambda text: text.replace('"rows": [', '"rows": ["",'), "hexadecimal"),
        (lambda text: '{"name": "shop"}', "not a Rowcall baseline"),
        (lambda text: "[" * 100_000, "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(shop, damage, message):
    shop.accept()
    BASELINE.write_text(damaged := damage(BASELINE.read_text()))
    for command in (shop.gate, shop.accept):
        with pytest.raises(RowcallError, match=message):
            command()
    assert BASELINE.read_text() == damaged


def test_a_missing_file_or_a_report_over_it_is_refused(shop):
    with pytest.raises(RowcallError, match=r"rowcall accept --baseline baseline\.json"):
        shop.gate()
    shop.accept()
    with pytest.raises(RowcallError, match="overwrite the baseline"):
        shop.gate(out="baseline.json")

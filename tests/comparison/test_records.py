"""A known row stands for one record: no other is excused, and that one is not forgotten."""

import json
from pathlib import Path

import pytest

import rowcall
from comparison.small_shop import named
from rowcall.pipeline import steps

ORDERS = "order_id int, customer_id int, amount int, note text, loaded_at int"
JOINED = "from orders as o join customers as c on c.id = o.customer_id where o.amount < 0"
BAD = "from orders where amount < 0"
IMPORTED = "with a as (select order_id as n, customer_id, amount from orders)"
# Each fails on order 1, and returns the same once order 2 fails in its place.
RECOVERED = [
    f"select count(*) as n {BAD} having count(*) > 0",
    f"select * from (select count(*) as n {BAD}) as t where n <> 0",
    f"select count(*) as n {BAD}",
    f"select customer_id, count(*) as n {BAD} group by 1 having count(*) >= 1",
    f"select customer_id, sum(amount) as total {BAD} group by customer_id",
    "select sum(case when amount < 0 then 1 else 0 end) as n from orders "
    "having sum(case when amount < 0 then 1 else 0 end) > 0",
    f"select distinct note {BAD}",
    f"select note {BAD} order by note limit 1",
    f"with bad as (select note {BAD} limit 1) select * from bad",
    f"select note from (select note, row_number() over (order by note) as n {BAD}) t where n = 1",
    f"select c.country {JOINED}",
    f"select distinct c.country, 'lost' as why {JOINED}",
    f"select c.country {JOINED} group by c.country",
    f"select c.country, count(*) as n {JOINED} group by 1",
    f"select n from (select count(*) as n {JOINED}) as t where n > 0",
    f"select c.* {JOINED} limit 5",
    "select c.country from customers as c join orders as o on c.id = o.customer_id and amount < 0",
    "select country from customers, orders where id = customer_id and amount < 0",
    f"{IMPORTED}, j as (select amount, country from a left join customers on id = customer_id) "
    "select country from j where amount < 0",
    f"select note {BAD} union all select country from customers where id < 0",
    f"select country from customers where id < 0 union all select 'x' from customers where id > 99 "
    f"union distinct select note {BAD}".replace("union all", "union distinct"),
    f"with x as (select note {BAD}), y as (select country from customers where id < 0) "
    "select * from x union all select * from y",
    f"select b.customer_id from (select distinct customer_id {BAD}) as b "
    "left join customers as c on c.id = b.customer_id",
    "select note from orders as o, (select avg(amount) as mean from orders) as m "
    "where o.amount < m.mean - 3",
    f"with b as (select * {BAD}) select c.id from customers as c join b on b.customer_id = c.id",
    f"with b as (select * {BAD} limit 1) select c.country from b "
    "left join customers as c on c.id = b.customer_id",
    f"with b as (select * {BAD} limit 1) select c.country from b "
    "join customers as c on c.id = b.customer_id",
    f"with b as (select distinct customer_id {BAD}) select b.* from b "
    "left join customers as c on c.id = b.customer_id + 50 where c.id is null",
    "select count(*) as n from orders having count(case when amount < 0 then note end) > 0",
    "select count(*) as n from orders having sum(cast(amount < 0 as int64)) > 0",
]
REFUSED = {
    f"select 'lost' as why from (select 1 as one) as t where exists (select 1 {BAD})": "tells one",
    f"select n from (select (select count(*) {BAD}) as n) as t where n > 0": "a count",
    f"select case when count(*) > 0 then 'lost' end as why {BAD}": "a count",
    f"select count(*) + 0 as n {BAD} having count(*) + 0 > 0": "a count",
    f"select count(distinct note) as n {BAD} having count(distinct note) * 2 > 1": "a count",
    "select avg(case when amount < 0 then 1.0 else 0 end) as share from orders "
    "having avg(case when amount < 0 then 1.0 else 0 end) > 0.1": "a count",
    f"select c.id, b.n from customers as c join (select customer_id, count(*) as n {BAD} "
    "group by 1) as b on b.customer_id = c.id": "a count",
    f"with b as (select count(*) as n {BAD}), t as (select count(*) as total from orders) "
    "select n, total from b cross join t where n * 1.0 / total > 0.01": "a count",
    f"with c as (select 'low' as why, count(*) as n {BAD} union all select 'high', count(*) "
    "from orders where amount > 99) select * from c where n > 0": "a count",
    f"select * from (select count(*) as a from orders) as x, (select count(*) as b {JOINED}) as y "
    "where a <> b": "a count",
    f"select note {BAD} except distinct select country from customers": "tells one",
}


def orders(bad, loaded_at=1):
    return [(n, 10, -5 if n == bad else 5, "a", loaded_at) for n in (1, 2, 3)]


def with_tests(shop, queries):
    shop.table("customers", "id int, country text", [(10, "JP"), (11, "BR")])
    shop.table("orders", ORDERS, orders(bad=1), key="order_id")
    for sql in queries:
        plain = sql.replace("t distinct s", "t s").replace("int64", "int")
        shop.check(sql, "orders", plain if shop.dialect.name == "postgres" else sql)


def states(report):
    return {check.name: check.state for check in report.checks}


def test_the_records_behind_counts_joins_and_limits_are_found(any_shop):
    with_tests(any_shop, RECOVERED)
    assert states(any_shop.accept()) == dict.fromkeys(RECOVERED, "known")
    any_shop.fill("orders", orders(bad=2))
    found = {
        check.name: (check.state, check.fixed_rows, check.rows[0][check.columns.index("order_id")])
        for check in any_shop.gate().checks
    }
    assert found == dict.fromkeys(RECOVERED, ("new", 1, 2))
    any_shop.fill("orders", orders(bad=1, loaded_at=2))
    assert states(any_shop.gate()) == dict.fromkeys(RECOVERED, "known")


def test_a_test_whose_records_cannot_be_found_is_refused_with_what_to_change(any_shop):
    with_tests(any_shop, REFUSED)
    report = any_shop.accept()
    assert states(report) == dict.fromkeys(REFUSED, "new")
    assert [
        check.name for check in report.checks if REFUSED[check.name] not in check.notes[-1]
    ] == []
    assert json.loads(Path("baseline.json").read_text())["checks"] == {}


def test_a_history_alerts_on_such_a_test_only_when_it_changes(shop):
    shop.check("odd", "orders", "select count(*) + 0 as n from orders where amount < 0")
    seen = []
    for count in (1, 1, 2):
        shop.fill("orders", [(n, -1) for n in range(count)])
        check = named(shop.night(), "odd")
        seen.append((check.state, check.change))
    assert seen == [("new", "new"), ("new", None), ("new", "worse")]


def test_a_count_over_a_threshold_is_of_its_groups_records(any_shop):
    sql = f"select customer_id, count(*) as n {BAD} group by 1 having count(*) > 1"
    with_tests(any_shop, [sql])
    any_shop.fill("orders", [(n, 10 + n // 3, -1, "a", 1) for n in (1, 2, 3)])
    [check] = any_shop.accept().checks
    assert (check.state, [row[0] for row in check.rows]) == ("known", [1, 2])


def test_what_a_test_only_lists_may_change(any_shop):
    listing = [
        f"select order_id, amount, loaded_at {BAD}",
        f"select order_id, loaded_at * 2 as age {BAD} and loaded_at > 0",
        f"select o.*, c.country {JOINED}",
        f"select order_id, loaded_at {BAD} union all select id, 0 from customers where id < 0",
        "select customer_id, min(amount) as low, max(loaded_at) as latest from orders "
        "group by 1 having min(amount) < 0",
        "select order_id, note, loaded_at, min(amount) as low from orders "
        "group by 1, 2, 3 having min(amount) < 0",
        "select o.order_id, o.loaded_at, min(o.amount) as low from orders as o join customers as c "
        "on c.id = o.customer_id group by 1, 2 having min(o.amount) < 0",
        "with o as (select * from orders) select * from o where amount < 0 and exists "
        "(select 1 from customers as c where c.id = o.customer_id)",
        "select order_id from (select *, row_number() over (partition by order_id order by "
        "loaded_at) as n from orders) as t where n = 1 and amount < 0",
    ]
    with_tests(any_shop, listing)
    any_shop.accept()
    any_shop.fill("orders", [(*row[:3], "b", 2) for row in orders(bad=1)])
    assert states(any_shop.gate()) == dict.fromkeys(listing, "known")
    any_shop.fill("orders", [(1, 10, -6, "a", 1)])
    report = any_shop.gate()
    assert {check.name: (check.state, check.fixed_rows) for check in report.checks} == (
        dict.fromkeys(listing, ("new", 0))
    )


def test_a_value_that_a_subquery_reads_is_an_offending_one(any_shop):
    exists = "not exists (select 1 from customers where id = {}customer_id)"
    tests = [
        f"with o as (select * from orders) select * from o where {exists.format(qualifier)}"
        for qualifier in ("o.", "")
    ]
    with_tests(any_shop, tests)
    any_shop.fill("orders", [(1, 99, 5, "a", 1)])
    assert [check.rows for check in any_shop.accept().checks] == [((1, 99),)] * 2
    any_shop.fill("orders", [(1, 98, 5, "a", 1)])
    assert states(any_shop.gate()) == dict.fromkeys(tests, "new")


def test_a_figure_that_a_test_compares_with_is_part_of_the_fault(any_shop):
    paid = "(select sum(p.paid) from payments as p{})"
    own = paid.format(" where p.order_id = o.order_id")
    tests = [
        f"select order_id from orders as o where amount <> {own}",
        "select o.order_id from orders as o join customers as c on c.id = o.customer_id "
        f"where c.country = 'JP' and o.amount <> {own}",
        f"select sum(amount) as total from orders having sum(amount) <> {paid.format('')}",
        "select * from (select count(*) as a, 1 as k from orders) as x left join (select "
        "sum(paid) as b, 1 as k from payments) as y on x.k = y.k",
    ]
    any_shop.table("payments", "id int, order_id int, paid int", [(1, 2, 4)])
    with_tests(any_shop, tests)
    assert states(any_shop.accept()) == dict.fromkeys(tests, "known")
    any_shop.fill("payments", [(1, 2, 1)])
    assert states(any_shop.gate()) == dict.fromkeys(tests, "new")


def test_a_table_that_only_gives_context_may_change(any_shop):
    sql = f"select o.order_id, c.country {JOINED}".replace(" join ", " left join ")
    with_tests(any_shop, [sql])
    any_shop.accept()
    for customer in (11, 99):
        any_shop.fill("orders", [(1, customer, -5, "a", 1)])
        assert states(any_shop.gate()) == {sql: "known"}


def test_a_time_of_loading_names_a_group_that_has_no_key(shop):
    sql = "select note, loaded_at, sum(amount) from orders group by 1, 2 having sum(amount) < 9"
    with_tests(shop, [sql])
    assert shop.accept().success
    shop.fill("orders", orders(bad=1, loaded_at=2))
    assert states(shop.gate())[sql] == "new"


def test_duckdbs_own_forms(shop):
    tests = [
        "select order_id, case when amount < 0 then 'low' end as why from orders where why = 'low'",
        "select * from orders as o semi join customers as c on c.id = customer_id where amount < 0",
        "select * from orders anti join customers on id = customer_id + 50 where amount < 0",
    ]
    with_tests(shop, tests)
    assert [(check.state, check.notes) for check in shop.accept().checks] == [("known", ())] * 4
    shop.fill("orders", [(1, 10, -6, "a", 1)])
    assert shop.gate().states == {"new": 4}


def test_a_missing_day_is_named_by_that_day(shop):
    sql = (
        "with days as (select n + 1 as day from range(4) as r(n)) select days.day from days "
        "left join orders as o on o.order_id = days.day where o.order_id is null"
    )
    with_tests(shop, [sql])
    check = named(shop.accept(), sql)
    assert (check.state, check.rows) == ("known", ((4,),))
    shop.fill("orders", [(n, 10, 5, "a", 1) for n in (1, 2, 4)])
    assert states(shop.gate())[sql] == "new"


@pytest.mark.parametrize("key", [None, "order_id", "dropped"])
def test_a_key_that_repeats_or_is_no_column_excuses_no_other_record(any_shop, key):
    def lines(bad, loaded_at):
        return [(7, n, None if n == bad else 5, loaded_at) for n in (1, 2)]

    any_shop.table(
        "orders", "order_id int, line int, amount int, loaded_at int", lines(1, 1), key=key
    )
    any_shop.rule("filled", "orders", "amount", "is null")
    assert any_shop.accept().success
    any_shop.fill("orders", lines(1, 2))
    assert any_shop.gate().success
    any_shop.fill("orders", lines(2, 1))
    assert not any_shop.gate().success


def test_records_that_differ_only_in_when_they_were_loaded_are_told_apart(any_shop):
    any_shop.table(
        "events", "kind text, x int, loaded_at int", [("a", None, 1), ("a", 5, 2)], key=None
    )
    any_shop.rule("filled", "events", "x", "is null")
    assert any_shop.accept().success
    any_shop.fill("events", [("a", 5, 1), ("a", None, 2)])
    assert not any_shop.gate().success


def test_rows_stay_known_under_the_key_and_the_columns_that_were_recorded(shop):
    shop.table("orders", "id int, no text, amount int", [(1, "A1", -1)], key=None)
    shop.table("events", "kind text, x int", [("a", None)], key=None)
    shop.rule("filled", "events", "x", "is null")
    shop.accept(), shop.night()
    shop.unique("numbered", "orders", "no")
    shop.table("events", "kind text, x int, added int", [("a", None, 1)], key=None)
    report = shop.gate(history="history")
    assert (report.states, report.news) == ({"known": 2}, ())
    assert named(report, "positive").key == ("no",)
    assert "Rows added: 0. Rows removed: 0." in shop.accept().notes
    assert shop.night().news == ()


def test_another_schema_and_another_time_zone_change_nothing(shop, monkeypatch):
    def load(schema, zone):
        shop.database.execute(f"set timezone = '{zone}'")
        rows = [(f'"db"."{schema}"."a"', f"2020-01-0{n} 00:00+00", None) for n in (1, 2, 3)]
        shop.table("u", "_dbt_source_relation text, at_ timestamptz, x int", rows, key=None)

    shop.rule("filled", "u", "x", "is null")
    for limit in (10, 2):  # Past the limit, the warehouse makes a checksum.
        monkeypatch.setattr(steps, "MOST_ROWS", limit)
        load("prod", "UTC")
        assert shop.accept().success
        load("ci_123", "Asia/Tokyo")
        assert shop.gate().success


@pytest.mark.parametrize(
    ("columns", "others"),
    [
        ("email text, balance int", ()),
        ("login text, balance int", ()),
        ("email text, balance int, country text", ("JP",)),
    ],
)
def test_records_that_only_personal_data_tells_apart_need_a_private_key(
    any_shop, monkeypatch, columns, others
):
    def people(bad):
        return [(f"{name}@ex.jp", -1 if name == bad else 1, *others) for name in ("ann", "bob")]

    any_shop.table("people", columns, people("ann"), key=columns.split()[0])
    any_shop.rule("solvent", "people", "balance", "< 0")
    [check] = any_shop.accept().checks
    assert (check.state, "ROWCALL_FINGERPRINT_KEY" in check.notes[-1]) == ("new", True)
    monkeypatch.setenv("ROWCALL_FINGERPRINT_KEY", "one long key")
    assert any_shop.accept().success
    any_shop.fill("people", people("bob"))
    assert not any_shop.gate().success


def test_no_stored_file_depends_on_a_personal_value(any_shop, monkeypatch):
    """So no loop over birth dates or phone numbers can find one in it."""
    columns = "customer_id int, email text, birth_date text, remark text, phone text"
    files = []
    for name, digit in (("ann", 1), ("bob", 7)):
        row = (f"{name}@ex.jp", f"299{digit}-01-0{digit}", f"ask {name}@ex.jp", f"090-111{digit}")
        any_shop.table("people", columns, [(41, *row), (42, *row), (42, *row)], key="email")
        any_shop.rule("born", "people", "birth_date", "> '2027'")
        any_shop.rule("remarked", "people", "remark", "like 'ask%'", generic="other")
        any_shop.unique("once", "people", "customer_id")
        any_shop.check(
            "latest",
            "people",
            "select max(birth_date) as d from people having max(birth_date) > '2027'",
        )
        any_shop.check(
            "phones",
            "people",
            "select phone from people group by 1 having sum(customer_id) > 1",
        )
        for limit in (10, 1):
            monkeypatch.setattr(steps, "MOST_ROWS", limit)
            Path("baseline.json").unlink(missing_ok=True)
            accepted = {check.name for check in any_shop.accept().checks if check.accepted}
            assert accepted >= {"born", "remarked", "once", "latest"}
            files.append(Path("baseline.json").read_text())
        rowcall.test(history=name)
        [history] = Path(name).iterdir()
        checks = json.loads(history.read_text())["checks"].values()
        files.append(
            [(check["record"], check["rows_first_seen"]) for check in checks if "record" in check]
        )
    assert files[:3] == files[3:]


def test_a_personal_key_gives_way_to_another_column(shop):
    shop.table("dim", "email text, customer_id int, balance int", [("a@b.jp", 41, -5)], key="email")
    shop.rule("solvent", "dim", "balance", "< 0")
    check = named(shop.accept(), "solvent")
    assert (check.state, check.key, check.rows) == ("known", ("customer_id",), ((41, -5),))


def test_a_fault_of_ours_leaves_the_tests_own_rows_and_excuses_none(shop, monkeypatch):
    shop.accept()
    monkeypatch.setattr("rowcall.evidence.rewritten.plan_of", None)
    [check] = shop.gate().checks
    assert (check.state, check.rows) == ("new", ((1, -1), (2, -2)))
    assert "unexpected TypeError" in check.notes[0]


def test_a_missing_column_needs_no_record(shop):
    sql = "select column_name, 'missing' as problem from (values ('day')) as listed(column_name)"
    shop.check("columns", "orders", sql, generic="expect_table_columns_to_contain_set")
    assert shop.accept().success


def test_groups_after_unnest_are_those_of_the_test(shop):
    shop.table("posts", "id int, tags text[]", [(1, ["a", "b", "c"]), (2, ["a"])])
    unnested = "with t as (select id, unnest(tags) as tag from posts)"
    shop.check("tags", "posts", f"{unnested} select id from t group by id having count(*) > 2")
    check = named(shop.accept(), "tags")
    assert (check.state, check.rows) == ("known", ((1,),))
    shop.fill("posts", [(1, list("abcd"))])
    assert not shop.gate().success


def test_a_missing_key_is_told_apart_by_the_rest_of_its_row(shop):
    shop.rule("keyed", "orders", "id", "is null", generic="not_null")
    shop.fill("orders", [(None, 1), (2, 2)])
    assert shop.accept().success
    assert (shop.gate().success, shop.gate().checks[0].rows) == (True, ((None,),))
    shop.fill("orders", [(1, 1), (None, 2)])
    assert not shop.gate().success


def test_one_null_is_told_from_another_by_the_rest_of_its_row(new_project):
    trips = "select fare, nullif(fare, {{ var('missing', 5) }}) as passengers, 'pw' as password"
    column = {"name": "passengers", "data_tests": ["not_null"]}
    files = {
        "models/trips.sql": f"{trips} from (values (5), (6)) as given(fare)",
        "models/trips.yml": {"models": [{"name": "trips", "columns": [column]}]},
    }
    project = new_project("duckdb", files)
    compare = ("--baseline", "known.json", "--jq", ".checks[0] | [.state, .columns, .rows]")
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline", "known.json", code=0)
    assert project.rowcall("test", *compare, code=0).out == '["known", ["passengers"], [[null]]]\n'
    swapped = project.rowcall("build", "--vars", "missing: 6", *compare, code=1)
    assert swapped.out == '["new", ["passengers"], [[null]]]\n'

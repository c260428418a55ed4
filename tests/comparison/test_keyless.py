import pytest

from comparison.small_shop import named

JOINED = "from orders as o join orders as p using (id) where o.amount is null"


@pytest.mark.parametrize(
    ("sql", "told_apart"),
    [
        (f"select o.amount {JOINED}", False),
        (f"select 1 as one, 'lost' as why {JOINED}", False),
        (f"select distinct o.amount {JOINED}", False),
        (f"select count(*) + 1 as n {JOINED} group by o.note", False),
        (f"select n from (select o.note, count(*) + 1 as n {JOINED} group by 1)", False),
        (f"select 'lost' as why where exists (select 1 {JOINED})", False),
        (f"select distinct 'lost' as why {JOINED}", False),
        (f"select case when count(*) > 0 then 'lost' end as why {JOINED}", False),
        (f"with v as (select 'lost' as why, count(*) as n {JOINED}) select why from v", False),
        (f"with v as (select distinct 'lost' as why {JOINED}) select * from v, v as w", False),
        (f"select o.id, o.amount {JOINED}", True),
        (f"select o.id as ours {JOINED}", True),
        (f"with j as (select o.* exclude (id) {JOINED}) select * from j", True),
        (f"select note, n from (select o.note, count(*) as n {JOINED} group by 1)", True),
        (f"select o.note, count(*) + 1 as n {JOINED} group by rollup (o.note)", True),
        ("select note from orders except select note from orders where amount > 0", True),
    ],
)
def test_another_record_failing_in_the_same_way_is_never_known(shop, sql, told_apart):
    shop.table("orders", "id int, amount int, note text", [(1, None, "a"), (2, 2, "b")])
    shop.check("odd", "orders", sql)
    assert shop.accept().success == shop.gate().success == told_apart
    shop.fill("orders", [(1, 1, "a"), (2, None, "b")])
    check = named(shop.gate(), "odd")
    assert check.state == "new"
    assert any("tells one record from another" in it for it in check.notes) != told_apart


def test_a_missing_column_needs_no_record(shop):
    sql = "select column_name, 'missing' as problem from (values ('day')) as listed(column_name)"
    shop.check("columns", "orders", sql, generic="expect_table_columns_to_contain_set")
    assert shop.accept().success


def test_a_history_alerts_on_such_rows_only_when_there_are_more(shop):
    shop.check("odd", "orders", f"select o.amount {JOINED}")
    seen = []
    for count in (1, 1, 2):
        shop.fill("orders", [(n, None) for n in range(count)])
        check = named(shop.night(), "odd")
        seen.append((check.state, check.change))
    assert seen == [("new", "new"), ("new", None), ("new", "worse")]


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

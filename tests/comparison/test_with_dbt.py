"""A baseline made on one warehouse, in one way, used on the others."""

import json

import duckdb
import psycopg2
import pytest

from harness import googlesql
from rowcall.dialects import dialect_for
from rowcall.evidence.queries import checksum_of

VALUES = {
    "ratio": "cast(0.1 as {{ 'float64' if target.type == 'bigquery' else 'double precision' }})",
    "single": "cast(0.1 as {{ 'float64' if target.type == 'bigquery' else 'real' }})",
    "price": "cast(1.50 as {{ 'numeric' if target.type == 'bigquery' else 'numeric(10, 3)' }})",
    "placed": "timestamp '2026-01-02 03:04:05'",
    "day": "date '2026-01-02'",
    "paid": "true",
    "note": "'１５０ '",
    "tags": "{{ 'array' if target.type == 'postgres' }}['é', 'b']",
    "picture": "cast('ab' as {{ 'bytes' if target.type == 'bigquery' else 'bytea' }})",
}
COLUMNS = ", ".join(f"{value} as {name}" for name, value in VALUES.items())
ROWS = [
    (1, -1, "'lost'"),
    (1, 5, "'placed'"),
    (2, 700, "'placed'"),
    ("{{ var('id', 3) }}", -3, "null"),
]


def ours(name, **arguments):
    return {f"rowcall.expect_column_{name}": {"arguments": arguments}}


def files(statuses=("placed",)):
    rows = (f"select {a} as id, {b} as amount, {c} as status, {COLUMNS}" for a, b, c in ROWS)
    columns = {
        "id": ["unique"],
        "status": ["not_null", {"accepted_values": {"arguments": {"values": list(statuses)}}}],
        "amount": [
            ours("values_to_be_between", min_value=0),
            ours("values_to_be_between", max_value=10, mostly=0.9),
            ours("mean_to_be_between", max_value=10),
            ours("sum_to_be_between", max_value=1, group_by=["id"]),
        ],
    }
    tested = [{"name": name, "data_tests": tests} for name, tests in columns.items()]
    return {
        "models/orders.sql": "{{ config(materialized='table') }}" + " union all ".join(rows),
        "models/orders.yml": {"models": [{"name": "orders", "columns": tested}]},
        **{
            f"tests/{name}.sql": f"select id, {name} from {{{{ ref('orders') }}}} where id = 2"
            for name in VALUES
        },
    }


def unknown(project, *options, code=None):
    project.rowcall("test", "--baseline=b.json", "--out=r.json", *options, code=code)
    checks = project.read_json("r.json")["checks"]
    assert len(checks) == 7 + len(VALUES)
    return {it["name"]: it["rows"] for it in checks if it["state"] != "known"}


@pytest.fixture(scope="module")
def production(new_project):
    project = new_project("postgres", files(), with_package=True)
    project.dbt("run", code=0)
    said = project.rowcall("accept", "--baseline", "b.json", code=0).out
    assert "b.json now knows 16 failing checks" in said
    return project


def copy_of(production, new_project, engine):
    project = new_project(engine, files(), with_package=True)
    project.write({"b.json": (production.root / "b.json").read_text()})
    project.dbt("run", code=0)
    return project


def test_it_holds_on_duckdb_by_either_way(production, new_project):
    project = copy_of(production, new_project, "duckdb")
    assert unknown(project, "--unmask") == {}
    assert unknown(project, "--dbt=dbt", "--rows=0") == {}


def test_it_holds_on_bigquery(production, new_project):
    assert unknown(copy_of(production, new_project, "bigquery")) == {}


def test_a_changed_test_keeps_its_rows_and_a_swapped_row_is_new(production):
    production.write(files(statuses=("placed", "shipped")))
    production.dbt("run", "--vars", json.dumps({"id": 4}), code=0)
    assert unknown(production, code=1) == {
        "not_null_orders_status": [[4, None]],
        "rowcall_expect_column_values_to_be_between_orders_amount__0": [[4, -3], [1, -1]],
    }


def test_a_report_on_a_partial_run_marks_nothing_fixed(new_project):
    files = {
        "models/orders.sql": "{{ config(event_time='day') }} select * from {{ ref('raw') }}",
        "models/raw.sql": "select date '2001-02-03' as day, 1 as id",
        "tests/recent.sql": "select id from {{ ref('orders') }} where id = 1",
    }
    project = new_project("duckdb", files)
    project.rowcall("build", "--history=history", code=1)
    for partial in (["test", "--since=3d"], ["build", "--empty"]):
        project.rowcall(*partial, code=0)
        assert project.rowcall("report", "--history=history", "--jq=.states", code=0).out == "{}\n"


def test_the_checksum_counts_repeats_and_not_order(postgres_target):

    login = {name: postgres_target[name] for name in ("host", "user", "dbname")}

    def on_postgres(sql):
        with psycopg2.connect(**login) as connection, connection.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall()

    engines = {
        "postgres": on_postgres,
        "duckdb": lambda sql: duckdb.connect().execute(sql).fetchall(),
        "bigquery": lambda sql: googlesql.evaluate(sql).rows,
    }
    for adapter, run in engines.items():
        sums = []
        for ids in ("112", "211", "122"):
            rows = " union all ".join(f"select {it} as id, 'a' as note" for it in ids)
            sums += run(checksum_of(f"with t as ({rows}) select * from t", dialect_for(adapter)))
        assert sums[0] == sums[1] != sums[2], adapter

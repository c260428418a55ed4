"""The rows behind tests that we did not write, on each engine and by both ways to the warehouse."""

import pytest

from harness import googlesql

ORDERS = """
    select 1 as order_id, 'placed' as status, 10 as customer_id, 5 as amount, 'a' as code
    union all select 2, 'lost', 10, null, 'b'
    union all select 3, 'lost', 99, -4, 'b'
    union all select 4, 'placed ', null, 8, 'c'
"""
CUSTOMERS = "select 10 as id, cast(null as {{ dbt.type_string() }}) as region"
FILES = {
    "models/orders.sql": "{{ config(materialized='table') }}" + ORDERS,
    "models/customers.sql": "{{ config(materialized='table') }}" + CUSTOMERS,
    "models/recent.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('orders') }}",
    "models/keyless.sql": "select status, amount, customer_id from {{ ref('orders') }}",
    # The shape of other packages' tests: a verdict in a CTE, and nothing but `false` returned.
    "macros/verdict.sql": """
        {% test verdict(model, expression, group_by=none) %}
        with judged as (
            select {{ group_by ~ " as col_1," if group_by else "" }}({{ expression }}) as expression
            from {{ model }} {{ "group by " ~ group_by if group_by else "" }}
        ),
        errors as (select * from judged where not(expression = true))
        select * from errors
        {% endtest %}
    """,
    "models/models.yml": """
        models:
          - name: orders
            config: {meta: {owner: Sales}}
            data_tests:
              - verdict: {name: positive, arguments: {expression: amount > 0}}
              - verdict: {name: small_total, arguments: {expression: sum(amount) < 5}}
              - verdict:
                  name: per_status
                  arguments: {expression: count(*) < 2, group_by: status}
              - verdict:
                  name: rising
                  arguments: {expression: "amount > lag(amount, 2) over (order by order_id)"}
            columns:
              - name: order_id
                data_tests: [unique, not_null]
              - name: status
                data_tests:
                  - accepted_values: {name: known_status, arguments: {values: [placed]}}
              - name: customer_id
                data_tests:
                  - relationships: {name: has_buyer, arguments: {to: ref('customers'), field: id}}
              - name: amount
                data_tests:
                  - not_null
                  - not_null: {name: none_lost, config: {where: "status = 'lost'", severity: warn}}
              - name: code
                data_tests: [unique]
          - name: customers
            columns: [{name: region, data_tests: [not_null]}]
          - name: recent
            config: {meta: {rowcall: {key: code, show: [status]}}}
            columns: [{name: amount, data_tests: [not_null]}]
          - name: keyless
            columns: [{name: amount, data_tests: [not_null]}]
    """,
    "tests/whole_rows.sql": "select * from {{ ref('orders') }} where amount < 0",
    "tests/orphans.sql": """
        select o.* from {{ ref('orders') }} as o
        left join {{ ref('customers') }} as c on c.id = o.customer_id
        where c.id is null and o.status = 'lost'
    """,
    "tests/opaque.sql": """
        {{ config(limit=1) }}
        select order_id from {{ ref('orders') }} where order_id = 4 union all select 2
    """,
}
EXPECTED = {
    "not_null_orders_amount": ("1 of 4 rows", ["order_id", "amount"], [[2, None]]),
    "none_lost": ("1 of 2 rows", ["order_id", "amount"], [[2, None]]),
    "known_status": (
        "2 values, 3 of 4 rows",
        ["order_id", "status"],
        [[2, "lost"], [3, "lost"], [4, "placed "]],
    ),
    "unique_orders_code": (
        "1 value, 2 of 4 rows",
        ["order_id", "code", "n_records"],
        [[2, "b", 2], [3, "b", 2]],
    ),
    "has_buyer": ("1 of 4 rows", ["order_id", "customer_id"], [[3, 99]]),
    "positive": ("1 of 4 rows", ["order_id", "amount"], [[3, -4]]),
    "rising": ("1 of 4 rows", ["order_id", "amount"], [[3, -4]]),
    "small_total": ("observed 9", ["observed"], [[9]]),
    "per_status": ("1 group", ["status", "observed"], [["lost", 2]]),
    "not_null_customers_region": ("1 of 1 row", ["id", "region"], [[10, None]]),
    "not_null_recent_amount": ("1 of 4 rows", ["code", "amount", "status"], [["b", None, "lost"]]),
    "not_null_keyless_amount": ("1 of 4 rows", ["amount", "customer_id"], [[None, 10]]),
    "orphans": ("1 of 2 rows", ["order_id", "customer_id"], [[3, 99]]),
    "whole_rows": ("1 of 4 rows", ["order_id", "amount"], [[3, -4]]),
    "opaque": ("2 results", ["order_id"], [[2], [4]]),
}


def checks_of(project, *arguments, code=1):
    project.rowcall(*arguments, "--out", "report.json", code=code)
    return {check["name"]: check for check in project.read_json("report.json")["checks"]}


def evidence(checks):
    failed = {name: it for name, it in checks.items() if it["status"] != "pass"}
    return {name: (it["summary"], it["columns"], it["rows"]) for name, it in failed.items()}


@pytest.fixture(scope="module", params=["duckdb", "postgres", "bigquery"])
def shop(request, new_project):
    project = new_project(request.param, FILES)
    project.dbt("run", code=0)
    return project, checks_of(project, "test")


def test_each_failure_names_its_records(shop):
    assert evidence(shop[1]) == EXPECTED


def test_a_check_says_what_where_and_whose(shop):
    check = shop[1]["not_null_orders_amount"]
    facts = [
        check[name] for name in ("sentence", "file", "line", "owner", "failures", "failing_rows")
    ]
    assert facts == ["orders.amount must have a value", "models/models.yml", 24, "Sales", 1, 1]
    assert (shop[1]["none_lost"]["sentence"], shop[1]["none_lost"]["line"]) == ("none_lost", 25)
    assert shop[1]["known_status"]["row_notes"] == ["", "", "trailing space"]
    assert "keyless has no key" in shop[1]["not_null_keyless_amount"]["notes"][0]


def test_a_dbt_program_fetches_the_same_and_leaves_dbts_files_alone(shop):
    project, _ = shop
    kept = [
        project.root / it
        for it in ("target/run_results.json", "target/manifest.json", "logs/dbt.log")
    ]
    before = [path.read_bytes() for path in kept]
    assert evidence(checks_of(project, "report", "--dbt", "dbt")) == EXPECTED
    limited = checks_of(project, "report", "--rows", "1")["known_status"]
    assert (limited["rows"], limited["failing_rows"]) == ([[2, "lost"]], 3)
    assert [path.read_bytes() for path in kept] == before


def test_the_sql_in_a_report_is_valid_googlesql(shop):
    project, checks = shop
    if project.engine != "bigquery":
        pytest.skip("GoogleSQL is BigQuery's")
    dataset = f"`local-project`.`{project.schema}`"
    tables = {f"{dataset}.`orders`": ORDERS, f"{dataset}.`keyless`": ORDERS}
    tables[f"{dataset}.`customers`"] = "select 10 as id, cast(null as string) as region"
    for name, (_, columns, rows) in EXPECTED.items():
        found = googlesql.evaluate(checks[name]["sql"], tables)
        assert (found.columns, sorted(map(list, found.rows))) == (columns, rows)


EXACT = {
    "big": (
        "cast('12345678901234567890.123456789' as decimal(38, 9))",
        "12345678901234567890.123456789",
    ),
    "cents": ("cast(1.10 as decimal(5, 2))", "1.10"),
    "whole": ("9007199254740993", 9007199254740993),
    "nan": ("cast('NaN' as double precision)", "NaN"),
    "zeros": ("'007'", "007"),
    "word": ("'null'", "null"),
    "empty": ("''", ""),
    "braces": ("'{' || '{ 1 }' || '}\\'", "{{ 1 }}\\"),
    "day": ("date '2024-02-29'", "2024-02-29"),
    "moment": ("timestamptz '2024-01-01 09:00:00.000001+09'", "2024-01-01T00:00:00.000001+00:00"),
    "bytes": ("cast('ab' as bytea)", "\\x6162"),
    "document": ("cast('[1]' as json)", "[1]"),
    "yes": ("true", True),
}


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_values_are_exact_by_both_ways(new_project, engine):
    listed = ", ".join(f'{sql} as "{name}"' for name, (sql, _) in EXACT.items())
    nulls = ", ".join(["null"] * len(EXACT))
    project = new_project(engine, {"tests/exact.sql": f"select {listed} union all select {nulls}"})
    expected = [[None] * len(EXACT), [value for _, value in EXACT.values()]]
    for way in ((), ("--dbt", "dbt")):
        rows = checks_of(project, "test", *way)["exact"]["rows"]
        assert sorted(rows, key=any) == expected


def test_a_failed_fetch_costs_no_other_check_its_rows(new_project):
    files = {
        "models/kept.sql": "select 1 as id",
        "models/gone.sql": "select 2 as id",
        "models/emptied.sql": "select 3 as id",
        **{
            f"tests/{n}_fails.sql": f"select id from {{{{ ref('{n}') }}}}"
            for n in ("kept", "gone", "emptied")
        },
    }
    project = new_project("postgres", files)
    project.dbt("build", code=1)
    change = (
        f"drop view {project.schema}.gone; "
        f"create or replace view {project.schema}.emptied as select 3 as id where false; commit"
    )
    project.dbt(
        "show",
        "--no-write-json",
        "--inline",
        f"{{% do run_query('{change}') if execute %}} select 1",
        code=0,
    )
    for way in ((), ("--dbt", "dbt")):
        checks = checks_of(project, "report", *way)
        assert [it["status"] for it in checks.values()] == ["fail"] * 3
        assert checks["kept_fails"]["rows"] == [[1]]
        assert "could not be fetched" in checks["gone_fails"]["notes"][0]
        assert "data has changed" in checks["emptied_fails"]["notes"][0]


@pytest.mark.parametrize("kind", ["table", "view"])
def test_one_pass_finds_the_rows_of_many_tests(new_project, kind):
    rules = {"low": "id < 3", "high": "id > 99999", "odd": "id = 7 and 70 / (id - 8) < 0"}
    files = {
        f"tests/{name}.sql": f"select id from {{{{ ref('big') }}}} where {it}"
        for name, it in rules.items()
    }
    files["models/big.sql"] = (
        f"{{{{ config(materialized='{kind}') }}}} select generate_series(1, 100000) as id"
    )
    checks = checks_of(new_project("postgres", files), "build")
    assert {name: it["rows"] for name, it in checks.items()} == {
        "low": [[1], [2]],
        "high": [[100000]],
        "odd": [[7]],
    }
    assert not any(it["notes"] or "ctid" in it["sql"] for it in checks.values())


def test_a_column_added_to_star_may_hide_behind_one_of_the_tables(new_project):
    test = "select id from (select *, -amount as {0} from {{{{ ref('t') }}}}) as s where {0} < 0"
    files = {f"tests/{name}.sql": test.format(name) for name in ("amount", "negated")}
    files["models/t.sql"] = "select 1 as id, -5 as amount union all select 2, 5"
    checks = checks_of(new_project("duckdb", files), "build")
    assert (checks["amount"]["rows"], checks["negated"]["rows"]) == ([[1, -5]], [[2, 5]])

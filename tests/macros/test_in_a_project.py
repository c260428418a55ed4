"""What depends on dbt's side: keys from the graph, stored failures, flags and other versions."""

import pytest

from macros.case_runner import Warehouse

ORDERS = """
    select 1 as order_no, 100 as net, 10 as tax, 110 as total, 'a@example.com' as email
    union all select 2, 200, 20, 200, 'b@example.com'
"""


def check(name, test, **arguments):
    return {f"rowcall.{test}": {"name": name, "arguments": arguments}}


def shop(engine):
    small_net = {"column_name": "net", "max_value": 100}
    stored = "materialized_view" if engine == "postgres" else "view"
    return {
        "models/orders.sql": "{{ config(materialized='table') }}" + ORDERS,
        "models/stg_sales.sql": "select order_no as sale_id, net from {{ ref('orders') }}",
        "models/passing_by.sql": "{{ config(materialized='ephemeral') }}" + ORDERS,
        "models/cached.sql": f"{{{{ config(materialized='{stored}') }}}}" + ORDERS,
        "snapshots/history.sql": """
            {% snapshot history %}
            {{ config(unique_key='order_no', strategy='check', check_cols='all',
                      snapshot_meta_column_names={'dbt_valid_to': 'until'}) }}
            select * from {{ ref('orders') }}
            {% endsnapshot %}
        """,
        "tests/adds_up.sql": "{{ rowcall.assert_rows(ref('orders'), must='total = net + tax') }}",
        "tests/casts.sql": """
            {{ rowcall.assert_rows(ref('cached'), 'cast(net as integer) < 150', show='tax') }}
        """,
        "tests/taxed.sql": """
            {{ rowcall.assert_aggregate(ref('orders'), 'sum(tax)', must='observed > 50') }}
        """,
        "tests/agree.sql": """
            {{ rowcall.assert_queries_match(
                ref('stg_sales'), 'select order_no, total - tax from ' ~ ref('orders'),
                key='sale_id') }}
        """,
        "models/shop.yml": {
            "models": [
                {
                    "name": "orders",
                    "columns": [{"name": "order_no", "data_tests": ["unique", "not_null"]}],
                    "data_tests": [
                        check("inferred", "expect_column_values_to_be_between", **small_net),
                        check("counted", "expect_table_row_count_to_equal", value=2),
                        check(
                            "same",
                            "expect_table_to_equal_other_table",
                            compare_model="ref('cached')",
                        ),
                    ],
                },
                {
                    "name": "stg_sales",
                    "columns": [{"name": "sale_id"}],
                    "data_tests": [
                        check("named", "expect_column_values_to_be_between", **small_net)
                    ],
                },
                {
                    "name": "passing_by",
                    "config": {"meta": {"rowcall": {"key": "order_no"}}},
                    "data_tests": [
                        check("declared", "expect_column_values_to_be_between", **small_net)
                    ],
                },
                {
                    "name": "cached",
                    "data_tests": [
                        check("keyless", "expect_column_values_to_be_between", **small_net),
                        check(
                            "typed",
                            "expect_column_values_to_be_of_type",
                            column_name="net",
                            column_type="int",
                        ),
                        check(
                            "private",
                            "expect_table_columns_to_not_contain_set",
                            column_list="email",
                        ),
                    ],
                },
            ],
            "snapshots": [
                {
                    "name": "history",
                    "data_tests": [check("whole", "expect_snapshot_to_have_valid_history")],
                }
            ],
        },
    }


STORED = {
    "inferred": (["order_no", "net"], [(2, 200)]),
    "named": (["sale_id", "net"], [(2, 200)]),
    "declared": (["order_no", "net"], [(2, 200)]),
    "keyless": (["net"], [(200,)]),
    "private": (["column_name", "problem"], [("email", "forbidden")]),
    "adds_up": (["order_no", "total", "net", "tax"], [(2, 200, 200, 20)]),
    "casts": (["net", "tax"], [(200, 20)]),
    "taxed": (["observed"], [(30,)]),
    "agree": (
        ["sale_id", "problem", "column_name", "observed", "expected"],
        [(2, "changed", "net", "200", "180")],
    ),
}
VERDICTS = dict.fromkeys(STORED, "fail") | dict.fromkeys(
    ["counted", "same", "typed", "whole"], "pass"
)


def verdicts(project):
    return {name: r["status"] for name, r in project.results().items() if name in VERDICTS}


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_a_project_from_compile_to_stored_failures(new_project, engine):
    project = new_project(engine, shop(engine), with_package=True)
    project.dbt("compile", code=0)
    project.dbt("build", "--exclude-resource-type", "test", code=0)
    project.dbt("test", "--store-failures", code=1)
    assert verdicts(project) == VERDICTS
    warehouse = Warehouse(project)
    audit = f"{project.schema}_dbt_test__audit"
    assert {name: warehouse.query(f"select * from {audit}.{name}") for name in STORED} == STORED


def test_through_the_bigquery_adapter(new_project):
    project = new_project("bigquery", shop("bigquery"), with_package=True)
    project.dbt("compile", code=0)
    project.dbt("build", "--exclude-resource-type", "test", code=0)
    project.dbt("test", code=1)
    assert verdicts(project) == VERDICTS


def test_no_rows_are_excused_by_the_empty_flag_or_the_var(new_project):
    tests = [
        check("summed", "expect_column_sum_to_be_between", column_name="v", min_value=1),
        check("grouped", "expect_table_row_count_to_be_between", min_value=1, group_by=["v"]),
        check(
            "fresh",
            "expect_row_values_to_have_recent_data",
            column_name="d",
            datepart="day",
            interval=1,
        ),
        check("daily", "expect_row_values_to_have_data_for_every_n_datepart", date_col="d"),
        check("same", "expect_table_to_equal_other_table", compare_model="ref('nothing')"),
        check("insists", "expect_table_row_count_to_equal", value=1, allow_empty=False),
    ]
    files = {
        "models/nothing.sql": "select 1 as v, current_date as d where false",
        "models/nothing.yml": {"models": [{"name": "nothing", "data_tests": tests}]},
    }
    project = new_project("duckdb", files, with_package=True)

    def failing(*options):
        project.dbt("build", *options)
        return {
            name for name, r in project.results().items() if r["status"] not in ("pass", "success")
        }

    assert failing() == {"summed", "grouped", "fresh", "daily", "same", "insists"}
    assert failing("--empty") == set()
    assert failing("--vars", "rowcall_allow_empty: true") == {"insists"}


@pytest.mark.parametrize("version", ["1.10", "1.12"])
def test_other_versions_of_dbt(new_project, version):
    project = new_project("duckdb", shop("duckdb"), with_package=True)
    assert (
        project.run_in(version, "dbt", "build", "--exclude-resource-type", "test").returncode == 0
    )
    project.run_in(version, "dbt", "test")
    assert project.read_json("target/run_results.json")["metadata"]["dbt_version"].startswith(
        version
    )
    assert verdicts(project) == VERDICTS
    assert "select order_no, net\n" in project.results()["inferred"]["compiled_code"]

"""On BigQuery a scan must be valid GoogleSQL, and must not read more than its tests would."""

import json

from harness import googlesql
from rowcall.dialects import BIGQUERY
from rowcall.scans.measures import measure_of
from rowcall.scans.plan import MOST_BYTES, plan
from rowcall.sql.flatten import flatten

ORDERS = """
    select 1 as id, 'a' as status, date '2024-01-01' as day, 5 as amount
    union all select 1, 'b', date '2024-02-01', null
"""
RECENT = "(select * from t where day >= '2024-02-01') dbt_subquery"


def scans_of(queries, pruning):
    measures = {name: measure_of(flatten(sql, BIGQUERY), BIGQUERY) for name, sql in queries.items()}
    return plan(measures, BIGQUERY, lambda _: pruning)


def filters_by_tests(queries, pruning):
    return {" ".join(it.tests): [f.text for f in it.filters] for it in scans_of(queries, pruning)}


QUERIES = {
    "all": "select id from t where id is null",
    "paid": "select amount from (select * from t where status = 'a') q where amount is null",
    "recent": f"select id from {RECENT} where id is null",
    "recent_too": f"select amount from {RECENT} where amount is null",
    "undated": "select day from t where day is null",
}


def test_a_filter_that_prunes_stays_in_the_where_clause():
    assert filters_by_tests(QUERIES, {"day"}) == {
        "all paid": [],
        "recent recent_too": ["day >= '2024-02-01'"],
        "undated": ["day is null"],
    }


def test_over_a_view_any_filter_may_prune():
    assert list(filters_by_tests(QUERIES, None)) == list(QUERIES)


def test_a_scan_stays_under_the_limits():
    for padding in ("", "x" * 2000):
        scans = scans_of(
            {str(n): f"select 1 from t where s = '{n}{padding}'" for n in range(1200)}, set()
        )
        assert sum(len(scan.tests) for scan in scans) == 1200
        assert all(len(it.tests) <= 1000 and len(it.sql) < 1.1 * MOST_BYTES for it in scans)


def test_merged_sql_through_the_adapter_and_the_analyzer(new_project):
    tests = """
        models:
          - name: orders
            columns:
              - name: id
                data_tests:
                  - unique
                  - not_null
                  - relationships: {arguments: {to: ref('orders'), field: amount}}
              - name: status
                data_tests: [accepted_values: {arguments: {values: [a]}}]
              - name: amount
                data_tests:
                  - not_null
                  - rowcall.expect_column_mean_to_be_between: {arguments: {min_value: 9}}
                  - rowcall.expect_column_values_to_be_between:
                      arguments: {max_value: 4, row_condition: "status = 'a'"}
    """
    files = {
        "models/orders.sql": "{{ config(materialized='table') }}" + ORDERS,
        "models/orders.yml": tests,
    }
    project = new_project("bigquery", files, with_package=True)
    project.dbt("build", "--log-level-file", "none", code=1)
    expected = {name: it["failures"] for name, it in project.results().items() if name != "orders"}

    project.rowcall("test", "--log-format-file", "json", code=1)

    assert {name: it["failures"] for name, it in project.results().items()} == expected
    events = map(json.loads, (project.root / "logs/dbt.log").read_text().splitlines())
    sent = [it["data"]["sql"] for it in events if it["info"]["code"] == "E016"]
    table = {f"`local-project`.`{project.schema}`.`orders`": ORDERS}
    answers = [googlesql.evaluate(sql, table).rows for sql in sent]
    # The scan, then a count of the values outside the set and one of the repeated ids.
    assert sorted(answers, key=lambda rows: len(rows[0]))[:2] == [[(1,)], [(1,)]]
    assert len(answers) == 3

"""`rowcall test` against `dbt test`, on seeded random projects."""

import json
import random

import pytest

LOG = ("--log-format-file", "json")
NODE_EVENTS = ("Q007", "Q011", "Q024", "Q025", "Q030", "Q031")
VARYING = {"ts", "pid", "thread", "msg", "invocation_id", "index", "execution_time", "run_result"}
VARYING |= {"node_started_at", "node_finished_at"}
SETTINGS = [
    *[{}] * 8,
    {"where": "b > 1 or a is null"},
    {"where": "b != 0"},
    {"severity": "warn"},
    {"limit": 1},
    {"limit": 0},
    {"error_if": ">5", "warn_if": ">= 2"},
    {"error_if": "=0"},
    {"error_if": "between 1 and 3"},
    {"fail_calc": "count(*) * 2"},
    {"store_failures": True},
    {"sql_header": "select 1;"},
]
# Each is wrong in a part that a careless merge would drop, or is right only under its own filter.
SINGULAR = [
    "select nope from {table} where false",
    "select id from {table} where nope > 1",
    "select id from {table} where id < 0 order by nope",
    "select id from {table} where cast(s as integer) > 0",
    "select id from (select * from {table} where b != 0) as safe where 6 / b > 2",
    "select id from (select * from {table} where s = '1') as safe where cast(s as integer) = 1",
    "select a from {table} group by a having b > 100",
    "select a, count(*) from {table} where id < 0",
    "select unnest(array[1, 2]) as twice from {table} where a = 1",
    "select id from {table} where a = 1 limit 1",
    "select id from {table} where a = 1;",
    "select id from {table} where a > (select avg(a) from {table})",
    "select id from (select id, '1' as one from {table}) as typed where one = id",
    "select sum(a) as total from {table} having sum(a) > 3 -- trailing comment",
    "select id from {table} where '{{{{ model.name }}}}' = '{name}' and a = 2",
    "select id from {table} where a = {{{{ run_query('select 1')[0][0] if execute else 0 }}}}",
    "select id from {table} where a = {{{{ var('absent') if execute }}}}",
    "select id from {table} where a < "
    "{{{{ adapter.get_columns_in_relation(ref('first')) | length }}}}",
    "select {{{{ exceptions.raise_compiler_error('broken') if execute }}}} from {table}",
]


def random_project(seed):
    rng = random.Random(seed)

    def cell(*choices):
        return rng.choice([*choices, "null"])

    def generic(name, **arguments):
        config = rng.choice(SETTINGS)
        unique = f"{name.rpartition('.')[2][:40]}_{rng.getrandbits(32)}"
        return {name: {"name": unique, "config": config, "arguments": arguments}}

    files, models = {}, []
    for name, kind in (("first", "table"), ("second", "view"), ("third", "ephemeral")):
        rows = ", ".join(
            f"({n}, {cell(1, 2, 3, 9)}, {cell(0, 1, 2, 3)}, {cell(*map(repr, 'xy1'))})"
            for n in range(3, rng.randint(5, 14))
        )
        values = f"(values (1, 1, 0, 'x'), (2, 2, 2, '1'), {rows}) as v(id, a, b, s)"
        files[f"models/{name}.sql"] = (
            f"{{{{ config(materialized='{kind}') }}}} select * from {values}"
        )
        columns = [
            {
                "name": column,
                "data_tests": [
                    generic("not_null"),
                    generic("unique"),
                    generic("accepted_values", values=rng.sample(range(10), 6), quote=False),
                    generic("relationships", to="ref('first')", field=rng.choice(["id", "b"])),
                    generic(
                        "rowcall.expect_column_values_to_be_between", max_value=rng.choice([2, 99])
                    ),
                    generic(
                        "rowcall.expect_column_mean_to_be_between", min_value=rng.choice([0, 3])
                    ),
                    generic("rowcall.expect_column_to_exist", column_index=rng.choice([1, 2])),
                ],
            }
            for column in ("id", "a", "b")
        ]
        # Only the child has this column, and a subquery would take it from there.
        lost = {"name": f"lost_{name}", "arguments": {"to": "ref('copy')", "field": "a"}}
        columns[1]["data_tests"].append({"relationships": lost})
        models.append({"name": name, "columns": columns})
    for number, sql in enumerate(SINGULAR):
        table = f"{{{{ ref('{rng.choice(['first', 'first', 'third'])}') }}}}"
        files[f"tests/own_{number}.sql"] = sql.format(table=table, name=f"own_{number}")
    files["models/copy.sql"] = "select id from {{ ref('first') }}"
    unit = {"name": "copies", "model": "copy", "expect": {"rows": [{"id": 2}]}}
    unit["given"] = [{"input": "ref('first')", "rows": [{"id": 1}]}]
    return files | {"models/models.yml": {"models": models, "unit_tests": [unit]}}


def outcome(project):
    results = project.read_json("target/run_results.json")["results"]
    return {
        it["unique_id"]: (
            it["status"],
            it["failures"],
            it["compiled_code"] if it["status"] != "error" else None,
        )
        for it in results
    }


def events(project):
    log = project.root / "logs/dbt.log"
    found = [json.loads(line) for line in log.read_text().splitlines()]
    log.unlink()
    return found


def queries_sent(found):
    return sum(
        it["info"]["code"] == "E016"
        and "test." in it["data"]["conn_name"]
        and it["data"]["sql"] != "BEGIN"
        for it in found
    )


def logged_events(found):
    """The fields of each node's events and of all warnings, less those that vary between runs."""

    def steady(value):
        if not isinstance(value, dict):
            return value
        return {key: key in VARYING or steady(it) for key, it in value.items()}

    kept = (
        it for it in found if it["info"]["code"] in NODE_EVENTS or it["info"]["level"] == "warn"
    )
    return sorted(json.dumps(steady(it), sort_keys=True) for it in kept)


@pytest.mark.parametrize("version", ["1.10", "1.11", "1.12"])
@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_every_status_and_count_is_dbts(new_project, engine, version):
    project = new_project(engine, random_project(engine + version), with_package=True)
    assert project.exit_code_on(version, "dbt", "run", "--log-level-file", "none") == 0
    assert project.exit_code_on(version, "dbt", "test", *LOG) == 1
    expected, plain_log = outcome(project), events(project)

    assert project.exit_code_on(version, "rowcall", "test", "--out", "report.json", *LOG) == 1

    shared_log = events(project)
    assert outcome(project) == expected
    assert logged_events(shared_log) == logged_events(plain_log)
    assert {status for status, *_ in expected.values()} >= {"pass", "fail", "error"}
    responses = (it["adapter_response"] for it in project.results().values())
    assert sum(it.get("_message") == "OK, in a shared scan" for it in responses) >= 20
    checks = project.read_json("report.json")["checks"]
    assert {it["unique_id"]: (it["status"], it["failures"]) for it in checks} == {
        unique_id: (status, failures) for unique_id, (status, failures, _) in expected.items()
    }


SMALL = {
    "models/orders.sql": "{{ config(materialized='table') }} "
    "select * from (values (1, 5), (2, null), (3, 7)) as v(id, amount)",
    "models/totals.sql": "select sum(amount) as total, 1 as id from {{ ref('orders') }}",
    "models/models.yml": """
        models:
          - name: orders
            columns:
              - name: id
                data_tests:
                  - not_null
                  - accepted_values: {arguments: {values: [1, 2, 3], quote: false}}
              - name: amount
                data_tests:
                  - not_null: {config: {severity: "{{ var('severity', 'error') }}"}}
          - name: totals
            columns:
              - {name: id, data_tests: [not_null]}
              - {name: total, data_tests: [not_null]}
    """,
}


def same_as_dbt(project, *arguments):
    """Returns the statuses by name, and how many queries the tests took under dbt and under us."""
    code = project.dbt(*arguments, *LOG).code
    expected, plain = outcome(project), queries_sent(events(project))
    project.rowcall(*arguments, *LOG, code=code)
    assert outcome(project) == expected
    statuses = {name: it["status"] for name, it in project.results().items()}
    return statuses, (plain, queries_sent(events(project)))


@pytest.fixture
def small(new_project):
    project = new_project("postgres", SMALL)
    project.dbt("run", "--log-level-file", "none", code=0)
    return project


def test_a_table_is_read_once_under_dbts_options(small):
    assert same_as_dbt(small, "test")[1] == (5, 2)
    assert same_as_dbt(small, "test", "-s", "orders", "--exclude", "test_name:accepted_values")[
        1
    ] == (2, 1)
    statuses, _ = same_as_dbt(small, "test", "--warn-error", "--vars", "{severity: warn}")
    assert statuses["not_null_orders_amount"] == "fail"
    small.rowcall("test", "--no-shared-scans", *LOG, code=1)
    assert queries_sent(events(small)) == 5


def test_a_build_keeps_its_order_and_skips(small):
    statuses, queries = same_as_dbt(small, "build")
    assert (statuses["totals"], statuses["not_null_totals_id"], queries) == (
        "skipped",
        "skipped",
        (3, 1),
    )


def test_fail_fast_stops_at_the_failure(small):
    small.rowcall("test", "--fail-fast", "--single-threaded", "--out=report.json", code=1)
    assert small.read_json("report.json")["checks"][0]["rows"] == [[2, None]]
    statuses = {name: it["status"] for name, it in small.results().items()}
    assert (statuses["not_null_orders_amount"], statuses["not_null_totals_total"]) == (
        "fail",
        "skipped",
    )


def test_scans_come_between_the_start_and_end_hooks(small):
    orders = f"{small.schema}.orders"
    hooks = {
        "on-run-start": f"insert into {orders} values (null, 1)",
        "on-run-end": f"delete from {orders} where id is null",
    }
    small.write({"dbt_project.yml": {"name": "shop", "profile": "shop", **hooks}})
    assert same_as_dbt(small, "test")[0]["not_null_orders_id"] == "fail"


def test_deferred_tables_are_scanned_where_they_are(small):
    (small.root / "target").rename(small.root / "production")
    outputs = {"dev": small.target | {"schema": small.schema + "_empty"}}
    small.write({"profiles.yml": {"shop": {"target": "dev", "outputs": outputs}}})
    statuses, queries = same_as_dbt(small, "test", "--defer", "--state", "production")
    assert (statuses["not_null_orders_amount"], queries) == ("fail", (5, 2))


@pytest.mark.parametrize(
    ("macro", "queries"),
    [
        (
            "{% test not_null(model, column_name) %}"
            "select id from {{ model }} where id = 1 {% endtest %}",
            (5, 2),
        ),
        (
            "{% macro postgres__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}"
            "select 7 as failures, true as should_warn, true as should_error{% endmacro %}",
            (5, 5),
        ),
        (
            "{% materialization test, default %}{% call statement('main', fetch_result=True) %}"
            "select 7 as failures, true as should_warn, true as should_error"
            "{% endcall %}{% endmaterialization %}",
            (5, 5),
        ),
    ],
    ids=["a built-in test", "the counting query", "the materialization"],
)
def test_a_project_can_override(small, macro, queries):
    small.write({"macros/override.sql": macro})
    statuses, counted = same_as_dbt(small, "test")
    assert (statuses["not_null_totals_id"], counted) == ("fail", queries)


def test_explain_gives_each_test_a_scan_or_a_reason(small):
    small.write({"tests/both.sql": "select 1 as n union all select id from {{ ref('orders') }}"})
    plan = small.rowcall("test", "--explain", "-s", "orders", code=1).err
    assert plan.strip().splitlines() == [
        "Tests answered by shared scans: 3. Scans: 1. Run alone: 1.",
        "",
        f'One scan of "postgres"."{small.schema}"."orders":',
        "  accepted_values_orders_id__False__1__2__3",
        "  not_null_orders_amount",
        "  not_null_orders_id",
        "",
        "Alone, because it uses UNION:",
        "  both",
    ]


def test_a_tables_columns_are_looked_up_once_and_judged_in_one_query(small):
    # As dbt-expectations does it: the adapter is asked while the test compiles.
    macro = """
        {% test expect_column_to_exist(model, column_name) %}
        {% set columns = adapter.get_columns_in_relation(model) if execute else [] %}
        {% set found = column_name in columns | map(attribute="name") %}
        {% do columns.clear() %}
        select 1 as one where not {{ "nonsense" if column_name == "broken" else found }}
        {% endtest %}
    """

    def statuses_and_queries(*names):
        columns = [{"name": name, "data_tests": ["expect_column_to_exist"]} for name in names]
        models = {"models": [{"name": "orders", "columns": columns}]}
        small.write({"macros/exists.sql": macro, "models/models.yml": models})
        statuses, queries = same_as_dbt(small, "test")
        return [statuses[f"expect_column_to_exist_orders_{name}"] for name in names], queries

    assert statuses_and_queries("id", "amount", "lost") == (["pass", "pass", "fail"], (6, 2))
    assert statuses_and_queries("id", "broken", "lost")[0] == ["pass", "error", "fail"]


def test_dbt_still_keeps_secret_variables_out_of_its_log(new_project):
    project = new_project("duckdb", {f"tests/{n}.sql": "select 'hush-hush' as a" for n in "ab"})
    project.rowcall("test", "--rows", "0", code=1, env={"DBT_ENV_SECRET_WORD": "hush-hush"})
    log = (project.root / "logs/dbt.log").read_text()
    assert ("select '*****' as a" in log, "hush-hush" in log) == (True, False)

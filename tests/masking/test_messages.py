"""Errors and SQL, provoked with dbt. Each planted value holds ZQ or 7777, and is in no file."""

import pytest

TABLE = "{{ config(materialized='table') }} "
PEOPLE = "{{ ref('people') }}"
QUERY = "{% if execute %}{% do run_query('select 1') %}{% endif %} "
ROWS = TABLE + "select 2 as id, 'Z' || 'Qa' as first_name, 7000 + 777 as pin, null::int as n"
CONTRACT = {"contract": {"enforced": True}}
# None of these can quote a value, so each reads as dbt wrote it.
READABLE = {
    "syntax": f"select 1 as a, from from {PEOPLE}",
    "no_column": f"select frist_name from {PEOPLE}",
    "no_table": "select 1 from nope.nada",
    "ambiguous": f"select id from {PEOPLE} as a, {PEOPLE} as b",
    "ungrouped": f"select id, count(*) from {PEOPLE}",
    "no_operator": f"select id + first_name from {PEOPLE}",
    "two_rows": TABLE + "select (select 1 union all select 2) as a",
    "contract": TABLE + QUERY + f"select id, first_name from {PEOPLE}",
    "no_var": QUERY + "select {{ var('nope') if execute }}",
    "no_package": QUERY + "select {{ dbt_utils.star(1) if execute }}",
    "no_attribute": QUERY + "select {{ none.a.b if execute }}",
    "no_variable": QUERY + "select {{ env_var('NOPE') if execute }}",
    "in_a_query": "{% if execute %}{% do run_query('selec 1') %}{% endif %} select 1",
    "in_a_query_of_a_table": "{% if execute %}"
    "{% do run_query('select frist_name from ' ~ ref('people')) %}{% endif %}"
    f"select 1 from {PEOPLE}",
    "in_a_hook": "{{ config(post_hook='{{ nope.go() if execute }}') }} select 1 as a",
}
ONLY_ON = {
    "duckdb": {"no_file": "select * from 'orders_2024.csv'"},
    "postgres": {
        "slow": "{{ config(materialized='table', sql_header='set statement_timeout = 50;') }}"
        "select pg_sleep(5)::text as a",
        "too_big": TABLE + f"select pin::decimal(4, 2) as a from {PEOPLE}",
    },
}
QUOTING = {
    "cast": TABLE + f"select first_name::int as a from {PEOPLE}",
    "json": TABLE + f"select first_name::json as a from {PEOPLE}",
    "zone": TABLE + f"select now() at time zone first_name as a from {PEOPLE}",
    "a_name": f"select id from {PEOPLE} where first_name = \"{{{{ values('first_name')[0] }}}}\"",
    "unquoted": f"select id from {PEOPLE} where first_name = 1 {{{{ values('first_name')[0] }}}}",
}
VALUES = """
    {% macro values(column) %}
      {% set query = 'select ' ~ column ~ ' from ' ~ ref('people') %}
      {{ return(run_query(query).columns[0].values() if execute else ['']) }}
    {% endmacro %}
"""


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_errors_stay_readable_and_quote_no_value(new_project, engine):
    readable = READABLE | ONLY_ON[engine]
    files = {f"models/{name}.sql": sql for name, sql in (readable | QUOTING).items()}
    columns = [{"name": "id", "data_type": "text"}]
    files |= {
        "models/people.sql": ROWS,
        "macros/values.sql": VALUES,
        "models/m.yml": {"models": [{"name": "contract", "config": CONTRACT, "columns": columns}]},
    }
    project = new_project(engine, files)
    project.dbt("build", code=1)
    project.rowcall("report", "--out", "masked.json", code=1)
    project.rowcall("report", "--out", "plain.json", "--unmask", code=1)

    masked, plain = (
        {check["name"]: check["message"] for check in project.read_json(name)["checks"]}
        for name in ("masked.json", "plain.json")
    )
    assert [name for name in (*readable, *QUOTING) if not plain[name]] == []
    assert {name: masked[name] for name in readable} == {name: plain[name] for name in readable}
    assert [name for name in QUOTING if "ZQ" in plain[name] and "ZQ" not in masked[name]] == [
        *QUOTING
    ]
    assert [name for name in QUOTING if "‹xxx›" not in masked[name]] == []


def test_only_what_may_be_personal_is_masked(new_project):
    pin, first = "{{ values('pin')[0] | int }}", "{{ values('first_name')[0] }}"
    orders, either = "{{ ref('orders') }}", f"in ('{pin}', '{first}')"
    tests = {
        "cast": f"select * from {orders} where state::int > 0",
        "keyword": """select 1 from {{ ref('letters') }} where "from"::int > 0""",
        "ordinary": "{% set found = run_query('select max(state) from ' ~ ref('orders')) %}"
        f"select '{{{{ found[0][0] if execute }}}}' as worst from {orders}",
        "own": f"select order_id, '{pin}' as found from {orders} where order_id::text {either}",
        "joined": f"select order_id, coalesce(nullif(state, state), '{first}') as state"
        f" from {PEOPLE} join {orders} on order_id::text {either}",
    }
    files = {f"tests/{test}.sql": sql for test, sql in tests.items()} | {
        "models/people.sql": ROWS,
        "models/orders.sql": TABLE + "select 7000 + 777 as order_id, 'lo' || 'st' as state",
        "models/letters.sql": TABLE + """select 'Z' || 'Qa' as "from" """,
        "macros/values.sql": VALUES,
    }
    project = new_project("duckdb", files)
    project.dbt("run", code=0)
    project.rowcall("test", "--out=r.json", code=1)

    checks = project.read_json("r.json")["checks"]
    found = {check["name"]: check["rows"] or check["message"] for check in checks}
    assert "string 'lost' to" in found["cast"]
    assert "string '‹xxx›' to" in found["keyword"]
    assert found["ordinary"] == [[7777, "lost"]]
    assert found["own"] == [[7777, "********"]]  # Its query read a PIN.
    assert found["joined"] == [[2, 7777, "********"]]

    outputs = [f"--out=r.{suffix}" for suffix in ("md", "xml", "html")]
    shown = project.rowcall("test", "--select", "keyword", *outputs, code=1).out
    for text in (shown, *((project.root / name[6:]).read_text() for name in outputs)):
        assert "x stands for a letter" in text


def test_a_microbatch_model_says_how_many_batches_were_built(new_project):
    files = {
        "models/raw.sql": "{{ config(materialized='table', event_time='ts') }} select * from"
        " (values (timestamp '2024-03-01', '1'), (timestamp '2024-03-02', 'x'),"
        " (timestamp '2024-03-03', '3')) as t(ts, n)",
        "models/ticks.sql": "{{ config(materialized='incremental', event_time='ts', "
        "incremental_strategy='microbatch', batch_size='day', begin='2024-03-01') }}"
        "select ts, n::int as n from {{ ref('raw') }}",
    }
    days = ["--event-time-start", "2024-03-01", "--event-time-end", "2024-03-04"]
    assert "PARTIAL SUCCESS (2/3)" in new_project("duckdb", files).rowcall("build", *days).out


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_what_a_query_wrote_into_sql_reaches_no_output(new_project, engine):
    name, pin = "{{ values('first_name')[0] }}", "{{ values('pin')[0] | int }}"
    tests = {
        "fails": f"select id from {PEOPLE} where first_name in ('kept', '{name}') and pin = {pin}",
        "passes": f"select id from {PEOPLE} where first_name <> '{name}' -- not {name}\n",
        "echoes": f"select id from {PEOPLE} where nope = '{name}'",
        "returns": f"select id, '{name}' as found from {PEOPLE}",
        "pivots": f'select count(*) as "{name}" from {PEOPLE}',
        "inlines": "select id from {{ ref('chosen') }}",
    }
    condition = {"arguments": {"row_condition": f"first_name = '{name}'"}}
    column = {
        "name": "n",
        "data_tests": [{"rowcall.expect_column_values_to_not_be_null": condition}],
    }
    files = {f"tests/{test}.sql": sql for test, sql in tests.items()} | {
        "models/people.sql": ROWS,
        "models/chosen.sql": "{{ config(materialized='ephemeral') }}"
        f"select id from {PEOPLE} where first_name = '{name}'",
        "models/m.yml": {"models": [{"name": "people", "columns": [column]}]},
        "macros/values.sql": VALUES,
    }
    project = new_project(engine, files, with_package=True)
    project.dbt("run", "--select", "people", code=0)
    outputs = [f"--out=out/r.{suffix}" for suffix in ("json", "md", "xml", "html", "csv")]
    finished = project.rowcall("test", "--explain", *outputs, code=1)

    written = "".join(path.read_text() for path in (project.root / "out").glob("r.[!h]*"))
    everything = finished.out + finished.err + written
    assert "ZQ" not in everything
    assert "= 7777" not in everything
    checks = {check["name"]: check for check in project.read_json("out/r.json")["checks"]}
    assert "first_name in ('kept', 'xxx')" in checks["fails"]["sql"]
    assert "pin = ####" in checks["fails"]["sql"]
    assert checks["passes"]["sql"].endswith("where first_name <> 'xxx' -- not xxx")
    assert checks["returns"]["rows"] == [[2, "xxx"]]
    assert checks["pivots"]["columns"] == ["xxx (1)"]
    assert "nope" in checks["echoes"]["message"]

"""Tables are built with some vars and tested with others. Every planted value holds ZQ."""

import json
import shutil

import pytest

PEOPLE = "{{ ref('people') }}"
MODELS = {
    "people": "select 1 as id, 'Z' || 'Q-1' as phone, 'gold' as plan, 5 as amount",
    "items": "select 1 as id, 'none' as v",
    "by_position": f"select * from {{{{ ref('items') }}}} union all select id, phone from {PEOPLE}",
    "by_var": f"select id, {{{{ var('col', 'plan') }}}} as v, plan from {PEOPLE}",
    "by_env": f"select id, {{{{ env_var('COL', 'plan') }}}} as v, plan from {PEOPLE}",
    "by_if": "select id, {% if var('col', '') %}phone{% else %}plan{% endif %} as v,"
    f" {{{{ tidy('plan') }}}} as plan from {PEOPLE}",
    "by_side": "{% if var('col', '') %}"
    f"select id, phone as v, plan from {PEOPLE}"
    "{% else %}"
    f"select id, plan as v, {{{{ tidy('plan') }}}} as plan from {PEOPLE}"
    "{% endif %}",
    "by_package": f"select {{{{ kit.listed() }}}} from {PEOPLE}",
    "by_union": f"select id, 'none' as v, plan from {PEOPLE} where 1 = 0 {{{{ more() }}}}",
    "by_macro": f"select id, {{{{ chosen() }}}} as v, {{{{ tidy('plan') }}}} as plan from {PEOPLE}",
    "by_query": "{% set found = run_query(\"select 'phone'\") %}"
    f"select id, {{{{ found[0][0] if execute }}}} as v, plan from {PEOPLE}",
    "by_increment": "{{ config(materialized='incremental') }} select id,"
    f" {{{{ 'plan' if is_incremental() else 'phone' }}}} as v, plan from {PEOPLE}",
    "by_metadata": "{% set columns = adapter.get_columns_in_relation(ref('people')) %} select id"
    "{% for column in columns[1:3] %}, {{ column.name }} as {{ 'vw'[loop.index0] }}{% endfor %}"
    f" from {PEOPLE}",
    "unseen": "{{ config(materialized='ephemeral') }}"
    f"select id, {{{{ tidy('phone') }}}} as label, plan from {PEOPLE}",
    "by_ephemeral": "with kept as (select * from {{ ref('unseen') }})"
    " select id, label as v, {{ tidy('plan') }} as plan, {{ var('col', 'plan') | length }} * id n"
    " from kept",
    "broken": "{% if execute and not var('col', '') %}{{ 1 / 0 }}{% endif %}"
    f"select id, {{{{ tidy('phone') }}}} as v, amount from {PEOPLE}",
    "filtered": "select id, {{ tidy('plan') }} as v from {{ var('table') }}"
    " where id > {{ var('n') }} {% if is_incremental() %} and id > 0 {% endif %}",
    "writes": "{% do run_query('insert into ' ~ ref('items') ~ \" values (2, 'x')\")"
    " if not var('col', '') %}"
    f"select id, {{{{ tidy('phone') }}}} as v from {PEOPLE}",
}
EXPECTED = {
    **{name: [1, None, "gold"] for name in MODELS if name.startswith("by_")},
    "by_position": [1, None],
    "by_union": [None, None, None],
    "by_ephemeral": [1, None, "gold", 5],
    "broken": [1, None, 5],
    "filtered": [1, "gold"],
    "writes": [1, None],
    "items": [1, "none"],
}
FILES = {
    **{f"models/{name}.sql": sql for name, sql in MODELS.items()},
    **{
        f"tests/{name}_rows.sql": f"select * from {{{{ ref('{name}') }}}}"
        + " where v != 'none'" * (name == "by_position")
        for name in EXPECTED
    },
    "macros/all.sql": "{% macro tidy(column) %}trim({{ column }}){% endmacro %}"
    "{% macro chosen() %}{{ return(var('col', 'plan')) }}{% endmacro %}"
    "{% macro more() %}{% if var('col', '') %}"
    f"union all select id, phone, plan from {PEOPLE}"
    "{% endif %}{% endmacro %}",
    "kit/dbt_project.yml": "name: kit",
    "kit/macros/listed.sql": "{% macro listed() %}"
    "id, {{ var('col', 'plan') }} as v, plan{% endmacro %}",
}
ASK = """
import json, sys
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.session import open_session
from rowcall.lineage.graph import ColumnGraph
from rowcall.sensitivity.classifier import Classifier

with open_session(DbtOptions(), sys.argv[1] or None) as session:
    project = session.parse() if sys.argv[1] else session.run("test").project
    graph = ColumnGraph(project, session)
    graph.load(project.tables)
    classifier, found = Classifier(project, graph), {}
    for name in sys.argv[2:]:
        table = project.tables[f"model.shop.{name}"]
        sql = f"select * from {table.relation}" + " where v != 'none'" * (name == "by_position")
        [rows] = session.fetch([sql])
        levels = classifier.results(f"test.shop.{name}_rows", sql, rows.columns)
        found[name] = [
            [None if level > 0 else cell for cell, level in zip(row, levels)] for row in rows.rows
        ]
print(json.dumps(found, default=int))
"""


@pytest.mark.parametrize(
    ("engine", "ways"),
    [
        ("duckdb", [("1.11", ""), ("1.11", "dbt"), ("1.10", ""), ("1.12", "")]),
        ("postgres", [("1.11", ""), ("1.11", "dbt")]),
        ("bigquery", [("1.11", "")]),
    ],
)
def test_only_the_planted_column_is_masked_and_nothing_is_written(new_project, engine, ways):
    settings = {"models": {"+materialized": "table"}, "vars": {"table": PEOPLE, "n": 0}}
    shop = new_project(engine, FILES, settings=settings)
    shop.install("kit", shop.root / "kit")
    shop.dbt("run", "--vars", "col: phone", env={"COL": "phone"}, code=0)
    shutil.rmtree(shop.root / "target/run")  # As on another machine.
    for version, program in ways:
        asked = shop.run_in(version, "python", "-c", ASK, program, *EXPECTED)
        found = json.loads(asked.stdout or "0")
        assert found == {name: [row] for name, row in EXPECTED.items()}, asked.stderr


def test_a_model_that_was_edited_and_not_rebuilt_holds_what_it_was_built_with(new_project):
    files = {
        "models/people.sql": MODELS["people"],
        "models/edited.sql": f"select id, phone as v, plan from {PEOPLE}",
        "models/nightly.sql": "{% set day = var('day', 1) %} select * from (values"
        " ({{ var('id', 7) }}, {{ -5 if day == 1 else 5 }}, 'Al')) as t(id, balance, fname)",
        "tests/listed.sql": "select id, v, plan from {{ ref('edited') }}",
        "tests/values.sql": "select id, balance, fname from {{ ref('nightly') }}",
    }
    shop = new_project("duckdb", files)
    shop.dbt("run", code=0)
    shop.write({"models/edited.sql": f"select id, plan as v, plan from {PEOPLE}"})
    found = shop.rowcall("test", "--jq", "[.checks[].rows[]]", code=1).out
    assert json.loads(found) == [[1, "xx-#", "gold"], [7, -5, "xx"]]


def test_each_command_masks_by_the_graph_and_leaves_the_model_uncompiled(new_project):
    names = ("people", "by_var", "unseen")
    files = {
        **{f"models/{name}.sql": MODELS[name] for name in names},
        "macros/tidy.sql": "{% macro tidy(column) %}trim({{ column }}){% endmacro %}",
        "snapshots/kept.sql": "{% snapshot kept %}"
        "{{ config(unique_key='id', strategy='check', check_cols='all') }}"
        "select id, v, label, {{ tidy('plan') }} as plan"
        " from {{ ref('by_var') }} join {{ ref('unseen') }} using (id, plan){% endsnapshot %}",
        "models/last.sql": "select id, v, label, {{ tidy('plan') }} as plan, dbt_is as is_open"
        " from (select *, dbt_valid_to is null as dbt_is from {{ ref('kept') }})",
        "tests/listed.sql": "select id, v, label, plan, is_open from {{ ref('last') }}",
    }
    shop = new_project("duckdb", files, settings={"models": {"+materialized": "table"}})
    shop.dbt("build", "--exclude=listed", "--vars", "col: phone", code=0)
    (shop.root / "target/compiled/shop/models/last.sql").unlink()
    for command in (["test"], ["report"], ["test", "--dbt=dbt"]):
        found = shop.rowcall(*command, "--jq", ".checks[0].rows[]", code=1).out
        assert json.loads(found) == [1, "xx-#", "xx-#", "gold", True], command
    assert not (shop.root / "target/compiled/shop/models/last.sql").exists()

    # On dbt's worker thread, the rows must come out as they did for `accept`.
    shop.rowcall("accept", "--baseline=known.json", code=0)
    shop.rowcall("build", "--select=listed", "--baseline=known.json", code=0)
    assert "ZQ" not in (shop.root / "logs/dbt.log").read_text()


def test_no_output_holds_a_value_that_became_a_name_or_a_literal(new_project):
    files = {
        "models/people.sql": "select 1 as id, 'Z' || 'Qa' as first_name, 'gold' as plan",
        "models/wide.sql": f"pivot {PEOPLE} on first_name using count(*) group by plan",
        "models/latest.sql": "{% set found = run_query('select first_name from ' ~ ref('people'))"
        " %} select 1 as id, '{{ found[0][0] if execute }}' as label",
        "models/hooked.sql": '{{ config(post_hook="update {{ this }} set label = first_name'
        f' from {PEOPLE}") }}}} select 1 as n, plan as label from {PEOPLE}',
        **{
            f"tests/{name}_rows.sql": f"select * from {{{{ ref('{name}') }}}}"
            for name in ("wide", "latest", "hooked")
        },
        "tests/own.sql": f"pivot {PEOPLE} on first_name using count(*) group by plan",
        "tests/typo.sql": "select zqb from {{ ref('wide') }}",
    }
    shop = new_project("duckdb", files, settings={"models": {"+materialized": "table"}})
    shop.dbt("run", code=0)
    shown = shop.rowcall("test", "--out=all.json", code=1).out
    assert "xxx (2)" in shown
    shown += shop.rowcall("accept", "--select=wide_rows", "--baseline=known.json").out
    shown += shop.rowcall("draft", "wide", code=0).out
    written = [*shop.root.glob("*.json"), *shop.root.glob("models/*.yml")]
    assert "zqa" not in (shown + "".join(path.read_text() for path in written)).lower()

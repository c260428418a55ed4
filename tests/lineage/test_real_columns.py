"""`Warehouse.columns`, through dbt in this process and through a dbt program."""

import json
import sys

import pytest

ASK = """
import json, sys
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.session import open_session

with open_session(DbtOptions(), sys.argv[1] or None) as session:
    found = session.columns(sys.argv[2:])
print(json.dumps([fields and [[f.name, f.kind, f.is_zoned] for f in fields] for fields in found]))
"""
PORTABLE = """
    select 1 as id, cast(2.5 as numeric(8, 2)) as "Total", cast('x' as varchar(9)) as note,
        timestamptz '2024-01-01 00:00:00+00' as sent, timestamp '2024-01-01' as noted,
        array[timestamp '2024-01-01'] as times
"""
BIGQUERY = """
    select 1 as id, numeric '2.5' as Total, 'x' as note, timestamp '2024-01-01' as sent,
        datetime '2024-01-01' as noted, [timestamp '2024-01-01'] as times
"""
EXPECTED = [
    ["id", "integer", False],
    ["Total", "fraction", False],
    ["note", "text", False],
    ["sent", "time", True],
    ["noted", "time", False],
    ["times", "other", False],
]


@pytest.mark.parametrize("engine", ["duckdb", "postgres", "bigquery"])
def test_names_and_kinds_with_a_missing_table_among_them(new_project, engine):
    sql = BIGQUERY if engine == "bigquery" else PORTABLE
    files = {"models/orders.sql": "{{ config(materialized='table') }}" + sql, "feed.csv": "n\n1\n"}
    project = new_project(engine, files)
    project.dbt("run", code=0)
    orders = project.read_json("target/manifest.json")["nodes"]["model.shop.orders"]
    relations = [orders["relation_name"].replace("orders", "gone"), orders["relation_name"]]
    expected = [None, EXPECTED]
    if engine == "duckdb":
        relations.append("'feed.csv'")
        expected.append([["n", "integer", False]])
    log = (project.root / "logs/dbt.log").read_text()
    for program in ("", "dbt"):
        asked = project.run_in("1.11", sys.executable, "-c", ASK, program, *relations)
        assert json.loads(asked.stdout or "0") == expected, asked.stderr
    assert (project.root / "logs/dbt.log").read_text() == log

import datetime

import pytest
import yaml

from harness import googlesql
from rowcall.authoring.columns import fields_of
from rowcall.authoring.drafting.profiling import profile_of
from rowcall.authoring.drafting.request import Request
from rowcall.authoring.drafting.rules import proposals
from rowcall.dialects import BIGQUERY
from rowcall.lineage.graph import ColumnGraph
from rowcall.project import Project, Table
from rowcall.sensitivity.classifier import Classifier
from rowcall.values import exact
from rowcall.warehouse import Rows

MEMBERS = """
select
    'M' || lpad(cast(n as text), 6, '0') as member_id,
    'user' || n || '@example.com' as contact,
    case mod(n, 3) when 0 then 'gold' when 1 then 'd''or'
        else '{{ "{{ 1 + 1 }}" }}' end as "Tier Name",
    mod(n, 7) + 1 as shop_id,
    18 + mod(n * 7, 61) as age,
    date '1950-01-01' + cast(mod(n * 13, 9000) as integer) as birth_date,
    date '2020-01-01' + cast(mod(n, 900) as integer) as joined_on,
    date '2020-01-01' + cast(mod(n, 900) + mod(n, 30) as integer) as seen_on,
    20200101 + mod(n, 12) * 100 + mod(n, 28) as applied,
    cast(100 + mod(n, 800) as text) || '-' || cast(1000 + mod(n * 3, 8000) as text) as postal_cd,
    case when mod(n, 4) > 0 then repeat('ab ', cast(1 + mod(n, 23) as integer)) end as note
from generate_series(1, 2000) as numbers (n)
"""
FAULTS = {
    "member_id": ("'M000002'", "unique"),
    "contact": ("'nobody'", "expect_column_values_to_be_valid_email"),
    '"Tier Name"': ("'tin'", "expect_column_values_to_be_in_set"),
    "shop_id": ("99", "relationships"),
    "age": ("999", "expect_column_values_to_be_between"),
    "birth_date": ("date '2999-01-01'", "expect_column_values_to_be_between"),
    "joined_on": ("null", "not_null"),
    "applied": ("20210230", "expect_column_values_to_match_strftime_format"),
    "postal_cd": ("'1234567'", "expect_column_values_to_match_regex"),
}
PLANTED = ", ".join(
    f"case when member_id = 'M002000' then {value} else {column} end as {column}"
    for column, (value, _) in FAULTS.items()
)


def declared(project, file):
    """Each test's arguments, by its column and its name."""
    [entry] = yaml.safe_load((project.root / file).read_text())["models"]
    found = {}
    for holder in [{**entry, "name": None}, *entry.get("columns", [])]:
        for item in holder.get("data_tests", []):
            [(name, body)] = item.items() if isinstance(item, dict) else [(item, {})]
            found[holder["name"], name.removeprefix("rowcall.expect_")] = body.get("arguments")
    return found


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_a_draft_passes_on_later_rows_and_catches_each_planted_fault(new_project, engine):
    later = "{{ ref('everyone') }} where member_id > 'M001000' or age = 32"
    project = new_project(
        engine,
        {
            "models/everyone.sql": MEMBERS,
            "models/shops.sql": "select n as id from generate_series(1, 7) as numbers (n)",
            "models/members.sql": "select * from {{ ref('everyone') }} where member_id<'M001001'",
            "models/later.sql": f"select {PLANTED}, seen_on, note from {later}",
        },
    )
    project.dbt("run", code=0)
    drafted = project.rowcall("draft", "members", "--suite=core", "--write", code=0)

    text = (project.root / "models/members.yml").read_text()
    for shown in (text, drafted.out):
        assert "example.com" not in shown
        assert "1950" not in shown
    assert "members: 1,000 rows, key member_id" in drafted.out
    tests = declared(project, "models/members.yml")
    assert tests["member_id", "column_values_to_match_regex"] == {"regex": "^M[0-9]{6}$"}
    assert tests["shop_id", "column_values_to_be_between"] == {"min_value": 0}
    assert tests[None, "table_row_count_to_be_between"] == {"min_value": 500}
    assert tests[None, "column_pair_values_A_to_be_greater_than_B"] == {
        "column_A": "seen_on",
        "column_B": "joined_on",
        "or_equal": True,
    }
    assert ("note", "column_proportion_of_non_null_values_to_be_between") in tests

    project.rowcall("suite", "copy", "core", "--from=members", "--to=later", code=0)
    ran = project.dbt("test", "--select=tag:core,later", code=1)
    assert "Deprecat" not in ran.out
    nodes = project.read_json("target/manifest.json")["nodes"]
    failed = {
        (node["column_name"], node["test_metadata"]["name"], result["failures"])
        for result in project.results().values()
        if result["status"] != "pass" and (node := nodes[result["unique_id"]])
    }
    assert failed == {(column, test, 1) for column, (_, test) in FAULTS.items()}

    if engine == "duckdb":
        again = project.rowcall("draft", "members", "--suite=core", "--write", code=0)
        assert "members: 0 new tests" in again.out
        assert (project.root / "models/members.yml").read_text() == text


LINES = """
select n // 3 as order_id, n % 3 + 1 as line_no, ['a', 'b'][n % 2 + 1] as kind, n % 5 as grade,
    current_date - cast(n % 40 as integer) as created_on, {'x': n} as extra
from range(900) as numbers (n)
"""


@pytest.fixture(scope="module")
def lines(new_project):
    ephemeral = "{{ config(materialized='ephemeral', tags=['wanted']) }}"
    return new_project("duckdb", {"models/lines.sql": ephemeral + LINES})


def test_options_on_an_ephemeral_model_picked_by_a_selector(lines):
    options = ["--ignore=kind", "--type=grade=numeric", "--where=order_id > 9", "--keep-where"]
    options += ["--exclude=expect_column_values_to_be_of_type,expect_column_values_to_not_be_null"]
    printed = lines.rowcall("draft", "tag:wanted", *options, code=0).out
    assert "lines: 870 rows, key order_id + line_no" in printed
    assert not (lines.root / "models/lines.yml").exists()
    added = [line[1:] for line in printed.split("@@\n")[1].splitlines() if line.startswith("+")]
    lines.write({"printed.txt": "\n".join(added)})
    tests = declared(lines, "printed.txt")
    assert tests[None, "compound_columns_to_be_unique"] == {"column_list": ["order_id", "line_no"]}
    assert tests["created_on", "row_values_to_have_recent_data"]["interval"] in (3, 4)
    assert [name for column, name in tests if column == "grade"] == ["column_values_to_be_between"]
    assert not [it for it in tests if it[0] == "kind" or it[1] == "not_null" or "type" in it[1]]
    assert printed.count("where: order_id > 9") == len(tests)


def test_a_wrong_key_is_refused(lines):
    refused = lines.rowcall("draft", "lines", "--key=order_id", "--sample=200", "--write", code=2)
    assert "order_id is no key of lines" in refused.err
    assert not (lines.root / "models/lines.yml").exists()


class GoogleSql:
    """A warehouse that is Google's own evaluator."""

    def __init__(self, tables):
        self.tables, self.asked = tables, []

    def fetch(self, queries):
        self.asked += queries
        results = [googlesql.evaluate(query, self.tables) for query in queries]
        return [
            Rows(tuple(it.columns), tuple(tuple(map(exact, row)) for row in it.rows))
            for it in results
        ]

    def columns(self, relations):
        return [fields_of(relation, self, BIGQUERY) for relation in relations]

    def scans(self):
        return [it for it in self.asked if "`lines`" in it and "limit 0" not in it]


def test_through_the_bigquery_adapter(new_project):
    rows = """
        select n as id, mod(n, 3) as status, date_add(date '2020-01-01', interval n day) as made_on
        from unnest(generate_array(1, 200)) as n
    """
    project = new_project("bigquery", {"models/t.sql": rows}, with_package=True)
    project.dbt("run", code=0)
    project.rowcall("draft", "t", "--exclude=expect_column_values_to_be_of_type", "--write", code=0)
    tests = declared(project, "models/t.yml")
    assert tests["status", "column_values_to_be_in_set"] == {"value_set": [0, 1, 2]}
    assert ("id", "unique") in tests
    project.dbt("test", code=0)


def test_bigquery_profile_in_six_scans_whatever_the_columns():
    more = ", ".join(f"mod(n, {k + 2}) as flag_{k}" for k in range(12))
    rows = f"""
        select div(n, 3) as order_id, mod(n, 3) as line_no, mod(n, 2) + 1 as shop_id,
            if(mod(n, 2) = 0, "it's", 'b') as `order`, format('A-%04d', div(n, 2)) as batch,
            timestamp(date '2020-01-01' + div(n, 3)) as sent_at,
            timestamp(date '2020-01-02' + div(n, 3)) as read_at, [n] as list, {more}
        from unnest(generate_array(0, 119)) as n
    """
    tables = [
        Table(f"model.p.{name}", "model", name, "p", f"`p`.`d`.`{name}`", "table")
        for name in ("lines", "shops")
    ]
    project = Project("p", None, "bigquery", {it.unique_id: it for it in tables})
    source = tables[0].relation
    warehouse = GoogleSql({source: rows, tables[1].relation: "select 1 as id union all select 2"})
    [fields] = warehouse.columns([source])
    classifier = Classifier(project, ColumnGraph(project, warehouse))
    profile = profile_of(tables[0], source, fields, Request(), project, warehouse, classifier)
    assert len(warehouse.scans()) == 6

    found = proposals(profile, tables[0], Request(), project.dialect, datetime.date(2024, 1, 1))
    tests = {(it.column, it.test.removeprefix("rowcall.expect_")): it.arguments for it in found}
    assert profile.key == ("order_id", "line_no")
    assert tests["order", "column_values_to_be_in_set"] == {"value_set": ["b", "it's"]}
    assert tests["batch", "column_values_to_match_regex"] == {"regex": "^A-[0-9]{4}$"}
    assert tests["shop_id", "relationships"] == {"to": "ref('shops')", "field": "id"}
    assert profile.orders == {("sent_at", "read_at"): 120}
    limit = tests["sent_at", "column_values_to_be_between"]["max_value"]
    late = googlesql.evaluate(f"select 1 from {source} where sent_at > {limit}", warehouse.tables)
    assert late.rows == []

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given

from harness import googlesql
from harness.damage import damaged
from rowcall.authoring.importing.files import read_json, translated
from rowcall.authoring.importing.target import Target
from rowcall.dialects import dialect_for
from rowcall.errors import RowcallError
from rowcall.warehouse import Field

TABLE = """
select * from (values
    (1, 1, 2, 'x', 'A1'), (2, 2, 3, 'it''s', 'B2'),
    (3, null, 4, null, 'C3'), (4, 10, null, 'x', 'd')
) as t (id, a, b, "Kind Of", code)
"""
A, KIND = {"column": "a"}, {"column": "Kind Of"}
PAIR = {"column_A": "b", "column_B": "a"}
MEDIAN = {"column": "id", "quantile_ranges": {"quantiles": [0.5], "value_ranges": [[2, 2]]}}


def where(condition, parser=None):
    return {"column": "b", "row_condition": condition, "condition_parser": parser}


def comparison(operator, parameter):
    column = {"name": "id"}
    return {"type": "comparison", "column": column, "operator": operator, "parameter": parameter}


# Great Expectations 1.25 gives these verdicts on pandas. It refuses the text limit, which 0.x took.
VERDICTS = [
    ("column_values_to_be_in_set", {**KIND, "value_set": ["x", "it's", "{{ x }}"]}, True),
    ("column_values_to_be_in_set", {**A, "value_set": [1, 2], "mostly": 0.7}, False),
    ("column_values_to_not_be_in_set", {**A, "value_set": [10], "mostly": 0.7}, False),
    ("column_distinct_values_to_equal_set", {**A, "value_set": [1, 2, 10]}, True),
    ("column_values_to_be_between", {**A, "min_value": 1, "strict_min": True}, False),
    ("column_values_to_be_between", {"column": "code", "min_value": "A0"}, True),
    ("column_values_to_not_be_null", {**A, "mostly": 0.75}, True),
    ("column_values_to_be_in_type_list", {"column": "id", "type_list": ["int64", "INTEGER"]}, True),
    ("column_values_to_be_of_type", {"column": "id", "type_": "str"}, False),
    ("column_to_exist", {**A, "column_index": 1}, True),
    ("column_values_to_not_be_null", {"column": "absent"}, False),
    ("table_columns_to_match_set", {"column_set": ["a"], "exact_match": False}, True),
    ("column_quantile_values_to_be_between", {**MEDIAN, "allow_relative_error": "lower"}, True),
    ("column_quantile_values_to_be_between", {**MEDIAN, "allow_relative_error": "higher"}, False),
    ("column_quantile_values_to_be_between", {**MEDIAN, "allow_relative_error": "linear"}, False),
    ("column_pair_values_a_to_be_greater_than_b", PAIR, False),
    (
        "column_pair_values_a_to_be_greater_than_b",
        {**PAIR, "ignore_row_if": "either_value_is_missing"},
        True,
    ),
    (
        "multicolumn_sum_to_equal",
        {"column_list": ["a", "b"], "sum_total": 10, "mostly": 0.2},
        False,
    ),
    ("select_column_values_to_be_unique_within_record", {"column_list": ["a", "b"]}, True),
    ("column_values_to_not_be_null", where("id < 4 & `Kind Of` == 'x'", "pandas"), True),
    ("column_values_to_be_between", {**where("a != 1", "pandas"), "max_value": 3}, False),
    ("column_values_to_not_be_null", where('col("a").notnull()', "great_expectations"), False),
    (
        "column_values_to_not_be_null",
        where({"type": "or", "conditions": [comparison("<", 2), comparison("IN", [3])]}),
        True,
    ),
]
SCHEMA = {
    "$defs": {"small": {"type": "integer", "exclusiveMaximum": 10}},
    "required": ["a", "b"],
    "properties": {
        "a": {"anyOf": [{"$ref": "#/$defs/small"}, {"type": "null"}]},
        "b": {"type": "number", "multipleOf": 2, "maxLength": 0},
        "Kind Of": {"enum": ["x", "it's"], "not": {"const": "y"}},
        "code": {"pattern": "^[A-Z]", "minLength": 1},
    },
}
FIELDS = [Field(it, "int64") for it in ("id", "a", "b")]
BIGQUERY = Target(
    dialect_for("bigquery"), [*FIELDS, Field("Kind Of", "string"), Field("code", "string")], {}
)


def suite(*entries):
    listed = [{"type": f"expect_{name}", "kwargs": kwargs} for name, kwargs, *_ in entries]
    return {"name": "my suite", "expectations": listed}


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
def test_imported_tests_give_the_other_tools_verdicts(new_project, engine):
    content = suite(*VERDICTS)
    for number, entry in enumerate(content["expectations"]):
        entry["description"] = str(number)
    files = {
        "models/t.sql": TABLE,
        "gx.json": json.dumps(content),
        "rules.json": json.dumps(SCHEMA),
    }
    project = new_project(engine, files, with_package=True)
    project.dbt("run", code=0)
    said = project.rowcall("import", "gx.json", "--to=t", "--write", code=0).out
    assert "Not carried over (1):\n  11. expect_column_values_to_not_be_null on absent" in said
    said = project.rowcall("import", "rules.json", "--to=t", "--write", code=0).out
    assert "Not carried over (1):\n  Kind Of: `not`" in said

    assert "Deprecat" not in project.dbt("test", code=1).out
    nodes = project.read_json("target/manifest.json")["nodes"]
    results = [(nodes[it["unique_id"]], it) for it in project.results().values()]
    assert {
        int(node["description"]): it["status"]
        for node, it in results
        if node["tags"] == ["my_suite"]
    } == {number: "pass" if it[2] else "fail" for number, it in enumerate(VERDICTS)}
    assert {
        (node["column_name"], node["test_metadata"]["name"], it["failures"])
        for node, it in results
        if node["tags"] == ["rules"] and it["status"] != "pass"
    } == {
        ("a", "expect_column_values_to_be_between", 1),
        ("b", "not_null", 1),
        (None, "expression_is_true", 1),
        ("code", "expect_column_values_to_match_regex", 1),
    }


def test_the_sql_that_it_writes_is_right_on_bigquery():
    rows = {"given": "select n as id, n as a, n as b, 'x' as `Kind Of` from unnest([1, 2, 3, 4]) n"}
    spark = ("column_values_to_not_be_null", where("`Kind Of` rlike 'x' and a <=> 1", "spark"))
    exact = ("column_quantile_values_to_be_between", MEDIAN)
    tests = translated(suite(*VERDICTS, spark, exact), BIGQUERY, Path()).tests
    quantiles = []
    for test in [*tests, *translated(SCHEMA, BIGQUERY, Path()).tests]:
        condition = test.arguments.get("row_condition", "true")
        query = f"select {test.arguments.get('expression', 1)} from given where {condition}"
        result = googlesql.evaluate(query, rows)
        quantiles += result.rows if "quantile" in (test.description or "") else []
    assert quantiles == [(True,), (False,), (True,)]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (("column_values_to_be_prime", A), "no such test"),
        (("column_values_to_be_increasing", A), "no order"),
        (("column_values_to_be_unique", {**A, "novel": 1}), "`novel` has no counterpart"),
        (("column_max_to_be_between", {**A, "max_value": {"$PARAMETER": "top"}}), "parameter top"),
        (("column_max_to_be_between", {**A, "max_value": None}), "asserts nothing"),
        (("column_mean_to_be_between", {**A, "max_value": "n/a"}), "no number"),
        (("column_values_to_match_regex", {**A, "regex": "(?!x)"}), "looks around"),
        (("column_values_to_be_null", where("a.str.len() > 1", "pandas")), "uses `a.str.len()`"),
        (("column_quantile_values_to_be_between", A), "not as expected"),
        (("column_to_exist", {**A, "column_index": float("inf")}), "not as expected"),
        (("column_values_to_be_null", {**A, "mostly": float("nan")}), "NaN stands"),
        (("column_values_to_match_regex_list", {**A, "regex_list": "ab"}), "wrong kind"),
        (("column_max_to_be_between", {**A, "max_value": 1, "strict_max": "false"}), "wrong kind"),
        (("column_pair_values_to_be_equal", {**PAIR, "ignore_row_if": "x"}), "not as expected"),
        (("column_values_to_be_null", where({"type": "or", "conditions": []})), "is empty"),
        (("column_values_to_be_null", where(comparison("IN", "ab"))), "not as expected"),
        (("column_values_to_be_null", where("~" * 50_000 + "a")), "row condition"),
        (("column_values_to_be_null", where("(" * 500 + "a", "spark")), "row condition"),
        (("column_values_to_be_null", where("a" * 100_001)), "over 100,000 characters"),
        (("multicolumn_sum_to_equal", {"column_list": ["a"] * 6}), "more columns than"),
    ],
)
def test_what_cannot_be_carried_over_is_listed(entry, reason):
    imported = translated(suite(entry), BIGQUERY, Path())
    assert imported.tests == []
    assert [reason in it for it in imported.left] == [True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "s.json").write_text('{\r\n"title": "顧客"}', encoding)
    assert read_json(tmp_path / "s.json") == {"title": "顧客"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "neither"),
        ('{"properties": 1}', "not a valid JSON Schema"),
        ('{"properties": {"a": "integer"}}', "not a valid JSON Schema"),
        ('{"properties": {"code": {"minLength": 1e999}}}', "not a valid JSON Schema"),
        ('{"title": "\\ud800"}', "not text in UTF-8"),
        ("[" * 51 + "]" * 51, "more than 50 levels"),
        ("[" * 100_000, "more than 50 levels"),
    ],
    ids=lambda it: it[:30],
)
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "s.json").write_text(text)
    with pytest.raises(RowcallError, match=message):
        translated(read_json(tmp_path / "s.json"), BIGQUERY, tmp_path)


def test_a_number_in_quotes_is_a_number_and_null_is_no_limit():
    [test] = translated(
        suite(("column_values_to_be_null", {**A, "mostly": "0.5"})), BIGQUERY, Path()
    ).tests
    imported = translated({"properties": {"a": {"maximum": None}}}, BIGQUERY, Path())
    assert (test.arguments, imported.tests, len(imported.left)) == ({"mostly": 0.5}, [], 1)


def reference(name):
    return {"$ref": f"#/$defs/{name}"}


@pytest.mark.parametrize(
    "definitions",
    [
        {"0": {"allOf": [reference(0)], "minimum": 1}},
        {str(n): {"allOf": [reference(n + 1)] * 2} for n in range(99)} | {"99": {"minimum": 1}},
    ],
    ids=["round", "2**99 ways"],
)
def test_each_referenced_rule_is_taken_once(definitions):
    imported = translated(
        {"$defs": definitions, "properties": {"a": reference(0)}}, BIGQUERY, Path()
    )
    assert ([it.arguments for it in imported.tests], imported.left) == ([{"min_value": 1}], [])


@pytest.mark.parametrize(
    "content",
    [
        {
            "$defs": {"codes": {"enum": list(range(50_000))}},
            "properties": {f"c{n}": reference("codes") for n in range(5000)},
        },
        suite(*[("column_values_to_be_in_set", {**A, "value_set": {"$PARAMETER": "p"}})] * 5000)
        | {"suite_parameters": {"p": ["x" * 10**6]}},
        suite(*[("column_values_to_be_prime", A)] * 10_001),
    ],
    ids=["references", "parameters", "rules"],
)
def test_a_file_that_stands_for_too_much_is_refused(content):
    with pytest.raises(RowcallError, match="too many for one table"):
        translated(content, BIGQUERY, Path())


@given(damaged(SCHEMA) | damaged(suite(*VERDICTS)))
def test_damaged_rules_are_imported_listed_or_refused(content):
    with contextlib.suppress(RowcallError):
        imported = translated(content, BIGQUERY, Path())
        assert len(imported.tests) + len(imported.left) >= len(content.get("expectations", []))

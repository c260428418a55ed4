import re
import textwrap

import pytest

from harness import REPOSITORY, commands
from rowcall.authoring.editing.document import Document
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.library import our_tests
from rowcall.authoring.migrating.differences import DIFFERENCES, differences
from rowcall.authoring.migrating.rewriting import rewritten
from rowcall.dialects import dialect_for

BEFORE = """
models:
  - name: wines  # dbt_expectations.stays in a comment
    tests:
      - dbt_expectations.expect_column_pair_values_to_be_in_set:
          {column_A: id, column_B: id, value_pairs_set: [[1, id]], severity: warn}
      - test_name: dbt_expectations.expect_table_row_count_to_equal
        value: 1
        name: one_wine
    columns:
      - name: label
        tests:
          - &known
            dbt_expectations.expect_column_values_to_be_in_set:
              # from the menu
              value_set: &labels ["d''or", 'rouge']  # two
              severity: "{{ 'warn' }}"
              row_condition: label <> 'l''eau'
          - accepted_values:
              arguments: {values: *labels}
          - dbt_expectations.expect_column_to_exist
      - name: copy
        tests:
          - *known
          - dbt_expectations.expect_column_values_to_not_match_regex_list:
              arguments:
                regex_list: [x, "''z"]
"""
AFTER = """
models:
  - name: wines  # dbt_expectations.stays in a comment
    tests:
      - rowcall.expect_column_pair_values_to_be_in_set:
          {arguments: {column_A: id, column_B: id, value_pairs_set: [[1, id]], \
quote_values: false}, config: {severity: warn}}
      - test_name: rowcall.expect_table_row_count_to_equal
        arguments:
          value: 1
        name: one_wine
    columns:
      - name: label
        tests:
          - &known
            rowcall.expect_column_values_to_be_in_set:
              # from the menu
              arguments:
                value_set: &labels ["d'or", 'rouge']  # two
                row_condition: label <> 'l''eau'
              config:
                severity: "{{ 'warn' }}"
          - accepted_values:
              arguments: {values: ["d''or", rouge]}
          - rowcall.expect_column_to_exist
      - name: copy
        tests:
          - *known
          - rowcall.expect_column_values_to_not_match_regex_list:
              arguments:
                regex_list: [x, "'z"]
"""


def test_a_project_moves_with_its_layout_and_then_passes(new_project):
    model = "select 1 as id, 'd''or' as label, 'rouge' as copy"
    project = new_project("duckdb", {"models/wines.sql": model, "models/wines.yml": BEFORE})
    path = project.root / "models/wines.yml"

    printed = project.rowcall("migrate", code=0).out
    assert path.read_text() == BEFORE[1:]
    assert (
        "the default `match_on` is `all`.\n"
        "    models/wines.yml:27  wines.copy  expect_column_values_to_not_match_regex_list\n"
    ) in printed
    assert "Tests moved: 6. Of those, verdicts that may change: 3." in printed

    project.rowcall("migrate", "--write", code=0)
    assert path.read_text() == AFTER[1:]
    ran = project.dbt("build", code=0).out
    assert "PASS=8 WARN=0" in ran
    assert "Deprecat" not in ran
    assert "No test is left" in project.rowcall("migrate", "--write", code=0).out
    assert path.read_text() == AFTER[1:]


def test_shared_arguments_move_with_the_tests_that_share_them():
    text = textwrap.dedent("""
        tests:
          - dbt_expectations.expect_column_values_to_be_between: &limits
              min_value: 0
          - dbt_expectations.expect_column_min_to_be_between: *limits
          - dbt_expectations.expect_column_max_to_be_between:
              <<: *limits
              max_value: 9
          - dbt_expectations.no_such_test: {a: 1}
    """)
    assert rewritten(Document(text, "f"), dialect_for("duckdb"), nested=True).data["tests"] == [
        {"rowcall.expect_column_values_to_be_between": {"arguments": {"min_value": 0}}},
        {"rowcall.expect_column_min_to_be_between": {"arguments": {"min_value": 0}}},
        {
            "rowcall.expect_column_max_to_be_between": {
                "arguments": {"min_value": 0, "max_value": 9}
            }
        },
        {"dbt_expectations.no_such_test": {"a": 1}},
    ]


@pytest.mark.parametrize(
    ("adapter", "raw", "regex"),
    [("bigquery", "false", r"\d"), ("bigquery", "true", r"\\d"), ("duckdb", "false", r"\\d")],
)
def test_backslashes_are_halved_only_where_the_warehouse_halved_them(adapter, raw, regex):
    test = "dbt_expectations.expect_column_values_to_match_regex"
    text = f"tests: [{{{test}: {{regex: '\\\\d', is_raw: {raw}}}}}]"
    [moved] = rewritten(Document(text, "f"), dialect_for(adapter), nested=False).data["tests"]
    assert moved["rowcall.expect_column_values_to_match_regex"]["regex"] == regex


@pytest.mark.parametrize(
    ("test", "arguments", "said"),
    [
        ("expect_column_values_to_be_in_set", {"value_set": ["a"]}, []),
        ("expect_column_values_to_be_in_set", {"value_set": [None]}, ["NULL is listed"]),
        ("expect_column_values_to_be_increasing", {}, ["Add `sort_column`", "across a NULL"]),
        ("expect_column_values_to_match_regex", {"regex": "a", "flags": "ix"}, ["`flags`"]),
        ("expect_column_value_lengths_to_equal", {}, ["Add `value`"]),
        ("expect_column_values_to_be_null", {"strict": True}, ["Remove `strict`"]),
    ],
)
def test_reasons_follow_the_arguments(test, arguments, said):
    found = differences(Expectation(f"rowcall.{test}", "c", arguments), our_tests()[test], "duckdb")
    assert all(words in it.reason for words, it in zip(said, found, strict=True))


def test_every_test_that_the_page_of_differences_names_has_a_reason():
    page = (REPOSITORY / "docs/dbt-expectations.md").read_text()
    tables = page[page.index("## Passed before") : page.index("## An error before")]
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", tables))
    named = set(re.findall(r"`(\w+)`", first_cells)) - {"group_by", "min_value"}
    assert len(named) > 20
    for part in named:
        tests = [name for name in our_tests() if part in name]
        assert any(
            it.tests and re.search(it.tests, name) for it in DIFFERENCES for name in tests
        ), part
    assert all(any(re.search(it.tests, name) for name in our_tests()) for it in DIFFERENCES)


def test_a_long_list_has_one_line_for_each_file(tmp_path):
    test = "tests: [dbt_expectations.expect_column_to_exist]"
    columns = "".join(f"\n      - {{name: c{n}, {test}}}" for n in range(21))
    (tmp_path / "dbt_project.yml").write_text("name: shop\n")
    (tmp_path / "models").mkdir()
    (tmp_path / "models/a.yml").write_text(f"models:\n  - name: a\n    columns:{columns}\n")
    printed = commands.run("rowcall", "migrate", cwd=tmp_path).out
    lines = ",".join(map(str, range(4, 25)))
    assert f"\n    models/a.yml:{lines}  expect_column_to_exist\n" in printed

"""The manual's table of limits has the numbers of the code."""

import pkgutil
import re

from harness import REPOSITORY

# For each row, the constants behind its numbers, in order.
CONSTANTS = {
    "An artifact": "dbt.manifest LARGEST_ARTIFACT",
    "Nesting of": "json_text DEEPEST",
    "A line of a log": "dbt.logs LONGEST_LINE",
    "An error message": "dbt.artifacts LONGEST_MESSAGE",
    "A YAML file": "yaml_text LARGEST_BYTES DEEPEST MOST_VALUES",
    "A test's SQL": "sql.tokens LONGEST_QUERY DEEPEST_NESTING, sql.flatten LONGEST_CHAIN",
    "A shared scan": "dialects DUCKDB.max_scan_entries, scans.plan MOST_BYTES MOST_SUBQUERIES,"
    " dialects POSTGRES.max_scan_entries POSTGRES.max_patterns",
    "Rows fetched": "settings MOST_ROWS, evidence.request MAX_VALUES",
    "Rows of a check": "comparison.folding MOST_ROWS_FOLDED",
    "A value as fetched": "values LONGEST_VALUE",
    "A value as shown": "reporting.cells LONGEST_SHOWN",
    "A JSON value": "masking.nested LONGEST_READ",
    "A baseline": "comparison.stored LARGEST_BYTES",
    "A file to import": "authoring.importing.files LARGEST_BYTES, json_text DEEPEST",
    "The rules": "authoring.importing.target MOST_RULES MOST_VALUES, json_text CHARACTERS_A_VALUE",
    "An imported row": "authoring.importing.conditions LONGEST_CONDITION",
    "What `--jq`": "render.jq_filter MOST_RESULTS MOST_CHARACTERS",
    "A fix list's": "reporting.fixes LONGEST_CELL",
    "A workbook's": "render.workbook LINES_A_SHEET",
    "A JUnit": "render.junit CASE_CHARACTERS MOST_ROWS",
    "A GitHub job": "delivery.github SUMMARY_BYTES",
    "A pull-request": "delivery.github COMMENT_BYTES",
    "GitHub annotations": "delivery.github ANNOTATIONS_PER_LEVEL",
    "A check in": "delivery.cloud_run CHECK_BYTES",
    "A check sent": "delivery.webhook CHECK_BYTES",
    "A Slack": "delivery.slack MOST_BLOCKS MESSAGE_CHARACTERS",
    "A request": "delivery.http SECONDS_IN_ALL",
    "One attempt": "delivery.http SECONDS_TO_CONNECT SECONDS_TO_ANSWER",
    "`Retry-After`": "delivery.http LONGEST_WAIT_SECONDS",
    "An answer": "delivery.http LARGEST_ANSWER_BYTES",
}


def in_the_code(constants):
    listed = (part.split() for part in constants.split(","))
    return [pkgutil.resolve_name(f"rowcall.{at}:{name}") for at, *names in listed for name in names]


def test_each_number_is_the_codes():
    page = (REPOSITORY / "docs/limits.md").read_text()
    stated = {}
    for what, limit in re.findall(r"(?m)^\| (.+?) \| (\d.*?) \|.*\|$", page):
        row = next(filter(what.startswith, CONSTANTS), what)
        numbers = re.findall(r"(\d+)( MiB)?", limit.replace(",", ""))
        stated[row] = [int(number) * (2**20 if unit else 1) for number, unit in numbers]
    assert stated == {row: in_the_code(constants) for row, constants in CONSTANTS.items()}

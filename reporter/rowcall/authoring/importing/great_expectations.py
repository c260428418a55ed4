"""A Great Expectations suite, 0.x or 1.x, as tests that give its verdicts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rowcall.authoring import jinja_text
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.importing.conditions import condition_sql
from rowcall.authoring.importing.special_cases import CAVEATS, Given, special_case
from rowcall.authoring.importing.target import (
    Imported,
    NoSuchColumn,
    Target,
    Untranslatable,
    only_where,
    ours,
)
from rowcall.authoring.library import our_tests
from rowcall.json_text import DAMAGE

# These say how to report, or where to run, and never change a verdict.
NO_BEARING = (
    *("batch_id", "catch_exceptions", "include_config", "meta", "result_format", "bucketize_data"),
    *("parse_strings_as_datetimes", "output_strftime_format", "allow_cross_type_comparisons"),
    "library_metadata",
)
NUMBERS = ("mostly", "threshold")
# Read as they come, `"false"` would be true, and a text a list of its letters.
KINDS: Mapping[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("strict_min", "strict_max", "strictly", "exact_match", "or_equal"), int),
    **dict.fromkeys(NUMBERS, (int, float)),
    **dict.fromkeys(("regex_list", "like_pattern_list", "column_list", "value_pairs_set"), list),
    **dict.fromkeys(("partition_object", "quantile_ranges", "json_schema"), dict),
    "row_condition": (str, dict),
}
RENAMED = {
    "expect_multicolumn_values_to_be_unique": (
        "expect_select_column_values_to_be_unique_within_record"
    ),
    "expect_column_pair_values_a_to_be_greater_than_b": (
        "expect_column_pair_values_A_to_be_greater_than_B"
    ),
}


def from_suite(suite: Mapping[str, Any], target: Target) -> Imported:
    imported = Imported(str(suite.get("name") or suite.get("expectation_suite_name") or ""))
    parameters = suite.get("suite_parameters") or suite.get("evaluation_parameters") or {}
    for number, entry in enumerate(suite["expectations"], 1):
        entry = entry if isinstance(entry, dict) else {}
        name = str(entry.get("type") or entry.get("expectation_type") or "an entry with no type")
        kwargs = entry["kwargs"] if isinstance(entry.get("kwargs"), dict) else {}
        label = f"{number}. {name}" + (f" on {kwargs['column']}" if "column" in kwargs else "")
        try:
            given = Given(RENAMED.get(name, name), _filled(kwargs, parameters, imported), target)
            imported.add(_described(it, entry) for it in _translated(given))
            imported.caveats += [f"{label}: {v}" for k, v in CAVEATS.items() if re.search(k, name)]
        except NoSuchColumn as problem:  # There it fails for want of the column, and so must we.
            absent = ours("expect_column_to_exist")
            imported.add([_described(replace(absent, column=problem.column), entry)])
            imported.leave(f"{label}: {problem} A test that it exists stands in.")
        except Untranslatable as problem:
            imported.leave(f"{label}: {problem}.")
        except DAMAGE as problem:
            imported.leave(f"{label}: its arguments are not as expected ({problem}).")
    return imported


def _filled(
    kwargs: Mapping[str, Any], parameters: Mapping[str, Any], imported: Imported
) -> dict[str, Any]:
    filled = {}
    for key, value in kwargs.items():
        if isinstance(value, dict) and "$PARAMETER" in value:
            name = value["$PARAMETER"]
            if name not in parameters:
                raise Untranslatable(f"`{key}` is the run-time parameter {name}")
            value = parameters[name]
        value = float(value) if key in NUMBERS and isinstance(value, str) else value
        if value is not None and not isinstance(value, KINDS.get(key, object)):
            raise Untranslatable(f"its `{key}` is the wrong kind of value")
        if key not in NO_BEARING:
            imported.count(value)
            filled[key] = value
    return filled


def _translated(given: Given) -> Iterator[Expectation]:
    parser = given.take("condition_parser")
    condition = condition_sql(given.take("row_condition"), parser, given.target)
    if given.left.get("mostly") == 1:
        given.take("mostly")
    tests = special_case(given) or [_by_name(given)]
    if unread := [key for key, value in given.left.items() if value is not None]:
        raise Untranslatable(f"`{unread[0]}` has no counterpart here")
    for test in tests:
        takes = our_tests()[test.test.partition(".")[2]].arguments
        yield only_where(test, condition if "row_condition" in takes else None)


def _by_name(given: Given) -> Expectation:
    """Most have a twin here, with the same name and arguments."""
    signature = our_tests().get(given.name)
    if signature is None:
        raise Untranslatable("there is no such test here")
    column = given.field() if "column_name" in signature.arguments else None
    arguments = {key: given.take(key) for key in signature.arguments if key in given.left}
    # A text column's length or count has a number for its limit.
    is_own_value = re.search(r"_(values|min|max)_to_be_between", given.name)
    kind = column.kind if column and is_own_value else "fraction"
    for key in {"min_value", "max_value", "value"} & arguments.keys():
        arguments[key] = given.target.limit(arguments[key], kind)
    if "regex" in arguments:
        arguments["regex"] = given.target.regex(arguments["regex"])
    if "regex_list" in arguments:
        arguments["regex_list"] = list(map(given.target.regex, arguments["regex_list"]))
    if "column_list" in arguments and "table_columns" not in given.name:
        arguments["column_list"] = list(map(given.target.column, arguments["column_list"]))
    for key in ("strict_min", "strict_max"):
        arguments[key] = arguments.get(key) or None
    needed = [[key] for key in signature.required if key != "column_name"]
    needed += [["min_value", "max_value"]] if "min_value" in signature.arguments else []
    for keys in needed:
        if all(arguments.get(key) is None for key in keys):
            raise Untranslatable(f"it has no `{'` or `'.join(keys)}`, so it asserts nothing")
    return ours(given.name, column, **arguments)


def _described(test: Expectation, entry: Mapping[str, Any]) -> Expectation:
    is_mild = str(entry.get("severity")).lower() in ("warning", "info")
    description = entry.get("description") or test.description
    return replace(
        test,
        description=jinja_text.literal(str(description)) if description else None,
        config={"severity": "warn"} if is_mild else {},
    )

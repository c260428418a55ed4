import re
import string
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import REPOSITORY
from harness.reports import generic, project_of
from rowcall.reporting.sentences import plain_sentence, rule_of, sentence_for
from rowcall.reporting.words import languages, words_in

ENGLISH = words_in("en")
PROJECT = project_of()
OURS = {
    name: [part.strip() for part in signature.split(",")]
    for path in (REPOSITORY / "macros").rglob("*.sql")
    for name, signature in re.findall(r"(?s){%-? test (\w+)\((.*?)\)\s*-?%}", path.read_text())
}
# The arguments of dbt's own tests and of dbt-utils 1.3, less `model`.
THEIRS = {
    "not_null": "column_name",
    "unique": "column_name",
    "accepted_values": "column_name values quote=",
    "relationships": "column_name to field",
    "accepted_range": "column_name min_value= max_value= inclusive=",
    "at_least_one": "column_name group_by_columns=",
    "cardinality_equality": "column_name to field",
    "equal_rowcount": "compare_model group_by_columns=",
    "equality": "compare_model compare_columns= exclude_columns= precision=",
    "expression_is_true": "expression column_name=",
    "fewer_rows_than": "compare_model group_by_columns=",
    "mutually_exclusive_ranges": "lower_bound_column upper_bound_column partition_by= gaps=",
    "not_accepted_values": "column_name values quote=",
    "not_constant": "column_name group_by_columns=",
    "not_empty_string": "column_name trim_whitespace=",
    "not_null_proportion": "column_name at_least at_most= group_by_columns=",
    "recency": "field datepart interval ignore_time_component= group_by_columns=",
    "relationships_where": "column_name to field from_condition= to_condition=",
    "sequential_values": "column_name interval= datepart= group_by_columns=",
    "unique_combination_of_columns": "combination_of_columns quote_columns=",
}
SIGNATURES = [*OURS.items(), *((name, it.split()) for name, it in THEIRS.items())]
MADE_FROM = {
    "table": {"model", "expression"},
    "subject": {"column_name"},
    "column": {"column_name"},
    "range": {"min_value", "at_least"},
    "span": {"interval"},
}


def test_each_sentence_uses_only_arguments_that_its_test_has():
    assert len(OURS) > 80
    assert set(ENGLISH.wordings) == {*OURS, *THEIRS, "any"}
    for phrase, text in ENGLISH.catalog["tests"].items():
        name, *conditions = phrase.split("+")
        taken = {it.split("=")[0] for test, parts in SIGNATURES if test == name for it in parts}
        used = {blank for _, blank, _, _ in string.Formatter().parse(text) if blank}
        for blank in used | {it.split("=")[0] for it in conditions} if name != "any" else ():
            assert MADE_FROM.get(blank, {blank}) & (taken | {"model"}), (phrase, blank)


@pytest.mark.parametrize("language", languages())
def test_each_test_has_a_sentence_with_its_required_arguments_alone(language):
    for name, parts in SIGNATURES:
        required = [it for it in parts if "=" not in it and it not in ("model", "column_name")]
        arguments = dict.fromkeys([*required, "min_value"], 7)
        if name == "equal_expression":  # It needs one of two optional arguments.
            arguments["compare_expression"] = 7
        if name == "expect_column_distinct_count_to_equal_other_table":
            arguments["compare_model"] = 7
        test = generic(name, "zip" if "column_name" in parts else None, **arguments)
        sentence = rule_of(test, PROJECT, words_in(language))
        assert "customers" in sentence
        assert f"{name} (" not in sentence, "the wording for unknown tests was used"


@pytest.mark.parametrize(
    ("name", "arguments", "sentence"),
    [
        ("accepted_range", {"min_value": 0, "inclusive": False}, "must be more than 0"),
        ("accepted_range", {"min_value": 0, "max_value": 0}, "must be 0"),
        ("accepted_range", {"max_value": "{{ var('most') }}"}, "must be at most var('most')"),
        ("accepted_values", {"values": ["", None, True]}, 'must be one of "", NULL, true'),
        (
            "accepted_values",
            {"values": [*"abcdefghij"]},
            "must be one of a, b, c, d, e, f, g, h and 2 more",
        ),
        ("relationships", {"to": "ref('areas', v=2)", "field": "id"}, "must exist in areas.v2.id"),
        ("relationships", {"to": "{{ source('a', 'b') }}", "field": "id"}, "must exist in a.b.id"),
        ("expect_column_values_to_match_regex", {"regex": "^a  {2}$"}, "must match ^a  {2}$"),
        (
            "sequential_values",
            {"datepart": "WEEKS", "interval": 2},
            "must rise in steps of 2 weeks, with no gap",
        ),
        (
            "expect_column_values_to_be_increasing",
            {"sort_column": "day", "strictly": False, "group_by": ["shop"], "mostly": 0.995},
            "must never fall with day, per shop, in at least 99.5% of rows",
        ),
        (
            "expect_column_values_to_not_be_null",
            {"row_condition": "a = 1\n  and b = 2\n", "mostly": "{{ var('share') }}"},
            "must have a value, where a = 1 and b = 2, in at least var('share') of rows",
        ),
        (
            "accepted_range",
            {"min_value": 0, "inclusive": "{{ var('loose') }}"},
            "must pass accepted_range (min_value: 0; inclusive: var('loose'))",
        ),
        ("is_even", {}, "must pass is_even"),
    ],
)
def test_the_sentence_says_what_the_arguments_mean(name, arguments, sentence):
    assert rule_of(generic(name, **arguments), PROJECT, ENGLISH) == f"customers.zip {sentence}"


def test_date_parts_are_translated():
    test = generic("recency", None, field="at", datepart="day", interval=1)
    assert [rule_of(test, PROJECT, words_in(it)) for it in languages()] == [
        "customers: the newest at must be at most 1 day old",
        "customers: 最新の at が 1 日以内であること",
        "customers: 최신 at 값이 1일 이내여야 합니다",
        "customers: o valor mais recente de at deve ter no máximo 1 dia",
    ]


def test_a_name_means_what_its_own_package_means_by_it():
    name = "expect_column_values_to_not_match_regex_list"
    packages = ("rowcall", "dbt_expectations", "other")
    tests = [generic(name, namespace=it, regex_list=["a", "b"]) for it in packages]
    assert [rule_of(it, PROJECT, ENGLISH).removeprefix("customers.zip ") for it in tests] == [
        "must not match any of a, b",
        "must not match all of a, b at once",
        f"must pass {name} (regex_list: a, b)",
    ]


def test_a_description_comes_first_and_the_fix_list_prefers_a_rule_to_a_name():
    named = replace(generic("not_null"), name="zip_is_set", has_own_name=True)
    described = replace(named, description="Parcels need\r\na postcode.\r\n\r\nMore.")
    assert sentence_for(named, PROJECT, ENGLISH) == "zip_is_set"
    assert plain_sentence(named, PROJECT, ENGLISH, "Postcode") == "Postcode must have a value"
    assert sentence_for(described, PROJECT, ENGLISH) == "Parcels need a postcode."


@pytest.mark.parametrize(
    ("regex", "rule"),
    [
        (r"^CS[0-9]{2}-\d$", "must be written like CS99-9, where 9 is any digit"),
        (r"\d{3}", r"must match \d{3}"),
        (r"^\d{2,3}$", r"must match ^\d{2,3}$"),
    ],
)
def test_a_fixed_form_is_shown_in_place_of_its_regex(regex, rule):
    test = generic("expect_column_values_to_match_regex", regex=regex)
    assert plain_sentence(test, PROJECT, ENGLISH, "Code") == f"Code {rule}"


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text("{}%a1 \n(')", max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("a"), inner),
    max_leaves=3,
)


@given(st.sampled_from(SIGNATURES), st.data())
def test_no_argument_can_break_a_sentence(signature, data):
    name, parts = signature
    names = {it.split("=")[0] for it in parts} - {"column_name"}
    test = generic(name, **{it: data.draw(ANYTHING) for it in sorted(names)})
    assert "customers" in rule_of(test, PROJECT, ENGLISH)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("relationships_where", {"field": "zip", "to": "ref('areas')", "to_condition": "is_open"}),
        (
            "expect_table_row_count_to_equal_other_table",
            {"compare_model": "ref('areas')", "compare_row_condition": "is_open"},
        ),
    ],
)
def test_a_condition_on_the_other_table_is_said(name, arguments):
    sentence = rule_of(generic(name, **arguments), PROJECT, ENGLISH)
    assert sentence.endswith(", counting only the other table's rows where is_open")

"""Random small tables, against the same rules in plain Python.

A dbt run for each example would take minutes, so each rule is compiled once and its SQL is run on
every table that hypothesis draws.
"""

import datetime
import ipaddress
import json
import re
import statistics
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from macros.case_format import ENGINES, Case
from macros.case_runner import Batch, table_sql

FIRST_DAY = datetime.date(2024, 1, 27)
HEADINGS = ["id int", "g text", "a int", "b int", "t text", "d date"]


def maybe(strategy):
    return st.none() | strategy


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=7).map("".join)


WORDS = texts("a", "B", "1", "１", "é", " ", "\n", "'", "\\", "%", "_", "-")
JSON_PIECES = texts(
    "{", "}", "[", "]", ",", ":", '"a"', '"', "1", "-", ".5", "e1", "null", " ", "\\"
)
JSON_VALUES = st.recursive(
    st.none() | st.integers(-9, 9) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
).map(json.dumps)
DATES = st.builds(
    "{}-{}-{}".format,
    st.sampled_from([1900, 2000, 2023, 2024]),
    st.sampled_from(["0", "2", "02", "4", "12", "13"]),
    st.sampled_from(["00", "1", "28", "29", "30", "31", "32"]),
)
ADDRESSES = texts("1:", "f:f:", "0:0:0:", ":", "::", "a", "1.2.3.4", "1.2.3.04", "256.1.1.1")


def tables(text):
    number = maybe(st.integers(-3, 3))
    day = maybe(st.integers(0, 45).map(lambda n: FIRST_DAY + datetime.timedelta(n)))
    row = st.fixed_dictionaries(
        {"g": maybe(st.sampled_from("xy")), "a": number, "b": number, "t": maybe(text), "d": day}
    )
    return st.lists(row, max_size=8).map(lambda rows: [r | {"id": n} for n, r in enumerate(rows)])


def values(rows, column):
    return [row[column] for row in rows if row[column] is not None]


def grouped(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row["g"]].append(row)
    return groups


def bad(column, good):
    return lambda rows: [r["id"] for r in rows if r[column] is not None and not good(r[column])]


def bad_groups(aggregate, low, high, fewest=1):
    def oracle(rows):
        numbers = {key: values(group, "a") for key, group in grouped(rows).items()} or {None: []}
        return [k for k, n in numbers.items() if len(n) < fewest or not low <= aggregate(n) <= high]

    return oracle


def parses(parse):
    def good(text):
        try:
            parse(text)
        except ValueError:
            return False
        return True

    return bad("t", good)


def mostly_positive(rows):
    failing, tested = bad("a", lambda a: a > 0)(rows), values(rows, "a")
    return failing if len(failing) > len(tested) * Fraction(2, 5) else []


def out_of_order(rows):
    runs = [[r for r in group if r["a"] is not None] for group in grouped(rows).values()]
    return [
        later["id"] for run in runs for first, later in pairwise(run) if later["a"] < first["a"]
    ]


def unequal_sums(rows):
    def agree(group):
        own, other = values(group, "a"), values(group, "b")
        return own and other and abs(sum(own) - sum(other)) <= abs(sum(own)) * Fraction(1, 2)

    return [key for key, group in (grouped(rows) or {None: []}).items() if not agree(group)]


def common_strangers(rows):
    counts = Counter(row["a"] for row in rows)
    top = [a for a, n in counts.items() if sum(other > n for other in counts.values()) < 2]
    return [a for a in top if a not in (0, 1, 2)] if rows else [None]


def empty_weeks(rows):
    mondays = {day - datetime.timedelta(day.weekday()) for day in values(rows, "d")}
    if not mondays:
        return [None]
    span = range(0, (max(mondays) - min(mondays)).days, 7)
    return list({min(mondays) + datetime.timedelta(n) for n in span} - mondays)


def outliers(rows):
    numbers = values(rows, "a")
    if len(numbers) < 2:
        return []
    low, _, high = statistics.quantiles(numbers, method="inclusive")
    return bad("a", lambda a: low - (high - low) / 2 <= a <= high + (high - low) / 2)(rows)


def clashing_starts(rows):
    spans = sorted((r["a"], 9 if r["b"] is None else r["b"]) for r in rows if r["a"] is not None)
    return [a for n, (a, b) in enumerate(spans) if b < a or any(a < end for _, end in spans[:n])]


def repeats(rows):
    pairs = Counter((r["a"], r["g"]) for r in rows if (r["a"], r["g"]) != (None, None))
    return [a for (a, _), count in pairs.items() if count > 1]


def changed_rows(rows):
    own, other = Counter(r["a"] for r in rows), Counter(r["b"] for r in rows)
    return [value for value in own | other if own[value] != other[value]] if rows else [None]


def rule(test, arguments, oracle, column=None, evidence="id", text=WORDS):
    table, meta = {heading: [] for heading in HEADINGS}, {"rowcall": {"key": "id"}}
    case = Case(test, test, table, "", column, arguments=arguments, meta=meta)
    return case, oracle, evidence, text


def aggregate(name, function, low, high, fewest=1):
    arguments = {"min_value": low, "max_value": high, "group_by": ["g"]}
    oracle = bad_groups(function, low, high, fewest)
    return rule(f"expect_column_{name}_to_be_between", arguments, oracle, "a", "g")


def on_values(name, arguments, oracle, column, **options):
    return rule(f"expect_column_values_to_{name}", arguments, oracle, column, **options)


PATTERN = r"^\w.|\b\d|[^\s\w]\Z"
RULES = [
    on_values(
        "be_between", {"min_value": 0, "strictly": True, "mostly": 0.6}, mostly_positive, "a"
    ),
    on_values(
        "be_in_set",
        {"value_set": [0, "1", 1.5]},
        lambda rows: [r["id"] for r in rows if r["a"] not in (0, 1)],
        "a",
    ),
    on_values(
        "not_be_in_set",
        {"value_set": ["'", "\\", 1, "", None]},
        lambda rows: [r["id"] for r in rows if r["t"] in ("'", "\\", "1", "", None)],
        "t",
    ),
    on_values(
        "not_match_regex",
        {"regex": PATTERN.replace("Z", "z")},
        bad("t", lambda t: not re.search(PATTERN, t, re.ASCII)),
        "t",
    ),
    on_values(
        "match_like_pattern_list",
        {"like_pattern_list": [r"%\_%", r"_\\%", "%'"]},
        bad("t", lambda t: "_" in t or t[1:2] == "\\" or t.endswith("'")),
        "t",
    ),
    on_values(
        "be_increasing",
        {"sort_column": "id", "strictly": False, "group_by": ["g"]},
        out_of_order,
        "a",
    ),
    on_values("not_be_outliers", {"multiplier": 0.5}, outliers, "a"),
    on_values("be_json_parseable", {}, parses(json.loads), "t", text=JSON_PIECES | JSON_VALUES),
    on_values("be_valid_ip_address", {}, parses(ipaddress.ip_address), "t", text=ADDRESSES),
    on_values(
        "match_strftime_format",
        {"strftime_format": "%Y-%m-%d"},
        parses(lambda text: datetime.datetime.strptime(text, "%Y-%m-%d")),
        "t",
        text=DATES,
    ),
    aggregate("mean", statistics.mean, -0.5, 1),
    aggregate("median", statistics.median, 0, 1.5),
    aggregate("sum", sum, -1, 0),
    aggregate("stdev", statistics.stdev, 0, 1, fewest=2),
    aggregate("proportion_of_unique_values", lambda n: len(set(n)) / len(n), 0.6, 1),
    rule(
        "expect_column_most_common_value_to_be_in_set",
        {"value_set": [0, 1, 2], "top_n": 2},
        common_strangers,
        "a",
        "a",
    ),
    rule(
        "equal_expression",
        {
            "expression": "sum(a)",
            "compare_expression": "sum(b)",
            "group_by": ["g"],
            "tolerance_percent": 0.5,
        },
        unequal_sums,
        evidence="g",
    ),
    rule("expect_compound_columns_to_be_unique", {"column_list": ["a", "g"]}, repeats, None, "a"),
    rule(
        "expect_row_values_to_have_data_for_every_n_datepart",
        {"date_col": "d", "date_part": "week"},
        empty_weeks,
        evidence="date_week",
    ),
    rule(
        "expect_column_pair_ranges_to_not_overlap",
        {"start_column": "a", "end_column": "b"},
        clashing_starts,
        evidence="a",
    ),
    rule(
        "expect_query_results_to_match_comparison",
        {"base_query": "select a from {batch}", "comparison_query": "select b from {batch}"},
        changed_rows,
        evidence="a",
    ),
]


@pytest.fixture(scope="module", params=ENGINES)
def batch(request, new_project):
    return Batch(new_project, request.param, [case for case, *_ in RULES])


@pytest.mark.parametrize(
    ("case", "oracle", "evidence", "text"), RULES, ids=[r[0].name for r in RULES]
)
def test_the_same_rows_fail(batch, case, oracle, evidence, text):
    compiled = batch.outcomes[batch.names[case.name]].sql

    @settings(max_examples=30)
    @given(tables(text))
    def compare(rows):
        table = {heading: [row[heading.split()[0]] for row in rows] for heading in HEADINGS}
        sql = re.sub(r"[^\s(]+\.[\"`]table_0[\"`]", "drawn", compiled)
        columns, found = batch.warehouse.query(
            f"with drawn as ({table_sql(table, batch.engine)}) select * from ({sql}) test"
        )
        assert Counter(row[columns.index(evidence)] for row in found) == Counter(oracle(rows))

    compare()

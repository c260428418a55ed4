"""Drafting's judgement, on random columns whose next rows come from the same distribution."""

import datetime
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rowcall.authoring.drafting import forms, keys, ranges, roles
from rowcall.authoring.drafting.profile import ColumnProfile, Half, Profile
from rowcall.authoring.drafting.request import Request
from rowcall.authoring.drafting.rules import proposals
from rowcall.dialects import DUCKDB
from rowcall.project import Table
from rowcall.warehouse import Field

TODAY = datetime.date(2024, 6, 1)


def column(name, type_, values, **known):
    parts = (values[::2], values[1::2])
    halves = tuple(Half(len(it), len(it), str(min(it)), str(max(it))) for it in parts)
    seen = tuple(map(str, values))
    return roles.with_role(
        ColumnProfile(Field(name, type_), seen=seen, halves=halves, **known), None
    )


@pytest.mark.parametrize("rows", [50, 2000])
@pytest.mark.parametrize(
    "draw",
    [
        lambda r: r.gauss(100, 15),
        lambda r: r.uniform(-1, 1),
        lambda r: r.expovariate(0.01),
        lambda r: r.lognormvariate(3, 1),
    ],
    ids=["normal", "uniform", "exponential", "lognormal"],
)
def test_a_range_holds_for_the_next_rows_and_not_for_a_wild_number(draw, rows):
    alarms = 0
    for seed in range(25):
        source = random.Random(seed)
        known, later = ([draw(source) for _ in range(rows)] for _ in range(2))
        limits = ranges.number_limits(column("amount", "double", known), TODAY)
        alarms += not limits["min_value"] <= min(later) <= max(later) <= limits["max_value"]
        assert limits["max_value"] < 100 * max(known)
    assert alarms <= 1


@pytest.mark.parametrize(
    "name", ["order_id", "salesorderid", "customerNo", "zip", "lifetime_value", "伝票番号"]
)
def test_what_grows_or_is_a_code_has_no_upper_limit(name):
    values = [1000 + n * n for n in range(100)]
    assert ranges.number_limits(column(name, "integer", values), TODAY) == {"min_value": 0}


@pytest.mark.parametrize(
    ("name", "limit"),
    [("day_of_year", 366), ("order_month", 12), ("visits_per_month", 13), ("prepaid", 13)],
)
def test_a_part_of_a_date_has_the_calendars_limit(name, limit):
    values = [5, 6, 7, 8, 9] * 20
    assert ranges.number_limits(column(name, "integer", values), TODAY)["max_value"] == limit


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"paid": 30, "sent": 20}, [(None, {})]),
        ({"paid": 5, "sent": 4}, [(None, {"severity": "warn"})]),
        ({"paid": 40, "sent": 9, "lost": 1}, [(None, {"severity": "warn"})]),
        ({"paid": 4000, "sent": 900, "lost": 1}, [(0.99, {})]),
        ({"paid": 40, "sent": 1, "lost": 1}, []),
        ({"paid": 3, "sent": 2}, []),
    ],
)
def test_a_set_is_as_strict_as_its_rows_warrant(counts, expected):
    rows = sum(counts.values())
    status = ColumnProfile(Field("status", "text"), "category", halves=(Half(rows, rows),))
    profile = Profile(rows, rows, (replace(status, counts=counts),))
    tests = proposals(profile, Table("t", "model", "t"), Request(), DUCKDB, TODAY)
    sets = [it for it in tests if it.test.endswith("be_in_set")]
    assert [(it.arguments.get("mostly"), it.config) for it in sets] == expected


def test_a_young_snapshots_key_includes_the_time_of_each_version():
    columns = [column("id", "integer", [1, 2]), column("dbt_valid_from", "date", [TODAY] * 2)]
    snapshot = Table("s", "snapshot", "s", primary_key=("id", "dbt_valid_from"))
    assert keys.key_candidates(columns, snapshot, 2) == [("id", "dbt_valid_from")]


def test_limits_tell_nothing_of_a_sensitive_column():
    salaries = column("salary", "integer", list(range(40_000, 90_000, 500)), sensitive=True)
    assert ranges.number_limits(salaries, TODAY) == {"min_value": 0}


@pytest.mark.parametrize(
    ("name", "last", "limit"),
    [
        ("ordered_on", TODAY, "current_date + 2"),
        ("due_on", TODAY, "current_date + 3660"),
        ("ordered_on", datetime.date(9999, 12, 31), None),
    ],
)
def test_a_dates_upper_limit_moves_with_the_clock(name, last, limit):
    days = [TODAY - datetime.timedelta(n) for n in range(1, 50)] + [last]
    assert ranges.date_limits(column(name, "date", days), TODAY, DUCKDB).get("max_value") == limit


@given(st.integers(1900, 2100), st.integers(0, 13), st.sampled_from([0, 1, 28, 29, 30, 31, 32]))
def test_digits_are_a_date_only_if_the_calendar_has_it(year, month, day):
    try:
        is_real = bool(datetime.date(year, month, day))
    except ValueError:
        is_real = False
    assert bool(forms.date_form([f"{year}{month:02}{day:02}"])) == is_real


@given(st.lists(st.text("AZaz09-.]\\^ ", min_size=4, max_size=4), min_size=25, unique=True))
def test_a_learned_pattern_fits_every_value(values):
    values = [f"{it}7" for it in values]
    form = forms.learned_form(values, hides_letters=False, counts_up=False)
    assert form is None or all(re.fullmatch(form.regex, it) for it in values)


@pytest.mark.parametrize(
    ("spelling", "hidden", "regex"),
    [
        ("ORD-{:d}", False, "^ORD-[0-9]{3,}$"),
        ("ORD-{:05d}", False, "^ORD-[0-9]{5}$"),
        ("TK{:05d}", True, "^[A-Z]{2}[0-9]{5}$"),
    ],
)
def test_patterns_leave_room_to_count_up(spelling, hidden, regex):
    values = [spelling.format(n) for n in range(900, 999)]
    assert forms.learned_form(values, hides_letters=hidden, counts_up=True).regex == regex

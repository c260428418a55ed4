"""The tests that a profile supports, each with its evidence."""

import datetime
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from rowcall.authoring import jinja_text
from rowcall.authoring.drafting import ranges, roles
from rowcall.authoring.drafting.profile import ColumnProfile, Profile, day_of
from rowcall.authoring.drafting.request import Request
from rowcall.authoring.expectation import Expectation
from rowcall.dialects import Dialect
from rowcall.project import Table

LONGEST_MEMBER, MOST_UNNAMED_CODES = 60, 12
OLDEST_LIVE_DATA = datetime.timedelta(days=7)


def proposals(
    profile: Profile, table: Table, request: Request, dialect: Dialect, today: datetime.date
) -> Iterator[Expectation]:
    yield from _table_tests(profile, dialect)
    clock = _clock_column(profile, table, today)
    for column in profile.columns if profile.rows else ():
        if profile.key == (column.name,):
            yield Expectation(
                "unique", column.name, comment=f"{profile.all_rows:,} values, no repeat"
            )
        yield from _null_tests(column)
        yield from _type_tests(column)
        values = list(_set_tests(column, column.name in request.roles))
        yield from values
        if not values or "mostly" in values[0].arguments or values[0].config:
            yield from _form_tests(column)
            yield from _range_tests(column, today, dialect)
        yield from _recency_tests(column, today) if column is clock else ()
        for parent in profile.parents:
            if parent.column == column.name:
                key = jinja_text.literal(dialect.identifier(parent.key))
                evidence = f"all {column.filled:,} values are in {parent.table}"
                arguments = {"to": parent.reference, "field": key}
                yield Expectation("relationships", column.name, arguments, comment=evidence)


def _ours(test: str, column: str | None, evidence: str, **arguments: Any) -> Expectation:
    given = {key: value for key, value in arguments.items() if value is not None}
    return Expectation(
        f"rowcall.expect_{test}", column, jinja_text.literal(given), comment=evidence
    )


def _table_tests(profile: Profile, dialect: Dialect) -> Iterator[Expectation]:
    names = [it.name for it in profile.columns]
    evidence = f"{len(names)} columns; more may be added"
    yield _ours("table_columns_to_contain_set", None, evidence, column_list=names)
    if profile.all_rows:
        half = max(profile.all_rows // 2, 1)
        least = half - half % 10 ** (len(str(half)) - 1)
        evidence = f"{profile.all_rows:,} rows; it may grow"
        yield _ours("table_row_count_to_be_between", None, evidence, min_value=least)
    if len(profile.key) > 1:
        listed = [dialect.identifier(name) for name in profile.key]
        evidence = f"no repeat in {profile.all_rows:,} rows"
        yield _ours("compound_columns_to_be_unique", None, evidence, column_list=listed)
    always = {it.name for it in profile.columns if it.filled == it.rows}
    for (first, second), rows in profile.orders.items():
        if not any({(first, it), (it, second)} <= profile.orders.keys() for it in always):
            yield _ours(
                "column_pair_values_A_to_be_greater_than_B",
                None,
                f"in this order in all {rows:,} rows that have both",
                column_A=dialect.identifier(second),
                column_B=dialect.identifier(first),
                or_equal=True,
            )


def _null_tests(column: ColumnProfile) -> Iterator[Expectation]:
    if column.filled == column.rows:
        yield Expectation("not_null", column.name, comment=f"none missing in {column.rows:,} rows")
        return
    share = column.filled / column.rows
    slack = max(0.02, min(share, 1 - share) / 2) + 5 * math.sqrt(share * (1 - share) / column.rows)
    least = math.floor((share - slack) * 100) / 100
    if least >= 0.05 and all(it.filled >= least * it.rows for it in column.halves):
        evidence = f"{column.filled:,} of {column.rows:,} filled"
        test = "column_proportion_of_non_null_values_to_be_between"
        yield _ours(test, column.name, evidence, min_value=least)


def _type_tests(column: ColumnProfile) -> Iterator[Expectation]:
    if column.field.kind != "other":
        test = "column_values_to_be_of_type"
        yield _ours(test, column.name, "its type today", column_type=column.field.type)


def _set_tests(column: ColumnProfile, is_asked_for: bool) -> Iterator[Expectation]:
    """A value in one row alone is one that the other rows would not have foreseen."""
    counts = column.counts
    if not counts or max(map(len, counts)) > LONGEST_MEMBER:
        return
    is_number = column.field.kind in ("integer", "fraction")
    if is_asked_for and column.role != "category":
        return
    if column.role == "number" and not _looks_coded(column, counts):
        return
    lone, rare = (sum(rows <= most for rows in counts.values()) for most in (1, 3))
    enough = max(20, (15 if rare else 5) * len(counts))
    is_closed = not lone and rare <= 1 and column.filled >= enough
    is_closed = is_closed and (len(counts) > 1 or column.filled >= 100)
    is_nearly_closed = column.filled >= 1000 * max(rare, 1)
    is_likely = len(counts) > 1 and lone <= 1 and column.filled >= max(8, 3 * len(counts))
    is_likely = is_likely and column.role != "number"
    is_sure = is_closed or is_asked_for
    if not (is_sure or is_nearly_closed or is_likely):
        return
    members: list[Any] = sorted(map(_number, counts)) if is_number else sorted(counts)
    test = _ours(
        "column_values_to_be_in_set",
        column.name,
        f"{len(counts)} in {column.filled:,} rows; the rarest in {min(counts.values()):,}",
        value_set=members + [None] * (column.filled < column.rows),
        mostly=0.99 if is_nearly_closed and not is_sure else None,
    )
    # Too few rows to rule out a rare value that is good: a new one is told of, and fails no run.
    yield test if is_sure or is_nearly_closed else replace(test, config={"severity": "warn"})


def _looks_coded(column: ColumnProfile, counts: Mapping[str, int]) -> bool:
    """A count thins out towards its largest value, and the next one up is no fault."""
    meanings = (roles.QUANTITY, roles.GROWING, roles.YEAR)
    if any(roles.says(it, column) for it in meanings) or not 1 < len(counts) <= MOST_UNNAMED_CODES:
        return False
    if roles.calendar_limit(column):  # The other months are yet to come.
        return False
    return counts[max(counts, key=int)] >= max(20, column.filled / len(counts) / 5)


def _form_tests(column: ColumnProfile) -> Iterator[Expectation]:
    form, evidence = column.form, f"all {column.filled:,} values fit"
    if form and form.strftime:
        test = "column_values_to_match_strftime_format"
        yield _ours(test, column.name, evidence, strftime_format=form.strftime)
    elif form and form.known_as:
        yield _ours(f"column_values_to_be_valid_{form.known_as}", column.name, evidence)
    elif form:
        yield _ours("column_values_to_match_regex", column.name, evidence, regex=form.regex)
    elif column.measures_length and (limits := ranges.length_limits(column)):
        test = "column_value_lengths_to_be_between"
        yield _ours(test, column.name, _seen(column, "lengths "), **limits)


def _range_tests(
    column: ColumnProfile, today: datetime.date, dialect: Dialect
) -> Iterator[Expectation]:
    limits: ranges.Limits = {}
    if column.role == "date" and (column.form or column.field.kind in ("date", "time")):
        limits = ranges.date_limits(column, today, dialect)
    elif column.role in ("number", "id") and column.field.kind in ("integer", "fraction"):
        limits = ranges.number_limits(column, today)
    if limits:
        ordered = dict(sorted(limits.items(), reverse=True))
        yield _ours("column_values_to_be_between", column.name, _seen(column, ""), **ordered)


def _clock_column(profile: Profile, table: Table, today: datetime.date) -> ColumnProfile | None:
    """The column that shows that rows still arrive, if they do."""
    live = [
        it
        for it in profile.columns
        if it.field.kind in ("date", "time") and it.role == "date" and not it.sensitive
        if (span := ranges.day_span(it)) and today - OLDEST_LIVE_DATA <= span[1] <= today
        if it.name == table.event_time or not roles.says(roles.FUTURE, it)
    ]
    live.sort(key=lambda it: (it.name != table.event_time, not roles.says(roles.ARRIVAL, it)))
    return live[0] if live and table.kind not in ("seed", "snapshot") else None


def _recency_tests(column: ColumnProfile, today: datetime.date) -> Iterator[Expectation]:
    days = sorted({day for it in column.values if (day := day_of(it, None))})[-60:]
    if len(days) < 10 or not (span := ranges.day_span(column)):
        return
    gap = max((later - earlier).days for earlier, later in itertools.pairwise(days))
    age = (today - span[1]).days
    evidence = f"newest {span[1]}; at most {gap} days between recent rows"
    test = "row_values_to_have_recent_data"
    yield _ours(test, column.name, evidence, datepart="day", interval=age + 2 * gap + 1)


def _seen(column: ColumnProfile, what: str) -> str:
    if column.sensitive:
        return f"holds for all {column.filled:,} values, which are sensitive"
    return f"seen {what}{' to '.join(ends(column))}"


def ends(column: ColumnProfile) -> list[str]:
    """The least and the greatest value, or length, as a reader wants them."""
    if column.role == "date" or column.field.kind in ("date", "time"):
        return list(map(str, ranges.day_span(column) or ()))
    found = [end for half in ranges.extremes(column) for end in half]
    return [f"{_number(str(end(found))):.10g}" for end in (min, max)] if found else []


def _number(text: str) -> int | float:
    number = Decimal(text)
    return int(number) if number.is_finite() and number == int(number) else float(number)

"""What one test adds to a shared scan: an aggregate that comes to dbt's number, or proves it 0."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rowcall.dialects import Dialect
from rowcall.sql.expressions import Expression, expression
from rowcall.sql.flatten import Flat
from rowcall.sql.shapes import (
    Shape,
    guarded,
    listed_keys,
    null_guards,
    repeated_values,
    scope_of,
    shape_of,
    where,
)
from rowcall.sql.tokens import Unrecognised

NEEDS_NO_CHECK = re.compile(r"\d+(\.\d+)?|count ?\( ?[*1] ?\)|null|true|false", re.IGNORECASE)
VOLATILE = re.compile(r"\b(rand|random|\w*uuid\w*|nextval|clock_timestamp) ?\(", re.IGNORECASE)
NO_TABLE = "(select 1 as one) as rowcall_once"
SORTS = re.compile(r"\(\s*distinct\b|\bwithin group\b", re.IGNORECASE)


@dataclass(frozen=True)
class Measure:
    ctes: str
    source: str
    scope: tuple[Expression, ...]
    """The rows under test. The scan's WHERE clause, unless they are picked out row by row."""
    rule: tuple[Expression, ...] = ()
    """Counts the rows that meet all of these, unless there is an `aggregate`."""
    aggregate: str | None = None
    exact: bool = True
    """Otherwise a result above 0 only says that the failures have yet to be counted."""
    recount: "Measure | None" = None
    """Counts them, where that can be done faster than by the test's own query."""
    is_whole_query: bool = False
    """Its source is a subquery that does the test's work, and has one row for each failure."""
    checks: tuple[str, ...] = ()
    """Aggregates that cost nothing, and fail wherever the test's own select lists would."""

    @property
    def sorts(self) -> bool:
        return bool(SORTS.search(self.aggregate or ""))

    def sql(self, scanned: Sequence[Expression], dialect: Dialect) -> str:
        """Its place in a scan of the rows that meet `scanned`."""
        if self.aggregate:
            return self.aggregate
        rule = _all([it for it in self.rule if it not in scanned])
        condition = guarded([it for it in self.scope if it not in scanned], rule)
        return dialect.count_if.format(condition)


def measure_of(flat: Flat, dialect: Dialect) -> Measure:
    """Raises `Unrecognised`, with the reason, where a shared scan could answer differently."""
    evaluated = (*flat.filters, *flat.conditions)
    if flat.unchecked:
        raise Unrecognised("a shared scan would leave part of its SQL unchecked")
    if flat.windowed:
        raise Unrecognised("it uses a window function")
    if flat.added_names:
        raise Unrecognised("it adds a column to `select *`, whose name the table may have too")
    if any(it.has_subquery for it in (*evaluated, *flat.computed)):
        raise Unrecognised("it has a subquery")
    if any(VOLATILE.search(it.text) for it in evaluated):
        raise Unrecognised("it calls a function that gives another value each time")
    shape, scope = shape_of(flat), tuple(scope_of(flat))
    common = (flat.ctes, flat.source, scope)
    checks = _checks(flat, evaluated, shape)
    if flat.lookup:
        return Measure(
            *common,
            _missing_parent(flat, dialect),
            exact=not flat.lookup.keeps_matches,
            checks=checks,
        )
    if shape is Shape.ROWS:
        return Measure(*common, flat.rule, checks=checks)
    if shape is Shape.VALUES:
        _require_only_keys(flat, dialect)
        offending = f"{flat.source}{where([*flat.filters, *flat.conditions])}"
        recount = _whole_query(
            flat, f"select 1 as one from {offending}\ngroup by {listed_keys(flat)}"
        )
        rule = (*(it for it in flat.filters if it not in scope), *flat.conditions)
        return Measure(*common, rule, exact=False, recount=recount, checks=checks)
    if shape is Shape.DUPLICATES:
        recount = _whole_query(flat, repeated_values(flat, dialect))
        return Measure(
            *common, aggregate=_repeats(flat), exact=False, recount=recount, checks=checks
        )
    if flat.keys:
        raise Unrecognised("it groups rows")
    verdict = f"case when {_all(flat.conditions)} then 1 else 0 end"
    return Measure(*common, aggregate=verdict, checks=checks)


def as_it_is(sql: str) -> Measure:
    """The test's own query, counted as dbt counts it, in one statement with others."""
    count = f"(select count(*) from (\n{sql}\n) as rowcall_own)"
    return Measure("", NO_TABLE, (), aggregate=count, is_whole_query=True)


def with_own_errors(measure: Measure, sql: str) -> Measure:
    """Has the warehouse check the test's own query too, without running it.

    A rewrite can mend a broken query: inside `in (select ..)`, a column that the parent lacks is
    taken from the child, and every row then has its match.
    """
    check = f"(select 1 from (\n{sql}\n) as rowcall_own where 1 = 0 limit 0)"
    return replace(measure, checks=(*measure.checks, check))


def _whole_query(flat: Flat, query: str) -> Measure:
    source = f"({query}) as rowcall_failures"
    return Measure(flat.ctes, source, (), aggregate="count(*)", is_whole_query=True)


def _missing_parent(flat: Flat, dialect: Dialect) -> tuple[Expression, ...]:
    lookup = flat.lookup
    assert lookup is not None
    if len(lookup.own) > 1:
        raise Unrecognised("it joins on several columns")
    if not dialect.looks_up_in_scan:
        raise Unrecognised("this warehouse joins fastest in a query of its own")
    found = f"({lookup.own[0]} in (select {lookup.theirs[0]} from {lookup.table}))"
    condition = found if lookup.keeps_matches else f"{found} is not true"
    return (*null_guards(flat), expression(condition, dialect))


def _repeats(flat: Flat) -> str:
    if len(flat.keys or ()) > 1 or not flat.keys or not null_guards(flat):
        raise Unrecognised("it groups by several columns, or groups NULLs")
    return f"count({flat.keys[0]}) - count(distinct {flat.keys[0]})"


def _require_only_keys(flat: Flat, dialect: Dialect) -> None:
    """`group by a having b > 0` is an error, which a plain row filter would not repeat."""
    for condition in flat.conditions:
        text = condition.text
        for key in flat.keys or ():
            text = text if key.is_column else text.replace(str(key), "null")
        if not set(expression(text, dialect).columns()) <= set(flat.keys or ()):
            raise Unrecognised("it filters groups by a column that is not their key")


def _checks(flat: Flat, evaluated: Sequence[Expression], shape: Shape) -> tuple[str, ...]:
    """A test that selects a missing column is an error even when no row fails."""
    checks = []
    columns = {column for condition in evaluated for column in condition.columns()}
    for value in flat.computed:
        already = (
            value in columns
            or value in (flat.keys or ())
            or any(f"({value.text})" in it.text for it in evaluated)
        )
        if already or NEEDS_NO_CHECK.fullmatch(value.text):
            continue
        never = f"case when 1 = 0 and {value} is null then 1 end"
        if value.has_aggregate and shape is not Shape.AGGREGATE:
            raise Unrecognised("it groups rows")
        checks.append(never if value.has_aggregate else f"count({never})")
    return tuple(checks)


def _all(conditions: Sequence[Expression]) -> str:
    return " and ".join(map(str, conditions)) or "true"

"""The recogniser: which of a few shapes a test's query has, for evidence and shared scans."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from rowcall.dialects import Dialect
from rowcall.sql.expressions import Expression
from rowcall.sql.flatten import Flat

MORE_THAN_ONE = re.compile(r"\(?count ?\( ?[*1] ?\)\)? ?(> ?1|>= ?2|(<>|!=) ?1)", re.IGNORECASE)
MATCHES_PATTERN = re.compile(r"~|\b(regexp_\w+|substring|similar\s+to)\b", re.IGNORECASE)
# Ours and dbt-expectations' read no rows, only a table's list of columns.
ABOUT_COLUMNS = re.compile(
    r"expect_(column_to_exist|column_values_to_be_(of_type|in_type_list)|table_column(s|_count)_\w+)"
)


class Shape(Enum):
    ROWS = auto()
    """Each result is a record: a row filter, or a missing parent."""
    VALUES = auto()
    """Each result is a distinct value that breaks a rule, such as one outside a set."""
    DUPLICATES = auto()
    AGGREGATE = auto()
    """Each result is a group, or the whole table, whose aggregate breaks a rule."""


def shape_of(flat: Flat) -> Shape:
    if flat.keys is None:
        return Shape.ROWS
    if flat.keys and not any(condition.has_aggregate for condition in flat.conditions):
        return Shape.VALUES
    if flat.keys and len(flat.conditions) == 1 and MORE_THAN_ONE.fullmatch(flat.conditions[0].text):
        return Shape.DUPLICATES
    return Shape.AGGREGATE


def null_guards(flat: Flat) -> list[Expression]:
    """The filters that do nothing but leave out the NULLs of a grouping key or a joined value."""
    guarded = (*(flat.keys or ()), *(flat.lookup.own if flat.lookup else ()))
    guards = {
        f"{spelling} is not null".lower()
        for it in guarded
        for spelling in (it, it.text, f"({it.text})")
    }
    return [condition for condition in flat.filters if condition.text.lower() in guards]


def row_conditions(flat: Flat) -> list[str]:
    """What must hold for a record to be behind a result, apart from the filters."""
    conditions = [str(condition) for condition in flat.conditions]
    if lookup := flat.lookup:
        # The other table's columns are renamed, so that none can hide one of ours.
        names = [f"rowcall_{position}" for position in range(len(lookup.own))]
        theirs = ", ".join(f"{it} as {name}" for it, name in zip(lookup.theirs, names, strict=True))
        equal = " and ".join(f"{name} = {it}" for it, name in zip(lookup.own, names, strict=True))
        other = f"(select {theirs} from {lookup.table}) as rowcall_other"
        negation = "" if lookup.keeps_matches else "not "
        conditions.append(f"{negation}exists (select 1 from {other} where {equal})")
    return conditions


def where(conditions: Sequence[str | Expression]) -> str:
    return "\nwhere " + "\n  and ".join(map(str, conditions)) if conditions else ""


def scope_of(flat: Flat) -> list[Expression]:
    """The filters that choose the rows under test, as against those that find the bad ones."""
    is_plain = flat.keys is None or (flat.keys and not flat.conditions)
    if is_plain and not flat.windowed and not flat.lookup:
        return list(flat.scope)
    guards = null_guards(flat)
    return [condition for condition in flat.filters if condition not in guards]


def listed_keys(flat: Flat) -> str:
    return ", ".join(key.text for key in flat.keys or ())


def repeated_values(flat: Flat, dialect: Dialect) -> str:
    """Each value of the keys that stands more than once: `rowcall_0`... and `rowcall_records`."""
    keys = flat.keys or ()
    names = ", ".join(f"rowcall_{position}" for position in range(len(keys)))
    named = ", ".join(f"{key} as rowcall_{position}" for position, key in enumerate(keys))
    order = f" order by {names}" if dialect.sorts_to_find_repeats else ""
    values = f"select {named} from {flat.source}{where(flat.filters)}{order}"
    return (
        f"select {names}, count(*) as rowcall_records from (\n{values}\n) as rowcall_values\n"
        f"group by {names} having count(*) > 1"
    )


def guarded(guards: Sequence[Expression], condition: str) -> str:
    """Only CASE promises an order: the condition may divide by what a guard rules out."""
    for guard in reversed(guards):
        condition = f"case when {guard} then {condition} end"
    return condition


def patterns_in(sql: str) -> int:
    """At most so many regular expressions of `sql` count towards a dialect's `max_patterns`."""
    return len(MATCHES_PATTERN.findall(sql))

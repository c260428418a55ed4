"""A test that counts bad records reads the same whichever records they are, so find those."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rowcall.project import Test
from rowcall.sql.bounds import Bounds
from rowcall.sql.expressions import Aggregate, Expression, expression
from rowcall.sql.shapes import where
from rowcall.sql.tokens import Unrecognised, pieces_of, text_of, unbracketed

# The ways to count, each with the condition that picks the records.
COUNTS = {
    r"(?:count ?\( ?[*1] ?\)|sum ?\( ?1 ?\))()": "",
    r"count ?\( ?[*1] ?\) filter ?\( ?where (.+)\)": "{}",
    r"count_?if ?\((.+)\)": "{}",
    r"count ?\( ?case when (.+) then (?:1|true)(?: else null)? end ?\)": "{}",
    r"count ?\( ?case when (.+) then ([\w.\"`]+)(?: else null)? end ?\)": "({}) and {} is not null",
    r"sum ?\( ?cast ?\((.+(?:[<>=]| is ).+) as int(?:eger|64)? ?\) ?\)": "{}",
    r"sum ?\( ?\((.+(?:[<>=]| is ).+)\) ?:: ?int(?:eger)? ?\)": "{}",
    r"sum ?\( ?case when (.+) then 1(?: else (?:0|null))? end ?\)": "{}",
    r"sum ?\( ?iff? ?\((.+), ?1, ?0 ?\) ?\)": "{}",
    r"count ?\( ?([\w.\"`]+) ?\)": "{} is not null",
}
COUNTS_VALUES = r"count ?\( ?distinct ([\w.\"`]+) ?\)"


@dataclass(frozen=True)
class Grouping:
    """An aggregate query, in fragments of its own text."""

    ctes: str
    source: str
    filters: Sequence[str]
    is_filtered: bool
    """By more than a `where` config."""
    keys: Sequence[tuple[str, str]]
    """Each with its name."""
    aggregates: Sequence[Expression]
    has_conditions: bool
    bounds: Bounds | None


def counted_records(grouping: Grouping, test: Test) -> str | None:
    """A query for the records, where the test fails on there being too many of them."""
    found = _picking(grouping)
    if found is None or not grouping.source:
        return None
    picks, most = found
    if not (grouping.has_conditions or grouping.keys or picks or grouping.is_filtered):
        # A bare count is of bad records only where `fail_calc` fails on any.
        most = 0 if test.fails_on_any and not test.counts_results else 1
    is_picked = (picks or grouping.is_filtered) and test.namespace is None
    finds_duplicates = grouping.keys and most == 1 and test.kind == "singular"
    # A package's test of a row count is about volume, unless it allows no row at all.
    if not (most <= 0 or is_picked or finds_duplicates):
        return None
    listed = ", ".join(f"{text} as {name}" for text, name in grouping.keys) or "1"
    rows = f"from {grouping.source}{where([*grouping.filters, *filter(None, [picks])])}"
    if most <= 0 or not grouping.keys:
        return f"{grouping.ctes}select {listed} {rows}"
    count = f"count(*) over (partition by {', '.join(text for text, _ in grouping.keys)})"
    counted = f"select {listed}, {count} as n_records {rows}"
    return f"{grouping.ctes}select * from ({counted}) as counted where n_records > {most}"


def hides_records(
    judged: Sequence[Expression], bounds: Bounds | None, is_filtered: bool, test: Test
) -> bool:
    """Whether aggregates that could not be taken apart are counts of bad records, or verdicts."""
    if test.namespace is not None:
        return False
    kinds = [kind for value in judged for kind in value.aggregates]
    if not kinds or any(value.is_condition or _is_case(value) for value in judged):
        return True
    # Two plain counts side by side find NULLs or duplicates: `count(*) <> count(distinct id)`.
    compares_counts = len(kinds) > 1 and not any(value.has_subquery for value in judged)
    is_picked = is_filtered or Aggregate.COUNT_IF in kinds or compares_counts
    may_be_too_many = bounds is None or bounds.max_count(per_group=False) is not None
    return Aggregate.OTHER not in kinds and is_picked and may_be_too_many


def _is_case(value: Expression) -> bool:
    pieces = unbracketed(pieces_of(value.text, value.dialect))
    return [piece.word for piece in pieces] in (["CASE"], ["IF", "("])


def _picking(grouping: Grouping) -> tuple[str, int] | None:
    """The condition on the counted records, if any, and how many of them may be there."""
    if not grouping.has_conditions:
        # Every group is a failure. With no groups, `fail_calc` reads the count.
        counts = [_condition(value, 0) for value in grouping.aggregates]
        if grouping.keys or (grouping.is_filtered and "" in counts):
            return "", 0
        return (counts[0], 0) if len(counts) == 1 and counts[0] is not None else None
    bounds = grouping.bounds
    if bounds is None:
        return None
    # No group is empty, so a plain `count(*) <> 1` only fails above 1.
    most = bounds.max_count(per_group=bool(grouping.keys) and _condition(bounds.judged, 1) == "")
    picks = None if most is None else _condition(bounds.judged, most)
    return None if picks is None or most is None else (picks, most)


def _condition(count: Expression, most: int) -> str | None:
    text = text_of(unbracketed(pieces_of(count.text, count.dialect)))
    forms = COUNTS | ({COUNTS_VALUES: "{} is not null"} if most <= 0 else {})
    for pattern, form in forms.items():
        if len(count.aggregates) <= 1 and (found := re.fullmatch(pattern, text, re.I | re.S)):
            try:
                return form and str(expression(form.format(*found.groups()), count.dialect))
            except Unrecognised:
                return None
    return None

"""Profiles a table in at most six scans: a few rows suggest rules, and all rows check them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rowcall.authoring.drafting import keys, roles
from rowcall.authoring.drafting.profile import ColumnProfile, Half, Parent, Profile
from rowcall.authoring.drafting.queries import Queries
from rowcall.authoring.drafting.request import Request
from rowcall.authoring.workspace import unreadable
from rowcall.errors import RowcallError
from rowcall.project import Project, Table
from rowcall.sensitivity.classifier import Classifier
from rowcall.sensitivity.names import Sensitivity
from rowcall.warehouse import Field, Refusal, Rows, Warehouse

MOST_ROWS_SEEN, MOST_CELLS_SEEN = 4000, 200_000
STORED = ("table", "incremental", "seed", "snapshot")

Measure = tuple[str, ...]
"""What is measured, and of which columns."""


def profile_of(
    table: Table,
    source: str,
    fields: Sequence[Field],
    request: Request,
    project: Project,
    warehouse: Warehouse,
    classifier: Classifier,
) -> Profile:
    def fetch(listed: Sequence[str]) -> list[Rows]:
        answers = warehouse.fetch(listed)
        if refusal := next((it for it in answers if isinstance(it, Refusal)), None):
            raise unreadable(table, refusal, " ".join(listed))
        return [it for it in answers if isinstance(it, Rows)]

    queries = Queries(project.dialect, source, fields, request.where)
    limit = min(MOST_ROWS_SEEN, MOST_CELLS_SEEN // len(fields))
    counted, *seen = fetch(
        [queries.count(), *([] if request.sample else [queries.some_rows(limit)])]
    )
    all_rows = _whole(counted.rows[0][0])
    if not all_rows:
        return Profile(0, 0, tuple(map(ColumnProfile, fields)))
    if request.sample:
        share = request.sample / all_rows
        queries = replace(queries, share=share, is_stored=table.materialized in STORED)
        seen = fetch([queries.some_rows(limit)])
    columns = _guessed(fields, seen[0], request, table, classifier)

    candidates = [request.key] if request.key else keys.key_candidates(columns, table, all_rows)
    narrow = request.not_null_only or request.table_only
    pairs = [] if request.not_null_only else list(keys.date_pairs(columns))
    parents = [] if narrow else keys.parent_candidates(columns, table, project, warehouse)
    few = [it.name for it in columns if _may_be_a_set(it, request)]
    measures = _measures(columns, pairs, queries)
    asked = {
        "halves": queries.by_half(list(measures.values())),
        "values": [queries.value_counts(few, request.max_set_size + 1)] if few else [],
        "keys": [queries.repeats(candidates)] if candidates else [],
        "parents": [queries.orphans(parents)] if parents else [],
    }
    answers = iter(fetch([query for listed in asked.values() for query in listed]))
    found = {name: [next(answers) for _ in listed] for name, listed in asked.items()}

    halves = _halves(list(measures), found["halves"])
    if not halves:
        raise RowcallError(f"the sample of {table.name} has no rows. Give a larger --sample.")
    counts = _counts(few, found["values"], request.max_set_size)
    columns = [_measured(it, halves, counts.get(it.name)) for it in columns]
    complete = {it.name for it in columns if it.filled == it.rows}
    unique = [it for it in _unbroken(candidates, found["keys"]) if complete.issuperset(it)]
    if request.key and not unique:
        raise RowcallError(
            f"{', '.join(request.key)} is no key of {table.name}: it repeats or is missing in "
            "some rows. Name other columns, or leave those rows out with --where."
        )
    return Profile(
        rows=_total(halves, ("rows",)),
        all_rows=all_rows,
        columns=tuple(columns),
        key=unique[0] if unique else (),
        orders={
            pair: _total(halves, ("<=", *pair))
            for pair in pairs
            if not _total(halves, (">", *pair))
        },
        parents=_first_of_each(_unbroken(parents, found["parents"])),
    )


def _guessed(
    fields: Sequence[Field], seen: Rows, request: Request, table: Table, classifier: Classifier
) -> list[ColumnProfile]:
    columns = []
    for place, field in enumerate(fields):
        level = classifier.column(table.unique_id, field.name)
        column = ColumnProfile(
            field,
            sensitive=level >= Sensitivity.PERSONAL,
            secret=level == Sensitivity.SECRET,
            seen=tuple(None if row[place] is None else str(row[place]) for row in seen.rows),
        )
        columns.append(roles.with_role(column, request.roles.get(field.name)))
    return columns


def _may_be_a_set(column: ColumnProfile, request: Request) -> bool:
    is_countable = column.field.kind != "fraction" or column.role == "category"
    is_few = len(set(column.values)) <= request.max_set_size
    has_values = column.role in ("category", "text", "number") and column.field.kind != "other"
    return has_values and is_countable and is_few and not column.sensitive


def _measures(
    columns: Sequence[ColumnProfile], pairs: Sequence[tuple[str, str]], queries: Queries
) -> dict[Measure, str]:
    measures: dict[Measure, str] = {("rows",): "count(*)"}
    for it in columns:
        measures["filled", it.name] = queries.filled(it.name)
        if it.field.kind in ("integer", "fraction", "date", "time", "text"):
            measures |= {(end, it.name): queries.extreme(end, it) for end in ("min", "max")}
        if it.form:
            measures["misfits", it.name] = queries.misfits(it.name, it.form.regex)
    for first, second in pairs:
        for operator in ("<=", ">"):
            measures[operator, first, second] = queries.compared(first, operator, second)
    return measures


def _halves(measures: Sequence[Measure], answers: Sequence[Rows]) -> list[dict[Measure, Any]]:
    cells: defaultdict[object, list[Any]] = defaultdict(list)
    for answer in answers:
        for half, *measured in answer.rows:
            cells[half] += measured
    return [dict(zip(measures, it, strict=True)) for it in cells.values()]


def _counts(names: Sequence[str], answers: Sequence[Rows], most: int) -> dict[str, dict[str, int]]:
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for answer in answers:
        for place, value, rows in answer.rows:
            counts[names[_whole(place)]][str(value)] = _whole(rows)
    return {name: values for name, values in counts.items() if len(values) <= most}


def _measured(
    column: ColumnProfile, halves: Sequence[Mapping[Measure, Any]], counts: Mapping[str, int] | None
) -> ColumnProfile:
    name = column.name
    measured = tuple(
        Half(
            _whole(it["rows",]),
            _whole(it["filled", name]),
            it.get(("min", name)),
            it.get(("max", name)),
        )
        for it in halves
    )
    if column.form and _total(halves, ("misfits", name)):
        column = replace(column, form=None, role="other" if column.role == "date" else column.role)
        if column.field.kind == "text" and column.role == "other":  # Its extremes are no lengths.
            measured = tuple(replace(it, low=None, high=None) for it in measured)
    ends = [end for it in measured for end in (it.low, it.high) if end]
    if roles.holds_contacts([*(counts or ()), *ends]):
        column, counts = replace(column, sensitive=True), None
    return replace(column, halves=measured, counts=counts)


def _unbroken(candidates: Sequence[Any], answers: Sequence[Rows]) -> list[Any]:
    broken = answers[0].rows[0] if answers else ()
    return [it for it, rows in zip(candidates, broken, strict=True) if not rows]


def _first_of_each(parents: Sequence[Parent]) -> tuple[Parent, ...]:
    return tuple({it.column: it for it in reversed(parents)}.values())


def _total(halves: Sequence[Mapping[Measure, Any]], measure: Measure) -> int:
    return sum(_whole(half[measure]) for half in halves)


def _whole(cell: Any) -> int:
    """Through a dbt program, a count arrives as a Decimal."""
    return int(cell)

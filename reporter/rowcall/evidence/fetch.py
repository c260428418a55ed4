"""Fetching the evidence for all failed tests, in as few rounds as can be."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rowcall.dialects import Dialect
from rowcall.evidence import keys
from rowcall.evidence.model import Evidence
from rowcall.evidence.queries import Query, evidence_query
from rowcall.evidence.shortlists import shortlisted
from rowcall.project import Project, Table, Test
from rowcall.run import Remark, Result, Run
from rowcall.sql.flatten import Flat, flatten
from rowcall.sql.shapes import Shape, shape_of
from rowcall.sql.tokens import Unrecognised, last_name
from rowcall.warehouse import Refusal, Rows, Warehouse

# Of one test, rows times columns: a table with no key is compared by all of its columns.
MOST_VALUES = 10_000_000

Answers = Mapping[str, Rows | Refusal]


@dataclass(frozen=True)
class _Failure:
    result: Result
    test: Test
    own_query: Query
    flat: Flat | None
    table: Table | None
    key_is_null: bool = False
    """Its rows are to be compared, and the test is that their key is there."""

    @property
    def shows_records(self) -> bool:
        return self.flat is not None and shape_of(self.flat) is not Shape.AGGREGATE

    @property
    def lacks_key(self) -> bool:
        """Where the project names no key, one may still be found among the table's columns."""
        return bool(self.table and self.shows_records and not keys.known_key(self.table))

    @property
    def columns_query(self) -> str | None:
        if self.flat and (self.lacks_key or self.key_is_null or self.flat.added_names):
            return f"{self.flat.ctes}select * from {self.flat.source} where 1 = 0 limit 0"
        return None

    def columns(self, described: Answers) -> Sequence[str] | None:
        found = described.get(self.columns_query or "")
        return found.columns if isinstance(found, Rows) else None


@dataclass(frozen=True)
class _Attempt:
    query: Query
    fetched: Query
    """The same, perhaps with more columns, or told where its rows are."""
    counting: bool
    limit: int
    sql: str


def fetch_evidence(
    run: Run, warehouse: Warehouse, limit: int, *, telling_apart: bool = False
) -> dict[str, Evidence]:
    """At most `limit` rows for each test that failed or warned. With 0, nothing is asked.

    `telling_apart` fetches the whole of a record that has no key: one NULL looks like another.
    """
    project = run.project
    failures = [_failure(it, project) for it in run.results if it.has_failing_rows and it.sql]
    failures = [replace(it, key_is_null=telling_apart and _requires_key(it)) for it in failures]
    described = _ask(warehouse, (it.columns_query for it in failures if limit))
    plans = {it.result.unique_id: (it, _query(it, described, project.dialect)) for it in failures}
    evidence = {key: _unfetched(*plan) for key, plan in plans.items()}
    listed = {}
    if limit and project.dialect.has_ctid:
        listed = shortlisted(
            ((it.result, it.flat) for it in failures if it.flat), warehouse, project.dialect
        )
    attempts = {}
    for key, (failure, query) in plans.items() if limit else ():
        narrowed = replace(failure, flat=listed.get(key, failure.flat))
        asked = _query(narrowed, described, project.dialect) if key in listed else query
        if telling_apart:
            asked = _widened(narrowed, asked, described, project.dialect)
        attempts[key] = _attempts(failure, query, asked, limit, project.dialect)
    totals = [q.total for it, q in plans.values() if limit and it.result.rows_tested is None]
    answers: dict[str, Rows | Refusal] = {}
    while attempts:
        wanted = [*(tries[0].sql for tries in attempts.values()), *totals]
        answers |= _ask(warehouse, (sql for sql in wanted if sql not in answers))
        for key, (attempt, *later) in list(attempts.items()):
            answer = answers[attempt.sql]
            if isinstance(answer, Rows):
                total = answers.get(attempt.query.total or "")
                evidence[key] = _fetched(evidence[key], plans[key][0], attempt, answer, total)
            elif evidence[key].error is None:
                evidence[key] = replace(evidence[key], error=answer.message)
            attempts[key] = later
            if isinstance(answer, Rows) or not later:
                del attempts[key]
    return evidence


def _ask(warehouse: Warehouse, queries: Iterable[str | None]) -> dict[str, Rows | Refusal]:
    distinct = list(dict.fromkeys(filter(None, queries)))
    return dict(zip(distinct, warehouse.fetch(distinct), strict=True))


def _failure(result: Result, project: Project) -> _Failure:
    test = project.tests.get(result.unique_id) or Test(result.unique_id, "singular", "")
    sql = (result.sql or "").strip()
    try:
        flat = flatten(sql, project.dialect)
    except Unrecognised:
        return _Failure(result, test, Query(sql), None, None)
    parents = [project.tables[it] for it in test.parents if it in project.tables]
    # Under --defer the table is in another schema than the project says.
    by_name = (it for it in parents if last_name(it.relation or "") == last_name(flat.table))
    table = next((it for it in parents if it.relation == flat.table), next(by_name, None))
    return _Failure(result, test, Query(sql), flat, table)


def _query(failure: _Failure, described: Answers, dialect: Dialect) -> Query:
    flat, table = failure.flat, failure.table
    columns = failure.columns(described)
    if flat is None or _may_be_shadowed(flat, columns):
        return failure.own_query
    key: list[str] = []
    extra: list[str] = []
    landmarks: list[str] = []
    if table and failure.shows_records:
        key = keys.key_sql(table, columns or (), dialect)
        extra = [keys.column_sql(table, name, dialect) for name in keys.extra_columns(table)]
        if columns and not (key or extra):
            landmarks = [dialect.quoted(name) for name in keys.landmarks(columns)]
    singular = failure.test.kind == "singular"
    if flat.all_columns and singular and not (key or extra):
        return replace(failure.own_query, shape=Shape.ROWS)  # Its author asked for whole rows.
    try:
        return evidence_query(flat, key, extra, dialect, singular=singular, landmarks=landmarks)
    except Unrecognised:
        return failure.own_query


def _may_be_shadowed(flat: Flat, columns: Sequence[str] | None) -> bool:
    if columns is None:
        return bool(flat.added_names)
    return not flat.added_names.isdisjoint(map(str.lower, columns))


def _widened(failure: _Failure, query: Query, described: Answers, dialect: Dialect) -> Query:
    flat, table, columns = failure.flat, failure.table, failure.columns(described)
    is_named = query.key_width and not failure.key_is_null
    if is_named or not (query.names and flat and table and columns):
        return query
    if keys.extra_columns(table):  # Its owner has said what tells the records apart.
        return query
    every = [dialect.quoted(name) for name in sorted(columns)]
    key = keys.key_sql(table, columns, dialect)
    return evidence_query(flat, key, every, dialect, singular=failure.test.kind == "singular")


def _requires_key(failure: _Failure) -> bool:
    table, column = failure.table, (failure.test.column or "").lower()
    key = (keys.known_key(table) or keys.key_by_name(table, [column])) if table else ()
    is_not_null = failure.test.generic in ("not_null", "expect_column_values_to_not_be_null")
    return is_not_null and column in map(str.lower, key)


def _attempts(
    failure: _Failure, query: Query, wide: Query, limit: int, dialect: Dialect
) -> Sequence[_Attempt]:
    attempts, own = [], failure.own_query
    for shown, fetched, by_text in ((query, wide, False), (query, wide, True), (own, own, True)):
        counting = _known_count(failure, shown) is None
        most = min(limit, MOST_VALUES // max(len(fetched.names), 1))
        # One row more than is shown tells whether there are more.
        sql = fetched.first(most + 1, dialect, counting=counting, by_text=by_text)
        attempts.append(_Attempt(shown, fetched, counting, most, sql))
    return attempts


def _known_count(failure: _Failure, query: Query) -> int | None:
    """dbt's number, where that is how many rows the query returns."""
    regrouped = query.shape in (Shape.VALUES, Shape.DUPLICATES)
    joined = (
        query.shape and failure.flat and failure.flat.lookup and failure.flat.lookup.keeps_matches
    )
    if regrouped or joined or not failure.test.counts_results:
        return None
    return failure.result.failures


def _unfetched(failure: _Failure, query: Query) -> Evidence:
    return Evidence(query.sql, _unit(query), count=_known_count(failure, query))


def _unit(query: Query) -> str:
    return {None: "results", Shape.AGGREGATE: "groups"}.get(query.shape, "records")


def _fetched(
    planned: Evidence,
    failure: _Failure,
    attempt: _Attempt,
    answer: Rows,
    total: Rows | Refusal | None,
) -> Evidence:
    query, limit = attempt.query, attempt.limit
    width = len(answer.columns) - attempt.counting
    expected = _known_count(failure, query)
    count: int | None
    if len(answer.rows) <= limit:
        count = len(answer.rows)
    elif attempt.counting:
        count = int(str(answer.rows[0][-1]))
    else:
        count = expected if expected and expected > limit else None
    remarks = []
    if expected not in (None, count) or (count == 0 and failure.result.failures):
        remarks.append(Remark("data_changed"))
    if failure.table and _unit(query) == "records":
        if not query.key_width:
            remarks.append(Remark("no_key", {"table": failure.table.name}))
        elif any(set(row[:width]) == {None} for row in answer.rows):
            remarks.append(Remark("null_key", {"table": failure.table.name}))
    tested = int(str(total.rows[0][0])) if isinstance(total, Rows) else failure.result.rows_tested
    added = set(attempt.fetched.names) - set(query.names)
    return Evidence(
        sql=query.sql,
        unit=_unit(query),
        columns=answer.columns[:width],
        rows=tuple(row[:width] for row in answer.rows[:limit]),
        key=answer.columns[: query.key_width],
        count=count,
        total=tested if query.total else None,
        counts_values=query.shape in (Shape.VALUES, Shape.DUPLICATES),
        remarks=tuple(remarks),
        error=planned.error if query is failure.own_query and query.sql != planned.sql else None,
        bytes_billed=answer.bytes_billed,
        unshown=tuple(name for name in answer.columns if name.lower() in added),
        landmarks=tuple(name for name in answer.columns if name.lower() in query.landmarks),
        wide_sql=attempt.fetched.sql if added else None,
    )

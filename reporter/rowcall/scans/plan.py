"""Which tests share which scan."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from rowcall.dialects import Dialect
from rowcall.scans.measures import NO_TABLE, Measure
from rowcall.sql.expressions import Expression
from rowcall.sql.shapes import patterns_in, where
from rowcall.values import Row

# BigQuery allows 1 MB of text.
MOST_BYTES = 500_000
# The time to plan a statement grows faster than the number of its subqueries.
MOST_SUBQUERIES = 40

PruningColumns = Callable[[str], Set[str] | None]
"""For a table, the columns on which a filter can save bytes; None where any might."""


@dataclass(frozen=True)
class Count:
    failures: int
    exact: bool
    rows_tested: int | None


@dataclass(frozen=True)
class Scan:
    dialect: Dialect
    ctes: str
    source: str
    filters: tuple[Expression, ...]
    tests: Mapping[str, Measure]

    @cached_property
    def _entries(self) -> list[str]:
        """Identical expressions are sent once."""
        wanted = (it for measure in self.tests.values() for it in self.entries_of(measure))
        return list(dict.fromkeys(["count(*)", *wanted]))

    @property
    def sql(self) -> str:
        listed = ",\n  ".join(f"{entry} as rowcall_{n}" for n, entry in enumerate(self._entries))
        return f"{self.ctes}select\n  {listed}\nfrom {self.source}{where(self.filters)}"

    @property
    def title(self) -> str:
        if self.source == NO_TABLE:
            return "One query about columns"
        scope = " where " + " and ".join(it.text for it in self.filters) if self.filters else ""
        return f"One scan of {' '.join(self.source.split())}{scope}"

    def entries_of(self, measure: Measure) -> tuple[str, ...]:
        return measure.sql(self.filters, self.dialect), *measure.checks

    def is_answered_by(self, rows: Sequence[Row]) -> bool:
        return [len(row) for row in rows] == [len(self._entries)]

    def counts(self, row: Row) -> dict[str, Count]:
        found = dict(zip(self._entries, row, strict=True))
        return {
            test: Count(
                int(str(found[measure.sql(self.filters, self.dialect)])),
                measure.exact,
                int(str(row[0]))
                if measure.scope == self.filters and not measure.is_whole_query
                else None,
            )
            for test, measure in self.tests.items()
        }

    def halves(self) -> list["Scan"]:
        """After an error, to find the test that caused it."""
        tests = list(self.tests.items())
        middle = len(tests) // 2
        return [replace(self, tests=dict(half)) for half in (tests[:middle], tests[middle:])]

    @property
    def saves_work(self) -> bool:
        """A lone test's own query is as good, and can use an index, unless ours is cheaper."""
        cheaper = (it.is_whole_query or (it.sorts and not it.exact) for it in self.tests.values())
        return len(self.tests) > 1 or any(cheaper)


def plan(measures: Mapping[str, Measure], dialect: Dialect, pruning: PruningColumns) -> list[Scan]:
    if len(measures) == 1:  # A proof pays where most tests pass; a test picked out alone may not.
        measures = {test: it if it.checks else it.recount or it for test, it in measures.items()}
    groups: defaultdict[tuple[str, str, tuple[Expression, ...]], dict[str, Measure]]
    groups = defaultdict(dict)
    needed = {test: _needed_filters(it, dialect, pruning) for test, it in measures.items()}
    wanted = {
        (it.ctes, it.source, frozenset(it.scope) | frozenset(needed[test]))
        for test, it in measures.items()
    }
    for test, measure in measures.items():
        filters = needed[test]
        # A narrow test joins a wide scan only if another test needs that scan anyway.
        if (measure.ctes, measure.source, frozenset(filters)) not in wanted:
            filters = tuple(dict.fromkeys(measure.scope + filters))
        groups[measure.ctes, measure.source, filters][test] = measure
    scans = (Scan(dialect, *key, tests) for key, tests in groups.items())
    return [part for scan in scans for part in _within_limits(scan)]


def _needed_filters(
    measure: Measure, dialect: Dialect, pruning: PruningColumns
) -> tuple[Expression, ...]:
    """Those that have to stand in the WHERE clause, whoever shares the scan."""
    if measure.aggregate:
        return measure.scope
    if not dialect.bills_bytes:
        return ()
    # BigQuery bills the partitions and blocks that the WHERE clause does not rule out.
    columns = pruning(measure.source)
    prunes = [
        condition
        for condition in (*measure.scope, *measure.rule)
        if columns is None or any(columns & set(it.names) for it in condition.references)
    ]
    # A rule in WHERE needs its scope there too, or it would see rows that it must not.
    return tuple(dict.fromkeys([*measure.scope, *prunes])) if prunes else ()


def _within_limits(scan: Scan) -> Iterator[Scan]:
    most = scan.dialect.max_scan_entries
    most = MOST_SUBQUERIES if scan.source == NO_TABLE else most
    limits = (most, MOST_BYTES, scan.dialect.max_patterns)
    at_first = (0, 0, patterns_in(where(scan.filters)))
    tests: dict[str, Measure] = {}
    used: Sequence[int] = at_first
    for test, measure in scan.tests.items():
        entries = scan.entries_of(measure)
        size = sum(len(entry.encode()) + 20 for entry in entries)
        own = (len(entries), size, patterns_in(entries[0]))
        if tests and any(map(operator.gt, map(operator.add, used, own), limits)):
            yield replace(scan, tests=tests)
            tests, used = {}, at_first
        tests[test] = measure
        used = list(map(operator.add, used, own))
    yield replace(scan, tests=tests)

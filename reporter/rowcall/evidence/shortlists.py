"""On Postgres, one pass finds a table's bad rows for all its tests, which then read only those."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rowcall.dialects import Dialect
from rowcall.run import Result
from rowcall.sql.expressions import expression
from rowcall.sql.flatten import Flat
from rowcall.sql.shapes import guarded, patterns_in
from rowcall.values import as_text
from rowcall.warehouse import Rows, Warehouse

WORTHWHILE_ROWS, WORTHWHILE_TESTS = 100_000, 3
MOST_LISTED = 10_000


def shortlisted(
    failed: Iterable[tuple[Result, Flat]], warehouse: Warehouse, dialect: Dialect
) -> dict[str, Flat]:
    """For the tests that gain by it, their queries narrowed to the places of the bad rows."""
    by_table: defaultdict[str, dict[str, Flat]] = defaultdict(dict)
    patterns: Counter[str] = Counter()
    for result, flat in failed:
        few_of_many = (result.failures or 0) <= MOST_LISTED and (
            result.rows_tested or 0
        ) >= WORTHWHILE_ROWS
        if few_of_many and _is_plain_filter(flat):
            patterns[flat.source] += patterns_in(_fails(flat))
            if patterns[flat.source] <= dialect.max_patterns:
                by_table[flat.source][result.unique_id] = flat
    tables = {name: tests for name, tests in by_table.items() if len(tests) >= WORTHWHILE_TESTS}
    queries = [
        f"select cast(ctid as text) from {name} where {' or '.join(map(_fails, tests.values()))} "
        f"limit {MOST_LISTED + 1}"
        for name, tests in tables.items()
    ]
    narrowed: dict[str, Flat] = {}
    for tests, found in zip(tables.values(), warehouse.fetch(queries), strict=True):
        if isinstance(found, Rows) and 0 < len(found.rows) <= MOST_LISTED:  # A view has no ctid.
            places = ",".join(f'"{as_text(row[0])}"' for row in found.rows)
            listed = expression(f"ctid = any(cast('{{{places}}}' as tid[]))", dialect)
            narrowed |= {key: replace(it, scope=(listed, *it.scope)) for key, it in tests.items()}
    return narrowed


def _is_plain_filter(flat: Flat) -> bool:
    has_more = flat.ctes or flat.windowed or flat.lookup or flat.keys is not None
    return bool(flat.filters) and not has_more and not any(it.has_subquery for it in flat.filters)


def _fails(flat: Flat) -> str:
    return guarded(flat.filters[:-1], str(flat.filters[-1]))

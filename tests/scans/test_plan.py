import pytest

from rowcall.dialects import dialect_for
from rowcall.scans.measures import measure_of
from rowcall.scans.plan import plan
from rowcall.sql.flatten import flatten


@pytest.mark.parametrize(
    ("adapter", "condition", "count", "sizes"),
    [
        ("postgres", "a = {}", 200, [150, 50]),
        ("postgres", "a !~ 'x{}'", 70, [32, 32, 6]),
        ("postgres", "regexp_like(a, 'x{0}') or a similar to 'y{0}'", 20, [16, 4]),
        ("duckdb", "a !~ 'x{}'", 200, [200]),
    ],
)
def test_a_scan_is_split_before_postgres_slows_down(adapter, condition, count, sizes):
    queries = (f"select * from t where {condition.format(n)}" for n in range(count))
    dialect = dialect_for(adapter)
    measures = {sql: measure_of(flatten(sql, dialect), dialect) for sql in queries}
    assert [len(it.tests) for it in plan(measures, dialect, lambda _: None)] == sizes

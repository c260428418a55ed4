"""The projects that `run.py` times. Their data follows from row numbers, so it never varies."""

from collections.abc import Collection
from typing import Any

Files = dict[str, Any]
NOT_NULL = ("id", "customer_id", "status", "code", "email", "amount", "quantity", "rate", "day")
# Each breaks one test, in a few rows.
FAULTS = {
    "quantity": "case when n % 9973 = 0 then null else 1 + n % 20 end",
    "amount": "case when n % 7919 = 0 then -5 else n % 1000 end",
    "status": "case when n % 6007 = 0 then 'lost' else 's' || n % 4 end",
    "id": "case when n % 25013 = 0 then n - 1 else n end",
    "customer_id": "case when n % 8191 = 0 then -1 else 1 + n % 10000 end",
    "code": "case when n % 5003 = 0 then 'oops' else 'AB-' || (1000 + n % 9000) end",
}
CLEAN = {
    "id": "n",
    "customer_id": "1 + n % 10000",
    "status": "'s' || n % 4",
    "code": "'AB-' || (1000 + n % 9000)",
    "email": "'u' || n || '@example.com'",
    "amount": "n % 1000",
    "quantity": "1 + n % 20",
    "rate": "cast(n % 100 as double precision) / 100",
    "day": "date '2024-01-01' + cast(n % 700 as integer)",
    "net": "n % 900",
    "gross": "n % 900 + 10",
}


def mixed(tables: int, rows: int, failing: int) -> Files:
    """25 tests a table: 9 not-null, unique, relationships, a set, 8 row rules and 5 aggregates."""
    files: Files = {"models/customers.sql": _table({"id": "n"}, 10_000)}
    kinds = list(FAULTS)
    for number in range(tables):
        mine = range(number, failing, tables)
        broken = {kinds[(fault + fault // tables) % len(kinds)] for fault in mine}
        files[f"models/t{number}.sql"] = _table(CLEAN | {it: FAULTS[it] for it in broken}, rows)
        files[f"models/t{number}.yml"] = {"models": [_tests(f"t{number}", rows)]}
    return files


def all_failing(tables: int, rows: int) -> Files:
    """The same tests, with one row, stored twice, that breaks every one of them."""
    nulls = dict.fromkeys(CLEAN, "null")
    wild = {"id": "1", "customer_id": "-1", "status": "'lost'", "code": "'oops'", "email": "'x'"}
    wild |= {"amount": "-1e12", "quantity": "99", "rate": "1e9", "day": "date '1900-01-01'"}
    wild |= {"net": "-5", "gross": "-9"}
    extra = "".join(f" union all select {', '.join(it.values())}" for it in (nulls, wild))
    files = mixed(tables, rows, 0)
    return files | {f"models/t{n}.sql": _table(CLEAN, rows) + extra for n in range(tables)}


def layered(tables: int, rows: int) -> Files:
    """Another make: views and ephemeral models, few tests each, filters, thresholds, own SQL."""
    files: Files = {}
    for number in range(tables):
        faults: Collection[str] = ["amount"] if number % 8 == 0 else []
        kind = "ephemeral" if number % 3 == 0 else "view"
        raw, staged = f"raw{number}", f"staged{number}"
        files[f"models/{raw}.sql"] = _table(CLEAN | {it: FAULTS[it] for it in faults}, rows)
        files[f"models/{staged}.sql"] = (
            f"{{{{ config(materialized='{kind}') }}}} "
            f"select id, upper(code) as code, amount, day, status from {{{{ ref('{raw}') }}}}"
        )
        recent = {"config": {"where": "day >= '2025-06-01'"}}
        tolerant = {"config": {"error_if": ">10", "warn_if": ">2"}}
        by_status = _ours("column_mean_to_be_between", min_value=1, group_by=["status"])
        columns = {
            "id": ["unique", "not_null"],
            "code": [{"not_null": recent}, _ours("column_value_lengths_to_equal", value=7)],
            "amount": [{"not_null": tolerant}, by_status],
        }
        files[f"models/{staged}.yml"] = {"models": [_model(staged, columns)]}
        files[f"tests/positive{number}.sql"] = (
            f"select id, amount from {{{{ ref('{staged}') }}}} where amount < 0"
        )
        files[f"tests/complete{number}.sql"] = (
            f"select id from {{{{ ref('{raw}') }}}} except select id from {{{{ ref('{staged}') }}}}"
        )
    return files


def sized(tables: int, columns: int, tests: int, failing_rows: int, cell_size: int) -> Files:
    """Tables of 50,000 rows, every other one keyless. A table's `tests` go round its columns."""
    kinds = [
        {"not_null": {}},
        _ours("column_to_exist"),
        _ours("column_values_to_be_between", min_value=0),
        _ours("column_mean_to_be_between", min_value=1),
        _ours("column_values_to_not_be_in_set", value_set=[-7, -8]),
    ]
    values = {f"c{n}": f"n % {1000 + n}" for n in range(columns)}
    values["balance"] = f"case when n <= {failing_rows} then -n else n end"
    values["remark"] = f"case when n <= 20 then n || repeat('wörd ', {cell_size // 5}) else '' end"
    files: Files = {}
    for number in range(tables):
        name, key = f"t{number}", {} if number % 2 else {"id": "n"}
        tested: dict[str, list[Any]] = {
            "balance": [_ours("column_values_to_be_between", min_value=0)],
            "remark": [_ours("column_value_lengths_to_be_between", max_value=9)],
        }
        for n in range(tests):
            ((generic, settings),) = kinds[n % len(kinds)].items()
            own = {generic: settings | {"name": f"{name}_rule_{n}"}}
            tested.setdefault(f"c{n % columns}", []).append(own)
        files[f"models/{name}.sql"] = _table(key | values, 50_000)
        files[f"models/{name}.yml"] = {"models": [_model(name, tested)]}
        files[f"tests/{name}_joins.sql"] = (
            f"select a.c0 from {{{{ ref('{name}') }}}} as a "
            f"join {{{{ ref('t0') }}}} as b on b.id = a.balance where a.c0 != b.c0"
        )
    return files


def nulls(rows: int, failing: int) -> Files:
    columns = {"id": "n", "amount": f"case when n > {failing} then n end"}
    model = _model("t", {"id": [], "amount": ["not_null"]})
    return {"models/t.sql": _table(columns, rows), "models/t.yml": {"models": [model]}}


def _table(columns: dict[str, str], rows: int) -> str:
    listed = ", ".join(f"{value} as {name}" for name, value in columns.items())
    numbers = f"generate_series(1, {rows}) as numbers(n)"
    return f"{{{{ config(materialized='table') }}}} select {listed} from {numbers}"


def _ours(name: str, **arguments: object) -> dict[str, Any]:
    return {f"rowcall.expect_{name}": {"arguments": arguments}}


def _model(name: str, columns: dict[str, list[Any]], tests: Collection[Any] = ()) -> dict[str, Any]:
    listed = [{"name": column, "data_tests": own} for column, own in columns.items()]
    return {"name": name, "columns": listed, "data_tests": list(tests)}


def _tests(name: str, rows: int) -> dict[str, Any]:
    parent = {"to": "ref('customers')", "field": "id"}
    between = "column_values_to_be_between"
    rules: dict[str, list[Any]] = {
        "id": ["unique"],
        "customer_id": [{"relationships": {"arguments": parent}}],
        "status": [{"accepted_values": {"arguments": {"values": ["s0", "s1", "s2", "s3"]}}}],
        "code": [_ours("column_value_lengths_to_equal", value=7)],
        "email": [_ours("column_values_to_match_like_pattern", like_pattern="%@%")],
        "amount": [
            _ours(between, min_value=0, max_value=1000),
            _ours("column_mean_to_be_between", min_value=400, max_value=600),
        ],
        "quantity": [
            _ours(between, min_value=1, max_value=20),
            _ours("column_max_to_be_between", max_value=20),
        ],
        "rate": [
            _ours(between, min_value=0, max_value=1),
            _ours("column_sum_to_be_between", min_value=1, max_value=rows),
        ],
        "day": [_ours(between, min_value="'2020-01-01'")],
        "net": [_ours(between, min_value=0), _ours("column_min_to_be_between", min_value=0)],
    }
    columns = {it: ["not_null"] * (it in NOT_NULL) + own for it, own in rules.items()}
    whole = [
        _ours("column_pair_values_A_to_be_greater_than_B", column_A="gross", column_B="net"),
        _ours("table_row_count_to_equal", value=rows),
    ]
    return _model(name, columns, whole)

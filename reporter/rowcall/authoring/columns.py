"""The columns that tables really have, and their types. None of these queries reads a row."""

import re
from collections.abc import Sequence

from rowcall.dialects import dialect_for
from rowcall.warehouse import Field, Refusal, Rows, Warehouse

TYPES = {
    "duckdb": "select {types} from (select * from {source} limit 0) as blank",
    "bigquery": "select {types} from (select * from {source} limit 0) as blank",
    "postgres": "select {types} from (select 1) as one "
    "left join (select * from {source} limit 0) as blank on true",
}


def fields_of(
    sources: Sequence[str], warehouse: Warehouse, adapter: str
) -> list[tuple[Field, ...] | Refusal]:
    """A source is a relation, or a query in brackets with an alias."""
    blanks = warehouse.fetch([f"select * from {source} limit 0" for source in sources])
    names = {s: it.columns for s, it in zip(sources, blanks, strict=True) if isinstance(it, Rows)}
    asked = names if adapter in TYPES else {}
    queries = [_types_query(source, columns, adapter) for source, columns in asked.items()]
    types = dict(zip(asked, warehouse.fetch(queries), strict=True))
    found: list[tuple[Field, ...] | Refusal] = []
    for source, blank in zip(sources, blanks, strict=True):
        typed = types.get(source)
        if isinstance(blank, Refusal):
            found.append(blank)
        elif typed is None:
            found.append(tuple(map(Field, blank.columns)))
        elif isinstance(typed, Refusal):
            found.append(typed)
        else:
            found.append(tuple(map(Field, blank.columns, map(_unsized, typed.rows[0]))))
    return found


def _types_query(source: str, columns: Sequence[str], adapter: str) -> str:
    form = (
        "cast(pg_typeof(blank.{}) as text)"
        if adapter == "postgres"
        else "typeof(any_value(blank.{}))"
    )
    types = [
        f"{form.format(dialect_for(adapter).quoted(name))} as t{n}"
        for n, name in enumerate(columns)
    ]
    return TYPES[adapter].format(types=", ".join(types), source=source)


def _unsized(spelled: object) -> str:
    """What stands in brackets may be data, as in an ENUM."""
    return re.sub(r"(?s)\(.*\)|<.*>", "", str(spelled)).lower()

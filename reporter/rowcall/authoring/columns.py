"""The columns of an ephemeral model, which no catalog lists. Neither query reads a row."""

from rowcall.dialects import Dialect
from rowcall.warehouse import Field, Fields, Refusal, Warehouse, field_of


def fields_of(source: str, warehouse: Warehouse, dialect: Dialect) -> Fields | Refusal:
    """`source` is a query in brackets, with an alias."""
    blank = f"select * from {source} limit 0"
    [named] = warehouse.fetch([blank])
    if isinstance(named, Refusal):
        return named
    if not dialect.type_name:
        return tuple(map(Field, named.columns))
    types = ", ".join(
        f"{dialect.type_name.format(f'blank.{dialect.quoted(name)}')} as t{place}"
        for place, name in enumerate(named.columns)
    )
    [typed] = warehouse.fetch([f"select {types} from {dialect.blank_row.format(blank)}"])
    if isinstance(typed, Refusal):
        return typed
    pairs = zip(named.columns, typed.rows[0], strict=True)
    return tuple(field_of(name, str(spelled), dialect) for name, spelled in pairs)

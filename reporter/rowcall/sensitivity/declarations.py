"""What the project itself says of a column: `pii` and the like."""

from collections.abc import Iterable, Sequence

from rowcall.project import Column, Table
from rowcall.sensitivity.names import Sensitivity, by_its_name

DECLARATIONS = ("pii", "contains_pii", "sensitive")


def declaration(column: Column | None) -> bool | None:
    """Whether the project says that it is sensitive."""
    if column is None:
        return None
    meta = {str(key).lower(): value for key, value in column.meta.items()}
    said = [
        str(meta[key]).lower() not in ("false", "no", "0") for key in DECLARATIONS if key in meta
    ]
    if said:
        return any(said)
    tagged = column.has_policy_tag or any(tag.lower() in DECLARATIONS for tag in column.tags)
    return True if tagged else None


def declared_names(tables: Iterable[Table]) -> frozenset[str]:
    """In lower case. A nested field, such as `profile.nickname`, goes by its last name."""
    columns = (column for table in tables for column in table.columns.values())
    return frozenset(
        column.name.rpartition(".")[2].lower() for column in columns if declaration(column)
    )


def sensitivity_of(name: str, tables: Sequence[Table], upstream: Sequence[Table]) -> Sensitivity:
    """A column of `tables`, which are built from `upstream` (the nearest first)."""
    declared = [declaration(table.columns.get(name.lower())) for table in tables]
    if set(declared) == {False}:
        return Sensitivity.OPTED_OUT
    inherited = [declaration(table.columns.get(name.lower())) for table in upstream]
    by_name = by_its_name(name, table=" ".join(table.name for table in tables))
    if True in declared or True in inherited:
        return max(by_name, Sensitivity.PERSONAL)
    opted_out = False in (*declared, *inherited) and _opted_out_on_every_way(name, tables, upstream)
    return Sensitivity.OPTED_OUT if opted_out else by_name


def sensitive_fields(tables: Iterable[Table]) -> set[str]:
    """The last names of the nested columns, such as `profile.nickname`, that are declared so."""
    nested = (it for table in tables for it in table.columns.values() if "." in it.name)
    return {it.name.rpartition(".")[2].lower() for it in nested if declaration(it)}


def _opted_out_on_every_way(name: str, tables: Sequence[Table], upstream: Sequence[Table]) -> bool:
    """That a shop's `email` is public says nothing of the customers' that is joined to it."""
    known = {table.unique_id: table for table in (*tables, *upstream)}
    waiting = list(tables)
    for table in waiting:
        if declaration(table.columns.get(name.lower())) is None:
            if not table.parents:
                return False
            waiting += [known.pop(parent) for parent in table.parents if parent in known]
    return True

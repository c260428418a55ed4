"""What the project itself says of a column: `pii` and the like."""

from collections.abc import Iterable

from rowcall.project import Column, Table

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

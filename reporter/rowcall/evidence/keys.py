"""The columns that name a record."""

import re
from collections.abc import Sequence

from rowcall.dialects import Dialect
from rowcall.project import Table

LAYER_PREFIX = re.compile(r"^(stg|int|dim|fct|fact|raw|base|src)_(.*__)?")

NAMES_SOMETHING = re.compile(r"(?i)((\b|_)(key|code|cd|no|number)|(?<!val)(?<!pa)id|番号|コード)$")
MOST_LANDMARKS = 3


def known_key(table: Table) -> tuple[str, ...]:
    """The key, as far as the project alone tells it."""
    documented = [column.name for column in table.columns.values()]
    return _setting(table, "key") or table.primary_key or key_by_name(table, documented)


def key_by_name(table: Table, columns: Sequence[str]) -> tuple[str, ...]:
    name = table.name.lower().split(".")[table.kind == "source"]
    stems = [name, LAYER_PREFIX.sub("", name)]
    stems += [
        re.sub(r"ies$", "y", stems[1]),
        stems[1].removesuffix("s"),
        stems[1].removesuffix("es"),
    ]
    present = {column.lower(): column for column in columns}
    candidates = ["id", *(f"{stem}_id" for stem in stems)]
    return next(((present[it],) for it in candidates if it in present), ())


def key_sql(table: Table, columns: Sequence[str], dialect: Dialect) -> list[str]:
    """The key that the project tells, or else one found among the warehouse's `columns`."""
    known = [column_sql(table, name, dialect) for name in known_key(table)]
    return known or [dialect.quoted(name) for name in key_by_name(table, columns)]


def landmarks(columns: Sequence[str]) -> list[str]:
    """With no key, the first few ids still lead a reader to the record."""
    return sorted(list(filter(NAMES_SOMETHING.search, columns))[:MOST_LANDMARKS])


def extra_columns(table: Table) -> tuple[str, ...]:
    return _setting(table, "show")


def column_sql(table: Table, name: str, dialect: Dialect) -> str:
    """A name from the project's YAML, as dbt would write it into a test."""
    if re.fullmatch(r'"[^"]+"|`[^`]+`', name):
        return name
    documented = table.columns.get(name.lower())
    is_plain = re.fullmatch(dialect.plain_name, name)
    if is_plain and not (documented and documented.quoted):
        return name
    return dialect.quoted(documented.name if documented else name)


def _setting(table: Table, name: str) -> tuple[str, ...]:
    settings = table.meta.get("rowcall")
    value = settings.get(name) if isinstance(settings, dict) else None
    listed = value if isinstance(value, list) else str(value or "").split(",")
    return tuple(filter(None, (str(column).strip() for column in listed)))

"""The one way in which Rowcall reads data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rowcall.dialects import Dialect
from rowcall.project import Project
from rowcall.values import Row

KINDS = {
    "integer": r"u?(tiny|small|big|huge)?int(eger|\d+)?",
    "fraction": r"(big)?(numeric|decimal)|real|double( precision)?|float\d*",
    "text": r"varchar|text|string|character( varying)?|enum|citext",
    "date": r"date",
    "time": r"timestamp[\w ]*|datetime",
    "boolean": r"bool(ean)?",
    "uuid": r"uuid",
}


@dataclass(frozen=True)
class Field:
    name: str
    type: str = ""
    """In lower case and without its size; empty where the warehouse did not say."""
    is_zoned: bool = False
    """A timestamp that stands for an instant, and is shown in the session's time zone."""

    @property
    def kind(self) -> str:
        kinds = (kind for kind, pattern in KINDS.items() if re.fullmatch(pattern, self.type))
        return next(kinds, "other")


Fields = tuple[Field, ...]


def field_of(name: str, spelled_type: str, dialect: Dialect) -> Field:
    """What stands in a type's brackets is dropped: it may be data, as in an ENUM."""
    unsized = re.sub(r"(?s)\(.*\)|<.*>", "", spelled_type).lower()
    return Field(name, unsized, unsized in dialect.zoned_types)


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    bytes_billed: int | None = None


@dataclass(frozen=True)
class Refusal:
    """The warehouse's error. It may quote data, so it is masked like data."""

    message: str


class Warehouse(Protocol):
    def fetch(self, queries: Sequence[str]) -> list[Rows | Refusal]:
        """One answer for each query. A call can cost seconds, so ask for much at once."""

    def columns(self, relations: Sequence[str]) -> list[Fields | None]:
        """From metadata, for relations as compiled SQL spells them. None where unknown."""

    def compiled(self, project: Project, table_ids: Sequence[str]) -> list[str | None]:
        """The SQL of models, as dbt compiles it now. None where that fails or needs a query."""

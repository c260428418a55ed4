"""What is known of a table: guesses from a few rows, and what all of its rows say to them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from rowcall.warehouse import Field


@dataclass(frozen=True)
class Form:
    """How a column's values are written."""

    regex: str
    known_as: str = ""
    """A format for which there is a test of its own, such as `email`."""
    strftime: str = ""


@dataclass(frozen=True)
class Half:
    """One of the two random halves of the rows. Each is the other's held-out rows."""

    rows: int
    filled: int
    low: str | None = None
    high: str | None = None
    """The extremes, as text. For text, they are those of its length."""


@dataclass(frozen=True)
class ColumnProfile:
    field: Field
    role: str = "other"
    sensitive: bool = False
    secret: bool = False
    seen: tuple[str | None, ...] = ()
    """Its values in a few random rows, which are the same rows for every column."""
    form: Form | None = None
    halves: tuple[Half, ...] = ()
    counts: Mapping[str, int] | None = None
    """The rows of every value, where the values are few."""

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def values(self) -> list[str]:
        return [it for it in self.seen if it is not None]

    @property
    def rows(self) -> int:
        return sum(half.rows for half in self.halves)

    @property
    def filled(self) -> int:
        return sum(half.filled for half in self.halves)

    @property
    def measures_length(self) -> bool:
        return self.field.kind == "text" and self.role != "date"


@dataclass(frozen=True)
class Parent:
    """A column of another table that one of ours may refer to."""

    column: str
    table: str
    reference: str
    """The `ref()` or `source()` of that table."""
    relation: str
    key: str


@dataclass(frozen=True)
class Profile:
    rows: int
    """How many were read, which is fewer than `all_rows` in a sample."""
    all_rows: int
    columns: tuple[ColumnProfile, ...] = ()
    key: tuple[str, ...] = ()
    orders: Mapping[tuple[str, str], int] = field(default_factory=dict)
    """Pairs of dates of which the first is never the later, and how many rows have both."""
    parents: tuple[Parent, ...] = ()


def day_of(text: str | None, form: Form | None) -> datetime.date | None:
    """None for what Python's calendar lacks, such as `infinity`."""
    try:
        if form and form.strftime:
            return datetime.datetime.strptime(text or "", form.strftime).date()
        return None if not text or "BC" in text else datetime.date.fromisoformat(text[:10])
    except ValueError:
        return None

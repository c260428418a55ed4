from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from rowcall.analysis.roles import Role
from rowcall.dialects import Dialect
from rowcall.project import Table, Test
from rowcall.sql.carrying import Level, Term, bare
from rowcall.sql.expressions import Expression
from rowcall.sql.flatten import Flat
from rowcall.warehouse import Field, Fields


class Grain(Enum):
    """What one row of the evidence stands for."""

    RECORD = auto()
    """A record of each of the sources."""
    GROUP = auto()
    """A group, or the whole table, whose aggregate breaks a rule."""
    ITSELF = auto()
    """All that there is to it: a column's name, or a whole row of a table outside the project."""
    UNKNOWN = auto()
    """Other records could fail, and the row would look the same."""


@dataclass(frozen=True)
class Source:
    """A table of the project, at one place in the query."""

    origin: int
    table: Table
    relation: str
    """As the query spells it, which under --defer is not as the project does."""
    fields: Fields | None
    optional: bool = False


@dataclass(frozen=True)
class Output:
    term: Term
    name: str
    """As SQL."""
    role: Role = Role.CONTEXT
    shown: bool = True
    compared: bool = False
    """A failure is the same only while this is."""


@dataclass(frozen=True)
class Limits:
    """What an aggregate's observed value should lie within, unless its row has the limits."""

    judged: Term
    low: object = None
    high: object = None


@dataclass(frozen=True)
class GroupKey:
    term: Term
    label: str
    """Its name in a stored file."""
    source: Source | None = None
    column: str | None = None
    """Where it is plainly a column of that source."""
    is_judged: bool = False


@dataclass(frozen=True)
class Groups:
    """What a test groups, and by what."""

    ctes: str
    rows: str
    """A FROM clause."""
    keys: tuple[GroupKey, ...]

    @classmethod
    def of(
        cls,
        ctes: str,
        rows: str,
        keys: Mapping[Term, tuple[Source | None, str | None]],
        conditions: Iterable[Expression] = (),
    ) -> "Groups":
        columns = [column for _, column in keys.values()]
        judged = {it.names[-1].lower() for part in conditions for it in part.references}
        found = (
            GroupKey(
                term,
                column if column and columns.count(column) == 1 else f"#{position}",
                source if column else None,
                column,
                not judged.isdisjoint([bare(term.name), bare(column or term.name)]),
            )
            for position, (term, (source, column)) in enumerate(keys.items())
        )
        return cls(ctes, rows, tuple(found))


class Selector(Protocol):
    """Rewrites the test's query to give other columns for the same failures."""

    def column(self, source: Source, real: Field) -> Term | None:
        """None where the query cannot be made to return it."""

    def sql(self, outputs: Sequence[Output]) -> str: ...


@dataclass(frozen=True)
class Reading:
    """A test, and what is needed to read its SQL."""

    test: Test
    dialect: Dialect
    table_of: Callable[[str], Table | None]
    """By a relation as it is spelled, or by its last name."""
    fields_of: Callable[[Table], Fields | None]
    choosing: int = 0
    """So many of its first filters come from `where` or --since, and only choose what is tested."""

    def source(self, origin: int, relation: str, optional: bool = False) -> Source | None:
        table = self.table_of(relation)
        return Source(origin, table, relation, self.fields_of(table), optional) if table else None


@dataclass(frozen=True)
class Analysis:
    sql: str
    """The test's own."""
    grain: Grain
    selector: Selector | None = None
    """None where the query is run as it is."""
    flat: Flat | None = None
    """Where it reads one table."""
    has_records: bool = False
    """Its rows are made of records, whether or not these can be named."""
    sources: tuple[Source, ...] = ()
    outputs: tuple[Output, ...] = ()
    """What to show after the key."""
    closing: tuple[Output, ...] = ()
    """What to show last."""
    conditions: tuple[tuple[Term, ...], ...] = ()
    """The values that each of its conditions reads."""
    stands_in: Mapping[Term, Output] = field(default_factory=dict)
    """The columns of a union, by what each branch puts into them."""
    values: tuple[Term, ...] = ()
    """Where dbt's number counts distinct values rather than records, those values."""
    finds_duplicates: bool = False
    limits: Limits | None = None
    returned: tuple[Term, ...] | None = None
    """The columns of the test's own result, unless that only counts the records."""
    as_written: bool = True
    """Nothing was taken off the query, such as a limit."""
    keeps_count: bool = True
    """The selector gives one row for each of the test's own."""
    keeps_number: bool = True
    """dbt's number counts what this query returns, and no more or less."""
    total: str | None = None
    """Counts the rows that the test looks at."""
    home: Source | None = None
    """Where rows are no records, the table that they are about."""
    groups: Groups | None = None
    first_reading: "Analysis | None" = None
    """Where format 1 took the test for one over a single table, that analysis."""
    ctes: str = ""
    """The WITH clause of the ephemeral models."""
    refusal: str = "anonymous"
    """The remark that says why a row of unknown grain cannot be known."""
    top: Level | None = None
    """Of a query that is not flat, its outermost SELECT."""

    @property
    def placeholder(self) -> Output:
        """For a query that has nothing else to return."""
        return Output(Term("one", "1", "failing_row", level=self.top), "failing_row")

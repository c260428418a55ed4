from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Literal

from rowcall.analysis.roles import Role
from rowcall.run import Remark, Result
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Row

# dbt_utils.union_relations fills it with a relation, whose schema is each target's own.
SOURCE_RELATION = "_dbt_source_relation"
# A row's trace has a word for each of its tables: a hash by which to find its record, after SHARED
# if another record could have the same; or else one of the other two.
SHARED, NO_HASH, NO_RECORD = "~", "-", "."

LeftOut = Literal["", "changing", "personal", "unreturned"]
Placed = tuple[tuple[int, str], ...]
"""Columns, each with its position and its name."""
Layout = tuple[int, ...] | None
"""The positions of the columns that name one row's record. None where nothing does."""


def is_sure(trace: str) -> bool:
    """Whether no other row could have this trace."""
    return SHARED not in trace and NO_HASH not in trace and bool(trace.strip(f"{NO_RECORD} "))


@dataclass(frozen=True)
class Column:
    name: str
    role: Role = Role.CONTEXT
    sensitivity: Sensitivity = Sensitivity.ORDINARY
    shown: bool = True
    compared: bool = False
    """A failure is the same only while this is."""
    label: str = ""
    """Its name in a fingerprint, which no alias or warehouse changes."""
    by_subject: Mapping[str, Sensitivity] | None = None
    """In a diff of two tables each row is about another column, which `Evidence.subject` names."""


@dataclass(frozen=True)
class Naming:
    """How the records of one table are told apart. A row takes the first of these that names it."""

    table: str
    key: tuple[str, ...] = ()
    steady: tuple[str, ...] | None = None
    """The columns that stay the same from load to load. None where no row needed them."""
    changing: tuple[str, ...] = ()
    """The rest of the row."""
    left_out: LeftOut = ""
    """What `steady` lacks of the whole row, and so has to be proven needless."""


@dataclass(frozen=True)
class Scheme:
    """What goes into a test's fingerprints. It is stored, so that a later run does the same."""

    namings: tuple[Naming, ...] = ()
    masks: tuple[tuple[str, Sensitivity], ...] = ()
    """By label, the compared columns that are anything but ordinary."""


@dataclass(frozen=True)
class Identity:
    """The fetched rows under one scheme."""

    scheme: Scheme
    layouts: Sequence[Layout]
    refusal: str = "anonymous"
    """The remark that says why a row has no layout."""
    checksum: str | None = None
    """Of all the rows, where they are too many to fetch."""


@dataclass(frozen=True)
class FirstFormat:
    """How format 1 read the same rows."""

    readings: Sequence[tuple[Placed, Placed]] = ()
    """The columns of a row with a key, and of one without, for each key that it may have had."""
    key: tuple[int, ...] = ()
    proven: Sequence[bool] = ()
    """For each row, whether those columns name its record."""
    checksum: str | None = None
    unit: str = "results"


@dataclass(frozen=True)
class Recorded:
    """What a baseline and a history hold of a test, as far as it decides what to fetch."""

    schemes: tuple[Scheme, ...] = ()
    first_format: bool = False


@dataclass(frozen=True)
class Inquiry:
    """After the records of rows that were recorded, and no longer fail."""

    result: Result
    namings: tuple[Naming, ...] | None
    """None where format 1 did not say which tables they are in."""
    hashes: Sequence[Set[str]]
    """For each of those tables."""


@dataclass(frozen=True)
class TableNow:
    name: str
    size: int | None
    """None where the warehouse did not answer."""
    hashes: Set[str]
    """Those asked for that it still has."""


@dataclass(frozen=True)
class Aftermath:
    tables: tuple[TableNow, ...]
    failing: int | None
    """The rows that break the rule of a test that passes."""
    bytes_billed: int


@dataclass(frozen=True)
class Evidence:
    """What the warehouse shows of one failed test. It is raw until `masking` has seen it."""

    sql: str
    """Fetches all of the rows."""
    unit: str
    """What a row is to a reader: `records`, `groups`, or the `results` of any other query."""
    columns: tuple[Column, ...] = ()
    rows: tuple[Row, ...] = ()
    count: int | None = None
    """How many rows `sql` returns, where that is known."""
    total: int | None = None
    """How many records the test looked at."""
    counts_values: bool = False
    """dbt's number counts distinct values rather than records."""
    is_aggregate: bool = False
    limits: tuple[int, object, object] | None = None
    """The position of an aggregate's judged value, and its lowest and highest allowed."""
    subject: int | None = None
    masked: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    error: str | None = None
    """Why there are no rows, or only those of the test's own query."""
    bytes_billed: int | None = None
    is_outdated: bool = False
    """These are not the rows that the test failed on."""
    identities: tuple[Identity, ...] = ()
    """Only for a comparison: under today's scheme, and then under each recorded one."""
    first_format: FirstFormat | None = None
    traces: Sequence[str] = field(default=(), repr=False)
    """For each row, hashes by which the warehouse can later be asked for its records."""
    table_sizes: tuple[int | None, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def is_whole(self) -> bool:
        """Every record behind the failure is among `rows`."""
        return bool(self.columns) and not self.error and self.count == len(self.rows)

    def having(self, *roles: Role) -> list[int]:
        """The positions of the shown columns with these roles."""
        columns = enumerate(self.columns)
        return [position for position, column in columns if column.shown and column.role in roles]

    def tested(self, name: str | None) -> list[int]:
        """The positions of the offending values, for a test of the column `name`."""
        observed, own = self.having(Role.OBSERVED), (name or "").lower()
        named = [
            n for n in self.having(*Role) if n in observed or self.columns[n].name.lower() == own
        ]
        key = self.having(Role.KEY)
        bad_key = [position for position in key if self.columns[position].compared]
        # A test with no condition fails on whatever it returns.
        rest = self.having(Role.GROUP, Role.CONTEXT)
        return named or self.having(Role.OFFENDING) or bad_key or rest or key

    def levels(self, position: int) -> Iterable[Sensitivity]:
        """Of each cell of a column."""
        column = self.columns[position]
        if column.by_subject is None or self.subject is None:
            return [column.sensitivity] * len(self.rows)
        return [column.by_subject[str(row[self.subject])] for row in self.rows]

    def to_show(self, positions: Iterable[int]) -> "Evidence":
        """These rows, without the columns that were only fetched to compare them."""
        kept = self.having(*Role)
        rows = (self.rows[position] for position in positions)
        return replace(
            self,
            columns=tuple(self.columns[position] for position in kept),
            rows=tuple(tuple(row[position] for position in kept) for row in rows),
        )

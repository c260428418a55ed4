"""What Rowcall knows of a dbt project: its tables, its tests and who owns them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rowcall.dialects import Dialect, dialect_for

ColumnTypes = Mapping[str, Mapping[str, str]]
"""For each table's unique id, its columns' names and types, in the warehouse's order."""


@dataclass(frozen=True)
class Column:
    name: str
    description: str = ""
    data_type: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    has_policy_tag: bool = False
    quoted: bool = False
    terms: tuple[str, ...] = ()
    """The docs blocks that its description uses."""

    @property
    def label(self) -> str:
        """What the people who own the data call it."""
        return " ".join(str(self.meta.get("label") or "").split())


@dataclass(frozen=True)
class Table:
    """A model, source, seed or snapshot."""

    unique_id: str
    kind: str
    name: str
    """As readers know it: a source is `source.table`."""
    package: str = ""
    relation: str | None = None
    """As compiled SQL spells it: an ephemeral model is the name of its CTE."""
    materialized: str | None = None
    description: str = ""
    owner: str | None = None
    tags: tuple[str, ...] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)
    """The documented columns, by lower-case name."""
    primary_key: tuple[str, ...] = ()
    """A guess from its tests, filtered ones too. Records are named by `evidence.keys`."""
    configured_key: tuple[str, ...] = ()
    """A snapshot's, or that of a primary-key constraint."""
    parents: tuple[str, ...] = ()
    file: str | None = None
    properties_file: str | None = None
    version: str | None = None
    event_time: str | None = None
    has_freshness_rule: bool = False
    group: str | None = None
    terms: tuple[str, ...] = ()
    code: str = ""
    """As written: SQL with Jinja, or Python."""
    compiled_code: str = ""
    post_hooks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Test:
    """A generic, singular or unit test."""

    unique_id: str
    kind: str
    name: str
    package: str = ""
    has_own_name: bool = True
    """False where dbt made the name up from the arguments."""
    generic: str | None = None
    namespace: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    table: str | None = None
    column: str | None = None
    parents: tuple[str, ...] = ()
    description: str = ""
    owner: str | None = None
    tags: tuple[str, ...] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)
    file: str | None = None
    where: str | None = None
    counts_results: bool = True
    """False under a `limit` or a `fail_calc`, where dbt's number is not the number of results."""
    fails_on_any: bool = True
    """False under a threshold, below which a test passes with rows that dbt does not count."""
    uses_library: bool = False
    """Its SQL comes from Rowcall's dbt package, whose names for returned columns are fixed."""
    code: str = ""


@dataclass(frozen=True)
class Macro:
    package: str
    code: str


@dataclass(frozen=True)
class Exposure:
    unique_id: str
    name: str
    kind: str
    description: str
    owner: str | None
    url: str | None
    parents: tuple[str, ...]


@dataclass(frozen=True)
class Term:
    """A docs block."""

    unique_id: str
    name: str
    package: str
    text: str


@dataclass(frozen=True, eq=False)
class Project:
    name: str
    root: Path
    adapter: str = ""
    tables: Mapping[str, Table] = field(default_factory=dict)
    tests: Mapping[str, Test] = field(default_factory=dict)
    exposures: Mapping[str, Exposure] = field(default_factory=dict)
    terms: Mapping[str, Term] = field(default_factory=dict)
    read_types: Callable[[], ColumnTypes | None] = field(default=dict, compare=False, repr=False)
    """Reads what `dbt docs generate` found, which only the page needs. None if it is damaged."""
    macros: Mapping[str, list[Macro]] = field(default_factory=dict, repr=False)
    """By name, the project's own first. Those of dbt itself are left out."""
    read_last_run: Callable[[Table], str | None] = field(default=lambda table: None, repr=False)
    """Reads the SQL with which dbt last built a model on this machine."""
    read_vars: Callable[[], Mapping[str, Any]] = field(default=dict, repr=False)
    """Reads the vars of dbt_project.yml or vars.yml, as written."""

    @property
    def dialect(self) -> Dialect:
        return dialect_for(self.adapter)

    def lineage(self, unique_ids: Iterable[str]) -> Iterator[Table]:
        """These tables and all that they are built from, the nearest first."""
        queue = list(dict.fromkeys(unique_ids))
        seen = set(queue)
        for unique_id in queue:
            if table := self.tables.get(unique_id):
                yield table
                queue.extend(parent for parent in table.parents if parent not in seen)
                seen.update(table.parents)

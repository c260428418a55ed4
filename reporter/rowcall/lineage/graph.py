"""The columns of a project's tables, and what each is made from. It is read on demand."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from rowcall.dialects import reserved_words
from rowcall.lineage.hooks import writes_to
from rowcall.lineage.macros import WORD, calls_for_rows, words_behind
from rowcall.lineage.model import (
    ANY_PARENT,
    NO_TABLE,
    SAME_NAME,
    UNRESOLVED,
    WHOLE_ROW,
    Input,
    Origin,
    Output,
    Relation,
    Step,
    merged,
    origin_in,
)
from rowcall.project import Project, Table
from rowcall.warehouse import Fields, Warehouse, field_of

if TYPE_CHECKING:
    from rowcall.lineage.versions import Template

# A model with none of these words, in itself or its macros, need not be parsed for `reads_clock`.
CLOCK_WORD = re.compile(
    r"(?i)(current|local|clock|statement|transaction|utc)_?(date|time|now)|get_?current|uuid"
    r"|^(now|today|age|rand(om)?|getdate|sysdate|timeofday|run_started_at|invocation_id)$"
)
PLAIN_RELATION = re.compile(r"""(?:"[^"]*"|`[^`]*`|[\w.$*-])+""")
CREATED_AS = re.compile(r"(?is)\bcreate\b[^;]*?\b(?:table|view)\b.*?\bas\s*\((.*)\)\s*;\s*$")
Fact = TypeVar("Fact")


class ColumnGraph:
    def __init__(self, project: Project, warehouse: Warehouse) -> None:
        self._project, self._warehouse = project, warehouse
        self.lock = threading.RLock()
        """During a build, dbt's worker threads ask."""
        self._loaded: dict[str, Table] = {}
        self._fields: dict[str, Fields | None] = {}
        self._templates: dict[str, Template] = {}
        self._compiled: dict[str, str | None] = {}
        self._versions: dict[str, Sequence[Relation]] = {}
        self._mentions_clock: dict[str, bool] = {}

    def load(self, table_ids: Iterable[str]) -> None:
        """Asks at once for the columns of these tables and of all that they are built from."""
        with self.lock:
            wanted = [key for key in table_ids if key not in self._loaded]
            new = [t for t in self._project.lineage(wanted) if t.unique_id not in self._loaded]
            stored = {t.unique_id: t.relation for t in new if t.relation and not _is_ephemeral(t)}
            if stored:
                found = self._warehouse.columns(list(stored.values()))
                self._fields.update(zip(stored, found, strict=True))
            self._loaded.update((table.unique_id, table) for table in new)
            self._fields.update((table.unique_id, None) for table in new if not table.relation)

    def fields(self, table_id: str) -> Fields | None:
        """The real columns. Those of an ephemeral model are worked out from its SQL."""
        with self.lock:
            self.load([table_id])
            if table_id not in self._fields and table_id in self._loaded:
                upstream_first(self._project, table_id, self._fields, self._derived_fields)
            return self._fields.get(table_id)

    def origin(self, table_id: str, column: str) -> Origin:
        """One step up: the columns of the table's parents that make this one."""
        table = self._project.tables[table_id]
        origin = self._origin(table, column)
        # An incremental model can read its own columns.
        waiting = [source for source in origin.inputs if source.table == table_id]
        for source in waiting:
            is_row = source.column == WHOLE_ROW
            more = (
                origin_in(ANY_PARENT, WHOLE_ROW) if is_row else self._origin(table, source.column)
            )
            waiting += (new for new in more.inputs - origin.inputs if new.table == table_id)
            origin = merged([origin, more])
        return replace(origin, inputs=origin.inputs.difference(waiting)) if waiting else origin

    def columns(self, table_id: str) -> Relation:
        """The table as a query sees it: each column has itself as its input."""
        if fields := self.fields(table_id):
            outputs = (Output(f.name, origin_in(table_id, f.name, f.type)) for f in fields)
            return Relation(tuple(outputs))
        return Relation(others=origin_in(table_id, SAME_NAME))

    def query(
        self, sql: str, parents: Sequence[str], queried: Origin
    ) -> tuple[Relation, Mapping[str, list[Origin]]]:
        """What it returns; and by lower-case name, the columns of all its parts."""
        from rowcall.lineage.queries import Reader

        reader = Reader(self._project.dialect, partial(self._table_named, parents=parents), queried)
        return reader.read(self._with_plain_names(sql, parents)), reader.inner

    def queried_by(self, code: str, parents: Sequence[str], arguments: str = "") -> Origin:
        """What the queries that run while this code is compiled can return."""
        if not calls_for_rows(code, self._project):
            return Origin()
        from rowcall.lineage.tags import Tags

        return self._named_in(f"{Tags(code, self._project).asked()} {arguments}", parents)

    def _named_in(self, text: str, table_ids: Sequence[str]) -> Origin:
        """SQL that is only pieced together at run time can read any column that it names."""
        words = set(WORD.findall(re.sub(r"--.*", "", text).lower()))
        inputs, known = set(), set(reserved_words())
        for table in filter(None, map(self._project.tables.get, table_ids)):
            columns = {field.name.lower() for field in self.fields(table.unique_id) or ()}
            inputs |= {Input(table.unique_id, name) for name in columns & words}
            known |= {*columns, *WORD.findall(table.name.lower())}
            if re.search(r"(?i)(select|distinct|[,.])\s*\*", text):
                inputs.add(Input(table.unique_id, WHOLE_ROW))
        return Origin(inputs=frozenset(inputs | {Input(NO_TABLE, word) for word in words - known}))

    def reads_clock(self, table_id: str, column: str) -> bool:
        """Whether it is computed from the time or by chance, here or upstream."""
        waiting = [Input(table_id, column)]
        seen = set(waiting)
        for table, name in waiting:
            if table in self._project.tables and name != WHOLE_ROW and self._is_below_clock(table):
                origin = self.origin(table, name)
                if origin.reads_clock:
                    return True
                waiting += (origin.inputs | origin.conditions) - seen
                seen |= origin.inputs | origin.conditions
        return False

    def _is_below_clock(self, table_id: str) -> bool:
        with self.lock:
            done = self._mentions_clock
            return upstream_first(self._project, table_id, done, self._may_read_clock)

    def _may_read_clock(self, table: Table) -> bool:
        return any(map(self._mentions_clock.get, table.parents)) or any(
            map(CLOCK_WORD.search, words_behind(table.code, self._project))
        )

    def _origin(self, table: Table, column: str) -> Origin:
        known = (*table.parents, table.unique_id)
        written = (
            origin_in(ANY_PARENT, column) if text is None else self._named_in(text, known)
            for text in writes_to(table, column, self._project)
        )
        return merged([self._as_built(table, column), *written], Step.SOURCE)

    def _as_built(self, table: Table, column: str) -> Origin:
        if not table.code:
            found = [o for key in self._parents(table) for o in self.columns(key).find(column)]
            return merged(found) if found else Origin(Step.SOURCE)
        found = [origin for version in self._versions_of(table) for origin in version.find(column)]
        if not found and table.kind == "snapshot":
            return self._snapshot_column(table, column)
        return merged(found) if found else origin_in(ANY_PARENT, column)

    def _snapshot_column(self, table: Table, column: str) -> Origin:
        """dbt adds times, a flag, and a hash of the key."""
        is_start = column.lower() in map(str.lower, table.configured_key[-1:])  # Perhaps renamed.
        if is_start or re.fullmatch("(?i)dbt_(valid_from|valid_to|updated_at|is_deleted)", column):
            return Origin()
        versions, key = self._versions_of(table), table.primary_key[:-1]
        hashed = [origin for name in key for version in versions for origin in version.find(name)]
        if hashed and column.lower() == "dbt_scd_id":
            return merged(hashed, Step.EXPRESSION)
        return origin_in(ANY_PARENT, column)

    def _derived_fields(self, table: Table) -> Fields | None:
        today = self._versions_of(table)[0] if table.code else UNRESOLVED
        if today.others or not all(name for name, _ in today.columns):
            return None
        dialect = self._project.dialect
        return tuple(field_of(name, origin.type, dialect) for name, origin in today.columns)

    def _versions_of(self, table: Table) -> Sequence[Relation]:
        """Today's first."""
        with self.lock:
            if table.unique_id not in self._versions:
                self.load([table.unique_id])
                texts = []
                if not _is_python(table):
                    texts = self._template(table).versions(self._compiled_sql(table))
                known = (*table.parents, table.unique_id)
                queried = self.queried_by(table.code, table.parents)
                read = [self.query(sql, known, queried)[0] for sql in texts]
                self._versions[table.unique_id] = [
                    *(read or [UNRESOLVED]),
                    *self._last_run(table, texts),
                ]
            return self._versions[table.unique_id]

    def _last_run(self, table: Table, versions: Sequence[str]) -> list[Relation]:
        """A model that has been edited since still holds what it was built with."""
        found = CREATED_AS.search(self._project.read_last_run(table) or "")
        if found is None or found[1].split() in map(str.split, versions):
            return []
        built, _ = self.query(found[1], (*table.parents, table.unique_id), Origin())
        # It may be stale or unreadable, so it only adds to columns that it names.
        return [Relation(built.columns)]

    def _template(self, table: Table) -> "Template":
        from rowcall.lineage.versions import Template

        if table.unique_id not in self._templates:
            has_vars = not words_behind(table.code, self._project).isdisjoint(("var", "env_var"))
            columns = self._names_near(table) if has_vars else set()
            self._templates[table.unique_id] = Template(table, self._project, columns)
        return self._templates[table.unique_id]

    def _names_near(self, table: Table) -> set[str]:
        """Its aliases and its parents' columns. Those of an ephemeral model would take dbt."""
        found: set[str] = set()
        waiting = [table]
        for one in waiting:
            found.update(re.findall(r"\bas\s+(\w+)", one.code.lower()))
            for parent in (self._project.tables[key] for key in self._parents(one)):
                if not _is_ephemeral(parent):
                    found.update(f.name.lower() for f in self._fields.get(parent.unique_id) or ())
                elif parent not in waiting:
                    waiting.append(parent)
        return found

    def _compiled_sql(self, table: Table) -> str | None:
        """A call of dbt can cost seconds, so the first one is for every loaded model."""
        if table.unique_id not in self._compiled and self._needs_dbt(table):
            waiting = (t for key, t in self._loaded.items() if key not in self._compiled)
            keys = [other.unique_id for other in waiting if self._needs_dbt(other)]
            compiled = self._warehouse.compiled(self._project, keys)
            self._compiled.update(zip(keys, compiled, strict=True))
        return self._compiled.get(table.unique_id) or table.compiled_code or None

    def _needs_dbt(self, table: Table) -> bool:
        is_sql = bool(table.code) and not _is_python(table)
        return is_sql and not table.compiled_code and self._template(table).needs_dbt

    def _table_named(self, name: str, parents: Sequence[str]) -> Relation | None:
        candidates = self._by_last_name.get(name.rpartition(".")[2], {})
        keys = [key for key, full in candidates.items() if f".{full}".endswith(f".{name}")]
        # Under --defer, a parent is read from another schema.
        keys = [key for key in keys if key in parents] or keys
        keys = keys or [key for key in candidates if key in parents]
        if len(keys) > 1:
            return Relation(others=merged(origin_in(key, SAME_NAME) for key in keys))
        return self.columns(keys[0]) if keys else None

    @cached_property
    def _by_last_name(self) -> Mapping[str, Mapping[str, str]]:
        found: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for key, table in self._project.tables.items():
            name = _plain_name(table)
            found[name.rpartition(".")[2]][key] = name
        return found

    def _with_plain_names(self, sql: str, parents: Sequence[str]) -> str:
        """A DuckDB source can be a file's name or a call, such as `read_csv(..)`."""
        for table in filter(None, map(self._project.tables.get, parents)):
            if table.relation and not PLAIN_RELATION.fullmatch(table.relation):
                sql = sql.replace(table.relation, _plain_name(table))
        return sql

    def _parents(self, table: Table) -> list[str]:
        return [parent for parent in table.parents if parent in self._project.tables]


def upstream_first(
    project: Project, table_id: str, done: dict[str, Fact], work_out: Callable[[Table], Fact]
) -> Fact:
    """Fills `done` for a table and those above it. Recursion would overflow on a long chain."""
    waiting, entered = [table_id], set()
    while waiting:
        table = project.tables[waiting[-1]]
        if table.unique_id in done:
            waiting.pop()
        elif table.unique_id in entered:
            done[table.unique_id] = work_out(table)
        else:
            entered.add(table.unique_id)
            waiting += (
                key for key in table.parents if key in project.tables and key not in entered
            )
    return done[table_id]


def _plain_name(table: Table) -> str:
    if table.relation and not PLAIN_RELATION.fullmatch(table.relation):
        return re.sub(r"\W", "_", table.unique_id).lower()
    return re.sub('["`]', "", table.relation or table.name).lower()


def _is_ephemeral(table: Table) -> bool:
    return table.materialized == "ephemeral"


def _is_python(table: Table) -> bool:
    return (table.file or "").endswith(".py")

"""A parsed project, its warehouse, and the edits to its files that are not yet written."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rowcall.authoring import install, library
from rowcall.authoring.columns import fields_of
from rowcall.authoring.editing.changes import Changes
from rowcall.authoring.names import nearest
from rowcall.authoring.project_file import nests_arguments
from rowcall.authoring.properties import Properties
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.session import Session, open_session
from rowcall.errors import RowcallError
from rowcall.lineage.graph import ColumnGraph
from rowcall.masking.errors import marked, warehouse_error
from rowcall.project import Table
from rowcall.warehouse import Field, Fields, Refusal


class Workspace:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.changes = Changes(session.options.project_root)
        self.project = session.parse()

    @cached_property
    def tests(self) -> Mapping[str, library.Signature]:
        return library.all_tests(self.session.test_macros(), self.project.name)

    def table(self, name: str) -> Table:
        found = self.tables([name])
        if len(found) > 1:
            names = ", ".join(it.name for it in found[:12])
            raise RowcallError(f"`{name}` stands for several tables: {names}. Name one.")
        return found[0]

    def tables(self, selectors: Sequence[str]) -> list[Table]:
        """By name, as `source.table` or `model.v2` where need be, or by dbt's selectors."""
        own = {k: it for k, it in self.project.tables.items() if it.package == self.project.name}
        found: dict[str, Table] = {}
        for selector in selectors:
            chosen = _by_name(selector, list(own.values())) or [
                own[it] for it in self.session.select([selector]) if it in own
            ]
            if not chosen:
                raise RowcallError(
                    f"`{selector}` is no model, seed, snapshot or source of this project. "
                    + nearest(selector, [it.name for it in own.values()])
                )
            found |= {it.unique_id: it for it in chosen}
        return list(found.values())

    def source_of(self, table: Table) -> str:
        """What to put after `from`."""
        if table.materialized != "ephemeral":
            return table.relation or ""
        _, compiled = self.session.compile([table.name.removesuffix(f".v{table.version}")])
        return f"(\n{compiled[table.unique_id]}\n) as rowcall_model"

    def built_fields(self, table: Table, source: str, graph: ColumnGraph) -> Fields | Refusal:
        if table.materialized == "ephemeral":
            return fields_of(source, self.session, self.project.dialect)
        if fields := graph.fields(table.unique_id):
            return fields
        # Only a query tells why: the table may be missing, or the warehouse out of reach.
        [answer] = self.session.fetch([f"select 1 as one from {source} limit 0"])
        return answer if isinstance(answer, Refusal) else Refusal("Its columns are not listed.")

    def fields(self, table: Table) -> tuple[Field, ...]:
        """The warehouse's columns. For a table that is not built yet, the documented ones."""
        found = self.built_fields(
            table, self.source_of(table), ColumnGraph(self.project, self.session)
        )
        if not isinstance(found, Refusal):
            return found
        if not table.columns:
            raise unreadable(table, found)
        return tuple(Field(it.name) for it in table.columns.values())

    def properties(self, table: Table) -> Properties:
        return Properties(self.changes, self.project, table, nests_arguments(self.session.options))

    def save(self) -> list[str]:
        """Writes the edits, takes them back if dbt refuses them, and says what it did."""
        paths = self.changes.paths
        if not paths:
            return ["Nothing to change."]
        said = []
        uses_ours = any(b"rowcall." in (self.changes.read(it) or b"") for it in paths)
        if uses_ours and not install.is_installed(self.session.options):
            said = install.install(self.session.options)
        self.changes.write()
        try:
            self.project = self.session.parse()
        except RowcallError as error:
            self.changes.undo()
            raise RowcallError(f"the edit was taken back, because with it {error}") from error
        said += [f"Wrote {self.changes.name(path)}." for path in paths]
        self.changes = Changes(self.changes.root)
        return said


@contextlib.contextmanager
def open_workspace(options: DbtOptions, dbt: str | None) -> Iterator[Workspace]:
    with open_session(options, dbt) as session:
        yield Workspace(session)


def unreadable(table: Table, refusal: Refusal, sql: str = "") -> RowcallError:
    """The warehouse's error may quote data. Only words that we sent to it are shown."""
    hidden = warehouse_error(refusal.message, f"{table.name} {table.relation} {sql}")
    message = marked(refusal.message, hidden)
    return RowcallError(
        f"cannot read {table.name}. Check that it is built, and any --where.\n{message}"
    )


def _by_name(name: str, tables: Sequence[Table]) -> list[Table]:
    wanted = name.removeprefix("source:")
    exact = [it for it in tables if it.name == wanted and (wanted == name or it.kind == "source")]
    sources = [it for it in tables if it.kind == "source" and it.name.partition(".")[2] == name]
    versions = [it for it in tables if it.name == f"{name}.v{it.version}"]
    return exact or versions or sources

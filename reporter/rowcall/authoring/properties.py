"""One table's tests, where its YAML declares them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rowcall.authoring import expectation, jinja_text
from rowcall.authoring.editing.changes import Changes
from rowcall.authoring.editing.document import Document
from rowcall.authoring.editing.edits import Append, Drop, Edit, Put, difference
from rowcall.authoring.editing.spelling import Noted
from rowcall.authoring.editing.tree import Route
from rowcall.authoring.expectation import TEST_KEYS, Expectation
from rowcall.authoring.names import unquoted
from rowcall.errors import RowcallError
from rowcall.project import Project, Table

SECTIONS = ("models", "seeds", "snapshots")


@dataclass(frozen=True)
class Declared:
    route: Route
    expectation: Expectation


class Properties:
    def __init__(self, changes: Changes, project: Project, table: Table, nested: bool) -> None:
        """`nested` is false for a project that has switched the `arguments:` spelling off."""
        self._changes, self._table, self._nested = changes, table, nested
        self._dialect = project.dialect
        self._name = table.name.removesuffix(f".v{table.version}")
        self.path = self._file(project.root)

    @property
    def _document(self) -> Document:
        return self._changes.document(self.path, self._name)

    def declared(self) -> list[Declared]:
        found = []
        for holder, column in self._holders():
            for route in self._document.items((*holder, self._test_key(holder))):
                if read := expectation.read(self._item(route), column):
                    found.append(Declared(route, read))
        return found

    def change(self, changed: Mapping[Route, Expectation | None]) -> None:
        """Replaces declared tests by their routes. None removes one."""
        before = {it.route: it.expectation for it in self.declared()}
        taken = {it.identity for route, it in before.items() if route not in changed}
        edits: list[Edit] = []
        gone: defaultdict[Route, list[Route]] = defaultdict(list)
        for route, new in changed.items():
            if new is None:
                gone[route[:-1]].append(route)
                continue
            new = self._distinct(new, taken)
            item = expectation.respell(self._item(route), before[route], new, self._nested)
            edits += difference(route, self._document.at(route), self._rendered_at(route, item))
        for listed, routes in gone.items():
            # A version with no list at all would get the model's tests.
            is_whole = len(routes) == len(self._document.at(listed))
            inherits = listed[:-1] == self._version()
            edits += [Drop(listed)] if is_whole and not inherits else map(Drop, routes)
        self._changes.edit(self.path, self._name, edits)

    def add(self, expectations: Sequence[Expectation]) -> None:
        if not expectations:
            return
        entry = self._entry() or ()
        table_level = self._version() or entry
        taken = {it.expectation.identity for it in self.declared()}
        entries = {name.lower(): route for route, name in self._columns(entry)}
        homes = {it.column: self._home(it.column, entries) for it in expectations}
        lists: defaultdict[Route, list[Any]] = defaultdict(list)
        new_columns: defaultdict[str, list[Any]] = defaultdict(list)
        for it in expectations:
            home = homes[it.column]
            named = self._dialect.identifier(it.column) if it.column and home is None else None
            item = expectation.spell(self._distinct(it, taken), named, self._nested)
            listed = new_columns[it.column or ""] if home == () else lists[home or table_level]
            listed.append(Noted(self._rendered_at(table_level, item), it.comment))
        columns = [self._column_entry(name, items) for name, items in new_columns.items()]
        if not entry:
            parts = {"name": self._name, self._usual_test_key: lists[()], "columns": columns}
            self._add_entry({key: value for key, value in parts.items() if value})
            return
        edits = [self._extend(holder, self._test_key(holder), it) for holder, it in lists.items()]
        edits += [self._extend(entry, "columns", columns)] if columns else []
        self._changes.edit(self.path, self._name, edits)

    def _home(self, column: str | None, entries: Mapping[str, Route]) -> Route | None:
        """The column's entry; () for one to be made; None where the test goes on the table.

        It does where the entry is also another version's or, through an anchor, another table's.
        """
        entry = self._entry() or ()
        if column is None or self._version() or jinja_text.TAG.search(column):
            return None
        route = entries.get(column.lower())
        if route is None:
            has_own_list = not (entry and self._document.is_shared((*entry, "columns")))
            return () if has_own_list and not re.search('["`]', column) else None
        if self._document.is_shared((*route, self._test_key(route))):
            return None
        found, sql = self._document.at(route), self._dialect.identifier(column)
        is_quoted = found.get("quote") and found["name"] == column
        return (
            route if is_quoted or str(found["name"]) == sql or _is_same_bare(found, sql) else None
        )

    def _column_entry(self, name: str, items: list[Any]) -> dict[str, Any]:
        quote = {} if self._dialect.identifier(name) == name else {"quote": True}
        return {"name": name, **quote, self._usual_test_key: items}

    def _extend(self, holder: Route, key: str, items: list[Any]) -> Edit:
        if self._document.at((*holder, key)):
            return Append((*holder, key), items)
        if holder == self._version() and self._document.at((*holder, key)) is None:
            # A version's own list takes the place of the model's, whose tests must go on.
            entry = holder[:-2]
            inherited = self._document.at((*entry, self._test_key(entry))) or []
            items = [*jinja_text.deferred(inherited), *items]
        return Put((*holder, key), items)

    def _distinct(self, it: Expectation, taken: set[str]) -> Expectation:
        """Names a test that differs from another in its config alone."""
        if it.name is None and it.identity in taken:
            digest = hashlib.sha256(f"{it.identity}{it.config}{it.tags}".encode()).hexdigest()[:6]
            words = f"{self._table.name} {it.column or ''} {it.test.rpartition('.')[2]}"
            return replace(it, name=f"{'_'.join(re.findall(r'[A-Za-z0-9]+', words))[:56]}_{digest}")
        taken.add(it.identity)
        return it

    def _holders(self) -> Iterator[tuple[Route, str | None]]:
        entry, version = self._entry(), self._version()
        if entry is None:
            return
        has_own = version and self._document.at((*version, self._test_key(version))) is not None
        yield version if version and has_own else entry, None
        listed = (version and self._document.at((*version, "columns"))) or []
        rule = next((it for it in listed if "include" in it), {"include": "all"})
        for route, name in self._columns(entry):
            included = rule["include"] in ("all", "*") or name in rule["include"]
            if included and name not in rule.get("exclude", ()):
                yield route, name
        yield from self._columns(version or ())

    def _columns(self, holder: Route) -> Iterator[tuple[Route, str]]:
        for route in self._document.items((*holder, "columns")) if holder else ():
            if (name := self._document.at((*route, "name"))) is not None:
                yield route, unquoted(str(name))

    def _entry(self) -> Route | None:
        if self._table.kind != "source":
            return next(
                filter(None, (self._document.named((it,), self._name) for it in SECTIONS)), None
            )
        for source in self._document.items(
            ("sources",)
        ):  # One source can be declared in several parts.
            prefix = f"{self._document.at((*source, 'name'))}."
            if self._name.startswith(prefix) and (
                found := self._document.named((*source, "tables"), self._name.removeprefix(prefix))
            ):
                return found
        return None

    def _version(self) -> Route | None:
        entry, version = self._entry(), self._table.version
        return (
            self._document.named((*entry, "versions"), version, "v") if entry and version else None
        )

    def _add_entry(self, entry: Mapping[str, Any]) -> None:
        if self._table.properties_file:
            raise RowcallError(
                f"{self._changes.name(self.path)} has no entry named `{self._name}`. "
                "If its name is made with Jinja, write it out."
            )
        section = f"{self._table.kind}s"
        if self._document.data.get(section):
            self._changes.edit(self.path, self._name, [Append((section,), [entry])])
            return
        # At once, so that the next table finds the list.
        document = self._changes.document(self.path)
        version = [] if document.data else [Put(("version",), 2)]
        self._changes.keep(self.path, document.edited([*version, Put((section,), [entry])]))

    def _file(self, root: Path) -> Path:
        """For a table that has none, the file that describes its neighbours, or a new one."""
        if self._table.properties_file:
            return root / self._table.properties_file
        own, section = root / (self._table.file or ""), f"{self._table.kind}s"
        named_after = {it.stem for it in own.parent.iterdir() if it.suffix not in (".yml", ".yaml")}
        for path in sorted([*own.parent.glob("[!.]*.yml"), *own.parent.glob("[!.]*.yaml")]):
            is_general = path.stem not in named_after and path.name != "dbt_project.yml"
            if is_general and self._changes.document(path, self._name).data.get(section):
                return path
        return own.with_suffix(".yml")

    def _test_key(self, holder: Route) -> str:
        present = [key for key in TEST_KEYS if key in self._document.at(holder)]
        filled = [key for key in present if self._document.at((*holder, key))]
        return (filled or present or [self._usual_test_key])[0]

    @cached_property
    def _usual_test_key(self) -> str:
        text = self._document.text
        return "tests" if " tests:" in text and "data_tests:" not in text else "data_tests"

    def _item(self, route: Route) -> Any:
        item = self._document.at(route)
        return jinja_text.unwrapped(item) if "versions" in route else item

    def _rendered_at(self, route: Route, item: Any) -> Any:
        """dbt renders the tests of a version once more than any others."""
        return jinja_text.deferred(item) if "versions" in route else item


def _is_same_bare(entry: Mapping[str, Any], sql: str) -> bool:
    return (
        not entry.get("quote") and sql.isidentifier() and str(entry["name"]).lower() == sql.lower()
    )

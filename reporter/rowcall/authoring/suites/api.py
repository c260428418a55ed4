"""Suites from Python."""

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from rowcall import api
from rowcall.authoring import checking, membership
from rowcall.authoring.editing.spelling import bare
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.suites.picking import changed, matches, no_such, the_one
from rowcall.authoring.workspace import Workspace, open_workspace
from rowcall.errors import RowcallError
from rowcall.reporting.model import Report


class Suite:
    """The tests of one table that carry the tag `name`. Files change only in `save`.

    `options` are dbt's, such as `project_dir` and `target`, and `dbt` for another dbt program.
    """

    _members: list[tuple[Expectation | None, Expectation | None]]
    """Each test as it is saved and as it is now."""

    def __init__(self, name: str, model: str, **options: Any) -> None:
        self.name, self._options = membership.checked_name(name), options
        with self._open() as workspace:
            self._load(workspace, model)

    @property
    def model(self) -> str:
        return self._table.name

    def __iter__(self) -> Iterator[Expectation]:
        return iter([now for _, now in self._members if now])

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __contains__(self, expectation: object) -> bool:
        """Takes an `Expectation`, or a test's name."""
        if isinstance(expectation, str):
            return bool(self.find(expectation))
        try:
            return isinstance(expectation, Expectation) and self._checked(expectation) in list(self)
        except RowcallError:
            return expectation in list(self)

    def __repr__(self) -> str:
        return f"Suite({self.name!r}, {self.model!r}) with {len(self)} tests"

    def find(
        self, test: str | None = None, column: str | None = None, **arguments: Any
    ) -> list[Expectation]:
        return [it for it in self if matches(it, test, column, arguments)]

    def add(
        self,
        test: str | Expectation,
        column: str | None = None,
        config: Mapping[str, Any] | None = None,
        **arguments: Any,
    ) -> Expectation:
        """A test by its name, or a copy of an expectation, which may be another suite's."""
        given = Expectation(test) if isinstance(test, str) else test
        new = self._checked(changed(replace(given, name=None), column, config, arguments))
        if new not in list(self):
            self._members.append((None, new))
        return new

    def update(
        self,
        test: str | Expectation,
        column: str | None = None,
        config: Mapping[str, Any] | None = None,
        **arguments: Any,
    ) -> Expectation:
        """Sets these arguments, and takes away those that are None."""
        old = the_one(self._matching(test, column))
        new = self._checked(changed(old, None, config, arguments))
        self._members = [(saved, new if now == old else now) for saved, now in self._members]
        return new

    def remove(self, test: str | Expectation, column: str | None = None, **arguments: Any) -> None:
        old = the_one(self._matching(test, column, **arguments))
        self._members = [(saved, None if now == old else now) for saved, now in self._members]

    def copy(self, to: str | None = None, name: str | None = None) -> "Suite":
        """These tests for the table `to`, under another `name`, or both. It is not saved yet."""
        other = copy.copy(self)
        other.name = membership.checked_name(name or self.name)
        with self._open() as workspace:
            other._load(workspace, to or self.model)
        for it in self:
            other.add(it)
        return other

    def save(self) -> None:
        """Makes this object's changes to the files as they are now."""
        with self._open() as workspace:
            properties = workspace.properties(workspace.table(self.model))
            gone = [old for old, new in self._members if old and not new]
            membership.leave(properties, self.name, gone)
            kept = [(old, new) for old, new in self._members if old and new]
            membership.update(properties, self.name, kept)
            added = [new for old, new in self._members if new and not old]
            membership.join(properties, self.name, added)
            workspace.save()
            self._load(workspace, self.model)

    def validate(self, **options: Any) -> Report:
        """Runs the suite on its table. Takes the options of `rowcall.test`."""
        if any(old != new for old, new in self._members):
            raise RowcallError(f"suite {self.name} has unsaved changes. Call save() first.")
        with self._open() as workspace:
            tests = workspace.project.tests.values()
        own = [it for it in tests if self.name in it.tags and it.table == self._table.unique_id]
        if not own:
            raise RowcallError(f"suite {self.name} has no tests on {self.model}. Add one first.")
        # By name, as a table's selector would also pick other tables' tests that refer to it.
        names = [re.sub(r"\W", "?", it.name) for it in own]
        selectors = [f"tag:{self.name},resource_type:test,{name}" for name in names]
        return api.test(**{**self._options, **options, "select": selectors})

    def _open(self) -> AbstractContextManager[Workspace]:
        dbt_options, settings = api.split_options((), self._options)
        return open_workspace(dbt_options, settings.dbt)

    def _load(self, workspace: Workspace, model: str) -> None:
        self._table = workspace.table(model)
        self._known = (workspace.fields(self._table), workspace.tests, workspace.project)
        saved = membership.members(workspace.properties(self._table), self.name)
        self._members = [(it, it) for it in saved]

    def _checked(self, it: Expectation) -> Expectation:
        return checking.checked(it, self._table, *self._known)

    def _matching(
        self, test: str | Expectation, column: str | None, **arguments: Any
    ) -> list[Expectation]:
        if isinstance(test, str):
            found = self.find(test, column, **arguments)
        else:
            alike = self.find(test.test, test.column)
            wanted = bare([test.arguments, test.config])
            found = [it for it in alike if [it.arguments, it.config] == wanted]
        if not found:
            raise no_such(test if isinstance(test, str) else test.test, list(self))
        return found

"""What `rowcall suite` does. Edits are left in the workspace's changes."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rowcall.authoring import checking, membership
from rowcall.authoring.editing.spelling import flow
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.names import nearest
from rowcall.authoring.suites.picking import changed, matches, no_such, the_one
from rowcall.authoring.workspace import Workspace
from rowcall.errors import RowcallError
from rowcall.project import Project, Table, Test

Settings = Mapping[str, Any]


def by_name(project: Project) -> dict[str, list[Test]]:
    suites: defaultdict[str, list[Test]] = defaultdict(list)
    for test in project.tests.values():
        for tag in test.tags if test.package == project.name else ():
            suites[tag].append(test)
    return dict(sorted(suites.items()))


def table_names(project: Project, tests: Iterable[Test]) -> list[str]:
    return sorted({project.tables[it.table].name for it in tests if it.table})


def described(workspace: Workspace, name: str, model: str | None) -> list[tuple[str, ...]]:
    chosen = model and workspace.table(model).unique_id
    rows = []
    for it in _tests_of(workspace.project, name):
        settings = {**it.arguments, **({"where": it.where} if it.where else {})}
        settings.pop("column_name", None)
        if not chosen or it.table == chosen:
            rows.append(
                (
                    "".join(table_names(workspace.project, [it])),
                    it.column or "",
                    it.generic or it.name,
                    flow(settings)[1:-1],
                    ", ".join(tag for tag in it.tags if tag != name),
                )
            )
    return sorted(rows)


def add(
    workspace: Workspace,
    name: str,
    test: str,
    model: str | None,
    column: str | None,
    config: Settings,
    arguments: Settings,
) -> None:
    membership.checked_name(name)
    if model is None and name not in by_name(workspace.project):
        raise RowcallError(f"suite {name} is new. Name its table with --to MODEL.")
    table = _only_table(workspace, name, model, "--to")
    [new] = _checked(workspace, table, [changed(Expectation(test), column, config, arguments)])
    membership.join(workspace.properties(table), name, [new])


def update(
    workspace: Workspace,
    name: str,
    test: str,
    model: str | None,
    column: str | None,
    match: Settings,
    config: Settings,
    arguments: Settings,
) -> None:
    found = _fitting(workspace, name, test, model, column, match)
    table, old = found[0][0], the_one([it for _, it in found])
    [new] = _checked(workspace, table, [changed(old, None, config, arguments)])
    membership.update(workspace.properties(table), name, [(old, replace(new, column=old.column))])


def remove(
    workspace: Workspace,
    name: str,
    test: str | None,
    model: str | None,
    column: str | None,
    match: Settings,
    every: bool,
) -> int:
    if test is None and not every:
        raise RowcallError(f"name the test to take out of {name}, or add --all for all of them.")
    found = _fitting(workspace, name, test, model, column, match)
    if not every:
        the_one([it for _, it in found])
    for table, pairs in itertools.groupby(found, key=lambda pair: pair[0]):
        membership.leave(workspace.properties(table), name, [it for _, it in pairs])
    return len(found)


def copy(
    workspace: Workspace, name: str, origin: str | None, to: str | None, new_name: str | None
) -> int:
    source = _only_table(workspace, name, origin, "--from")
    target = workspace.table(to) if to else source
    # A test's own name belongs to its table.
    tests = [
        replace(it, name=None) for _, it in _fitting(workspace, name, None, source.name, None, {})
    ]
    copies = _checked(workspace, target, tests)
    membership.join(workspace.properties(target), membership.checked_name(new_name or name), copies)
    return len(copies)


def _tests_of(project: Project, name: str) -> list[Test]:
    suites = by_name(project)
    if name not in suites:
        raise RowcallError(f"there is no suite `{name}`. {nearest(name, suites)}")
    return suites[name]


def _tables(workspace: Workspace, name: str, model: str | None) -> list[Table]:
    if model:
        return [workspace.table(model)]
    project = workspace.project
    ids = {it.table for it in _tests_of(project, name) if it.table and it.kind == "generic"}
    return [project.tables[it] for it in sorted(ids)]


def _only_table(workspace: Workspace, name: str, model: str | None, option: str) -> Table:
    tables = _tables(workspace, name, model)
    if len(tables) != 1:
        raise RowcallError(f"suite {name} is on {len(tables)} tables. Name one with {option}.")
    return tables[0]


def _fitting(
    workspace: Workspace,
    name: str,
    test: str | None,
    model: str | None,
    column: str | None,
    match: Settings,
) -> list[tuple[Table, Expectation]]:
    _tests_of(workspace.project, name)
    present = [
        (table, it)
        for table in _tables(workspace, name, model)
        for it in membership.members(workspace.properties(table), name)
    ]
    if not present:
        raise RowcallError(
            f"no test{f' of {model}' if model else ''} has the tag {name} in its own YAML. "
            f"See `rowcall suite show {name}`."
        )
    if not (found := [pair for pair in present if matches(pair[1], test, column, match)]):
        raise no_such(test, [it for _, it in present])
    return found


def _checked(workspace: Workspace, table: Table, tests: list[Expectation]) -> list[Expectation]:
    fields = workspace.fields(table)
    return [checking.checked(it, table, fields, workspace.tests, workspace.project) for it in tests]

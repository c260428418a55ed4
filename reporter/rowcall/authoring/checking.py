"""Refuses a wrong test name, argument or column before anything is written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rowcall.authoring.expectation import CONFIG_KEYS, Expectation
from rowcall.authoring.library import OURS, Signature
from rowcall.authoring.names import nearest, unquoted
from rowcall.errors import RowcallError
from rowcall.project import Project, Table
from rowcall.warehouse import Field

# Arguments that name columns of the table under test, in dbt's, dbt-utils' and our tests.
COLUMN_ARGUMENTS = re.compile(
    r"column_[AB]|column_list|(sort|start|end|timestamp)_column|date_col(umn_name)?"
    r"|group_by(_columns)?|combination_of_columns"
)
A_NAME = re.compile(r'[^\W\d]\w*|"[^"]+"|`[^`]+`')
REFERENCE = re.compile(r"""\s*(?:\{\{\s*)?(ref|source)\(\s*['"](.+?)['"](?:, *['"](.+?)['"])?""")


def signature_of(test: str, tests: Mapping[str, Signature]) -> Signature:
    """Our tests can be named without their package."""
    if found := tests.get(test) or tests.get(f"{OURS}.{test}"):
        return found
    names = [it.removeprefix(f"{OURS}.") for it in tests]
    raise RowcallError(
        f"there is no test `{test}`. {nearest(test.removeprefix(f'{OURS}.'), names)}"
    )


def column_named(name: str, table: Table, fields: Sequence[Field]) -> str:
    """As the warehouse spells it."""
    names = [it.name for it in fields]
    found = [it for it in names if it == name] or [it for it in names if it.lower() == name.lower()]
    if not found:
        raise RowcallError(f"{table.name} has no column `{name}`. {nearest(name, names)}")
    return found[0]


def checked(
    it: Expectation,
    table: Table,
    fields: Sequence[Field],
    tests: Mapping[str, Signature],
    project: Project,
) -> Expectation:
    """With the test's full name and the column's true spelling."""
    signature = signature_of(it.test, tests)
    _check_arguments(it, signature)
    for key in it.config:
        if key not in (*CONFIG_KEYS, "group"):
            raise RowcallError(f"a test has no config `{key}`. {nearest(key, CONFIG_KEYS)}")
    # A test of which columns there are may well name one that is not there.
    if "table_columns" not in signature.name:
        for key, value in it.arguments.items():
            for name in _texts(value) if COLUMN_ARGUMENTS.fullmatch(key) else ():
                if A_NAME.fullmatch(name):
                    column_named(unquoted(name), table, fields)
    for text in _texts(list(it.arguments.values())):
        _check_reference(text, project)
    column = it.column and column_named(it.column, table, fields)
    return replace(it, test=signature.name, column=column)


def _check_arguments(it: Expectation, signature: Signature) -> None:
    known = [name for name in signature.arguments if name != "column_name"]
    for key in it.arguments:
        if key not in known and not signature.takes_others:
            hint = "Give it as config." if key in CONFIG_KEYS else nearest(key, known)
            raise RowcallError(f"{signature.name} has no argument `{key}`. {hint}")
    if it.column and "column_name" not in signature.arguments and not signature.takes_others:
        raise RowcallError(f"{signature.name} is a test of the table. Give it no column.")
    if not it.column and "column_name" in signature.required:
        raise RowcallError(f"{signature.name} is a test of one column. Name the column.")
    given = {key for key, value in it.arguments.items() if value is not None}
    missing = [f"`{name}`" for name in signature.required if name in known and name not in given]
    limits = {"min_value", "max_value"}
    if limits <= set(known) and not limits & given:
        missing.append("`min_value` or `max_value`")
    if missing:
        raise RowcallError(f"{signature.name} needs {' and '.join(missing)}. Add that.")


def _check_reference(text: str, project: Project) -> None:
    """For a test that refers to nothing, dbt only warns, and never runs it."""
    if not (found := REFERENCE.match(text)):
        return
    function, first, second = found.groups()
    name = f"{first}.{second}" if function == "source" else second or first
    known = {it.name.removesuffix(f".v{it.version}") for it in project.tables.values()}
    if name not in known:
        raise RowcallError(f"{function}() names no table `{name}`. {nearest(name, sorted(known))}")


def _texts(value: Any) -> Iterable[str]:
    return [
        it for it in (value if isinstance(value, list | tuple) else [value]) if isinstance(it, str)
    ]

"""Reads a file of rules, tells which tool's it is, and puts its tests into a suite."""

import re
from pathlib import Path
from typing import Any

from rowcall import json_text
from rowcall.authoring import membership
from rowcall.authoring.importing.great_expectations import from_suite
from rowcall.authoring.importing.json_schema import from_schema
from rowcall.authoring.importing.target import Imported, Target, Untranslatable
from rowcall.authoring.names import reference
from rowcall.authoring.workspace import Workspace
from rowcall.errors import RowcallError
from rowcall.project import Table

LARGEST_BYTES = 20 * 2**20
SCHEMA_KEYWORDS = {"$schema", "$ref", "properties", "items", "allOf", "required"}


def import_file(workspace: Workspace, path: Path, table: Table, suite: str | None) -> Imported:
    """Leaves the tests in the workspace's changes."""
    content = read_json(path)
    tables = workspace.project.tables.values()
    references = {it.name.rpartition(".")[2].lower(): reference(it) for it in tables}
    target = Target(workspace.project.dialect, workspace.fields(table), references)
    imported = translated(content, target, path)
    if not imported.tests:
        reasons = "".join(f"\n  {it}" for it in imported.left)
        raise RowcallError(f"{path} has no rule that can be a test of {table.name}.{reasons}")
    own_name = re.sub(r"[^\w.-]+", "_", imported.suite or path.stem).strip("_.-") or "imported"
    imported.suite = membership.checked_name(suite or own_name)
    membership.join(workspace.properties(table), imported.suite, imported.tests)
    return imported


def translated(content: Any, target: Target, path: Path) -> Imported:
    if isinstance(content, dict) and isinstance(content.get("expectations"), list):
        return from_suite(content, target)
    if not isinstance(content, dict) or not SCHEMA_KEYWORDS & content.keys():
        raise RowcallError(
            f"{path} is neither a Great Expectations suite, which lists `expectations`, nor a "
            "JSON Schema, which has `properties`. Name one of those."
        )
    try:
        return from_schema(content, target)
    except (*json_text.DAMAGE, Untranslatable) as error:
        raise RowcallError(
            f"{path} is not a valid JSON Schema: a keyword has the wrong kind of value ({error}). "
            "Check it with a validator."
        ) from error


def read_json(path: Path) -> Any:
    try:
        content = json_text.read(path, LARGEST_BYTES)
        json_text.size_of(content)
    except OSError as error:
        raise RowcallError(f"cannot read {path}: {error.strerror}. Check its name.") from error
    except json_text.DAMAGE as error:
        cause = json_text.why_damaged(error)
        raise RowcallError(f"cannot import {path}: {cause}. Fix it and try again.") from error
    return content

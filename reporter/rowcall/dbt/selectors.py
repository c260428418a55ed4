"""Choosing the models that a dbt program may compile for the column graph."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath

from rowcall.lineage.macros import may_query
from rowcall.project import Project, Table


def with_ephemeral_parents(table: Table, project: Project) -> Iterator[Table]:
    """dbt compiles these along with it."""
    waiting = [table]
    for last in waiting:
        yield last
        parents = filter(None, map(project.tables.get, last.parents))
        waiting += (
            one for one in parents if one.materialized == "ephemeral" and one not in waiting
        )


def is_safe_to_compile(table: Table, project: Project) -> bool:
    return not any(may_query(one.code, project) for one in with_ephemeral_parents(table, project))


def selector_of(table: Table) -> str:
    """A name alone would also pick every model in a folder of that name."""
    name = table.name.removesuffix(f".v{table.version}")
    file = re.sub(r"[^\w.]", "?", PureWindowsPath(table.file or "").name)
    return f"fqn:{name},file:{file},package:{table.package},resource_type:{table.kind}"


def is_blamed(table: Table, project: Project, error: str) -> bool:
    files = (one.file for one in with_ephemeral_parents(table, project))
    return any(file and file in error for file in files)

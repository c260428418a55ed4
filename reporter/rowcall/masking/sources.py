"""The project's own text behind a node: its code, and every macro and var that it may use."""

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rowcall.errors import RowcallError
from rowcall.lineage.macros import CALL, macros_behind
from rowcall.project import Macro, Project

# All that Jinja can read from the warehouse's tables comes through one of these.
QUERY = re.compile(r"\b(?:run_query|statement(?=\()|load_result|add_query|adapter\.execute)\b")


@dataclass(frozen=True)
class Source:
    """What a node is compiled from."""

    code: str
    """Its own, with its arguments and the ephemeral models that are compiled into it."""
    macros: tuple[Macro, ...]

    @property
    def runs_queries(self) -> bool:
        """While it is compiled. Our own macros ask only for the names of columns."""
        theirs = (macro.code for macro in self.macros if macro.package != "rowcall")
        return bool(QUERY.search(self.code)) or any(map(_has_query, theirs))

    def text(self, project: Project) -> str:
        return "\n".join([self.code, *(macro.code for macro in self.macros), _settings(project)])


def source_of(unique_id: str, project: Project, called: Iterable[str] = ()) -> Source:
    """`called` names further macros: of a hook, only its error tells which it used."""
    test = project.tests.get(unique_id)
    node = test or project.tables.get(unique_id)
    parts = [node.code] if node else [_project_file(project)]  # Where a run's hooks are.
    if test:  # dbt calls that macro for a generic test, and a project can override it.
        parts += _texts([test.arguments, test.where, "get_where_subquery()"])
    inlined = list(node.parents if node else ())
    for parent in inlined:
        if (table := project.tables.get(parent)) and table.materialized == "ephemeral":
            parts.append(table.code)
            inlined += [name for name in table.parents if name not in inlined]
    code = "\n".join([*parts, *(f"{name}()" for name in called)])
    return Source(code, _macros_called(frozenset(CALL.findall(code)), project))


@functools.lru_cache(maxsize=1024)
def _macros_called(names: frozenset[str], project: Project) -> tuple[Macro, ...]:
    return tuple(macros_behind(" ".join(f"{name}()" for name in names), project))


def _texts(value: object) -> Iterator[str]:
    """As they would be written into SQL, which `repr` does not give."""
    if isinstance(value, dict | list | tuple):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(inner)
    elif value is not None:
        yield str(value)


@functools.lru_cache(maxsize=1)
def _settings(project: Project) -> str:
    with contextlib.suppress(RowcallError):
        return "\n".join([_project_file(project), *_texts(dict(project.read_vars()))])
    return ""


def _project_file(project: Project) -> str:
    with contextlib.suppress(OSError):  # A run can be reported on without its project's files.
        return (project.root / "dbt_project.yml").read_text("utf-8", errors="replace")
    return ""


@functools.lru_cache(maxsize=4096)
def _has_query(macro: str) -> bool:
    return bool(QUERY.search(macro))

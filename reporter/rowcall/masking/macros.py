"""The words of a node's code, and of every macro and var that it may use."""

import functools
import re
from collections.abc import Iterator, Set

from rowcall.errors import RowcallError
from rowcall.project import Macro, Project

WORD = re.compile(r"\w+")
CALL = re.compile(r"\b(\w+)\s*\(")


def words_behind(code: str, project: Project) -> set[str]:
    return set(WORD.findall(code)).union(
        *(_contents(it.code)[0] for it in macros_behind(code, project))
    )


def macros_behind(code: str, project: Project) -> Iterator[Macro]:
    waiting = list(set(CALL.findall(code)))
    seen = set(waiting)
    for name in waiting:
        versions = (name, *dispatched(name, project))
        for macro in (it for version in versions for it in project.macros.get(version, ())):
            yield macro
            called = _contents(macro.code)[1]
            waiting += called - seen
            seen |= called


def dispatched(name: str, project: Project) -> tuple[str, str]:
    """The macros that `adapter.dispatch` looks for, in its order."""
    return f"{project.adapter}__{name}", f"default__{name}"


def words_of_vars(words: Set[str], project: Project) -> set[str]:
    """The words in the values of the vars that these words name."""
    declared = variables(project).items() if "var" in words else ()
    return set(WORD.findall(str([value for name, value in declared if name in words])))


@functools.lru_cache(maxsize=1)
def variables(project: Project) -> dict[str, object]:
    """Those set for one package count as everybody's."""
    try:
        declared = project.read_vars()
    except RowcallError:  # A run can be reported on without its project's files.
        return {}
    scopes = [declared, *(it for it in declared.values() if isinstance(it, dict))]
    return {name: value for scope in scopes for name, value in scope.items()}


@functools.lru_cache(maxsize=4096)
def _contents(macro: str) -> tuple[set[str], set[str]]:
    return set(WORD.findall(macro)), set(CALL.findall(macro))

"""What the output of a Jinja tag depends on: assignments, macros, vars and queries."""

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import jinja2
from jinja2 import nodes

from rowcall.errors import RowcallError
from rowcall.lineage.macros import SETTINGS, macros_behind, own_text, reads_rows, reads_setting
from rowcall.project import Project

PARSER = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
VARS = ("var", "env_var")
CLOCKS = {"run_started_at", "invocation_id", "now", "today", "utcnow"}
CHANGING_CALLS = {"append", "extend", "insert", "update", "setdefault", "add", "pop", "remove"}
# An `if` on these goes the same way whatever the vars are.
FIXED = {"loop", "target", "execute"}


class Tags:
    def __init__(self, code: str, project: Project) -> None:
        self._project, self.body = project, _parsed(code)
        self._definitions: defaultdict[str, list[nodes.Node]] = defaultdict(list)
        for statement in self.body:
            self._define(statement, ())

    def is_queried(self, tag: nodes.Node) -> bool:
        return any(map(self._is_query, _within(self._behind(tag))))

    def asked(self) -> str:
        """The SQL and the names that its queries are made of."""
        behind = [
            node
            for call in filter(self._is_query, _within(self.body))
            for node in _within(self._behind(call))
        ]
        texts = [node.data for node in behind if isinstance(node, nodes.TemplateData)]
        texts += (str(node.value) for node in behind if isinstance(node, nodes.Const))
        return " ".join([*texts, own_text(_calls(behind), self._project)])

    def var_values(self, tag: nodes.Node) -> list[object]:
        """As the project declares them, or else their defaults. None for one that is not known."""
        calls = (node for node in _within(self._with_macros(tag)) if called(node) in VARS)
        return [value for call in calls for value in _flat(self._value(call))]

    def is_steered(self, tag: nodes.Node) -> bool:
        """Whether a setting can choose between its outputs, and not just fill a gap in one."""
        found = list(_within(self._with_macros(tag)))
        used = {node.name for node in found if isinstance(node, nodes.Name)}
        tests = (node.test for node in found if isinstance(node, nodes.If | nodes.CondExpr))
        return bool(used & SETTINGS - {*VARS}) or any(names(test) - FIXED for test in tests)

    def _define(self, node: nodes.Node, conditions: Sequence[nodes.Node]) -> None:
        if isinstance(node, nodes.If):
            conditions = (*conditions, nodes.If(node.test, [], [], []))
        elif isinstance(node, nodes.For):
            for name in assigned(node.target):
                self._definitions[name].append(node.iter)
        elif isinstance(node, nodes.CallBlock):  # A `statement`, whose rows are loaded by name.
            self._definitions["load_result"] += node.body
        elif isinstance(node, nodes.Assign | nodes.AssignBlock | nodes.Macro | nodes.Call):
            for name in assigned(node):
                self._definitions[name] += (node, *conditions)
        for child in node.iter_child_nodes():
            self._define(child, conditions)

    def _behind(self, tag: nodes.Node) -> list[nodes.Node]:
        found, seen = [tag], set[str]()
        for node in found:
            new = names(node) - seen
            seen |= new
            found += (one for name in new for one in self._definitions.get(name, ()))
        return found

    def _with_macros(self, tag: nodes.Node) -> list[nodes.Node]:
        """A package's macro that reads no setting only arranges its arguments."""
        found = self._behind(tag)
        for macro in macros_behind(_calls(_within(found)), self._project):
            if macro.package == self._project.name or reads_setting(macro.code):
                found += _parsed(macro.code)
        return found

    def _is_query(self, node: nodes.Node) -> bool:
        return isinstance(node, nodes.Call) and reads_rows(called(node), self._project)

    def _value(self, call: nodes.Node) -> object:
        with contextlib.suppress(nodes.Impossible, ValueError, RowcallError):
            name, *default = (argument.as_const() for argument in getattr(call, "args", ()))
            declared = _declared(self._project) if called(call) == "var" else {}
            return declared.get(str(name), next(iter(default), None))
        return None


def assigned(statement: nodes.Node) -> Iterator[str]:
    """The names that it sets, or whose lists and namespaces it may change."""
    for node in _within([statement]):
        if isinstance(node, nodes.NSRef | nodes.Macro) or (
            isinstance(node, nodes.Name) and node.ctx == "store"
        ):
            yield node.name
        elif isinstance(node, nodes.Getattr) and node.attr in CHANGING_CALLS:
            yield from names(node.node)


def names(node: nodes.Node) -> set[str]:
    found = (node, *node.find_all((nodes.Name, nodes.Getattr)))
    plain = {name.name for name in found if isinstance(name, nodes.Name)}
    return plain | {name.attr for name in found if isinstance(name, nodes.Getattr)} & CLOCKS


def called(node: nodes.Node) -> str:
    callee = node.node if isinstance(node, nodes.Call) else None
    return str(getattr(callee, "attr", None) or getattr(callee, "name", ""))


def _within(roots: Iterable[nodes.Node]) -> Iterator[nodes.Node]:
    return (node for root in roots for node in (root, *root.find_all(nodes.Node)))


def _calls(found: Iterable[nodes.Node]) -> str:
    return " ".join(f"{name}()" for name in set(map(called, found)))


def _flat(value: object) -> list[object]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return [one for inner in value for one in _flat(inner)] or [None]
    return [None if re.search(r"\{[{%]", str(value)) else value]


@functools.lru_cache(maxsize=1)
def _declared(project: Project) -> Mapping[str, object]:
    declared = project.read_vars()
    scoped = declared.get(project.name)
    return {**declared, **(scoped if isinstance(scoped, dict) else {})}


@functools.lru_cache(maxsize=1024)
def _parsed(code: str) -> Sequence[nodes.Node]:
    try:
        return PARSER.parse(code).body
    except (jinja2.TemplateError, RecursionError):
        return [nodes.Output([nodes.Call(nodes.Name("var", "load"), [], [], None, None)])]

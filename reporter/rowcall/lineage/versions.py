"""The SQL that a model may have had when its table was built. No Jinja is run for it.

dbt's compiled SQL holds for today's vars and one side of `is_incremental()`. So the tags that
depend on such settings are found in the template: each side of an `if` gives a version, and any
other output is replaced by a mark that stands for an unknown column.
"""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence

import jinja2
from jinja2 import nodes

from rowcall.lineage.macros import FILTER, SETTINGS, reads_settings, words_behind
from rowcall.lineage.model import CLOCK_MARK, UNKNOWN_MARK
from rowcall.lineage.positions import gaps_between, place_after
from rowcall.project import Project, Table

MAX_VERSIONS = 32
PARSER = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
CLOCKS = {"run_started_at", "invocation_id", "now", "today", "utcnow"}
SILENT = (nodes.Assign, nodes.AssignBlock, nodes.ExprStmt, nodes.Macro)
SILENT_CALLS = {"config", "log", "print", "append", "warn", "raise_compiler_error"}
# Their output is made of their arguments alone, which are SQL.
PACKERS = {"generate_surrogate_key", "hash", "concat"}

Part = str | nodes.Node


class Template:
    def __init__(self, table: Table, project: Project) -> None:
        self._table, self._project = table, project
        try:
            body = PARSER.parse(table.code).body
        except (jinja2.TemplateError, RecursionError):
            body = [nodes.Output([nodes.Name("var", "load")])]
        self._unsettled = set(SETTINGS)
        for statement in body:
            if self._is_unsettled(statement):
                self._unsettled.update(_assigned(statement))
        self._parts = list(self._parts_of(body))

    @property
    def needs_dbt(self) -> bool:
        """False where its only Jinja is `ref`, `source`, `config` and an optional filter."""
        return not all(isinstance(part, str) or _is_filter(part) for part in self._parts)

    def versions(self, compiled: str | None) -> list[str] | None:
        """None where they are too many."""
        tags = [part for part in self._parts if not isinstance(part, str)]
        open_tags = [tag for tag in tags if self._is_unsettled(tag) or _names(tag) & CLOCKS]
        if compiled and all(map(_is_filter, open_tags)):
            return [compiled]
        outputs = self._outputs(compiled) if compiled else {}
        settled = outputs.keys() - set(map(id, open_tags))
        sides = {
            repr(choice.test): len(choice.elif_) + 2
            for tag in tags
            if id(tag) not in settled
            for choice in _choices(tag)
        }
        ways = itertools.product(*map(range, sides.values()))
        found = [compiled] if compiled else []
        for number, way in enumerate(ways):
            if number == MAX_VERSIONS:
                return None
            sql, taken = "", dict(zip(sides, way, strict=True))
            for part in self._parts:
                today = outputs.get(id(part))
                sql = (
                    sql + (today or "")
                    if id(part) in settled
                    else self._add(sql, part, taken, today)
                )
            found.append(sql)
        return list(dict.fromkeys(found))

    def _outputs(self, compiled: str) -> dict[int, str]:
        """By the id of a tag. Of two tags side by side there is no telling which wrote what."""
        texts: list[str] = [""]
        groups: list[list[nodes.Node]] = []
        for part in self._parts:
            if isinstance(part, str):
                texts[-1] += part
            elif groups and not texts[-1].strip():
                groups[-1].append(part)
            else:
                groups.append([part])
                texts.append("")
        outputs: dict[int, str] = {}
        for group, gap in zip(groups, gaps_between(texts, compiled) or (), strict=False):
            others = [tag for tag in group[1:] if not _is_filter(tag)]
            if not others or not any(map(self._is_unsettled, group)):
                outputs |= dict.fromkeys(map(id, group), "") | {id(group[0]): gap}
        return outputs

    def _add(self, sql: str, part: Part, taken: Mapping[str, int], today: str | None = None) -> str:
        if isinstance(part, str):
            return sql + part
        if _is_filter(part):
            return sql
        if isinstance(part, nodes.If | nodes.For):
            for inner in self._parts_of(_side(part, taken)):
                sql = self._add(sql, inner, taken)
            return sql
        if "loop" in _names(part) and isinstance(part, nodes.CondExpr):  # A comma between rounds.
            return sql
        if self._is_unsettled(part):
            return sql + self._mark(sql, part, today)
        if _names(part) & CLOCKS:
            return sql + CLOCK_MARK
        if _called(part) in PACKERS and len(_names(part)) == 1:
            arguments = (str(constant.value) for constant in part.find_all(nodes.Const))
            return f"{sql}concat({', '.join(arguments)})"
        return sql + self._mark(sql, part, None)

    def _mark(self, before: str, tag: nodes.Node, today: str | None) -> str:
        """What stands for the tag's output, in a form that parses in its place."""
        clause, ends_item = place_after(before)
        if clause == "select":
            return f", {UNKNOWN_MARK}" if ends_item else UNKNOWN_MARK
        if clause == "query":
            return "" if today is not None and not today.strip() else f"select {UNKNOWN_MARK} "
        words = words_behind(f"{today} {_called(tag)}()", self._project)
        if ends_item and "union" in map(str.lower, words):
            return f" union all select {UNKNOWN_MARK} "
        if today is not None and not (clause == "from" and "select" in today.lower()):
            return today  # A table that a var names is among the model's parents.
        return "" if ends_item and clause == "filter" else UNKNOWN_MARK

    def _parts_of(self, body: Sequence[nodes.Node]) -> Iterator[Part]:
        for statement in body:
            is_output = isinstance(statement, nodes.Output)
            for node in statement.iter_child_nodes() if is_output else [statement]:
                if isinstance(node, nodes.TemplateData):
                    yield node.data
                elif relation := self._relation(node):
                    yield relation
                elif not _is_silent(node):
                    yield node

    def _relation(self, node: nodes.Node) -> str | None:
        if isinstance(node, nodes.Name) and node.name == "this":
            return self._table.relation
        if not isinstance(node, nodes.Call) or _called(node) not in ("ref", "source"):
            return None
        names = [str(getattr(argument, "value", "")) for argument in node.args]
        name = ".".join(names if _called(node) == "source" else names[-1:])
        parents = (self._project.tables.get(parent) for parent in self._table.parents)
        found = [
            parent.relation
            for parent in parents
            if parent and parent.name.removesuffix(f".v{parent.version}") == name
        ]
        return found[0] if len(found) == 1 else None

    def _is_unsettled(self, node: nodes.Node) -> bool:
        called = {_called(call) for call in (node, *node.find_all(nodes.Call))} - {""}
        return bool((_names(node) | called) & self._unsettled) or any(
            reads_settings(name, self._project) for name in called
        )


def _side(node: nodes.If | nodes.For, taken: Mapping[str, int]) -> list[nodes.Node]:
    """A loop is gone through once, so its only round is both the first and the last."""
    if isinstance(node, nodes.For):
        return node.body
    if _names(node.test) == {"loop"}:
        return node.else_ if isinstance(node.test, nodes.Not) else node.body
    sides = [node.body, *(other.body for other in node.elif_), node.else_]
    return sides[min(taken.get(repr(node.test), 0), len(sides) - 1)]


def _choices(tag: nodes.Node) -> Iterator[nodes.If]:
    if _is_filter(tag) or _is_silent(tag):
        return
    if isinstance(tag, nodes.If) and _names(tag.test) != {"loop"}:
        yield tag
    for child in tag.iter_child_nodes():
        yield from _choices(child)


def _is_filter(node: nodes.Node) -> bool:
    """As `{% if is_incremental() %} where .. {% endif %}` is: it only leaves rows out."""
    if not isinstance(node, nodes.If) or node.elif_:
        return False
    for side in filter(None, (node.body, node.else_)):
        texts = (text.data for part in side for text in part.find_all(nodes.TemplateData))
        sql = re.sub(r"(?s)--[^\n]*|/\*.*?\*/", "", " ".join(texts)).lower()
        while (flatter := re.sub(r"\([^()]*\)", "", sql)) != sql:
            sql = flatter
        if not re.match(FILTER, sql) or re.search(r"\b(union|select|join|as)\b|[()]", sql):
            return False
    return True


def _is_silent(node: nodes.Node) -> bool:
    if isinstance(node, nodes.If | nodes.For):
        statements = (child for child in node.iter_child_nodes() if isinstance(child, nodes.Stmt))
        return all(map(_is_silent, statements))
    if isinstance(node, nodes.Output):
        return all(map(_is_silent, node.nodes))
    if isinstance(node, nodes.TemplateData):
        return not node.data.strip()
    if isinstance(node, nodes.CallBlock):
        return _called(node.call) in ("statement", "set_sql_header")
    return isinstance(node, SILENT) or _called(node) in SILENT_CALLS


def _assigned(statement: nodes.Node) -> Iterator[str]:
    """The names that it sets, or whose lists and namespaces it may change."""
    for node in (statement, *statement.find_all(nodes.Node)):
        if isinstance(node, nodes.NSRef | nodes.Macro) or getattr(node, "ctx", "") == "store":
            yield node.name  # type: ignore[attr-defined]
        elif isinstance(node, nodes.Getattr) and node.attr in ("append", "extend", "update"):
            yield from _names(node.node)


def _names(node: nodes.Node) -> set[str]:
    found = (node, *node.find_all((nodes.Name, nodes.Getattr)))
    names = {name.name for name in found if isinstance(name, nodes.Name)}
    return names | {name.attr for name in found if isinstance(name, nodes.Getattr)} & CLOCKS


def _called(node: nodes.Node) -> str:
    callee = node.node if isinstance(node, nodes.Call) else None
    return str(getattr(callee, "attr", None) or getattr(callee, "name", ""))

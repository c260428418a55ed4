"""The SQL that a model may have had when its table was built. No Jinja is run for it.

dbt's compiled SQL holds for today's vars and one side of `is_incremental()`. So the tags that
depend on such settings are found in the template: each side of an `if` gives a version, and any
other output is replaced by a mark that stands for an unknown column.
"""

import contextlib
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from jinja2 import nodes

from rowcall.lineage.macros import FILTER, SETTINGS, WORD, reads_settings, words_behind
from rowcall.lineage.model import CLOCK_MARK, QUERIED_MARK, UNKNOWN_MARK
from rowcall.lineage.positions import gaps_between, place_after
from rowcall.lineage.tags import CLOCKS, VARS, Tags, assigned, called, names
from rowcall.project import Project, Table

MAX_VERSIONS = 32
SILENT = (nodes.Assign, nodes.AssignBlock, nodes.ExprStmt, nodes.Macro)
SILENT_CALLS = {"config", "log", "print", "append", "warn", "raise_compiler_error"}
# Several columns or a query, as opposed to one expression.
NAMES_COLUMNS = re.compile(
    r"(?i)\A[\s(]*(with\b|select\b).*\bfrom\b|\A[^()]*,|\bas\s+\S+\s*,", re.DOTALL
)
VALUES = re.compile(r"(?i)(?:'[^']*'|\b(?:true|false|null|date|timestamp)\b|[\d\s.,()+-])+")
# Their output is made of their arguments alone, which are SQL.
PACKERS = {"generate_surrogate_key", "hash", "concat"}
# Their rows come from no table.
SERIES = {"date_spine", "generate_series", "get_base_dates", "get_date_dimension"}
DATE_PARTS = {"year", "quarter", "month", "week", "day", "hour", "minute", "second"}
PIVOT_ARGUMENTS = "column values alias agg cmp prefix suffix then_value else_value"

Part = str | nodes.Node
Way = Mapping[str, int]
"""For the condition of each `if`, which side is taken."""


class Template:
    def __init__(self, table: Table, project: Project, columns: Set[str]) -> None:
        """`columns` are those that it could read, in lower case."""
        self._table, self._project, self._tags = table, project, Tags(table.code, project)
        self._columns = columns - DATE_PARTS
        self._parents = list(filter(None, map(project.tables.get, table.parents)))
        self._unsettled = set(SETTINGS)
        for statement in self._tags.body:
            if self._is_unsettled(statement):
                self._unsettled.update(assigned(statement))
        self._parts = list(self._parts_of(self._tags.body))

    @property
    def needs_dbt(self) -> bool:
        """False where its only Jinja is `ref`, `source`, `config` and an optional filter."""
        return not all(isinstance(part, str) or _is_filter(part) for part in self._parts)

    def versions(self, compiled: str | None) -> list[str]:
        """Today's first, if dbt has compiled it."""
        tags = [part for part in self._parts if not isinstance(part, str)]
        if compiled and all(_is_filter(tag) or not self._is_open(tag) for tag in tags):
            return [compiled]
        outputs = self._outputs(self._parts, compiled) if compiled else {}
        unknown = (tag for tag in tags if id(tag) not in outputs or self._is_open(tag))
        sides = {repr(one.test): len(one.elif_) + 2 for tag in unknown for one in _choices(tag)}
        ways = [dict(zip(sides, way, strict=True)) for way in _ways(list(sides.values()))]
        if compiled:  # The way that dbt took today tells what the tags inside an `if` became.
            taken = (list(self._along(self._parts, way)) for way in ways)
            for parts in sorted(taken, key=_text_length, reverse=True):
                if inner := self._outputs(parts, compiled):
                    outputs |= inner
                    break
        found = (self._written("", self._parts, way, outputs) for way in ways)
        return list(dict.fromkeys([*filter(None, [compiled]), *found]))

    def _along(self, parts: Iterable[Part], way: Way) -> Iterator[Part]:
        for part in parts:
            if isinstance(part, nodes.If) and repr(part.test) in way and not _is_filter(part):
                yield from self._along(self._parts_of(_side(part, way)), way)
            else:
                yield part

    def _outputs(self, parts: Sequence[Part], compiled: str) -> dict[int, str]:
        """By the id of a tag. Of two tags side by side there is no telling which wrote what."""
        texts: list[str] = [""]
        groups: list[list[nodes.Node]] = []
        for part in parts:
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
            is_open = any(map(self._is_doubtful, group)) and not all(map(self._is_packaged, group))
            if not (others and is_open):
                outputs |= dict.fromkeys(map(id, group), "") | {id(group[0]): gap}
        return outputs

    def _written(self, sql: str, parts: Iterable[Part], way: Way, today: Mapping[int, str]) -> str:
        for part in self._along(parts, way):
            if isinstance(part, str):
                sql += part
            elif id(part) in today and not self._is_open(part):
                sql += today[id(part)]
            elif _is_filter(part) or (isinstance(part, nodes.CondExpr) and names(part) == {"loop"}):
                continue
            elif isinstance(part, nodes.If | nodes.For):
                sql = self._written(sql, self._parts_of(_side(part, way)), way, today)
            elif self._is_unsettled(part):
                sql += self._mark(sql, part, today.get(id(part)))
            elif names(part) & CLOCKS:
                sql += CLOCK_MARK
            elif called(part) in PACKERS and len(names(part)) == 1:
                arguments = (str(constant.value) for constant in part.find_all(nodes.Const))
                sql += f"concat({', '.join(arguments)})"
            else:
                sql += self._mark(sql, part, None)
        return sql

    def _mark(self, before: str, tag: nodes.Node, today: str | None) -> str:
        """What stands for the tag's output, in a form that parses in its place."""
        clause, ends_item = place_after(before)
        is_queried = self._tags.is_queried(tag)
        mark = unknown = QUERIED_MARK if is_queried else UNKNOWN_MARK
        if not (is_queried or self._holds_sql(tag, today)) and (values := _only_values(tag, today)):
            return values
        if self._is_packaged(tag) and called(tag) in SERIES and is_queried:
            return f"select * from unnest('{QUERIED_MARK}') "
        if self._is_packaged(tag) and (column := _pivot_column(tag, mark)):
            return f", {column}" if ends_item else column
        if self._is_packaged(tag) and today and NAMES_COLUMNS.search(today):
            # As `dbt_utils.star` does, it hands columns on under their own names, and may add some.
            mark = f"*, {unknown}"
            if clause == "query" and self._parents:
                read = (f"{one.relation} as t{n}" for n, one in enumerate(self._parents))
                return f"select {mark} from {', '.join(read)} "
        if clause == "select":
            return f", {mark}" if ends_item else mark
        if clause == "query":
            return "" if today is not None and not today.strip() else f"select {unknown} "
        words = words_behind(f"{today} {called(tag)}()", self._project)
        if ends_item and "union" in map(str.lower, words):
            return f" union all select {unknown} "
        if today is not None and not (clause == "from" and re.search("(?i)select|values", today)):
            return today  # A table that a var names is among the model's parents.
        return "" if ends_item and clause == "filter" else unknown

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
        if not isinstance(node, nodes.Call) or called(node) not in ("ref", "source"):
            return None
        given = [str(getattr(argument, "value", "")) for argument in node.args]
        name = ".".join(given if called(node) == "source" else given[-1:])
        found = [
            parent.relation
            for parent in self._parents
            if parent.name.removesuffix(f".v{parent.version}") == name
        ]
        return found[0] if len(found) == 1 else None

    def _is_packaged(self, tag: nodes.Node) -> bool:
        macros = self._project.macros.get(called(tag), ())
        return bool(macros) and all(macro.package != self._project.name for macro in macros)

    def _is_open(self, tag: nodes.Node) -> bool:
        return self._is_doubtful(tag) or bool(names(tag) & CLOCKS)

    def _is_doubtful(self, tag: nodes.Node) -> bool:
        """Whether another run could have put other columns in its place."""
        if self._tags.is_queried(tag):
            return True
        if not self._is_unsettled(tag):
            return False
        is_macro = isinstance(tag, nodes.Call) and called(tag) not in VARS
        if not (is_macro or isinstance(tag, nodes.For)) or self._tags.is_steered(tag):
            return True
        # Other columns would make another key, which no longer joins.
        columns = set() if called(tag) == "generate_surrogate_key" else self._columns
        values = self._tags.var_values(tag)
        return not values or any(
            value is None
            or isinstance(value, bool)
            or re.search(r"(?i)'|^\s*(null)?\s*$", str(value))
            or not columns.isdisjoint(WORD.findall(str(value).lower()))
            for value in values
        )

    def _holds_sql(self, tag: nodes.Node, today: str | None) -> bool:
        """A var that brings its own quotes can as well be given a column."""
        values = [*self._tags.var_values(tag), today if called(tag) in VARS else ""]
        is_choice = isinstance(tag, nodes.CondExpr) and not (
            names(tag.expr1) or (tag.expr2 and names(tag.expr2))
        )
        return bool(self._parents) and not is_choice and any("'" in str(one) for one in values)

    def _is_unsettled(self, node: nodes.Node) -> bool:
        calls = {called(call) for call in (node, *node.find_all(nodes.Call))} - {""}
        return bool((names(node) | calls) & self._unsettled) or any(
            reads_settings(name, self._project) for name in calls
        )


def _only_values(tag: nodes.Node, today: str | None) -> str | None:
    """A var that gives `-5`, `'JP'` or a list of such is given another value, and not a column."""
    if isinstance(tag, nodes.CondExpr):
        sides = [_only_values(side, None) if side else None for side in (tag.expr1, tag.expr2)]
        return (today or sides[0]) if all(sides) else None
    if today is None and isinstance(tag, nodes.Call) and called(tag) in VARS:
        default = _only_values(tag.args[1], None) if tag.args[1:] else None
        return None if (default or "").lower() == "null" else default
    with contextlib.suppress(nodes.Impossible):
        today = today or (str(tag.as_const()) if isinstance(tag, nodes.Expr) else None)
    # A bare `null` may be waiting for a column's name.
    is_null = not isinstance(tag, nodes.Const) and (today or "").strip().lower() == "null"
    return today if today and today.strip() and not is_null and VALUES.fullmatch(today) else None


def _pivot_column(tag: nodes.Node, name: str) -> str | None:
    """One of those that `dbt_utils.pivot` writes, which dbt cannot compile without its query."""
    if not isinstance(tag, nodes.Call) or called(tag) != "pivot":
        return None
    given = dict(zip(PIVOT_ARGUMENTS.split(), tag.args, strict=False))
    given |= {keyword.key: keyword.value for keyword in tag.kwargs}
    values = (given[key] for key in ("then_value", "else_value") if key in given)
    held = [str(one.value) if isinstance(one, nodes.Const) else UNKNOWN_MARK for one in values]
    is_count = getattr(given.get("agg"), "value", "") == "count"
    return f"{'count' if is_count else 'max'}(coalesce({', '.join([*held, '0'])})) as {name}"


def _ways(sides: Sequence[int]) -> Iterable[Sequence[int]]:
    """Each choice of sides. Where they are too many, those in which all but one `if` agree."""
    if math.prod(sides) <= MAX_VERSIONS:
        return itertools.product(*map(range, sides))
    usual = ([0] * len(sides), [count - 1 for count in sides])
    return (
        (*way[:place], side, *way[place + 1 :])
        for way in usual
        for place, count in enumerate(sides)
        for side in range(count)
    )


def _text_length(parts: Iterable[Part]) -> int:
    return sum(len(part) for part in parts if isinstance(part, str))


def _side(node: nodes.If | nodes.For, way: Way) -> list[nodes.Node]:
    """A loop is gone through once, so its only round is both the first and the last."""
    if isinstance(node, nodes.For):
        return node.body
    if names(node.test) == {"loop"}:
        return node.else_ if isinstance(node.test, nodes.Not) else node.body
    sides = [node.body, *(other.body for other in node.elif_), node.else_]
    return sides[min(way.get(repr(node.test), 0), len(sides) - 1)]


def _choices(tag: nodes.Node) -> Iterator[nodes.If]:
    if _is_filter(tag) or _is_silent(tag):
        return
    if isinstance(tag, nodes.If) and names(tag.test) != {"loop"}:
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
        return called(node.call) in ("statement", "set_sql_header")
    return isinstance(node, SILENT) or called(node) in SILENT_CALLS

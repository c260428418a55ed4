"""Which names can flow into each column that a query returns. It errs towards too many."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlglot import exp

from rowcall.dialects import Dialect
from rowcall.sql.expressions import PARSE_ERRORS
from rowcall.sql.scopes import ANY_TABLE, Scopes, Tables
from rowcall.sql.tokens import LONGEST_QUERY

# These give away a count or a yes or no, never the value.
OPAQUE = (
    *(exp.Count, exp.CountIf, exp.Length, exp.Predicate, exp.Not, exp.And, exp.Or),
    *(exp.Contains, exp.StartsWith, exp.EndsWith),
)
ANY_COLUMN = "*"
UNNAMED = ""


class Source(NamedTuple):
    name: str
    tables: Tables = ANY_TABLE
    """Those that it may be a column of."""


@dataclass(frozen=True)
class Derivation:
    """Where a model's columns come from."""

    columns: Mapping[str, set[Source]]
    passes_on: Tables | None = ANY_TABLE
    """The tables whose other columns may come through as they are. None if it names them all."""


def parsed(sql: str, dialect: Dialect) -> exp.Expr | None:
    try:
        return dialect.grammar.parse(sql)[0] if len(sql) <= LONGEST_QUERY else None
    except PARSE_ERRORS:
        return None


def origins(
    sql: str, dialect: Dialect, columns: Sequence[str], known: frozenset[str] = frozenset()
) -> list[set[str]]:
    """The columns, in lower case, and the JSON keys behind each of a test's `columns`.

    `ANY_COLUMN` is among them where there is no telling.

    The `known` names are columns, even where a table is called the same.
    """
    flows = _flows_of_test(sql, dialect, known)
    names = (column.lower() for column in columns)
    return [_into(name, *flows) if flows else {name, ANY_COLUMN} for name in names]


def derivation_of(sql: str, dialect: Dialect, known: frozenset[str]) -> Derivation | None:
    """None where the model's SQL cannot be read."""
    tree = parsed(sql, dialect)
    if not isinstance(tree, exp.Query | exp.Pivot):
        return None
    try:
        return _Flows(tree, known).derivation()
    except PARSE_ERRORS:
        return None


def behind(sources: Iterable[Source], feeds: Mapping[str, set[Source]]) -> set[Source]:
    """These, and all that feeds them. What comes from one table feeds no column of another."""
    found = set(sources)
    waiting = list(found)
    for name, tables in waiting:
        for source in feeds.get(name, ()):
            if source not in found and (not (tables and source.tables) or tables & source.tables):
                found.add(source)
                waiting.append(source)
    return found


@lru_cache(maxsize=4096)
def _flows_of_test(
    sql: str, dialect: Dialect, known: frozenset[str]
) -> tuple[Mapping[str, set[Source]], set[Source]] | None:
    """By names alone, whatever table they belong to."""
    tree = parsed(sql, dialect)
    try:
        flows = _Flows(tree, known) if tree and not tree.find(exp.Pivot, exp.Columns) else None
    except PARSE_ERRORS:
        return None
    if flows is None:
        return None
    feeds = {name: {Source(it.name) for it in sources} for name, sources in flows.feeds.items()}
    return feeds, {Source(it.name) for it in flows.unplaced}


def _into(name: str, feeds: Mapping[str, set[Source]], unplaced: set[Source]) -> set[str]:
    names = [name]
    if name not in feeds:
        # It came through a `*`, or the warehouse named it: after a function, or as `email_1`.
        names += [UNNAMED, name.rstrip("0123456789").rstrip("_:")]
    return {it.name for it in behind([*map(Source, names), *unplaced], feeds)} - {UNNAMED}


class _Flows:
    def __init__(self, tree: exp.Expr, known: frozenset[str]) -> None:
        self.feeds: defaultdict[str, set[Source]] = defaultdict(set)
        self.unplaced: set[Source] = set()
        """What a union puts into columns that a `*` hides."""
        nodes = list(tree.walk())
        self._tree, self._scopes = tree, Scopes(nodes)
        self._tables = {
            it.name.lower() for it in nodes if isinstance(it, exp.Table | exp.TableAlias)
        }
        self._tables_alone = self._tables - known
        self._tables_alone -= {it.alias.lower() for it in nodes if isinstance(it, exp.Alias)}
        # After `json_each(address) as e`, `e.value` is read as a field of `e`.
        self._tables -= {name.lower() for it in nodes for name in _function_names(it)}
        self._names_in_from = False
        for node in nodes:
            self._note(node)

    def derivation(self) -> Derivation:
        last = self._scopes.projections(self._tree)
        unlisted = [self._scopes.tables_of(it) for it in last if _name(it) == UNNAMED]
        passes_on = None
        if unlisted or self._names_in_from or not last:
            is_clear = all(unlisted) and not any(map(_is_in_union, last))
            passes_on = ANY_TABLE.union(*unlisted) if is_clear else ANY_TABLE
        roots = {} if passes_on is None else {it: {Source(it, passes_on)} for it in self.feeds}
        for it in last:
            name = _name(it)
            roots.setdefault(name, set()).update(self._sources(it))
            if _is_in_union(it):
                roots[name] |= self.feeds[name]
        found = {name: behind(it, self.feeds) for name, it in roots.items() if name != UNNAMED}
        return Derivation(found, passes_on)

    def _note(self, node: exp.Expr) -> None:
        if isinstance(node, exp.Select):
            for projection in node.selects:
                if not (projection.is_star or isinstance(projection, exp.Alias)):
                    self.feeds[_name(projection)].update(self._sources(projection))
        elif isinstance(node, exp.Alias):  # Also those of `* replace (a as b)`.
            self.feeds[node.alias.lower()].update(self._sources(node))
        elif isinstance(node, exp.TableAlias) and node.parent:
            renames_table = isinstance(node.parent, exp.Table) and node.parent.name
            is_function = not renames_table and not isinstance(node.parent, exp.CTE | exp.Subquery)
            names = [*node.columns, *([node] if is_function else [])]
            self._names_in_from |= bool(node.columns) and not is_function
            if _function_names(node.parent) and not node.columns:
                names.append(exp.to_identifier("value"))
            self._note_listed(node.parent, [it.name.lower() for it in names], bool(renames_table))
        elif isinstance(node, exp.Union) and not node.args.get("by_name"):
            self._note_union(*map(self._scopes.projections, (node.this, node.expression)))
        elif isinstance(node, exp.Pivot):
            self._note_pivot(node)

    def _note_listed(self, source: exp.Expr, names: list[str], is_table: bool) -> None:
        """As in `unnest(phones) as t(number)` and `with t(a, b) as (...)`."""
        is_query = names and isinstance(source, exp.CTE | exp.Subquery)
        listed = self._scopes.projections(source.this) if is_query else []
        by_position = not any(it.is_star or _is_in_union(it) for it in listed)
        for position, name in enumerate(names):
            filling = listed[position] if by_position and position < len(listed) else source
            found = [ANY_COLUMN] if is_table else [it.name for it in self._sources(filling)]
            self.feeds[name].update(map(Source, found))

    def _note_union(self, first: list[exp.Expr], second: list[exp.Expr]) -> None:
        """The columns of a union are named by its first part and filled by position."""
        if [it.is_star for it in first] != [it.is_star for it in second]:
            self.unplaced.update(source for it in second for source in self._sources(it))
        for ends in ((first, second), (first[::-1], second[::-1])):
            for named, filling in zip(*ends, strict=False):
                if named.is_star or filling.is_star:
                    break
                self.feeds[_name(named)].update(self._sources(filling))
        stars = [n for n, it in enumerate(second) if it.is_star]
        if stars and not any(it.is_star for it in first):  # Any column may land in any of these.
            filling_all = second[stars[0] : stars[-1] + 1]
            hidden = {source for it in filling_all for source in self._sources(it)}
            for named in first[stars[0] : len(first) - len(second) + stars[-1] + 1]:
                self.feeds[_name(named)] |= hidden

    def _note_pivot(self, pivot: exp.Pivot) -> None:
        into, listed = pivot.args.get("into"), [it for f in pivot.fields for it in f.expressions]
        if not pivot.unpivot:
            named, filling = listed, pivot.expressions
        elif listed:
            named, filling = pivot.expressions, listed
        else:
            named, filling = into.expressions if into else [exp.column("value")], pivot.expressions
        sources = {Source(source.name) for it in filling for source in self._sources(it)}
        for it in named:
            self.feeds[it.alias_or_name.lower()] |= sources

    def _sources(self, root: exp.Expr) -> Iterator[Source]:
        waiting = [root]
        for node in waiting:
            if isinstance(node, exp.TableColumn | exp.PositionalColumn | exp.Columns):
                yield Source(ANY_COLUMN)
            elif isinstance(node, exp.Star | exp.Column) and node.is_star:
                yield Source(ANY_COLUMN, self._scopes.tables_of(node))
            elif isinstance(node, exp.Column):
                *qualifiers, name = (part.name.lower() for part in node.parts)
                tables = self._scopes.tables_of(node)
                yield from (Source(struct) for struct in qualifiers if struct not in self._tables)
                yield Source(name, tables)
                # A table's name stands for its whole row, as in `to_json(orders)`.
                if not qualifiers and name in self._tables_alone:
                    yield Source(ANY_COLUMN, tables)
            elif isinstance(node, exp.JSONPathKey) or _names_a_field(node):
                yield from map(Source, re.findall(r"\w+", node.name))
            elif isinstance(node, exp.Window):
                waiting.append(node.this)
            elif not isinstance(node, OPAQUE):
                waiting += node.selects if isinstance(node, exp.Select) else node.iter_expressions()


def _function_names(node: exp.Expr) -> list[str]:
    """What a query calls the rows that `unnest` or another function makes of a value."""
    made = node.this if isinstance(node, exp.Table | exp.Lateral) else None
    is_function = isinstance(made, exp.Func) or isinstance(node, exp.Unnest)
    return [*node.alias_column_names, node.alias] if is_function else []


def _is_in_union(projection: exp.Expr) -> bool:
    outer = projection.parent and projection.parent.parent
    while isinstance(outer, exp.Subquery):
        outer = outer.parent
    return isinstance(outer, exp.SetOperation)


def _names_a_field(node: exp.Expr) -> bool:
    """As `phone` does in `(doc).phone`, `doc['phone']` and `json_value(doc, '$.phone')`."""
    parent = node.parent
    if not node.is_string:
        return isinstance(node, exp.Identifier) and isinstance(parent, exp.Dot)
    if isinstance(parent, exp.Array):
        parent = parent.parent
    called = parent.name if isinstance(parent, exp.Anonymous) else type(parent).__name__
    return bool(re.search("json|struct|map|bracket|element", called, re.IGNORECASE))


def _name(projection: exp.Expr) -> str:
    is_named = isinstance(projection, exp.Alias | exp.Column) and not projection.is_star
    return projection.alias_or_name.lower() if is_named else UNNAMED

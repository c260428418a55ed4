"""The columns that a query returns, each with its origin in the tables that it reads.

sqlglot's `qualify` would need every table's columns and every name to resolve. Here a table of
unknown columns, or one odd name, leaves only the columns that depend on it in doubt.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from sqlglot import exp

from rowcall.dialects import Dialect
from rowcall.lineage.expressions import drops_keys, origin_of
from rowcall.lineage.model import (
    ANY_PARENT,
    NO_TABLE,
    QUERIED_MARK,
    SAME_NAME,
    UNKEYED,
    UNKNOWN_MARK,
    UNRESOLVED,
    WHOLE_ROW,
    Origin,
    Output,
    Relation,
    Step,
    merged,
    named_after,
    origin_in,
)
from rowcall.lineage.relations import joined, renamed, united
from rowcall.sql.expressions import PARSE_ERRORS
from rowcall.sql.tokens import LONGEST_QUERY

EPHEMERAL = "__dbt__cte__"
# They parse as columns, and are in no table's metadata.
KEYWORDS = {
    *("rowid", "ctid", "_partitiontime", "_partitiondate", "_table_suffix"),
    *("year", "quarter", "month", "week", "day", "hour", "minute", "second"),
}
SQL_TEXT = re.compile(r"(?i)[\s(]*(select|with|from|pivot|unpivot)\s")
Ctes = Mapping[str, Relation]


@dataclass
class _Scope:
    ctes: Ctes
    outer: "_Scope | None"
    sources: dict[str, Relation] = field(default_factory=dict)
    star: Relation = field(default_factory=Relation)
    aliases: list[Output] = field(default_factory=list)
    """The select list so far, which DuckDB lets later entries read."""

    def outwards(self) -> Iterator["_Scope"]:
        scope: _Scope | None = self
        while scope:
            yield scope
            scope = scope.outer


class Reader:
    def __init__(
        self, dialect: Dialect, table: Callable[[str], Relation | None], queried: Origin
    ) -> None:
        """`table` gives the project's table of a dotted name without quotes, if there is one.

        `queried` is the origin of what a `QUERIED_MARK` stands for.
        """
        self._dialect, self._table, self._queried = dialect, table, queried
        self.inner: defaultdict[str, list[Origin]] = defaultdict(list)
        """By lower-case name, the columns of every `select` that has been read."""

    def read(self, sql: str) -> Relation:
        try:
            trees = self._dialect.grammar.parse(sql) if len(sql) <= LONGEST_QUERY else []
            [tree] = (tree for tree in trees if tree and not isinstance(tree, exp.Semicolon))
            return self._query(tree, {}, None)
        except PARSE_ERRORS:
            return UNRESOLVED

    def _query(self, node: exp.Expr, ctes: Ctes, outer: _Scope | None) -> Relation:
        ctes = self._with(node, ctes, outer)
        if isinstance(node, exp.Select):
            return self._select(node, _Scope(ctes, outer))
        if isinstance(node, exp.SetOperation):
            return self._set_operation(node, ctes, outer)
        if isinstance(node, exp.Pivot):
            return self._pivoted(self._source(node.this, _Scope(ctes, outer)), node, ctes)
        if isinstance(node, exp.Subquery | exp.Values | exp.Table):
            return self._source(node, _Scope(ctes, outer))
        return UNRESOLVED

    def _with(self, node: exp.Expr, ctes: Ctes, outer: _Scope | None) -> Ctes:
        clause = node.args.get("with_")
        known = dict(ctes)
        for cte in clause.expressions if clause else ():
            name, body, names = cte.alias.lower(), cte.this.unnest(), cte.alias_column_names
            if name.startswith(EPHEMERAL) and self._table(name):
                continue  # It is a model, with declarations of its own.
            if not (clause and clause.recursive and isinstance(body, exp.Union)):
                known[name] = renamed(self._query(cte.this, known, outer), names)
                continue
            known[name] = renamed(self._query(body.this, known, outer), names)
            for _ in range(len(known[name].columns) + 1):  # A round can move a value one column on.
                before = known[name]
                known[name] = renamed(self._query(cte.this, known, outer), names)
                if known[name] == before:
                    break
        return known

    def _set_operation(self, node: exp.Expr, ctes: Ctes, outer: _Scope | None) -> Relation:
        operations = [node]
        while isinstance(first := operations[-1].this, exp.SetOperation) and not first.ctes:
            operations.append(first)
        found = self._query(first, ctes, outer)
        for operation in reversed(operations):
            if not isinstance(operation, exp.Except):
                added = self._query(operation.expression, ctes, outer)
                found = united(found, added, by_name=bool(operation.args.get("by_name")))
        return found

    def _select(self, node: exp.Select, scope: _Scope) -> Relation:
        if clause := node.args.get("from_"):
            scope.star = self._add(clause.this, scope)
        for kind in ("joins", "laterals"):
            self._join(node.args.get(kind) or (), scope)
        parts = [self._projection(projection, scope) for projection in node.selects]
        columns = tuple(column for part in parts for column in part.columns)
        for column in columns:
            self.inner[column.name.lower()].append(column.origin)
        others = [part.others for part in parts if part.others]
        return Relation(columns, merged(others) if others else None)

    def _join(self, joins: Sequence[exp.Expr], scope: _Scope) -> None:
        for join in joins:
            added = self._add(join.this if isinstance(join, exp.Join) else join, scope, Step.JOIN)
            if join.text("kind").upper() in ("SEMI", "ANTI"):
                continue
            shared = [name.name for name in join.args.get("using") or ()]
            if join.text("method").upper() == "NATURAL":
                shared = [name for name, _ in scope.star.columns if added.listed(name)]
            scope.star = joined(scope.star, added, shared, self._dialect.using_columns_go_first)

    def _add(self, node: exp.Expr, scope: _Scope, step: Step = Step.RENAME) -> Relation:
        found = self._source(node, scope)
        columns = tuple(Output(name, merged([origin], step)) for name, origin in found.columns)
        found = replace(found, columns=columns)
        # Without an alias, the rows of `json_each(doc)` go by the function's name.
        scope.sources[node.alias_or_name.lower() or str(len(scope.sources))] = found
        return found

    def _source(self, node: exp.Expr, scope: _Scope) -> Relation:
        if node.args.get("joins"):  # As in `from (a join b on ..)`.
            joins = node.args.pop("joins")
            inner = _Scope(scope.ctes, scope.outer, scope.sources)
            inner.star = self._add(node, inner)
            self._join(joins, inner)
            node.set("joins", joins)
            return inner.star
        if isinstance(node, exp.Subquery) and isinstance(node.this, exp.Table):
            found = self._source(node.this, scope)
        elif isinstance(node, exp.Subquery | exp.Lateral) and not _is_function(node):
            found = self._query(node.this, scope.ctes, scope)
        elif isinstance(node, exp.Table) and not _is_function(node):
            found = self._named(node, scope)
        else:
            return self._function_rows(node, scope)
        found = renamed(found, node.alias_column_names)
        for pivot in node.args.get("pivots") or ():
            found = self._pivoted(found, pivot, scope.ctes)
            scope.sources[pivot.alias.lower()] = found
        return found

    def _named(self, node: exp.Table, scope: _Scope) -> Relation:
        name = ".".join(part.name for part in node.parts).lower()
        if UNKNOWN_MARK in name:
            return UNRESOLVED
        return (
            scope.ctes.get(name) or self._table(name) or Relation(others=origin_in(name, SAME_NAME))
        )

    def _function_rows(self, node: exp.Expr, scope: _Scope) -> Relation:
        """As in `unnest(phones) as t(number)`. Its other columns are fields of the argument."""
        arguments = (part for part in node.iter_expressions() if part.arg_key != "alias")
        origin = merged((self._origin(part, scope) for part in arguments), Step.EXPRESSION)
        origin = replace(origin, type="")
        call = node.this if isinstance(node.this, exp.Func) else node
        texts = [part.name for part in call.find_all(exp.Literal)]
        if call.name.lower() == "query" and len(texts) == 1 and call.expressions[0].is_string:
            return renamed(self.read(texts[0]), node.alias_column_names)
        if call.name.lower() in ("query", "query_table") or any(map(SQL_TEXT.match, texts)):
            return renamed(UNRESOLVED, node.alias_column_names)
        columns = tuple(Output(name, origin) for name in node.alias_column_names)
        if drops_keys(call):
            key, origin = origin, merged([origin, origin_in(*UNKEYED)])
            first, *rest = node.alias_column_names or ["key", "value"]
            columns = (Output(first, key if rest else origin), *(Output(n, origin) for n in rest))
        return Relation(columns, merged([origin, origin_in(NO_TABLE, SAME_NAME)]))

    def _pivoted(self, source: Relation, pivot: exp.Pivot, ctes: Ctes) -> Relation:
        """The new columns hold what `pivot` aggregates, or the columns that `unpivot` lists."""
        scope = _Scope(ctes, None, {"": source}, source)
        filling = pivot.args.get("using") or pivot.expressions
        labels = []
        if pivot.unpivot:
            filling = [value for listed in pivot.fields for value in listed.expressions] or filling
            into = pivot.args.get("into")
            labels = [listed.this.name for listed in pivot.fields or filter(None, [into])]
        values = merged((self._origin(value, scope) for value in filling), Step.AGGREGATE)
        if not pivot.unpivot:
            heads = pivot.fields or pivot.expressions
            heads = [head.this if isinstance(head, exp.In) else head for head in heads]
            values = named_after(values, merged(self._origin(head, scope) for head in heads))
        # A new column can take the name of one that it replaces, as `phone` for `(phone, fax)`.
        named = {value.name.lower() for value in pivot.expressions} if pivot.fields else set()
        kept = [column for column in source.columns if column.name.lower() not in named]
        columns = (*kept, *(Output(label, Origin()) for label in labels))
        return Relation(columns, merged(filter(None, [values, source.others])))

    def _projection(self, node: exp.Expr, scope: _Scope) -> Relation:
        if isinstance(node, exp.Star):
            return self._starred(scope.star, node, scope)
        if isinstance(node, exp.Column) and node.is_star:
            fields = Relation(others=merged([self._struct(node, scope), origin_in(NO_TABLE, "")]))
            return self._starred(_source_of(node, scope) or fields, node.this, scope)
        origin, name = self._origin(node.unalias(), scope), node.output_name
        if UNKNOWN_MARK in name and not node.is_string:
            origin = origin if node.alias else origin_in(ANY_PARENT, SAME_NAME)
            is_data = QUERIED_MARK in name
            return Relation(others=named_after(origin, self._queried) if is_data else origin)
        if node.is_star or node.find(exp.Columns):  # They stand for several columns.
            same = scope.star.columns if isinstance(node, exp.Columns) else ()
            return Relation(same, merged([origin, origin_in(NO_TABLE, SAME_NAME)]))
        if node.alias:
            origin = replace(origin, named_by=frozenset())
            scope.aliases.append(Output(name, origin))
        return Relation((Output(name, origin),))

    def _starred(self, source: Relation, star: exp.Expr, scope: _Scope) -> Relation:
        dropped = {column.name.lower() for column in star.args.get("except_") or ()}
        columns = [column for column in source.columns if column.name.lower() not in dropped]
        for change in (*(star.args.get("replace") or ()), *(star.args.get("rename") or ())):
            old = change.alias if change.arg_key == "replace" else change.this.name
            new = Output(change.alias, self._origin(change.this, scope))
            columns = [new if column.name.lower() == old.lower() else column for column in columns]
            columns += [new] * (new not in columns)
        is_unsure = UNKNOWN_MARK in dropped or star.args.get("ilike")
        return Relation(tuple(columns), source.others or (UNRESOLVED.others if is_unsure else None))

    def _origin(self, node: exp.Expr, scope: _Scope) -> Origin:
        return origin_of(node, partial(self._reference, scope=scope))

    def _reference(self, node: exp.Expr, scope: _Scope) -> Origin:
        if isinstance(node, exp.Query):
            return self._query(node, scope.ctes, scope).whole_row()
        if QUERIED_MARK in node.name:
            return self._queried
        if isinstance(node, exp.TableColumn):
            return _column(node.name, scope)
        if not isinstance(node, exp.Column):
            return scope.star.whole_row()
        if node.is_star and (source := _source_of(node, scope)):
            return source.whole_row()
        return self._struct(node, scope)

    def _struct(self, node: exp.Column, scope: _Scope) -> Origin:
        """Any of `column`, `table.column`, `schema.table.column` and `column.field`."""
        names = [part.name for part in node.parts if not part.is_star]
        found = None
        for place, name in enumerate(names[:-1]):
            source = _source_named(name, scope)
            if source and (origins := _in(source, names[place + 1])):
                found, names = merged(origins), names[place + 1 :]
                break
        found = found or _column(names[0], scope)
        fields = [origin_in(NO_TABLE, name) for name in names[1:]]
        return merged([found, *fields], Step.EXPRESSION) if fields else found


def _column(name: str, scope: _Scope) -> Origin:
    possible: list[Origin] = []
    for level in scope.outwards():
        listed = [origin for source in level.sources.values() for origin in source.listed(name)]
        if listed:
            return _under_alias(merged([*possible, *listed]), name)
        possible += Relation(tuple(level.aliases)).listed(name)
        possible += (
            origin for source in level.sources.values() for origin in source.unlisted(name)
        )
    if row := _source_named(name, scope):  # As in `to_json(orders)`.
        possible.append(row.whole_row())
    if possible:
        return merged(possible)
    return Origin() if name.lower() in KEYWORDS else origin_in(ANY_PARENT, WHOLE_ROW)


def _in(source: Relation, name: str) -> list[Origin]:
    return [_under_alias(origin, name) for origin in source.find(name)]


def _under_alias(origin: Origin, name: str) -> Origin:
    """After `c7 as phone` in a CTE, whatever reads `phone` reads a phone number."""
    names = {column.lower() for _, column in origin.inputs}
    if not names or name.lower() in names:
        return origin
    return replace(origin, inputs=origin.inputs | origin_in(NO_TABLE, name).inputs)


def _source_named(name: str, scope: _Scope) -> Relation | None:
    found = (level.sources.get(name.lower()) for level in scope.outwards())
    return next(filter(None, found), None)


def _source_of(star: exp.Column, scope: _Scope) -> Relation | None:
    """In `orders.address.*`, `address` is a struct, even if a table is called the same."""
    return None if _source_named(star.db, scope) else _source_named(star.table, scope)


def _is_function(node: exp.Expr) -> bool:
    return not isinstance(node.this, exp.Identifier | exp.Dot | exp.Query | exp.Pivot | exp.Values)

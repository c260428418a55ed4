"""What each result row of any query is made of: records of tables, and groups.

This reads the joins, unions and windows that `flatten` cannot fold. `carrying` then adds columns to
the query's own text.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rowcall.dialects import Dialect
from rowcall.sql.carrying import Level, Term
from rowcall.sql.clauses import (
    Aliased,
    Branches,
    Joined,
    Select,
    branches_of,
    common_tables,
    select_of,
    with_clause,
)
from rowcall.sql.expressions import conjuncts, expression, operands
from rowcall.sql.flatten import EPHEMERAL_PREFIX, LONGEST_CHAIN, bare_names
from rowcall.sql.scope import Column, ColumnsOf, Condition, Scope, Trace, qualifier_of, reads_of
from rowcall.sql.tokens import (
    Piece,
    Pieces,
    Unrecognised,
    is_subquery,
    pieces_of,
    text_of,
)

# A CTE is read anew for each use, so a chain of self-joins would double at each step.
MAX_LEVELS = 2000
WHERE_CONFIG = "dbt_subquery"
GROUPINGS = ("ALL", "ROLLUP", "CUBE", "GROUPING SETS", "GROUPING")

Ctes = Mapping[str, tuple[Piece, Piece]]


@dataclass
class Origin:
    """One of the things that a result row is made of."""

    kind: Literal["record", "group", "other"]
    """`other` is a row of `unnest`, of a list of values or of a function."""
    level: Level
    optional: bool = False
    """Under an outer join or a union, a result row may have none."""
    relation: str = ""
    """Of a record, its table. Of a group, the FROM clause that gives its rows."""
    where: str = ""
    qualifier: str = ""
    keys: list[Term] = field(default_factory=list)
    aggregates: list[Term] = field(default_factory=list)
    ctes: str = ""
    """The WITH clause that a group's `relation` needs."""
    filtered: bool = False
    """A group holds only the records that some condition picks."""
    beneath: Sequence[int] = ()
    """The origins of the records that a group is made of."""
    columns: dict[Term, Term] = field(default_factory=dict)
    """For each value that a group lists, the same before grouping."""


class Tracer:
    def __init__(self, sql: str, dialect: Dialect, columns_of: ColumnsOf) -> None:
        self._dialect, self._columns_of = dialect, columns_of
        self._pieces = pieces_of(sql, dialect)
        self._mentions = Counter(bare_names(self._pieces))
        self._levels = 0
        self.origins: list[Origin] = []

    def trace(self) -> Trace:
        return self._query(self._pieces, {}, 0)

    def column_term(self, origin: int, column: str) -> Term:
        table, spelled = self.origins[origin], self._dialect.quoted(column)
        return Term(
            (origin, column), table.qualifier + spelled, spelled, origin, column, table.level
        )

    def _query(self, pieces: Pieces, ctes: Ctes, depth: int) -> Trace:
        self._levels += 1
        if depth > LONGEST_CHAIN or self._levels > MAX_LEVELS:
            raise Unrecognised("it is nested too deeply")
        own, main = common_tables(pieces)
        if any(name.name in ctes for name, _ in own):
            raise Unrecognised("two of its CTEs have the same name")
        ctes = {**ctes, **{name.name or "": (name, body) for name, body in own}}
        if union := branches_of(main):
            return self._branches(union, ctes, depth)
        if len(main) == 1 and main[0].word == "(":
            return self._query(main[0].inner, ctes, depth + 1)
        return self._select(select_of(main), ctes, depth)

    def _branches(self, union: Branches, ctes: Ctes, depth: int) -> Trace:
        is_union = union.operator.startswith("UNION")
        # The rows of an EXCEPT or an INTERSECT are those of its first branch.
        parts = [
            self._query(part, ctes, depth + 1) for part in union.branches[: None if is_union else 1]
        ]
        level = Level(sealed=not is_union or bool(union.ending))
        for part, pieces in zip(parts, union.branches, strict=False):
            part.level.parent, part.level.span = level, (pieces[0].start, pieces[-1].end)
        if not is_union:
            [first] = parts
            level.expose((column.term, column.spelled) for column in first.columns)
            compared = Condition(None, reads_of(first.columns), {})
            conditions = [*first.conditions, compared]
            return replace(
                first, level=level, conditions=conditions, filtered=True, distinct=[level]
            )
        if any(part.open for part in parts) or len({len(part.columns) for part in parts}) > 1:
            raise Unrecognised("the columns of its union are not known")
        level.branches = [part.level for part in parts]
        columns = [
            Column(
                same[0].name,
                same[0].spelled,
                Term((level, position), "", same[0].spelled or "value", level=level),
                reads_of(same),
                frozenset(term for column in same for term in (column.term, *column.equals)),
                same[0].listed,
            )
            for position, same in enumerate(zip(*(part.columns for part in parts), strict=True))
        ]
        level.expose((column.term, column.spelled) for column in columns)
        origins = [origin for part in parts for origin in part.origins]
        self._make_optional(origins)
        distinct = [found for part in parts for found in part.distinct]
        return Trace(
            level,
            columns,
            origins,
            [condition for part in parts for condition in part.conditions],
            filtered=any(part.filtered for part in parts),
            distinct=distinct if union.operator == "UNION ALL" else [*distinct, level],
        )

    def _select(self, select: Select, ctes: Ctes, depth: int) -> Trace:
        level = Level(list_span=(select.projections[0].body[0].start, _end(select.projections[-1])))
        scope = Scope(self._dialect, self._columns_of, level)
        conditions: list[Condition] = []
        for item in select.tables:
            read = self._table(item, level, ctes, depth)
            if item.kind.startswith(("RIGHT", "FULL")):
                self._make_optional(scope.origins)
            if item.kind.startswith(("LEFT", "FULL")):
                self._make_optional(read.origins)
            only_filters = item.kind.startswith(("SEMI", "ANTI"))
            scope.add(item.table, read, only_filters=only_filters)
            own = [] if only_filters else list(read.conditions)
            own += [replace(found, joins=True) for found in scope.conditions(item.on)]
            own += [scope.joined_using(name) for name in item.using]
            brought = frozenset(read.origins if item.kind == "LEFT JOIN" else ())
            conditions += [replace(found, only_for=found.only_for or brought) for found in own]
        items = list(map(scope.written, select.projections))
        scope.project(items)
        conditions += scope.conditions(select.clause("WHERE"))
        reads = [table for _, table in scope.tables]
        filtered = "WHERE" in select.clauses or any(table.filtered for table in reads)
        filtered |= any(item.kind == "JOIN" for item in select.tables)
        distinct = [found for table in reads for found in table.distinct]
        values = [written for written, _ in items if written]
        is_group = "HAVING" in select.clauses or any(value.has_aggregate for value in values)
        if is_group or not select.tables:
            return self._group(select, scope, ctes, filtered)
        conditions += scope.conditions(select.clause("QUALIFY"))
        if {"QUALIFY", "LIMIT"} & {*select.clauses} or any(value.has_window for value in values):
            for found in distinct:  # More rows beneath would change what it picks or ranks.
                found.sealed = True
        if select.distinct or select.group_by:
            distinct.append(level)
            level.sealed = bool(select.distinct[1:]) or "LIMIT" in select.clauses
            if select.group_by and select.group_by[0][0].word != "ALL":
                level.group_end = select.group_by[-1][-1].end
        level.expose((column.term, column.spelled) for column in scope.columns)
        return Trace(
            level, scope.columns, scope.origins, conditions, scope.open, filtered, distinct
        )

    def _group(self, select: Select, scope: Scope, ctes: Ctes, filtered: bool) -> Trace:
        """A SELECT with no table counts as a group too: it gives one row, whatever it reads."""
        level, number = scope.level, len(self.origins)
        rows, where = (text_of(select.clause(keyword)) for keyword in ("FROM", "WHERE"))
        origin = Origin("group", level, relation=rows, where=where, filtered=filtered)
        origin.ctes = with_clause(ctes.values())
        origin.beneath = self._records_in(scope.origins)
        self.origins.append(origin)
        terms: dict[str, Term] = {}

        def term_of(text: str, name: str | None) -> Term:
            return terms.setdefault(
                text, Term((number, text), text, name or "value", number, None, level)
            )

        columns, plain = [], []
        for column, text in zip(scope.columns, scope.texts, strict=True):
            term, value = term_of(text, column.spelled), scope.parsed(text)
            origin.columns[term] = column.term
            columns.append(
                Column(column.name, column.spelled, term, frozenset([term]), listed=True)
            )
            if value is None or value.has_aggregate or value.has_window or value.has_subquery:
                origin.aggregates.append(term)
            elif not value.is_constant:
                plain.append(term)
        by_name = {column.name: column.term for column in columns if column.term in plain}
        for key in select.group_by:
            if key[0].word in GROUPINGS or key[0].word == "(":
                origin.keys += plain
            elif key[0].word.isdecimal() and 0 < int(key[0].word) <= len(columns):
                origin.keys.append(columns[int(key[0].word) - 1].term)
            else:
                named = by_name.get(key[0].name) if key[0].name and len(key) == 1 else None
                origin.keys.append(named or term_of(text_of(key), key[-1].name and key[-1].text))
        origin.keys = list(dict.fromkeys(origin.keys))
        aliases = {column.name: column.term for column in columns}
        conditions = []
        after = ("HAVING", "QUALIFY") if select.tables else ("WHERE",)
        for part in (part for keyword in after for part in conjuncts(select.clause(keyword))):
            written = expression(text_of(part), self._dialect)
            judged = {
                operand.text: term_of(operand.text, "observed")
                for operand in operands(written)
                if operand.has_aggregate or operand.has_subquery
            }
            origin.aggregates += judged.values()
            for reference in written.references:
                if not reference.aggregated and reference.names[0] in aliases:
                    text = written.text[slice(*reference.spans[0])]
                    judged[text] = aliases[reference.names[0]]
            conditions.append(Condition(written, frozenset(judged.values()), judged))
        origin.aggregates = list(dict.fromkeys(origin.aggregates))
        level.expose((column.term, column.spelled) for column in columns)
        return Trace(level, columns, [number], conditions, filtered=filtered or bool(conditions))

    def _table(self, item: Joined, level: Level, ctes: Ctes, depth: int) -> Trace:
        body, qualifier = item.table.body, qualifier_of(item.table)
        name = body[0].name if len(body) == 1 else None
        if name and name in ctes and not name.startswith(EPHEMERAL_PREFIX):
            earlier = dict(list(ctes.items())[: list(ctes).index(name)])
            inner = self._query(ctes[name][1].inner, earlier, depth + 1)
            for found in inner.distinct if self._mentions[name] > 2 else ():
                found.sealed = True  # Another part of the query may count on its rows as they are.
        elif len(body) == 1 and is_subquery(body[0]):
            inner = self._query(body[0].inner, ctes, depth + 1)
        else:
            return self._stored(item, level, qualifier)
        inner.level.parent, inner.level.qualifier = level, qualifier
        if item.table.name == WHERE_CONFIG:  # It picks the rows under test, not the bad ones.
            inner = replace(inner, conditions=(), filtered=False)
        columns = list(inner.columns)
        for position, renamed in enumerate(item.renames[: len(columns)]):
            columns[position] = replace(columns[position], name=renamed.name, spelled=renamed.text)
        inner.level.expose((column.term, column.spelled) for column in columns)
        if not inner.distinct or item.kind == "FROM":
            return replace(inner, columns=columns)
        # A distinct list that is joined only answers a look-up: its records are not the failures.
        number = len(self.origins)
        terms = [
            Term((number, position), qualifier + spelled, spelled, number, None, level)
            for position, spelled in enumerate(column.spelled or "null" for column in columns)
        ]
        self.origins.append(
            Origin("group", level, keys=terms, beneath=self._records_in(inner.origins))
        )
        pairs = zip(columns, terms, strict=True)
        columns = [Column(old.name, old.spelled, new, frozenset([new])) for old, new in pairs]
        return Trace(inner.level, columns, [number], filtered=inner.filtered)

    def _stored(self, item: Joined, level: Level, qualifier: str) -> Trace:
        number, relation = len(self.origins), text_of(item.table.body)
        names = self._columns_of(relation)
        is_table = item.table.is_name or names is not None
        self.origins.append(
            Origin("record" if is_table else "other", level, relation=relation, qualifier=qualifier)
        )
        if item.renames and not is_table:
            names = [piece.name or "" for piece in item.renames]
        elif names is None or item.renames:
            return Trace(level, [], [number], open=[number])
        terms = [self.column_term(number, name) for name in names]
        folded = (self._dialect.folded(name, quoted=True) for name in names)
        pairs = zip(folded, terms, strict=True)
        columns = [Column(name, term.name, term, frozenset([term])) for name, term in pairs]
        return Trace(level, columns, [number])

    def _records_in(self, origins: Iterable[int]) -> list[int]:
        return [
            record
            for number in origins
            for record in (
                [number] if self.origins[number].kind == "record" else self.origins[number].beneath
            )
        ]

    def _make_optional(self, origins: Iterable[int]) -> None:
        for origin in origins:
            self.origins[origin].optional = True


def _end(item: Aliased) -> int:
    return (item.alias or item.body[-1]).end

"""A chain of CTEs and subqueries over one table, folded into a single SELECT."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile

from rowcall.dialects import Dialect
from rowcall.sql.clauses import CLAUSES, Aliased, Select, common_tables, select_of, with_clause
from rowcall.sql.expressions import Expression, Reference, conjuncts, expression, mentions
from rowcall.sql.tokens import (
    Piece,
    Pieces,
    Unrecognised,
    is_subquery,
    last_name,
    pieces_of,
    split,
    text_of,
    walk,
)

EPHEMERAL_PREFIX = "__dbt__cte__"
LONGEST_CHAIN = 40
LONGEST_EXPRESSION = 200_000
# A table has these, but `select *` does not pass them on.
HIDDEN_COLUMNS = frozenset(
    {"rowid", "ctid", "tableoid", "_partitiontime", "_partitiondate", "_table_suffix", "_file_name"}
)
UNFOLDABLE = frozenset(
    {"UNION", "EXCEPT", "INTERSECT", "LIMIT", "OFFSET", "FETCH", "QUALIFY", "WINDOW"}
    | {"FOR", "WITH", "USING", "LATERAL"}
)


@dataclass(frozen=True)
class Output:
    name: str | None
    alias: str | None
    """The name as written."""
    value: Expression


@dataclass(frozen=True)
class Lookup:
    """The test keeps the rows whose `own` values are, or are not, among another query's rows."""

    own: tuple[Expression, ...]
    theirs: tuple[str, ...]
    table: str
    keeps_matches: bool


@dataclass(frozen=True)
class Flat:
    """`select outputs from table where filters [group by keys] [having conditions]`."""

    table: str
    table_span: tuple[int, int]
    """Where it stands in the query."""
    alias: str | None = None
    ctes: str = ""
    """The WITH clause that the other parts need."""
    outputs: tuple[Output, ...] = ()
    all_columns: bool = True
    scope: tuple[Expression, ...] = ()
    """The filters of inner levels, which choose the rows under test."""
    rule: tuple[Expression, ...] = ()
    """The filters of the last level that has any."""
    keys: tuple[Expression, ...] | None = None
    """None without grouping; empty for one aggregate over all rows."""
    conditions: tuple[Expression, ...] = ()
    """Filters that apply after grouping or windows."""
    windowed: bool = False
    lookup: Lookup | None = None
    computed: tuple[Expression, ...] = ()
    """Every projection on the way. The warehouse checks them all, used or not."""
    unchecked: bool = False
    """The query has parts, such as an unused CTE, that the fields above leave out."""
    added_names: frozenset[str] = frozenset()
    """It reads on from `select *, x as name`. DuckDB prefers a `name` of the table's own."""

    @property
    def source(self) -> str:
        return f"{self.table} as {self.alias}" if self.alias else self.table

    @property
    def filters(self) -> tuple[Expression, ...]:
        return self.scope + self.rule


@lru_cache(maxsize=4096)
def flatten(sql: str, dialect: Dialect) -> Flat:
    ctes, main = common_tables(pieces_of(sql, dialect))
    bodies = {name.name or "": body for name, body in ctes}
    flat = _Folder(dialect).fold(main, bodies, 0)
    used = _reachable(main, bodies)
    flat = replace(flat, unchecked=flat.unchecked or len(used) < len(ctes))
    if not ctes:
        return flat
    parts = [flat.table, flat.lookup.table if flat.lookup else ""]
    parts += [it.text for it in flat.filters + flat.conditions + flat.computed if it.has_subquery]
    needed = _reachable(pieces_of(" ".join(parts), dialect), bodies)
    kept = ((name, body) for name, body in ctes if name.name in needed)
    return replace(flat, ctes=with_clause(kept))


def _reachable(pieces: Pieces, bodies: Mapping[str, Piece]) -> set[str]:
    names = set(bare_names(pieces))
    for name in reversed(list(bodies)):  # A CTE can only use earlier ones.
        if name in names:
            names.update(bare_names(bodies[name].inner))
    return names & set(bodies)


def bare_names(pieces: Pieces) -> Iterator[str]:
    """Those that could be a CTE's: not an alias, and no part of a dotted name."""
    words = ["", *(piece.word for piece in pieces), ""]
    for before, piece, after in zip(words, pieces, words[2:], strict=False):
        if piece.name and before not in ("AS", ".") and after != ".":
            yield piece.name
        yield from bare_names(piece.inner)


@dataclass(frozen=True)
class _Level:
    """What one SELECT reads, and the way to restate its expressions over the base table."""

    inner: Flat
    name: str | None
    is_base: bool
    dialect: Dialect

    def restate(self, pieces: Pieces) -> Expression:
        written = expression(text_of(pieces), self.dialect)
        if self.is_base:
            return written
        for output in self.inner.outputs:
            if output.name and not _keeps_name(output) and output.name in written.text.lower():
                found = sum(output.name in it.names for it in written.references)
                if found != mentions(written, output.name):
                    raise Unrecognised("it reuses the name of a computed column")
        restated = written.replaced(self._definition)
        if len(restated.text) > LONGEST_EXPRESSION:
            raise Unrecognised("it is too long to read")
        if written.has_subquery and not self.inner.all_columns and self.inner.keys is not None:
            raise Unrecognised("it has a subquery over groups")
        return restated

    @property
    def quoted_name(self) -> str:
        return self.dialect.quoted(self.name or "")

    def is_named_in_subquery(self, select: Pieces) -> bool:
        """As in `from orders where exists (.. = orders.id)`. The table must then take this name."""
        before = takewhile(lambda piece: piece.word != "FROM", select)
        after = dropwhile(lambda piece: piece.word != "WHERE", select)
        subqueries = filter(is_subquery, walk([*before, *after]))
        if self.is_base or not any(_qualifies(self.name, found.inner) for found in subqueries):
            return False
        table = last_name(self.inner.alias or self.inner.table)
        written = " ".join(part.text for part in (*self.inner.filters, *self.inner.computed))
        if table != self.name and _qualifies(table, pieces_of(written, self.dialect)):
            raise Unrecognised("a subquery knows its table by another name")
        return True

    def owns(self, pieces: Pieces) -> bool:
        """Beside a join, only a qualified column is known to be this table's."""
        written = expression(text_of(pieces), self.dialect)
        qualifiers = {it.names[:-1][:1] for it in written.references}
        return qualifiers == {(self.name,)} and not written.has_subquery

    def _definition(self, reference: Reference) -> tuple[int, str] | None:
        qualified = len(reference.names) > 1 and reference.names[0] == self.name
        name = reference.names[qualified]
        matches = [output for output in self.inner.outputs if output.name == name]
        if len(matches) == 1 and not (self.inner.all_columns and _keeps_name(matches[0])):
            return qualified + 1, str(matches[0].value)
        if matches or not self.inner.all_columns:
            raise Unrecognised("it uses a column that is missing or ambiguous")
        table = last_name(self.inner.alias or self.inner.table)
        if name in HIDDEN_COLUMNS or table in reference.names[qualified:-1]:
            raise Unrecognised("it uses a name that its subquery hides")
        return (2, self.dialect.quoted(name)) if qualified else None


@dataclass(frozen=True)
class _Folder:
    dialect: Dialect

    def fold(self, pieces: Pieces, ctes: Mapping[str, Piece], depth: int) -> Flat:
        if depth > LONGEST_CHAIN:
            raise Unrecognised("it is nested too deeply")
        select = _foldable(pieces)
        level = self._level(select.tables[0].table, ctes, depth)
        if level.is_named_in_subquery(pieces):
            level = replace(level, inner=replace(level.inner, alias=level.quoted_name))
        if level.inner.all_columns and level.inner.outputs:
            added = level.inner.added_names | {it.name or "" for it in level.inner.outputs}
            level = replace(level, inner=replace(level.inner, added_names=added))
        if select.tables[1:]:
            return self._joined(select, level, ctes)
        flat = _filtered(
            level.inner, [level.restate(it) for it in conjuncts(select.clause("WHERE"))]
        )
        flat = _projected(flat, select, level)
        flat = _grouped(flat, select, level)
        return replace(flat, unchecked=flat.unchecked or "ORDER BY" in select.clauses)

    def _level(self, table: Aliased, ctes: Mapping[str, Piece], depth: int) -> _Level:
        first = table.body[0]
        name = first.name if len(table.body) == 1 else None
        if first.word == "(":
            return _Level(self.fold(first.inner, ctes, depth + 1), table.name, False, self.dialect)
        if name and name in ctes and not name.startswith(EPHEMERAL_PREFIX):
            earlier = dict(list(ctes.items())[: list(ctes).index(name)])
            inner = self.fold(ctes[name].inner, earlier, depth + 1)
            if inner.table.lower() in ctes.keys() - earlier.keys():
                raise Unrecognised("a CTE hides a table of the same name")
            return _Level(inner, table.name, False, self.dialect)
        span = (first.start, table.body[-1].start + len(table.body[-1].text))
        base = Flat(text_of(table.body), span, table.alias.text if table.alias else None)
        return _Level(base, table.name, True, self.dialect)

    def _joined(self, select: Select, level: _Level, ctes: Mapping[str, Piece]) -> Flat:
        """`left join b on .. where b.x is null` and `join b on ..`, with nothing else from b."""
        join, inner = select.tables[1], level.inner
        grouped = (
            select.group_by or select.clause("HAVING") or select.distinct or inner.keys is not None
        )
        if grouped or inner.windowed or inner.lookup:
            raise Unrecognised("it joins tables")
        pairs = [self._sides(part, join.table.name) for part in conjuncts(join.on)]
        theirs = tuple(text_of(their) for _, their in pairs)
        absences = [f"{it.lower()} is null" for it in theirs]
        filters = conjuncts(select.clause("WHERE"))
        scope = [it for it in filters if text_of(it).lower() not in absences]
        if (len(scope) < len(filters)) != (join.kind == "LEFT JOIN"):
            raise Unrecognised("it joins tables")
        if not all(map(level.owns, scope)):
            raise Unrecognised("it joins tables")
        own = tuple(level.restate(mine) for mine, _ in pairs)
        lookup = Lookup(own, theirs, _standing_alone(join.table, ctes), join.kind == "JOIN")
        # A joined column only repeats our own value, or is NULL.
        ours = [it for it in select.projections if text_of(it.body) not in theirs]
        if any(it.body[0].word == "*" or _qualifies(join.table.name, it.body) for it in ours):
            raise Unrecognised("it joins tables")
        flat = _filtered(inner, [level.restate(it) for it in scope])
        flat = _projected(flat, replace(select, projections=ours), level)
        if any(it.value.has_aggregate or it.value.has_window for it in flat.outputs):
            raise Unrecognised("it joins tables")
        return replace(
            flat, lookup=lookup, unchecked=flat.unchecked or "ORDER BY" in select.clauses
        )

    def _sides(self, equality: Pieces, joined: str | None) -> tuple[Pieces, Pieces]:
        sides = split(equality, "=".__eq__)
        is_theirs = [len(it) == 3 and it[0].name == joined and it[1].word == "." for it in sides]
        if sorted(is_theirs) == [False, True]:
            mine, theirs = reversed(sides) if is_theirs[0] else sides
            if len(mine) == 3 and mine[1].word == ".":
                return mine, theirs
        raise Unrecognised("it joins tables")


def _foldable(pieces: Pieces) -> Select:
    if word := next((piece.word for piece in pieces if piece.word in UNFOLDABLE), None):
        raise Unrecognised(f"it uses {word}")
    select = select_of(pieces)
    if not select.tables:
        raise Unrecognised("it reads no table")
    # A rewrite must not mend what the warehouse would refuse.
    if list(select.clauses) != sorted(select.clauses, key=CLAUSES.index):
        raise Unrecognised("its clauses are out of order")
    if select.clause("SELECT")[-1].word == ",":
        raise Unrecognised("it has a stray comma")
    if select.distinct[1:]:
        raise Unrecognised("it uses DISTINCT ON")
    first, *joins = select.tables
    if (
        first.on
        or joins[1:]
        or any(join.kind not in ("JOIN", "LEFT JOIN") or not join.on for join in joins)
    ):
        raise Unrecognised("it joins tables")
    for item in select.tables:
        body = item.table.body
        if item.renames or not (item.table.is_name or (len(body) == 1 and is_subquery(body[0]))):
            raise Unrecognised("it reads from something other than one table")
    return select


def _standing_alone(table: Aliased, ctes: Mapping[str, Piece]) -> str:
    """A CTE becomes a subquery, so that tests whose CTEs have the same name can share a scan."""
    body = ctes.get(table.body[0].name or "") if len(table.body) == 1 else None
    alias = table.alias or (table.body[0] if body else None)
    text = body.text if body else text_of(table.body)
    return f"{text} as {alias.text}" if alias else text


def _qualifies(table: str | None, pieces: Pieces) -> bool:
    return any(a.name == table and b.word == "." for a, b in pairwise(walk(pieces)))


def _keeps_name(output: Output) -> bool:
    return output.value.is_column and output.value.references[0].names == (output.name,)


def _filtered(flat: Flat, filters: list[Expression]) -> Flat:
    if not filters:
        return flat
    if flat.keys is not None or flat.windowed:
        return replace(flat, conditions=(*flat.conditions, *filters))
    return replace(flat, scope=flat.filters, rule=tuple(filters))


def _projected(flat: Flat, select: Select, level: _Level) -> Flat:
    outputs: list[Output] = []
    all_columns = False
    for projection in select.projections:
        body = projection.body
        if body[-1].word == "*" and (
            len(body) == 1 or (len(body) == 3 and body[0].name == level.name)
        ):
            outputs += flat.outputs
            all_columns = flat.all_columns
            continue
        written = expression(text_of(body), level.dialect)
        if written.makes_rows:
            raise Unrecognised("it makes rows out of a value")
        has_window = written.has_window
        if (has_window and flat.windowed) or (
            (has_window or written.has_aggregate)
            and (flat.keys is not None or flat.windowed or flat.lookup)
        ):
            raise Unrecognised("it has more than one step of grouping or windows")
        named_by = projection.alias or (body[-1] if written.is_column else None)
        name, alias = (named_by.name, named_by.text) if named_by else (None, None)
        outputs.append(Output(name, alias, level.restate(body)))
    values = tuple(output.value for output in outputs)
    return replace(
        flat,
        outputs=tuple(outputs),
        all_columns=all_columns,
        windowed=flat.windowed or any(value.has_window for value in values),
        computed=tuple(dict.fromkeys(flat.computed + values)),
    )


def _grouped(flat: Flat, select: Select, level: _Level) -> Flat:
    aggregates = level.inner.keys is None and any(it.value.has_aggregate for it in flat.outputs)
    if not (aggregates or select.group_by or select.clause("HAVING") or select.distinct):
        return flat
    if flat.keys is not None or flat.windowed or flat.lookup or flat.all_columns:
        raise Unrecognised("it has more than one step of grouping or windows")
    if select.distinct:
        if aggregates or select.group_by or select.clause("HAVING"):
            raise Unrecognised("it has more than one step of grouping or windows")
        return replace(flat, keys=tuple(output.value for output in flat.outputs))
    # Warehouses differ on whether such a name means the alias or a column of the table.
    aliases = {
        it.name for it, written in _written(flat, select) if written.alias and not _keeps_name(it)
    }
    having = [level.restate(part) for part in conjuncts(select.clause("HAVING"))]
    for part in [*select.group_by, *conjuncts(select.clause("HAVING"))]:
        written = expression(text_of(part), level.dialect)
        if any(it.names[0] in aliases and not it.aggregated for it in written.references):
            raise Unrecognised("it groups or filters by an alias")
    keys = tuple(_key(part, flat, level) for part in select.group_by)
    ungrouped = any(
        output.value not in keys and not all(it.aggregated for it in output.value.references)
        for output in flat.outputs
    )
    return replace(flat, keys=keys, conditions=tuple(having), unchecked=flat.unchecked or ungrouped)


def _written(flat: Flat, select: Select) -> Iterable[tuple[Output, Aliased]]:
    if len(flat.outputs) != len(select.projections):
        raise Unrecognised("it groups a `select *`")
    return zip(flat.outputs, select.projections, strict=True)


def _key(pieces: Pieces, flat: Flat, level: _Level) -> Expression:
    if pieces[0].word in ("ALL", "ROLLUP", "CUBE", "GROUPING SETS", "GROUPING"):
        raise Unrecognised(f"it groups by {pieces[0].word}")
    if len(pieces) == 1 and pieces[0].word.isdecimal():
        if not 1 <= int(pieces[0].word) <= len(flat.outputs):
            raise Unrecognised("it groups by a position that does not exist")
        return flat.outputs[int(pieces[0].word) - 1].value
    return level.restate(pieces)

"""Whether a query returns all that tells one of its rows from another."""

from collections.abc import Iterator, Sequence

from sqlglot import exp

from rowcall.dialects import Dialect
from rowcall.sql.expressions import PARSE_ERRORS
from rowcall.sql.lineage import parsed

Grain = frozenset[str] | None
"""The columns that tell a query's rows apart. None where it has dropped some of them."""
WHOLE_ROW = frozenset("*")
GROUPINGS = (exp.Group, exp.Rollup, exp.Cube, exp.GroupingSets, exp.Tuple, exp.Paren)


def shows_its_grain(sql: str, dialect: Dialect) -> bool:
    """It returns whole records, groups with their keys, distinct values, or a single row."""
    if (tree := parsed(sql, dialect)) is None:
        return False
    try:
        query = _Query(tree)
        return not query.is_fixed_text(tree) and query.grain(tree) is not None
    except PARSE_ERRORS:
        return False


class _Query:
    def __init__(self, tree: exp.Expr) -> None:
        self._ctes = {cte.alias.lower(): cte.this for cte in tree.find_all(exp.CTE)}
        self._grains: dict[str, Grain] = {}
        self._fixed: dict[int, bool] = {}

    def grain(self, node: exp.Expr) -> Grain:
        if isinstance(node, exp.Subquery):
            return self.grain(node.this)
        if (
            isinstance(node, exp.Table)
            and not node.db
            and (name := node.name.lower()) in self._ctes
        ):
            if name not in self._grains:
                self._grains[name] = None  # For a recursive CTE.
                self._grains[name] = self.grain(self._ctes[name])
            return self._grains[name]
        if isinstance(node, exp.Union) and not node.args.get("distinct"):
            first, second = self.grain(node.this), self.grain(node.expression)
            return None if first is None or second is None else first | second
        if isinstance(node, exp.SetOperation):
            return _all_names(node)
        return self._of_select(node) if isinstance(node, exp.Select) else WHOLE_ROW

    def _of_select(self, select: exp.Select) -> Grain:
        source, group = select.args.get("from_"), select.args.get("group")
        if select.args.get("distinct") or (group and group.args.get("all")):
            return _all_names(select)
        if group:
            listed = select.selects
            keys = (listed[int(it.name) - 1] if it.is_int else it for it in _keys(group))
            return _kept(select, [it.unalias() for it in keys])
        if source is None or any(map(_is_aggregate, select.selects)):
            return frozenset()
        inner = self.grain(source.this)
        if inner is None or not any(it.find(exp.Column, exp.Star) for it in select.selects):
            return None
        if not inner:  # One row, beside each of what is joined to it.
            joined = (self.grain(it.this) for it in select.args.get("joins") or ())
            inner = next((it for it in joined if it != frozenset()), inner)
        alias = source.this.alias_or_name.lower()
        stars = {it.text("table").lower() for it in select.selects if it.is_star}
        if inner is None or stars & {"", alias}:
            return inner
        return None if "*" in inner else _kept(select, [exp.column(it) for it in inner])

    def is_fixed_text(self, node: exp.Expr) -> bool:
        """As `select 'mismatch' where exists (...)`: it reads the same however bad things get."""
        if isinstance(node, exp.Literal | exp.Boolean | exp.Null):
            return True
        if id(node) not in self._fixed:
            self._fixed[id(node)] = False  # For a recursive CTE.
            parts = self._made_of(node)
            self._fixed[id(node)] = bool(parts) and all(map(self.is_fixed_text, parts))
        return self._fixed[id(node)]

    def _made_of(self, node: exp.Expr) -> Sequence[exp.Expr]:
        """What its value is one of. Nothing, where that may be data."""
        if isinstance(node, exp.Union):
            return [node.this, node.expression]
        if isinstance(node, exp.Select):
            return node.selects
        if isinstance(node, exp.Case):
            return [*node.args["ifs"], node.args.get("default") or exp.Null()]
        if isinstance(node, exp.If):
            return [node.args.get(it) or exp.Null() for it in ("true", "false")]
        if isinstance(node, exp.Alias | exp.Cast | exp.Paren | exp.Subquery):
            return [node.this]
        if isinstance(node, exp.Column | exp.Star):
            return [it for source in self._sources(node) for it in _passed_on(source, node)]
        return []

    def _sources(self, column: exp.Expr) -> Iterator[exp.Expr]:
        select = column.parent_select
        if select and (source := select.args.get("from_")):
            for table in (it.this for it in (source, *select.args.get("joins", ()))):
                if column.text("table").lower() in ("", table.alias_or_name.lower()):
                    yield self._ctes.get(table.name.lower(), table.unnest())


def _passed_on(source: exp.Expr, column: exp.Expr) -> Sequence[exp.Expr]:
    if column.is_star or not isinstance(source, exp.Select):
        return [source]
    named = [it for it in source.selects if it.alias_or_name.lower() == column.name.lower()]
    return named or [it for it in source.selects if it.is_star]


def _keys(node: exp.Expr) -> Iterator[exp.Expr]:
    if isinstance(node, GROUPINGS):
        for part in node.iter_expressions():
            yield from _keys(part)
    else:
        yield node


def _kept(select: exp.Select, keys: list[exp.Expr]) -> Grain:
    """The names under which all of these come out."""
    names = []
    for key in keys:
        showing = (it for it in select.selects if _shows(it, key))
        if (projection := next(showing, None)) is None:
            return None
        names.append(projection.alias_or_name.lower())
    return frozenset(names)


def _shows(projection: exp.Expr, key: exp.Expr) -> bool:
    if not isinstance(key, exp.Column):
        return bool(projection.unalias() == key)
    names = [projection.alias, *(it.name for it in projection.find_all(exp.Column))]
    is_verdict = isinstance(projection.unalias().unnest(), exp.Predicate)
    return not (is_verdict or _is_aggregate(projection)) and key.name.lower() in map(
        str.lower, names
    )


def _all_names(query: exp.Query) -> frozenset[str]:
    return frozenset(it.alias_or_name.lower() for it in query.selects)


def _is_aggregate(projection: exp.Expr) -> bool:
    nodes = projection.walk(prune=lambda it: isinstance(it, exp.Window | exp.Query))
    return any(isinstance(it, exp.AggFunc) for it in nodes)

"""Which stored tables lie beneath each part of a parsed query."""

from collections import defaultdict
from collections.abc import Iterable

from sqlglot import exp

Tables = frozenset[str]
"""Their last names, in lower case."""
ANY_TABLE: Tables = frozenset()


class Scopes:
    def __init__(self, nodes: Iterable[exp.Expr]) -> None:
        self._ctes: defaultdict[str, list[exp.Expr]] = defaultdict(list)
        for node in nodes:
            if isinstance(node, exp.CTE):
                self._ctes[node.alias.lower()].append(node.this)
        self._beneath: dict[int, Tables] = {}
        self._read: dict[int, dict[str, Tables]] = {}

    def projections(self, query: exp.Expr) -> list[exp.Expr]:
        """With `select * from cte` spelled out."""
        seen = set()
        while True:
            query = query.unnest()
            listed: list[exp.Expr] = list(query.selects) if isinstance(query, exp.Query) else []
            source = query.args.get("from_")
            is_plain = len(listed) == 1 and listed[0].is_star and not listed[0].find(exp.Alias)
            if not (is_plain and source) or query.args.get("joins") or id(query) in seen:
                return listed
            seen.add(id(query))
            table = source.this
            inner = [table] if isinstance(table, exp.Subquery) else self._ctes_named(table)
            if len(inner) != 1 or table.args.get("pivots"):
                return listed
            query = inner[0]

    def tables_of(self, node: exp.Expr) -> Tables:
        """Those that a column, or a `*`, may come from."""
        select = node.parent_select
        if select is None:
            return ANY_TABLE
        read = self._read_by(select)
        if isinstance(node, exp.Column) and node.table:
            return read.get(node.table.lower(), ANY_TABLE)
        # A subquery in a select list or a condition can also see the tables around it.
        outer = select.find_ancestor(exp.Select, exp.CTE, exp.From, exp.Join, exp.Lateral)
        if isinstance(outer, exp.Select | exp.Lateral) or not all(read.values()):
            return ANY_TABLE
        return ANY_TABLE.union(*read.values())

    def _read_by(self, select: exp.Select) -> dict[str, Tables]:
        if id(select) not in self._read:
            clauses = [select.args.get("from_"), *(select.args.get("joins") or ())]
            sources = (clause.this for clause in clauses if clause)
            self._read[id(select)] = {it.alias_or_name.lower(): self._under(it) for it in sources}
        return self._read[id(select)]

    def _under(self, source: exp.Expr) -> Tables:
        if id(source) not in self._beneath:
            self._beneath[id(source)] = ANY_TABLE  # For a recursive CTE.
            parts = []
            if ctes := self._ctes_named(source):
                parts = list(map(self._under, ctes))
            elif isinstance(source, exp.Table):
                parts = [frozenset([source.name.lower()]) - {""}]
            elif isinstance(source, exp.Query):
                parts = [
                    self._under(it)
                    for it in source.walk(prune=lambda it: isinstance(it, exp.With))
                    if isinstance(it, exp.Table)
                ]
            self._beneath[id(source)] = ANY_TABLE.union(*parts) if all(parts) else ANY_TABLE
        return self._beneath[id(source)]

    def _ctes_named(self, source: exp.Expr) -> list[exp.Expr]:
        is_bare = isinstance(source, exp.Table) and not source.db
        return self._ctes.get(source.name.lower(), []) if is_bare else []

"""A query cut into its CTEs, its branches and the clauses of each SELECT."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rowcall.sql.tokens import Piece, Pieces, Unrecognised, is_subquery, split

CLAUSES = ("SELECT", "FROM", "WHERE", "GROUP BY", "HAVING", "QUALIFY", "WINDOW", "ORDER BY")
LIMITS = ("LIMIT", "OFFSET", "FETCH")
SET_OPERATORS = ("UNION", "EXCEPT", "INTERSECT")
UNSUPPORTED = frozenset({"INTO", ";", "TABLESAMPLE", "SAMPLE", "PIVOT", "UNPIVOT", "NATURAL"})
JOIN_WORDS = frozenset({"LEFT", "RIGHT", "FULL", "INNER", "OUTER", "CROSS", "SEMI", "ANTI", "ASOF"})


@dataclass(frozen=True)
class Aliased:
    """A projection, or a table in FROM."""

    body: Pieces
    alias: Piece | None

    @property
    def name(self) -> str | None:
        return (self.alias or self.body[-1]).name

    @property
    def is_name(self) -> bool:
        """As `shop.orders` is, and a subquery or a function is not."""
        return len(self.body) % 2 == 1 and all(
            piece.word == "." if position % 2 else piece.name
            for position, piece in enumerate(self.body)
        )


@dataclass(frozen=True)
class Joined:
    """One item of a FROM clause."""

    kind: str
    """`FROM` for the first, or `JOIN`, `LEFT JOIN`, `CROSS JOIN` and so on."""
    table: Aliased
    renames: Pieces = ()
    """The names in `as t(a, b)`."""
    on: Pieces = ()
    using: Pieces = ()


@dataclass(frozen=True)
class Select:
    clauses: Mapping[str, Pieces]
    """Each with its keyword. `LIMIT` stands for an offset or a `fetch first` too."""
    distinct: Pieces
    """The keyword, with any `on (...)`."""
    projections: list[Aliased]
    tables: list[Joined]

    def clause(self, keyword: str) -> Pieces:
        return self.clauses.get(keyword, ())[1:]

    @property
    def group_by(self) -> list[Pieces]:
        return listed(self.clause("GROUP BY")) if "GROUP BY" in self.clauses else []


@dataclass(frozen=True)
class Branches:
    operator: str
    """As `UNION ALL` or `EXCEPT`."""
    branches: list[Pieces]
    ending: Pieces
    """The ORDER BY and LIMIT of the whole."""


def with_clause(ctes: Iterable[tuple[Piece, Piece]]) -> str:
    listed = ",\n".join(f"{name.text} as {body.text}" for name, body in ctes)
    return f"with {listed}\n" if listed else ""


def common_tables(pieces: Pieces) -> tuple[list[tuple[Piece, Piece]], Pieces]:
    """The name and bracketed body of each CTE, and the query after them."""
    if not pieces or pieces[0].word != "WITH":
        return [], pieces
    found: list[tuple[Piece, Piece]] = []
    while not found or (pieces and pieces[0].word == ","):
        head = [piece for piece in pieces[:6] if piece.word not in ("NOT", "MATERIALIZED")][:4]
        if [piece.word for piece in head[2:]] != ["AS", "("] or head[1].name is None:
            raise Unrecognised("it has an unusual WITH clause")
        found.append((head[1], head[3]))
        pieces = pieces[pieces.index(head[3]) + 1 :]
    return found, pieces


def branches_of(pieces: Pieces) -> Branches | None:
    """None for a single SELECT."""
    operators, branches, start = set(), [], 0
    for position, piece in enumerate(pieces[:-1]):
        after = pieces[position + 1]
        # BigQuery's `select * except (a)` has a list of names after it.
        if piece.word in SET_OPERATORS and (after.word != "(" or is_subquery(after)):
            branches.append(pieces[start:position])
            start = position + 1 + (after.word in ("ALL", "DISTINCT"))
            operators.add(f"{piece.word} ALL" if after.word == "ALL" else piece.word)
    if not operators:
        return None
    if len(operators) > 1 and operators != {"UNION", "UNION ALL"}:
        raise Unrecognised("it mixes set operations")
    last = pieces[start:]
    ends = (place for place, piece in enumerate(last) if piece.word in ("ORDER BY", *LIMITS))
    end = next(ends, len(last))
    return Branches(min(operators), [*branches, last[:end]], last[end:])


def select_of(pieces: Pieces) -> Select:
    if not pieces or pieces[0].word != "SELECT":
        raise Unrecognised("it is not a SELECT")
    clauses: dict[str, list[Piece]] = {}
    current, previous = "", ""
    for piece in pieces:
        if piece.word in UNSUPPORTED:
            raise Unrecognised(f"it uses {piece.word}")
        keyword = "LIMIT" if piece.word in LIMITS else piece.word
        # `is distinct from` and `with offset` open no clause, and nor does `limit 5 offset 5`.
        is_inside = (previous, piece.word) in (("DISTINCT", "FROM"), ("WITH", "OFFSET"))
        if keyword in (*CLAUSES, "LIMIT") and not is_inside and current != "LIMIT":
            if keyword in clauses:
                raise Unrecognised("its clauses are out of order")
            current = keyword
        clauses.setdefault(current, []).append(piece)
        previous = piece.word
    if min(map(len, clauses.values())) < 2:
        raise Unrecognised("its SQL does not parse")
    items = clauses["SELECT"][1:]
    opening = [piece.word for piece in items[:2]]
    skipped = 3 if opening == ["DISTINCT", "ON"] else int(opening[0] == "DISTINCT")
    distinct, items = items[:skipped], items[skipped:]
    items = items[:-1] if items and items[-1].word == "," else items
    projections = list(map(_projection, listed(items)))
    return Select(clauses, distinct, projections, _tables(clauses.get("FROM", [])))


def listed(pieces: Pieces) -> list[Pieces]:
    parts = split(pieces, ",".__eq__)
    if not all(parts):
        raise Unrecognised("it has a stray comma")
    return parts


def _projection(pieces: Pieces) -> Aliased:
    """An alias without AS stays in the body, which then fails to parse as an expression."""
    if len(pieces) > 2 and pieces[-2].word == "AS" and pieces[-1].name:
        return Aliased(pieces[:-2], pieces[-1])
    return Aliased(pieces, None)


def _tables(pieces: Pieces) -> list[Joined]:
    items: list[tuple[str, list[Piece]]] = []
    for piece in pieces:
        if not items:
            items.append(("FROM", []))
        elif piece.word == ",":
            items.append(("CROSS JOIN", []))
        elif piece.word == "JOIN":
            kind, before = "JOIN", items[-1][1]
            while before and before[-1].word in JOIN_WORDS:
                word = before.pop().word
                kind = kind if word in ("INNER", "OUTER") else f"{word} {kind}"
            items.append((kind, []))
        else:
            items[-1][1].append(piece)
    return [_joined(kind, item) for kind, item in items]


def _joined(kind: str, pieces: Pieces) -> Joined:
    ends = (place for place, piece in enumerate(pieces) if piece.word in ("ON", "USING"))
    end = next(ends, len(pieces))
    body, condition = pieces[:end], pieces[end:]
    if not body or len(condition) == 1:
        raise Unrecognised("its SQL does not parse")
    renames: Pieces = ()
    has_list = len(body) > 2 and body[-1].word == "(" and body[-2].name
    if has_list and body[-3].word not in (".", "LATERAL"):
        renames, body = [piece for piece in body[-1].inner if piece.name], body[:-1]
    alias = None
    if len(body) > 1 and body[-1].name and body[-2].word != ".":
        alias, body = body[-1], body[: -2 if body[-2].word == "AS" else -1]
    if not body:
        raise Unrecognised("its SQL does not parse")
    if condition and condition[0].word == "USING":
        names = [piece for piece in condition[1].inner if piece.name]
        return Joined(kind, Aliased(body, alias), renames, using=names)
    return Joined(kind, Aliased(body, alias), renames, on=condition[1:])

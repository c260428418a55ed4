"""A test's query without the caps that keep it from returning all of its failures."""

import re
from collections.abc import Iterator, Mapping

from rowcall.dialects import Dialect
from rowcall.sql.clauses import Select, branches_of, common_tables, select_of
from rowcall.sql.expressions import conjuncts
from rowcall.sql.flatten import EPHEMERAL_PREFIX, LONGEST_CHAIN
from rowcall.sql.tokens import (
    Edit,
    Piece,
    Pieces,
    edited,
    is_subquery,
    pieces_of,
    text_of,
    unbracketed,
)

RANKING = r"(?:row_number|rank|dense_rank) ?\( ?\) over ?(?:\(.*\)|\w+)"
FIRST_FEW = r"(?is)(?:\w+\.)?(.+?) ?(?:= ?1|<=? ?\d+)"


def without_caps(sql: str, dialect: Dialect) -> str:
    """Removes each `limit`, `distinct on` and `row_number() <= 3` that comes after the last filter.

    One that comes before a filter chooses the rows under test, such as the latest, and stays.
    """
    return edited(sql, _caps(pieces_of(sql, dialect), {}, 0))


def _caps(pieces: Pieces, ctes: Mapping[str, Piece], depth: int) -> Iterator[Edit]:
    own, pieces = common_tables(pieces)
    ctes = {**ctes, **{name.name or "": body for name, body in own}}
    if depth > LONGEST_CHAIN or not pieces:
        return
    if union := branches_of(pieces):
        yield from _removed(union.ending)
        for branch in union.branches if union.operator.startswith("UNION") else ():
            yield from _caps(branch, ctes, depth + 1)
        return
    if pieces[0].word == "(":
        yield from _removed(pieces[1:])
        yield from _caps(pieces[0].inner, ctes, depth + 1)
        return
    select = select_of(pieces)
    if "LIMIT" in select.clauses:
        yield from _removed([*select.clauses.get("ORDER BY", ()), *select.clauses["LIMIT"]])
    if select.distinct[1:]:
        yield from _removed(select.distinct)
    inner = _first_subquery(select, ctes)
    ranks = _rank_names(select) | (_rank_names_in(inner.inner) if inner else set())
    for keyword in ("QUALIFY", "WHERE"):
        conditions = conjuncts(select.clause(keyword))
        if not all(_keeps_first_few(condition, ranks) for condition in conditions):
            return
        yield from _removed(select.clauses.get(keyword, ()))
    if inner and "HAVING" not in select.clauses:
        is_filtered = any(item.kind != "LEFT JOIN" for item in select.tables[1:])
        if not is_filtered or _limits_a_filter(inner.inner):
            yield from _caps(inner.inner, ctes, depth + 1)


def _removed(pieces: Pieces) -> list[Edit]:
    return [Edit(pieces[0].start, pieces[-1].end, " ")] if pieces else []


def _limits_a_filter(pieces: Pieces) -> bool:
    """Then the rows are bad already, and a join only adds to them."""
    return {"WHERE", "LIMIT"} <= {piece.word for piece in pieces}


def _first_subquery(select: Select, ctes: Mapping[str, Piece]) -> Piece | None:
    if not select.tables or len(select.tables[0].table.body) != 1:
        return None
    [piece] = select.tables[0].table.body
    name = piece.name or ""
    return piece if is_subquery(piece) else None if EPHEMERAL_PREFIX in name else ctes.get(name)


def _keeps_first_few(condition: Pieces, ranks: set[str]) -> bool:
    found = re.fullmatch(FIRST_FEW, text_of(unbracketed(condition)))
    return bool(found and (found[1].lower() in ranks or _is_ranking(found[1])))


def _is_ranking(text: str) -> bool:
    return bool(re.fullmatch(RANKING, text, re.IGNORECASE))


def _rank_names(select: Select) -> set[str]:
    named = (item for item in select.projections if item.alias)
    return {item.name or "" for item in named if _is_ranking(text_of(item.body))}


def _rank_names_in(pieces: Pieces) -> set[str]:
    is_select = pieces[0].word == "SELECT" and not branches_of(pieces)
    return _rank_names(select_of(pieces)) if is_select else set()

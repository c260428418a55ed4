"""SQL as a tree of words and bracketed groups, from which fragments can be cut as written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlglot import TokenType
from sqlglot.errors import SqlglotError

from rowcall.dialects import Dialect

OPENERS = {"(": ")", "[": "]", "{": "}", "CASE": "END"}
DEEPEST_NESTING = 60
LONGEST_QUERY = 1_000_000


class Unrecognised(Exception):
    """The query is outside what we can rewrite with certainty. The message says why."""


@dataclass(slots=True)
class Piece:
    """One token, or a whole bracketed group or CASE expression."""

    word: str
    """In capitals; empty for strings and quoted names, which are never syntax."""
    text: str
    spaced: bool
    start: int
    end: int
    name: str | None = None
    """What it would refer to as an identifier, normalised as the warehouse does."""
    inner: Sequence["Piece"] = ()


Pieces = Sequence[Piece]


class Edit(NamedTuple):
    """Text to put in place of a span of a query."""

    start: int
    end: int
    text: str


def edited(sql: str, edits: Iterable[Edit]) -> str:
    """Edits at one place keep their order. One inside a span that is replaced is dropped."""
    parts, done = [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit.start):
        if start >= done:
            parts += [sql[done:start], text]
            done = end
    return "".join([*parts, sql[done:]])


def pieces_of(sql: str, dialect: Dialect) -> Pieces:
    """Drops comments and folds white space, so that equal fragments have equal text."""
    if len(sql) > LONGEST_QUERY:
        raise Unrecognised("it is too long to read")
    try:
        tokens = dialect.grammar.tokenize(sql)
    except SqlglotError as error:
        raise Unrecognised("its SQL does not parse") from error
    levels: list[list[Piece]] = [[]]
    end = -1
    for token in tokens:
        if token.start <= end:  # sqlglot made the token up, so it is not in the text.
            raise Unrecognised("its SQL does not parse")
        text = sql[token.start : token.end + 1]
        quoted = token.token_type is TokenType.IDENTIFIER
        is_syntax = not quoted and text[-1:] not in "'\"" and not text.startswith("$")
        after_dot = bool(levels[-1]) and levels[-1][-1].word == "."
        word = " ".join(text.upper().split()) if is_syntax else ""
        name = None
        if quoted or text.isidentifier():
            name = dialect.folded(token.text, quoted=quoted)
        word = "" if after_dot and name else word
        piece = Piece(word, text, token.start > end + 1, token.start, token.end + 1, name)
        end = token.end
        if piece.word in OPENERS:
            levels.append([piece])
            if len(levels) > DEEPEST_NESTING:
                raise Unrecognised("it is nested too deeply")
        elif len(levels) > 1 and piece.word == OPENERS[levels[-1][0].word]:
            group = levels.pop()
            whole = text_of([*group, piece])
            levels[-1].append(
                Piece(
                    group[0].word,
                    whole,
                    group[0].spaced,
                    group[0].start,
                    piece.end,
                    inner=group[1:],
                )
            )
        else:
            levels[-1].append(piece)
    if len(levels) > 1:
        raise Unrecognised("its brackets do not match")
    return levels[0]


def text_of(pieces: Pieces) -> str:
    return "".join([" " + p.text if p.spaced else p.text for p in pieces]).lstrip(" ")


def split(pieces: Pieces, is_separator: Callable[[str], bool]) -> list[Pieces]:
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        if is_separator(piece.word):
            parts.append([])
        else:
            parts[-1].append(piece)
    return list(parts)


def walk(pieces: Pieces) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        yield from walk(piece.inner)


def is_subquery(piece: Piece) -> bool:
    if piece.word != "(" or not piece.inner:
        return False
    first, after = piece.inner[0], [later.word for later in piece.inner[1:2]]
    # As in `((select 1) union (select 2))`, and unlike `((select 1) + 2)`.
    opens_with_one = is_subquery(first) and set(after) <= {"UNION", "EXCEPT", "INTERSECT"}
    return first.word in ("SELECT", "WITH") or opens_with_one


def unbracketed(pieces: Pieces) -> Pieces:
    while len(pieces) == 1 and pieces[0].word == "(" and not is_subquery(pieces[0]):
        if any(piece.word == "," for piece in pieces[0].inner):
            break
        pieces = pieces[0].inner
    return pieces


def last_name(relation: str) -> str:
    """`orders`, of `"shop"."main"."Orders"`."""
    return relation.rpartition(".")[2].strip('"`').lower()

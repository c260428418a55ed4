"""The names that one SELECT of a traced query can use, and what it makes of them."""

import contextlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rowcall.dialects import Dialect
from rowcall.sql.carrying import Level, Term
from rowcall.sql.clauses import Aliased
from rowcall.sql.expressions import Expression, conjuncts, expression, looked_up
from rowcall.sql.tokens import (
    Piece,
    Pieces,
    Unrecognised,
    text_of,
    walk,
)

ColumnsOf = Callable[[str], Sequence[str] | None]
"""The real columns of a relation, given as it is spelled or by its last name."""


@dataclass(frozen=True)
class Column:
    """As a table or a SELECT gives it to the level above."""

    name: str | None
    spelled: str | None
    term: Term
    reads: frozenset[Term]
    """The values of origins that it is computed from."""
    equals: frozenset[Term] = frozenset()
    """In a union, what each branch puts into it unchanged."""
    listed: bool = False
    """The test's author named it, as against a `*` over a table."""


@dataclass(frozen=True)
class Condition:
    written: Expression | None
    reads: frozenset[Term]
    terms: Mapping[str, Term]
    """The operands that are plainly one value of an origin, by their text."""
    joins: bool = False
    only_for: frozenset[int] = frozenset()
    """The origins that a LEFT JOIN brings, where it does no more than pick their rows."""


@dataclass(frozen=True)
class Trace:
    level: Level
    columns: Sequence[Column]
    origins: Sequence[int]
    conditions: Sequence[Condition] = ()
    open: Sequence[int] = ()
    """The origins whose columns are not known, and come through by `*`."""
    filtered: bool = False
    distinct: Sequence[Level] = ()
    """Where it folds several records into one row, until a key is added."""


class Scope:
    def __init__(self, dialect: Dialect, columns_of: ColumnsOf, level: Level) -> None:
        self._dialect, self._columns_of, self.level = dialect, columns_of, level
        self.tables: list[tuple[Aliased, Trace]] = []
        self._by_name: list[dict[str | None, Column]] = []
        self.columns: list[Column] = []
        self.texts: list[str] = []
        """Of each column, as this select list could spell it."""
        self.open: list[int] = []
        self._merged: set[tuple[int, str | None]] = set()

    @property
    def origins(self) -> list[int]:
        return [origin for _, table in self.tables for origin in table.origins]

    def add(self, item: Aliased, table: Trace, *, only_filters: bool = False) -> None:
        if only_filters:  # A semi or an anti join gives nothing to a `*`.
            self._merged.update((len(self.tables), column.name) for column in table.columns)
            table = replace(table, origins=(), open=())
        self.tables.append((item, table))
        self._by_name.append({column.name: column for column in reversed(table.columns)})

    def parsed(self, text: str) -> Expression | None:
        with contextlib.suppress(Unrecognised):
            return expression(text, self._dialect)
        return None

    def written(self, item: Aliased) -> tuple[Expression | None, Aliased]:
        """With its alias split off, also where AS is left out."""
        value = self.parsed(text_of(item.body))
        if value is None and item.alias is None and len(item.body) > 1 and item.body[-1].name:
            item = Aliased(item.body[:-1], item.body[-1])
            value = self.parsed(text_of(item.body))
        return value, item

    def project(self, items: Sequence[tuple[Expression | None, Aliased]]) -> None:
        for value, item in items:
            words = [piece.word for piece in item.body]
            if "*" in words and words[: words.index("*")][-1:] in ([], ["."]):
                self._project_star(item.body, words.index("*"))
                continue
            named = item.alias or (item.body[-1] if value and value.is_column else None)
            name, spelled = (named.name, named.text) if named else (None, None)
            text = text_of(item.body)
            computed = Term((self.level, text), text, spelled or "value", level=self.level)
            column = (value and self._plainly(value)) or Column(
                name, spelled, computed, self._reads(value)
            )
            self.columns.append(replace(column, name=name, spelled=spelled, listed=True))
            self.texts.append(text)
        pairs = zip(self.texts, self.columns, strict=True)
        listing = [
            f"{text} as {column.spelled}" if column.spelled else text for text, column in pairs
        ]
        if not self.open:
            self.level.listing = ", ".join(listing)

    def conditions(self, clause: Pieces) -> list[Condition]:
        found = []
        for part in conjuncts(clause):
            value = self.parsed(text_of(part))
            plain = (
                ((column.text, self._plainly(column)) for column in value.columns())
                if value
                else ()
            )
            terms = {text: column.term for text, column in plain if column}
            fetched = (
                Term((self.level, inner.text), inner.text, "looked_up", level=self.level)
                for inner in (looked_up(value) if value else ())
                if self._reads(inner)
            )
            found.append(Condition(value, self._reads(value).union(fetched), terms))
        return found

    def joined_using(self, name: Piece) -> Condition:
        self._merged.add((len(self.tables) - 1, name.name))
        sides = (columns[name.name] for columns in self._by_name if name.name in columns)
        return Condition(None, reads_of(sides), {}, joins=True)

    def _project_star(self, body: Pieces, star: int) -> None:
        changes = [piece.word for piece in body[star + 1 :]]
        if changes and (len(changes) != 2 or changes[0] not in ("EXCEPT", "EXCLUDE")):
            raise Unrecognised("it replaces columns of a `*`")
        left_out = {piece.name for piece in walk(body[star + 2 :])} - {None}
        for place, (item, table) in enumerate(self.tables):
            if star and item.name != body[star - 2].name:
                continue
            self.open += table.open
            for column in table.columns:
                is_merged = not star and (place, column.name) in self._merged
                if column.name not in left_out and not is_merged:
                    self.columns.append(column)
                    self.texts.append(f"{qualifier_of(item)}{column.spelled}")

    def _plainly(self, value: Expression) -> Column | None:
        """The column that it is, if it is no more than that."""
        if not value.is_column or not value.references:
            return None
        found, fields = self._resolved(value.references[0].names, value.text)
        return found[0] if len(found) == 1 and not fields else None

    def _reads(self, value: Expression | None) -> frozenset[Term]:
        if value is None:
            return reads_of(column for _, table in self.tables for column in table.columns)
        named = [
            (found.names, value.text[found.spans[0][0] : found.spans[-1][1]])
            for found in value.references
            if not found.sorts
        ]
        for inner in value.inner_references:
            theirs = (name for table in inner.tables for name in self._columns_of(table) or ())
            if inner.names[0] not in map(str.lower, theirs):
                named.append((inner.names, ""))
        return reads_of(
            column for names, text in named for column in self._resolved(names, text)[0]
        )

    def _resolved(self, names: Sequence[str], text: str) -> tuple[list[Column], bool]:
        """The columns that a name stands for, and whether it goes on to a field of one."""
        places, rest = list(range(len(self.tables))), names
        for skipped in range(min(len(names) - 1, 3)):
            if named := [place for place in places if self.tables[place][0].name == names[skipped]]:
                places, rest = named, names[skipped + 1 :]
                break
        found = [
            self._by_name[place][rest[0]] for place in places if rest[0] in self._by_name[place]
        ]
        found = found or [column for column in self.columns if column.name == names[0]]
        if found:
            return found[:1], len(rest) > 1
        for place in places:
            item, table = self.tables[place]
            if table.open and text:
                name = re.split(r"\.(?=\w)", text)[-1]
                term = Term((table.open[-1], *rest), text, name, table.open[-1], None, self.level)
                return [Column(rest[-1], name, term, frozenset([term]))], False
            if item.name == names[0]:  # The whole row, as in `to_json(orders)`.
                return list(table.columns), True
        return [], False


def qualifier_of(item: Aliased) -> str:
    named = item.alias or (item.body[-1] if item.is_name else None)
    return f"{named.text}." if named else ""


def reads_of(columns: Iterable[Column]) -> frozenset[Term]:
    return frozenset(term for column in columns for term in column.reads)

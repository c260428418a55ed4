"""Adds columns to a query's own text, from the SELECT that has them up to its result."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from rowcall.sql.tokens import Edit, Unrecognised, edited


@dataclass(eq=False)
class Level:
    """One use of a SELECT, or of a set operation."""

    list_span: tuple[int, int] | None = None
    """Where its select list stands in the text."""
    listing: str | None = None
    """The same list with each `*` written out, so that nothing added below shifts a union."""
    group_end: int | None = None
    """Of a GROUP BY that only makes rows distinct."""
    sealed: bool = False
    """One more column would change which rows it gives."""
    parent: "Level | None" = None
    qualifier: str = ""
    """What the parent puts before the name of one of its columns."""
    span: tuple[int, int] = (0, 0)
    """Of a branch of a set operation."""
    branches: list["Level"] = field(default_factory=list)
    exposed: dict["Term", str] = field(default_factory=dict)

    def expose(self, columns: Iterable[tuple["Term", str | None]]) -> None:
        named = [(term, name) for term, name in columns if name]
        uses = Counter(bare(name) for _, name in named)
        self.exposed = {term: name for term, name in reversed(named) if uses[bare(name)] == 1}


@dataclass(frozen=True)
class Term:
    """A value that a query for evidence can select."""

    identity: Hashable
    text: str = field(compare=False)
    name: str = field(compare=False)
    """Its heading, as SQL."""
    origin: int | None = field(default=None, compare=False)
    column: str | None = field(default=None, compare=False)
    """Where it is a column of its origin's table, the real name of that."""
    level: Level | None = field(default=None, compare=False)
    """The SELECT in which `text` can be written."""


def carried(sql: str, terms: Iterable[Term], nulls: Mapping[Term, str]) -> tuple[str, list[str]]:
    """The query with these terms in its result, and their names there.

    `nulls` has a NULL of the right type for the other branches of a union.
    """
    carrier = _Carrier()
    names = [carrier.carry(term, nulls.get(term, "null")) for term in terms]
    return edited(sql, carrier.edits()), names


def can_carry(term: Term) -> bool:
    try:
        _Carrier().carry(term, "null")
    except Unrecognised:
        return False
    return True


def bare(name: str) -> str:
    return name.strip('"`').lower()


class _Carrier:
    def __init__(self) -> None:
        self._added: dict[Level, list[tuple[str, str]]] = {}
        self._names = 0

    def carry(self, term: Term, null: str) -> str:
        level, text = term.level, term.text
        while level is not None:
            name, union = level.exposed.get(term), level.parent
            if union and union.branches:
                if union.sealed or (level.sealed and name is None) or level.branches:
                    raise Unrecognised("a column cannot be added to its union")
                own, name = text if level.list_span else name, self._new_name()
                for branch in union.branches:
                    self._add(branch, (own if branch is level else None) or null, name)
                if union.parent and union.parent.branches:
                    raise Unrecognised("a column cannot be added to its union")
                text, level = union.qualifier + name, union.parent
                continue
            if name is None:
                if level.sealed or not level.list_span:
                    raise Unrecognised("a column cannot be added to it")
                self._add(level, text, name := self._new_name())
            text, level = level.qualifier + name, level.parent
        return text

    def edits(self) -> list[Edit]:
        edits: list[Edit] = []
        for level, added in self._added.items():
            listed = "".join(f", {text} as {name}" for text, name in added)
            if level.list_span is None:  # A set operation that is a branch of a union.
                start, end = level.span
                edits += [
                    Edit(start, start, f" select *{listed} from ("),
                    Edit(end, end, ") as b "),
                ]
                continue
            start, end = level.list_span
            if level.parent and level.parent.branches and level.listing:
                edits.append(Edit(start, end, f" {level.listing}"))
            edits.append(Edit(end, end, f"{listed} "))
            if level.group_end:
                grouped = "".join(f", {text}" for text, _ in added if text != "null")
                edits.append(Edit(level.group_end, level.group_end, grouped))
        return edits

    def _add(self, level: Level, text: str, name: str) -> None:
        self._added.setdefault(level, []).append((text, name))

    def _new_name(self) -> str:
        self._names += 1
        return f"rowcall_{self._names}"

"""A scalar expression: its text as written, and what sqlglot finds in it."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from sqlglot import exp
from sqlglot.errors import SqlglotError

from rowcall.dialects import Dialect
from rowcall.sql.tokens import (
    Pieces,
    Unrecognised,
    is_subquery,
    pieces_of,
    split,
    text_of,
    unbracketed,
    walk,
)

LOGIC = frozenset({"AND", "OR", "NOT"})
COMPARISONS = frozenset(
    {
        "=",
        "<>",
        "!=",
        "<",
        "<=",
        ">",
        ">=",
        "IS",
        "IN",
        "BETWEEN",
        "LIKE",
        "ILIKE",
        "DISTINCT",
        "FROM",
    }
)

BEFORE_A_LIST = ("IN", "EXISTS", "ANY", "ALL", "SOME", "ARRAY")
STATISTIC = re.compile(r"(?i)\b(avg|mean|median|std\w*|var\w*|\w*quantile\w*|\w*percentile\w*) ?\(")

ROW_FUNCTIONS = re.compile(
    r"(?i)unnest|generate_subscripts|regexp_(matches|split_to_table)|string_to_table|[se]?vals|each"
    r"|jsonb?_(array_elements(_text)?|each(_text)?|object_keys|path_query|to_recordset)"
)

# Some of sqlglot's builders fail with plain errors on a call with odd arguments.
PARSE_ERRORS = (SqlglotError, RecursionError, ValueError, LookupError, AttributeError, TypeError)

# sqlglot's warnings quote the SQL, and what it cannot read is simply left unrecognised.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)


class Aggregate(Enum):
    COUNT = auto()
    COUNT_IF = auto()
    """Of the records that meet a condition, however it is spelled: `sum(case .. then 1 end)`."""
    OTHER = auto()


@dataclass(frozen=True)
class Reference:
    """A column, with the span of each dotted part of its name in the expression's text."""

    names: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    aggregated: bool
    sorts: bool = False
    """It stands in a window's ORDER BY."""


@dataclass(frozen=True)
class InnerReference:
    """A column in a subquery, which belongs to the query around it unless `tables` have it."""

    names: tuple[str, ...]
    tables: tuple[str, ...]
    """The last names of those that the subquery reads."""


@dataclass(frozen=True)
class Expression:
    text: str
    dialect: Dialect
    references: tuple[Reference, ...] = field(compare=False)
    """Those outside subqueries."""
    is_column: bool = field(compare=False)
    is_condition: bool = field(compare=False)
    has_aggregate: bool = field(compare=False)
    has_window: bool = field(compare=False)
    has_subquery: bool = field(compare=False)
    makes_rows: bool = field(compare=False)
    """As `unnest(tags)` does in a select list."""
    inner_references: tuple[InnerReference, ...] = field(compare=False)
    aggregates: tuple[Aggregate, ...] = field(compare=False)
    """Those in its subqueries too."""

    def __str__(self) -> str:
        """Safe to place inside any other expression."""
        return self.text if self.is_column else f"({self.text})"

    @property
    def is_constant(self) -> bool:
        return not (self.references or self.has_aggregate or self.has_window or self.has_subquery)

    def columns(self) -> list["Expression"]:
        cuts = (self.text[it.spans[0][0] : it.spans[-1][1]] for it in self.references)
        return [expression(text, self.dialect) for text in dict.fromkeys(cuts)]

    def replaced(self, lookup: Callable[[Reference], tuple[int, str] | None]) -> "Expression":
        """`lookup` says how many leading parts of a reference to replace, and with what."""
        text = self.text
        for reference in reversed(self.references):
            if found := lookup(reference):
                start, end = reference.spans[0][0], reference.spans[found[0] - 1][1]
                text = text[:start] + found[1] + text[end:]
        return self if text == self.text else expression(text, self.dialect)


@lru_cache(maxsize=16384)
def expression(text: str, dialect: Dialect) -> Expression:
    try:
        tree = dialect.grammar.parse_into(exp.Condition, text)[0]
    except PARSE_ERRORS as error:
        raise Unrecognised("its SQL does not parse") from error
    if tree is None or (
        isinstance(tree, exp.Star | exp.Query) and not isinstance(tree, exp.Subquery)
    ):
        raise Unrecognised("its SQL does not parse")
    nodes = list(tree.walk(prune=lambda node: isinstance(node, exp.Query)))
    if any(map(_stands_for_other_columns, nodes)):
        raise Unrecognised("it uses columns without naming them")
    references = {
        reference.spans: reference
        for node in nodes
        if isinstance(node, exp.Column) and (reference := _reference(node, dialect))
    }
    subqueries = [node for node in nodes if isinstance(node, exp.Query)]
    return Expression(
        text,
        dialect,
        references=tuple(references[spans] for spans in sorted(references)),
        is_column=isinstance(tree, exp.Column),
        is_condition=_is_condition(tree),
        has_aggregate=any(map(_is_aggregate, nodes)),
        has_window=any(isinstance(node, exp.Window) for node in nodes),
        has_subquery=bool(subqueries),
        aggregates=tuple(
            map(_kind_of, filter(_is_aggregate, tree.walk() if subqueries else nodes))
        ),
        makes_rows=any(map(_makes_rows, nodes)),
        inner_references=tuple(
            found for subquery in subqueries for found in _inner_references(subquery, dialect)
        ),
    )


def conjuncts(pieces: Pieces) -> list[Pieces]:
    """The parts of `a and b and c`."""
    if not pieces:
        return []
    pieces = unbracketed(pieces)
    if any(piece.word == "OR" for piece in pieces):
        return [pieces]
    cuts, in_between = [-1], False
    for position, piece in enumerate(pieces):
        if piece.word == "AND" and not in_between:
            cuts.append(position)
        elif piece.word in ("AND", "BETWEEN"):
            in_between = piece.word == "BETWEEN"
    if len(cuts) == 1:
        return [pieces]
    ends = [*cuts[1:], len(pieces)]
    parts = (pieces[start + 1 : end] for start, end in zip(cuts, ends, strict=True))
    # An empty part stays, so that a stray AND is found to be no SQL.
    return [inner for part in parts for inner in conjuncts(part) or [part]]


def operands(condition: Expression) -> list[Expression]:
    """The values that a condition compares; anything else is its own only operand."""

    def cut(pieces: Pieces) -> list[Pieces]:
        parts = split(unbracketed(pieces), (LOGIC | COMPARISONS).__contains__)
        return (
            parts if len(parts) == 1 else [inner for part in parts if part for inner in cut(part)]
        )

    parts = cut(pieces_of(condition.text, condition.dialect))
    if len(parts) == 1:
        return [condition]
    found = (expression(text_of(part), condition.dialect) for part in parts)
    return list(dict.fromkeys(operand for operand in found if not operand.is_constant))


def looked_up(condition: Expression) -> list[Expression]:
    """Its subqueries that give one value. A statistic is left out: it is a limit, and moves."""

    def scalars(pieces: Pieces) -> Iterator[str]:
        for before, piece in zip(["", *(it.word for it in pieces)], pieces, strict=False):
            if not is_subquery(piece):
                yield from scalars(piece.inner)
            elif before not in BEFORE_A_LIST and not STATISTIC.search(piece.text):
                yield piece.text

    texts = scalars(pieces_of(condition.text, condition.dialect)) if condition.has_subquery else ()
    return [expression(text, condition.dialect) for text in dict.fromkeys(texts)]


def mentions(target: Expression, name: str) -> int:
    """How often a name stands in the text, whatever sqlglot took it for."""
    return sum(piece.name == name for piece in walk(pieces_of(target.text, target.dialect)))


def _is_condition(node: exp.Expr) -> bool:
    while isinstance(node, exp.Paren | exp.Coalesce):
        node = node.this
    return isinstance(node, exp.Predicate | exp.Connector | exp.Not | exp.RegexpLike)


def _stands_for_other_columns(node: exp.Expr) -> bool:
    """`columns(*)`, `#2` and `t.*` mean something else beside another select list."""
    is_whole_row = isinstance(node, exp.Column) and isinstance(node.this, exp.Star)
    return is_whole_row or isinstance(node, exp.Columns | exp.PositionalColumn)


def _kind_of(call: exp.Expr) -> Aggregate:
    counts = isinstance(call, exp.Count | exp.ApproxDistinct)
    argument = call.this
    while isinstance(argument, exp.Paren | exp.Cast):
        argument = argument.this
    if isinstance(argument, exp.Case | exp.If):
        outcomes = [branch.args.get("true") for branch in argument.find_all(exp.If)]
        picks = counts or all(isinstance(outcome, exp.Literal) for outcome in outcomes)
    else:
        picks = isinstance(argument, exp.Expr) and _is_condition(argument)
    own_select = call.parent_select
    is_filtered = isinstance(call.parent, exp.Filter) or (
        own_select and own_select.args.get("where")
    )
    if picks or isinstance(call, exp.CountIf | exp.LogicalOr | exp.LogicalAnd):
        return Aggregate.COUNT_IF
    if counts:
        return Aggregate.COUNT_IF if is_filtered else Aggregate.COUNT
    return Aggregate.OTHER


def _makes_rows(node: exp.Expr) -> bool:
    if isinstance(node, exp.Anonymous):
        return bool(ROW_FUNCTIONS.fullmatch(node.name))
    is_searched = isinstance(node.parent, exp.In)  # BigQuery's `x in unnest(list)`.
    makers = exp.Explode | exp.Unnest | exp.ExplodingGenerateSeries
    return isinstance(node, makers) and not is_searched


def _inner_references(subquery: exp.Expr, dialect: Dialect) -> Iterator[InnerReference]:
    tables = list(subquery.find_all(exp.Table))
    own = {alias.name.lower() for alias in subquery.find_all(exp.TableAlias)}
    own |= {table.alias_or_name.lower() for table in tables}
    for column in subquery.find_all(exp.Column):
        found = _reference(column, dialect)
        if found and found.names[0].lower() not in own:
            searched = tables if len(found.names) == 1 else []
            yield InnerReference(found.names, tuple(table.name.lower() for table in searched))


def _is_aggregate(node: exp.Expr) -> bool:
    if not isinstance(node, exp.AggFunc):
        return False
    while isinstance(
        node.parent, exp.Filter | exp.IgnoreNulls | exp.RespectNulls | exp.WithinGroup
    ):
        node = node.parent
    return not (isinstance(node.parent, exp.Window) and node.arg_key == "this")


def _reference(column: exp.Column, dialect: Dialect) -> Reference | None:
    parts = column.parts
    if not all(isinstance(part, exp.Identifier) and "start" in part.meta for part in parts):
        return None
    return Reference(
        names=tuple(dialect.folded(part.name, quoted=part.args["quoted"]) for part in parts),
        spans=tuple((part.meta["start"], part.meta["end"] + 1) for part in parts),
        aggregated=column.find_ancestor(exp.AggFunc, exp.Filter, exp.WithinGroup) is not None,
        sorts=column.find_ancestor(exp.Ordered) is not None,
    )

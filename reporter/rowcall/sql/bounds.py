"""The limits that a condition sets on one value, as in `having not (sum(x) between 1 and 9)`."""

import contextlib
from dataclasses import dataclass
from decimal import Decimal

from rowcall.dialects import Dialect
from rowcall.sql.expressions import Expression, conjuncts, expression
from rowcall.sql.tokens import Pieces, Unrecognised, pieces_of, split, text_of, unbracketed

OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "<>", "<>": "=", "!=": "="}
MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}
# Whether the ending keeps the truth of what stands before it.
TRUTH_TESTS = {
    ("=", "TRUE"): True,
    ("IS", "TRUE"): True,
    ("=", "FALSE"): False,
    ("IS", "FALSE"): False,
    ("IS", "NOT", "TRUE"): False,
}

Breach = tuple[Expression, str, str]
"""The test fails where this value compares in this way with this constant."""


@dataclass(frozen=True)
class Bounds:
    judged: Expression
    low: str | None = None
    high: str | None = None
    fails_at_high: bool = False

    def max_count(self, *, per_group: bool) -> int | None:
        """For a count that can only fail by being too large, the largest that passes."""
        with contextlib.suppress(ArithmeticError, ValueError):
            if self.high is not None and Decimal(self.low or 0) <= per_group:
                high = Decimal(self.high)
                return int(high) - (self.fails_at_high and high == int(high))
        return None


def bounds_of(condition: Expression) -> Bounds | None:
    """None unless all that it does is to compare one value with constants."""
    try:
        breaches = _breaches(pieces_of(condition.text, condition.dialect), True, condition.dialect)
    except Unrecognised:
        return None
    # A test that fails on `count(*) = 0` asks for more.
    breaches = [
        (value, "<=" if (operator, limit) == ("=", "0") else operator, limit)
        for value, operator, limit in breaches
    ]
    lows = [limit for _, operator, limit in breaches if operator in ("<", "<=", "<>", "!=")]
    highs = [limit for _, operator, limit in breaches if operator in (">", ">=", "<>", "!=")]
    operators = [operator for _, operator, _ in breaches]
    if len({value for value, _, _ in breaches}) != 1 or "=" in operators or lows[1:] or highs[1:]:
        return None
    low, high = (next(iter(limits), None) for limits in (lows, highs))
    return Bounds(breaches[0][0], low, high, ">=" in operators)


def _breaches(pieces: Pieces, fails_if: bool, dialect: Dialect) -> list[Breach]:
    """Any one of these makes the condition come to `fails_if`."""
    pieces = unbracketed(pieces)
    words = tuple(piece.word for piece in pieces)
    parts = split(pieces, "OR".__eq__) if fails_if else conjuncts(pieces)
    if len(parts) > 1:
        return [breach for part in parts for breach in _breaches(part, fails_if, dialect)]
    if not words or "OR" in words or len(conjuncts(pieces)) > 1:
        raise Unrecognised("it needs several things to go wrong at once")
    if words[0] == "NOT":
        return _breaches(pieces[1:], not fails_if, dialect)
    if words == ("COALESCE", "("):
        return _breaches(split(pieces[1].inner, ",".__eq__)[0], fails_if, dialect)
    for ending, keeps in TRUTH_TESTS.items():
        if words[-len(ending) :] == ending:
            return _breaches(pieces[: -len(ending)], fails_if == keeps, dialect)
    if words in (("1", "=", "1"), ("TRUE",)) or (fails_if and words[-2:] == ("IS", "NULL")):
        return []
    sides = split(pieces, {*OPPOSITE, "BETWEEN", "AND", "NOT"}.__contains__)
    values = [expression(text_of(unbracketed(side)), dialect) for side in sides if side]
    constants = [value.is_constant for value in values]
    if "BETWEEN" in words and ("NOT" in words) == fails_if and constants == [False, True, True]:
        return [(values[0], "<", values[1].text), (values[0], ">", values[2].text)]
    operators = [word if fails_if else OPPOSITE[word] for word in words if word in OPPOSITE]
    if len(operators) == 1 and constants == [False, True]:
        return [(values[0], operators[0], values[1].text)]
    if len(operators) == 1 and constants == [True, False]:
        return [(values[1], MIRRORED.get(operators[0], operators[0]), values[0].text)]
    raise Unrecognised("it is more than a comparison with a constant")

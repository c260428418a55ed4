"""An aggregate's observed value against what was expected of it."""

import math
from dataclasses import dataclass

from rowcall.analysis.roles import Role
from rowcall.project import Test
from rowcall.reporting.cells import shown
from rowcall.reporting.model import Check
from rowcall.reporting.sentences import range_of
from rowcall.reporting.words import Words
from rowcall.values import Value

BOUNDS = {Role.LOW: "min_value", Role.HIGH: "max_value"}
MARGIN = 8
"""The per cent of the scale that is left free at each end."""


@dataclass(frozen=True)
class Scale:
    """Positions in per cent. An open end of the allowed range runs to the edge."""

    observed: float
    start: float
    end: float


@dataclass(frozen=True)
class Comparison:
    observed: str
    expected: str
    scale: Scale | None
    is_whole_row: bool
    """The row holds nothing more than this."""


def comparison_of(check: Check, test: Test | None, words: Words) -> Comparison | None:
    if len(check.rows) != 1 or check.key or not check.having(Role.OBSERVED):
        return None
    cells = list(zip(check.columns, check.rows[0], strict=True))
    row = {check.roles.get(name): cell for name, cell in reversed(cells)}
    # The row has the bounds as they were worked out; others' tests have them only as arguments.
    given = dict(test.arguments if test else {})
    given |= {name: row[role] for role, name in BOUNDS.items() if role in row}
    if Role.EXPECTED in row:
        low = high = row[Role.EXPECTED]
        expected: str | None = shown(low)
    else:
        low, high = map(given.get, BOUNDS.values())
        expected = range_of(given, words)
    if expected is None:
        return None
    is_whole_row = len(row) == len(cells) and set(row) <= {Role.OBSERVED, Role.EXPECTED, *BOUNDS}
    scale = _scale(row[Role.OBSERVED], low, high)
    return Comparison(shown(row[Role.OBSERVED]), expected, scale, is_whole_row)


def _scale(observed: Value, low: Value, high: Value) -> Scale | None:
    try:
        at, *ends = (None if it is None else float(it) for it in (observed, low, high))
    except (ValueError, TypeError, OverflowError):  # A time, a text or SQL.
        return None
    marks = [it for it in (at, *ends) if it is not None]
    if (
        at is None
        or not all(map(math.isfinite, marks))
        or not 0 < max(marks) - min(marks) < math.inf
    ):
        return None

    def place(value: float) -> float:
        share = (value - min(marks)) / (max(marks) - min(marks))
        return round(MARGIN + share * (100 - 2 * MARGIN), 1)

    start, end = (
        edge if it is None else place(it) for it, edge in zip(ends, (0, 100), strict=True)
    )
    return Scale(place(at), start, max(start, end))

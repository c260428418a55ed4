"""Limits with enough slack that the next good rows keep them."""

import datetime
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any

from rowcall.authoring.drafting import roles
from rowcall.authoring.drafting.profile import ColumnProfile, day_of
from rowcall.dialects import Dialect

FEWEST_VALUES = 20
# In multiples of the span. The first that covers the held-out half twice over is used.
SLACKS = tuple(map(Decimal, ("0.5", "1", "3", "10", "30", "100")))
FIRST_BIRTH_YEAR, YEARS_AHEAD, DAYS_OF_CLOCK_DRIFT = 1900, 10, 2
THIS_YEAR = "extract(year from current_date)"

Limits = dict[str, Any]


def extremes(column: ColumnProfile) -> list[tuple[Decimal, Decimal]]:
    """Of each half that has numbers or lengths; none where one is NaN or infinite."""
    found = [(Decimal(it.low), Decimal(it.high)) for it in column.halves if it.low and it.high]
    return found if all(end.is_finite() for pair in found for end in pair) else []


def day_span(column: ColumnProfile) -> tuple[datetime.date, datetime.date] | None:
    if column.form and not column.form.strftime.startswith("%Y"):
        return None  # The least such text is not the earliest day.
    days = [
        day_of(end, column.form) for it in column.halves if it.filled for end in (it.low, it.high)
    ]
    known = [day for day in days if day]
    return (min(known), max(known)) if known and len(known) == len(days) else None


def number_limits(column: ColumnProfile, today: datetime.date) -> Limits:
    halves = extremes(column)
    if len(halves) < 2 or column.filled < FEWEST_VALUES:
        return {}
    lows, highs = zip(*halves, strict=True)
    low, high = min(lows), max(highs)
    floor: Limits = {"min_value": 0} if low >= 0 else {}
    if column.sensitive or column.role != "number" or roles.says(roles.GROWING, column):
        return floor
    if (last := roles.calendar_limit(column)) and 0 <= low <= high <= last:
        return {"min_value": 0, "max_value": last}
    if roles.says(roles.YEAR, column) and low > 1000 and high < today.year + YEARS_AHEAD:
        first = _rounded(low - max(high - low, Decimal(10)), Decimal(10), ROUND_FLOOR)
        return {"min_value": first, "max_value": f"{THIS_YEAR} + {YEARS_AHEAD}"}
    span = (high - low) or abs(high)
    if not span:
        return floor
    # Few rows show little of a tail, and a long tail's next record is far beyond its last.
    least = 0 if column.filled >= 1000 else 1 if column.filled >= 100 else 2
    below, above = _tails(column, low, high)
    narrowest = min(b - a for a, b in halves) or span
    limits = dict(floor)
    if slack := _slack(max(highs) - min(highs), narrowest, max(least, above)):
        limits["max_value"] = _rounded(high + slack * span, slack * span, ROUND_CEILING)
    if slack := _slack(max(lows) - min(lows), narrowest, max(least, below)):
        lowest = _rounded(low - slack * span, slack * span, ROUND_FLOOR)
        limits["min_value"] = lowest if low < 0 or lowest > 0 else 0
    if low == 1 and column.field.kind == "integer" and column.values.count("1") >= 50:
        limits["min_value"] = 1  # So many ones and never a zero: it counts from one.
    return limits


def length_limits(column: ColumnProfile) -> Limits:
    halves = extremes(column)
    if len(halves) < 2 or column.filled < FEWEST_VALUES or column.role == "other":
        return {}
    shortest, longest = min(a for a, _ in halves), [b for _, b in halves]
    limits: Limits = {"min_value": 1} if shortest else {}
    if max(longest) <= 2 * min(longest) and not column.secret:
        room = max(max(longest) * 3, Decimal(30))
        limits["max_value"] = _rounded(room, Decimal(10), ROUND_CEILING)
    return limits


def date_limits(column: ColumnProfile, today: datetime.date, dialect: Dialect) -> Limits:
    """The upper limit moves with the clock."""
    if not (span := day_span(column)) or column.filled < FEWEST_VALUES:
        return {}
    first, last = span
    is_birth = roles.says(roles.BIRTH, column)
    year = first.year - max((min(last, today).year - first.year + 1) // 2, 5)
    if column.sensitive or is_birth:
        year = FIRST_BIRTH_YEAR if first.year >= FIRST_BIRTH_YEAR else 0
    is_past = last <= today + datetime.timedelta(1) and not roles.says(roles.FUTURE, column)
    ahead = 0 if is_past else max(YEARS_AHEAD, 2 * (last.year - today.year + 1))
    low, high = _date_bounds(column, year, ahead, dialect)
    # Past a century it is a stand-in for "never", such as 9999-12-31.
    has_top = ahead <= (YEARS_AHEAD if column.sensitive else 100)
    return {
        **({"min_value": low} if year > 1000 else {}),
        **({"max_value": high} if has_top else {}),
    }


def _date_bounds(column: ColumnProfile, year: int, ahead: int, dialect: Dialect) -> tuple[Any, str]:
    if column.field.kind == "integer":
        return year * 10000 + 101, f"({THIS_YEAR} + {ahead or 1}) * 10000 + 1231"
    if column.field.kind == "text":
        return f"'{year}'", f"cast({THIS_YEAR} + {ahead + 2} as {dialect.text_type})"
    last = dialect.days_from_today.format(ahead * 366 or DAYS_OF_CLOCK_DRIFT)
    if column.field.type == "timestamp":
        last = dialect.date_as_timestamp.format(last)
    return f"{year}-01-01", last


def _tails(column: ColumnProfile, low: Decimal, high: Decimal) -> tuple[int, int]:
    """For each end, the least of the `SLACKS` that its distance from the bulk calls for."""
    numbers: Sequence[Decimal] = sorted(filter(Decimal.is_finite, map(Decimal, column.values)))
    if not numbers:
        return 2, 2
    tenth = len(numbers) // 10
    bottom, top = numbers[tenth], numbers[-1 - tenth]
    below, above = (2 * (gap > 2 * (top - bottom)) for gap in (bottom - low, high - top))
    return below, above


def _slack(surprise: Decimal, span: Decimal, least: int) -> Decimal | None:
    """`surprise` is how far one half goes beyond the other."""
    return next((it for it in SLACKS[least:] if it * span >= 2 * surprise), None)


def _rounded(value: Decimal, slack: Decimal, direction: str) -> int | float:
    """Outwards, to a number that looks chosen."""
    step = Decimal(10) ** slack.adjusted()
    rounded = (value / step).to_integral_value(direction) * step
    return int(rounded) if rounded == int(rounded) and abs(rounded) < 2**63 else float(rounded)

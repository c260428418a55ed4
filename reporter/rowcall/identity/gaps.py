"""How far a failed aggregate lies from what its test asks."""

import contextlib
import datetime
from dataclasses import dataclass
from decimal import Context, Decimal

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Evidence
from rowcall.values import Row, Value, as_text

# The last digits of a float change with the engine, and with the order of a sum.
STEADY, NOISE = Context(prec=13), Decimal("1e-12")


@dataclass(frozen=True)
class Gap:
    size: Decimal
    """Above the limit, or negative below it."""
    noise: Decimal

    def is_within(self, earlier: Decimal) -> bool:
        return self.size * earlier >= 0 and abs(self.size) <= abs(earlier) + self.noise


def gap_of(row: Row, evidence: Evidence) -> Gap | None:
    """None where there is no telling which way is worse."""
    if evidence.limits is None:
        return None
    judged, *stated = evidence.limits
    # A limit in the row goes first: it may be worked out anew for each run or group.
    ends = [
        evidence.having(role) or evidence.having(Role.EXPECTED) for role in (Role.LOW, Role.HIGH)
    ]
    low, high = (
        _quantity(row[end[0]] if end else given) for end, given in zip(ends, stated, strict=True)
    )
    observed = _quantity(row[judged])
    if observed is None:
        return None
    noise = abs(observed) * NOISE if observed != observed.to_integral_value() else Decimal(0)
    if high is not None and observed >= high:
        return Gap(observed - high, noise)
    return Gap(observed - low, noise) if low is not None and observed <= low else None


def steady(value: Value) -> Value:
    """Without the digits that are noise in a float."""
    if not isinstance(value, float | Decimal):
        return value
    number = Decimal(str(value))
    is_long = number.is_finite() and len(number.normalize().as_tuple().digits) > 15
    return STEADY.plus(number) if is_long and number != number.to_integral_value() else number


def _quantity(value: object) -> Decimal | None:
    """A number, or a date or time as seconds."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
        return None
    with contextlib.suppress(ArithmeticError):
        number = Decimal(as_text(steady(value)))
        return number if number.is_finite() else None
    with contextlib.suppress(ValueError):
        moment = datetime.datetime.fromisoformat(str(value).strip("'"))
        zoned = moment.replace(tzinfo=moment.tzinfo or datetime.timezone.utc)
        return Decimal(int(zoned.timestamp()))
    return None

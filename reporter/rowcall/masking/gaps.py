"""How far a failed aggregate lies from what its test asks."""

import contextlib
import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Context, Decimal

from rowcall.dialects import Dialect
from rowcall.evidence.model import OBSERVED, REPEATS
from rowcall.project import Test
from rowcall.values import Value, as_text

LOWER, UPPER = ("min_value", "at_least"), ("max_value", "at_most")
EXPECTED = "expected"
# The last digits of a float change with the engine, and with the order of a sum.
STEADY, NOISE = Context(prec=13), Decimal("1e-12")


@dataclass(frozen=True)
class Gap:
    size: Decimal
    """Above the limit, or negative below it."""
    noise: Decimal

    def is_within(self, earlier: Decimal) -> bool:
        return self.size * earlier >= 0 and abs(self.size) <= abs(earlier) + self.noise


@dataclass(frozen=True)
class Limits:
    column: str
    """The column that they are limits of."""
    low: Value = None
    high: Value = None

    def gap(self, row: Mapping[str, Value]) -> Gap | None:
        """A limit in the row goes first: it may be worked out anew for each run or group."""
        observed = _quantity(row[self.column])
        low = _quantity(row.get(LOWER[0], row.get(EXPECTED, self.low)))
        high = _quantity(row.get(UPPER[0], row.get(EXPECTED, self.high)))
        if observed is None:
            return None
        noise = abs(observed) * NOISE if observed != observed.to_integral_value() else Decimal(0)
        if high is not None and observed >= high:
            return Gap(observed - high, noise)
        return Gap(observed - low, noise) if low is not None and observed <= low else None


def limits_of(test: Test, columns: tuple[str, ...], sql: str, dialect: Dialect) -> Limits | None:
    """None where there is no telling which way is worse."""
    if {LOWER[0], UPPER[0], EXPECTED} & set(columns) and OBSERVED in columns:
        return Limits(OBSERVED)
    if found := _in_condition(sql, dialect, columns):
        return found
    low, high = (
        [test.arguments[it] for it in end if it in test.arguments] for end in (LOWER, UPPER)
    )
    if OBSERVED in columns:
        return Limits(OBSERVED, next(iter(low), None), next(iter(high), None))
    return (
        Limits(REPEATS, high=0) if REPEATS in columns and "unique" in (test.generic or "") else None
    )


def steady(value: Value) -> Value:
    """Without the digits that are noise in a float."""
    if not isinstance(value, float | Decimal):
        return value
    number = Decimal(str(value))
    is_long = number.is_finite() and len(number.normalize().as_tuple().digits) > 15
    return STEADY.plus(number) if is_long and number != number.to_integral_value() else number


def _quantity(value: Value) -> Decimal | None:
    """A number, or a date or time as seconds."""
    if isinstance(value, bool | None):
        return None
    with contextlib.suppress(ArithmeticError):
        number = Decimal(as_text(steady(value)))
        return number if number.is_finite() else None
    with contextlib.suppress(ValueError):
        moment = datetime.datetime.fromisoformat(str(value).strip("'"))
        return Decimal(
            int(moment.replace(tzinfo=moment.tzinfo or datetime.timezone.utc).timestamp())
        )
    return None


def _in_condition(sql: str, dialect: Dialect, columns: tuple[str, ...]) -> Limits | None:
    """From a test such as `... having sum(refund) > 100`."""
    from sqlglot import exp

    from rowcall.sql.expressions import PARSE_ERRORS
    from rowcall.sql.flatten import flatten
    from rowcall.sql.tokens import Unrecognised

    def tree(text: str) -> exp.Expr:
        parsed = dialect.grammar.parse_into(exp.Condition, text)[0] or exp.Null()
        return parsed.unnest()

    try:
        flat = flatten(sql.strip(), dialect)
        [condition] = [tree(it.text) for it in flat.conditions]
        names = {tree(it.value.text): it.name for it in flat.outputs}
    except (Unrecognised, *PARSE_ERRORS):
        return None
    if negated := isinstance(condition, exp.Not):
        condition = condition.this.unnest()
    if isinstance(condition, exp.Between) and negated:
        low, high = (condition.args[end].sql() for end in ("low", "high"))
    elif isinstance(condition, exp.GT | exp.GTE | exp.LT | exp.LTE | exp.NEQ):
        limit = condition.expression.unnest().sql()
        fails_above = isinstance(condition, exp.GT | exp.GTE) != negated
        low, high = (None, limit) if fails_above else (limit, None)
        low, high = (limit, limit) if isinstance(condition, exp.NEQ) else (low, high)
    else:
        return None
    judged = condition.this.unnest()
    if judged not in names and any(it.value.has_aggregate for it in flat.outputs):
        return None  # What is shown is not what was judged.
    column = name if (name := names.get(judged)) and name in columns else OBSERVED
    return Limits(column, low, high) if column in columns else None

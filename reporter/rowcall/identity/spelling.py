"""One spelling for a value, whichever engine and driver it came through.

Stored fingerprints are made from these spellings: a change here needs a new format version.
"""

import contextlib
import hashlib
import json
import re
import struct
from collections.abc import Iterable, Sequence
from decimal import Decimal

from rowcall.values import Value

NULL, BETWEEN = "\x00", "\x1f"
HEX_DIGITS = 16
# Engines disagree on whether a moment has a zone, and on whether a truncated one is a date.
MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)(?:T00:00:00|(T[\d:.]+))(?:\+00:00)?")
NUMBER = re.compile(r"-?(0|[1-9]\d*)\.\d+")
FLOAT_DIGITS = 15


def spelled(value: Value) -> str:
    if isinstance(value, str):
        return _text(value)
    if value is None:
        return NULL
    if isinstance(value, int):
        return str(value).lower()  # A bool is an int.
    return _number(value if isinstance(value, Decimal) else Decimal(repr(value)))


def digests(salt: str, columns: Sequence[Iterable[str]], count: int) -> list[str]:
    """One for each of `count` rows, which are given as columns of spelled values."""
    rows = map(BETWEEN.join, zip([salt] * count, *columns, strict=True))
    encoded = (row.encode(errors="surrogatepass") for row in rows)
    return [hashlib.sha256(row).hexdigest()[:HEX_DIGITS] for row in encoded]


def digest(*parts: str) -> str:
    return digests(BETWEEN.join(parts), [], 1)[0]


def _text(text: str) -> str:
    if text[10:11] == "T" and (moment := MOMENT.fullmatch(text)):
        return moment[1] + (moment[2] or "")
    if text.startswith(("[", "{")):
        with contextlib.suppress(ValueError, ArithmeticError, RecursionError):
            return json.dumps(_nested(json.loads(text, parse_float=Decimal)), sort_keys=True)
    return NULL + json.dumps(text) if NULL in text or BETWEEN in text else text


def _nested(value: object) -> object:
    """Inside an array or JSON, one driver gives a decimal as text and another as a number."""
    if isinstance(value, dict):
        return {key: _nested(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_nested, value))
    if isinstance(value, str) and NUMBER.fullmatch(value):
        value = Decimal(value)
    return spelled(value) if isinstance(value, str | int | float | Decimal) else None


def _number(number: Decimal) -> str:
    if not number.is_finite() or abs(number.adjusted()) > 400:
        return str(number)
    text = format(number, "f")
    if "." in text:
        text = text.rstrip("0").removesuffix(".")
    if len(text) > FLOAT_DIGITS and "." in text and (single := _single_precision(number)):
        return single
    return "0" if text == "-0" else text


def _single_precision(number: Decimal) -> str | None:
    """A REAL of 0.1 comes from Postgres as 0.1, and from DuckDB as 0.10000000149011612."""
    wide = float(number)
    if Decimal(repr(wide)) != number or _narrowed(wide) != wide:
        return None
    shortest = (f"{wide:.{digits}g}" for digits in range(1, 10))
    return format(Decimal(next(it for it in shortest if _narrowed(float(it)) == wide)), "f")


def _narrowed(wide: float) -> float:
    return float(struct.unpack("f", struct.pack("f", wide))[0])

"""Cell values, in the few exact types that every later step handles."""

import datetime
import hashlib
import json
from collections.abc import Mapping
from decimal import Decimal

Value = None | bool | int | float | Decimal | str
Row = tuple[Value, ...]
NUMBERS = (int, float, Decimal)
LONGEST_VALUE = 10_000_000


class Masked(str):
    """A cell of which some or all is hidden, so that every format can mark it."""

    group: str | None = None
    """Shared by the cells of a column that hide the same value. None if it occurs once."""


def exact(cell: object) -> Value:
    """Turns whatever a database driver returns into a `Value`, losing nothing.

    A text past the limit gives way to its checksum, which still compares exactly.
    """
    if cell is None or isinstance(cell, NUMBERS):
        return cell
    text = cell if isinstance(cell, str) else _text(cell)
    if len(text) <= LONGEST_VALUE:
        return text
    checksum = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return f"<{len(text):,} characters, SHA-256 {checksum}>"


def _text(cell: object) -> str:
    if isinstance(cell, datetime.datetime) and cell.tzinfo:
        # The session's time zone must not change what a row looks like.
        return cell.astimezone(datetime.timezone.utc).isoformat()
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    if isinstance(cell, bytes | bytearray | memoryview):
        return "\\x" + cell.hex()
    if isinstance(cell, list | tuple | Mapping):
        return json.dumps(cell, ensure_ascii=False, default=lambda inner: as_text(exact(inner)))
    return str(cell)


def as_text(value: Value) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}.get(str(value), str(value))
    if isinstance(value, Decimal):
        return format(value, "f")
    return str(value)

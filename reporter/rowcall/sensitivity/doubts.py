"""What a column whose making is unknown can hold, going by its name and its type."""

import re

from rowcall.sensitivity.names import words_of
from rowcall.warehouse import Field

NUMBERS, TIMES = ("integer", "fraction"), ("date", "time")
IDENTIFIER = re.compile(r"\b(id|uuid|guid)$")
MEASURE = re.compile(
    r"\b(n(?= \w)|count|cnt|total|sum|avg|average|mean|amount|qty|quantity|price|cost|revenue|sales"
    r"|spend|score|rate|ratio|share|pct|percent|rank|days|hours|minutes|seconds|size|weight)\b"
)
EVENT = re.compile(r"\bat$")
WORDS_ONLY = re.compile(r"mail|name|address|street|city|氏名|住所|メール")


def passes_through(column: Field, upstream: Field) -> bool:
    """Whether it is safe to take for its namesake upstream. A text might be any other text."""
    if column.kind in (*NUMBERS, *TIMES, "uuid"):
        return _family(upstream) in (_family(column), "")
    if not column.type and upstream.kind in NUMBERS and _measures(column):
        return True
    return bool(IDENTIFIER.search(words_of(column.name)))


def can_hold(column: Field, upstream: Field) -> bool:
    """No cast makes a number of a name, whereas a phone number can become one."""
    if column.kind == "boolean" or (column.kind == "time" and EVENT.search(words_of(column.name))):
        return False
    if column.kind not in (*NUMBERS, *TIMES):
        return True
    if upstream.kind in (*NUMBERS, *TIMES):
        return _family(upstream) == _family(column) or not _measures(column)
    return not (_measures(column) or WORDS_ONLY.search(upstream.name.lower()))


def _measures(column: Field) -> bool:
    return bool(MEASURE.search(words_of(column.name)))


def _family(column: Field) -> str:
    kind = column.kind if column.type else ""
    return "number" if kind in NUMBERS else "time" if kind in TIMES else kind

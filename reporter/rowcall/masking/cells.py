"""Masks over the cells of a column."""

import functools
import re
from collections import Counter
from collections.abc import Sequence

from rowcall.masking import masks, nested, numbers
from rowcall.masking.nested import LevelOf
from rowcall.sensitivity.names import Sensitivity, words_of
from rowcall.values import Masked, Value, as_text

ID_NAME = re.compile(
    r"(?<!pa)id$|\b(key|[spfh]k|no|num|number|code|hash|sku|serial|barcode|番号|번호)$"
)
LONG_NUMBER = re.compile(r"[0-9]{14,19}")
# So many ids all pass a card's check digit once in 10,000 columns.
ENOUGH_TO_TELL = 4


def masked_column(
    values: Sequence[Value], column: str, level: Sensitivity, level_of: LevelOf, *, is_key: bool
) -> tuple[Value, ...]:
    """For a report: each cell masked, and those that hide the same value in one group."""
    is_id = is_key or _names_an_id(column)
    if level is Sensitivity.ORDINARY:
        long = set(filter(LONG_NUMBER.fullmatch, map(str, values)))
        if len(long) >= ENOUGH_TO_TELL:  # Nearly all cards pass the check, and one id in ten.
            cards = sum(map(numbers.is_card, long))
            is_id = cards < len(long) if is_id else cards < len(long) / 2
    cells = [_masked(value, column, level, level_of, is_id) for value in values]
    return with_groups(values, cells)


def masked_cell(
    value: Value, column: str, level: Sensitivity, level_of: LevelOf, *, is_key: bool = False
) -> Value:
    """The value itself where nothing is hidden, or else a `Masked`. It depends on no other row.

    `level_of` judges the keys inside JSON. `is_key` says that the column identifies the record.
    """
    return _masked(value, column, level, level_of, is_key or _names_an_id(column))


def with_groups(raw: Sequence[Value], masked: Sequence[Value]) -> tuple[Value, ...]:
    """Labels the hidden values that repeat by their order, which tells nothing of them."""
    pairs = list(zip(raw, masked, strict=True))
    counts = Counter(value for value, cell in pairs if isinstance(cell, Masked))
    repeated = (value for value, count in counts.items() if count > 1)
    groups = {value: group_letters(number) for number, value in enumerate(repeated, 1)}
    if not groups:
        return tuple(masked)
    return tuple(
        _grouped(cell, groups[value]) if isinstance(cell, Masked) and value in groups else cell
        for value, cell in pairs
    )


def _masked(value: Value, column: str, level: Sensitivity, level_of: LevelOf, is_id: bool) -> Value:
    if value is None or level is Sensitivity.OPTED_OUT:
        return value
    if level is Sensitivity.SECRET:
        return Masked(masks.SECRET_MASK)
    if level is Sensitivity.ORDINARY and isinstance(value, int | float) and abs(value) < 10**13:
        return value  # Too short for a card, and a phone number would have lost its 0 or +.
    text = as_text(value)
    if level is Sensitivity.PERSONAL:
        shape = "x" if isinstance(value, bool) else masks.text_shape(text)
        # A blank or a dash has nothing to hide, whereas `xx` only happens to be its own mask.
        return value if shape == text and not any(map(str.isalnum, text)) else Masked(shape)
    is_id = is_id and len(text) <= 64 and not re.search(r"[^\W\d]\s", text)  # A sentence is none.
    hidden = masks.scrub(nested.without_sensitive_fields(text, column, level_of), is_id=is_id)
    return value if hidden == text else Masked(hidden)


@functools.lru_cache(maxsize=1024)
def _names_an_id(column: str) -> bool:
    return bool(ID_NAME.search(words_of(column)))


def group_letters(number: int) -> str:
    """From 1: A to Z, then AA: digits would look like data."""
    before, last = divmod(number - 1, 26)
    return (group_letters(before) if before else "") + chr(ord("A") + last)


def _grouped(cell: Masked, group: str) -> Masked:
    copy = Masked(cell)
    copy.group = group
    return copy

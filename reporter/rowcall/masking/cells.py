"""Masks over the cells of a column."""

from collections import Counter
from collections.abc import Sequence

from rowcall.masking import masks, nested
from rowcall.masking.nested import LevelOf
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Masked, Value, as_text


def masked_column(
    values: Sequence[Value], column: str, level: Sensitivity, level_of: LevelOf, *, is_key: bool
) -> tuple[Value, ...]:
    """For a report: each cell masked, and those that hide the same value in one group."""
    cells = [masked_cell(value, column, level, level_of, is_key=is_key) for value in values]
    return with_groups(values, cells)


def masked_cell(
    value: Value, column: str, level: Sensitivity, level_of: LevelOf, *, is_key: bool = False
) -> Value:
    """The value itself where nothing is hidden, or else a `Masked`. It depends on no other row.

    `level_of` judges the keys inside JSON. `is_key` says that the column identifies the record.
    """
    if value is None or level is Sensitivity.OPTED_OUT:
        return value
    if level is Sensitivity.SECRET:
        return Masked(masks.SECRET_MASK)
    text = as_text(value)
    if level is Sensitivity.PERSONAL:
        shape = "x" if isinstance(value, bool) else masks.text_shape(text)
        # A blank or a dash has nothing to hide, whereas `xx` only happens to be its own mask.
        return value if shape == text and not any(map(str.isalnum, text)) else Masked(shape)
    hidden = masks.scrub(nested.without_sensitive_fields(text, column, level_of))
    return value if hidden == text else Masked(hidden)


def with_groups(raw: Sequence[Value], masked: Sequence[Value]) -> tuple[Value, ...]:
    """Numbers the hidden values that repeat by their order, which tells nothing of them."""
    pairs = list(zip(raw, masked, strict=True))
    counts = Counter(value for value, cell in pairs if isinstance(cell, Masked))
    repeated = (value for value, count in counts.items() if count > 1)
    groups = {value: number for number, value in enumerate(repeated, 1)}
    return tuple(
        _grouped(cell, groups[value]) if isinstance(cell, Masked) and value in groups else cell
        for value, cell in pairs
    )


def _grouped(cell: Masked, group: int) -> Masked:
    copy = Masked(cell)
    copy.group = group
    return copy

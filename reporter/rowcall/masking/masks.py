"""Masks that hide a value and keep its shape, so that the fault still shows."""

import re
import unicodedata

from rowcall.masking import numbers

SECRET_MASK = "********"
# Loose on purpose: the addresses that fail a test are the malformed ones. The look-behind starts a
# match only at the edge of a word, which keeps long cells linear.
LOCAL = r"[\w.+%．-]"
EMAIL = re.compile(rf"(?<!{LOCAL}){LOCAL}+(?:'{LOCAL}+)?(?:[@＠]+|%40)[\w.．,-]*\w")


def text_shape(text: str) -> str:
    return text.translate(SHAPES)


def scrub(text: str, *, is_id: bool = False) -> str:
    """Masks what looks like an email address, or a phone, national id or card number."""
    if "@" in text or "＠" in text or "%40" in text:
        text = EMAIL.sub(_hidden_match, text)
    return numbers.replaced(text, numbers.personal_numbers(text, is_id=is_id), text_shape)


def _hidden_match(found: re.Match[str]) -> str:
    return text_shape(found[0])


class _Shapes(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        self[code] = _hidden(chr(code))
        return self[code]


def _hidden(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] not in "LNM" and category not in ("So", "Co"):
        return character
    width = unicodedata.east_asian_width(character)
    if category == "Nd":
        return "＃" if width == "F" else "#"
    return {"F": "ｘ", "W": "〇"}.get(width, "x")


SHAPES = _Shapes()

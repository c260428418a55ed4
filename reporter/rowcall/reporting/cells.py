"""How a value is shown, so that what is wrong with it can be seen."""

import re
import unicodedata
from collections.abc import Iterable

from rowcall.reporting.words import Words
from rowcall.values import Masked, Row, Value, as_text

LONGEST_SHOWN = 2000
MARKED = re.compile("‹[x#ｘ＃〇]")
# Blank or unprintable though Unicode counts them as letters, marks or symbols.
BLANK_LOOKING = "\u034f\u115f\u1160\u2800\u3164\uffa0"
HIDDEN_CATEGORIES = ("Cc", "Cf", "Cs", "Co", "Zs", "Zl", "Zp")
STRAY_SPACES = re.compile(r"\A[ \u3000]+|(?<![ \u3000])[ \u3000]+\Z|  +")
OBSERVATIONS = {
    "blank": r"\A\s+\Z",
    "leading_space": r"\A[ \u3000]+\S",
    "trailing_space": r"\S[ \u3000]+\Z",
    "line_break": r"[\r\n]",
    "tab": r"\t",
    "full_width": r"[\uff01-\uff5e]|(?<![^\x00-\x7f])\u3000",
    "half_width_kana": r"[\uff66-\uff9f]",
    "broken_character": r"\ufffd",
}
SEARCHES = {name: re.compile(pattern).search for name, pattern in OBSERVATIONS.items()}


def shown(value: Value) -> str:
    """One line in which NULL, empty, blank and masked differ, and no character hides or acts."""
    if not isinstance(value, str):
        return as_text(value)
    if value in ("", "NULL", '""'):
        return f'"{value}"'
    text = printable(STRAY_SPACES.sub(_visible_spaces, shortened(value, LONGEST_SHOWN)))
    if isinstance(value, Masked):
        return f"‹{text}›{value.group or ''}"
    return f'"{text}"' if text.startswith("‹") else text


def mask_legend(rows: Iterable[Row], words: Words, texts: Iterable[str | None] = ()) -> str:
    """How to read the masks among these rows and texts; empty if there is none."""
    groups = {cell.group for row in rows for cell in row if isinstance(cell, Masked)}
    if not groups and not any(MARKED.search(text or "") for text in texts):
        return ""
    return words.say("report.mask_groups" if any(groups) else "report.masks")


def shortened(text: str, longest: int) -> str:
    """Cut in its middle: faults gather at the ends."""
    if len(text) <= longest:
        return text
    return f"{text[: longest // 2]}…(+{len(text) - longest:,})…{text[-longest // 2 :]}"


def printable(text: str) -> str:
    if _is_plain(text):
        return text
    return text.translate({ord(it): _picture(it) for it in set(text) if _is_hidden(it)})


def printable_lines(text: str) -> list[str]:
    """For errors and diffs, whose lines stay lines."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return [printable(line.rstrip().expandtabs(4)) for line in re.split(r"\r?\n", plain.strip())]


def note_on(values: Iterable[Value], words: Words) -> str:
    return note_of(observations(values), words)


def observations(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple(name for value in values if isinstance(value, str) for name in _observed(value))


def note_of(found: Iterable[str], words: Words) -> str:
    return words.say("report.comma").join(words.say(f"cells.{it}") for it in dict.fromkeys(found))


def _observed(text: str) -> list[str]:
    if text.isascii() and text.isprintable() and text == text.strip():
        return []
    found = [name for name, search in SEARCHES.items() if search(text)]
    if not _is_plain(text) and any(map(_is_hidden, set(text) - set("\r\n\t"))):
        found.append("invisible")
    return found


def _visible_spaces(spaces: re.Match[str]) -> str:
    return spaces[0].replace(" ", "␠").replace("\u3000", "<U+3000>")


def _is_plain(text: str) -> bool:
    """A quick way to tell that no character is hidden."""
    return text.isprintable() and (text.isascii() or set(text).isdisjoint(BLANK_LOOKING))


def _is_hidden(character: str) -> bool:
    if character in " \u3000":
        return False
    return character in BLANK_LOOKING or unicodedata.category(character) in HIDDEN_CATEGORIES


def _picture(character: str) -> str:
    code = ord(character)
    return chr(0x2400 + code) if code < 0x20 else f"<U+{code:04X}>"

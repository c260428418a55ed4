"""Masks inside a text that names its own parts: JSON, a struct, or a unit test's diff.

The text is read token by token, not parsed, since the JSON that fails a test is often malformed.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from rowcall.masking import masks
from rowcall.sensitivity.names import Sensitivity, by_its_name

LevelOf = Callable[[str], Sensitivity]
TEXT = r""""[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|[^\s"',:\[\]{}]+"""
TOKEN = re.compile(rf"(?P<text>{TEXT})(?P<colon>\s*:)?|[\[\]{{}}]", re.DOTALL)
WORD_OR_KEY = re.compile(rf"(?:{TEXT})(?:\s*:)?", re.DOTALL)
NESTED = re.compile(r"""\s*["']?[\[{]""")
DIFF_CELL = re.compile(r'((?:"[^"]*"|[^,"\n]+|")*)([,\n]|\Z)')
LONGEST_READ, LONGEST_NAME = 2**20, 100
QUOTES = "\"'"
NOTHING = ("null", "NULL", "None", '""')


@dataclass(slots=True)
class _Container:
    name: str
    level: Sensitivity
    key_level: Sensitivity
    """Of what stands under `key`."""
    is_object: bool = False
    quotes_keys: bool = False
    key: str | None = None
    """The last one seen: in `{'address': 1 Main St, Ely}` a value goes on past a comma."""


def without_sensitive_fields(text: str, column: str, level_of: LevelOf) -> str:
    """Hides what stands under a sensitive key, at any depth, and leaves every other character.

    A huge text with such a key is hidden whole.
    """
    worst = NESTED.match(text) and _worst_key(text, column, level_of)
    if not worst:
        return text
    if len(text) > LONGEST_READ:
        return masks.SECRET_MASK if worst is Sensitivity.SECRET else masks.text_shape(text)
    opened = [_Container(column, Sensitivity.ORDINARY, Sensitivity.ORDINARY)]

    def masked(token: re.Match[str]) -> str:
        inner, (word, colon) = opened[-1], token.groups()
        if word is None and token[0] in "[{":
            name, level = inner.key or inner.name, inner.key_level
            opened.append(_Container(name[-LONGEST_NAME:], level, level, token[0] == "{"))
        elif word is None:
            del opened[max(len(opened) - 1, 1) :]
        elif colon and inner.is_object and (word[0] in QUOTES or not inner.quotes_keys):
            key = inner.key = _unquoted(word)
            inner.quotes_keys = word[0] in QUOTES
            # A `name` is a person's inside `customer`.
            whose = f"{inner.name}_name" if key.lower() == "name" else key
            inner.key_level = max(inner.level, level_of(key), level_of(whose))
        elif inner.key_level > Sensitivity.ORDINARY:
            return _hidden_token(word, inner.key_level) + (colon or "")
        elif inner.key == "key":  # As in [{"key": "phone", "value": ...}].
            inner.level = inner.key_level = max(inner.level, level_of(_unquoted(word)))
        elif word.startswith(('"{', '"[')) and (held := _unquoted(word)) != word[1:-1]:
            hidden = without_sensitive_fields(held, inner.key or inner.name, level_of)
            return token[0] if hidden == held else json.dumps(hidden, ensure_ascii=False)
        return token[0]

    return TOKEN.sub(masked, text)


def _worst_key(text: str, column: str, level_of: LevelOf) -> Sensitivity:
    """At most so sensitive. Most texts have nothing to hide, and this spares them the walk."""
    tokens = set(WORD_OR_KEY.findall(text))
    keys = {_unquoted(it[:-1].rstrip()) for it in tokens if it[-1] == ":"}
    if "key" in keys:
        keys.update(map(_unquoted, tokens))
    outer = [column, *keys] if "name" in map(str.lower, keys) else []
    levels = [*map(level_of, keys), *(level_of(f"{it}_name") for it in outer)]
    for token in tokens if "\\" in text else ():
        if token.startswith(('"{', '"[')) and (held := _unquoted(token)) != token[1:-1]:
            # Whose it is cannot be told here, so any `name` inside calls for the walk.
            levels.append(_worst_key(held, "person", level_of))
    return max([Sensitivity.ORDINARY, *levels])


def has_sensitive_fields(text: str) -> bool:
    """By their names alone."""
    return without_sensitive_fields(text, "", by_its_name) != text


def without_sensitive_cells(diff: str, level_of: LevelOf) -> str:
    """dbt's diff is padded CSV, whose header row holds `@@`."""
    header = re.search(r"^(.*,)? *@@ *,.*\n", diff, re.MULTILINE)
    if header is None:
        return diff
    names = [cell.strip().strip('"') for cell, _ in DIFF_CELL.findall(header[0])]
    position = 0

    def masked(found: re.Match[str]) -> str:
        nonlocal position
        name = names[position] if position < len(names) else ""
        position = position + 1 if found[2] == "," else 0
        level = level_of(name)
        if level <= Sensitivity.ORDINARY:
            held = found[1].replace('""', '"').removeprefix('"')
            hidden = without_sensitive_fields(held, name, level_of)
            return found[0] if hidden == held else hidden.rstrip().removesuffix('"') + found[2]
        sides = re.sub(r"[^→]+", lambda side: _hidden_side(side[0], level), found[1])
        return sides + found[2]

    return diff[: header.end()] + DIFF_CELL.sub(masked, diff[header.end() :])


def _hidden_side(side: str, level: Sensitivity) -> str:
    if side.strip() in ("", "...", *NOTHING):
        return side
    return masks.SECRET_MASK if level is Sensitivity.SECRET else masks.text_shape(side)


def _hidden_token(word: str, level: Sensitivity) -> str:
    if word in NOTHING:
        return word
    quote = word[0] if word[0] in QUOTES else ""
    if level is Sensitivity.SECRET:
        return f"{quote}{masks.SECRET_MASK}{quote}"
    if quote == '"' and "\\" in word:
        return json.dumps(masks.text_shape(_unquoted(word)), ensure_ascii=False)
    return masks.text_shape(word)


def _unquoted(word: str) -> str:
    if "\\" not in word:
        return word.strip(word[0]) if word[0] in QUOTES else word
    try:
        return str(json.loads(word, strict=False)) if word[0] == '"' else word.strip("'")
    except ValueError:
        return word.strip('"')

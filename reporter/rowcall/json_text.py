"""JSON files that come from outside, and may be anything."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

from rowcall.files import read_within

DEEPEST = 50
CHARACTERS_A_VALUE = 20
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What comes of reading JSON that has another form than it should."""
HALF_A_PAIR = re.compile(r"(?i)\\ud([89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..\\ud)[c-f])")
T = TypeVar("T")


def read(path: Path, largest: int) -> Any:
    text = _decoded(read_within(path, largest))
    data = json.loads(text)
    if HALF_A_PAIR.search(text):  # A lone surrogate is valid JSON, but no output could hold it.
        json.dumps(data, ensure_ascii=False).encode()
    return data


def _decoded(content: bytes) -> str:
    return content.decode(json.detect_encoding(content))


def why_damaged(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        is_conflict = "\n<<<<<<<" in error.doc
        return "it holds a merge conflict" if is_conflict else f"it is not valid JSON ({error})"
    if isinstance(error, KeyError):
        return f"it has no {error}"
    if isinstance(error, RecursionError):
        return f"it is nested more than {DEEPEST} levels deep"
    if isinstance(error, UnicodeError):
        return "it is not text in UTF-8"
    return str(error)


def typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"it has {type(value).__name__} in place of {kind.__name__}")
    return value


def optional(value: object, kind: type[T]) -> T | None:
    return None if value is None else typed(value, kind)


def size_of(value: object, depth: int = 0) -> int:
    """How many values it holds, a long text counting as many. Deep nesting is refused."""
    if isinstance(value, str):
        return 1 + len(value) // CHARACTERS_A_VALUE
    if not isinstance(value, dict | list):
        return 1
    if depth >= DEEPEST:
        raise RecursionError
    inner = [*value, *value.values()] if isinstance(value, dict) else value
    return 1 + sum(size_of(it, depth + 1) for it in inner)

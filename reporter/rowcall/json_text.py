"""JSON files that come from outside, and may be anything."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

from rowcall.files import read_within

DEEPEST = 50
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What comes of reading JSON that has another form than it should."""
SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
T = TypeVar("T")


def read(path: Path, largest: int) -> Any:
    return load(read_within(path, largest))


def load(content: bytes) -> Any:
    text = content.decode(json.detect_encoding(content))
    data = json.loads(text)
    if SURROGATE.search(text):  # Half a pair is valid JSON, but no output could hold it.
        json.dumps(data, ensure_ascii=False).encode()
    return data


def why_damaged(error: Exception) -> str:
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
    """How many values it holds. What is nested deeper than later steps can follow is refused."""
    if not isinstance(value, dict | list):
        return 1
    if depth >= DEEPEST:
        raise RecursionError
    inner = value.values() if isinstance(value, dict) else value
    return 1 + sum(size_of(it, depth + 1) for it in inner)

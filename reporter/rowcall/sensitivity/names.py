"""What a column's name and type say of it, by the words and rules that the dbt package carries."""

import functools
import re
from dataclasses import dataclass
from enum import IntEnum

from rowcall.bundled import package_root

VOCABULARY = "macros/catalog/vocabulary.sql"
# Kinds of column that the rules treat alike.
FAMILIES = {"integer": "number", "fraction": "number", "date": "time"}
CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z][a-z])")
TOKEN = re.compile(r"\d+|[a-zà-ÿ]+|[^\W\d_a-zà-ÿ]+")
# A key in JSON can be of any length.
MAX_NAME, MAX_COMPOUND = 300, 40


class Sensitivity(IntEnum):
    OPTED_OUT = -1
    ORDINARY = 0
    PERSONAL = 1
    SECRET = 2


@dataclass(frozen=True)
class _Rule:
    verdict: str
    applies_to: str
    pattern: re.Pattern[str]


@dataclass(frozen=True)
class _Vocabulary:
    rules: tuple[_Rule, ...]
    table_rules: tuple[_Rule, ...]
    part: re.Pattern[str]
    """A known word that only known words follow."""
    long_word: re.Pattern[str]
    """One that is no accident inside another word, as `tel` is in `hotel`."""


@functools.lru_cache(maxsize=2**16)
def by_its_name(name: str, kind: str | None = None, table: str = "") -> Sensitivity:
    """`kind` is the column's `Field.kind`, where known, and `table` the name of its table."""
    vocabulary, words = _vocabulary(), words_of(name)
    facts = {"any", FAMILIES.get(kind or "", kind), *_held_by(table)}
    for rule in vocabulary.rules:
        if rule.applies_to in facts and rule.pattern.search(words):
            return Sensitivity[rule.verdict.upper()]
    return Sensitivity.ORDINARY


def words_of(name: str) -> str:
    """`custDateofbirth_2` becomes `cust date of birth 2`."""
    tokens = TOKEN.findall(CAMEL_CASE.sub(" ", name[-MAX_NAME:]).lower())
    return " ".join(word for token in tokens for word in _split(token))


@functools.lru_cache(maxsize=2**12)
def _held_by(table: str) -> list[str]:
    words = words_of(table)
    return [rule.verdict for rule in _vocabulary().table_rules if rule.pattern.search(words)]


@functools.lru_cache(maxsize=2**16)
def _split(token: str) -> list[str]:
    vocabulary = _vocabulary()
    parts: list[str] = vocabulary.part.findall(token) if len(token) <= MAX_COMPOUND else []
    return parts if "".join(parts) == token else vocabulary.long_word.sub(r" \1 ", token).split()


@functools.cache
def _vocabulary() -> _Vocabulary:
    """macros/catalog/sensitivity.sql takes the same steps."""
    source = (package_root() / VOCABULARY).read_text(encoding="utf-8")
    listed, lines = re.findall(r"(?s){% set \w+ %}(.*?){% endset %}", source)
    entries = dict(re.findall(r"(\w+):(.*(?:\n  .*)*)", listed))
    groups = {
        name: rf"\b(?:{'|'.join(text.split()).replace('_', 's? ')})s?\b"
        for name, text in entries.items()
    }
    groups["end"] = rf"(?: {groups['filler']}| \d+)*$"
    rules = [
        _Rule(verdict, applies_to, re.compile(re.sub(r"<(\w+)>", lambda m: groups[m[1]], pattern)))
        for verdict, applies_to, pattern in re.findall(r"(\w+) +(\w+) +(.+)", lines)
    ]
    found = re.findall(r"[^\W\d_]+", " ".join(entries.values()))
    words = sorted(dict.fromkeys(found), key=len, reverse=True)
    known = "|".join(word for word in words if len(word) > 1 or not word.isascii())
    long = "|".join(word for word in words if len(word) > 5 or not word.isascii())
    telling = "|".join(entries["telling"].split())
    return _Vocabulary(
        rules=tuple(rule for rule in rules if rule.applies_to != "table"),
        table_rules=tuple(rule for rule in rules if rule.applies_to == "table"),
        part=re.compile(f"(?:{known})s?(?=(?:(?:{known})s?)*$)"),
        long_word=re.compile(f"((?:{long}|{telling})(?:s$)?)"),
    )

"""The value that was surely meant: the same one, tidied, where that passes the test."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rowcall.dialects import dialect_for
from rowcall.project import Test
from rowcall.reporting.cells import printable
from rowcall.reporting.sentences import given_to, is_known, is_unrendered

Predicate = Callable[[str], bool]

LONGEST_TRIED = 100
PREFIX = "expect_column_values_to_"
SET_TESTS = ("accepted_values", f"{PREFIX}be_in_set", "expect_column_distinct_values_to_be_in_set")
HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
# Joiners are left alone: in emoji and in some scripts they are part of the spelling.
UNSEEN = {0xA0: " "} | dict.fromkeys((0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF))
# What a Japanese keyboard gives for the hyphen in a number.
NUMBER_DASH = re.compile(r"(?<=[0-9])[\u2010-\u2015\u2212\u30fc\uff70](?=[0-9])")
HALF_WIDTH_KANA = re.compile(r"[\uff61-\uff9f]+")
# Syntax that some warehouse reads otherwise than Python, or on which Python can take years.
UNPORTABLE = re.compile(r"\\(?![dDsSwW\W])|\(\?(?!:)|\[:|\)[*+{]|[*+?}]\+|\{,")
MOST_REPEATS, MOST_CHOICES = 3, 8
TIDINESS: Mapping[str, Predicate] = {
    f"{PREFIX}have_no_stray_whitespace": lambda text: text == " ".join(text.split()),
    f"{PREFIX}have_no_invisible_characters": lambda text: text == printable(text),
    f"{PREFIX}have_no_full_width_characters": lambda text: (
        "F" not in map(unicodedata.east_asian_width, text)
    ),
}


@dataclass(frozen=True)
class Rule:
    """A test of one value, which errs only by rejecting a value that the test would pass."""

    passes: Predicate
    members: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The allowed values, by their spelling without regard to width, case or padding."""


def rule_for(test: Test, sql: str | None, adapter: str) -> Rule | None:
    """None where only the warehouse can tell whether a value passes."""
    given, name = given_to(test), test.generic or ""
    deciding = [value for key, value in given.items() if key not in ("row_condition", "mostly")]
    if not is_known(test) or is_unrendered(deciding):
        return None
    if name in SET_TESTS:
        return _set_rule(given)
    passes: Predicate | None = TIDINESS.get(name)
    if re.fullmatch(f"{PREFIX}(not_)?match_regex(_list)?", name):
        passes = _regex_test(given, negated="not_" in name)
    elif name.startswith("expect_column_value_lengths_to_"):
        passes = _length_test(given)
    elif test.namespace == "rowcall" and re.search("be_valid_|dateutil|strftime", name) and sql:
        passes = _format_test(sql, adapter)
    return Rule(passes) if passes else None


def suggest(value: str, rules: Sequence[Rule], others: Sequence[Rule] = ()) -> str | None:
    """The least change after which `value` passes `rules`, all of which it has failed.

    It must go on passing those of the column's `others` that it passes now.
    """
    # A rule that passes what the warehouse failed does not stand for its test.
    if len(value) > LONGEST_TRIED or any(rule.passes(value) for rule in rules):
        return None
    rules = [*rules, *(rule for rule in others if rule.passes(value))]
    tried = {value, ""}
    for spellings in _tidied(value, rules):
        if tried.issuperset(spellings):
            continue
        tried.update(spellings)
        passing = {
            text
            for text in spellings
            if text and printable(text) == text and all(rule.passes(text) for rule in rules)
        }
        if passing:
            return passing.pop() if len(passing) == 1 else None
    return None


def _tidied(value: str, rules: Sequence[Rule]) -> Iterator[Sequence[str]]:
    """Ever larger changes. The spellings of one step are equally likely."""
    yield [text := value.strip()]
    if not text.isascii():
        yield [text := text.translate(UNSEEN).strip()]
        yield [text := NUMBER_DASH.sub("-", text.translate(HALF_WIDTH))]
        yield [text := HALF_WIDTH_KANA.sub(lambda it: unicodedata.normalize("NFKC", it[0]), text)]
    yield [text := re.sub("  +", " ", text)]
    members = [member for rule in rules for member in rule.members.get(_folded(text), ())]
    # Outside ASCII a change of case can be a change of letters: ß becomes SS.
    yield members or ([text.upper(), text.lower()] if text.isascii() else [])


def _folded(text: str) -> str:
    return text.translate(HALF_WIDTH).strip().lower()


def _set_rule(given: Mapping[str, Any]) -> Rule | None:
    listed = given.get("values", given.get("value_set"))
    if (
        not isinstance(listed, list)
        or given.get("quote", given.get("quote_values", True)) is not True
    ):
        return None
    # dbt pastes a member into SQL as it is, so there a quote or a backslash is not itself.
    texts = {str(it) for it in listed if type(it) in (str, int) and not {"'", "\\"} & {*str(it)}}
    members: dict[str, list[str]] = {}
    for text in texts:
        members.setdefault(_folded(text), []).append(text)
    return Rule(texts.__contains__, members)


def _regex_test(given: Mapping[str, Any], *, negated: bool) -> Predicate | None:
    patterns = given.get("regex_list", [given.get("regex")])
    flags = given.get("flags", "")
    if not isinstance(patterns, list) or flags not in ("", "i"):
        return None
    if not all(isinstance(it, str) and _is_portable(it) for it in patterns):
        return None
    tests = [_searcher(("(?i)" if flags else "") + it, negated=negated) for it in patterns]
    usable = [test for test in tests if test]
    every = str(given.get("match_on", "all" if negated else "any")).lower() == "all"
    if not usable or len(usable) < len(tests):
        return None
    if len(usable) == 1:
        return usable[0]
    return lambda text: (all if every else any)(test(text) for test in usable)


def _is_portable(pattern: str) -> bool:
    syntax = re.sub(r"\[[^\]]+\]", "x", re.sub(r"\\.", "x", pattern))
    repeats, choices = len(re.findall(r"[*+,]", syntax)), len(re.findall(r"[?|]", syntax))
    return not UNPORTABLE.search(pattern) and repeats <= MOST_REPEATS and choices <= MOST_CHOICES


def _searcher(pattern: str, *, negated: bool = False) -> Predicate | None:
    r"""Warehouses differ on whether \d and \w reach beyond ASCII, so both readings must agree."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # Python warns of sets that it may read wrongly.
            narrow, wide = re.compile(pattern, re.ASCII), re.compile(pattern)
    except (re.error, Warning, OverflowError, RecursionError):
        return None
    # Before a last line break, $ matches in Python alone.
    return lambda text: (
        "\n" not in text and (bool(narrow.search(text)) == bool(wide.search(text)) != negated)
    )


def _length_test(given: Mapping[str, Any]) -> Predicate | None:
    low = given.get("value", given.get("min_value", -1))
    high = given.get("value", given.get("max_value", LONGEST_TRIED + 1))
    if not (isinstance(low, int) and isinstance(high, int)):
        return None
    low += bool(given.get("strictly") or given.get("strict_min"))
    high -= bool(given.get("strictly") or given.get("strict_max"))
    return lambda text: bool(low <= len(text) <= high)


def _format_test(sql: str, adapter: str) -> Predicate | None:
    """Our format tests build a regex in their macros, so it is read from their SQL."""

    literals = re.findall(r"'\(\?i\)\^\((?:[^'\\]|''|\\.)*\)\$'", sql)
    if len(set(literals)) != 1:
        return None
    pattern = dialect_for(adapter).grammar.tokenize(literals[0])[0].text
    return _searcher(re.sub(r"\\x\{(\w+)\}", lambda code: "\\U" + code[1].zfill(8), pattern))

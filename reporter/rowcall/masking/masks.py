"""Masks that hide a value and keep its shape, so that the fault still shows."""

import re
import unicodedata
from collections.abc import Set

from rowcall.masking import numbers
from rowcall.values import Value, as_text

SECRET_MASK = "********"
# Loose on purpose: the addresses that fail a test are the malformed ones. The look-behind starts a
# match only at the edge of a word, which keeps long cells linear.
LOCAL = r"[\w.+%．-]"
EMAIL = re.compile(rf"(?<!{LOCAL}){LOCAL}+(?:'{LOCAL}+)?(?:[@＠]+|%40)[\w.．,-]*\w")
# A warehouse puts the value that it chokes on after a quote, a bracket or a colon, or in digits.
VALUE_BEGINS = re.compile(r"""(?<!\w)['"(\[{\d]|(?<!Error): """)
# dbt's first line names a node, and Postgres's first line about a constraint names only that.
HEADING = re.compile(
    r"(\w+ Error( in .*)?\n|\S+ failed, error:\n)?"
    r"(\s*(new row for relation|null value in column|duplicate key value|could not create unique"
    r"|insert or update on table) .*\n)?"
)
# These are about the query or the connection, and come before any row is read.
READS_NO_ROW = re.compile(
    r"\s*((Binder|Catalog|Parser) Error|Not found|Unrecognized name|Access Denied|No matching"
    r"|[Ss]yntax error|permission denied|connection to|(FATAL: +)?terminating connection|IO Error"
    r"|Function not found|Name \w+ not found|Cannot query over|(Quota|Resources|Query) exceeded"
    r"|(column|relation|function) .* does not exist|\[Errno (27|28|30|122)\] [\w -]+(: '.*')?$)"
)
ABOUT_A_VALUE = re.compile(
    r"invalid input|(Conversion|Constraint|Invalid Input) Error|Bad \w+ value|Invalid (date|time)"
    r"|Could not (parse|cast)|Failed to parse input|(?<=DETAIL:  )(Key|Failing row)"
)
ERROR_WORDS = re.compile(
    r"to|of|for|out|range|type|when|casting|from|source|column|format|according|specifier|invalid"
    r"|value|LINE \d+|compiled|code|at|U?INT\d+|DOUBLE|DECIMAL|DATE|TIMESTAMP"
    r"|DETAIL|Failing|row|contains|Key|already|exists|null"
)
# dbt and Jinja say these of the code alone.
ABOUT_THE_CODE = re.compile(
    r"\s*('\w+' is undefined|(unexpected|expected token) '|Encountered unknown tag|Required var"
    r"|Unexpected end of template|macro '\w+' takes|No (filter|test) named"
    r"|dbt was unable to infer|\w+ '[\w.-]+' \(.*\) depends on a)"
)
JINJA_WORDS = ("dict", "list", "str", "object", "has", "no", "attribute", "element", "None")
MACRO_TRAIL = re.compile(r"(?m)(^ *> (?:in|called by) \w+ [\w.-]+ \(.*\)$)")
IN_A_HOOK = re.compile(r"Compilation Error in operation ")
# Past these lengths nobody reads on, so the rest is masked without a look at its parts.
LONGEST_ERROR = 20_000


def shape_of(value: Value) -> Value:
    if value is None:
        return None
    return "x" if isinstance(value, bool) else text_shape(as_text(value))


def text_shape(text: str) -> str:
    return text.translate(SHAPES)


def without_contacts(value: Value) -> Value:
    """Masks whatever looks like an email address or a card number, and leaves the rest."""
    if value is None or (isinstance(value, int | float) and abs(value) < 10**12):
        return value
    text = as_text(value)
    masked = scrub(text)
    return value if masked == text else masked


def scrub(text: str, *, is_id: bool = False) -> str:
    """Masks what looks like an email address, or a phone, national id or card number."""
    if "@" in text or "＠" in text or "%40" in text:
        text = EMAIL.sub(_hidden_match, text)
    return numbers.replaced(text, numbers.personal_numbers(text, is_id=is_id), text_shape)


def without_quoted_values(message: str, keep: Set[str]) -> str:
    """Masks an error from where it may quote data, except the words that its own query spells."""
    heading = HEADING.match(message)
    cause = heading.end() if heading else 0
    value = VALUE_BEGINS.search(message, cause)
    if value is None or READS_NO_ROW.match(message, cause):
        return message

    return message[: value.start()] + _without_words(message[value.start() :], keep)


def without_raised_values(message: str, keep: Set[str]) -> str:
    """Masks what a macro raised, except the words that the project itself spells."""
    heading, _, said = message.partition("\n")
    if ABOUT_THE_CODE.match(said):
        return message
    parts = MACRO_TRAIL.split(said)
    kept = {*keep, *JINJA_WORDS}
    parts[::2] = (_without_words(it, kept) for it in parts[::2])
    return f"{heading}\n{''.join(parts)}"


def scrub_fatal(error: str) -> str:
    """What stops a run is mostly about its set-up, but a hook can choke on a value or raise it."""
    if raised := IN_A_HOOK.search(error):
        error = error[: raised.start()] + without_raised_values(error[raised.start() :], set())
    start = found.start() if (found := ABOUT_A_VALUE.search(error)) else len(error)
    return scrub(error[:start] + without_quoted_values(error[start:], keep=set()))


def _without_words(text: str, keep: Set[str]) -> str:
    def hide(word: re.Match[str]) -> str:
        is_kept = word[0] in keep or ERROR_WORDS.fullmatch(word[0].lstrip())
        return word[0] if is_kept else _hidden_match(word)

    told, rest = text[:LONGEST_ERROR], text[LONGEST_ERROR:]
    return re.sub(r"(?m)^ *LINE \d+|\w+", hide, told) + text_shape(rest)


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

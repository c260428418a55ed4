"""Masks in an error's text, by who raised it and where a value can stand in it.

dbt's frame around an error holds no data, and neither does an error about the query or the
connection. In any other, all that may be a value is masked unless it is a word of the code that ran
or a word that errors are written in. `error_words.txt` has those that the warehouses' messages use
most, and none that is mainly a person's name.
"""

import functools
import re
from collections.abc import Set
from pathlib import Path

from rowcall.masking.masks import scrub, text_shape

WORD = re.compile(r"\w+")
# dbt's frame: the headings above the cause, and below it the macros, the file and the advice.
HEADINGS = re.compile(r"(?:\s*(?:\w+ Error(?: in .*)?|\S+ failed, error:)\n)*")
TRAILER = re.compile(
    r"(?:\n *> (?:in|called by) \w+ [\w.-]+ \([^()\n]*\))*"
    r"(?:\. This can happen when calling a macro .{0,200}|\n *compiled [cC]ode at .*)?\s*\Z"
)
# These come before any row is read, as the first words of each warehouse show.
ABOUT_THE_QUERY = re.compile(
    r"\s*(?:Query error: )?(?:(?:Binder|Catalog|Parser) Error|[Ss]yntax error(?::| at )"
    r"|Unrecognized name|No matching signature|(?:Function|Name \w+) not found|Cannot query over"
    r"|(?:column|relation|function|schema|operator|type|Field name) [^:\n]*does not exist"
    r"|Column \w+ |Column name |Duplicate column|SELECT list expression|Queries in UNION)"
)
ABOUT_THE_SURROUNDINGS = re.compile(
    r"(?i)\s*(?:\d{3} )?(?:(?:IO|HTTP|Connection|Permission|Out of Memory|Dependency) Error"
    r"|Interrupt|FATAL: |Not found: |Access Denied|\[Errno \d+\]|cannot drop |deadlock detected"
    r"|[a-z -]{0,80}(?:time(?:d )?out|connect|permission denied|must be owner|cancell?(?:ed|ing)"
    r"|credentials|authenticat|out of memory|ssl |could not (?:write|extend|open|resize|translate)"
    r"|(?:quota|resources|query|deadline) exceeded|exceeded (?:rate|quota)))"
)
# Jinja and dbt say these of the code alone.
ABOUT_THE_CODE = re.compile(
    r"\s*('\w+' is undefined|(unexpected|expected token) '|Encountered unknown tag|Required var"
    r"|Unexpected end of template|macro '\w+' takes|No (filter|test) named|Env var required"
    r"|In dispatch: |No materialization|dbt was unable to infer|\w+ '[\w.-]+' \(.*\) depends on a)"
)
ABOUT_A_VALUE = re.compile(
    r"invalid input|(Conversion|Constraint|Invalid Input|Out of Range) Error|Bad \w+ value"
    r"|Invalid (date|time)|Could not (parse|cast)|Failed to parse input|(?<=DETAIL:  )(Key|Failing)"
    r"|(?<=LINE )\d+: .*'|(?m:^.*\n *CONTEXT: .* at RAISE)"
)
# These look a name up while rows are read, so the name can be a value.
LOOKS_UP = re.compile(r"(?i)\b(?:regclass|nextval|query_table)\b")
DUCKDB_CLASS = re.compile(r"\s*[A-Z][\w ]{0,20} Error: ")
# A value begins after a quote, a bracket or a colon, on a later line, or with a digit.
VALUE_BEGINS = re.compile(r"""(?<!\w)['"`(\[{\d]|: |\n""")
ECHO = re.compile(r"(?m)^ *LINE \d+: *(?:\.\.\.)?(.*?)(?:\.\.\.)?$")
PART = re.compile(
    r"(?P<echo>(?m:^ *LINE \d+:))(?P<sql>.*)"
    # A line of data may hold any word. The second kind has a pointer below it.
    r"|(?P<lead>Original Line: |JSON data, line \d+: |Bad \w+ value: |(?<=\n)(?=.+\n *\^))"
    r"""(?P<data>(?:(?<=[ ,])"[^"]*"(?=[,\n])|.)+)"""
    r"""|(?P<structure>(?m:^(?P<indent> *))File "[^"\n]*", line \d+.*(?:\n(?P=indent) +.*)*"""
    # DuckDB's advice on a CSV file is about its columns and settings.
    r"|(?:Column \w+ is being converted as|The search space used was:|Possible fixes:\n *\* )"
    r"(?s:.*?)(?=Original Line|\Z)"
    r"""|\b(?:constraint|index) "[\w.$]+"|sniffing file "[^"\n]*"|"SET \w+=\w+"|"datestyle"|\(s\)"""
    r"|module named '[\w.]+'|'(?:(?:int|float|str|dict|list)(?: object)?|None(?:Type)?)'"
    r"|(?<= to )'[A-Z]+\d*(?:\(\d+,\d+\))?'(?=\n|\Z)|expected format is \([^()\n]*\)|\be\.g\."
    r"|\b(?:[Ll]ine:?|byte|position|precision|scale) \d+|10\^\d+|\[\d+:\d+\]|\bPL/pgSQL \w+ \w+"
    r"|\b(?i:decimal|numeric|varying|varchar|character)\(\d+(?:, ?\d+)?\)|\bYYYY[-MDHS: ]*"
    r"|\b(?i:u?int|float|utf)\d{1,3}\b|\b[A-Z]\w*(?:Error|Exception):)"
    # A record has quotes of its own, so it ends with the last.
    r"""|(?P<record>(?:(?<=contains )|(?<=\)=))\((?s:.*)\)|(?<=Input: )".*"(?!\w)"""
    r"|(?:(?<=string )|(?<=value ))'[\[{(].*[]})]')"
    r"""|(?P<name>(?:(?<=column )|(?<=relation )|(?<=table ))"[\w.$]+"(?!\w))"""
    r"""|(?P<quoted>(?<!\w)(?P<quote>['"`])(?s:.*?)(?:(?P=quote)(?!\w)|\Z))"""
    r"|\w+(?:'t\b)?"
)
MASK = re.compile("[x#ｘ＃〇]+")
BETWEEN_MASKS = re.compile(r"""›('|(?:_|[^\w\n‹›'"()\[\]{}]){1,3})‹""")
POINTER = re.compile(r"(?m)^(.*)\n( *)(?=\^)")
# Nobody reads on past this, so the rest is masked without a look at its parts.
MAX_READ = 20_000
SHORT_WORD = 6


def warehouse_error(
    message: str, code: str, *, names: Set[str] = frozenset(), has_data: bool = False
) -> str:
    """`code` is what ran, and `names` those of the tables and columns that it could read.

    `has_data` says that the code itself held data, which even a syntax error may quote.
    """
    heading, cause, trailer = _framed(message)
    echoes = ECHO.findall(cause[:MAX_READ])
    own = {*WORD.findall(code), *names}
    is_own_query = not (has_data or LOOKS_UP.search(code)) and all(
        echo.strip() in code or own.issuperset(WORD.findall(echo)) for echo in echoes
    )
    label = DUCKDB_CLASS.match(cause)
    # Postgres points into the SQL only while it analyses it.
    is_early = ABOUT_THE_QUERY.match(cause) or (echoes and not label and "QUERY:" not in cause)
    if is_own_query and is_early and not re.search(r"""literal ['"]""", cause):
        return message
    # The code can raise a value as the whole message, as error() and RAISE do.
    is_raised = "at RAISE" in cause or re.search(r"(?i)\berror\s*\(|\braise\b|\bassert\b", code)
    may_quote = echoes or (is_raised and not label) or ABOUT_A_VALUE.search(cause, endpos=MAX_READ)
    if ABOUT_THE_SURROUNDINGS.match(cause) and not may_quote:
        return message
    value = VALUE_BEGINS.search(cause)
    start = value.start() if value else len(cause)
    start = label.end() if label else 0 if is_raised or not is_own_query else start
    usual = _error_words(is_raised=bool(is_raised) or "Python model failed" in cause)
    return heading + _without_values(cause, start, code, names, usual, is_own_query) + trailer


def macro_error(message: str, code: str, names: Set[str] = frozenset()) -> str:
    """A macro that has run a query can raise any value, beside the words of its `code`."""
    heading, cause, trailer = _framed(message)
    if ABOUT_THE_CODE.match(cause):
        return message
    usual = _error_words(is_raised=True)
    return heading + _without_values(cause, 0, code, names, usual, is_own_query=False) + trailer


def fatal_error(error: str) -> str:
    """What stops a run is mostly about its set-up, but a hook can choke on a value or raise it."""
    hidden = error
    if (start := error.find("Compilation Error in operation ")) >= 0:
        hidden = error[:start] + macro_error(error[start:], code="")
    elif found := ABOUT_A_VALUE.search(error, endpos=MAX_READ):
        start = error.rfind("\n", 0, found.start()) + 1
        hidden = error[:start] + warehouse_error(error[start:], code="", has_data=True)
    return marked(error, hidden)


def marked(message: str, hidden: str) -> str:
    """The last step: `hidden`, with no contacts, and with a cell's marks around each mask.

    A mask is as long as its value, so it is where the two texts differ.
    """

    def mark(found: re.Match[str]) -> str:
        return found[0] if message.startswith(found[0], found.start()) else f"‹{found[0]}›"

    def moved(found: re.Match[str]) -> str:
        before = re.match(f"(?:[‹›]*[^‹›]){{0,{len(found[2])}}}›?", found[1])
        return f"{found[1]}\n{found[2].ljust(before.end() if before else 0)}"

    hidden = scrub(hidden)
    if hidden == message:
        return message
    return POINTER.sub(moved, BETWEEN_MASKS.sub(r"\1", MASK.sub(mark, hidden)))


def _framed(message: str) -> tuple[str, str, str]:
    headings = HEADINGS.match(message)
    start = headings.end() if headings else 0
    trailer = TRAILER.search(message, max(start, len(message) - 3000))
    end = trailer.start() if trailer else len(message)
    return message[:start], message[start:end], message[end:]


def _without_values(
    cause: str, start: int, code: str, names: Set[str], usual: Set[str], is_own_query: bool
) -> str:
    # That a number is in the code says nothing of whether it is data here.
    own = {word.lower() for word in (*WORD.findall(code), *names) if not word.isdecimal()}

    def is_own(text: str) -> bool:
        return all(name in own or name.endswith("__dbt_tmp") for name in WORD.findall(text.lower()))

    def word(found: re.Match[str]) -> str:
        # Errors have `long` and `LONG`, whereas `Long` is somebody.
        any_case = found[0].isupper() or len(found[0]) > SHORT_WORD
        is_usual = (found[0].lower() if any_case else found[0]) in usual
        return found[0] if is_usual or is_own(found[0]) else text_shape(found[0])

    def part(found: re.Match[str]) -> str:
        # Data that stands in a query without its quotes is taken for a name.
        if found.end() <= start or found["structure"] or (found["name"] and is_own_query):
            return found[0]
        if found["echo"]:
            is_ours = found["sql"].strip(" .") in code
            # A cut line may begin inside a literal, so its quotes tell nothing.
            return found[0] if is_ours else found["echo"] + WORD.sub(word, found["sql"])
        if found["data"]:
            return found["lead"] + text_shape(found["data"])
        if found["record"]:
            return "null".join(map(text_shape, re.split(r"\bnull(?=[,)])", found[0])))
        if found["quoted"] or found["name"]:
            return found[0] if is_own(found[0]) else text_shape(found[0])
        return word(found)

    return PART.sub(part, cause[:MAX_READ]) + text_shape(cause[MAX_READ:])


@functools.cache
def _error_words(*, is_raised: bool) -> frozenset[str]:
    """What code raises has its values anywhere, so it gets only the file's first paragraph."""
    text = Path(__file__).with_name("error_words.txt").read_text("utf-8")
    return frozenset((text.partition("\n\n")[0] if is_raised else text).split())

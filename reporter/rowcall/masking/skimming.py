"""The renames in a model that no SQL parser can read: odd SQL, stubborn Jinja, or Python."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rowcall.sql.lineage import Derivation, Source, behind

Feeds = defaultdict[str, set[Source]]
TOKEN = re.compile(r"--[^\n]*|/\*.*?(?:\*/|\Z)|\{#.*?(?:#\}|\Z)|'[^'\n]*'|\w+|[(),]", re.DOTALL)
QUOTED_NAME = re.compile(r"""['"](\w+)['"]""")
NAMED_BY_JINJA = re.compile(r"\bas\s+\w*\{\{(?![^{}]*type)")
ANY_QUOTED = "'"
CLAUSES = {"select", "from", "where", "group", "having", "qualify", "join", "on", "union", ","}
COUNTS = ("count", "countif", "count_if", "length", "over")


def skimmed_sql(code: str) -> Derivation:
    return _closed(_aliases(code))


def skimmed_jinja(code: str) -> Derivation:
    """Only its renames. Where Jinja gives a new name, any quoted name may become any other."""
    feeds = _aliases(code)
    if NAMED_BY_JINJA.search(code.lower()):
        for name in QUOTED_NAME.findall(code.lower()):
            feeds[ANY_QUOTED].add(Source(name))
            feeds[name].add(Source(ANY_QUOTED))
    return replace(_closed(feeds), passes_on=None)


def skimmed_python(code: str) -> Derivation:
    """Knows the ways in which pandas, Spark, Snowpark, Polars and DuckDB name a column."""
    feeds: Feeds = defaultdict(set)
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return skimmed_sql(code)
    for node in ast.walk(tree):
        for named, value in _assignments(node):
            if isinstance(named, ast.Constant) and isinstance(named.value, str):
                feeds[named.value.lower()] |= _mentioned(value)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            for name, sources in _aliases(node.value).items():
                feeds[name] |= sources
    return _closed(feeds)


@dataclass
class _Brackets:
    function: str = ""
    words: set[str] = field(default_factory=set)
    item: set[str] = field(default_factory=set)
    """The words since the last comma."""


def _aliases(code: str) -> Feeds:
    """Whatever stands between a comma and an `as` feeds the name that follows."""
    feeds: Feeds = defaultdict(set)
    opened, previous, in_condition = [_Brackets()], "", False
    for token in _tokens(code.lower()):
        inner = opened[-1]
        if token == "(":
            opened.append(_Brackets(previous))
        elif token == ")":
            if len(opened) > 1 and opened.pop().function not in COUNTS:
                opened[-1].item |= inner.words | inner.item
        elif token in CLAUSES:
            inner.words |= inner.item
            inner.item, in_condition = set(), in_condition and len(opened) > 1
        elif token in ("when", "then"):
            in_condition = token == "when"
        elif previous == "as" and not inner.function.endswith("cast"):
            feeds[token].update(map(Source, inner.item))
        elif token != "as" and not in_condition:
            inner.item.add(token)
        previous = token
    return feeds


def _tokens(code: str) -> Iterator[str]:
    """A string may be SQL that Jinja writes out, or a name. Otherwise its `, ` or `--` is text."""
    for token in TOKEN.findall(code):
        if token[0] == "'" and re.search(r"\bas\s", token):
            yield from re.findall(r"\w+|[(),]", token)
        elif token[0] == "'":
            yield from (it for it in re.findall(r"\w+", token) if it not in CLAUSES)
        elif token[0] not in "-/{":
            yield token


def _assignments(node: ast.AST) -> list[tuple[ast.AST | None, ast.AST]]:
    """What may be the name of a column, and what fills it."""
    if isinstance(node, ast.Assign):
        return [(it.slice, node.value) for it in node.targets if isinstance(it, ast.Subscript)]
    if isinstance(node, ast.keyword):
        return [(ast.Constant(node.arg), node.value)]
    if isinstance(node, ast.Dict):  # Either side may be the new name.
        pairs = [(key, value) for key, value in zip(node.keys, node.values, strict=True) if key]
        return [*pairs, *((value, key) for key, value in pairs)]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
        method, first, last = node.func.attr.replace("_", "").lower(), node.args[0], node.args[-1]
        ways = {
            "alias": (first, node.func.value),
            "as": (first, node.func.value),
            "withcolumn": (first, last),
            "withcolumnrenamed": (last, first),
            "rename": (last, first),
        }
        return [ways[method]] if method in ways else []
    return []


def _mentioned(value: ast.AST) -> set[Source]:
    """By walking: `ast.unparse` overflows the stack on a long chain of calls."""
    parts = (part for node in ast.walk(value) for _, part in ast.iter_fields(node))
    text = " ".join(it for it in parts if isinstance(it, str))
    return set(map(Source, re.findall(r"\w+", text.lower())))


def _closed(feeds: Feeds) -> Derivation:
    return Derivation({name: behind(sources, feeds) for name, sources in feeds.items()})

"""What flows into one SQL expression. It errs towards too much."""

import re
from collections.abc import Callable
from dataclasses import replace

from sqlglot import exp

from rowcall.lineage.model import (
    ANY_PARENT,
    CLOCK_MARK,
    NO_TABLE,
    QUERIED_MARK,
    UNKEYED,
    UNKNOWN_MARK,
    WHOLE_ROW,
    Origin,
    Step,
    merged,
    origin_in,
)

# These give away a count or a yes or no, never the value.
COUNTS = (exp.Count, exp.CountIf, exp.ApproxDistinct, exp.Length)
ANSWERS = (exp.Predicate, exp.Not, exp.And, exp.Or, exp.Contains, exp.StartsWith, exp.EndsWith)
ARITHMETIC = (exp.Mul, exp.Div, exp.Sum, exp.Avg, exp.Round, exp.DateDiff)
REFERENCES = (exp.Column, exp.Star, exp.Query, exp.TableColumn, exp.PositionalColumn, exp.Columns)
# As sqlglot or the warehouse names them, without underscores.
CLOCK = re.compile(
    r"current(date|time)\w*|localtime\w*|now|today|getdate|sysdate|getcurrenttime\w*|utctime\w*"
    r"|(clock|statement|transaction)timestamp|timeofday|rand(om)?|(generate|genrandom)?uuid\w*"
)
EXTRACTS = (exp.JSONExtract, exp.JSONExtractScalar, exp.JSONBExtract, exp.JSONBExtractScalar)
DROPS_KEYS = re.compile(r"(?i)(jsonb?_?)?(each(_?text)?|tree)|map_?values|[as]vals")
CUTS_TEXT = re.compile(r"(?i)regexp|split|substr")
KEY_IN_PATTERN = re.compile(r'(\w\w+)(?:\\?"|=)')


def origin_of(root: exp.Expr, resolve: Callable[[exp.Expr], Origin]) -> Origin:
    """`resolve` gives the origin of each of the `REFERENCES`, and of a `QUERIED_MARK`."""
    if isinstance(root, REFERENCES) and not _is_mark(root):
        return resolve(root)
    parts = []
    waiting = [(root, True)]
    for node, shows in waiting:  # Recursion would overflow on a long chain of `||`.
        if part := _own_part(node, resolve):
            if UNKEYED in part.inputs and _is_under_a_key(node):
                part = replace(part, inputs=part.inputs - {UNKEYED})
            hidden = replace(part, inputs=frozenset(), conditions=part.conditions | part.inputs)
            parts.append(part if shows else hidden)
        if not isinstance(node, REFERENCES):
            shows = shows and not isinstance(node, COUNTS + ANSWERS)
            children = node.iter_expressions()
            waiting += ((child, shows and not _only_decides(child, node)) for child in children)
    return replace(merged(parts, Step.EXPRESSION), type=_type_of(root))


def _own_part(node: exp.Expr, resolve: Callable[[exp.Expr], Origin]) -> Origin | None:
    if _is_mark(node):
        if CLOCK_MARK in node.name:
            return Origin(reads_clock=True)
        # In `amount * {{ var("rate") }}` it is a factor, not a column of any kind.
        is_factor = isinstance(node.parent, exp.Mul | exp.Div)
        found = [] if is_factor else [origin_in(ANY_PARENT, WHOLE_ROW)]
        return merged([*found, resolve(node)] if QUERIED_MARK in node.name else found)
    if isinstance(node, REFERENCES):
        return None if isinstance(node.parent, exp.Count) and node.is_star else resolve(node)
    if isinstance(node, exp.JSONPathKey | exp.JSONPathRecursive) or _names_a_field(node):
        names = [WHOLE_ROW] if UNKNOWN_MARK in node.name else re.findall(r"\w+", node.name)
        return merged(origin_in(NO_TABLE, name) for name in names)
    if node.is_string and QUERIED_MARK in node.name:
        return resolve(node)
    if node.is_string and node.parent and CUTS_TEXT.search(_called(node.parent)):
        names = KEY_IN_PATTERN.findall(node.name) or [WHOLE_ROW] * ('"' in node.name)
        return merged(origin_in(NO_TABLE, name) for name in names)
    if drops_keys(node) and not isinstance(node.parent, exp.Table | exp.Lateral):
        return origin_in(*UNKEYED)
    if _reads_clock(node):
        return Origin(reads_clock=True)
    is_aggregate = isinstance(node, exp.AggFunc) and not isinstance(node.parent, exp.Window)
    return Origin(Step.AGGREGATE) if is_aggregate else None


def drops_keys(node: exp.Expr) -> bool:
    """As `json_each(doc)`, `doc ->> '$.*'` and `doc ->> other_column` do."""
    if not isinstance(node, EXTRACTS):
        return isinstance(node, exp.Func) and bool(DROPS_KEYS.fullmatch(_called(node)))
    path = node.expression
    if isinstance(path, exp.JSONPath):
        last = path.expressions[-1]
        is_key = isinstance(last, exp.JSONPathKey | exp.JSONPathRecursive)
        return is_key and (not isinstance(last.this, str) or last.this == "*")
    return bool(path and (path.find(exp.Column) or path.name.endswith("*")))


def _is_under_a_key(node: exp.Expr) -> bool:
    """In `item.value ->> 'sku'`, the last key says what the value is."""
    while isinstance(node.parent, exp.Cast | exp.Paren):
        node = node.parent
    parent = node.parent
    is_document = isinstance(parent, EXTRACTS) and node is parent.this
    return bool(is_document and parent and parent.expression.find(exp.JSONPathKey))


def _only_decides(child: exp.Expr, parent: exp.Expr) -> bool:
    if isinstance(parent.parent, exp.WithinGroup) and isinstance(parent, exp.Order):
        return False  # `mode() within group (order by phone)` returns a phone number.
    if isinstance(parent, exp.Window | exp.Order):
        return child is not parent.this
    return isinstance(parent, exp.If | exp.Case) and child is parent.this


def _is_mark(node: exp.Expr) -> bool:
    return isinstance(node, exp.Column) and (UNKNOWN_MARK in node.name or CLOCK_MARK in node.name)


def _reads_clock(node: exp.Expr) -> bool:
    if node.is_string:
        is_cast = isinstance(node.parent, exp.Cast)
        return CLOCK_MARK in node.name or (is_cast and node.name in ("now", "today"))
    if not isinstance(node, exp.Func):
        return False
    called = _called(node).replace("_", "").lower()
    return bool(CLOCK.fullmatch(called)) or (called == "age" and len(node.expressions) == 1)


def _names_a_field(node: exp.Expr) -> bool:
    """As `phone` does in `(doc).phone`, `doc['phone']` and `json_value(doc, '$.phone')`."""
    parent = node.parent
    if not node.is_string:
        return isinstance(node, exp.Identifier) and isinstance(parent, exp.Dot)
    if isinstance(parent, exp.Array):
        parent = parent.parent
    return bool(parent and re.search("(?i)json|struct|map|bracket|element", _called(parent)))


def _called(node: exp.Expr) -> str:
    return node.name if isinstance(node, exp.Anonymous) else type(node).__name__


def _type_of(node: exp.Expr) -> str:
    while isinstance(node, exp.Paren | exp.Window | exp.Filter | exp.Coalesce):
        node = node.this
    if isinstance(node, exp.Cast):
        return str(getattr(node.to.this, "value", "")).lower()
    if isinstance(node, COUNTS):
        return "bigint"
    if isinstance(node, ANSWERS):
        return "boolean"
    return "numeric" if isinstance(node, ARITHMETIC) else ""

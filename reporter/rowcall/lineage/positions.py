"""Places in a model's SQL: what each Jinja tag became, and in which clause a tag stands."""

import re
from collections.abc import Sequence

TOKEN = re.compile(r"--[^\n]*|/\*.*?(?:\*/|\Z)|'[^']*'?|\"[^\"]*\"?|`[^`]*`?|\w+|\S", re.DOTALL)
CLAUSES = {
    "select": "select",
    **dict.fromkeys(("from", "join"), "from"),
    **dict.fromkeys(("where", "on", "group", "having", "qualify", "order", "limit"), "filter"),
    **dict.fromkeys(("with", "union", "intersect"), "query"),
}
WANT_A_VALUE = {
    *("select", "distinct", "all", "as", "case", "when", "then", "else", "from", "join", "by"),
    *("where", "on", "having", "qualify", "limit", "and", "or", "not", "in", "like", "between"),
    *("interval", "zone"),
}


def gaps_between(texts: Sequence[str], compiled: str) -> list[str] | None:
    """What stands in the compiled SQL between each two of the template's own texts."""
    gaps: list[str] = []
    end = len(compiled)
    # From the end, because dbt puts ephemeral models in front, and after a first `with`.
    for place, text in reversed(list(enumerate(texts))):
        wanted = text.strip()
        if place == 0 and "__dbt__cte__" in compiled:
            wanted = re.sub(r"(?is)\A(\s|--[^\n]*|/\*.*?\*/)*(with\s+(recursive\s+)?)?", "", wanted)
        start = 0 if place == 0 and not wanted else compiled.rfind(wanted, 0, end)
        while start >= 0 and not _is_balanced(compiled[start + len(wanted) : end]):
            start = compiled.rfind(wanted, 0, start + len(wanted) - 1) if wanted else -1
        if start < 0:
            return None
        gaps.append(compiled[start + len(wanted) : end])
        end = start
    return gaps[:0:-1]


def place_after(sql: str) -> tuple[str, bool]:
    """The clause in which this much of a query ends, and whether an item has just ended there."""
    # For each open bracket: its clause, and whether it holds a query. In `trim(both from x)` and
    # `f(x order by y)`, those words open no clause.
    levels, last, end = [("query", True)], "(", 0
    for found in TOKEN.finditer(sql):
        token, (clause, is_query) = found[0].lower(), levels[-1]
        if token[0] == "'" and token.count("'") == 1:
            return clause, False
        if token.startswith(("--", "/*")):
            continue
        if token == "(" and (last == "as" or (clause == "from" and last in ("from", "join", ","))):
            levels.append(("query", True))
        elif token == "(":  # What a function in `from` is given becomes columns.
            levels.append(("select" if clause == "from" else clause, False))
        elif token == ")" and len(levels) > 1:
            levels.pop()
        elif token == "select" or (is_query and token in CLAUSES and last not in (".", "distinct")):
            levels[-1] = (CLAUSES[token], True)
        is_star = token == "*" and last in ("select", "distinct", ",", ".")
        last, end = "star" if is_star else token, found.end()
    is_glued = end == len(sql) and (last[-1].isalnum() or last[-1] in '_"`')
    ends_item = last not in WANT_A_VALUE and (last[-1].isalnum() or last[-1] in "_)]'\"`")
    return levels[-1][0], ends_item and not is_glued


def _is_balanced(sql: str) -> bool:
    depth = 0
    for token in TOKEN.findall(sql):
        depth += (token == "(") - (token == ")")
        if depth < 0:
            return False
    return depth == 0

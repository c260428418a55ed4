"""Names as users type them, and as SQL needs them."""

import difflib
import re
from collections.abc import Iterable
from functools import cache

from rowcall.dialects import dialect_for
from rowcall.project import Table


def nearest(name: str, known: Iterable[str]) -> str:
    """The end of a message about a wrong name."""
    spelled = {it.lower(): it for it in known}
    if close := difflib.get_close_matches(name.lower(), spelled, n=1, cutoff=0.5):
        return f"Did you mean `{spelled[close[0]]}`?"
    listed = ", ".join(list(spelled.values())[:12]) + (", ..." if len(spelled) > 12 else "")
    return f"Choose from: {listed}." if spelled else "There is none to choose from."


def reference(table: Table) -> str:
    if table.kind == "source":
        source, _, name = table.name.partition(".")
        return f"source({source!r}, {name!r})"
    name = table.name.removesuffix(f".v{table.version}")
    return f"ref({name!r})" if table.version is None else f"ref({name!r}, v={table.version!r})"


def unquoted(column: str) -> str:
    return column[1:-1].replace('""', '"') if re.fullmatch(r'".+"|`.+`', column) else column


def column_sql(name: str, adapter: str) -> str:
    """Quoted only where it must be, so that the YAML reads as a person would write it."""

    pattern = r"[A-Za-z_][A-Za-z0-9_]*" if adapter == "bigquery" else r"[^\W\d]\w*"
    folds = adapter == "postgres" and name != name.lower()
    is_plain = re.fullmatch(pattern, name) and not folds and name.lower() not in _reserved()
    return name if is_plain else dialect_for(adapter).quoted(name)


def text_sql(text: str, adapter: str) -> str:
    from sqlglot import exp

    return exp.Literal.string(text).sql(dialect_for(adapter).grammar)


@cache
def _reserved() -> frozenset[str]:

    listed = [
        dialect_for(it).grammar.generator_class.RESERVED_KEYWORDS for it in ("duckdb", "bigquery")
    ]
    others = (
        "anti asof authorization binary collation columns concurrently current_schema describe "
        "freeze generated glob ilike isnull lambda map notnull overlaps pivot positional semi show "
        "similar summarize system_user try_cast unpack unpivot user verbose"
    )
    return frozenset().union(*listed, others.split())

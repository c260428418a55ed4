"""Names as users type them, and as SQL needs them."""

import difflib
import re
from collections.abc import Iterable
from functools import cache

from rowcall.dialects import SUPPORTED, Dialect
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


def column_sql(name: str, dialect: Dialect) -> str:
    """Quoted only where it must be, so that the YAML reads as a person would write it."""
    folds = dialect.quoted_names_keep_case and name != name.lower()
    is_plain = re.fullmatch(dialect.plain_name, name) and not folds
    return name if is_plain and name.lower() not in _reserved() else dialect.quoted(name)


@cache
def _reserved() -> frozenset[str]:
    listed = [dialect.grammar.generator_class.RESERVED_KEYWORDS for dialect in SUPPORTED]
    others = (
        "anti asof authorization binary collation columns concurrently current_schema describe "
        "freeze generated glob ilike isnull lambda map notnull overlaps pivot positional semi show "
        "similar summarize system_user try_cast unpack unpivot user verbose"
    )
    return frozenset().union(*listed, others.split())

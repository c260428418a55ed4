"""Names as users type them, and as SQL needs them."""

import difflib
import re
from collections.abc import Iterable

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

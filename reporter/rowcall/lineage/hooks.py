"""What a post-hook writes into its model's table. Its text is skimmed, as macros may hold it."""

import re
from collections.abc import Iterator

from rowcall.lineage.macros import macros_behind
from rowcall.project import Project, Table

# The table is `this`, a macro's argument or a plain name, but no other node's.
WRITE = re.compile(
    r"(?is)\b(?P<verb>update|merge\s+into|insert\s+into)\s+"
    r"(?P<table>\{\{-?\s*\w+\s*-?\}\}(?![.\w])|(?:\{\{.*?\}\}|[\w.\"`-])+)(?P<rest>[^;]*)"
)
LAST_FILTER = re.compile(r"(?is)\bwhere\b(?:[^()]|\([^()]*\))*\Z")


def writes_to(table: Table, column: str, project: Project) -> Iterator[str | None]:
    """For each statement that fills the column, its text; or None where it adds whole rows."""
    for hook in table.post_hooks:
        macros = (one.code for one in macros_behind(hook, project) if one.package == project.name)
        for found in (found for text in (hook, *macros) for found in WRITE.finditer(text)):
            target = re.sub('["`]', "", found["table"]).rpartition(".")[2].lower()
            if not re.fullmatch(r"\{\{[^(]*", target) and target != table.name.lower():
                continue
            verb, rest = found["verb"].lower(), found["rest"]
            rest = LAST_FILTER.sub("", rest) if verb == "update" else rest
            assignment = rf"(?i)(?:\bset\b|,)[\s\"`]*{re.escape(column)}[\"`]?\s*="
            if re.search(assignment, rest):
                yield re.sub(assignment, " ", rest)
            elif re.search(r"(?is)\binsert\b.*\bfrom\b|\busing\b.*\binsert\b", found[0]):
                yield None

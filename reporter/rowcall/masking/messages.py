"""Masks over the text of a run: errors, a unit test's diff, and SQL."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rowcall.evidence.model import Evidence
from rowcall.masking import masks, nested
from rowcall.masking.macros import WORD, words_behind
from rowcall.project import Project
from rowcall.run import Result
from rowcall.sensitivity.names import Sensitivity

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# All that a macro can read from the warehouse comes through one of these.
QUERYING = {"run_query", "statement", "load_result", "add_query"}
MACRO_NAMED = re.compile(r"> (?:in|called by) macro (\w+)")
OUR_OWN_ERROR = re.compile(r".*\n *rowcall: ")
QUOTED_RECORD = re.compile(r"""["'][(\[{]|\{""")


@dataclass
class Messages:
    """Masks every text of one run. The two functions are called only for nodes that need them."""

    project: Project
    level_of: Callable[[str, str], Sensitivity]
    """Of a name, among the tables that the node with this id reads."""
    reads_unseen: Callable[[str], bool]
    """Whether the node's query may read columns that its SQL does not name."""
    hid_something: bool = False

    def result(self, result: Result) -> Result:
        """Pass every result, as the SQL of a passing test can hold data too."""
        if result.message is None or result.status == "pass":
            return result
        message = COLOUR.sub("", result.message)
        hidden = self._message(result, message)
        self.hid_something |= hidden != message
        return replace(result, message=hidden)

    def evidence(self, unique_id: str, evidence: Evidence) -> Evidence:
        """Its error and its SQL, not its rows. The SQL may no longer run, so call this last."""
        if not evidence.error:
            return evidence
        return replace(evidence, error=self._error(unique_id, evidence.error, evidence.sql))

    def _message(self, result: Result, message: str) -> str:
        if result.status == "error" and message.startswith("Compilation Error"):
            return masks.scrub(_macro_error(message, result.unique_id, self.project))
        if result.status == "error":
            return self._error(result.unique_id, message, result.sql)
        if result.kind == "unit_test":  # Fixtures are often copied from real rows.
            level_of = functools.partial(self.level_of, result.unique_id)
            return masks.scrub(nested.without_sensitive_cells(message, level_of))
        return masks.scrub(message)

    def _error(self, unique_id: str, message: str, sql: str | None) -> str:
        """An error can quote any value that its query read."""
        names = set(WORD.findall(sql or ""))
        unknown = sql is None or self.reads_unseen(unique_id) or QUOTED_RECORD.search(message)
        if unknown or any(self.level_of(unique_id, name) >= Sensitivity.PERSONAL for name in names):
            message = masks.without_quoted_values(message, keep=names)
        return masks.scrub(message)


def _macro_error(message: str, unique_id: str, project: Project) -> str:
    """A macro that has run a query can put any value into its error, beside its own words."""
    node = project.tests.get(unique_id) or project.tables.get(unique_id)
    arguments = project.tests[unique_id].arguments if unique_id in project.tests else {}
    # Of a hook there is only the error, which names the macros that it came through.
    code = node.code if node else " ".join(f"{it}()" for it in MACRO_NAMED.findall(message))
    words = words_behind(f"{code} {arguments}", project)
    queries = node is None or not QUERYING.isdisjoint(words) or {"adapter", "execute"} <= words
    if not queries or OUR_OWN_ERROR.match(message):
        return message
    tables = project.lineage(node.parents if node else ())
    names = WORD.findall(" ".join(f"{it.name} {it.relation} {list(it.columns)}" for it in tables))
    return masks.without_raised_values(message, words.union(names))

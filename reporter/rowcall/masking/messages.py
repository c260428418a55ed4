"""Masks over the text of a run: errors, a unit test's diff, and SQL."""

import functools
import re
from dataclasses import dataclass, field, replace

from rowcall.evidence.model import Evidence
from rowcall.lineage.macros import WORD
from rowcall.masking import errors, masks, nested
from rowcall.masking.queried import Queried, queried_in
from rowcall.masking.sources import source_of
from rowcall.project import Project
from rowcall.run import Result, Run
from rowcall.sensitivity.classifier import Classifier

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# dbt's count of a microbatch model's batches.
BATCHES = re.compile(r"[A-Z ]+ \(\d+/\d+\)")
FROM_JINJA = re.compile(r"(?:\s*\w+ Error.*\n)*\s*(?:Compilation|Parsing) Error")
MACRO_NAMED = re.compile(r"> (?:in|called by) macro (\w+)")
OUR_OWN_ERROR = re.compile(r".*\n *rowcall: ")
QUOTED_RECORD = re.compile(r"""["'][(\[{]|\{""")
EVERY_COLUMN = re.compile(r"(?i)\bcolumns\s*\(")
STAR = re.compile(r"(?i)(?:\bselect\s+|\.)\*")


@dataclass
class Messages:
    """Masks every text of one run. The classifier is asked only for nodes that need them."""

    project: Project
    classifier: Classifier
    hid_something: bool = False
    _queried: dict[str, Queried] = field(default_factory=dict)

    def result(self, result: Result) -> Result:
        """Pass every result, as the SQL of a passing test can hold data too."""
        queried = self._queried[result.unique_id] = _queried(result, self.project)
        if queried:
            result, self.hid_something = replace(result, sql=queried.masked(result.sql or "")), True
        if result.message is None or result.status == "pass":
            return result
        message = COLOUR.sub("", result.message)
        hidden = self._message(result, message)
        # Marks would break the columns of a unit test's diff.
        hidden = errors.marked(message, hidden) if result.status == "error" else masks.scrub(hidden)
        self.hid_something |= hidden != message
        return replace(result, message=hidden)

    def evidence(self, unique_id: str, evidence: Evidence) -> Evidence:
        """Call this last, after `result` and the masks of its rows: its SQL may no longer parse."""
        if unique_id not in self._queried:  # Then our own words in it count as queried too.
            self.result(Result(unique_id, "fail", sql=evidence.sql))
        if queried := self._queried[unique_id]:
            if evidence.columns and self._queries_people(unique_id):
                steps = self.classifier.steps(unique_id, evidence.sql, evidence.names)
                evidence = queried.masked_results(evidence, steps)
            evidence = replace(evidence, sql=queried.masked(evidence.sql))
        if not evidence.error:
            return evidence
        error = self._warehouse_error(unique_id, evidence.error, evidence.sql)
        error = errors.marked(evidence.error, error)
        self.hid_something |= error != evidence.error
        return replace(evidence, error=error)

    def _message(self, result: Result, message: str) -> str:
        if result.status == "error" and FROM_JINJA.match(message):
            return self._macro_error(result.unique_id, message)
        if result.status == "error" and not BATCHES.fullmatch(message):
            return self._warehouse_error(result.unique_id, message, result.sql)
        if result.kind == "unit_test":  # Fixtures are often copied from real rows.
            level_of = functools.partial(self.classifier.name, result.unique_id)
            return nested.without_sensitive_cells(message, level_of)
        return message

    def _warehouse_error(self, unique_id: str, message: str, sql: str | None) -> str:
        """It can quote any value that the query read, and any that the query's own text held."""
        source, has_data = source_of(unique_id, self.project), bool(self._queried[unique_id])
        unknown = sql is None or has_data or source.runs_queries or QUOTED_RECORD.search(message)
        if not (unknown or self._reads_people(unique_id, sql or "")):
            return message
        code, names = f"{sql or ''}\n{source.code}", _names(unique_id, self.project)
        if unique_id.startswith("source."):  # dbt writes the query for its freshness itself.
            code = "\n".join(errors.ECHO.findall(message))
        return errors.warehouse_error(message, code, names=names, has_data=has_data)

    def _macro_error(self, unique_id: str, message: str) -> str:
        trail = MACRO_NAMED.findall(message)
        source = source_of(unique_id, self.project, trail)
        # Such as a contract's, which dbt's own macros raise with no code of the project's between.
        in_a_hook = "run_hooks" in trail
        is_dbts = trail and not in_a_hook and self.project.macros.keys().isdisjoint(trail)
        has_run_query = source.runs_queries or in_a_hook or not source.code
        if is_dbts or not has_run_query or OUR_OWN_ERROR.match(message):
            return message
        text = source.text(self.project)
        return errors.macro_error(message, text, _names(unique_id, self.project))

    def _queries_people(self, unique_id: str) -> bool:
        """A status that a query listed is worth showing in a row, and a phone number is not."""
        source = source_of(unique_id, self.project)
        own_macros = (macro.code for macro in source.macros if macro.package == self.project.name)
        code = "\n".join([source.code, *own_macros])
        return self.classifier.names_personal(unique_id, code, reads_all=bool(STAR.search(code)))

    def _reads_people(self, unique_id: str, sql: str) -> bool:
        return self.classifier.reads_unseen(unique_id) or self.classifier.names_personal(
            unique_id, sql, reads_all=bool(EVERY_COLUMN.search(sql))
        )


def masked_plan(plan: str, run: Run) -> str:
    """What --explain prints, which quotes the filters of tests."""
    for result in run.results:
        plan = _queried(result, run.project).masked(plan)
    return masks.scrub(plan)


def _queried(result: Result, project: Project) -> Queried:
    """Only the SQL of a test is shown, but an error can echo that of any node."""
    if not result.sql or (result.kind != "test" and result.status != "error"):
        return Queried()
    source = source_of(result.unique_id, project)
    if not source.runs_queries:
        return Queried()
    text = f"{source.text(project)}\n{result.since or ''}"
    return queried_in(result.sql, text, _names(result.unique_id, project))


def _names(unique_id: str, project: Project) -> set[str]:
    """The words in the names of the tables that a node may read, and of their columns."""
    test = project.tests.get(unique_id)
    tables = project.lineage(test.parents if test else (unique_id,))
    names = (f"{table.name} {table.relation} {' '.join(table.columns)}" for table in tables)
    return set(WORD.findall(" ".join(names)))

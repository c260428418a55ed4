"""Masks over a whole run: its rows and its messages."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rowcall.evidence.model import Evidence
from rowcall.masking import masks, nested
from rowcall.masking.judge import Judge
from rowcall.masking.macros import WORD, words_behind
from rowcall.project import Project
from rowcall.run import Remark, Result, Run

# How a comparison of two tables by key ends its rows.
CELL_DIFF = ("problem", "column_name", "observed", "expected")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# All that a macro can read from the warehouse comes through one of these.
QUERYING = {"run_query", "statement", "load_result", "add_query"}
MACRO_NAMED = re.compile(r"> (?:in|called by) macro (\w+)")
OUR_OWN_ERROR = re.compile(r".*\n *rowcall: ")


def mask(run: Run, evidence: Mapping[str, Evidence]) -> tuple[Run, dict[str, Evidence]]:
    project = run.project
    plain = [
        replace(it, message=COLOUR.sub("", it.message)) if it.message else it for it in run.results
    ]
    results = [_result(result, project) for result in plain]
    masked = {key: _evidence(it, project, key) for key, it in evidence.items()}
    # Masked rows bring this remark themselves.
    unsaid = results != plain and not any(it.masked for it in masked.values())
    remarks = (*run.remarks, Remark("masked")) if unsaid else run.remarks
    return replace(run, results=tuple(results), remarks=remarks), masked


def _result(result: Result, project: Project) -> Result:
    if result.message is None or result.status == "pass":
        return result
    if result.status == "error" and result.message.startswith("Compilation Error"):
        message = _macro_error(result.message, result.unique_id, project)
        return replace(result, message=masks.scrub(message))
    if result.status == "error":
        message = Judge(project, result.unique_id).message(result.message, result.sql)
        return replace(result, message=message)
    if result.kind == "unit_test":  # Fixtures are often copied from real rows.
        diff = nested.without_sensitive_cells(result.message, Judge(project, result.unique_id).of)
        return replace(result, message=masks.scrub(diff))
    return replace(result, message=masks.scrub(result.message))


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


def _evidence(evidence: Evidence, project: Project, unique_id: str) -> Evidence:
    if not (evidence.rows or evidence.error):
        return evidence
    judge = Judge(project, unique_id)
    error = evidence.error and judge.message(evidence.error, evidence.sql)
    if not evidence.rows:
        return replace(evidence, error=error)
    levels = judge.of_columns(evidence)
    columns = list(zip(*evidence.rows, strict=True))
    hidden = [
        tuple(judge.cell(cell, name, level) for cell in cells)
        for name, level, cells in zip(evidence.columns, levels, columns, strict=True)
    ]
    if evidence.columns[-len(CELL_DIFF) :] == CELL_DIFF and "rowcall_differences" in evidence.sql:
        # Each row holds the two values of the column that it names.
        names = tuple({str(name) for name in columns[-3]})
        level = dict(zip(names, judge.of_columns(replace(evidence, columns=names)), strict=True))
        for side in (-2, -1):
            pairs = zip(columns[-3], columns[side], strict=True)
            hidden[side] = tuple(judge.cell(cell, str(it), level[str(it)]) for it, cell in pairs)
    changed = (raw != masked for raw, masked in zip(columns, hidden, strict=True))
    return replace(
        evidence,
        rows=tuple(zip(*hidden, strict=True)),
        masked=tuple(name for name, it in zip(evidence.columns, changed, strict=True) if it),
        error=error,
    )

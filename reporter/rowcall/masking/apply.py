"""Masks over a whole run: its rows and its messages."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Evidence
from rowcall.lineage.macros import words_behind
from rowcall.masking.cells import masked_cell, masked_column
from rowcall.masking.errors import marked
from rowcall.masking.headers import with_masked_headers, without_names
from rowcall.masking.messages import Messages
from rowcall.masking.nested import LevelOf
from rowcall.project import Project
from rowcall.run import Remark, Result, Run
from rowcall.sensitivity.classifier import Classifier
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Masked, Value


def mask(
    run: Run, evidence: Mapping[str, Evidence], classifier: Classifier
) -> tuple[Run, dict[str, Evidence]]:
    messages = Messages(run.project, classifier)
    results = tuple(
        _without_data_names(messages.result(one), run, classifier) for one in run.results
    )
    masked = {}
    for key, own in evidence.items():
        names = classifier.data_names_among(key, own.sql, own.names)
        hidden = _with_masks(own, level_in(key, classifier)) if own.rows else own
        masked[key] = with_masked_headers(messages.evidence(key, hidden), names)
    # Masked rows bring this remark themselves.
    unsaid = messages.hid_something and not any(own.masked for own in masked.values())
    remarks = (*run.remarks, Remark("masked")) if unsaid else run.remarks
    return replace(run, results=results, remarks=remarks), masked


def level_in(test_id: str, classifier: Classifier) -> LevelOf:
    """Judges the keys inside the JSON that a test returns."""
    return cache(partial(classifier.name, test_id))


def holds_personal(
    classifier: Classifier, test_id: str, column: str, values: Iterable[Value]
) -> bool:
    """Whether any of an ordinary column's values would be masked, were it to name a record."""
    level_of = level_in(test_id, classifier)
    cells = (
        masked_cell(value, column, Sensitivity.ORDINARY, level_of, is_key=True)
        for value in set(values)
    )
    return any(isinstance(cell, Masked) for cell in cells)


def _without_data_names(result: Result, run: Run, classifier: Classifier) -> Result:
    """An error can list a table's columns, and a macro can write them into a test's SQL."""
    test = run.project.tests.get(result.unique_id)
    may_list = result.status == "error" or (test and _lists_columns(test.code, run.project))
    if not may_list or not (names := classifier.data_names(result.unique_id)):
        return result
    message, sql = (text and without_names(text, names) for text in (result.message, result.sql))
    if result.message and message:
        message = marked(result.message, message)
    return replace(result, message=message, sql=sql)


@lru_cache(maxsize=1024)
def _lists_columns(code: str, project: Project) -> bool:
    """Any other test's SQL is its author's, and so one that passes costs no look-up."""
    return "get_columns_in_relation" in words_behind(code, project)


def _with_masks(evidence: Evidence, level_of: LevelOf) -> Evidence:
    hidden = []
    for position, cells in enumerate(zip(*evidence.rows, strict=True)):
        column = evidence.columns[position]
        if column.by_subject:
            pairs = zip(cells, evidence.levels(position), strict=True)
            hidden.append(
                tuple(masked_cell(cell, column.name, level, level_of) for cell, level in pairs)
            )
        else:
            is_key = column.role is Role.KEY
            hidden.append(
                masked_column(cells, column.name, column.sensitivity, level_of, is_key=is_key)
            )
    changed = (any(isinstance(cell, Masked) for cell in cells) for cells in hidden)
    return replace(
        evidence,
        rows=tuple(zip(*hidden, strict=True)),
        masked=tuple(
            name for name, is_masked in zip(evidence.names, changed, strict=True) if is_masked
        ),
    )

"""Masks over a whole run: its rows and its messages."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Evidence
from rowcall.masking.cells import masked_cell, masked_column
from rowcall.masking.messages import Messages
from rowcall.masking.nested import LevelOf
from rowcall.run import Remark, Run
from rowcall.sensitivity.classifier import Classifier
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Masked, Value


def mask(
    run: Run, evidence: Mapping[str, Evidence], classifier: Classifier
) -> tuple[Run, dict[str, Evidence]]:
    messages = Messages(run.project, classifier)
    results = tuple(map(messages.result, run.results))
    masked = {
        key: messages.evidence(
            key, _with_masks(own, level_in(key, classifier)) if own.rows else own
        )
        for key, own in evidence.items()
    }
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

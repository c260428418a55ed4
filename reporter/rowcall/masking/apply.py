"""Masks over a whole run: its rows and its messages."""

import functools
from collections.abc import Mapping
from dataclasses import replace

from rowcall.evidence.model import Evidence
from rowcall.masking.cells import masked_column
from rowcall.masking.judge import Judge
from rowcall.masking.messages import Messages
from rowcall.run import Remark, Run
from rowcall.values import Masked

# How a comparison of two tables by key ends its rows.
CELL_DIFF = ("problem", "column_name", "observed", "expected")


def mask(run: Run, evidence: Mapping[str, Evidence]) -> tuple[Run, dict[str, Evidence]]:
    judge = functools.cache(functools.partial(Judge, run.project))
    messages = Messages(
        run.project, lambda node, name: judge(node).of(name), lambda node: judge(node).reads_unseen
    )
    results = tuple(map(messages.result, run.results))
    masked = {
        key: messages.evidence(key, _rows(it, judge(key)) if it.rows else it)
        for key, it in evidence.items()
    }
    # Masked rows bring this remark themselves.
    unsaid = messages.hid_something and not any(it.masked for it in masked.values())
    remarks = (*run.remarks, Remark("masked")) if unsaid else run.remarks
    return replace(run, results=results, remarks=remarks), masked


def _rows(evidence: Evidence, judge: Judge) -> Evidence:
    levels = judge.of_columns(evidence)
    columns = list(zip(*evidence.rows, strict=True))
    hidden = [
        masked_column(cells, name, level, judge.of, is_key=name in evidence.key)
        for name, level, cells in zip(evidence.columns, levels, columns, strict=True)
    ]
    if evidence.columns[-len(CELL_DIFF) :] == CELL_DIFF and "rowcall_differences" in evidence.sql:
        # Each row holds the two values of the column that it names.
        names = tuple({str(name) for name in columns[-3]})
        level = dict(zip(names, judge.of_columns(replace(evidence, columns=names)), strict=True))
        for side in (-2, -1):
            pairs = zip(columns[-3], columns[side], strict=True)
            hidden[side] = tuple(judge.cell(cell, str(it), level[str(it)]) for it, cell in pairs)
    changed = (any(isinstance(cell, Masked) for cell in cells) for cells in hidden)
    return replace(
        evidence,
        rows=tuple(zip(*hidden, strict=True)),
        masked=tuple(name for name, it in zip(evidence.columns, changed, strict=True) if it),
    )

"""A check's rows as text cells, the same in every format that shows a table."""

from dataclasses import dataclass
from decimal import Decimal

from tabulate import tabulate

from rowcall.reporting.cells import printable, shown
from rowcall.reporting.model import Check
from rowcall.reporting.words import Words


@dataclass(frozen=True)
class TextTable:
    headers: list[str]
    rows: list[list[str]]
    numeric: list[bool]

    def aligned(self) -> str:
        alignment = ["right" if numeric else "left" for numeric in self.numeric]
        return tabulate(self.rows, self.headers, "plain", disable_numparse=True, colalign=alignment)


def text_table(check: Check, words: Words) -> TextTable:
    headers = list(map(printable, check.columns))
    rows = [list(map(shown, row)) for row in check.rows]
    numeric = [
        all(isinstance(cell, int | float | Decimal | None) for cell in column)
        and any(cell is not None for cell in column)
        for column in zip(*check.rows, strict=True)
    ]
    if not any(check.row_notes):
        return TextTable(headers, rows, numeric)
    noted = [[*row, note] for row, note in zip(rows, check.row_notes, strict=True)]
    return TextTable([*headers, words.say("report.note")], noted, [*numeric, False])


def marked_table(check: Check, words: Words) -> TextTable:
    """Where both new and known rows are shown, a last column says which is which."""
    table = text_table(check, words)
    if len(set(check.row_states[: len(check.rows)])) < 2:
        return table
    states = (words.say(f"comparison.row_{state}") for state in check.row_states)
    rows = [[*row, state] for row, state in zip(table.rows, states, strict=False)]
    return TextTable([*table.headers, words.say("comparison.state")], rows, [*table.numeric, False])

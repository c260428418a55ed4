"""The report for a terminal or a CI log."""

from collections.abc import Iterator
from dataclasses import dataclass

import click
from wcwidth import wcswidth, wrap

from rowcall.render import plain
from rowcall.render.tables import TextTable, marked_table
from rowcall.reporting.cells import mask_legend, printable
from rowcall.reporting.model import Check, Report

COLOURS = {"error": "magenta", "fail": "red", "warn": "yellow", "pass": "green"}
INDENT = " " * 5
GAP = 2
SKIPPED_NAMED = 12


def render(report: Report, width: int) -> str:
    """With colour codes, which `click.echo` drops unless it writes to a terminal."""
    page = _Page(report, width)
    # What needs nothing done takes one line, so that it cannot bury what does.
    settled = [check for check in report.entries if check.is_settled]
    repeated = report.repeated_errors
    blocks = [
        page.headline(),
        *(page.check(it, it.unique_id in repeated) for it in report.entries if not it.is_settled),
        (line for check in settled for line in page.title(check)),
        page.footer(),
    ]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in blocks))) + "\n"


@dataclass(frozen=True)
class _Page:
    report: Report
    width: int

    def headline(self) -> Iterator[str]:
        report = self.report
        colour = "green" if report.success else "red"
        yield from self._titled(report.verdict, colour, report.totals, report.context)
        yield from self._paragraph(report.problem or "", "")

    def title(self, check: Check) -> Iterator[str]:
        colour = "cyan" if check.accepted else COLOURS[check.tone]
        aside = check.brief if check.is_settled else check.summary
        return self._titled(check.label, colour, check.sentence, aside)

    def check(self, check: Check, is_repeated: bool) -> Iterator[str]:
        words = self.report.words
        yield from self.title(check)
        for line in self._paragraph(plain.facts(check, words), INDENT):
            yield click.style(line, dim=True)
        if check.rows:
            yield from (INDENT + line for line in self._table(marked_table(check, words)))
        for line in (check.message or "").split("\n")[: 1 if is_repeated else None]:
            yield from self._paragraph(line, INDENT)
        for note in check.notes:
            yield from self._paragraph(note, INDENT)

    def footer(self) -> Iterator[str]:
        words = self.report.words
        skipped = [check.name for check in self.report.checks if check.status == "skipped"]
        if skipped:
            names = words.say("report.comma").join(skipped[:SKIPPED_NAMED])
            if (more := len(skipped) - SKIPPED_NAMED) > 0:
                names = words.say("qualifiers.more", listed=names, count=more)
            yield from self._paragraph(words.say("report.skipped", names=names), "")
        rows = (row for check in self.report.entries if not check.is_settled for row in check.rows)
        texts = (text for check in self.report.entries for text in (check.message, *check.notes))
        for note in (mask_legend(rows, words, texts), *self.report.notes):
            yield from self._paragraph(" ".join(note.split()), "")

    def _titled(self, label: str, colour: str, title: str, aside: str) -> Iterator[str]:
        """The aside stands at the right edge, or below where it does not fit."""
        lead = label + " " * max(len(INDENT) - wcswidth(label), 2 if len(label) > 4 else 1)
        lines = _wrapped(printable(title), self.width, lead, INDENT) or [lead]
        gap = self.width - wcswidth(lines[-1]) - wcswidth(printable(aside))
        if aside and gap >= 2:
            lines[-1] += " " * gap + printable(aside)
        else:
            lines += self._paragraph(aside, INDENT)
        yield click.style(label, fg=colour, bold=True) + lines[0][len(label) :]
        yield from lines[1:]

    def _paragraph(self, text: str, indent: str) -> list[str]:
        return _wrapped(printable(text), self.width, indent, indent)

    def _table(self, table: TextTable) -> list[str]:
        room = self.width - len(INDENT)
        columns = zip(table.headers, *table.rows, strict=True)
        widths = [max(wcswidth(header) + 2, *map(wcswidth, cells)) for header, *cells in columns]
        if sum(widths) + GAP * (len(widths) - 1) > room:
            return list(self._records(table, room))
        header, *rows = table.aligned().split("\n")
        return [click.style(header, bold=True), *rows]

    def _records(self, table: TextTable, room: int) -> Iterator[str]:
        """Rows too wide for a table stand one field a line, so that no value is cut."""
        name_width = min(max(map(wcswidth, table.headers)) + GAP, room // 2)
        for number, block in enumerate(_side_by_side(table.rows, room - name_width)):
            if number:
                yield "-" * (name_width - GAP)
            for name, *cells in zip(table.headers, *block, strict=True):
                lead = _padded(name, name_width)
                yield from _wrapped("".join(cells), room, lead, " " * name_width) or [name]


def _side_by_side(rows: list[list[str]], room: int) -> Iterator[list[list[str]]]:
    """As many rows at a time as fit beside each other, each padded to its widest cell."""
    block: list[list[str]] = []
    used = 0
    for row in rows:
        width = max(map(wcswidth, row))
        if block and used + width > room:
            yield block
            block, used = [], 0
        block.append([_padded(cell, min(width, room) + GAP) for cell in row])
        used += width + GAP
    yield block


def _padded(text: str, width: int) -> str:
    return text + " " * max(width - wcswidth(text), GAP)


def _wrapped(text: str, width: int, first: str, rest: str) -> list[str]:
    if text.strip() and wcswidth(line := first + text.rstrip(" ")) <= width:  # `wrap` is slow.
        return [line]
    return wrap(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)

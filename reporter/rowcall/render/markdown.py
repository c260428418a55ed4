"""The report as GitHub-flavoured Markdown, cut down to a size where one is given."""

import re
from collections.abc import Iterator

from rowcall.render.tables import marked_table
from rowcall.reporting.cells import mask_legend, printable, printable_lines
from rowcall.reporting.model import Check, Report
from rowcall.reporting.words import Words

ICONS = {"error": "💥", "fail": "❌", "warn": "⚠️", "pass": "✅"}
ACCEPTED_ICON = "📌"
ROOM_FOR_LEFT_OUT = 600


def render(report: Report) -> bytes:
    return "".join([_heading(report), *_sections(report, None, with_sql=True)]).encode()


def render_within(report: Report, size: int) -> bytes:
    """Gives up the SQL first, then rows, then the least important checks, and says so."""
    if len(whole := render(report)) <= size:
        return whole
    words, heading = report.words, _heading(report).encode()
    room = size - len(heading) - ROOM_FOR_LEFT_OUT
    left_out = [words.say("report.left_out_sql")]
    longest = max(len(check.rows) for check in report.checks) if report.checks else 0
    for rows in (None, *(count for count in (100, 10, 3, 0) if count < longest)):
        sections = [section.encode() for section in _sections(report, rows, with_sql=False)]
        if sum(map(len, sections)) <= room:
            break
    if rows is not None:
        left_out.append(words.say("report.left_out_rows", count=rows))
    kept = []
    for section in sections:
        if len(section) <= room:
            kept.append(section)
            room -= len(section)
    if len(kept) < len(sections):
        left_out.append(words.say("report.left_out_checks", count=len(sections) - len(kept)))
    notice = words.say("report.left_out", what=words.say("report.comma").join(left_out))
    return b"".join([heading, f"> {notice}\n\n".encode(), *kept])[:size]


def text(plain: str) -> str:
    """Stays text: no markup, link, mention, issue number, emoji or formula comes of it."""
    escaped = re.sub(r"[\\`*_\[\]<>|~&$!]", r"\\\g<0>", printable(plain))
    # GitHub finds these in the rendered text, so a comment has to split them.
    return re.sub(r"[@#](?=\w)|:(?=//|\w+:)|(?<=www)\.|(?<=GH)-", r"\g<0><!---->", escaped)


def _heading(report: Report) -> str:
    icon = "✅" if report.success else "❌"
    lines = [f"## {icon} {report.verdict}: {report.totals}", text(report.context)]
    remarks = filter(None, (report.problem, *report.notes))
    lines += [f"> {text(' '.join(remark.split()))}" for remark in remarks]
    return "\n\n".join(lines) + "\n\n"


def _sections(report: Report, rows: int | None, *, with_sql: bool) -> Iterator[str]:
    words = report.words
    for check in report.entries:
        shown = check.with_rows(rows)
        title, *rest = _paragraphs(shown, words, with_sql and check.needs_attention)
        body = "\n\n".join(rest)
        if check.accepted:  # Its rows are a click away, and do not bury the new ones.
            body = _folded(check.label, body)
        yield f"{title}\n\n{body}\n\n"
    if skipped := [check for check in report.checks if check.status == "skipped"]:
        items = "\n".join(f"- {text(check.sentence)}" for check in skipped)
        yield _folded(report.words.say("totals.skipped", count=len(skipped)), items) + "\n\n"


def _paragraphs(check: Check, words: Words, with_sql: bool) -> Iterator[str]:
    icon = ACCEPTED_ICON if check.accepted else ICONS[check.tone]
    yield f"### {icon} {check.label}: {text(check.sentence)}"
    facts = [
        check.summary and f"**{text(check.summary)}**",
        check.owner and text(words.say("report.owner", owner=check.owner)),
        check.location and _code(printable(check.location)),
    ]
    yield " · ".join(filter(None, facts))
    if check.rows:
        table = marked_table(check, words)
        rule = ["--:" if numeric else ":--" for numeric in table.numeric]
        lines = [map(text, table.headers), rule, *(map(text, row) for row in table.rows)]
        yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
    if check.message:
        yield _fenced(check.message, "diff" if check.kind == "unit_test" else "text")
    if legend := mask_legend(check.rows, words, [check.message, *check.notes]):
        yield text(legend)
    yield from (f"> {text(note)}" for note in check.notes)
    if check.sql and with_sql:
        yield _folded(
            words.say("report.sql"), _fenced("\n".join(printable_lines(check.sql)), "sql")
        )


def _folded(title: str, content: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{content}\n\n</details>"


def _ticks(content: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall(r"`+", content))])


def _code(content: str) -> str:
    return f"{_ticks(content, 1)} {content} {_ticks(content, 1)}"


def _fenced(content: str, language: str) -> str:
    return f"{_ticks(content, 3)}{language}\n{content}\n{_ticks(content, 3)}"

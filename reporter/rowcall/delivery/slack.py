"""A notice as one Slack message, within Slack's limits."""

import html
import json
import re
from typing import Any

from rowcall.delivery.notice import Notice
from rowcall.render import plain
from rowcall.reporting.cells import mask_legend, printable, printable_lines
from rowcall.reporting.model import Check
from rowcall.reporting.words import Words

Block = dict[str, Any]
MOST_BLOCKS = 50
HEADER_CHARACTERS = 150
# A section may have 3,000, but one check should not take the room of many.
LINE_CHARACTERS, CODE_CHARACTERS = 500, 2000
# Slack has refused messages of about 13,000 characters, though it documents no such limit.
MESSAGE_CHARACTERS = 11_000
ROWS_SHOWN = 5
# The start of a mention, a link or an entity.
LIKE_MARKUP = re.compile(r"<(?=[!@#]|[\w+.-]+[:|])|&(?=amp;|lt;|gt;)")


def message(notice: Notice) -> dict[str, Any]:
    """Rows and notes give way before any check does."""
    words, report = notice.words, notice.report
    title = printable(notice.title)
    head: list[Block] = [{"type": "header", "text": _plain_text(title, HEADER_CHARACTERS)}]
    if notice.problem:
        head.append(_code("\n".join(printable_lines(notice.problem))))
    context = [_plain_text(f"{report.totals} · {report.context}")] if report else []
    if notice.link:
        context.append(_markup(f"<{_escaped(notice.link)}|{words.say('alerts.open_run')}>"))
    foot: list[Block] = [{"type": "context", "elements": context}] if context else []

    room = _Room([*head, *foot])
    parts: list[list[Block]] = []
    for check in notice.checks:
        if not room.takes(headline := [_headline(check, words)]):
            break
        parts.append(headline)
    for part, check in zip(parts, notice.checks, strict=False):
        if room.takes(details := _details(check, words)):
            part += details
    if more := len(notice.checks) - len(parts):
        parts.append([_section(_plain_text(words.say("alerts.more", count=more)))])
    blocks = [*head, *(block for part in parts for block in part), *foot]
    return {"text": _escaped(title, HEADER_CHARACTERS), "blocks": blocks, "unfurl_links": False}


class _Room:
    def __init__(self, fixed: list[Block]) -> None:
        self._blocks = MOST_BLOCKS - 1  # The last one says how many checks were left out.
        self._characters = MESSAGE_CHARACTERS
        self.takes(fixed)

    def takes(self, blocks: list[Block]) -> bool:
        size = len(json.dumps(blocks, ensure_ascii=False))
        if len(blocks) > self._blocks or size > self._characters:
            return False
        self._blocks -= len(blocks)
        self._characters -= size
        return True


def _headline(check: Check, words: Words) -> Block:
    is_worse = check.change == "worse" and check.status != "error"
    label = words.say("comparison.label_worse") if is_worse else check.label
    owner = check.owner and words.say("report.owner", owner=check.owner)
    facts = " · ".join(filter(None, (check.summary, owner)))
    title = f"{label}: {check.sentence}"[: LINE_CHARACTERS // 2]
    return _section(_plain_text("\n".join(map(printable, filter(None, (title, facts))))))


def _details(check: Check, words: Words) -> list[Block]:
    shown = check.with_rows(ROWS_SHOWN)
    while len(rows := plain.rows(shown, words)) > CODE_CHARACTERS and len(shown.rows) > 1:
        shown = shown.with_rows(len(shown.rows) - 1)
    code = "\n".join(filter(None, (rows, check.message)))
    legend = mask_legend((), words, [check.message])
    notes = " ".join(map(printable, filter(None, (legend, *check.notes))))
    return [
        *([_code(code)] if code else []),
        *([{"type": "context", "elements": [_plain_text(notes)]}] if notes else []),
    ]


def _section(text: Block) -> Block:
    return {"type": "section", "text": text}


def _code(text: str) -> Block:
    """Slack has no escape for a backtick, so those that would end the block are spelled out."""
    inert = re.sub(r"``+|\A`|`\Z", lambda run: "<U+0060>" * len(run[0]), text)
    return _section(_markup(f"```{_escaped(inert, CODE_CHARACTERS)}```"))


def _markup(text: str) -> Block:
    """Without `verbatim`, Slack makes mentions and links of bare words."""
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def _plain_text(text: str, length: int = LINE_CHARACTERS) -> Block:
    """Slack reads no markup here, and may show an entity as it is, so `a > b` stays as written."""
    inert = LIKE_MARKUP.sub(lambda found: html.escape(found[0]), text)
    return {"type": "plain_text", "text": _cut(inert, length), "emoji": False}


def _escaped(text: str, length: int = CODE_CHARACTERS) -> str:
    return _cut(html.escape(text, quote=False), length)


def _cut(escaped: str, length: int) -> str:
    return escaped if len(escaped) <= length else re.sub(r"&\w*\Z", "", escaped[: length - 1]) + "…"

"""What the page's scripts read. It holds rows only for the cards that the page's text lacks."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from rowcall.project import Exposure, Test
from rowcall.reporting.assemble import STATES
from rowcall.reporting.catalog import ColumnEntry, TableEntry, catalog_of
from rowcall.reporting.cells import printable
from rowcall.reporting.model import Check, Report
from rowcall.reporting.sentences import rule_of, sentence_for

Record = dict[str, Any]


@dataclass(frozen=True)
class Card:
    """How the page shows a check that fails or was fixed."""

    group: str = ""
    is_whole: bool = False
    """The page's text has its SQL too."""
    evidence: str | None = None
    """Its rows as HTML, where the page's text does not have the card."""


def address(unique_id: str) -> str:
    """As the browser's encodeURIComponent spells it."""
    return quote(unique_id, safe="!*'()", errors="replace")


def packed(report: Report, cards: Mapping[str, Card]) -> tuple[str, str]:
    """The catalog, and the bulky details that are unpacked only when a check is opened."""
    placed = [(check, cards.get(check.unique_id, Card())) for check in report.checks]
    project, words, catalog = report.project, report.words, catalog_of(report)
    checks = [_check(check, card, report) for check, card in placed]
    ran = {check.unique_id for check in report.checks}
    checks += [_unrun(test, report) for key, test in project.tests.items() if key not in ran]
    numbers = {check["id"]: number for number, check in enumerate(checks)}
    data = {
        "words": {
            **words.catalog["labels"],
            **words.catalog["page"],
            **{state: words.say(f"comparison.label_{state}") for state in STATES},
            "owned_by": words.catalog["report"]["owner"],
            "comma": words.catalog["report"]["comma"],
        },
        "checks": checks,
        "tables": [_table(entry, numbers) for entry in catalog.tables],
        "exposures": list(map(_exposure, project.exposures.values())),
        "terms": [{"id": it.unique_id, "name": it.name, "text": it.text} for it in catalog.terms],
        "typesUnread": catalog.types_unread,
    }
    details = [
        None if card.is_whole else _record(sql=it.sql, trend=_trend(it), evidence=card.evidence)
        for it, card in placed
    ]
    return _deflated(data), _deflated(details)


def _check(check: Check, card: Card, report: Report) -> Record:
    test = report.project.tests.get(check.unique_id)
    has_other_words = test and test.generic and (test.has_own_name or test.description)
    return _record(
        id=check.unique_id,
        name=check.name,
        kind=check.kind,
        status=check.status,
        tone=check.tone != check.status and check.tone,
        state=check.state,
        label=check.label,
        sentence=printable(check.sentence),
        rule=test and has_other_words and printable(rule_of(test, report.project, report.words)),
        description=test and test.description,
        summary=check.summary,
        brief=check.brief != check.summary and check.brief,
        table=check.table_id,
        owner=check.owner,
        tags=check.tags,
        location=check.location,
        notes=(not card.group or card.evidence is not None) and check.notes,
        group=card.group,
        isWhole=card.is_whole,
        trend=card.is_whole and _trend(check),
    )


def _unrun(test: Test, report: Report) -> Record:
    sentence = rule_of if test.generic and not test.description else sentence_for
    return _record(
        id=test.unique_id,
        name=test.name,
        status="not_run",
        label=report.words.say("page.not_run"),
        sentence=printable(sentence(test, report.project, report.words)),
        description=test.description,
        table=test.table,
        owner=test.owner,
        tags=test.tags,
        location=test.file,
    )


def _trend(check: Check) -> list[tuple[object, ...]]:
    return [(it.time, it.status, it.failing_rows, it.observed) for it in check.trend]


def _table(entry: TableEntry, numbers: Mapping[str, int]) -> Record:
    table = entry.table
    return _record(
        id=table.unique_id,
        kind=table.kind,
        name=table.name,
        status=entry.status or "unchecked",
        description=table.description,
        owner=table.owner,
        tags=table.tags,
        relation=table.materialized != "ephemeral" and table.relation,
        materialized=table.kind == "model" and table.materialized,
        file=table.file,
        parents=table.parents,
        terms=table.terms,
        hasFreshnessRule=table.has_freshness_rule,
        checks=[numbers[it] for it in entry.tests],
        columns=[_column(column, numbers) for column in entry.columns],
    )


def _column(entry: ColumnEntry, numbers: Mapping[str, int]) -> Record:
    return _record(
        name=entry.column.name,
        label=entry.column.label,
        type=entry.data_type,
        description=entry.column.description,
        terms=entry.column.terms,
        checks=[numbers[it] for it in entry.tests],
    )


def _exposure(exposure: Exposure) -> Record:
    return _record(
        id=exposure.unique_id,
        kind="exposure",
        type=exposure.kind,
        name=exposure.name,
        description=exposure.description,
        owner=exposure.owner,
        url=re.match(r"(?i)https?://", exposure.url or "") and exposure.url,
        parents=exposure.parents,
    )


def _record(**fields: object) -> Record:
    return {name: value for name, value in fields.items() if value}


def _deflated(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(errors="backslashreplace"))).decode()

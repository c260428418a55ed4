"""The report as strict JSON."""

import json
import math
from decimal import Decimal
from typing import Any

from rowcall.reporting.model import Check, Report
from rowcall.values import Masked, Value, as_text

SCHEMA_VERSION = 1
CHECK_FIELDS = (
    *("unique_id", "name", "kind", "status", "state", "sentence", "summary", "table", "column"),
    *("owner", "tags", "file", "line", "failures", "failing_rows", "total_rows", "columns"),
    *("row_notes", "key", "masked", "notes", "message", "sql", "since"),
    *("accepted", "change", "new_rows", "fixed_rows", "gone_rows", "first_seen", "folded_under"),
)
EXPOSURE_FIELDS = ("unique_id", "name", "kind", "owner", "url")


def render(report: Report) -> bytes:
    return encoded(as_data(report))


def encoded(data: object) -> bytes:
    text = json.dumps(data, ensure_ascii=False, allow_nan=False)
    return text.encode(errors="backslashreplace") + b"\n"


def as_data(report: Report) -> dict[str, Any]:
    return run_data(report) | {"checks": list(map(check_data, report.checks))}


def run_data(report: Report) -> dict[str, Any]:
    return {
        "schema_version": SCHEMA_VERSION,
        "success": report.success,
        "problem": report.problem,
        "project": report.project.name,
        "target": report.target,
        "invocation_id": report.invocation_id,
        "finished_at": report.finished_at,
        "seconds": report.seconds,
        "bytes_billed": report.bytes_billed,
        "counts": dict(report.counts),
        "states": dict(report.states),
        "notes": report.notes,
    }


def check_within(check: Check, size: int) -> dict[str, Any]:
    """Without its SQL, and with as many rows as fit in `size` bytes. `cut` says if some did not."""
    count = min(len(check.rows), size // 10)
    while len(encoded(data := check_data(check.with_rows(count)) | {"sql": None})) > size and count:
        count //= 2
    cut = count < len(check.rows)
    while len(encoded(data)) > size:  # Even without rows: a huge error, say.
        longest = max(data, key=lambda name: len(encoded(data[name])))
        data[longest], cut = data[longest][: len(data[longest]) // 2], True
    return data | {"cut": cut}


def check_data(check: Check) -> dict[str, Any]:
    fields = {name: getattr(check, name) for name in CHECK_FIELDS}
    return fields | {
        "rows": [list(map(_cell, row)) for row in check.rows],
        "masked_cells": [
            {"row": number, "column": column, "group": cell.group}
            for number, row in enumerate(check.rows)
            for column, cell in zip(check.columns, row, strict=True)
            if isinstance(cell, Masked)
        ],
        "row_states": check.row_states[: len(check.rows)],
        "row_first_seen": check.row_first_seen[: len(check.rows)],
        "trend": list(map(vars, check.trend)),
        "exposures": [
            {name: getattr(exposure, name) for name in EXPOSURE_FIELDS}
            for exposure in check.exposures
        ],
    }


def _cell(value: Value) -> Value:
    inexact = isinstance(value, Decimal) or (isinstance(value, float) and not math.isfinite(value))
    return as_text(value) if inexact else value

"""GitHub Actions: the job summary, annotations, and a log that data cannot command."""

import contextlib
import os
import secrets
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from rowcall.files import unwritable, write_atomically
from rowcall.render import markdown
from rowcall.render.tables import marked_table
from rowcall.reporting.model import Check, Report

# Past this size GitHub drops the whole summary of a step.
SUMMARY_BYTES = 2**20
# A comment may have 65,536 characters; the rest is for its marker and link.
COMMENT_BYTES = 64_000
ANNOTATIONS_PER_LEVEL = 10
ANNOTATION_CHARACTERS = 4000


def is_active() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def guarded(text: str) -> str:
    """The runner obeys `::` after any indentation and `##[` anywhere, unless told to stop."""
    if not is_active():
        return text
    token = secrets.token_hex(16)
    return f"::stop-commands::{token}\n{text}::{token}::\n"


def write_summary(report: Report) -> None:
    if not (name := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    path = Path(name)
    earlier = path.stat().st_size if path.exists() else 0  # From other commands of the step.
    content = markdown.render_within(report, max(SUMMARY_BYTES - earlier, 0))
    try:
        with path.open("ab") as summary:
            summary.write(content)
    except OSError as error:
        with contextlib.suppress(OSError):  # Half a report would be shown as though it were whole.
            os.truncate(path, earlier)
        raise unwritable(path, error) from error


def write_comment(report: Report) -> None:
    """The action posts it in a later step, so that dbt never runs beside the token."""
    if name := os.environ.get("ROWCALL_COMMENT_FILE"):
        write_atomically(Path(name), markdown.render_within(report, COMMENT_BYTES))


def run_url() -> str | None:
    parts = [os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "RUN_ID")]
    return "{}/{}/actions/runs/{}".format(*parts) if all(parts) else None


def annotations(report: Report) -> Iterator[str]:
    used: Counter[str] = Counter()
    if report.problem:
        used["error"] += 1
        yield f"::error title=Rowcall::{_escaped(report.problem)}"
    for check in (check for check in report.entries if not check.is_settled):
        level = "error" if check.blocks else "warning"
        used[level] += 1
        if used[level] <= ANNOTATIONS_PER_LEVEL:
            place = {
                "file": _in_repository(report, check),
                "line": check.line,
                "title": check.sentence[:200],
            }
            listed = ",".join(f"{k}={_escaped(str(v), also=':,')}" for k, v in place.items() if v)
            yield f"::{level} {listed}::{_escaped(_message(report, check))}"


def _message(report: Report, check: Check) -> str:
    lines = [check.summary or check.label, check.message, *check.notes]
    if check.rows:
        table = marked_table(check, report.words)
        lines[1:1] = [" | ".join(cells) for cells in (table.headers, *table.rows)]
    return "\n".join(filter(None, lines))[:ANNOTATION_CHARACTERS]


def _in_repository(report: Report, check: Check) -> str | None:
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    with contextlib.suppress(ValueError):
        return check.file and (report.project.root / check.file).relative_to(workspace).as_posix()
    return check.file


def _escaped(text: str, also: str = "") -> str:
    return "".join(quote(it) if it in f"%\r\n{also}" else it for it in text)

"""The history's folder, which needs no lock.

A run reads every file, adds one of its own that holds all it knows, and only then deletes those
that it read. No file is ever changed. Reading two files merges them, so a kill, or another run at
the same time, leaves a second file and loses nothing.
"""

import contextlib
import datetime
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from rowcall.comparison import records, stored
from rowcall.comparison.model import TrendPoint
from rowcall.comparison.records import Record
from rowcall.errors import RowcallError
from rowcall.json_text import optional, typed
from rowcall.run import Status

FORMAT_VERSION = 2
RUNS_KEPT = 30
NAMES = "history-*.json"
READINGS = 20
SECONDS_A_DRAFT_LIVES = 24 * 3600


@dataclass(frozen=True)
class Past:
    """One check, as the last run that reached it left it."""

    updated: datetime.datetime
    status: Status
    first_seen: str | None = None
    record: Record | None = None
    dates: Mapping[str, str] = field(default_factory=dict)
    """When each of the record's rows was first seen."""
    trend: tuple[TrendPoint, ...] = ()

    @property
    def had_failing_rows(self) -> bool:
        """Also where they were few enough for its test to pass."""
        return self.status != "pass" or bool(self.trend and self.trend[-1].failing_rows)


@dataclass(frozen=True)
class History:
    folder: Path
    files: tuple[Path, ...] = ()
    project: str | None = None
    target: str | None = None
    checks: Mapping[str, Past] = field(default_factory=dict)

    @property
    def records(self) -> dict[str, Record]:
        return {key: past.record for key, past in self.checks.items() if past.record}


def read(folder: Path) -> History:
    for _ in range(READINGS):
        history = History(folder, _listed(folder))
        # Another run may have just replaced a file; its own is then in the next listing.
        with contextlib.suppress(FileNotFoundError):
            for path in history.files:
                history = _merged(history, path)
            if history.files or not _listed(folder):
                return history
        time.sleep(0.1)
    raise RowcallError(f"the files in {folder} vanish as they are read. Check the mount.")


def write(history: History) -> None:
    stamp = datetime.datetime.now(datetime.timezone.utc).strftime("%Y%m%dT%H%M%SZ")
    path = history.folder / NAMES.replace("*", f"{stamp}-{secrets.token_hex(4)}")
    checks = {key: _as_data(history.checks[key]) for key in sorted(history.checks)}
    content = {"project": history.project, "target": history.target, "checks": checks}
    stored.write(path, "history", FORMAT_VERSION, content)
    for superseded in history.files:
        with contextlib.suppress(OSError):  # One that stays is merged again, to no effect.
            superseded.unlink()
    for draft in history.folder.glob(".rowcall-*.tmp"):  # Left by a run that was killed.
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > SECONDS_A_DRAFT_LIVES:
                draft.unlink()


def trend_of(points: Iterable[TrendPoint]) -> tuple[TrendPoint, ...]:
    by_time = {point.time: point for point in points}
    return tuple(by_time[moment] for moment in sorted(by_time)[-RUNS_KEPT:])


def _listed(folder: Path) -> tuple[Path, ...]:
    try:
        # Unlike `glob`, this does not take a folder that cannot be read for an empty one.
        return tuple(sorted(path for path in folder.iterdir() if path.match(NAMES)))
    except FileNotFoundError:
        return ()
    except OSError as error:
        raise RowcallError(
            f"cannot read the history in {folder}: {error.strerror}. Give --history a folder."
        ) from error


def _merged(history: History, path: Path) -> History:
    remedy = "Restore it, or move it away to go on without what it knew."
    with stored.reading(path, "history", FORMAT_VERSION, remedy) as content:
        checks = dict(history.checks)
        for key, data in typed(content["checks"], dict).items():
            past = _from_data(typed(data, dict), content["version"])
            checks[key] = _later(checks[key], past) if key in checks else past
        return replace(
            history,
            project=optional(content["project"], str) or history.project,
            target=optional(content["target"], str) or history.target,
            checks=checks,
        )


def _later(one: Past, other: Past) -> Past:
    earlier, later = sorted((one, other), key=lambda past: past.updated)
    return replace(later, trend=trend_of((*earlier.trend, *later.trend)))


def _as_data(past: Past) -> dict[str, Any]:
    data: dict[str, Any] = {
        "updated": past.updated.isoformat(),
        "status": past.status,
        "first_seen": past.first_seen,
        "trend": list(map(asdict, past.trend)),
    }
    if past.record:
        by_date = defaultdict(list)
        for row in past.record.rows:
            by_date[past.dates[row]].append(past.record.line_of(row))
        data["record"] = records.as_data(replace(past.record, rows=()))
        data["rows_first_seen"] = dict(sorted(by_date.items()))
    return data


def _from_data(data: Mapping[str, Any], version: int) -> Past:
    updated = datetime.datetime.fromisoformat(data["updated"]).astimezone(datetime.timezone.utc)
    if updated.year == datetime.MAXYEAR:
        raise ValueError("no run could come after its last one")
    trend = tuple(
        TrendPoint(
            typed(it["time"], str),
            _status(it["status"]),
            optional(it["failing_rows"], int),
            optional(it["observed"], str),
        )
        for it in typed(data["trend"], list)
    )
    first_seen = optional(data["first_seen"], str)
    past = Past(updated, _status(data["status"]), first_seen and _date(first_seen), trend=trend)
    if "record" not in data:
        return past
    lines: list[str] = []
    days: list[str] = []
    for date, listed in typed(data["rows_first_seen"], dict).items():
        lines += typed(listed, list)
        days += [_date(date)] * len(listed)
    record = records.with_lines(records.from_data(data["record"], version), lines)
    return replace(past, record=record, dates=dict(zip(record.rows, days, strict=True)))


def _date(text: str) -> str:
    return datetime.date.fromisoformat(text).isoformat()


def _status(value: Any) -> Status:
    if value not in get_args(Status):
        raise ValueError("a status is not one of dbt's")
    status: Status = value
    return status

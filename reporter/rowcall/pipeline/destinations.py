"""Where a report goes: files, the console, alerts and the history."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rowcall.comparison import history
from rowcall.delivery import alerts
from rowcall.errors import RowcallError, explaining
from rowcall.files import write_atomically
from rowcall.render import renderer_for
from rowcall.reporting.model import Report
from rowcall.settings import Settings


@dataclass(frozen=True)
class Finished:
    """A report that has gone nowhere yet."""

    report: Report
    routes: alerts.Routes
    advance: history.Advance | None = None


def deliver(
    finished: Finished, settings: Settings, shown: Sequence[Callable[[Report], None]] = ()
) -> None:
    """Each destination is tried even if another fails. The history advances last."""
    report = finished.report
    errors = []
    # Files go first: a job that is killed a moment later still leaves them.
    files: list[Callable[[Report], None]] = [partial(_write, path) for path in settings.out]
    for destination in [*files, *shown]:
        try:
            with explaining():
                destination(report)
        except RowcallError as error:
            errors.append(str(error))
    sent = alerts.send(report, finished.routes)
    # With no alert to carry a change, the report does, and it has to have arrived.
    arrived = sent.delivered or not (errors or sent.errors)
    if finished.advance and arrived and not report.problem:
        try:
            finished.advance.save(sent.untold)
        except RowcallError as error:
            errors.append(str(error))
    if errors or sent.errors:
        raise RowcallError("\n".join([*errors, *sent.errors]))


def write_files(report: Report, settings: Settings) -> None:
    for path in settings.out:
        _write(path, report)


def _write(path: Path, report: Report) -> None:
    write_atomically(path, renderer_for(path)(report))


def check_outputs(settings: Settings) -> None:
    for path in settings.out:
        renderer_for(path)
        check_writable(path, "--out a file in a writable folder")
        if settings.baseline and path.resolve() == settings.baseline.resolve():
            raise RowcallError(f"--out would overwrite the baseline {path}. Name another file.")


def check_writable(path: Path, advice: str) -> None:
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    protected = not all(os.access(it, os.W_OK) for it in (folder, path) if it.exists())
    if path.is_dir() or not folder.is_dir() or protected:
        raise RowcallError(f"cannot write {path}. Give {advice}.")

"""What a command shows while it runs, and where its report goes afterwards."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from typing import Any

import click

from rowcall.dbt.invocation import Progress
from rowcall.dbt.options import DbtOptions
from rowcall.delivery import cloud_run, github
from rowcall.errors import RowcallError
from rowcall.pipeline import checking, destinations
from rowcall.render import terminal
from rowcall.reporting.model import Report
from rowcall.settings import Settings

WIDEST, NARROWEST = 120, 40
SECONDS_BETWEEN_LOG_LINES = 30


def run_and_show(
    command: str, dbt_arguments: tuple[str, ...], jq: str | None, explain: bool = False, **own: Any
) -> Report:
    settings, console = Settings(**own), Console(jq)
    plan: list[str] = []
    with progress_of(f"dbt {command}") as progress, cloud_run.reporting_termination():
        finished = checking.run_and_report(
            command, DbtOptions(dbt_arguments), settings, progress, plan.append if explain else None
        )
    for text in plan:
        click.echo(github.guarded(text), err=True)
    console.deliver(finished, settings)
    return finished.report


class Console:
    def __init__(self, jq: str | None) -> None:
        self._filter = None
        if jq is not None:
            from rowcall.render.jq_filter import filter_with

            self._filter = filter_with(jq)

    def deliver(self, finished: destinations.Finished, settings: Settings) -> None:
        in_actions = [github.write_comment, self._annotate] if github.is_active() else []
        destinations.deliver(finished, settings, [self.show, github.write_summary, *in_actions])

    def show(self, report: Report) -> None:
        if self._filter:
            text = self._filter(report)
        elif cloud_run.is_active():
            text = "".join(cloud_run.lines(report))
        else:
            width = shutil.get_terminal_size((WIDEST, 0)).columns  # A log has no width.
            text = github.guarded(terminal.render(report, max(min(width, WIDEST), NARROWEST)))
        _print(text)

    def _annotate(self, report: Report) -> None:
        for line in github.annotations(report):
            _print(f"{line}\n", aside=self._filter is not None)


def _print(text: str, aside: bool = False) -> None:
    if (stream := sys.stderr if aside else sys.stdout) is None:
        return
    # A terminal that cannot spell a character shows its code instead.
    spelled = text.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
    try:
        click.echo(spelled, nl=False, err=aside)
    except OSError as error:
        # Python would try the unwritten rest again as it exits, and change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):  # As under `| head`: the exit code still counts.
            raise RowcallError(
                f"cannot print the report: {error.strerror}. Send it to another place."
            ) from error


@contextlib.contextmanager
def progress_of(title: str) -> Iterator[Progress]:
    from tqdm import tqdm

    # A log gets a whole line now and then, where a terminal gets a bar that is wiped at the end.
    in_log = {
        "bar_format": "{desc}: {n_fmt}/{total_fmt} after {elapsed}\n",
        "mininterval": SECONDS_BETWEEN_LOG_LINES,
        "maxinterval": SECONDS_BETWEEN_LOG_LINES,
        "delay": SECONDS_BETWEEN_LOG_LINES,
    }
    style: dict[str, Any] = {} if sys.stderr.isatty() else in_log
    style["disable"] = cloud_run.is_active()  # There, each line of the log is a JSON entry.
    with tqdm(desc=title, unit=" checks", leave=False, miniters=1, **style) as bar:

        def advance(finished: int, total: int | None) -> None:
            bar.total = total
            bar.update(finished - bar.n)

        yield advance

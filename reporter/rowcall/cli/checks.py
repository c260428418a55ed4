"""`rowcall test`, `build` and `report`."""

import itertools
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from rowcall.cli.options import PASS_ON_TO_DBT, dbt_arguments, report_options, run_options


@click.command(context_settings=PASS_ON_TO_DBT)
@report_options
@run_options
@dbt_arguments
def test(**options: Any) -> int:
    """Run the tests and show the rows that fail.

    Takes the options and environment variables of `dbt test`.
    """
    from rowcall.cli.console import run_and_show

    return run_and_show("test", **options).exit_code


@click.command(context_settings=PASS_ON_TO_DBT)
@report_options
@run_options
@dbt_arguments
def build(**options: Any) -> int:
    """Build and test, and show what fails.

    Takes the options and environment variables of `dbt build`.
    """
    from rowcall.cli.console import run_and_show

    return run_and_show("build", **options).exit_code


@click.command(context_settings=PASS_ON_TO_DBT)
@click.option("--log", metavar="FILE", help="Read this JSON log of dbt's; - is standard input.")
@report_options
@click.option("--freshness", is_flag=True, help="Include the last `dbt source freshness`.")
@dbt_arguments
def report(log: str | None, dbt_arguments: tuple[str, ...], jq: str | None, **own: Any) -> int:
    """Report on a dbt run that already happened.

    Reads the run's artifacts, or a JSON log. Takes dbt's --project-dir, --target-path,
    --profiles-dir, --profile, --target and --vars.
    """
    from rowcall.cli.console import Console
    from rowcall.dbt.options import DbtOptions
    from rowcall.pipeline import checking
    from rowcall.settings import Settings

    settings, console = Settings(**own), Console(jq)
    finished = checking.report_finished(DbtOptions(dbt_arguments), settings, _log_lines(log))
    console.deliver(finished, settings)
    return finished.report.exit_code


def _log_lines(log: str | None) -> Iterable[bytes] | None:
    from rowcall.dbt import logs

    if log == "-":
        return logs.lines_of_stream(sys.stdin.buffer) if sys.stdin else ()
    if log is not None:
        return logs.lines_of_file(Path(log))
    # CI systems hand a command an empty pipe, which must not be taken for an empty log.
    mode = os.fstat(0).st_mode if sys.stdin else 0
    if not (stat.S_ISFIFO(mode) or stat.S_ISREG(mode)):
        return None
    lines = logs.lines_of_stream(sys.stdin.buffer)
    first = next(lines, None)
    return None if first is None else itertools.chain([first], lines)

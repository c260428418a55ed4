"""Options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from rowcall.render import RENDERERS

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
PROJECT_OPTIONS = ("--project-dir", "--vars")
CONNECTION_OPTIONS = (*PROJECT_OPTIONS, "--profiles-dir", "--profile", "--target")
PASS_ON_TO_DBT = {"ignore_unknown_options": True}

dbt_arguments = click.argument(
    "dbt_arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DBT OPTIONS]"
)
dbt_program = click.option(
    "--dbt", metavar="EXECUTABLE", help="Use this dbt program, such as dbt v2."
)
language = click.option(
    "--lang", metavar="CODE", help="The language of the report: en, ja, ko or pt."
)
shared_scans = click.option(
    "--shared-scans/--no-shared-scans",
    default=True,
    help="Answer many tests with one scan of a table, or run plain dbt.",
)

_REPORT_OPTIONS = [
    click.option(
        "--out",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help=f"Also write the report here ({', '.join(RENDERERS)}). Repeatable.",
    ),
    click.option(
        "--rows", default=10, metavar="N", help="Rows to show a check (10); 0 fetches none."
    ),
    click.option(
        "--jq", metavar="FILTER", help="Print the JSON report through this filter instead."
    ),
    click.option(
        "--baseline",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Fail only on rows that `rowcall accept` has not recorded here.",
    ),
    click.option(
        "--history",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Compare with the earlier runs kept here, and alert only on change.",
    ),
    click.option("--unmask", is_flag=True, help="Show personal data as it is."),
    language,
    dbt_program,
]

_RUN_OPTIONS = [
    click.option("--freshness", is_flag=True, help="Check the sources' freshness too."),
    click.option(
        "--since",
        metavar="AGE",
        help="Row tests read only this window, such as 3d, of models with an event_time.",
    ),
    shared_scans,
    click.option(
        "--explain",
        is_flag=True,
        help="Print which tests shared which scan, and why the others ran alone.",
    ),
]


def run_options(command: Command) -> Command:
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command


def report_options(command: Command) -> Command:
    for option in reversed(_REPORT_OPTIONS):
        command = option(command)
    return command


def with_dbt_options(*names: str) -> Decorator:
    """Hands the command these options of dbt's as one `DbtOptions`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def gathered(**given: Any) -> Any:
            from rowcall.dbt.options import DbtOptions

            values = {name: given.pop(name[2:].replace("-", "_")) for name in names}
            words = tuple(f"{name}={value}" for name, value in values.items() if value is not None)
            return command(DbtOptions(words), **given)

        decorated: Callable[..., Any] = gathered
        for name in reversed(names):
            short = ["-t"] if name == "--target" else []
            decorated = click.option(name, *short, help="As for dbt.")(decorated)
        return decorated

    return decorate


def with_workspace(command: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(command)
    def opened(options: Any, dbt: str | None, **given: Any) -> Any:
        from rowcall.authoring.workspace import open_workspace

        with open_workspace(options, dbt) as workspace:
            return command(workspace, **given)

    return with_dbt_options(*CONNECTION_OPTIONS)(dbt_program(opened))

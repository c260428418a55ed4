"""`rowcall accept`."""

from pathlib import Path
from typing import Any

import click

from rowcall.cli.options import PASS_ON_TO_DBT, dbt_arguments, dbt_program, language, shared_scans


@click.command(context_settings=PASS_ON_TO_DBT)
@click.option(
    "--baseline",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file to make or bring up to date. Commit it.",
)
@language
@dbt_program
@shared_scans
@dbt_arguments
def accept(dbt_arguments: tuple[str, ...], **own: Any) -> int:
    """Run the tests and record today's failing rows as known.

    Takes the options of `dbt test`. Tests that are not selected keep what was recorded for them.
    Exits 1 if a failure cannot be accepted, such as an SQL error.
    """
    from rowcall.cli.console import Console, progress_of
    from rowcall.dbt.options import DbtOptions
    from rowcall.pipeline import accepting
    from rowcall.settings import Settings

    with progress_of("dbt test") as progress:
        report = accepting.accept(DbtOptions(dbt_arguments), Settings(**own), progress)
    Console(None).show(report)
    return report.exit_code

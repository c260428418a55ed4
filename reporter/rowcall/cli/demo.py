"""`rowcall demo`."""

import os
from pathlib import Path
from typing import Any

import click

from rowcall.cli.options import report_options
from rowcall.errors import RowcallError

PROJECT = Path(__file__).parents[1] / "demo"
MARKER = ".rowcall-demo"
# dbt orders neither the seeds behind sources nor the catalog, which looks at the finished tables.
BUILD_STEPS = (
    ("--select", "resource_type:seed"),
    ("--exclude", "resource_type:seed", "tag:rowcall_catalog"),
    ("--select", "tag:rowcall_catalog"),
)


@click.command()
@click.argument("folder", default="rowcall-demo", type=click.Path(path_type=Path), metavar="[DIR]")
@report_options
def demo(folder: Path, **options: Any) -> int:
    """Build a sample shop with planted faults, and report on it.

    The shop is an ordinary dbt project on DuckDB, in DIR (rowcall-demo).
    """
    from rowcall.cli.console import run_and_show
    from rowcall.dbt.options import DbtOptions
    from rowcall.dbt.session import open_session

    _lay_out(folder)
    # The demo is the same whatever dbt settings the shell holds, and tells nobody about itself.
    for name in [name for name in os.environ if name.startswith(("DBT_", "ROWCALL_"))]:
        del os.environ[name]
    os.environ.update(DO_NOT_TRACK="1", ROWCALL_DEMO_DIR=str(folder.resolve()))
    where = (f"--project-dir={folder}", f"--profiles-dir={folder}")
    click.echo(f"Building a sample shop in {folder} ...", err=True)
    for step in BUILD_STEPS:
        arguments = (*where, *step, "--exclude-resource-types", "test", "unit_test")
        with open_session(DbtOptions(arguments), options["dbt"]) as session:
            for result in session.run("build").results:
                if result.status == "error":
                    raise RowcallError(f"the demo did not build. Try a new DIR.\n{result.message}")
    report = run_and_show("test", where, freshness=True, **options)
    click.echo(f"\nThese faults are planted. To go on: cd {folder} && rowcall test", err=True)
    return 2 if report.problem else 0


def _lay_out(folder: Path) -> None:
    """An earlier demo is used as it is, with whatever was changed in it."""
    from rowcall.authoring.editing.changes import Changes
    from rowcall.authoring.install import install
    from rowcall.dbt.options import DbtOptions
    from rowcall.files import no_folders_left

    if (folder / MARKER).exists():
        return
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RowcallError(f"{folder} is not empty. Name a new folder: rowcall demo DIR")
    shop = Changes(folder)
    for source in filter(Path.is_file, PROJECT.rglob("*")):
        shop.put(folder / source.relative_to(PROJECT), source.read_bytes())
    shop.put(folder / MARKER, b"")
    with no_folders_left(shop.paths):
        shop.write()
        try:
            install(DbtOptions((f"--project-dir={folder}",)))
        except BaseException:
            shop.undo()
            raise

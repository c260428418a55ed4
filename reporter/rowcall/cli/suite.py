"""`rowcall suite`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from rowcall.cli.authoring import counted, say
from rowcall.cli.options import with_workspace

if TYPE_CHECKING:
    from rowcall.authoring.workspace import Workspace


def _pairs(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    from rowcall.authoring.suites.typed import typed_value

    if wrong := [it for it in given if "=" not in it]:
        raise click.BadParameter(f"write it as KEY=VALUE, not `{wrong[0]}`.")
    pairs = (it.partition("=") for it in given)
    return {key: typed_value(key, text) for key, _, text in pairs}


_arguments = click.argument("arguments", nargs=-1, callback=_pairs, metavar="[ARGUMENT=VALUE]...")
_column = click.option("--column", "-c", metavar="COLUMN", help="The column that it tests.")
_model = click.option("--model", "-m", metavar="MODEL", help="Only on this table.")
_config = click.option(
    "--config",
    multiple=True,
    callback=_pairs,
    metavar="KEY=VALUE",
    help="A dbt config, such as severity=warn. Repeatable.",
)
_match = click.option(
    "--match",
    multiple=True,
    callback=_pairs,
    metavar="KEY=VALUE",
    help="Only the test that has this argument or config now. Repeatable.",
)


@click.group()
def suite() -> None:
    """Edit named sets of tests.

    A suite is the dbt tests that share a tag: `dbt test -s tag:NAME` runs it.
    """


@suite.command("list")
@with_workspace
def list_(workspace: "Workspace") -> None:
    """List the suites and their tables."""
    from rowcall.authoring.suites import commands

    rows = [
        (name, f"{len(tests):,}", ", ".join(commands.table_names(workspace.project, tests)))
        for name, tests in commands.by_name(workspace.project).items()
    ]
    none = "No test has a tag yet. Start a suite with `rowcall draft MODEL --suite NAME --write`."
    say([_table(rows, ("suite", "tests", "tables")) if rows else none])


@suite.command()
@click.argument("name")
@_model
@with_workspace
def show(workspace: "Workspace", name: str, model: str | None) -> None:
    """Show the tests of a suite."""
    from rowcall.authoring.suites import commands

    rows = commands.described(workspace, name, model)
    say([_table(rows, ("table", "column", "test", "arguments", "also in"))])


@suite.command()
@click.argument("name")
@click.argument("test")
@_arguments
@click.option("--to", "--model", "-m", "model", metavar="MODEL", help="The table that it tests.")
@_column
@_config
@with_workspace
def add(workspace: "Workspace", **given: Any) -> None:
    """Add a test to a suite, which need not exist yet.

    \b
    rowcall suite add core expect_column_values_to_be_between --to orders -c amount min_value=0
    """
    from rowcall.authoring.suites import commands

    commands.add(workspace, **given)
    say(workspace.save())


@suite.command()
@click.argument("name")
@click.argument("test")
@_arguments
@_model
@_column
@_config
@_match
@with_workspace
def update(workspace: "Workspace", **given: Any) -> None:
    """Change one test of a suite. A value of null takes an argument away."""
    from rowcall.authoring.suites import commands

    if not given["arguments"] and not given["config"]:
        raise click.UsageError("say what to change, as ARGUMENT=VALUE or with --config.")
    commands.update(workspace, **given)
    say(workspace.save())


@suite.command()
@click.argument("name")
@click.argument("test", required=False)
@_model
@_column
@_match
@click.option("--all", "every", is_flag=True, help="Every test that fits, and not just one.")
@with_workspace
def remove(workspace: "Workspace", **given: Any) -> None:
    """Take a test out of a suite; with --all and no TEST, the whole suite.

    A test that is in another suite, or was there before this one, stays in the project.
    """
    from rowcall.authoring.suites import commands

    number = commands.remove(workspace, **given)
    say([f"Took {counted(number, 'test')} out of {given['name']}.", *workspace.save()])


@suite.command()
@click.argument("name")
@click.option("--from", "origin", metavar="MODEL", help="The table whose tests are copied.")
@click.option("--to", metavar="MODEL", help="The table that gets them.")
@click.option("--as", "new_name", metavar="NAME", help="The copy's name, if it is another.")
@with_workspace
def copy(workspace: "Workspace", **given: Any) -> None:
    """Apply a suite to another table, or copy it under another name."""
    from rowcall.authoring.suites import commands

    if not given["to"] and not given["new_name"]:
        raise click.UsageError("name another table with --to, or another suite with --as.")
    number = commands.copy(workspace, **given)
    say([f"Copied {counted(number, 'test')}.", *workspace.save()])


def _table(rows: Sequence[Sequence[str]], headers: Sequence[str]) -> str:
    from tabulate import tabulate

    return tabulate(rows, headers, disable_numparse=True)

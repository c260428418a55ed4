"""`rowcall init`, `migrate`, `draft` and `import`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rowcall.cli.options import PROJECT_OPTIONS, Decorator, with_dbt_options, with_workspace

if TYPE_CHECKING:
    from rowcall.authoring.editing.changes import Changes
    from rowcall.authoring.workspace import Workspace

NOT_WRITTEN = "Nothing is written yet. Add --write to make these changes."

write_option = click.option("--write", is_flag=True, help="Change the files; else only print.")


def say(lines: Iterable[str]) -> None:
    """Users' names and values can neither steer the terminal nor command a CI runner."""
    from rowcall.delivery import github
    from rowcall.reporting.cells import printable

    text = "".join(f"{printable(part)}\n" for line in lines for part in line.split("\n"))
    encoding = sys.stdout.encoding
    click.echo(github.guarded(text).encode(encoding, "backslashreplace").decode(encoding), nl=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@click.command()
@with_dbt_options(*PROJECT_OPTIONS)
def init(options: Any) -> None:
    """Put the dbt package into a project, with no hub or network.

    It is copied to vendor/rowcall, listed as a local package and installed. Run this again after
    upgrading Rowcall.
    """
    from rowcall.authoring.install import install

    say(install(options))


@click.command()
@write_option
@with_dbt_options(*PROJECT_OPTIONS, "--profiles-dir", "--profile")
def migrate(options: Any, write: bool) -> None:
    """Move a project from dbt-expectations to Rowcall's tests.

    Rewrites the YAML, and lists each test whose verdict may change.
    """
    from rowcall.authoring import install
    from rowcall.authoring.migrating.migration import migration_of
    from rowcall.authoring.migrating.summary import summary

    migration = migration_of(options)
    changes = migration.changes
    if not write:
        say([*_diff(changes), *summary(migration), *([NOT_WRITTEN] if changes.paths else [])])
        return
    needs_package = changes.paths and not install.is_installed(options)
    said = install.install(options) if needs_package else []
    changes.write()
    say([*summary(migration), *said, *(f"Wrote {changes.name(it)}." for it in changes.paths)])


def _listed(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.strip() for names in given for name in names.split(",") if name.strip())


def _names_option(name: str, metavar: str, text: str) -> Decorator:
    return click.option(name, multiple=True, callback=_listed, metavar=f"{metavar},...", help=text)


@click.command()
@click.argument("models", nargs=-1, required=True, metavar="MODEL...")
@click.option("--suite", metavar="NAME", help="Tag the tests as this suite.")
@_names_option("--ignore", "COLUMN", "Neither read nor test these columns.")
@_names_option("--exclude", "TEST", "Propose none of these tests.")
@_names_option("--key", "COLUMN", "The key, where you know it.")
@_names_option("--type", "COLUMN=TYPE", "Read it as id, category, number, date, text or other.")
@click.option("--not-null-only", is_flag=True, help="Propose only not_null tests.")
@click.option("--table-only", is_flag=True, help="Propose only tests of the whole table.")
@click.option(
    "--max-set-size",
    default=20,
    type=click.IntRange(0, 1000),
    metavar="N",
    help="The most values in a value set (20).",
)
@click.option("--where", metavar="SQL", help="Learn from these rows only.")
@click.option("--keep-where", is_flag=True, help="Make the tests read only those rows, too.")
@click.option("--sample", type=click.IntRange(100), metavar="N", help="Learn from about N rows.")
@write_option
@with_workspace
def draft(
    workspace: "Workspace", models: tuple[str, ...], suite: str | None, write: bool, **asked: Any
) -> None:
    """Profile a good table, and draft tests from it.

    MODEL is a model, seed or snapshot, a source as SOURCE.TABLE, or a dbt selector.
    """
    from rowcall.authoring import membership
    from rowcall.authoring.drafting import display
    from rowcall.authoring.drafting import draft as drafting
    from rowcall.authoring.drafting.request import Request

    if asked["not_null_only"] and asked["table_only"]:
        raise click.UsageError("--not-null-only and --table-only leave no test. Choose one.")
    if asked["keep_where"] and not asked["where"]:
        raise click.UsageError("--keep-where needs --where.")
    if wrong := [it for it in asked["type"] if "=" not in it]:
        raise click.UsageError(f"--type takes COLUMN=TYPE, not `{wrong[0]}`.")
    pairs = (it.rpartition("=") for it in asked.pop("type"))
    request = Request(roles={column: role.lower() for column, _, role in pairs}, **asked)
    suite = suite and membership.checked_name(suite)
    drafts = drafting.draft(workspace, workspace.tables(models), request, suite)
    say(f"{display.profile_table(it)}\n" for it in drafts)
    totals = [
        f"{it.table.name}: {counted(len(it.tests), 'new test')}"
        + (f", and {it.already_tested} left out as already tested." if it.already_tested else ".")
        for it in drafts
    ]
    _finish(workspace, totals, write)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--to", required=True, metavar="MODEL", help="The table that gets the tests.")
@click.option("--suite", metavar="NAME", help="Their tag; by default, the name in the file.")
@write_option
@with_workspace
def import_(workspace: "Workspace", file: Path, to: str, suite: str | None, write: bool) -> None:
    """Turn a Great Expectations suite or a JSON Schema into tests.

    Lists whatever cannot be carried over.
    """
    from rowcall.authoring.importing.files import import_file

    done = import_file(workspace, file, workspace.table(to), suite)
    lines = [f"Suite {done.suite}: {counted(len(done.tests), 'test')}."]
    for heading, listed in (("Not carried over", done.left), ("May differ", done.caveats)):
        lines += [f"{heading} ({len(listed)}):", *(f"  {it}" for it in listed)] if listed else []
    _finish(workspace, lines, write)


def _finish(workspace: "Workspace", summary: list[str], write: bool) -> None:
    diff = _diff(workspace.changes)
    say([*diff, *summary, *(workspace.save() if write or not diff else [NOT_WRITTEN])])


def _diff(changes: "Changes") -> list[str]:
    return [*changes.diff(), ""] if changes.paths else []

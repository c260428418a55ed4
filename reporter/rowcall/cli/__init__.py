"""The `rowcall` command. Its modules import the rest lazily, so that `--help` is quick."""

import atexit
import contextlib
import gc
import signal
import sys

import click

from rowcall.cli import accept, authoring, checks, demo, suite
from rowcall.errors import RowcallError, explaining

COULD_NOT_RUN = 2


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="dbt-rowcall", prog_name="rowcall")
def rowcall() -> None:
    """See the rows that fail your dbt tests.

    Exit codes: 0 nothing failed; 1 a check failed or errored; 2 the run could not be done.
    """


rowcall.add_command(checks.test)
rowcall.add_command(checks.build)
rowcall.add_command(checks.report)
rowcall.add_command(accept.accept)
rowcall.add_command(demo.demo)
rowcall.add_command(authoring.init)
rowcall.add_command(authoring.draft)
rowcall.add_command(suite.suite)
rowcall.add_command(authoring.import_)
rowcall.add_command(authoring.migrate)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop as cleanly as on Ctrl-C.
    atexit.register(gc.freeze)  # Python would spend its last tenths of a second on collecting.
    try:
        with explaining(click.ClickException, click.Abort):
            sys.exit(rowcall.main(prog_name="rowcall", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except click.Abort:
        _say("interrupted before the run was complete. Run the command again.")
    except RowcallError as error:
        _say(str(error))
    sys.exit(COULD_NOT_RUN)


def _say(error: str) -> None:
    from rowcall.delivery import cloud_run, github
    from rowcall.masking.errors import fatal_error
    from rowcall.reporting.cells import printable_lines

    lines = printable_lines(f"error: {fatal_error(error)}")
    framed = cloud_run.error_line if cloud_run.is_active() else github.guarded
    with contextlib.suppress(OSError):  # On a full disk, the exit code is all that can be said.
        click.echo(framed("\n".join(lines) + "\n"), err=True, nl=False)

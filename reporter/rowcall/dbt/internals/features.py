"""Puts into dbt what a run asks for. Each feature does without the others."""

import contextlib
from collections.abc import Iterator

from dbt.version import __version__ as dbt_version

from rowcall.dbt.internals import names
from rowcall.scans.request import Outcome, Sharing

# A scan stands in for dbt's `test` materialization, and no name tells what a new version added
# to that. Going past known failures leaves every verdict to dbt, so its names are enough.
SHARING_VERSIONS = ("1.10.", "1.11.", "1.12.")


@contextlib.contextmanager
def installed(sharing: Sharing, outcome: Outcome) -> Iterator[None]:
    """A feature's module imports dbt's names, so it is loaded only after their check."""
    _has(names.COMPILING, outcome)  # For the note alone: models are compiled after the run.
    with contextlib.ExitStack() as stack:
        if sharing.enabled or sharing.since:
            with outcome.noting_faults():
                _speed_up(stack, sharing, outcome)
        with outcome.noting_faults():
            if sharing.lets_pass and _has(names.KNOWN_FAILURES, outcome):
                from rowcall.dbt.internals.known_failures import failing_fast_except, passing

                known = stack.enter_context(passing(sharing.lets_pass, outcome))
                if _has(names.FAIL_FAST, outcome):
                    stack.enter_context(failing_fast_except(known))
        yield


def _speed_up(stack: contextlib.ExitStack, sharing: Sharing, outcome: Outcome) -> None:
    if not dbt_version.startswith(SHARING_VERSIONS):
        outcome.untested_version = dbt_version
        return
    if _has(names.SHARED_SCANS, outcome):
        from rowcall.dbt.internals.task import shared_scans

        stack.enter_context(shared_scans(sharing, outcome))
        outcome.is_shared = True
    if _has(names.SHORTCUTS, outcome):
        from rowcall.dbt.internals.shortcuts import shortcuts

        stack.enter_context(shortcuts())


def _has(needed: names.Names, outcome: Outcome) -> bool:
    lacking = names.mismatches(needed)
    outcome.mismatches = list(dict.fromkeys(outcome.mismatches + lacking))
    return not lacking

"""Lets a build go on past a failure that the baseline knows. The test's status stays dbt's."""

import contextlib
import threading
from collections.abc import Iterator, Sequence, Set
from typing import Any
from unittest.mock import patch

from dbt.task.runnable import GraphRunnableTask
from dbt.task.test import TestRunner
from dbt_common.events.event_manager import EventManager

from rowcall.dbt.adapter import columns_of, run_and_reconnect
from rowcall.dbt.internals.compiling import compiled_sql
from rowcall.project import Project
from rowcall.run import Result
from rowcall.scans.request import LetsPass, Outcome
from rowcall.warehouse import Fields, Refusal, Rows


@contextlib.contextmanager
def passing(lets_pass: LetsPass, outcome: Outcome) -> Iterator[Set[str]]:
    """Yields the ids of the known failures, which grow as the tests run."""
    dbt_execute, dbt_skip = TestRunner.execute, GraphRunnableTask._mark_dependent_errors
    dbt_log = EventManager.fire_event
    known: set[str] = set()
    fetching: set[int] = set()

    def execute(runner: Any, test: Any, manifest: Any) -> Any:
        ran = dbt_execute(runner, test, manifest)
        fetching.add(threading.get_ident())
        with outcome.noting_faults():  # In doubt, dbt skips as it always does.
            if ran.status == "fail" and test.resource_type == "test":
                result = Result(test.unique_id, "fail", ran.failures, sql=test.compiled_code)
                if lets_pass(outcome.added_to(result), _ThisThread(runner.adapter)):
                    known.add(test.unique_id)
        fetching.discard(threading.get_ident())
        return ran

    def skip_downstream(task: Any, node_id: str, *details: Any, **more: Any) -> None:
        if node_id not in known:
            dbt_skip(task, node_id, *details, **more)

    def log(*event: Any, **details: Any) -> None:
        if threading.get_ident() not in fetching:  # An error of our queries may quote a value.
            dbt_log(*event, **details)

    with (
        patch.object(TestRunner, "execute", execute),
        patch.object(GraphRunnableTask, "_mark_dependent_errors", skip_downstream),
        patch.object(EventManager, "fire_event", log),
    ):
        yield known


def failing_fast_except(known: Set[str]) -> contextlib.AbstractContextManager[Any]:
    """Under --fail-fast a failed test leaves an error in the task, for the main thread to raise."""

    def leave(task: Any, error: Any) -> None:
        node = getattr(error, "node", None)
        if getattr(node, "unique_id", None) not in known:
            task.rowcall_error = error

    pending = property(lambda task: task.rowcall_error, leave)
    return patch.object(GraphRunnableTask, "_raise_next_tick", pending, create=True)


class _ThisThread:
    def __init__(self, adapter: Any) -> None:
        self._adapter = adapter

    def fetch(self, queries: Sequence[str]) -> list[Rows | Refusal]:
        return [run_and_reconnect(self._adapter, query) for query in queries]

    def columns(self, relations: Sequence[str]) -> list[Fields | None]:
        return columns_of(self._adapter, relations)

    def compiled(self, project: Project, table_ids: Sequence[str]) -> list[str | None]:
        return [compiled_sql(self._adapter, table_id) for table_id in table_ids]

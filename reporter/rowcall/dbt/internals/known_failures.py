"""Lets a build go on past a failure that the baseline knows. The test's status stays dbt's."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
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
def passing_known_failures(lets_pass: LetsPass, outcome: Outcome) -> Iterator[None]:
    dbt_execute, dbt_skip = TestRunner.execute, GraphRunnableTask._mark_dependent_errors
    dbt_log = EventManager.fire_event
    known: set[str] = set()
    fetching: set[int] = set()

    def execute(runner: Any, test: Any, manifest: Any) -> Any:
        ran, key = dbt_execute(runner, test, manifest), test.unique_id
        if ran.status == "fail" and test.resource_type == "test":
            result = outcome.added_to(Result(key, "fail", ran.failures, sql=test.compiled_code))
            fetching.add(threading.get_ident())
            with contextlib.suppress(Exception):  # In doubt, dbt skips as it always does.
                if lets_pass(result, _ThisThread(runner.adapter)):
                    known.add(key)
            fetching.discard(threading.get_ident())
        return ran

    def skip_downstream(task: Any, unique_id: str, *details: Any) -> None:
        if unique_id not in known:
            dbt_skip(task, unique_id, *details)

    def log(*event: Any, **details: Any) -> None:
        if threading.get_ident() not in fetching:  # An error of our queries may quote a value.
            dbt_log(*event, **details)

    with (
        patch.object(TestRunner, "execute", execute),
        patch.object(GraphRunnableTask, "_mark_dependent_errors", skip_downstream),
        patch.object(EventManager, "fire_event", log),
    ):
        yield


class _ThisThread:
    def __init__(self, adapter: Any) -> None:
        self._adapter = adapter

    def fetch(self, queries: Sequence[str]) -> list[Rows | Refusal]:
        return [run_and_reconnect(self._adapter, query) for query in queries]

    def columns(self, relations: Sequence[str]) -> list[Fields | None]:
        return columns_of(self._adapter, relations)

    def compiled(self, project: Project, table_ids: Sequence[str]) -> list[str | None]:
        return [compiled_sql(self._adapter, table_id) for table_id in table_ids]

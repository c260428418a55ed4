"""Shared scans inside dbt's own task.

dbt still selects, orders, skips, runs hooks, applies severities, logs and writes its artifacts.
Only two steps of a data test are replaced: compiling it, and counting its failures. A test that
runs alone keeps its materialization, in a context that is quicker to make.
"""

import contextlib
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from dbt.task.runnable import GraphRunnableTask
from dbt.task.test import TestResultData, TestRunner

from rowcall.dbt.internals.contexts import Contexts
from rowcall.dbt.internals.engine import DbtEngine
from rowcall.scans.board import Stopped
from rowcall.scans.coordinator import AFTER_A_FAULT, Coordinator
from rowcall.scans.request import Outcome, Sharing


@contextlib.contextmanager
def shared_scans(sharing: Sharing, outcome: Outcome) -> Iterator[None]:
    """While this lasts, the test and build tasks of this process share scans."""
    dbt_runner, dbt_cancel = GraphRunnableTask.get_runner, GraphRunnableTask._cancel_connections
    coordinators: dict[Any, Coordinator | None] = {}

    def get_runner(task: Any, node: Any) -> Any:
        runner = dbt_runner(task, node)
        with outcome.noting_faults():
            if type(runner) is TestRunner and node.resource_type == "test":
                if task not in coordinators:  # The start hooks have run by now.
                    coordinators[task], outcome.is_shared = None, False  # A fault is not repeated.
                    coordinators[task] = _coordinator(task, sharing, outcome)
                    outcome.is_shared = True
                if coordinator := coordinators[task]:
                    runner.coordinator, runner.outcome = coordinator, outcome
                    runner.__class__ = _SharingRunner
        return runner

    def cancel_connections(task: Any, pool: Any) -> None:
        with outcome.noting_faults():
            if coordinator := coordinators.get(task):
                coordinator.stop()
        dbt_cancel(task, pool)

    with (
        patch.object(GraphRunnableTask, "get_runner", get_runner),
        patch.object(GraphRunnableTask, "_cancel_connections", cancel_connections),
        patch("dbt.task.test.generate_runtime_model_context", Contexts(outcome).of),
    ):
        yield


def _coordinator(task: Any, sharing: Sharing, outcome: Outcome) -> Coordinator:
    tests = [node for node in task._flattened_nodes if node.resource_type == "test"]
    outcome.names.update((test.unique_id, test.name) for test in tests)
    all_ready = task.args.which == "test"
    # In a build, only tests with the same parents become ready, or are skipped, together.
    group_of = {
        test.unique_id: frozenset(
            [test.attached_node]
            if all_ready and getattr(test, "attached_node", None)
            else test.depends_on.nodes
        )
        for test in tests
    }
    return Coordinator(DbtEngine(task, outcome), group_of, sharing, outcome, all_ready=all_ready)


class _SharingRunner(TestRunner):  # type: ignore[misc]
    coordinator: Coordinator
    outcome: Outcome

    def compile(self, manifest: Any) -> Any:
        key = self.node.unique_id
        try:
            if (sql := self.coordinator.compiled(key)) is not None:
                self.node.compiled_code = sql
                return self.compiler._write_node(self.node)
        except (Stopped, OSError):  # A full disk is no fault of ours, and would stop dbt too.
            raise
        except Exception as error:
            self.outcome.note_fault(error)
            self.outcome.alone[key] = AFTER_A_FAULT
            self.outcome.since.pop(key, None)
        # dbt would not put the CTEs of ephemeral models into a node that it compiles again.
        self.node.extra_ctes_injected = False
        return super().compile(manifest)

    def execute_data_test(self, data_test: Any, manifest: Any) -> Any:
        key = data_test.unique_id
        with self.outcome.noting_faults():
            if key not in self.outcome.alone and (answer := self.coordinator.answer(key)):
                response: dict[str, Any] = {"_message": "OK, in a shared scan"}
                self.coordinator.add_cost(key, response)
                return TestResultData(
                    answer.failures, answer.should_warn, answer.should_error, response
                )
        result = super().execute_data_test(data_test, manifest)
        with self.outcome.noting_faults():
            self.coordinator.add_cost(key, result.adapter_response)
        return result

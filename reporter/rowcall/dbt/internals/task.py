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
from rowcall.dbt.internals.known_failures import passing_known_failures
from rowcall.dbt.internals.shortcuts import shortcuts
from rowcall.scans.coordinator import Coordinator
from rowcall.scans.request import Outcome, Sharing


@contextlib.contextmanager
def shared_scans(sharing: Sharing, outcome: Outcome) -> Iterator[None]:
    """While this lasts, the test and build tasks of this process share scans."""
    dbt_runner, dbt_cancel = GraphRunnableTask.get_runner, GraphRunnableTask._cancel_connections
    coordinators: dict[Any, Coordinator] = {}

    def get_runner(task: Any, node: Any) -> Any:
        runner = dbt_runner(task, node)
        if type(runner) is not TestRunner or node.resource_type != "test":
            return runner
        if task not in coordinators:  # The start hooks have run by now.
            coordinators[task] = _coordinator(task, sharing, outcome)
        runner.__class__, runner.coordinator = _SharingRunner, coordinators[task]
        return runner

    def cancel_connections(task: Any, pool: Any) -> None:
        if task in coordinators:
            coordinators[task].stop()
        dbt_cancel(task, pool)

    with (
        patch.object(GraphRunnableTask, "get_runner", get_runner),
        patch.object(GraphRunnableTask, "_cancel_connections", cancel_connections),
        patch("dbt.task.test.generate_runtime_model_context", Contexts().of),
        shortcuts(),
        passing_known_failures(sharing.lets_pass, outcome)
        if sharing.lets_pass
        else contextlib.nullcontext(),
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
    return Coordinator(DbtEngine(task), group_of, sharing, outcome, all_ready=all_ready)


class _SharingRunner(TestRunner):  # type: ignore[misc]
    coordinator: Coordinator

    def compile(self, manifest: Any) -> Any:
        sql = self.coordinator.compiled(self.node.unique_id)
        if sql is None:
            return super().compile(manifest)
        self.node.compiled_code = sql
        return self.compiler._write_node(self.node)

    def execute_data_test(self, data_test: Any, manifest: Any) -> Any:
        answer = self.coordinator.answer(data_test.unique_id)
        if answer is None:
            result = super().execute_data_test(data_test, manifest)
            self.coordinator.add_cost(data_test.unique_id, result.adapter_response)
            return result
        response: dict[str, Any] = {"_message": "OK, in a shared scan"}
        self.coordinator.add_cost(data_test.unique_id, response)
        return TestResultData(answer.failures, answer.should_warn, answer.should_error, response)

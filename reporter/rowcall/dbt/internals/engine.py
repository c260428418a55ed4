"""What the coordinator of shared scans needs of dbt: compiled tests and answers to queries."""

import contextlib
import copy
import re
import threading
from collections.abc import Iterator, Set
from typing import Any

from dbt.adapters.factory import get_adapter
from dbt_common.events.contextvars import log_contextvars

from rowcall.dbt.adapter import pruning_columns, run_and_reconnect
from rowcall.dbt.internals.contexts import QuickCompiler
from rowcall.dialects import dialect_for
from rowcall.scans.coordinator import CompiledTest
from rowcall.scans.request import Outcome
from rowcall.sql.tokens import Unrecognised
from rowcall.warehouse import Refusal, Rows

# The macros behind the `test` materialization, whose work a shared scan does without.
TEST_MACHINERY = re.compile(
    r"(\w+__)?(get_test_sql|get_limit_sql|get_limit_subquery_sql|statement|should_store_failures)"
)


class DbtEngine:
    def __init__(self, task: Any, outcome: Outcome) -> None:
        self._manifest = task.manifest
        self._adapter = get_adapter(task.config)
        self._compiler = QuickCompiler(task.config, self._columns_of, outcome)
        self._columns: dict[str, list[Any]] = {}
        self._node: Any = None
        self._compiling = threading.Lock()
        self.dialect = dialect_for(self._adapter.type())
        self._objection = self._objection_to_project(task.config.project_name)

    @contextlib.contextmanager
    def offline(self) -> Iterator[None]:
        """A macro that queries now fails, and its test is left to its own runner and connection."""
        name = self._adapter.connections.get_thread_connection().name
        try:
            self._disconnect()
            with self._compiling:
                yield
        finally:
            self._adapter.acquire_connection(name)

    def compile(self, unique_id: str) -> CompiledTest:
        node = self._node = self._manifest.nodes[unique_id]
        try:
            with log_contextvars(node_info=node.node_info):
                self._compiler.compile_node(node, self._manifest, {}, write=False)
        except Exception as error:
            raise Unrecognised(
                "it queries the warehouse to compile, or does not compile"
            ) from error
        config = node.config
        generic = getattr(node, "test_metadata", None)
        own_macros = f"macro.{node.package_name}."
        return CompiledTest(
            sql=node.compiled_code,
            objection=self._objection or _objection_to_test(node),
            warn_if=config.warn_if,
            error_if=config.error_if,
            limit=config.limit,
            generic=generic.name if generic else None,
            is_bespoke=not generic
            or any(macro.startswith(own_macros) for macro in node.depends_on.macros),
            event_times={
                parent.identifier.lower(): parent.config.event_time
                for parent in self._parents()
                if getattr(parent.config, "event_time", None)
            },
        )

    def query(self, sql: str) -> Rows | Refusal:
        return run_and_reconnect(self._adapter, sql)

    def pruning_columns(self, source: str) -> Set[str] | None:
        return pruning_columns(self._adapter, source)

    def _parents(self) -> list[Any]:
        return [self._manifest.expect(parent) for parent in self._node.depends_on.nodes]

    def _stored_parents(self, node: Any) -> Iterator[str]:
        """The tables that it reads, through ephemeral models, and where --defer finds them."""
        for parent in map(self._manifest.expect, node.depends_on.nodes):
            if parent.relation_name is None:
                yield from self._stored_parents(parent)
            for place in (parent, getattr(parent, "defer_relation", None)):
                if place and place.relation_name:
                    yield _plain(place.relation_name)

    def _columns_of(self, relation: Any) -> list[Any]:
        """One look-up a table. Only the test's parents are sure to be built, and to stay so."""
        name = str(relation)
        if _plain(name) not in self._stored_parents(self._node):
            raise Unrecognised("it looks at a table that it does not depend on")
        if name not in self._columns:
            self._adapter.acquire_connection(self._node.unique_id)
            try:
                self._columns[name] = self._adapter.get_columns_in_relation(relation)
            finally:
                self._disconnect()
        return list(map(copy.copy, self._columns[name]))

    def _disconnect(self) -> None:
        self._adapter.release_connection()
        self._adapter.connections.clear_thread_connection()

    def _objection_to_project(self, project: str) -> str | None:
        if not self.dialect.shares_scans:
            return f"scans are not shared on {self.dialect.name}"
        materialization = self._manifest.find_materialization_macro_by_name(
            project, "test", self.dialect.name
        )
        macros = (
            macro
            for macro in self._manifest.macros.values()
            if TEST_MACHINERY.fullmatch(macro.name)
        )
        for macro in (materialization, *macros):
            if macro.package_name != "dbt":
                return f"{macro.package_name} overrides {macro.name}"
        return None


def _plain(relation: str) -> str:
    return re.sub('["`]', "", relation)


def _objection_to_test(node: Any) -> str | None:
    config = node.config
    if node.should_store_failures:
        return "it stores its failures"
    if config.fail_calc != "count(*)":
        return "it has its own fail_calc"
    if config.get("sql_header") or config.materialized != "test" or config._extra:
        return "it has settings that only dbt's own materialization applies"
    return None

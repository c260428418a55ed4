"""dbt run inside this process, its adapter then answering our queries."""

import contextlib
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from logging.handlers import RotatingFileHandler
from typing import Any, TypeVar
from unittest.mock import patch

from dbt.adapters.factory import FACTORY
from dbt.cli.main import dbtRunner
from dbt_common.events.event_manager_client import cleanup_event_logger, get_event_manager
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note
from dbt_common.utils import executor
from google.protobuf.json_format import MessageToDict

from rowcall.dbt.adapter import columns_of, run_query
from rowcall.dbt.internals.compiling import compiled_sql
from rowcall.dbt.internals.features import installed
from rowcall.dbt.invocation import CONCURRENCY, SINCE_NOTE, STARTED, WATCHED, Invocation
from rowcall.dialects import dialect_for
from rowcall.errors import RowcallError
from rowcall.warehouse import Fields, Refusal, Rows

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


class InProcessDbt:
    def __init__(self, verbose: bool) -> None:
        self._verbose = verbose
        self._adapter: Any = None

    def invoke(self, arguments: Sequence[str], invocation: Invocation) -> None:
        sharing = invocation.sharing

        def watch(event: Any) -> None:
            if event.info.code not in WATCHED:
                return
            with invocation.outcome.noting_faults():
                data = partial(MessageToDict, event.data, preserving_proto_field_name=True)
                invocation.see(event.info.code, event.info.invocation_id, data)
                if event.info.code == CONCURRENCY and sharing and sharing.since:
                    fire_event(Note(msg=SINCE_NOTE))
                if event.info.code == STARTED and not self._verbose:
                    loggers = get_event_manager().loggers  # Spares dbt wording unread lines.
                    loggers[:] = [logger for logger in loggers if logger.name != "stdout_log"]

        def log_failed(*_: object) -> None:  # Python would print each line, unmasked.
            invocation.log_failed = True

        # dbt's console is silenced from outside: its flags for that also change its log file.
        with (
            open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
            contextlib.redirect_stdout(sys.stderr if self._verbose else nowhere),
            patch.object(RotatingFileHandler, "handleError", log_failed),
            installed(sharing, invocation.outcome) if sharing else contextlib.nullcontext(),
        ):
            outcome = dbtRunner(callbacks=[watch]).invoke(list(arguments))
            cleanup_event_logger()  # From here on, nothing reaches dbt.log.
        cause = outcome.exception
        while cause is not None:  # While it parses, dbt words even Ctrl-C as an invalid value.
            if isinstance(cause, KeyboardInterrupt):
                raise KeyboardInterrupt
            cause = cause.__context__
        invocation.succeeded = outcome.success
        if outcome.exception is None:
            self._adapter = next(iter(FACTORY.adapters.values()), None)
        else:
            invocation.error = str(outcome.exception) or type(outcome.exception).__name__

    def fetch(self, queries: Sequence[str], quiet_options: Sequence[str]) -> list[Rows | Refusal]:
        return self._on_threads(run_query, queries, quiet_options)

    def columns(
        self, relations: Sequence[str], quiet_options: Sequence[str]
    ) -> list[Fields | None]:
        at_once = dialect_for(self._ready(quiet_options).type()).describe
        batches = [relations] if at_once else [[relation] for relation in relations]
        answers = self._on_threads(columns_of, batches, quiet_options)
        return [fields for answer in answers for fields in answer]

    def compiled(self, table_ids: Sequence[str], quiet_options: Sequence[str]) -> list[str | None]:
        return self._on_threads(compiled_sql, table_ids, quiet_options)

    def _ready(self, quiet_options: Sequence[str]) -> Any:
        """The adapter of the last call of dbt. `report` has made none."""
        if self._adapter is None:
            parsing = Invocation()
            self.invoke(["parse", "--no-write-json", *quiet_options], parsing)
            if parsing.error:
                raise RowcallError(parsing.error)
        return self._adapter

    def _on_threads(
        self,
        ask: Callable[[Any, Asked], Answer],
        questions: Sequence[Asked],
        quiet_options: Sequence[str],
    ) -> list[Answer]:
        adapter = self._ready(quiet_options)
        # Under --single-threaded the executor works on this thread, and gives it no connection.
        with adapter.connection_named("rowcall"), executor(adapter.config) as threads:
            answers = [
                threads.submit_connected(adapter, "rowcall", ask, adapter, question)
                for question in questions
            ]
            try:
                return [answer.result() for answer in answers]
            except KeyboardInterrupt:
                for answer in answers:
                    answer.cancel()
                with contextlib.suppress(Exception):
                    adapter.cancel_open_connections()
                raise

    def close(self) -> None:
        for adapter in FACTORY.adapters.values():
            adapter.cleanup_connections()
            # dbt-duckdb would otherwise keep its file locked until this process ends.
            getattr(adapter.connections, "close_all_connections", lambda: None)()

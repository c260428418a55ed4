"""Asking dbt's adapter, on the calling thread's connection."""

import contextlib
import re
from collections.abc import Sequence, Set
from typing import Any

from rowcall.dbt.metadata import described, parts_of
from rowcall.dialects import dialect_for
from rowcall.values import exact
from rowcall.warehouse import Fields, Refusal, Rows, field_of

PSEUDO_COLUMNS = {"_partitiontime", "_partitiondate"}


def run_query(adapter: Any, query: str) -> Rows | Refusal:
    """Reads from the driver: dbt's own tables lose bytes and make decimals of floats."""
    connections, billed = adapter.connections, None
    try:
        if adapter.type() == "bigquery":
            commented = getattr(connections, "_add_query_comment", str)  # Private, so optional.
            job, found = connections.raw_execute(commented(query))
            rows = [row.values() for row in found]
            names, billed = [field.name for field in found.schema], job.total_bytes_billed
        elif adapter.type() in ("duckdb", "postgres"):
            _, cursor = connections.add_select_query(query)
            names, rows = [column[0] for column in cursor.description], cursor.fetchall()
        else:
            _, table = adapter.execute(query, fetch=True)
            names, rows = table.column_names, table.rows
        return Rows(tuple(names), tuple(tuple(map(exact, row)) for row in rows), billed)
    except Exception as error:  # Each driver has errors of its own.
        return Refusal(str(error))


def run_and_reconnect(adapter: Any, query: str) -> Rows | Refusal:
    """As after any test, no lock and no failed transaction is left behind."""
    name = adapter.connections.get_thread_connection().name
    try:
        return run_query(adapter, query)
    finally:
        adapter.release_connection()
        adapter.acquire_connection(name)


def columns_of(adapter: Any, relations: Sequence[str]) -> list[Fields | None]:
    dialect = dialect_for(adapter.type())
    if dialect.describe:
        return described(
            relations, dialect, lambda queries: [run_and_reconnect(adapter, sql) for sql in queries]
        )
    return [_adapter_columns(adapter, relation) for relation in relations]


def _adapter_columns(adapter: Any, relation: str) -> Fields | None:
    dialect, keys = dialect_for(adapter.type()), ("database", "schema", "identifier")
    try:
        parts = dict(zip(keys, parts_of(relation) or (), strict=True))
        named = adapter.Relation.create(
            **{key: part.strip('"`') or None for key, part in parts.items()},
            quote_policy={key: part.startswith(('"', "`")) for key, part in parts.items()},
        )
        columns = adapter.get_columns_in_relation(named)
        return tuple(field_of(column.name, column.data_type, dialect) for column in columns) or None
    except Exception:  # Each driver has errors of its own.
        return None


def pruning_columns(adapter: Any, source: str) -> Set[str] | None:
    """What a BigQuery table is partitioned or clustered by. In a view, any filter may prune."""
    if names := re.match(r"`([^`]+)`\.`([^`]+)`\.`([^`]+)`", source):
        with contextlib.suppress(Exception):  # Without the right to look, nothing is assumed.
            table = adapter.connections.get_bq_table(*names.groups())
            if table.table_type == "TABLE":
                partitions = (table.time_partitioning, table.range_partitioning)
                fields = [it.field for it in partitions if it] + (table.clustering_fields or [])
                return {field.lower() for field in fields if field} | PSEUDO_COLUMNS
    return None

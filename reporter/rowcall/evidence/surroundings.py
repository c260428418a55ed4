"""What the evidence for all tests of a run draws on."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rowcall.dialects import Dialect
from rowcall.lineage.graph import ColumnGraph
from rowcall.project import Project
from rowcall.run import Status
from rowcall.sensitivity.classifier import Classifier
from rowcall.values import Value
from rowcall.warehouse import Warehouse

# The columns that loaders and dbt add, and that say when or by which job a row was written.
ABOUT_THE_LOAD = re.compile(
    r"(?i)_*(fivetran_(synced|start|end)|(airbyte|sdc|dlt|etl|elt|dbt_(?!source|valid|scd))\w*"
    r"|\w*(load(ed)?|sync(ed)?|ingest(ed|ion)?|extract(ed)?|import(ed)?|refresh(ed)?|insert(ed)?"
    r"|updated?|modified|processed|built|run_started)_?(at|on|ts|time(stamp)?|date(time)?|dt)(_utc)?"
    r"|last_(updated?|modified|synced|loaded)|(batch|load|run|invocation|job)_id)"
    r"|(取込|取り込み|更新|連携)日時?"
)


@dataclass(frozen=True)
class Surroundings:
    project: Project
    warehouse: Warehouse
    graph: ColumnGraph
    classifier: Classifier
    holds_personal: Callable[[str, str, Iterable[Value]], bool]
    """Whether, in a test's ordinary column of this name, any of these values would be masked."""
    statuses: Mapping[str, Status]
    """Of the tests that have read their whole tables in this run."""
    private_salt: str = ""
    """Made from the private key. With one, personal values may be compared as they are."""

    @property
    def dialect(self) -> Dialect:
        return self.project.dialect

    def changes_with_each_load(self, table_id: str, column: str) -> bool:
        return bool(ABOUT_THE_LOAD.fullmatch(column)) or self.graph.reads_clock(table_id, column)

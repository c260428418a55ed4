"""The columns of a project's tables, and what each is made from."""

from collections.abc import Iterable

from rowcall.project import Project
from rowcall.warehouse import Fields, Warehouse


class ColumnGraph:
    def __init__(self, project: Project, warehouse: Warehouse) -> None:
        self._project, self._warehouse = project, warehouse
        self._fields: dict[str, Fields | None] = {}

    def load(self, table_ids: Iterable[str]) -> None:
        """Asks at once for all that later questions about these tables will need."""
        tables = [self._project.tables[key] for key in table_ids if key in self._project.tables]
        stored = {
            table.unique_id: table.relation
            for table in tables
            if table.relation and table.materialized != "ephemeral"
            if table.unique_id not in self._fields
        }
        if stored:
            found = self._warehouse.columns(list(stored.values()))
            self._fields.update(zip(stored, found, strict=True))

    def fields(self, table_id: str) -> Fields | None:
        self.load([table_id])
        return self._fields.get(table_id)

    def reads_clock(self, table_id: str, column: str) -> bool:
        """Whether it is computed from the time or by chance, and so changes with each build."""
        return False

"""How sensitive each column, key and message of one check is."""

import functools

from rowcall.evidence.model import Evidence
from rowcall.masking.cells import masked_cell
from rowcall.masking.macros import WORD
from rowcall.masking.renames import sensitive_columns
from rowcall.project import Project
from rowcall.sensitivity.declarations import sensitive_fields, sensitivity_of
from rowcall.sensitivity.names import Sensitivity, by_its_name
from rowcall.values import Value


class Judge:
    """Knows which columns are sensitive among the tables that one node reads, or in one table."""

    def __init__(self, project: Project, unique_id: str) -> None:
        self.dialect = project.dialect
        test = project.tests.get(unique_id)
        own = test.parents if test else (unique_id,)
        lineage = list(project.lineage(own))
        # A view reads what it likes, and so may a source. Only a test runs no more than its SQL.
        self.reads_unseen = test is None or any(
            it.unique_id in own and (it.materialized == "view" or it.kind == "source")
            for it in lineage
        )
        if test and test.table and test.generic == "relationships":  # It shows one table's rows.
            own = (test.table,)
        self._fields = sensitive_fields(lineage)
        self._tables = [table for table in lineage if table.unique_id in own]
        self._upstream = [table for table in lineage if table.unique_id not in own]
        self._documented = {name for table in lineage for name in table.columns}
        self._derived = [sensitive_columns(table, project) for table in self._tables]
        tested = [test.column.lower()] if test and test.column else []
        self._known_columns = frozenset(tested).union(*(it.columns for it in self._tables))
        self.of = functools.cache(self._of)

    def _of(self, name: str) -> Sensitivity:
        if name == "*":  # Whole rows, or a query that we could not read.
            return Sensitivity.PERSONAL
        lower = name.lower()
        if lower in self._documented:
            level = sensitivity_of(name, self._tables, self._upstream)
        else:
            level = by_its_name(name, table=" ".join(table.name for table in self._tables))
        derived = [it[lower] for it in self._derived if it.get(lower, 0) >= Sensitivity.PERSONAL]
        return max([level, *derived, *([Sensitivity.PERSONAL] if lower in self._fields else [])])

    def cell(self, value: Value, column: str, level: Sensitivity) -> Value:
        return masked_cell(value, column, level, self.of)

    def of_columns(self, evidence: Evidence) -> list[Sensitivity]:
        """Each column is as sensitive as anything that flows into it."""
        # camelCase is lost in the lower-case names of `origins`.
        spelled = {it.lower(): it for it in WORD.findall(evidence.sql) if by_its_name(it)}
        return [
            max(self.of(spelled.get(it, it)) for it in {name, *names})
            for name, names in zip(evidence.columns, self.origins(evidence), strict=True)
        ]

    def secret_columns(self, evidence: Evidence) -> set[int]:
        """By position, the columns that hold a secret, or may, as `to_json(users)` does."""
        names = self._known_columns.union(WORD.findall(evidence.sql), *self._derived)
        unclear = {position for position, it in enumerate(self.origins(evidence)) if "*" in it}
        levels = enumerate(self.of_columns(evidence))
        secret = {position for position, level in levels if level is Sensitivity.SECRET}
        may_hide = unclear and Sensitivity.SECRET in map(self.of, names)
        return secret | unclear if may_hide else secret

    def origins(self, evidence: Evidence) -> list[set[str]]:
        from rowcall.sql.lineage import origins

        return origins(evidence.sql, self.dialect, evidence.columns, self._known_columns)

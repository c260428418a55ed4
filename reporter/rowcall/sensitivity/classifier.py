"""How sensitive the columns of tables and of tests' results are."""

import functools
from collections.abc import Sequence

from rowcall.evidence.model import Evidence
from rowcall.lineage.graph import ColumnGraph
from rowcall.masking.judge import Judge
from rowcall.project import Project
from rowcall.sensitivity.names import Sensitivity


class Classifier:
    def __init__(self, project: Project, graph: ColumnGraph) -> None:
        self._judge = functools.cache(functools.partial(Judge, project))

    def column(self, table_id: str, name: str) -> Sensitivity:
        return self._judge(table_id).of(name)

    def results(self, node_id: str, sql: str, names: Sequence[str]) -> list[Sensitivity]:
        """By position, the columns of any query over the node's parents."""
        judge, evidence = self._judge(node_id), Evidence(sql, "results", tuple(names))
        secret = judge.secret_columns(evidence)
        levels = enumerate(judge.of_columns(evidence))
        return [Sensitivity.SECRET if place in secret else level for place, level in levels]

    def name(self, node_id: str, name: str) -> Sensitivity:
        """A bare name met in the node: a JSON key, a unit test's column, a word of its SQL."""
        return self._judge(node_id).of(name)

    def reads_unseen(self, node_id: str) -> bool:
        """Whether running it can read more than its own SQL names."""
        return self._judge(node_id).reads_unseen

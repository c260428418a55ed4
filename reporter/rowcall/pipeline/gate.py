"""During a build: whether the baseline knows a failure, so that dbt need skip nothing for it."""

from collections.abc import Callable
from functools import cache

from rowcall.comparison import baseline
from rowcall.evidence.model import Evidence
from rowcall.pipeline.comparing import Memory, failures_of
from rowcall.pipeline.steps import fetch_rows, surroundings_of
from rowcall.project import Project
from rowcall.run import Result, Run
from rowcall.settings import Settings
from rowcall.warehouse import Warehouse


class Gate:
    def __init__(self, memory: Memory, project: Callable[[], Project], settings: Settings) -> None:
        self._memory, self._project, self._settings = memory, cache(project), settings
        self._recorded = cache(lambda project: memory.recorded(project))
        self.evidence: dict[str, Evidence] = {}
        """The report goes by these same rows, and so cannot come to another verdict."""

    def lets_pass(self, result: Result, warehouse: Warehouse) -> bool:
        run = Run(self._project(), (result,), invocation_id="")
        around = surroundings_of(run, warehouse)
        evidence = fetch_rows(run, around, self._settings, self._recorded(run.project))
        self.evidence.update(evidence)
        failure = failures_of(run, evidence, around)[result.unique_id]
        return baseline.knows(self._memory.baseline or {}, result.unique_id, failure, run.project)

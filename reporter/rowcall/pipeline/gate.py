"""During a build: whether the baseline knows a failure, so that dbt need skip nothing for it."""

from collections.abc import Callable
from functools import cache

from rowcall.comparison import baseline
from rowcall.evidence.model import Evidence
from rowcall.pipeline.steps import fetch_rows, fingerprints
from rowcall.project import Project
from rowcall.run import Result, Run
from rowcall.settings import Settings
from rowcall.warehouse import Warehouse


class Gate:
    def __init__(
        self, known: baseline.Baseline, project: Callable[[], Project], settings: Settings
    ) -> None:
        self._known, self._project, self._settings = known, cache(project), settings
        self.evidence: dict[str, Evidence] = {}
        """The report goes by these same rows, and so cannot come to another verdict."""

    def lets_pass(self, result: Result, warehouse: Warehouse) -> bool:
        run = Run(self._project(), (result,), invocation_id="")
        evidence = fetch_rows(run, warehouse, self._settings, {})
        self.evidence.update(evidence)
        standings = baseline.compare(self._known, run, fingerprints(run, evidence))
        return standings[result.unique_id].accepted

"""A run beside what a baseline and a history remember."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rowcall.comparison import baseline, history, history_files
from rowcall.comparison.baseline import Baseline
from rowcall.comparison.model import Standing
from rowcall.comparison.records import Renames
from rowcall.comparison.standings import combined
from rowcall.evidence.model import Aftermath, Evidence, Inquiry, Recorded
from rowcall.evidence.surroundings import Surroundings
from rowcall.identity.fingerprints import failure_of
from rowcall.identity.model import Failure
from rowcall.masking.apply import level_in
from rowcall.project import Project
from rowcall.run import Run


@dataclass(frozen=True)
class Compared:
    run: Run
    standings: dict[str, Standing]
    advance: history.Advance | None = None


@dataclass(frozen=True)
class Memory:
    baseline: Baseline | None = None
    history: history_files.History | None = None

    def recorded(self, project: Project) -> dict[str, Recorded] | None:
        """What to fetch for each test so that it can be compared. None with nothing to compare."""
        if self.baseline is None and self.history is None:
            return None
        found: dict[str, Recorded] = {}
        for records in (self.baseline or {}, self.history.records if self.history else {}):
            for key, record in Renames(project).by_todays_id(records).items():
                known = found.get(key, Recorded())
                schemes = dict.fromkeys(filter(None, (*known.schemes, record.scheme)))
                found[key] = Recorded(tuple(schemes), known.first_format or record.scheme is None)
        return found

    def compare(
        self, run: Run, evidence: Mapping[str, Evidence], around: Surroundings, keep_observed: bool
    ) -> Compared:
        if self.baseline is None and self.history is None:
            return Compared(run, {})
        failures, ask = failures_of(run, evidence, around), partial(inquire, around)
        by_baseline, advance = None, None
        by_history: dict[str, Standing] = {}
        if self.baseline is not None:
            by_baseline = baseline.compare(self.baseline, run, failures, ask)
            run = baseline.with_problem(run, by_baseline)
        if self.history is not None:
            by_history, advance = history.compare(self.history, run, failures, ask, keep_observed)
        return Compared(run, combined(by_baseline, by_history), advance)


def failures_of(
    run: Run, evidence: Mapping[str, Evidence], around: Surroundings
) -> dict[str, Failure]:
    failed = (result.unique_id for result in run.results if result.has_failing_rows)
    tests, classifier = run.project.tests, around.classifier
    return {
        key: failure_of(tests.get(key), evidence.get(key), run.project, level_in(key, classifier))
        for key in failed
    }


def inquire(around: Surroundings, inquiries: Sequence[Inquiry]) -> list[Aftermath]:
    from rowcall.evidence.aftermath import aftermaths

    return aftermaths(inquiries, around)

"""The committed file of failing rows that a team has accepted."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rowcall.comparison import records, stored
from rowcall.comparison.model import Standing
from rowcall.comparison.records import Record, Renames
from rowcall.comparison.rows import can_be_recorded, compare_failure, proven
from rowcall.comparison.tests import Inquire, compare_tests
from rowcall.errors import RowcallError
from rowcall.identity.model import Failure
from rowcall.json_text import typed
from rowcall.project import Project
from rowcall.run import Remark, Run

FORMAT_VERSION = 2
Baseline = Mapping[str, Record]


@dataclass(frozen=True)
class Difference:
    """What `accept` did to the file, in rows."""

    added: int
    removed: int


def read(path: Path) -> Baseline:
    remedy = "Restore it from version control, or delete it and run `rowcall accept`."
    try:
        with stored.reading(path, "baseline", FORMAT_VERSION, remedy) as content:
            checks = typed(content["checks"], dict)
            return {
                key: records.from_data(data, content["version"]) for key, data in checks.items()
            }
    except FileNotFoundError:
        raise RowcallError(
            f"there is no baseline at {path}. Make one with `rowcall accept --baseline {path}`."
        ) from None


def write(path: Path, baseline: Baseline) -> None:
    checks = {key: records.as_data(baseline[key]) for key in sorted(baseline)}
    stored.write(path, "baseline", FORMAT_VERSION, {"checks": checks})


def compare(
    baseline: Baseline, run: Run, failures: Mapping[str, Failure], inquire: Inquire
) -> dict[str, Standing]:
    renames = Renames(run.project)
    renamed = renames.former_ids(baseline).keys()
    tests = compare_tests(renames.by_todays_id(baseline), renamed, run, failures, inquire)
    others = (result for result in run.results if result.status in ("fail", "warn", "error"))
    return {result.unique_id: Standing("new") for result in others} | {
        key: replace(standing, accepted=standing.state == "known")
        for key, standing in tests.items()
    }


def knows(baseline: Baseline, unique_id: str, failure: Failure, project: Project) -> bool:
    record = Renames(project).by_todays_id(baseline).get(unique_id)
    return compare_failure(failure, record, renamed=unique_id not in baseline).state == "known"


def with_problem(run: Run, standings: Mapping[str, Standing]) -> Run:
    """Plain dbt knows no baseline, and skips what lies past a known failure. That is no pass."""
    failed = [it for it in run.results if it.status in ("fail", "error")]
    excused = failed and all(standings[it.unique_id].accepted for it in failed)
    skipped = any(it.status == "skipped" and it.kind != "source" for it in run.results)
    if excused and (skipped or run.skips) and not run.problem:
        return replace(run, problem=Remark("skipped_after_known"))
    return run


def accepting(
    baseline: Baseline, run: Run, failures: Mapping[str, Failure], whole_project: bool
) -> Baseline:
    """A test that did not run, or whose rows are in doubt, keeps the record that it had."""
    renames = Renames(run.project)
    former = renames.former_ids(baseline)
    alive = {*run.project.tests, *former.values()}
    accepted = {key: it for key, it in baseline.items() if key in alive or not whole_project}
    for result in run.results:
        key = result.unique_id
        recordable = result.has_failing_rows and can_be_recorded(failures[key].today)
        if recordable or result.status == "pass":
            accepted.pop(former.get(key, key), None)
        if recordable and (sure := proven(failures[key].today)):
            accepted[key] = renames.record(key, sure)
    return accepted


def difference(
    before: Baseline, after: Baseline, failures: Mapping[str, Failure], project: Project
) -> Difference:
    """A row that is only fingerprinted in another way is neither added nor removed."""
    earlier, kept = Renames(project).by_todays_id(before), 0
    for key, record in after.items():
        if record is earlier.get(key):
            kept += record.size
        elif key in earlier and key in failures:
            standing = compare_failure(failures[key], earlier[key])
            kept += record.size if standing.state == "known" else standing.row_states.count("known")
    old, new = (sum(record.size for record in each.values()) for each in (before, after))
    return Difference(added=max(new - kept, 0), removed=max(old - kept, 0))

"""The committed file of failing rows that a team has accepted."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rowcall.comparison import records, stored
from rowcall.comparison.model import Standing
from rowcall.comparison.records import Identities, Record
from rowcall.comparison.rows import can_be_recorded, compare_rows, unambiguous
from rowcall.errors import RowcallError
from rowcall.json_text import typed
from rowcall.masking.fingerprints import Prints
from rowcall.run import Remark, Result, Run

FORMAT_VERSION = 1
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
            return {key: records.from_data(data) for key, data in checks.items()}
    except FileNotFoundError:
        raise RowcallError(
            f"there is no baseline at {path}. Make one with `rowcall accept --baseline {path}`."
        ) from None


def write(path: Path, baseline: Baseline) -> None:
    checks = {key: records.as_data(baseline[key]) for key in sorted(baseline)}
    stored.write(path, "baseline", FORMAT_VERSION, {"checks": checks})


def compare(baseline: Baseline, run: Run, prints: Mapping[str, Prints]) -> dict[str, Standing]:
    former = Identities(run.project).former_ids(baseline)
    standings = {}
    for result in run.results:
        key = result.unique_id
        record = baseline.get(former.get(key, key))
        partial = run.sampled or result.since is not None
        if result.has_failing_rows:
            standing = compare_rows(prints[key], record, partial=partial, renamed=key in former)
            standings[key] = replace(standing, accepted=standing.state == "known")
        elif result.status in ("fail", "warn", "error"):
            standings[key] = Standing("new")
        elif result.status == "pass" and record and not (partial or run.problem):
            standings[key] = fixed(result, record, run)
    return standings


def with_problem(run: Run, standings: Mapping[str, Standing]) -> Run:
    """Plain dbt knows no baseline, and skips what lies past a known failure. That is no pass."""
    failed = [it for it in run.results if it.status in ("fail", "error")]
    excused = failed and all(standings[it.unique_id].accepted for it in failed)
    skipped = any(it.status == "skipped" and it.kind != "source" for it in run.results)
    if excused and (skipped or run.skips) and not run.problem:
        return replace(run, problem=Remark("skipped_after_known"))
    return run


def fixed(result: Result, record: Record, run: Run) -> Standing:
    """Under a threshold, a test passes with rows that nobody counted."""
    test = run.project.tests.get(result.unique_id)
    counted = test and test.fails_on_any and not record.groups
    return Standing("fixed", fixed_rows=record.size or None if counted else None)


def accepting(
    baseline: Baseline, run: Run, prints: Mapping[str, Prints], whole_project: bool
) -> Baseline:
    """A test that did not run, or whose rows are in doubt, keeps the record that it had."""
    identities = Identities(run.project)
    former = identities.former_ids(baseline)
    alive = {*run.project.tests, *former.values()}
    accepted = {key: it for key, it in baseline.items() if key in alive or not whole_project}
    for result in run.results:
        key = result.unique_id
        recordable = result.has_failing_rows and can_be_recorded(prints[key])
        if recordable or result.status == "pass":
            accepted.pop(former.get(key, key), None)
        if recordable and (sure := unambiguous(prints[key])):
            accepted[key] = identities.record(key, sure)
    return accepted


def difference(before: Baseline, after: Baseline) -> Difference:
    def rows(baseline: Baseline) -> Counter[str]:
        summed = {it.checksum: it.size for it in baseline.values() if it.checksum}
        return Counter(row for it in baseline.values() for row in it.rows) + Counter(summed)

    old, new = rows(before), rows(after)
    return Difference(added=(new - old).total(), removed=(old - new).total())

"""A run beside the runs before it: what changed, and what to remember."""

import datetime
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from typing import cast

from rowcall.comparison import history_files
from rowcall.comparison.history_files import History, Past, trend_of
from rowcall.comparison.model import Change, Standing, TrendPoint
from rowcall.comparison.records import Renames
from rowcall.comparison.rows import as_recorded, can_be_recorded, compare_failure
from rowcall.comparison.tests import Inquire, compare_tests, is_partial
from rowcall.errors import RowcallError
from rowcall.identity.model import Failure, Fingerprints
from rowcall.run import Result, Run

GRAVITY = {"pass": 0, "warn": 1, "fail": 2, "error": 3}
RECOVERIES = ("fixed", "gone", "tolerated")
UNSEEN_FOR_AT_MOST = datetime.timedelta(days=400)


@dataclass(frozen=True)
class Advance:
    """What a run adds to the history. Nothing is written until `save`."""

    history: History
    checks: Mapping[str, Past]
    former: Mapping[str, str]
    now: datetime.datetime

    def save(self, untold: Set[str] = frozenset()) -> None:
        """The checks in `untold` stay as they were, so that their alerts are sent again."""
        told = {key: past for key, past in self.checks.items() if key not in untold}
        replaced = {self.former.get(key) for key in told}
        kept = {
            key: past
            for key, past in {**self.history.checks, **told}.items()
            if key not in replaced
            and self.now - past.updated < UNSEEN_FOR_AT_MOST
            and any(point.status != "pass" for point in past.trend)
        }
        history_files.write(replace(self.history, checks=kept))


def compare(
    history: History,
    run: Run,
    failures: Mapping[str, Failure],
    inquire: Inquire,
    keep_observed: bool,
) -> tuple[dict[str, Standing], Advance]:
    _check_origin(history, run)
    renames = Renames(run.project)
    former = renames.former_ids(history.records)
    pasts = {
        result.unique_id: history.checks.get(former.get(result.unique_id, result.unique_id))
        for result in run.results
    }
    records = {
        key: past.record
        for key, past in pasts.items()
        if past and past.record and (key in failures or past.had_failing_rows)
    }
    tests = compare_tests(records, former.keys(), run, failures, inquire)
    step = _Step(run, renames, datetime.datetime.now(datetime.timezone.utc), keep_observed)
    standings, checks = {}, {}
    for result in run.results:
        key = result.unique_id
        past = pasts[key]
        if result.status in ("fail", "warn", "error"):
            standing, checks[key] = step.failed(
                result, past, failures.get(key), tests.get(key), key in former
            )
        elif result.status == "pass" and past and not (is_partial(result, run) or run.problem):
            standing, checks[key] = step.passed(result, past, tests.get(key))
        else:
            continue
        trend = (it if keep_observed else replace(it, observed=None) for it in checks[key].trend)
        standings[key] = replace(standing, first_seen=checks[key].first_seen, trend=tuple(trend))
    origin = replace(history, project=run.project.name, target=run.target or history.target)
    return standings, Advance(origin, checks, former, step.now)


def _check_origin(history: History, run: Run) -> None:
    """A pass in a developer's schema must not mark production's rows fixed."""
    pairs = {"project": (history.project, run.project.name), "target": (history.target, run.target)}
    for what, (theirs, ours) in pairs.items():
        if theirs and ours and theirs != ours:
            raise RowcallError(
                f"the history in {history.folder} is of the {what} {theirs}, and this run is of "
                f"{ours}. Give each {what} a --history folder of its own."
            )


@dataclass(frozen=True)
class _Step:
    run: Run
    renames: Renames
    now: datetime.datetime
    keep_observed: bool

    def passed(
        self, result: Result, past: Past, standing: Standing | None
    ) -> tuple[Standing, Past]:
        standing = standing or Standing("fixed" if past.status != "pass" else None)
        test = self.run.project.tests.get(result.unique_id)
        is_counted = standing.state in ("fixed", "gone") or (test and test.fails_on_any)
        after = self._next(
            result, past, standing.tolerated_rows or (0 if is_counted else None), None
        )
        if standing.state != "fixed":  # These rows may fail again, and are then no new ones.
            after = replace(after, record=past.record, dates=past.dates)
        is_news = past.status != "pass" or standing.state != "tolerated"
        change = standing.state if is_news and standing.state in RECOVERIES else None
        return replace(standing, change=cast(Change | None, change)), after

    def failed(
        self,
        result: Result,
        past: Past | None,
        failure: Failure | None,
        standing: Standing | None,
        renamed: bool,
    ) -> tuple[Standing, Past]:
        prints, partial = failure.today if failure else None, is_partial(result, self.run)
        before = past or Past(self.now, "pass")
        today = self.now.date().isoformat()
        graver = GRAVITY[result.status] > GRAVITY.get(before.status, 0)
        counted = prints.count if prints and not (partial or prints.groups) else None
        observed = prints.observed if prints and self.keep_observed else None
        after = replace(
            self._next(result, before, counted, observed),
            first_seen=before.first_seen or today,
            record=before.record,
            dates=before.dates,
        )
        # An error, a stale source or a unit test: there is only the status.
        if failure is None or prints is None or standing is None:
            standing = Standing("new" if graver or result.status == "error" else "known")
            changed = graver or (before.status == "error" != result.status)
        else:
            changed = graver or standing.state == "new"
            if not graver and any(each.unproven for each in failure.earlier):
                # Rows that cannot be proven are never known, but are no news night after night.
                taken = Failure(prints, [replace(each, unproven={}) for each in failure.earlier])
                seeming = compare_failure(taken, before.record, partial=partial, renamed=renamed)
                changed = seeming.state == "new"
            first = after.first_seen if prints.groups or not prints.whole else today
            recorded = as_recorded(failure, before.record) or prints
            dates = [
                before.dates.get(row, first or today) if state == "known" else today
                for row, state in zip(recorded.rows, standing.row_states, strict=True)
            ]
            standing = replace(standing, row_first_seen=dates)
            if can_be_recorded(prints):
                after = self._with_rows(after, result, prints, dates, partial)
        if partial and not graver:
            after = replace(after, status=before.status)
        recovering = before.status == "error" and before.record is None
        change: Change = "new" if before.status == "pass" or recovering else "worse"
        return replace(standing, change=change if changed else None), after

    def _with_rows(
        self, past: Past, result: Result, prints: Fingerprints, dates: list[str], partial: bool
    ) -> Past:
        record = self.renames.record(result.unique_id, prints)
        seen = dict(zip(reversed(prints.rows), reversed(dates), strict=True))
        # Rows that were fingerprinted in another way could not be told from these.
        if not (partial and past.record) or past.record.scheme != record.scheme:
            return replace(past, record=record, dates=seen)
        if record.checksum or past.record.checksum:
            return past
        # The rows outside the window are still there, for all that we know.
        rows = sorted((Counter(past.record.rows) | Counter(record.rows)).elements())
        record = replace(record, rows=rows, traces={**past.record.traces, **record.traces})
        return replace(past, record=record, dates={**seen, **past.dates})

    def _next(self, result: Result, past: Past, count: int | None, observed: str | None) -> Past:
        # Reporting twice on one run makes one point.
        point = TrendPoint(
            self.run.finished_at or self.now.isoformat(), result.status, count, observed
        )
        # Later than what it replaces, even on a machine whose clock is behind.
        updated = max(self.now, past.updated + datetime.timedelta(microseconds=1))
        return Past(updated, result.status, trend=trend_of((*past.trend, point)))

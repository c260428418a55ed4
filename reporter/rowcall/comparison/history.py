"""A run beside the runs before it: what changed, and what to remember."""

import datetime
import functools
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace

from rowcall.comparison import history_files
from rowcall.comparison.baseline import fixed
from rowcall.comparison.history_files import History, Past, trend_of
from rowcall.comparison.model import Change, Standing, TrendPoint
from rowcall.comparison.records import Identities, Record
from rowcall.comparison.rows import can_be_recorded, compare_rows
from rowcall.errors import RowcallError
from rowcall.masking.fingerprints import Prints
from rowcall.run import Result, Run

GRAVITY = {"pass": 0, "warn": 1, "fail": 2, "error": 3}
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
    history: History, run: Run, prints: Mapping[str, Prints], keep_observed: bool
) -> tuple[dict[str, Standing], Advance]:
    _check_origin(history, run)
    identities = Identities(run.project)
    former = identities.former_ids({k: it.record for k, it in history.checks.items() if it.record})
    step = _Step(run, identities, datetime.datetime.now(datetime.timezone.utc), keep_observed)
    standings, checks = {}, {}
    for result in run.results:
        key = result.unique_id
        past = history.checks.get(former.get(key, key))
        partial = run.sampled or result.since is not None
        if result.status in ("fail", "warn", "error"):
            standing, checks[key] = step.failed(
                result, prints.get(key), past, partial, key in former
            )
        elif result.status == "pass" and past and not (partial or run.problem):
            standing, checks[key] = step.passed(result, past)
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
    identities: Identities
    now: datetime.datetime
    keep_observed: bool

    def passed(self, result: Result, past: Past) -> tuple[Standing, Past]:
        standing = Standing()
        if past.status != "pass":
            standing = replace(fixed(result, past.record or Record(), self.run), change="fixed")
        test = self.run.project.tests.get(result.unique_id)
        return standing, self._next(result, past, 0 if test and test.fails_on_any else None, None)

    def failed(
        self, result: Result, prints: Prints | None, past: Past | None, partial: bool, renamed: bool
    ) -> tuple[Standing, Past]:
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
        if prints is None:  # An error, a stale source or a unit test: there is only the status.
            standing = Standing("new" if graver or result.status == "error" else "known")
            changed = graver or (before.status == "error" != result.status)
        else:
            compared = functools.partial(
                compare_rows, record=before.record, partial=partial, renamed=renamed
            )
            standing = compared(prints)
            # Rows that cannot be told apart are never known, but are no news night after night.
            seeming = compared(replace(prints, ambiguous={})) if prints.ambiguous else standing
            changed = graver or seeming.state == "new"
            first = after.first_seen if prints.groups or not prints.whole else today
            dates = [
                before.dates.get(row, first or today) if state == "known" else today
                for row, state in zip(prints.rows, standing.row_states, strict=True)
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
        self, past: Past, result: Result, prints: Prints, dates: list[str], partial: bool
    ) -> Past:
        record = self.identities.record(result.unique_id, prints)
        seen = dict(zip(reversed(prints.rows), reversed(dates), strict=True))
        if not (partial and past.record):
            return replace(past, record=record, dates=seen)
        if record.checksum or past.record.checksum:
            return past
        # The rows outside the window are still there, for all that we know.
        rows = sorted((Counter(past.record.rows) | Counter(record.rows)).elements())
        return replace(past, record=replace(record, rows=rows), dates={**seen, **past.dates})

    def _next(self, result: Result, past: Past, count: int | None, observed: str | None) -> Past:
        # Reporting twice on one run makes one point.
        point = TrendPoint(
            self.run.finished_at or self.now.isoformat(), result.status, count, observed
        )
        # Later than what it replaces, even on a machine whose clock is behind.
        updated = max(self.now, past.updated + datetime.timedelta(microseconds=1))
        return Past(updated, result.status, trend=trend_of((*past.trend, point)))

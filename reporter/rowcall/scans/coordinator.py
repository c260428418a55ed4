"""Answers each test when dbt comes to it, having compiled and scanned for its whole group."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Set
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Protocol

from rowcall.dialects import Dialect
from rowcall.scans.board import Board, Job
from rowcall.scans.measures import Measure, as_it_is, measure_of, with_own_errors
from rowcall.scans.plan import Scan, plan
from rowcall.scans.request import Outcome, Sharing
from rowcall.scans.thresholds import threshold
from rowcall.scans.window import judges_rows_singly, within_window
from rowcall.sql.flatten import Flat, flatten
from rowcall.sql.shapes import ABOUT_COLUMNS
from rowcall.sql.tokens import Unrecognised, last_name
from rowcall.warehouse import Refusal, Rows

AFTER_A_FAULT = "Rowcall failed on it"


@dataclass(frozen=True)
class CompiledTest:
    sql: str
    objection: str | None
    """What in its settings, or in the project, rules out sharing."""
    warn_if: str
    error_if: str
    limit: int | None
    generic: str | None
    is_bespoke: bool
    """Its SQL is the project's own, where a package's has been run by many."""
    event_times: Mapping[str, str]
    """The `event_time` of the tables that it reads, by their lower-case names."""


@dataclass(frozen=True)
class Answer:
    failures: int
    should_warn: bool
    should_error: bool


class Engine(Protocol):
    dialect: Dialect

    def offline(self) -> AbstractContextManager[None]: ...
    def compile(self, unique_id: str) -> CompiledTest: ...
    def query(self, sql: str) -> Rows | Refusal: ...
    def pruning_columns(self, source: str) -> Set[str] | None: ...


class Coordinator:
    def __init__(
        self,
        engine: Engine,
        group_of: Mapping[str, Hashable],
        sharing: Sharing,
        outcome: Outcome,
        *,
        all_ready: bool,
    ) -> None:
        """The tests of a group become ready together; with `all_ready`, every group is."""
        self._engine, self._sharing, self._outcome = engine, sharing, outcome
        self._board, self._posting = Board(self._give_up), threading.Lock()
        self._pruning = cache(engine.pruning_columns)
        self._sql: dict[str, str] = {}
        self._judges: dict[str, Callable[[int], Answer]] = {}
        self._answers: dict[str, Answer] = {}
        self._billed: Counter[str] = Counter()
        groups: defaultdict[Hashable, list[str]] = defaultdict(list)
        self._group_of = group_of
        for test, group in self._group_of.items():
            groups[group].append(test)
        self._unposted = dict(groups)
        if all_ready:
            for test in group_of:
                self._post_group_of(test)

    def compiled(self, test: str) -> str | None:
        """Its SQL, or None where dbt has to compile it. Returns when its scan is over, too."""
        self._post_group_of(test)
        self._board.work_until_done(test)
        return self._sql.get(test)

    def answer(self, test: str) -> Answer | None:
        return self._answers.get(test)

    def add_cost(self, test: str, response: dict[str, Any]) -> None:
        """A scan's bytes stand with its first test, so that the run's total is right."""
        if test in self._billed:
            response["bytes_billed"] = response.get("bytes_billed", 0) + self._billed[test]

    def stop(self) -> None:
        self._board.stop()

    def _give_up(self, job: Job, error: Exception) -> None:
        self._outcome.note_fault(error)
        self._outcome.alone.update(dict.fromkeys(job.tests, AFTER_A_FAULT))

    def _post_group_of(self, test: str) -> None:
        with self._posting:
            if tests := self._unposted.pop(self._group_of[test], None):
                self._board.post(Job(tests, partial(self._prepare, sorted(tests)), len(tests)))

    def _prepare(self, tests: list[str]) -> Iterator[Job]:
        measures = {}
        with self._engine.offline():
            for test in tests:
                try:
                    measures[test] = self._measure(test)
                except Unrecognised as reason:
                    self._outcome.alone[test] = str(reason)
                except Exception as error:  # Our own fault must not become some test's verdict.
                    self._outcome.note_fault(error)
                    self._outcome.alone[test] = AFTER_A_FAULT
        scans = plan(measures, self._engine.dialect, self._pruning)
        return self._jobs(scans, "no other test reads the same rows")

    def _measure(self, test: str) -> Measure:
        compiled = self._engine.compile(test)
        self._sql[test] = compiled.sql
        about_columns = ABOUT_COLUMNS.fullmatch(compiled.generic or "")
        flat = None if about_columns else self._narrowed(test, compiled)
        if not self._sharing.enabled or compiled.objection:
            raise Unrecognised(compiled.objection or "--no-shared-scans was given")
        warns, fails = threshold(compiled.warn_if), threshold(compiled.error_if)
        if compiled.limit is not None and compiled.limit < 0:
            raise Unrecognised("its limit is negative")

        def judge(count: int) -> Answer:
            failures = count if compiled.limit is None else min(count, compiled.limit)
            return Answer(failures, warns(failures), fails(failures))

        self._judges[test] = judge
        if flat is None:
            return as_it_is(compiled.sql)
        measure = measure_of(flat, self._engine.dialect)
        if compiled.is_bespoke or flat.lookup:
            return with_own_errors(measure, self._sql[test])
        return measure

    def _narrowed(self, test: str, compiled: CompiledTest) -> Flat:
        dialect, since = self._engine.dialect, self._sharing.since
        flat = flatten(compiled.sql, dialect)
        event_time = compiled.event_times.get(last_name(flat.table).removeprefix("__dbt__cte__"))
        if not (since and event_time and judges_rows_singly(flat)):
            return flat
        sql = within_window(compiled.sql, flat, event_time, since)
        with suppress(Unrecognised):  # The window's subquery may hide a name that the test uses.
            flat = flatten(sql, dialect)
            self._sql[test], self._outcome.since[test] = sql, str(since)
        return flat

    def _jobs(self, scans: list[Scan], why_alone: str) -> Iterator[Job]:
        for scan in scans:
            if scan.saves_work:
                # Ahead of all compiling, so that the warehouse is never idle.
                yield Job(scan.tests, partial(self._scan, scan), 1e9 + len(scan.tests))
            else:
                self._outcome.alone.update(dict.fromkeys(scan.tests, why_alone))

    def _scan(self, scan: Scan) -> Iterator[Job]:
        found = self._engine.query(scan.sql)
        why_alone = "its shared scan ended in an error"
        if isinstance(found, Refusal) or not scan.is_answered_by(found.rows):
            if len(scan.tests) > 1:
                yield from self._jobs(scan.halves(), why_alone)
            else:
                self._outcome.alone.update(dict.fromkeys(scan.tests, why_alone))
            return
        self._outcome.scans.append(scan)
        if found.bytes_billed:
            self._billed[next(iter(scan.tests))] += found.bytes_billed
        recounts = {}
        for test, count in scan.counts(found.rows[0]).items():
            if count.rows_tested is not None:
                self._outcome.rows_tested[test] = count.rows_tested
            if count.exact or count.failures == 0:
                self._answers[test] = self._judges[test](count.failures)
            elif recount := scan.tests[test].recount:
                recounts[test] = recount
            else:
                self._outcome.alone[test] = "the scan found failures that only its own query counts"
        yield from self._jobs(plan(recounts, scan.dialect, self._pruning), why_alone)

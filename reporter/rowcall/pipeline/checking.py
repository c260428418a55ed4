"""The whole flow: a run, its evidence, the comparison, masks and the report."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from rowcall.comparison import baseline, folding, history, history_files
from rowcall.comparison.model import Standing
from rowcall.comparison.standings import combined
from rowcall.dbt.invocation import Progress
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.session import Session, open_session
from rowcall.delivery import alerts
from rowcall.errors import RowcallError, explaining
from rowcall.evidence.model import Evidence
from rowcall.masking.errors import fatal_error
from rowcall.masking.fingerprints import signature_of
from rowcall.pipeline.destinations import Finished, check_outputs, check_writable
from rowcall.pipeline.gate import Gate
from rowcall.pipeline.steps import fetch_rows, fingerprints, report_of, run_dbt, words_for
from rowcall.reporting.words import Words
from rowcall.run import Run
from rowcall.scans.request import window_in
from rowcall.settings import Settings


@dataclass(frozen=True)
class _Memory:
    baseline: baseline.Baseline | None
    history: history_files.History | None


def run_and_report(
    command: str,
    options: DbtOptions,
    settings: Settings,
    progress: Progress | None = None,
    explain: Callable[[str], None] | None = None,
) -> Finished:
    """`command` is `test` or `build`."""
    words, routes = words_for(options, settings), alerts.routes_of(options)
    with _alerting_on_error(routes, words):
        memory = _prepare(settings)
        with open_session(options, settings.dbt) as session:
            gate = Gate(memory.baseline or {}, session.project_under_way, settings)
            stops = command == "build" or options.fails_fast
            lets_pass = gate.lets_pass if stops and memory.baseline else None
            run = run_dbt(command, session, settings, progress, explain, lets_pass)
            return _finish(run, session, settings, words, memory, routes, gate.evidence)


def report_finished(
    options: DbtOptions, settings: Settings, log: Iterable[bytes] | None
) -> Finished:
    from rowcall.dbt import finished

    words, routes = words_for(options, settings), alerts.routes_of(options)
    with _alerting_on_error(routes, words):
        memory = _prepare(settings)
        with open_session(options, settings.dbt) as session:
            if log is None:
                run = finished.from_artifacts(session, settings.freshness)
            else:
                run = finished.from_log(session, log, settings.rows > 0 or settings.compares)
            run = _with_windows(run)
            return _finish(run, session, settings, words, memory, routes, {})


def _finish(
    run: Run,
    session: Session,
    settings: Settings,
    words: Words,
    memory: _Memory,
    routes: alerts.Routes,
    fetched: Mapping[str, Evidence],
) -> Finished:
    suspects = folding.suspects_of(run)
    lacking = tuple(it for it in run.results if it.unique_id not in fetched)
    evidence = {**fetched, **fetch_rows(replace(run, results=lacking), session, settings, suspects)}
    prints = fingerprints(run, evidence) if settings.compares else {}
    by_baseline, advance = None, None
    by_history: dict[str, Standing] = {}
    if memory.baseline is not None:
        by_baseline = baseline.compare(memory.baseline, run, prints)
        run = baseline.with_problem(run, by_baseline)
    if memory.history is not None:
        by_history, advance = history.compare(
            memory.history, run, prints, keep_observed=settings.rows > 0
        )
    signatures = {
        key: signature_of(result, evidence[key], run.project)
        for key, result in folding.involved(run, suspects).items()
        if key in evidence and len(evidence[key].rows) <= folding.MOST_ROWS_FOLDED
    }
    standings = folding.fold(run, suspects, signatures, combined(by_baseline, by_history))
    return Finished(report_of(run, evidence, standings, words, settings), routes, advance)


def _with_windows(run: Run) -> Run:
    """Of an earlier run's --since, only the SQL that it wrote is left."""
    results = (replace(it, since=it.since or window_in(it.sql or "")) for it in run.results)
    return replace(run, results=tuple(results))


@contextlib.contextmanager
def _alerting_on_error(routes: alerts.Routes, words: Words) -> Iterator[None]:
    """A nightly job that cannot run must not look like one that found nothing."""
    try:
        with explaining():
            yield
    except RowcallError as error:
        cause = fatal_error(str(error))
        said = "\n".join([cause, *alerts.send_error(cause, routes, words)])
        raise RowcallError(said) from error.__cause__  # `error` itself is not masked.


def _prepare(settings: Settings) -> _Memory:
    """A wrong name or a damaged file is better refused now than after an hour of tests."""
    check_outputs(settings)
    if settings.history:
        check_writable(settings.history / history_files.NAMES, "--history a writable folder")
    return _Memory(
        baseline.read(settings.baseline) if settings.baseline else None,
        history_files.read(settings.history) if settings.history else None,
    )

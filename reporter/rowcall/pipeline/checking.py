"""The whole flow: a run, its evidence, the comparison, masks and the report."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from rowcall.comparison import baseline, folding, history_files
from rowcall.dbt.invocation import Progress
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.session import Session, open_session
from rowcall.delivery import alerts
from rowcall.errors import RowcallError, explaining
from rowcall.evidence.model import Evidence
from rowcall.identity.signatures import signature_of
from rowcall.masking.errors import fatal_error
from rowcall.pipeline.comparing import Memory
from rowcall.pipeline.destinations import Finished, check_outputs, check_writable
from rowcall.pipeline.gate import Gate
from rowcall.pipeline.steps import fetch_rows, report_of, run_dbt, surroundings_of, words_for
from rowcall.reporting.words import Words
from rowcall.run import Run
from rowcall.scans.request import window_in
from rowcall.settings import Settings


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
            gate = Gate(memory, session.project_under_way, settings)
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
    memory: Memory,
    routes: alerts.Routes,
    fetched: Mapping[str, Evidence],
) -> Finished:
    around, suspects = surroundings_of(run, session), folding.suspects_of(run)
    involved = folding.involved(run, suspects)
    lacking = replace(run, results=tuple(r for r in run.results if r.unique_id not in fetched))
    evidence = {
        **fetched,
        **fetch_rows(lacking, around, settings, memory.recorded(run.project), involved),
    }
    compared = memory.compare(run, evidence, around, keep_observed=settings.rows > 0)
    signatures = {
        key: signature_of(run.project.tests[key], evidence[key])
        for key in involved
        if key in evidence and len(evidence[key].rows) <= folding.MOST_ROWS_FOLDED
    }
    standings = folding.fold(run, suspects, signatures, compared.standings)
    report = report_of(compared.run, evidence, standings, around.classifier, words, settings)
    return Finished(report, routes, compared.advance)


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


def _prepare(settings: Settings) -> Memory:
    """A wrong name or a damaged file is better refused now than after an hour of tests."""
    check_outputs(settings)
    if settings.history:
        check_writable(settings.history / history_files.NAMES, "--history a writable folder")
    return Memory(
        baseline.read(settings.baseline) if settings.baseline else None,
        history_files.read(settings.history) if settings.history else None,
    )

"""Recording today's failing rows as known."""

from dataclasses import replace
from functools import partial

from rowcall.comparison import baseline
from rowcall.comparison.standings import combined
from rowcall.dbt.invocation import Progress
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.session import open_session
from rowcall.errors import RowcallError
from rowcall.pipeline.comparing import Memory, failures_of, inquire
from rowcall.pipeline.destinations import check_outputs, check_writable
from rowcall.pipeline.steps import fetch_rows, report_of, run_dbt, surroundings_of, words_for
from rowcall.reporting.model import Report
from rowcall.settings import Settings

NARROWING = ("--select", "--exclude", "--selector", "--resource-type", "--exclude-resource-type")


def accept(options: DbtOptions, settings: Settings, progress: Progress | None = None) -> Report:
    """Records the failing rows in `settings.baseline`, and reports against the new file."""
    path, words = settings.baseline, words_for(options, settings)
    if path is None or settings.since or settings.history:
        raise RowcallError("accept takes a baseline, and neither --since nor --history.")
    check_outputs(settings)
    check_writable(path, "--baseline a file in a writable folder")
    before = baseline.read(path) if path.exists() and path.stat().st_size else {}
    with open_session(options, settings.dbt) as session:
        run = run_dbt("test", session, settings, progress)
        if run.problem or not run.results:
            why = words.remark(run.problem) if run.problem else words.say("remarks.nothing_ran")
            raise RowcallError(f"nothing was accepted. {why}")
        around = surroundings_of(run, session)
        evidence = fetch_rows(run, around, settings, Memory(before).recorded(run.project))
        failures = failures_of(run, evidence, around)
        after = baseline.accepting(before, run, failures, not any(map(options.value, NARROWING)))
        baseline.write(path, after)
        standings = combined(baseline.compare(after, run, failures, partial(inquire, around)), {})
        report = report_of(run, evidence, standings, around.classifier, words, settings)
    rows = words.say("counts.rows", count=sum(record.size for record in after.values()))
    difference = baseline.difference(before, after, failures, run.project)
    notes = [
        words.say("accept.recorded", path=str(path), count=len(after), rows=rows),
        words.say("accept.difference", added=difference.added, removed=difference.removed),
    ]
    if refused := [it.name for it in report.checks if it.needs_attention and not it.accepted]:
        notes.append(f"{words.say('accept.refused')} {words.say('report.comma').join(refused)}")
    return replace(report, notes=(*report.notes, *notes))

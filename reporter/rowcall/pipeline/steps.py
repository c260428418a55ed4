"""The steps that checking and accepting have in common."""

import contextlib
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from rowcall.comparison import folding
from rowcall.comparison.model import Standing
from rowcall.dbt.invocation import Progress
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.positions import Positions
from rowcall.dbt.session import Session
from rowcall.errors import RowcallError
from rowcall.evidence.checksums import with_checksums
from rowcall.evidence.model import Evidence
from rowcall.masking.apply import mask
from rowcall.masking.fingerprints import Prints, prints_of
from rowcall.masking.messages import masked_plan
from rowcall.render import LISTS_EVERY_ROW
from rowcall.reporting.assemble import assemble
from rowcall.reporting.model import Report
from rowcall.reporting.words import Words, words_in
from rowcall.run import Result, Run
from rowcall.scans.request import LetsPass, Sharing, window_start
from rowcall.settings import MOST_ROWS, Settings
from rowcall.warehouse import Warehouse


def words_for(options: DbtOptions, settings: Settings) -> Words:
    language = settings.lang
    with contextlib.suppress(RowcallError):  # A log can be reported on without its project.
        language = language or options.var("rowcall_lang")
    return words_in(str(language or "en"))


def run_dbt(
    command: str,
    session: Session,
    settings: Settings,
    progress: Progress | None,
    explain: Callable[[str], None] | None = None,
    lets_pass: LetsPass | None = None,
) -> Run:
    plans: list[str] = []
    keep_plan = plans.append if explain else None
    sharing = Sharing(settings.shared_scans, window_start(settings.since), keep_plan, lets_pass)
    started = time.monotonic()
    # Freshness goes first, so that the artifacts left behind are those of the tests.
    sources = session.check_freshness(progress) if settings.freshness else ()
    run = session.run(command, progress, sharing)
    if explain:
        explain("".join(plans) if settings.unmask else masked_plan("".join(plans), run))
    return replace(run, results=(*sources, *run.results), seconds=time.monotonic() - started)


def fetch_rows(
    run: Run, warehouse: Warehouse, settings: Settings, suspects: folding.Suspects
) -> dict[str, Evidence]:
    failed = [result for result in run.results if result.has_failing_rows]
    if not failed:
        return {}
    from rowcall.evidence.fetch import fetch_evidence

    if settings.compares:
        evidence = fetch_evidence(run, warehouse, MOST_ROWS, telling_apart=True)
        return with_checksums(evidence, warehouse, run.project.dialect)
    kept, most = _rows_kept(settings), folding.MOST_ROWS_FOLDED
    involved = folding.involved(run, suspects)
    if not involved or not 0 < kept < most:
        return fetch_evidence(run, warehouse, kept)
    # Folding needs every row of the tests involved. Small failures go along, to save a round.
    batches: dict[int, list[Result]] = {most: [], kept: []}
    for result in failed:
        worthwhile = (result.failures or 0) <= (most if result.unique_id in involved else kept)
        batches[most if worthwhile else kept].append(result)
    return {
        key: evidence
        for limit, results in batches.items()
        for key, evidence in fetch_evidence(
            replace(run, results=tuple(results)), warehouse, limit
        ).items()
    }


def fingerprints(run: Run, evidence: Mapping[str, Evidence]) -> dict[str, Prints]:
    failed = (result for result in run.results if result.has_failing_rows)
    return {it.unique_id: prints_of(it, evidence.get(it.unique_id), run.project) for it in failed}


def report_of(
    run: Run,
    evidence: Mapping[str, Evidence],
    standings: Mapping[str, Standing],
    words: Words,
    settings: Settings,
) -> Report:
    """Only the rows that some format will list are kept, and so masked: the new ones first."""
    kept, listed = _rows_kept(settings), {}
    for key, it in evidence.items():
        order = standings.get(key, Standing()).order or range(len(it.rows))
        listed[key] = it.to_show(order[:kept])
    if not settings.unmask:
        run, listed = mask(run, listed)
    return assemble(run, listed, standings, words, Positions(run.project).of, settings)


def _rows_kept(settings: Settings) -> int:
    wants_all = any(path.suffix.lower() in LISTS_EVERY_ROW for path in settings.out)
    return MOST_ROWS if wants_all and settings.rows else settings.rows

"""The steps that checking and accepting have in common."""

import contextlib
import time
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from functools import partial

from rowcall.comparison import folding
from rowcall.comparison.model import Standing
from rowcall.comparison.tests import is_partial
from rowcall.dbt.invocation import Progress
from rowcall.dbt.options import DbtOptions
from rowcall.dbt.positions import Positions
from rowcall.dbt.session import Session
from rowcall.errors import RowcallError
from rowcall.evidence.model import Evidence, Recorded
from rowcall.evidence.surroundings import Surroundings
from rowcall.identity.model import private_key
from rowcall.identity.spelling import digest
from rowcall.lineage.graph import ColumnGraph
from rowcall.masking.apply import holds_personal, mask
from rowcall.masking.messages import masked_plan
from rowcall.render import LISTS_EVERY_ROW
from rowcall.reporting.assemble import assemble
from rowcall.reporting.model import Report
from rowcall.reporting.words import Words, words_in
from rowcall.run import Result, Run
from rowcall.scans.request import LetsPass, Sharing, window_start
from rowcall.sensitivity.classifier import Classifier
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


def surroundings_of(run: Run, warehouse: Warehouse) -> Surroundings:
    graph = ColumnGraph(run.project, warehouse)
    classifier = Classifier(run.project, graph)
    whole = (result for result in run.results if not is_partial(result, run))
    return Surroundings(
        run.project,
        warehouse,
        graph,
        classifier,
        partial(holds_personal, classifier),
        {result.unique_id: result.status for result in whole},
        digest(*private_key(), "traces") if private_key() else "",
    )


def fetch_rows(
    run: Run,
    around: Surroundings,
    settings: Settings,
    recorded: Mapping[str, Recorded] | None,
    involved: Container[str] = (),
) -> dict[str, Evidence]:
    """Comparing takes every row, and so does folding those that are `involved` in it."""
    failed = [result for result in run.results if result.has_failing_rows]
    if not failed:
        return {}
    from rowcall.evidence.fetch import fetch_evidence

    kept = MOST_ROWS if recorded is not None else _rows_kept(settings)

    def limit(result: Result) -> int:
        folds = result.unique_id in involved and (result.failures or 0) <= folding.MOST_ROWS_FOLDED
        return max(kept, folding.MOST_ROWS_FOLDED) if kept and folds else kept

    return fetch_evidence([(result, limit(result)) for result in failed], around, recorded)


def report_of(
    run: Run,
    evidence: Mapping[str, Evidence],
    standings: Mapping[str, Standing],
    classifier: Classifier,
    words: Words,
    settings: Settings,
) -> Report:
    """Only the rows that some format will list are kept, and so masked: the new ones first."""
    kept, listed = _rows_kept(settings), {}
    for key, it in evidence.items():
        order = standings.get(key, Standing()).order or range(len(it.rows))
        listed[key] = it.to_show(order[:kept])
    if not settings.unmask:
        run, listed = mask(run, listed, classifier)
    return assemble(run, listed, standings, words, Positions(run.project).of, settings)


def _rows_kept(settings: Settings) -> int:
    wants_all = any(path.suffix.lower() in LISTS_EVERY_ROW for path in settings.out)
    return MOST_ROWS if wants_all and settings.rows else settings.rows

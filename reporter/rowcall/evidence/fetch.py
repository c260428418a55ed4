"""Fetching the evidence for all failed tests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rowcall.analysis.analyse import analyse
from rowcall.analysis.model import Analysis, Grain
from rowcall.analysis.single_table import FlatSelector
from rowcall.errors import explained
from rowcall.evidence.as_written import own_rows
from rowcall.evidence.asking import Steps, answered
from rowcall.evidence.model import Evidence, Recorded
from rowcall.evidence.request import Request
from rowcall.evidence.rewritten import Rewritten
from rowcall.evidence.shortlists import shortlisted
from rowcall.evidence.surroundings import Surroundings
from rowcall.run import Result


def fetch_evidence(
    limits: Sequence[tuple[Result, int]],
    around: Surroundings,
    recorded: Mapping[str, Recorded] | None = None,
) -> dict[str, Evidence]:
    """At most so many rows for each failed test. With 0, nothing is asked.

    `recorded` is given for a comparison, which also needs whatever tells records apart.
    """
    analyses = analyses_of([result for result, limit in limits if limit], around)
    analyses |= {
        result.unique_id: analyse(result, around.project, lambda table: None)
        for result, limit in limits
        if not limit
    }
    requests = [
        Request(
            result,
            analyses[result.unique_id],
            around,
            limit,
            None if recorded is None else recorded.get(result.unique_id, Recorded()),
        )
        for result, limit in limits
    ]
    narrowed = {}
    if around.dialect.has_ctid:
        flats = ((request.result, request.analysis.flat) for request in requests if request.limit)
        narrowed = shortlisted(
            ((result, flat) for result, flat in flats if flat), around.warehouse, around.dialect
        )
    work = {}
    for request in requests:
        flat = narrowed.get(request.result.unique_id)
        work[request.result.unique_id] = _steps(
            request, FlatSelector(flat, around.dialect) if flat else None
        )
    found, billed = answered(work, around.warehouse)
    return {key: replace(found[key], bytes_billed=billed[key] or None) for key in work}


def analyses_of(results: Sequence[Result], around: Surroundings) -> dict[str, Analysis]:
    project, graph = around.project, around.graph
    tests = (project.tests.get(result.unique_id) for result in results)
    graph.load({parent for test in tests if test for parent in test.parents})
    return {
        result.unique_id: analyse(result, project, lambda table: graph.fields(table.unique_id))
        for result in results
    }


def _steps(request: Request, narrowed: FlatSelector | None) -> Steps[Evidence]:
    if request.analysis.selector is None:
        return (yield from own_rows(request))
    try:
        evidence = yield from Rewritten(request, narrowed).evidence()
    except Exception as error:  # A fault of ours must cost no check its rows.
        evidence = Evidence(request.analysis.sql, "results", error=explained(error))
    if evidence and not evidence.error:
        return evidence
    unproven = Analysis(request.analysis.sql, Grain.UNKNOWN, refusal="unreadable")
    own = yield from own_rows(replace(request, analysis=unproven))
    if evidence is None:
        return own
    return replace(own, error=evidence.error) if own.columns else evidence

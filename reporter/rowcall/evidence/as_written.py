"""The evidence of a test whose query is run as it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rowcall.analysis.model import Grain
from rowcall.analysis.roles import Role, roles_in_library_result
from rowcall.analysis.single_table import limits_in_arguments
from rowcall.evidence import first_format, groups, keys, traces
from rowcall.evidence.asking import Steps
from rowcall.evidence.model import Column, Evidence, Scheme
from rowcall.evidence.request import Request
from rowcall.run import Remark
from rowcall.sensitivity.names import Sensitivity
from rowcall.sql.clauses import common_tables
from rowcall.sql.tokens import pieces_of
from rowcall.warehouse import Refusal

# How our comparison of two tables by key ends its rows, and the CTE that has the compared columns.
CELL_DIFF, UNMATCHED = ("problem", "column_name", "observed", "expected"), "rowcall_unmatched"


def own_rows(request: Request) -> Steps[Evidence]:
    analysis, test = request.analysis, request.test
    evidence = Evidence(analysis.sql, "results", count=request.known_count)
    if not request.limit:
        return evidence
    naming = (yield from groups.naming_of(request)) if request.recorded else None
    home = groups.home_of(naming, request) if naming else None
    added = home.expressions(request.around) if home else []
    fetched = yield from request.first_rows(analysis.sql, added=added)
    if isinstance(fetched, Refusal):
        return replace(evidence, error=fetched.message)
    evidence = replace(
        evidence,
        columns=_columns(request, fetched.names),
        rows=fetched.rows,
        count=fetched.count,
        is_aggregate=analysis.grain is Grain.GROUP,
        is_outdated=fetched.is_outdated,
        remarks=(Remark("data_changed"),) * fetched.is_outdated,
    )
    if test.uses_library and fetched.names[-len(CELL_DIFF) :] == CELL_DIFF:
        evidence = _as_cell_diff(evidence, request)
    elif evidence.is_aggregate and "column_name" not in fetched.names:
        for position in evidence.having(Role.OBSERVED)[:1]:
            is_count = fetched.names[position] == "n_records"
            limits = (None, 0) if is_count else limits_in_arguments(test)
            evidence = replace(evidence, limits=(position, *limits))
    if request.recorded is None:
        return evidence
    columns, named = evidence.columns, evidence.having(Role.GROUP)
    today = Scheme((home.naming,) if home else (), request.masks(columns))
    identity = request.identity_by_groups(today, columns, evidence.rows, named)
    if not evidence.is_whole and None not in identity.layouts:
        checksum = yield from traces.checksum(request, analysis.sql, evidence, named)
        identity = replace(identity, checksum=checksum)
    schemes = dict.fromkeys([today, *request.recorded.schemes])
    evidence = replace(
        evidence, identities=tuple(replace(identity, scheme=each) for each in schemes)
    )
    if request.recorded.first_format:
        evidence = replace(
            evidence, first_format=(yield from first_format.of_own_rows(request, evidence))
        )
    return (yield from traces.with_home(evidence, home, fetched, request))


def _columns(request: Request, names: Sequence[str]) -> tuple[Column, ...]:
    analysis, test = request.analysis, request.test
    roles = [Role.GROUP if analysis.grain is Grain.ITSELF else Role.CONTEXT] * len(names)
    if analysis.grain is Grain.GROUP:
        roles = roles_in_library_result(test, names)
    levels = request.around.classifier.results(test.unique_id, analysis.sql, names)
    unnamed = _only_by_star(request, names) if analysis.grain is Grain.UNKNOWN else set()
    judged = (Role.OBSERVED, Role.EXPECTED, Role.PROBLEM, Role.CONTEXT)
    return tuple(
        Column(
            name,
            role,
            level,
            name not in unnamed,
            role in judged and name not in unnamed,
            f"#{position}",
        )
        for position, (name, role, level) in enumerate(zip(names, roles, levels, strict=True))
    )


def _only_by_star(request: Request, names: Sequence[str]) -> set[str]:
    """The columns of its tables that the query never names, apart from their keys."""
    around, text = request.around, request.analysis.sql.lower()
    words, unnamed, likely_keys = set(re.findall(r"\w+", text)), set[str](), set[str]()
    for table in filter(None, map(around.project.tables.get, request.test.parents)):
        real = [found.name for found in around.graph.fields(table.unique_id) or ()]
        unnamed |= {name for name in real if not words.issuperset(re.findall(r"\w+", name.lower()))}
        for candidate in keys.candidates(table, real, around.project)[:1]:
            likely_keys.update(candidate.columns)
    unnamed -= likely_keys
    return set() if unnamed.issuperset(names) or not likely_keys else unnamed


def _as_cell_diff(evidence: Evidence, request: Request) -> Evidence:
    """Each row holds the two values of the column that it names."""
    subject = len(evidence.columns) - 3
    levels = _compared_levels({row[subject] for row in evidence.rows}, request)
    columns = [
        replace(
            column,
            sensitivity=Sensitivity.ORDINARY,
            by_subject=levels if position > subject else None,
        )
        if position >= subject - 1
        else column
        for position, column in enumerate(evidence.columns)
    ]
    return replace(evidence, columns=tuple(columns), subject=subject)


def _compared_levels(subjects: set[object], request: Request) -> Mapping[str, Sensitivity]:
    sql, dialect = request.analysis.sql, request.around.dialect
    names = sorted(str(subject) for subject in subjects if subject is not None)
    _, main = common_tables(pieces_of(sql, dialect))
    listed = ", ".join(map(dialect.quoted, names))
    query = f"{sql[: main[0].start]} select {listed} from {UNMATCHED}"
    levels = (
        request.around.classifier.results(request.test.unique_id, query, names) if names else []
    )
    return {str(None): Sensitivity.ORDINARY, **dict(zip(names, levels, strict=True))}

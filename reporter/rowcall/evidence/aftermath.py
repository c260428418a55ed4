"""What has become of recorded rows that no longer fail: are their records still there?"""

from collections.abc import Sequence, Set

from rowcall.analysis.model import Analysis, Output
from rowcall.evidence import groups, keys, queries
from rowcall.evidence.asking import Steps, answered, number_in
from rowcall.evidence.fetch import analyses_of
from rowcall.evidence.model import Aftermath, Inquiry, Naming, TableNow
from rowcall.evidence.surroundings import Surroundings
from rowcall.evidence.traces import Home, size_query
from rowcall.warehouse import Field, Rows

# BigQuery takes 1 MB of text.
MAX_HASHES_A_QUERY = 50_000


def aftermaths(inquiries: Sequence[Inquiry], around: Surroundings) -> list[Aftermath]:
    analyses = analyses_of([inquiry.result for inquiry in inquiries], around)
    work = {
        str(number): _aftermath(inquiry, analyses[inquiry.result.unique_id], around)
        for number, inquiry in enumerate(inquiries)
    }
    found, billed = answered(work, around.warehouse)
    return [Aftermath(*found[key], billed[key]) for key in work]


def _aftermath(
    inquiry: Inquiry, analysis: Analysis, around: Surroundings
) -> Steps[tuple[tuple[TableNow, ...], int | None]]:
    read = analysis.sources or tuple(filter(None, [analysis.home]))
    namings = inquiry.namings
    if namings is None:
        namings = tuple(Naming(source.table.unique_id) for source in read)
    relations = {source.table.unique_id: source.relation for source in read}
    homes = [_home(naming, relations.get(naming.table), around) for naming in namings]
    # A test can pass with bad rows: under a threshold of dbt's, or in `having count(*) > 5`.
    test = around.project.tests.get(inquiry.result.unique_id)
    has_threshold = not (test is None or test.fails_on_any) or not analysis.keeps_number
    counting = (
        [_failing_rows(analysis)] if inquiry.result.status == "pass" and has_threshold else []
    )
    sizes = [size_query(home.relation, analysis.ctes) for home in homes]
    searched, ctes = homes, analysis.ctes
    if len(homes) == 1 and (grouped := groups.home_to_search(namings[0], analysis.groups)):
        searched, ctes = [grouped], ""
    searches = [
        _searches(home, inquiry.hashes[number] if inquiry.hashes else set(), ctes, around)
        for number, home in enumerate(searched)
    ]
    yield [*counting, *sizes, *(query for own in searches for query in own)]  # All in one round.
    tables = []
    for home, size, own in zip(homes, sizes, searches, strict=True):
        counted, *answers = yield [size, *own]
        found = [answer for answer in answers if isinstance(answer, Rows)]
        present = frozenset(str(row[0]) for answer in found for row in answer.rows)
        table = around.project.tables.get(home.naming.table)
        rows = number_in(counted) if len(found) == len(answers) else None
        tables.append(TableNow(table.name if table else home.naming.table, rows, present))
    return tuple(tables), number_in((yield counting)[0]) if counting else 0


def _home(naming: Naming, relation: str | None, around: Surroundings) -> Home:
    table = around.project.tables.get(naming.table)
    real = around.graph.fields(naming.table) if table else None
    fields = {found.name: found for found in real or ()}

    def typed(names: Sequence[str]) -> list[queries.Typed]:
        # A column that is gone makes the query fail, and nothing is then claimed.
        spelled = [(keys.real_names([name], list(fields)) or [name])[0] for name in names]
        return [
            (around.dialect.identifier(name), fields.get(name, Field(name))) for name in spelled
        ]

    others = (naming.steady or ())[len(naming.key) :]
    return Home(
        naming, relation or (table and table.relation) or "", typed(naming.key), typed(others)
    )


def _searches(home: Home, hashes: Set[str], ctes: str, around: Surroundings) -> list[str]:
    every = "\nunion all\n".join(
        f"select {text} as trace from {home.relation}" for text in home.hashes(around)
    )
    listed = [f"'{trace}'" for trace in sorted(hashes)] if every else []
    return [
        f"{ctes}select distinct trace from (\n{every}\n) as traces\n"
        f"where trace in ({', '.join(listed[start : start + MAX_HASHES_A_QUERY])})"
        for start in range(0, len(listed), MAX_HASHES_A_QUERY)
    ]


def _failing_rows(analysis: Analysis) -> str:
    outputs: Sequence[Output] = analysis.outputs or [analysis.placeholder]
    return queries.count_of(analysis.selector.sql(outputs) if analysis.selector else analysis.sql)

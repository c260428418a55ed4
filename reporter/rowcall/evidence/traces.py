"""What is stored to find a failing row's records again, and so to tell fixed from deleted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rowcall.analysis.model import Grain
from rowcall.evidence import queries
from rowcall.evidence.asking import Steps, number_in
from rowcall.evidence.model import NO_HASH, NO_RECORD, SHARED, Evidence, Layout, Naming, is_sure
from rowcall.evidence.naming import ABSENT, Namer
from rowcall.evidence.plan import Plan
from rowcall.evidence.queries import Typed
from rowcall.evidence.request import Fetched, Request
from rowcall.evidence.surroundings import Surroundings
from rowcall.warehouse import Field


@dataclass(frozen=True)
class Home:
    """A table that failing rows come from, and their columns that lead back to it."""

    naming: Naming
    relation: str
    key: Sequence[Typed]
    others: Sequence[Typed] = ()
    """For a row whose key is NULL."""

    def hashes(self, around: Surroundings) -> list[str]:
        parts = {"key": self.key, "others": self.others}
        found = (
            queries.trace_of(columns, around.private_salt + name, around.dialect)
            for name, columns in parts.items()
        )
        return list(filter(None, found))

    def expressions(self, around: Surroundings) -> list[str]:
        """One that gives each row's hash."""
        hashes = self.hashes(around)
        if len(hashes) < 2:
            return hashes or [f"'{NO_HASH}'"]
        has_key = " and ".join(f"{column} is not null" for column, _ in self.key)
        return [f"case when {has_key} then {hashes[0]} else {hashes[1]} end"]


def home_in(namer: Namer, naming: Naming, plan: Plan) -> Home:
    def typed(columns: Sequence[str]) -> list[Typed]:
        positions = namer.positions(columns, plan)
        pairs = zip(positions, columns, strict=True)
        return [(plan.outputs[position].name, namer.field(name)) for position, name in pairs]

    others = (naming.steady or ())[len(naming.key) :]
    return Home(naming, namer.source.relation, typed(naming.key), typed(others))


def with_home(
    evidence: Evidence, home: Home | None, fetched: Fetched, request: Request
) -> Steps[Evidence]:
    if home is None:
        return evidence
    if request.analysis.grain is not Grain.GROUP:
        sizes = yield from _sizes([home], request)
        return replace(evidence, traces=[NO_HASH] * len(evidence.rows), table_sizes=sizes)
    # An aggregate can be mended by deleting rows, so only a group that is all gone counts.
    is_named = None not in evidence.identities[0].layouts
    hashes = (str(trace) if is_named else NO_HASH for (trace,) in fetched.added)
    return replace(evidence, traces=[trace.replace(NO_HASH, NO_RECORD) for trace in hashes])


def with_records(
    evidence: Evidence,
    homes: Sequence[Home],
    by_source: Sequence[Sequence[Layout]],
    fetched: Fetched,
    request: Request,
) -> Steps[Evidence]:
    words = []
    for number, (home, layouts) in enumerate(zip(homes, by_source, strict=True)):
        # Deleting a copy is how a duplicate is mended, and the key is then still there.
        width = None if request.analysis.finds_duplicates else len(home.key)
        hashes = (str(added[number]) for added in fetched.added)
        words.append(
            [
                _word(trace, layout, bool(home.key), width)
                for trace, layout in zip(hashes, layouts, strict=True)
            ]
        )
    traces = list(map(" ".join, zip(*words, strict=True)))
    needs_size = not evidence.is_whole or not all(map(is_sure, traces))
    sizes = (yield from _sizes(homes, request)) if needs_size else ()
    return replace(evidence, traces=traces, table_sizes=sizes)


def checksum(
    request: Request,
    sql: str,
    evidence: Evidence,
    naming: Sequence[int],
    fields: Mapping[int, Field] | None = None,
) -> Steps[str | None]:
    """Over what a fingerprint would hold of each row."""
    dialect, columns = request.around.dialect, evidence.columns
    compared = [position for position, column in enumerate(columns) if column.compared]
    texts: list[str] = []
    for position in sorted({*naming, *compared}, key=lambda position: columns[position].label):
        column = columns[position]
        real = (fields or {}).get(position, Field(column.name))
        text = queries.steady_text(dialect.quoted(column.name), real, dialect)
        is_masked = not request.around.private_salt and position not in naming
        if is_masked and (
            column.by_subject or request.is_personal(column, position, evidence.rows)
        ):
            text = queries.shape_of(text, dialect)
        texts.append(f"{text} as rowcall_{len(texts)}")
    return (
        yield from request.checksum(f"select {', '.join(texts) or 1} from (\n{sql}\n) as failing")
    )


def _word(trace: str, layout: Layout, has_key: bool, key_width: int | None) -> str:
    if layout is ABSENT:
        return NO_RECORD
    if layout is None or trace == NO_HASH:
        return NO_HASH
    return trace if has_key and key_width in (None, len(layout)) else SHARED + trace


def _sizes(homes: Sequence[Home], request: Request) -> Steps[tuple[int | None, ...]]:
    answers = yield [size_query(home.relation, request.analysis.ctes) for home in homes]
    return tuple(map(number_in, answers))


def size_query(relation: str, ctes: str) -> str:
    return f"{ctes}select count(*) as n from {relation}"

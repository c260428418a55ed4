"""Names the groups that fail a test, and leads back to the table that they are groups of."""

from collections.abc import Mapping, Sequence

from rowcall.analysis.model import GroupKey, Groups
from rowcall.evidence import keys
from rowcall.evidence.asking import Steps
from rowcall.evidence.model import Naming
from rowcall.evidence.naming import Namer
from rowcall.evidence.request import Request
from rowcall.evidence.traces import Home
from rowcall.sql.carrying import Term
from rowcall.warehouse import Field


def naming_of(request: Request) -> Steps[Naming | None]:
    """Beside a table's proven key, its other columns are in GROUP BY only to be listed."""
    analysis, around = request.analysis, request.around
    if analysis.home is None:
        return None
    every = analysis.groups.keys if analysis.groups else ()
    listed: set[str] = set()
    for source in {key.source.origin: key.source for key in every if key.source}.values():
        own = {key.column: key for key in every if key.source == source}
        real = [found.name for found in source.fields or ()]
        for candidate in keys.candidates(source.table, real, around.project):
            if set(candidate.columns) < set(own):
                namer = Namer(source, analysis, request.test, around, set())
                if (yield from namer.is_unique(candidate.columns)):
                    rest = (key for name, key in own.items() if name not in candidate.columns)
                    listed.update(key.label for key in rest if not key.is_judged)
                    break
    labels = tuple(key.label for key in every if key.label not in listed)
    return Naming(analysis.home.table.unique_id, labels)


def left_out(naming: Naming | None, groups: Groups | None) -> set[Term]:
    if not (naming and groups and _named(naming, groups)):
        return set()
    return {key.term for key in groups.keys if key.label not in naming.key}


def home_of(naming: Naming, request: Request, names: Mapping[Term, str] | None = None) -> Home:
    """`names` are those of the fetched columns, unless the query is run as it is."""
    home, groups = request.analysis.home, request.analysis.groups
    assert home
    typed = [
        (names[key.term] if names else key.term.name, _field(key)) for key in _named(naming, groups)
    ]
    return Home(naming, home.relation, typed)


def home_to_search(naming: Naming, groups: Groups | None) -> Home | None:
    """Every group that there is now, whatever the test's WHERE makes of it."""
    if not (groups and (found := _named(naming, groups))):
        return None
    named = {f"rowcall_{position}": key for position, key in enumerate(found)}
    listed = ", ".join(f"{key.term.text} as {name}" for name, key in named.items())
    rows = f"({groups.ctes}select {listed} from {groups.rows}) as grouped"
    return Home(naming, rows, [(name, _field(key)) for name, key in named.items()])


def _named(naming: Naming, groups: Groups | None) -> Sequence[GroupKey]:
    """None of them where the test has since been grouped by something else."""
    by_label = {key.label: key for key in (groups.keys if groups else ())}
    return [by_label[label] for label in naming.key] if by_label.keys() >= {*naming.key} else []


def _field(key: GroupKey) -> Field:
    fields = key.source.fields if key.source else None
    return next((real for real in fields or () if real.name == key.column), Field(key.label))

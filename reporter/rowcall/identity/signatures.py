"""What a test failed on, to lay beside another test's. It is never stored."""

from dataclasses import dataclass

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Evidence
from rowcall.identity.spelling import NULL, digests, spelled
from rowcall.project import Test


@dataclass(frozen=True)
class Signature:
    key: tuple[str, ...]
    tested: tuple[str, ...]
    records: frozenset[str]
    """Empty unless each row has a key."""
    values: frozenset[str]
    """Empty unless each row has a value that says something: NULL and false turn up anywhere."""


def signature_of(test: Test, evidence: Evidence) -> Signature | None:
    if evidence.is_aggregate or not (evidence.is_whole and evidence.rows):
        return None
    key, tested = evidence.having(Role.KEY), evidence.tested(test.column)
    cells = {n: [spelled(row[n]) for row in evidence.rows] for n in (*key, *tested)}
    has_key = key and not any(NULL in cells[n] for n in key)
    # A query that is run as it is may end in `select 1`, whatever the data.
    empty = {NULL, "", "true", "false", *(("0", "1") if evidence.unit == "results" else ())}
    rows = zip(*(cells[n] for n in tested), strict=True)
    is_telling = tested and not any(empty.issuperset(row) for row in rows)
    count = len(evidence.rows)
    return Signature(
        key=tuple(evidence.columns[n].name.lower() for n in key),
        tested=tuple(evidence.columns[n].name.lower() for n in tested),
        records=frozenset(digests("", list(cells.values()), count) if has_key else ()),
        values=frozenset(digests("", [cells[n] for n in tested], count) if is_telling else ()),
    )

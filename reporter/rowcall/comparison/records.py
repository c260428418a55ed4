"""What is kept of one failed test, in a baseline and in a history alike."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from rowcall.json_text import optional, typed
from rowcall.masking.fingerprints import Prints, subject_of
from rowcall.masking.spelling import HEX_DIGITS, spelled
from rowcall.project import Project


@dataclass(frozen=True)
class Record:
    subject: str = ""
    beside: tuple[str, ...] = ()
    """The other tests that had this subject, none of which can be this one under a new id."""
    rows: Sequence[str] = ()
    """Sorted, with a fingerprint once for each row that has it."""
    groups: Mapping[str, Decimal | None] = field(default_factory=dict)
    """For each failed group of an aggregate, how far it was from its limit."""
    checksum: str | None = None
    """In place of `rows`, where they were too many."""
    count: int | None = None
    """The rows behind `checksum`."""
    keyed: str | None = None
    """Tells which private key went into the fingerprints."""

    @property
    def size(self) -> int:
        return self.count or len(self.rows)


class Identities:
    """Follows a generic test across a change of its arguments, which changes its unique id."""

    def __init__(self, project: Project) -> None:
        self._tests = project.tests

    @cached_property
    def _by_subject(self) -> Mapping[str, set[str]]:
        found = defaultdict(set)
        for test in self._tests.values():
            found[subject_of(test)].add(test.unique_id)
        return found

    def record(self, unique_id: str, prints: Prints) -> Record:
        subject = subject_of(self._tests[unique_id])
        beside = tuple(sorted(self._by_subject[subject] - {unique_id}))
        if not prints.whole:
            return Record(
                subject, beside, checksum=prints.checksum, count=prints.count, keyed=prints.keyed
            )
        groups = {it.fingerprint: it.gap.size if it.gap else None for it in prints.groups}
        return Record(subject, beside, sorted(prints.rows), groups, keyed=prints.keyed)

    def former_ids(self, records: Mapping[str, Record]) -> dict[str, str]:
        """Today's id to the recorded one, only where one test has gone and one has come."""
        gone = defaultdict(list)
        for unique_id, record in records.items():
            if unique_id not in self._tests:
                gone[record.subject].append(unique_id)
        former = {}
        for subject, (unique_id, *others) in gone.items():
            now, beside = self._by_subject.get(subject, set()), set(records[unique_id].beside)
            come = now - beside - records.keys()
            if len(come) == 1 and not others and beside <= now:
                former[come.pop()] = unique_id
        return former


def as_data(record: Record) -> dict[str, Any]:
    groups = sorted(record.groups.items())
    data = {
        "subject": record.subject,
        "beside": record.beside,
        "keyed": record.keyed,
        "checksum": record.checksum,
        "count": record.count,
        "groups": {key: None if gap is None else spelled(gap) for key, gap in groups},
        "rows": record.rows,
    }
    return {name: value for name, value in data.items() if value}


def from_data(content: object) -> Record:
    data = typed(content, dict)
    rows = fingerprints(data.get("rows", []))
    groups = {
        key: None if gap is None else Decimal(typed(gap, str))
        for key, gap in typed(data.get("groups", {}), dict).items()
    }
    if not all(
        gap is None or (gap.is_finite() and abs(gap.adjusted()) < 1000) for gap in groups.values()
    ):
        raise ValueError("a distance is not a number")
    return Record(
        subject=typed(data.get("subject", ""), str),
        beside=tuple(typed(it, str) for it in typed(data.get("beside", []), list)),
        rows=rows,
        groups=groups,
        checksum=optional(data.get("checksum"), str),
        count=optional(data.get("count"), int),
        keyed=optional(data.get("keyed"), str),
    )


def fingerprints(listed: object) -> list[str]:
    rows = typed(listed, list)
    if set(map(len, rows)) - {HEX_DIGITS} or re.search("[^0-9a-f]", "".join(rows)):
        raise ValueError(f"a fingerprint is not {HEX_DIGITS} hexadecimal digits")
    return rows

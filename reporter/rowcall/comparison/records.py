"""What is kept of one failed test, in a baseline and in a history alike."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, get_args

from rowcall.evidence.model import LeftOut, Naming, Scheme
from rowcall.identity.model import Fingerprints, subject_of
from rowcall.identity.spelling import HEX_DIGITS, spelled
from rowcall.json_text import optional, typed
from rowcall.project import Project
from rowcall.sensitivity.names import Sensitivity

# A fingerprint, and the words of its trace. Those go into a query, so nothing else may pass.
ROW = re.compile(rf"[0-9a-f]{{{HEX_DIGITS}}}(?: (?:~?[0-9a-f]+|[-.]))*")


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
    scheme: Scheme | None = field(default_factory=Scheme)
    """None for an entry of format 1, which stays as it is until its test is recorded again."""
    traces: Mapping[str, str] = field(default_factory=dict)
    table_sizes: tuple[int | None, ...] = ()
    """Kept only where a trace cannot show that a record is gone."""

    @property
    def size(self) -> int:
        return self.count or len(self.rows)

    def line_of(self, fingerprint: str) -> str:
        trace = self.traces.get(fingerprint)
        return f"{fingerprint} {trace}" if trace else fingerprint


class Renames:
    """Follows a generic test across a change of its arguments, which changes its unique id."""

    def __init__(self, project: Project) -> None:
        self._tests = project.tests

    @cached_property
    def _by_subject(self) -> Mapping[str, set[str]]:
        found = defaultdict(set)
        for test in self._tests.values():
            found[subject_of(test)].add(test.unique_id)
        return found

    def record(self, unique_id: str, prints: Fingerprints) -> Record:
        subject = subject_of(self._tests[unique_id])
        beside = tuple(sorted(self._by_subject[subject] - {unique_id}))
        record = Record(
            subject,
            beside,
            keyed=prints.keyed,
            scheme=prints.scheme,
            table_sizes=prints.table_sizes,
        )
        if not prints.whole:
            return replace(record, checksum=prints.checksum, count=prints.count)
        groups = {
            group.fingerprint: group.gap.size if group.gap else None for group in prints.groups
        }
        traces = dict(zip(prints.rows, prints.traces, strict=False))
        return replace(record, rows=sorted(prints.rows), groups=groups, traces=traces)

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

    def by_todays_id(self, records: Mapping[str, Record]) -> dict[str, Record]:
        return {**records, **{new: records[old] for new, old in self.former_ids(records).items()}}


def as_data(record: Record) -> dict[str, Any]:
    groups, scheme = sorted(record.groups.items()), record.scheme or Scheme()
    data = {
        "subject": record.subject,
        "format": 1 if record.scheme is None else None,
        "beside": record.beside,
        "keyed": record.keyed,
        "records": list(map(_naming_data, scheme.namings)),
        "masked": {label: level.name.lower() for label, level in scheme.masks},
        "table_sizes": record.table_sizes,
        "checksum": record.checksum,
        "count": record.count,
        "groups": {key: None if gap is None else spelled(gap) for key, gap in groups},
        "rows": list(map(record.line_of, record.rows)),
    }
    return {name: value for name, value in data.items() if value}


def from_data(content: object, version: int) -> Record:
    data = typed(content, dict)
    groups = {
        key: None if gap is None else Decimal(typed(gap, str))
        for key, gap in typed(data.get("groups", {}), dict).items()
    }
    if not all(
        gap is None or (gap.is_finite() and abs(gap.adjusted()) < 1000) for gap in groups.values()
    ):
        raise ValueError("a distance is not a number")
    masks = typed(data.get("masked", {}), dict).items()
    scheme = Scheme(
        tuple(map(_naming, typed(data.get("records", []), list))),
        tuple((label, Sensitivity[typed(level, str).upper()]) for label, level in masks),
    )
    record = Record(
        subject=typed(data.get("subject", ""), str),
        beside=_texts(data.get("beside", [])),
        groups=groups,
        checksum=optional(data.get("checksum"), str),
        count=optional(data.get("count"), int),
        keyed=optional(data.get("keyed"), str),
        scheme=None if data.get("format", version) == 1 else scheme,
        table_sizes=tuple(optional(size, int) for size in typed(data.get("table_sizes", []), list)),
    )
    return with_lines(record, typed(data.get("rows", []), list))


def with_lines(record: Record, lines: Sequence[str]) -> Record:
    if not all(map(ROW.fullmatch, lines)):
        raise ValueError(f"a fingerprint is not {HEX_DIGITS} hexadecimal digits")
    rows = [line[:HEX_DIGITS] for line in lines]
    pairs = zip(rows, lines, strict=True)
    traces = {row: line[HEX_DIGITS + 1 :] for row, line in pairs if len(line) > HEX_DIGITS}
    return replace(record, rows=rows, traces=traces)


def _naming_data(naming: Naming) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(naming).items()
        if value or (name, value) == ("steady", ())
    }


def _naming(content: object) -> Naming:
    data = typed(content, dict)
    if data.get("left_out", "") not in get_args(LeftOut):
        raise ValueError("it does not say what its fingerprints leave out")
    return Naming(
        typed(data["table"], str),
        _texts(data.get("key", [])),
        _texts(data["steady"]) if "steady" in data else None,
        _texts(data.get("changing", [])),
        data.get("left_out", ""),
    )


def _texts(content: object) -> tuple[str, ...]:
    return tuple(typed(text, str) for text in typed(content, list))

"""Fingerprints of raw rows: all that a comparison gets to see of the data.

They are stored, so a change to what goes into one needs a new format version.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter

from rowcall.evidence import keys
from rowcall.evidence.model import OBSERVED, REPEATS, SHARE, Evidence
from rowcall.masking import gaps, identity, masks
from rowcall.masking.judge import Judge
from rowcall.masking.spelling import NULL, SECRET, digest, digests, spelled
from rowcall.project import Project, Test
from rowcall.run import Result
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Value, as_text

KEY_VARIABLE = "ROWCALL_FINGERPRINT_KEY"
# Why a fingerprint may stand for another row than the one recorded. Each is the key of a remark.
HIDES_SECRET, NAMES_NO_RECORD = "secret", "anonymous"
# Our tests work these out from other rows or from the clock, so they change while a row does not.
CONTEXT = (SHARE, "min_value", "max_value", "mean", "z_score", "n_rows")
# An `observed` beside one of these is a value of a record, not an aggregate.
OF_RECORDS = (SHARE, "problem", "column_name")
BY_COLUMN_ALONE = ("unique", "accepted_values", "expect_column_values_to_be_unique")


@dataclass(frozen=True)
class Group:
    fingerprint: str
    gap: gaps.Gap | None


@dataclass(frozen=True)
class Prints:
    """Of one failed test. `rows` and `groups` follow the rows that were fetched."""

    rows: Sequence[str] = ()
    groups: Sequence[Group] = ()
    """Only for an aggregate."""
    keyless: frozenset[str] = frozenset()
    """The fingerprints that several records could share."""
    ambiguous: Mapping[str, str] = field(default_factory=dict)
    """The fingerprints that would stay the same for a different failing row, each with why."""
    keyed: str | None = None
    """Tells which ROWCALL_FINGERPRINT_KEY went into them."""
    count: int | None = None
    whole: bool = False
    checksum: str | None = None
    doubted: bool = False
    """These may not be the rows that the test failed on."""
    observed: str | None = None
    """Of an aggregate over a whole table, unless it is personal."""


@dataclass(frozen=True)
class Signature:
    """What a test failed on, to lay beside another test's. It is never stored."""

    key: tuple[str, ...]
    tested: tuple[str, ...]
    records: frozenset[str]
    """Empty unless each row has a key."""
    values: frozenset[str]
    """Empty unless each row has a value that says something: NULL and false turn up anywhere."""


def subject_of(test: Test) -> str:
    """What stays of a test's identity when its arguments, and so its unique id, change."""
    if not (test.generic and test.table):
        return test.unique_id
    return " ".join(filter(None, (test.table, (test.column or "").lower(), test.generic)))


def prints_of(result: Result, evidence: Evidence | None, project: Project) -> Prints:
    test = project.tests.get(result.unique_id)
    if evidence is None or test is None or evidence.error or not evidence.columns:
        return Prints(doubted=True)
    prints = Prints(
        count=evidence.count,
        whole=evidence.is_whole,
        keyed=digest(*_private_key()) if _private_key() else None,
        checksum=evidence.checksum and _salt(test, evidence.checksum),
        doubted=any(remark.key == "data_changed" for remark in evidence.remarks),
    )
    if not evidence.rows:
        return prints
    sheet = _Sheet(test, evidence, project, result.sql or "")
    if evidence.counts_values and prints.whole and test.counts_results:
        # dbt counted values, so a change since then does not show in the number of rows.
        vanished = (result.failures or 0) > sheet.most_values()
        prints = replace(prints, doubted=prints.doubted or vanished)
    return _of_groups(prints, sheet) if sheet.is_aggregate else _of_records(prints, sheet)


def signature_of(result: Result, evidence: Evidence, project: Project) -> Signature | None:
    test = project.tests.get(result.unique_id)
    if test is None or not (evidence.is_whole and evidence.rows):
        return None
    sheet = _Sheet(test, evidence, project, result.sql or "")
    if sheet.is_aggregate:
        return None
    offending = [name.lower() for name in evidence.tested(test.column)]
    tested = [n for n in sheet.own if sheet.names[n] in offending] or sheet.key
    cells = {n: list(map(spelled, sheet.column(n))) for n in (*sheet.key, *tested)}
    has_key = sheet.key and not any(NULL in cells[n] for n in sheet.key)
    rows = zip(*(cells[n] for n in tested), strict=True)
    # A query that is run as it is may end in `select 1`, whatever the data.
    empty = {NULL, "", "true", "false", *(("0", "1") if evidence.unit == "results" else ())}
    telling = tested and not any(empty.issuperset(row) for row in rows)
    count = len(evidence.rows)
    return Signature(
        key=tuple(sheet.names[n] for n in sheet.key),
        tested=tuple(sheet.names[n] for n in tested),
        records=frozenset(digests("", list(cells.values()), count) if has_key else ()),
        values=frozenset(digests("", [cells[n] for n in tested], count) if telling else ()),
    )


class _Sheet:
    """A test's raw rows, with the part that each column plays. Columns go by position."""

    def __init__(self, test: Test, evidence: Evidence, project: Project, sql: str) -> None:
        self.test, self.evidence, self.project, self.sql = test, evidence, project, sql
        self.judge = Judge(project, test.unique_id)
        self.names = tuple(name.lower() for name in evidence.columns)
        self.key = list(range(len(evidence.key)))
        written = f"{test.column} {list(test.arguments.values())}" if test.generic else sql
        named = {*re.findall(r"\w+", written.lower()), (test.column or "").lower()}
        context = set(CONTEXT) - named if test.generic else set()
        context |= {REPEATS} if evidence.counts_values else set()
        table = project.tables.get(test.table or "")
        extra = {name.strip('"`').lower() for name in (keys.extra_columns(table) if table else ())}
        self.all = [n for n, it in enumerate(self.names) if n in self.key or it not in context]
        # What is only shown, such as a time of loading, can change while the fault stays.
        extra = (extra - named) | {name.lower() for name in evidence.unshown + evidence.landmarks}
        self.own = [n for n in self.all if n in self.key or self.names[n] not in extra]

    @property
    def is_aggregate(self) -> bool:
        if self.evidence.unit != "results":
            return self.evidence.unit == "groups"
        measured = OBSERVED in self.names or REPEATS in self.names
        return bool(self.test.generic) and measured and set(OF_RECORDS).isdisjoint(self.names)

    def most_values(self) -> int:
        """At most so many distinct values are behind these rows."""
        column = (self.test.column or "").lower()
        if self.test.generic in BY_COLUMN_ALONE and column in self.names:
            return len(set(self.column(self.names.index(column))))
        return len(set(self.evidence.rows))

    def column(self, position: int) -> list[Value]:
        return [row[position] for row in self.evidence.rows]

    @cached_property
    def hidden(self) -> set[int]:
        """Without a private key, a short secret could be found by trying every one."""
        return set() if _private_key() else self.judge.secret_columns(self.evidence)

    def spelled(self, position: int, *, steady: bool = False) -> Iterable[str]:
        """One cell at a time: the spellings of a wide table would double its memory."""
        cells = map(itemgetter(position), self.evidence.rows)
        if position in self.hidden:
            return (NULL if it is None else SECRET for it in cells)
        return map(spelled, map(gaps.steady, cells) if steady else cells)


def _private_key() -> tuple[str, ...]:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    return (key,) if key else ()


def _salt(test: Test, *parts: str) -> str:
    return digest(*_private_key(), subject_of(test), *parts)


def _of_records(prints: Prints, sheet: _Sheet) -> Prints:
    evidence, count = sheet.evidence, len(sheet.evidence.rows)

    def over(positions: Sequence[int]) -> list[str]:
        # Where a test is run as it is, each engine has its own name for a nameless column.
        names = [sheet.names[n] for n in positions] if evidence.unit == "records" else []
        return digests(_salt(sheet.test, *names), list(map(sheet.spelled, positions)), count)

    def holding(positions: Iterable[int], *spellings: str) -> set[int]:
        columns = map(sheet.spelled, positions)
        return {row for column in columns for row, it in enumerate(column) if it in spellings}

    rows = over(sheet.own)
    keyless = holding(sheet.key, NULL, SECRET) if sheet.key else set(range(count))
    wide = over(sheet.all) if keyless and sheet.all != sheet.own else rows
    for number in keyless:
        rows[number] = wide[number]
    hiding = holding(sheet.hidden.intersection(sheet.own), SECRET)
    # Nor does the rest of a row tell it apart, where that is all secrets and blanks.
    if blank := holding(sheet.hidden.intersection(sheet.all), SECRET) & keyless:
        for position in set(sheet.all).difference(sheet.own):
            blank &= holding([position], NULL, SECRET)
        hiding |= blank
    anonymous = identity.anonymous_rows(keyless, sheet.test, evidence, sheet.project, sheet.judge)
    return replace(
        prints,
        rows=rows,
        keyless=frozenset(rows[number] for number in keyless),
        ambiguous={rows[number]: HIDES_SECRET for number in hiding}
        | {rows[number]: NAMES_NO_RECORD for number in anonymous},
    )


def _of_groups(prints: Prints, sheet: _Sheet) -> Prints:
    evidence, names = sheet.evidence, sheet.names
    count = len(evidence.rows)
    limits = gaps.limits_of(sheet.test, names, sheet.sql, sheet.judge.dialect)
    measures = (OBSERVED, REPEATS, gaps.EXPECTED)
    key = (
        sheet.key
        if evidence.unit == "groups"
        else [n for n in sheet.all if names[n] not in measures]
    )
    cells = {n: list(sheet.spelled(n, steady=n not in key)) for n in sheet.all}
    salt = _salt(sheet.test, _measured(sheet.test))
    levels = dict(zip(names, sheet.judge.of_columns(evidence), strict=True))

    def is_plain(name: str, row: Mapping[str, Value]) -> bool:
        ordinary = levels[name] <= Sensitivity.ORDINARY
        return ordinary and masks.without_contacts(row[name]) == row[name]

    rows = [dict(zip(names, row, strict=True)) for row in evidence.rows]
    # A gap is stored as it is, and with the limit it gives the value away.
    bounds = {gaps.LOWER[0], gaps.UPPER[0], gaps.EXPECTED}.intersection(names)
    found = [
        limits.gap(row)
        if limits and all(is_plain(it, row) for it in (limits.column, *bounds))
        else None
        for row in rows
    ]
    whole = digests(salt, list(cells.values()), count)
    groups = digests(digest(salt, "group"), [cells[n] for n in key], count)
    measure = limits.column if limits else OBSERVED
    has_one = not key and measure in names and is_plain(measure, rows[0])
    return replace(
        prints,
        rows=whole,
        ambiguous=dict.fromkeys(whole if sheet.hidden else (), HIDES_SECRET),
        groups=list(map(Group, groups, found)),
        observed=as_text(rows[0][measure])[:100] if has_one else None,
    )


def _measured(test: Test) -> str:
    """The arguments that say what is measured, as against how much of it is allowed."""
    allowances = (*gaps.LOWER, *gaps.UPPER, "strictly", "strict_min", "strict_max")
    kept = {name: value for name, value in test.arguments.items() if name not in allowances}
    return json.dumps(kept, sort_keys=True, default=str)

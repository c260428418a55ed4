"""The fix list: one line for each bad cell, however many tests it fails."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from rowcall.analysis.roles import OF_THE_RECORD, Role
from rowcall.masking.cells import group_letters
from rowcall.project import Column
from rowcall.reporting import cells
from rowcall.reporting.model import Check, Report
from rowcall.reporting.sentences import plain_sentence
from rowcall.reporting.suggestions import Rule, rule_for, suggest
from rowcall.reporting.words import Words
from rowcall.settings import MOST_ROWS
from rowcall.values import Masked, Row, Value

LONGEST_FIELD = 60
# Excel's cell holds 32,767 UTF-16 units, and a character can take two.
LONGEST_CELL = 16_000


class Line(NamedTuple):
    """In the order of the list's columns."""

    state: str
    table: str
    key: str
    field: str
    value: str
    problem: str
    suggestion: str
    first_seen: str
    notes: str
    owner: str


@dataclass(frozen=True, eq=False)
class _Listing:
    """How the rows of one check are read: positions in a row, and what all its lines share."""

    check: Check
    owner: str
    table: str
    field: str
    problem: str
    key: tuple[int, ...]
    values: tuple[int, ...]
    details: tuple[int, ...]
    """What the test says of each row: its `problem`, and the `expected` value."""
    rule: Rule | None
    other_rules: Sequence[Rule]
    identity: object
    """Equal among the checks whose rows can be told to be the same cells."""


Fault = tuple[_Listing, int]


def headings(report: Report) -> Line:
    names = [f"{it}_unmasked" if it == "value" and report.unmasked else it for it in Line._fields]
    return Line(*(report.words.say(f"fixes.{name}") for name in names))


def owner_of(check: Check, words: Words) -> str:
    return cells.printable(check.owner or words.say("fixes.no_owner"))


def fix_lines(report: Report) -> Iterator[Line]:
    """By table, record and field; then a line for each check whose rows are not all there."""
    checks = [check for check in report.checks if check.needs_attention]
    rules = _rules(report)
    listings = [_listing(check, report, rules[check.table_id, check.column]) for check in checks]
    writer = _Writer(report.words)
    for faults in sorted(_faults_by_cell(listings), key=_place):
        yield _fitted(writer.line(faults))
    for listing in listings:
        if problem := _unlisted(listing, report.words):
            state = writer.states.get(listing.check.state or "", "")
            seen = (listing.check.first_seen or "")[:10]
            place = (listing.table, writer.no_record, listing.field)
            yield _fitted(Line(state, *place, "", problem, "", seen, "", listing.owner))


def _fitted(line: Line) -> Line:
    if max(map(len, line)) <= LONGEST_CELL:
        return line
    return Line(*(cells.shortened(text, LONGEST_CELL) for text in line))


def _rules(report: Report) -> Mapping[tuple[str | None, str | None], Mapping[str, Rule]]:
    """For each column with a failure, those of its tests that we can evaluate, by their ids."""
    project = report.project
    rules: dict[tuple[str | None, str | None], dict[str, Rule]] = {
        (check.table_id, check.column): {} for check in report.checks if check.needs_attention
    }
    for check in report.checks:
        test, column = project.tests.get(check.unique_id), (check.table_id, check.column)
        if test and column in rules and (rule := rule_for(test, check.sql, project.adapter)):
            rules[column][check.unique_id] = rule
    return rules


def _listing(check: Check, report: Report, rules: Mapping[str, Rule]) -> _Listing:
    project, words = report.project, report.words
    test, table = project.tests.get(check.unique_id), project.tables.get(check.table_id or "")

    def documented(name: str) -> Column:
        return (table.columns.get(name.lower()) if table else None) or Column(name)

    own, observed = check.having(*OF_THE_RECORD), check.having(Role.OBSERVED)[:1]
    if observed and (check.failing_rows is None or not check.key):
        values, fields = observed, []
    else:
        tested = [name for name in check.tested if name in own or name == check.column]
        fields = values = tested or [it for it in own if it not in check.key] or list(check.key)
    key = check.key or [name for name in own if name not in values]
    details = [*check.having(Role.PROBLEM), *check.having(Role.EXPECTED)]
    fields = fields or ([check.column] if check.column else [])
    label = documented(check.column or "").label or check.column or ""
    is_one_cell = [name.lower() for name in values] == [(check.column or "").lower()]
    can_suggest = is_one_cell and values[0] not in check.masked
    # Masks can make two records look the same.
    is_named = check.key and not {*check.key} & {*check.masked}
    return _Listing(
        check=check,
        owner=owner_of(check, words),
        table=cells.printable(check.table or ""),
        field=cells.printable(_field_names(list(map(documented, fields)))),
        problem=cells.printable(
            plain_sentence(test, project, words, label) if test else check.sentence
        ),
        key=tuple(map(check.columns.index, key)),
        values=tuple(map(check.columns.index, values)),
        details=tuple(map(check.columns.index, details)),
        rule=rules.get(check.unique_id) if can_suggest else None,
        other_rules=[rule for key, rule in rules.items() if key != check.unique_id],
        identity=(check.table_id, check.owner, check.key, *values) if is_named else check.unique_id,
    )


def _field_names(columns: Sequence[Column]) -> str:
    if len(columns) != 1:
        return ", ".join(column.label or column.name for column in columns)
    column = columns[0]
    opening = re.split(r"[.。](?:\s|$)|。|\n\s*\n", column.description.strip())[0]
    name = column.label or " ".join(opening.split())
    if len(name) > LONGEST_FIELD:
        name = re.sub(r" [!-~]{,15}$", "", name[:LONGEST_FIELD]) + "…"  # Not within a word.
    return f"{name} ({column.name})" if name and name != column.name else column.name


def _faults_by_cell(listings: Sequence[_Listing]) -> Iterator[list[Fault]]:
    groups: dict[object, list[_Listing]] = {}
    for listing in listings:
        groups.setdefault(listing.identity, []).append(listing)
    for group in groups.values():
        if len(group) == 1:
            yield from ([(group[0], number)] for number in range(len(group[0].check.all_rows)))
            continue
        by_cell: dict[tuple[Row, int], list[Fault]] = {}
        for listing in group:
            # Records that share a key stay as many lines.
            repeats: Counter[Row] = Counter()
            for number, row in enumerate(listing.check.all_rows):
                cell = tuple(row[position] for position in listing.key + listing.values)
                repeats[cell] += 1
                by_cell.setdefault((cell, repeats[cell]), []).append((listing, number))
        yield from by_cell.values()


def _place(faults: Sequence[Fault]) -> tuple[object, ...]:
    listing, number = faults[0]
    row = listing.check.all_rows[number]
    key = [part for position in listing.key for part in _sortable(row[position])]
    return (listing.table, *key, -1, listing.field)


def _sortable(value: Value) -> tuple[int, Value]:
    if isinstance(value, int | float | Decimal) and value == value:  # NaN has no order.
        return 0, value
    if isinstance(value, Masked):  # Keeps the lines of one hidden value together.
        return 1, f"{value} {value.group or ''}"
    return (2, "") if value is None else (1, str(value))


class _Writer:
    """Puts faults into words, working out once what many lines repeat."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.states = {state: words.say(f"fixes.{state}") for state in ("new", "known")}
        self.no_record = words.say("fixes.no_record")
        self._absent: dict[Value, str] = {
            None: words.say("fixes.no_value"),
            "": words.say("fixes.empty"),
        }
        self._groups: dict[tuple[_Listing, int, str], int] = {}
        self._problem = cache(self._worded)

    def line(self, faults: Sequence[Fault]) -> Line:
        listing, number = faults[0]
        check = listing.check
        row = check.all_rows[number]
        texts = tuple(text for at in listing.values if isinstance(text := row[at], str))
        listings = tuple(it for it, _ in faults)
        rules = [it.rule for it in listings if it.rule]
        is_certain = texts and len(rules) == len(listings)
        problem = self._problem(listings, cells.observations(texts))
        for it, at in faults:
            if it.details:
                problem = self._detailed(problem, it, it.check.all_rows[at])
        states = [it.check.row_states[at] for it, at in faults if it.check.row_states]
        dates = [it.check.row_first_seen[at] for it, at in faults if it.check.row_first_seen]
        return Line(
            state=self.states["new" if "new" in states else "known"] if states else "",
            table=listing.table,
            key=self._key(listing, row),
            field=listing.field,
            value=", ".join(self._shown(listing, row, position) for position in listing.values),
            problem=problem,
            suggestion=(suggest(texts[0], rules, listing.other_rules) if is_certain else None)
            or "",
            first_seen=min(filter(None, dates), default="")[:10],
            notes="",
            owner=listing.owner,
        )

    def _worded(self, listings: tuple[_Listing, ...], observations: tuple[str, ...]) -> str:
        problem = self.words.say("fixes.and").join(dict.fromkeys(it.problem for it in listings))
        note = cells.note_of(observations, self.words)
        return self.words.say("fixes.noted", problem=problem, note=note) if note else problem

    def _detailed(self, problem: str, listing: _Listing, row: Row) -> str:
        said = [
            self.words.say("fixes.expected", value=self._shown(listing, row, at))
            if listing.check.roles[listing.check.columns[at]] is Role.EXPECTED
            else self._shown(listing, row, at)
            for at in listing.details
            if row[at] is not None
        ]
        return self.words.say("fixes.and").join((problem, *said))

    def _key(self, listing: _Listing, row: Row) -> str:
        check = listing.check
        positions: Sequence[int] = listing.key
        if len(check.key) == 1 and row[positions[0]] is not None:
            return self._shown(listing, row, positions[0])
        if check.key and all(row[position] is None for position in positions):
            positions = range(len(row))  # Whatever else was fetched may tell which record it is.
        named = (
            f"{cells.printable(check.columns[at])}: {self._shown(listing, row, at)}"
            for at in positions
        )
        return ", ".join(named) or self.no_record

    def _shown(self, listing: _Listing, row: Row, position: int) -> str:
        value = row[position]
        if value is None or value == "":
            return self._absent[value]
        text = cells.shown(value).replace("␠", "␣")  # Far more fonts have this sign.
        if not isinstance(value, Masked):
            return text
        # A line is read alone, often far from any legend.
        if not value.group:
            return self.words.say("fixes.masked", value=text)
        # Each column of each check has an A of its own, and here they share one list.
        number = self._groups.setdefault((listing, position, value.group), len(self._groups) + 1)
        shape = text.removesuffix(value.group)
        return self.words.say("fixes.masked_group", value=shape, group=group_letters(number))


def _unlisted(listing: _Listing, words: Words) -> str | None:
    check = listing.check
    if check.status == "error":
        note = words.say("fixes.not_checked")
    elif not check.all_rows:
        note = cells.printable(check.summary or check.label)
    elif len(check.all_rows) < (check.failing_rows or 0) or (
        check.failing_rows is None and len(check.all_rows) >= MOST_ROWS
    ):
        note = words.say("fixes.cut", count=len(check.all_rows))
    else:
        return None
    return words.say("fixes.and").join((listing.problem, note))

"""Names the records of one table in one test's rows, by columns that are proven on the data."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from enum import IntEnum

from rowcall.analysis.model import Analysis, Output, Source
from rowcall.evidence import keys, queries
from rowcall.evidence.asking import Steps
from rowcall.evidence.keys import Candidate
from rowcall.evidence.model import Layout, Naming
from rowcall.evidence.plan import Plan
from rowcall.evidence.surroundings import Surroundings
from rowcall.project import Test
from rowcall.run import Remark
from rowcall.sensitivity.names import Sensitivity
from rowcall.sql.carrying import Term
from rowcall.values import Row
from rowcall.warehouse import Field, Rows

MAX_ID_COLUMNS, MAX_SHARED = 3, 1_000_000
UNKNOWN = -1
ABSENT = (-1,)
"""The layout of a row to which an outer join or a union brings no record of this table."""


class Width(IntEnum):
    """How much of a record is fetched to name it."""

    KEY, STEADY, WHOLE = range(3)


class Namer:
    def __init__(
        self,
        source: Source,
        analysis: Analysis,
        test: Test,
        around: Surroundings,
        offending: Set[Term],
    ) -> None:
        self.source, self._analysis, self._test, self._around = source, analysis, test, around
        self._offending = {term.column for term in offending if term.origin == source.origin}
        self._fields = {real.name: real for real in source.fields or ()}
        self._real = None if source.fields is None else list(self._fields)
        self._candidates = keys.candidates(source.table, self._real, around.project)
        self._found_personal: set[str] = set()
        self._width = Width.KEY
        self.key: tuple[str, ...] = ()
        self.remarks: list[Remark] = []

    def term(self, column: str) -> Term | None:
        selector = self._analysis.selector
        is_there = self._real is None or column in self._fields
        return selector.column(self.source, self.field(column)) if selector and is_there else None

    def terms(self, columns: Sequence[str]) -> list[Term]:
        return list(filter(None, map(self.term, columns)))

    def field(self, column: str) -> Field:
        return self._fields.get(column, Field(column))

    def real_names(self, names: Sequence[str]) -> tuple[str, ...]:
        return keys.real_names(names, self._real)

    @property
    def asked(self) -> tuple[str, ...]:
        """What the table's owner asks to see."""
        return self.real_names(keys.setting(self.source.table, "show"))

    @property
    def shown(self) -> tuple[str, ...]:
        """With no key, a few ids still lead a reader to the record."""
        return self.asked or (() if self.key else tuple(sorted(self._readable_ids())))

    def assume_key(self) -> None:
        """For SQL that is only shown, and never run."""
        self.key = next((candidate.columns for candidate in self._candidates), ())

    def choose_key(self, *, only_shown: bool) -> Steps[None]:
        usable = [found for found in self._candidates if self._has(found.columns)]
        # A test that a key is there shows nothing but NULLs under that key.
        tested = (
            (self._test.column or "").lower() if self._test.generic in keys.NOT_NULL_TESTS else ""
        )
        usable.sort(key=lambda found: tested in map(str.lower, found.columns))
        personal = [found for found in usable if any(map(self._is_personal, found.columns))]
        readable = [found for found in usable if found not in personal]
        others = [(name,) for name in self._readable_ids()] if personal else []
        repeating = []
        self.key, self.remarks = (), []
        for candidate in [*readable, *(Candidate(other, False) for other in others), *personal]:
            narrow = only_shown and candidate.is_declared
            is_unique = yield from self.is_unique(candidate.columns, among_failing=narrow)
            if is_unique:
                self.key = candidate.columns
                break
            if is_unique is False and candidate.is_declared:
                repeating.append(candidate.columns)
        self.key = self.key or next(iter(repeating), ())
        table = self.source.table
        asked = keys.setting(table, "key")
        details = {"table": table.name, "key": ", ".join(asked)}
        if len(self.real_names(asked)) < len(asked):
            self.remarks.append(Remark("key_missing", details))
        elif self.real_names(asked) in repeating and not self._analysis.finds_duplicates:
            self.remarks.append(Remark("key_repeats", details))

    def is_unique(
        self, columns: Sequence[str], *, among_failing: bool = False
    ) -> Steps[bool | None]:
        """Among the records that have them all. None where the warehouse would not say."""
        tests = [
            test
            for found in self._candidates
            if {*found.columns} == {*columns}
            for test in found.tests
        ]
        statuses = set(map(self._around.statuses.get, tests))
        if statuses & {"pass", "warn", "fail"}:
            return "pass" in statuses
        dialect, selector = self._around.dialect, self._analysis.selector
        names = list(map(dialect.identifier, columns))
        conditions = [f"{name} is not null" for name in names]
        if among_failing and dialect.sorts_to_find_repeats and selector:  # Spares it the sort.
            failing = selector.sql([Output(self.terms(columns)[0], "rowcall_key")])
            conditions.append(f"{names[0]} in (select rowcall_key from (\n{failing}\n) as failing)")
        return (yield from self._never_repeat(names, conditions))

    def naming(self) -> Naming:
        """Today's, as wide as the rows have needed so far."""
        around, table = self._around, self.source.table
        hides = not around.private_salt
        key = () if hides and any(map(self._is_personal, self.key)) else self.key
        if (key and self._width is Width.KEY) or self._real is None:
            return Naming(table.unique_id, key)
        allowed = [name for name in self._real if not (hides and self._is_personal(name))]
        # A naming is stored as it is, even with a private key.
        is_data = around.classifier.is_named_by_data
        allowed = [name for name in allowed if not is_data(table.unique_id, name)]
        rest = [name for name in allowed if name not in key and name not in self._offending]
        reachable = sorted(name for name in rest if self.term(name))
        # JSON and arrays cannot be grouped by everywhere, and so cannot be proven.
        steady = [
            name
            for name in reachable
            if self.field(name).kind != "other" or not self.field(name).type
            if not around.changes_with_each_load(table.unique_id, name)
        ]
        steady = [name for name in steady if name in self.asked] or steady
        changing = tuple(name for name in reachable if name not in steady)
        naming = Naming(table.unique_id, key, (*key, *steady))
        if len(reachable) < len(rest):
            return replace(naming, left_out="unreturned")
        if len(allowed) < len(self._real):
            return replace(naming, left_out="personal")
        if changing and self._width is Width.WHOLE:
            return replace(naming, changing=changing, left_out="changing")
        return replace(naming, left_out="changing" if changing else "")

    def can_follow(self, naming: Naming) -> bool:
        return naming.table == self.source.table.unique_id and self._has(self.columns_of(naming))

    def columns_of(self, naming: Naming) -> tuple[str, ...]:
        """As the table spells them now."""
        names = dict.fromkeys((*naming.key, *(naming.steady or ()), *naming.changing))
        return tuple((self.real_names([name]) or [name])[0] for name in names)

    def widen(self) -> bool:
        """After rows that today's naming did not name. False where nothing more would."""
        before = self.naming()
        while self._width < Width.WHOLE and self.naming() == before:
            self._width = Width(self._width + 1)
        return self.naming() != before

    def finds_personal(self, columns: Sequence[str], plan: Plan, rows: Sequence[Row]) -> bool:
        """Whether one of these turns out to hold values that are masked, as `login` may emails."""
        before = len(self._found_personal)
        for column in columns:
            position = plan.positions.get(self.term(column))
            if position is not None and self._level(column) is Sensitivity.ORDINARY:
                values = (row[position] for row in rows)
                if self._around.holds_personal(self._test.unique_id, column, values):
                    self._found_personal.add(column)
        return len(self._found_personal) > before

    def layouts(self, naming: Naming, plan: Plan, rows: Sequence[Row]) -> Steps[list[Layout]]:
        key, steady, changing = (
            self.positions(names, plan)
            for names in (naming.key, naming.steady or (), naming.changing)
        )
        shared: Mapping[Row, int] | None = {}
        if key and not (yield from self.is_unique(self.real_names(naming.key))):
            shared = yield from self.shared(naming.key, plan)
        layouts: list[Layout] = []
        for row in rows:
            values = tuple(row[position] for position in key or steady)
            if self.source.optional and values and set(values) == {None}:
                layouts.append(ABSENT)
            else:
                is_named = (
                    key and None not in values and shared is not None and values not in shared
                )
                layouts.append(key if is_named else None)
        if naming.steady is None or None not in layouts:
            return layouts
        is_proven = yield from self._proof_of_steady(naming, plan, rows)
        whole = steady + changing if changing else None
        if whole and not all(map(is_proven, rows)):
            # A time of loading that all rows have in common tells none apart, and only changes.
            before = yield from self.passing_twins(naming.steady, plan)
            after = yield from self.passing_twins(naming.steady + naming.changing, plan)

            def is_proven(row: Row) -> bool:
                return before(row) == 0 or before(row) == after(row) != UNKNOWN

        pairs = zip(rows, layouts, strict=True)
        return [layout or (steady if is_proven(row) else whole) for row, layout in pairs]

    def passing_twins(self, columns: Sequence[str], plan: Plan) -> Steps[Callable[[Row], int]]:
        """Tells how many records that pass the test have a row's values in these columns."""
        positions = self.positions(columns, plan)
        shared = (yield from self.shared(columns, plan)) if columns else None
        if shared is None:
            return lambda row: UNKNOWN
        return lambda row: shared.get(tuple(row[position] for position in positions), 0)

    def shared(self, columns: Sequence[str], plan: Plan) -> Steps[dict[Row, int] | None]:
        """The failing rows' values that several records have, and how many of those pass."""
        own = list(map(self._around.dialect.identifier, self.real_names(columns)))
        names = [plan.outputs[position].name for position in self.positions(columns, plan)]
        query = queries.shared_values(self.source.relation, own, plan.sql, names, MAX_SHARED + 1)
        [answer] = yield [self._analysis.ctes + query]
        if not isinstance(answer, Rows) or len(answer.rows) > MAX_SHARED:
            return None
        return {row[:-1]: max(int(str(row[-1])), 0) for row in answer.rows}

    def positions(self, columns: Sequence[str], plan: Plan) -> tuple[int, ...]:
        return tuple(plan.positions[term] for term in self.terms(self.real_names(columns)))

    def _proof_of_steady(
        self, naming: Naming, plan: Plan, rows: Sequence[Row]
    ) -> Steps[Callable[[Row], bool]]:
        if not naming.left_out:
            return lambda row: True
        twins = yield from self.passing_twins(naming.steady or (), plan)
        key = self.positions(naming.key, plan)

        def has_key(row: Row) -> bool:
            return bool(key) and all(row[position] is not None for position in key)

        if naming.left_out == "changing" or all(map(has_key, rows)):
            return lambda row: twins(row) == 0
        # Without who it is, the only customer in Japan could be another one tomorrow.
        rest = self.real_names([name for name in naming.steady or () if name not in naming.key])
        names = list(map(self._around.dialect.identifier, rest))
        is_unique = bool(names) and (yield from self._never_repeat(names, []))
        return lambda row: bool(is_unique) or (has_key(row) and twins(row) == 0)

    def _never_repeat(self, names: Sequence[str], conditions: Sequence[str]) -> Steps[bool | None]:
        query = queries.any_repeat(self.source.relation, names, conditions, self._around.dialect)
        [answer] = yield [self._analysis.ctes + query]
        return not answer.rows if isinstance(answer, Rows) else None

    def _has(self, columns: Sequence[str]) -> bool:
        return all(map(self.term, columns))

    def _readable_ids(self) -> list[str]:
        ids = filter(keys.ID_LIKE.search, self._fields)
        return [name for name in ids if self.term(name) and not self._is_personal(name)][
            :MAX_ID_COLUMNS
        ]

    def _level(self, column: str) -> Sensitivity:
        return self._around.classifier.column(self.source.table.unique_id, column)

    def _is_personal(self, column: str) -> bool:
        return column in self._found_personal or self._level(column) >= Sensitivity.PERSONAL

"""A row's fingerprint: what names its record, and its offending values as a report shows them.

They are stored, so a change to what goes into one, masks included, needs a new format version.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from rowcall.analysis.roles import Role
from rowcall.evidence.model import SOURCE_RELATION, Evidence, Identity, Layout, is_sure
from rowcall.identity import first_format
from rowcall.identity.gaps import gap_of, steady
from rowcall.identity.model import Failure, Fingerprints, Group, measured_by, private_key, salt_of
from rowcall.identity.spelling import NULL, digest, digests, spelled
from rowcall.masking.cells import masked_cell
from rowcall.masking.nested import LevelOf
from rowcall.project import Project, Test
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Row, Value, as_text

LIMIT_ROLES = (Role.LOW, Role.HIGH, Role.EXPECTED)


def failure_of(
    test: Test | None, evidence: Evidence | None, project: Project, level_of: LevelOf
) -> Failure:
    """`level_of` judges the keys inside JSON."""
    if test is None or evidence is None or evidence.error or not evidence.identities:
        return Failure(Fingerprints(doubted=True))
    rows = _Rows(test, evidence, project, level_of)
    today, *earlier = map(rows.fingerprints, evidence.identities)
    today = replace(today, traces=evidence.traces, table_sizes=evidence.table_sizes)
    return Failure(today, [today, *earlier, *first_format.readings(test, evidence, today)])


class _Rows:
    def __init__(self, test: Test, evidence: Evidence, project: Project, level_of: LevelOf) -> None:
        self._test, self._evidence, self._project, self._level_of = (
            test,
            evidence,
            project,
            level_of,
        )
        columns = evidence.columns
        compared = (position for position, column in enumerate(columns) if column.compared)
        self._compared = sorted(compared, key=lambda position: columns[position].label)

    def fingerprints(self, identity: Identity) -> Fingerprints:
        evidence, test = self._evidence, self._test
        measured = [measured_by(test)] if evidence.is_aggregate else []
        values = {position: self._as_shown(position, identity) for position in self._compared}
        rows = self._digests(identity.layouts, values, *measured)
        pairs = zip(rows, identity.layouts, strict=True)
        unnamed = {row: identity.refusal for row, layout in pairs if layout is None}
        traced = zip(rows, evidence.traces, strict=False)
        prints = Fingerprints(
            rows,
            identity.scheme,
            keyless=frozenset(row for row, trace in traced if not is_sure(trace)),
            unproven=dict.fromkeys((rows[n] for n in self._with_secrets(identity)), "secret")
            | unnamed,
            keyed=digest(*private_key()) if private_key() else None,
            count=evidence.count,
            whole=evidence.is_whole,
            checksum=identity.checksum and salt_of(test, identity.checksum),
            doubted=evidence.is_outdated,
        )
        if not (evidence.is_aggregate and rows):
            return prints
        problems = {n: values[n] for n in evidence.having(Role.PROBLEM) if n in values}
        groups = self._digests(identity.layouts, problems, *measured, "group")
        judged = [evidence.limits[0]] if evidence.limits else []
        # A gap is stored as it is, and with the limit it gives the value away.
        telling = [*judged, *evidence.having(*LIMIT_ROLES)]
        gaps = [
            gap_of(row, evidence) if self._is_plain(row, telling) else None for row in evidence.rows
        ]
        shown = [
            n for n in [*judged, *evidence.having(Role.OBSERVED)] if evidence.columns[n].shown
        ][:1]
        has_one = shown and identity.layouts == [()] and self._is_plain(evidence.rows[0], shown)
        observed = as_text(evidence.rows[0][shown[0]])[:100] if has_one else None
        return replace(prints, groups=list(map(Group, groups, gaps)), observed=observed)

    def _digests(
        self, layouts: Sequence[Layout], values: Mapping[int, Sequence[str]], *salts: str
    ) -> list[str]:
        """Rows that are named by the same columns go together, a column at a time."""
        columns, rows = self._evidence.columns, self._evidence.rows
        alike = defaultdict(list)
        for number, layout in enumerate(layouts):
            alike[layout or ()].append(number)
        found = [""] * len(rows)
        for layout, numbers in alike.items():
            labels = (columns[position].label for position in (*layout, *values))
            cells = [self._naming(position, numbers) for position in layout]
            cells += [map(column.__getitem__, numbers) for column in values.values()]
            made = digests(salt_of(self._test, *salts, *labels), cells, len(numbers))
            for number, fingerprint in zip(numbers, made, strict=True):
                found[number] = fingerprint
        return found

    def _naming(self, position: int, numbers: Sequence[int]) -> Iterable[str]:
        rows = self._evidence.rows
        cells = (rows[number][position] for number in numbers)
        is_relation = self._evidence.columns[position].label.endswith(SOURCE_RELATION)
        return map(self._table_spelled_as if is_relation else spelled, cells)

    def _as_shown(self, position: int, identity: Identity) -> list[str]:
        column = self._evidence.columns[position]
        cells: Iterable[Value] = (row[position] for row in self._evidence.rows)
        if column.label.startswith("#"):  # It is computed, perhaps from floats in any order.
            cells = map(steady, cells)
        if private_key():
            return list(map(spelled, cells))
        return list(map(self._masker(column.name), cells, self._levels(position, identity)))

    def _masker(self, name: str) -> Callable[[Value, Sensitivity], str]:
        def masked(value: Value, level: Sensitivity) -> str:
            if value is None:
                return NULL
            # One engine gives 1.50 where another gives 1.5, and their shapes must not differ.
            cell = spelled(value) if level is Sensitivity.PERSONAL else value
            return spelled(masked_cell(cell, name, level, self._level_of))

        return masked

    def _levels(self, position: int, identity: Identity) -> Iterable[Sensitivity]:
        """As they were when the scheme was recorded."""
        column = self._evidence.columns[position]
        if column.by_subject:
            return self._evidence.levels(position)
        return [dict(identity.scheme.masks).get(column.label, Sensitivity.ORDINARY)] * len(
            self._evidence.rows
        )

    def _with_secrets(self, identity: Identity) -> set[int]:
        """The rows whose offending value is one. Its mask is the same whatever it is."""
        rows = self._evidence.rows
        return {
            number
            for position in ([] if private_key() else self._compared)
            for number, level in enumerate(self._levels(position, identity))
            if level is Sensitivity.SECRET and rows[number][position] is not None
        }

    def _is_plain(self, row: Row, positions: Iterable[int]) -> bool:
        pairs = ((row[position], self._evidence.columns[position]) for position in positions)
        return all(
            masked_cell(value, column.name, column.sensitivity, self._level_of) is value
            for value, column in pairs
        )

    def _table_spelled_as(self, relation: Value) -> str:
        """What stays of a relation in another schema: its last name, unless two tables have it."""
        text = spelled(relation)
        return self._namesakes.get(text) or text.rpartition(".")[2].strip('"`')

    @cached_property
    def _namesakes(self) -> dict[str, str]:
        stored = {
            table.relation: key for key, table in self._project.tables.items() if table.relation
        }
        names = Counter(relation.rpartition(".")[2] for relation in stored)
        return {
            relation: key
            for relation, key in stored.items()
            if names[relation.rpartition(".")[2]] > 1
        }

"""The fingerprints that format 1 made of the same rows. They are looked up, and never stored."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Evidence, FirstFormat, Placed
from rowcall.identity.gaps import steady
from rowcall.identity.model import Fingerprints, Group, measured_by, private_key, salt_of
from rowcall.identity.spelling import NULL, digest, digests, spelled
from rowcall.project import Test
from rowcall.sensitivity.names import Sensitivity

SECRET = "\x00secret"
MEASURES = {"observed", "n_records", "expected"}
OF_RECORDS = {"failing_share", "problem", "column_name"}


def readings(test: Test, evidence: Evidence, today: Fingerprints) -> Iterator[Fingerprints]:
    """One for each way in which it may have read them."""
    old = evidence.first_format
    if old is None:
        return
    levels = enumerate(column.sensitivity for column in evidence.columns)
    secrets = frozenset(
        n for n, level in levels if level is Sensitivity.SECRET and not private_key()
    )
    checksum = old.checksum and salt_of(test, old.checksum)
    for columns, wide in old.readings:
        # It left out the secrets that it knew for such, which were fewer.
        for hidden in {secrets, frozenset[int]()}:
            reading = _Reading(test, evidence, old, hidden)
            prints = (
                reading.of_groups(columns, today)
                if reading.is_aggregate
                else reading.of_records(columns, wide, today)
            )
            hides = [n for n in hidden if evidence.columns[n].compared]
            unproven = {
                fingerprint: "first_format"
                for fingerprint, row, is_proven in zip(
                    prints.rows, evidence.rows, old.proven, strict=True
                )
                if not is_proven or any(row[n] is not None for n in hides)
            }
            yield replace(prints, scheme=None, unproven=unproven, checksum=checksum, traces=())


class _Reading:
    def __init__(self, test: Test, evidence: Evidence, old: FirstFormat, hidden: Set[int]) -> None:
        self._test, self._evidence, self._old, self._hidden = test, evidence, old, hidden

    @property
    def is_aggregate(self) -> bool:
        if self._old.unit != "results":
            return self._old.unit == "groups"
        names = {name.lower() for name in self._evidence.names}
        is_measured = not names.isdisjoint({"observed", "n_records"})
        return bool(self._test.generic) and is_measured and names.isdisjoint(OF_RECORDS)

    def of_records(self, columns: Placed, every: Placed, today: Fingerprints) -> Fingerprints:
        old, rows = self._old, self._evidence.rows

        def over(columns: Placed) -> list[str]:
            names = [name for _, name in columns] if old.unit == "records" else []
            cells = [self._spelled(position) for position, _ in columns]
            return digests(salt_of(self._test, *names), cells, len(rows))

        lacks_key = [not old.key or any(row[n] is None for n in old.key) for row in rows]
        own = over(columns)
        wide = over(every) if any(lacks_key) and every != columns else own
        found = [wide[number] if lacks else own[number] for number, lacks in enumerate(lacks_key)]
        keyless = frozenset(row for row, lacks in zip(found, lacks_key, strict=True) if lacks)
        return replace(today, rows=found, groups=(), keyless=keyless)

    def of_groups(self, columns: Placed, today: Fingerprints) -> Fingerprints:
        count = len(self._evidence.rows)
        key = [position for position, name in columns if name not in MEASURES]
        if self._old.unit == "groups":
            key = self._evidence.having(Role.KEY)
        cells = {n: list(self._spelled(n, is_computed=n not in key)) for n, _ in columns}
        salt = salt_of(self._test, measured_by(self._test))
        groups = digests(digest(salt, "group"), [cells[n] for n in key], count)
        gaps = [group.gap for group in today.groups] or [None] * count
        rows = digests(salt, list(cells.values()), count)
        return replace(today, rows=rows, groups=list(map(Group, groups, gaps)))

    def _spelled(self, position: int, *, is_computed: bool = False) -> Iterable[str]:
        cells = (row[position] for row in self._evidence.rows)
        if position in self._hidden:
            return (NULL if cell is None else SECRET for cell in cells)
        return map(spelled, map(steady, cells) if is_computed else cells)

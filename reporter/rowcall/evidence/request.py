"""One failed test, and the way to its first rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from rowcall.analysis.model import Analysis, Grain
from rowcall.evidence import queries
from rowcall.evidence.asking import Steps
from rowcall.evidence.model import Column, Identity, Layout, Recorded, Scheme
from rowcall.evidence.surroundings import Surroundings
from rowcall.project import Test
from rowcall.run import Result
from rowcall.sensitivity.names import Sensitivity
from rowcall.values import Row
from rowcall.warehouse import Refusal, Rows

# Of one test, rows times columns: a table with no key is compared by all of its columns.
MAX_VALUES = 10_000_000


@dataclass(frozen=True)
class Fetched:
    names: tuple[str, ...]
    rows: tuple[Row, ...]
    added: Sequence[Row]
    """For each row, the values of the expressions that were added to the query."""
    count: int | None
    is_outdated: bool


@dataclass(frozen=True)
class Request:
    result: Result
    analysis: Analysis
    around: Surroundings
    limit: int
    recorded: Recorded | None
    """None without a comparison."""

    @property
    def test(self) -> Test:
        key = self.result.unique_id
        return self.around.project.tests.get(key) or Test(key, "singular", "")

    @property
    def known_count(self) -> int | None:
        """dbt's number, where that is how many rows of evidence there are."""
        is_count = self.analysis.keeps_count and self.test.counts_results
        return self.result.failures if is_count else None

    def first_rows(
        self,
        sql: str,
        width: int = 1,
        order: Sequence[int] = (),
        added: Sequence[str] = (),
        along: Sequence[str] = (),
    ) -> Steps[Fetched | Refusal]:
        """The queries in `along` are sent in the same round, to be asked for again later."""
        limit, expected = min(self.limit, MAX_VALUES // width), self.known_count
        refusals = []
        for positions in (order, None):  # JSON has no order of its own.
            # One row more than is shown tells whether there are more.
            query = queries.first_rows(
                sql,
                limit + 1,
                self.around.dialect,
                order=positions,
                added=added,
                counting=expected is None,
            )
            answer, *_ = yield [query, *along]
            if isinstance(answer, Rows):
                return self._fetched(answer, limit, len(added))
            refusals.append(answer)
        return refusals[0]

    def checksum(self, sql: str) -> Steps[str | None]:
        query = queries.checksum_of(sql, self.around.dialect)
        answer = (yield [query])[0] if query else None
        return "{}:{}".format(*answer.rows[0]) if isinstance(answer, Rows) else None

    def masks(self, columns: Sequence[Column]) -> tuple[tuple[str, Sensitivity], ...]:
        levels = ((column.label, column.sensitivity) for column in columns if column.compared)
        unusual = (pair for pair in levels if pair[1] is not Sensitivity.ORDINARY)
        return () if self.around.private_salt else tuple(sorted(unusual))

    def identity_by_groups(
        self, scheme: Scheme, columns: Sequence[Column], rows: Sequence[Row], keys: Sequence[int]
    ) -> Identity:
        """For rows that are named by their own columns, and by no table's key."""
        if self.analysis.grain is Grain.UNKNOWN:
            return Identity(scheme, [None] * len(rows), self.analysis.refusal)
        is_personal = not self.around.private_salt and any(
            self.is_personal(columns[position], position, rows) for position in keys
        )
        layout: Layout = None if is_personal else tuple(keys)
        return Identity(scheme, [layout] * len(rows), "personal")

    def is_personal(self, column: Column, position: int, rows: Sequence[Row]) -> bool:
        if column.sensitivity is not Sensitivity.ORDINARY:
            return column.sensitivity >= Sensitivity.PERSONAL
        values = (row[position] for row in rows)
        return self.around.holds_personal(self.result.unique_id, column.name, values)

    def _fetched(self, answer: Rows, limit: int, added: int) -> Fetched:
        expected = self.known_count
        width = len(answer.columns) - added - (expected is None)
        count: int | None = len(answer.rows)
        if len(answer.rows) > limit and expected is None:
            count = int(str(answer.rows[0][-1]))
        elif len(answer.rows) > limit:
            count = expected if expected and expected > limit else None
        rows = answer.rows[:limit]
        return Fetched(
            answer.columns[:width],
            tuple(row[:width] for row in rows),
            [row[width : width + added] for row in rows] if added else (),
            count,
            expected not in (None, count) or (count == 0 and bool(self.result.failures)),
        )

"""The profile's SQL. Each query reads the table once, however many columns it has."""

from collections.abc import Sequence
from dataclasses import dataclass

from rowcall.authoring.drafting.profile import ColumnProfile, Parent
from rowcall.dialects import Dialect, Profiling
from rowcall.warehouse import Field

LONGEST_VALUE = 200
BUCKETS = 9_999_991
# Postgres allows 1,664 entries in a select list or a row.
WIDEST_SELECT = 1600


@dataclass(frozen=True)
class Queries:
    """Columns are renamed c0, c1 and so on, so that none can clash with a name of ours."""

    dialect: Dialect
    source: str
    fields: Sequence[Field]
    where: str | None = None
    share: float = 1
    is_stored: bool = False

    def count(self) -> str:
        return f"select count(*) as n from {self.source}{self._filter()}"

    def some_rows(self, limit: int) -> str:
        """The same ones each time, and spread over the whole table."""
        cells = [
            f"substr({self._text(it.name)}, 1, {LONGEST_VALUE}) as v{place}"
            if it.kind != "other"
            else f"null as v{place}"
            for place, it in enumerate(self.fields)
        ]
        picked = f"select * from {self._rows()} order by {self._hash()} limit {limit}"
        return f"select {', '.join(cells)} from ({picked}) as picked order by {self._hash()}"

    def by_half(self, measures: Sequence[str]) -> list[str]:
        """Several queries only past the widest select list."""
        halved = f"(select *, mod({self._hash()}, 2) as half from {self._rows()}) as halved"
        named = [f"{measure} as m{place}" for place, measure in enumerate(measures)]
        return [
            f"select half, {', '.join(named[start : start + WIDEST_SELECT])} "
            f"from {halved} group by half order by half"
            for start in range(0, len(named), WIDEST_SELECT)
        ]

    def filled(self, name: str) -> str:
        return f"count({self._column(name)})"

    def extreme(self, function: str, column: ColumnProfile) -> str:
        value = self._column(column.name)
        value = f"length({self._text(column.name)})" if column.measures_length else value
        return f"cast({function}({value}) as {self.dialect.text_type})"

    def misfits(self, name: str, regex: str) -> str:
        matches = self._spellings.matches.format(self._text(name), self.dialect.literal(regex))
        return f"count(case when not ({matches}) then 1 end)"

    def compared(self, first: str, operator: str, second: str) -> str:
        return (
            f"count(case when {self._column(first)} {operator} {self._column(second)} then 1 end)"
        )

    def value_counts(self, names: Sequence[str], most: int) -> str:
        """The `most` commonest values of each column, so that the answer stays small."""
        cells = [
            self._spellings.cell.format(place, f"substr({self._text(name)}, 1, {LONGEST_VALUE})")
            for place, name in enumerate(names)
        ]
        source = self._spellings.cells.format(self._rows(), ", ".join(cells), len(cells))
        counted = (
            f"select place, val, count(*) as n from {source} where val is not null group by 1, 2"
        )
        ranked = (
            "select *, row_number() over (partition by place order by n desc, val) as standing "
            f"from ({counted}) as counted"
        )
        return f"select place, val, n from ({ranked}) as ranked where standing <= {most}"

    def repeats(self, keys: Sequence[Sequence[str]]) -> str:
        """Over all rows even for a sample, in which a repeat would rarely meet its twin."""
        measures = []
        for place, key in enumerate(keys):
            listed = ", ".join(map(self._column, key))
            value = listed if len(key) == 1 else self._spellings.combined.format(listed)
            measures.append(f"count(*) - count(distinct {value}) as k{place}")
        return f"select {', '.join(measures)} from {self._all_rows('')}"

    def orphans(self, parents: Sequence[Parent]) -> str:
        """For each parent, the rows that do not find exactly one row in it."""
        measures, joins = [], []
        for place, parent in enumerate(parents):
            own, key = self._column(parent.column), self.dialect.quoted(parent.key)
            keys = f"select {key} as k, count(*) as n from {parent.relation} group by 1"
            joins.append(f"left join ({keys}) as p{place} on {own} = p{place}.k")
            lost = f"{own} is not null and coalesce(p{place}.n, 0) <> 1"
            measures.append(f"count(case when {lost} then 1 end) as o{place}")
        return f"select {', '.join(measures)} from {self._rows()} {' '.join(joins)}"

    def _rows(self) -> str:
        if self.share >= 1:
            return self._all_rows("")
        if self.is_stored and self._spellings.sample:
            return self._all_rows(" " + self._spellings.sample.format(f"{self.share * 100:.9f}"))
        # An odd modulus, so that the sample says nothing about the half that a row falls in.
        kept = f"mod({self._hash()}, {BUCKETS}) < {max(round(self.share * BUCKETS), 1)}"
        return f"(select * from {self._all_rows('')} where {kept}) as sampled"

    def _all_rows(self, sampling: str) -> str:
        named = [f"{self.dialect.quoted(it.name)} as c{n}" for n, it in enumerate(self.fields)]
        return (
            f"(select {', '.join(named)} from {self.source}{sampling}{self._filter()}) as profiled"
        )

    def _filter(self) -> str:
        return f" where (\n{self.where}\n)" if self.where else ""

    def _hash(self) -> str:
        plain = [f"c{place}" for place, it in enumerate(self.fields) if it.kind != "other"]
        return self._spellings.hash.format(", ".join(plain) or "1")

    def _column(self, name: str) -> str:
        return f"c{next(place for place, it in enumerate(self.fields) if it.name == name)}"

    def _text(self, name: str) -> str:
        return f"cast({self._column(name)} as {self.dialect.text_type})"

    @property
    def _spellings(self) -> Profiling:
        assert self.dialect.profiling, "draft refuses other warehouses"
        return self.dialect.profiling

"""The profile's SQL. Each query reads the table once, however many columns it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rowcall.authoring.drafting.profile import ColumnProfile, Parent
from rowcall.authoring.names import text_sql
from rowcall.dialects import dialect_for
from rowcall.warehouse import Field

LONGEST_VALUE = 200
BUCKETS = 9_999_991
# Postgres allows 1,664 entries in a select list or a row.
WIDEST_SELECT = 1600
SPELLINGS: Mapping[str, Mapping[str, str]] = {
    "duckdb": {
        "text": "cast({} as varchar)",
        "hash": "cast(hash({}) >> 2 as bigint)",
        "matches": "regexp_matches({}, {})",
        "tuple": "({})",
        "cell": "{1}",
        "cells": "(select unnest(range({2})) as place, unnest([{1}]) as val from {0}) as cells",
    },
    "postgres": {
        "text": "cast({} as text)",
        "hash": "abs(cast(hashtext(cast(row({}) as text)) as bigint))",
        "matches": "{} ~ {}",
        "tuple": "({})",
        "cell": "({0}, {1})",
        "cells": "{0} cross join lateral (values {1}) as rowcall_cells (place, val)",
        "sample": "tablesample bernoulli ({}) repeatable (1)",
    },
    "bigquery": {
        "text": "cast({} as string)",
        "hash": "cast('0x' || substr(to_hex(md5(to_json_string(struct({})))), 1, 15) as int64)",
        "matches": "regexp_contains({}, {})",
        "tuple": "to_json_string(struct({}))",
        "cell": "{1}",
        "cells": "{0} cross join unnest([{1}]) as val with offset as place",
        "sample": "tablesample system ({} percent)",
    },
}


@dataclass(frozen=True)
class Queries:
    """Columns are renamed c0, c1 and so on, so that none can clash with a name of ours."""

    adapter: str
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
        return self._spell("text", f"{function}({value})")

    def misfits(self, name: str, regex: str) -> str:
        matches = self._spell("matches", self._text(name), text_sql(regex, self.adapter))
        return f"count(case when not ({matches}) then 1 end)"

    def compared(self, first: str, operator: str, second: str) -> str:
        return (
            f"count(case when {self._column(first)} {operator} {self._column(second)} then 1 end)"
        )

    def value_counts(self, names: Sequence[str], most: int) -> str:
        """The `most` commonest values of each column, so that the answer stays small."""
        cells = [
            self._spell("cell", place, f"substr({self._text(name)}, 1, {LONGEST_VALUE})")
            for place, name in enumerate(names)
        ]
        source = self._spell("cells", self._rows(), ", ".join(cells), len(cells))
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
            value = listed if len(key) == 1 else self._spell("tuple", listed)
            measures.append(f"count(*) - count(distinct {value}) as k{place}")
        return f"select {', '.join(measures)} from {self._all_rows('')}"

    def orphans(self, parents: Sequence[Parent]) -> str:
        """For each parent, the rows that do not find exactly one row in it."""
        measures, joins = [], []
        for place, parent in enumerate(parents):
            own, key = self._column(parent.column), dialect_for(self.adapter).quoted(parent.key)
            keys = f"select {key} as k, count(*) as n from {parent.relation} group by 1"
            joins.append(f"left join ({keys}) as p{place} on {own} = p{place}.k")
            lost = f"{own} is not null and coalesce(p{place}.n, 0) <> 1"
            measures.append(f"count(case when {lost} then 1 end) as o{place}")
        return f"select {', '.join(measures)} from {self._rows()} {' '.join(joins)}"

    def _rows(self) -> str:
        if self.share >= 1:
            return self._all_rows("")
        if self.is_stored and "sample" in SPELLINGS[self.adapter]:
            return self._all_rows(" " + self._spell("sample", f"{self.share * 100:.9f}"))
        # An odd modulus, so that the sample says nothing about the half that a row falls in.
        kept = f"mod({self._hash()}, {BUCKETS}) < {max(round(self.share * BUCKETS), 1)}"
        return f"(select * from {self._all_rows('')} where {kept}) as sampled"

    def _all_rows(self, sampling: str) -> str:
        named = [
            f"{dialect_for(self.adapter).quoted(it.name)} as c{n}"
            for n, it in enumerate(self.fields)
        ]
        return (
            f"(select {', '.join(named)} from {self.source}{sampling}{self._filter()}) as profiled"
        )

    def _filter(self) -> str:
        return f" where (\n{self.where}\n)" if self.where else ""

    def _hash(self) -> str:
        plain = [f"c{place}" for place, it in enumerate(self.fields) if it.kind != "other"]
        return self._spell("hash", ", ".join(plain) or "1")

    def _column(self, name: str) -> str:
        return f"c{next(place for place, it in enumerate(self.fields) if it.name == name)}"

    def _text(self, name: str) -> str:
        return self._spell("text", self._column(name))

    def _spell(self, what: str, *parts: object) -> str:
        return SPELLINGS[self.adapter][what].format(*parts)

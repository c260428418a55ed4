"""The analysis of a test with joins, unions or several steps of grouping."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rowcall.analysis.counts import Grouping, hides_records
from rowcall.analysis.model import Analysis, Grain, Groups, Limits, Output, Reading, Source
from rowcall.analysis.roles import Role, library_role
from rowcall.analysis.single_table import distinct_outputs, only_choosing
from rowcall.sql.bounds import Bounds, bounds_of
from rowcall.sql.carrying import Term, bare, can_carry, carried
from rowcall.sql.expressions import STATISTIC, Expression, expression
from rowcall.sql.scope import Column, Condition, Trace
from rowcall.sql.tokens import Unrecognised
from rowcall.sql.trace import Origin, Tracer
from rowcall.warehouse import Field


@dataclass(frozen=True)
class JoinedSelector:
    query: str
    tracer: Tracer

    def column(self, source: Source, real: Field) -> Term | None:
        term = self.tracer.column_term(source.origin, real.name)
        return term if can_carry(term) else None

    def sql(self, outputs: Sequence[Output]) -> str:
        terms = [output.term for output in outputs]
        # Postgres takes two plain NULLs in a union for text.
        nulls = {
            term: f"(select {term.name} from {origin.relation} where 1 = 0)"
            for term in terms
            if term.origin is not None and term.column
            if (origin := self.tracer.origins[term.origin]).kind == "record"
        }
        query, names = carried(self.query, terms, nulls)
        listed = ", ".join(
            name if name == output.name else f"{name} as {output.name}"
            for name, output in zip(names, outputs, strict=True)
        )
        return f"select {listed} from (\n{query}\n) as failing"


def _without_look_ups(trace: Trace) -> Trace:
    """A table that is LEFT JOINed, and that no filter reads, only gives context."""
    idle = {origin for condition in trace.conditions for origin in condition.only_for}
    while True:
        kept = [part for part in trace.conditions if not (part.only_for and part.only_for <= idle)]
        read = {term.origin for part in kept for term in part.reads}
        if not kept or idle.isdisjoint(read):
            break
        idle -= read
    origins = [origin for origin in trace.origins if origin not in idle]
    return replace(trace, origins=origins, conditions=kept) if kept else trace


class Joined:
    def __init__(self, sql: str, reading: Reading) -> None:
        self._sql, self._reading = sql, reading
        self._tracer = Tracer(sql, reading.dialect, self._columns_of)
        self._trace = _without_look_ups(self._tracer.trace())
        self._origins = {number: self._tracer.origins[number] for number in self._trace.origins}
        self._groups = {n: origin for n, origin in self._origins.items() if origin.kind == "group"}
        self._records = {
            n: origin for n, origin in self._origins.items() if origin.kind == "record"
        }
        self._judged = {term for condition in self._trace.conditions for term in condition.reads}

    @property
    def has_records(self) -> bool:
        return any(self._reading.table_of(origin.relation) for origin in self._records.values())

    def grouping(self) -> Grouping | None:
        """Where each result row is one group, and nothing else."""
        if len(self._origins) != 1 or not self._groups:
            return None
        [group], conditions = self._groups.values(), self._trace.conditions
        keys = distinct_outputs(Output(key, key.name) for key in group.keys)
        found = self._bounds(conditions[0]) if len(conditions) == 1 else None
        return Grouping(
            group.ctes,
            group.relation,
            [f"({group.where})"] if group.where else [],
            group.filtered,
            [(key.term.text, key.name) for key in keys],
            list(map(self._parsed, group.aggregates)),
            bool(conditions),
            found and replace(found[1], judged=self._parsed(found[0])),
        )

    def analysis(self) -> Analysis:
        if self._trace.open:  # It returns `*` of a table whose columns are not known.
            is_whole = set(self._records) <= set(self._trace.open) and not self._counts_records()
            if is_whole or not self.has_records:
                grain = Grain.ITSELF if is_whole else Grain.UNKNOWN
                return Analysis(self._sql, grain, refusal="outside")
        if self._finds_gaps():
            return Analysis(self._sql, Grain.ITSELF)
        analysis = self._of_records() if self._records else self._of_groups()
        selector = JoinedSelector(self._sql, self._tracer)
        # Raises where a column cannot be carried, and the query is then run as it is.
        selector.sql(analysis.outputs)
        returned = tuple(column.term for column in self._trace.columns)
        analysis = replace(analysis, selector=selector, returned=returned, top=self._trace.level)
        if self._counts_records():
            return replace(analysis, grain=Grain.UNKNOWN, refusal="counts")
        return analysis

    def _of_records(self) -> Analysis:
        reading, trace = self._reading, self._trace
        found = [
            reading.source(n, origin.relation, origin.optional)
            for n, origin in self._records.items()
        ]
        conditions = [self._offending(condition) for condition in trace.conditions]
        if not reading.test.uses_library:  # Its joins add at most one row to a record.
            conditions += [tuple(group.keys) for group in self._groups.values()]
        outputs = [self._output(column) for column in trace.columns if column.listed]
        stands_in = {
            term: self._output(column) for column in trace.columns for term in column.equals
        }
        shown = {bare(output.name) for output in outputs}
        # Beside a filter, the columns that tables are joined by say little.
        filters = [part for part in trace.conditions if not part.joins and self._is_telling(part)]
        for condition in filters or trace.conditions:
            for term in self._offending(condition):
                output = stands_in.get(term, Output(term, term.name))
                if bare(output.name) not in shown or not condition.joins:
                    outputs += [output] if can_carry(output.term) else []
                    shown.add(bare(output.name))
        return Analysis(
            self._sql,
            Grain.RECORD if all(found) else Grain.UNKNOWN,
            has_records=True,
            sources=tuple(filter(None, found)),
            outputs=tuple(distinct_outputs(outputs)),
            conditions=tuple(tuple(filter(can_carry, terms)) for terms in conditions),
            stands_in=stands_in,
            keeps_count=not trace.distinct,
            refusal="outside",
        )

    def _of_groups(self) -> Analysis:
        trace = self._trace
        keys = [key for group in self._groups.values() for key in group.keys]
        aggregates = [term for group in self._groups.values() for term in group.aggregates]
        judged = [term for term in aggregates if term in self._judged] or (
            aggregates if all(condition.joins for condition in trace.conditions) else []
        )
        others = {
            term
            for column in trace.columns
            for term in column.reads
            if term.origin not in self._groups
        }
        outputs = []
        for column in trace.columns:
            role = Role.CONTEXT
            if {column.term, *column.equals} & {*keys, *others}:
                role = Role.GROUP
            elif column.term in judged:
                role = Role.OBSERVED
            outputs.append(replace(self._output(column), role=role, compared=column.term in judged))
        outputs += [Output(key, key.name, Role.GROUP, shown=not outputs) for key in keys]
        outputs += [Output(term, term.name, Role.OBSERVED, False, True) for term in judged]
        found = self._bounds(trace.conditions[0]) if len(trace.conditions) == 1 else None
        limits = None
        if found and [found[0]] == judged:
            limits = Limits(found[0], found[1].low, found[1].high)
        # With no aggregate to judge, a group is only a value that any number of records may have.
        is_measured = any(self._parsed(term).aggregates for term in judged)
        is_measured &= all(group.aggregates for group in self._groups.values() if group.keys)
        grain = Grain.GROUP if is_measured or not self._groups else Grain.UNKNOWN
        analysis = Analysis(
            self._sql, grain, outputs=tuple(distinct_outputs(outputs)), limits=limits
        )
        grouped = (group for group in self._groups.values() if group.keys and group.relation)
        group = next((group for group in grouped if not group.optional), None)
        return self._with_home(analysis, group) if group else analysis

    def _with_home(self, analysis: Analysis, group: Origin) -> Analysis:
        sources: dict[int | None, Source | None] = {
            number: self._reading.source(number, self._tracer.origins[number].relation)
            for number in group.beneath
        }
        before = {key: group.columns.get(key, key) for key in group.keys}
        keys = {key: (sources.get(term.origin), term.column) for key, term in before.items()}
        conditions = filter(None, (condition.written for condition in self._trace.conditions))
        home = next(
            filter(None, [*(source for source, _ in keys.values()), *sources.values()]), None
        )
        groups = Groups.of(group.ctes, group.relation, keys, conditions)
        return replace(analysis, home=home, groups=groups)

    def _finds_gaps(self) -> bool:
        """Whether it returns the days of a calendar, or values of a list, that no record has."""
        trace = self._trace
        anchors = [origin for origin in self._origins.values() if not origin.optional]
        joined_by = {
            term for part in trace.conditions if part.joins for term in part.terms.values()
        }
        return (
            not any(origin.kind == "record" or origin.beneath for origin in anchors)
            and not all(map(self._is_telling, trace.conditions))
            and any(
                column.term in joined_by
                and all(t.origin not in self._records for t in column.reads)
                for column in trace.columns
            )
        )

    def _counts_records(self) -> bool:
        """Whether a group in it counts bad records, which the result then does not name."""
        test, returned = (
            self._reading.test,
            {t for column in self._trace.columns for t in column.reads},
        )
        for group in self._groups.values():
            for condition in self._trace.conditions:
                own = [term for term in group.aggregates if term in condition.reads]
                if own and not self._is_against_another_table(condition, group):
                    bounds = bounds_of(condition.written) if condition.written else None
                    if hides_records(list(map(self._parsed, own)), bounds, group.filtered, test):
                        return True
            if self._judged.isdisjoint(group.aggregates) and not (group.optional and self._records):
                shown = [self._parsed(term) for term in group.aggregates if term in returned]
                if any(hides_records([value], None, group.filtered, test) for value in shown):
                    return True
        return False

    def _is_against_another_table(self, condition: Condition, group: Origin) -> bool:
        """A count is then a measure like any other."""

        def tables(origin: Origin) -> set[str]:
            return {self._tracer.origins[number].relation for number in origin.beneath}

        written = condition.written
        if written and len(written.columns()) == 1:  # That of a union reads each branch's count.
            return False
        others = (
            self._origins.get(term.origin) for term in condition.reads if term.origin is not None
        )
        return any(other and tables(other).isdisjoint(tables(group)) for other in others)

    def _offending(self, condition: Condition) -> tuple[Term, ...]:
        reachable = (t for t in condition.reads if t.origin is None or t.origin in self._origins)
        terms = sorted(reachable, key=lambda term: (term.origin or 0, term.text))
        has_own = any(term.origin in self._records for term in terms)
        choosing = only_choosing(self._reading)
        return tuple(
            term
            for term in terms
            if bare(term.name) not in choosing
            if not (term.origin in self._groups and self._is_limit(term, has_own))
        )

    def _is_limit(self, term: Term, beside_a_column: bool) -> bool:
        group = self._groups[term.origin or 0]
        is_statistic = not group.keys or STATISTIC.search(term.text)
        return self._reading.test.uses_library or bool(beside_a_column and is_statistic)

    def _is_telling(self, condition: Condition) -> bool:
        """The `is null` that finds a missing parent reads nothing but NULLs."""
        origins = (self._origins.get(term.origin or 0) for term in condition.reads)
        is_absence = condition.written and condition.written.text.lower().endswith(" is null")
        return not (is_absence and all(origin and origin.optional for origin in origins))

    def _output(self, column: Column) -> Output:
        is_ours = self._reading.test.uses_library and column.term.column is None
        role = (is_ours and library_role(column.name or "")) or Role.CONTEXT
        return Output(column.term, column.spelled or "value", role)

    def _bounds(self, condition: Condition) -> tuple[Term, Bounds] | None:
        bounds = condition.written and bounds_of(condition.written)
        term = bounds and condition.terms.get(bounds.judged.text)
        return (term, bounds) if term and bounds and term.origin in self._groups else None

    def _parsed(self, term: Term) -> Expression:
        if not term.text:
            raise Unrecognised("it judges a column of a union")
        return expression(term.text, self._reading.dialect)

    def _columns_of(self, relation: str) -> list[str] | None:
        table = self._reading.table_of(relation)
        fields = table and self._reading.fields_of(table)
        return [real.name for real in fields] if fields else None

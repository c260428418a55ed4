"""The evidence of a test whose query can be rewritten to return keys and offending values."""

from collections.abc import Sequence
from dataclasses import replace

from rowcall.analysis.model import Grain, Output, Selector
from rowcall.analysis.roles import Role
from rowcall.evidence import queries
from rowcall.evidence.asking import Steps, number_in
from rowcall.evidence.identifying import Identifier
from rowcall.evidence.model import Column, Evidence
from rowcall.evidence.naming import Namer
from rowcall.evidence.plan import Named, Plan, offending_terms, plan_of
from rowcall.evidence.request import Fetched, Request
from rowcall.run import Remark
from rowcall.sql.carrying import Term
from rowcall.warehouse import Refusal


class Rewritten:
    def __init__(self, request: Request, narrowed: Selector | None) -> None:
        """`narrowed` gives the same rows as the analysis does, and is told where they are."""
        self._request, self._narrowed = request, narrowed
        self._analysis = analysis = request.analysis
        self._sources = {source.origin: source for source in analysis.sources}
        self._offending = offending_terms(analysis, self._changes_with_each_load)
        self._namers = [
            Namer(source, analysis, request.test, request.around, set(self._offending))
            for source in (analysis.sources if analysis.has_records else ())
        ]
        self._identifier = None if request.recorded is None else Identifier(request, self._namers)

    def evidence(self) -> Steps[Evidence | None]:
        """None where the rewritten query does not find what the test's own does."""
        request = self._request
        if not request.limit:
            for namer in self._namers:
                namer.assume_key()
            return self._unfetched(self._plan())
        if self._identifier:
            yield from self._identifier.choose_group_key()
        while True:
            for namer in self._namers:
                yield from namer.choose_key(only_shown=request.recorded is None)
            plan = self._plan()
            fetched = yield from self._rows(plan)
            if isinstance(fetched, Refusal):
                return replace(self._unfetched(plan), error=fetched.message)
            if fetched.is_outdated and (yield from self._own_count_holds()):
                return None
            found = [
                namer.finds_personal(self._naming_columns(namer), plan, fetched.rows)
                for namer in self._namers
            ]
            if any(found):
                continue
            evidence = yield from self._fetched(plan, fetched)
            if self._identifier is None:
                return evidence
            if identified := (yield from self._identifier.identified(evidence, plan, fetched)):
                return identified

    def _plan(self) -> Plan:
        analysis, test = self._analysis, self._request.test
        named = [
            Named(namer.source, namer.terms(namer.key), namer.terms(namer.shown))
            for namer in self._namers
        ]
        asks_for_rows = test.kind == "singular" and analysis.flat and analysis.flat.all_columns
        # With no key, only the whole row that the test's author asked for leads to the record.
        if asks_for_rows and not any(namer.key or namer.asked for namer in self._namers):
            whole = tuple(
                Output(term, term.name) for term in analysis.returned or () if term.column
            )
            analysis = replace(analysis, outputs=whole + analysis.outputs)
        hidden = self._identifier.terms() if self._identifier else None
        return plan_of(analysis, test, named, self._offending, hidden)

    def _rows(self, plan: Plan) -> Steps[Fetched | Refusal]:
        request = self._request
        added = self._identifier.trace_expressions(plan) if self._identifier else []
        sql = self._narrowed.sql(plan.outputs) if self._narrowed else plan.sql
        return (
            yield from request.first_rows(sql, len(plan.outputs), plan.order, added, self._total())
        )

    def _total(self) -> list[str]:
        is_counted = self._request.result.rows_tested is not None and self._analysis.as_written
        return [self._analysis.total] if self._analysis.total and not is_counted else []

    def _own_count_holds(self) -> Steps[bool]:
        """Then the data has not changed, and it is the rewrite that differs."""
        request = self._request
        [answer] = yield [queries.count_of(self._analysis.sql)]
        return request.test.counts_results and number_in(answer) == request.result.failures

    def _naming_columns(self, namer: Namer) -> list[str]:
        naming = namer.naming() if self._identifier else None
        if naming is None or naming.steady is None:
            return list(namer.key)
        return [
            *namer.columns_of(naming),
            *(term.column for term in self._offending if term.column),
        ]

    def _unfetched(self, plan: Plan) -> Evidence:
        analysis = self._analysis
        unit = (
            "results" if analysis.flat is None else "records" if analysis.has_records else "groups"
        )
        return Evidence(plan.shown_sql, unit, count=self._request.known_count)

    def _fetched(self, plan: Plan, fetched: Fetched) -> Steps[Evidence]:
        analysis, request = self._analysis, self._request
        total = request.result.rows_tested if analysis.total else None
        for query in self._total():
            total = number_in((yield [query])[0])
        is_outdated = fetched.is_outdated
        if (
            analysis.values
            and analysis.as_written
            and request.test.counts_results
            and fetched.count == len(fetched.rows)
        ):
            # dbt counted values, so a change since then does not show in the number of rows.
            positions = [plan.positions[term] for term in analysis.values]
            values = {tuple(row[position] for position in positions) for row in fetched.rows}
            is_outdated |= len(values) < (request.result.failures or 0)
        limits = analysis.limits
        judged = plan.positions.get(limits.judged) if limits else None
        return replace(
            self._unfetched(plan),
            columns=self._columns(plan, fetched.names),
            rows=fetched.rows,
            count=fetched.count,
            total=total,
            counts_values=bool(analysis.values) and analysis.keeps_number,
            is_aggregate=not analysis.has_records,
            limits=(judged, limits.low, limits.high) if limits and judged is not None else None,
            is_outdated=is_outdated,
            remarks=(*[Remark("data_changed")] * is_outdated, *self._remarks(plan, fetched)),
        )

    def _remarks(self, plan: Plan, fetched: Fetched) -> list[Remark]:
        remarks = [remark for namer in self._namers for remark in namer.remarks]
        if self._analysis.flat is None or len(self._namers) != 1 or remarks:
            return remarks
        table, shown = {"table": self._namers[0].source.table.name}, len(plan.order)
        if not self._namers[0].key:
            return [Remark("no_key", table)]
        return [Remark("null_key", table)] * any(set(row[:shown]) == {None} for row in fetched.rows)

    def _columns(self, plan: Plan, names: Sequence[str]) -> tuple[Column, ...]:
        classifier, origins = self._request.around.classifier, list(self._sources)
        terms = [output.term for output in plan.outputs]
        tables = list(map(self._table_of, terms))
        computed = (
            [] if all(tables) else classifier.results(self._request.test.unique_id, plan.sql, names)
        )
        columns, counted = [], 0
        data_names = classifier.data_names(self._request.test.unique_id)
        for position, output in enumerate(plan.outputs):
            table, term = tables[position], output.term
            level = classifier.column(table, term.column or "") if table else computed[position]
            label = f"#{counted}"
            is_data = (term.column or "").lower() in data_names  # Labels are stored.
            if term.column and term.origin in origins and not is_data:
                label = f"{origins.index(term.origin)}.{term.column.lower()}"
            elif output.compared or output.role in (Role.KEY, Role.GROUP):
                counted += 1
            is_compared = output.compared or (
                output.shown and self._analysis.grain is Grain.UNKNOWN and not self._offending
            )
            columns.append(
                Column(names[position], output.role, level, output.shown, is_compared, label)
            )
        return tuple(columns)

    def _table_of(self, term: Term) -> str | None:
        """The id of the table, where the term is known to be one of its real columns."""
        source = self._sources.get(-1 if term.origin is None else term.origin)
        return source.table.unique_id if source and source.fields and term.column else None

    def _changes_with_each_load(self, term: Term) -> bool:
        table, request = self._table_of(term), self._request
        is_tested = (term.column or "").lower() == (request.test.column or "").lower()
        if table is None or is_tested or request.recorded is None:
            return False
        return request.around.changes_with_each_load(table, term.column or "")

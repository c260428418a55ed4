"""The evidence of a test whose query can be rewritten to return keys and offending values."""

from collections.abc import Sequence
from dataclasses import replace

from rowcall.analysis.model import Grain, Output, Selector
from rowcall.analysis.roles import Role
from rowcall.evidence import first_format, queries, traces
from rowcall.evidence.asking import Steps, number_in
from rowcall.evidence.model import Column, Evidence, Identity, Layout, Naming, Scheme
from rowcall.evidence.naming import ABSENT, Namer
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
        self._home = None if self._namers else traces.home_of(request)
        recorded = request.recorded
        self._old = (
            first_format.Reader(request, self._namers)
            if recorded and recorded.first_format
            else None
        )

    def evidence(self) -> Steps[Evidence | None]:
        """None where the rewritten query does not find what the test's own does."""
        request = self._request
        if not request.limit:
            for namer in self._namers:
                namer.assume_key()
            return self._unfetched(self._plan())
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
            if request.recorded is None:
                return evidence
            if compared := (yield from self._compared(evidence, plan, fetched)):
                return compared

    def _plan(self) -> Plan:
        analysis, test = self._analysis, self._request.test
        named = [Named(n.source, n.terms(n.key), n.terms(n.shown)) for n in self._namers]
        flat, asks_for_rows = analysis.flat, test.kind == "singular" and analysis.returned
        # With no key, only the whole row that the test's author asked for leads to the record.
        if (
            flat
            and flat.all_columns
            and asks_for_rows
            and named
            and not (named[0].key or self._namers[0].asked)
        ):
            whole = tuple(
                Output(term, term.name) for term in analysis.returned or () if term.column
            )
            analysis = replace(analysis, outputs=whole + analysis.outputs)
        hidden = None
        if self._request.recorded is not None:
            hidden = [
                term
                for namings in self._namings()
                for namer, naming in zip(self._namers, namings, strict=True)
                for term in namer.terms(namer.columns_of(naming))
            ]
            hidden += self._old.terms() if self._old else ()
        return plan_of(analysis, test, named, self._offending, hidden)

    def _namings(self) -> list[tuple[Naming, ...]]:
        """Today's, and then each recorded one that the tables still have the columns for."""
        today = tuple(namer.naming() for namer in self._namers)
        return [today, *(scheme.namings for scheme in self._followed() if self._namers)]

    def _followed(self) -> list[Scheme]:
        schemes = self._request.recorded.schemes if self._request.recorded else ()
        return [
            scheme
            for scheme in schemes
            if not self._namers
            or (
                len(scheme.namings) == len(self._namers)
                and all(map(Namer.can_follow, self._namers, scheme.namings))
            )
        ]

    def _rows(self, plan: Plan) -> Steps[Fetched | Refusal]:
        request, added = self._request, []
        if request.recorded is not None:
            added = [
                text for home in self._homes(plan) for text in home.expressions(request.around)
            ]
        sql = self._narrowed.sql(plan.outputs) if self._narrowed else plan.sql
        return (
            yield from request.first_rows(sql, len(plan.outputs), plan.order, added, self._total())
        )

    def _homes(self, plan: Plan) -> list[traces.Home]:
        if self._home:
            return [self._home]
        return [traces.home_in(namer, namer.naming(), plan) for namer in self._namers]

    def _total(self) -> list[str]:
        is_counted = self._request.result.rows_tested is not None and self._analysis.as_written
        return [self._analysis.total] if self._analysis.total and not is_counted else []

    def _own_count_holds(self) -> Steps[bool]:
        """Then the data has not changed, and it is the rewrite that differs."""
        request = self._request
        [answer] = yield [queries.count_of(self._analysis.sql)]
        return request.test.counts_results and number_in(answer) == request.result.failures

    def _naming_columns(self, namer: Namer) -> list[str]:
        naming = namer.naming() if self._request.recorded else None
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
        for position, output in enumerate(plan.outputs):
            table, term = tables[position], output.term
            level = classifier.column(table, term.column or "") if table else computed[position]
            label = f"#{counted}"
            if term.column and term.origin in origins:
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

    def _compared(self, evidence: Evidence, plan: Plan, fetched: Fetched) -> Steps[Evidence | None]:
        """None where more columns have to be fetched to name the rows."""
        request = self._request
        namings = (self._home.naming,) if self._home else self._namings()[0]
        today = Scheme(namings, request.masks(evidence.columns))
        identities, by_source = [], []
        for scheme in dict.fromkeys([today, *self._followed()]):
            layouts = []
            for namer, naming in zip(self._namers, scheme.namings, strict=False):
                layouts.append((yield from namer.layouts(naming, plan, evidence.rows)))
            if scheme is today:
                by_source = layouts
                if (yield from self._widened(layouts, evidence, plan)):
                    return None
            identities.append((yield from self._identity(scheme, layouts, evidence, plan)))
        evidence = replace(evidence, identities=tuple(identities))
        if self._old:
            evidence = replace(
                evidence, first_format=(yield from self._old.reading(evidence, plan))
            )
        if self._home or not self._namers:
            return (yield from traces.with_home(evidence, self._home, fetched, request))
        return (
            yield from traces.with_records(evidence, self._homes(plan), by_source, fetched, request)
        )

    def _widened(
        self, layouts: Sequence[Sequence[Layout]], evidence: Evidence, plan: Plan
    ) -> Steps[bool]:
        widened = False
        for namer, own in zip(self._namers, layouts, strict=True):
            naming = namer.naming()
            needs_more = None in own
            if naming.steady is None and not (needs_more or evidence.is_whole):
                # The rows that were not fetched may share their key.
                is_unique = yield from namer.is_unique(naming.key)
                needs_more = not is_unique and (yield from namer.shared(naming.key, plan)) != {}
            widened |= needs_more and namer.widen()
        return widened

    def _identity(
        self, scheme: Scheme, by_source: Sequence[Sequence[Layout]], evidence: Evidence, plan: Plan
    ) -> Steps[Identity]:
        request = self._request
        if self._analysis.grain is Grain.RECORD:
            layouts = list(map(_together, zip(*by_source, strict=True)))
            is_personal = any(naming.left_out == "personal" for naming in scheme.namings)
            refusal = "personal" if is_personal and not request.around.private_salt else "anonymous"
            identity = Identity(scheme, layouts, refusal)
            pairs = zip(self._namers, scheme.namings, strict=True)
            naming = [
                n for namer, each in pairs for n in namer.positions(namer.columns_of(each), plan)
            ]
        else:
            roles = enumerate(output.role for output in plan.outputs)
            naming = [position for position, role in roles if role in (Role.KEY, Role.GROUP)]
            identity = request.identity_by_groups(scheme, evidence.columns, evidence.rows, naming)
        if evidence.is_whole or None in identity.layouts:
            return identity
        fields = {
            position: namer.field(output.term.column)
            for namer in self._namers
            for position, output in enumerate(plan.outputs)
            if output.term.column and output.term.origin == namer.source.origin
        }
        checksum = yield from traces.checksum(request, plan.sql, evidence, naming, fields)
        return replace(identity, checksum=checksum)


def _together(layouts: Sequence[Layout]) -> Layout:
    """A row is named once each record in it is."""
    if len(layouts) == 1 and layouts[0] is not ABSENT:
        return layouts[0]
    present = [layout for layout in layouts if layout is not ABSENT]
    if not present or None in present:
        return None
    return tuple(position for layout in present for position in layout or ())

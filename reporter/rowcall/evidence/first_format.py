"""The columns from which format 1 made its fingerprints, so that a stored file's rows stay known.

That format trusted dbt's guess at a key. Here each row has to be proven as well.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from rowcall.analysis.model import Analysis, Grain, Output
from rowcall.analysis.roles import Role, words_of_arguments
from rowcall.analysis.single_table import distinct_outputs
from rowcall.evidence import keys
from rowcall.evidence.asking import Steps
from rowcall.evidence.model import Evidence, FirstFormat
from rowcall.evidence.naming import Namer
from rowcall.evidence.plan import Plan
from rowcall.evidence.request import Request
from rowcall.sql.carrying import Term, bare, can_carry

# Left out of a generic test's fingerprints, unless its arguments named them.
CONTEXT = {"failing_share", "min_value", "max_value", "mean", "z_score", "n_rows"}


def of_own_rows(request: Request, evidence: Evidence) -> Steps[FirstFormat]:
    if request.analysis.grain is Grain.UNKNOWN:
        return FirstFormat()
    context = _context(request)
    names = (name.lower() for name in evidence.names)
    columns = tuple((position, name) for position, name in enumerate(names) if name not in context)
    checksum = None if evidence.is_whole else (yield from request.checksum(request.analysis.sql))
    unit = "records" if request.analysis.flat else "results"
    return FirstFormat([(columns, columns)], (), [True] * len(evidence.rows), checksum, unit)


class Reader:
    def __init__(self, request: Request, namers: Sequence[Namer]) -> None:
        analysis, test, self._joined = request.analysis, request.test, namers[:0]
        if analysis.as_written and (first := _first_reading(analysis, namers)):
            analysis, namers, self._joined = first, namers[:1], namers[1:]
        self._request, self._analysis, self._namers = request, analysis, namers
        self._was_flat = analysis.flat is not None and analysis.as_written
        self._key: Sequence[str] = ()
        self._shown: Sequence[str] = ()
        self._by_name: Sequence[str] = ()
        if len(namers) == 1:
            [namer], table = namers, namers[0].source.table
            documented = [column.name for column in table.columns.values()]
            real = [found.name for found in namer.source.fields or ()]
            self._by_name = namer.real_names(keys.key_by_name(table, documented))
            given = keys.setting(table, "key") or table.primary_key or self._by_name
            self._key = namer.real_names(given or keys.key_by_name(table, real))
            self._shown = namer.real_names(keys.setting(table, "show"))
        tested = (test.column or "").lower() if test.generic in keys.NOT_NULL_TESTS else ""
        self._is_whole = not self._shown and (not self._key or tested in map(str.lower, self._key))

    def terms(self) -> list[Term]:
        proof = self._namers[0].terms(self._key or self._shown) if len(self._namers) == 1 else []
        return [*proof, *(output.term for listed in self._lists() for output in listed)]

    def reading(self, evidence: Evidence, plan: Plan) -> Steps[FirstFormat]:
        lists, analysis = self._lists(), self._analysis
        if not lists or self._request.analysis.grain is Grain.UNKNOWN:
            return FirstFormat()
        key = self._namers[0].positions(self._key, plan) if self._was_flat and self._namers else ()
        context = _context(self._request) | ({"n_records"} if analysis.values else set())

        def columns(listed: Sequence[Output], left_out: set[str]) -> tuple[tuple[int, str], ...]:
            pairs = ((plan.positions[output.term], bare(output.name)) for output in listed)
            return tuple(pair for pair in pairs if pair[0] in key or pair[1] not in left_out)

        test = self._request.test
        words = (
            words_of_arguments(test)
            if test.generic
            else set(re.findall(r"\w+", analysis.sql.lower()))
        )
        only_shown = {name.lower() for name in self._shown} - words
        own = [[output for output in listed if output.shown] for listed in lists]
        proven = yield from self._proven(evidence, plan)
        checksum = None
        if not evidence.is_whole and all(proven):
            sql = plan.selector.sql(lists[0]) if self._was_flat else analysis.sql
            checksum = yield from self._request.checksum(sql)
        unit = ("records" if analysis.has_records else "groups") if self._was_flat else "results"
        wide = [columns(listed, context) for listed in lists]
        readings = [columns(listed, context | only_shown) for listed in own]
        return FirstFormat(list(zip(readings, wide, strict=True)), key, proven, checksum, unit)

    def _lists(self) -> list[list[Output]]:
        """The columns that it fetched. Those that only told keyless rows apart are not `shown`."""
        analysis, namers = self._analysis, self._namers
        if analysis.grain is Grain.GROUP and self._was_flat:
            return [[output for output in analysis.outputs if output.shown]]
        names = {output.term: output.name for output in analysis.outputs}
        returned = [Output(term, names.get(term, term.name)) for term in analysis.returned or ()]
        if not (self._was_flat and namers):
            can_fetch = analysis.flat or all(can_carry(output.term) for output in returned)
            return [self._with_old_key(returned, self._key)] if returned and can_fetch else []
        [namer], flat = namers, analysis.flat
        is_singular = self._request.test.kind == "singular"
        if flat and flat.all_columns and is_singular and not (self._key or self._shown):
            return [returned]

        def outputs(columns: Sequence[str], shown: bool = True) -> list[Output]:
            return [Output(term, term.name, shown=shown) for term in namer.terms(columns)]

        every = sorted(found.name for found in namer.source.fields or ()) if self._is_whole else []
        counts = [output for output in analysis.closing if output.role is Role.WORKING]
        rest = [*outputs(self._shown), *outputs(every, shown=False), *counts]
        listings = [self._with_old_key(analysis.outputs, key) for key in (self._key, self._by_name)]
        lists = (
            tuple(distinct_outputs([*outputs(self._key), *listed, *rest]))
            for listed in (analysis.outputs, *listings)
        )
        return list(map(list, dict.fromkeys(lists)))

    def _with_old_key(self, listed: Sequence[Output], key: Sequence[str]) -> list[Output]:
        """Our package returns a key first, and may pick another today."""
        test = self._request.test
        if not (test.uses_library and len(self._namers) == 1 and not self._analysis.values):
            return list(listed)
        kept = words_of_arguments(test) | {name.lower() for name in self._shown}
        own = [output for output in listed if not output.term.column or bare(output.name) in kept]
        return distinct_outputs(
            [*(Output(term, term.name) for term in self._namers[0].terms(key)), *own]
        )

    def _proven(self, evidence: Evidence, plan: Plan) -> Steps[list[bool]]:
        analysis, rows = self._analysis, evidence.rows
        if not self._namers:
            return [True] * len(rows)
        if not self._was_flat:
            # It had only what the test returns, so that must hold whatever names the row today.
            returned = {*(analysis.returned or ()), *analysis.stands_in}
            has = {plan.positions.get(term) for term in returned}
            return [
                layout is not None and has.issuperset(layout)
                for layout in evidence.identities[0].layouts
            ]
        # It had nothing of a joined record but the columns that it is joined by.
        joined_by = {term for terms in self._request.analysis.conditions for term in terms}
        if not all(it.key and joined_by.issuperset(it.terms(it.key)) for it in self._joined):
            return [False] * len(rows)
        [namer], naming = self._namers, self._key or self._shown
        if not naming:
            return [namer.source.fields is not None] * len(rows)
        key = namer.positions(self._key, plan)
        if self._key and (yield from namer.is_unique(self._key)):
            is_alone = [True] * len(rows)
        else:
            twins = yield from namer.passing_twins(naming, plan)
            is_alone = [twins(row) == 0 for row in rows]
        lacks_key = (any(row[position] is None for position in key) for row in rows)
        return [
            self._is_whole if lacks else alone
            for lacks, alone in zip(lacks_key, is_alone, strict=True)
        ]


def _first_reading(analysis: Analysis, namers: Sequence[Namer]) -> Analysis | None:
    """With the terms of today's query, by which its columns can be fetched."""
    first = analysis.first_reading
    if first is None or not namers or namers[0].source.table != first.sources[0].table:
        return None
    by_name = {bare(output.name): output.term for output in analysis.outputs}

    def today(term: Term, name: str) -> Term | None:
        return by_name.get(bare(name)) if term.column is None else namers[0].term(term.column)

    outputs = (replace(it, term=term) for it in first.outputs if (term := today(it.term, it.name)))
    returned = filter(None, (today(term, term.name) for term in first.returned or ()))
    return replace(first, outputs=tuple(outputs), returned=tuple(returned))


def _context(request: Request) -> set[str]:
    return CONTEXT - words_of_arguments(request.test) if request.test.generic else set()

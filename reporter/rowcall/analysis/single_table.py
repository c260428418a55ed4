"""The analysis of a test that reads one table, from the one SELECT that it folds into."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rowcall.analysis.counts import Grouping, hides_records
from rowcall.analysis.model import Analysis, Grain, Groups, Limits, Output, Reading, Source
from rowcall.analysis.roles import Role, library_role, words_of_arguments
from rowcall.dialects import Dialect
from rowcall.project import Test
from rowcall.sql import flatten
from rowcall.sql.bounds import Bounds, bounds_of
from rowcall.sql.carrying import Term, bare
from rowcall.sql.expressions import Expression, expression, looked_up, operands
from rowcall.sql.flatten import Flat
from rowcall.sql.shapes import (
    Shape,
    null_guards,
    repeated_values,
    row_conditions,
    scope_of,
    shape_of,
    where,
)
from rowcall.sql.tokens import Unrecognised, last_name
from rowcall.warehouse import Field

# In these arguments a package's test takes SQL that chooses the rows under test.
CHOOSING_ARGUMENTS = ("row_condition", "from_condition")
LOW_ARGUMENTS, HIGH_ARGUMENTS = ("min_value", "at_least"), ("max_value", "at_most")


@dataclass(frozen=True)
class FlatSelector:
    flat: Flat
    dialect: Dialect

    def column(self, source: Source, real: Field) -> Term:
        name = self.dialect.identifier(real.name)
        return Term((0, real.name), name, name, 0, real.name)

    def sql(self, outputs: Sequence[Output]) -> str:
        flat, shape = self.flat, shape_of(self.flat)
        listed = ", ".join(
            output.name
            if output.term.text == output.name
            else f"{output.term.text} as {output.name}"
            for output in outputs
        )
        conditions, grouping = row_conditions(flat), ""
        if shape is Shape.DUPLICATES and _joins_repeats(flat):
            repeated = f"join (\n{repeated_values(flat, self.dialect)}\n) as repeated"
            source = f"{flat.source}\n{repeated} on rowcall_0 = {(flat.keys or ())[0]}"
            return f"{flat.ctes}select {listed}\nfrom {source}{where(flat.filters)}"
        if shape is Shape.DUPLICATES:
            conditions = [f"{_repeats(flat)} > 1"]
        elif shape is Shape.AGGREGATE:
            positions = range(1, len(set(flat.keys or ())) + 1)  # The keys come first.
            grouping = f"\ngroup by {', '.join(map(str, positions))}" if positions else ""
        elif not flat.windowed:
            filters = where([*flat.filters, *conditions])
            return f"{flat.ctes}select {listed}\nfrom {flat.source}{filters}"
        # The filter goes a level up, where windows and aggregates alike have been worked out.
        judged = (
            f"select {listed},\n  ({' and '.join(conditions) or 'true'}) as rowcall_fails\n"
            f"from {flat.source}{where(flat.filters)}{grouping}"
        )
        names = ", ".join(output.name for output in outputs)
        return f"{flat.ctes}select {names} from (\n{judged}\n) as judged\nwhere rowcall_fails"


def grouping_of(flat: Flat, reading: Reading) -> Grouping:
    keys = _Terms(flat, reading).group_keys()
    return Grouping(
        flat.ctes,
        flat.source,
        list(map(str, flat.filters)),
        len(flat.filters) > reading.choosing,
        [(key.term.text, key.name) for key in keys],
        [output.value for output in flat.outputs if output.value.has_aggregate],
        bool(flat.conditions),
        _bounds(flat),
    )


def of_groups(sql: str, flat: Flat, reading: Reading) -> Analysis:
    test, terms, bounds = reading.test, _Terms(flat, reading), _bounds(flat)
    outputs = terms.group_keys()
    keys = {key.term: (next(iter(terms.sources), None), key.term.column) for key in outputs}
    shown = [output for output in flat.outputs if not _is_verdict(output.value)]
    aggregates = [output.value for output in shown if output.value.has_aggregate]
    compared = (operand for condition in flat.conditions for operand in operands(condition))
    judged = [operand for operand in compared if operand.has_aggregate] or aggregates
    for output in shown:
        value, name = output.value, output.alias
        is_judged = value.has_aggregate and any(value.text in part.text for part in judged)
        role = (test.generic and library_role(output.name or "")) or Role.CONTEXT
        if [value] == aggregates and test.generic:
            name, role = "observed", Role.OBSERVED
        elif is_judged and role is Role.CONTEXT:
            role = Role.OBSERVED
        outputs.append(terms.output(value, name, role, is_judged or role is Role.EXPECTED))
    outputs += [
        replace(terms.output(value, "observed", Role.OBSERVED, True), shown=not aggregates)
        for value in judged
        if not test.uses_library  # Its conditions hold allowances for rounding too.
    ]
    outputs = distinct_outputs(outputs)
    observed = next((output.term for output in outputs if output.role is Role.OBSERVED), None)
    limits = None
    if bounds and (term := terms.of(bounds.judged)) in (output.term for output in outputs):
        limits = Limits(term, bounds.low, bounds.high)
    elif observed and test.generic:
        limits = Limits(observed, *limits_in_arguments(test))
    # A figure of the whole table, beside that of a group, is a limit that moves with the others.
    against = [
        Output(terms.of(value), "expected", Role.EXPECTED, compared=True)
        for condition in (() if test.uses_library else flat.conditions)
        for value in looked_up(condition)
        if not keys or terms.read_inside(value)
    ]
    hides = hides_records(judged, bounds, len(flat.filters) > reading.choosing, test)
    return Analysis(
        sql,
        Grain.UNKNOWN if hides else Grain.GROUP,
        FlatSelector(flat, reading.dialect),
        flat,
        sources=terms.sources,
        outputs=tuple(outputs),
        closing=tuple(against),
        limits=limits,
        groups=Groups.of(flat.ctes, flat.source, keys, flat.conditions),
        refusal="counts",
    )


def of_records(sql: str, flat: Flat, reading: Reading) -> Analysis:
    test, terms, shape = reading.test, _Terms(flat, reading), shape_of(flat)
    fields = terms.sources[0].fields if terms.sources else None
    if flat.added_names and (fields is None or flat.added_names & {bare(f.name) for f in fields}):
        raise Unrecognised("a name that it adds to `select *` may be the table's own")
    if flat.all_columns and test.kind == "singular" and fields is None and not _has_key(terms):
        return Analysis(sql, Grain.ITSELF, flat=flat)
    outputs = [terms.output(key) for key in flat.keys or ()]
    for output in flat.outputs if shape is Shape.ROWS else ():
        outputs += terms.listed(output)
    returned = [output.term for output in outputs]
    if flat.all_columns and fields:
        selector, [source] = FlatSelector(flat, reading.dialect), terms.sources
        returned[:0] = (selector.column(source, real) for real in fields)
    shown = flat.keys or (flat.lookup.own if flat.lookup else flat.conditions or flat.rule)
    outputs += [terms.output(column) for value in shown for column in value.columns()]
    rules = flat.filters[reading.choosing :]
    closing = []
    if shape is Shape.DUPLICATES:
        count = "rowcall_records" if _joins_repeats(flat) else _repeats(flat)
        closing.append(Output(Term("repeats", count, "n_records"), "n_records", Role.WORKING))
    judged = [
        *rules,
        *flat.conditions,
        *(flat.keys or ()),
        *(flat.lookup.own if flat.lookup else ()),
    ]
    return Analysis(
        sql,
        Grain.RECORD if terms.sources else Grain.UNKNOWN,
        FlatSelector(flat, reading.dialect),
        flat,
        has_records=True,
        sources=terms.sources,
        outputs=tuple(distinct_outputs(outputs)),
        closing=tuple(closing),
        conditions=tuple(map(terms.read_by, judged)),
        values=tuple(terms.of(key) for key in flat.keys or ()),
        finds_duplicates=shape is Shape.DUPLICATES,
        returned=tuple(returned) if shape is Shape.ROWS else None,
        keeps_count=shape is Shape.ROWS and not (flat.lookup and flat.lookup.keeps_matches),
        total=f"{flat.ctes}select count(*) as n from {flat.source}{where(scope_of(flat))}",
        refusal="outside",
    )


def hides_part(flat: Flat, analysis: Analysis, reading: Reading) -> bool:
    """Whether the folded query loses the records that it joins, or what an alias stands for."""
    if reading.test.namespace is not None or not analysis.sources:
        return False
    real = {bare(found.name) for found in analysis.sources[0].fields or ()}
    aliases = {output.name for output in flat.outputs} - real if real else set()
    filtered_by = (found.names[0] for condition in flat.filters for found in condition.references)
    return bool(flat.lookup and flat.lookup.keeps_matches) or not aliases.isdisjoint(filtered_by)


def limits_in_arguments(test: Test) -> tuple[object, object]:
    given = test.arguments
    low, high = (
        next((given[name] for name in names if name in given), None)
        for names in (LOW_ARGUMENTS, HIGH_ARGUMENTS)
    )
    return low, high


def only_choosing(reading: Reading) -> set[str]:
    """The words that stand in a test's `row_condition`, and in none of its other arguments."""
    test = reading.test
    return words_of_arguments(test) - words_of_arguments(test, *CHOOSING_ARGUMENTS)


def distinct_outputs(outputs: Iterable[Output]) -> list[Output]:
    """Each value once, and each name once."""
    found: dict[Term, Output] = {}
    names: set[str] = set()
    for output in outputs:
        if output.term not in found:
            name = output.name
            if bare(name) in names:
                name = f"{bare(name) if name.isidentifier() else 'value'}_{len(names) + 1}"
            names.add(bare(name))
            found[output.term] = replace(output, name=name)
    return list(found.values())


class _Terms:
    """The values of one folded query. Two spellings of a column give the same term."""

    def __init__(self, flat: Flat, reading: Reading) -> None:
        self._flat, self._reading = flat, reading
        self._table = last_name(flat.alias or flat.table)
        self._only_choosing = only_choosing(reading)
        source = reading.source(0, flat.table)
        self.sources: tuple[Source, ...] = (source,) if source else ()
        self._real = None
        if source and source.fields is not None:
            folded = reading.dialect.folded
            self._real = {folded(real.name, quoted=True): real.name for real in source.fields}

    def of(self, value: Expression) -> Term:
        if not (value.is_column and value.references):
            text = str(value) if value.has_subquery else value.text
            return Term(re.sub(r"^\((.*)\)$", r"\1", value.text), text, "value")
        [reference] = value.references
        names, name = reference.names, value.text[slice(*reference.spans[-1])]
        # `orders.id` is the column `id`, but `buyer.id` is a field of another.
        is_whole = len(names) == 1 or names[-2].lower() == self._table
        real = names[-1] if self._real is None else self._real.get(names[-1])
        if is_whole and real:
            return Term((0, real), value.text, name, 0, real)
        return Term(value.text, value.text, name)

    def output(
        self,
        value: Expression,
        alias: str | None = None,
        role: Role = Role.CONTEXT,
        compared: bool = False,
    ) -> Output:
        term = self.of(value)
        name = term.name if value.is_column else alias or term.name
        return Output(term, name, role, compared=compared)

    def group_keys(self) -> list[Output]:
        aliases = {output.value: output.alias for output in self._flat.outputs}
        keys = self._flat.keys or ()
        return distinct_outputs(self.output(key, aliases.get(key), Role.KEY) for key in keys)

    def listed(self, output: flatten.Output) -> list[Output]:
        """What to show for a column that the test returns."""
        value, test = output.value, self._reading.test
        role = (
            test.uses_library and not value.is_column and library_role(output.name or "")
        ) or None
        if test.kind == "singular" and output.alias:  # Its author chose the names.
            term = self.of(value)
            if bare(output.alias) != bare(term.name):
                term = replace(term, identity=(term.identity, output.alias))
            return [Output(term, output.alias, role or Role.CONTEXT)]
        renames_column = any(output.name == found.names[-1] for found in value.references)
        if value.is_column or not (value.is_constant or renames_column or _is_verdict(value)):
            return [self.output(value, output.alias, role or Role.CONTEXT)]
        # A verdict, such as `amount > 0 as expression`, gives way to what it judged.
        return [self.output(column) for column in value.columns()]

    def read_by(self, condition: Expression) -> tuple[Term, ...]:
        dialect = self._reading.dialect
        texts = [
            condition.text[found.spans[0][0] : found.spans[-1][1]]
            for found in condition.references
            if not found.sorts
        ]
        texts += map(dialect.identifier, self.read_inside(condition))
        terms = [self.of(expression(text, dialect)) for text in dict.fromkeys(texts)]
        if self._reading.test.namespace is None:
            fetched = filter(self.read_inside, looked_up(condition))
            terms += [replace(self.of(value), name="looked_up") for value in fetched]
        return tuple(term for term in terms if bare(term.name) not in self._only_choosing)

    def read_inside(self, value: Expression) -> list[str]:
        """The columns of our table that its subqueries read."""
        return [
            inner.names[-1]
            for inner in value.inner_references
            if inner.names[:-1] in ((), (self._table,))
            if self._is_ours(inner.names[-1], inner.tables)
        ]

    def _is_ours(self, name: str, nearer: Sequence[str]) -> bool:
        tables = map(self._reading.table_of, nearer)
        theirs = [table and self._reading.fields_of(table) for table in tables]
        is_theirs = any(name in {bare(f.name) for f in fields or ()} for fields in theirs)
        return name in (self._real or ()) and not is_theirs


def _has_key(terms: _Terms) -> bool:
    return any(
        source.table.primary_key or "rowcall" in source.table.meta for source in terms.sources
    )


def _bounds(flat: Flat) -> Bounds | None:
    return bounds_of(flat.conditions[0]) if len(flat.conditions) == 1 else None


def _joins_repeats(flat: Flat) -> bool:
    """Otherwise it takes a window, which groups NULLs together as a join would not."""
    return len(flat.keys or ()) == 1 and bool(null_guards(flat))


def _repeats(flat: Flat) -> str:
    return f"count(*) over (partition by {', '.join(map(str, flat.keys or ()))})"


def _is_verdict(value: Expression) -> bool:
    return value.is_condition or operands(value) != [value]

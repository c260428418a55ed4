"""The columns to fetch for one test, each with its role."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from rowcall.analysis.model import Analysis, Output, Selector, Source
from rowcall.analysis.roles import Role
from rowcall.analysis.single_table import distinct_outputs
from rowcall.project import Test
from rowcall.sql.carrying import Term, bare


@dataclass(frozen=True)
class Named:
    """What to show of one source's records."""

    source: Source
    key: Sequence[Term]
    context: Sequence[Term]


@dataclass(frozen=True)
class Plan:
    selector: Selector
    outputs: Sequence[Output]
    """Those that are shown come first."""
    order: Sequence[int]

    @cached_property
    def sql(self) -> str:
        return self.selector.sql(self.outputs)

    @cached_property
    def shown_sql(self) -> str:
        shown = [output for output in self.outputs if output.shown]
        return self.sql if len(shown) == len(self.outputs) else self.selector.sql(shown)

    @cached_property
    def positions(self) -> Mapping[Term | None, int]:
        return {output.term: position for position, output in enumerate(self.outputs)}


def offending_terms(
    analysis: Analysis, changes_with_each_load: Callable[[Term], bool]
) -> list[Term]:
    """In `amount < 0 and loaded_at > yesterday`, the time of loading only narrows the search."""
    conditions = [terms for terms in analysis.conditions if terms]
    telling = conditions
    if len(set(conditions)) > 1:
        telling = [terms for terms in conditions if not all(map(changes_with_each_load, terms))]
    return list(dict.fromkeys(term for terms in telling or conditions for term in terms))


def plan_of(
    analysis: Analysis,
    test: Test,
    named: Sequence[Named],
    offending: Sequence[Term],
    hidden: Iterable[Term] | None,
) -> Plan:
    """`hidden` is what else a comparison needs, and None without one."""
    assert analysis.selector
    keys = _keys(analysis, named)
    shown = [*keys, *(output for output in analysis.outputs if output.shown)]
    # Neither `select distinct status .. where amount < 0` nor `where exists (..)` lists them.
    has_subquery = analysis.flat and any(rule.has_subquery for rule in analysis.flat.rule)
    if test.kind == "singular" and (analysis.values or has_subquery):
        shown += [Output(term, term.name) for term in offending]
    context = (term for source in named if not source.source.optional for term in source.context)
    taken = {bare(output.name) for output in shown}
    shown += [Output(term, term.name) for term in context if bare(term.name) not in taken]
    shown = distinct_outputs([*shown, *analysis.closing])
    shown = shown or [Output(term, term.name) for term in offending] or [analysis.placeholder]
    bad = {
        *offending,
        *(analysis.stands_in[term].term for term in offending if term in analysis.stands_in),
    }
    outputs = [_with_role(output, bad, set(offending)) for output in shown]
    if hidden is not None:
        more = [output for output in analysis.outputs if not output.shown]
        more += [Output(term, "", Role.OFFENDING, compared=True) for term in offending]
        more += [Output(term, "") for term in hidden]
        numbered = (
            replace(output, name=f"rowcall_hidden_{number}", shown=False)
            for number, output in enumerate(more)
        )
        outputs = distinct_outputs([*outputs, *numbered])
    closing = {output.term for output in analysis.closing}
    order = [n for n, output in enumerate(outputs) if output.shown and output.term not in closing]
    if analysis.finds_duplicates:  # Equal values stay together.
        order.sort(key=lambda position: outputs[position].term not in analysis.values)
    return Plan(analysis.selector, outputs, order)


def _keys(analysis: Analysis, named: Sequence[Named]) -> list[Output]:
    listed = {output.term: output for output in reversed(analysis.outputs)} | {**analysis.stands_in}
    # The key of a parent that is missing is NULL. In a union, every table is optional.
    required = [source for source in named if not source.source.optional] or named
    keys: list[Output] = []
    taken = {bare(output.name) for output in analysis.outputs}
    for source in required:
        for term in source.key:
            output = listed.get(term, Output(term, term.name))
            # A joined table's key mostly repeats a column that is shown already.
            if term in listed or source is required[0] or bare(term.name) not in taken:
                keys.append(replace(output, role=Role.KEY))
                taken.add(bare(output.name))
    return keys


def _with_role(output: Output, bad: Set[Term], compared: Set[Term]) -> Output:
    role = Role.OFFENDING if output.role is Role.CONTEXT and output.term in bad else output.role
    return replace(output, role=role, compared=output.compared or output.term in compared)

"""One cause, one entry: a test that fails on the same values as one upstream goes under it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from rowcall.comparison.model import Standing
from rowcall.identity.signatures import Signature
from rowcall.project import Project, Table, Test
from rowcall.run import Result, Run

MOST_ROWS_FOLDED = 10_000
Suspects = Mapping[str, list[str]]


def suspects_of(run: Run) -> Suspects:
    """For each failed test, the failed tests upstream that could explain it, the furthest first."""
    project = run.project
    on_table: defaultdict[str, list[Test]] = defaultdict(list)
    for result in sorted(run.results, key=lambda it: it.unique_id):
        test = project.tests.get(result.unique_id)
        if result.has_failing_rows and test and test.table in project.tables:
            on_table[test.table or ""].append(test)
    suspects = {}
    for table, tests in on_table.items():
        ancestors = list(project.lineage([table]))[:0:-1]
        upstream = [it for above in ancestors for it in on_table.get(above.unique_id, ())]
        for test in tests:
            alike = [
                it for it in upstream if it.generic == test.generic or it.column == test.column
            ]
            if alike:
                suspects[test.unique_id] = [it.unique_id for it in alike]
    return suspects


def involved(run: Run, suspects: Suspects) -> dict[str, Result]:
    wanted = {*suspects, *(cause for causes in suspects.values() for cause in causes)}
    return {result.unique_id: result for result in run.results if result.unique_id in wanted}


def fold(
    run: Run,
    suspects: Suspects,
    signatures: Mapping[str, Signature | None],
    standings: Mapping[str, Standing],
) -> dict[str, Standing]:
    results = involved(run, suspects)

    def explains(cause: str, effect: str) -> bool:
        above, below = signatures.get(cause), signatures.get(effect)
        ours, theirs = (_urgency(results[it], standings.get(it)) for it in (effect, cause))
        pair = _Pair(run.project, run.project.tests[cause], run.project.tests[effect])
        return bool(above and below and ours <= theirs and pair.fail_alike(above, below))

    under = {
        effect: cause
        for effect, causes in suspects.items()
        if (cause := next((it for it in causes if explains(it, effect)), None))
    }
    folded = dict(standings)
    for effect, cause in under.items():
        while cause in under:
            cause = under[cause]
        folded[effect] = replace(standings.get(effect, Standing()), folded_under=cause)
    return folded


def _urgency(result: Result, standing: Standing | None) -> set[str]:
    """A check is never hidden under one that readers would take for less urgent."""
    standing = standing or Standing()
    signs = {
        "blocks": result.status == "fail" and not standing.accepted,
        "new": standing.state == "new",
        "alerts": standing.change is not None,
    }
    return {name for name, holds in signs.items() if holds}


class _Pair:
    def __init__(self, project: Project, cause: Test, effect: Test) -> None:
        self._project = project
        self._same_rule = cause.generic is not None and cause.generic == effect.generic
        self._above, self._below = (project.tables[it.table or ""] for it in (cause, effect))

    def fail_alike(self, above: Signature, below: Signature) -> bool:
        same_columns = self._same(above.tested, below.tested)
        same_values = bool(below.values) and below.values <= above.values
        if self._same(above.key, below.key):
            same_records = bool(below.records) and below.records <= above.records
            return same_records and (same_columns or (self._same_rule and same_values))
        return self._same_rule and same_columns and same_values

    def _same(self, above: tuple[str, ...], below: tuple[str, ...]) -> bool:
        return len(above) == len(below) > 0 and all(map(self._same_column, above, below))

    def _same_column(self, above: str, below: str) -> bool:
        """`id` is the `order_id` in a table of orders, and another thing among customers."""
        if "id" not in (above, below):
            return above == below
        if above != below:
            return _names_key(self._above, below) or _names_key(self._below, above)
        stem = self._above.name.lower().replace(".", "_").rpartition("_")[2]
        return _names_key(self._below, f"{stem}_id") or self._is_sole_ancestor()

    def _is_sole_ancestor(self) -> bool:
        table: Table | None = self._below
        while table and table is not self._above and len(table.parents) == 1:
            table = self._project.tables.get(table.parents[0])
        return table is self._above


def _names_key(table: Table, column: str) -> bool:
    from rowcall.evidence.keys import key_by_name

    return column != "id" and bool(key_by_name(table, [column]))

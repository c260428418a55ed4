"""Follows sensitive columns through the models that rename them or compute from them."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rowcall.masking.macros import macros_behind, words_behind, words_of_vars
from rowcall.project import Project, Table
from rowcall.sensitivity.declarations import declaration, sensitive_fields
from rowcall.sensitivity.names import Sensitivity, by_its_name

if TYPE_CHECKING:
    from rowcall.sql.lineage import Derivation, Source

Levels = Mapping[str, Sensitivity]
"""By lower-case name, the columns of a table that are known to be sensitive or opted out."""


def sensitive_columns(table: Table, project: Project) -> Levels:
    """Reads only the models above `table`, each at most once, and only past something sensitive."""
    done = _done_in(project)
    waiting, entered = [table], set()
    while waiting:  # Recursion would overflow on a long chain of models.
        last = waiting[-1]
        parents = [project.tables[it] for it in last.parents if it in project.tables]
        if last.unique_id in done:
            waiting.pop()
        elif last.unique_id in entered:
            above = [(it, done.get(it.unique_id, {})) for it in parents]
            done[last.unique_id] = _Model(last, above, project).levels()
        else:
            entered.add(last.unique_id)
            waiting += (it for it in parents if it.unique_id not in entered)
    return done[table.unique_id]


@functools.lru_cache(maxsize=1)
def _done_in(project: Project) -> dict[str, Levels]:
    return {}


class _Model:
    def __init__(
        self, table: Table, parents: Sequence[tuple[Table, Levels]], project: Project
    ) -> None:
        self._table, self._parents, self._project = table, parents, project
        self._own = dict(_own_levels(table))
        self._named: dict[str, Sensitivity] = {}

    def levels(self) -> Levels:
        words = words_behind(f"{self._table.code} {self._table.compiled_code}", self._project)
        words |= words_of_vars(words, self._project)
        # Lineage goes by lower-case names, in which `userPin` would say nothing.
        self._named = {it.lower(): level for it in words if (level := by_its_name(it))}
        held = {name for _, levels in self._parents for name in _sensitive(levels)}
        if not (self._table.code and (held or self._named or any(_sensitive(self._own)))):
            return self._with_name(self._with_own(self._passed_on(frozenset())))
        found: dict[str, Sensitivity] = {}
        may_have_name = False
        for derivation in self._derivations(sorted(held)):
            levels = {} if derivation.passes_on is None else self._passed_on(derivation.passes_on)
            for name, sources in derivation.columns.items():
                levels[name] = max(map(self._level, sources), default=Sensitivity.ORDINARY)
            found |= {name: max(it, found.get(name, it)) for name, it in levels.items()}
            may_have_name |= derivation.passes_on is not None or "name" in derivation.columns
        found = self._with_own(found)
        return self._with_name(found) if may_have_name else found

    def _derivations(self, held: Sequence[str]) -> Iterator["Derivation"]:
        from rowcall.masking.skimming import skimmed_jinja, skimmed_python, skimmed_sql
        from rowcall.masking.templates import renderings
        from rowcall.sql.lineage import derivation_of

        table, project = self._table, self._project
        if (table.file or "").endswith(".py"):
            yield skimmed_python(table.code)
            return
        known = frozenset(
            [*held, *table.columns, *(n for it, _ in self._parents for n in it.columns)]
        )
        rendered = renderings(table.code, project, held)
        for code in rendered.failed:
            used = (it.code for it in macros_behind(code, project) if it.package != "dbt_utils")
            yield skimmed_jinja(",\n".join([code, *used]))
        # The compiled SQL is exact, but only for the way through the `if`s that this run took.
        for sql in filter(None, [*rendered.sql, table.compiled_code]):
            # A parser can take Jinja that was not rendered for a struct, and its names for text.
            parsed = None if "{{" in sql else derivation_of(sql, project.dialect, known)
            yield parsed or skimmed_sql(sql)

    def _level(self, source: "Source") -> Sensitivity:
        parents = self._among(source.tables)
        if source.name == "*":  # Whole rows in one value.
            holds_any = any(any(_sensitive(levels)) for levels in parents)
            return Sensitivity.PERSONAL if holds_any else Sensitivity.ORDINARY
        name = source.name.lower()
        named = max(by_its_name(source.name), self._named.get(name, Sensitivity.ORDINARY))
        found = max((levels.get(name, named) for levels in parents), default=named)
        is_declared_here = declaration(self._table.columns.get(name))
        return max(found, Sensitivity.PERSONAL) if is_declared_here else found

    def _passed_on(self, tables: frozenset[str]) -> dict[str, Sensitivity]:
        parents = self._among(tables)
        return {
            name: max(levels.get(name, by_its_name(name)) for levels in parents)
            for name in {name for levels in parents for name in levels}
        }

    def _among(self, tables: frozenset[str]) -> list[Levels]:
        """The parents of these names, or all of them where one is not known."""
        named = [(_names_of(table), levels) for table, levels in self._parents]
        if tables and tables <= {name for names, _ in named for name in names}:
            return [levels for names, levels in named if names & tables]
        return [levels for _, levels in named]

    def _with_own(self, inherited: Levels) -> dict[str, Sensitivity]:
        """Its own word comes first, then an opt-out that it inherits, then a column's name."""
        found: dict[str, Sensitivity] = {
            name: it for name, it in inherited.items() if it is not Sensitivity.ORDINARY
        }
        for name, level in self._own.items():
            said = declaration(self._table.columns.get(name))
            if said is False:
                found[name] = level
            elif said or found.get(name) is not Sensitivity.OPTED_OUT:
                found[name] = max(level, found.get(name, level))
        return found

    def _with_name(self, levels: Levels) -> dict[str, Sensitivity]:
        level = by_its_name("name", table=self._table.name)
        return {"name": level, **levels} if level else dict(levels)


def _own_levels(table: Table) -> Iterator[tuple[str, Sensitivity]]:
    for name, column in table.columns.items():
        said, level = declaration(column), by_its_name(column.name, table=table.name)
        if said is False:
            yield name, Sensitivity.OPTED_OUT
        elif said or level:
            yield name, max(level, Sensitivity.PERSONAL)
    yield from ((name, Sensitivity.PERSONAL) for name in sensitive_fields([table]))


def _sensitive(levels: Levels) -> Iterable[str]:
    return (name for name, level in levels.items() if level >= Sensitivity.PERSONAL)


def _names_of(table: Table) -> set[str]:
    """As `ref` or `source` names it, and as compiled SQL does."""
    name = table.name.removesuffix(f".v{table.version}")
    return {it.rpartition(".")[2].strip('"`').lower() for it in (name, table.relation or name)}

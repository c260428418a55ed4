"""How sensitive the columns of tables and of tests' results are.

A column is as sensitive as its declaration, its name, or anything that flows into it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from rowcall.dialects import reserved_words
from rowcall.lineage.graph import ColumnGraph, upstream_first
from rowcall.lineage.macros import WORD, calls_for_rows, macros_behind, words_behind
from rowcall.lineage.model import (
    ANY_PARENT,
    NO_TABLE,
    QUERIED_MARK,
    UNKEYED,
    WHOLE_ROW,
    Input,
    Origin,
    Relation,
    Step,
    merged,
    named_after,
    origin_in,
)
from rowcall.project import Project, Table
from rowcall.sensitivity.declarations import declaration, declared_names
from rowcall.sensitivity.doubts import can_hold, passes_through
from rowcall.sensitivity.names import Sensitivity, by_its_name
from rowcall.warehouse import Field

ORDINARY, PERSONAL = Sensitivity.ORDINARY, Sensitivity.PERSONAL
# Its tables hold nothing but the project's own text.
CATALOG_PACKAGE = "rowcall"
Cause = Input | Sensitivity
"""A column of one of the project's tables, or a level that needs no further look."""
# Comments and quoted names are matched so that an apostrophe in one opens no literal. A short
# number is the code's own as often as not.
LITERAL = re.compile(
    r"""--.*|/\*(?s:.*?)\*/|"[^"]*"|`[^`]*`|'((?:[^']|'')*)'|(?<![\w.])(\d{4,})(?![\w.])"""
)
NESTED = re.compile(r"(?i)\(\s*(select|from|with)\b|\A\s*\Z")
FLATTENS = re.compile(r"(?i)json|regexp|split|substr|map_values|^[as]vals$|^each$|->>?|#>")


@dataclass(frozen=True)
class _Maker:
    """The model or the test that makes a column."""

    parents: tuple[str, ...]
    code: str
    declared: frozenset[str]
    """The names that are declared sensitive in it or above it."""


class Classifier:
    def __init__(self, project: Project, graph: ColumnGraph) -> None:
        self._project, self._graph = project, graph
        self._levels: dict[Input, Sensitivity] = {}
        self._declared: dict[str, frozenset[str]] = {}
        self._matters: dict[str, bool] = {}
        self._fields = cache(self._fields_by_name)
        self._words = cache(self._sensitive_words)
        self._query = cache(graph.query)
        self._pivots: dict[str, bool] = {}
        self._data_names: dict[str, frozenset[str]] = {}

    def column(self, table_id: str, name: str) -> Sensitivity:
        with self._graph.lock:
            return self._level(Input(table_id, name))

    def results(self, node_id: str, sql: str, names: Sequence[str]) -> list[Sensitivity]:
        """By position, the columns of any query over the node's parents."""
        with self._graph.lock:
            parents = self._tables_of(node_id)
            self._graph.load(parents)
            maker = _Maker(parents, sql, self._declared_in(parents))
            origins = self._result_origins(node_id, sql, names)
            return [
                self._result(Field(name, origin.type), origin, maker)
                for name, origin in zip(names, origins, strict=True)
            ]

    def data_names(self, node_id: str) -> frozenset[str]:
        """In lower case, the columns in or above a node that are named after personal values."""
        with self._graph.lock:
            tables = self._tables_of(node_id)
            if not any(upstream_first(self._project, k, self._pivots, self._pivot) for k in tables):
                return frozenset()
            self._graph.load(tables)
            found = (
                upstream_first(self._project, key, self._data_names, self._data_names_in)
                for key in tables
            )
            return frozenset().union(*found)

    def is_named_by_data(self, table_id: str, column: str) -> bool:
        return column.lower() in self.data_names(table_id) and self.column(table_id, column) > 0

    def data_names_among(self, node_id: str, sql: str, names: Sequence[str]) -> frozenset[str]:
        """Those of `data_names`, and any that the test's own query makes."""
        with self._graph.lock:
            found = self.data_names(node_id)
            if "pivot" in sql.lower() or calls_for_rows(self._code_of(node_id)[0], self._project):
                pairs = zip(names, self._result_origins(node_id, sql, names), strict=True)
                found |= {name.lower() for name, origin in pairs if self._has_data_name(origin)}
            return found

    def name(self, node_id: str, name: str) -> Sensitivity:
        """A bare name met in the node: a JSON key, a unit test's column, a word of its SQL."""
        with self._graph.lock:
            tables = self._tables_of(node_id)
            self._graph.load(tables)
            holding = [key for key in tables if self._may_have(key, name)]
            levels = [self._level(Input(key, name)) for key in holding]
            if set(levels) == {Sensitivity.OPTED_OUT}:
                return Sensitivity.OPTED_OUT
            names = " ".join(self._project.tables[key].name for key in tables)
            return max([*levels, _by_word(Field(name), self._declared_in(tables), names)])

    def names_personal(self, node_id: str, code: str, *, reads_all: bool = False) -> bool:
        """Whether the code names a sensitive column. A keyword counts where a column has it."""
        with self._graph.lock:
            tables = self._tables_of(node_id)
            self._graph.load(tables)
            columns = {name for key in tables for name in self._fields(key)}
        words = set(WORD.findall(code))
        named = columns if reads_all else columns.intersection(map(str.lower, words))
        return any(
            self.name(node_id, name) >= PERSONAL for name in {*named, *_without_keywords(words)}
        )

    def steps(self, node_id: str, sql: str, names: Sequence[str]) -> list[Step]:
        """By position, how a query makes its columns of stored ones. UNKNOWN where it does not."""
        with self._graph.lock:
            origins = list(_origins(*self._query(sql, self._tables_of(node_id), Origin()), names))

        def is_stored(column: Input) -> bool:
            table = self._project.tables.get(column.table)
            return table is not None and table.materialized != "ephemeral"

        return [own.step if any(map(is_stored, own.inputs)) else Step.UNKNOWN for own in origins]

    def reads_unseen(self, node_id: str) -> bool:
        """A view reads what it likes, and so may a source. Only a test runs just its own SQL."""
        tables = map(self._project.tables.__getitem__, self._tables_of(node_id))
        return node_id not in self._project.tests or any(
            table.materialized == "view" or table.kind == "source" for table in tables
        )

    def _result_origins(self, node_id: str, sql: str, names: Sequence[str]) -> list[Origin]:
        """A test is read as compiled, where a query's values are the literals that nobody wrote."""
        parents, (code, arguments) = self._tables_of(node_id), self._code_of(node_id)
        above = [table.unique_id for table in self._project.lineage(parents)]
        read = above if "__dbt__cte__" in sql else parents
        queried = self._graph.queried_by(f"{code} {arguments}", read, arguments)
        headers, values, spelled = self.data_names(node_id), set(), set()
        if is_queried := self._is_sensitive(queried.inputs):
            spelled = set(map(str.lower, words_behind(f"{code} {arguments}", self._project)))
        # A test of a table's columns lists their names as values.
        listed = (origin_in(key, n) for key in parents for n in headers if n in self._fields(key))
        queried = merged([queried, *listed])

        def marked(token: re.Match[str]) -> str:
            value = (token[1] or token[2] or "").lower()
            if value in headers or (is_queried and not spelled.issuperset(WORD.findall(value))):
                values.add(_letters(value))
                return f"'{QUERIED_MARK}'" if token[1] else f"coalesce('{QUERIED_MARK}')"
            return token[0]

        sql = LITERAL.sub(marked, sql) if is_queried or headers else sql
        origins = _origins(*self._query(sql, parents, queried), names)
        return [
            named_after(origin, queried)
            if name.lower() not in spelled
            and not any(name.lower() in self._fields(key) for key in parents)
            and any(value in _letters(name) for value in values if value and is_queried)
            else origin
            for name, origin in zip(names, origins, strict=True)
        ]

    def _code_of(self, node_id: str) -> tuple[str, str]:
        """A test's code with that of the ephemeral models in it, and its arguments."""
        test = self._project.tests.get(node_id)
        if test is None:
            return "", ""
        inlined = (t for t in self._project.lineage(test.parents) if t.materialized == "ephemeral")
        code = "\n".join([test.code, *(table.code for table in inlined)])
        return code, " ".join(map(str, [*test.arguments.values(), test.where or ""]))

    def _pivot(self, table: Table) -> bool:
        """Whether it or a table above it may name columns after values."""
        return (
            any(map(self._pivots.get, table.parents))
            or "pivot" in map(str.lower, words_behind(table.code, self._project))
            or calls_for_rows(table.code, self._project)
        )

    def _data_names_in(self, table: Table) -> frozenset[str]:
        key = table.unique_id
        found = frozenset().union(*(self._data_names.get(one, ()) for one in table.parents))
        if not (self._pivots.get(key) and self._is_below_sensitive(key)):
            return found
        own = (name for name in self._fields(key) if self._level(Input(key, name)) > 0)
        return found | {name for name in own if self._has_data_name(self._graph.origin(key, name))}

    def _has_data_name(self, origin: Origin) -> bool:
        return self._is_sensitive(origin.named_by)

    def _is_sensitive(self, inputs: frozenset[Input]) -> bool:
        causes = self._causes(Field(""), Origin(inputs=inputs), _Maker((), "", frozenset()))
        return any(self._level(cause) > 0 for cause in causes)

    def _result(self, column: Field, origin: Origin, maker: _Maker) -> Sensitivity:
        causes = list(self._causes(column, origin, maker))
        if any(
            key in self._project.tables and key not in maker.parents for key, _ in origin.inputs
        ):
            # A rewritten test can read past an ephemeral model, and so past its declarations.
            holding = (key for key in maker.parents if column.name.lower() in self._fields(key))
            causes += (Input(key, column.name) for key in holding)
        inherited = max(map(self._level, causes), default=ORDINARY)
        # A table's column has been judged by its name already, and with its real type.
        is_judged = bool(origin.inputs) and all(
            table in self._project.tables and name.lower() == column.name.lower()
            for table, name in origin.inputs
        )
        if is_judged or (inherited < ORDINARY and column.name.lower() not in maker.declared):
            return inherited
        return max(inherited, _by_word(column, maker.declared))

    def _level(self, cause: Cause) -> Sensitivity:
        """Recursion would overflow on a long chain of models."""
        if isinstance(cause, Sensitivity):
            return cause
        waiting = [cause]
        causes: dict[Input, list[Cause]] = {}
        while waiting:
            column = waiting[-1]
            if column in self._levels:
                waiting.pop()
            elif column in causes:
                levels = (
                    self._levels.get(above, ORDINARY) if isinstance(above, Input) else above
                    for above in causes[column]
                )
                self._levels[column] = self._with_own(column, max(levels, default=ORDINARY))
            else:
                causes[column] = list(self._causes_of(column))
                inputs = (above for above in causes[column] if isinstance(above, Input))
                waiting += (above for above in inputs if above not in causes)
        return self._levels[cause]

    def _with_own(self, column: Input, inherited: Sensitivity) -> Sensitivity:
        """Its own word comes first, then one upstream, then an inherited opt-out, then its name."""
        table, declared = self._project.tables[column.table], self._declared_in([column.table])
        if table.package == CATALOG_PACKAGE:
            return ORDINARY
        if declaration(table.columns.get(column.column.lower())) is False:
            return Sensitivity.OPTED_OUT
        if inherited is Sensitivity.OPTED_OUT and column.column.lower() not in declared:
            return inherited
        return max(inherited, _by_word(self._field(column), declared, table.name))

    def _causes_of(self, column: Input) -> Iterator[Cause]:
        table = self._project.tables[column.table]
        if self._is_below_sensitive(table.unique_id) and self._may_rename(table):
            maker = _Maker(table.parents, table.code, self._declared_in([table.unique_id]))
            yield from self._causes(self._field(column), self._graph.origin(*column), maker)

    def _causes(self, column: Field, origin: Origin, maker: _Maker) -> Iterator[Cause]:
        for table, name in origin.inputs:
            if table == ANY_PARENT:
                yield from self._suspects(column, name, maker)
            elif (table, name) == UNKEYED:
                documents = (one for one in origin.inputs if one.table in self._project.tables)
                levels = {self._level(one) for one in documents if one.column != WHOLE_ROW}
                if levels != {Sensitivity.OPTED_OUT} and can_hold(column, Field("")):
                    yield PERSONAL
            elif name == WHOLE_ROW:
                yield from (cause for _, cause in self._whole_row(table))
            elif table in self._project.tables:
                yield Input(table, name)
            elif table != NO_TABLE:
                yield _by_word(Field(name), maker.declared, table.rpartition(".")[2])
            elif level := _by_word(Field(name, column.type), maker.declared):
                yield level  # An ordinary alias must not end an opt-out.

    def _suspects(self, column: Field, name: str, maker: _Maker) -> Iterator[Cause]:
        """All that a column of unknown making could hold."""
        parents = [key for key in maker.parents if key in self._project.tables]
        namesakes = [Input(key, name) for key in parents if name.lower() in self._fields(key)]
        if namesakes and all(passes_through(column, self._field(one)) for one in namesakes):
            yield from namesakes
            return
        yield ORDINARY
        suspects = [suspect for key in parents for suspect in self._whole_row(key)]
        suspects += ((Field(word), level) for word, level in self._words(maker))
        yield from (cause for upstream, cause in suspects if can_hold(column, upstream))

    def _whole_row(self, table_id: str) -> Iterator[tuple[Field, Cause]]:
        """Where a table's columns are not known, it may hold any of those above it."""
        if table_id not in self._project.tables:
            yield Field(""), PERSONAL
        elif not self._fields(table_id) and not self._is_below_sensitive(table_id):
            yield Field(""), ORDINARY
            return
        for table in self._project.lineage([table_id]):
            fields = self._fields(table.unique_id).values()
            nested = (column for column in table.columns.values() if "." in column.name)
            if not fields or any(map(declaration, nested)):
                yield Field(""), PERSONAL
            for field in fields or map(Field, table.columns):
                yield field, Input(table.unique_id, field.name)
            if self._fields(table_id):
                return

    def _is_below_sensitive(self, table_id: str) -> bool:
        return upstream_first(self._project, table_id, self._matters, self._is_worth_reading)

    def _is_worth_reading(self, table: Table) -> bool:
        """A model is compiled and parsed only where something sensitive is in it or above it."""
        if table.package == CATALOG_PACKAGE:
            return False
        fields = self._fields(table.unique_id) if table.materialized != "ephemeral" else {}
        words = words_behind(table.code, self._project)
        return (
            any(map(self._matters.get, table.parents))
            or any(declaration(column) is not None for column in table.columns.values())
            or not (fields or table.parents)
            or any(by_its_name(field.name, _kind(field), table.name) for field in fields.values())
            or any(map(by_its_name, _without_keywords(words)))
            or not words.isdisjoint(("var", "env_var"))  # It may name a key of a JSON column.
            or bool(table.parents and any(map(FLATTENS.search, [table.code, *words])))
        )

    def _may_rename(self, table: Table) -> bool:
        """False for a lone `select` whose sensitive words are only the names that it gives."""
        if table.parents or table.post_hooks or NESTED.search(table.code):
            return True
        words = words_behind(re.sub(r"(?i)\bas\s+\w+", "", table.code), self._project)
        declared = self._declared_in([table.unique_id])
        return not words.isdisjoint(("var", "env_var")) or any(
            _by_word(Field(word), declared) for word in _without_keywords(words)
        )

    def _sensitive_words(self, maker: _Maker) -> list[tuple[str, Sensitivity]]:
        """Code that cannot be read can still take `phone` out of a JSON column."""
        macros = macros_behind(maker.code, self._project)
        code = [maker.code, *(m.code for m in macros if m.package == self._project.name)]
        words = set(WORD.findall(re.sub(r"(?m)^\s*(--|#).*", "", "\n".join(code))))
        columns = {name for key in maker.parents for name in self._fields(key)}
        levels = (
            (word, _by_word(Field(word), maker.declared)) for word in _without_keywords(words)
        )
        return [(word, level) for word, level in levels if level and word.lower() not in columns]

    def _may_have(self, table_id: str, name: str) -> bool:
        """Of a table that is not built, the SQL and the documentation tell what they can."""
        if fields := self._fields(table_id):
            return name.lower() in fields
        table = self._project.tables[table_id]
        if name.lower() in table.columns:
            return True
        origin = self._graph.origin(table_id, name)
        return bool(origin.inputs) and Input(ANY_PARENT, name) not in origin.inputs

    def _declared_in(self, table_ids: Sequence[str]) -> frozenset[str]:
        def with_parents(table: Table) -> frozenset[str]:
            above = (self._declared.get(parent, frozenset()) for parent in table.parents)
            return declared_names([table]).union(*above)

        found = (
            upstream_first(self._project, key, self._declared, with_parents) for key in table_ids
        )
        return frozenset().union(*found)

    def _tables_of(self, node_id: str) -> tuple[str, ...]:
        test = self._project.tests.get(node_id)
        keys = test.parents if test else (node_id,)
        return tuple(key for key in keys if key in self._project.tables)

    def _field(self, column: Input) -> Field:
        return self._fields(column.table).get(column.column.lower(), Field(column.column))

    def _fields_by_name(self, table_id: str) -> dict[str, Field]:
        return {field.name.lower(): field for field in self._graph.fields(table_id) or ()}


def _origins(
    returned: Relation, inner: Mapping[str, list[Origin]], names: Sequence[str]
) -> Iterator[Origin]:
    """A table's diff names, in its rows, columns that only an inner part of the query has."""
    is_lined_up = not returned.others and len(returned.columns) == len(names)
    for place, name in enumerate(names):
        in_place = returned.columns[place : place + 1] if is_lined_up else ()
        found = [column.origin for column in in_place]
        if not any(column.name.lower() == name.lower() for column in in_place):
            is_made_up = any(not column.name for column in in_place)
            found += () if is_made_up else _by_name(returned, name)
            found += () if returned.listed(name) else inner.get(name.lower(), ())
        yield merged(found) if found else origin_in(ANY_PARENT, name)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _by_name(returned: Relation, name: str) -> list[Origin]:
    """The warehouse names a column after its function, or a second `email` as `email_1`."""
    if listed := returned.listed(name):
        return listed
    repeated = returned.find(re.sub(r"[_:]\d+$", "", name))
    return [*returned.unlisted(name), *repeated, *returned.listed("")]


def _by_word(column: Field, declared: frozenset[str], table: str = "") -> Sensitivity:
    level = by_its_name(column.name, _kind(column), table)
    return max(level, PERSONAL) if column.name.lower() in declared else level


def _without_keywords(words: Iterable[str]) -> Iterator[str]:
    """As a column's name, `from` would be a sender."""
    return (word for word in words if word.lower() not in reserved_words())


def _kind(column: Field) -> str | None:
    return column.kind if column.type else None

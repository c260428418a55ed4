"""The query that shows why a test failed: keys and offending values, or what was observed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rowcall.dialects import Dialect
from rowcall.sql.expressions import Expression, expression, operands
from rowcall.sql.flatten import Flat, Output
from rowcall.sql.shapes import (
    Shape,
    null_guards,
    repeated_values,
    row_conditions,
    scope_of,
    shape_of,
    where,
)
from rowcall.sql.tokens import last_name

COUNT_COLUMN = "rowcall_count"
ROWS = "rowcall_rows"


@dataclass(frozen=True)
class Query:
    body: str
    ctes: str = ""
    order: tuple[int, ...] = ()
    """Positions to sort by; without them, the whole row."""
    key_width: int = 0
    """So many leading columns name the record or the group."""
    shape: Shape | None = None
    """None for the test's own query, run as it is."""
    total: str | None = None
    """Counts the rows that the test looked at."""
    names: tuple[str, ...] = ()
    """Of the columns of records, in lower case."""
    landmarks: tuple[str, ...] = ()
    """Those of them that help to find a record with no key."""

    @property
    def sql(self) -> str:
        return self.ctes + self.body

    def first(self, limit: int, dialect: Dialect, *, counting: bool, by_text: bool) -> str:
        """The first rows in a stable order. `by_text` can sort any type, JSON included."""
        columns = "*"
        if counting:
            recount = f"(select count(*) from (\n{self.body}\n) as counted)"
            count = "count(*) over ()" if dialect.counts_with_window else recount
            columns = f"{ROWS}.*, {count} as {COUNT_COLUMN}"
        order = ", ".join(map(str, self.order))
        if by_text or not order:
            order = _whole_row(dialect, by_text)
        rows = f"(\n{self.body}\n) as {ROWS}"
        return f"{self.ctes}select {columns} from {rows}\norder by {order}\nlimit {limit}"


def evidence_query(
    flat: Flat,
    key: Sequence[str],
    extra: Sequence[str],
    dialect: Dialect,
    *,
    singular: bool = False,
    landmarks: Sequence[str] = (),
) -> Query:
    """A `singular` test keeps every column that its author named."""
    shape = shape_of(flat)
    if shape is Shape.AGGREGATE:
        return _observed(flat, singular)
    columns = _Columns(flat, (expression(column, dialect) for column in key))
    key_width = len(columns.values)
    grouped_by = [columns.add(value) for value in flat.keys or ()]
    if shape is Shape.ROWS:
        for output in flat.outputs:
            if singular and output.alias:
                columns.add(output.value, output.alias, apart=True)
            else:
                columns.add_output(output)
    for value in flat.keys or (flat.lookup.own if flat.lookup else flat.conditions or flat.rule):
        columns.add_all(value.columns())
    columns.add_all(expression(column, dialect) for column in extra)
    if not columns.values:
        columns.add_all(output.value for output in flat.outputs)
    first_landmark = len(columns.values)
    columns.add_all(expression(column, dialect) for column in landmarks)
    added = tuple(map(_bare, columns.names[first_landmark:]))
    order = list(range(len(columns.values)))
    if shape is Shape.DUPLICATES:
        order = list(dict.fromkeys([*grouped_by, *order]))  # Equal values stay together.
        body = _duplicated_records(flat, columns)
    elif flat.windowed:
        body = _judged(flat, columns, row_conditions(flat))
    else:
        conditions = [*map(str, flat.filters), *row_conditions(flat)]
        body = f"select {columns.defined()}\nfrom {flat.source}{where(conditions)}"
    total = f"{flat.ctes}select count(*) as n from {flat.source}{where(scope_of(flat))}"
    return Query(
        body,
        flat.ctes,
        tuple(n + 1 for n in order),
        key_width,
        shape,
        total,
        tuple(map(_bare, columns.names)),
        added,
    )


class _Columns:
    """A select list in which each value and each name stands once."""

    def __init__(self, flat: Flat, values: Iterable[Expression] = ()) -> None:
        self._table = last_name(flat.alias or flat.table)
        self.values: list[Expression] = []
        self.names: list[str] = []
        self._positions: dict[object, int] = {}
        self.add_all(values)

    def add(self, value: Expression, alias: str | None = None, *, apart: bool = False) -> int:
        reference = value.references[0] if value.is_column else None
        names = reference.names if reference else ()
        # `orders.id` is the column `id`, but `buyer.id` is a field of another.
        is_whole = len(names) == 1 or (len(names) > 1 and names[-2].lower() == self._table)
        identity = names[-1] if is_whole else value.text
        own_name = value.text[slice(*reference.spans[-1])] if reference else None
        if apart and _bare(alias or "") != _bare(own_name or ""):
            identity, own_name = f"{identity} as {alias}", None
        if identity not in self._positions:
            name = own_name or alias or "value"
            if _bare(name) in map(_bare, self.names):
                name = f"{_bare(name) if name.isidentifier() else 'value'}_{len(self.names) + 1}"
            self._positions[identity] = len(self.values)
            self.values.append(value)
            self.names.append(name)
        return self._positions[identity]

    def add_all(self, values: Iterable[Expression]) -> None:
        for value in values:
            self.add(value)

    def add_output(self, output: Output) -> None:
        """A verdict, such as `amount > 0 as expression`, gives way to what it judged."""
        value = output.value
        renames_column = any(output.name == it.names[-1] for it in value.references)
        if value.is_column or not (value.is_constant or renames_column or _is_verdict(value)):
            self.add(value, output.alias)
        else:
            self.add_all(value.columns())

    def defined(self) -> str:
        pairs = zip(self.values, self.names, strict=True)
        return ", ".join(v.text if v.text == name else f"{v.text} as {name}" for v, name in pairs)


def _observed(flat: Flat, singular: bool) -> Query:
    columns = _Columns(flat)
    aliases = {output.value: output.alias for output in flat.outputs}
    for key in flat.keys or ():
        columns.add(key, aliases.get(key))
    key_width = len(columns.values)
    shown = [output for output in flat.outputs if not _is_verdict(output.value)]
    aggregates = [output for output in shown if output.value.has_aggregate]
    for output in shown:
        columns.add(
            output.value, "observed" if [output] == aggregates and not singular else output.alias
        )
    if not any(value.has_aggregate for value in columns.values):
        for operand in (it for condition in flat.conditions for it in operands(condition)):
            if operand.has_aggregate:
                columns.add(operand, "observed")
    order = tuple(range(1, max(key_width, 1) + 1))
    grouping = f"\ngroup by {', '.join(map(str, order))}" if key_width else ""
    body = _judged(flat, columns, row_conditions(flat), grouping)
    return Query(body, flat.ctes, order, key_width, Shape.AGGREGATE)


def _duplicated_records(flat: Flat, columns: _Columns) -> str:
    keys = flat.keys or ()
    if len(keys) > 1 or not null_guards(flat):
        # A window groups NULLs together, which a join would not.
        repeats = f"count(*) over (partition by {', '.join(map(str, keys))})"
        columns.add(expression(repeats, keys[0].dialect), "n_records")
        return _judged(flat, columns, [f"{repeats} > 1"])
    repeated = repeated_values(flat, keys[0].dialect)
    return (
        f"select {columns.defined()}, rowcall_records as n_records\nfrom {flat.source}\n"
        f"join (\n{repeated}\n) as repeated on rowcall_0 = {keys[0]}{where(flat.filters)}"
    )


def _judged(flat: Flat, columns: _Columns, conditions: Sequence[str], grouping: str = "") -> str:
    """Filters a level up, where windows and aggregates alike have been worked out."""
    verdict = " and ".join(conditions) or "true"
    judged = (
        f"select {columns.defined()},\n  ({verdict}) as rowcall_fails\n"
        f"from {flat.source}{where(flat.filters)}{grouping}"
    )
    return f"select {', '.join(columns.names)} from (\n{judged}\n) as judged\nwhere rowcall_fails"


def _is_verdict(value: Expression) -> bool:
    return value.is_condition or operands(value) != [value]


def _bare(name: str) -> str:
    return name.strip('"`').lower()


def _whole_row(dialect: Dialect, by_text: bool) -> str:
    return ((dialect.row_text if by_text else dialect.row_order) or "1").format(ROWS)

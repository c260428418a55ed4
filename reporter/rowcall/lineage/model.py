"""What a column is made from, as frozen data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

# In place of a table's unique id:
NO_TABLE = ""
"""A name that says what a value is but is no stored column: a JSON key, or an alias in a CTE."""
ANY_PARENT = "?"
"""Nothing tells which column it is. If it has a name, it may have come through under that one."""
# In place of a column's name:
WHOLE_ROW = "*"
SAME_NAME = ""
# What stands in a model's SQL for Jinja whose output is not known, or differs with each run.
UNKNOWN_MARK, CLOCK_MARK = "rowcall_unknown", "rowcall_clock"
QUERIED_MARK = f"{UNKNOWN_MARK}_queried"
"""For what a query returned while dbt compiled the SQL. It is data, even between quotes."""


class Step(IntEnum):
    """A column that takes several steps within one model has the last of these among them."""

    SOURCE = 0
    RENAME = 1
    EXPRESSION = 2
    JOIN = 3
    AGGREGATE = 4
    UNION = 5
    UNKNOWN = 6


class Input(NamedTuple):
    table: str
    """A unique id; or the name of a table that the project does not declare."""
    column: str


UNKEYED = Input(NO_TABLE, WHOLE_ROW)
"""A value out of JSON, under a key that is not known."""


@dataclass(frozen=True)
class Origin:
    step: Step = Step.EXPRESSION
    inputs: frozenset[Input] = frozenset()
    """Their values can show in the column."""
    conditions: frozenset[Input] = frozenset()
    """They are only counted, measured, compared or sorted by."""
    reads_clock: bool = False
    type: str = ""
    """As a `Field`'s, where the SQL tells it."""
    named_by: frozenset[Input] = frozenset()
    """One of their values is the column's name, as after a pivot."""


def origin_in(table: str, column: str, type: str = "") -> Origin:
    step = Step.UNKNOWN if table == ANY_PARENT else Step.RENAME
    return Origin(step, frozenset([Input(table, column)]), type=type)


def merged(origins: Iterable[Origin], step: Step = Step.RENAME) -> Origin:
    """The origin of a value that can come from any of these, by at least this step."""
    parts = list(origins)
    if len(parts) == 1 and parts[0].step >= step:
        return parts[0]
    types = {part.type for part in parts}
    return Origin(
        max([step, *(part.step for part in parts)]),
        frozenset().union(*(part.inputs for part in parts)),
        frozenset().union(*(part.conditions for part in parts)),
        any(part.reads_clock for part in parts),
        types.pop() if len(types) == 1 else "",
        frozenset().union(*(part.named_by for part in parts)),
    )


def named_after(origin: Origin, names: Origin) -> Origin:
    """Even a count says something of the value that heads it."""
    return replace(origin, inputs=origin.inputs | names.inputs, named_by=names.inputs)


class Output(NamedTuple):
    name: str
    """Empty where the warehouse makes one up."""
    origin: Origin


@dataclass(frozen=True)
class Relation:
    """The columns of a table or a query."""

    columns: tuple[Output, ...] = ()
    others: Origin | None = None
    """Of the columns that cannot be listed, if there are any. Positions are then unknown."""

    def listed(self, name: str) -> list[Origin]:
        lower = name.lower()
        return [column.origin for column in self.columns if column.name.lower() == lower]

    def unlisted(self, name: str) -> list[Origin]:
        if self.others is None:
            return []
        inputs = (Input(table, column or name) for table, column in self.others.inputs)
        return [replace(self.others, inputs=frozenset(inputs))]

    def find(self, name: str) -> list[Origin]:
        return self.listed(name) or self.unlisted(name)

    def whole_row(self) -> Origin:
        origins = [column.origin for column in self.columns]
        if self.others:
            kept = self.others.inputs - {Input(NO_TABLE, SAME_NAME)}
            inputs = frozenset(Input(table, column or WHOLE_ROW) for table, column in kept)
            origins.append(replace(self.others, inputs=inputs))
        return replace(merged(origins, Step.EXPRESSION), type="")


UNRESOLVED = Relation(others=origin_in(ANY_PARENT, SAME_NAME))

"""The table that imported rules are for, and what an import gives."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rowcall import json_text
from rowcall.authoring import jinja_text
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.names import nearest
from rowcall.dialects import Dialect
from rowcall.errors import RowcallError
from rowcall.warehouse import Field

MOST_RULES = 10_000
MOST_VALUES = 250_000
MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:[\d.]+)? ?(Z|[-+][\d:]{2,5})?)?")
# Lookarounds, backreferences and possessive groups. Only Postgres has some of them.
BEYOND_RE2 = re.compile(
    r"(?<!\\)(?:\\\\)*(\(\?(<?[=!]|P=|>|\(|[a-z]{,6}[xaL][a-z]{,6}[:)])|\\[1-9])"
)
INTEGERS = ["tinyint", "smallint", "integer", "bigint"]
FRACTIONS = ["real", "double", "numeric"]
TIMES = ["timestamp", "timestamptz", "datetime"]


class Untranslatable(Exception):
    """The message says why, and is shown."""


class NoSuchColumn(Untranslatable):
    def __init__(self, column: str, hint: str) -> None:
        super().__init__(f"the table has no column `{column}`. {hint}")
        self.column = column


@dataclass
class Imported:
    suite: str = ""
    tests: list[Expectation] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    _values: int = 0

    def add(self, tests: Iterable[Expectation]) -> None:
        for test in tests:
            self.tests.append(test)
            self.count(test.arguments.get("row_condition"))

    def leave(self, reason: str) -> None:
        self.left.append(reason)
        self.count(reason)

    def count(self, values: Any) -> None:
        """References and parameters let a small file stand for a huge one."""
        self._values += json_text.size_of(values)
        if len(self.tests) + len(self.left) > MOST_RULES or self._values > MOST_VALUES:
            raise RowcallError(
                f"the file has over {MOST_RULES:,} rules, or over {MOST_VALUES:,} values once its "
                "references are followed, which is too many for one table. Import a part of it."
            )


@dataclass(frozen=True)
class Target:
    dialect: Dialect
    fields: Sequence[Field]
    references: Mapping[str, str]
    """The `ref()` or `source()` of the project's tables, by name."""

    def field(self, name: Any) -> Field:
        if not isinstance(name, str):
            raise Untranslatable("it names no column")
        alike = [it for it in self.fields if it.name.lower() == name.lower()]
        if not alike:
            raise NoSuchColumn(name, nearest(name, [it.name for it in self.fields]))
        return next((it for it in alike if it.name == name), alike[0])

    def column(self, name: Any) -> str:
        return self.dialect.identifier(self.field(name).name)

    def literal(self, value: Any) -> str:
        if isinstance(value, str):
            return self.dialect.literal(value)
        if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            return str(value).lower()
        raise Untranslatable(f"{value!r} is no plain value")

    def limit(self, value: Any, kind: str) -> Any:
        """Our limits are SQL, where those of other tools are values."""
        if not isinstance(value, str):
            if value is not None:
                self.literal(value)
            return value
        is_number = re.fullmatch(r"-?\d+(\.\d+)?", value)
        if kind != "text" and (is_number or MOMENT.fullmatch(value)):
            return value
        if kind in ("integer", "fraction"):
            raise Untranslatable(f"its limit {value!r} is no number")
        return self.literal(value)

    def regex(self, pattern: Any) -> str:
        if not isinstance(pattern, str):
            raise Untranslatable("its pattern is not text")
        if BEYOND_RE2.search(pattern):
            raise Untranslatable("its pattern looks around or refers back, which RE2 cannot")
        return re.sub(r"\\.", lambda it: r"\z" if it[0] == r"\Z" else it[0], pattern)

    def types(self, family: list[str], column: Field) -> list[str]:
        """With the column's own type, such as DuckDB's `ubigint`, where it is of that family."""
        kinds = {Field("", it).kind for it in family}
        is_kin = column.kind in kinds - {"other"} and column.type not in family
        return [*family, column.type] if is_kin else family


def ours(test: str, column: Field | None = None, **arguments: Any) -> Expectation:
    """The values are data, and stay so."""
    given = {key: value for key, value in arguments.items() if value is not None}
    if json.loads(json.dumps(given), parse_constant=float) != given:  # Only NaN is unlike its copy.
        raise Untranslatable("NaN stands where a value belongs")
    return Expectation(
        f"rowcall.{test}", column.name if column else None, jinja_text.literal(given)
    )


def only_where(test: Expectation, condition: str | None) -> Expectation:
    if not condition:
        return test
    if earlier := jinja_text.unwrapped(test.arguments.get("row_condition")):
        condition = f"({condition}) and ({earlier})"
    arguments = {**test.arguments, "row_condition": jinja_text.literal(condition)}
    return replace(test, arguments=arguments)


def plain_members(members: Any) -> list[Any]:
    """Without the ways of writing a missing value."""
    if not isinstance(members, list) or any(isinstance(it, list | dict) for it in members):
        raise Untranslatable("its set is not a list of plain values")
    return [it for it in members if it is not None and it == it]

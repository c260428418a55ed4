"""The expectations whose twin here has other arguments, or treats NULL in another way."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rowcall.authoring.expectation import Expectation
from rowcall.authoring.importing.json_schema import unsupported_in_column
from rowcall.authoring.importing.target import (
    FRACTIONS,
    INTEGERS,
    MOST_RULES,
    TIMES,
    Target,
    Untranslatable,
    only_where,
    ours,
    plain_members,
)
from rowcall.json_text import typed
from rowcall.warehouse import Field

CAVEATS = {
    "most_common_value": "when values tie for first place, here all of them must be in the set.",
    "dateutil_parseable": "here only whole dates count, where dateutil also reads a bare `5`.",
}
# The names that pandas, NumPy and Spark give to types, which say little of a warehouse's widths.
TYPE_FAMILIES = (
    (r"[uU]?[iI]nt(_|8|16|32|64)?(Dtype)?|long|(Byte|Short|Integer|Long)Type", INTEGERS),
    (r"[fF]loat(_|16|32|64)?(Dtype)?|(Float|Double|Decimal)Type|Decimal", FRACTIONS),
    (r"str_?|string_?|unicode_?|object_?|O|String(Type|Dtype)", ["text"]),
    (r"bool_?|Boolean(Type|Dtype)", ["boolean"]),
    (r"datetime(64.*)?|Timestamp(Type)?", TIMES),
    (r"DateType", ["date"]),
)
JOINTS = {  # For each `ignore_row_if`, how the columns that have a value make a row count.
    **dict.fromkeys(("both_values_are_missing", "all_values_are_missing"), " or "),
    **dict.fromkeys(("either_value_is_missing", "any_value_is_missing"), " and "),
}
PLACES = {  # Where pandas finds a quantile among the sorted values, counted from 0.
    "lower": "floor({q} * (count({c}) - 1))",
    "higher": "ceil({q} * (count({c}) - 1))",
    "nearest": "floor({q} * (count({c}) - 1) + 0.5)",
    "": "greatest(ceil({q} * count({c})) - 1, 0)",
}


@dataclass(frozen=True)
class Given:
    """One expectation. What is `left` after translating has not been carried over."""

    name: str
    left: dict[str, Any]
    target: Target

    def take(self, key: str, default: Any = None) -> Any:
        return self.left.pop(key, default)

    def field(self) -> Field:
        return self.target.field(self.take("column"))

    def columns(self) -> list[str]:
        listed = self.take("column_list") or [self.take("column_A"), self.take("column_B")]
        columns = list(map(self.target.column, listed))
        if len(columns) > max(len(self.target.fields), 2):
            raise Untranslatable("it lists more columns than the table has")
        return columns

    def tested_rows(self, columns: list[str]) -> str | None:
        rule = self.take("ignore_row_if") or "all_values_are_missing"
        if rule in ("neither", "never"):
            return None
        return JOINTS[rule].join(f"{column} is not null" for column in columns)


def special_case(given: Given) -> list[Expectation] | None:
    for pattern, translate in CASES.items():
        if re.fullmatch(f"expect_({pattern})", given.name):
            return list(itertools.islice(translate(given), MOST_RULES + 1))
    return None


def _set(given: Given) -> Iterator[Expectation]:
    """There NULL is skipped. Here it would be a value like any other."""
    column, members = given.field(), given.take("value_set")
    if members is None:
        raise Untranslatable("it has no `value_set`, so it asserts nothing")
    given.take("ties_okay")
    test = ours(given.name, column, value_set=plain_members(members), mostly=given.take("mostly"))
    yield only_where(test, f"{given.target.column(column.name)} is not null")


def _types(given: Given) -> Iterator[Expectation]:
    column, names = given.field(), given.take("type_list") or given.take("type_")
    if not names:
        raise Untranslatable("it names no type, so it asserts nothing")
    given.take("mostly")  # A warehouse's column has one type for all rows.
    types: list[str] = []
    for name in [names] if isinstance(names, str) else names:
        family = next((it for pattern, it in TYPE_FAMILIES if re.fullmatch(pattern, name)), None)
        types += given.target.types(family, column) if family else [name.lower()]
    listed = list(dict.fromkeys(types))
    yield ours("expect_column_values_to_be_in_type_list", column, column_type_list=listed)


def _exists(given: Given) -> Iterator[Expectation]:
    name, index = given.take("column"), given.take("column_index")
    known = [it for it in given.target.fields if it.name.lower() == name.lower()]
    column = known[0] if known else Field(name)
    yield ours(given.name, column, column_index=None if index is None else int(index) + 1)


def _column_set(given: Given) -> Iterator[Expectation]:
    names = plain_members(given.take("column_set"))
    test = given.name if given.take("exact_match", True) else "expect_table_columns_to_contain_set"
    yield ours(test, column_list=names)


def _quantiles(given: Given) -> Iterator[Expectation]:
    """There a quantile is one of the values, unless it is told to interpolate as ours does."""
    column, ranges = given.field(), given.take("quantile_ranges")
    method, name = given.take("allow_relative_error"), given.target.column(column.name)
    method = method if isinstance(method, str) else ""
    if method not in ("linear", *PLACES):
        raise Untranslatable(f"quantiles by `{method}` have no counterpart here")
    pairs = zip(ranges["quantiles"], ranges["value_ranges"], strict=True)
    bounded = [(float(q), low, high) for q, (low, high) in pairs if (low, high) != (None, None)]
    if not bounded:
        raise Untranslatable("it has no limits, so it asserts nothing")
    for q, low, high in bounded:
        limits = {"min_value": low, "max_value": high}
        limits = {key: given.target.limit(value, column.kind) for key, value in limits.items()}
        if method == "linear":
            yield ours(given.name, column, quantile=q, **limits)
            continue
        if not given.target.dialect.has_ordered_aggregates:
            test = ours(
                "expression_is_true", expression=_by_counts(given, name, q, method, low, high)
            )
        else:
            test = ours("expression_between", expression=_quantile(name, q, method), **limits)
        ends = [f"at {k} {v}" for k, v in (("least", low), ("most", high)) if v is not None]
        wanted = str(low) if low == high else " and ".join(ends)
        yield replace(test, description=f"The {q} quantile of {column.name} must be {wanted}")


def _quantile(column: str, q: float, method: str) -> str:
    if not method:
        return f"percentile_disc({q}) within group (order by {column})"
    values = f"array_agg({column} order by {column}) filter (where {column} is not null)"
    return f"({values})[cast({PLACES[method].format(q=q, c=column)} as integer) + 1]"


def _by_counts(given: Given, column: str, q: float, method: str, low: Any, high: Any) -> str:
    """BigQuery has no exact quantile as an aggregate, but its place among the values tells."""
    place = PLACES[method].format(q=f"numeric '{q}'", c=column)
    sides = [it for it in (("<", low, "<="), ("<=", high, ">")) if it[1] is not None]
    return " and ".join(
        f"countif({column} {side} {given.target.literal(end)}) {fits} {place}"
        for side, end, fits in sides
    )


def _every_value(given: Given) -> Iterator[Expectation]:
    """There a row that is tested fails when one of its values is missing."""
    columns = given.columns()
    if "greater" in given.name:
        rule = f"{columns[0]} {'>=' if given.take('or_equal') else '>'} {columns[1]}"
    elif "sum" in given.name:
        rule = f"{' + '.join(columns)} = {given.target.literal(given.take('sum_total'))}"
    else:
        rule = f"{columns[0]} = {columns[1]}"
    test = ours(
        "expression_is_true", expression=f"coalesce({rule}, false)", mostly=given.take("mostly")
    )
    yield only_where(replace(test, description=f"{rule} must hold"), given.tested_rows(columns))


def _pairs(given: Given) -> Iterator[Expectation]:
    columns = given.columns()
    listed = (typed(pair, list) for pair in given.take("value_pairs_set"))
    pairs = [[_pair_member(first), _pair_member(second)] for first, second in listed]
    sides = {"column_A": columns[0], "column_B": columns[1]}
    test = ours(given.name, None, **sides, value_pairs_set=pairs, mostly=given.take("mostly"))
    yield only_where(test, given.tested_rows(columns))


def _pair_member(member: Any) -> Any:
    """Our test takes SQL's quotes off a member, so one that has its own needs a second pair."""
    is_quoted = isinstance(member, str) and member.startswith("'")
    return "'" + member.replace("'", "''") + "'" if is_quoted else member


def _different_values(given: Given) -> Iterator[Expectation]:
    """There two missing values in one row are the same value."""
    columns = given.columns()
    rule = " and ".join(f"{a} is distinct from {b}" for a, b in itertools.combinations(columns, 2))
    test = ours("expression_is_true", expression=rule, mostly=given.take("mostly"))
    said = f"{', '.join(columns)} must differ from each other in each row"
    yield only_where(replace(test, description=said), given.tested_rows(columns))


def _other_table(given: Given) -> Iterator[Expectation]:
    name = str(given.take("other_table_name"))
    reference = given.target.references.get(name.rpartition(".")[2].lower())
    if reference is None:
        raise Untranslatable(f"this project has no table `{name}`")
    yield ours(given.name, allow_empty=True).with_arguments(compare_model=reference)


def _json_schema(given: Given) -> Iterator[Expectation]:
    column, schema = given.field(), given.take("json_schema")
    if keyword := unsupported_in_column(schema):
        raise Untranslatable(f"its schema uses `{keyword}`, which our JSON test lacks")
    yield ours(given.name, column, json_schema=schema, mostly=given.take("mostly"))


def _divergence(given: Given) -> Iterator[Expectation]:
    if any([given.take("internal_weight_holdout"), given.take("tail_weight_holdout")]):
        raise Untranslatable("weight that is held out has no counterpart here")
    column, partition, threshold = (
        given.field(),
        given.take("partition_object"),
        given.take("threshold"),
    )
    if partition is None or threshold is None:
        raise Untranslatable("it has no distribution or no threshold, so it asserts nothing")
    yield ours(given.name, column, partition_object=partition, threshold=threshold)


def _ordered(given: Given) -> Iterator[Expectation]:
    raise Untranslatable(
        f"a table's rows have no order. Add rowcall.{given.name} with a `sort_column`"
    )


def _query(given: Given) -> Iterator[Expectation]:
    raise Untranslatable("its SQL names tables outside dbt. Make it a singular test")


CASES: dict[str, Callable[[Given], Iterator[Expectation]]] = {
    r"column_(values|distinct_values|most_common_value)_to_\w+_set": _set,
    r"column_values_to_be_(of_type|in_type_list)|column_type_to_be": _types,
    r"column_to_exist": _exists,
    r"table_columns_to_match_set": _column_set,
    r"column_quantile_values_to_be_between": _quantiles,
    r"column_pair_values_(A_to_be_greater_than_B|to_be_equal)": _every_value,
    r"multicolumn_sum_to_equal": _every_value,
    r"column_pair_values_to_be_in_set": _pairs,
    r"select_column_values_to_be_unique_within_record": _different_values,
    r"table_row_count_to_equal_other_table": _other_table,
    r"column_values_to_match_json_schema": _json_schema,
    r"column_kl_divergence_to_be_less_than": _divergence,
    r"column_values_to_be_(in|de)creasing": _ordered,
    r"query_results_to_match_comparison": _query,
}

"""Great Expectations' row conditions, in each of their four spellings, as SQL."""

import ast
import re
from typing import Any

from rowcall.authoring.importing.target import Target, Untranslatable
from rowcall.json_text import typed

OPERATORS = {"==": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
SYMBOLS = {ast.Eq: "=", ast.NotEq: "<>", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
NULL_TESTS = {
    "isnull": "is null",
    "isna": "is null",
    "notnull": "is not null",
    "notna": "is not null",
}
TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`|[&|]""")
LONGEST_CONDITION = 100_000


def condition_sql(condition: Any, parser: Any, target: Target) -> str | None:
    if not condition:
        return None
    if isinstance(condition, dict):
        return _structured(condition, parser, target)
    if len(str(condition)) > LONGEST_CONDITION:
        raise Untranslatable(f"its row condition is over {LONGEST_CONDITION:,} characters long")
    if str(parser).startswith("spark"):
        return _from_spark(str(condition), target)
    try:
        tree = ast.parse(TOKEN.sub(_as_python, str(condition).strip()), mode="eval")
    except (SyntaxError, ValueError, MemoryError) as error:
        raise Untranslatable(f"its row condition cannot be read: {condition}") from error
    is_pandas = parser == "pandas" or not str(condition).lstrip().startswith("col(")
    return _Query(target, is_pandas).condition(tree.body)


def _structured(condition: dict[str, Any], parser: Any, target: Target) -> str | None:
    kind = condition.get("type")
    if kind in ("and", "or"):
        parts = [_structured(it, parser, target) for it in condition["conditions"]]
        if not (parts and all(parts)):
            raise Untranslatable("a part of its row condition is empty")
        return f" {kind} ".join(f"({part})" for part in parts)
    if kind == "pass_through":
        return condition_sql(condition["pass_through_filter"], parser or "pandas", target)
    column = target.column(condition["column"]["name"])
    if kind == "nullity":
        return f"{column} is {'null' if condition['is_null'] else 'not null'}"
    operator = condition["operator"]
    if kind == "column_comparison":
        return f"{column} {OPERATORS[operator]} {target.column(condition['other_column']['name'])}"
    if kind != "comparison":
        raise Untranslatable(f"its row condition is of the unknown type `{kind}`")
    if operator in ("IN", "NOT_IN"):
        members = map(target.literal, typed(condition["parameter"], list))
        return _among(column, list(members), operator == "IN")
    return f"{column} {OPERATORS[operator]} {target.literal(condition['parameter'])}"


def _among(value: str, members: list[str], inside: bool) -> str:
    if not members:
        return str(not inside).lower()
    return f"{value} {'in' if inside else 'not in'} ({', '.join(members)})"


def _as_python(token: re.Match[str]) -> str:
    """In a pandas query `&` and `|` bind as loosely as `and` and `or`."""
    if token[0][0] == "`":
        return f"col({token[0][1:-1]!r})"
    return {"&": " and ", "|": " or "}.get(token[0], token[0])


def _from_spark(condition: str, target: Target) -> str:
    import sqlglot
    from sqlglot import exp

    try:
        tree = sqlglot.condition(condition, dialect="spark")
        if tree.find(exp.Query, exp.Anonymous) or isinstance(tree, exp.Block):
            raise Untranslatable(
                f"its row condition has a query or an unknown function: {condition}"
            )
        for column in tree.find_all(exp.Column):
            name = target.field(column.name).name
            column.set("this", exp.to_identifier(name, quoted=target.column(name) != name))
        return tree.sql(target.dialect.grammar, unsupported_level=sqlglot.ErrorLevel.RAISE)
    except sqlglot.errors.SqlglotError as error:
        raise Untranslatable(f"its row condition cannot be read: {condition}") from error


class _Query:
    """In pandas a comparison with a missing value is false, never unknown, so `!=` is true."""

    def __init__(self, target: Target, is_pandas: bool) -> None:
        self._target, self._is_pandas = target, is_pandas

    def condition(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp(op=joint, values=parts):
                word = " and " if isinstance(joint, ast.And) else " or "
                return word.join(f"({self.condition(part)})" for part in parts)
            case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=inner):
                return f"not coalesce({self.condition(inner)}, false)"
            case ast.Compare(left=first, ops=operators, comparators=rest):
                return " and ".join(map(self._comparison, [first, *rest], operators, rest))
            case ast.Call(func=ast.Attribute(value=column, attr=name), args=[]) if (
                name.lower() in NULL_TESTS
            ):
                return f"{self._value(column)} {NULL_TESTS[name.lower()]}"
            case ast.Call(func=ast.Attribute(value=column, attr="isin"), args=[members]):
                return self._comparison(column, ast.In(), members)
        return self._value(node)

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> str:
        value, is_negative = self._value(left), isinstance(operator, ast.NotEq | ast.NotIn)
        takes_list = isinstance(operator, ast.In | ast.NotIn | ast.Eq | ast.NotEq)
        if isinstance(right, ast.List | ast.Tuple) and takes_list:
            sql = _among(value, list(map(self._value, right.elts)), not is_negative)
        elif type(operator) in SYMBOLS:
            sql = f"{value} {SYMBOLS[type(operator)]} {self._value(right)}"
        else:
            raise Untranslatable(f"its row condition compares with `{ast.unparse(right)}`")
        return f"coalesce({sql}, true)" if is_negative and self._is_pandas else sql

    def _value(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name) | ast.Call(func=ast.Name(id="col"), args=[ast.Constant(name)]):
                return self._target.column(name)
            case (
                ast.Constant(value) | ast.Call(func=ast.Name(id="date"), args=[ast.Constant(value)])
            ):
                return self._target.literal(value)
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return f"(-{self._value(inner)})"
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() | ast.Mult() as sign, right=right):
                symbol = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}[type(sign)]
                return f"({self._value(left)} {symbol} {self._value(right)})"
        raise Untranslatable(f"its row condition uses `{ast.unparse(node)}`")

"""A JSON Schema of one record as tests of a table. NULL is a property that is absent or null."""

import urllib.parse
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rowcall.authoring import jinja_text
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.importing.target import (
    FRACTIONS,
    INTEGERS,
    TIMES,
    Imported,
    NoSuchColumn,
    Target,
    Untranslatable,
    only_where,
    ours,
    plain_members,
)
from rowcall.json_text import typed
from rowcall.warehouse import Field

Schema = Mapping[str, Any]
NOTES = ("$schema", "$id", "$comment", "title", "description", "examples", "default")
NO_BEARING = (*NOTES, "$defs", "definitions", "id", "deprecated", "readOnly", "writeOnly")
TYPES = {
    "string": ["text"],
    "integer": INTEGERS,
    "number": INTEGERS + FRACTIONS,
    "boolean": ["boolean"],
}
# Values of these types are strings in JSON.
WRITTEN_AS_TEXT = {"date": ["date"], "time": TIMES, "uuid": ["uuid"]}
_DAY_AND_TIME = r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])[Tt]([01]\d|2[0-3]):[0-5]\d:[0-6]\d"
FORMATS: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "email": ("be_valid_email", {}),
    "uuid": ("be_valid_uuid", {}),
    "ipv4": ("be_valid_ip_address", {"version": 4}),
    "ipv6": ("be_valid_ip_address", {"version": 6}),
    "uri": ("match_regex", {"regex": r"^[A-Za-z][A-Za-z0-9+.-]*:\S*$"}),
    "date": ("match_strftime_format", {"strftime_format": "%Y-%m-%d"}),
    "date-time": ("match_regex", {"regex": rf"^{_DAY_AND_TIME}(\.\d+)?([Zz]|[-+]\d\d:\d\d)$"}),
}
LIMITS = {
    "minimum": ("min_value", None),
    "maximum": ("max_value", None),
    "exclusiveMinimum": ("min_value", "strict_min"),
    "exclusiveMaximum": ("max_value", "strict_max"),
}


def from_schema(root: Schema, target: Target) -> Imported:
    imported = Imported(str(root.get("title") or ""))
    parts = list(_parts([root], root, imported))
    items = [it.pop("items") for it in parts if isinstance(it.get("items"), dict)]
    parts += _parts(items, root, imported)
    required = dict.fromkeys(it for part in parts for it in _listed(part.pop("required", [])))
    properties: dict[str, list[Any]] = {name: [] for name in required}
    for part in parts:
        own = part.pop("properties", {})
        for name, schema in own.items():
            properties.setdefault(name, []).append(schema)
        imported.add(_record_tests(part, list(own), target, imported))
        part.pop("type", None)
        for keyword in part:
            imported.leave(f"the schema: `{keyword}` has no counterpart here.")
    for name, schemas in properties.items():
        rules = list(_parts(schemas, root, imported))
        try:
            column = target.field(name)
            imported.add(_column_tests(column, rules, name in required, target, imported))
        except NoSuchColumn as problem:
            imported.leave(f"{name}: {problem}")
            if name in required:
                imported.add([ours("expect_column_to_exist", Field(name))])
    return imported


def unsupported_in_column(schema: Any) -> str | None:
    """The first keyword that our test of a JSON column would refuse."""
    if not isinstance(schema, dict):
        return str(schema)
    unknown = [it for it in schema if it not in (*NOTES, "type", "required", "enum", "properties")]
    inner = map(unsupported_in_column, schema.get("properties", {}).values())
    return next(filter(None, [*unknown, *inner]), None)


def _parts(schemas: list[Any], root: Schema, imported: Imported) -> Iterator[dict[str, Any]]:
    """The schemas that must all hold, with references followed and `X or null` made plain."""
    queue = [(schema, False) for schema in schemas]
    seen = set()  # References may go round, or lead to one schema by many ways.
    for part, nullable in queue:
        if (id(part), nullable) in seen:
            continue
        seen.add((id(part), nullable))
        if isinstance(part, bool):
            yield {} if part else {"type": "null"}
            continue
        rule = {k: v for k, v in part.items() if k not in NO_BEARING and not k.startswith("x-")}
        imported.count([*part, *(it for key, it in rule.items() if key != "properties")])
        nullable = typed(rule.pop("nullable", False), bool) or nullable
        if (found := _referred(rule.get("$ref"), root)) is not None:
            del rule["$ref"]
            queue.append((found, nullable))
        queue += [(it, nullable) for it in rule.pop("allOf", [])]
        for keyword in ("anyOf", "oneOf"):
            options = rule.get(keyword, [])
            others = [it for it in options if not isinstance(it, dict) or it.get("type") != "null"]
            if len(others) == 1:
                queue.append((others[0], nullable or len(options) > 1))
                del rule[keyword]
            elif others and all(
                isinstance(it, dict) and {*it} - {*NOTES} == {"const"} for it in others
            ):
                members = [it["const"] for it in others]
                queue.append(({"enum": members}, nullable or len(options) > len(others)))
                del rule[keyword]
        if "const" in rule:
            queue.append(({"enum": [rule.pop("const")]}, nullable))
        if nullable:
            rule |= {"type": [*_listed(rule["type"]), "null"]} if "type" in rule else {}
            rule |= {"enum": [*rule["enum"], None]} if "enum" in rule else {}
        yield rule


def _referred(reference: Any, root: Schema) -> Any:
    if not isinstance(reference, str) or not reference.startswith("#/"):
        return None
    found: Any = root
    for step in reference[2:].split("/"):
        step = urllib.parse.unquote(step).replace("~1", "/").replace("~0", "~")
        found = found.get(step) if isinstance(found, dict) else None
    return found


def _record_tests(
    part: dict[str, Any], names: list[str], target: Target, imported: Imported
) -> Iterator[Expectation]:
    present = {it.name.lower() for it in target.fields}
    if part.get("additionalProperties") in (True, {}):
        del part["additionalProperties"]
    elif part.get("additionalProperties") is False and "patternProperties" not in part:
        del part["additionalProperties"]
        allowed = [name for name in names if name.lower() in present]
        yield ours("expect_table_columns_to_match_set", column_list=allowed)
    counts = {"min_value": part.pop("minItems", None), "max_value": part.pop("maxItems", None)}
    if counts != dict.fromkeys(counts):
        limits = {key: target.limit(value, "fraction") for key, value in counts.items()}
        yield ours("expect_table_row_count_to_be_between", None, **limits)
    for name, needed in part.pop("dependentRequired", {}).items():
        for other in _listed(needed):
            try:
                test = ours("expect_column_values_to_not_be_null", target.field(other))
                yield only_where(test, f"{target.column(name)} is not null")
            except NoSuchColumn as problem:
                imported.leave(f"dependentRequired: {problem}")


def _column_tests(
    column: Field, rules: list[dict[str, Any]], required: bool, target: Target, imported: Imported
) -> Iterator[Expectation]:
    takes_null = all(
        "null" in _listed(it.get("type", "null")) and None in it.get("enum", [None]) for it in rules
    )
    if required:
        absent = ours("expect_column_to_exist", column)
        yield absent if takes_null else Expectation("not_null", column.name)
    for rule in rules:
        if {"object", "array"} & {*_listed(rule.get("type", []))} or "properties" in rule:
            yield from _nested_tests(column, rule, imported)
            continue
        for limit in ("minimum", "maximum"):  # Draft 4 has switches where later ones have numbers.
            keyword = f"exclusiveM{limit[1:]}"
            if isinstance(rule.get(keyword), bool) and rule.pop(keyword):
                rule[keyword] = rule.pop(limit)
        for keyword, value in rule.items():
            try:
                yield from _keyword_tests(column, keyword, value, target)
            except Untranslatable as problem:
                imported.leave(f"{column.name}: `{keyword}`: {problem}.")


def _nested_tests(column: Field, rule: dict[str, Any], imported: Imported) -> Iterator[Expectation]:
    """Where part of the schema is beyond our JSON test, the rest is still tested."""
    if column.kind != "text" and not column.type.startswith("json"):
        imported.leave(f"{column.name}: a nested schema needs a column of JSON or text.")
        return

    def supported(schema: Any, path: str) -> dict[str, Any]:
        kept = {}
        for keyword, value in schema.items() if isinstance(schema, dict) else ():
            if keyword == "properties":
                kept[keyword] = {k: supported(v, f"{path}.{k}") for k, v in value.items()}
            elif unsupported_in_column({keyword: value}):
                imported.leave(f"{path}: `{keyword}`: it has no counterpart inside JSON.")
            elif keyword not in NOTES:
                kept[keyword] = value
        return kept

    imported.count(rule.get("properties"))
    schema = supported(rule, column.name)
    yield ours("expect_column_values_to_match_json_schema", column, json_schema=schema)


def _keyword_tests(
    column: Field, keyword: str, value: Any, target: Target
) -> Iterator[Expectation]:
    """As in JSON Schema, a keyword for numbers says nothing of text, and the other way round."""
    name = target.column(column.name)
    is_number = column.kind in ("integer", "fraction") or not column.type
    is_text = column.kind in ("text", "uuid", "date", "time") or not column.type
    if keyword == "type":
        yield from _type_tests(column, _listed(value), target)
    elif keyword == "enum":
        members = [*plain_members(value), None]
        yield ours("expect_column_values_to_be_in_set", column, value_set=members)
    elif keyword in LIMITS:
        if value is None:
            raise Untranslatable("it is null, so it asserts nothing")
        side, strict = LIMITS[keyword]
        limit = {side: target.limit(value, "fraction"), **({strict: True} if strict else {})}
        yield from [ours("expect_column_values_to_be_between", column, **limit)] * is_number
    elif keyword == "multipleOf":
        if not value > 0:
            raise Untranslatable("it must be above 0")
        quotient = f"{name} * 1.0 / {target.literal(value)}"
        test = ours("expression_is_true", expression=f"abs({quotient} - round({quotient})) < 1e-9")
        said = f"{column.name} must be a multiple of {value}"
        yield from [replace(test, description=jinja_text.literal(said))] * is_number
    elif keyword in ("minLength", "maxLength"):
        limit = {f"{keyword[:3]}_value": int(value)}
        yield from [ours("expect_column_value_lengths_to_be_between", column, **limit)] * is_text
    elif keyword == "pattern":
        test = ours("expect_column_values_to_match_regex", column, regex=target.regex(value))
        yield from [test] * is_text
    elif keyword == "format" and (value in FORMATS or column.kind != "text"):
        if value in FORMATS and (column.kind == "text" or not column.type):
            test_name, arguments = FORMATS[value]
            yield ours(f"expect_column_values_to_{test_name}", column, **arguments)
    else:
        raise Untranslatable(f"{value if keyword == 'format' else 'it'} has no counterpart here")


def _type_tests(column: Field, names: list[str], target: Target) -> Iterator[Expectation]:
    if names == ["null"]:
        yield ours("expect_column_values_to_be_null", column)
        return
    if unknown := [it for it in names if it not in (*TYPES, "null")]:
        raise Untranslatable(f"{unknown[0]} is no type of JSON")
    if column.kind == "fraction" and "integer" in names and "number" not in names:
        name, names = target.column(column.name), [*names, "number"]  # 1.0 is an integer there.
        yield ours("expression_is_true", expression=f"{name} = floor({name})")
    types = [it for name in names for it in TYPES.get(name, [])]
    types += WRITTEN_AS_TEXT.get(column.kind, []) if "string" in names else []
    listed = target.types(list(dict.fromkeys(types)), column)
    yield ours("expect_column_values_to_be_in_type_list", column, column_type_list=listed)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]

"""One file's tests, from dbt-expectations' spelling to ours."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from rowcall.authoring import jinja_text
from rowcall.authoring.editing.document import Document
from rowcall.authoring.editing.edits import Drop, Edit, Nest, Put, Rename
from rowcall.authoring.editing.tree import Route
from rowcall.authoring.expectation import CONFIG_KEYS, OWN_KEYS, name_and_body
from rowcall.authoring.library import OURS, our_tests
from rowcall.authoring.migrating.differences import PATTERNS
from rowcall.dialects import Dialect

THEIRS = "dbt_expectations."


@dataclass(frozen=True)
class Use:
    route: Route
    name: str
    """Without its package."""
    body: dict[str, Any]
    body_route: Route
    is_bare: bool
    """Written as its name alone."""

    def argument(self, key: str) -> tuple[Route, Any]:
        nested = self.body.get("arguments")
        if isinstance(nested, dict) and (key in nested or key not in self.body):
            return (*self.body_route, "arguments", key), nested.get(key)
        return (*self.body_route, key), self.body.get(key)


def uses(data: Any, route: Route = ()) -> Iterator[Use]:
    """Wherever they stand, as one that is anchored outside a list of tests can be used in one."""
    parts = name_and_body(data) if route else None
    if parts and re.fullmatch(rf"{re.escape(THEIRS)}\w+", parts[0]):
        body_route = route if "test_name" in parts[1] else (*route, parts[0])
        yield Use(route, parts[0].removeprefix(THEIRS), parts[1], body_route, isinstance(data, str))
    elif isinstance(data, dict | list):
        for step, inner in data.items() if isinstance(data, dict) else enumerate(data):
            if step not in ("meta", "description"):
                yield from uses(inner, (*route, step))


def rewritten(document: Document, dialect: Dialect, nested: bool) -> Document:
    steps: list[Callable[[Use], Iterator[Edit]]] = [partial(_plain_literals, dialect), _sql_pairs]
    steps += [_nest_arguments, _nest_config] if nested else []
    for step in [*steps, _rename]:
        known = [use for use in uses(document.data) if use.name in our_tests()]
        document = document.edited_at_anchors([edit for use in known for edit in step(use)])
    return document


def _plain_literals(dialect: Dialect, use: Use) -> Iterator[Edit]:
    """That package pastes members and patterns between quotes, so users escaped them for SQL."""
    keys = [*PATTERNS, *(["column_list"] if "table_columns" in use.name else [])]
    if str(use.argument("quote_values")[1]).lower() != "false":
        keys.append("value_set")
    for key in keys:
        route, value = use.argument(key)
        is_raw = key.startswith("regex") and use.argument("is_raw")[1]
        listed = enumerate(value) if isinstance(value, list) else ()
        for place, text in [(route, value), *(((*route, n), it) for n, it in listed)]:
            if isinstance(text, str) and not jinja_text.TAG.search(text):
                plain = _unescaped(text, dialect.escapes_with_backslash and not is_raw)
                yield from [Put(place, plain)] if plain != text else []


def _unescaped(text: str, by_backslash: bool) -> str:
    if by_backslash:
        text = re.sub(r"""\\([\\'"])""", r"\1", text)
    return text if "'" in text.replace("''", "") else text.replace("''", "'")


def _sql_pairs(use: Use) -> Iterator[Edit]:
    """There the members of pairs are SQL. Here they are literals, unless it is said."""
    pairs = use.argument("value_pairs_set")[1]
    route, said = use.argument("quote_values")
    listed = pairs if isinstance(pairs, list) else []
    members = [it for pair in listed if isinstance(pair, list) for it in pair]
    is_literal = re.compile(r"'([^']|'')*'|[-+]?[\d.]+").fullmatch
    if said is None and any(isinstance(it, str) and not is_literal(it) for it in members):
        yield Put(route, False)


def _nest_arguments(use: Use) -> Iterator[Edit]:
    loose = [key for key in use.body if key not in OWN_KEYS and key not in CONFIG_KEYS]
    # On its own, `column_name` is accepted outside `arguments` by some versions of dbt only.
    loose += ["column_name"] if "column_name" in use.body else []
    return _nest(use, loose, "arguments")


def _nest_config(use: Use) -> Iterator[Edit]:
    return _nest(use, [key for key in use.body if key in CONFIG_KEYS], "config")


def _nest(use: Use, keys: list[str], under: str) -> Iterator[Edit]:
    if keys and under not in use.body:
        yield Nest(use.body_route, keys, under)
    elif keys:
        present = use.body[under]
        moved = {key: use.body[key] for key in keys if key not in (present or {})}
        yield from (Drop((*use.body_route, key)) for key in keys)
        if present:
            yield from (Put((*use.body_route, under, key), value) for key, value in moved.items())
        else:
            yield Put((*use.body_route, under), moved)


def _rename(use: Use) -> Iterator[Edit]:
    name = f"{OURS}.{use.name}"
    if "test_name" in use.body:
        yield Put((*use.route, "test_name"), name)
    elif use.is_bare:
        yield Put(use.route, name)
    else:
        yield Rename(use.body_route, name)

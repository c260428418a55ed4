"""A suite is the tests that share a tag. This puts tests into one, and takes them out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rowcall.authoring.editing.tree import Route
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.properties import Declared, Properties
from rowcall.errors import RowcallError

# Marks a test that was there before it joined a suite, and so must outlast it.
KEEP = "rowcall_keep"


def checked_name(suite: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", suite):
        raise RowcallError(
            f"`{suite}` cannot name a suite, because dbt could not select its tag. "
            "Use letters, digits, `_`, `-` and `.`."
        )
    return suite


def members(properties: Properties, suite: str) -> list[Expectation]:
    return [_unmarked(it.expectation) for it in _declared_in(properties, suite)]


def join(properties: Properties, suite: str | None, expectations: Sequence[Expectation]) -> None:
    """A test that the table already has is given the tag, and is not written again."""
    present = {_key(it.expectation): it for it in properties.declared()}
    tagged: dict[Route, Expectation | None] = {}
    new: dict[str, Expectation] = {}
    for it in expectations:
        found = present.get(_key(it))
        if found is None:
            new.setdefault(_key(it), replace(it, tags=(suite,) if suite else ()))
        elif suite and suite not in (old := found.expectation).tags:
            meta = {**(old.config.get("meta") or {}), KEEP: True}
            config = old.config if old.tags else {**old.config, "meta": meta}
            tagged[found.route] = replace(old, tags=(*old.tags, suite), config=config)
    properties.change(tagged)
    properties.add(list(new.values()))


def leave(properties: Properties, suite: str, expectations: Sequence[Expectation]) -> None:
    """A test goes only when nothing else holds it."""
    leaving = set(map(_key, expectations))
    properties.change(
        {
            it.route: _without(it.expectation, suite)
            for it in _declared_in(properties, suite)
            if _key(it.expectation) in leaving
        }
    )


def update(
    properties: Properties, suite: str, pairs: Sequence[tuple[Expectation, Expectation]]
) -> None:
    """Each old test becomes the new one: in place, unless something else holds it as it is."""
    declared = {_key(it.expectation): it for it in properties.declared()}
    taken = set(declared)
    in_place: dict[Route, Expectation | None] = {}
    others = []
    for old, new in (pair for pair in pairs if _key(pair[0]) != _key(pair[1])):
        found = declared.get(_key(old))
        is_free = found is not None and _without(found.expectation, suite) is None
        is_alike = (old.test, old.column) == (new.test, new.column)
        if found and is_free and is_alike and _key(new) not in taken:
            in_place[found.route] = replace(new, tags=(suite,))
            taken.add(_key(new))
        else:
            others.append((old, replace(new, name=None)))
    properties.change(in_place)
    if others:
        leave(properties, suite, [old for old, _ in others])
        join(properties, suite, [new for _, new in others])


def _declared_in(properties: Properties, suite: str) -> list[Declared]:
    return [it for it in properties.declared() if suite in it.expectation.tags]


def _without(it: Expectation, suite: str) -> Expectation | None:
    if tags := tuple(tag for tag in it.tags if tag != suite):
        return replace(it, tags=tags)
    return None if _unmarked(it) == it else replace(_unmarked(it), tags=())


def _unmarked(it: Expectation) -> Expectation:
    meta = it.config.get("meta")
    if not isinstance(meta, dict) or KEEP not in meta:
        return it
    config = {**it.config, "meta": {k: v for k, v in meta.items() if k != KEEP}}
    return replace(it, config={k: v for k, v in config.items() if k != "meta" or v})


def _key(it: Expectation) -> str:
    return f"{it.identity}{sorted(_unmarked(it).config.items())}"

"""Finding the test that a user means, and changing it as they say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rowcall.authoring.editing.spelling import bare, flow
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.names import nearest
from rowcall.errors import RowcallError


def matches(
    it: Expectation, test: str | None, column: str | None, arguments: Mapping[str, Any]
) -> bool:
    settings = {**it.config, **it.arguments}
    return (
        test in (None, it.test, it.test.rpartition(".")[2], it.name)
        and (column is None or column.lower() == (it.column or "").lower())
        and all(settings.get(key) == bare(value) for key, value in arguments.items())
    )


def changed(
    it: Expectation,
    column: str | None,
    config: Mapping[str, Any] | None,
    arguments: Mapping[str, Any],
) -> Expectation:
    merged = {k: v for k, v in {**it.config, **(config or {})}.items() if v is not None}
    if "tags" in merged:
        raise RowcallError("a test's tags are its suites. Add it to that suite instead.")
    it = replace(it, column=column or it.column, config=bare(merged))
    return it.with_arguments(**bare(arguments))


def the_one(found: Sequence[Expectation]) -> Expectation:
    if len(found) > 1:
        listed = "".join(
            f"\n  {it.column or ''} {flow({**it.arguments, **it.config})}" for it in found
        )
        raise RowcallError(
            f"{len(found)} tests fit. Tell them apart by table, column or argument:{listed}"
        )
    return found[0]


def no_such(test: str | None, present: Sequence[Expectation]) -> RowcallError:
    if same := [it for it in present if matches(it, test, None, {})]:
        columns = ", ".join(sorted({it.column or "the table" for it in same}))
        return RowcallError(
            f"no test of the suite fits all of that. It has such tests on: {columns}."
        )
    names = [it.test.rpartition(".")[2] for it in present]
    return RowcallError(f"the suite has no test `{test}`. {nearest(test or '', names)}")

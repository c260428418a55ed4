"""The columns that may name a table's records, the likeliest first. `naming` proves them.

macros/evidence/keys.sql picks among the same, in the same order.
"""

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rowcall.project import Project, Table, Test

LAYER_PREFIX = re.compile(r"^(stg|int|dim|fct|fact|raw|base|src)_(.*__)?")
ID_LIKE = re.compile(r"(?i)((\b|_)(key|code|cd|no|number)|(?<!val)(?<!pa)id|番号|コード)$")
NOT_NULL_TESTS = ("not_null", "expect_column_values_to_not_be_null")
# Each with the argument that has its columns.
UNIQUE_TESTS = {
    "unique": "column_name",
    "expect_column_values_to_be_unique": "column_name",
    "unique_combination_of_columns": "combination_of_columns",
    "expect_compound_columns_to_be_unique": "column_list",
}


@dataclass(frozen=True)
class Candidate:
    columns: tuple[str, ...]
    is_declared: bool
    """The project says so. Such a key still names the records that do not share it."""
    tests: tuple[str, ...] = ()
    """Those whose passing proves it."""


def candidates(table: Table, real: Sequence[str] | None, project: Project) -> list[Candidate]:
    """Under the `real` names of the columns, without any that the table does not have."""
    known = [column.name for column in table.columns.values()] if real is None else real
    tested = _tested_keys(project).get(table.unique_id, ())
    given = [Candidate(setting(table, "key"), True), Candidate(table.configured_key, True), *tested]
    found: dict[frozenset[str], Candidate] = {}
    for candidate in [*given, Candidate(key_by_name(table, known), False)]:
        columns = real_names(candidate.columns, real)
        if columns and len(columns) == len(candidate.columns):
            first = found.get(frozenset(columns), Candidate(columns, candidate.is_declared))
            tests = first.tests + candidate.tests
            found[frozenset(columns)] = Candidate(first.columns, first.is_declared, tests)
    return list(found.values())


def real_names(names: Sequence[str], real: Sequence[str] | None) -> tuple[str, ...]:
    """Of those that the table has. With its columns unknown, they are taken as they are."""
    bare = [name.strip('"`') for name in names]
    if real is None:
        return tuple(bare)
    spellings = {name.lower(): name for name in real}
    return tuple(
        name if name in real else spellings[name.lower()]
        for name in bare
        if name.lower() in spellings
    )


def key_by_name(table: Table, columns: Sequence[str]) -> tuple[str, ...]:
    name = table.name.lower().split(".")[table.kind == "source"]
    stem = LAYER_PREFIX.sub("", name)
    stems = [
        name,
        stem,
        re.sub(r"ies$", "y", stem),
        stem.removesuffix("s"),
        stem.removesuffix("es"),
    ]
    present = {column.lower(): column for column in columns}
    wanted = ["id", *(f"{stem}_id" for stem in stems)]
    return next(((present[name],) for name in wanted if name in present), ())


def setting(table: Table, name: str) -> tuple[str, ...]:
    """The columns in `meta.rowcall.key` or `meta.rowcall.show`."""
    settings = table.meta.get("rowcall")
    value = settings.get(name) if isinstance(settings, dict) else None
    listed = value if isinstance(value, list) else str(value or "").split(",")
    return tuple(filter(None, (str(column).strip() for column in listed)))


@functools.lru_cache(maxsize=1)
def _tested_keys(project: Project) -> Mapping[str, Sequence[Candidate]]:
    unfiltered = [
        test
        for test in project.tests.values()
        if not (test.where or test.arguments.get("row_condition") or "mostly" in test.arguments)
    ]
    required = {
        (test.table, (test.column or "").lower())
        for test in unfiltered
        if test.generic in NOT_NULL_TESTS
    }
    found: defaultdict[str, list[Candidate]] = defaultdict(list)
    for test in unfiltered:
        if test.table and test.generic in UNIQUE_TESTS:
            found[test.table] += _tested_by(test, project)
    for table, keys in found.items():
        keys.sort(
            key=lambda key, table=table: (  # type: ignore[misc]
                not key.is_declared,
                any((table, name.lower()) not in required for name in key.columns),
                len(key.columns),
                key.columns,
            )
        )
    return found


def _tested_by(test: Test, project: Project) -> Iterator[Candidate]:
    from rowcall.sql.expressions import expression
    from rowcall.sql.tokens import Unrecognised

    given = test.arguments.get(UNIQUE_TESTS[test.generic or ""]) or test.column
    terms = [str(term) for term in (given if isinstance(given, list) else [given])]
    if all(re.fullmatch(r'\w+|"[^"]+"|`[^`]+`', term) for term in terms):
        # A project's own macro may go by the same name, and test anything.
        macros = project.macros.get(f"test_{test.generic}", ())
        is_overridden = not test.namespace and macros
        proves = test.fails_on_any and test.counts_results and not is_overridden
        yield Candidate(tuple(term.strip('"`') for term in terms), True, (test.unique_id,) * proves)
        return
    # `land || '-' || ticket` suggests its columns. It may be NULL where they repeat, so no more.
    with contextlib.suppress(Unrecognised):
        references = (
            found for term in terms for found in expression(term, project.dialect).references
        )
        yield Candidate(tuple(dict.fromkeys(found.names[-1] for found in references)), False)

"""Which columns may be the key, which may refer to other tables, and which dates are in order."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rowcall.authoring.drafting.profile import ColumnProfile, Parent
from rowcall.authoring.drafting.roles import CODE, IDENTIFIER, says, words
from rowcall.authoring.names import reference
from rowcall.project import Project, Table
from rowcall.warehouse import Warehouse

MOST_KEYS, MOST_KEY_PARTS, MOST_DATES, MOST_PARENTS = 3, 10, 10, 2
FEWEST_PAIRS, MANY_ROWS = 20, 200
WITHIN_AN_HOUR = re.compile(r"[ T]\d\d:(?!00(:00)?(?![:.]))")
# With this many repeats to be expected by chance, having none is no accident.
EXPECTED_REPEATS = 5
LAYERS = {"stg", "int", "dim", "fct", "fact", "raw", "base", "src", "mst", "m", "master"}


def key_candidates(
    columns: Sequence[ColumnProfile], table: Table, rows: int
) -> list[tuple[str, ...]]:
    """The likeliest first."""
    names = {it.name.lower(): it.name for it in columns}
    declared = tuple(names.get(it.lower(), "") for it in table.primary_key)
    if table.kind == "snapshot" or len(declared) > 1:  # Part of it may be unique, but only so far.
        return [declared] if declared and all(declared) else []
    whole = [it for it in columns if it.seen and None not in it.seen]
    singles = [it for it in whole if _is_unique([it]) and _rank(it, columns, table) is not None]
    singles.sort(key=lambda it: _rank(it, columns, table) or 0)
    found: list[tuple[str, ...]] = [(it.name,) for it in singles[:MOST_KEYS]]
    is_sure = singles and (_is_own_id(singles[0], table) or len(singles[0].seen) == rows)
    return found if is_sure else found + _compounds(whole, rows)


def date_pairs(columns: Sequence[ColumnProfile]) -> Iterator[tuple[str, str]]:
    dates = [it for it in columns if it.role == "date" and it.values][:MOST_DATES]
    for first, second in itertools.permutations(dates, 2):
        comparable = (first.field.type, first.form) == (second.field.type, second.form)
        if comparable and (first.form is None or first.form.strftime.startswith("%Y")):
            both = [(a, b) for a, b in zip(first.seen, second.seen, strict=True) if a and b]
            in_order = all(a <= b for a, b in both) and any(a < b for a, b in both)
            if in_order and len(both) >= FEWEST_PAIRS:
                yield first.name, second.name


def parent_candidates(
    columns: Sequence[ColumnProfile], table: Table, project: Project, warehouse: Warehouse
) -> list[Parent]:
    """By name: `store_cd` and `home_store_cd` may be the `store_cd` or the `id` of `dim_stores`."""
    others = [
        it
        for it in project.tables.values()
        if it.package == project.name and it.materialized != "ephemeral" and it.relation
    ]
    upstream = {it.unique_id for it in project.lineage([table.unique_id])}
    layer = words(table.name).split()[:1]
    others.sort(
        key=lambda it: (
            it.kind != table.kind,
            words(it.name).split()[:1] != layer,
            not it.primary_key,
            it.unique_id not in upstream,
            it.name,
        )
    )
    named = {
        column.name: [
            it for it in others if _points_to(column, it) and not _is_built_from(it, table, project)
        ][:MOST_PARENTS]
        for column in columns
        if column.values and (says(IDENTIFIER, column) or says(CODE, column))
        if not _is_own_id(column, table)
    }
    relations = sorted({it.relation or "" for listed in named.values() for it in listed})
    fields = dict(zip(relations, warehouse.columns(relations), strict=True))
    found = []
    for column in columns:
        for other in named.get(column.name, ()):
            theirs = fields[other.relation or ""]
            fitting = [
                it.name
                for it in theirs or ()
                if it.kind == column.field.kind != "other" and _is_key_for(it.name, column, other)
            ]
            if fitting:
                key = max(fitting, key=len)
                found.append(
                    Parent(column.name, other.name, reference(other), other.relation or "", key)
                )
    return found


def _rank(column: ColumnProfile, columns: Sequence[ColumnProfile], table: Table) -> int | None:
    """None where being unique may be luck, as with a price, a time or another table's id."""
    if _is_own_id(column, table):
        return 0
    is_first, is_many = column is columns[0], len(column.seen) >= MANY_ROWS
    if column.role in ("id", "category") or (column.form and column.role == "text"):
        return 1 if is_first else 2 if is_many else None
    is_label = column.role == "text" and is_many and not column.sensitive
    # Whole days or hours are the periods of a series. Finer times are those of events.
    is_period = column.role == "date" and not any(map(WITHIN_AN_HOUR.search, column.values))
    return 3 if is_first and (is_label or is_period) else None


def _compounds(columns: Sequence[ColumnProfile], rows: int) -> list[tuple[str, ...]]:
    """Those whose being unique is the least likely to be chance."""
    parts = [
        it
        for it in columns
        if it.role != "other" and (it.field.kind != "fraction" or it.role != "number")
        if len(set(it.seen)) > 1 and (len(it.seen) < rows or not _is_unique([it]))
    ]
    parts = sorted(parts, key=lambda it: it.role == "number")[:MOST_KEY_PARTS]
    chance = {it.name: _chance_of_a_repeat(it) for it in parts}
    order = [it.name for it in columns]
    found: dict[tuple[str, ...], float] = {}
    for size in (2, 3):
        for group in itertools.combinations(parts, size):
            names = tuple(sorted((it.name for it in group), key=order.index))
            repeats = rows * rows / 2 * math.prod(chance[name] for name in names)
            is_least = not any(set(smaller) < set(names) for smaller in found)
            if repeats >= EXPECTED_REPEATS and is_least and _is_unique(group):
                found[names] = repeats
    return sorted(found, key=lambda it: -found[it])[:MOST_KEYS]


def _chance_of_a_repeat(column: ColumnProfile) -> float:
    count = len(column.seen)
    repeats = sum(n * (n - 1) for n in Counter(column.seen).values())
    return max(repeats, 1) / (count * (count - 1))


def _is_unique(columns: Sequence[ColumnProfile]) -> bool:
    return len(set(zip(*(it.seen for it in columns), strict=True))) == len(columns[0].seen)


def _is_own_id(column: ColumnProfile, table: Table) -> bool:
    name = words(column.name).split()
    if name == ["id"] or (column.name.lower(),) == tuple(map(str.lower, table.primary_key)):
        return True
    is_key_word = says(IDENTIFIER, column) or says(CODE, column)
    return is_key_word and len(name) > 1 and list(map(_singular, name[:-1])) == _subject(table)


def _points_to(column: ColumnProfile, other: Table) -> bool:
    name, subject = words(column.name).split(), _subject(other)
    has_its_key = tuple(map(words, other.primary_key)) == (" ".join(name),) and len(name) > 1
    return has_its_key or list(map(_singular, name[:-1]))[-len(subject) :] == subject


def _is_key_for(name: str, column: ColumnProfile, other: Table) -> bool:
    theirs = words(name)
    is_suffix = f" {words(column.name)}".endswith(f" {theirs}")
    return is_suffix or (name.lower(),) == tuple(map(str.lower, other.primary_key))


def _is_built_from(other: Table, table: Table, project: Project) -> bool:
    return any(it.unique_id == table.unique_id for it in project.lineage([other.unique_id]))


def _subject(table: Table) -> list[str]:
    """`stg_shop__order_items` is about `order item`."""
    name = re.split(r"__|\.", table.name.removesuffix(f".v{table.version}"))[-1]
    said = words(name).split()
    return [_singular(it) for it in said if it not in LAYERS] or said


def _singular(word: str) -> str:
    word = re.sub(r"ies$", "y", word)
    return re.sub(r"(?<=ss|us|ch|sh)es$|(?<=x)es$|(?<![su])s$", "", word)

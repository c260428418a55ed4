"""Whether a failing row with no key still says which record, or which group, fails."""

from collections.abc import Iterator, Set

from rowcall.evidence import keys
from rowcall.evidence.model import Evidence
from rowcall.masking.judge import Judge
from rowcall.project import Project, Test
from rowcall.values import Value

# What our tests of a table's set of columns return. No record is behind such a row.
ABOUT_COLUMNS = ("column_name", "problem")


def anonymous_rows(
    keyless: Set[int], test: Test, evidence: Evidence, project: Project, judge: Judge
) -> Set[int]:
    """Those of the `keyless` rows that would look the same if another record failed instead."""
    # Where the table is known to have no key, all of its columns have been fetched.
    if not keyless or evidence.unshown or any(it.key == "no_key" for it in evidence.remarks):
        return set()
    if test.generic and evidence.columns == ABOUT_COLUMNS:
        return set()
    naming = list(_naming_columns(test, evidence, project, judge))
    rows = evidence.rows
    unnamed = {
        number
        for number in keyless
        if not any(all(rows[number][n] is not None for n in columns) for columns in naming)
    }
    if not unnamed or evidence.key:
        return unnamed
    from rowcall.sql.grain import shows_its_grain

    if not shows_its_grain(evidence.sql, project.dialect):
        return unnamed
    return {number for number in unnamed if all(map(_says_nothing, rows[number]))}


def _says_nothing(value: Value) -> bool:
    """A query may end in its verdict, or in a 1 for it, however bad things get."""
    return value is False or value in (None, "", 1)


def _naming_columns(
    test: Test, evidence: Evidence, project: Project, judge: Judge
) -> Iterator[list[int]]:
    """By position, each set of returned columns that names a record of a table that is read."""
    positions = {name.lower(): n for n, name in enumerate(evidence.columns)}
    for n, origins in enumerate(judge.origins(evidence)):
        if len(renamed := origins - {evidence.columns[n].lower()}) == 1:
            positions.setdefault(renamed.pop(), n)
    read = [test.table] if test.generic and test.table else test.parents
    for table in (project.tables[it] for it in read if it in project.tables):
        by_name = keys.key_by_name(table, list(positions))
        for columns in (keys.known_key(table), by_name, keys.extra_columns(table)):
            names = [it.strip('"`').lower() for it in columns]
            if names and all(it in positions for it in names):
                yield [positions[it] for it in names]

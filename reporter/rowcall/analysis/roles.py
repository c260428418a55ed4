"""The part that a column plays in a test's evidence."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from rowcall.project import Test


class Role(Enum):
    KEY = auto()
    """Names the record, or the group."""
    GROUP = auto()
    """Names the group, in a result that is shown as the test returns it."""
    OFFENDING = auto()
    OBSERVED = auto()
    LOW = auto()
    HIGH = auto()
    EXPECTED = auto()
    PROBLEM = auto()
    """What is wrong with the row, in words."""
    SHARE = auto()
    """Of all tested rows, those that fail."""
    WORKING = auto()
    """Worked out from other rows, such as a neighbour's value or the number of duplicates."""
    CONTEXT = auto()
    """Comes with the row, and may change while the fault stays the same."""


OF_THE_RECORD = (Role.KEY, Role.GROUP, Role.OFFENDING, Role.CONTEXT)

# What the tests of our dbt package call the columns that they work out.
LIBRARY_ROLES = {
    r"observed(_([2-9]|\d\d+))?": Role.OBSERVED,
    "min_value": Role.LOW,
    "max_value": Role.HIGH,
    "expected": Role.EXPECTED,
    "problem": Role.PROBLEM,
    "failing_share": Role.SHARE,
    "mean|z_score|n_rows|n_records|place|holds|previous_(value|end)": Role.WORKING,
}


def library_role(name: str) -> Role | None:
    fitting = (role for names, role in LIBRARY_ROLES.items() if re.fullmatch(names, name.lower()))
    return next(fitting, None)


def roles_in_library_result(test: Test, names: Sequence[str]) -> list[Role]:
    """For a result of ours that holds no records: groups, differences or columns."""
    lower = [name.lower() for name in names]
    own = words_of_arguments(test) - {"observed", "expected", "problem"}
    roles = [Role.GROUP if name in own else library_role(name) or Role.GROUP for name in lower]
    if "n_records" in lower and "place" not in lower:  # A value outside a set, with its count.
        roles[lower.index("n_records")] = Role.OBSERVED
    return roles


def words_of_arguments(test: Test, *left_out: str) -> set[str]:
    given = [value for name, value in test.arguments.items() if name not in left_out]
    column = (test.column or "").lower()
    return {column, *re.findall(r"\w+", f"{column} {given}".lower())}

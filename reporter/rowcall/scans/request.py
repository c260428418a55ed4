"""What is asked of shared scans, and what came of it."""

import contextlib
import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rowcall.errors import RowcallError, described
from rowcall.run import Result
from rowcall.warehouse import Warehouse

if TYPE_CHECKING:
    from rowcall.scans.plan import Scan

HOURS = {"h": 1, "d": 24, "w": 168}

LetsPass = Callable[[Result, Warehouse], bool]
"""Whether a build may go on past a failed test."""


@dataclass(frozen=True)
class Sharing:
    enabled: bool = True
    since: datetime.date | None = None
    explain: Callable[[str], None] | None = None
    """Is given the plan, as text, when the run is over."""
    lets_pass: LetsPass | None = None


@dataclass
class Outcome:
    """Filled in as the tests run; each mapping is by unique id."""

    is_shared: bool = False
    """False where every test ran as plain dbt."""
    names: dict[str, str] = field(default_factory=dict)
    scans: "list[Scan]" = field(default_factory=list)
    alone: dict[str, str] = field(default_factory=dict)
    """Why dbt ran the test the ordinary way."""
    since: dict[str, str] = field(default_factory=dict)
    rows_tested: dict[str, int] = field(default_factory=dict)
    mismatches: list[str] = field(default_factory=list)
    """The names that we need of dbt, and that this one lacks."""
    untested_version: str | None = None
    faults: list[str] = field(default_factory=list)
    """Our own errors inside dbt, after each of which dbt did that work itself."""

    def note_fault(self, error: Exception) -> None:
        self.faults.append(described(error))

    @contextlib.contextmanager
    def noting_faults(self) -> Iterator[None]:
        """dbt would take an error of ours for a test's."""
        try:
            yield
        except Exception as error:
            self.note_fault(error)

    def added_to(self, result: Result) -> Result:
        key = result.unique_id
        return replace(result, since=self.since.get(key), rows_tested=self.rows_tested.get(key))


def window_in(sql: str) -> str | None:
    """The day that `within_window` wrote into a test; dbt names a `where` config's subquery."""
    found = re.search(r" where (\S+) >= '([\d-]{10})' or \1 is null\)(?! dbt_subquery)", sql)
    return found[2] if found else None


def window_start(age: str | None) -> datetime.date | None:
    """The day, in UTC, on which the window opens."""
    if age is None:
        return None
    found = re.fullmatch(r"([1-9][0-9]{0,3}) ?([hdw])", age.strip().lower())
    if not found:
        raise RowcallError(f"--since cannot read {age!r}. Give an age such as 12h, 3d or 2w.")
    span = datetime.timedelta(hours=int(found[1]) * HOURS[found[2]])
    return (datetime.datetime.now(datetime.timezone.utc) - span).date()

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rowcall.analysis.roles import Role
from rowcall.comparison.model import Change, State, TrendPoint
from rowcall.project import Exposure, Project
from rowcall.reporting.words import Words
from rowcall.run import Status
from rowcall.values import Row

__all__ = ["Check", "Report", "State", "TrendPoint"]


@dataclass(frozen=True)
class Check:
    """One test, or one model, source or hook that dbt has something to say about."""

    unique_id: str
    name: str
    kind: str
    """test, unit_test, model, seed, snapshot, source or operation (a hook)."""
    status: Status
    label: str
    """The status as readers see it, such as FAIL, STALE, NEW or KNOWN."""
    sentence: str
    summary: str = ""
    """The counts in words: `2 of 21,971 rows`, or `observed 112.40`."""
    brief: str = ""
    """The same, for a line with no rows under it."""
    state: State | None = None
    """Against the baseline, or else the history. One that is fixed, gone or tolerated passes."""
    accepted: bool = False
    """The baseline knows all that fails, so the run does not fail for it."""
    change: Change | None = None
    """Since the last run of the history."""
    new_rows: int | None = None
    fixed_rows: int | None = None
    gone_rows: int | None = None
    """These three are None where they could not be counted. `summary` says them already."""
    first_seen: str | None = None
    """The date since which it has failed without a break; None without a history."""
    trend: tuple[TrendPoint, ...] = ()
    """The oldest first, and this run last."""
    folded_under: str | None = None
    """The id of the upstream check that fails on the same values, and whose `notes` say so."""
    exposures: tuple[Exposure, ...] = ()
    """Those that read the table, directly or not. `notes` names them already."""
    table: str | None = None
    table_id: str | None = None
    column: str | None = None
    owner: str | None = None
    tags: tuple[str, ...] = ()
    file: str | None = None
    line: int | None = None
    failures: int | None = None
    """dbt's number."""
    failing_rows: int | None = None
    """Records, where they could be counted."""
    total_rows: int | None = None
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    """The rows to show: the first of `all_rows`."""
    all_rows: tuple[Row, ...] = field(default=(), repr=False)
    """The new ones first. Only for a fix list are there more than are shown."""
    row_states: tuple[State, ...] = field(default=(), repr=False)
    """For each of `all_rows`; empty with nothing to compare to."""
    row_first_seen: tuple[str, ...] = field(default=(), repr=False)
    """For each of `all_rows`, a date; empty without a history."""
    row_notes: tuple[str, ...] = ()
    """For each of `rows`, what is hard to see in it; often empty."""
    key: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()
    """The columns that hold the offending values."""
    roles: Mapping[str, Role] = field(default_factory=dict, repr=False)
    """Of the columns, by name."""
    masked: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    message: str | None = None
    """An error, or a unit test's diff."""
    sql: str | None = None
    since: str | None = None
    """Under --since, the time from which rows were read."""

    @property
    def blocks(self) -> bool:
        """Whether it fails the run."""
        return self.status in ("fail", "error") and not self.accepted

    @property
    def needs_attention(self) -> bool:
        return self.status in ("fail", "error", "warn")

    @property
    def is_settled(self) -> bool:
        """It is worth a mention, and nothing has to be done about it now."""
        return self.accepted or self.has_stopped_failing

    @property
    def has_stopped_failing(self) -> bool:
        return self.status == "pass" and self.state is not None

    @property
    def tone(self) -> Status:
        """The status whose colour and sign it takes. Rows that are gone are no good news."""
        return "warn" if self.state == "gone" else self.status

    def having(self, *roles: Role) -> list[str]:
        return [name for name in self.columns if self.roles.get(name, Role.CONTEXT) in roles]

    @property
    def location(self) -> str | None:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file

    def with_rows(self, count: int | None) -> "Check":
        """For a destination that has room for fewer."""
        return replace(self, rows=self.rows[:count], row_notes=self.row_notes[:count])


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    """The most important first."""
    verdict: str
    """FAILED, PASSED or INCOMPLETE, in the report's language."""
    totals: str
    context: str
    """The project, the target and the time taken."""
    problem: str | None
    """Why the run cannot be taken as whole and current."""
    notes: tuple[str, ...]
    invocation_id: str
    finished_at: str | None
    seconds: float | None
    target: str | None
    bytes_billed: int | None
    unmasked: bool
    project: Project = field(repr=False)
    words: Words = field(repr=False)
    has_history: bool = False

    @property
    def success(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        return 2 if self.problem else int(any(check.blocks for check in self.checks))

    @property
    def entries(self) -> tuple[Check, ...]:
        """The checks to tell a reader of: those that fail or have stopped, less the folded ones."""
        return tuple(
            check
            for check in self.checks
            if (check.needs_attention or check.has_stopped_failing) and not check.folded_under
        )

    @property
    def repeated_errors(self) -> set[str]:
        """The ids of the entries whose error an earlier one has, as when a table is missing."""
        errors = [it for it in self.entries if it.status == "error" and it.message]
        first = {re.sub(r"LINE \d+:|\s", "", it.message or ""): it for it in reversed(errors)}
        return {it.unique_id for it in errors} - {it.unique_id for it in first.values()}

    @property
    def news(self) -> tuple[Check, ...]:
        """The entries to alert on: what changed, or without a history, what is not accepted."""
        if self.has_history:
            return tuple(check for check in self.entries if check.change)
        return tuple(it for it in self.entries if it.needs_attention and not it.accepted)

    @property
    def states(self) -> Counter[State]:
        """How many checks are in each state; empty with nothing to compare to."""
        return Counter(check.state for check in self.checks if check.state)

    @property
    def counts(self) -> Counter[Status]:
        return Counter(check.status for check in self.checks)

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rowcall.run import Remark, Status

State = Literal["new", "known", "fixed", "gone", "tolerated"]
Change = Literal["new", "worse", "fixed", "gone", "tolerated"]


@dataclass(frozen=True)
class TrendPoint:
    """A check in one run of the history."""

    time: str
    status: Status
    failing_rows: int | None
    observed: str | None


@dataclass(frozen=True)
class Standing:
    """How one result compares. `Check` describes the fields; those of rows go by fetched order."""

    state: State | None = None
    accepted: bool = False
    change: Change | None = None
    new_rows: int | None = None
    fixed_rows: int | None = None
    gone_rows: int | None = None
    gone_from: tuple[str, int] | None = None
    """The table that they were in, and its number of rows now."""
    tolerated_rows: int | None = None
    stopped: Counter[str] = field(default_factory=Counter)
    """The traces of the recorded rows that no longer fail."""
    bytes_billed: int = 0
    row_states: Sequence[State] = ()
    row_first_seen: Sequence[str] = ()
    order: Sequence[int] = ()
    """The positions of the rows, the new ones first."""
    first_seen: str | None = None
    trend: tuple[TrendPoint, ...] = ()
    remarks: tuple[Remark, ...] = ()
    folded_under: str | None = None

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rowcall.evidence.model import Scheme
from rowcall.identity.gaps import Gap
from rowcall.identity.spelling import digest
from rowcall.project import Test

KEY_VARIABLE = "ROWCALL_FINGERPRINT_KEY"
# The arguments that say how much is allowed, as against what is measured.
ALLOWANCES = (
    "min_value",
    "at_least",
    "max_value",
    "at_most",
    "strictly",
    "strict_min",
    "strict_max",
)


@dataclass(frozen=True)
class Group:
    fingerprint: str
    gap: Gap | None


@dataclass(frozen=True)
class Fingerprints:
    """Of one failed test. `rows`, `groups` and `traces` follow the rows that were fetched."""

    rows: Sequence[str] = ()
    scheme: Scheme | None = None
    """None for those of format 1."""
    groups: Sequence[Group] = ()
    """Only for an aggregate."""
    keyless: frozenset[str] = frozenset()
    """The fingerprints that several records could share."""
    unproven: Mapping[str, str] = field(default_factory=dict)
    """The fingerprints that would stay the same for another failure, each with a remark on why."""
    keyed: str | None = None
    """Tells which private key went into them."""
    count: int | None = None
    whole: bool = False
    checksum: str | None = None
    doubted: bool = False
    """These may not be the rows that the test failed on."""
    observed: str | None = None
    """Of an aggregate over a whole table, unless it is personal."""
    traces: Sequence[str] = ()
    table_sizes: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class Failure:
    """One test's failing rows: as they would be recorded today, and as earlier runs did."""

    today: Fingerprints
    earlier: Sequence[Fingerprints] = ()


def subject_of(test: Test) -> str:
    """What stays of a test's identity when its arguments, and so its unique id, change."""
    if not (test.generic and test.table):
        return test.unique_id
    return " ".join(filter(None, (test.table, (test.column or "").lower(), test.generic)))


def private_key() -> tuple[str, ...]:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    return (key,) if key else ()


def salt_of(test: Test, *parts: str) -> str:
    return digest(*private_key(), subject_of(test), *parts)


def measured_by(test: Test) -> str:
    kept = {name: value for name, value in test.arguments.items() if name not in ALLOWANCES}
    return json.dumps(kept, sort_keys=True, default=str)

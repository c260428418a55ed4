"""What dbt.log, as text or JSON, tells of a run that its artifacts do not."""

import contextlib
import mmap
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rowcall.dbt.logs import parts_of

INVOCATION_BEGINS = re.compile(rb'\n={30} |"code": ?"A001"')
# A run that was killed has only its beginning, and one started from Python only its end.
TEST_RUN = re.compile(
    rb"Command `\w+ (test|build|retry)` |invocation_command': .dbt( -\S+)* (test|build|retry)\b"
)
SOURCE_BEGINS = re.compile(rb" of (\d{1,9}) START freshness of ")


def tested_since(log: Path, invocation_id: str) -> bool:
    """Whether a test run began after this one."""
    tested = False
    for text in _opened(reversed(parts_of(log))):
        if (own := text.rfind(invocation_id.encode())) >= 0:
            later = INVOCATION_BEGINS.search(text, own + 1)
            return tested or bool(later and TEST_RUN.search(text, later.end()))
        first = INVOCATION_BEGINS.search(text)  # What precedes it may be the end of our own run.
        tested = tested or bool(first and TEST_RUN.search(text, first.end()))
    return False


def sources_selected(log: Path, invocation_id: str) -> int | None:
    """How many this freshness check set out to check, if the log has that."""
    begun = False
    for text in _opened(parts_of(log)):
        start = 0 if begun else text.find(invocation_id.encode())
        if begun := start >= 0:
            later = INVOCATION_BEGINS.search(text, start)
            found = SOURCE_BEGINS.search(text, start, later.start() if later else len(text))
            if found or later:
                return int(found[1]) if found else None
    return None


def _opened(parts: Iterable[Path]) -> Iterator[mmap.mmap]:
    for part in parts:
        with contextlib.suppress(OSError, ValueError), part.open("rb") as stream:
            yield mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)

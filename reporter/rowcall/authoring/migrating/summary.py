"""A migration in words: what needs a hand, what may change, and what is left."""

from collections import defaultdict
from collections.abc import Iterator

from rowcall.authoring.migrating.migration import OUR_ZONE, THEIR_ZONE, Migration, Moved

MOST_LISTED_SINGLY = 20


def summary(migration: Migration) -> Iterator[str]:
    moved = migration.moved
    yield from _grouped("Change these yourself", moved, needs_work=True)
    yield from _grouped("These verdicts may change", moved, needs_work=False)
    if migration.leftovers:
        yield "These still need dbt-expectations or dbt-date, so keep that package:"
        yield from (f"  {place}  {used}" for place, used in migration.leftovers)
        yield ""
    if migration.time_zone:
        yield (
            f"The var {OUR_ZONE} takes over {migration.time_zone} from {THEIR_ZONE}. "
            "If your zoneless timestamps are in UTC, remove it."
        )
    if not moved:
        yield "No test is left to move from dbt-expectations."
        return
    changing = sum(bool(it.differences) for it in moved)
    yield f"Tests moved: {len(moved):,}. Of those, verdicts that may change: {changing:,}."
    yield (
        "Those with no `name:` get new names. Update selectors that use the old ones, "
        "and run `rowcall accept` again if you keep a baseline."
    )
    if not migration.leftovers:
        yield "Nothing else here uses dbt-expectations, so you can take it out of your packages."


def _grouped(heading: str, moved: tuple[Moved, ...], needs_work: bool) -> Iterator[str]:
    groups: defaultdict[tuple[str, ...], list[Moved]] = defaultdict(list)
    for test in moved:
        if reasons := tuple(it.reason for it in test.differences if it.needs_work == needs_work):
            groups[reasons].append(test)
    if groups:
        yield f"{heading}:\n"
    for reasons, tests in groups.items():
        yield from (f"  {reason}" for reason in reasons)
        if len(tests) > MOST_LISTED_SINGLY:
            yield from _by_file(tests)
        else:
            yield from (f"    {it.place}  {it.subject}  {it.test}" for it in tests)
        yield ""


def _by_file(tests: list[Moved]) -> Iterator[str]:
    lines: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for test in tests:
        file, _, line = test.place.rpartition(":")
        lines[file, test.test].append(line)
    return (f"    {file}:{','.join(it)}  {name}" for (file, name), it in lines.items())

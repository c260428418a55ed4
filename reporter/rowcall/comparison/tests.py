"""Each test of a run beside its record: what is new or known, and what is fixed or only gone."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

from rowcall.comparison.model import Standing
from rowcall.comparison.records import Record
from rowcall.comparison.rows import compare_failure
from rowcall.evidence.model import NO_HASH, NO_RECORD, SHARED, Aftermath, Inquiry, TableNow
from rowcall.identity.model import Failure
from rowcall.run import Remark, Result, Run

Inquire = Callable[[Sequence[Inquiry]], Sequence[Aftermath]]


def compare_tests(
    records: Mapping[str, Record],
    renamed: Set[str],
    run: Run,
    failures: Mapping[str, Failure],
    inquire: Inquire,
) -> dict[str, Standing]:
    """For the tests that fail, and for those that pass and have a record."""
    standings, inquiries = {}, []
    for result in run.results:
        key, partial = result.unique_id, is_partial(result, run)
        record = records.get(key)
        if result.has_failing_rows:
            standings[key] = compare_failure(
                failures[key], record, partial=partial, renamed=key in renamed
            )
        elif result.status == "pass" and record and not (partial or run.problem):
            stopped = Counter(record.traces.get(row, "") for row in record.rows)
            standings[key] = Standing("fixed", stopped=stopped + Counter({"": record.count or 0}))
        else:
            continue
        if record and standings[key].stopped:
            inquiries.append(_inquiry(result, record, standings[key].stopped))
    for inquiry, aftermath in zip(inquiries, inquire(inquiries) if inquiries else (), strict=True):
        key = inquiry.result.unique_id
        settled = _settled(standings[key], records[key], aftermath)
        standings[key] = replace(settled, bytes_billed=aftermath.bytes_billed)
    return standings


def is_partial(result: Result, run: Run) -> bool:
    return run.sampled or result.since is not None


def _inquiry(result: Result, record: Record, traces: Counter[str]) -> Inquiry:
    namings = record.scheme.namings if record.scheme else None
    hashes: list[set[str]] = [set() for _ in namings or ()]
    for trace in traces:
        for own, word in zip(hashes, trace.split(), strict=False):
            own.update({word.removeprefix(SHARED)} - {NO_HASH, NO_RECORD})
    return Inquiry(result, namings, hashes)


def _settled(standing: Standing, record: Record, aftermath: Aftermath) -> Standing:
    passes = standing.state == "fixed"
    if aftermath.failing:
        return replace(standing, state="tolerated", tolerated_rows=aftermath.failing)
    if aftermath.failing is None or any(table.size is None for table in aftermath.tables):
        remarks = (*standing.remarks, Remark("unverified"))
        return replace(
            standing, state=None if passes else standing.state, fixed_rows=None, remarks=remarks
        )
    lost: Counter[tuple[str, int]] = Counter()
    for trace, count in standing.stopped.items():
        if table := _lost_from(trace, record, aftermath.tables):
            lost[table.name, table.size or 0] += count
    fixed = standing.stopped.total() - lost.total()
    is_unsure = fixed and record.scheme is None and not record.groups
    return replace(
        standing,
        state="gone" if passes and lost else standing.state,
        fixed_rows=None if passes and record.groups else fixed,
        gone_rows=lost.total(),
        gone_from=lost.most_common(1)[0][0] if lost else None,
        remarks=(*standing.remarks, *[Remark("first_format_fixed")] * bool(is_unsure)),
    )


def _lost_from(trace: str, record: Record, tables: Sequence[TableNow]) -> TableNow | None:
    """The table that no longer has the row's record, or cannot be shown to."""
    words, sizes = trace.split(), record.table_sizes
    for number, table in enumerate(tables):
        word = words[number] if number < len(words) else NO_HASH
        if word == NO_RECORD and not record.groups:
            continue
        has_shrunk = (table.size or 0) < ((sizes[number] or 0) if number < len(sizes) else 0)
        is_missing = (
            word not in (NO_HASH, NO_RECORD) and word.removeprefix(SHARED) not in table.hashes
        )
        if not table.size or is_missing or (has_shrunk and word.startswith((SHARED, NO_HASH))):
            return table
    return None

"""A test's failing rows beside those recorded. In any doubt, a row is new."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rowcall.comparison.model import Standing, State
from rowcall.comparison.records import Record
from rowcall.evidence.model import is_sure
from rowcall.identity.model import Failure, Fingerprints
from rowcall.run import Remark
from rowcall.settings import MOST_ROWS


def compare_failure(
    failure: Failure, record: Record | None, *, partial: bool = False, renamed: bool = False
) -> Standing:
    """`partial`: the test read only some of its table. `renamed`: its arguments have changed."""
    prints = as_recorded(failure, record)
    standing = compare_rows(prints or failure.today, record, partial=partial, renamed=renamed)
    if prints or record is None or failure.today.doubted or standing.state == "known":
        return standing
    why = Remark("first_format" if record.scheme is None else "other_columns")
    # Its rows are no longer recognised, which does not make them fixed.
    return replace(standing, fixed_rows=None, stopped=Counter(), remarks=(why, *standing.remarks))


def as_recorded(failure: Failure, record: Record | None) -> Fingerprints | None:
    """The rows' fingerprints, made in the way that the record's were."""
    if record is None:
        return failure.today
    alike = [prints for prints in failure.earlier if prints.scheme == record.scheme]
    if len(alike) < 2:
        return next(iter(alike), None)
    recorded = set(record.rows)
    return max(
        alike, key=lambda prints: len(recorded.intersection(prints.rows) - prints.unproven.keys())
    )


def compare_rows(
    prints: Fingerprints, record: Record | None, *, partial: bool = False, renamed: bool = False
) -> Standing:
    if prints.doubted:
        return _all(prints, "new", Remark("unfetched"))
    if record and record.keyed != prints.keyed:
        return _all(prints, "new", Remark("other_key"))
    if not prints.whole or (record and record.checksum):
        return _by_checksum(prints, record, partial)
    remarks = ["rule_changed"] if renamed else []
    earlier = record or Record()
    left = Counter(earlier.rows)
    if partial and not prints.keyless.isdisjoint(left):
        # An old row outside the window would stand in for a new one inside it.
        left = Counter(row for row in earlier.rows if row not in prints.keyless)
        remarks.append("keyless_window")
    states: list[State] = []
    for fingerprint in prints.rows:
        if remaining := left.get(fingerprint):
            left[fingerprint] = remaining - 1
        states.append("known" if remaining else "new")
    stopped = _stopped(left, earlier, prints, states)
    still_failing = states.count("known")
    gaps = dict(earlier.groups)
    for position, group in enumerate(prints.groups):
        if group.fingerprint not in gaps:
            continue
        before = gaps.pop(group.fingerprint)
        if states[position] == "new":
            still_failing += 1
            if group.gap is None or before is None or renamed:
                remarks.append("moved")
            elif group.gap.is_within(before):
                states[position] = "known"
            else:
                remarks.append("worse")
    if prints.unproven:
        pairs = zip(prints.rows, states, strict=True)
        states = ["new" if row in prints.unproven else state for row, state in pairs]
        remarks += prints.unproven.values()
    new = states.count("new")
    # A test can fail for returning no rows, under a threshold such as `error_if: "= 0"`.
    is_known = record is not None and not new and bool(states or not record.rows)
    stopped = stopped[: 0 if partial else max(len(earlier.rows) - still_failing, 0)]
    return Standing(
        state="known" if is_known else "new",
        new_rows=new,
        fixed_rows=None if partial else len(stopped),
        stopped=Counter(stopped),
        row_states=states,
        remarks=tuple(map(Remark, dict.fromkeys(remarks))),
    )


def can_be_recorded(prints: Fingerprints) -> bool:
    return not prints.doubted and (prints.whole or prints.checksum is not None)


def proven(prints: Fingerprints) -> Fingerprints | None:
    """The rows that could count as known. None if there are rows, and none of them could."""
    if not prints.unproven:
        return prints
    kept = [number for number, row in enumerate(prints.rows) if row not in prints.unproven]
    if not (kept and prints.whole):
        return None
    rows, traces = (
        [listed[n] for n in kept] if listed else () for listed in (prints.rows, prints.traces)
    )
    groups = [prints.groups[number] for number in kept] if prints.groups else ()
    return replace(prints, rows=rows, groups=groups, traces=traces)


def _stopped(
    left: Counter[str], record: Record, prints: Fingerprints, states: Sequence[State]
) -> list[str]:
    """The traces of the recorded rows that no longer fail, with this value or with another."""
    pairs = zip(prints.traces, states, strict=False)
    changed = Counter(trace for trace, state in pairs if state == "new" and is_sure(trace))
    return list(
        (Counter(record.traces.get(row, "") for row in left.elements()) - changed).elements()
    )


def _by_checksum(prints: Fingerprints, record: Record | None, partial: bool) -> Standing:
    if not prints.whole and prints.unproven:
        return _all(prints, "new", Remark(next(iter(prints.unproven.values()))))
    remark = Remark("too_many", {"limit": MOST_ROWS if prints.whole else len(prints.rows)})
    if record and record.checksum and record.checksum == prints.checksum and not partial:
        return replace(_all(prints, "known", remark), new_rows=0, fixed_rows=0)
    standing = _all(prints, "new", remark)
    if record is None or record.checksum:
        return standing
    fetched = compare_rows(replace(prints, whole=True), record, partial=True)
    return replace(standing, row_states=fetched.row_states)


def _all(prints: Fingerprints, state: State, remark: Remark) -> Standing:
    return Standing(state, row_states=[state] * len(prints.rows), remarks=(remark,))

"""A test's failing rows beside those recorded. In any doubt, a row is new."""

from collections import Counter
from dataclasses import replace

from rowcall.comparison.model import Standing, State
from rowcall.comparison.records import Record
from rowcall.masking.fingerprints import NAMES_NO_RECORD, Prints
from rowcall.run import Remark
from rowcall.settings import MOST_ROWS


def compare_rows(
    prints: Prints, record: Record | None, *, partial: bool = False, renamed: bool = False
) -> Standing:
    """`partial`: the test read only some of its table. `renamed`: its arguments have changed."""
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
        left = Counter(it for it in earlier.rows if it not in prints.keyless)
        remarks.append("keyless_window")
    states: list[State] = []
    for fingerprint in prints.rows:
        if remaining := left.get(fingerprint):
            left[fingerprint] = remaining - 1
        states.append("known" if remaining else "new")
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
    if prints.ambiguous:
        pairs = zip(prints.rows, states, strict=True)
        states = ["new" if row in prints.ambiguous else state for row, state in pairs]
        remarks += prints.ambiguous.values()
    new = states.count("new")
    # A test can fail for returning no rows, under a threshold such as `error_if: "= 0"`.
    is_known = record is not None and not new and bool(states or not record.rows)
    return Standing(
        state="known" if is_known else "new",
        new_rows=new,
        fixed_rows=None if partial else max(len(earlier.rows) - still_failing, 0),
        row_states=states,
        remarks=tuple(map(Remark, dict.fromkeys(remarks))),
    )


def can_be_recorded(prints: Prints) -> bool:
    return not prints.doubted and (prints.whole or prints.checksum is not None)


def unambiguous(prints: Prints) -> Prints | None:
    """The rows that could count as known. None if there are rows, and none of them could."""
    if not prints.whole:  # A checksum covers secrets too.
        return None if NAMES_NO_RECORD in prints.ambiguous.values() else prints
    kept = [n for n, row in enumerate(prints.rows) if row not in prints.ambiguous]
    groups = [prints.groups[n] for n in kept] if prints.groups else ()
    sure = replace(prints, rows=[prints.rows[n] for n in kept], groups=groups)
    return sure if kept or not prints.rows else None


def _by_checksum(prints: Prints, record: Record | None, partial: bool) -> Standing:
    if not prints.whole and unambiguous(prints) is None:
        return _all(prints, "new", Remark(NAMES_NO_RECORD))
    remark = Remark("too_many", {"limit": MOST_ROWS if prints.whole else len(prints.rows)})
    if record and record.checksum and record.checksum == prints.checksum and not partial:
        return replace(_all(prints, "known", remark), new_rows=0, fixed_rows=0)
    standing = _all(prints, "new", remark)
    if record is None or record.checksum:
        return standing
    fetched = compare_rows(replace(prints, whole=True), record, partial=True)
    return replace(standing, row_states=fetched.row_states)


def _all(prints: Prints, state: State, remark: Remark) -> Standing:
    return Standing(state, row_states=[state] * len(prints.rows), remarks=(remark,))

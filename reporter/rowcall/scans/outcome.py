"""What shared scans add to a run: counts, the --since window, and the plan for --explain."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rowcall.run import Remark, Run
from rowcall.scans.request import Outcome, Sharing

PLAIN_DBT = (
    "Every test ran as plain dbt. Scans are shared where dbt-core 1.10 to 1.12 runs in "
    "Rowcall's own process, without --dbt or --no-shared-scans.\n"
)
MAX_NAMES_IN_NOTE = 3


def with_outcome(run: Run, sharing: Sharing, outcome: Outcome) -> Run:
    if sharing.explain:
        plan = _explained(outcome) if outcome.is_shared else PLAIN_DBT
        lacking = "".join(f"  {name}\n" for name in outcome.mismatches)
        sharing.explain(plan + (lacking and f"\nMissing or changed in this dbt:\n{lacking}"))
    results = tuple(map(outcome.added_to, run.results))
    return replace(run, results=results, remarks=(*run.remarks, *_remarks(sharing, outcome)))


def _remarks(sharing: Sharing, outcome: Outcome) -> Iterator[Remark]:
    if names := outcome.mismatches:
        more = ["…"] if len(names) > MAX_NAMES_IN_NOTE else []
        yield Remark("dbt_changed", {"names": ", ".join(names[:MAX_NAMES_IN_NOTE] + more)})
    if outcome.untested_version:
        yield Remark("dbt_untested", {"version": outcome.untested_version})
    if outcome.faults:
        yield Remark("own_fault", {"fault": outcome.faults[0]})
    if sharing.since and not outcome.is_shared:
        yield Remark("since_ignored")


def _explained(outcome: Outcome) -> str:
    scans, alone, names = outcome.scans, outcome.alone, outcome.names
    answered = len({test for scan in scans for test in scan.tests}.difference(alone))
    lines = [
        f"Tests answered by shared scans: {answered}. Scans: {len(scans)}. Run alone: {len(alone)}."
    ]
    for scan in sorted(scans, key=lambda scan: (scan.source, scan.sql)):
        lines += ["", f"{scan.title}:"]
        lines += sorted(f"  {names[test]}" for test in scan.tests)
    by_reason = defaultdict(list)
    for test, reason in alone.items():
        by_reason[reason].append(f"  {names[test]}")
    for reason, tests in sorted(by_reason.items()):
        lines += ["", f"Alone, because {reason}:", *sorted(tests)]
    return "\n".join(lines) + "\n"

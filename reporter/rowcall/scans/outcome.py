"""What shared scans add to a run: counts, the --since window, and the plan for --explain."""

from collections import defaultdict
from dataclasses import replace

from rowcall.run import Remark, Run
from rowcall.scans.request import Outcome, Sharing

PLAIN_DBT = (
    "Every test ran as plain dbt. Scans are shared where dbt-core 1.10 to 1.12 runs in "
    "Rowcall's own process, without --dbt or --no-shared-scans.\n"
)


def with_outcome(run: Run, sharing: Sharing, outcome: Outcome | None) -> Run:
    if sharing.explain:
        sharing.explain(_explained(outcome) if outcome else PLAIN_DBT)
    if outcome is None:
        ignored = [Remark("since_ignored")] if sharing.since else []
        return replace(run, remarks=(*run.remarks, *ignored))
    return replace(run, results=tuple(map(outcome.added_to, run.results)))


def _explained(outcome: Outcome) -> str:
    scans, alone, names = outcome.scans, outcome.alone, outcome.names
    answered = len({test for scan in scans for test in scan.tests}.difference(alone))
    lines = [
        f"Tests answered by shared scans: {answered}. Scans: {len(scans)}. Run alone: {len(alone)}."
    ]
    for scan in sorted(scans, key=lambda it: (it.source, it.sql)):
        lines += ["", f"{scan.title}:"]
        lines += sorted(f"  {names[test]}" for test in scan.tests)
    by_reason = defaultdict(list)
    for test, reason in alone.items():
        by_reason[reason].append(f"  {names[test]}")
    for reason, tests in sorted(by_reason.items()):
        lines += ["", f"Alone, because {reason}:", *sorted(tests)]
    return "\n".join(lines) + "\n"

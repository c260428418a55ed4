"""A masked run and its evidence, made into a `Report`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rowcall.comparison.model import Standing
from rowcall.evidence.model import Evidence
from rowcall.reporting.checks import Locate, check_of
from rowcall.reporting.model import Check, Report
from rowcall.reporting.standings import with_reach, with_standing
from rowcall.reporting.words import Words
from rowcall.run import Remark, Run
from rowcall.settings import Settings

STATES = ("new", "known", "gone", "tolerated", "fixed")
IMPORTANCE = (
    "error",
    "fail",
    "new",
    "warn",
    "known",
    "gone",
    "tolerated",
    "fixed",
    "skipped",
    "pass",
)
ALWAYS_REPORTED = ("test", "unit_test", "source")


def assemble(
    run: Run,
    evidence: Mapping[str, Evidence],
    standings: Mapping[str, Standing],
    words: Words,
    locate: Locate,
    settings: Settings,
) -> Report:
    checks = [
        check_of(result, evidence.get(result.unique_id), run.project, words, locate, settings.rows)
        for result in run.results
        # A model that was built is not a check; dbt "skips" the exposures of one that was not.
        if result.kind in ALWAYS_REPORTED
        or (result.status != "pass" and result.kind != "exposure")
        or standings.get(result.unique_id, Standing()).state == "fixed"
    ]
    checks = [with_standing(it, standings.get(it.unique_id), words) for it in checks]
    checks = with_reach(sorted(checks, key=_importance), run.project, words)
    billed = sum(it.bytes_billed or 0 for it in run.results)
    billed += sum(it.bytes_billed or 0 for it in evidence.values())
    billed += sum(standing.bytes_billed for standing in standings.values())
    remarks = [*run.remarks, *([] if checks or run.problem else [Remark("nothing_ran")])]
    if limited := sum(check.since is not None for check in checks):
        remarks.append(Remark("limited", {"count": limited}))
    if any(check.masked for check in checks):
        remarks.append(Remark("masked"))
    notes = list(map(words.remark, remarks))
    # A check that is accepted, or passes, is shown without its own notes.
    quiet = (
        standings.get(check.unique_id)
        for check in checks
        if check.accepted or check.status == "pass"
    )
    doubts = {remark.key: remark for standing in quiet if standing for remark in standing.remarks}
    notes += [words.say(f"comparison.{key}", **it.details) for key, it in sorted(doubts.items())]
    if settings.baseline and (better := sum(map(_is_better, checks))):
        notes.append(words.say("comparison.prune", count=better))
    verdict = (
        "incomplete" if run.problem else "failed" if any(c.blocks for c in checks) else "passed"
    )
    context = [
        run.project.name,
        run.target,
        run.seconds and words.say("report.seconds", seconds=f"{run.seconds:.1f}"),
        billed and words.say("report.billed", megabytes=round(billed / 2**20)),
    ]
    return Report(
        checks=tuple(checks),
        verdict=words.say(f"verdicts.{verdict}"),
        totals=_totals(checks, words),
        context=words.say("report.comma").join(str(part) for part in context if part),
        problem=words.remark(run.problem) if run.problem else None,
        notes=tuple(notes),
        invocation_id=run.invocation_id,
        finished_at=run.finished_at,
        seconds=run.seconds,
        target=run.target,
        bytes_billed=billed or None,
        unmasked=settings.unmask,
        project=run.project,
        words=words,
        has_history=settings.history is not None,
    )


def _importance(check: Check) -> tuple[int, bool, str, str]:
    """Broken models and stale sources come before the tests that they may explain."""
    return IMPORTANCE.index(_rank(check)), check.kind == "test", check.table or "", check.unique_id


def _rank(check: Check) -> str:
    """A new warning stands with the warnings, and a new error with the errors."""
    is_plain = check.state is None or (check.state == "new" and check.status != "fail")
    return check.status if is_plain else str(check.state)


def _is_better(check: Check) -> bool:
    """A row that is fixed but still in the baseline could come back unnoticed."""
    return check.change != "fixed" and (check.state == "fixed" or bool(check.fixed_rows))


def _totals(checks: Sequence[Check], words: Words) -> str:
    """Each check counts once: by its state if it has one, so that this agrees with `states`."""
    counts = Counter[str](check.state or check.status for check in checks)
    among_new = Counter[str](check.status for check in checks if check.state == "new")
    comma = words.say("report.comma")

    def total(name: str, count: int) -> str:
        return words.say(
            f"comparison.total_{name}" if name in STATES else f"totals.{name}", count=count
        )

    totals = {it: total(it, counts[it]) for it in IMPORTANCE if counts[it] or it == "pass"}
    if kinds := comma.join(total(it, among_new[it]) for it in ("error", "warn") if among_new[it]):
        totals["new"] = words.say("comparison.total_among", total=totals["new"], kinds=kinds)
    return comma.join(totals.values())

"""A check's comparison, its echoes downstream and the exposures that it reaches, put into words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rowcall.comparison.model import Standing
from rowcall.project import Exposure, Project
from rowcall.reporting.model import Check
from rowcall.reporting.words import Words

NAMED = 8


def with_standing(check: Check, standing: Standing | None, words: Words) -> Check:
    """The check's rows are in the standing's order already."""
    if standing is None:
        return check
    positions = standing.order[: len(check.all_rows)]
    dates = standing.row_first_seen
    notes = [words.say(f"comparison.{it.key}", **it.details) for it in standing.remarks]
    if standing.first_seen and standing.change != "new":
        notes.append(words.say("comparison.first_seen", date=standing.first_seen))
    # WARN, ERROR and STALE say more than NEW would.
    is_plain = standing.state == "new" and (check.status != "fail" or check.kind != "test")
    state = None if is_plain else standing.state
    return replace(
        check,
        label=words.say(f"comparison.label_{state}") if state else check.label,
        summary=_counted(check.summary, standing, words),
        brief=_counted(check.brief or check.summary, standing, words),
        state=standing.state,
        accepted=standing.accepted,
        change=standing.change,
        new_rows=standing.new_rows,
        fixed_rows=standing.fixed_rows,
        gone_rows=standing.gone_rows,
        failing_rows=standing.tolerated_rows or check.failing_rows,
        total_rows=standing.gone_from[1]
        if standing.state == "gone" and standing.gone_from
        else check.total_rows,
        first_seen=standing.first_seen,
        trend=standing.trend,
        folded_under=standing.folded_under,
        row_states=tuple(standing.row_states[position] for position in positions),
        row_first_seen=tuple(dates[position] for position in positions) if dates else (),
        notes=(*check.notes, *notes),
    )


def with_reach(checks: Sequence[Check], project: Project, words: Words) -> list[Check]:
    if not any(check.needs_attention for check in checks):
        return list(checks)
    tables = {check.unique_id: check.table or check.name for check in checks}
    echoes = defaultdict(list)
    for check in checks:
        echoes[check.folded_under].append(tables[check.unique_id])
    readers = _readers(project)

    def reached(check: Check) -> Check:
        # A unit test fails on made-up rows, which no dashboard shows.
        exposures = () if check.kind == "unit_test" else readers.get(check.table_id or "", ())
        notes = list(check.notes)
        if check.folded_under:
            notes.append(words.say("comparison.upstream", table=tables[check.folded_under]))
        if below := echoes.get(check.unique_id):
            notes.append(words.say("comparison.downstream", tables=_listed(below, words)))
        if exposures:
            names = _listed((exposure.name for exposure in exposures), words)
            notes.append(words.say("comparison.exposures", names=names))
        return replace(check, exposures=tuple(exposures), notes=tuple(notes))

    return [reached(check) if check.needs_attention else check for check in checks]


def _counted(summary: str, standing: Standing, words: Words) -> str:
    new, fixed, gone = standing.new_rows, standing.fixed_rows, standing.gone_rows
    if standing.tolerated_rows:
        return words.say("comparison.rows_tolerated", count=standing.tolerated_rows)
    passes = standing.state in ("fixed", "gone")
    says_more = fixed or gone or "known" in standing.row_states
    changes = [words.say("comparison.rows_new", count=new)] if new and says_more else []
    if fixed:
        changes.append(
            words.say(
                "comparison.rows_all_fixed" if passes else "comparison.rows_fixed", count=fixed
            )
        )
    if standing.gone_from:
        table, size = standing.gone_from
        rows = words.say(
            "comparison.rows_all_gone" if passes else "comparison.rows_gone", count=gone
        )
        phrase = "comparison.gone_from" if size else "comparison.gone_from_empty"
        changes.append(
            words.say(phrase, rows=rows, table=table, size=words.say("counts.rows", count=size))
        )
    listed = words.say("report.comma").join(changes)
    if passes or not changes:
        return listed or summary
    return words.say("comparison.counted", summary=summary, changes=listed)


def _readers(project: Project) -> Mapping[str, Sequence[Exposure]]:
    readers = defaultdict(list)
    for exposure in sorted(project.exposures.values(), key=lambda it: it.name):
        for table in project.lineage(exposure.parents):
            readers[table.unique_id].append(exposure)
    return readers


def _listed(names: Iterable[str], words: Words) -> str:
    distinct = list(dict.fromkeys(names))
    listed = words.say("report.comma").join(distinct[:NAMED])
    more = len(distinct) - NAMED
    return words.say("qualifiers.more", listed=listed, count=more) if more > 0 else listed

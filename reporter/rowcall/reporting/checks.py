"""One result and its evidence, put into words."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import replace

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Evidence
from rowcall.project import Project, Table, Test
from rowcall.reporting import cells
from rowcall.reporting.model import Check
from rowcall.reporting.sentences import percent, sentence_for
from rowcall.reporting.words import Words
from rowcall.run import Result

Locate = Callable[[Test | Table], tuple[str | None, int | None]]
PERIODS = {"day": 86400, "hour": 3600, "minute": 60}


def check_of(
    result: Result,
    evidence: Evidence | None,
    project: Project,
    words: Words,
    locate: Locate,
    shown: int,
) -> Check:
    test = project.tests.get(result.unique_id)
    table = project.tables.get((test.table if test else result.unique_id) or "")
    node = test or table
    name = node.name if node else result.name or result.unique_id
    file, line = locate(node) if node else (result.file, None)
    is_diff = result.kind == "unit_test" and result.status == "fail"
    message = result.message if result.status == "error" or is_diff else None
    narrowed = result.since and result.status != "pass"
    check = Check(
        unique_id=result.unique_id,
        name=name,
        kind=result.kind,
        status=result.status,
        label=words.say(f"labels.{_label(result)}"),
        sentence=sentence_for(test, project, words) if test else _duty(result, name, words),
        summary=_summary_without_rows(result, words),
        table=table.name if table else None,
        table_id=table.unique_id if table else None,
        column=test.column if test else None,
        owner=node.owner if node else None,
        tags=tuple(dict.fromkeys((test.tags if test else ()) + (table.tags if table else ()))),
        notes=(words.say("remarks.since", time=result.since),) if narrowed else (),
        since=result.since,
        file=file,
        line=line,
        failures=result.failures,
        failing_rows=0 if result.status == "pass" and test and test.fails_on_any else None,
        message=_cause(message) if message else None,
        sql=(result.sql or "").strip() or None if result.kind == "test" else None,
    )
    return _with_evidence(check, evidence, words, shown) if evidence else check


def _cause(message: str) -> str:
    """Without dbt's first and last lines, which only repeat the check's name and file."""
    cause = re.sub(r"\A\w+ Error in .*\n|\n *compiled [cC]ode at .*\s*\Z", "", message)
    return "\n".join(cells.printable_lines(textwrap.dedent(cause)))


def _label(result: Result) -> str:
    if result.kind == "source" and result.status == "fail":
        return "stale"
    if result.kind in ("model", "seed", "snapshot") and result.status == "error":
        return "broken"
    return result.status


def _duty(result: Result, name: str, words: Words) -> str:
    if result.freshness and result.freshness.limit:
        count, period = result.freshness.limit
        return words.say(
            "duties.fresh_within", name=name, age=words.say(f"ages.{period}", count=count)
        )
    duty = {"source": "fresh", "operation": "run", "test": None, "unit_test": None}
    phrase = duty.get(result.kind, "build")
    return words.say(f"duties.{phrase}", name=name) if phrase else name


def _summary_without_rows(result: Result, words: Words) -> str:
    if result.freshness:
        age = int(result.freshness.age_seconds)
        period = next((it for it, seconds in PERIODS.items() if age >= 2 * seconds), "minute")
        spelled = words.say(f"ages.{period}", count=age // PERIODS[period])
        return words.say("counts.newest", age=spelled, time=result.freshness.newest)
    if result.has_failing_rows and result.failures is not None:
        return words.say("counts.reported", count=result.failures)
    differs = result.kind == "unit_test" and result.status == "fail"
    return words.say("counts.unit_diff") if differs else ""


def _with_evidence(check: Check, evidence: Evidence, words: Words, shown: int) -> Check:
    notes = [*check.notes, *map(words.remark, evidence.remarks)]
    if evidence.error:
        phrase = "own_rows" if evidence.columns else "no_rows"
        error = " ".join(evidence.error.split("\n\n")[0].split())
        notes.insert(0, words.say(f"remarks.{phrase}", error=error))
    names, rows = evidence.names, evidence.rows
    columns, shares = names, evidence.having(Role.SHARE)
    if shares:  # The summary says it, once.
        columns = tuple(name for position, name in enumerate(names) if position not in shares)
        rows = tuple(tuple(cell for n, cell in enumerate(row) if n not in shares) for row in rows)
    tested, key = evidence.tested(check.column), evidence.having(Role.KEY)
    noted = dict.fromkeys((*tested, *key))
    summary = brief = _summary(check, replace(evidence, rows=evidence.rows[:shown]), words)
    if 0 < (count := len(rows[:shown])) < (evidence.count or 0):
        summary = words.say("counts.shown", rows=brief, count=count)
    return replace(
        check,
        summary=summary,
        brief=brief,
        failing_rows=None if evidence.unit == "groups" else evidence.count,
        total_rows=evidence.total,
        columns=columns,
        rows=rows[:shown],
        all_rows=rows,
        row_notes=tuple(
            cells.note_on((row[n] for n in noted), words) for row in evidence.rows[:shown]
        ),
        key=tuple(names[position] for position in key),
        tested=tuple(names[position] for position in tested),
        roles={column.name: column.role for column in evidence.columns},
        masked=evidence.masked,
        notes=tuple(notes),
        sql=evidence.sql,
    )


def _summary(check: Check, evidence: Evidence, words: Words) -> str:
    first = (
        {
            column.role: cell
            for column, cell in zip(evidence.columns[::-1], evidence.rows[0][::-1], strict=True)
        }
        if evidence.rows
        else {}
    )
    count = evidence.count
    is_named = Role.KEY in first or "column_name" in evidence.names
    if count == 1 and Role.OBSERVED in first and not (is_named or Role.PROBLEM in first):
        return words.say("counts.observed", value=cells.shown(first[Role.OBSERVED]))
    if count is None:
        return check.summary
    if evidence.unit != "records":
        summary = words.say(
            f"counts.{evidence.unit if Role.KEY in first else 'results'}", count=count
        )
    elif evidence.total is None:
        summary = words.say("counts.rows", count=count)
    else:
        summary = words.say("counts.rows_of", failing=count, count=evidence.total)
    if evidence.counts_values and check.failures is not None:
        summary = words.say("counts.values", count=check.failures, rows=summary)
    if not isinstance(share := first.get(Role.SHARE), str | None):
        summary = words.say("counts.share", rows=summary, share=percent(float(share)))
    return summary

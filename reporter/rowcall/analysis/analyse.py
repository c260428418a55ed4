"""The one analysis of a test, which evidence, comparisons and reports all go by."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rowcall.analysis import single_table
from rowcall.analysis.counts import counted_records
from rowcall.analysis.joined import Joined
from rowcall.analysis.model import Analysis, Grain, Groups, Output, Reading, Source
from rowcall.analysis.roles import Role
from rowcall.project import Project, Table, Test
from rowcall.run import Result
from rowcall.scans.request import window_in
from rowcall.sql.caps import without_caps
from rowcall.sql.carrying import Term, bare
from rowcall.sql.clauses import branches_of, common_tables, select_of, with_clause
from rowcall.sql.expressions import PARSE_ERRORS, conjuncts
from rowcall.sql.flatten import EPHEMERAL_PREFIX, flatten
from rowcall.sql.shapes import ABOUT_COLUMNS, Shape, shape_of
from rowcall.sql.tokens import Unrecognised, last_name, pieces_of, text_of
from rowcall.sql.trace import WHERE_CONFIG
from rowcall.warehouse import Fields

# How our package wraps the failing rows of a test with `mostly`.
PAST_MOSTLY = ["failing.*", "counts.failing_share"]


def analyse(
    result: Result, project: Project, fields_of: Callable[[Table], Fields | None]
) -> Analysis:
    test = project.tests.get(result.unique_id) or Test(result.unique_id, "singular", "")
    sql = (result.sql or "").strip()
    if ABOUT_COLUMNS.fullmatch(test.generic or ""):
        return Analysis(sql, Grain.GROUP if test.uses_library else Grain.ITSELF)
    reading = Reading(test, project.dialect, partial(_table_of, test, project), fields_of)
    failing, share, ctes = sql, None, ""
    try:
        ctes = _ephemeral_models(sql, reading)
        reading = replace(reading, choosing=_choosing_filters(result, reading))
        failing, share = _without_mostly(sql, reading)
        analysis = _analysed(failing, reading)
    except (Unrecognised, *PARSE_ERRORS):
        analysis = Analysis(sql, Grain.UNKNOWN, refusal="unreadable")
    if analysis.selector is None and test.uses_library:
        analysis = Analysis(sql, Grain.GROUP)
    elif analysis.selector is None and analysis.sql != sql:  # A limit cuts off what it returns.
        analysis = Analysis(sql, Grain.UNKNOWN, refusal=analysis.refusal)
    elif analysis.selector and share:
        term = Term(
            "share", f"(select failing_share from {share} as counts)", "", level=analysis.top
        )
        closing = (*analysis.closing, Output(term, "failing_share", Role.SHARE))
        analysis = replace(analysis, closing=closing)
    table = project.tables.get(test.table or "")
    home = Source(0, table, table.relation or "", fields_of(table)) if table else None
    if home and analysis.selector is None and test.uses_library:
        analysis = replace(analysis, groups=_groups_in_arguments(home, ctes, reading))
    keeps_number = analysis.sql in (sql, failing)
    return replace(
        analysis,
        sql=sql,
        as_written=analysis.sql == sql,
        keeps_number=keeps_number,
        keeps_count=analysis.keeps_count and keeps_number,
        home=next(iter(analysis.sources), analysis.home or home),
        ctes=ctes,
    )


def _analysed(sql: str, reading: Reading) -> Analysis:
    with contextlib.suppress(Unrecognised):
        return _of_one_table(sql, reading)
    if not reading.test.uses_library and (uncapped := without_caps(sql, reading.dialect)) != sql:
        return _analysed(uncapped, reading)
    joined = Joined(sql, reading)
    if reading.test.uses_library and not joined.has_records:
        raise Unrecognised("the names of its columns say more than its SQL")
    grouping = joined.grouping()
    if grouping and (records := counted_records(grouping, reading.test)):
        return replace(_analysed(records, replace(reading, choosing=0)), returned=None)
    return joined.analysis()


def _of_one_table(sql: str, reading: Reading) -> Analysis:
    flat = flatten(sql, reading.dialect)
    if flat.windowed and (uncapped := without_caps(sql, reading.dialect)) != sql:
        return _analysed(uncapped, reading)
    if shape_of(flat) is not Shape.AGGREGATE:
        analysis = single_table.of_records(sql, flat, reading)
        if single_table.hides_part(flat, analysis, reading):
            return replace(Joined(sql, reading).analysis(), first_reading=analysis)
        return analysis
    if records := counted_records(single_table.grouping_of(flat, reading), reading.test):
        return replace(_analysed(records, reading), returned=None)
    return single_table.of_groups(sql, flat, reading)


def _groups_in_arguments(home: Source, ctes: str, reading: Reading) -> Groups:
    given = reading.test.arguments.get("group_by")
    names = [bare(name.strip()) for name in given.split(",")] if isinstance(given, str) else []
    names += [bare(str(name)) for name in given] if isinstance(given, list) else []
    real = {found.name.lower(): found.name for found in home.fields or ()}
    spelled = {real[name]: reading.dialect.identifier(real[name]) for name in names if name in real}
    keys = {Term(column, text, text): (home, column) for column, text in spelled.items()}
    # The result names each group by all of them, so none is taken for context.
    groups = Groups.of(ctes, home.relation, keys)
    return replace(groups, keys=tuple(replace(key, is_judged=True) for key in groups.keys))


def _choosing_filters(result: Result, reading: Reading) -> int:
    condition = reading.test.where if WHERE_CONFIG in (result.sql or "") else None
    count = len(conjuncts(pieces_of(condition or "", reading.dialect)))
    return count + (window_in(result.sql or "") is not None)


def _without_mostly(sql: str, reading: Reading) -> tuple[str, str | None]:
    """The query for the failing rows, and the one for their share."""
    if not reading.test.uses_library:
        return sql, None
    _, main = common_tables(pieces_of(sql, reading.dialect))
    if branches_of(main):
        return sql, None
    select = select_of(main)
    if [text_of(item.body) for item in select.projections] != PAST_MOSTLY:
        return sql, None
    failing, counts = (item.table.body[0] for item in select.tables)
    return sql[: main[0].start] + sql[failing.start + 1 : failing.end - 1], counts.text


def _ephemeral_models(sql: str, reading: Reading) -> str:
    if EPHEMERAL_PREFIX not in sql:
        return ""
    ctes, _ = common_tables(pieces_of(sql, reading.dialect))
    return with_clause((name, body) for name, body in ctes if EPHEMERAL_PREFIX in name.text)


def _table_of(test: Test, project: Project, relation: str) -> Table | None:
    parents = [project.tables[key] for key in test.parents if key in project.tables]
    exact = (table for table in parents if _unquoted(table.relation) == _unquoted(relation))
    # Under --defer the table is in another schema than the project says.
    by_name = (table for table in parents if last_name(table.relation or "") == last_name(relation))
    return next(exact, None) or next(by_name, None)


def _unquoted(relation: str | None) -> str:
    return re.sub(r'["`\s]', "", relation or "")

"""A run that happened before this command, put together from whatever it left behind."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rowcall.dbt import artifacts, logs, sequel
from rowcall.dbt.session import Session
from rowcall.errors import RowcallError
from rowcall.run import Remark, Result, Run


def from_artifacts(session: Session, with_freshness: bool) -> Run:
    options = session.options
    folder, log = options.target_path, options.log_path / "dbt.log"
    run = artifacts.read_run(folder, options.project_root)
    # A run that fails to parse leaves the previous artifacts just as they were.
    if run.problem is None and sequel.tested_since(log, run.invocation_id):
        run = replace(run, problem=Remark("stale"))
    checked_by = artifacts.written_by(folder / "sources.json") or "nothing"
    if with_freshness or checked_by == artifacts.written_by(folder / "manifest.json"):
        run = _with_sources(run, folder, sequel.sources_selected(log, checked_by))
    session.options = options.with_defaults(run.connection)
    return run


def from_log(session: Session, lines: Iterable[bytes], needs_sql: bool) -> Run:
    run = logs.read_run(lines, Path.cwd())
    try:
        return _with_project(session, run, needs_sql)
    except RowcallError as error:  # The log alone still gives every verdict.
        return replace(run, remarks=(*run.remarks, Remark("no_project", {"error": str(error)})))


def _with_project(session: Session, run: Run, needs_sql: bool) -> Run:
    folder, root = session.options.target_path, session.options.project_root
    sql: dict[str, str | None] = {}
    project = None
    if artifacts.written_by(folder / "run_results.json") == run.invocation_id:
        with contextlib.suppress(RowcallError):
            same = artifacts.read_run(folder, root)
            project, sql = same.project, {result.unique_id: result.sql for result in same.results}
            connection = {**same.connection, **run.connection}
            run = replace(run, connection=connection, sampled=same.sampled)
    session.options = session.options.with_defaults(run.connection)
    lacking = [it for it in run.results if it.has_failing_rows and not sql.get(it.unique_id)]
    if lacking and needs_sql:
        project, compiled = session.compile(result.name or "" for result in lacking)
        sql.update(compiled)
    elif project is None and (folder / "manifest.json").exists():
        project = artifacts.read_manifest(folder, root)[0]
    results = tuple(replace(result, sql=sql.get(result.unique_id)) for result in run.results)
    return replace(run, project=project or session.parse(), results=results)


def _with_sources(run: Run, folder: Path, selected: int | None) -> Run:
    """sources.json does not tell a source whose query broke from one that was not selected."""
    checked = artifacts.read_freshness(folder)
    listed = {result.unique_id for result in checked}
    ruled = (key for key, table in run.project.tables.items() if table.has_freshness_rule)
    left_out = [Result(key, "skipped") for key in ruled if key not in listed]
    problem = None
    if selected is not None and selected > len(checked):
        problem = Remark("sources_broke", {"count": selected - len(checked)})
    elif selected is None and left_out and not artifacts.checked_no_source(folder):
        problem = Remark("sources_unknown")
    return replace(run, results=(*run.results, *checked, *left_out), problem=run.problem or problem)

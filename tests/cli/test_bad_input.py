"""One clear message, exit code 2, and no file half written."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import psycopg2
import pytest

from harness import commands
from rowcall.errors import RowcallError, explaining

FILES = {"tests/fails.sql": "select 1 as id"}


def refusal(project, *arguments, **options):
    finished = project.rowcall(*arguments, "--out", "report.md", code=2, **options)
    assert finished.err.startswith("error: ")
    assert "Traceback" not in finished.err
    assert not list(project.root.glob("*report.md*"))
    return finished.err


def profile(**target):
    return {"profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": target}}}}


@pytest.mark.parametrize(
    ("files", "arguments", "said"),
    [
        ({}, ["--project-dir", "tests"], "no dbt_project.yml in tests"),
        ({"dbt_project.yml": "name: ["}, [], "dbt_project.yml is not valid YAML"),
        ({"profiles.yml": {}}, [], "Check profiles.yml"),
        (profile(type="snowflake"), [], "pip install dbt-snowflake"),
        ({}, ["--nonsense"], "No such option"),
        ({}, ["--dbt", "./absent"], "cannot run ./absent"),
        ({}, ["--dbt", "true"], "ended with code 0 and no results"),
        ({}, ["--out", "report.doc"], "cannot tell a format"),
        ({}, ["--out", "dbt_project.yml/report.json"], "cannot write"),
        ({}, ["--jq", ".checks["], "--jq filter does not compile"),
        ({}, ["--rows", "-1"], "rows must be a whole number"),
        ({}, ["--since", "soon"], "Give an age such as"),
    ],
)
def test_a_run_that_cannot_start(new_project, files, arguments, said):
    assert said in refusal(new_project("duckdb", FILES | files), "test", *arguments)


def test_a_dbt_that_does_not_start(new_project):
    project = new_project("duckdb", FILES | {"broken/mashumaro.py": "raise TypeError('too new')"})
    command = [sys.executable, "-m", "rowcall", "test"]
    env = commands.environment({"PYTHONPATH": "broken"})
    finished = subprocess.run(command, cwd=project.root, env=env, capture_output=True, text=True)
    assert finished.returncode == 2
    assert finished.stderr.startswith("error: the dbt beside Rowcall does not start: too new\n")


def test_a_warehouse_that_is_down(new_project, tmp_path):
    project = new_project("postgres", FILES | {"models/a.sql": "select 1"})
    project.dbt("test", code=1)
    project.write(profile(**project.target | {"host": str(tmp_path)}))
    assert "could not be fetched" in project.rowcall("report", code=1).out
    assert "Check that the warehouse is up" in refusal(project, "test")


def test_a_locked_duckdb_file(new_project):
    project = new_project("duckdb", FILES | {"models/a.sql": "select 1"})
    with duckdb.connect(project.root / "warehouse.duckdb"):
        assert "Close the other program" in refusal(project, "test")


def test_artifacts_that_are_missing_damaged_or_of_another_command(new_project):
    project = new_project("duckdb", FILES)
    assert "no dbt run found" in refusal(project, "report")
    project.dbt("compile", code=0)
    assert "those of `dbt compile`" in refusal(project, "report")
    project.dbt("test", code=1)
    results = project.root / "target/run_results.json"
    whole = json.loads(results.read_text())
    manifest = (project.root / "target/manifest.json").read_text()
    for content in (
        "",
        results.read_text()[:-30],
        "[]",
        manifest,
        json.dumps(whole | {"results": [1]}),
        json.dumps(whole | {"elapsed_time": float("nan")}),
    ):
        results.write_text(content)
        assert "is damaged or is not dbt's" in refusal(project, "report")
    unexplained = [whole["results"][0] | {"status": "skipped"}]
    results.write_text(json.dumps(whole | {"results": unexplained}))
    assert project.rowcall("report", code=2).out.startswith("INCOMPLETE")
    results.write_text(json.dumps(whole))
    assert "File name too long" in refusal(project, "report", "--out", "x" * 300 + ".md")
    with Path("/dev/full").open("w") as full:
        finished = subprocess.run(
            ["rowcall", "report", "--rows=0", "--out=r.md", "--history=h"],
            cwd=project.root,
            env=commands.environment(),
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert (finished.returncode, finished.stderr[:30]) == (2, "error: cannot print the report")
    assert (project.root / "r.md").exists()
    assert not (project.root / "h").exists()


def test_an_unforeseen_error_is_named_without_its_words():
    with pytest.raises(RowcallError, match="an unexpected ValueError") as raised, explaining():
        int("Taro")
    assert "Taro" not in str(raised.value)


@pytest.mark.parametrize(
    ("stop", "way"), [(signal.SIGINT, []), (signal.SIGTERM, []), (signal.SIGTERM, ["--dbt", "dbt"])]
)
def test_a_signal_cancels_the_query_and_is_never_a_success(new_project, stop, way):
    files = {"tests/a_quick.sql": "select 1 where false", "tests/slow.sql": "select pg_sleep(90)"}
    project = new_project("postgres", files)
    connection = psycopg2.connect(host=project.target["host"], user="postgres")
    connection.autocommit = True
    cursor = connection.cursor()

    def sleeping():
        cursor.execute("select count(*) from pg_stat_activity where wait_event = 'PgSleep'")
        return cursor.fetchone()[0]

    command = [sys.executable, "-m", "rowcall", "test", "--out", "report.md", *way]
    options = {"cwd": project.root, "env": commands.environment(), "stderr": subprocess.PIPE}
    # A job in the background is started with SIGINT ignored, and its children inherit that.
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options
    ) as child:
        while not sleeping() and child.poll() is None:
            time.sleep(0.05)
        child.send_signal(stop)
        said = child.communicate(timeout=60)[1].decode()
    assert (child.returncode, sleeping()) == (2, 0)
    assert said.endswith("error: interrupted before the run was complete. Run the command again.\n")
    assert not (project.root / "report.md").exists()
    assert "The run was interrupted" in project.rowcall("report", code=2).out

"""`rowcall build` under a baseline, where dbt alone would stop at any failure."""

import pytest

FILES = {
    "models/orders.sql": "select id, nullif(id, {{ var('bad', 1) }}) as amount "
    "from (values (1), (2), (3)) as v(id)",
    "models/totals.sql": "select count(*) as n from {{ ref('orders') }}",
    "models/models.yml": """
        models:
          - {name: orders, columns: [{name: amount, data_tests: [not_null: {name: filled}]}]}
          - {name: totals, columns: [{name: n, data_tests: [not_null: {name: counted}]}]}
    """,
}
BUILD = ("rowcall", "build", "--baseline=known.json", "--out=report.json")


def outcome(project):
    statuses = {name: it["status"] for name, it in project.results().items()}
    check = next(it for it in project.read_json("report.json")["checks"] if it["name"] == "filled")
    return (
        check["state"],
        check["rows"],
        statuses["filled"],
        statuses["totals"],
        statuses["counted"],
    )


@pytest.mark.parametrize(
    ("engine", "version"), [("postgres", "1.10"), ("duckdb", "1.11"), ("duckdb", "1.12")]
)
def test_a_build_goes_on_past_known_rows_and_stops_at_new_ones(new_project, engine, version):
    project = new_project(engine, FILES)
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline=known.json", code=0)

    assert project.exit_code_on(version, *BUILD) == 0
    assert outcome(project) == ("known", [[1, None]], "fail", "success", "pass")
    assert project.exit_code_on(version, *BUILD, "--vars={bad: 2}") == 1
    assert outcome(project) == ("new", [[2, None]], "fail", "skipped", "skipped")
    assert "rowcall_rows" not in (project.root / "logs/dbt.log").read_text()


@pytest.fixture
def accepted(new_project):
    project = new_project("duckdb", FILES)
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline=known.json", code=0)
    return project


@pytest.mark.parametrize(
    "options", [["--no-shared-scans"], ["--fail-fast"], ["-x", "--no-shared-scans"]], ids=" ".join
)
def test_no_switch_changes_the_result(accepted, options):
    accepted.rowcall(*BUILD[1:], *options, code=0)
    assert outcome(accepted) == ("known", [[1, None]], "fail", "success", "pass")
    accepted.rowcall(*BUILD[1:], *options, "--vars={bad: 2}", code=1)
    assert outcome(accepted) == ("new", [[2, None]], "fail", "skipped", "skipped")


def test_fail_fast_stops_at_the_first_failure_that_is_not_known(accepted):
    def statuses(code, *options):
        accepted.rowcall("test", "--baseline=known.json", "-x", *options, code=code)
        return {name: result["status"] for name, result in accepted.results().items()}

    accepted.write({"tests/later.sql": "select n from {{ ref('totals') }} where false"})
    assert statuses(0) == {"counted": "pass", "filled": "fail", "later": "pass"}
    accepted.write({"tests/fresh.sql": "select n from {{ ref('totals') }}"})
    stopped = statuses(1, "--single-threaded")
    assert stopped == {"counted": "pass", "filled": "fail", "fresh": "fail", "later": "skipped"}


def test_without_artifacts_and_as_another_program(accepted):
    (accepted.root / "target/manifest.json").unlink()
    accepted.rowcall(*BUILD[1:], "--no-write-json", code=0)
    assert "INCOMPLETE" in accepted.rowcall(*BUILD[1:], "--dbt=dbt", code=2).out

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


def test_without_artifacts_and_as_plain_dbt(new_project):
    project = new_project("duckdb", FILES)
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline=known.json", code=0)
    (project.root / "target/manifest.json").unlink()
    project.rowcall(*BUILD[1:], "--no-write-json", code=0)
    assert "INCOMPLETE" in project.rowcall(*BUILD[1:], "--no-shared-scans", code=2).out

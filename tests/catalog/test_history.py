"""What is recorded and reported over the life of a project, however dbt is run."""

import contextlib
from types import SimpleNamespace

import psycopg2
import pytest

from catalog.shop import open_shop, run

CATALOG = ("--select", "tag:rowcall_catalog")
CHANGE = "asset_name column_name change attribute old_value new_value"
STORES = {"models/stores.sql": "select 1 as id"}


def orders(columns, owner, description="Sales", tags=("gold",)):
    config = {"meta": {"owner": owner}, "tags": list(tags)}
    return {
        "models/orders.sql": f"select {columns}",
        "models/orders.yml": {
            "models": [{"name": "orders", "description": description, "config": config}]
        },
    }


def execute(project, statement):
    settings = {key: project.target[key] for key in ("host", "user", "dbname")}
    with contextlib.closing(psycopg2.connect(**settings)) as connection, connection:
        connection.cursor().execute(statement)


@pytest.fixture(scope="module")
def life(new_project):
    variables = {
        "rowcall_catalog_after": ["orders"],
        "rowcall_catalog_important_tags": "gold",
    }
    files = orders("1 as id, 2 as coupon", "CRM") | STORES
    project = open_shop(new_project, "postgres", files, variables)
    life = SimpleNamespace()
    life.snapshot_alone = run(project, "snapshot", "--warn-error")
    life.nothing_built = run(project, "build", *CATALOG)
    life.tables_appear = run(project, "build", "--threads=1", "--select", "stores", "orders+")

    project.write(orders("no_such_column", "Sales"))
    life.failed = run(project, "build", code=1)
    project.write(orders("1 as id", "Sales", description="Sales\r\n"))
    life.mended = run(project, "build", "--select", "orders+")
    run(project, "snapshot")
    life.tested_again = run(project, "test")
    project.rowcall("report", "--out=report.json", "--out=report.md", code=0)
    life.report = project.read_json("report.json")
    life.markdown = (project.root / "report.md").read_text()
    life.empty = run(project, "build", "--empty", "--full-refresh")

    execute(project, f"drop view {project.schema}.orders")
    (project.root / "models/stores.sql").unlink()
    life.table_missing = run(project, "build", *CATALOG)
    project.write(orders("1.5 as id", None, description="Refunds", tags=()) | STORES)
    life.table_back = run(project, "build", "--threads=1", "--empty")
    return life


def recorded(seen):
    return [row for row in seen.rows("rowcall_history", "entry_id revision") if row[0] != "build"]


def test_a_snapshot_before_any_model_records_nothing(life):
    assert life.snapshot_alone.tables["rowcall_history"] == []


def test_the_first_sight_of_an_asset_or_of_its_table_is_no_change(life):
    assert life.nothing_built.rows("rowcall_history", "kind") == [("asset",)] * 2 + [("build",)]
    assert life.tables_appear.rows("rowcall_history", "asset_name item", kind="column") == [
        ("orders", "coupon"),
        ("orders", "id"),
        ("stores", "id"),
    ]
    assert life.tables_appear.tables["rowcall_changes"] == []


def test_a_change_waits_out_a_failed_build_and_a_selection_deletes_nothing(life):
    assert life.failed.results["rowcall_owner_changed"]["status"] == "skipped"
    assert recorded(life.failed) == recorded(life.tables_appear)
    assert life.mended.rows("rowcall_changes", CHANGE) == [
        ("orders", None, "changed", "owner", "CRM", "Sales"),
        ("orders", "coupon", "removed", "column", "integer", None),
    ]
    assert life.mended.alerts() == {
        "rowcall_owner_changed": [("orders", "CRM", "Sales")],
        "rowcall_column_dropped_or_retyped": [
            ("orders", "coupon", "removed", "integer", None, "Sales")
        ],
    }


def test_the_answer_stands_until_the_catalog_is_built_again(life):
    assert life.tested_again.alerts() == life.mended.alerts()


def test_alerts_reach_the_report_with_a_sentence_and_both_values(life):
    checks = {check["name"]: check for check in life.report["checks"]}
    owner = checks["rowcall_owner_changed"]
    assert owner["columns"] == ["revision", "asset_name", "old_value", "new_value"]
    assert owner["rows"] == [[3, "orders", "CRM", "Sales"]]
    assert checks["rowcall_column_dropped_or_retyped"]["rows"] == [
        [3, "orders", "coupon", "removed", "integer", None, "Sales"]
    ]
    assert "The owner of an asset changed" in life.markdown


def test_an_empty_full_refresh_repeats_nothing_and_loses_nothing(life):
    assert life.empty.alerts() == {}
    assert recorded(life.empty) == recorded(life.mended)
    assert life.empty.rows("rowcall_changes", CHANGE) == life.mended.rows("rowcall_changes", CHANGE)
    assert life.empty.rows("rowcall_coverage", "asset_name") == [("orders",), ("stores",)]


def test_a_missing_table_drops_no_column_and_a_removed_asset_is_one_change(life):
    assert life.table_missing.rows("rowcall_changes", CHANGE, is_latest=True) == [
        ("stores", None, "removed", "asset", "stores", None)
    ]
    assert life.table_missing.alerts() == {}


def test_a_table_that_comes_back_is_compared_with_what_it_was_even_under_empty(life):
    assert life.table_back.alerts() == {
        "rowcall_owner_changed": [("orders", "Sales", None)],
        "rowcall_column_dropped_or_retyped": [
            ("orders", "id", "changed", "integer", "numeric", None)
        ],
        # The tag was taken off in the same change.
        "rowcall_important_description_changed": [("orders", None, "Sales", "Refunds", None)],
    }
    assert life.table_back.rows("rowcall_changes", "change revision", attribute="asset") == [
        ("added", 6),
        ("removed", 5),
    ]


def test_project_wide_settings_that_also_reach_the_package(new_project):
    project = open_shop(
        new_project,
        "duckdb",
        orders("1 as id", "CRM"),
        {"rowcall_catalog_min_coverage": "80%"},
        models={"+materialized": "view", "+schema": "marts"},
        snapshots={
            "+hard_deletes": "new_record",
            "+dbt_valid_to_current": "cast('9999-12-31' as timestamp)",
            "+snapshot_meta_column_names": {"dbt_valid_to": "valid_until"},
        },
    )
    assert run(project, "run").tables["rowcall_changes"] == []
    run(project, "snapshot")
    project.write(orders("1 as id", "Sales"))
    seen = run(project, "build", *CATALOG, code=1)
    assert seen.alerts() == {"rowcall_owner_changed": [("orders", "CRM", "Sales")]}
    errors = {name: r["message"] for name, r in seen.results.items() if r["status"] == "error"}
    assert list(errors) == ["rowcall_coverage_is_enough"]
    assert "must be a number from 0 to 1, not '80%'" in errors["rowcall_coverage_is_enough"]

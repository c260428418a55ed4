"""The package and the reporter choose the same key for a table."""

import pytest

from macros.case_runner import Warehouse

# Every column but `amount` is unique, so that only the rule decides. The second row fails.
ROWS = """
    select 1 as id, 11 as order_no, 21 as line_no, 31 as serial_no, 41 as "order",
        51 as "Batch No", 61 as "LotNo", 5 as amount
    union all select 2, 12, 22, 32, 42, 52, 62, -5
"""
TABLE, EPHEMERAL = ({"materialized": kind} for kind in ("table", "ephemeral"))


def on(column, test="unique", config=None, **arguments):
    return {test: {"arguments": {"column_name": column, **arguments}, "config": config or {}}}


def together(*columns):
    return {
        "rowcall.expect_compound_columns_to_be_unique": {"arguments": {"column_list": [*columns]}}
    }


def meta(**settings):
    return {"meta": {"rowcall": settings}}


OURS = "rowcall.expect_column_values_to_be_unique"
CONSTRAINT = {"constraints": [{"type": "primary_key", "columns": ["serial_no"]}]}
ON_COLUMN = {"columns": [{"name": "line_no", "constraints": [{"type": "primary_key"}]}]}
# The config, tests and other properties of a model, and its key.
CASES = {
    "by_name": ({}, [], {}, ["id"]),
    "listed": (meta(key=["order_no", "line_no"]), [on("id")], {}, ["order_no", "line_no"]),
    "commas": (meta(key="order_no, line_no"), [], {}, ["order_no", "line_no"]),
    "misspelt": (meta(key="order_no, lien_no"), [on("serial_no")], {}, ["serial_no"]),
    "mapping": (meta(key={"a": 1}), [], {}, ["id"]),
    "reserved": (meta(key="order"), [], {}, ["order"]),
    "spaced": (meta(key="Batch No"), [], {}, ["Batch No"]),
    "mixed_case": (meta(key="LotNo"), [], {}, ["LotNo"]),
    "constrained": ({}, [on("order_no")], CONSTRAINT, ["serial_no"]),
    "column_constrained": ({}, [on("order_no")], ON_COLUMN, ["line_no"]),
    "ours": ({}, [on("serial_no", OURS)], {}, ["serial_no"]),
    "compound": ({}, [together("order_no", "line_no")], {}, ["order_no", "line_no"]),
    "fewest": ({}, [together("line_no", "order_no"), on("serial_no")], {}, ["serial_no"]),
    "first_name": ({}, [on("serial_no"), on("order_no")], {}, ["order_no"]),
    "filled": (
        {},
        [on("order_no"), on("serial_no"), on("serial_no", "not_null")],
        {},
        ["serial_no"],
    ),
    "filled_compound": (
        {},
        [
            on("serial_no"),
            together("line_no", "order_no"),
            on("line_no", "not_null"),
            on("order_no", "rowcall.expect_column_values_to_not_be_null"),
        ],
        {},
        ["line_no", "order_no"],
    ),
    "filtered": (
        {},
        [
            on("order_no", config={"where": "amount > 0"}),
            on("line_no", OURS, row_condition="amount > 0"),
            on("serial_no", OURS, mostly=0.5),
        ],
        {},
        ["id"],
    ),
    "disabled": ({}, [on("order_no", config={"enabled": False})], {}, ["id"]),
    "expression": ({}, [on("line_no + order_no"), on("serial_no")], {}, ["serial_no"]),
    "dropped": ({}, [on("dropped_no")], {"columns": [{"name": "dropped_no"}]}, ["id"]),
    "passing_by": (EPHEMERAL | meta(key="lien_no"), [on("order_no")], {}, ["order_no"]),
    "passing_star": (EPHEMERAL, [on("dropped_no"), on("order_no")], {}, ["order_no"]),
    "cached": (meta(key="lien_no"), [on("order_no")], {}, ["order_no"]),
    "shown": (meta(key="serial_no", show="order_no, nope, line_no"), [], {}, ["serial_no"]),
}
KEYS = {name: case[-1] for name, case in CASES.items()} | {
    "history": ["order_no", "since"],
    "landed": ["serial_no"],
}


def checks(name):
    """A test of the package, which returns the key itself, and one of dbt's, which does not."""
    between = {"column_name": "amount", "min_value": 0}
    accepted = {"column_name": "amount", "values": [5], "quote": False}
    return [
        {"rowcall.expect_column_values_to_be_between": {"name": name, "arguments": between}},
        {"accepted_values": {"name": f"{name}_by_dbt", "arguments": accepted}},
    ]


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def project(request, new_project):
    project = new_project(request.param, with_package=True)
    models = {
        name: {"name": name, "config": TABLE | config, "data_tests": tests + checks(name), **rest}
        for name, (config, tests, rest, _) in CASES.items()
    }
    if request.param == "postgres":
        models["cached"]["config"]["materialized"] = "materialized_view"
    snapshot = {"unique_key": "order_no", "strategy": "check", "check_cols": "all"}
    snapshot["snapshot_meta_column_names"] = {"dbt_valid_from": "since"}
    history = {"name": "history", "relation": "ref('plain')", "config": snapshot}
    # Both warehouses take the name in any case, where dbt's cache of relations does not.
    landed = {"name": "landed", "identifier": "PLAIN", "quoting": {"identifier": False}}
    landed["data_tests"] = [on("dropped_no"), on("serial_no"), *checks("landed")]
    project.write(
        {f"models/{name}.sql": ROWS for name in CASES}
        | {
            "models/plain.sql": "select 1 as id, 11 as order_no, 31 as serial_no, 5 as amount "
            "union all select 2, 12, 32, -5",
            "models/passing_star.sql": "select * from {{ ref('plain') }}",
            "snapshots/history.yml": {"snapshots": [history | {"data_tests": checks("history")}]},
            "models/all.yml": {
                "models": [*models.values()],
                "sources": [{"name": "raw", "schema": project.schema, "tables": [landed]}],
            },
        }
    )
    project.dbt("build", "--exclude-resource-type=test", code=0)
    project.rowcall("test", "--out=report.json", code=1)
    return project


def test_the_package_returns_the_key_first(project):
    warehouse, results = Warehouse(project), project.results()
    assert {name: results[name]["status"] for name in KEYS} == dict.fromkeys(KEYS, "fail")
    returned = {name: warehouse.query(results[name]["compiled_code"])[0] for name in KEYS}
    warehouse.close()
    assert returned == {name: [*key, "amount"] for name, key in KEYS.items()} | {
        "shown": ["serial_no", "amount", "order_no", "line_no"]
    }


@pytest.mark.parametrize("suffix", ["", "_by_dbt"])
def test_the_reporter_names_the_same_key(project, suffix):
    reported = {check["name"]: check for check in project.read_json("report.json")["checks"]}
    assert {name: reported[name + suffix]["key"] for name in KEYS} == KEYS

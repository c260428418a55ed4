"""Keys, thresholds and deleted rows as real projects have them, on each warehouse."""

import json

import pytest

DAY = "{% set day = var('day', 1) %}"


def rows(columns, *lines):
    selects = (", ".join(map("{} as {}".format, line, columns.split())) for line in lines)
    return DAY + " union all ".join(f"select {listed}" for listed in selects)


def on_day(day, then, otherwise):
    return f"case when {{{{ day }}}} = {day} then {then} else {otherwise} end"


def column(name, *tests):
    return {"name": name, "data_tests": list(tests)}


def filled(name, **config):
    return {"not_null": {"name": name, "config": config}}


FIRST, SECOND = on_day(1, "null", 5), on_day(2, "null", 5)
PLANS = rows("id account is_current price", (1, "'A'", "false", FIRST), (2, "'A'", "true", SECOND))
MOSTLY = {"name": "mostly", "arguments": {"mostly": 0.6}}
MODELS = {
    "filtered": [
        column("account", {"unique": {"config": {"where": "is_current"}}}),
        column("price", filled("filtered_key")),
    ],
    "disabled": [
        column("account", {"unique": {"config": {"enabled": False}}}),
        column("price", filled("disabled_key")),
    ],
    "tickets": [column("qty", filled("expression_key"))],
    "loads": [column("x", filled("keyless"))],
    "dropped": [column("id", "unique"), column("amount", filled("deleted"))],
    "mended": [
        column("id", "unique"),
        column(
            "amount",
            filled("threshold", warn_if=">1", error_if=">1"),
            {"rowcall.expect_column_values_to_not_be_null": MOSTLY},
        ),
    ],
}
TICKET = {"unique": {"arguments": {"column_name": "concat(land, '-', ticket)"}}}
FILES = {
    "models/filtered.sql": PLANS,
    "models/disabled.sql": PLANS,
    "models/tickets.sql": rows("land ticket qty", ("'NO'", "'1'", 5), ("'NO'", "'742'", "null")),
    "models/loads.sql": rows("n x stamp", (1, "nullif(1, 1)", "current_timestamp")),
    "models/dropped.sql": DAY + "select * from (select 1 as id, nullif(1, 1) as amount"
    " union all select 2, 5) as given where id >= {{ day }}",
    "models/mended.sql": rows("id amount", (1, FIRST), (2, "null"), (3, 5)),
    "models/models.yml": {
        "models": [
            {"name": name, "columns": columns, "data_tests": [TICKET] * (name == "tickets")}
            for name, columns in MODELS.items()
        ]
    },
}


@pytest.mark.parametrize("engine", ["duckdb", "postgres", "bigquery"])
def test_the_second_day_beside_the_first(new_project, engine):
    settings = {"models": {"shop": {"+materialized": "table"}}}
    project = new_project(engine, FILES, settings=settings, with_package=True)
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline=known.json", code=0)
    fields = "[.checks[] | select(.state) | {(.name): [.state, .key, .rows, .summary]}] | add"
    told = project.rowcall(
        "build", "--vars=day: 2", "--baseline=known.json", "--jq", fields, code=1
    )
    swapped = ["new", ["id"], [[2, None]], "1 of 2 rows; 1 new, 1 fixed"]
    tolerated = ["tolerated", [], [], "1 row, within tolerance"]
    assert json.loads(told.out) == {
        "filtered_key": swapped,
        "disabled_key": swapped,
        "expression_key": ["known", ["land", "ticket"], [["NO", "742", None]], "1 of 2 rows"],
        "keyless": ["known", [], [[None]], "1 of 1 row"],
        "deleted": ["gone", [], [], "1 row gone (dropped has 1 row)"],
        "threshold": tolerated,
        "mostly": tolerated,
    }

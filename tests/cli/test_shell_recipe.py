"""The fourteen ways in which `jq` over Z022 and a `dbt show -s NAME` per failure go wrong."""

import json

import pytest

ODD_NAMES = ["a,b", "a/b", "a:b", "a+", "with four short words *"]
FLAGS = {"flags": {"require_resource_names_without_spaces": False}}
LONG = "identical-for-well-over-twenty-characters-"
FILES = {
    "models/orders.sql": "select n as id, nullif(n, 7) as amount from range(1, 101) as numbers(n)",
    "models/totals.sql": "select sum(amount) as total from {{ ref('orders') }}",
    "models/models.yml": {
        "models": [
            {
                "name": "orders",
                "data_tests": [
                    *(
                        {"at": {"name": name, "arguments": {"id": n + 1}}}
                        for n, name in enumerate(ODD_NAMES)
                    ),
                    {"at": {"name": "twin", "arguments": {"id": 20}}},
                    {"at": {"name": "twin", "arguments": {"id": 21}, "column_name": "amount"}},
                    {"at": {"name": "totals", "arguments": {"id": 30}}},
                    {
                        "at": {
                            "name": "only_warns",
                            "arguments": {"id": 40},
                            "config": {"severity": "warn"},
                        }
                    },
                ],
                "columns": [{"name": "amount", "data_tests": ["not_null"]}],
            }
        ],
        "unit_tests": [
            {
                "name": "adds_up",
                "model": "totals",
                "given": [{"input": "ref('orders')", "rows": [{"amount": 2}, {"amount": 3}]}],
                "expect": {"rows": [{"total": 6}]},
            }
        ],
    },
    "macros/at.sql": "{% test at(model, id, column_name=none) %}"
    "select id from {{ model }} where id = {{ id }}{% endtest %}",
    "tests/limited.sql": "select id from {{ ref('orders') }} order by id limit 2",
    "tests/broken.sql": "select nope from {{ ref('orders') }}",
    "tests/wide.sql": f"select '{LONG}' || id as a, 0.00001 as b, null as c, '' as d, 'x|y' as e, "
    "6 as f, 7 as g from {{ ref('orders') }}",
    "tests/injects.sql": "select 'x' || chr(10) || '::error::gotcha' || chr(27) || '[2J' as a, "
    "'##[error]b' as b",
}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project("duckdb", FILES, settings=FLAGS)
    project.dbt("run", code=0)
    # Logs elsewhere and rotated in mid-run, as 13 has it.
    logging = {"DBT_LOG_PATH": "elsewhere", "DBT_LOG_FILE_MAX_BYTES": "120000"}
    project.dbt("test", "--log-format", "json", code=1, env=logging)
    project.results_before = (project.root / "target/run_results.json").read_bytes()
    project.printed = project.rowcall("report", "--out", "report.json", code=1).out
    project.checks = project.read_json("report.json")["checks"]
    return project


def rows(checks, name):
    return sorted(check["rows"] for check in checks if check["name"] == name)


def only(shop, name):
    [check] = [check for check in shop.checks if check["name"] == name]
    return check


def test_1_and_2_names_that_are_no_selectors(shop):
    assert [rows(shop.checks, name) for name in ODD_NAMES] == [[[[n]]] for n in range(1, 6)]


def test_3_a_test_that_ends_in_limit(shop):
    assert only(shop, "limited")["rows"] == [[n] for n in range(1, 11)]


def test_4_an_sql_error_is_no_bad_data(shop):
    check = only(shop, "broken")
    assert (check["status"], check["rows"], check["failures"]) == ("error", [], None)
    assert 'Referenced column "nope" not found' in check["message"]


def test_5_a_unit_test_shows_its_diff(shop):
    assert only(shop, "adds_up")["message"].splitlines()[-3:] == ["@@ ,total", "+++,5", "---,6"]


def test_6_two_tests_of_one_name(shop):
    assert rows(shop.checks, "twin") == [[[20]], [[21]]]


def test_7_a_test_named_like_a_model(shop):
    assert only(shop, "totals")["rows"] == [[30]]


def test_8_not_null_names_the_record(shop):
    assert only(shop, "not_null_orders_amount")["rows"] == [[7, None]]


def test_9_nothing_is_cut_rounded_or_passed_over(shop):
    lines = [" ".join(line.split()) for line in shop.printed.splitlines()]
    assert "FAIL wide 100 of 100 rows (10 shown)" in lines
    first = lines.index(f"a {LONG}1")
    assert lines[first - 1] == "id 1"
    assert lines[first + 1 : first + 7] == ["b 0.00001", "c NULL", 'd ""', "e x|y", "f 6", "g 7"]
    assert max(map(len, shop.printed.splitlines())) <= 80


def test_10_a_value_commands_neither_terminal_nor_runner(shop):
    assert "x␊::error::gotcha␛[2J" in shop.printed
    assert "\x1b" not in shop.printed
    lines = shop.rowcall("report", code=1, env={"GITHUB_ACTIONS": "true"}).out.splitlines()
    token = lines[0].removeprefix("::stop-commands::")
    after = lines[lines.index(f"::{token}::") + 1 :]
    assert len(token) == 32
    assert after
    assert all(line.startswith(("::error file=", "::warning file=")) for line in after)


def test_11_a_warning_has_rows_and_is_said(shop):
    assert (only(shop, "only_warns")["status"], only(shop, "only_warns")["rows"]) == (
        "warn",
        [[40]],
    )
    warned = shop.rowcall(
        "test", "-s", "only_warns", "--no-write-json", "--log-path", "other", code=0
    )
    assert warned.out.startswith("PASSED  1 warning, 0 passed")


def test_12_a_parse_error_is_no_data_failure(new_project):
    project = new_project("duckdb", {"tests/fine.sql": "select 1 where false"})
    project.rowcall("test", code=0)
    project.write({"models/broken.sql": "select {{ ref('missing') }}"})
    assert "depends on a node named 'missing'" in project.rowcall("test", code=2).err
    assert "These results are out of date" in project.rowcall("report", code=2).out


def test_13_a_rotated_log_in_another_folder(shop):
    assert (shop.root / "elsewhere/dbt.log.2").exists()
    # With no artifacts to go by, the tests are compiled again.
    arguments = ["--log", "elsewhere/dbt.log", "--target-path", "nothing", "--jq", ".checks"]
    from_log = json.loads(shop.rowcall("report", *arguments, code=1).out)
    facts = ("unique_id", "status", "failures", "rows", "line")
    assert [[it[f] for f in facts] for it in from_log] == [
        [it[f] for f in facts] for it in shop.checks
    ]


def test_14_dbts_results_survive(shop):
    assert (shop.root / "target/run_results.json").read_bytes() == shop.results_before

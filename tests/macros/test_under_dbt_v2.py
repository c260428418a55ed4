"""dbt v2 has a Jinja, regexes, options and a log of its own. dbt-core 1.12 brings its program."""

import importlib.util
import sysconfig
from pathlib import Path

import pytest

from harness import REPOSITORY
from macros import case_format
from macros.test_in_a_project import STORED, VERDICTS, check, shop

PROGRAM = REPOSITORY / ".envs/dbt-1.12/bin/dbt-core-experimental-parser"
LIBPYTHON = Path(*map(sysconfig.get_config_var, ("LIBDIR", "INSTSONAME")))
needs_a_driver = pytest.mark.skipif(
    not LIBPYTHON.exists() or ".so" not in LIBPYTHON.suffixes,
    reason="DuckDB's Python module serves as the driver only beside a shared libpython",
)


@pytest.fixture(scope="module")
def dbt_v2(tmp_path_factory):
    """In a network namespace of its own: the program has no switch that keeps it offline."""
    folder = tmp_path_factory.mktemp("v2")
    for name in ("libduckdb.so", "libadbc_driver_duckdb.so"):
        (folder / name).symlink_to(importlib.util.find_spec("_duckdb").origin)
    (folder / "dbt").write_text(
        "#!/bin/sh\nexec unshare --net --map-root-user env RUST_BACKTRACE=0 "
        f'LD_LIBRARY_PATH={folder} LD_PRELOAD={LIBPYTHON} {PROGRAM} "$@"\n'
    )
    (folder / "dbt").chmod(0o755)
    return folder / "dbt"


@pytest.fixture(scope="module")
def examples(new_project):
    cases = {case.test: case for case in case_format.load("examples")}
    tests = [
        check(
            f"example_{number}",
            case.test,
            **case.arguments,
            **({"column_name": case.column} if case.column else {}),
        )
        for number, case in enumerate(cases.values())
    ]
    others = ["tested", "orders", "payments", "shops", "old_products", "order_lines"]
    files = {f"models/{name}.sql": "select 1 as v" for name in others}
    files["models/tested.yml"] = {"models": [{"name": "tested", "data_tests": tests}]}
    return new_project("duckdb", files, with_package=True)


def sql_of(project):
    nodes = project.read_json("target/manifest.json")["nodes"].values()
    tests = [node for node in nodes if node["name"].startswith("example_")]
    return {test["name"]: (test.get("compiled_code") or "").split() for test in tests}


def test_every_test_parses(examples, dbt_v2):
    finished = examples.run_in("1.12", dbt_v2, "parse")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert len(sql_of(examples)) == len({case.test for case in case_format.load("examples")})


@needs_a_driver
def test_every_test_compiles_to_the_sql_of_dbt_core(examples, dbt_v2):
    examples.dbt("compile", "--quiet", code=0)
    expected = sql_of(examples)
    finished = examples.run_in("1.12", dbt_v2, "compile")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert all(expected.values())
    assert sql_of(examples) == expected


@needs_a_driver
def test_the_report_has_the_same_verdicts_and_rows(new_project, dbt_v2):
    project = new_project("duckdb", shop("duckdb"), with_package=True)
    project.rowcall("build", "--dbt", dbt_v2, "--exclude-resource-type", "test", code=0)
    project.rowcall("test", "--dbt", dbt_v2, "--log-level=info", "--out", "report.json", code=1)
    checks = {it["name"]: it for it in project.read_json("report.json")["checks"]}
    assert {name: checks[name]["status"] for name in VERDICTS} == VERDICTS
    for name in ("inferred", "named", "declared", "adds_up"):
        assert (checks[name]["columns"], [*map(tuple, checks[name]["rows"])]) == STORED[name]


def test_a_project_that_does_not_parse_gets_the_cause(new_project, dbt_v2):
    project = new_project("duckdb", {"models/lost.sql": "select * from {{ ref('nowhere') }}"})
    assert "Ref 'nowhere' not found" in project.rowcall("test", "--dbt", dbt_v2, code=2).err

"""The test library under plain `dbt test`, at a usual size and at ten times that size.

    PYTHONPATH=tests python ci/benchmarks/library_scale.py [duckdb] [postgres] [tests]

A test's time is what dbt reports for compiling and running it. A ratio near 10 or below is linear.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import commands, engines
from harness.project import Project

SCALES = (1, 10)
ROWS = 2000


def check(name, test, **arguments):
    return {f"rowcall.expect_{test}": {"name": name, "arguments": arguments}}


def model(name, columns, rows, tests, documented=()):
    code = f"select {', '.join(columns)} from generate_series(1, {rows}) as numbers (n)"
    entry = {"name": name, "columns": [{"name": it} for it in documented], "data_tests": tests}
    return {
        f"models/{name}.sql": "{{ config(materialized='table') }}" + code,
        f"models/{name}.yml": json.dumps({"models": [entry]}),
    }


def many_columns(count):
    names = [f"c{n}" for n in range(count - 1)] + ["id"]
    other = {"compare_model": "ref('changed')"}
    tests = [
        check("column_set", "table_columns_to_match_set", column_list=names),
        check("column_order", "table_columns_to_match_ordered_list", column_list=names),
        check("column_type", "column_values_to_be_of_type", column_name="id", column_type="int"),
        check("key_inferred", "column_values_to_not_be_null", column_name="c0"),
        check("compound_unique", "compound_columns_to_be_unique", column_list=names),
        check(
            "unique_in_row", "select_column_values_to_be_unique_within_record", column_list=names
        ),
        check("equal_in_row", "multicolumn_values_to_be_equal", column_list=names),
        check("row_sum", "multicolumn_sum_to_equal", column_list=names, sum_total=1, per_row=True),
        check("grand_total", "multicolumn_sum_to_equal", column_list=names, sum_total=1),
        check("diff_by_key", "table_to_equal_other_table", **other),
        check("diff_no_key", "table_to_equal_other_table", key=[], **other),
    ]
    columns = [f"cast(n + {place} as integer) as {name}" for place, name in enumerate(names)]
    changed = ["0 as c0", *columns[1:]]
    return model("wide", columns, 100, tests, names) | model("changed", changed, 100, [])


def long_lists(members):
    numbers = {"column_name": "n", "value_set": list(range(1, members + 1))}
    codes = {"column_name": "code", "value_set": [f"A-{n}" for n in range(1, members + 1)]}
    pairs = {"value_pairs_set": [[n % 10, f"A-{n}"] for n in range(1, members + 1)]}
    regexes = {"column_name": "code", "regex_list": [f"^B{n}-\\d+" for n in range(members // 50)]}
    likes = {"column_name": "code", "like_pattern_list": [f"B{n}%" for n in range(members // 50)]}
    tests = [
        check("in_numbers", "column_values_to_be_in_set", **numbers),
        check("in_texts", "column_values_to_be_in_set", **codes),
        check("equal_numbers", "column_distinct_values_to_equal_set", **numbers),
        check("equal_texts", "column_distinct_values_to_equal_set", **codes),
        check("pairs", "column_pair_values_to_be_in_set", column_A="d", column_B="code", **pairs),
        check("regex_list", "column_values_to_not_match_regex_list", **regexes),
        check("like_list", "column_values_to_not_match_like_pattern_list", **likes),
    ]
    return model("codes", ["n", "n % 10 as d", "'A-' || n as code"], members, tests)


def large_schema(count):
    keys = [f"field_{n}" for n in range(count)]
    schema = {"required": keys, "properties": {key: {"type": "integer"} for key in keys}}
    body = json.dumps(dict.fromkeys(keys, 1))[1:]
    test = check(
        "schema", "column_values_to_match_json_schema", column_name="v", json_schema=schema
    )
    return model("documents", [f"""'{{"n": ' || n || ', {body}' as v"""], ROWS, [test])


def large_arguments(folder, target):
    runs = []
    for scale in SCALES:
        files = many_columns(150 * scale) | long_lists(1000 * scale) | large_schema(30 * scale)
        root = Path(tempfile.mkdtemp(dir=folder))
        project = Project(root, target | {"threads": 1}, files, with_package=True)
        project.dbt("run", code=0)
        project.dbt("test")
        runs.append(project.results())
    for name, small in runs[0].items():
        large = runs[1][name]
        seconds = small["execution_time"], large["execution_time"]
        errors = [run["message"] for run in (small, large) if run["status"] == "error"]
        report(f"{target['type']} {name} {' '.join(errors)[:200]}", *seconds, "s")


def many_tests(folder):
    """Each model has 50 tests, in a project that is already parsed."""
    usages = []
    for scale in SCALES:
        files = {}
        for number in range(10 * scale):
            tests = [
                check(
                    f"t{number}_{n}", "column_values_to_be_between", column_name="id", max_value=n
                )
                for n in range(1, 51)
            ]
            files |= model(f"model_{number}", ["n as id"], 1, tests, ["id"])
        root = Path(tempfile.mkdtemp(dir=folder))
        Project(root, engines.DUCKDB, files, with_package=True).dbt("run", code=0)
        with subprocess.Popen(["dbt", "test", "-q"], cwd=root, env=commands.environment()) as dbt:
            _, status, usage = os.wait4(dbt.pid, 0)
        assert status == 0
        usages.append(usage)
    report("500 and 5,000 tests, CPU", *(it.ru_utime + it.ru_stime for it in usages), "s")
    report("500 and 5,000 tests, memory", *(it.ru_maxrss / 1024 for it in usages), "MB")


def report(label, usual, large, unit):
    print(f"{large / usual:5.1f}  {usual:7.2f} {unit}  {large:7.2f} {unit}  {label}", flush=True)


def main(chosen):
    servers = {
        "duckdb": lambda: contextlib.nullcontext(engines.DUCKDB),
        "postgres": engines.postgres_server,
    }
    print("ratio      usual  ten times")
    with tempfile.TemporaryDirectory() as folder:
        for part in chosen or [*servers, "tests"]:
            if part == "tests":
                many_tests(folder)
            else:
                with servers[part]() as target:
                    large_arguments(folder, target)


if __name__ == "__main__":
    main(sys.argv[1:])

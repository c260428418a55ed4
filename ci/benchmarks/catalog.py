"""What the catalog costs: a cold parse while it is off, and a build of a large project.

Run with `PYTHONPATH=tests .venv/bin/python ci/benchmarks/catalog.py [parse] [build]`.
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psycopg2

from harness import REPOSITORY, engines
from harness.project import Project

MODELS, COLUMNS, PARSES = 2000, 20, 7
ONE_MODEL = {
    "models/orders.sql": "select {{ 1 }} as id",
    "models/orders.yml": {
        "models": [{"name": "orders", "columns": [{"name": "id", "data_tests": ["unique"]}]}]
    },
}
# dbt does some work once for each kind of node, at the first that it meets.
EVERY_KIND = ONE_MODEL | {
    "seeds/stores.csv": "id\n1\n",
    "tests/sane.sql": "select 1 where false",
    "snapshots/past.sql": "{% snapshot past %}"
    "{{ config(unique_key='id', strategy='check', check_cols='all') }} select 1 as id"
    "{% endsnapshot %}",
    "models/others.yml": {
        "seeds": [{"name": "stores"}],
        "snapshots": [{"name": "past"}],
        "data_tests": [{"name": "sane"}],
    },
}


def parse_cost(folder: Path) -> None:
    bare = folder / "package_without_catalog"
    shutil.copytree(
        REPOSITORY / "macros", bare / "macros", ignore=shutil.ignore_patterns("catalog")
    )
    (bare / "dbt_project.yml").write_text("name: rowcall\n")
    for label, files in [("every kind of node", EVERY_KIND), ("models alone", ONE_MODEL)]:
        projects = []
        for package in (bare, REPOSITORY):
            projects.append(Project(Path(tempfile.mkdtemp(dir=folder)), engines.DUCKDB, files))
            projects[-1].install("rowcall", package)
        pairs = [[_parse_seconds(project) for project in projects] for _ in range(PARSES)]
        without, added = (min(seconds) for seconds in zip(*pairs, strict=True))
        median = statistics.median(after - before for before, after in pairs)
        print(
            f"Switched off, in a project with {label}: a cold parse takes {without:.2f} s and "
            f"{added - without:.2f} s more ({added / without:.2f}x; median {median:.2f} s more)"
        )


def _parse_seconds(project: Project) -> float:
    project.dbt("parse", "--no-partial-parse", code=0)
    return float(project.read_json("target/perf_info.json")["load_all_elapsed"])


def build_cost(folder: Path) -> None:
    with engines.postgres_server() as target:
        settings = {"vars": {"rowcall_catalog": True}}
        project = Project(folder, target, _large_project(), settings=settings, with_package=True)
        connection = psycopg2.connect(**{key: target[key] for key in ("host", "user", "dbname")})
        connection.autocommit = True
        execute = connection.cursor().execute
        execute(f"create schema {project.schema}")
        columns = ", ".join(f"column_{n} integer" for n in range(COLUMNS))
        for n in range(MODELS):
            execute(f"create table {project.schema}.model_{n} ({columns})")

        started = time.perf_counter()
        project.dbt("parse", code=0)
        parse = time.perf_counter() - started
        print(f"{MODELS} models, {MODELS * COLUMNS} columns: dbt's cold parse takes {parse:.1f} s")
        _build(project, "First build", parse, dropped=0)
        for n in range(0, MODELS, 10):
            execute(f"alter table {project.schema}.model_{n} drop column column_1")
        _build(project, "Build with changes", parse, dropped=MODELS // 10)


def _large_project() -> dict[str, Any]:
    files: dict[str, Any] = {}
    for n in range(MODELS):
        columns: list[dict[str, Any]] = [
            {"name": f"column_{c}", "description": f"It's value {c} of table {n}, 円で表す金額。"}
            for c in range(COLUMNS)
        ]
        columns[0]["data_tests"] = ["unique"]
        columns[-1]["config"] = {"meta": {"pii": n % 50 == 0}}
        model = {"name": f"model_{n}", "config": {"meta": {"owner": "CRM"}}, "columns": columns}
        files[f"models/model_{n}.yml"] = {"models": [model]}
        files[f"models/model_{n}.sql"] = (
            f"select * from {{{{ ref('model_{n // 2}') }}}}" if n else "select 1"
        )
    return files


def _build(project: Project, label: str, parse: float, dropped: int) -> None:
    shutil.rmtree(project.root / "logs")
    options = ["--select=tag:rowcall_catalog", "--log-format-file=json", "--log-file-max-bytes=0"]
    started = time.perf_counter()
    project.dbt("build", *options, code=0)
    seconds = time.perf_counter() - started
    assert project.results()["rowcall_column_dropped_or_retyped"]["failures"] == dropped
    events = map(json.loads, (project.root / "logs/dbt.log").read_text().splitlines())
    sizes = [len(e["data"]["sql"].encode()) for e in events if e["info"]["name"] == "SQLQuery"]
    nodes = project.read_json("target/run_results.json")["elapsed_time"]
    print(
        f"{label}: {seconds:.1f} s in all ({seconds / parse:.2f}x the cold parse), {nodes:.1f} s "
        f"in the nodes, {len(sizes)} statements, the longest of {max(sizes):,} bytes"
    )


def main(chosen: list[str]) -> None:
    for name, measure in [("parse", parse_cost), ("build", build_cost)]:
        if name in chosen or not chosen:
            with tempfile.TemporaryDirectory() as folder:
                measure(Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])

"""The test library beside dbt-expectations: 500 tests through dbt, and each twin on a big table.

    PYTHONPATH=tests python ci/benchmarks/library.py DBT_EXPECTATIONS DBT_DATE [--only PART]

The arguments are folders that hold those packages. Every figure is CPU time, the best of several
alternating rounds, and its ratio is to theirs. Postgres' is read from Linux's /proc.
"""

import argparse
import itertools
import json
import re
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from harness import REPOSITORY, commands, engines
from harness.project import Project
from macros.case_format import read
from macros.case_runner import Warehouse

PACKAGES = ("rowcall", "dbt_expectations")
PARTS = ("parse", "test", "duckdb", "postgres")
# Sized so that each part takes under three minutes.
ROWS = {"duckdb": 4_000_000, "postgres": 500_000}
TWINS = read(Path(__file__).with_name("library_twins.yml"))
# What most projects hold: about three row tests to one aggregate.
COMMON = [twin for twin in TWINS if twin.get("common")]
TABLE = """
    select cast(n as integer) as id, cast(n % 1000 as integer) as quantity,
        cast(n % 9973 + 1 as numeric(12, 2)) as amount, cast(null as integer) as nothing,
        cast(n % 89 + 2000 as double precision) as weight, cast(-n as integer) as countdown,
        case n % 3 when 0 then 'placed' when 1 then 'sent' else 'paid' end as status,
        'A-' || cast(n as text) as code, current_date - cast(n % 400 as integer) as ordered_on,
        now() - (n % 5000) * interval '1 minute' as loaded_at
    from generate_series(1, {rows}) as numbers (n)
"""


def make_project(root, target, package, peers, models, rows):
    """`models` maps each model's name to its twins."""
    root.mkdir()
    project = Project(root, target, settings={"vars": {"dbt_date:time_zone": "UTC"}})
    if package == "rowcall":
        project.install("rowcall", REPOSITORY)
    else:
        for name, path in peers.items():
            project.install(name, path)
    entries = []
    for model, twins in models.items():
        code = "{{ config(materialized='table') }}" + TABLE.format(rows=rows)
        project.write({f"models/{model}.sql": code})
        tests = [
            {f"{package}.{twin['test']}": {"name": f"{model}_{n}", "arguments": twin["arguments"]}}
            for n, twin in enumerate(twins)
        ]
        entries.append({"name": model, "columns": [{"name": "id"}], "data_tests": tests})
    project.write({"models/tests.yml": json.dumps({"models": entries})})
    return project


def copy_library(destination):
    """The package without its optional models, which dbt parses even when they are switched off."""
    ignored = shutil.ignore_patterns("catalog")
    shutil.copytree(REPOSITORY / "macros", destination / "macros", ignore=ignored)
    shutil.copy(REPOSITORY / ".dbtignore", destination)
    (destination / "dbt_project.yml").write_text("name: rowcall")


def cpu_seconds(project, *arguments):
    """In a fresh process, as a user runs it."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        ["dbt", *arguments],
        cwd=project.root,
        env=commands.environment(),
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_empty_tests(destination):
    """Tests that do nothing: what dbt itself takes, and so the least that any package can."""
    test = "{%% test %s(model) %%}{%% do kwargs %%}select 1 from {{ model }} limit 0{%% endtest %%}"
    (destination / "macros").mkdir(parents=True)
    names = {twin["test"] for twin in COMMON}
    (destination / "macros/tests.sql").write_text("\n".join(test % name for name in names))
    (destination / "dbt_project.yml").write_text("name: rowcall")


def best(measure, subjects, rounds):
    samples = [[measure(subject) for subject in subjects] for _ in range(rounds)]
    return [min(seconds) for seconds in zip(*samples, strict=True)]


def report(label, ours, theirs):
    print(f"{ours / theirs:5.2f}  {ours:7.3f} s  {theirs:7.3f} s  {label}", flush=True)


def through_dbt(folder, peers, command, rounds):
    twins = itertools.cycle(COMMON)
    models = {f"orders_{n}": list(itertools.islice(twins, 50)) for n in range(10)}
    theirs, ours = (
        make_project(folder / name, engines.DUCKDB, name, peers, models, 3000)
        for name in reversed(PACKAGES)
    )
    projects = {f"dbt {command} of 500 tests": ours}
    variants = {"the same without the catalog": copy_library} if command == "parse" else {}
    for label, write in (variants | {"tests that do nothing": write_empty_tests}).items():
        root = folder / write.__name__
        projects[label] = make_project(root, engines.DUCKDB, "rowcall", peers, models, 3000)
        (root / "dbt_packages/rowcall").unlink()
        write(root / "dbt_packages/rowcall")
    subjects = [theirs, *projects.values()]
    if command == "test":
        for project in subjects:
            project.dbt("run", code=0)
    options = ["--no-partial-parse"] if command == "parse" else []
    peer, *others = best(lambda it: cpu_seconds(it, command, *options), subjects, rounds)
    for label, seconds in zip(projects, others, strict=True):
        report(label, seconds, peer)


def cpu_clock(warehouse):
    if warehouse.engine == "duckdb":
        return time.process_time
    # With no workers, one process does all the work.
    _, [(process,)] = warehouse.query(
        "set max_parallel_workers_per_gather = 0; select pg_backend_pid()"
    )
    return lambda: int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9


def on_a_big_table(folder, target, peers, options):
    """Both sets of compiled queries run on one table, as dbt would run them."""
    target = {**target, "schema": "main"}
    twins = [twin for twin in TWINS if re.search(options.match, twin["test"])]
    compiled = []
    for package in PACKAGES:
        project = make_project(folder / package, target, package, peers, {"orders": twins}, 3000)
        project.dbt("build")
        compiled.append(project.results())
    project.schema = "main"
    warehouse = Warehouse(project)
    warehouse.query("drop table main.orders; select 1")
    warehouse.create({"orders": TABLE.format(rows=options.rows or ROWS[target["type"]])})
    if target["type"] == "postgres":
        warehouse.query("analyze main.orders; select count(*) from main.orders")
    clock = cpu_clock(warehouse)

    def seconds(sql):
        start = clock()
        warehouse.query(f"select count(*) from ({sql}) test")
        return clock() - start

    for number, twin in enumerate(twins):
        results = [run[f"orders_{number}"] for run in compiled]
        label = f"{target['type']}  {twin['test']} {twin['arguments'].get('column_name', '')}"
        if any(result["status"] == "error" for result in results):
            print(f"    -  ours: {results[0]['status']}, theirs: {results[1]['status']}  {label}")
        else:
            queries = [result["compiled_code"] for result in results]
            report(label, *best(seconds, queries, options.rounds))
    warehouse.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dbt_expectations", type=Path)
    parser.add_argument("dbt_date", type=Path)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--match", default="", help="a regex for the names of the twins to time")
    parser.add_argument("--rows", type=int)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    peers = {name: getattr(options, name).resolve() for name in ("dbt_expectations", "dbt_date")}
    print("ratio    rowcall     theirs")
    for part in [options.only] if options.only else PARTS:
        with tempfile.TemporaryDirectory() as name:
            if part == "duckdb":
                on_a_big_table(Path(name), engines.DUCKDB, peers, options)
            elif part == "postgres":
                with engines.postgres_server() as target:
                    on_a_big_table(Path(name), target, peers, options)
            else:
                through_dbt(Path(name), peers, part, options.rounds)


if __name__ == "__main__":
    main()

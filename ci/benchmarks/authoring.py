"""Each authoring command as a whole process, on DuckDB with a warm parse: at a usual size, and at
ten times the tables or the columns. All tests stand in one YAML file, which grows with either.

Run with `PYTHONPATH=tests .venv/bin/python ci/benchmarks/authoring.py [COMMAND]...`.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import commands, engines
from harness.project import Project

SIZES = {"usual": (8, 8), "10x tables": (80, 8), "10x columns": (8, 80)}
PYTHON = """import rowcall
suite = rowcall.Suite("core", "t0")
for test in suite.find("not_null"):
    suite.add("expect_column_values_to_be_between", test.column, min_value=0)
    suite.update(test, config={"severity": "warn"})
suite.save()
assert suite.validate().success
"""
COMMANDS = {
    "dbt parse": "dbt parse --target-path=elsewhere",
    "init": "rowcall init --project-dir=../theirs",
    "migrate": "rowcall migrate --write --project-dir=../theirs",
    "draft": "rowcall draft t0 --write",
    "draft every table": "rowcall draft source:raw",
    "import": "rowcall import suite.json --to t0 --write",
    "suite list": "rowcall suite list",
    "suite show": "rowcall suite show core",
    "suite add": "rowcall suite add core unique --to t0 -c c0",
    "suite update": "rowcall suite update core not_null -m t0 -c c0 --config severity=warn",
    "suite remove --all": "rowcall suite remove core --all",
    "suite copy": "rowcall suite copy core --from t0 --as other",
    "Suite": f"python -c '{PYTHON}'",
}


def sources(tables: int, columns: int, test: object) -> dict[str, object]:
    def table(name: str) -> dict[str, object]:
        listed = [{"name": f"c{n}", "data_tests": [test]} for n in range(columns)]
        return {"name": name, "columns": listed}

    raw = {"name": "raw", "schema": "main", "tables": [table(f"t{n}") for n in range(tables)]}
    return {"models/sources.yml": json.loads(json.dumps({"sources": [raw]}))}  # With no aliases.


def project_of(folder: Path, tables: int, columns: int) -> Project:
    import duckdb

    theirs = {"dbt_expectations.expect_column_values_to_be_between": {"min_value": 0}}
    Project(folder / "theirs", engines.DUCKDB, sources(tables, columns, theirs))
    target = engines.DUCKDB | {"path": f"{folder}/warehouse.duckdb"}
    files = sources(tables, columns, {"not_null": {"config": {"tags": ["core"]}}})
    imported = [
        {
            "type": "expect_column_values_to_be_between",
            "kwargs": {"column": f"c{n}", "min_value": 0},
        }
        for n in range(columns)
    ]
    files["suite.json"] = json.dumps({"name": "imported", "expectations": imported})
    project = Project(folder / "ours", target, files)
    cells = ", ".join(f"cast(hash(n + {n}) % 999 as integer) as c{n}" for n in range(columns))
    with duckdb.connect(target["path"]) as warehouse:
        for n in range(tables):
            warehouse.execute(f"create table t{n} as select {cells} from range(100) as numbers (n)")
    project.rowcall("init", code=0)
    project.dbt("parse", code=0)
    shutil.copytree(project.root / "target", project.root / "elsewhere")
    return project


def cost(command: str, folder: Path) -> tuple[float, float]:
    """Seconds of CPU, and the peak in MB."""
    process = subprocess.Popen(
        shlex.split(command), cwd=folder, env=commands.environment(), stdout=subprocess.DEVNULL
    )
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main(folder: Path, chosen: list[str]) -> None:
    # Elsewhere, since a command's peak would start from this process's own.
    with ProcessPoolExecutor(1) as builder:
        built = [builder.submit(project_of, folder / it, *size) for it, size in SIZES.items()]
    projects = [it.result() for it in built]
    print("Usual: 8 tables of 8 columns, a test on each. Ratios: CPU / memory.")
    print(f"{'':18}", *(f"{it:>21}" for it in SIZES))
    for name in (it for it in COMMANDS if it in chosen or not chosen):
        costs = []
        for project in projects:
            before = (path := project.root / "models/sources.yml").read_bytes()
            costs.append(cost(COMMANDS[name], project.root))
            path.write_bytes(before)
        (seconds, peak), *larger = costs
        ratios = [f"{it:.1f} s: {it / seconds:.1f}x / {most / peak:.1f}x" for it, most in larger]
        print(f"{name:18}", *(f"{it:>21}" for it in [f"{seconds:.1f} s, {peak:.0f} MB", *ratios]))
    if "demo" in chosen or not chosen:
        print("demo: {:.1f} s, {:.0f} MB".format(*cost("rowcall demo", folder)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])

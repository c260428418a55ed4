"""Each way to run the checks, at a usual size and at ten times it in one respect after another."""

import shutil
import sys

import workloads
from run import Cost, built, cost

USUAL = {"tables": 4, "columns": 20, "tests": 22, "failing_rows": 2_000, "cell_size": 10_000}
BASELINE = ["--baseline", "baseline.json"]
JSON_LOG = ["--log-format-file", "json", "--log-file-max-bytes", str(2**31)]
PYTHON = [sys.executable, "-c"]
# In this order: `report` reads what `dbt test` left, and a baseline is made before it is used.
COMMANDS = {
    "dbt test": ["dbt", "test", *JSON_LOG],
    "report": ["rowcall", "report"],
    "report --dbt": ["rowcall", "report", "--dbt", "dbt"],
    "report --log": ["rowcall", "report", "--log", "logs/dbt.log"],
    "rowcall.report()": [*PYTHON, "import rowcall; rowcall.report()"],
    "test": ["rowcall", "test"],
    "test --dbt": ["rowcall", "test", "--dbt", "dbt"],
    "rowcall.test()": [*PYTHON, "import rowcall; rowcall.test()"],
    "accept": ["rowcall", "accept", *BASELINE],
    "rowcall.accept()": [*PYTHON, "import rowcall; rowcall.accept(baseline='baseline.json')"],
    "test --baseline": ["rowcall", "test", *BASELINE],
    "test --history": ["rowcall", "test", "--history", "history"],
    "build": ["rowcall", "build"],
    "rowcall.build()": [*PYTHON, "import rowcall; rowcall.build()"],
}


def costs(size: dict[str, int]) -> dict[str, Cost]:
    with built("duckdb", workloads.sized(**size)) as project:
        shutil.rmtree(project.root / "logs")
        return {name: cost(project, *command) for name, command in COMMANDS.items()}


def main(respects: list[str]) -> None:
    usual = costs(USUAL)
    grown = [costs(USUAL | {respect: USUAL[respect] * 10}) for respect in respects]
    print("| | usual | " + " | ".join(respects) + " |")
    for name, base in usual.items():
        ratios = (
            f"{it[name].seconds / base.seconds:.1f} / {it[name].megabytes / base.megabytes:.1f}"
            for it in grown
        )
        print(
            f"| `{name}` | {base.seconds:.1f} s, {base.megabytes:.0f} MB | {' | '.join(ratios)} |"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or list(USUAL))

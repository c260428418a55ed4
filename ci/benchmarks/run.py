"""Times whole processes of `rowcall` and dbt. `make bench BENCH="wide deep"` picks some."""

import contextlib
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import workloads

from harness import commands, engines
from harness.project import Project

ROUNDS = int(os.environ.get("ROUNDS", "3"))
THREADS = {"threads": 4}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def cost(project: Project, *command: str) -> Cost:
    started = time.perf_counter()
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=project.root, env=commands.environment(), **quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise RuntimeError(f"{' '.join(command)} could not run")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def median_costs(project: Project, *commands: list[str]) -> list[Cost]:
    """The commands take turns, so that a busy spell of the machine hits them alike."""
    rounds = [[cost(project, *command) for command in commands] for _ in range(ROUNDS)]
    return [
        Cost(statistics.median(it.seconds for it in runs), max(it.megabytes for it in runs))
        for runs in zip(*rounds, strict=True)
    ]


@contextlib.contextmanager
def built(engine: str, files: workloads.Files) -> Iterator[Project]:
    server = engines.postgres_server() if engine == "postgres" else None
    with tempfile.TemporaryDirectory() as folder, server or contextlib.nullcontext() as target:
        project = Project(
            Path(folder), (target or engines.DUCKDB) | THREADS, files, with_package=True
        )
        project.dbt("run", code=0)
        if target:  # Autovacuum would otherwise do this in the middle of a measurement.
            vacuum = [engines.postgres_programs() / "vacuumdb", "--analyze", "--freeze", "--quiet"]
            subprocess.run(
                [*vacuum, f"--host={target['host']}", "-Upostgres", "postgres"], check=True
            )
        yield project


def verdicts(project: Project) -> dict[str, tuple[str, int]]:
    return {name: (it["status"], it["failures"]) for name, it in project.results().items()}


def compare(title: str, project: Project, *selection: str, show_loop: bool = False) -> None:
    cost(project, "dbt", "test", *selection)  # Warms the caches, and gives the right verdicts.
    expected = verdicts(project)
    dbt, ours = median_costs(project, ["dbt", "test", *selection], ["rowcall", "test", *selection])
    if verdicts(project) != expected:
        raise RuntimeError(f"{title}: the verdicts differ from dbt's")
    failed = [name for name, (status, _) in expected.items() if status != "pass"]
    print(
        f"{title} ({len(expected)} tests, {len(failed)} failing): dbt test {dbt.seconds:.1f} s, "
        f"rowcall test {ours.seconds:.1f} s, {dbt.seconds / ours.seconds:.2f}x as fast, "
        f"{ours.megabytes / dbt.megabytes:.2f}x the memory",
        flush=True,
    )
    if show_loop:
        shows = (cost(project, "dbt", "show", "--no-write-json", "-s", name) for name in failed)
        loop = dbt.seconds + sum(show.seconds for show in shows)
        print(f"  with a dbt show per failure {loop:.0f} s, {loop / ours.seconds:.1f}x", flush=True)


def wide() -> None:
    with built("duckdb", workloads.mixed(20, 100_000, 30)) as project:
        compare("Wide", project, show_loop=True)
        show = ["dbt", "show", "--no-write-json", "-s", "not_null_t0_quantity"]
        shown, report, usage = median_costs(project, show, ["rowcall", "report"], ["rowcall", "-h"])
        print(f"  rowcall report takes {report.seconds / shown.seconds:.2f}x one dbt show")
        print(f"  rowcall --help takes {usage.seconds:.2f} s")
        dbt, plain, outside = median_costs(
            project,
            ["dbt", "test"],
            ["rowcall", "test", "--no-shared-scans"],
            ["rowcall", "test", "--dbt", "dbt"],
        )
        print(f"  with --no-shared-scans it takes {plain.seconds / dbt.seconds:.2f}x dbt test")
        print(f"  with --dbt it takes {outside.seconds / dbt.seconds:.2f}x dbt test")
        compare("Wide, one test", project, "-s", "not_null_t0_quantity")


def deep() -> None:
    with built("postgres", workloads.mixed(8, 4_000_000, 12)) as project:
        compare("Deep", project, show_loop=True)
        compare("Deep, one test", project, "-s", "not_null_t0_quantity")
        compare("Deep, one uniqueness test", project, "-s", "unique_t3_id")


def layered() -> None:
    with built("postgres", workloads.layered(40, 50_000)) as project:
        compare("Layered", project, show_loop=True)


def failing() -> None:
    with built("duckdb", workloads.all_failing(20, 100_000)) as project:
        compare("Wide, all failing", project)
    with built("postgres", workloads.all_failing(2, 4_000_000)) as project:
        compare("Deep, all failing", project)


def memory() -> None:
    peaks = []
    for count in (10, 1_000_000):
        with built("duckdb", workloads.nulls(1_000_000, count)) as project:
            peaks += median_costs(project, ["rowcall", "test"])
    ratio = peaks[1].megabytes / peaks[0].megabytes
    print(f"A million failing rows take {ratio:.2f}x the memory of ten")


def scale() -> None:
    costs = []
    for tables in (20, 200):
        with built("duckdb", workloads.mixed(tables, 10_000, tables)) as project:
            costs += median_costs(project, ["rowcall", "test"])
    print(f"5,000 tests take {costs[1].seconds / costs[0].seconds:.1f}x the time of 500")


def logs() -> None:
    """A real log, with its queries' lines repeated in the middle of the run."""
    with built("duckdb", workloads.mixed(1, 10_000, 1)) as project:
        project.dbt("test", "--log-format-file=json", "--log-path=json", code=1)
        lines = (project.root / "json/dbt.log").read_bytes().splitlines(keepends=True)
        queries = b"".join(line for line in lines if b'"SQLQuery"' in line)
        for megabytes in (100, 1000):
            with (project.root / "long.log").open("wb") as log:
                log.writelines(lines[: len(lines) // 2])
                log.writelines(itertools.repeat(queries, megabytes * 2**20 // len(queries)))
                log.writelines(lines[len(lines) // 2 :])
            read = cost(project, "rowcall", "report", "--log=long.log", "--rows=0")
            print(f"A log of {megabytes} MB takes {read.seconds:.1f} s and {read.megabytes:.0f} MB")


BENCHMARKS: dict[str, Callable[[], None]] = {
    it.__name__: it for it in (wide, deep, layered, failing, memory, scale, logs)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()

"""Each output format, in this process: at a usual size, and at ten times it in one way at a time.

Run with `PYTHONPATH=tests .venv/bin/python ci/benchmarks/reports.py [formats] [workbook] [page]`.
"""

import multiprocessing
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from harness import reports
from harness.browser import chromium
from rowcall.project import Column, Exposure, Table
from rowcall.render import RENDERERS, page, renderer_for, terminal
from rowcall.render.jq_filter import filter_with
from rowcall.reporting.model import Report, TrendPoint
from rowcall.reporting.sentences import sentence_for
from rowcall.reporting.words import words_in

Render = Callable[[Report], bytes | str]

FORMATS: dict[str, Render] = {
    "terminal": partial(terminal.render, width=100),
    **{ending[1:]: renderer_for(Path(f"report{ending}")) for ending in RENDERERS},
    "--jq": filter_with('.checks[] | select(.status == "fail")'),
}
RUNS, LINES = 30, 100_000
QUERIES = ("e", "model_1999", "must be between", "顧客", "こきゃく", "nothing like it")
# The time from the key to the frame after the results are drawn.
SEARCH = """async (query) => {
  const box = document.getElementById("search"), started = performance.now();
  box.value = query;
  box.dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""
READY = """new MutationObserver(() => {
  if (document.documentElement.classList.contains("ready"))
    requestAnimationFrame(() => setTimeout(() => (window.opened ??= performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["class"] })"""


@dataclass(frozen=True)
class Size:
    tests: int = 500
    tables: int = 50
    columns: int = 4
    """Of each failing row. A table has five times as many."""
    rows: int = 10
    """Of each failing test, all of them shown."""
    cell: int = 20
    """Characters in a value."""


def report_of(size: Size, failing_share: float = 0.1) -> Report:
    """Every description differs, so that packing gains no more than on real prose."""
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("etaoinshrdlucm", k=6)) for _ in range(3000)]

    def prose(length: int) -> str:
        japanese = "顧客コード " if chance.random() < 0.2 else ""
        return japanese + " ".join(chance.choices(vocabulary, k=length))

    def row() -> tuple[int | str, ...]:
        texts = (prose(1 + size.cell // 7)[: size.cell] for _ in range(size.columns - 2))
        return chance.randrange(10**6), *texts, -chance.randrange(999)

    tables: list[Table] = []
    for n in range(size.tables):
        names = [f"{it}_{at}" for at, it in enumerate(chance.sample(vocabulary, 5 * size.columns))]
        table = Table(
            f"model.shop.model_{n}",
            "model",
            f"model_{n}",
            description=prose(25),
            owner=f"team {n % 20}",
            tags=(f"tag_{n % 30}",),
            columns={name: Column(name, prose(8), "varchar") for name in names},
            parents=tuple(it.unique_id for it in chance.sample(tables, min(n, 2))),
        )
        tables.append(table)
    tests = []
    for n in range(size.tests):
        table = tables[n % size.tables]
        name = list(table.columns)[n // size.tables % len(table.columns)]
        test = reports.generic("accepted_range", name, min_value=0, max_value=n)
        title = f"dbt_utils_accepted_range_{table.name}_{name}__{n}__0"
        unique_id = f"test.shop.{title}.{chance.getrandbits(40):010x}"
        tests.append(replace(test, unique_id=unique_id, name=title, table=table.unique_id))
    exposures = {
        f"exposure.{n}": Exposure(
            f"exposure.{n}", f"board {n}", "dashboard", "", None, None, (it.unique_id,)
        )
        for n, it in enumerate(tables[-50:])
    }
    project = reports.project_of(tests, tables, exposures=exposures)
    times = [f"2026-01-{day + 1:02}T03:00:00Z" for day in range(RUNS)]
    trend = tuple(TrendPoint(it, "fail", 10, None) for it in times)
    checks = []
    for at, test in enumerate(tests):
        table = project.tables[test.table or ""]
        fails = at < len(tests) * failing_share
        rows = tuple(row() for _ in range(size.rows * fails))
        others = [name for name in table.columns if name != test.column][: size.columns - 2]
        sql = f"select id, {test.column} from shop.main.{table.name}\nwhere not ({prose(5)})\n"
        check = reports.failure(
            test,
            rows,
            columns=("id", test.column, *others),
            sentence=sentence_for(test, project, words_in("en")),
            table=table.name,
            table_id=table.unique_id,
            owner=table.owner,
            tags=table.tags,
            sql=sql * 5,
            trend=trend if fails else (),  # The history keeps only checks that have failed.
        )
        checks.append(
            replace(check, rows=rows) if fails else replace(check, status="pass", label="PASS")
        )
    return reports.report_of(checks, project)


def fix_list() -> Report:
    """The dearest kind of line: every value differs, and each gets a suggestion."""
    test = reports.generic("expect_column_values_to_match_regex", regex=r"^\d{3}-\d{4}$")
    rows = [(f"CS{n:012}", f"１{n // 10**4:02}-{n % 10**4:04}") for n in range(LINES)]
    check = reports.failure(
        test, rows, row_states=("new",) * LINES, row_first_seen=("2026-01-01",) * LINES
    )
    return reports.report_of([check], reports.project_of([test]))


def cost(name: str, build: Callable[[], Report]) -> tuple[float, float]:
    """Seconds of CPU to write the format, and the peak in MB of a process that does only that."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(_cost, name, build).result()


def _cost(name: str, build: Callable[[], Report]) -> tuple[float, float]:
    report, seconds = build(), list[float]()
    FORMATS[name](report_of(Size(tests=10, tables=1)))  # Whatever is done only once.
    while sum(seconds) < 0.1:
        started = time.process_time()
        FORMATS[name](report)
        seconds.append(time.process_time() - started)
    return min(seconds), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure_formats() -> None:
    usual = Size()
    steps = {it.name: (usual, {it.name: 10 * getattr(usual, it.name)}) for it in fields(Size)}
    steps["cell, from 10,000"] = (Size(tests=50, cell=10_000), {"cell": 100_000})
    print(f"Usual: {usual}, a tenth failing. Then time / memory at ten times the ...")
    print(f"{'':9}{'usual':>16}", *(f"{it:>13}" for it in steps))
    for name in FORMATS:
        costs = {it: cost(name, partial(report_of, it)) for it in {it for it, _ in steps.values()}}
        ratios = []
        for size, larger in steps.values():
            seconds, peak = cost(name, partial(report_of, replace(size, **larger)))
            ratios.append(f"{seconds / costs[size][0]:5.1f}x / {peak / costs[size][1]:.1f}x")
        print(f"{name:9}{costs[usual][0] * 1000:5.0f} ms, {costs[usual][1]:3.0f} MB", *ratios)


def measure_workbook() -> None:
    for name in ("xlsx", "csv"):
        seconds, peak = cost(name, fix_list)
        print(
            f"{name}, {LINES:,} lines: {seconds:.1f} s of CPU; the process peaks at {peak:.0f} MB"
        )


def measure_page() -> None:
    for share in (0.02, 0.1, 1):
        report = report_of(Size(tests=10_000, tables=2000, columns=4, cell=7), share)
        started = time.process_time()
        content = page.render(report)
        print(
            f"page, {share:.0%} of {len(report.checks):,} checks failing: "
            f"{len(content) / 1e6:.2f} MB in {time.process_time() - started:.2f} s of CPU"
        )
        with tempfile.TemporaryDirectory() as folder, chromium() as browser:
            (path := Path(folder) / "report.html").write_bytes(content)
            visits = [visit(browser.new_page(), path) for _ in range(3)]
        opened, opening, found, finding = map(statistics.median, zip(*visits, strict=True))
        print(f"  opens in {opened:.0f} ms, with {opening:.0f} ms of main-thread CPU")
        print(f"  the slowest search takes {found:.0f} ms, with {finding:.0f} ms of CPU")


def visit(tab: Page, path: Path) -> tuple[float, float, float, float]:
    meter = tab.context.new_cdp_session(tab)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return next(1000 * float(it["value"]) for it in metrics if it["name"] == "TaskDuration")

    tab.add_init_script(READY)
    tab.goto(path.as_uri())
    tab.wait_for_selector("html.ready")
    opening = worked()
    tab.wait_for_timeout(1000)
    waits, costs = [], []
    for query in QUERIES:
        before = worked()
        waits.append(tab.evaluate(SEARCH, query))
        costs.append(worked() - before)
    opened = tab.evaluate("window.opened")
    tab.close()
    return opened, opening, max(waits), max(costs)


if __name__ == "__main__":
    # The page goes last: the others fork, and must start from a small process.
    parts = {"formats": measure_formats, "workbook": measure_workbook, "page": measure_page}
    for part in (it for it in parts if it in sys.argv[1:] or len(sys.argv) == 1):
        parts[part]()

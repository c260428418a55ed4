"""The CPU time of masks and fingerprints: on huge cells of each awkward kind, and on many rows.

Run with `.venv/bin/python ci/benchmarks/masking.py [MEGABYTES]`. A ratio near 10 is linear.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

from rowcall.analysis.roles import Role
from rowcall.evidence.model import Column, Evidence, Identity, Scheme
from rowcall.identity.fingerprints import failure_of
from rowcall.lineage.graph import ColumnGraph
from rowcall.masking import apply
from rowcall.project import Project, Table, Test
from rowcall.run import Result, Run
from rowcall.sensitivity.classifier import Classifier
from rowcall.sensitivity.names import by_its_name
from rowcall.values import Row

ROWS = 100_000
RECORD = {"id": 12, "plan": "gold", "tags": ["a", "b"], "note": "left at the door"}
# What a cell begins with, and what then repeats.
CELLS = {
    "letters": ("@ ", "a"),
    "prose": ("ann@example.com ", "Left at the door on 3 May. "),
    "Japanese": ("＠ ", "東京都の１５０番に届けました。"),
    "digits": ("", "4"),
    "spaced digits": ("", "4 "),
    "long numbers": ("", "4111111111111112,"),
    "cards": ("", "4111 1111 1111 1111,"),
    "dots": ("a@", "."),
    "at signs": ("a", "@"),
    "addresses": ("", "ann@example.com "),
    "apostrophes": ("@ ", "a'"),
    "escaped at signs": ("", "%40-"),
    "brackets": ('{"phone": ', "["),
    "quotes": ('{"phone": ', '"'),
    "backslashes": ('{"phone": "', "\\"),
    "one long key": ('{"' + "a" * 50_000 + '": {"phone": 1, ', '"name": 1, '),
    "JSON": ("[", json.dumps(RECORD) + ","),
    "JSON with phones": ("[", json.dumps(RECORD | {"phone": "090-1234"}) + ","),
}


def cpu(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def failed(
    columns: tuple[str, ...], rows: tuple[Row, ...], message: str | None = None, kind: str = "test"
) -> tuple[Run, dict[str, Evidence]]:
    key, sql = f"{kind}.shop.t", f"select {', '.join(columns)} from people"
    table = Table("model.shop.people", "model", "people")
    test = Test(key, "singular", "t", table=table.unique_id, parents=(table.unique_id,))
    project = Project("shop", Path(), "duckdb", {table.unique_id: table}, {key: test})
    result = Result(key, "error" if message and kind == "test" else "fail", 1, message)
    bad = [
        Column(name, Role.OFFENDING, by_its_name(name), True, True, name) for name in columns[1:]
    ]
    scheme = Scheme(masks=tuple((column.label, column.sensitivity) for column in bad))
    named = Identity(scheme, [(0,)] * len(rows))
    evidence = Evidence(
        sql, "records", (Column("id", Role.KEY), *bad), rows, len(rows), identities=(named,)
    )
    return Run(project, (result,), ""), {key: evidence}


def costs(text: str) -> dict[str, float]:
    ordinary, personal = (failed(("id", name), ((1, text),)) for name in ("note", "address"))
    error = failed(("id",), (), f"Conversion Error: {text}")
    diff = failed(("id",), (), f"@@,note,phone\n+++,{text}", "unit_test")
    return {
        "ordinary": cpu(lambda: mask(*ordinary)),
        "personal": cpu(lambda: mask(*personal)),
        "error": cpu(lambda: mask(*error)),
        "diff": cpu(lambda: mask(*diff)),
        "fingerprint": cpu(lambda: fingerprints(*ordinary)),
    }


def fingerprints(run: Run, evidence: dict[str, Evidence]) -> object:
    key = run.results[0].unique_id
    return failure_of(run.project.tests[key], evidence[key], run.project, by_its_name)


def mask(run: Run, evidence: dict[str, Evidence]) -> object:
    """The table has no relation, so no warehouse is asked."""
    return apply.mask(run, evidence, Classifier(run.project, ColumnGraph(run.project, None)))


def huge_cells(size: int) -> None:
    costs("[warm up]")
    for name, (start, repeated) in CELLS.items():
        small, large = (
            costs(start + repeated * (it // len(repeated))) for it in (size // 10, size)
        )
        said = (f"{k} {v:.2f} s ({v / max(small[k], 1e-3):.0f}x)" for k, v in large.items())
        print(f"{name}: {', '.join(said)}", flush=True)


def many_rows() -> None:
    columns = ("id", "amount", "email", "full_name", "note", "payload")
    rows = tuple(
        (n, n / 7, f"u{n}@@example.com", f"佐藤 {n}", f"note {n}", json.dumps(RECORD | {"id": n}))
        for n in range(ROWS)
    )
    for width in (5, 6):
        given = failed(columns[:width], tuple(row[:width] for row in rows))
        masks, prints = (cpu(lambda: job(*given)) for job in (mask, fingerprints))  # noqa: B023
        print(f"{ROWS:,} rows of {columns[:width]}: masks {masks:.2f} s, prints {prints:.2f} s")


if __name__ == "__main__":
    huge_cells(int(float(sys.argv[1] if sys.argv[1:] else 8) * 2**20))
    many_rows()

"""Reports made by hand, for the cases that would take a warehouse too long to produce."""

from pathlib import Path

from rowcall.analysis.roles import Role, library_role
from rowcall.project import Column, Project, Table, Test
from rowcall.reporting.model import Check, Report
from rowcall.reporting.words import words_in

CUSTOMERS = Table(
    "model.shop.customers",
    "model",
    "customers",
    columns={"zip": Column("zip", meta={"label": "Postcode"})},
)


def generic(name, column="zip", namespace=None, **arguments):
    return Test(
        f"test.shop.{name}.{column}",
        "generic",
        name,
        has_own_name=False,
        generic=name,
        namespace=namespace,
        arguments={"column_name": column, **arguments},
        table=CUSTOMERS.unique_id,
        column=column,
    )


def failure(test, rows, **fields):
    """The rows are (id, value), unless `columns` says otherwise."""
    defaults = {
        "unique_id": test.unique_id,
        "name": test.name,
        "kind": "test",
        "status": "fail",
        "label": "FAIL",
        "sentence": test.name,
        "table": CUSTOMERS.name,
        "table_id": CUSTOMERS.unique_id,
        "column": test.column,
        "columns": ("id", test.column),
        "key": ("id",),
        "tested": (test.column,),
        "failing_rows": len(rows),
        "rows": tuple(rows[:10]),
        "all_rows": tuple(rows),
    }
    columns = fields.get("columns", defaults["columns"])
    defaults["roles"] = {name: library_role(name or "") or Role.CONTEXT for name in columns}
    return Check(**defaults | fields)


def project_of(tests=(), tables=(CUSTOMERS,), **fields):
    return Project(
        "shop",
        Path(),
        "duckdb",
        {table.unique_id: table for table in tables},
        {test.unique_id: test for test in tests},
        **fields,
    )


def report_of(checks, project=None, language="en", **fields):
    defaults = {"verdict": "FAILED", "totals": "", "context": "shop", "invocation_id": "1"}
    defaults |= dict.fromkeys(("problem", "finished_at", "seconds", "target", "bytes_billed"))
    defaults |= {"notes": (), "unmasked": False, "words": words_in(language)}
    return Report(tuple(checks), project=project or project_of(), **defaults | fields)

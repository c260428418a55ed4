"""What differs between warehouses is in dialects.py and macros/dialects, and nowhere else."""

import re

from harness import REPOSITORY

NAMES_A_WAREHOUSE = re.compile(
    r"""["'](bigquery|databricks|duckdb|postgres|redshift|snowflake)["']"""
    r"|(\bis|==|!=|\bin) \(?(BIGQUERY|DUCKDB|POSTGRES)\b"
)


def test_no_other_file_asks_for_a_warehouse_by_name():
    patterns = ["reporter/rowcall/**/*.py", "reporter/rowcall/**/*.jinja", "macros/**/*.sql"]
    patterns += ["models/**/*.*", "seeds/*.yml", "snapshots/*.*", "tests/singular/*.sql"]
    files = (path for pattern in patterns for path in REPOSITORY.glob(pattern))
    naming = {
        path.relative_to(REPOSITORY).as_posix()
        for path in files
        if NAMES_A_WAREHOUSE.search(path.read_text()) and path.parent.name != "dialects"
    }
    assert naming == {
        "reporter/rowcall/dialects.py",
        "reporter/rowcall/dbt/adapter.py",  # Each driver is reached in its own way.
        "reporter/rowcall/authoring/migrating/differences.py",  # About dbt-expectations' SQL.
        "seeds/reference_lists.yml",  # YAML can call no macro.
    }

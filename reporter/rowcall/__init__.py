"""See the rows that fail your dbt tests."""

import pkgutil
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rowcall.api import accept, build, report, test
    from rowcall.authoring.expectation import Expectation
    from rowcall.authoring.suites.api import Suite
    from rowcall.errors import RowcallError
    from rowcall.reporting.model import Check, Report

__all__ = [
    "Check",
    "Expectation",
    "Report",
    "RowcallError",
    "Suite",
    "accept",
    "build",
    "report",
    "test",
]

# Imported on first use, so that `rowcall --help` stays quick.
_HOMES = {
    "Check": "reporting.model",
    "Expectation": "authoring.expectation",
    "Report": "reporting.model",
    "RowcallError": "errors",
    "accept": "api",
    "Suite": "authoring.suites.api",
    "build": "api",
    "report": "api",
    "test": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rowcall' has no attribute {name!r}")
    return pkgutil.resolve_name(f"rowcall.{_HOMES[name]}:{name}")

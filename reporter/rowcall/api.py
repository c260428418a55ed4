"""The Python functions. They print nothing, and raise `RowcallError` where a command exits 2."""

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from rowcall.dbt.options import DbtOptions
from rowcall.pipeline import accepting, checking, destinations
from rowcall.reporting.model import Report
from rowcall.settings import Settings

Arguments = str | Iterable[str]
PathName = str | os.PathLike[str]
# These have a `--no-` form; any other switch is simply left out when false.
NEGATABLE = ("write-json", "partial-parse", "version-check", "populate-cache", "defer", "fail-fast")


def test(*arguments: Arguments, **options: Any) -> Report:
    """Runs `dbt test` and reports on it.

    Rowcall's options and dbt's are keywords: `test(select="orders", rows=5, out="report.md")`.
    dbt's can also be given as on its command line: `test("--select", "orders")`.
    """
    return _run("test", arguments, options)


def build(*arguments: Arguments, **options: Any) -> Report:
    """As `test`, around `dbt build`."""
    return _run("build", arguments, options)


def report(*arguments: Arguments, log: PathName | None = None, **options: Any) -> Report:
    """Reports on a finished run, from its artifacts or from a JSON `log`."""
    from rowcall.dbt.logs import lines_of_file

    dbt_options, settings = split_options(arguments, options)
    lines = None if log is None else lines_of_file(Path(log))
    finished = checking.report_finished(dbt_options, settings, lines)
    destinations.deliver(finished, settings)
    return finished.report


def accept(*arguments: Arguments, baseline: PathName, **options: Any) -> Report:
    """Runs the tests and records their failing rows. The report is against the new baseline."""
    dbt_options, settings = split_options(arguments, {**options, "baseline": baseline})
    accepted = accepting.accept(dbt_options, settings)
    destinations.write_files(accepted, settings)
    return accepted


test.__test__ = False  # type: ignore[attr-defined]  # pytest would collect it wherever imported.


def _run(command: str, arguments: Iterable[Arguments], options: Mapping[str, Any]) -> Report:
    dbt_options, settings = split_options(arguments, options)
    finished = checking.run_and_report(command, dbt_options, settings)
    destinations.deliver(finished, settings)
    return finished.report


def split_options(
    arguments: Iterable[Arguments], options: Mapping[str, Any]
) -> tuple[DbtOptions, Settings]:
    ours = {field.name for field in dataclasses.fields(Settings)}
    own = {name: value for name, value in options.items() if name in ours and value is not None}
    own["out"] = tuple(map(Path, _listed(own.get("out", ()))))
    own |= {name: Path(own[name]) for name in ("baseline", "history") if name in own}
    words = [word for argument in arguments for word in _listed(argument)]
    for name, value in options.items():
        if name not in ours and value is not None:
            words += _dbt_words(name.replace("_", "-"), value)
    return DbtOptions(tuple(words)), Settings(**own)


def _dbt_words(option: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [f"--{option}"] if value else [f"--no-{option}"] if option in NEGATABLE else []
    return [
        f"--{option}",
        *([json.dumps(value, default=str)] if isinstance(value, dict) else _listed(value)),
    ]


def _listed(value: Any) -> list[str]:
    return list(map(str, value)) if isinstance(value, list | tuple | set) else [str(value)]

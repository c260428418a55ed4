"""A run, read from the JSON files that dbt leaves in its target folder."""

import contextlib
import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from rowcall import json_text
from rowcall.dbt.manifest import LARGEST_ARTIFACT, Node, id_of, read_project
from rowcall.errors import RowcallError
from rowcall.files import TooLarge
from rowcall.json_text import optional, typed
from rowcall.project import Project
from rowcall.run import Freshness, Remark, Result, Run, Status

TESTING_COMMANDS = ("test", "build", "retry")
PERIODS = ("minute", "hour", "day")
LARGEST_COUNT = 10**300
LONGEST_MESSAGE = 1_000_000
STATUSES: Mapping[str, Status] = {
    "pass": "pass",
    "success": "pass",
    "reused": "pass",
    "no-op": "pass",
    "warn": "warn",
    "fail": "fail",
    "skipped": "skipped",
    "cancelled": "skipped",
}


def status_of(unique_id: str, reported: str) -> Status:
    if unique_id.startswith("source.") and reported == "error":
        return "fail"  # For a source, `error` means too old and `runtime error` means broken.
    return STATUSES.get(reported, "error")  # A status that we do not know is never a pass.


def message_of(reported: object) -> str | None:
    """One that is too long is cut between words: masks would not know half an address."""
    text = str(reported or "")
    if len(text) > LONGEST_MESSAGE:
        return text[:LONGEST_MESSAGE].rpartition(" ")[0].rstrip("0123456789 -") + " …"
    return text or None


def read_run(folder: Path, root: Path) -> Run:
    """The test results in `folder`, with a `problem` where they are partial or outdated."""
    if not (folder / "run_results.json").exists():
        raise RowcallError(
            f"no dbt run found in {folder}. Run `dbt test` first, or use `rowcall test`."
        )
    with _artifact(folder / "run_results.json", "run-results") as content:
        arguments = content.get("args") or {}
        command = arguments.get("which") or "test"
        if command not in TESTING_COMMANDS:
            raise RowcallError(
                f"the results in {folder} are those of `dbt {command}`, which runs no tests. "
                "Run `dbt test` again, or use `rowcall test`."
            )
        run = Run(
            project=Project(root.name, root),
            results=tuple(map(_result, typed(content["results"], list))),
            invocation_id=typed(content["metadata"]["invocation_id"], str),
            finished_at=typed(content["metadata"]["generated_at"], str),
            seconds=_seconds(content["elapsed_time"]),
            target=optional(arguments.get("target"), str),
            connection=_connection(arguments),
            sampled=bool(arguments.get("empty") or arguments.get("sample")),
        )
    with _artifact(folder / "manifest.json", "manifest") as manifest:
        problem = _problem(run, manifest, folder)
        if manifest["metadata"].get("invocation_id") == run.invocation_id:
            sql = _compiled(manifest)  # Early releases of dbt v2 leave it out of the results.
            results = (replace(it, sql=it.sql or sql.get(it.unique_id)) for it in run.results)
            run = replace(run, results=tuple(results))
        return replace(run, project=read_project(manifest, root, folder), problem=problem)


def read_manifest(folder: Path, root: Path) -> tuple[Project, dict[str, str]]:
    """The project, and the SQL of the nodes that are compiled."""
    with _artifact(folder / "manifest.json", "manifest") as manifest:
        return read_project(manifest, root, folder), _compiled(manifest)


def read_test_macros(folder: Path) -> list[tuple[str, str]]:
    with _artifact(folder / "manifest.json", "manifest") as manifest:
        tests = [it for it in manifest["macros"].values() if it["name"].startswith("test_")]
        return [(it["package_name"], it["macro_sql"]) for it in tests]


def read_freshness(folder: Path) -> tuple[Result, ...]:
    if not (folder / "sources.json").exists():
        raise RowcallError(
            f"no freshness results in {folder}. Run `dbt source freshness` first, "
            "or use `rowcall test --freshness`."
        )
    with _artifact(folder / "sources.json", "sources") as content:
        return tuple(map(_freshness, typed(content["results"], list)))


def checked_no_source(folder: Path) -> bool:
    """With no source selected, dbt does not even start its clock."""
    with _artifact(folder / "sources.json", "sources") as content:
        return not (content["results"] or content["elapsed_time"])


def written_by(path: Path) -> str | None:
    """The invocation that wrote an artifact, read from the top of the file alone."""
    with contextlib.suppress(OSError), path.open("rb") as stream:
        if found := re.search(rb'"invocation_id":\s*"([^"]+)"', stream.read(65536)):
            return found[1].decode(errors="replace")
    return None


@contextlib.contextmanager
def _artifact(path: Path, schema: str) -> Iterator[Node]:
    again = "Run `dbt test` again, or use `rowcall test`."
    try:
        content = json_text.read(path, LARGEST_ARTIFACT)
        if f"/{schema}/" not in content["metadata"]["dbt_schema_version"]:
            raise ValueError(f"it is not a {schema} file")
        yield content
    except OSError as error:
        raise RowcallError(f"cannot read {path}: {error.strerror}. {again}") from error
    except TooLarge as error:
        raise RowcallError(f"cannot read {path}: {error}. Split the dbt project.") from error
    except json_text.DAMAGE as error:
        cause = json_text.why_damaged(error)
        raise RowcallError(f"{path} is damaged or is not dbt's: {cause}. {again}") from error


def _problem(run: Run, manifest: Node, folder: Path) -> Remark | None:
    writer = manifest["metadata"].get("invocation_id")
    if writer != run.invocation_id:
        only_freshness_since = writer is not None and writer == written_by(folder / "sources.json")
        return None if only_freshness_since else Remark("stale")
    if not str(manifest["metadata"].get("dbt_version")).startswith("1."):
        return None  # dbt v2 also calls an ephemeral model skipped.
    statuses = {result.status for result in run.results}
    if "skipped" in statuses and statuses.isdisjoint({"fail", "error"}):
        return Remark("interrupted")  # No failure explains the skips, and dbt itself exits 1.
    # On Ctrl-C dbt writes the results so far, but not the compiled manifest that ends a whole run.
    cut_short = any(result.sql for result in run.results) and not _compiled(manifest)
    never_began = not run.results and run.seconds
    return Remark("interrupted") if cut_short or never_began else None


def _compiled(manifest: Node) -> dict[str, str]:
    nodes = manifest["nodes"].items()
    return {key: typed(sql, str) for key, node in nodes if (sql := node.get("compiled_code"))}


def _result(entry: Node) -> Result:
    billed = (entry.get("adapter_response") or {}).get("bytes_billed")
    return Result(
        unique_id=id_of(entry),
        status=status_of(entry["unique_id"], entry["status"]),
        failures=None if entry.get("failures") is None else _count(entry["failures"]),
        message=message_of(entry.get("message")),
        sql=str(entry.get("compiled_code") or "") or None,
        bytes_billed=_count(billed or 0) or None,
    )


def _freshness(entry: Node) -> Result:
    status = status_of(id_of(entry), entry["status"])
    if status == "error":
        return Result(entry["unique_id"], status, message=message_of(entry.get("error")))
    names = ["warn_after", "error_after"] if status == "warn" else ["error_after", "warn_after"]
    limits = [entry["criteria"].get(name) or {} for name in names]
    stated = (_limit(it) for it in limits if it.get("count") is not None)
    age = _seconds(entry["max_loaded_at_time_ago_in_s"])
    freshness = Freshness(re.sub(r"\.\d+", "", entry["max_loaded_at"]), age, next(stated, None))
    return Result(entry["unique_id"], status, freshness=freshness)


def _limit(limit: Node) -> tuple[int, str]:
    if limit["period"] not in PERIODS:
        raise ValueError("a freshness rule has no period of dbt's")
    return _count(limit["count"]), limit["period"]


def _count(value: Any) -> int:
    if abs(count := int(value)) > LARGEST_COUNT:
        raise ValueError("a count is larger than any warehouse's")
    return count


def _seconds(value: Any) -> float:
    if not math.isfinite(seconds := float(value)):
        raise ValueError(f"{value} is no length of time")
    return seconds


def _connection(arguments: Mapping[str, Any]) -> dict[str, str]:
    options = {"--target": arguments.get("target"), "--profile": arguments.get("profile")}
    if arguments.get("vars"):
        options["--vars"] = json.dumps(arguments["vars"])
    # The run may come from another machine, with its profiles in another place.
    if (folder := arguments.get("profiles_dir")) and Path(folder, "profiles.yml").exists():
        options["--profiles-dir"] = folder
    return {name: str(value) for name, value in options.items() if value}

"""One project and one dbt, for as long as a command lasts. It is also the `Warehouse`."""

import contextlib
import gc
import importlib.util
import re
import shutil
import sys
import sysconfig
import tempfile
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from rowcall.dbt import artifacts, selectors
from rowcall.dbt.executable import ExecutableDbt
from rowcall.dbt.internals.names import COMPILING, IN_PROCESS, mismatches
from rowcall.dbt.invocation import Invocation, Progress
from rowcall.dbt.options import CONNECTION, LOGGING, SELECTION, DbtOptions
from rowcall.errors import RowcallError
from rowcall.project import Project, Table
from rowcall.run import Remark, Result, Run
from rowcall.scans.outcome import with_outcome
from rowcall.scans.request import Sharing
from rowcall.warehouse import Fields, Refusal, Rows

ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
YOUNG_COLLECTIONS_TO_AN_OLDER = 150
NO_ADAPTER = r"Could not find adapter type (\w+)"
NEXT_STEPS = {
    NO_ADAPTER: "Install it with `pip install dbt-{0}`, or name a dbt that has it with --dbt.",
    r"\[Errno (13|27|28|30|122)\]|ended with code 2 and no results": (
        "Check the rights and the free space of its target, log and temporary folders."
    ),
    r"profile": "Check profiles.yml, or name its folder with --profiles-dir.",
    r"Could not set lock": "Close the other program that has this DuckDB file open.",
    r"connect": "Check that the warehouse is up; `dbt debug` tests the connection.",
    r"No such option|Got unexpected|Invalid value": "See `dbt test --help` for its options.",
    r"": "Fix that, then run the command again.",
}


class Dbt(Protocol):
    def invoke(self, arguments: Sequence[str], invocation: Invocation) -> None: ...
    def fetch(
        self, queries: Sequence[str], quiet_options: Sequence[str]
    ) -> list[Rows | Refusal]: ...
    def columns(
        self, relations: Sequence[str], quiet_options: Sequence[str]
    ) -> list[Fields | None]: ...
    def close(self) -> None: ...


class Session:
    def __init__(self, options: DbtOptions, program: str | None, scratch: Path) -> None:
        self.options = options
        self._program = program
        self._scratch = scratch
        self._dbt: Dbt | None = None
        self._mismatches: list[str] = []

    def run(
        self, command: str, progress: Progress | None = None, sharing: Sharing | None = None
    ) -> Run:
        """Runs `dbt test` or `dbt build`, which leave their usual artifacts."""
        arguments = [command, *self.options.arguments]
        folder, invocation = self._produce(
            "run_results.json", arguments, Invocation(progress, sharing)
        )
        run = artifacts.read_run(folder, self.options.project_root)
        remarks = tuple(Remark("unmatched", {"selector": it}) for it in invocation.unmatched)
        remarks += (Remark("log_unwritten"),) * invocation.log_failed
        run = replace(run, target=invocation.target or run.target, remarks=remarks)
        if invocation.v2_errors:  # Its results say only "Error".
            told = invocation.node_errors
            results = (
                replace(it, message=told.get(it.unique_id, it.message)) for it in run.results
            )
            run = replace(run, results=tuple(results))
        if sharing:
            invocation.outcome.mismatches += self._mismatches
            run = with_outcome(run, sharing, invocation.outcome)
        if not (invocation.succeeded or any(it.status in ("fail", "error") for it in run.results)):
            return replace(run, problem=run.problem or Remark("dbt_failed"))
        return run

    def project_under_way(self) -> Project:
        """During `run`: dbt has written its manifest before the first node starts."""
        return artifacts.read_manifest(self._artifacts_folder(), self.options.project_root)[0]

    def check_freshness(self, progress: Progress | None = None) -> tuple[Result, ...]:
        handed_on = self.options.only(
            *CONNECTION, *SELECTION, *LOGGING, "--target-path", "--threads"
        )
        folder, invocation = self._produce(
            "sources.json", ["source", "freshness", *handed_on], Invocation(progress)
        )
        results = artifacts.read_freshness(folder)
        # sources.json leaves out the sources whose query broke.
        listed = {result.unique_id for result in results}
        broken = invocation.node_errors.items()
        return (*results, *(Result(k, "error", message=v) for k, v in broken if k not in listed))

    def parse(self) -> Project:
        """The project as it is now. The user's artifacts and logs stay as they are."""
        self._invoke(["parse", "--write-json", *self._quiet_options()])
        return artifacts.read_manifest(self._scratch, self.options.project_root)[0]

    def select(self, wanted: Sequence[str]) -> list[str]:
        """The unique ids that dbt's selectors pick."""
        listing = ["--output=json", "--output-keys", "unique_id", "--select", *wanted]
        invocation = self._invoke(["list", "--no-write-json", *listing, *self._quiet_options()])
        return re.findall(r'"unique_id": ?"([^"]+)"', "".join(invocation.printed))

    def test_macros(self) -> list[tuple[str, str]]:
        """The package and the source of each generic test, as of the last `parse`."""
        return artifacts.read_test_macros(self._scratch)

    def compile(self, names: Iterable[str]) -> tuple[Project, dict[str, str]]:
        """The project and the SQL of at least the named tests, by unique id."""
        # A wildcard stands for whatever dbt would read as a selector's syntax.
        return self._compile([re.sub(r"\W", "?", name) for name in names])

    def compiled(self, project: Project, table_ids: Sequence[str]) -> list[str | None]:
        found: dict[str, str | None] = {}
        with contextlib.suppress(RowcallError):
            in_process = getattr(self._chosen(), "compiled", None)
            if in_process and not mismatches(COMPILING):
                return list(in_process(table_ids, self._quiet_options()))
            found |= self._compile_models([project.tables[key] for key in table_ids], project)
        return list(map(found.get, table_ids))

    def fetch(self, queries: Sequence[str]) -> list[Rows | Refusal]:
        if not queries:
            return []
        try:
            answers = self._chosen().fetch(queries, self._quiet_options())
        except RowcallError as error:
            answers = [Refusal(str(error))] * len(queries)
        if isinstance(answers[0], Refusal) and self._turn_to_path(answers[0].message):
            return self.fetch(queries)
        return answers

    def columns(self, relations: Sequence[str]) -> list[Fields | None]:
        try:
            return self._chosen().columns(relations, self._quiet_options()) if relations else []
        except RowcallError as error:
            if self._turn_to_path(str(error)):
                return self.columns(relations)
            return [None] * len(relations)

    def close(self) -> None:
        if self._dbt:
            self._dbt.close()

    def _compile_models(self, tables: Sequence[Table], project: Project) -> dict[str, str]:
        """A dbt program stops at the first model that fails, so it is asked again without it."""
        tables = [table for table in tables if selectors.is_safe_to_compile(table, project)]
        while tables:
            try:
                return self._compile(list(map(selectors.selector_of, tables)))[1]
            except RowcallError as error:
                rest = [one for one in tables if not selectors.is_blamed(one, project, str(error))]
                tables = rest if len(rest) < len(tables) else []
        return {}

    def _compile(self, wanted: Sequence[str]) -> tuple[Project, dict[str, str]]:
        selection = ["--indirect-selection=empty", "--select", *wanted]
        self._invoke(["compile", "--write-json", *selection, *self._quiet_options()])
        return artifacts.read_manifest(self._scratch, self.options.project_root)

    def _produce(
        self, artifact: str, arguments: list[str], invocation: Invocation
    ) -> tuple[Path, Invocation]:
        folder = self._artifacts_folder()
        if folder == self._scratch:
            arguments = [*arguments, "--write-json", f"--target-path={folder}"]
        if self.options.value("--log-level-file") == "none":
            # dbt v2 cannot be told to write no log, and a logged error may quote a value.
            elsewhere = f"--log-path={self._scratch}"
            arguments = [*DbtOptions(tuple(arguments)).without("--log-path"), elsewhere]
        invocation = self._invoke(arguments, invocation)
        if artifacts.written_by(folder / artifact) != invocation.id:
            raise RowcallError(
                f"dbt wrote no new {artifact} into {folder}. If its artifacts go elsewhere, "
                "name that folder with --target-path."
            )
        return folder, invocation

    def _artifacts_folder(self) -> Path:
        """The report is made from them. Where none are wanted, they go where nobody sees them."""
        in_project = (self.options.project_file.get("flags") or {}).get("write_json", True)
        wanted = self.options.switch("--write-json", default=in_project)
        return self.options.target_path if wanted else self._scratch_target()

    def _invoke(self, arguments: Sequence[str], invocation: Invocation | None = None) -> Invocation:
        invocation = invocation or Invocation()
        self._chosen().invoke(arguments, invocation)
        if invocation.error is None:
            return invocation
        if self._turn_to_path(invocation.error):
            return self._invoke(arguments, Invocation(invocation.progress, invocation.sharing))
        raise RowcallError(_explained(invocation.error))

    def _chosen(self) -> Dbt:
        if self._dbt is None:
            verbose = bool(self.options.switch("--debug") or self.options.only("--log-level"))
            if self._program is None and _dbt_is_importable():
                self._dbt, self._mismatches = _own_dbt(verbose)
            elif program := self._program or shutil.which("dbt"):
                self._dbt = ExecutableDbt(program, verbose)
            else:
                raise RowcallError(
                    "dbt is not installed. Install it with your adapter, such as "
                    "`pip install 'dbt-core<1.12' dbt-duckdb`, or name a dbt program with --dbt."
                )
        return self._dbt

    def _turn_to_path(self, error: str) -> bool:
        """Where our own dbt lacks the project's adapter, the dbt on the PATH may have it."""
        program = shutil.which("dbt")
        if self._program or program is None or not re.search(NO_ADAPTER, error):
            return False
        if Path(program).parent == Path(sys.executable).parent:
            return False
        self._program, self._dbt = program, None
        return True

    def _quiet_options(self) -> list[str]:
        return [
            *self.options.only(*CONNECTION, "--threads", "--no-version-check"),
            f"--target-path={self._scratch_target()}",
            f"--log-path={self._scratch}",
            "--log-level-file=none",
        ]

    def _scratch_target(self) -> Path:
        parsed = "partial_parse.msgpack"
        if not (self._scratch / parsed).exists():
            with contextlib.suppress(OSError):  # Without it, dbt parses from the start.
                shutil.copyfile(self.options.target_path / parsed, self._scratch / parsed)
        return self._scratch


@contextlib.contextmanager
def open_session(options: DbtOptions, program: str | None = None) -> Iterator[Session]:
    with (
        _rare_garbage_collection(),
        tempfile.TemporaryDirectory(prefix="rowcall-") as scratch,
        contextlib.closing(Session(options, program, Path(scratch))) as session,
    ):
        yield session


@contextlib.contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """dbt makes millions of objects that stay alive, and Python's default walks them many times."""
    usual = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS, YOUNG_COLLECTIONS_TO_AN_OLDER, *usual[2:])
    try:
        yield
    finally:
        # Otherwise all that dbt made is walked at once. This files it as old, without a walk.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*usual)


def _dbt_is_importable() -> bool:
    return all(map(importlib.util.find_spec, ("dbt", "dbt.task")))


def _own_dbt(verbose: bool) -> tuple[Dbt, list[str]]:
    """The dbt beside Rowcall: as a program if it lacks some names, which come with it."""
    try:
        importlib.import_module("dbt.cli.main")
    except Exception as error:
        raise RowcallError(
            f"the dbt beside Rowcall does not start: {error}\nInstall dbt-core 1.10 to 1.12 again "
            "(Python 3.14 needs 1.12), or name another dbt program with --dbt."
        ) from error
    if lacking := mismatches(IN_PROCESS):
        program = shutil.which("dbt", path=sysconfig.get_path("scripts")) or "dbt"
        return ExecutableDbt(program, verbose), lacking
    from rowcall.dbt.in_process import InProcessDbt

    return InProcessDbt(verbose), []


def _explained(error: str) -> str:
    matches = ((re.search(cause, error, re.IGNORECASE), step) for cause, step in NEXT_STEPS.items())
    step = next(step.format(*found.groups()) for found, step in matches if found)
    return f"dbt could not run. {step}\n{textwrap.indent(error.strip(), '  ')}"

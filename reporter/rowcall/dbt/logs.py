"""A run, read from dbt's JSON log, however that was rotated, mixed or cut."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

import jq

from rowcall.dbt.artifacts import TESTING_COMMANDS, message_of, status_of
from rowcall.dbt.invocation import SINCE_NOTE
from rowcall.errors import RowcallError
from rowcall.project import Project
from rowcall.run import Remark, Result, Run

# Z022 names what failed. It misses warnings, skips, counts and all of a run that was cut short,
# and it cannot tell a failure from an error, so these other events are read as well.
EVENTS = r"""
(.data.node_info // {}) as $node
| .info.code as $code
| {invocation: .info.invocation_id, time: .info.ts, id: $node.unique_id,
   name: $node.node_name, file: .data.path} + (.data |
  if $code == "Z022" then {failed: true, ended: true}
  elif $code == "Z021" then {otherwise: "warn"}
  elif $code == "Z024" or $code == "Z046" then {message: .msg}
  elif $code == "Q007" then {status, failures: (.num_failures // 0), total: .num_models}
  elif $code == "Q018" then {status, command: "freshness"}
  elif $code == "Q034" then {status: "skipped"}
  elif $code == "Q025" then .run_result | {status, message}
  elif $code == "Q027" then {target: .target_name, total: .node_count}
  elif $code == "Q035" then {ended: true}
  elif $code == "Q039" then {command: (.command | split(" ") | last), seconds: .elapsed,
    unsuccessful: (.success == false)}
  elif $code == "Q041" or $code == "Q042" then {command: "show"}
  elif $code == "A002" then (.args.invocation_command // "") as $typed
    | {command: [$typed | scan(" (test|build|retry)(?: |$)")][0][0],
       sampled: (.args.empty == "True" or ($typed | test(" --sample")))}
  elif $code == "Z050" then {note: (.msg | select(. == $since_note) // null)}
  elif $code == "Z002" then {fatal: .exc}
  elif $code == "Z030" then {interrupted: .keyboard_interrupt}
  elif $code == "Z023" then {ended: true, errors: .stats.error, skips: .stats.skip,
    summed: .stats.total}
  elif $code == "A001" then {}
  else {status: $node.node_status} end)
| with_entries(select(.value != null and .value != ""))
"""
# Spares jq the nine lines in ten that it would drop.
WANTED = re.compile(
    rb'"code": ?"(A00[12]|Q0(07|1[25689]|2[57]|3[459]|4[12])|Z0(02|2[1-4]|[35]0|46))"'
)
BUILT = ("model.", "seed.", "snapshot.")
NODE_FACTS = ("id", "name", "file", "status", "otherwise", "failed", "failures", "message")
NUMBERS = (
    *("failures", "total", "summed", "errors", "skips", "seconds"),
    *("failed", "ended", "interrupted", "sampled", "unsuccessful"),
)
LONGEST_LINE = 32 * 2**20
INVOCATIONS_KEPT = 16
ROTATED_FILES = 5


@dataclass
class _Invocation:
    facts: dict[str, Any] = field(default_factory=dict)
    nodes: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def command(self) -> str | None:
        if any(node.startswith(("test.", "unit_test.")) for node in self.nodes):
            return (
                "show" if self.facts.get("command") in ("show", "compile", "generate") else "test"
            )
        command = self.facts.get("command")
        return "test" if command in TESTING_COMMANDS else command

    @property
    def may_be_partial(self) -> bool:
        """A console log leaves out dbt's arguments, so any build in it may have been --empty."""
        builds = any(node.startswith(BUILT) for node in self.nodes)
        saw_start = "target" in self.facts
        return bool(self.facts.get("sampled", builds) or "note" in self.facts or not saw_start)

    @property
    def only_built(self) -> bool:
        """As `dbt run` looks in a console log, which does not name the command."""
        passed = (status_of(key, it.get("status", "")) == "pass" for key, it in self.nodes.items())
        return self.command is None and all(passed) and _problem(self) is None


def parts_of(path: Path) -> list[Path]:
    """dbt rotates its log in mid-run. The oldest part comes first."""
    older = [path.parent / f"{path.name}.{n}" for n in range(ROTATED_FILES, 0, -1)]
    return [*filter(Path.is_file, older), path]


def lines_of_file(path: Path) -> Iterator[bytes]:
    for part in parts_of(path):
        try:
            with part.open("rb") as stream:
                yield from lines_of_stream(stream)
        except OSError as error:
            raise RowcallError(
                f"cannot read {part}: {error.strerror}. Give --log the path of dbt's JSON log."
            ) from error


def lines_of_stream(stream: BinaryIO) -> Iterator[bytes]:
    while line := stream.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise RowcallError(
                f"a line of the log is over {LONGEST_LINE // 2**20} MiB long. "
                "Give --log a log written with `dbt test --log-format json`."
            )
        yield line


def read_run(lines: Iterable[bytes], root: Path) -> Run:
    """The last test run in the log, with the freshness check just before or after it."""
    invocations, earlier_runs = _invocations(lines)
    candidates = [it for it in invocations if it.command in ("test", None)]
    candidates = [it for it in candidates if not it.only_built] or candidates
    candidates = candidates or [it for it in invocations if it.command == "freshness"]
    if not candidates:
        raise RowcallError(
            "the log holds no JSON events of a test run, in UTF-8. Run "
            "`dbt test --log-format json` first, or use `rowcall test`."
        )
    last = candidates[-1]
    if "fatal" in last.facts and not last.nodes:
        raise RowcallError(
            f"dbt could not run. Fix that, then run it again.\n{last.facts['fatal']}"
        )
    position = invocations.index(last)
    beside = [it for it in invocations[max(position - 1, 0) :] if it.command == "freshness"]
    nodes = last.nodes | (beside[-1].nodes if beside else {})
    results = tuple(_result(unique_id, node) for unique_id, node in nodes.items())
    remarks = [Remark("earlier_runs", {"count": earlier_runs})] if earlier_runs else []
    # The closing sum counts hooks too.
    missing = last.facts.get("total", last.facts.get("summed", 0)) - len(last.nodes)
    if missing > 0 and "ended" in last.facts:
        remarks.append(Remark("results_missing", {"count": missing}))
    return Run(
        project=Project(root.name, root),
        results=results,
        invocation_id=last.facts["invocation"],
        finished_at=last.facts.get("time"),
        seconds=last.facts.get("seconds"),
        target=last.facts.get("target"),
        connection={"--target": last.facts["target"]} if "target" in last.facts else {},
        skips=last.facts.get("skips", 0),
        sampled=last.may_be_partial,
        problem=next(filter(None, map(_problem, [last, *beside[-1:]])), None),
        remarks=tuple(remarks),
    )


def _invocations(lines: Iterable[bytes]) -> tuple[list[_Invocation], int]:
    kept: dict[str, _Invocation] = {}
    dropped_runs = 0
    for event in _events(lines):
        invocation = kept.setdefault(event["invocation"], _Invocation())
        about_node = {key: event.pop(key) for key in NODE_FACTS if key in event}
        invocation.facts.update(event)
        if "id" in about_node:
            invocation.nodes.setdefault(about_node["id"], {}).update(about_node)
        if len(kept) > INVOCATIONS_KEPT:
            last_run = next((k for k in reversed(kept) if kept[k].command == "test"), None)
            dropped_runs += kept.pop(next(k for k in kept if k != last_run)).command == "test"
    runs = dropped_runs + sum(it.command == "test" for it in kept.values())
    return list(kept.values()), max(runs - 1, 0)


def _events(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    program = jq.compile(EVENTS, args={"since_note": SINCE_NOTE})
    for line in filter(WANTED.search, lines):
        # A CI log puts a time before each line; a cut line is no JSON at all.
        with contextlib.suppress(ValueError, StopIteration):
            event = program.input_text(line[line.index(b"{") :].decode(errors="replace")).first()
            if _is_well_formed(event):
                yield event


def _is_well_formed(event: Mapping[str, Any]) -> bool:
    return "invocation" in event and all(
        isinstance(value, int | float if key in NUMBERS else str) for key, value in event.items()
    )


def _result(unique_id: str, node: Mapping[str, Any]) -> Result:
    message = message_of(node.get("message"))
    counted = re.match(r"Got (\d{1,40}) result", message or "")
    failed = "fail" if counted or "differs from" in (message or "") else "error"
    reported = node.get("status") or node.get("otherwise") or failed
    result = Result(
        unique_id,
        status_of(unique_id, reported),
        failures=int(counted[1]) if counted else node.get("failures"),
        message=message,
        name=node.get("name"),
        file=node.get("file"),
    )
    if node.get("failed") and result.status not in ("fail", "error"):
        return replace(result, status=status_of(unique_id, failed))
    return replace(result, failures=None) if result.status == "error" else result


def _problem(invocation: _Invocation) -> Remark | None:
    facts = invocation.facts
    if facts.get("interrupted") or "fatal" in facts:
        return Remark("interrupted")
    # dbt v2 and freshness checks write no summary, and Q039, which times a command, is debug only.
    all_in = len(invocation.nodes) >= facts.get("total", float("inf"))
    if not ("ended" in facts or "seconds" in facts or (all_in and invocation.command != "test")):
        return Remark("log_cut")
    # A baseline may excuse the failures that the log has, so none may be missing from it.
    statuses = [_result(*node).status for node in invocation.nodes.items()]
    at_least = max(facts.get("errors", 0), facts.get("unsuccessful", 0))
    if at_least > statuses.count("fail") + statuses.count("error"):
        return Remark("dbt_failed")
    return None

"""dbt as another program: its JSON log tells us how it does, and `dbt show` runs our queries."""

import contextlib
import datetime
import json
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from importlib import resources
from typing import Any

from rowcall.dbt.invocation import WATCHED, Invocation
from rowcall.dbt.metadata import described, parts_of
from rowcall.dbt.options import DbtOptions
from rowcall.dialects import dialect_for
from rowcall.errors import RowcallError
from rowcall.values import Value, exact
from rowcall.warehouse import Fields, Refusal, Rows, field_of

MARK = "rowcall-answer:"
# Linux allows 131,071 bytes in one argument, Windows 32,767 characters in a whole command.
BATCH_BYTES = 24_000 if sys.platform == "win32" else 120_000
SECONDS_TO_STOP = 5
LOG_OPTIONS = ("--log-format", "--log-level", "--log-format-file", "--log-level-file")
# How bytes come out on Postgres and on DuckDB, and the SQL that spells them.
BYTES_AS_TEXT = {
    r"<memory at 0x\w+>": "cast({0} as text)",
    r"b(['\"]).*\1": "if(typeof({0}) = 'BLOB', '\\x' || lower(hex({0})), cast({0} as text))",
}
READERS: Mapping[str, Callable[[str], Value]] = {
    "number": Decimal,
    "moment": lambda text: exact(datetime.datetime.fromisoformat(text)),
    "text": str,
}


class ExecutableDbt:
    def __init__(self, program: str, verbose: bool) -> None:
        self._program = program
        self._verbose = verbose

    def invoke(
        self,
        arguments: Sequence[str],
        invocation: Invocation,
        on_message: Callable[[str], None] | None = None,
    ) -> None:
        plain = b""
        with self._start(arguments) as process:
            try:
                for line in process.stdout or ():
                    if event := _event(line):
                        self._follow(event, invocation, on_message)
                    else:
                        plain = (plain + line)[-2000:]
            except KeyboardInterrupt:
                _stop(process)
                raise
        invocation.succeeded = process.returncode == 0
        if not invocation.succeeded and not invocation.has_results:
            invocation.error = invocation.error or "\n".join(invocation.v2_errors) or None
        if process.returncode not in (0, 1) or invocation.id is None:
            ending = f"{self._program} ended with code {process.returncode} and no results."
            invocation.error = invocation.error or plain.decode(errors="replace").strip() or ending

    def fetch(self, queries: Sequence[str], quiet_options: Sequence[str]) -> list[Rows | Refusal]:
        answers = self._rows(queries, quiet_options)
        return [
            self._with_bytes(query, answer, quiet_options)
            for query, answer in zip(queries, answers, strict=True)
        ]

    def columns(
        self, relations: Sequence[str], quiet_options: Sequence[str]
    ) -> list[Fields | None]:
        asked = ["\n".join(parts_of(relation) or ()) for relation in relations]
        dialect, found = dialect_for(""), {}
        answers = self._ask("columns.jinja", asked, quiet_options)
        for relation, answer in zip(relations, answers, strict=True):
            if not isinstance(answer, Refusal):
                dialect = dialect_for(answer["adapter"])
                found[relation] = tuple(
                    field_of(name, spelled, dialect) for name, spelled in answer["columns"]
                )
        # The adapter knows nothing of DuckDB's files or of Postgres's materialized views.
        if dialect.describe and (unknown := [name for name in relations if not found.get(name)]):
            fetch = partial(self._rows, quiet_options=quiet_options)
            again = described(unknown, dialect, fetch, lambda name: not parts_of(name))
            found |= {name: fields or () for name, fields in zip(unknown, again, strict=True)}
        return [found.get(relation) or None for relation in relations]

    def close(self) -> None:
        """Each call has closed its own connections."""

    def _start(self, arguments: Sequence[str]) -> "subprocess.Popen[bytes]":
        given = DbtOptions(tuple(arguments))
        # The console's format and level carry over to dbt.log unless that has its own.
        file_format = given.value("--log-format-file") or given.value("--log-format") or "default"
        file_level = given.value("--log-level-file") or given.value("--log-level") or "debug"
        # dbt v2 refuses an option that is given twice, and has no level or format of these names.
        file_format = "default" if file_format == "debug" else file_format
        file_level = "error" if file_level == "none" else file_level
        arguments = given.without(*LOG_OPTIONS)
        logging = ["--log-format=json", "--log-level=info", "--no-quiet"]
        logging += [f"--log-format-file={file_format}", f"--log-level-file={file_level}"]
        try:
            return subprocess.Popen(
                [self._program, *arguments, *logging],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        except OSError as error:
            raise RowcallError(
                f"cannot run {self._program}: {error.strerror}. Give --dbt the path of a dbt."
            ) from error

    def _follow(
        self,
        event: Mapping[str, Any],
        invocation: Invocation,
        on_message: Callable[[str], None] | None,
    ) -> None:
        info = event["info"]
        if info.get("code") in WATCHED:
            invocation.see(info["code"], info.get("invocation_id"), lambda: event.get("data") or {})
        elif not re.fullmatch(r"[A-Z]\d+", info.get("code") or ""):
            invocation.see_v2(info.get("level"), info.get("msg") or "", event.get("data") or {})
        if on_message:
            on_message(info.get("msg") or "")
        elif self._verbose:
            print(info.get("msg"), file=sys.stderr)

    def _rows(self, queries: Sequence[str], quiet_options: Sequence[str]) -> list[Rows | Refusal]:
        answers = self._ask("rows.jinja", queries, quiet_options)
        return [answer if isinstance(answer, Refusal) else _rows(answer) for answer in answers]

    def _ask(self, file: str, queries: Sequence[str], quiet_options: Sequence[str]) -> list[Any]:
        """All in one call; Jinja cannot catch an error, so each `Refusal` costs one more."""
        script = resources.files(__package__).joinpath(file).read_text("utf-8")
        answers: list[Any] = []
        while len(answers) < len(queries):
            answers += self._show(script, _batch(queries[len(answers) :]), quiet_options)
        return answers

    def _show(self, script: str, queries: Sequence[str], quiet_options: Sequence[str]) -> list[Any]:
        listed = ", ".join(map(_jinja_string, queries))
        inline = f"{{% set mark, queries = '{MARK}', [{listed}] %}}{script}"
        marked: list[str] = []
        invocation = Invocation()
        self.invoke(
            ["show", "--inline", inline, "--no-write-json", "--no-populate-cache", *quiet_options],
            invocation,
            lambda text: marked.append(text[len(MARK) :]) if text.startswith(MARK) else None,
        )
        answers = [json.loads(text) for text in marked[1:]]
        refusal = Refusal(
            invocation.error or "\n".join(invocation.v2_errors) or "dbt show returned nothing"
        )
        if not marked:  # Not even the connection worked.
            return [refusal] * len(queries)
        return answers if len(answers) == len(queries) else [*answers, refusal]

    def _with_bytes(
        self, query: str, answer: Rows | Refusal, quiet_options: Sequence[str]
    ) -> Rows | Refusal:
        """dbt turns bytes into Python's description of them, so they are asked for as text."""
        if isinstance(answer, Refusal):
            return answer
        names = ['"' + name.replace('"', '""') + '"' for name in answer.columns]
        listed = list(names)
        for position, column in enumerate(zip(*answer.rows, strict=True)):
            first = next((cell for cell in column if cell is not None), None)
            for description, as_text in BYTES_AS_TEXT.items():
                if isinstance(first, str) and re.fullmatch(description, first):
                    listed[position] = f"{as_text} as {{0}}".format(names[position])
        if listed == names:
            return answer
        again = f"select {', '.join(listed)} from (\n{query}\n) as rowcall_bytes"
        repeated = self._rows([again], quiet_options)[0]
        return repeated if isinstance(repeated, Rows) else answer


def _event(line: bytes) -> Mapping[str, Any] | None:
    with contextlib.suppress(ValueError):
        event = json.loads(line)
        if isinstance(event, dict) and isinstance(event.get("info"), dict):
            return event
    return None


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.send_signal(signal.SIGINT)  # On this signal dbt cancels its queries.
    try:
        process.communicate(timeout=SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        process.kill()


def _batch(queries: Sequence[str]) -> Sequence[str]:
    size = 0
    for count, query in enumerate(queries):
        size += len(_jinja_string(query).encode())
        if size > BATCH_BYTES and count:
            return queries[:count]
    return queries


def _jinja_string(text: str) -> str:
    """With braces escaped, nothing in the SQL can be taken for a tag."""
    return "'" + re.sub(r"""[\\'"{}\x00-\x1f]""", lambda m: f"\\u{ord(m[0]):04x}", text) + "'"


def _rows(answer: Mapping[str, Any]) -> Rows:
    columns = (_values(kind, cells) for kind, cells in answer["columns"])
    return Rows(tuple(answer["names"]), tuple(zip(*columns, strict=True)))


def _values(kind: str, cells: Sequence[Any]) -> Sequence[Value]:
    if kind == "plain":
        return list(map(exact, cells))
    return [None if cell.lower() == "none" else READERS[kind](cell) for cell in cells]

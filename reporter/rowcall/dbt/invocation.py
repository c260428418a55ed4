"""What one call of dbt reveals while it runs, whichever way it was started."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rowcall.scans.request import Outcome, Sharing

Progress = Callable[[int, int | None], None]
"""Is told how many nodes have finished, and of how many."""

NODE_ENDED = frozenset({"Q007", "Q012", "Q015", "Q016", "Q018", "Q019", "Q034"})
STARTED, CONCURRENCY, NO_MATCH, NODE_ERROR, FATAL = "A001", "Q027", "M030", "Z024", "Z002"
PRINTED = "Z052"
SINCE_NOTE = "Rowcall's --since limits these tests to recent rows."
"""Goes into dbt's log, where a later report would otherwise take their passes for fixes."""
WATCHED = NODE_ENDED | {PRINTED, STARTED, CONCURRENCY, NO_MATCH, NODE_ERROR, FATAL}


@dataclass
class Invocation:
    progress: Progress | None = None
    sharing: Sharing | None = None
    outcome: Outcome = field(default_factory=Outcome)
    id: str | None = None
    target: str | None = None
    error: str | None = None
    succeeded: bool = False
    log_failed: bool = False
    unmatched: list[str] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)
    node_errors: dict[str, str] = field(default_factory=dict)
    v2_errors: list[str] = field(default_factory=list)
    _finished: int = 0
    _total: int | None = None

    @property
    def has_results(self) -> bool:
        return self._finished > 0

    def see_v2(self, level: str | None, message: str, data: Mapping[str, Any]) -> None:
        """dbt v2 gives its errors and warnings none of dbt-core's event codes."""
        if level == "error":
            self.v2_errors.append(message.removeprefix("[error]").lstrip(": "))
            if node := data.get("node_info", {}).get("unique_id"):
                self.node_errors[node] = self.v2_errors[-1]
        elif found := re.search(r"selection criterion '(?:fqn:)?(.*)' does not match", message):
            self.unmatched.append(found[1])

    def see(self, code: str, invocation_id: str, data: Callable[[], Mapping[str, Any]]) -> None:
        """Takes one of the `WATCHED` events. Its data is decoded only where it is needed."""
        self.id = invocation_id
        if code in NODE_ENDED:
            self._finished += 1
        elif code == CONCURRENCY:
            self.target, self._total = data().get("target_name"), data().get("node_count")
        elif code == NO_MATCH:
            self.unmatched.append(data()["spec_raw"])
        elif code == NODE_ERROR and (node := data().get("node_info", {}).get("unique_id")):
            self.node_errors[node] = data()["msg"]
        elif code == PRINTED:
            self.printed.append(data().get("msg", ""))
        elif code == FATAL:
            self.error = data().get("exc")
        if self.progress:
            self.progress(self._finished, self._total)

"""`--jq`: the JSON report through a filter."""

import json
import re
from collections.abc import Callable, Iterable, Iterator

import jq

from rowcall.errors import RowcallError
from rowcall.render import json_report
from rowcall.reporting.model import Report

EXACT_IN_JQ = 2**53
MOST_RESULTS, MOST_CHARACTERS = 2_000_000, 250_000_000


def filter_with(program: str) -> Callable[[Report], str]:
    """Compiles at once, so that a wrong filter is refused before the tests are run."""
    try:
        compiled = jq.compile(program)
    except ValueError as error:
        raise RowcallError(
            f"the --jq filter does not compile. Fix it and try again.\n{error}"
        ) from error

    def apply(report: Report) -> str:
        # jq would round a large integer, so it gets the digits as text.
        data = json.loads(
            json_report.render(report),
            parse_int=lambda digits: int(digits) if abs(int(digits)) <= EXACT_IN_JQ else digits,
        )
        try:
            return "".join(_lines(compiled.input_value(data)))
        except ValueError as error:
            raise RowcallError(f"the --jq filter failed: {error}") from error

    return apply


def _lines(results: Iterable[object]) -> Iterator[str]:
    characters = 0
    for count, result in enumerate(results, 1):
        line = _inert(json.dumps(result, ensure_ascii=False)) + "\n"
        characters += len(line)
        if count > MOST_RESULTS or characters > MOST_CHARACTERS:
            raise RowcallError(
                f"the --jq filter gives over {MOST_RESULTS:,} results or {MOST_CHARACTERS:,} "
                "characters. Narrow it, or write --out report.json and filter that."
            )
        yield line


def _inert(text: str) -> str:
    """The same JSON, with nothing in it that a terminal or a CI runner would act on."""
    acting = r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)"
    return re.sub(acting, lambda found: f"\\u{ord(found[0]):04x}", text)

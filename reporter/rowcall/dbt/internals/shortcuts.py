"""Quicker ways to the same result, for steps that dbt takes hundreds of times.

Each patches dbt, so it stays only while it saves 3% of the Wide benchmark.
"""

import contextlib
import functools
import os
import re
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from dbt.clients.jinja import get_template
from dbt_common.exceptions import env_secrets
from google.protobuf.json_format import ParseDict
from mashumaro.jsonschema.schema import _default

# dbt appends the settings to a generic test's call. Once parsed, they render as nothing.
SETTINGS = re.compile(r"(?<=\(\*\*_dbt_generic_test_kwargs\) }})\{\{ config\(.*\) }}\Z", re.DOTALL)


@contextlib.contextmanager
def shortcuts() -> Iterator[None]:
    secrets = _secrets_finder()
    with (
        patch("dbt.clients.jinja.get_template", _with_cache()),
        patch("dbt_common.events.base_types.ParseDict", _event_message),
        patch("mashumaro.jsonschema.schema._default", _schema_default),
        patch("dbt_common.events.functions.env_secrets", secrets),
        patch("dbt_common.exceptions.base.env_secrets", secrets),
    ):
        yield


def _with_cache() -> Any:
    """Thousands of tests have the same few lines of Jinja, and dbt compiles them for each."""

    @functools.lru_cache(maxsize=4096)
    def compiled(source: str, native: bool) -> Any:
        return get_template(source, {}, None, native=native)

    def cached(
        string: Any,
        ctx: Any,
        node: Any = None,
        capture_macros: bool = False,
        native: bool = False,
    ) -> Any:
        with contextlib.suppress(Exception):  # dbt's own call words the error, with the node.
            if getattr(node, "test_metadata", None) and ctx.get("execute") and not capture_macros:
                return compiled(SETTINGS.sub("", string), native)
        return get_template(string, ctx, node, capture_macros=capture_macros, native=native)

    return cached


def _event_message(fields: dict[str, Any], empty: Any) -> Any:
    """A message's constructor is in C, where `ParseDict` is in Python and also converts types."""
    try:
        if "info" not in fields:
            return type(empty)(**fields)
        envelope = type(empty)(info=fields["info"] | {"ts": None})
        envelope.info.ts.GetCurrentTime()
    except Exception:  # Such as a value whose type needs converting.
        return ParseDict(fields, empty)
    return envelope


def _schema_default(f_type: Any, f_value: Any, config_cls: Any) -> Any:
    """For dbt's JSON schemas, a class is generated to serialise each default, even a plain one."""
    is_plain = f_value is None or type(f_value) in (bool, int, str)
    return f_value if is_plain else _default(f_type, f_value, config_cls)


def _secrets_finder() -> Any:
    """dbt searches the whole environment for secrets at each line and error that it words."""
    among = functools.cache(lambda _variables: env_secrets())
    return lambda: among(len(os.environ))

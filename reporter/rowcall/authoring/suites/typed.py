"""The value that was meant by KEY=VALUE on the command line."""

import contextlib
import json
from typing import Any

import yaml

from rowcall import yaml_text
from rowcall.errors import RowcallError


def typed_value(key: str, text: str) -> Any:
    """A list, a mapping or a plain literal is YAML. Anything else is text, as it was typed."""
    if key in ("regex", "like_pattern", "strftime_format") and text != "null":
        return text
    if text[:1] in "[{" and text[:2] not in ("", "{{", "{%"):
        try:
            return _literals(yaml_text.compose(text))
        except (yaml.YAMLError, RecursionError) as error:
            raise RowcallError(f"`{key}` is not a list such as [a, b]: {text}") from error
    return _literal(text)


def _literals(node: Any) -> Any:
    if isinstance(node, yaml.MappingNode):
        return {key.value: _literals(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return list(map(_literals, node.value))
    return node.value if node.style else _literal(node.value)


def _literal(text: str) -> Any:
    """As in JSON, so that the codes `NO` and `007` are not taken for false and 7."""
    with contextlib.suppress(ValueError):
        value = json.loads(text.lower() if text in ("True", "False", "NULL") else text)
        if not isinstance(value, str) and text not in ("NaN", "Infinity", "-Infinity"):
            return value
    return text

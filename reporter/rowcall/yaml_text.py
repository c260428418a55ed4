"""Reading YAML at the speed of libyaml, within limits that libyaml lacks."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import yaml

LARGEST_BYTES = 2**26
DEEPEST = 100
MOST_VALUES = 2_000_000

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(text: str | bytes) -> Any:
    return yaml.load(_within_limits(text), _Loader)


def compose(text: str | bytes) -> yaml.Node | None:
    """The tree of nodes, which know their lines."""
    node: yaml.Node | None = yaml.compose(_within_limits(text), _Loader)
    return node


def events(text: str | bytes) -> Iterator[yaml.Event]:
    """What the parser sees, in order. Marks count characters; limits write every alias out."""
    if len(text) > LARGEST_BYTES:
        raise yaml.YAMLError(f"it is over {LARGEST_BYTES >> 20} MiB")
    values = 0
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            sizes.pop(event.anchor, None)
            opened.append((event.anchor, values))
            values += 1
            if len(opened) > DEEPEST:
                raise yaml.YAMLError(f"it is nested more than {DEEPEST} levels deep")
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                raise yaml.YAMLError(f"*{event.anchor} names no anchor that is complete before it")
            values += sizes[event.anchor]
        if values > MOST_VALUES:
            raise yaml.YAMLError(f"it holds more than {MOST_VALUES:,} values")
        yield event


def _within_limits(text: str | bytes) -> str | bytes:
    """Deep nesting would overflow libyaml's stack, and end the process without a word."""
    deque(events(text), maxlen=0)
    return text

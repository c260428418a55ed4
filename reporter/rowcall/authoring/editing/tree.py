"""Where each value stands in a YAML text. Unlike in PyYAML's tree, an alias has its own place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from rowcall import yaml_text

MERGE = "<<"
BLANK = re.compile(r"(?:\s|#[^\n]*)*")

Step = str | int
Route = tuple[Step, ...]


@dataclass(eq=False, slots=True)
class Node:
    kind: str
    """scalar, list, mapping or alias."""
    start: int
    end: int
    body: int
    """Where the content starts, after any anchor; a block list's first dash."""
    style: str = ""
    """A scalar's quote or indicator, or `flow` for a collection in brackets."""
    value: str = ""
    anchor: str = ""
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    """A mapping's keys and values take turns."""
    target: "Node | None" = None
    aliases: list["Node"] = field(default_factory=list)

    @property
    def in_flow(self) -> bool:
        return self.parent is not None and self.parent.style == "flow"

    def entries(self) -> list[tuple["Node", "Node"]]:
        """Keys with their values. A list's item is its own key."""
        if self.kind == "mapping":
            return list(zip(self.children[::2], self.children[1::2], strict=True))
        return [(item, item) for item in self.children]

    def place_of(self, step: Step) -> int | None:
        """Of two equal keys the last counts, as it does for dbt."""
        if self.kind == "list":
            return int(step)
        keys = reversed(list(enumerate(self.children[::2])))
        return next((place for place, key in keys if key.value == str(step)), None)

    def child(self, place: int) -> "Node":
        return self.children[place if self.kind == "list" else 2 * place + 1]

    def holder_of(self, step: Step) -> "Node | None":
        """This collection, or the mapping from which it merges the key."""
        if self.place_of(step) is not None:
            return self
        place = self.place_of(MERGE)
        if place is None:
            return None
        merged = self.child(place)
        sources = merged.children if merged.kind == "list" else [merged]
        return next(filter(None, ((it.target or it).holder_of(step) for it in sources)), None)

    def route(self) -> Route:
        if self.parent is None:
            return ()
        place = self.parent.children.index(self)
        step = place if self.parent.kind == "list" else self.parent.children[place & ~1].value
        return (*self.parent.route(), step)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def tree_of(text: str) -> Node | None:
    root, anchors, opened = None, dict[str, Node](), list[Node]()
    for event in yaml_text.events(text):
        if isinstance(event, yaml.CollectionEndEvent):
            node, end = opened.pop(), event.end_mark.index  # type: ignore[union-attr]
            node.end = end if node.style == "flow" else node.children[-1].end
        elif isinstance(event, yaml.NodeEvent):
            node = _node(event, text, anchors)
            if opened:
                node.parent = opened[-1]
                opened[-1].children.append(node)
            root = root or node
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append(node)
    return root


def _node(event: Any, text: str, anchors: dict[str, Node]) -> Node:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, yaml.AliasEvent):
        target = anchors[event.anchor or ""]
        node = Node("alias", start, end, start, value=target.value, target=target)
        target.aliases.append(node)
        return node
    if isinstance(event, yaml.ScalarEvent):
        body = start + len(re.match(r"(?:[&!]\S*\s+)*", text[start:end])[0])  # type: ignore[index]
        if event.style in ("|", ">"):  # Its mark lies past the blank lines that follow.
            keeps_them = "+" in text[body : body + 3]
            written = text[start:end]
            end = start + len(written.removesuffix("\n") if keeps_them else written.rstrip())
        node = Node("scalar", start, end, body, event.style or "", event.value)
    else:
        kind = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
        # The mark is past a bracket, and past the dash of a list that is not indented.
        passed = event.flow_style or (kind == "list" and text[end] != "-")
        node = Node(kind, start, end, end - passed, "flow" if event.flow_style else "")
    if event.anchor:
        node.anchor, anchors[event.anchor] = event.anchor, node
    return node


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def next_line(text: str, position: int) -> int:
    return text.index("\n", position) + 1


def column(text: str, position: int) -> int:
    return position - line_start(text, position)


def next_token(text: str, position: int) -> int:
    """Past white space and comments."""
    return BLANK.match(text, position).end()  # type: ignore[union-attr]

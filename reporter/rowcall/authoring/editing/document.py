"""A YAML file whose every edit is checked: the new text must read as the data that was meant."""

import bisect
import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property, reduce
from typing import Any

import yaml

from rowcall import yaml_text
from rowcall.authoring.editing.edits import Append, Drop, Edit, Nest, Put, Rename, outcome, value_at
from rowcall.authoring.editing.spelling import Layout
from rowcall.authoring.editing.splices import Splice, Splicer, spliced
from rowcall.authoring.editing.tree import MERGE, Node, Route, tree_of
from rowcall.errors import RowcallError

BOM = "\ufeff"


class Document:
    def __init__(self, text: str, origin: str) -> None:
        self.text, self.origin = text, origin
        self._newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
        # Edits work on whole lines with no byte order mark. Both are put back afterwards.
        self._lent = "" if text.endswith("\n") else self._newline
        self._body = text.removeprefix(BOM) + self._lent
        try:
            self._root = tree_of(self._body)
            data = yaml_text.load(self._body)
        except (yaml.YAMLError, ValueError) as error:
            raise RowcallError(
                f"{origin} is not valid YAML. Fix it and try again.\n{error}"
            ) from error
        if not isinstance(data, dict | None):
            raise RowcallError(f"{origin} must be a YAML mapping, such as `name: value`.")
        self.data: dict[str, Any] = data or {}
        self._names: dict[tuple[Route, str], Mapping[str, Route]] = {}

    def at(self, route: Route) -> Any:
        return value_at(self.data, route)

    def items(self, listed: Route) -> list[Route]:
        found = self.at(listed)
        return [(*listed, place) for place in range(len(found) if isinstance(found, list) else 0)]

    def named(self, listed: Route, name: str, key: str = "name") -> Route | None:
        """The first item of the list that has this name."""
        if (listed, key) not in self._names:
            routes = reversed(self.items(listed))
            self._names[listed, key] = {str(self.at((*it, key))): it for it in routes}
        return self._names[listed, key].get(name)

    def line_of(self, route: Route) -> int:
        return bisect.bisect_left(self._line_ends, self._find(route).start) + 1

    def is_shared(self, route: Route) -> bool:
        """Whether an anchor or an alias gives this value to another place too."""
        return next(self._ties(route, within=False), None) is not None

    def edited(self, edits: Sequence[Edit]) -> "Document":
        """Every route refers to the document as it is now.

        An edit changes the one place that it names, so an alias in its way is written out.
        """
        return self._untied(edits)._checked(edits, outcome(self.data, edits)) if edits else self

    def edited_at_anchors(self, edits: Sequence[Edit]) -> "Document":
        """As `edited`, but the same edit of every place that shares a value is made only once."""
        if not edits:
            return self
        meant = outcome(self.data, edits)
        if done := self._attempt(edits, meant):
            return done
        # Each anchor has a turn of its own, so that one that must be written out spoils no other.
        turns: defaultdict[int | None, list[Edit]] = defaultdict(list)
        for edit in edits:
            turns[self._shared_text(edit)].append(edit)
        if len(turns) > 1:
            return reduce(Document.edited_at_anchors, turns.values(), self)
        edited = {it.route[:depth] for it in edits for depth in range(len(it.route) + 1)}
        return self._untied(edits, edited)._attempt(edits, meant) or self.edited(edits)

    def _shared_text(self, edit: Edit) -> int | None:
        """Where the text that it changes starts, if several routes lead to that."""
        is_whole = isinstance(edit, Put) and self.at(edit.route) is not None
        route = edit.route if is_whole or isinstance(edit, Nest) else edit.route[:-1]
        node = self._find(route)
        return (node.target or node).start if self.is_shared(route) else None

    def _checked(self, edits: Sequence[Edit], meant: Any) -> "Document":
        if done := self._attempt(edits, meant):
            return done
        steps = map(set, zip(*(it.route for it in edits), strict=False))
        common = itertools.takewhile(lambda alike: len(alike) == 1, steps)
        place = ".".join(str(step) for [step] in common)
        raise RowcallError(
            f"cannot edit {self.origin}{place and f' near `{place}`'} without changing something "
            "else, so it is as it was. Write that part as plain block YAML, and try again."
        )

    def _attempt(self, edits: Sequence[Edit], meant: Any) -> "Document | None":
        if self._root is None or self._root.kind == "scalar":  # Only comments, so far.
            lines = "".join(line + self._newline for line in Layout().lines(meant))
            text = (self._body if self._body.strip() else "") + lines
        else:
            try:
                text = spliced(self._body, self._splices(edits)).removesuffix(self._lent)
            except LookupError:  # The key comes from a merge, and is not here to be moved.
                return None
        return self._reading_as(text, meant)

    def _reading_as(self, body: str, meant: Any) -> "Document | None":
        with contextlib.suppress(RowcallError):
            done = Document(BOM * self.text.startswith(BOM) + body, self.origin)
            if done.data == meant:
                return done
        return None

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self._body)]

    @cached_property
    def _splicer(self) -> Splicer:
        return Splicer(self._body, Layout.of(self._root, self._body), self._newline)

    def _splices(self, edits: Sequence[Edit]) -> Iterator[Splice]:
        splicer = self._splicer
        dropped: defaultdict[Node, set[int]] = defaultdict(set)
        added: dict[Node, Any] = {}
        found: list[tuple[Node, list[Splice]]] = []
        for edit in edits:
            node = self._find(edit.route if isinstance(edit, Append | Nest) else edit.route[:-1])
            node = node.target or node
            if isinstance(edit, Append):
                added[node] = [*added.get(node, ()), *edit.items]
            elif isinstance(edit, Nest):
                places = sorted(_place(node, key) for key in edit.keys)
                found.append((node, list(splicer.nest(node, places, edit.under))))
            elif isinstance(edit, Drop):
                dropped[node].add(_place(node, edit.route[-1]))
            elif isinstance(edit, Rename):
                key = node.children[2 * _place(node, edit.route[-1])]
                found.append((key, list(splicer.rename(key, edit.key))))
            elif node.place_of(edit.route[-1]) is None:
                added.setdefault(node, {})[edit.route[-1]] = edit.value
            else:
                old = node.child(_place(node, edit.route[-1]))
                found.append((old, list(splicer.replace(old, edit.value))))
        for node in {**dropped, **added}:
            new = added.get(node, {} if node.kind == "mapping" else [])
            found.append((node, list(splicer.change_members(node, dropped[node], new))))
        # Where a list and the list around it both end, the inner one's new lines come first.
        for _, splices in sorted(found, key=lambda it: -_depth(it[0])):
            yield from splices

    def _find(self, route: Route) -> Node:
        node = self._root
        for step in route:
            node = node and (node.target or node).holder_of(step)
            node = node and node.child(_place(node, step))
        if node is None:
            raise LookupError(route)
        return node

    def _untied(self, edits: Sequence[Edit], spared: Set[Route] = frozenset()) -> "Document":
        """The same data, with the aliases written out that would carry the edits elsewhere."""
        document = self
        while True:
            ties = {
                tie.route(): None
                for edit in edits
                for tie in document._ties(
                    edit.route[:-1] if isinstance(edit, Rename) else edit.route,
                    within=isinstance(edit, Put | Drop),
                    merges=isinstance(edit, Nest | Rename),
                )
            }
            routes = [route for route in ties if route not in spared]
            if not routes:
                return document
            steps = [step for route in routes for step in document._written_out(route)]
            document = document._checked(list({it.route: it for it in steps}.values()), self.data)

    def _ties(self, route: Route, within: bool, merges: bool = False) -> Iterator[Node]:
        """The aliases through which the route leads, or that repeat a part of it."""
        node = self._root
        for step in route:
            if node is None or node.kind in ("scalar", "alias"):
                break
            yield from node.aliases
            place = node.place_of(step)
            if place is None and node.holder_of(step):
                yield node.child(_place(node, MERGE))
            node = None if place is None else node.child(place)
        else:
            if node is not None and within:  # Whatever replaces an alias changes nothing else.
                yield from (alias for inner in node.walk() for alias in inner.aliases)
                return
        if node is not None:
            yield from [node] if node.kind == "alias" else node.aliases
            if merges and node.kind == "mapping" and node.place_of(MERGE) is not None:
                yield node.child(_place(node, MERGE))

    def _written_out(self, route: Route) -> list[Edit]:
        if MERGE not in route:
            return [Put(route, self.at(route))]
        route = route[: route.index(MERGE)]
        node, data = self._find(route), self.at(route)
        merged = [Put((*route, key), data[key]) for key in data if node.place_of(key) is None]
        return [Drop((*route, MERGE)), *merged]


def _place(node: Node, step: str | int) -> int:
    place = node.place_of(step)
    if place is None:
        raise LookupError(step)
    return place


def _depth(node: Node) -> int:
    return 0 if node.parent is None else 1 + _depth(node.parent)

"""The line on which a test or a source is declared. The manifest has only the file."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

import yaml

from rowcall import yaml_text
from rowcall.files import read_within
from rowcall.project import Project, Table, Test


class Positions:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._files: dict[str, yaml.Node | None] = {}

    def of(self, node: Test | Table) -> tuple[str | None, int | None]:
        """The file, from the project's root, and the line."""
        if node.file is None:
            return None, None
        file = Path(node.file).as_posix()
        if node.package not in ("", self._project.name):
            file = f"dbt_packages/{node.package}/{file}"
        if not file.lower().endswith((".yml", ".yaml")):
            return file, 1
        found = self._declaration(node, self._parsed(file))
        return file, found.start_mark.line + 1 if found else None

    def _declaration(self, node: Test | Table, file: yaml.Node | None) -> yaml.Node | None:
        if isinstance(node, Table):
            return _table_entry(file, node)
        if node.kind == "unit":
            return _named(file, "unit_tests", node.name)
        table = self._project.tables.get(node.table or "")
        entry = _table_entry(file, table) if table else None
        versions = [
            it for it in _items(entry, "versions") if table and _text(it, "v") == table.version
        ]
        holders = [*versions, entry]
        holders = [_named(it, "columns", node.column) for it in holders] + holders
        candidates = [
            declared
            for holder in holders
            for declared in (*_items(holder, "data_tests"), *_items(holder, "tests"))
            if any(word.rpartition(".")[2] == node.generic for word in _words(declared))
        ]
        wanted = {node.name, node.where or "", *_plain_words(dict(node.arguments))}
        # Of several tests of one kind, the one that spells most of its arguments and least else.
        return max(candidates, key=lambda it: _likeness(set(_words(it)), wanted), default=entry)

    def _parsed(self, file: str) -> yaml.Node | None:
        if file not in self._files:
            self._files[file] = None
            with contextlib.suppress(OSError, ValueError, yaml.YAMLError):
                content = read_within(self._project.root / file, yaml_text.LARGEST_BYTES)
                self._files[file] = yaml_text.compose(content)
        return self._files[file]


def _likeness(spelled: set[str], wanted: set[str]) -> tuple[int, int]:
    return len(spelled & wanted), -len(spelled - wanted)


def _table_entry(file: yaml.Node | None, table: Table) -> yaml.Node | None:
    if table.kind == "source":
        source, _, name = table.name.partition(".")
        return _named(_named(file, "sources", source), "tables", name)
    name = table.name.removesuffix(f".v{table.version}")
    # dbt only warns of a seed or a snapshot that is described under `models:`.
    return _named(file, f"{table.kind}s", name) or _named(file, "models", name)


def _named(parent: yaml.Node | None, key: str, name: str | None) -> yaml.Node | None:
    return _by_name(parent, key).get(name) if name else None


@lru_cache(maxsize=64)  # Each of a wide table's tests looks through all of its columns.
def _by_name(parent: yaml.Node | None, key: str) -> dict[str | None, yaml.Node]:
    return {_text(it, "name"): it for it in reversed(_items(parent, key))}


def _field(parent: yaml.Node | None, key: str) -> yaml.Node | None:
    pairs = parent.value if isinstance(parent, yaml.MappingNode) else ()
    return next((value for name, value in pairs if name.value == key), None)


def _items(parent: yaml.Node | None, key: str) -> list[yaml.Node]:
    listed = _field(parent, key)
    return listed.value if isinstance(listed, yaml.SequenceNode) else []


def _text(parent: yaml.Node, key: str) -> str | None:
    value = _field(parent, key)
    return value.value if isinstance(value, yaml.ScalarNode) else None


def _words(node: yaml.Node) -> Iterator[str]:
    queue = [node]
    for inner in queue:  # A chain of aliases can be deeper than Python's stack.
        if isinstance(inner, yaml.ScalarNode):
            yield inner.value
        else:
            queue += chain(*inner.value) if isinstance(inner, yaml.MappingNode) else inner.value


def _plain_words(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _plain_words(inner)
    else:
        yield str(value)

"""The files that a command means to change: shown as a diff, or written all or not at all."""

import contextlib
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from rowcall.authoring.editing.diff import unified
from rowcall.authoring.editing.document import Document
from rowcall.authoring.editing.edits import Edit
from rowcall.errors import RowcallError
from rowcall.files import no_folders_left, write_atomically


class Changes:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._before: dict[Path, bytes | None] = {}
        self._after: dict[Path, bytes | None] = {}
        self._documents: dict[Path, Document] = {}
        self._waiting: dict[Path, dict[Hashable, Sequence[Edit]]] = {}

    def read(self, path: Path) -> bytes | None:
        """The file as it will be; None where there is none."""
        self._settle(path)
        if path not in self._before:
            self._before[path] = self._after[path] = self._on_disk(path)
        return self._after[path]

    def put(self, path: Path, content: bytes | None) -> None:
        self.read(path)
        self._after[path] = content
        self._documents.pop(path, None)

    def document(self, path: Path, part: Hashable = None) -> Document:
        """With a `part`, only that part is sure to be up to date."""
        if part is None or part in self._waiting.get(path, ()):
            self._settle(path)
        if path not in self._documents:
            try:
                self._documents[path] = Document((self.read(path) or b"").decode(), self.name(path))
            except UnicodeDecodeError as error:
                raise RowcallError(
                    f"{self.name(path)} is not UTF-8, which dbt needs. Save it as UTF-8."
                ) from error
        return self._documents[path]

    def keep(self, path: Path, document: Document) -> None:
        self.put(path, document.text.encode())
        self._documents[path] = document

    def edit(self, path: Path, part: Hashable, edits: Sequence[Edit]) -> None:
        """Edits a part, such as one table's entry, as `document` last gave it.

        Each round of edits reads the whole file back, so those of different parts wait for one.
        """
        if edits:
            self._waiting.setdefault(path, {})[part] = edits

    @property
    def paths(self) -> list[Path]:
        return [path for path, before in self._before.items() if self.read(path) != before]

    def name(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def diff(self) -> Iterator[str]:
        for path in self.paths:
            old, new = ((it[path] or b"").decode() for it in (self._before, self._after))
            yield from unified(self.name(path), old, new)

    def write(self) -> None:
        for path in self.paths:
            if self._on_disk(path) != self._before[path]:
                raise RowcallError(
                    f"{self.name(path)} changed while Rowcall was working, so nothing was "
                    "written. Run the command again."
                )
        with no_folders_left(self.paths):
            try:
                for path in self.paths:
                    _store(path, self._after[path])
            except BaseException:
                self.undo()
                raise

    def undo(self) -> None:
        for path in reversed(self.paths):  # On a full disk, each finds the room that it had.
            with contextlib.suppress(RowcallError):
                if self._on_disk(path) == self._after[path]:
                    _store(path, self._before[path])

    def _settle(self, path: Path) -> None:
        if parts := self._waiting.pop(path, None):
            edits = [edit for listed in parts.values() for edit in listed]
            self.keep(path, self._documents[path].edited(edits))

    def _on_disk(self, path: Path) -> bytes | None:
        try:
            return path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise RowcallError(f"cannot read {self.name(path)}: {error.strerror}.") from error


def _store(path: Path, content: bytes | None) -> None:
    if content is not None:
        write_atomically(path, content)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise RowcallError(f"cannot remove {path}: {error.strerror}.") from error

"""Puts the dbt package into a project as a local package, with no hub or network."""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rowcall.authoring import lock
from rowcall.authoring.editing.changes import Changes
from rowcall.authoring.editing.document import Document
from rowcall.authoring.editing.edits import Append, Put
from rowcall.authoring.project_file import folders, install_folder, source_folders
from rowcall.bundled import package_files
from rowcall.dbt.options import DbtOptions
from rowcall.errors import RowcallError

HOMES = ("vendor/rowcall", "local_packages/rowcall")
RECORD, RECORD_FORMAT = ".rowcall-files.json", 1
OUR_ADDRESS = re.compile(r"[/:](dbt[-_])?rowcall(\.git|/|[-_][\d.]+\.tar\.gz)?$", re.IGNORECASE)


def is_installed(options: DbtOptions) -> bool:
    return (install_folder(options) / "rowcall" / "dbt_project.yml").is_file()


def install(options: DbtOptions) -> list[str]:
    """Installs or upgrades the package, and says what it did and what is left to do."""
    changes = Changes(options.project_root)
    path, listing = _listing(changes)
    listed = listing.data.get("packages") or []
    locked = changes.document(changes.root / "package-lock.yml").data.get("packages") or []
    ours = next((it for it in [*listed, *locked] if _is_ours(it, changes)), None)
    if ours and ours not in listed and ours.get("local") in HOMES:
        ours = None  # The lock still has the entry that was taken out of the list.
    if ours and ours.get("local") not in HOMES:
        step = "" if is_installed(options) else " Run `dbt deps` to install it."
        return [f"This project already gets the package from elsewhere, so nothing changed.{step}"]
    home = changes.root / (ours["local"] if ours else _free_home(options, changes))
    said = list(_synchronise(home, changes))
    if changes.paths:
        said.insert(0, f"Copied the dbt package to {changes.name(home)}. Commit it.")
    if not ours:
        said += _list_package(changes, path, listing, {"local": changes.name(home)})
    installed = install_folder(options) / "rowcall"
    if installed.is_dir() and not installed.is_symlink():  # As dbt leaves it where it cannot link.
        said += _synchronise(installed, changes)
    changes.write()
    if _link(installed, home):
        said.append(f"Installed it in {changes.name(installed)}.")
    if sum(it.is_dir() for it in installed.parent.iterdir()) < len(listed) + (not ours):
        said.append("The project's other packages are not installed yet. Run `dbt deps`.")
    return said or [f"The dbt package in {changes.name(home)} is up to date."]


def _listing(changes: Changes) -> tuple[Path, Document]:
    """dbt refuses a project that has `packages` in both files."""
    path = changes.root / "dependencies.yml"
    if "packages" not in changes.document(path).data:
        path = changes.root / "packages.yml"
    document = changes.document(path)
    listed = document.data.get("packages") or []
    if not isinstance(listed, list) or not all(isinstance(it, dict) for it in listed):
        raise RowcallError(
            f"`packages` in {path.name} must list entries such as `- package: ...`. Fix it first."
        )
    return path, document


def _list_package(
    changes: Changes, path: Path, listing: Document, entry: Mapping[str, str]
) -> Iterator[str]:
    listed = listing.data.get("packages") or []
    edit = Append(("packages",), [entry]) if listed else Put(("packages",), [entry])
    changes.keep(path, listing.edited([edit]))
    yield f"Listed it in {path.name}."
    lock_path = changes.root / "package-lock.yml"
    if changes.read(lock_path) is None:
        return
    if updated := lock.with_package(changes.document(lock_path), listed, entry):
        changes.keep(lock_path, updated)
        yield "Added it to package-lock.yml; the other packages keep their versions."
    else:
        yield "The next `dbt deps` will write package-lock.yml anew, and may pick newer versions."


def _is_ours(entry: Any, changes: Changes) -> bool:
    if not isinstance(entry, dict):
        return False
    if entry.get("name") == "rowcall" or entry.get("local") in HOMES:
        return True
    if "local" in entry:
        return _holds_package(changes.root / str(entry["local"]), changes)
    return any(OUR_ADDRESS.search(str(value)) for value in entry.values())


def _holds_package(folder: Path, changes: Changes) -> bool:
    path = folder / "dbt_project.yml"
    return path.is_file() and changes.document(path).data.get("name") == "rowcall"


def _free_home(options: DbtOptions, changes: Changes) -> str:
    """A folder that dbt neither empties nor reads as part of the project itself."""
    taken = [install_folder(options), *folders(options, "clean-targets", "target")]
    taken += source_folders(options)
    for name in HOMES:
        home = changes.root / name
        is_empty = not home.exists() or (home.is_dir() and not any(home.iterdir()))
        if not any(map(home.is_relative_to, taken)) and (is_empty or _holds_package(home, changes)):
            return name
    raise RowcallError(
        f"there is no place for the package: {' and '.join(HOMES)} hold other files, or lie in a "
        "folder that dbt reads or empties. Free one of them."
    )


def _synchronise(folder: Path, changes: Changes) -> Iterator[str]:
    """The record of what we wrote tells the user's edits and files from an older release's."""
    files, recorded = package_files(), _record(folder / RECORD, changes)
    for name in sorted({*files, *recorded}):
        path, new = folder / name, files.get(name)
        found = changes.read(path)
        if _digest(found) == _digest(new):
            continue
        if found is not None and _digest(found) != recorded.get(name):
            if _digest(new) == recorded.get(name):
                continue  # Edited, and this release has nothing new for it.
            names = (f"{path.name}.yours{count or ''}" for count in itertools.count())
            copy = next(it for it in map(path.with_name, names) if changes.read(it) is None)
            changes.put(copy, found)
            yield f"Your edited {changes.name(path)} is kept as {copy.name}, which dbt ignores."
        changes.put(path, new)
    digests = {name: _digest(content) for name, content in files.items()}
    if digests != recorded:
        record = {"format": RECORD_FORMAT, "files": digests}
        changes.put(folder / RECORD, json.dumps(record, indent=1).encode() + b"\n")


def _record(path: Path, changes: Changes) -> dict[str, str]:
    try:
        files = dict(json.loads(changes.read(path) or '{"files": {}}')["files"])
    except (ValueError, TypeError, KeyError) as error:
        raise RowcallError(
            f"{changes.name(path)} is damaged. Delete it and run `rowcall init` again."
        ) from error
    folder = path.parent.resolve()
    return {k: v for k, v in files.items() if (folder / k).resolve().is_relative_to(folder)}


def _digest(content: bytes | None) -> str | None:
    """Git may check a file out with other line ends, which is no edit."""
    return None if content is None else hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _link(installed: Path, home: Path) -> bool:
    """What `dbt deps` does for a local package, without touching the others."""
    if installed.resolve() == home.resolve() or (installed.is_dir() and not installed.is_symlink()):
        return False
    try:
        installed.parent.mkdir(parents=True, exist_ok=True)
        installed.unlink(missing_ok=True)
        way = os.path.relpath(home.resolve(), installed.parent.resolve())
        installed.symlink_to(way, target_is_directory=True)
    except OSError:  # Windows allows links only in developer mode.
        copy = Changes(installed)
        list(_synchronise(installed, copy))
        copy.write()
    return True

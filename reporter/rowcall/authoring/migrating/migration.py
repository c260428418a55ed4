"""What moving a project from dbt-expectations changes. It needs neither dbt nor a warehouse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rowcall.authoring import expectation
from rowcall.authoring.editing.changes import Changes
from rowcall.authoring.editing.document import Document
from rowcall.authoring.editing.edits import Put, value_at
from rowcall.authoring.editing.tree import Route
from rowcall.authoring.library import our_tests
from rowcall.authoring.migrating.differences import ON_THE_CLOCK, Difference, differences
from rowcall.authoring.migrating.rewriting import THEIRS, rewritten, uses
from rowcall.authoring.project_file import install_folder, nests_arguments, source_folders
from rowcall.dbt.options import DbtOptions
from rowcall.dialects import SUPPORTED, dialect_for

THEIR_ZONE, OUR_ZONE = "dbt_date:time_zone", "rowcall_time_zone"
STILL_USED = re.compile(rb"\b(dbt_expectations|dbt_date)\.\w+|namespace: *.?dbt_expectations")


@dataclass(frozen=True)
class Moved:
    place: str
    """The file and line, once it is rewritten."""
    subject: str
    test: str
    differences: tuple[Difference, ...]


@dataclass(frozen=True)
class Migration:
    changes: Changes
    moved: tuple[Moved, ...]
    time_zone: str | None
    """What `rowcall_time_zone` is set to, if it is."""
    leftovers: tuple[tuple[str, str], ...]
    """Each place that still needs dbt-expectations or dbt-date, and what it uses."""


def migration_of(options: DbtOptions) -> Migration:
    changes = Changes(options.project_root)
    adapter, files = _adapter(options, changes), _files(options)
    moved: list[Moved] = []
    for path in files:
        if path.suffix in (".yml", ".yaml") and THEIRS.encode() in (changes.read(path) or b""):
            before = changes.document(path)
            after = rewritten(before, dialect_for(adapter), nests_arguments(options))
            changes.keep(path, after)
            moved += _moved(before, after, adapter)
    settings = dict.fromkeys([changes.root / "dbt_project.yml", options.vars_path])
    on_the_clock = any(re.search(ON_THE_CLOCK, it.test) for it in moved)
    zone = _carry_time_zone(options, changes) if on_the_clock else None
    leftovers = [it for path in [*settings, *files] for it in _leftovers(path, changes)]
    return Migration(changes, tuple(moved), zone, tuple(leftovers))


def _files(options: DbtOptions) -> list[Path]:
    packages = install_folder(options)
    found = {path for folder in source_folders(options) for path in folder.rglob("[!.]*")}
    return sorted(
        path
        for path in found
        if path.suffix in (".yml", ".yaml", ".sql") and path.is_file()
        if not path.is_relative_to(packages)
    )


def _adapter(options: DbtOptions, changes: Changes) -> str:
    """`unknown` unless all of the profile's targets are on one warehouse that we know."""
    named = options.value("--profiles-dir")
    folders = [Path(named)] if named else [changes.root, Path.home() / ".dbt"]
    path = next((it / "profiles.yml" for it in folders if (it / "profiles.yml").is_file()), None)
    profile = options.value("--profile") or str(options.project_file.get("profile"))
    outputs = changes.document(path).at((profile, "outputs")) if path else None
    listed = outputs.values() if isinstance(outputs, dict) else ()
    types = {str(value_at(it, ("type",))) for it in listed}
    return types.pop() if any(types == {dialect.name} for dialect in SUPPORTED) else "unknown"


def _moved(before: Document, after: Document, adapter: str) -> Iterator[Moved]:
    for use in uses(before.data):
        is_declared = len(use.route) > 2 and use.route[-2] in expectation.TEST_KEYS
        test = expectation.read(after.at(use.route), None)
        if test and is_declared and use.route[0] != "anchors" and use.name in our_tests():
            yield Moved(
                f"{after.origin}:{after.line_of(use.route)}",
                ".".join([*_names(after, use.route), *filter(None, [test.column])]),
                use.name,
                tuple(differences(test, our_tests()[use.name], adapter)),
            )


def _names(document: Document, route: Route) -> Iterator[str]:
    for depth in range(2, len(route), 2):
        entry = document.at(route[:depth])
        if isinstance(entry, dict) and ("name" in entry or "v" in entry):
            yield str(entry["name"]) if "name" in entry else f"v{entry['v']}"


def _carry_time_zone(options: DbtOptions, changes: Changes) -> str | None:
    """So that zoneless timestamps go on meaning what they meant."""
    path = options.vars_path
    document = changes.document(path)
    zone = document.at(("vars", THEIR_ZONE))
    if not zone or str(zone).upper() == "UTC" or options.var(OUR_ZONE):
        return None
    changes.keep(path, document.edited([Put(("vars", OUR_ZONE), zone)]))
    return str(zone)


def _leftovers(path: Path, changes: Changes) -> Iterator[tuple[str, str]]:
    for number, line in enumerate((changes.read(path) or b"").split(b"\n"), 1):
        if not line.lstrip().startswith(b"#") and (found := STILL_USED.search(line)):
            yield f"{changes.name(path)}:{number}", found[0].decode(errors="replace")

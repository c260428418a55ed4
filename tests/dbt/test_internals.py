"""No verdict changes with a private name of dbt's, or with a fault of ours inside dbt."""

import ast
import importlib
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from harness import REPOSITORY, commands
from rowcall.dbt.internals import names

INSTALLED = Path(sysconfig.get_path("purelib"))
FILES = {
    "models/orders.sql": "select * from (values (1, 5), (2, null)) as v(id, amount)",
    "models/recent.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('orders') }}",
    "models/totals.sql": "select count(*) as n from {{ ref('orders') }}",
    "models/models.yml": """
        models:
          - name: orders
            columns:
              - {name: id, data_tests: [not_null: {name: keyed}, unique: {name: distinct}]}
              - {name: amount, data_tests: [not_null: {name: filled}]}
          - name: recent
            columns: [{name: id, data_tests: [not_null: {name: inlined}, unique: {name: once}]}]
          - {name: totals, columns: [{name: n, data_tests: [not_null: {name: counted}]}]}
    """,
}
PASSING = dict.fromkeys(["keyed", "distinct", "inlined", "once", "counted"], ("pass", 0))
VERDICTS = PASSING | {"filled": ("fail", 1)}
BUILD = ("build", "--baseline=known.json")
# These words also mean other things in dbt, so a search and replace would break it.
COMMON_WORDS = {"adapters", "compile", "execute", "executor", "invoke", "node", "to_dict"}
# Others define or read these: protobuf, mashumaro, Python's packaging, and stored manifests.
FIXED = {
    "_default",
    "Note",
    "ParseDict",
    "__version__",
    "compiled_code",
    "test_metadata",
    "dbtRunner",
}


def paths(feature):
    return {entry.partition("(")[0] for entries in feature.values() for entry in entries}


def words(feature, *, members):
    """The last words of its entries. A class that is renamed would hide its members."""
    found = {path.rpartition(".")[2] for path in paths(feature) if ("." in path) == members}
    return found - COMMON_WORDS - FIXED


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project("duckdb", FILES)
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline=known.json", code=0)
    return project


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Makes a copy of dbt with these names changed. Only changed files are compiled anew."""
    root = tmp_path_factory.mktemp("release")
    for package in ("dbt", "dbt_common"):
        shutil.copytree(INSTALLED / package, root / package)
    sources = {path: path.read_text() for path in root.rglob("*.py")}
    changed = set()

    def rename(old_names):
        for path in changed:
            shutil.copy2(INSTALLED / path.relative_to(root), path)
        changed.clear()
        pattern = re.compile(rf"\b({'|'.join(old_names)})\b")
        for path, source in sources.items():
            if any(name in source for name in old_names) and pattern.search(source):
                path.write_text(pattern.sub(r"\1_next", source))
                changed.add(path)
        return root

    return rename


def run(project, *arguments, dbt=None, first=""):
    """The exit code, the verdicts, how many came from scans, the notes, and --explain's text."""
    env = commands.environment({"PYTHONDONTWRITEBYTECODE": "1"})
    if dbt:
        env["PYTHONPATH"] = f"{dbt}:{env.get('PYTHONPATH', '')}"
    script = f"{first}\nfrom rowcall.cli import main\nmain()"
    (project.root / "report.json").unlink(missing_ok=True)
    finished = subprocess.run(
        [sys.executable, "-c", script, *arguments, "--explain", "--out=report.json"],
        cwd=project.root,
        env=env,
        capture_output=True,
        text=True,
    )
    assert (project.root / "report.json").exists(), finished.stdout + finished.stderr
    tests = {name: result for name, result in project.results().items() if name in VERDICTS}
    return {
        "code": finished.returncode,
        "verdicts": {name: (test["status"], test["failures"]) for name, test in tests.items()},
        "shared": any("shared" in str(test["adapter_response"]) for test in tests.values()),
        "notes": " ".join(project.read_json("report.json")["notes"]),
        "lacking": set(finished.stderr.partition("changed in this dbt:")[2].split()),
    }


def lacking(feature, renamed):
    return {path for path in paths(feature) if set(path.split(".")) & set(renamed)}


def test_this_dbt_has_every_name(project):
    assert [names.mismatches(feature) for feature in names.ALL] == [[]] * len(names.ALL)
    found = run(project, *BUILD)
    assert found == {"code": 0, "verdicts": VERDICTS, "shared": True, "notes": "", "lacking": set()}


@pytest.mark.parametrize(
    "renamed",
    [
        {"_write_node"},
        {"_cancel_connections"},
        words(names.SHARED_SCANS, members=True),
        words(names.SHARED_SCANS, members=False),
    ],
    ids=["_write_node", "_cancel_connections", "every member", "every class and function"],
)
def test_without_a_name_for_scans_a_build_still_goes_past_known_rows(project, release, renamed):
    found = run(project, *BUILD, dbt=release(renamed))
    assert (found["code"], found["verdicts"], found["shared"]) == (0, VERDICTS, False)
    assert found["lacking"] == lacking(names.SHARED_SCANS, renamed)
    assert "plain dbt did the work" in found["notes"]


def test_without_the_names_of_lesser_features_the_rest_works(project, release):
    renamed = {"get_template", "env_secrets", "_raise_next_tick"}
    renamed |= {"get_rendered", "get_macro_resolver"}
    found = run(project, *BUILD, dbt=release(renamed))
    assert (found["code"], found["verdicts"], found["shared"]) == (0, VERDICTS, True)
    assert found["lacking"] == {
        "get_template",
        "env_secrets",
        "GraphRunnableTask._raise_next_tick",
        "get_rendered",
        "BaseAdapter.get_macro_resolver",
    }


def test_without_the_name_for_known_failures_dbt_skips_and_that_is_no_pass(project, release):
    found = run(project, *BUILD, dbt=release({"_mark_dependent_errors"}))
    assert (found["code"], found["verdicts"]["counted"]) == (2, ("skipped", None))
    assert "lacks or has changed GraphRunnableTask._mark_dependent_errors," in found["notes"]


def test_without_the_names_to_run_it_here_dbt_runs_as_a_program(project, release):
    renamed = words(names.IN_PROCESS, members=False) | words(names.IN_PROCESS, members=True)
    found = run(project, "test", dbt=release(renamed))
    assert (found["code"], found["verdicts"], found["shared"]) == (1, VERDICTS, False)
    assert found["lacking"] == lacking(names.IN_PROCESS, renamed)
    assert project.read_json("report.json")["checks"][0]["rows"] == [[2, None]]


def test_an_untested_version_shares_no_scan_but_goes_past_known_rows(project):
    found = run(project, *BUILD, first="import dbt.version; dbt.version.__version__ = '1.99.0'")
    assert (found["code"], found["verdicts"], found["shared"]) == (0, VERDICTS, False)
    assert "Scans are not shared on dbt 1.99.0" in found["notes"]


@pytest.mark.parametrize(
    ("module", "path"),
    [
        (module, path)
        for feature in names.ALL
        for module in feature
        for path in sorted(paths({module: feature[module]}))
        if path.rpartition(".")[2] in (COMMON_WORDS | FIXED) - {"node", "compiled_code"}
    ],
)
def test_a_name_that_no_copy_can_rename_is_missed_too(monkeypatch, module, path):
    owner, _, name = path.rpartition(".")
    holder = importlib.import_module(module)
    holder = getattr(holder, owner) if owner else holder
    for base in getattr(holder, "__mro__", [holder]):
        if name in vars(base):
            monkeypatch.delattr(base, name)
        if name in vars(base).get("__annotations__", {}):
            monkeypatch.delitem(base.__annotations__, name)
        if name in getattr(getattr(base.__init__, "__code__", None), "co_names", ()):
            monkeypatch.setattr(base, "__init__", lambda _self: None)
    assert path in [found for feature in names.ALL for found in names.mismatches(feature)]


@pytest.mark.parametrize(
    ("method", "changed", "is_mismatch"),
    [
        ("_write_node", lambda self, node, suffix=None, more=None: None, False),
        ("_write_node", lambda self, node, folder: None, True),
        ("_write_node", lambda self, path, node=None: None, True),
        ("_create_node_context", lambda self, node, manifest, extra_context, more=0: None, True),
    ],
)
def test_parameters_are_checked(monkeypatch, method, changed, is_mismatch):
    monkeypatch.setattr(f"dbt.compilation.Compiler.{method}", changed)
    assert names.mismatches(names.SHARED_SCANS) == [f"Compiler.{method}"] * is_mismatch


@pytest.mark.parametrize(
    "broken",
    [
        ["dbt.internals.task.DbtEngine"],
        ["scans.coordinator.plan", "dbt.internals.contexts._RefilledContext"],
        ["scans.coordinator.measure_of"],
        ["scans.coordinator.Coordinator.compiled"],
        ["dbt.internals.task.TestResultData"],
    ],
    ids=lambda broken: broken[0].rpartition(".")[2],
)
def test_a_fault_of_ours_inside_dbt_leaves_the_work_to_dbt(project, broken):
    patches = (f"patch('rowcall.{name}', side_effect=KeyError('a@b.c')).start()" for name in broken)
    found = run(project, *BUILD, first="from unittest.mock import patch\n" + "\n".join(patches))
    assert (found["code"], found["verdicts"], found["shared"]) == (0, VERDICTS, False)
    assert "Rowcall met an unexpected KeyError" in found["notes"]
    assert "a@b.c" not in found["notes"]


def uses_of_dbt(tree):
    """What a module imports from dbt, patches in it, overrides, and reads with an underscore."""
    imported, own = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and re.match(r"dbt(_common)?\b", node.module):
            imported |= {alias.name for alias in node.names}
    yield from imported
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("dbt"))
        elif isinstance(node, ast.ClassDef):
            if imported & set(map(ast.unparse, node.bases)):
                methods = (part.name for part in node.body if isinstance(part, ast.FunctionDef))
                yield from (name for name in methods if name != "__init__")
            else:
                own |= set(ast.walk(node))
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "patch":
            yield node.args[0].value.rpartition(".")[2]
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "patch.object":
            yield from [node.args[1].value] * (ast.unparse(node.args[0]) in imported)
    for node in ast.walk(tree):
        is_private = isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)
        if is_private and not (node in own and ast.unparse(node.value) == "self"):
            yield node.attr


def test_the_list_has_every_name_that_the_code_uses():
    modules = (REPOSITORY / "reporter/rowcall/dbt").rglob("*.py")
    used = {name for path in modules for name in uses_of_dbt(ast.parse(path.read_text()))}
    listed = {word for feature in names.ALL for path in paths(feature) for word in path.split(".")}
    ours_in_subclasses = {"_bound", "_columns_of", "_contexts"}
    assert used - listed == ours_in_subclasses
    assert {"_write_node", "_cancel_connections", "get_template", "to_dict"} <= used

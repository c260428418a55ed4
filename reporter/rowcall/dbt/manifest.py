"""manifest.json, read into a `Project`."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rowcall import json_text
from rowcall.dbt.options import DbtOptions
from rowcall.files import read_within
from rowcall.json_text import optional, typed
from rowcall.project import Column, ColumnTypes, Exposure, Macro, Project, Table, Term, Test

Node = Mapping[str, Any]
LARGEST_ARTIFACT = 2**30
TABLE_KINDS = ("model", "seed", "snapshot", "source")


def read_project(manifest: Node, root: Path, target: Path | None = None) -> Project:
    """`target` is the folder in which a catalog.json may lie."""
    groups = {
        group["name"]: _person(group.get("owner")) or _name(group, "name")
        for group in (manifest.get("groups") or {}).values()
    }
    nodes = [*manifest["nodes"].values(), *manifest["sources"].values()]
    tables = {n["unique_id"]: _table(n, groups) for n in nodes if n["resource_type"] in TABLE_KINDS}
    test_nodes = [node for node in nodes if node["resource_type"] == "test"]
    test_nodes += (manifest.get("unit_tests") or {}).values()
    tests = {node["unique_id"]: _test(node, tables, groups) for node in test_nodes}
    for unique_id, key in _keys_from_tests(tests.values()).items():
        if not tables[unique_id].primary_key:
            tables[unique_id] = replace(tables[unique_id], primary_key=key)
    exposures = [_exposure(node) for node in (manifest.get("exposures") or {}).values()]
    return Project(
        name=_text(manifest["metadata"], "project_name") or root.name,
        root=root,
        adapter=_text(manifest["metadata"], "adapter_type") or "",
        tables=tables,
        tests=tests,
        exposures={exposure.unique_id: exposure for exposure in exposures},
        terms={
            key: _term(key, node)
            for key, node in (manifest.get("docs") or {}).items()
            if not node["name"].startswith("__")  # The front pages of dbt's own site.
        },
        read_types=partial(_read_types, target.absolute() / "catalog.json") if target else dict,
        macros=_macros(manifest),
        read_last_run=partial(_read_last_run, target and target.absolute() / "run"),
        read_vars=lambda: DbtOptions((f"--project-dir={root}",)).declared_vars,
    )


def id_of(node: Node) -> str:
    if not (unique_id := _name(node, "unique_id")):
        raise ValueError("a node has no id")
    return unique_id


def _macros(manifest: Node) -> dict[str, list[Macro]]:
    own, adapter = map(manifest["metadata"].get, ("project_name", "adapter_type"))
    macros = defaultdict(list)
    nodes = (manifest.get("macros") or {}).values()
    for node in sorted(nodes, key=lambda it: it["package_name"] != own):
        if node["package_name"] not in ("dbt", f"dbt_{adapter}"):
            macros[node["name"]].append(
                Macro(_name(node, "package_name"), _name(node, "macro_sql"))
            )
    return dict(macros)


def _read_last_run(folder: Path | None, table: Table) -> str | None:
    with contextlib.suppress(OSError, ValueError):
        if folder and table.file:
            return read_within(folder / table.package / table.file, LARGEST_ARTIFACT).decode()
    return None


def _read_types(path: Path) -> ColumnTypes | None:
    try:
        catalog = json_text.read(path, LARGEST_ARTIFACT)
        return {
            unique_id: {
                str(column["name"]): str(column["type"])
                for column in sorted(node["columns"].values(), key=lambda it: it["index"])
            }
            for unique_id, node in (catalog["nodes"] | catalog["sources"]).items()
        }
    except FileNotFoundError:
        return {}
    except (OSError, *json_text.DAMAGE):
        return None


def _table(node: Node, groups: Mapping[str, str]) -> Table:
    config = _config(node)
    kind, version = node["resource_type"], node.get("version")
    name = f"{node['source_name']}.{node['name']}" if kind == "source" else _name(node, "name")
    meta = _mapping(node, "source_meta") | _meta(node)
    ephemeral = config.get("materialized") == "ephemeral"
    columns = [_column(column) for column in (node.get("columns") or {}).values()]
    properties = (
        _name(node, "original_file_path") if kind == "source" else _text(node, "patch_path")
    )
    return Table(
        unique_id=id_of(node),
        kind=kind,
        name=name if version is None else f"{name}.v{version}",
        package=_name(node, "package_name"),
        relation=f"__dbt__cte__{node['alias']}" if ephemeral else _text(node, "relation_name"),
        materialized=_text(config, "materialized"),
        description=_text(node, "description") or "",
        owner=_owner(node, meta, groups),
        tags=_tags(node),
        meta=meta,
        columns={column.name.lower(): column for column in columns},
        primary_key=_snapshot_key(config)
        if kind == "snapshot"
        else _names(node.get("primary_key")),
        configured_key=_snapshot_key(config) if kind == "snapshot" else _constrained_key(node),
        parents=_parents(node),
        file=_name(node, "original_file_path"),
        properties_file=properties.rpartition("://")[2] if properties else None,
        version=None if version is None else str(version),
        event_time=str(config.get("event_time") or "") or None,
        group=_group(node),
        has_freshness_rule=any(
            (limit or {}).get("count") is not None
            for limit in map((node.get("freshness") or {}).get, ("warn_after", "error_after"))
        ),
        terms=_names(node.get("doc_blocks")),
        code=_text(node, "raw_code") or "",
        compiled_code=_text(node, "compiled_code") or "",
        post_hooks=tuple(_text(hook, "sql") or "" for hook in config.get("post-hook") or ()),
    )


def _column(node: Node) -> Column:
    return Column(
        name=_name(node, "name"),
        description=_text(node, "description") or "",
        data_type=_text(node, "data_type"),
        meta=_meta(node),
        tags=_tags(node),
        has_policy_tag=bool(node.get("policy_tags") or _config(node).get("policy_tags")),
        quoted=bool(node.get("quote")),
        terms=_names(node.get("doc_blocks")),
    )


def _test(node: Node, tables: Mapping[str, Table], groups: Mapping[str, str]) -> Test:
    config, generic = _config(node), node.get("test_metadata") or {}
    arguments = _mapping(generic, "kwargs")
    parents = _parents(node)
    table = tables.get(node.get("attached_node") or _tested(arguments, parents, tables))
    arguments.pop("model", None)
    column = node.get("column_name") or arguments.get("column_name")
    column = _unquoted(column) if isinstance(column, str) else None
    documented = table.columns.get(column.lower()) if table and column else None
    owners = [
        _person(_meta(node).get("owner")),
        _person(documented.meta.get("owner")) if documented else None,
        table.owner if table else None,
        _owner(node, {}, groups),
    ]
    prefix, stem = (re.escape(_text(generic, it) or "") for it in ("namespace", "name"))
    made_up = rf"({prefix}_)?(source_)?{stem}_"
    macros = _names((node.get("depends_on") or {}).get("macros"))
    is_unit = node["resource_type"] == "unit_test"
    return Test(
        unique_id=id_of(node),
        kind="unit" if is_unit else "generic" if generic else "singular",
        name=_name(node, "name"),
        package=_name(node, "package_name"),
        has_own_name=not (generic and re.match(made_up, node["name"])),
        generic=_text(generic, "name"),
        namespace=_text(generic, "namespace"),
        arguments=arguments,
        table=table.unique_id if table else None,
        column=column,
        parents=parents,
        description=_text(node, "description") or "",
        owner=next(filter(None, owners), None),
        tags=_tags(node),
        meta=_meta(node),
        file=_name(node, "original_file_path"),
        where=_text(config, "where"),
        counts_results=config.get("limit") is None
        and config.get("fail_calc", "count(*)") == "count(*)",
        fails_on_any=str(config.get("warn_if", "!= 0")).replace(" ", "") in ("!=0", ">0")
        and "mostly" not in arguments,
        uses_library=any(name.startswith("macro.rowcall.") for name in macros),
        code=_text(node, "raw_code") or "",
    )


def _tested(arguments: Node, parents: tuple[str, ...], tables: Mapping[str, Table]) -> str:
    """dbt attaches no node to a singular test, or to a test on a source."""
    source = re.search(r"source\('(.+?)', '(.+?)'\)", str(arguments.get("model")))
    name = ".".join(source.groups()) if source else None
    candidates = [parent for parent in parents if parent in tables]
    return next((p for p in candidates if tables[p].name == name), next(iter(candidates), ""))


def _keys_from_tests(tests: Iterable[Test]) -> dict[str, tuple[str, ...]]:
    """dbt infers keys for models alone, and only from the tests that it knows."""
    unique: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
    required = set()
    for test in tests:
        if test.table is None or test.where or test.arguments.get("row_condition"):
            continue
        if test.generic in ("not_null", "expect_column_values_to_not_be_null"):
            required.add((test.table, (test.column,)))
        elif test.generic in ("unique", "expect_column_values_to_be_unique") and test.column:
            unique[test.table].append((test.column,))
        elif test.generic in (
            "unique_combination_of_columns",
            "expect_compound_columns_to_be_unique",
        ):
            listed = test.arguments.get("combination_of_columns", test.arguments.get("column_list"))
            unique[test.table].append(_names(listed))
    return {
        table: min(keys, key=lambda key: ((table, key) not in required, len(key), key))
        for table, keys in unique.items()
    }


def _constrained_key(node: Node) -> tuple[str, ...]:
    for holder in (node, *(node.get("columns") or {}).values()):
        for constraint in holder.get("constraints") or ():
            if constraint.get("type") == "primary_key":
                return _names(constraint.get("columns") if holder is node else holder["name"])
    return ()


def _snapshot_key(config: Node) -> tuple[str, ...]:
    key = _names(config.get("unique_key"))
    if not key or not all(name.isidentifier() for name in key):
        return ()
    renamed = config.get("snapshot_meta_column_names") or {}
    return (*key, renamed.get("dbt_valid_from") or "dbt_valid_from")


def _term(key: str, node: Node) -> Term:
    text = _text(node, "block_contents") or ""
    return Term(key, _name(node, "name"), _name(node, "package_name"), text)


def _exposure(node: Node) -> Exposure:
    return Exposure(
        unique_id=id_of(node),
        name=_text(node, "label") or _name(node, "name"),
        kind=_text(node, "type") or "",
        description=_text(node, "description") or "",
        owner=_person(node.get("owner")),
        url=_text(node, "url"),
        parents=_parents(node),
    )


def _owner(node: Node, meta: Node, groups: Mapping[str, str]) -> str | None:
    return _person(meta.get("owner")) or groups.get(_group(node) or "")


def _group(node: Node) -> str | None:
    return _text(node, "group") or _text(_config(node), "group")


def _person(owner: object) -> str | None:
    if isinstance(owner, dict):
        return _person(owner.get("name") or owner.get("email"))
    if isinstance(owner, list):
        return ", ".join(filter(None, map(_person, owner))) or None
    return str(owner) if owner else None


def _config(node: Node) -> Node:
    return node.get("config") or {}


def _name(node: Node, key: str) -> str:
    return typed(node[key], str)


def _text(node: Node, key: str) -> str | None:
    return optional(node.get(key), str)


def _mapping(node: Node, key: str) -> dict[str, Any]:
    """One that users fill as they like."""
    json_text.size_of(content := {**(node.get(key) or {})})
    return content


def _meta(node: Node) -> dict[str, Any]:
    return _mapping(node, "meta") | _mapping(_config(node), "meta")


def _tags(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_names(node.get("tags")) + _names(_config(node).get("tags"))))


def _parents(node: Node) -> tuple[str, ...]:
    return _names((node.get("depends_on") or {}).get("nodes"))


def _names(listed: Any) -> tuple[str, ...]:
    if isinstance(listed, list):
        return tuple(map(str, listed))
    return (str(listed),) if listed else ()


def _unquoted(column: str) -> str:
    return column[1:-1] if re.fullmatch(r'"[^"]+"|`[^`]+`', column) else column

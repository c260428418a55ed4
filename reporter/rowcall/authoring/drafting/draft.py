"""Drafts one table's tests: those that its profile supports, were asked for, and are not there."""

import datetime
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rowcall.authoring import checking, membership
from rowcall.authoring.drafting.profile import Profile
from rowcall.authoring.drafting.profiling import profile_of
from rowcall.authoring.drafting.request import ROLE_SYNONYMS, ROLES, Request
from rowcall.authoring.drafting.rules import proposals
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.names import nearest, unquoted
from rowcall.authoring.workspace import Workspace, unreadable
from rowcall.errors import RowcallError
from rowcall.lineage.graph import ColumnGraph
from rowcall.project import Table
from rowcall.sensitivity.classifier import Classifier
from rowcall.warehouse import Field, Refusal

# Tests, of any package, that are about the same thing. The first that fits a name counts.
TOPICS = (
    r"not_null|not_be_null|non_null",
    r"compound_columns_to_be_unique|unique_combination",
    r"^unique$|values_to_be_unique$",
    r"accepted_values|column_(distinct_)?values_to_(be_in|equal)_set",
    r"accepted_range|column_values_to_be_between",
    r"values_to_match_(regex|like|strftime)|to_be_valid_|value_lengths",
    r"of_type|in_type_list",
    r"table_columns_to_(match|contain)",
    r"table_row_count_to_(be_between|equal)$",
    r"recent_data|recency",
    r"^relationships",
)


@dataclass(frozen=True)
class Draft:
    table: Table
    profile: Profile
    tests: tuple[Expectation, ...]
    already_tested: int


def draft(
    workspace: Workspace, tables: Sequence[Table], request: Request, suite: str | None
) -> list[Draft]:
    """Leaves the new tests in the workspace's changes."""
    dialect = workspace.project.dialect
    if dialect.profiling is None:
        raise RowcallError(
            f"draft runs on BigQuery, Postgres and DuckDB, and this is {dialect.name}."
        )
    excluded = {checking.signature_of(it, workspace.tests).name for it in request.exclude}
    sources = [workspace.source_of(table) for table in tables]
    found: list[tuple[Field, ...]] = []
    graph = ColumnGraph(workspace.project, workspace.session)
    graph.load(table.unique_id for table in tables)
    classifier = Classifier(workspace.project, graph)
    for table, source in zip(tables, sources, strict=True):
        fields = workspace.built_fields(table, source, graph)
        if isinstance(fields, Refusal):
            raise unreadable(table, fields)
        found.append(fields)
    _check_names(request, tables, [field for fields in found for field in fields])
    today = datetime.datetime.now(datetime.timezone.utc).date()
    drafts = []
    for table, source, fields in zip(tables, sources, found, strict=True):
        own = _for_table(request, table, fields)
        kept = [it for it in fields if it.name not in own.ignore]
        # A test of a column that is named after a person would write that name into the project.
        kept = [one for one in kept if not classifier.is_named_by_data(table.unique_id, one.name)]
        if not kept:
            raise RowcallError(f"every column of {table.name} is ignored. Ignore fewer.")
        profile = profile_of(
            table, source, kept, own, workspace.project, workspace.session, classifier
        )
        config = {"where": request.where} if request.keep_where and request.where else {}
        wanted = [
            replace(it, config={**it.config, **config})
            for it in proposals(profile, table, own, dialect, today)
            if _is_wanted(it, request, excluded)
        ]
        properties = workspace.properties(table)
        tested = {_topic(it.expectation) for it in properties.declared()}
        new = [it for it in wanted if not {_topic(it), _topic(replace(it, config={}))} & tested]
        membership.join(properties, suite, new)
        drafts.append(Draft(table, profile, tuple(new), len(wanted) - len(new)))
    return drafts


def _check_names(request: Request, tables: Sequence[Table], fields: Sequence[Field]) -> None:
    """With several tables, a column that any of them has will do."""
    for name in (*request.ignore, *request.roles):
        checking.column_named(name, tables[0], fields)
    for role in request.roles.values():
        if role not in (*ROLES, *ROLE_SYNONYMS):
            raise RowcallError(f"there is no semantic type `{role}`. {nearest(role, ROLES)}")
    if both := {it.lower() for it in request.key} & {it.lower() for it in request.ignore}:
        raise RowcallError(f"`{min(both)}` is both ignored and the key. Choose one.")


def _for_table(request: Request, table: Table, fields: Sequence[Field]) -> Request:
    """With each column as this table spells it."""
    names = {it.name.lower(): it.name for it in fields}
    roles = {names.get(k.lower(), k): ROLE_SYNONYMS.get(v, v) for k, v in request.roles.items()}
    return replace(
        request,
        ignore=tuple(names.get(it.lower(), it) for it in request.ignore),
        key=tuple(checking.column_named(it, table, fields) for it in request.key),
        roles=roles,
    )


def _is_wanted(it: Expectation, request: Request, excluded: set[str]) -> bool:
    # `not_null` and `unique` are also excluded by the names that they have in our package.
    is_twin = it.test in ("not_null", "unique") and any(
        re.search(rf"_values_to_(be_{it.test}|{it.test.replace('_', '_be_')})$", name)
        for name in excluded
    )
    if it.test in excluded or is_twin:
        return False
    if request.not_null_only:
        return it.test == "not_null"
    return it.column is None or not request.table_only


def _topic(it: Expectation) -> str:
    """A test of only some rows says nothing of the others."""
    name = it.test.rpartition(".")[2]
    topic = next((pattern for pattern in TOPICS if re.search(pattern, name)), name)
    pair = [unquoted(str(it.arguments.get(side, ""))).lower() for side in ("column_A", "column_B")]
    rows = it.config.get("where") or it.arguments.get("row_condition")
    return json.dumps([topic, (it.column or "").lower(), pair, rows], default=str)

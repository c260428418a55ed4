"""What a piece of Jinja may do, told from its text and from that of the macros that it calls."""

import functools
import re
from collections.abc import Iterator

from rowcall.project import Macro, Project

WORD = re.compile(r"\w+")
CALL = re.compile(r"\b(\w+)\s*\(")
TAG = re.compile(r"\{[{%].*?[%}]\}", re.DOTALL)
METADATA = frozenset(
    {
        *("get_columns_in_relation", "get_missing_columns", "get_relation", "check_schema_exists"),
        *("list_schemas", "list_relations_without_caching", "parse_partition_by", "convert_type"),
        *("dispatch", "quote", "quote_as_configured", "type", "Relation", "Column", "config"),
        *("behavior", "escape_sql_string"),
    }
)
"""The members of dbt's `adapter` that neither read rows nor write."""
QUERY = re.compile(
    r"\b(run_query|statement|get_columns_in_query|get_column_schema_from_query|render|run_hooks"
    r"|(create|drop|alter|rename|truncate)_(schema|relation|column)\w*|submit_python_job)\s*\("
    rf"|\b(context|builtins)\b(?!\.(ref|source)\b)|\badapter\b(?!\.({'|'.join(METADATA)})\b)"
)
READS_ROWS = re.compile(r"\b(run_query|load_result|add_query|adapter\.execute)\s*\(")
SETTINGS = frozenset(
    {
        *("var", "env_var", "is_incremental", "should_full_refresh", "FULL_REFRESH"),
        *("invocation_args_dict", "config", "run_query", "load_result"),
    }
)
"""What can differ between the run that built a table and this one."""
FILTER = r"\s*(where|and|or|having|qualify|limit)\b"
# Uses of a setting that cannot change which column goes where.
HARMLESS = re.compile(
    rf"\{{%-?\s*if\b[^%]*%\}}{FILTER}((?!union|\{{%).)*\{{%-?\s*endif"
    r"|([<>]=?|=)\s*'?\{\{-?\s*(env_)?var\("
    r"""|var\(\s*['"](surrogate_key_treat_nulls_as_empty_strings|dbt_date:time_zone)""",
    re.DOTALL | re.IGNORECASE,
)


def macros_behind(code: str, project: Project) -> Iterator[Macro]:
    waiting = list(set(CALL.findall(code)))
    seen = set(waiting)
    for name in waiting:
        versions = (name, f"{project.adapter}__{name}", f"default__{name}")
        for macro in (macro for version in versions for macro in project.macros.get(version, ())):
            yield macro
            called = _contents(macro.code)[1]
            waiting += called - seen
            seen |= called


def words_behind(code: str, project: Project) -> set[str]:
    macros = macros_behind(code, project)
    return set(WORD.findall(code)).union(*(_contents(macro.code)[0] for macro in macros))


def may_query(code: str, project: Project) -> bool:
    """Whether compiling it may send the warehouse more than a look-up of metadata."""
    texts = [code, *(macro.code for macro in macros_behind(code, project))]
    return any(QUERY.search(tag) for text in texts for tag in TAG.findall(text))


@functools.lru_cache(maxsize=4096)
def reads_rows(macro_name: str, project: Project) -> bool:
    """Whether a call can return data. Our own macros ask only for the names of columns."""
    macros = macros_behind(f"{macro_name}()", project)
    return macro_name in ("run_query", "load_result", "add_query", "execute") or any(
        READS_ROWS.search(macro.code) for macro in macros if macro.package != "rowcall"
    )


def calls_for_rows(code: str, project: Project) -> bool:
    return any(reads_rows(name, project) for name in set(CALL.findall(code)))


def own_text(code: str, project: Project) -> str:
    """The SQL and the strings in the project's own macros behind it, without Jinja's names."""
    own = (macro.code for macro in macros_behind(code, project) if macro.package == project.name)
    text = re.sub(r"(?s)\{#.*?#\}", "", "\n".join(own))
    return TAG.sub(lambda tag: " ".join(re.findall(r"""'[^']*'|"[^"]*\"""", tag[0])), text)


def reads_settings(macro_name: str, project: Project) -> bool:
    """Whether the columns that a macro writes can differ from run to run."""
    return any(reads_setting(macro.code) for macro in macros_behind(f"{macro_name}()", project))


@functools.lru_cache(maxsize=4096)
def reads_setting(macro: str) -> bool:
    tags = TAG.findall(HARMLESS.sub("", macro))
    return not SETTINGS.isdisjoint(WORD.findall(" ".join(tags)))


@functools.lru_cache(maxsize=4096)
def _contents(macro: str) -> tuple[set[str], set[str]]:
    return set(WORD.findall(macro)), set(CALL.findall(macro))

"""All that differs between warehouses, in one object for each."""

import re
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlglot


@dataclass(frozen=True)
class Profiling:
    """The spellings that `rowcall draft` needs."""

    hash: str
    """A whole number of 0 or more, from a list of values."""
    matches: str
    cells: str
    """A row (place, val) for each cell of the source `{0}`. `{1}` lists them, `{2}` counts them."""
    cell: str = "{1}"
    """A cell in that list, from its place and its value."""
    combined: str = "({0})"
    """A list of values as one that `count(distinct ..)` takes."""
    sample: str | None = None


@dataclass(frozen=True, eq=False)
class Dialect:
    """The defaults are portable SQL, for a warehouse that has no entry below."""

    name: str
    """dbt's adapter type."""

    # Names.
    quoted_names_keep_case: bool = False
    plain_name: str = r"[^\W\d]\w*"
    """Matches the names that need no quotes."""

    # Spellings. `{0}` is a value, or the alias of a whole row.
    text_type: str = "varchar"
    count_if: str = "count(case when {0} then 1 end)"
    row_order: str | None = None
    """Sorts by a whole row, or by `row_text` if one of its types has no order."""
    row_text: str | None = None
    hex_hash: str | None = None
    """The MD5 of a text, in lower-case hexadecimal."""
    hex_number: str | None = None
    """Fifteen hexadecimal digits as a number that can be summed without overflow."""
    instant: str = "{0}"
    """A zoned time in a form whose text is the same in every session time zone."""
    replace_all: str = "regexp_replace({0}, '{1}', '{2}')"
    days_from_today: str = "current_date + {0}"
    date_as_timestamp: str = "{0}"
    """BigQuery compares its TIMESTAMP with nothing else."""
    escapes_with_backslash: bool = False
    has_ordered_aggregates: bool = True
    """Such as `percentile_disc(..) within group (order by ..)`."""
    profiling: Profiling | None = None

    # Columns.
    describe: str = ""
    """Lists the place, name and type of the columns of `{0}`, which `'{1}'` spells as a text.

    Without it dbt's adapter is asked, about one relation at a time.
    """
    type_name: str = ""
    """The type of the column `{0}` of `blank_row`, as a text."""
    blank_row: str = "({0}) as blank"
    """What `type_name` is selected from, where the query `{0}` returns no row."""
    using_columns_go_first: bool = True
    """In the `*` of a join, as the standard has it."""
    zoned_types: tuple[str, ...] = ("timestamp with time zone", "timestamptz", "timestamp_tz")

    # What is fast.
    shares_scans: bool = False
    counts_with_window: bool = False
    """`count(*) over ()` saves Postgres a scan, but makes DuckDB hold every row in memory."""
    sorts_to_find_repeats: bool = False
    """Postgres would hash the values, which for mostly distinct ones is far slower."""
    looks_up_in_scan: bool = True
    """Past work_mem, Postgres reads the table of an `in (select ..)` again for each row."""
    has_ctid: bool = False
    bills_bytes: bool = False

    # Limits of one statement.
    max_scan_entries: int = 1000
    max_patterns: int = sys.maxsize

    @cached_property
    def grammar(self) -> "sqlglot.Dialect":
        from sqlglot import Dialect as Grammar

        return Grammar.get_or_raise(self.name if Grammar.get(self.name) else None)

    def quoted(self, name: str) -> str:
        from sqlglot import exp

        return exp.to_identifier(name, quoted=True).sql(self.grammar)

    def identifier(self, name: str) -> str:
        """Quoted only where it must be, so that it reads as a person would write it."""
        folds = self.quoted_names_keep_case and name != name.lower()
        is_plain = re.fullmatch(self.plain_name, name) and not folds
        return name if is_plain and name.lower() not in reserved_words() else self.quoted(name)

    def literal(self, text: str) -> str:
        from sqlglot import exp

        return exp.Literal.string(text).sql(self.grammar)

    def folded(self, name: str, *, quoted: bool) -> str:
        """A name as written in SQL, in the form in which two names can be compared."""
        return name if quoted and self.quoted_names_keep_case else name.lower()


DUCKDB = Dialect(
    "duckdb",
    type_name="typeof(any_value({0}))",
    using_columns_go_first=False,
    describe="select row_number() over () as place, column_name as name, column_type as type "
    "from (describe {0})",
    profiling=Profiling(
        hash="cast(hash({0}) >> 2 as bigint)",
        matches="regexp_matches({0}, {1})",
        cells="(select unnest(range({2})) as place, unnest([{1}]) as val from {0}) as cells",
    ),
    row_order="{0}",
    row_text="cast({0} as text)",
    hex_hash="md5({0})",
    hex_number="cast(concat('0x', {0}) as bigint)",
    instant="timezone('UTC', {0})",
    replace_all="regexp_replace({0}, '{1}', '{2}', 'g')",
    shares_scans=True,
)
POSTGRES = Dialect(
    "postgres",
    type_name="cast(pg_typeof({0}) as text)",
    blank_row="(select 1) as one left join ({0}) as blank on true",
    describe="select attnum as place, attname as name, format_type(atttypid, null) as type "
    "from pg_catalog.pg_attribute "
    "where attrelid = to_regclass('{1}') and attnum > 0 and not attisdropped",
    quoted_names_keep_case=True,
    count_if="count(*) filter (where {0})",
    profiling=Profiling(
        hash="abs(cast(hashtext(cast(row({0}) as text)) as bigint))",
        matches="{0} ~ {1}",
        cells="{0} cross join lateral (values {1}) as rowcall_cells (place, val)",
        cell="({0}, {1})",
        sample="tablesample bernoulli ({0}) repeatable (1)",
    ),
    row_order="{0}",
    row_text="cast({0} as text)",
    hex_hash="md5({0})",
    hex_number="cast(cast('x' || {0} as bit(60)) as bigint)",
    instant="timezone('UTC', {0})",
    replace_all="regexp_replace({0}, '{1}', '{2}', 'g')",
    shares_scans=True,
    counts_with_window=True,
    sorts_to_find_repeats=True,
    looks_up_in_scan=False,
    has_ctid=True,
    # A wider scan of a small table would turn its JIT on, at 15 ms an entry.
    max_scan_entries=150,
    # It keeps so many compiled. With one more, it compiles each of them again for every row.
    max_patterns=32,
)
BIGQUERY = Dialect(
    "bigquery",
    type_name="typeof(any_value({0}))",
    zoned_types=("timestamp",),
    plain_name=r"[A-Za-z_][A-Za-z0-9_]*",
    text_type="string",
    days_from_today="date_add(current_date, interval {0} day)",
    date_as_timestamp="timestamp({0})",
    escapes_with_backslash=True,
    has_ordered_aggregates=False,
    profiling=Profiling(
        hash="cast('0x' || substr(to_hex(md5(to_json_string(struct({0})))), 1, 15) as int64)",
        matches="regexp_contains({0}, {1})",
        cells="{0} cross join unnest([{1}]) as val with offset as place",
        combined="to_json_string(struct({0}))",
        sample="tablesample system ({0} percent)",
    ),
    row_order="to_json_string({0})",
    row_text="to_json_string({0})",
    hex_hash="to_hex(md5({0}))",
    hex_number="cast(cast(concat('0x', {0}) as int64) as numeric)",
    instant="datetime({0}, 'UTC')",
    shares_scans=True,
    bills_bytes=True,
)
SUPPORTED = (DUCKDB, POSTGRES, BIGQUERY)
_KNOWN = {dialect.name: dialect for dialect in SUPPORTED}


def dialect_for(adapter: str) -> Dialect:
    """The same object each time, so that it can be part of a cache's key."""
    return _KNOWN.setdefault(adapter, Dialect(adapter))


@cache
def reserved_words() -> frozenset[str]:
    listed = [dialect.grammar.generator_class.RESERVED_KEYWORDS for dialect in SUPPORTED]
    others = (
        "anti asof authorization binary collation columns concurrently current_schema describe "
        "freeze generated glob ilike isnull lambda map notnull overlaps pivot positional semi show "
        "similar summarize system_user try_cast unpack unpivot user verbose"
    )
    return frozenset().union(*listed, others.split())

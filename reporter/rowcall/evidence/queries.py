"""The SQL around a test's evidence: its first rows, proofs of keys, hashes and checksums."""

from collections.abc import Sequence

from rowcall.dialects import Dialect
from rowcall.evidence.model import SOURCE_RELATION
from rowcall.sql.shapes import where
from rowcall.warehouse import Field

ROWS = "rowcall_rows"
TRACE_DIGITS, MAX_TRACED_COLUMNS = 12, 50

Typed = tuple[str, Field]
"""A column as SQL, with its type."""


def first_rows(
    sql: str,
    limit: int,
    dialect: Dialect,
    *,
    order: Sequence[int] | None,
    added: Sequence[str] = (),
    counting: bool = False,
) -> str:
    """In a stable order: by these positions, by the whole row, or with None by the row's text."""
    columns = [f"{ROWS}.*", *(f"{text} as rowcall_added_{n}" for n, text in enumerate(added))]
    if counting:
        count = "count(*) over ()" if dialect.counts_with_window else f"({count_of(sql)})"
        columns.append(f"{count} as rowcall_count")
    whole_row = (dialect.row_text if order is None else dialect.row_order) or "1"
    by = ", ".join(str(position + 1) for position in order or ()) or whole_row.format(ROWS)
    return f"select {', '.join(columns)} from (\n{sql}\n) as {ROWS}\norder by {by}\nlimit {limit}"


def count_of(sql: str) -> str:
    return f"select count(*) as n from (\n{sql}\n) as counted"


def any_repeat(
    relation: str, columns: Sequence[str], conditions: Sequence[str], dialect: Dialect
) -> str:
    """Gives a row if two records have the same values in these columns."""
    listed = ", ".join(columns)
    order = f" order by {listed}" if dialect.sorts_to_find_repeats else ""
    values = f"select {listed} from {relation}{where(conditions)}{order}"
    return (
        f"select 1 as repeated from (\n{values}\n) as rowcall_values\n"
        f"group by {listed} having count(*) > 1 limit 1"
    )


def shared_values(
    relation: str, columns: Sequence[str], sql: str, names: Sequence[str], limit: int
) -> str:
    """The values of failing rows that several of the table's records have, and how many pass.

    The rows of `sql` have those columns under `names`. They are stacked, so that NULLs match.
    """
    own = ", ".join(f"{column} as rowcall_{n}" for n, column in enumerate(columns))
    listed = ", ".join(f"rowcall_{n}" for n in range(len(columns)))
    return (
        f"select {listed}, sum(2 * rowcall_stored - 1) as n from (\n"
        f"select {own}, 1 as rowcall_stored from {relation}\nunion all\n"
        f"select {', '.join(names)}, 0 from (\n{sql}\n) as {ROWS}\n) as rowcall_both\n"
        f"group by {listed} "
        f"having sum(rowcall_stored) > 1 and min(rowcall_stored) = 0 limit {limit}"
    )


def steady_text(column: str, real: Field, dialect: Dialect) -> str:
    """The same in every session time zone and every schema."""
    if real.kind == "other" and dialect.row_text:
        return dialect.row_text.format(column)
    value = dialect.instant.format(column) if real.is_zoned else column
    text = f"cast({value} as {dialect.text_type})"
    is_relation = real.name.lower() == SOURCE_RELATION
    return dialect.replace_all.format(text, ".*[.]", "") if is_relation else text


def shape_of(text: str, dialect: Dialect) -> str:
    """As much of a personal value as its mask shows."""
    letters = dialect.replace_all.format(text, "[^0-9[:punct:][:space:]]", "x")
    return dialect.replace_all.format(letters, "[0-9]", "0")


def trace_of(columns: Sequence[Typed], salt: str, dialect: Dialect) -> str | None:
    """A short hash by which a record can be found again."""
    if not (columns and dialect.hex_hash):
        return None
    texts = (steady_text(column, real, dialect) for column, real in columns[:MAX_TRACED_COLUMNS])
    joined = " || ".join([f"'{salt}'", *(f"coalesce('|' || {text}, '-')" for text in texts)])
    return f"substr({dialect.hex_hash.format(joined)}, 1, {TRACE_DIGITS})"


def checksum_of(sql: str, dialect: Dialect) -> str | None:
    """60 bits of each row's MD5, summed: the order of rows does not count, and each repeat does."""
    if not (dialect.row_text and dialect.hex_hash and dialect.hex_number):
        return None
    hashed = dialect.hex_hash.format(dialect.row_text.format("rowcall_failing"))
    number = dialect.hex_number.format(f"substr({hashed}, 1, 15)")
    totals = f"count(*) as n, cast(sum({number}) as {dialect.text_type}) as total"
    return f"select {totals} from (\n{sql}\n) as rowcall_failing"

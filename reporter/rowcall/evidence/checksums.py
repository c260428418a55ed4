"""One checksum of all of a test's failing rows, worked out in the warehouse."""

from collections.abc import Mapping
from dataclasses import replace

from rowcall.dialects import Dialect
from rowcall.evidence.model import Evidence
from rowcall.warehouse import Rows, Warehouse


def checksum_query(sql: str, dialect: Dialect) -> str:
    """60 bits of each row's MD5, summed: the order of rows does not count, and each repeat does."""
    assert dialect.row_text and dialect.hex_hash and dialect.hex_number
    hashed = dialect.hex_hash.format(dialect.row_text.format("rowcall_failing"))
    number = dialect.hex_number.format(f"substr({hashed}, 1, 15)")
    totals = f"count(*) as n, cast(sum({number}) as {dialect.text_type}) as total"
    return f"select {totals} from (\n{sql}\n) as rowcall_failing"


def with_checksums(
    evidence: Mapping[str, Evidence], warehouse: Warehouse, dialect: Dialect
) -> dict[str, Evidence]:
    """Asks only about the tests whose rows were too many to fetch."""
    cut = [
        key
        for key, it in evidence.items()
        if it.rows and not (it.is_whole or it.error) and dialect.hex_number
    ]
    answers = warehouse.fetch(
        [checksum_query(evidence[key].wide_sql or evidence[key].sql, dialect) for key in cut]
    )
    return dict(evidence) | {
        key: replace(evidence[key], checksum="{}:{}".format(*answer.rows[0]))
        for key, answer in zip(cut, answers, strict=True)
        if isinstance(answer, Rows)
    }

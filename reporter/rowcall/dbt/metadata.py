"""The columns of relations, from the warehouse's catalog. No table is read."""

import re
from collections.abc import Callable, Sequence

from rowcall.dialects import Dialect
from rowcall.warehouse import Field, Fields, Refusal, Rows, field_of

Fetch = Callable[[Sequence[str]], list[Rows | Refusal]]
MAX_RELATIONS = 100
"""In one query."""
PART = r'"(?:[^"]|"")+"|`[^`]+`|[\w$*-]+'


def parts_of(relation: str) -> list[str] | None:
    """Its database, schema and name, as written. None for a file, or a call that reads one."""
    found = re.fullmatch(rf"(?:({PART})\.)?({PART})\.({PART})", relation)
    return list(found.groups("")) if found else None


def described(
    relations: Sequence[str],
    dialect: Dialect,
    fetch: Fetch,
    worth_retrying: Callable[[str], bool] = bool,
) -> list[Fields | None]:
    """Asks about many at once. One that is missing can spoil its batch, which is then split."""
    found: dict[str, list[Field]] = {}

    def ask(batches: Sequence[Sequence[str]]) -> list[str]:
        answers = fetch([_query(batch, dialect) for batch in batches]) if batches else []
        refused: list[str] = []
        for batch, answer in zip(batches, answers, strict=True):
            if isinstance(answer, Refusal):
                refused += batch if len(batch) > 1 else ()
                continue
            for number, name, spelled in answer.rows:
                relation = batch[int(str(number))]
                found.setdefault(relation, []).append(field_of(str(name), str(spelled), dialect))
        return refused

    wanted = list(dict.fromkeys(relations))
    refused = ask([wanted[n : n + MAX_RELATIONS] for n in range(0, len(wanted), MAX_RELATIONS)])
    ask([[relation] for relation in refused if worth_retrying(relation)])
    return [tuple(found.get(relation, ())) or None for relation in relations]


def _query(relations: Sequence[str], dialect: Dialect) -> str:
    listed = "\nunion all\n".join(
        f"select {number} as relation, * from ("
        + dialect.describe.format(relation, relation.replace("'", "''"))
        + ") as described"
        for number, relation in enumerate(relations)
    )
    return f"select relation, name, type from (\n{listed}\n) as listed order by relation, place"

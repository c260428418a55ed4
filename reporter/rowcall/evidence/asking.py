"""Many tests' questions to the warehouse, sent in as few rounds as can be.

The work for one test is a generator that yields queries and is given their answers.
"""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from typing import TypeVar

from rowcall.warehouse import Refusal, Rows, Warehouse

T = TypeVar("T")
Steps = Generator[Sequence[str], Sequence[Rows | Refusal], T]


def answered(
    work: Mapping[str, Steps[T]], warehouse: Warehouse
) -> tuple[dict[str, T], Counter[str]]:
    """What each comes to, and the bytes billed. A query that several ask is sent once."""
    answers: dict[str, Rows | Refusal] = {}
    finished: dict[str, T] = {}
    billed: Counter[str] = Counter()
    waiting: dict[str, Sequence[str] | None] = dict.fromkeys(work)
    while waiting:
        for key, asked in list(waiting.items()):
            try:
                while asked is None or all(query in answers for query in asked):
                    steps = work[key]
                    asked = (
                        next(steps) if asked is None else steps.send([answers[q] for q in asked])
                    )
                waiting[key] = asked
            except StopIteration as stop:
                finished[key] = stop.value
                del waiting[key]
        askers = {query: key for key, asked in waiting.items() for query in asked or ()}
        queries = [query for query in askers if query not in answers]
        for query, answer in zip(queries, warehouse.fetch(queries) if queries else [], strict=True):
            answers[query] = answer
            billed[askers[query]] += (isinstance(answer, Rows) and answer.bytes_billed) or 0
    return finished, billed


def number_in(answer: Rows | Refusal) -> int | None:
    return int(str(answer.rows[0][0])) if isinstance(answer, Rows) and answer.rows else None

"""Data that a query wrote into SQL while dbt compiled it, as `get_column_values` does."""

import functools
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from rowcall.evidence.model import Evidence
from rowcall.lineage.macros import WORD
from rowcall.lineage.model import Step
from rowcall.masking.masks import text_shape
from rowcall.values import Masked, Value, as_text

ALIAS = re.compile(r'(?i)\bas\s+("[^"]*"|`[^`]*`|\w+)')
# Comments are matched so that an apostrophe in one opens no literal.
TOKEN = re.compile(
    r"(?P<comment>--.*|/\*(?s:.*?)(?:\*/|\Z))|(?P<literal>'(?:[^'\\]|''|\\(?s:.)?)*(?:'|\Z))"
    r"|\w+(?P<call>(?=\())?"
)
# What dbt's own macros write, and sqlglot does not count as keywords.
DBT_WORDS = "year quarter month week day hour minute second dbt_subquery value_field n_records"


@dataclass(frozen=True)
class Queried:
    """What stands in a node's SQL and nowhere in the project's text."""

    literals: frozenset[str] = frozenset()
    """With their quotes."""
    words: frozenset[str] = frozenset()
    """In lower case: numbers and names too, as a pivot makes names of values."""

    def __bool__(self) -> bool:
        return bool(self.literals or self.words)

    def masked(self, text: str) -> str:
        """For the SQL, or any text that holds parts of it."""
        return TOKEN.sub(self._token, text) if self else text

    def masked_results(self, evidence: Evidence, steps: Sequence[Step]) -> Evidence:
        """A test can return such a value, or name a column after it.

        A table's own column has been judged as that, whatever its cells equal.
        """
        aliases = {alias.strip('"`').lower() for alias in ALIAS.findall(evidence.sql)}
        names = {}
        for number, name in enumerate(evidence.names, 1):
            hidden = self.masked(name) if name.lower() in aliases else name
            names[name] = name if hidden == name else f"{hidden} ({number})"
        stored = [  # The step of a join hides that of an expression, which has an alias.
            step is Step.RENAME or (step is Step.JOIN and name.lower() not in aliases)
            for name, step in zip(evidence.names, steps, strict=True)
        ]
        rows = tuple(
            tuple(cell if own else self._cell(cell) for cell, own in zip(row, stored, strict=True))
            for row in evidence.rows
        )
        columns = zip(evidence.names, *rows, strict=True)
        masked = (name for name, *cells in columns if Masked in map(type, cells))
        return replace(
            evidence,
            columns=tuple(replace(column, name=names[column.name]) for column in evidence.columns),
            masked=tuple(names[name] for name in masked),
            rows=rows,
        )

    def _cell(self, cell: Value) -> Value:
        if cell is None or isinstance(cell, Masked):
            return cell
        text = as_text(cell)
        is_data = "'{}'".format(text.replace("'", "''")) in self.literals
        # A short number, such as an id, equals a queried one by chance.
        is_data = is_data or (self.masked(text) != text and not re.fullmatch(r"\d{1,3}", text))
        return Masked(text_shape(text)) if is_data else cell

    def _token(self, token: re.Match[str]) -> str:
        return text_shape(token[0]) if token[0] in self.literals else WORD.sub(self._word, token[0])

    def _word(self, word: re.Match[str]) -> str:
        return text_shape(word[0]) if word[0].lower() in self.words else word[0]


def queried_in(sql: str, source: str, names: Set[str]) -> Queried:
    """`source` is the text that `sql` was compiled from, and `names` those of its tables."""
    spelled = set(WORD.findall(source))
    own = {word.lower() for word in (*spelled, *names)} | _keywords()
    literals: set[str] = set()
    words: set[str] = set()
    for token in TOKEN.finditer(sql):
        found = WORD.findall(token[0])
        if token["literal"] and found:
            if spelled.issuperset(found) and token[0].strip("'%") in source:
                continue
            literals.add(token[0])
        if token["call"] is None:
            words.update(word.lower() for word in found)
    return Queried(frozenset(literals), frozenset(words - own))


@functools.cache
def _keywords() -> set[str]:
    from sqlglot.tokens import Tokenizer

    return set(WORD.findall(f"{' '.join(Tokenizer.KEYWORDS).lower()} {DBT_WORDS}"))

"""Masks over the names of columns that a pivot made of personal values."""

import re
from collections.abc import Set
from dataclasses import replace

from rowcall.evidence.model import Evidence
from rowcall.masking.masks import text_shape


def without_names(text: str, names: Set[str]) -> str:
    if not names:
        return text
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?i)(?<!\w)(?:{listed})(?!\w)", lambda found: text_shape(found[0]), text)


def with_masked_headers(evidence: Evidence, names: Set[str]) -> Evidence:
    """Names of one shape are told apart by their place."""
    if not names:
        return evidence
    shown = {
        name: name if without_names(name, names) == name else f"{text_shape(name)} ({number})"
        for number, name in enumerate(evidence.names, 1)
    }
    return replace(
        evidence,
        sql=without_names(evidence.sql, names),
        columns=tuple(replace(column, name=shown[column.name]) for column in evidence.columns),
        masked=tuple(shown[name] for name in evidence.masked),
        error=evidence.error and without_names(evidence.error, names),
    )

"""The baseline's word and the history's, made into one standing for each check."""

from collections.abc import Mapping
from dataclasses import replace

from rowcall.comparison.model import Standing


def combined(
    by_baseline: Mapping[str, Standing] | None, by_history: Mapping[str, Standing]
) -> dict[str, Standing]:
    """With both, the baseline says what is new, and the history says what is news."""
    standings = {}
    for key in {*(by_baseline or ()), *by_history}:
        lately = by_history.get(key, Standing())
        standing = lately
        if by_baseline and key in by_baseline:
            standing = replace(
                by_baseline[key],
                change=None if by_baseline[key].accepted else lately.change,
                first_seen=lately.first_seen,
                row_first_seen=lately.row_first_seen,
                trend=lately.trend,
                bytes_billed=by_baseline[key].bytes_billed + lately.bytes_billed,
            )
        order = list(range(len(standing.row_states)))
        for states in (lately.row_states, standing.row_states):
            if "new" in states and "known" in states:
                order.sort(key=lambda position: states[position] == "known")
        standings[key] = replace(standing, order=order)
    return standings

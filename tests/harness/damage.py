"""JSON data with one part taken out or replaced."""

import copy
import json

from hypothesis import strategies as st

GONE = object()
ODD = [
    *(GONE, None, True, 0, -1, 1.5, 10**400, float("inf"), float("nan")),
    *("", "x", "(", "\ud800", "a\0b", "9" * 5000, "{{ x"),
    *([], [None], ["x"], [[1]], {}, {"x": 1}, json.loads("[" * 600 + "]" * 600)),
]


def routes(data, route=()):
    if isinstance(data, dict | list):
        for step, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*route, step)
            yield from routes(inner, (*route, step))


def replaced(data, route, value):
    step, *rest = route
    changed = copy.copy(data)
    if rest or value is not GONE:
        changed[step] = replaced(data[step], rest, value) if rest else value
    else:
        del changed[step]
    return changed


def damaged(data):
    places = st.sampled_from(list(routes(data)))
    odd = st.integers(0, len(ODD) - 1)
    return st.builds(lambda route, n: replaced(data, route, ODD[n]), places, odd)

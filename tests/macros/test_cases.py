import functools

import pytest

from macros import case_format, long_lists
from macros.case_runner import Batch

FILES = ["examples", "known_faults", "kinds", "edges", "formats", "wrong_arguments"]
CASES = [case for file in FILES for case in case_format.load(file)] + long_lists.CASES


def engines_of(case):
    """Arguments are refused in Jinja, before any warehouse has a say."""
    return ["duckdb"] if case.error else case.engines


@pytest.fixture(scope="module")
def batch(new_project, request):
    selected = [
        item.callspec.params
        for item in request.session.items
        if getattr(item, "function", None) is test_case
    ]

    @functools.cache
    def run(engine, zone):
        cases = [p["case"] for p in selected if (p["engine"], p["case"].zone) == (engine, zone)]
        try:
            return Batch(new_project, engine, cases, zone)
        except AssertionError as error:  # Kept, or each case would run dbt again.
            return error

    return run


@pytest.mark.parametrize(
    ("engine", "case"),
    [
        pytest.param(engine, case, id=f"{engine}-{case.name}")
        for engine in case_format.ENGINES
        for case in CASES
        if engine in engines_of(case)
    ],
)
def test_case(batch, engine, case):
    ran = batch(engine, case.zone)
    assert isinstance(ran, Batch), ran
    ran.check(case)


def test_names_of_cases_are_distinct():
    assert len({case.name for case in CASES}) == len(CASES)


def test_every_test_has_a_passing_and_a_failing_case_on_every_engine():
    tests = {name[5:] for name in case_format.documented_macros() if name.startswith("test_")}
    everywhere = [case for case in CASES if case.engines == case_format.ENGINES]
    assert {case.test for case in everywhere if case.fails} == tests
    assert {case.test for case in everywhere if case.fails == {}} == tests

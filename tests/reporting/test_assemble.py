from harness.reports import project_of
from rowcall.comparison.model import Standing
from rowcall.reporting.assemble import assemble
from rowcall.reporting.words import words_in
from rowcall.run import Result, Run
from rowcall.settings import Settings


def test_the_totals_count_as_new_all_that_the_states_do():
    kinds = [("fail", "new"), ("warn", "new"), ("error", "new"), ("warn", "known"), ("pass", None)]
    results = [Result(f"test.shop.t{n}", status) for n, (status, _) in enumerate(kinds)]
    standings = {f"test.shop.t{n}": Standing(state=it) for n, (_, it) in enumerate(kinds)}
    run = Run(project_of(), tuple(results), "1")
    report = assemble(run, {}, standings, words_in("en"), None, Settings())
    assert report.states == {"new": 3, "known": 1}
    assert report.totals == "3 new (1 error, 1 warning), 1 known, 1 passed"

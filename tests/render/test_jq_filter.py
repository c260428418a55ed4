import pytest

from harness.reports import report_of
from rowcall.errors import RowcallError
from rowcall.render import jq_filter


@pytest.mark.parametrize(("limit", "value"), [("MOST_RESULTS", 3), ("MOST_CHARACTERS", 6)])
def test_a_filter_that_never_ends_is_stopped(monkeypatch, limit, value):
    monkeypatch.setattr(jq_filter, limit, value)
    assert jq_filter.filter_with("range(3)")(report_of([])) == "0\n1\n2\n"
    with pytest.raises(RowcallError, match="Narrow it"):
        jq_filter.filter_with("repeat(1)")(report_of([]))

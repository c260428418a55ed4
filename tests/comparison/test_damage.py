import json
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.damage import damaged, replaced
from rowcall.errors import RowcallError

BASELINE, HISTORY = Path("baseline.json"), Path("history/history-1.json")


@pytest.fixture
def stored(shop):
    """Both files know one bad row, and the table has another since."""
    shop.tests.clear()
    shop.table("sales", "id int, amount int", [(1, -1)])
    shop.rule("positive", "sales", "amount", "< 0")
    shop.accept()
    shop.night()
    shop.fill("sales", [(1, -1), (2, -2)])
    [history] = HISTORY.parent.iterdir()
    return {BASELINE: json.loads(BASELINE.read_text()), HISTORY: json.loads(history.read_text())}


def run_with(shop, path, content):
    shutil.rmtree(HISTORY.parent)
    HISTORY.parent.mkdir()
    path.write_text(json.dumps(content))
    return shop.gate() if path == BASELINE else shop.night()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_no_damage_hides_a_new_row(shop, stored, data):
    path = data.draw(st.sampled_from([BASELINE, HISTORY]))
    content = data.draw(damaged(stored[path]))
    try:
        [check] = run_with(shop, path, content).checks
    except RowcallError as error:
        assert "is left as it is" in str(error) or "a --history folder of its own" in str(error)
        assert path.read_text() == json.dumps(content)
    else:
        assert check.state == "new"


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        (HISTORY, "updated", "9999-12-31T23:59:59.999999+00:00"),
        (BASELINE, "groups", {"a": "1e-999999999"}),
        (BASELINE, "subject", "\ud800"),
    ],
    ids=["last moment", "endless fraction", "surrogate"],
)
def test_values_that_no_run_could_have_written_are_damage(shop, stored, path, field, value):
    with pytest.raises(RowcallError, match="is damaged"):
        run_with(shop, path, replaced(stored[path], ("checks", "test.shop.positive", field), value))

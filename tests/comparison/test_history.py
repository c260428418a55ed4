import errno
import os
import shutil
from pathlib import Path

import pytest

import rowcall
from comparison.small_shop import named
from rowcall import RowcallError
from rowcall.comparison import history_files
from rowcall.dbt.options import DbtOptions
from rowcall.pipeline import checking, destinations
from rowcall.run import Remark
from rowcall.settings import Settings

HISTORY = Path("history")


def news(report):
    return {check.name: check.change for check in report.news}


def stored():
    return {path.name: path.read_bytes() for path in HISTORY.iterdir()}


def test_only_a_change_is_news_and_the_exit_code_is_dbts(shop):
    nights = [
        ([(1, -1), (2, -2)], {"positive": "new"}, "new", 1),
        ([(1, -1), (2, -2)], {}, "known", 1),
        ([(1, -1), (3, -3)], {"positive": "worse"}, "new", 1),
        ([(1, -1)], {}, "known", 1),
        ([(1, -1), (2, -2)], {"positive": "worse"}, "new", 1),
        ([(1, 1), (2, 2)], {"positive": "fixed"}, "fixed", 0),
        ([(1, 1)], {}, None, 0),
        ([(1, -1)], {"positive": "new"}, "new", 1),
    ]
    for rows, *expected in nights:
        shop.fill("orders", rows)
        report = shop.night()
        assert [news(report), report.checks[0].state, report.exit_code] == expected
    assert [point.failing_rows for point in report.checks[0].trend] == [2, 2, 2, 1, 2, 0, 0, 1]
    assert len(stored()) == 1


def test_rows_keep_the_date_on_which_they_were_first_seen(shop):
    today = shop.night().checks[0].first_seen
    [path] = HISTORY.iterdir()
    path.write_text(path.read_text().replace(f'"{today}"', '"2020-02-02"'))
    shop.fill("orders", [(1, -1), (9, -9)])
    for _ in range(2):
        [check] = shop.night().checks
        assert dict(zip(check.rows, check.row_first_seen, strict=True)) == {
            (9, -9): today,
            (1, -1): "2020-02-02",
        }
        assert check.first_seen == "2020-02-02"


@pytest.mark.parametrize(
    ("change", "sampled", "problem"),
    [
        (None, False, None),
        ({"status": "skipped"}, False, None),
        ({"since": "2027-01-01"}, False, None),
        ({}, True, None),
        ({}, False, Remark("stale")),
    ],
)
def test_a_partial_run_marks_nothing_fixed(shop, change, sampled, problem):
    shop.night()
    shop.fill("orders", [])
    shop.changed, shop.sampled, shop.problem = {"positive": change}, sampled, problem
    assert rowcall.build(history=HISTORY).states == {}
    shop.fill("orders", [(1, -1), (2, -2)])
    shop.changed, shop.sampled, shop.problem = {}, False, None
    assert news(shop.night()) == {}


def test_a_window_adds_its_rows_to_those_outside_it(shop):
    shop.night()
    shop.fill("orders", [(7, -7)])
    shop.changed = {"positive": {"since": "2027-01-01"}}
    assert [news(shop.night()), news(shop.night())] == [{"positive": "worse"}, {}]
    shop.changed = {}
    shop.fill("orders", [(1, -1), (2, -2), (7, -7)])
    assert news(shop.night()) == {}


def test_an_error_is_news_once_and_forgets_no_rows(shop):
    shop.night()
    shop.changed = {"positive": {"status": "error"}}
    first, second = shop.night(), shop.night()
    assert (news(first), news(second)) == ({"positive": "worse"}, {})
    assert second.checks[0].state == "new"
    shop.changed = {}
    assert shop.night().checks[0].state == "known"


def test_a_model_that_builds_again_is_fixed(shop):
    for status, expected in [("error", {"orders": "new"}), ("pass", {"orders": "fixed"})]:
        shop.changed = {"positive": {"unique_id": "model.shop.orders", "status": status}}
        assert news(shop.night()) == expected
    assert shop.night().checks == ()


def test_a_warning_that_becomes_a_failure_is_worse(shop):
    shop.changed = {"positive": {"status": "warn"}}
    assert shop.night().checks[0].label == "WARN"
    shop.changed = {}
    assert news(shop.night()) == {"positive": "worse"}


def test_observed_values_are_kept_unless_personal(shop):
    shop.table("people", "id int, birth_year int", [(1, 2999)])
    for name, column in (("ids", "id"), ("years", "birth_year")):
        sql = f"select max({column}) as observed from people having max({column}) > 0"
        shop.check(name, "people", sql)
    shop.night(unmask=True)
    shop.fill("people", [(2, 2999)])
    report = shop.night(unmask=True)
    assert news(report) == {"ids": "worse"}
    assert [point.observed for point in named(report, "ids").trend] == ["1", "2"]
    assert [point.observed for point in named(report, "years").trend] == [None, None]
    assert [point.observed for point in named(shop.night(rows=0), "ids").trend] == [None] * 3


def test_with_a_baseline_what_it_knows_is_no_news(shop):
    shop.accept()
    assert news(shop.gate(history=HISTORY)) == {}
    shop.fill("orders", [(1, -1), (8, -8)])
    assert news(shop.gate(history=HISTORY)) == {"positive": "worse"}
    again = shop.gate(history=HISTORY)
    assert (news(again), again.exit_code) == ({}, 1)
    shop.fill("orders", [(1, -1), (8, -8), (9, -9)])
    assert [row[0] for row in shop.gate(history=HISTORY).checks[0].rows] == [9, 8, 1]


def test_the_record_is_bounded(shop, monkeypatch):
    monkeypatch.setattr(history_files, "RUNS_KEPT", 3)
    assert [len(shop.night().checks[0].trend) for _ in range(5)] == [1, 2, 3, 3, 3]
    shop.fill("orders", [])
    for _ in range(3):
        shop.night()
    assert history_files.read(HISTORY).checks == {}


def test_two_runs_at_once_lose_nothing(shop):
    shop.rule("small", "orders", "amount", "> 2", generic="other")
    shop.night()
    shop.fill("orders", [(5, -5), (6, 6)])
    settings, both = Settings(history=HISTORY), []
    for left_out in ("positive", "small"):
        shop.changed = {left_out: None}
        both.append(checking.run_and_report("test", DbtOptions(), settings))
    for finished in both:
        destinations.deliver(finished, settings)
    assert len(stored()) == 2
    shop.changed = {}
    report = shop.night()
    assert (news(report), len(stored())) == ({}, 1)
    assert [len(check.trend) for check in report.checks] == [3, 3]


def test_a_file_that_another_run_replaces_during_reading_is_followed(shop, monkeypatch):
    shop.night()
    listed = history_files._listed

    def replaced_just_after(folder):
        monkeypatch.setattr(history_files, "_listed", listed)
        [path] = listed(folder)
        path.rename(folder / "history-other.json")
        return (path,)

    monkeypatch.setattr(history_files, "_listed", replaced_just_after)
    assert news(shop.night()) == {}


def test_a_kill_before_tidying_up_loses_nothing(shop):
    shop.night()
    shutil.copytree(HISTORY, "earlier")
    shop.fill("orders", [(5, -5)])
    shop.night()
    shutil.copytree("earlier", HISTORY, dirs_exist_ok=True)
    for age, name in ((0, ".rowcall-old.tmp"), (None, ".rowcall-fresh.tmp")):
        (HISTORY / name).write_text('{"format": "rowc')
        os.utime(HISTORY / name, None if age is None else (age, age))
    report = shop.night()
    assert (news(report), len(report.checks[0].trend)) == ({}, 3)
    assert [name for name in stored() if name.endswith(".tmp")] == [".rowcall-fresh.tmp"]


def test_a_full_disk_leaves_the_history_as_it_was(shop, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    shop.night()
    before = stored()
    shop.fill("orders", [(5, -5)])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(RowcallError, match="No space left"):
            shop.night()
    assert stored() == before
    assert news(shop.night()) == {"positive": "worse"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"checks": {', '"checks": ', "damaged"),
        ('"version": 2', '"version": 7', "newer Rowcall"),
        ('"status": "fail"', '"status": "odd"', "damaged"),
        ('"updated": "', '"updated": "x', "damaged"),
        ('"prod"', '"dev"', "of the target dev"),
    ],
)
def test_a_damaged_newer_or_foreign_history_is_refused(shop, old, new, message):
    shop.night()
    [path] = HISTORY.iterdir()
    path.write_text(path.read_text().replace(old, new))
    before = stored()
    with pytest.raises(RowcallError, match=message):
        shop.night()
    assert stored() == before


def test_a_file_is_no_history_folder(shop):
    HISTORY.write_text("notes")
    with pytest.raises(RowcallError, match="--history"):
        shop.night()

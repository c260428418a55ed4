"""A write that fails leaves every file as it was, and says why."""

import contextlib
import os
import resource
from pathlib import Path

import pytest

import rowcall
from comparison.small_shop import Shop
from rowcall import RowcallError
from rowcall.authoring.editing.changes import Changes
from rowcall.authoring.install import install
from rowcall.cli.demo import demo
from rowcall.dbt.options import DbtOptions
from rowcall.delivery import github
from rowcall.files import write_atomically


@pytest.fixture
def shop(tmp_path, monkeypatch):
    shop = Shop(tmp_path, monkeypatch)
    shop.table("orders", "id int, amount int", [(1, -1)])
    shop.rule("positive", "orders", "amount", "< 0")
    return shop


@contextlib.contextmanager
def failing_past(size, said="File too large. Free some space"):
    """No file can grow past this size, as on a disk that fills in the middle of a write."""

    def files():
        return {it: it.is_file() and it.read_bytes() for it in Path().rglob("*")}

    before, usual = files(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(RowcallError, match=said):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert files() == before


@pytest.mark.parametrize("extension", ["md", "json", "xml", "html", "csv", "xlsx"])
def test_reports_and_the_history_stay_as_they_were(shop, extension):
    shop.night(out=f"old.{extension}")
    shop.fill("orders", [(2, -2)])
    with failing_past(50):
        shop.night(out=[f"old.{extension}", f"new/folder/new.{extension}"])


def test_the_baseline_and_the_history_stay_as_they_were(shop):
    for record in (shop.accept, shop.night):
        record()
        shop.fill("orders", [(2, -2), (3, -3)])
        with failing_past(50):
            record()


def test_the_job_summary_keeps_only_what_other_commands_wrote(shop, monkeypatch):
    report = rowcall.test()
    Path("summary").write_text("Earlier.\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    with failing_past(50):
        github.write_summary(report)


def test_init_leaves_nothing_in_its_own_way(shop):
    with failing_past(4000):
        install(DbtOptions())
    assert install(DbtOptions())[0] == "Copied the dbt package to vendor/rowcall. Commit it."


@pytest.mark.parametrize("size", [100, 8000], ids=["the shop", "the package"])
def test_the_demo_leaves_no_half_of_itself(shop, size):
    with failing_past(size):
        demo.main(["demo"], standalone_mode=False)


def test_an_edit_of_several_files_is_taken_back(shop):
    changes = Changes(shop.root)
    changes.put(shop.root / "dbt_project.yml", b"name: edited\n")
    changes.put(shop.root / "models/new.yml", b"#" * 100)
    with failing_past(50):
        changes.write()


def test_a_pipe_or_a_device_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(RowcallError, match="not an ordinary file"):
        write_atomically(tmp_path / "pipe", b"x")


def test_dbts_own_files(new_project):
    project = new_project("duckdb", {"tests/passes.sql": "select 1 where false"})
    for name in ("logs/dbt.log", "full/manifest.json"):
        (project.root / name).parent.mkdir()
        (project.root / name).symlink_to("/dev/full")
    finished = project.rowcall("test", code=0)
    assert ("could not write all of its log" in finished.out, finished.err) == (True, "")
    assert "the free space of its target" in project.rowcall("test", "--target-path=full").err

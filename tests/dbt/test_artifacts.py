import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rowcall
from harness.damage import damaged, replaced
from rowcall.dbt import sequel
from rowcall.errors import RowcallError

FILES = {
    "models/fine.sql": "select 1 as id, now() as loaded",
    "models/sources.yml": """
        sources:
          - name: raw
            schema: main
            config:
              loaded_at_field: loaded
              freshness: {error_after: {count: 1, period: day}}
            tables: [{name: fine}, {name: absent}]
        models:
          - name: fine
            columns: [{name: id, data_tests: [{accepted_values: {arguments: {values: [2]}}}]}]
    """,
    "tests/passes.sql": "select id from {{ ref('fine') }} where id > 1",
}
FINE, SOURCE = ("nodes", "model.shop.fine"), ("results", 0)


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project("duckdb", FILES)
    project.dbt("build", "--target-path=failed", code=1)
    project.dbt("source", "freshness", "-s", "source:raw.fine", "--target-path=failed", code=0)
    project.artifacts = {
        name: project.read_json(f"failed/{name}.json")
        for name in ("manifest", "run_results", "sources")
    }
    project.artifacts["manifest"] |= {"macros": {}, "docs": {}}
    column = {"name": "id", "type": "integer", "index": 1}
    nodes = {"model.shop.fine": {"columns": {"id": column}}}
    project.artifacts["catalog"] = {"nodes": nodes, "sources": {}}
    project.dbt("test", "-s", "passes", code=0)
    return project


def report_on(shop, **changed):
    for name, content in (shop.artifacts | changed).items():
        (shop.root / f"failed/{name}.json").write_text(json.dumps(content))
    out = [shop.root / f"report.{it}" for it in ("html", "json", "xml")]
    return rowcall.report(project_dir=shop.root, target_path="failed", rows=0, out=out)


@pytest.mark.parametrize(
    ("selector", "logging", "with_log", "without_log"),
    [
        ("source:raw", "--log-level-file=info", "could not check", "Only the dbt.log"),
        ("source:raw.fine", "--log-format-file=json", None, "Only the dbt.log"),
        ("passes", "--log-format-file=text", None, None),
    ],
    ids=["one broke", "one selected", "none selected"],
)
def test_a_source_that_dbt_leaves_out_passes_only_if_it_was_not_selected(
    shop, tmp_path, selector, logging, with_log, without_log
):
    shop.dbt("source", "freshness", "-s", selector, logging, "--log-path", tmp_path)
    for log, expected in ((tmp_path, with_log), (tmp_path / "lost", without_log)):
        report = rowcall.report(project_dir=shop.root, log_path=log, freshness=True)
        assert report.exit_code == (2 if expected else 0)
        assert (expected or "") in (report.problem or "")


def test_the_count_of_sources_is_that_of_the_same_check(tmp_path):
    log, begins = tmp_path / "dbt.log", "\n" + "=" * 30 + " 12:00 | {} \n"
    starts = "1 of {} START freshness of raw.a\n"
    log.with_name("dbt.log.1").write_text(begins.format("quiet") + begins.format("rotated"))
    log.write_text(starts.format(2) + begins.format("last") + starts.format(3))
    counts = [sequel.sources_selected(log, it) for it in ("quiet", "rotated", "last", "absent")]
    assert counts == [None, 2, 3, None]


@settings(max_examples=40)
@given(st.data())
def test_damaged_artifacts_are_reported_on_or_refused_by_name(shop, data):
    name = data.draw(st.sampled_from(sorted(shop.artifacts)))
    content = data.draw(damaged(shop.artifacts[name]))
    try:
        report = report_on(shop, **{name: content})
    except RowcallError as error:
        assert f"{name}.json is damaged" in str(error) or "which runs no tests" in str(error)
    else:
        assert not report.success or '"fail"' not in json.dumps(content)


@pytest.mark.parametrize(
    ("name", "route", "value", "cause"),
    [
        ("manifest", (*FINE, "description"), 7, "int in place of str"),
        ("manifest", (*FINE, "name"), "\ud800", "not text in UTF-8"),
        ("manifest", (*FINE, "meta"), {"a": json.loads("[" * 50 + "]" * 50)}, "50 levels"),
        ("run_results", ("results",), {}, "dict in place of list"),
        ("run_results", ("results", 0, "unique_id"), "", "no id"),
        ("sources", (*SOURCE, "unique_id"), "", "no id"),
        ("run_results", ("results", 0, "failures"), 10**400, "a count is larger"),
        ("sources", (*SOURCE, "criteria", "error_after", "period"), "week", "no period"),
    ],
    ids=lambda it: it if isinstance(it, str) and it.isascii() else "",
)
def test_damage_is_named_where_it_is_read(shop, name, route, value, cause):
    with pytest.raises(RowcallError, match=rf"{name}\.json is damaged .*{cause}"):
        report_on(shop, **{name: replaced(shop.artifacts[name], route, value)})


def test_an_emoji_is_no_damage(shop):
    manifest = replaced(shop.artifacts["manifest"], (*FINE, "description"), "🙂 \\ud800")
    assert report_on(shop, manifest=manifest).project.tables[FINE[1]].description == "🙂 \\ud800"


def test_an_endless_message_is_cut_between_words(shop):
    error = {"unique_id": "test.shop.x", "status": "error", "message": "bad ann@a.jp " * 80_000}
    results = replaced(shop.artifacts["run_results"], ("results", 0), error)
    message = report_on(shop, run_results=results).checks[0].message
    assert (message.count("@"), message[-1], "ann" in message) == (76_923, "…", False)


def test_an_artifact_past_the_limit_is_refused_unread(shop, tmp_path):
    shutil.copy(shop.root / "target/run_results.json", tmp_path)
    with (tmp_path / "manifest.json").open("wb") as sparse:
        sparse.truncate(2**30 + 1)
    with pytest.raises(RowcallError, match="over 1,024 MiB"):
        rowcall.report(project_dir=shop.root, target_path=tmp_path)

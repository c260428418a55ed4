import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.damage import damaged
from rowcall.comparison import baseline
from rowcall.comparison.model import Standing
from rowcall.dbt import logs, sequel
from rowcall.errors import RowcallError

FILES = {
    "models/fine.sql": "select 1 as id, timestamp '2020-01-01' as loaded",
    "models/broken.sql": "select nope",
    "models/sources.yml": """
        sources:
          - name: raw
            schema: main
            config:
              loaded_at_field: loaded
              freshness: {error_after: {count: 1, period: day}}
            tables: [{name: fine}, {name: absent}]
    """,
    "tests/passes.sql": "select id from {{ ref('fine') }} where id > 1",
    "tests/fails.sql": "select id from {{ ref('fine') }}",
    "tests/warns.sql": "{{ config(severity='warn') }} select id from {{ ref('fine') }}",
    "tests/errors.sql": "select nope from {{ ref('fine') }}",
    "tests/skipped.sql": "select 1 from {{ ref('broken') }}",
}
BUILD = {
    "model.shop.fine": ("pass", None),
    "model.shop.broken": ("error", None),
    "test.shop.passes": ("pass", 0),
    "test.shop.fails": ("fail", 1),
    "test.shop.warns": ("warn", 1),
    "test.shop.errors": ("error", None),
    "test.shop.skipped": ("skipped", None),
}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project("duckdb", FILES)
    commands = {
        "build": ["build"],
        "freshness": ["source", "freshness"],
        "compile": ["compile", "-s", "fails"],
        "passing": ["test", "-s", "passes"],
    }
    project.console, project.file = {}, {}
    for name, arguments in commands.items():
        finished = project.dbt(*arguments, "--log-format", "json", "--log-path", name)
        project.console[name] = finished.out.encode().splitlines(keepends=True)
        project.file[name] = (
            (project.root / name / "dbt.log").read_bytes().splitlines(keepends=True)
        )
    return project


def read(lines):
    run = logs.read_run(lines, Path())
    return {
        it.unique_id: (it.status, it.failures) for it in run.results
    }, run.problem and run.problem.key


def with_codes(lines, wanted):
    return [line for line in lines if wanted(json.loads(line)["info"]["code"])]


def test_console_and_file_give_every_outcome(shop):
    assert read(shop.console["build"]) == read(shop.file["build"]) == (BUILD, None)


def test_text_lines_other_commands_and_windows_habits_change_nothing(shop):
    mixed = [b"\xef\xbb\xbf", *shop.file["passing"], b"12:00:00  Running with dbt\n", b"\xff\n"]
    mixed += [
        b"2027-01-01T00:00:00Z " + line.replace(b"\n", b"\r\n") for line in shop.file["build"]
    ]
    mixed += [*shop.file["compile"], shop.file["build"][3][:40]]
    assert read(mixed) == (BUILD, None)


def test_a_freshness_check_beside_the_run_is_part_of_it(shop):
    sources = {"source.shop.raw.fine": ("fail", None), "source.shop.raw.absent": ("error", None)}
    for log in (shop.console, shop.file):
        assert read(log["freshness"] + log["build"]) == (BUILD | sources, None)


def test_the_closing_summary_alone_names_what_went_wrong(shop):
    bad = {key: it for key, it in BUILD.items() if it[0] not in ("pass", "skipped")}
    assert read(with_codes(shop.console["build"], lambda code: code[0] == "Z")) == (bad, None)


def test_dbt_v2_writes_no_closing_summary(shop):
    assert read(with_codes(shop.file["build"], lambda code: code[0] != "Z")) == (BUILD, None)


@pytest.mark.parametrize("form", ["console", "file"])
def test_a_run_cut_anywhere_is_never_a_success(shop, form):
    earlier, lines = getattr(shop, form)["passing"], getattr(shop, form)["build"]
    for end in range(1, len(lines)):
        results, problem = read(earlier + lines[:end] + [lines[end][:-20]])
        assert problem == "log_cut" or results["test.shop.fails"] == ("fail", 1)


def test_a_log_that_has_lost_its_beginning_is_never_a_success(shop):
    lines = [it for it in shop.file["build"] if logs.WANTED.search(it)]
    for start in range(len(lines)):
        results, problem = read(lines[start:])
        assert problem or results["test.shop.fails"] == ("fail", 1)


@given(st.data())
def test_events_of_any_other_form_are_passed_over_or_refused(shop, data):
    events = [json.loads(line) for line in shop.console["build"]]
    position = data.draw(st.integers(0, len(events) - 1))
    events[position] = data.draw(damaged(events[position]))
    results, problem = read(json.dumps(event).encode() for event in events)
    assert problem or "error" in {status for status, _ in results.values()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no JSON events"),
        (b"12:00 Done. PASS=1\n", "no JSON events"),
        (b"x" * 2**25, "over 32 MiB"),
    ],
    ids=["empty", "text", "one endless line"],
)
def test_a_log_that_says_nothing_is_refused(content, cause):
    with pytest.raises(RowcallError, match=cause):
        read(logs.lines_of_stream(io.BytesIO(content)))


def test_a_piped_log_is_reported_with_rows(shop):
    piped = b"".join(shop.console["build"]).decode()
    found = shop.rowcall(
        "report", "--jq", "[.checks[] | {(.name): .rows}] | add", stdin=piped, code=1
    )
    assert json.loads(found.out) == {
        "broken": [],
        "errors": [],
        "fails": [[1]],
        "warns": [[1]],
        "skipped": [],
        "passes": [],
    }


def test_a_build_reports_each_outcome_as_what_it_is(shop):
    lines = shop.rowcall("build", "--freshness", code=1).out.splitlines()
    assert lines[0].startswith("FAILED  3 errors, 2 failed, 1 warning, 1 skipped, 1 passed")
    assert [" ".join(line.split()) for line in lines[1:] if line[:1].isupper()] == [
        "BROKEN broken must build",
        "ERROR raw.absent must be fresh",
        "ERROR errors",
        "STALE raw.fine must have been loaded within 1 day",
        "FAIL fails 1 of 1 row",
        "WARN warns 1 of 1 row",
        "Skipped: skipped",
    ]


def test_a_later_dbt_run_does_not_hide_the_tests(shop):
    built = [it for it in shop.console["build"] if not re.search(rb'"test\.shop|broken', it)]
    built = [re.sub(rb'"error": \d+', b'"error": 0', it) for it in built]
    own = json.loads(built[0])["info"]["invocation_id"].encode()
    assert read(built) == ({"model.shop.fine": ("pass", None)}, None)
    assert read(shop.console["build"] + [it.replace(own, b"later") for it in built]) == (
        BUILD,
        None,
    )


def test_a_failure_that_is_missing_from_the_log_is_a_problem(shop):
    assert read(it for it in shop.console["build"] if b"shop.errors" not in it)[1] == "dbt_failed"


def test_skips_that_a_log_only_counts_are_no_pass_under_a_baseline(shop):
    run = logs.read_run((it for it in shop.console["build"] if b"shop.skip" not in it), Path())
    known = {it.unique_id: Standing("known", accepted=True) for it in run.results}
    assert baseline.with_problem(run, known).problem.key == "skipped_after_known"


def test_a_freshness_check_that_was_cut_is_no_success(shop):
    begun = with_codes(shop.console["freshness"], lambda code: code in ("A001", "Q027", "Q018"))
    assert read(shop.console["passing"] + begun[:-1])[1] == "log_cut"


def test_a_log_tells_whether_whole_tables_were_read(shop):
    def partial(lines):
        return logs.read_run(lines, Path()).sampled

    assert not any(
        map(partial, [shop.file["build"], shop.file["passing"], shop.console["passing"]])
    )
    assert partial(shop.console["build"])
    assert partial(with_codes(shop.file["passing"], lambda code: code not in ("A002", "Q027")))
    assert partial(it.replace(b"dbt build", b"dbt build --sample=1") for it in shop.file["build"])
    shop.rowcall("test", "--since=1d", "-s", "passes", "--log-format=json", "--log-path=since")
    assert partial(logs.lines_of_file(shop.root / "since/dbt.log"))


def test_an_empty_build_fixes_nothing(new_project):
    files = {
        "models/fine.sql": "select 1 as id, now() as loaded",
        "models/copy.sql": "select id from {{ ref('fine') }}",
        "tests/fails.sql": "select id from {{ ref('copy') }}",
    }
    project = new_project("duckdb", files)
    project.rowcall("build", "--history=h", code=1)
    log = project.dbt("build", "--empty", "--log-format=json", "--log-path=empty", code=0).out
    assert logs.read_run(logs.lines_of_file(project.root / "empty/dbt.log"), Path()).sampled
    assert project.rowcall("report", "--history=h", "--jq=.states", stdin=log).out == "{}\n"


def test_a_later_run_is_seen_though_killed_or_rotated(shop, tmp_path):
    log, earlier = tmp_path / "dbt.log", b"".join(shop.file["passing"])
    own = json.loads(shop.file["passing"][0])["info"]["invocation_id"]
    killed = b"".join(shop.file["build"][:2])
    log.write_bytes(earlier + b"".join(shop.file["compile"]))
    assert not sequel.tested_since(log, own)
    log.write_bytes(earlier + killed)
    assert sequel.tested_since(log, own)
    log.with_name("dbt.log.1").write_bytes(earlier)
    log.write_bytes(killed)
    assert sequel.tested_since(log, own)

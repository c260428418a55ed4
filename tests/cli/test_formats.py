"""Terminal, Markdown and GitHub's job summary, for values of any kind."""

import html
import re
from dataclasses import replace
from pathlib import Path

from click import unstyle
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from wcwidth import wcswidth

from rowcall.analysis.roles import Role
from rowcall.delivery import github
from rowcall.evidence.model import Column, Evidence
from rowcall.project import Project
from rowcall.render import markdown, terminal
from rowcall.reporting.assemble import assemble
from rowcall.reporting.cells import shown
from rowcall.reporting.words import words_in
from rowcall.run import Result, Run
from rowcall.settings import Settings

AWKWARD = [
    "|",
    "`",
    "<b>",
    "[a](b)",
    "@team",
    "#1",
    "https://a.b",
    "\\",
    "&amp;",
    "\n",
    " ",
    "漢",
    "*",
    "\x1b[2J",
]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), max_size=30).map("".join)


def report_of(rows, checks=1, root=Path()):
    ids = [f"test.shop.t{n:04}" for n in range(checks)]
    run = Run(
        Project("shop", root),
        tuple(Result(it, "fail", len(rows), file="a,b.sql") for it in ids),
        "1",
    )
    columns = (Column("id", Role.KEY), Column("value", Role.OFFENDING))
    evidence = Evidence("select 1", "records", columns, tuple(enumerate(rows)), len(rows))
    return assemble(
        run, dict.fromkeys(ids, evidence), {}, words_in("en"), None, Settings(rows=len(rows))
    )


@given(TEXTS)
def test_a_value_stays_text_in_markdown(value):
    page = (
        MarkdownIt("commonmark")
        .enable("table")
        .render(markdown.render(report_of([value])).decode())
    )
    cell = re.findall(r"<td[^>]*>(.*?)</td>", page)[1]
    assert not re.search(r"[@#]\w|://", cell)
    assert html.unescape(cell.replace("<!---->", "")) == shown(value)


@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_the_terminal_fits_80_columns_and_holds_no_control_code(values):
    lines = unstyle(terminal.render(report_of(values), 80)).split("\n")
    assert all(0 <= wcswidth(line) <= 80 for line in lines)
    assert "\x1b" not in "".join(lines)


def test_japanese_lines_up_and_blanks_differ():
    lines = unstyle(
        terminal.render(report_of(["東京 ", "ab ", None, "", " ", "NULL", "a\u200b"]), 80)
    )
    assert lines.splitlines()[4:] == [
        "       id  value      note",
        "        0  東京␠      trailing space",
        "        1  ab␠        trailing space",
        "        2  NULL",
        '        3  ""',
        "        4  ␠          only spaces",
        '        5  "NULL"',
        "        6  a<U+200B>  invisible character",
    ]


def test_rows_too_wide_for_a_table_stand_side_by_side():
    [check] = (report := report_of(["a"])).checks
    columns = tuple(f"column_number_{n}" for n in range(3))
    rows = tuple((f"東京{n}", "b" * 7, None) for n in range(3))
    wide = replace(report, checks=(replace(check, columns=columns, rows=rows),))
    assert unstyle(terminal.render(wide, 40)).splitlines()[-7:] == [
        "     column_number_0  東京0    東京1",
        "     column_number_1  bbbbbbb  bbbbbbb",
        "     column_number_2  NULL     NULL",
        "     ---------------",
        "     column_number_0  東京2",
        "     column_number_1  bbbbbbb",
        "     column_number_2  NULL",
    ]


def test_an_error_that_several_checks_share_is_spelled_out_once():
    messages = [
        "no table t\nLINE 8: from t",
        "no table t\nLINE 12:  from t",
        "no table t\nLINE 8: u",
    ]
    results = [Result(f"test.shop.t{n}", "error", message=it) for n, it in enumerate(messages)]
    run = Run(Project("shop", Path()), tuple(results), "1")
    text = terminal.render(assemble(run, {}, {}, words_in("en"), None, Settings()), 80)
    assert re.findall("no table t|LINE.*", text) == [
        *("no table t", "LINE 8: from t", "no table t", "no table t", "LINE 8: u")
    ]


def test_the_summary_fits_beside_what_the_step_already_wrote(tmp_path, monkeypatch):
    summary = tmp_path / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    for earlier, left_out in ((0, "all but 3 rows of each check."), (2**20 - 5000, " checks.")):
        summary.write_text("x" * earlier)
        github.write_summary(report_of(["あ" * 500] * 10, checks=100))
        assert summary.stat().st_size <= 2**20
        assert left_out in re.search("> Left out to fit.*", summary.read_text())[0]


def test_annotations_are_escaped_placed_and_no_more_than_github_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    lines = list(github.annotations(report_of(["100%"], checks=12, root=tmp_path / "dbt")))
    assert len(lines) == 10
    assert (
        lines[0]
        == "::error file=dbt/a%2Cb.sql,title=test.shop.t0000::1 row%0Aid | value%0A0 | 100%25"
    )

"""The workbook and the CSV file, read back."""

import csv
import io
import zipfile

import openpyxl
import pytest

from harness.reports import failure, generic, project_of, report_of
from rowcall.render import fix_csv, workbook

TEST = generic("unique")
PROJECT = project_of([TEST])
ACTIVE = ["=1+1", "+81", "-x", "@SUM(1)", "{=1}", "https://example.com", "007", "<r><t>x</t></r>"]


def book_of(*checks, **fields):
    return openpyxl.load_workbook(io.BytesIO(workbook.render(report_of(checks, PROJECT, **fields))))


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_cells_are_text_whatever_they_look_like():
    check = failure(TEST, list(enumerate(ACTIVE)), owner="=cmd", sentence="=2+2")
    content = workbook.render(report_of([check], PROJECT))
    cells = openpyxl.load_workbook(io.BytesIO(content))["=cmd"]["E"][1:]
    assert [(it.value, it.data_type, it.number_format) for it in cells] == [
        (text, "s", "@") for text in ACTIVE
    ]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sheets = b"".join(archive.read(it) for it in archive.namelist() if "sheets/" in it)
    assert b"<f>" not in sheets
    assert b"<f " not in sheets
    assert b"hyperlink" not in sheets


def test_each_owner_has_a_sheet_with_a_name_that_excel_allows():
    owners = ["'a/b'", "CRM", "crm", "History", None, "summary", "x" * 40, "x" * 41, "営業部"]
    book = book_of(*(failure(TEST, [(1, "a")], owner=it) for it in owners))
    assert book.sheetnames == [
        *("Summary", "_a_b_", "CRM", "crm (2)", "History (2)", "No owner", "summary (2)"),
        *("x" * 31, "x" * 27 + " (2)", "営業部"),
    ]


def test_a_sheet_has_frozen_headers_filters_and_fitting_widths():
    sheet = book_of(failure(TEST, [(1, "東" * 20), (2, "a")], owner="CRM"))["CRM"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:I3")
    assert 40 < sheet.column_dimensions["E"].width < 46
    assert [it.value for it in sheet[1]] == [
        *("New or known", "Table", "Key", "Field", "Current value", "Problem"),
        *("Suggested value", "First seen", "Notes"),
    ]


def test_a_full_sheet_goes_on_in_another(monkeypatch):
    monkeypatch.setattr(workbook, "LINES_A_SHEET", 2)
    book = book_of(failure(TEST, [(1, "a"), (2, "b"), (3, "c")], owner="CRM"))
    assert [[it.value for it in book[name]["C"][1:]] for name in book.sheetnames[1:]] == [
        ["1", "2"],
        ["3"],
    ]


def test_a_record_too_long_for_excels_cell_is_cut_where_that_can_be_seen():
    columns = tuple(f"c{n}" for n in range(20))
    check = failure(TEST, [("😀" * 1999 + "x",) * 20], columns=columns, key=(), tested=())
    in_csv = csv_rows(fix_csv.render(report_of([check], PROJECT)))[1][4]
    assert in_csv == book_of(check)["No owner"]["E2"].value
    assert len(in_csv.encode("utf-16-le")) // 2 <= 32_767
    assert "…(+24,038)…" in in_csv
    assert in_csv.endswith("😀x")


def test_only_a_whole_and_clean_run_has_nothing_to_fix():
    def summary(**fields):
        return [it.value for it in book_of(**fields)["Summary"]["A"]]

    assert "There is nothing to fix." in summary()
    assert summary(problem="The run was interrupted.")[3:] == ["The run was interrupted."]


def test_an_unmasked_file_says_so():
    check = failure(TEST, [(1, "a")], owner="CRM")
    book = book_of(check, unmasked=True)
    assert book["Summary"]["A4"].value.startswith("This file holds personal data")
    heading = csv_rows(fix_csv.render(report_of([check], PROJECT, unmasked=True)))[0][4]
    assert heading == book["CRM"]["E1"].value == "Current value (unmasked personal data)"


def test_the_csv_file_is_what_japanese_excel_expects():
    check = failure(TEST, [("007", '髙橋,"𠮷"')], owner="営業部")
    content = fix_csv.render(report_of([check], PROJECT, language="ja"))
    assert content.decode() == (
        "\ufeff新規・既知,テーブル,キー,項目,現在の値,問題,修正候補,初回検出日,メモ,担当\r\n"
        ',customers,\'007,Postcode (zip),"髙橋,""𠮷""",Postcode が重複しないこと,,,,営業部\r\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+81", "-1+1", "@a", "＝１", "007", "１２３", "1.50", "1e5", "4901234567894"),
        *("1-2", "1-2-3", "2026/1/5", "10:30", "TRUE", "50%", "(5)", "1月2日", "MAR1", "R8.1.5"),
    ],
)
def test_what_excel_would_run_or_convert_gets_an_apostrophe(text):
    assert fix_csv.as_text_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "0", "-5", "1.5", "150-0001", "03-1234-5678", "C007", "May"])
def test_other_values_stay_as_they_are(text):
    assert fix_csv.as_text_cell(text) == text


def test_a_semicolon_starts_no_formula():
    assert fix_csv.as_text_cell("a;=1+1;b; c") == "a;'=1+1;b; c"


FORMATS = {
    "zip": ("expect_column_values_to_be_valid_postal_code", {"country": "jp"}),
    "site": ("expect_column_values_to_be_valid_url", {}),
    "code": ("expect_column_values_to_match_regex", {"regex": r"^[A-Z]{2}\d$"}),
    "size": ("expect_column_values_to_be_in_set", {"value_set": ["Small", "Large"]}),
    "phone": ("expect_column_values_to_be_valid_phone_number", {"country": "jp"}),
}
DIRTY = ["１５０－０００１", " https://example.com", "ａｂ１", "SMALL ", "03-1234-5678 "]
CLEAN = ["150-0001", "https://example.com", "AB1", "Small", "03-1234-5678"]


def shop(number, values):
    cells = ", ".join(f"'{it}' as {name}" for name, it in zip(FORMATS, values, strict=True))
    return f"select {number} as id, {cells}"


@pytest.mark.parametrize("engine", ["duckdb", "postgres", "bigquery"])
def test_the_list_has_every_row_and_the_warehouse_passes_its_suggestions(engine, new_project):
    columns = [
        {"name": column, "data_tests": [{f"rowcall.{name}": {"arguments": arguments}}]}
        for column, (name, arguments) in FORMATS.items()
    ]
    # The record made of the suggestions must not be listed.
    shops = [shop(0, CLEAN), *(shop(number, DIRTY) for number in range(1, 13))]
    files = {
        "models/shops.sql": "{{ config(materialized='ephemeral') }}" + " union all ".join(shops),
        "models/shops.yml": {"models": [{"name": "shops", "columns": columns}]},
    }
    project = new_project(engine, files, with_package=True)
    project.rowcall("test", "--out", "masked.csv", "--out", "masked.xlsx", code=1)
    masked = csv_rows((project.root / "masked.csv").read_bytes())[1:]
    assert [(it[2], it[3]) for it in masked] == [
        (str(number), column) for number in range(1, 13) for column in sorted(FORMATS)
    ]
    assert {it[3]: (it[4], it[6]) for it in masked} == {
        "code": ("ａｂ１", "AB1"),
        "phone": ("‹##-####-####␣› (masked, same value A)", ""),
        "site": ("␣https://example.com", "https://example.com"),
        "size": ("SMALL␣", "Small"),
        "zip": ("１５０－０００１", "150-0001"),
    }
    sheet = openpyxl.load_workbook(project.root / "masked.xlsx")["No owner"]
    assert [[it or "" for it in row] for row in sheet.values][1:] == [it[:-1] for it in masked]

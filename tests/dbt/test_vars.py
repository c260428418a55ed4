"""Where vars come from: --vars, and dbt_project.yml or dbt 1.12's vars.yml."""

import pytest

from rowcall.dbt.options import DbtOptions
from rowcall.delivery.alerts import routes_of
from rowcall.errors import RowcallError

JAPANESE = "vars:\n  rowcall_lang: ja\n"


def options(root, apart, own="", *arguments):
    (root / "dbt_project.yml").write_text(f"name: shop\n{own}")
    (root / "vars.yml").write_bytes(apart.encode())
    return DbtOptions((f"--project-dir={root}", *arguments))


@pytest.mark.parametrize(
    ("apart", "own", "language"),
    [
        (JAPANESE, "", "ja"),
        (JAPANESE, "vars: {}", "ja"),
        ("\ufeff" + JAPANESE.replace("\n", "\r\n"), "", "ja"),
        ("vars: {rowcall_lang: ko, rowcall: {rowcall_lang: ja}}", "", "ja"),
        ("vars: {rowcall_lang: ko, shop: {rowcall_lang: ja}}", "", "ja"),
        ("", "", None),
        ("# Nothing yet.\nvars:\n", "", None),
        ("rowcall_lang: ja", "", None),
        ("", JAPANESE, "ja"),
        ("vars: {rowcall_lang: ko}", JAPANESE, "ja"),
    ],
)
def test_vars_are_read_as_dbt_reads_them(tmp_path, apart, own, language):
    assert options(tmp_path, apart, own).var("rowcall_lang") == language


def test_the_command_line_comes_first(tmp_path):
    assert options(tmp_path, JAPANESE, "", "--vars={rowcall_lang: pt}").var("rowcall_lang") == "pt"


@pytest.mark.parametrize("apart", ["vars: [a]", "- a", "vars: {a"])
def test_a_broken_file_is_named(tmp_path, apart):
    with pytest.raises(RowcallError, match=r"vars\.yml (must be|is not valid)"):
        options(tmp_path, apart).var("rowcall_lang")


def test_alert_routes(tmp_path, monkeypatch):
    monkeypatch.setenv("ROWCALL_SLACK_URL_SALES", "http://127.0.0.1:1/unused")
    given = options(tmp_path, "vars: {rowcall_alert_routes: {営業部: sales}}")
    assert routes_of(given).aliases == {"営業部": "sales"}


def test_dbt_and_the_report_read_the_same_file(new_project):
    files = {
        "vars.yml": JAPANESE + "  amount: 7\n",
        "tests/paid.sql": "select {{ var('amount') }} as amount",
    }
    project = new_project("duckdb", files)
    assert project.exit_code_on("1.12", "rowcall", "test", "--out=r.json", "--out=r.html") == 1
    assert project.read_json("r.json")["checks"][0]["rows"] == [[7]]
    assert '<html lang="ja"' in (project.root / "r.html").read_text()

import html
import json
import zipfile

import pytest

from rowcall.reporting.cells import shown
from rowcall.values import Masked

FILES = {
    "models/people.sql": "select * from (values (1, 'al', -120), (2, 'bo', null), (3, 'al', null))"
    " as t(id, fname, phone)",
    "tests/all.sql": "select id, fname, phone from {{ ref('people') }} order by id",
}
LEGEND = "‹…› is masked: x stands for a letter and # for a digit."


@pytest.fixture(scope="module")
def outputs(new_project):
    project = new_project("duckdb", FILES)
    suffixes = ("json", "md", "xml", "html", "csv")
    options = [f"--out=r.{suffix}" for suffix in (*suffixes, "xlsx")]
    found = {"terminal": project.rowcall("build", *options, code=1).out}
    with zipfile.ZipFile(project.root / "r.xlsx") as book:
        found["xlsx"] = b"".join(map(book.read, book.namelist())).decode()
    return found | {suffix: (project.root / f"r.{suffix}").read_text() for suffix in suffixes}


@pytest.mark.parametrize("name", ["terminal", "md", "xml", "html"])
def test_a_table_marks_masked_cells_and_their_groups(outputs, name):
    text = html.unescape(outputs[name])
    assert (text.count("‹xx›"), text.count("‹xx›A"), text.count("‹-###›")) == (3, 2, 1)
    assert LEGEND in text


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_a_fix_list_says_so_in_words(outputs, name):
    assert "‹xx› (masked, same value A), ‹-###› (masked)" in outputs[name]


def test_json_lists_the_masked_cells_beside_the_rows(outputs):
    check = json.loads(outputs["json"])["checks"][0]
    assert check["rows"] == [[1, "xx", "-###"], [2, "xx", None], [3, "xx", None]]
    assert [tuple(cell.values()) for cell in check["masked_cells"]] == [
        *((0, "fname", "A"), (0, "phone", None), (1, "fname", None), (2, "fname", "A"))
    ]


def test_data_cannot_pass_for_a_mask():
    assert (shown(Masked("xx")), shown("‹xx›")) == ("‹xx›", '"‹xx›"')

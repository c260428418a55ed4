import pytest

from rowcall import yaml_text
from rowcall.dbt.options import DbtOptions
from rowcall.errors import RowcallError

LISTS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
MERGES = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LISTS, "more than 2,000,000 values"),
        (MERGES, "more than 2,000,000 values"),
        ("a: &a [*a]", "no anchor that is complete"),
        ("a: " + "[" * 101 + "]" * 101, "more than 100 levels"),
        ("a: 2027-13-45", "not valid YAML"),
        ("vars: [a]", "`vars` in .* must be a mapping"),
    ],
    ids=["aliases", "merges", "round", "deep", "no date", "vars"],
)
def test_a_project_file_that_cannot_be_followed_is_refused(tmp_path, text, cause):
    (tmp_path / "dbt_project.yml").write_text(text)
    with pytest.raises(RowcallError, match=cause):
        DbtOptions((f"--project-dir={tmp_path}",)).var("rowcall_lang")


def test_aliases_and_nesting_within_the_limits_are_read():
    assert yaml_text.load("a: &a {x: &x 1}\nb: {<<: *a, y: *x}")["b"] == {"x": 1, "y": 1}
    assert str(yaml_text.load("[" * 100 + "]" * 100)).count("[") == 100

import json
import runpy

import pytest
from dbt_common.clients.jinja import parse
from jinja2 import nodes

from harness import REPOSITORY
from macros.case_format import documented_macros

DOCUMENTED = documented_macros()
SIGNATURES = {
    macro.name.removeprefix("dbt_macro__"): macro
    for path in (REPOSITORY / "macros/expectations").glob("*.sql")
    for macro in parse(path.read_text()).find_all(nodes.Macro)
}


def test_every_macro_is_described():
    assert set(DOCUMENTED) == set(SIGNATURES)


@pytest.mark.parametrize("name", sorted(SIGNATURES))
def test_arguments_and_defaults_are_those_of_the_signature(name):
    macro, described = SIGNATURES[name], DOCUMENTED[name]["arguments"]
    assert [argument["name"] for argument in described] == [a.name for a in macro.args]
    required = len(macro.args) - len(macro.defaults)
    defaults = [None] * required + [default.as_const() for default in macro.defaults]
    for argument, default in zip(described, defaults, strict=True):
        spelled = default if isinstance(default, str) and default else json.dumps(default)
        stated = argument["description"].partition(" Default ")[2]
        assert stated == ("" if default is None else f"`{spelled}`.")


@pytest.mark.parametrize("name", sorted(SIGNATURES))
def test_nothing_runs_while_dbt_parses(name):
    """Or a wrong argument could stop the whole project."""
    (guard,) = [node for node in SIGNATURES[name].body if not isinstance(node, nodes.Output)]
    assert (guard.call.node.attr, guard.call.args[0].name) == ("checked", "kwargs")


def test_the_reference_is_current():
    generator = runpy.run_path(str(REPOSITORY / "ci/write_reference.py"))
    page = generator["page"]()
    assert all(f"### {name.removeprefix('test_')}\n" in page for name in DOCUMENTED)
    assert generator["PAGE"].read_text() == page, "Run `python ci/write_reference.py`."

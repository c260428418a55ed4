"""`dbt compile` stops at the first error, so no argument of any test may raise one there."""

import json

from macros import case_format
from macros.test_in_a_project import check

WRONG = [None, "x", -1.5, [], [[1]], {"a": 1}]
# One node makes all the calls, each with no refusal left over from the last.
CALLS = """
    {% for name, arguments, names in fromjson(var('examples')) %}
        {% for argument in names %}{% for value in fromjson(var('wrong')) %}
            {% do store_raw_result('rowcall_refusal', '', '', 0) %}
            {% set given = dict(arguments, model=ref('orders')) %}
            {% do given.update({argument: value}) %}
            {% if execute and rowcall[name](**given) | trim %}.{% endif %}
        {% endfor %}{% endfor %}
    {% endfor %}
"""


def examples():
    for name, macro in case_format.documented_macros().items():
        if name.startswith("test_"):
            example = macro["config"]["meta"]["example"]
            column = {"column_name": example["column"]} if "column" in example else {}
            given = example["arguments"] | column
            listed = {"columns": ["v"]} if name.endswith("match_comparison") else {}
            other = {"compare_model": "orders"} if "compare_model" in given else {}
            names = [
                it["name"] for it in macro["arguments"] if it["name"] not in ("model", *listed)
            ]
            yield name, given | listed | other, names


def test_any_value_of_any_argument_compiles(new_project):
    calls = CALLS.replace("var('wrong')", repr(json.dumps(WRONG)))
    calls = calls.replace("var('examples')", repr(json.dumps([*examples()], default=str)))
    files = {"models/orders.sql": "select 1 as v", "tests/calls.sql": calls}
    project = new_project("duckdb", files, with_package=True)
    project.dbt("compile", "--quiet", code=0)
    made = sum(len(names) for _, _, names in examples()) * len(WRONG)
    assert project.results()["calls"]["compiled_code"].count(".") == made


def test_the_docs_are_generated_and_name_the_argument(new_project):
    tests = [
        check("wrong", "expect_column_values_to_not_be_null", column_name="v", mostly=95),
        check("right", "expect_column_values_to_not_be_null", column_name="v"),
        check(
            "broken",
            "expect_query_results_to_match_comparison",
            base_query="select lost from {batch}",
            comparison_query="select 1",
        ),
    ]
    files = {
        "models/orders.sql": "select 1 as v",
        "models/orders.yml": {"models": [{"name": "orders", "data_tests": tests}]},
    }
    project = new_project("duckdb", files, with_package=True)
    project.dbt("build", code=1)
    statuses = {name: result["status"] for name, result in project.results().items()}
    assert statuses == {"orders": "success", "wrong": "error", "right": "pass", "broken": "error"}

    finished = project.dbt("docs", "generate", code=0)
    assert "wrong: rowcall: `mostly` must be a number from 0 to 1, not '95'." in finished.out
    compiled = {name: result["compiled_code"] for name, result in project.results().items()}
    assert compiled["wrong"].strip() == (
        "select 'rowcall: `mostly` must be a number from 0 to 1, not ''95''.' as problem"
    )
    assert "where not (v is not null)" in compiled["right"]

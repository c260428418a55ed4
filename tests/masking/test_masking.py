import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rowcall.masking import masks

# Every planted value holds ZQ or 4111, and reaches the warehouse by no file of the project.
PEOPLE = """
    select 1 as id, 'Z' || 'Qa.b@ex.com' as email, 'Z' || 'Q 太郎' as customer_name,
      'Z' || 'Qsecret' as password, 'Z' || 'Q-declared' as nick, 'Z' || 'Q-tagged' as badge,
      'write to Z' || 'Q@ex.com today' as remark, '41' || '11 1111 1111 1111' as reference,
      'help@ex.com' as support_email, date '1980-05-06' as birth_day, 'teapot' as product_name
"""
TESTS = {
    "whole": "select id, email, customer_name, password, nick, badge, remark, reference,"
    " support_email, birth_day, product_name from {people}"
    " union all select * from {people} where false",
    "starred": "select p.* from {people} as p, {people} as q where p.nick like 'Z%'",
    "aliased": "with a as (select lower(nick) as b from {people}) select b as c from a limit 9",
    "unnamed": "select upper(nick) from {people} limit 9",
    "second_part": "select product_name from {people} union all select nick from {people}",
    "whole_row": "select to_json(p) as packed from {people} as p limit 9",
    "extreme": "select max(nick) as most, count(nick) as n from {people} having max(id) > 0",
    "chokes": "select id from {people} where cast(nick as integer) > 0",
    "inherited": "select id, nick from {{{{ ref('copy') }}}}",
}
FILES = {
    "models/people.sql": "{{ config(materialized='table') }}" + PEOPLE,
    "models/copy.sql": "select id, nick from {{ ref('people') }}",
    "models/people.yml": """
        models:
          - name: people
            columns:
              - {name: nick, config: {meta: {contains_pii: true}}}
              - {name: badge, config: {tags: [PII]}}
              - {name: support_email, config: {meta: {pii: false}}}
    """,
    **{
        f"tests/{name}.sql": sql.format(people="{{ ref('people') }}") for name, sql in TESTS.items()
    },
}


@pytest.mark.parametrize(("engine", "way"), [("duckdb", []), ("postgres", ["--dbt", "dbt"])])
def test_no_output_or_log_holds_a_personal_value(new_project, engine, way):
    project = new_project(engine, FILES)
    project.dbt("run", "--log-path", "dbts-own", code=0)
    project.dbt("test", "--log-path", "dbts-own", code=1)
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "out/summary.md"}
    finished = project.rowcall(
        "report", "--out", "out/r.json", "--out", "out/r.md", *way, code=1, env=github
    )

    written = [path.read_text() for path in (project.root / "out").iterdir()]
    everything = "".join([finished.out, finished.err, *written])
    assert len(written) == 3
    assert "zq" not in everything.lower()
    assert "4111 " not in everything
    assert not (project.root / "logs").exists()
    rows = {it["name"]: it["rows"] for it in project.read_json("out/r.json")["checks"]}
    assert rows["whole"] == [
        [
            *(1, "xxx.x@xx.xxx", "xx 〇〇", "********", "xx-xxxxxxxx", "xx-xxxxxx"),
            *(
                "write to xx@xx.xxx today",
                "#### #### #### ####",
                "help@ex.com",
                "####-##-##",
                "teapot",
            ),
        ]
    ]
    assert rows["starred"] == [[1, "xx-xxxxxxxx"]]
    assert rows["extreme"] == [["xx-xxxxxxxx", 1]]
    unmasked = project.rowcall(
        "report", "--unmask", "--jq", '.checks[] | select(.name == "inherited").rows', code=1
    )
    assert unmasked.out == '[[1, "ZQ-declared"]]\n'
    assert (
        project.rowcall("report", "--rows", "0", "--jq", "[.checks[].rows] | add", code=1).out
        == "[]\n"
    )


@given(st.text())
def test_a_mask_keeps_the_shape_and_no_letter_or_digit(text):
    masked = masks.text_shape(text)
    assert len(masked) == len(text)
    assert {it for it in masked if it.isalnum()} <= set("xｘ〇")
    assert [it.isspace() for it in masked] == [it.isspace() for it in text]


@given(st.text(), st.from_regex(r"\A[a-w]{1,8}([.+'_-][a-w]{1,8})?@[a-w]{1,8}\.com\Z"), st.text())
def test_an_address_is_masked_wherever_it_stands(before, address, after):
    masked = masks.scrub(before + address + after)[len(before) :][: len(address)]
    assert masked == masks.text_shape(address)


def test_a_table_diff_is_masked_by_the_column_that_each_row_names(new_project):
    files = {
        "models/new.sql": "select 1 as id, 'Taro' as first_name, 'tea' as likes",
        "models/old.sql": "select 1 as id, 'Jiro' as first_name, 'sake' as likes",
        "tests/same.sql": "{{ rowcall.assert_queries_match("
        "'select id, first_name as called, likes from ' ~ ref('new'), "
        "'select id, first_name as called, likes from ' ~ ref('old'), key='id') }}",
    }
    project = new_project("duckdb", files, with_package=True)
    found = project.rowcall("build", "--jq", ".checks[0].rows[]", code=1).out.splitlines()
    assert found == [
        '[1, "changed", "called", "xxxx", "xxxx"]',
        '[1, "changed", "likes", "tea", "sake"]',
    ]


def test_joins_hooks_constraints_and_fixtures_give_nothing_away(new_project):
    table = "{{ config(materialized='table') }} "
    people, both = "{{ ref('people') }} as p", "{{ ref('people') }} as p, {{ ref('shops') }}"
    files = {
        "models/people.sql": table + "select 'Z' || 'Q' as email, 'Z' || 'Q' as nick, 0 as age",
        "models/shops.sql": table + "select 'help@ex.com' as email",
        "models/joined.sql": table + f"select p.email from {both}",
        "models/adults.sql": "{{ config(materialized='table', post_hook=['alter table {{ this }} "
        "add check (age > 0) not valid', 'update {{ this }} set age = 0']) }}"
        f"select * from {people}",
        "models/greeted.sql": f"select email from {people}",
        "models/shop.yml": """
            models: [{name: shops, columns: [{name: email, config: {meta: {pii: false}}}]}]
            unit_tests:
              - name: greets
                model: greeted
                given: [{input: ref('people'), rows: [{email: ZQ}]}]
                expect: {rows: [{email: ZQ2}]}
        """,
        "tests/in_a_join.sql": f"select p.email from {both}",
        "tests/inherited.sql": "select email from {{ ref('joined') }}",
        "tests/public.sql": "select email from {{ ref('shops') }}",
        "tests/whole_row.sql": f"select 1 from {people} where p::text::int > 5",
    }
    query = "'select nick::int from ' ~ target.schema ~ '.people'"
    hook = "{{ run_query(" + query + ") if execute and env_var('FATAL', '') else " + query + " }}"
    project = new_project("postgres", files, settings={"on-run-end": hook})
    project.rowcall("build", "--out", "r.json", "--exclude", "test_type:singular", code=1)
    checks = project.read_json("r.json")["checks"]
    project.rowcall("test", "--out", "r.json", "--select", "test_type:singular", code=1)
    checks += project.read_json("r.json")["checks"]
    fatal = project.rowcall("test", "--select", "public", env={"FATAL": 1}, code=2).err

    assert "ZQ" not in str(checks) + fatal
    assert 'type integer: "‹xx›"' in fatal
    found = {it["name"]: it["rows"] or it["message"] for it in checks}
    assert found["in_a_join"] == found["inherited"] == [["xx"]]
    assert found["public"] == [["help@ex.com"]]
    assert found["whole_row"].endswith('"(‹xx,xx,#›)"')
    assert found["adults"].endswith(
        '"adults_age_check"\nDETAIL:  Failing row contains (‹xx, xx, #›).'
    )
    assert "xx#" in found["greets"]


RAISES = """
    {% macro insist() %}{% if execute %}
      {% set found = run_query('select nick from ' ~ ref('people')).columns[0][0] %}
      {% do exceptions.raise_compiler_error('Nobody may be called ' ~ found) %}
    {% endif %}{% endmacro %}
"""


def test_renamed_columns_and_raised_values_reach_no_output(new_project):
    table = "{{ config(materialized='table') }} "
    files = {
        **{name: FILES[name] for name in ("models/people.sql", "models/people.yml")},
        "macros/insist.sql": RAISES,
        "models/renamed.sql": table
        + """
            select id, nick as label, {{ dbt.concat(['customer_name', 'badge']) }} as who,
              password as code, length(nick) as size, product_name as item
            from {{ ref('people') }}, range(30)
        """,
        "models/mart.sql": table + "select *, lower(who) as greeting from {{ ref('renamed') }}",
        "tests/whole.sql": "select distinct id, label, who, code, size, item, greeting"
        " from {{ ref('mart') }} union select * from {{ ref('mart') }}",
        "tests/chokes.sql": "select id from {{ ref('mart') }} where cast(label as integer) > 0",
        "tests/raises.sql": "select 1 from {{ ref('people') }} {{ insist() }}",
        "tests/typo.sql": "{% if execute %}{{ exceptions.raise_compiler_error(6 * 7) }}{% endif %}",
    }
    project = new_project("duckdb", files)
    project.dbt("run", code=0)
    outputs = [f"--out=out/r.{it}" for it in ("json", "md", "xml", "html", "csv")]
    tested = project.rowcall("test", *outputs, code=1)
    drafted = project.rowcall("draft", "mart", code=0)

    written = "".join(path.read_text() for path in (project.root / "out").iterdir())
    assert not re.search(r"\bZQ|zq[ -]", tested.out + tested.err + drafted.out + written)
    assert "teapot" in drafted.out
    found = {
        it["name"]: it["rows"] or it["message"] for it in project.read_json("out/r.json")["checks"]
    }
    assert found["whole"] == [
        [1, "xx-xxxxxxxx", "xx 〇〇xx-xxxxxx", "********", 11, "teapot", "xx 〇〇xx-xxxxxx"]
    ]
    assert "Nobody may be called ‹xx-xxxxxxxx›" in found["raises"]
    assert "in macro insist (macros/insist.sql)" in found["raises"]
    assert found["typo"].endswith("42")

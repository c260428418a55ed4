"""What one model or test makes of sensitive columns, with dbt left out."""

from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rowcall import project as projects
from rowcall.dbt.metadata import described
from rowcall.dialects import DUCKDB
from rowcall.lineage.graph import ColumnGraph
from rowcall.lineage.model import Input, Step
from rowcall.project import Column, Macro, Project, Table
from rowcall.sensitivity.classifier import Classifier
from rowcall.sensitivity.names import Sensitivity
from rowcall.warehouse import Field, Rows

PEOPLE, SHOPS = "{{ ref('customers') }}", "{{ source('raw', 'shops') }}"
COLUMNS = {
    "customers": "id:integer name alias email tel fax dob:date password amount:numeric plan"
    " phones:text[] addresses:json items:json doc:json profile:struct",
    "shops": "id:integer name email city",
}
MADE = "id a b c name"


def says(**verdicts):
    return {name: Column(name, meta={"pii": pii}) for name, pii in verdicts.items()}


class Shop:
    """Each model may read the two tables and the model before it. All have the columns `made`."""

    def __init__(self, *codes, adapter="duckdb", made=MADE, macros=None, test_code="", **last):
        declared = says(alias=True) | says(**{"profile.handle2": True})
        tables = [
            Table("customers", "seed", "customers", relation="db.customers", columns=declared),
            Table("shops", "source", "raw.shops", relation="db.shops", columns=says(email=False)),
        ]
        for n, code in enumerate(codes):
            read = tuple(key for key in ("customers", "shops", f"m{n - 1}") if f"'{key}'" in code)
            given = {"relation": f"db.m{n}", "parents": read, "code": code, **last}
            tables.append(Table(f"m{n}", "model", f"m{n}", **given))
        test = projects.Test("t", "singular", "t", parents=("customers",), code=test_code)
        by_id = {table.unique_id: table for table in tables}
        project = Project("shop", Path(), adapter, by_id, {"t": test}, macros=macros or {})
        self.made, self.last, self.asked = made, tables[-1].unique_id, []
        self.graph = ColumnGraph(project, self)
        self.classifier = Classifier(project, self.graph)

    def columns(self, relations):
        listed = (COLUMNS.get(relation[3:], self.made).split() for relation in relations)
        return [tuple(Field(*f"{one}:text".split(":")[:2]) for one in names) for names in listed]

    def compiled(self, project, table_ids):
        self.asked += table_ids
        return [None] * len(table_ids)

    def masked(self):
        names = (field.name for field in self.graph.fields(self.last))
        return " ".join(name for name in names if self.classifier.column(self.last, name) > 0)


def masked(code, made, **options):
    return Shop(code, made=made, **options).masked()


@pytest.mark.parametrize("adapter", ["duckdb", "postgres", "bigquery"])
@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("id as a, alias as b, amount as c", "b"),
        ("name || plan a, lower(tel) as b, plan as c", "a b"),
        ("count(email) as a, length(alias) as b, tel is null as c", ""),
        ("case when email like '%x' then plan end a, rank() over (order by dob) b, 1 c", ""),
        ("starts_with(tel, '0') a, max(tel) b, string_agg(plan, ',' order by tel) c", "b"),
        ("profile.handle2 as a, profile.tier as b, p.profile.phone as c", "a c"),
        ("to_json(p) as a, (select max(tel) from db.customers) as b, count(*) as c", "a b"),
        ("mode() within group (order by tel) a, if(tel > '', plan, '') b, 1 c", "a"),
        ("upper({{ var('x') }}) a, home_{{ var('x') }} b, plan c", "a b"),
        ("{% for k, v in var('x').items() %}{{ v }} as {{ k }}, {% endfor %}plan c", "a b"),
        ("gone as a, plan as b, 'x' as c", "a"),
        # Other vars may have built the table.
        ("{{ var('x', 'plan') }} as a, plan as b, amount * {{ var('rate') }} as c", "a"),
        ("'{{ env_var('X') }}' as a, plan as b, case when id > {{ var('n') }} then 1 end c", ""),
        ("{% if var('x') %}email{% else %}plan{% endif %} as a, plan as b, id as c", "a"),
        ("{% if var('x') %}id{% else %}plan{% endif %} as a, plan as b, id as c", ""),
        (
            "plan as a {% if is_incremental() %}, dob b{% elif x %}, tel c{% endif %}, id b, id c",
            "b c",
        ),
        ("{% set x = var('x') %}{% set y = x | lower %} {{ y }} as a, plan as b, id as c", "a"),
        ("plan as a {% for x in var('x') %}, {{ x.old }} as {{ x.new }}{% endfor %}", "b c"),
        ("plan as a, id as b {{ var('more', '') }}", "c"),
        ("tel as {{ var('new') }}, plan as b, id as c", "a"),
        ("json_value(doc, '$.{{ var('key') }}') as a, json_value(doc, '$.x') b, id c", "a"),
        (
            "{{ dbt_utils.generate_surrogate_key(['id']) }} a, {{ dbt.hash('tel') }} b, 1 c",
            "b",
        ),
        ("case when {{ var('rule') }} then plan end a, plan b, {{ config.get('x') }} c", "c"),
        ("id a, plan b, {{ broken('email') }} as c", "c"),
        ("id a, plan b, plan c ¿ (", "a b c"),
        ("id a, plan b, plan c {% if %}", "a b c"),
    ],
)
def test_a_select_list(adapter, listed, expected):
    assert masked(f"select {listed} from {PEOPLE} as p", "a b c", adapter=adapter) == expected


@pytest.mark.parametrize(
    ("code", "made", "expected"),
    [
        (f"select p.name as a, s.name as b, s.email as c from {PEOPLE} p, {SHOPS} s", "a b c", "a"),
        (
            f"with customers as (select id, name from {PEOPLE}), s as (select name from {SHOPS})"
            " select customers.name as a, s.name from customers, s",
            "a name",
            "a",
        ),
        (f"with x as (select alias as b from {PEOPLE}) select upper(b) as a from x", "a", "a"),
        (f"with x as (select city as phone from {SHOPS}) select phone as a from x", "a", "a"),
        (f"with x(a, b) as (select alias, id from {PEOPLE}) select a, b from x", "a b", "a"),
        (
            "with recursive x(a, b, c, d) as (select '', '', tel, plan from db.customers"
            f" union all select b, c, c, d from x) select * from x -- {PEOPLE}",
            "a b c d",
            "a b c",
        ),
        (f"select tel as a, a || 'x' as b, plan as c from {PEOPLE}", "a b c", "a b"),
        (
            f"select id, city from {SHOPS} union all select id, alias from {PEOPLE}",
            "id city",
            "city",
        ),
        (
            f"select * from {SHOPS} union all select id, plan, plan, tel from {PEOPLE}",
            "id name city",
            "city",
        ),
        (f"select 1 a, 2 b union all by name select tel b, id a from {PEOPLE}", "a b", "b"),
        (f"select city as a from {SHOPS} except select tel from {PEOPLE}", "a", ""),
        (f"select * from outside union all select id, tel from {PEOPLE}", "a b", "a b"),
        (f"select (select alias from {SHOPS} limit 1) as a, id from {PEOPLE}", "a id", "a"),
        (f"select l.x as a from {PEOPLE} p, (select p.alias as x from {SHOPS}) l", "a", "a"),
        (f"select s.*, p.alias as a from {SHOPS} s, {PEOPLE} p", "name email a", "a"),
        (f"select s.city a, p.tel b from ({SHOPS} s join {PEOPLE} p using (id))", "a b", "b"),
        (f"select * replace (tel as plan) rename (fax as a) from {PEOPLE}", "id plan a", "plan a"),
        (f"select id, p::text as a, #4 as b from {PEOPLE} p", "id a b", "a b"),
        (f"select id, columns('t.l') as 'a' from {PEOPLE}", "id a", "a"),
        (f"select id, a from {PEOPLE}, unnest({{{{ var('x') }}}}) as t(a)", "id a", "a"),
        (f"select trim(both from {{{{ var('x') }}}}) a, plan b from {PEOPLE}", "a b", "a"),
        (f"select id, a from {PEOPLE}, unnest(phones) as t(a)", "id a", "a"),
        (f"select list_transform(phones, x -> lower(x)) a, plan b from {PEOPLE}", "a b", "a"),
        (f"select id, a, b from {PEOPLE} unpivot (a for b in (tel, fax))", "id a b", "a"),
        (f"unpivot {PEOPLE} on tel, fax into name b value a", "id a b", "a"),
        (f"select id, a from {PEOPLE} pivot (max(tel) for plan in ('a'))", "id a", "a"),
        (f"pivot {PEOPLE} on plan using count(tel) group by id", "id a", ""),
        (
            f"select plan a from {PEOPLE} where id > {{{{ var('n') }}}}"
            " {% if is_incremental() %}and id > (select max(id) from {{ this }}){% endif %}",
            "a",
            "",
        ),
        (
            f"select plan a, plan b from {PEOPLE}"
            f" {{% if var('x') %}}union all select plan, tel from {PEOPLE}{{% endif %}}",
            "a b",
            "b",
        ),
        (
            f"select p.tel as a, t.a as b, t.b as c, t.d from {PEOPLE} p, {{{{ this }}}} t,"
            " (select 1) union all select 'x', 'x', 'x', 'x'",
            "a b c d",
            "a b c",
        ),
    ],
)
def test_a_column_is_followed_to_its_own_table(code, made, expected):
    assert masked(code, made) == expected


@pytest.mark.parametrize(("adapter", "expected"), [("duckdb", "a"), ("postgres", "b")])
def test_using_orders_a_star_as_the_warehouse_does(adapter, expected):
    joined = f"(select tel, id from {PEOPLE}) p join (select id from {SHOPS}) s using (id)"
    code = f"select 'x' a, 'x' b union all select * from {joined}"
    assert masked(code, "a b", adapter=adapter) == expected


@pytest.mark.parametrize(
    ("adapter", "made", "read"),
    [
        ("duckdb", "json_each({}) as e", "e.key"),
        ("postgres", "lateral jsonb_array_elements_text({}) e", "value"),
        ("postgres", "jsonb_array_elements_text({}) e", "e"),
        ("bigquery", "unnest({}) as e", "e.kind"),
        ("bigquery", "unnest({})", "kind"),
        ("bigquery", "p.{} as e", "e"),
    ],
)
def test_what_a_function_makes_rows_of_stays_as_sensitive(adapter, made, read):
    code = f"select id, plan as b, {read} as a from {PEOPLE} p, "
    found = [
        masked(code + made.format(name), "id a b", adapter=adapter)
        for name in ("addresses", "items")
    ]
    assert found == ["a", ""]


def asking(column):
    return f"{{% set v = run_query('select max({column}) from ' ~ ref('customers'))[0][0] %}}"


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        (asking("dob") + "'{{ v }}' a, plan b, id c", "a"),
        (asking("alias") + "{% set w = [] %}{% do w.append(v) %} 'x{{ w[0] }}' a, id b, id c", "a"),
        (asking("amount") + "'{{ v }}' a, tel b, id c", "b"),
        (asking("dob") + "amount * {{ v }} a, dob < '{{ v }}' b, id c", "a"),
        (
            "{% call statement('s') %}select alias from db.customers{% endcall %}"
            "'{{ load_result('s').data }}' a, id b, id c",
            "a",
        ),
        ("""{{ var('x', "'n/a'") }} a, '{{ var('x', 'n/a') }}' b, {{ var('n', 7) }} c""", "a"),
        ("""{{ "'x'" if var('x', "'") else "'y'" }} a, {{ -5 if var('n') else 5 }} b, 1 c""", ""),
        ("doc ->> '$.*' a, doc ->> plan b, doc ->> '$.items[*].sku' c", "a b"),
        ("doc ->> '$..phone' a, doc ->> '$.*.sku' b, doc ->> 0 c", "a"),
        (
            """regexp_extract(doc, '"phone":"(.*)"') a, regexp_extract(doc, '"sku":(.*)') b,"""
            """ split_part(doc, '"', 4) c""",
            "a c",
        ),
    ],
)
def test_values_from_queries_vars_and_json(listed, expected):
    assert masked(f"select {listed} from {PEOPLE}", "a b c") == expected


def test_a_fixture_stays_readable():
    code = """select {{ var('x', "'JP'") }} a, {{ var('id', 7) }} b, 'Al' fname"""
    assert masked(code, "a b fname") == "fname"


@pytest.mark.parametrize(("adapter", "each"), [("duckdb", "json_each"), ("postgres", "jsonb_each")])
def test_flattened_json_is_in_doubt_until_a_key_is_known(adapter, each):
    listed = "j.key a, j.value b, j.value ->> 'sku' c, j.value::int qty"
    code = f"select {listed} from {PEOPLE}, {each}(doc) j"
    assert masked(code, "a b c qty:integer", adapter=adapter) == "b"


def test_sql_in_a_string_is_read():
    assert masked(f"from query('select alias a, plan b from {PEOPLE}')", "a b") == "a"


@pytest.mark.parametrize(
    ("hook", "expected"),
    [
        (f"update {{{{ this }}}} t set a = c.alias from {PEOPLE} c where c.id = t.id", "a"),
        ("update {{ this }} set a = 'x' where tel is null", ""),
        ("update db.m0 set b = tel", "b"),
        ("update {{ ref('log') }} set a = tel", ""),
        ("{{ fill(this) }}", "b"),
        (f"insert into {{{{ this }}}} select id, tel, tel from {PEOPLE}", "a b"),
        ("insert into {{ this }} values (-1, 'none', 'none')", ""),
    ],
)
def test_a_post_hook_can_fill_a_column(hook, expected):
    fill = Macro("shop", "{% macro fill(t) %}update {{ t }} set b = fax{% endmacro %}")
    code = f"select id, plan a, plan b from {PEOPLE}"
    assert masked(code, "id a b", post_hooks=(hook,), macros={"fill": [fill]}) == expected


@pytest.mark.parametrize(
    ("tag", "body", "expected"),
    [
        ("{{ f() }}", "round(amount, {{ var('dp', 2) }})", ""),
        ("{{ f(var('grain', 'month')) }}", "date_trunc('{{ x }}', now())", ""),
        ("{% for x in var('x', ['p', 'q']) %}'{{ x }}' || {% endfor %}''", "", ""),
        ("{{ f() }}", "{{ var('x', 'plan') }}", "a"),
        ("{{ f() }}", "{{ var('x') }}", "a"),
        ("{{ f(var('x', 'null')) }}", "{{ x }}", "a"),
        ("{{ f(var('x', 'safe')) }}", "{{ 'tel' if x == 'raw' else 'plan' }}", "a"),
    ],
)
def test_a_var_in_a_macro_or_a_loop_matters_only_if_it_can_choose_a_column(tag, body, expected):
    shop = Shop(
        f"select {tag} as a from {PEOPLE}",
        made="a",
        macros={"f": [Macro("shop", f"{{% macro f(x) %}}{body}{{% endmacro %}}")]},
        compiled_code="select plan as a from db.customers",
    )
    assert shop.masked() == expected


@pytest.mark.parametrize(("column", "expected"), [("alias", {"zed"}), ("plan", set())])
@pytest.mark.parametrize(
    "code",
    [
        f"pivot {PEOPLE} on COLUMN using count(*) group by id",
        asking("COLUMN") + f'select id, count(*) as "{{{{ v }}}}" from {PEOPLE}',
        asking("COLUMN") + f"select id, {{{{ dbt_utils.pivot('COLUMN', [v]) }}}} from {PEOPLE}",
    ],
)
def test_a_column_named_after_a_personal_value(code, column, expected):
    codes = code.replace("COLUMN", column), "select * from {{ ref('m0') }}"
    shop = Shop(*codes, made="id Zed:bigint", macros={"pivot": [Macro("dbt_utils", "")]})
    assert shop.classifier.data_names("m1") == expected
    assert shop.masked() == "Zed" * len(expected)


@pytest.mark.parametrize(("column", "level"), [("alias", 1), ("plan", 0)])
def test_what_a_query_wrote_into_a_test(column, level):
    classifier = Shop(test_code=asking(column) + "select 'own' as b").classifier
    sql = "select 'Zed' a, 'own' b, 19730111 c, count(plan = 'Zed') as \"Zed\" from db.customers"
    names = ["a", "b", "c", "Zed"]
    assert classifier.results("t", sql, names) == [level, 0, level, level]
    assert classifier.data_names_among("t", sql, names) == ({"zed"} if level else set())


def test_what_cannot_be_read_hides_text_but_not_ids_and_measures():
    made = "id:integer plan a total:numeric amount:numeric code:bigint seen_at:timestamp"
    made += " day:date ok:boolean n:bigint n_orders:bigint"
    code = "def model(dbt, session): return dbt.ref('customers')"
    assert masked(code, made, file="models/m.py") == "plan a code day n"
    assert masked(code.replace("customers", "shops"), made, file="models/m.py") == ""


def test_a_whole_row_of_an_unread_model_is_as_secret_as_anything_above_it():
    shop = Shop(
        f"select ¿ ( from {PEOPLE}",
        "select to_json(m) as a from {{ ref('m0') }} m",
        materialized="ephemeral",
    )
    assert shop.classifier.column("m1", "a") is Sensitivity.SECRET


def test_a_rename_is_followed_down_a_long_chain():
    first = f"select alias as a, 1 as b, amount as c from {PEOPLE}"
    middle = [f"select * from {{{{ ref('m{n}') }}}}" for n in range(1100)]
    last = "select 1 as a, a as b, c from {{ ref('m1100') }}"
    assert Shop(first, *middle, last, made="a b c").masked() == "b"


def test_a_secret_stays_one_and_an_opt_out_holds():
    shop = Shop(f"select password as a, email as b from {PEOPLE}", columns=says(b=False))
    found = [shop.classifier.column("m0", name) for name in "ab"]
    assert found == [Sensitivity.SECRET, Sensitivity.OPTED_OUT]


@pytest.mark.parametrize("listed", ["*", "lower(email) as email"])
def test_an_opt_out_is_inherited_by_a_documented_column(listed):
    shop = Shop(f"select {listed} from {SHOPS}", made="email", columns={"email": Column("email")})
    assert shop.classifier.column("m0", "email") is Sensitivity.OPTED_OUT


def test_a_model_with_nothing_sensitive_above_it_is_not_compiled():
    shop = Shop("select {{ one() }} as a", made="a")
    assert (shop.masked(), shop.graph.reads_clock("m0", "a"), shop.asked) == ("", False, [])


def test_a_model_without_parents_is_read_only_if_it_may_rename():
    shop = Shop("select {{ one() }} as email, 1 as a from range(3)", made="email a")
    assert (shop.masked(), shop.asked) == ("email", [])
    assert masked("select upper(email) as a from (select c as email from t)", "a") == "a"
    assert masked("select phone as a from raw.people", "a") == "a"


def test_an_ephemeral_model_has_fields_and_origins():
    code = f"select id as a, count(tel) as b, s.city from {PEOPLE} join {SHOPS} s using (id)"
    graph = Shop(code, materialized="ephemeral").graph
    assert graph.fields("m0") == (
        Field("a", "integer"),
        Field("b", "bigint"),
        Field("city", "text"),
    )
    counted, city = graph.origin("m0", "b"), graph.origin("m0", "city")
    assert (counted.step, counted.conditions) == (Step.AGGREGATE, {Input("customers", "tel")})
    assert (city.step, city.inputs) == (Step.JOIN, {Input("shops", "city")})


@pytest.mark.parametrize(
    ("adapter", "clock"),
    [
        *(("duckdb", sql) for sql in ("now()", "current_date - dob", "uuid()", "random()")),
        *(("duckdb", sql) for sql in ("today()", "'{{ run_started_at }}'", "dob < current_date")),
        *(("postgres", sql) for sql in ("clock_timestamp()", "gen_random_uuid()", "age(dob)")),
        *(("bigquery", sql) for sql in ("current_datetime()", "generate_uuid()", "rand()")),
    ],
)
def test_a_column_that_changes_with_each_build(adapter, clock):
    first = f"select {clock} as a, id as b from {PEOPLE} where dob < current_date"
    graph = Shop(first, "select b a, a b from {{ ref('m0') }}", adapter=adapter, made="a b").graph
    assert [graph.reads_clock("m1", name) for name in "ab"] == [False, True]


@pytest.mark.parametrize(
    ("adapter", "listed", "names", "expected"),
    [
        ("duckdb", "id, tel as id, plan", "id id plan", [0, 1, 0]),
        ("duckdb", "lower(plan), lower(tel), count(*)", "lower(plan) lower(tel) n", [0, 1, 0]),
        ("duckdb", "* from (select plan, tel as plan", "plan plan_1", [0, 1]),
        ("duckdb", "to_json(c) as v, #3 as w, 1 as rowcall_n", "v w rowcall_n", [2, 2, 0]),
        ("duckdb", "id, plan, amount ¿ (", "id plan amount", [0, 2, 0]),
        ("duckdb", "sum(amount) as mobile_revenue, plan as phone", "mobile_revenue phone", [0, 1]),
        ("duckdb", "doc['phone'] v, struct_extract(doc, 'phone') w, doc.x", "v w x", [1, 1, 0]),
        (
            "postgres",
            "doc->'a'->>'phone' v, doc #>> '{a,phone}' w, doc->>'x' x",
            "v w x",
            [1, 1, 0],
        ),
        ("postgres", "jsonb_extract_path_text(doc, 'a', 'phone') v, (doc).phone w", "v w", [1, 1]),
        ("bigquery", "json_value(doc, '$.a.phone') v, doc[offset(0)].phone w", "v w", [1, 1]),
    ],
)
def test_the_results_of_a_test(adapter, listed, names, expected):
    sql = f"select {listed} from db.customers as c" + ")" * listed.startswith("* from")
    assert Shop(adapter=adapter).classifier.results("t", sql, names.split()) == expected


PARTS = "{{|}}|{% if var('x') %}|{% endif %}|{% for a in b %}|{% endfor %}|(|)|,|select|union|as|a"


@given(st.lists(st.sampled_from([*PARTS.split("|"), "email", "from", "with", "*", "'", PEOPLE])))
def test_no_code_stops_a_report_or_masks_a_measure_that_it_never_names(parts):
    assert "total" not in masked(" ".join(parts), "a total:numeric") or "union" in parts


@st.composite
def queries(draw, depth=3):
    """A query of three text columns, and their names."""
    if depth == 0:
        return draw(st.sampled_from([("from events", "k tel w"), ("from plans", "w k z")]))
    (left, names), (right, others) = draw(queries(depth - 1)), draw(queries(depth - 1))
    left, right = (
        sql.replace("from", "select * from", sql.startswith("from")) for sql in (left, right)
    )
    new = draw(st.permutations(["k", "w", "z"]))
    one, other = st.sampled_from(names.split()), st.sampled_from(others.split())
    value = st.one_of(
        one.map("l.{}".format),
        other.map("r.{}".format),
        st.tuples(one, other).map(lambda pair: "l.{} || r.{}".format(*pair)),
        one.map("cast(length(l.{}) as text)".format),
        other.map("string_agg(distinct r.{}) over ()".format),
        st.just("cast(to_json(r) as text)"),
    )
    listed = ", ".join(f"{draw(value)} as {name}" for name in new)
    forms = [
        (f"select {listed} from ({left}) l, ({right}) r", " ".join(new)),
        (f"with l as ({left}), r as ({right}) select {listed} from l, r", " ".join(new)),
        (f"({left}) union all ({right})", names),
        (f"select * from ({left}) as t({', '.join(new)})", " ".join(new)),
    ]
    return draw(st.sampled_from(forms))


class Planted:
    def __init__(self):
        self.database = duckdb.connect(config={"threads": 1})
        self.database.execute("create table events as select 'k' k, 'ZQ' tel, 'w' w")
        self.database.execute("create table plans as select 'w' w, 'k' k, 'z' z")

    def columns(self, relations):
        def fetch(queries):
            return [Rows((), tuple(self.database.execute(sql).fetchall())) for sql in queries]

        return described(relations, DUCKDB, fetch)


@settings(max_examples=150)
@given(queries())
def test_exactly_the_columns_that_a_planted_value_reaches_are_masked(query):
    sql, names = query
    tables = {name: Table(name, "seed", name, relation=name) for name in ("events", "plans")}
    test = projects.Test("t", "singular", "t", parents=tuple(tables))
    project, warehouse = Project("shop", Path(), "duckdb", tables, {"t": test}), Planted()
    levels = Classifier(project, ColumnGraph(project, warehouse)).results("t", sql, names.split())
    columns = zip(*warehouse.database.execute(sql).fetchall(), strict=True)
    assert [level > 0 for level in levels] == ["ZQ" in str(column) for column in columns]

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rowcall.masking import renames, sandbox, templates
from rowcall.masking.judge import Judge
from rowcall.project import Column, Macro, Project, Table
from rowcall.sensitivity.names import Sensitivity
from rowcall.sql import lineage

PEOPLE, SHOPS = "{{ ref('customers') }}", "{{ source('raw', 'shops') }}"
MACROS = {
    "tidy": "{% macro tidy(it) %}{{ return(adapter.dispatch('tidy')(it)) }}{% endmacro %}",
    "default__tidy": "{% macro default__tidy(it) %}trim({{ it }}){% endmacro %}",
    "listed": "{% macro listed() %}id, phone as a, amount as b{% endmacro %}",
    "renamed": "{% macro renamed(old, new) %}{{ old }} as {{ new }}{% endmacro %}",
    "broken": "{% macro broken(it) %}{{ 1 / 0 }}{% endmacro %}",
    "half": "{% macro half() %}phone as a, amount as b{{ 1 / 0 }}{% endmacro %}",
    "chained": "{% macro chained(it) %}{% if not it %}{{ return('id') }}{% endif %}"
    "{{ return(it[0] ~ ' as a, ' ~ chained(it[1:])) }}{% endmacro %}",
    "forks": "{% macro forks(n) %}{% if n %}{{ forks(n - 1) }}{{ forks(n - 1) }}{% endif %}"
    "{% endmacro %}",
}
ASKED = ["a", "b", "c", "id", "amount", "name", "c_alias", "value"]


def says(**verdicts):
    return {name: Column(name, meta={"pii": pii}) for name, pii in verdicts.items()}


def shop(*codes, adapter="duckdb", **last):
    """Each model may read the two tables and the model before it."""
    tables = [
        Table("customers", "seed", "customers", columns=says(alias=True)),
        Table("shops", "source", "raw.shops", columns=says(email=False)),
    ]
    for n, code in enumerate(codes):
        read = [it for it in ("customers", "shops", f"m{n - 1}") if f"'{it}'" in code]
        tables.append(Table(f"m{n}", "model", f"m{n}", parents=tuple(read), code=code, **last))
    return Project(
        "shop",
        Path(),
        adapter,
        {it.unique_id: it for it in tables},
        macros={name: [Macro("shop", code)] for name, code in MACROS.items()},
        read_vars=lambda: {"shop": {"extra": [{"name": "phone", "alias": "a"}]}},
    )


def masked(*codes, **options):
    judge = Judge(shop(*codes, **options), f"m{len(codes) - 1}")
    return " ".join(it for it in ASKED if judge.of(it) >= Sensitivity.PERSONAL)


@pytest.mark.parametrize("adapter", ["duckdb", "postgres", "bigquery"])
@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("id, alias as a, amount as b", "a"),
        ("first_name || last_name a, userPin as b, name as c", "a b c"),
        ("count(email) as a, length(alias) as b, phone is null as c", ""),
        ("case when email like '%x' then amount end as a, rank() over (order by dob) as b", ""),
        ("{{ tidy('email') }} as a, {{ shop.tidy('amount') }} as b", "a"),
        ("{{ broken('email') }} as a, {{ dbt.length('email') }} as b", "a"),
        ("{{ dbt.concat(['id', 'lower(phone)']) }} as a, {{ dbt.hash('id') }} as b", "a"),
        ("cast(alias as {{ dbt.type_string() }}) as a, amount * {{ var('token') }} as b", "a"),
        ("{{ listed() }}", "a"),
        ("{{ dbt.hash('tel') -}} as a, dob as {{ dbt_utils.slugify('C alias') }}", "a c_alias"),
        ("starts_with(tel, '0') as a", ""),
        ("{{ renamed('alias', 'a') }}, {{ renamed('amount', 'b') }}", "a"),
        (
            "{% for k, v in {'id': 'b', 'dob': 'a'}.items() %}{{ k }} as {{ v }}, {% endfor %}1 c",
            "a",
        ),
        ("id {% for it in var('extra') %}, {{ it.name }} as {{ it.alias }}{% endfor %}", "a"),
        (
            "{% if is_incremental() %}dob as a{% elif target.name == 'x' %}tel as b"
            "{% else %}id as c{% endif %}",
            "a b",
        ),
        ("{{ dbt_utils.star(ref('customers'), prefix='c_') }}", "name c_alias"),
        (
            "{% for it in adapter.get_columns_in_relation(this) %}"
            "{{ it.name }} as c_{{ it.name }}, {% endfor %}id",
            "c_alias",
        ),
        ("id, cast(email as text) as a, count(tel) as b, amount as c ¿ (", "a name"),
        ("id, {{ 1 | nonsense('email') }} as a, amount as b", "a name"),
        ("{{ range('email') }} as a, amount as b", "a name"),
        ("tel || ', ' || id as a, '/*' as b, ' -- ' || dob as c ¿ (", "a c name"),
        ("{{ listed() }}, {{ 1 | nonsense }}", "a name"),
        ("{{ renamed('tel', 'a') }}, amount as b, {{ 1 | nonsense }}", "a name"),
        ("{{ ', '.join(['tel as a', this]) }}", "a name"),
        ("{{ half() }}", "a name"),
        ("{{ chained(['tel']) }}", "a"),
        ("{{ log('x') }} tel a, {{ config.get('x') }} as b, {{ var('n') % 2 }} as c", "a"),
        ("{% for _ in range(var('n')) %}tel a, {% endfor %}amount b", "a"),
        ("{% for k, v in var('m').items() %}1 as b, {% endfor %}tel a", "a"),
        ("id {% for it in zip(['id', 'tel'], 'ba') %}, {{ it | join(' ') }}{% endfor %}", "a"),
        (
            "id {% for it in fromyaml('[[tel, a]]') %}, {{ it | join(' ') }}{% endfor %}",
            "a",
        ),
    ],
)
def test_what_one_model_makes_of_sensitive_columns(adapter, listed, expected):
    assert masked(f"select {listed} from {PEOPLE}", adapter=adapter) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"select p.name as a, s.name as b, s.email as c from {PEOPLE} p, {SHOPS} s", "a"),
        (
            f"with customers as (select id, name from {PEOPLE}), s as (select name from {SHOPS})"
            " select customers.name as a, s.name from customers, s",
            "a",
        ),
        (f"with x as (select alias as b from {PEOPLE}) select upper(b) as a from x", "a"),
        (f"with x(a, b) as (select alias, id from {PEOPLE}) select a, b from x", "a name"),
        (f"select id, 'x' as a from {SHOPS} union all select id, alias from {PEOPLE}", "a"),
        (f"select id, tel as a from {PEOPLE} union all select * from {SHOPS}", "a"),
        (f"select (select alias from {SHOPS} limit 1) as a, id from {PEOPLE}", "a"),
        (f"select l.x as a from {PEOPLE} p, (select p.alias as x from {SHOPS}) l", "a"),
        (f"select s.*, p.alias as a from {SHOPS} s, {PEOPLE} p", "a"),
        (f"select s.*, p.id from {SHOPS} s, {PEOPLE} p", ""),
        (f"select id, p::text as a from {PEOPLE} p", "a"),
        (f"select id, a from {PEOPLE}, unnest(phones) as t(a)", "a"),
        (f"select id, a, b from {PEOPLE} unpivot (a for b in (tel, fax))", "a"),
        (f"select id, a from {PEOPLE} pivot (max(tel) for kind in ('a'))", "a"),
        (
            f"select id, 1 as a, 2 as b, 3 as c from {SHOPS} union select 1, *, 3 from {PEOPLE}",
            "a b",
        ),
        (f"select {{{{ dbt_utils.pivot('k', ['a'], then_value='tel') }}}} from {PEOPLE}", "a"),
        (f"select {{{{ dbt_utils.pivot('k', ['a']) }}}} from {PEOPLE}", ""),
        ("{{ dbt_utils.unpivot(ref('customers'), exclude=['id']) }}", "name value"),
    ],
)
def test_a_column_is_followed_to_its_own_table(code, expected):
    assert masked(code) == expected


@pytest.mark.parametrize(
    "jinja",
    [
        "{% for _ in range(99999) %}{% for _ in range(99999) %}{% endfor %}{% endfor %}",
        "{% set all = [1] %}{% for _ in all %}{% do all.append(1) if not done %}{% endfor %}",
        "{% set n=namespace(x='x') %}{% for _ in range(99) %}{% set n.x = n.x ~ n.x %}{% endfor %}",
        "{{ forks(60) }}",
        "{{ forks(-1) }}",
        "{% if never %}{{ 9 ** (9 ** 9) }}{% endif %}",
        "{% if never %}{{ 'x' * 10 ** 10 }}{% endif %}",
        "{% include 'dbt_project.yml' %}",
        "{{ ref.__globals__.keys }}",
    ],
)
def test_jinja_that_has_no_end_or_reaches_outside_is_stopped_and_still_read(jinja, monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_STEPS", 5000)
    code = f"select {{{{ listed() }}}} from {PEOPLE} {jinja}"
    assert code in templates.renderings(code, shop(), []).failed
    assert masked(code) == "a name"


@pytest.mark.parametrize(
    ("adapter", "made", "read"),
    [
        ("duckdb", "json_each({}) as e", "e.key"),
        ("postgres", "lateral jsonb_array_elements_text({}) e", "value"),
        ("bigquery", "unnest({}) as e", "e.city"),
    ],
)
def test_what_a_function_makes_rows_of_stays_as_sensitive(adapter, made, read):
    code = f"select id, amount as b, {read} as a from {PEOPLE}, "
    found = [masked(code + made.format(it), adapter=adapter) for it in ("addresses", "items")]
    assert found == ["a", ""]


def test_a_rename_is_followed_down_a_long_chain():
    first = f"select alias as a, amount as c from {PEOPLE}"
    middle = [f"select * from {{{{ ref('m{n}') }}}}" for n in range(1100)]
    assert masked(first, *middle, "select a as b, c from {{ ref('m1100') }}") == "b"


def test_a_secret_stays_one_and_an_opt_out_holds():
    code = f"select password as a, email as b from {PEOPLE}"
    judge = Judge(shop(code, columns=says(b=False)), "m0")
    assert (judge.of("a"), judge.of("b")) == (Sensitivity.SECRET, Sensitivity.OPTED_OUT)


@pytest.mark.parametrize("listed", ["*", "lower(email) as email, tel"])
def test_an_opt_out_is_inherited_by_a_documented_column(listed):
    project = shop(f"select {listed} from {SHOPS}", columns={"email": Column("email")})
    assert Judge(project, "m0").of("email") is Sensitivity.OPTED_OUT


def test_compiled_sql_tells_what_only_a_query_knew():
    code = f"select {{{{ run_query('...')[0][0] }}}} as a from {PEOPLE}"
    assert (masked(code), masked(code, compiled_code="select tel as a from t")) == ("", "a")


@pytest.mark.parametrize(
    "step",
    [
        "df.rename(columns={'alias': 'a', 'amount': 'b'})",
        "df['a'] = df.email.str.lower(); df['b'] = df['amount']",
        "df.assign(a=df['tel'], b=1)[['id', 'amount', 'email']]",
        "df.withColumnRenamed('tel', 'a').withColumn('b', col('id'))",
        "df.select(col('tel').alias('a'), col('id').alias('b'))",
        pytest.param("df['a'] = df.tel" + " + 'x'" * 600, id="long"),
        "df.project('id, tel as a, amount as b')",
    ],
)
def test_a_python_model(step):
    code = f"def model(dbt, session):\n    df = dbt.ref('customers')\n    {step}"
    assert masked(code, file="models/m.py") == "a name"


def test_only_models_above_a_check_and_past_something_sensitive_are_read(monkeypatch):
    read, parsed = [], lineage.parsed
    monkeypatch.setattr(lineage, "parsed", lambda sql, to: read.append(sql) or parsed(sql, to))
    project = shop(
        f"select id as a from {SHOPS}",
        "select tel as b from {{ ref('m0') }}",
        f"select tel as c from {PEOPLE}",
    )
    assert renames.sensitive_columns(project.tables["m0"], project) == {"email": -1}
    assert read == []
    for _ in range(2):
        assert Judge(project, "m1").of("b") is Sensitivity.PERSONAL
    assert read == ['select tel as b from dbt."m0"']


PARTS = "{{|}}|{% if x %}|{% endif %}|{% for a in b %}|{% endfor %}|(|)|,|select|union|as|a|email"


@given(st.lists(st.sampled_from([*PARTS.split("|"), "from", "with", "*", "'", ".", PEOPLE])))
def test_no_code_stops_a_report_or_masks_a_column_that_it_never_names(parts):
    assert "amount" not in masked(" ".join(parts))

"""Whatever the recogniser makes of a query has to agree with the query itself, on a real engine."""

import contextlib
from pathlib import Path

import duckdb
import psycopg2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rowcall import project
from rowcall.analysis.analyse import analyse
from rowcall.dialects import DUCKDB, dialect_for
from rowcall.evidence.plan import Named, offending_terms, plan_of
from rowcall.run import Result
from rowcall.scans.measures import measure_of, with_own_errors
from rowcall.scans.plan import plan
from rowcall.sql.flatten import flatten
from rowcall.sql.shapes import Shape, shape_of
from rowcall.sql.tokens import Unrecognised
from rowcall.warehouse import Field

TABLES = """
create temp table t as select * from (values
  (1, 1, 2, 'x'), (2, 1, null, 'y'), (3, null, 0, 'y'),
  (4, 3, 3, null), (5, -1, 2, ' '), (6, 3, 5, 'x')
) as v(id, a, b, s);
create temp table p as select * from (values (1), (1), (null), (5)) as v(a);
"""
VALUES = st.sampled_from(
    [
        *("a", "b", "id", "a + 1", "b - a", "coalesce(a, 0)", "length(s)", "1", "q.a", "nope"),
        *("-- c\nb", "case when a > 1 and b > 1 then a end", "(select max(a) from p)"),
        "lag(a) over (order by id)",
    ]
)
AGGREGATES = st.sampled_from(["count(*)", "sum(a)", "max(b)", "count(distinct a)", "avg(a + b)"])
NAMES = st.sampled_from(["a", "b", "id", "c"])

ORPHANS = "left join p on q.a = p.a where p.a is null"
JOINS = st.sampled_from(
    [
        *(ORPHANS, f"{ORPHANS} and q.b > 1", f"{ORPHANS} or q.b > 1", f"{ORPHANS} and p.a > 1"),
        *("join p on p.a = q.a", "join p on p.a = q.a where q.b > 1"),
    ]
)


@st.composite
def conditions(draw, values=VALUES):
    forms = ["{} > 1", "{} is null", "{} is not null", "not ({} = 1)", "{} between 1 and 2"]
    forms += ["{} not in (1, 3)", "{} is distinct from 1"]
    parts = [
        draw(st.sampled_from(forms)).format(draw(values)) for _ in range(draw(st.integers(1, 2)))
    ]
    return draw(st.sampled_from([" and ", " or "])).join(parts)


@st.composite
def selects(draw, source):
    where = f" where {draw(conditions())}" if draw(st.booleans()) else ""
    kind = draw(
        st.sampled_from(["star"] * 3 + ["list"] * 3 + ["group", "total", "distinct", "join"])
    )
    listed = ", ".join(
        f"{draw(VALUES)} as {name}"
        for name in draw(st.lists(NAMES, min_size=1, max_size=3, unique=True))
    )
    having = (
        f" having {draw(st.just('count(*) > 1') | conditions(AGGREGATES | NAMES))}"
        if draw(st.booleans())
        else ""
    )
    key = draw(VALUES)
    return {
        "star": f"select *{draw(st.sampled_from(['', ', a + 1 as c']))} from {source}{where}",
        "list": f"select {listed} from {source}{where}",
        "distinct": f"select distinct {listed} from {source}{where}",
        "total": f"select {draw(AGGREGATES)} as a, count(*) as b from {source}{where}{having}",
        "group": f"select {key} as a, {draw(AGGREGATES)} as b from {source}{where} "
        f"group by {draw(st.sampled_from([key, '1', 'a']))}{having}",
        "join": f"select {draw(st.sampled_from(['q.a', 'q.*', '*', 'q.a, p.a as b']))} "
        f"from {source} {draw(JOINS)}",
    }[kind]


@st.composite
def queries(draw):
    ctes, query = [], draw(selects("t as q"))
    for level in range(draw(st.integers(0, 2))):
        if draw(st.booleans()):
            ctes.append(f"step{level} as ({query})")
            query = draw(selects(f"step{level} q"))
        else:
            query = draw(selects(f"({query}) as q"))
    return f"with {', '.join(ctes)} {query}" if ctes else query


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def engine(request):
    if request.param == "duckdb":
        cursor = duckdb.connect(config={"threads": 1})
    else:
        target = request.getfixturevalue("postgres_target")
        connection = psycopg2.connect(host=target["host"], user="postgres")
        connection.autocommit = True
        cursor = connection.cursor()
    cursor.execute(TABLES)

    def rows(sql):
        with contextlib.suppress(duckdb.Error, psycopg2.Error):
            cursor.execute(sql)
            return cursor.fetchall()
        return None

    return dialect_for(request.param), rows


def shared_count(measure, adapter, rows):
    """None where the scan fails or cannot tell, and so the test would run alone."""
    other = measure_of(flatten("select id from t as q where id < 0", adapter), adapter)
    scans = plan({"test": measure, "other": other}, adapter, lambda _: None)
    scan = next(scan for scan in scans if "test" in scan.tests)
    if (found := rows(scan.sql)) is None:
        return None
    count = scan.counts(found[0])["test"]
    if count.exact or count.failures == 0:
        return count.failures
    return measure.recount and shared_count(measure.recount, adapter, rows)


def test_a_shared_scan_counts_what_the_query_counts(engine):
    adapter, rows = engine
    shapes = set()

    @settings(max_examples=700)
    @given(queries())
    def agree(sql):
        with contextlib.suppress(Unrecognised):
            flat = flatten(sql, adapter)
            shared = shared_count(measure_of(flat, adapter), adapter, rows)
            if shared is not None:
                assert rows(f"select count(*) from (\n{sql}\n) as test") == [(shared,)]
                shapes.add(shape_of(flat))

    agree()
    assert shapes >= {Shape.ROWS, Shape.VALUES, Shape.AGGREGATE}


@pytest.mark.parametrize(
    "sql",
    [
        f"select q.a from (select distinct a from t) q {ORPHANS}",
        f"select q.a from (select a from t group by a having count(*) > 1) q {ORPHANS}",
        f"select a from t q {ORPHANS}",
        "select q.b from t q left join (select b as k from p) z on q.b = z.k where z.k is null",
        "select id from (select *, b as a from t) q where a > 1",
        "select id from (select id, a from t) t where row(t.*) is not null",
        "select id from (select b, id from t) q where #1 > 2",
        "select id from t where columns('a|b') > 1",
        "select id from (select id, a from t) q where b.abs() > 2",
        "select id from (select id, '1' as k from t) q where k = id",
        "select distinct to_json(a) from t where id = 0",
    ],
)
def test_a_rewrite_neither_mends_a_query_nor_changes_its_count(engine, sql):
    adapter, rows = engine
    shared = None
    with contextlib.suppress(Unrecognised):
        measure = with_own_errors(measure_of(flatten(sql, adapter), adapter), sql)
        shared = shared_count(measure, adapter, rows)
    assert shared is None or rows(f"select count(*) from ({sql}) as test") == [(shared,)]


@pytest.mark.parametrize("name", ["t.a", "main.t.a", "rowid", "_PARTITIONTIME"])
def test_a_name_that_a_subquery_hides_is_not_brought_back(name):
    with pytest.raises(Unrecognised, match="hides"):
        flatten(f"select id from (select * from main.t where b > 0) q where {name} > 1", DUCKDB)


def evidence_of(sql, dialect, columns="id a b s"):
    """The analysis, and the query for its rows with the key of `t` and all that they read."""
    tables = {name: project.Table(name, "model", name, relation=name) for name in "tp"}
    test = project.Test("test", "generic", "test", generic="rule", parents=("t", "p"))
    shop = project.Project("shop", Path(), dialect.name, tables, {"test": test})
    fields = {"t": tuple(map(Field, columns.split())), "p": (Field("a"),)}
    analysis = analyse(Result("test", "fail", sql=sql), shop, lambda table: fields[table.name])
    if analysis.selector is None:
        return analysis, None
    sources = [source for source in analysis.sources if source.table.name == "t"]
    keys = ((source, analysis.selector.column(source, Field("id"))) for source in sources)
    named = [Named(source, [key], []) for source, key in keys if key and analysis.has_records]
    offending = offending_terms(analysis, lambda term: False)
    return analysis, plan_of(analysis, test, named, offending, []).sql


def test_evidence_has_a_row_for_each_failure(engine):
    dialect, rows = engine
    kinds = set()

    @settings(max_examples=500)
    @given(queries())
    def agree(sql):
        analysis, query = evidence_of(sql, dialect)
        own, evidence = rows(sql), query and rows(query)
        # The records behind a count need not agree with its row: it may be 0, or under a threshold.
        if (
            own is not None
            and evidence is not None
            and ((own and evidence) or analysis.keeps_number)
        ):
            assert (
                len(evidence) == len(own) if analysis.keeps_count else bool(evidence) == bool(own)
            )
            kinds.add((analysis.flat is None, analysis.has_records))

    agree()
    assert len(kinds) == 4


def test_a_field_is_shown_beside_a_key_of_the_same_name():
    sql = "select 1 as id, {'id': 7} as buyer"
    _, query = evidence_of("select t.id from t where buyer.id > 5", DUCKDB, "id buyer")
    assert duckdb.sql(f"with t as ({sql}) select * from ({query})").fetchall() == [(1, 7)]


WORDS = (
    "select from where group by having with as ( ) , . * t a 'x' \"q\" and or case end join left on"
)


@settings(max_examples=500)
@given(
    queries(),
    st.lists(
        st.tuples(st.integers(0, 60), st.sampled_from([*WORDS.split(), "", "", "", "'"])),
        max_size=3,
    ),
    st.sampled_from(["duckdb", "postgres", "bigquery", "some_other_adapter"]).map(dialect_for),
)
def test_damaged_sql_is_recognised_or_refused(sql, edits, adapter):
    words = sql.split(" ")
    for position, word in edits:
        words[position % len(words)] = word
    damaged = " ".join(words)
    analysis, query = evidence_of(damaged, adapter)
    assert analysis.sql == damaged.strip()
    assert query is None or "select" in query.lower()
    with contextlib.suppress(Unrecognised):
        measure_of(flatten(damaged, adapter), adapter)


@pytest.mark.parametrize(
    ("adapter", "condition"),
    [
        ("bigquery", r"regexp_contains(`my col`, r'\d  -- x') or s = '''a  'b'''"),
        ("postgres", r"s = E'a\\'  or  s = $$ b  $$ or s::text ~* 'it''s  /* x */'"),
        ("duckdb", "list_filter([1, 2], x -> x > 顧客.番号)[1] = 1_000"),
    ],
)
def test_fragments_keep_their_spelling(adapter, condition):
    flat = flatten(f"select 1 from t /* note */ where {condition} -- end", dialect_for(adapter))
    assert [it.text for it in flat.rule] == [condition.replace("'  or  s", "' or s")]


@pytest.mark.parametrize(
    "sql",
    [
        "select a from t where " + "(" * 5000 + "a" + ")" * 5000,
        "select a from t where a in (" + "1, " * 400_000 + "1)",
        "with c0 as (select a from t), "
        + ", ".join(f"c{n + 1} as (select a + a + a as a from c{n})" for n in range(35))
        + " select a from c35 where a > 0",
    ],
    ids=["nested", "long", "growing"],
)
def test_a_query_past_the_limits_is_left_alone(sql):
    with pytest.raises(Unrecognised, match="too"):
        flatten(sql, DUCKDB)

"""Random tests on random data: a swapped record is never known, and a reloaded one never new."""

from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

COLUMNS = "order_id int, line int, customer_id int, amount int, note text, loaded_at int"
KEYS = {
    "declared": ("order_id", lambda number: number),
    "declared, and it repeats": ("order_id", lambda number: number // 2),
    "guessed": (None, lambda number: number),
    "guessed, and it repeats": (None, lambda number: number // 2),
    "missing here and there": ("order_id", lambda number: number if number % 3 else None),
}
RULES = ["{0}amount < 0", "not ({0}amount between 0 and 99)", "coalesce({0}amount, 0) + 1 <= 0"]
TABLES = [
    "orders",
    "(select * from orders)",
    "(select customer_id, amount, note, loaded_at from orders where line >= 0)",
    "imported",
]
JOINS = [
    "",
    "join customers as c on c.id = o.customer_id",
    "left join customers as c on o.customer_id = c.id",
    "join (select distinct id from customers) as c on c.id = o.customer_id",
    "cross join (select max(id) as most from customers) as c",
]
RETURNED = ["o.*", "o.note", "o.loaded_at, o.amount", "1 as one", "o.loaded_at * 2 as age"]
FORMS = [
    "select {returned} {rows}",
    "select distinct o.customer_id {rows}",
    "select {returned} {rows} limit 1",
    "select * from (select {returned} {rows}) as t limit 2",
    "select count(*) as n {rows} having count(*) > 0",
    "select o.customer_id, count(*) as n {rows} group by 1",
    "select o.customer_id {rows} group by o.customer_id",
    "select o.loaded_at {rows} union all select id from customers where id < 0",
    "select count(*) * 2 as n {rows} having count(*) * 2 > 1",
]


@st.composite
def queries(draw):
    table, join, rule = (draw(st.sampled_from(choices)) for choices in (TABLES, JOINS, RULES))
    rows = f"from {table} as o {join} where {rule.format('o.')}"
    form = draw(st.sampled_from(FORMS))
    query = form.format(returned=draw(st.sampled_from(RETURNED)), rows=rows)
    return f"with imported as (select * from orders) {query}"


@st.composite
def nights(draw):
    """The bad records, and the same number of them with one swapped for another."""
    size = draw(st.integers(3, 6))
    first, other, *rest = draw(st.permutations(range(size)))
    both = set(rest[: draw(st.integers(0, len(rest)))])
    customers = draw(st.lists(st.sampled_from([1, 2]), min_size=size, max_size=size))
    return customers, {first, *both}, {other, *both}


def test_no_false_known_and_no_false_new(any_shop):
    seen = Counter()
    any_shop.table("customers", "id int, country text", [(1, "JP"), (2, "BR")])

    @settings(
        max_examples=8 if any_shop.dialect.name == "bigquery" else 60,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(queries(), min_size=3, max_size=3), st.sampled_from(list(KEYS)), nights())
    def holds(tests, keying, night):
        (key, key_of), (customers, before, after) = KEYS[keying], night

        def load(bad, loaded_at=1, note="a"):
            rows = [
                (key_of(number), number, customer, -5 if number in bad else 5, note, loaded_at)
                for number, customer in enumerate(customers)
            ]
            any_shop.table("orders", COLUMNS, rows, key=key)

        def known(report):
            assert {check.status for check in report.checks} == {"fail"}
            return {check.name for check in report.checks if check.state == "known"}

        Path("baseline.json").unlink(missing_ok=True)
        any_shop.tests.clear()
        load(before)
        for sql in tests:
            any_shop.check(sql, "orders", sql)
        accepted = known(any_shop.accept())
        assert accepted == {sql for sql in tests if "* 2 > 1" not in sql}
        # Without a key, a note is part of what the record is.
        load(before, loaded_at=2, note="b" if keying in ("declared", "guessed") else "a")
        assert known(any_shop.gate()) == accepted
        load(after)
        assert known(any_shop.gate()) == set()
        seen.update(accepted=len(accepted), refused=len(set(tests) - accepted))

    holds()
    assert seen["accepted"] > seen["refused"]

import pytest

import rowcall
from rowcall.authoring import membership
from rowcall.authoring.editing.changes import Changes
from rowcall.authoring.editing.document import Document
from rowcall.authoring.expectation import Expectation
from rowcall.authoring.properties import Properties
from rowcall.authoring.suites.typed import typed_value
from rowcall.project import Project, Table

SCHEMA = """\
# Ours.
models:
  - name: orders
    columns: &columns
      - name: id
        tests:
          - unique  # since the start
  - name: returns
    columns: *columns
  - name: stock
    latest_version: 2
    tests:
      - rowcall.expect_table_row_count_to_equal: {arguments: {value: 2}}
    versions:
      - v: 1
      - v: 2
sources:
  - name: raw
    schema: main
    tables:
      - name: orders
"""
BETWEEN = "expect_column_values_to_be_between"
ROWS = "select 1 as id, 5 as amount union all select 2, {}"


@pytest.fixture(scope="module")
def built(new_project):
    models = {"orders": 7, "returns": -7, "stock_v1": -1, "stock_v2": 1}
    files = {f"models/{name}.sql": ROWS.format(amount) for name, amount in models.items()}
    project = new_project("duckdb", {**files, "models/schema.yml": SCHEMA}, with_package=True)
    project.dbt("run", code=0)
    return project


@pytest.fixture
def shop(built, monkeypatch):
    monkeypatch.chdir(built.root)
    built.write({"models/schema.yml": SCHEMA})
    return built


def schema(project):
    return (project.root / "models/schema.yml").read_text()


def test_from_python(shop):
    suite = rowcall.Suite("core", "raw.orders")
    amount = suite.add(BETWEEN, "AMOUNT", min_value=6)
    suite.add("not_null", "id")
    assert amount in suite
    assert rowcall.Expectation("not_null", "id") in suite
    assert "unique" not in suite
    suite.update(amount, min_value=0, max_value=9)
    suite.remove("not_null")
    for wrong, message in [
        (lambda: suite.add("not_nul", "id"), "Did you mean `not_null`"),
        (lambda: suite.add(BETWEEN, "amount", minvalue=1), "Did you mean `min_value`"),
        (lambda: suite.add(BETWEEN, "amount"), "needs `min_value` or `max_value`"),
        (lambda: suite.add("unique", "amont"), "Did you mean `amount`"),
        (lambda: suite.add("unique"), "Name the column"),
        (lambda: suite.add("unique", "id", {"severty": "warn"}), "Did you mean `severity`"),
        (lambda: suite.add("relationships", "id", to="ref('order')", field="id"), "`orders`"),
        (lambda: suite.add("expect_compound_columns_to_be_unique", column_list=["i"]), "`id`"),
        (suite.validate, "unsaved changes"),
    ]:
        with pytest.raises(rowcall.RowcallError, match=message):
            wrong()
    assert schema(shop) == SCHEMA

    suite.save()
    other = suite.copy(to="returns")
    other.save()
    assert suite.validate().success
    report = other.validate()
    assert not report.success
    assert [check.rows for check in report.checks] == [((2, -7),)]


def test_from_the_command_line(shop):
    def suite(*arguments, code=0):
        return shop.rowcall("suite", *arguments, code=code)

    assert "Name one" in suite("add", "core", "unique", "--to=stock", "-c", "id", code=2).err
    suite("add", "core", BETWEEN, "--to=stock.v2", "-c", "amount", "min_value={{ 1 - 1 }}")
    suite("update", "core", BETWEEN, "max_value=9", "--config=severity=warn")
    assert suite("list").out.splitlines()[2].split() == ["core", "1", "stock.v2"]
    assert "max_value: 9" in suite("show", "core").out
    ran = shop.dbt("test", "--select=stock", code=0).out
    assert "PASS=3 WARN=0" in ran  # The row count of both versions, and the range of the second.
    assert "Deprecat" not in ran

    before = schema(shop)
    assert "taken back" in suite("update", "core", BETWEEN, "max_value={{ 1 +", code=2).err
    assert schema(shop) == before
    suite("remove", "core", "--all")
    assert "between" not in schema(shop)


@pytest.fixture
def properties(tmp_path):
    def of(name, text):
        (tmp_path / "schema.yml").write_text(text)
        changes = Changes(tmp_path)
        table = Table(name, "model", name, properties_file="schema.yml")
        found = Properties(changes, Project("shop", tmp_path, "duckdb"), table, nested=True)
        return found, lambda: changes.read(found.path).decode()

    return of


OWN = """\
models:
- name: orders
  columns:
  - name: id
    tests:
    - unique  # since the start
"""


def test_a_test_that_was_there_before_outlasts_the_suite(properties):
    orders, text = properties("orders", OWN)
    tests = [Expectation("unique", "id"), Expectation("not_null", "id")]
    for name in ("a", "b", "a"):
        membership.join(orders, name, tests)
    assert [it.expectation.tags for it in orders.declared()] == [("a", "b")] * 2
    membership.leave(orders, "a", tests)
    assert membership.members(orders, "b") == tests
    membership.leave(orders, "b", tests)
    assert text() == OWN


def test_changing_a_test_in_one_suite_leaves_it_in_the_other(properties):
    orders, _ = properties("orders", OWN)
    old = Expectation("not_null", "id")
    new = Expectation("not_null", "id", config={"severity": "warn"})
    membership.join(orders, "a", [old])
    membership.join(orders, "b", [old])
    membership.update(orders, "a", [(old, new)])
    assert (membership.members(orders, "a"), membership.members(orders, "b")) == ([new], [old])
    assert membership.members(orders, "a")[0].name  # Or dbt would take the two for duplicates.


def test_one_test_can_take_the_place_of_another_that_changes_too(properties):
    orders, _ = properties("orders", OWN)
    a, b, c = (Expectation("above", "id", {"limit": n}) for n in range(3))
    membership.join(orders, "core", [a, b])
    membership.update(orders, "core", [(a, b), (b, c)])
    assert membership.members(orders, "core") == [c, b]


@pytest.mark.parametrize("text", ["", SCHEMA.replace("  - name: stock", "  - name: other")])
def test_many_tables_of_one_file_are_edited_in_a_few_rounds(tmp_path, monkeypatch, text):
    (tmp_path / "all.yml").write_text(text)
    changes, project = Changes(tmp_path), Project("shop", tmp_path, "duckdb")
    names = ["orders", "returns", *(f"t{n}" for n in range(20))]
    tables = [Table(name, "model", name, file="all.sql") for name in names]
    rounds, edited = [], Document.edited
    monkeypatch.setattr(Document, "edited", lambda *given: rounds.append(1) or edited(*given))
    tests = [Expectation("unique", "id"), Expectation("fresh")]
    for step, members in ((membership.join, tests), (membership.leave, [])):
        for table in tables:
            step(Properties(changes, project, table, True), "core", tests)
        for table in tables:
            found = membership.members(Properties(changes, project, table, True), "core")
            assert sorted(found, key=lambda it: it.test, reverse=True) == members
    assert len(rounds) <= 5


def test_columns_that_tables_share_are_not_given_one_tables_tests(properties):
    orders, text = properties("orders", SCHEMA)
    orders.add([Expectation("not_null", "id"), Expectation("not_null", "Unit Price")])
    assert text() == SCHEMA.replace(
        "  - name: returns",
        """\
    tests:
      - not_null:
          arguments:
            column_name: id
      - not_null:
          arguments:
            column_name: '"Unit Price"'
  - name: returns""",
    )


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("value_set=[NO, 007, 1.5, 'a, b', null]", ["NO", "007", 1.5, "a, b", None]),
        ("regex=[0-9]{3}", "[0-9]{3}"),
        ("row_condition=a > 1 # b: c", "a > 1 # b: c"),
        ("strictly=True", True),
    ],
)
def test_values_are_read_as_they_were_meant(typed, value):
    assert typed_value(*typed.split("=", 1)) == value

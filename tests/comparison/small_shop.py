"""The whole reporter over a DuckDB in memory, with only dbt's own run left out: 10 ms a run."""

import contextlib
import datetime
import os
import re
from dataclasses import replace

import duckdb
import psycopg2

import rowcall
from harness import googlesql
from harness.commands import AMBIENT
from rowcall import project
from rowcall.dbt.metadata import described
from rowcall.dialects import BIGQUERY, DUCKDB, POSTGRES
from rowcall.pipeline import accepting, checking
from rowcall.run import Result, Run
from rowcall.values import exact
from rowcall.warehouse import Refusal, Rows, field_of


class Shop:
    dialect = DUCKDB

    def __init__(self, root, monkeypatch):
        self.root, self.target, self.problem = root, "prod", None
        self.tables, self.tests, self.exposures, self.sql = {}, {}, {}, {}
        self.changed = {}
        """By test name, what to change in dbt's result; None leaves the test out of the run."""
        self.sampled = False
        self.queries = []
        self.after_tests = lambda: None
        self.database = duckdb.connect(config={"threads": 1})
        (root / "dbt_project.yml").write_text("name: shop\n")
        monkeypatch.chdir(root)
        for flow in (accepting, checking):
            monkeypatch.setattr(flow, "open_session", self._session)
        for name in [it for it in os.environ if it.startswith(AMBIENT)]:
            monkeypatch.delenv(name)

    def table(self, name, columns, rows, *, key="id", parents=(), **settings):
        self._create(name, columns)
        self.tables[f"model.shop.{name}"] = project.Table(
            f"model.shop.{name}",
            "model",
            name,
            relation=name,
            primary_key=(key,) if key else (),
            configured_key=(key,) if key else (),
            parents=tuple(f"model.shop.{it}" for it in parents),
            **settings,
        )
        self.fill(name, rows)

    def _create(self, name, columns):
        self.database.execute(f"create or replace table {name} ({columns})")

    def fill(self, name, rows):
        self.database.execute(f"delete from {name}")
        for row in rows:
            self.database.execute(f"insert into {name} values ({', '.join('?' * len(row))})", row)

    def check(self, name, table, sql, *, column=None, generic=None, owner=None, **arguments):
        unique_id, table = f"test.shop.{name}", f"model.shop.{table}"
        others = [key for key, other in self.tables.items() if re.search(rf"\b{other.name}\b", sql)]
        self.sql[unique_id] = sql
        self.tests[unique_id] = project.Test(
            unique_id,
            "generic" if generic else "singular",
            name,
            generic=generic,
            arguments=arguments,
            table=table,
            column=column,
            parents=tuple(dict.fromkeys([table, *others])),
            owner=owner,
        )

    def rule(self, name, table, column, broken, generic="rule", **settings):
        sql = f"select * from {table} where {column} {broken}"
        self.check(name, table, sql, column=column, generic=generic, **settings)

    def unique(self, name, table, column, **settings):
        sql = f"select {column} from {table} where {column} is not null"
        sql += f" group by {column} having count(*) > 1"
        self.check(name, table, sql, column=column, generic="unique", **settings)

    def drop(self, name):
        del self.tests[f"test.shop.{name}"]

    def accept(self, **options):
        return rowcall.accept(baseline="baseline.json", **options)

    def gate(self, **options):
        return rowcall.test(baseline="baseline.json", **options)

    def night(self, **options):
        return rowcall.test(history="history", **options)

    @contextlib.contextmanager
    def _session(self, options, program):
        yield self

    def project_under_way(self):
        return project.Project(
            "shop", self.root, self.dialect.name, self.tables, self.tests, self.exposures
        )

    def run(self, command, progress, sharing):
        results = tuple(
            replace(self._result(key), **change)
            for key, test in self.tests.items()
            if (change := self.changed.get(test.name, {})) is not None
        )
        self.after_tests()
        shop = self.project_under_way()
        now = datetime.datetime.now(datetime.timezone.utc).isoformat()
        run = Run(shop, results, now, now, target=self.target, problem=self.problem)
        return replace(run, sampled=self.sampled)

    def _result(self, unique_id):
        sql = self.sql[unique_id]
        answer = self._answer(f"select count(*) from ({sql}) as test")
        if isinstance(answer, Refusal):
            return Result(unique_id, "error", message=answer.message, sql=sql)
        [(count,)] = answer.rows
        return Result(unique_id, "fail" if count else "pass", count, sql=sql)

    def fetch(self, queries):
        self.queries += queries
        return list(map(self._answer, queries))

    def columns(self, relations):
        return described(relations, self.dialect, lambda queries: list(map(self._answer, queries)))

    def compiled(self, project, table_ids):
        return [None] * len(table_ids)

    def _answer(self, query):
        try:
            cursor = self.database.execute(query)
            names = tuple(column[0] for column in cursor.description)
            return Rows(names, tuple(tuple(map(exact, row)) for row in cursor.fetchall()))
        except duckdb.Error as error:
            return Refusal(str(error))


class PostgresShop(Shop):
    dialect = POSTGRES

    def __init__(self, root, monkeypatch, target):
        super().__init__(root, monkeypatch)
        self.connection = psycopg2.connect(host=target["host"], user="postgres")
        self.connection.autocommit = True
        self.database = self.connection.cursor()

    def _create(self, name, columns):
        self.database.execute(f"drop table if exists {name}; create temp table {name} ({columns})")

    def fill(self, name, rows):
        self.database.execute(f"delete from {name}")
        for row in rows:
            self.database.execute(f"insert into {name} values %s", [tuple(row)])

    def _answer(self, query):
        try:
            self.database.execute(query)
        except psycopg2.Error as error:
            return Refusal(str(error))
        names = tuple(column[0] for column in self.database.description)
        return Rows(names, tuple(tuple(map(exact, row)) for row in self.database.fetchall()))


class GoogleSqlShop(Shop):
    """Google's own evaluator of BigQuery's SQL, with each table as a CTE."""

    dialect = BIGQUERY
    types = {"int": "int64", "text": "string", "timestamptz": "timestamp"}  # noqa: RUF012

    def __init__(self, root, monkeypatch):
        super().__init__(root, monkeypatch)
        self._columns, self._rows = {}, {}

    def _create(self, name, columns):
        pairs = (column.split() for column in columns.split(", "))
        self._columns[name] = {column: self.types.get(kind, kind) for column, kind in pairs}

    def fill(self, name, rows):
        fields = ", ".join(map(" ".join, self._columns[name].items()))
        cells = (("null" if cell is None else repr(cell) for cell in row) for row in rows)
        listed = ", ".join(f"({', '.join(row)})" for row in cells)
        self._rows[name] = f"{name} as (select * from unnest(array<struct<{fields}>>[{listed}]))"

    def columns(self, relations):
        return [
            tuple(field_of(*column, BIGQUERY) for column in self._columns[name].items())
            for name in relations
        ]

    def _answer(self, query):
        try:
            found = googlesql.evaluate(f"with {', '.join(self._rows.values())} (\n{query}\n)")
        except googlesql.Refused as error:
            return Refusal(str(error))
        return Rows(tuple(found.columns), tuple(tuple(map(exact, row)) for row in found.rows))


def named(report, name):
    [check] = [check for check in report.checks if check.name == name]
    return check

"""The emulator has no column with a precision, so the macro gets the client library's own table."""

from types import SimpleNamespace

import jinja2
from google.cloud.bigquery import SchemaField, Table

from harness import REPOSITORY

FIELDS = [
    SchemaField("price", "NUMERIC", precision=10, scale=2),
    SchemaField("units", "NUMERIC", precision=5),
    SchemaField("code", "STRING", max_length=3),
    SchemaField("codes", "STRING", "REPEATED", max_length=3),
    SchemaField("plain", "NUMERIC"),
]


def test_declared_sizes_are_read_from_the_table():
    returned = []
    adapter = SimpleNamespace(get_bq_table=lambda name: Table(name, FIELDS))
    template = jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(
        (REPOSITORY / "macros/shapes/metadata.sql").read_text()
    )
    macros = template.make_module({"adapter": adapter, "return": returned.append})
    macros.bigquery_sizes("shop.main.orders")
    assert returned == [{"price": "(10, 2)", "units": "(5, 0)", "code": "(3)"}]

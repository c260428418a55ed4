"""The catalog and the reporter each hold the rules for sensitive columns and owners."""

import json
from types import SimpleNamespace

import pytest

from catalog.shop import open_shop, run
from harness import column_names
from rowcall.dbt.manifest import read_project
from rowcall.lineage.graph import ColumnGraph
from rowcall.sensitivity import names as sensitivity
from rowcall.sensitivity.classifier import Classifier
from rowcall.warehouse import Field

TELLING = [
    *("email", "customerEmail2", "PHONE_NUMBER", "home_address", "birth_date", "first_name"),
    *("customer_name", "password", "api_key", "card_number", "tax_id"),
    *("氏名", "電話番号", "이메일", "endereço"),
]
HARMLESS = ["id", "email_count", "has_phone", "card_brand", "address_id", "product_name", "金額"]
HARMLESS += ["ship_address_key", "creditcardid", "address_sk"]
# What a seed declares, and whether the column is then sensitive.
DECLARED = {
    "salary": ({"config": {"meta": {"pii": True}}}, True),
    "old_style": ({"meta": {"contains_pii": "yes"}}, True),
    "Shouted": ({"config": {"meta": {"Sensitive": "high"}}}, True),
    "tagged": ({"config": {"tags": ["PII"]}}, True),
    "guarded": ({"policy_tags": ["projects/p/policyTags/1"]}, True),
    "disputed": ({"config": {"meta": {"pii": False, "sensitive": True}}}, True),
    "shop_phone": ({"config": {"meta": {"pii": False}}}, False),
    "shop_email": ({"config": {"meta": {"pii": "No"}, "tags": ["pii"]}}, False),
    "other_meta": ({"config": {"meta": {"unit": "yen"}, "tags": ["money"]}}, False),
}
NAMES = [*TELLING, *HARMLESS, *DECLARED, "name"]
# Those that only their type or their table decides, too.
EVERY_NAME = [*column_names.EVERY_NAME, "number", "value", "owner", "navigator_name"]
TYPES = ["VARCHAR", "INT64", "numeric(9,2)", "DATE", "timestamp with time zone", "BOOL", "uuid"]
TABLES = ["dim_customers", "user_roles", "phone_numbers", "api_tokens"]
VERDICTS = f"""
    {{% macro verdicts() %}}
      {{% set names, found = {json.dumps(EVERY_NAME, ensure_ascii=False)}, [] %}}
      {{% set vocabulary = rowcall.catalog_vocabulary() %}}
      {{% for table in {TABLES} %}}{{% for type in {TYPES} %}}
        {{% set types = {{}}.fromkeys(names, type) %}}
        {{% set named = rowcall.catalog_sensitive_columns(table, names, types, {{}}, vocabulary) %}}
        {{% do found.append(named) %}}
      {{% endfor %}}{{% endfor %}}
      {{% do log('verdicts: ' ~ tojson(found)) %}}
    {{% endmacro %}}
"""


def says(**verdicts):
    return [{"name": name, "config": {"meta": {"pii": pii}}} for name, pii in verdicts.items()]


@pytest.fixture(scope="module")
def both(new_project):
    seed_columns = [{"name": name, **given} for name, (given, _) in DECLARED.items()]
    files = {
        "seeds/staff.csv": ",".join(NAMES) + "\n" + ",".join("x" * len(NAMES)) + "\n",
        "models/unseen.sql": "{{ config(materialized='ephemeral') }} from {{ ref('staff') }}",
        "models/cleaned.sql": "select * from {{ ref('unseen') }}",
        "models/shops_v2.sql": "select * from {{ ref('cleaned') }}",
        "models/shop.yml": {
            "groups": [{"name": "hr", "owner": {"email": "hr@example.com"}}],
            "seeds": [{"name": "staff", "config": {"group": "hr"}, "columns": seed_columns}],
            "models": [
                {
                    "name": "cleaned",
                    "config": {"group": "hr", "meta": {"owner": {"name": "Payroll"}}},
                    "columns": says(salary=False, email=False, shop_phone=True),
                },
                {"name": "shops", "meta": {"owner": ["A", "B"]}, "versions": [{"v": 2}]},
            ],
        },
        "macros/verdicts.sql": VERDICTS,
    }
    hook = {"on-run-start": "{{ verdicts() }}"}
    shop = open_shop(new_project, "duckdb", files, {"rowcall_catalog_after": "shops"}, **hook)
    seen = run(shop, "build", "--select", "+rowcall_columns", "rowcall_assets")
    project = read_project(shop.read_json("target/manifest.json"), shop.root)
    return SimpleNamespace(seen=seen, project=project)


def test_names_declarations_and_inheritance(both):
    def sensitive(table):
        rows = both.seen.rows("rowcall_columns", "column_name", asset_name=table, is_sensitive=True)
        return {name for (name,) in rows}

    declared = {name for name, (_, verdict) in DECLARED.items() if verdict}
    assert sensitive("staff") == {*TELLING, *declared, "name"}
    assert sensitive("cleaned") == {*TELLING, *declared, "shop_phone"} - {"salary", "email"}
    assert sensitive("shops.v2") == {*TELLING, *declared, "shop_phone"} - {"email"}


def test_the_reporter_finds_the_same_columns_sensitive(both):
    rows = both.seen.rows("rowcall_columns", "asset_id column_name is_sensitive")
    assert len(rows) == 3 * len(NAMES)
    fields = tuple(Field(name, "varchar") for name in NAMES)
    warehouse = SimpleNamespace(columns=lambda relations: [fields] * len(relations))
    classifier = Classifier(both.project, ColumnGraph(both.project, warehouse))
    for asset_id, name, is_sensitive in rows:
        found = classifier.column(asset_id, name)
        # Only the reporter reads the models' SQL, and sees that this is the staff's.
        is_sensitive = is_sensitive or name == "name"
        assert (found > sensitivity.Sensitivity.ORDINARY) == is_sensitive, (asset_id, name)


def test_the_reporter_reads_names_and_types_alike(both):
    messages = [event["info"]["msg"] for event in both.seen.events]
    logged = next(m.partition(": ")[2] for m in messages if m.startswith("verdicts: "))
    kinds = [Field("", type.lower().partition("(")[0]).kind for type in TYPES]
    assert json.loads(logged) == [
        [name for name in EVERY_NAME if sensitivity.by_its_name(name, kind, table)]
        for table in TABLES
        for kind in kinds
    ]


def test_the_reporter_finds_the_same_owners(both):
    owners = both.seen.rows("rowcall_assets", "asset_name owner")
    tables = [table for table in both.project.tables.values() if table.package == "shop"]
    assert owners == sorted((table.name, table.owner) for table in tables)
    assert [owner for _, owner in owners] == ["Payroll", "A, B", "hr@example.com", None]

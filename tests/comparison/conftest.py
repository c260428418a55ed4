import pytest

from comparison.small_shop import GoogleSqlShop, PostgresShop, Shop


@pytest.fixture(params=["duckdb", "postgres", "googlesql"])
def any_shop(request, tmp_path, monkeypatch):
    """With no tables yet."""
    if request.param == "postgres":
        shop = PostgresShop(tmp_path, monkeypatch, request.getfixturevalue("postgres_target"))
        request.addfinalizer(shop.connection.close)
        return shop
    return (Shop if request.param == "duckdb" else GoogleSqlShop)(tmp_path, monkeypatch)


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """Orders 1 and 2 break the test `positive`."""
    shop = Shop(tmp_path, monkeypatch)
    shop.table("orders", "id int, amount double", [(1, -1), (2, -2), (3, 3)])
    shop.rule("positive", "orders", "amount", "< 0")
    return shop

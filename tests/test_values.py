from rowcall import values


def test_a_value_past_the_limit_is_kept_as_its_checksum(monkeypatch):
    monkeypatch.setattr(values, "LONGEST_VALUE", 2)
    abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert values.exact("ab") == "ab"
    assert values.exact("abc") == f"<3 characters, SHA-256 {abc}>"
    assert values.exact(b"a").startswith("<4 characters, ")

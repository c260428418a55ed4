import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rowcall.masking import nested
from rowcall.sensitivity.names import by_its_name


def masked(text):
    return nested.without_sensitive_fields(text, "payload", by_its_name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"a":  1.50, "tel": 90, "pin": "12"}', '{"a":  1.50, "tel": ##, "pin": "********"}'),
        ('{"address": {"a": ["b", null]}, "c": "d"}', '{"address": {"a": ["x", null]}, "c": "d"}'),
        ('{"user": {"name": "Al"}, "name": "tea"}', '{"user": {"name": "xx"}, "name": "tea"}'),
        ('[{"key": "tel", "value": {"s": "1"}}, 2]', '[{"key": "tel", "value": {"s": "#"}}, 2]'),
        (r'{"\u6c0f\u540d": "\u592a"}', r'{"\u6c0f\u540d": "〇"}'),
        (r'{"body": "{\"tel\": \"1\"}"}', r'{"body": "{\"tel\": \"#\"}"}'),
        (r'"{\"tel\": \"1\"}"', r'"{\"tel\": \"#\"}"'),
        ("{'address': 1 A St, Ely, 'b': c}", "{'address': # x xx, xxx, 'b': c}"),
        ("{'address': Flat: B, 'b': c}", "{'address': xxxx: x, 'b': c}"),
        ('{tel: "1", b: "c"}', '{tel: "#", b: "c"}'),
        ('{"tel": "cut off', '{"tel": "xxx xxx'),
    ],
)
def test_only_what_stands_under_a_sensitive_key_is_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    ("key", "start"), [("a", '{"a": 1'), ("tel", '{"xxx": #'), ("pin", "****")]
)
def test_a_huge_document_with_a_sensitive_key_is_masked_whole(key, start):
    assert masked(json.dumps({key: 1, "b": "c" * nested.LONGEST_READ})).startswith(start)


def documents(keys):
    leaves = st.none() | st.integers() | st.text("a{}[]:,'\"\\ é")
    return st.recursive(
        leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=5
    )


@given(documents(st.sampled_from(["b", "c d", '"'])), documents(st.sampled_from(["b", "key"])))
def test_any_document_keeps_its_ordinary_part_and_loses_the_rest(ordinary, personal):
    before, after = f'{{"b": {json.dumps(ordinary)}, "phone": ', f', "c": {json.dumps(ordinary)}}}'
    found = masked(before + json.dumps(personal) + after)
    assert (found[: len(before)], found[-len(after) :]) == (before, after)
    assert not set(found[len(before) : -len(after)]) & set("aé0123456789")


def test_a_unit_diff_is_masked_by_column():
    diff = '@@ ,id,first_name,pin,item\n→  ,1 ,Al→"B, c",12 ,tea\n+++,2 ,NULL      ,3  ,"a,b"\n'
    assert nested.without_sensitive_cells(diff, by_its_name) == (
        '@@ ,id,first_name,pin,item\n→  ,1 ,xx→"x, x",********,tea\n'
        '+++,2 ,NULL      ,********,"a,b"\n'
    )

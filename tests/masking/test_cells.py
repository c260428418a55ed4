import hashlib
import random
import uuid
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rowcall.masking import masks
from rowcall.masking.cells import masked_cell, masked_column
from rowcall.sensitivity.names import Sensitivity, by_its_name
from rowcall.values import Masked

CARDS = ["4111111111111111", "5555555555554444", "378282246310005", "3530111333300000"]
PERSONAL_NUMBERS = [
    *("090-1234-5678", "03-1234-5678", "03(1234)5678", "(03) 1234-5678", "09012345678"),
    *("０９０－１２３４－５６７８", "090ー1234ー5678", "010-1234-5678", "02-123-4567"),
    *("+819012345678", "+1 (415) 555-0134", "+44 20 7946 0958", "+55 11 91234-5678"),
    *("(415) 555-0134", "415-555-0134", "1-415-555-0134", "415.555.0134", "(11) 91234-5678"),
    *("123-45-6789", "123.456.789-09", "900101-1234567", "1234 5678 9018"),
    *CARDS,
    *("4111 1111 1111 1112", "3782-822463-10005"),
]
OTHER_NUMBERS = [
    *("2024-01-05", "01-02-2024", "01.02.2024 10", "2024-01-05 09:00:00+09:00", "20240101120003"),
    *("2024-01-05T09:00:00.090123456+00:00", "150-0001", "02134-1234", "01310-100"),
    *("ORD-2024-000123", "ORD-123-45-6789", "123-1234567-1234567", "2024-0105-0001", "000123456"),
    *("1,234,567,890", "1.234.567.890,12", "+1234567890.50", "-9012345678", "0.4111111111111111"),
    *("9012345678", "4901234567894", "1700000000000", "978-0-306-40615-7", "192.168.100.200"),
    *("100 200 3000", "1234 5678 9012", '{"order_id": 4111111111111111}', "a @ b"),
]


def cell(value, column="note", level=Sensitivity.ORDINARY, **options):
    return masked_cell(value, column, level, by_its_name, **options)


def column(values, name, level=Sensitivity.ORDINARY, is_key=False):
    return masked_column(values, name, level, by_its_name, is_key=is_key)


@pytest.mark.parametrize("text", ["{}", "call {}.", "電話{}まで", "TEL{}", "order 12, {}, 12/25"])
def test_phone_id_and_card_numbers_are_masked_in_any_text(text):
    expected = [text.format(masks.text_shape(number)) for number in PERSONAL_NUMBERS]
    assert [cell(text.format(number)) for number in PERSONAL_NUMBERS] == expected


@pytest.mark.parametrize("text", ["{}", "see {} now"])
def test_dates_postcodes_amounts_and_codes_stay(text):
    texts = [text.format(number) for number in OTHER_NUMBERS]
    assert [cell(text) for text in texts] == texts


@pytest.mark.parametrize("card", ["4111111111111111", "4111 1111 1111 1111", "3782-822463-10005"])
@pytest.mark.parametrize("text", ["{} 12/25", "No.{}", "order 12 {} 123", "cc{}"])
def test_a_card_is_masked_beside_other_digits(card, text):
    assert cell(text.format(card)) == text.format(masks.text_shape(card))


@given(st.text("0123456789", min_size=14, max_size=14))
def test_one_check_digit_makes_a_card(digits):
    [card] = [number for last in range(10) if cell(number := f"4{digits}{last}") != number]
    assert sum(sum(divmod(int(d) * (2 - n % 2), 10)) for n, d in enumerate(card)) % 10 == 0


def test_no_part_of_a_uuid_or_a_hash_is_masked():
    chance = random.Random(1)
    keys = ["0206c59d-8464-4845-9680-9463df25efd9", "41111111-1111-1111-4111-111111111111"]
    keys += [str(uuid.UUID(int=chance.getrandbits(128))) for _ in range(5000)]
    keys += [hashlib.sha256(key.encode()).hexdigest() for key in keys]
    keys += [f"ab{CARDS[0]}{'c' * 14}", f"evt_{keys[0].upper()}"]
    assert [key for key in keys if cell(key) is not key] == []


@pytest.mark.parametrize("kind", [int, str])
def test_long_ids_are_told_from_cards_by_the_column(kind):
    ids = tuple(kind(4111111111111100 + n) for n in range(30))
    cards = tuple(map(kind, CARDS))
    assert column(ids, "transfer") == ids
    assert column(cards[:1], "order_id") == column(cards[:1], "ref", is_key=True) == cards[:1]
    assert column(cards[:1], "ref") == ("#" * 16,)
    assert column(cards, "id", is_key=True) == tuple("#" * len(card) for card in CARDS)


def test_a_key_that_holds_a_contact_is_masked():
    keys = ["ann@ex.com", "090-1234-5678", "4111 1111 1111 1111", f"paid by {CARDS[0]}"]
    assert [cell(key, "id", is_key=True) for key in keys] == [
        *("xxx@xx.xxx", "###-####-####", "#### #### #### ####", f"paid by {'#' * 16}")
    ]


def test_only_a_cell_that_hides_something_is_marked():
    values = [-120, Decimal("1.50"), "1980-05-06", "０９ xx", "xx", "", " ", None]
    cells = [cell(value, level=Sensitivity.PERSONAL) for value in values]
    assert cells == ["-###", "#.##", "####-##-##", "＃＃ xx", "xx", "", " ", None]
    assert [isinstance(found, Masked) for found in cells] == [True] * 5 + [False] * 3


def test_equal_hidden_values_share_a_letter():
    cells = column(["bo", "al", "cy", "al", "bo"], "fname", Sensitivity.PERSONAL)
    assert [found.group for found in cells] == ["A", "B", None, "B", "A"]
    many = column([*range(28)] * 2, "pin", Sensitivity.SECRET)
    assert [found.group for found in many[25:29]] == ["Z", "AA", "AB", "A"]

"""Properties of fingerprints and of the comparison of rows."""

from collections import Counter
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from rowcall.comparison import records
from rowcall.comparison.records import Record
from rowcall.comparison.rows import compare_rows
from rowcall.identity.model import Fingerprints
from rowcall.identity.spelling import digest, digests, spelled

FINGERPRINTS = st.lists(st.sampled_from([digest(letter) for letter in "abcde"]))
CELLS = st.none() | st.text('ab\x00\x1f"\\ ', max_size=4)


@given(FINGERPRINTS.filter(bool), FINGERPRINTS)
def test_new_and_fixed_are_the_two_differences(now, before):
    standing = compare_rows(Fingerprints(now, whole=True), Record(rows=sorted(before)))
    new = Counter(now) - Counter(before)
    pairs = zip(now, standing.row_states, strict=True)
    assert Counter(row for row, state in pairs if state == "new") == new
    assert standing.fixed_rows == (Counter(before) - Counter(now)).total()
    assert (standing.state == "known") == (not new)


@given(st.sets(st.tuples(CELLS, CELLS), min_size=1))
def test_different_rows_have_different_fingerprints(rows):
    columns = [list(map(spelled, column)) for column in zip(*rows, strict=True)]
    assert len(set(digests("", columns, len(rows)))) == len(rows)


@given(st.floats())
def test_a_float_is_spelled_like_the_decimal_that_dbt_makes_of_it(number):
    assert spelled(number) == spelled(Decimal(str(number)))


@given(st.integers(-(10**40), 10**40), st.integers(0, 12))
def test_the_scale_of_a_decimal_does_not_count_and_every_digit_does(whole, zeros):
    assert spelled(Decimal(f"{whole}.{'0' * zeros}")) == spelled(whole) == str(whole)
    assert spelled(Decimal(f"{whole}.{'0' * zeros}1")) != spelled(whole)


@given(FINGERPRINTS, st.none() | st.decimals(-1000, 1000, places=3))
def test_a_record_is_read_as_it_was_written(rows, gap):
    record = Record("subject", (), sorted(rows), {digest("group"): gap})
    assert records.from_data(records.as_data(record), 2) == record

import pytest

from harness.formats.numerals import NumeralError, parse_numbers


@pytest.mark.parametrize(
    ("texts", "delimiter", "numbers"),
    [
        (["1.414", "2", "1e3"], ",", [1.414, 2, 1000]),
        (["1,414", "2"], ";", [1.414, 2]),
        (["1.414", "0.5"], ";", [1.414, 0.5]),
        (["1.200", "2,5"], ";", [1200, 2.5]),
        (["1,200", "1,234,567.5"], ",", [1200, 1234567.5]),
        (["1 200,5", "1'000"], ";", [1200.5, 1000]),
    ],
)
def test_a_column_has_one_decimal_mark(texts, delimiter, numbers):
    assert parse_numbers(texts, delimiter).tolist() == numbers


@pytest.mark.parametrize(
    ("texts", "delimiter", "message"),
    [
        (["7", "1,200"], ",", "could be 1200 or 1.2"),
        (["7", "1.200"], ";", "could be 1.2 or 1200"),
        (["1.5", "2,5"], ";", "decimal mark"),
        (["7", "7 km"], ",", "'7 km' is not a number"),
    ],
)
def test_doubtful_numbers_are_refused(texts, delimiter, message):
    with pytest.raises(NumeralError, match=message) as refusal:
        parse_numbers(texts, delimiter)
    assert refusal.value.index == 1

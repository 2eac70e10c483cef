import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cmx_viz as cmx


def verdict(answer, typed, unit="share", **options):
    return cmx.Calculation(prompt="?", answer=answer, unit=unit, **options).mark(typed).verdict


@pytest.mark.parametrize(
    "typed",
    ["0.6", ".6", "0,6", "60%", " 60 % ", "60", "60,0%", "3/5", "6 / 10", "3 of 5", "= 0.60", 0.6],
)
def test_the_ways_to_write_three_fifths(typed):
    assert verdict(0.6, typed) == "right"


@pytest.mark.parametrize(
    ("answer", "typed", "expected"),
    [
        (2 / 3, "0.67", "right"),
        (2 / 3, "66.7%", "right"),
        (2 / 3, "0.66", "right"),
        (2 / 3, 2 / 3, "right"),
        (2 / 3, "0.7", "close"),
        (2 / 3, "0.68", "close"),
        (2 / 3, "0.6", "wrong"),
        (2 / 3, "1", "wrong"),
        (2 / 3, "13/20", "wrong"),
        (8 / 103, "8%", "right"),
        (0.998, "100%", "close"),
        (0.002, "0%", "close"),
        (0.00002, 0.00002, "right"),
        (1.0, "100%", "right"),
        (0.0, "0", "right"),
        (math.nan, "Undefined", "right"),
        (math.nan, "0/0", "right"),
        (math.nan, "0", "wrong"),
        (0.0, "undefined", "wrong"),
        (math.inf, "∞", "right"),
        (math.inf, "5/0", "right"),
        (math.inf, "undefined", "wrong"),
        (-0.25, "−0.25", "right"),
        (-0.25, "0.25", "wrong"),
    ],
)
def test_rounding_and_special_values(answer, typed, expected):
    assert verdict(answer, typed) == expected


def test_a_comma_may_part_thousands_or_decimals():
    assert verdict(4495, "4,495", "amount") == verdict(4.495, "4,495", "ratio") == "right"
    assert verdict(4495, "4,494", "amount") == "wrong"
    assert verdict(162 / 1857, "162/1,857") == "right"


def test_a_ratio_is_not_read_as_a_percentage():
    assert verdict(0.6, "60", "ratio") == "wrong"


def test_one_digit_that_also_fits_a_mistake_is_not_enough():
    options = {"unit": "ratio", "mistakes": {0.0635: "Recall is not TNR."}}
    marks = [verdict(0.0612, typed, **options) for typed in ("0.06", "0.061", "0.063")]
    assert marks[:2] == ["close", "right"]
    assert marks[2] == "wrong"


@pytest.mark.parametrize("typed", ["", "3/(3+2)", "0.3*2", "1/2/3", "abs(0.6)", "9" * 500, None])
def test_sums_and_code_are_not_evaluated(typed):
    assert verdict(0.6, typed) == "unread"


@given(st.text() | st.text("0123456789.,/% -+e"), st.sampled_from([0.6, 0, math.nan, math.inf]))
def test_any_text_gets_a_verdict(typed, answer):
    assert verdict(answer, typed) in ("right", "wrong", "close", "unread")


@given(st.integers(1, 199), st.integers(1, 199))
def test_a_share_is_right_in_every_form(part, rest):
    share = part / (part + rest)
    for typed in (f"{part}/{part + rest}", f"{share:.1%}", f"{share:.3f}".replace(".", ",")):
        assert verdict(share, typed) == "right"


def test_one_point_too_low_is_never_right():
    for hits in range(2, 99):
        check = cmx.quiz(cmx.from_counts(tp=hits, fn=100 - hits, fp=5, tn=9), "recall")
        assert not check.question.mark(f"{hits - 1}%")
        check.close()
    assert not cmx.quiz(cmx.from_counts(tp=19, fn=981, fp=5, tn=100), "recall").answer("1%")

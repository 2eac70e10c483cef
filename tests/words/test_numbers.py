import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cmx_viz as cmx
from cmx_viz.words import numbers


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (12345678, "12,345,678"),
        (2**62 + 1, "4,611,686,018,427,387,905"),
        (0.0, "0"),
        (2.5, "2.5"),
        (8.999999999999998, "9"),
        (1234.567, "1,234.57"),
        (0.00042, "0.00042"),
    ],
)
def test_counts(amount, text):
    assert numbers.count(amount) == text


@pytest.mark.parametrize(
    ("share", "decimals", "text"),
    [
        *((0, 1, "0.0%"), (1, 0, "100%"), (2 / 3, 1, "66.7%"), (0.125, 0, "13%")),
        *((0.0004, 1, "0.04%"), (1e-9, 1, "<0.001%"), (1e-20, 1, "<0.001%"), (0.004, 0, "<1%")),
        *((0.9996, 1, "99.96%"), (1 - 1e-9, 1, ">99.999%"), (0.996, 0, ">99%")),
        (math.nan, 1, "undefined"),
    ],
)
def test_percentages(share, decimals, text):
    assert numbers.percent(share, decimals) == text


@given(st.integers(1, 10**13), st.integers(1, 10**13), st.sampled_from([0, 1]))
def test_a_share_short_of_the_ends_never_reads_as_none_or_all(part, rest, decimals):
    text = numbers.percent(part / (part + rest), decimals)
    assert text[0] in "<>" or 0 < float(text[:-1]) < 100


@pytest.mark.parametrize(
    ("number", "unit", "text"),
    [
        (-0.25, "index", "−0.250"),
        (0.99996, "index", "0.99996"),
        (37.925373, "ratio", "37.9"),
        (0.061219, "ratio", "0.0612"),
        (math.inf, "ratio", "∞"),
        (1234.0, "ratio", "1,234"),
    ],
)
def test_values(number, unit, text):
    assert numbers.value(number, unit) == text


def test_a_p_value_below_five_percent_does_not_round_up_to_it():
    assert [numbers.p_value(p) for p in (0.0498, 0.2, 1e-9)] == [
        "p = 0.0498",
        "p = 0.200",
        "p < 0.001",
    ]


@given(st.integers(0, 10**6), st.sampled_from([np.float32, np.float64]), st.booleans())
def test_a_threshold_as_shown_flags_the_same_cases(seed, dtype, low):
    scores = (np.random.default_rng(seed).normal(size=40) / 1000 + 0.5).astype(dtype)
    sweep = cmx.sweep(np.arange(40) % 2, scores, low_is_positive=low)
    best = sweep.best_threshold("f1")
    assert sweep.at(float(numbers.threshold(best, sweep.ranking))) == sweep.at(best)

"""Intervals of a test that is moved to another population."""

import math

import numpy as np
import pytest
from scipy.special import expit, logit

import cmx_viz as cmx

ANTIGEN = cmx.from_counts(tp=119, fn=56, fp=15, tn=893)
MOVED = ANTIGEN.at_prevalence(0.02)


@pytest.mark.parametrize("metric", ["recall", "specificity", "lr_plus", "youden_j"])
def test_what_ignores_prevalence_keeps_its_interval(metric):
    assert MOVED.interval(metric) == ANTIGEN.interval(metric)


def test_ppv_is_close_to_mercaldos_logit_interval():
    reach = 1.959964 * math.sqrt(1 / 119 - 1 / 175 + 1 / 15 - 1 / 908)
    found = MOVED.interval("ppv")
    assert (found.low, found.high) == pytest.approx(
        expit(logit(MOVED.ppv) + np.array([-reach, reach])), abs=0.015
    )


def test_the_sample_follows_the_matrix():
    twice = ANTIGEN.at_prevalence(0.5).at_prevalence(0.02).interval("npv")
    flipped = MOVED.one_vs_rest(0).interval("ppv")
    for other in (twice, flipped):
        assert (other.low, other.high) == pytest.approx(
            (MOVED.interval("npv").low, MOVED.interval("npv").high), abs=2e-4
        )


@pytest.mark.parametrize(("ill", "well"), [(15, 40), (60, 600)])
@pytest.mark.parametrize("metric", ["ppv", "npv", "accuracy"])
def test_coverage(metric, ill, well):
    truth = cmx.from_rates(sensitivity=0.8, specificity=0.9, prevalence=0.01).metric(metric)
    samples = np.random.default_rng(0).binomial([ill, well], [0.8, 0.9], (200, 2))
    found = [
        cmx.from_counts(tp=tp, fn=ill - tp, fp=well - tn, tn=tn)
        .at_prevalence(0.01)
        .interval(metric)
        for tp, tn in samples
    ]
    assert np.mean([one.low <= truth <= one.high for one in found]) >= 0.9


def test_nothing_pretends_to_a_sample_size():
    for matrix, metric in [
        (MOVED, "prevalence"),
        (MOVED + MOVED, "ppv"),
        (ANTIGEN.at_prevalence(0), "npv"),
    ]:
        with pytest.raises(ValueError, match="not a sample"):
            matrix.interval(metric)
    with pytest.raises(ValueError, match="bayes"):
        MOVED.interval("ppv", method="wilson")


def test_the_positive_class_may_be_stored_first():
    cm = cmx.from_table([[90, 10], [9, 91]], labels=["cancer", "healthy"], pos_label="cancer")
    found = cm.at_prevalence(0.01).interval("ppv")
    assert (found.low, found.high) == pytest.approx((0.054, 0.167), abs=0.005)

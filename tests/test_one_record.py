"""A metric that is defined only here gets everything else with no other change."""

import math

import pytest

import cmx_viz as cmx
from cmx_viz import FN, FP, TP, sqrt
from cmx_viz.core.metrics.catalogue import Catalogue
from cmx_viz.core.metrics.metric import REGISTRY

RAIN = cmx.examples.rain()


@pytest.fixture(autouse=True)
def _fowlkes_mallows():
    record = cmx.Metric(
        "Fowlkes-Mallows index",
        TP / sqrt((TP + FP) * (TP + FN)),
        unit="index",
        question="How alike are the {positives} and the {cases} {flagged}?",
        answer="Their likeness is {value}.",
        blind_spot="true negatives.",
    )
    cmx.register("fm", record)
    yield
    del REGISTRY["fm"], Catalogue.fm


def test_its_value_and_average():
    assert RAIN.fm == pytest.approx(3 / math.sqrt(20))
    assert RAIN.metric("fm", average="macro") == pytest.approx((3 / 20**0.5 + 4 / 30**0.5) / 2)


def test_its_curve_and_best_threshold():
    sweep = cmx.sweep([0, 1, 0, 1], [1, 2, 3, 4])
    expected = [math.nan, 1 / math.sqrt(2), 1 / 2, 2 / math.sqrt(6), 2 / math.sqrt(8)]
    assert sweep.metric("fm") == pytest.approx(expected, nan_ok=True)
    assert sweep.best_threshold("fm") == 2
    assert cmx.plot_thresholds(sweep, metrics="fm").get_ylabel() == "Fowlkes-Mallows index"


def test_its_interval_narrows_with_more_cases():
    few, many = RAIN.interval("fm"), sum([RAIN] * 100).interval("fm")
    assert 0 < few.low < many.low < RAIN.fm < many.high < few.high < 1


def test_its_explanation():
    found = cmx.explain(RAIN, "fm")
    assert found.working.startswith("TP / √((TP + FP) × (TP + FN)) = 3 / √((3 + 1) × (3 + 2))")
    assert found.lit == {"TP": "solid", "FP": "dashed", "FN": "dashed"}
    assert "nothing was predicted positive" in cmx.explain([0, 1], [0, 0], "fm").sentence
    assert "Their likeness is 0.671." in repr(cmx.explore_counts(RAIN, metric="fm"))


def test_its_quiz_question():
    check = cmx.quiz(RAIN, "fm")
    assert "other class" in check.answer("0.730").message
    assert check.answer("0.671").correct

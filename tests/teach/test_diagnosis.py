import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cmx_viz as cmx
from cmx_viz.core.metrics.catalogue import Catalogue
from cmx_viz.core.metrics.metric import REGISTRY, metrics
from cmx_viz.core.metrics.tally import FN, FP, TP
from cmx_viz.words import numbers

CM = cmx.from_counts(tp=30, fn=10, fp=20, tn=140)
GARDEN = cmx.from_table([[90, 7, 3], [11, 35, 4], [3, 5, 2]], labels=["cat", "dog", "fox"])
EVERY_METRIC = [m.given(**{p.name: p.example for p in m.parameters}) for m in metrics()]


@pytest.mark.parametrize(
    ("metric", "typed", "says"),
    [
        ("recall", "30/50", "That is precision: you divided by the column"),
        ("recall", "30/50", "swapped FP and FN"),
        ("precision", "30/40", "That is recall: you divided by the row"),
        ("recall", "87.5%", "the other class's recall"),
        ("recall", "0.25", "1 minus the recall"),
        ("recall", "40/30", "upside down"),
        ("recall", "30/200", "divided by everything"),
        ("recall", "30/10", "out of the bottom"),
        ("recall", "30", "only the top"),
        ("recall", "0.85", "That is accuracy"),
        ("recall", "0.42", "none of the usual slips"),
        ("recall", "undefined", "ordinary value"),
        ("f1", "0.675", "plain mean"),
        ("f2", "150/240", "swapped FP and FN"),
        ("f2", "90/130", "did not square β"),
        ("f2", "2/3", "That is F1 score"),
        ("lr_plus", "2/7", "That is LR−"),
    ],
)
def test_a_wrong_answer_is_named(metric, typed, says):
    mark = cmx.quiz(CM, metric).answer(typed)
    assert mark.verdict == "wrong"
    assert says in mark.message


def test_rows_and_columns_follow_the_layout():
    message = cmx.quiz(CM, "recall", layout="clinical").answer("0.6").message
    assert "you divided by the row" in message
    assert "Recall divides by the column" in message


def test_swapped_prices_are_diagnosed():
    check = cmx.quiz(CM, "cost", cost_fp=1, cost_fn=100)
    assert "cost of FN is 100" in check.question.prompt
    assert "swapped FP and FN" in check.answer("2,010").message
    assert check.answer("1020")


def test_zero_is_not_undefined():
    check = cmx.quiz(cmx.from_counts(tp=0, fn=5, fp=0, tn=95), "precision")
    assert "What do you divide by" in check.answer("0").message
    assert check.answer("undefined")


def test_one_class_among_many():
    check = cmx.quiz(GARDEN, "recall", label="fox")
    assert "That is precision" in check.answer("2/9").message
    assert check.answer("20%")


def test_averages_are_told_apart():
    check = cmx.quiz(GARDEN, "recall", average="macro")
    assert "weighted average" in check.answer("127/160").message
    assert check.answer("60%")
    assert "balanced accuracy" in cmx.quiz(GARDEN, "accuracy").answer("60%").message


def test_a_registered_metric_is_asked_and_diagnosed():
    words = {"question": "How many errors a find?", "answer": "{value}.", "blind_spot": "TN."}
    cmx.register("toll", cmx.Metric("Toll", (FP + 3 * FN) / TP, unit="ratio", **words))
    try:
        check = cmx.quiz(CM, "toll")
        assert "swapped FP and FN" in check.answer("70/30").message
        assert check.answer("1.67")
        assert "That is toll" in cmx.quiz(CM, "recall").answer("5/3").message
        assert cmx.quiz(CM, "toll", random_state=0).question.mistakes
    finally:
        del REGISTRY["toll"], Catalogue.toll


@given(st.lists(st.integers(0, 40), min_size=4, max_size=4), st.sampled_from(EVERY_METRIC))
def test_the_result_in_the_working_is_accepted(counts, metric):
    cm = cmx.from_table(np.reshape(counts, (2, 2)), layout="sklearn")
    check = cmx.quiz(cm, metric)
    assert check.answer(check.question.explanation.result)
    check.close()


@pytest.mark.parametrize("metric", EVERY_METRIC, ids=lambda metric: metric.name)
@pytest.mark.parametrize("seed", [0, 1])
def test_new_numbers_keep_every_mistake_apart(metric, seed):
    question = cmx.quiz(cmx.examples.rain(), metric, random_state=seed).question
    assert math.isfinite(question.answer)
    for value, why in question.mistakes.items():
        assert question.mark(value).message == why
        assert question.mark(numbers.value(value, "ratio")).verdict == "wrong"
    if metric.unit == "share":
        assert all(abs(value - question.answer) > 0.01 for value in question.mistakes)


@given(st.integers(0, 10_000))
def test_new_numbers_give_the_usual_rates_different_percentages(seed):
    cm = cmx.quiz(CM, "recall", random_state=seed).question.matrix
    rates = [cm.recall, cm.precision, cm.specificity, cm.npv, cm.accuracy, cm.fnr, cm.fpr]
    assert all(abs(a - b) > 0.005 for a, b in itertools.combinations(rates, 2))


def test_new_numbers_are_seeded_and_say_that_they_are_made_up():
    real = cmx.examples.breast_cancer()
    first, again, other = (cmx.quiz(real, "npv", random_state=s).question.matrix for s in (1, 1, 2))
    assert first == again != other
    assert (first.pos_label, first.story.source) == ("malignant", "Made-up numbers.")
    assert first.prevalence < 0.5 < first.recall

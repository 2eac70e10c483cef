"""The best threshold is the one that trying them all would find."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cmx_viz as cmx
from cmx_viz.core.metrics.metric import metrics

ROWS = st.lists(st.tuples(st.booleans(), st.integers(0, 12)), max_size=25).map(
    lambda rows: np.array([*rows, (True, 7), (False, 5)]).T
)
GOALS = [
    metric.given(**{parameter.name: parameter.example for parameter in metric.parameters})
    for metric in metrics()
    if metric.better
]


def by_brute_force(actual, scores, goal, low, allowed=lambda cm: True):
    candidates = []
    for threshold in [-math.inf if low else math.inf, *set(scores.tolist())]:
        cm = cmx.confusion_matrix(actual, scores <= threshold if low else scores >= threshold)
        loss = cm.metric(goal) * (-1 if goal.better == "higher" else 1)
        if allowed(cm) and not math.isnan(loss):
            candidates.append((round(loss, 11), cm.fp + cm.fn, cm.tp + cm.fp, threshold))
    return min(candidates)[-1] if candidates else None


@pytest.mark.parametrize("low", [False, True])
@given(ROWS, st.sampled_from(GOALS), st.sampled_from([0, 0.5, 0.95]), st.sampled_from([0.2, 1]))
def test_any_metric_under_any_constraint(low, rows, goal, recall, fpr):
    sw = cmx.sweep(*rows, low_is_positive=low)
    limits = {"at_least": {"recall": recall}, "at_most": {"fpr": fpr}}
    expected = by_brute_force(*rows, goal, low, lambda cm: cm.recall >= recall and cm.fpr <= fpr)
    if expected is None:
        with pytest.raises(ValueError, match="threshold"):
            sw.best_threshold(goal, **limits)
    else:
        assert sw.best_threshold(goal, **limits) == expected


@pytest.mark.parametrize("goal", GOALS, ids=lambda metric: metric.name)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_each_metric_in_its_own_direction(goal, dtype):
    generator = np.random.default_rng(1)
    actual = generator.random(60) < 0.3
    scores = generator.normal(actual).round(1).astype(dtype)
    found = cmx.sweep(actual, scores).best_threshold(goal)
    assert found == by_brute_force(actual, scores, goal, low=False)


def test_flagging_nothing_can_be_cheapest():
    sw = cmx.sweep([1, 0, 0], [0.1, 0.5, 0.9])
    assert sw.best_threshold(cost_fp=1, cost_fn=1) == math.inf
    assert sw.best_threshold(cost_fp=1, cost_fn=3) == 0.1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({}, "Say what best means"),
        ({"metric": "prevalence"}, "same at every threshold"),
        ({"cost_fp": 1}, "cost_fn="),
        ({"metric": "f1", "at_least": 0.95}, "names its metric"),
        ({"metric": "f1", "at_least": {"recall": 95}}, "write 0.95"),
        ({"metric": "f1", "at_least": {"precision": 0.9}}, "nearest is 0.3333"),
    ],
)
def test_a_call_that_cannot_be_met_says_why(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cmx.sweep([1, 0, 0], [0.1, 0.5, 0.9]).best_threshold(**call)

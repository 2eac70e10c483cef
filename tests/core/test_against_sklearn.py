"""Every figure that scikit-learn also has agrees with it, ties and weights included."""

from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

import cmx_viz as cmx

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")
close = partial(pytest.approx, rel=1e-9, abs=1e-9, nan_ok=True)
SCORES = st.one_of(st.integers(-3, 3).map(float), st.floats(-1e6, 1e6, allow_subnormal=False))
WHOLE = {
    "accuracy": metrics.accuracy_score,
    "error_rate": metrics.zero_one_loss,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "mcc": metrics.matthews_corrcoef,
    "kappa": metrics.cohen_kappa_score,
}
PER_CLASS = {
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "f1": metrics.f1_score,
    "f0.5": partial(metrics.fbeta_score, beta=0.5),
    "jaccard": metrics.jaccard_score,
}


@st.composite
def columns(draw, classes, outputs=None):
    """Actual classes, outputs, and weights or None."""
    label = st.integers(0, classes - 1)
    row = st.tuples(label, label if outputs is None else outputs, st.floats(0.01, 100))
    rows = draw(st.lists(row, min_size=3, max_size=40))
    actual, output, weights = map(np.array, zip(*rows, strict=True))
    return actual, output, weights if draw(st.booleans()) else None


@given(st.integers(2, 5).flatmap(columns))
def test_the_matrix_and_its_whole_metrics(data):
    actual, predicted, weights = data
    assume(len({*actual}) > 1 and len({*predicted}) > 1)
    cm = cmx.confusion_matrix(actual, predicted, sample_weight=weights, labels=range(5))
    expected = metrics.confusion_matrix(actual, predicted, sample_weight=weights, labels=range(5))
    assert np.asarray(cm) == close(expected)
    for name, theirs in WHOLE.items():
        assert cm.metric(name) == close(theirs(actual, predicted, sample_weight=weights))


@given(columns(2))
def test_two_class_metrics(data):
    actual, predicted, weights = data
    cm = cmx.confusion_matrix(actual, predicted, sample_weight=weights)
    for name, theirs in (WHOLE | PER_CLASS).items():
        if not np.isnan(ours := cm.metric(name)):
            assert ours == close(theirs(actual, predicted, sample_weight=weights))
    if np.all(cm):
        theirs = metrics.class_likelihood_ratios(actual, predicted, sample_weight=weights)
        assert (cm.lr_plus, cm.lr_minus) == close(theirs)


@pytest.mark.parametrize("average", [None, "macro", "weighted", "micro"])
@given(columns(4), st.sampled_from(sorted(PER_CLASS)), st.sampled_from([0, 1]))
def test_averages(average, data, name, fill):
    actual, predicted, weights = data
    assume(len({*actual} & {*predicted}) > 1)
    cm = cmx.confusion_matrix(actual, predicted, sample_weight=weights)
    # Our mean recall is over the classes that have actual cases.
    labels = sorted({*actual}) if (name, average) == ("recall", "macro") else None
    theirs = PER_CLASS[name](
        actual, predicted, labels=labels, average=average, sample_weight=weights, zero_division=fill
    )
    assert cm.metric(name, average=average, zero_division=fill) == close(theirs)


@given(columns(2, SCORES))
def test_areas_and_curves(data):
    actual, scores, weights = data
    assume(len({*actual}) == 2)
    sw, weighted = cmx.sweep(actual, scores, sample_weight=weights), {"sample_weight": weights}
    assert sw.roc_auc == close(metrics.roc_auc_score(actual, scores, **weighted))
    assert sw.average_precision == close(
        metrics.average_precision_score(actual, scores, **weighted)
    )
    fpr, tpr, thresholds = metrics.roc_curve(actual, scores, drop_intermediate=False, **weighted)
    assert sw.thresholds.tolist() == thresholds.tolist()
    assert (sw.metric("fpr"), sw.metric("recall")) == (close(fpr), close(tpr))
    precision, _, _ = metrics.precision_recall_curve(actual, scores, **weighted)
    assert sw.to_frame().precision.to_numpy()[:0:-1] == close(precision[:-1])
    corners = sw.ranking.corners()
    area = metrics.auc(corners["FP"], corners["TP"]) / (corners["FP"][-1] * corners["TP"][-1])
    assert area == close(sw.roc_auc)


@given(columns(3, st.tuples(*[st.integers(1, 4)] * 3)))
def test_one_vs_rest_areas(data):
    actual, votes, weights = data
    assume(len({*actual}) == 3)
    shares = votes / votes.sum(axis=1, keepdims=True)
    sw, weighted = cmx.sweep(actual, shares, sample_weight=weights), {"sample_weight": weights}
    assert sw.roc_auc == close(metrics.roc_auc_score(actual, shares, multi_class="ovr", **weighted))
    assert sw.average_precision == close(
        metrics.average_precision_score(actual, shares, **weighted)
    )


@pytest.mark.parametrize("classes", [2, 3, 17, 700])
@pytest.mark.parametrize("rows", [1000, 150_001])
def test_long_columns_and_many_classes(classes, rows):
    actual, predicted = np.random.default_rng(0).integers(classes, size=(2, rows)) - 1
    expected = metrics.confusion_matrix(actual, predicted)
    labels = sorted({*actual.tolist(), *predicted.tolist()})
    assert np.array_equal(cmx.confusion_matrix(actual, predicted, labels=labels), expected)

"""Figures that are in print, or small enough to work by hand."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import cmx_viz as cmx

# Diagnostics 2021, 11(7):1211, Table 1: an antigen test against PCR in two areas.
COVID_AREA = cmx.from_counts(tp=119, fn=56, fp=15, tn=893)
OTHER_AREA = cmx.from_counts(tp=18, fn=25, fp=48, tn=1724)


def test_ten_days_of_rain():
    cm = cmx.confusion_matrix([1] * 5 + [0] * 5, [1, 1, 1, 0, 0, 1, 0, 0, 0, 0])
    assert cm == cmx.from_counts(tp=3, fn=2, fp=1, tn=4)
    assert (cm.accuracy, cm.error_rate, cm.precision, cm.recall) == (0.7, 0.3, 0.75, 0.6)
    assert (cm.fpr, cm.f1) == (0.2, 2 / 3)


@pytest.mark.parametrize(
    ("metric", "value"),
    {
        "specificity": 4 / 5,
        "fnr": 2 / 5,
        "npv": 4 / 6,
        "fdr": 1 / 4,
        "false_omission_rate": 2 / 6,
        "prevalence": 1 / 2,
        "f2": 15 / 24,
        "f0.5": 15 / 21,
        "lr_plus": 3,
        "lr_minus": 1 / 2,
        "diagnostic_odds_ratio": 6,
        "youden_j": 0.4,
        "jaccard": 1 / 2,
        "mcc": 10 / 600**0.5,
        "kappa": 0.4,
        "no_information_rate": 1 / 2,
    }.items(),
)
def test_the_other_metrics_of_the_rain(metric, value):
    assert cmx.from_counts(tp=3, fn=2, fp=1, tn=4).metric(metric) == pytest.approx(value)


def test_the_published_breast_cancer_report():
    actual, predicted = (np.repeat(bits, [63, 4, 3, 118]) for bits in ([0, 0, 1, 1], [0, 1, 0, 1]))
    found = cmx.binary_classification_report(actual, predicted)
    expected = {
        **{"TP": 118, "TN": 63, "FP": 4, "FN": 3, "FPR": 4 / 67, "FNR": 3 / 121, "NPV": 63 / 66},
        **dict.fromkeys(["TPR", "Recall", "Sensitivity"], 0.9752066115702479),
        **dict.fromkeys(["TNR", "Specificity"], 0.9402985074626866),
        **dict.fromkeys(["PPV", "Precision"], 0.9672131147540983),
        "Accuracy": 0.9627659574468085,
        "Balanced Accuracy": 0.9577525595164673,
        "F1 Score": 0.9711934156378601,
        "LR+": 118 * 67 / (121 * 4),
        "LR-": 3 * 67 / (121 * 63),
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-15, rel=1e-14)


def test_breast_cancer_with_malignant_as_positive():
    cm = cmx.from_table([[63, 4], [3, 118]], labels=["malignant", "benign"], pos_label="malignant")
    assert [cm.recall, cm.specificity, cm.npv, cm.lr_plus, cm.lr_minus] == pytest.approx(
        [0.940299, 0.975207, 0.967213, 37.925373, 0.061219], abs=5e-7
    )


def test_breast_cancer_fitted_live():
    data = load_breast_cancer(return_X_y=True)
    train, test, y_train, y_test = train_test_split(*data, test_size=0.33, random_state=42)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(train, y_train)
    cm = cmx.confusion_matrix(y_test, model.predict(test), plot=False)
    assert (cm.tolist(), cm[0, 0]) == ([[66, 1], [3, 118]], 66)
    assert cmx.sweep(y_test, model.predict_proba(test)).at(0.5) == cm


@pytest.mark.parametrize(
    ("cm", "metric", "published"),
    [
        (COVID_AREA, "sensitivity", [68.0, 60.5, 74.8]),
        (COVID_AREA, "specificity", [98.3, 97.3, 99.1]),
        (COVID_AREA, "ppv", [88.8, 82.2, 93.6]),
        (COVID_AREA, "npv", [94.1, 92.4, 95.5]),
        (OTHER_AREA, "ppv", [27.3, 17.0, 39.6]),
    ],
)
def test_the_antigen_study(cm, metric, published):
    found = cm.interval(metric, method="exact")
    assert [round(100 * x, 1) for x in (found.estimate, found.low, found.high)] == published


def test_prevalence_alone_would_halve_the_antigen_tests_ppv():
    moved = COVID_AREA.at_prevalence(OTHER_AREA.prevalence)
    assert round(moved.ppv, 3) == 0.5
    assert (moved.recall, moved.specificity) == pytest.approx((119 / 175, 893 / 908))


def test_finleys_tornadoes():
    cm = cmx.from_counts(tp=28, fn=23, fp=72, tn=2680)
    assert (round(cm.accuracy, 3), round(cm.no_information_rate, 3)) == (0.966, 0.982)


def test_hanley_and_mcneils_ct_ratings():
    """Radiology 1982, 143:29, Table I: 109 images rated from 1 to 5, with an area of 0.893."""
    counts = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    sw = cmx.sweep([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, counts=counts)
    assert round(sw.roc_auc, 3) == 0.893

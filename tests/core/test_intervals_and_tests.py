"""Intervals and paired tests, against other libraries and slow direct definitions."""

import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import average_precision_score, f1_score, matthews_corrcoef, roc_auc_score
from statsmodels.stats.contingency_tables import Table2x2, mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

import cmx_viz as cmx
from cmx_viz.core.matrix.matrix_jackknife import matrix_jackknife
from cmx_viz.core.metrics.metric import find_metric, metrics
from cmx_viz.core.scores.area_jackknife import area_jackknife, kinds_of_rows

CELL = st.one_of(st.integers(0, 3), st.integers(0, 500))
EVERY_METRIC = [m.given(**{p.name: p.example for p in m.parameters}) for m in metrics()]
Z = stats.norm.ppf(0.975)


def ends(interval):
    return interval.low, interval.high


@pytest.fixture(scope="module")
def study():
    """Simulated cases with two correlated scores, rounded so that some tie."""
    generator = np.random.default_rng(3)
    actual = generator.random(120) < 0.35
    old = generator.normal(actual)
    return actual, old.round(1), (old + generator.normal(actual * 0.8)).round(1)


@pytest.mark.parametrize(("ours", "theirs"), [("wilson", "wilson"), ("exact", "beta")])
@given(CELL, CELL, st.sampled_from([0.8, 0.95, 0.99]))
def test_proportions(ours, theirs, tp, fp, level):
    cm = cmx.from_counts(tp=tp, fn=1, fp=fp + (tp == 0), tn=7)
    for metric, part, whole in (("ppv", tp, tp + cm.fp), ("accuracy", tp + 7, cm.total)):
        expected = proportion_confint(part, whole, 1 - level, theirs)
        found = cm.interval(metric, level=level, method=ours)
        assert ends(found) == pytest.approx(expected, abs=1e-9)


def test_accuracy_over_many_classes_is_a_proportion():
    found = cmx.from_table([[5, 2, 1], [3, 6, 0], [0, 1, 9]]).interval("accuracy")
    assert ends(found) == pytest.approx(proportion_confint(20, 27, method="wilson"))


@given(*[st.integers(1, 500)] * 4)
def test_ratios_by_the_log_method(tp, fn, fp, tn):
    cm = cmx.from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
    table = Table2x2([[tp, fn], [fp, tn]])
    assert ends(cm.interval("lr_plus")) == pytest.approx(table.riskratio_confint())
    assert ends(cm.interval("diagnostic_odds_ratio")) == pytest.approx(table.oddsratio_confint())
    turned = Table2x2([[fn, tp], [tn, fp]])
    assert ends(cm.interval("lr_minus")) == pytest.approx(turned.riskratio_confint())


def test_the_no_information_rate_folds_the_interval_of_prevalence():
    low, high = proportion_confint(8, 20, method="wilson")
    assert low < 0.5 < high
    found = cmx.from_counts(tp=5, fn=3, fp=2, tn=10).interval("no_information_rate")
    assert ends(found) == pytest.approx((0.5, 1 - low))


def test_a_zero_cell_adds_a_half_and_leaves_one_end_open():
    cm = cmx.from_counts(tp=8, fn=0, fp=0, tn=20)
    low, _ = Table2x2([[8.5, 0.5], [0.5, 20.5]]).riskratio_confint()
    _, high = Table2x2([[0.5, 8.5], [20.5, 0.5]]).riskratio_confint()
    assert ends(cm.interval("lr_plus")) == pytest.approx((low, math.inf))
    assert ends(cm.interval("lr_minus")) == pytest.approx((0, high))


def test_a_rate_of_three_in_three_is_not_taken_as_certain():
    expected = Table2x2([[3.5, 0.5], [100.5, 900.5]]).riskratio_confint()
    found = cmx.from_counts(tp=3, fn=0, fp=100, tn=900).interval("lr_plus")
    assert ends(found) == pytest.approx(expected)


def test_the_posterior_of_a_proportion_is_jeffreys_interval():
    found = cmx.from_counts(tp=30, fn=12, fp=5, tn=60).interval("recall", method="bayes")
    assert ends(found) == pytest.approx(proportion_confint(30, 42, method="jeffreys"), abs=0.01)


@given(CELL, CELL, CELL, CELL)
def test_no_interval_is_empty_or_out_of_range(tp, fn, fp, tn):
    cm = cmx.from_counts(tp=tp, fn=fn, fp=fp, tn=tn + (tp + fn + fp + tn == 0))
    for metric in EVERY_METRIC:
        found = cm.interval(metric)
        if math.isnan(found.estimate):
            assert np.isnan(ends(found)).all()
        else:
            assert metric.bounds[0] <= found.low <= found.estimate <= found.high <= metric.bounds[1]
            assert found.low < found.high


@given(st.lists(st.integers(0, 4), min_size=9, max_size=9).filter(any))
def test_nor_with_three_classes(counts):
    cm = cmx.from_table(np.reshape(counts, (3, 3)))
    # The mean prevalence of three classes is a third whatever the data.
    calls = [(m, "binary" if m.whole else "macro") for m in EVERY_METRIC if m.name != "prevalence"]
    for metric, average in [*calls, (find_metric("f1"), "weighted"), (find_metric("f1"), "micro")]:
        found = cm.interval(metric, average=average)
        if not math.isnan(found.low):
            assert metric.bounds[0] <= found.low <= found.estimate <= found.high <= metric.bounds[1]
            assert found.low < found.high, metric


def test_a_large_sample_gives_the_bootstrap_interval_of_macro_f1():
    table = np.array([[500, 40, 20], [70, 300, 30], [10, 60, 170]])
    tables = (
        np.random.default_rng(0).multinomial(1200, table.ravel() / 1200, 4000).reshape(-1, 3, 3)
    )
    draws = (2 * tables.diagonal(0, 1, 2) / (tables.sum(1) + tables.sum(2))).mean(axis=1)
    found = cmx.from_table(table).interval("f1", average="macro")
    assert ends(found) == pytest.approx(np.quantile(draws, [0.025, 0.975]), abs=0.004)


def test_a_rerun_gives_the_same_figures():
    cm = cmx.from_counts(tp=30, fn=12, fp=5, tn=60)
    script = (
        "import cmx_viz; print(cmx_viz.from_counts(tp=30, fn=12, fp=5, tn=60).interval('mcc').low)"
    )
    elsewhere = float(subprocess.check_output([sys.executable, "-c", script]))
    assert elsewhere == cm.interval("mcc").low != cm.interval("mcc", random_state=1).low


def test_only_counted_cases_are_a_sample():
    weighted = {"sample_weight": [10, 10]}
    for call in (
        lambda: cmx.confusion_matrix([0, 1], [0, 1], **weighted).interval("recall"),
        lambda: cmx.sweep([0, 1], [0.1, 0.9], **weighted).interval(),
        lambda: cmx.sweep([0, 1], [0.1, 0.9], **weighted).at(0.5).interval("f1"),
        lambda: cmx.compare([0, 1], {"a": [0, 1], "b": [1, 1]}, **weighted),
        lambda: cmx.from_rates(sensitivity=0.9, specificity=0.9, prevalence=0.5).interval("ppv"),
        lambda: cmx.from_counts(tp=9.5, fn=1, fp=1, tn=9).at_prevalence(0.5).interval("ppv"),
    ):
        with pytest.raises(ValueError, match="not a sample"):
            call()


def delong_by_pairs(actual, *scores):
    """The areas and their covariance, from every pair of a positive and a negative case."""
    wins = np.array([(np.sign(s[actual, None] - s[~actual]) + 1) / 2 for s in scores])
    covariance = np.cov(wins.mean(2)) / actual.sum() + np.cov(wins.mean(1)) / (~actual).sum()
    return wins.mean((1, 2)), covariance


def test_delongs_interval(study):
    actual, scores, _ = study
    (auc,), variance = delong_by_pairs(actual, scores)
    expected = auc - Z * variance**0.5, auc + Z * variance**0.5
    for sw in (cmx.sweep(actual, scores), cmx.sweep(actual, -scores, low_is_positive=True)):
        assert ends(sw.interval(method="delong")) == pytest.approx(expected)
        assert ends(sw.interval()) == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize("grouped", [False, True])
def test_delongs_test(study, grouped):
    counts = np.arange(120) % 3 if grouped else np.ones(120, int)
    areas, covariance = delong_by_pairs(*(column.repeat(counts) for column in study))
    gap, error = areas[1] - areas[0], math.sqrt([1, -1] @ covariance @ [1, -1])
    actual, old, new = study
    found = cmx.compare(
        actual, {"old": old, "new": new}, counts=counts if grouped else None, method="delong"
    )
    difference = found.differences[0]
    assert ends(difference) == pytest.approx((gap - Z * error, gap + Z * error))
    assert difference.p_value == pytest.approx(2 * stats.norm.sf(abs(gap) / error))


def test_a_large_sample_gives_the_jackknife_interval_of_average_precision(study):
    actual, scores, _ = study
    counts, rows = np.full(120, 1000), np.arange(120)
    without_one = [
        average_precision_score(actual, scores, sample_weight=counts - (rows == row))
        for row in rows
    ]
    error = math.sqrt(counts.sum() * np.var(without_one))
    found = cmx.sweep(actual, scores, counts=counts).interval("average_precision")
    assert found.high - found.low == pytest.approx(2 * Z * error, rel=0.01)


def test_identical_models_do_not_differ(study):
    actual, scores, _ = study
    for method in (None, "delong", "bootstrap"):
        for found in cmx.compare(actual, {"a": scores, "b": scores * 2}, method=method).differences:
            assert (found.estimate, found.p_value) == (0, 1)
            assert found.low < 0 < found.high


@pytest.mark.parametrize("times", [1, 40])
def test_the_bootstrap_of_auc_matches_resampling_rows(study, times):
    actual, scores = study[0].repeat(times), study[1].round().repeat(times)
    generator = np.random.default_rng(0)
    positives, negatives = (
        generator.choice(s, (1000, len(s))) for s in (scores[actual], scores[~actual])
    )
    values = np.unique(scores)
    wins = (np.sign(values[:, None] - values) + 1) / 2
    first, second = ((side[..., None] == values).mean(1) for side in (positives, negatives))
    expected = np.quantile(((first @ wins) * second).sum(1), [0.025, 0.975])
    found = cmx.sweep(actual, scores).interval(method="bootstrap")
    assert ends(found) == pytest.approx(expected, abs=0.08 * np.ptp(expected))


def test_the_bootstrap_of_average_precision_matches_resampling_rows(study):
    actual, scores, _ = study
    generator, sides = np.random.default_rng(0), (np.flatnonzero(actual), np.flatnonzero(~actual))
    resamples = (np.concatenate([generator.choice(s, len(s)) for s in sides]) for _ in range(600))
    draws = [average_precision_score(actual[rows], scores[rows]) for rows in resamples]
    found = cmx.sweep(actual, scores).interval("average_precision", method="bootstrap")
    assert ends(found) == pytest.approx(np.quantile(draws, [0.025, 0.975]), abs=0.025)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), max_size=20), st.integers(-9, 9))
def test_no_default_interval_of_an_area_is_empty_or_out_of_range(rows, shift):
    actual, scores = np.array([*rows, (True, 2), (False, 2)]).T
    for area in ("roc_auc", "average_precision"):
        found = cmx.sweep(actual, scores + shift * actual).interval(area)
        assert 0 <= found.low <= found.estimate <= found.high <= 1
        assert found.high - found.low > 0.01


def paired_rights(both, only_first, only_second, neither):
    models = {"first": [1, 1, 0, 0], "second": [1, 0, 1, 0]}
    counts = [both, only_first, only_second, neither]
    return cmx.compare([1] * 4, models, counts=counts).differences[0]


@given(st.integers(1, 50), CELL, CELL, CELL)
def test_mcnemars_exact_test(a, b, c, d):
    found = paired_rights(a, b, c, d)
    assert found.estimate == (c - b) / (a + b + c + d)
    assert found.p_value == pytest.approx(mcnemar([[a, b], [c, d]], exact=True).pvalue)
    assert -1 <= found.low <= found.estimate <= found.high <= 1
    assert found.low < found.high


@pytest.mark.parametrize(
    ("cells", "published"),
    [
        ((36, 2, 12, 0), (0.0569, 0.3404)),
        ((20, 2, 12, 16), (0.0562, 0.3292)),
        ((35, 0, 14, 1), (0.1461, 0.4175)),
        ((2, 1, 97, 0), (0.8721, 0.9854)),
        ((54, 0, 0, 0), (-0.0664, 0.0664)),
    ],
)
def test_newcombes_paired_interval(cells, published):
    """Statistics in Medicine 1998, 17:2635, method 10."""
    assert ends(paired_rights(*cells)) == pytest.approx(published, abs=6e-5)


def test_three_models_are_tested_in_pairs_with_holms_correction(study):
    actual, old, new = study
    models = {"a": old > 0, "b": new > 1, "c": old > 1.2}
    frame = cmx.compare(actual, models).differences_frame()
    for metric, among in (("accuracy", ...), ("recall", actual), ("specificity", ~actual)):
        tests = frame[frame.metric == metric]
        for test in tests.itertuples():
            first, second = ((models[name] == actual)[among] for name in (test.first, test.second))
            table = [[0, (first & ~second).sum()], [(~first & second).sum(), 0]]
            assert test.p_value == pytest.approx(mcnemar(table, exact=True).pvalue)
        expected = multipletests(tests.p_value, method="holm")[1]
        assert (len(tests), tests.p_adjusted.tolist()) == (3, pytest.approx(expected))


@pytest.mark.parametrize(("gap", "option"), [(None, "missing"), ("unsure", "inconclusive")])
def test_a_case_that_one_model_lacks_is_dropped_for_all(gap, option):
    models = {"a": [gap, "yes", "no", "no"], "b": ["yes", gap, "yes", "no"]}
    found = cmx.compare(["yes", "yes", "yes", "no"], models, **{option: "drop"})
    assert [(cm.total, cm.notes[0].count) for cm in found.models.values()] == [(2, 2)] * 2
    assert found.differences[0].estimate == 0.5


def test_scores_are_not_compared_with_predictions(study):
    actual, old, new = study
    with pytest.raises(ValueError, match="unfair"):
        cmx.compare(actual, {"old": old > 0, "new": new})
    with pytest.raises(TypeError, match="not a finished"):
        cmx.compare(actual, {"old": cmx.sweep(actual, old), "new": cmx.sweep(actual, new)})


def left_out(value, *columns):
    """The change in a value when each row is left out in turn."""
    rows = range(len(columns[0]))
    return np.array([value(*(np.delete(c, row) for c in columns)) for row in rows]) - value(
        *columns
    )


@pytest.mark.parametrize(
    ("area", "theirs"), [("roc_auc", roc_auc_score), ("average_precision", average_precision_score)]
)
def test_an_areas_jackknife_is_that_of_leaving_out_each_row(study, area, theirs):
    actual, scores = study[0][:50], study[1][:50]
    ranking = cmx.sweep(actual, scores).ranking
    found, expected = area_jackknife(ranking, area), left_out(theirs, actual, scores)
    by_row = found.changes[kinds_of_rows(ranking, scores, actual)]
    assert by_row == pytest.approx(np.concatenate([expected[actual], expected[~actual]]))
    one_more = [
        theirs([*actual, ill], [*scores, score]) - found.estimate
        for ill in (False, True)
        for score in (-9, 9)
    ]
    assert (found.drop, found.rise) == pytest.approx((-min(one_more), max(one_more)))


@pytest.mark.parametrize(
    ("metric", "average", "theirs"),
    [
        ("mcc", "binary", matthews_corrcoef),
        ("f1", "macro", lambda y, p: f1_score(y, p, average="macro")),
        ("f1", "weighted", lambda y, p: f1_score(y, p, average="weighted")),
    ],
)
def test_a_matrixs_jackknife_is_that_of_leaving_out_each_row(metric, average, theirs):
    cm = cmx.from_table([[7, 2, 0, 1], [1, 5, 2, 0], [0, 3, 4, 0], [0, 0, 0, 1]])
    actual, predicted = (classes.repeat(cm.pairs.amounts) for classes in cm.pairs[:2])
    found = matrix_jackknife(cm.measure(find_metric(metric), average), cm.tally, cm.pairs)
    expected = left_out(theirs, actual, predicted)
    assert found.changes.repeat(cm.pairs.amounts) == pytest.approx(expected)
    assert (found.variance, found.bias) == pytest.approx(
        (25 * expected.var(), 25 * expected.mean())
    )
    one_more = [theirs([*actual, a], [*predicted, p]) - found.estimate for a, p in np.ndindex(4, 4)]
    assert (found.drop, found.rise) == pytest.approx((-min(one_more), max(one_more)))


@pytest.mark.parametrize("right", [0, 3, 14, 20])
def test_our_interval_of_a_proportion_is_about_clopper_and_pearsons(right):
    found = cmx.from_counts(tp=right, fn=20 - right, fp=1, tn=9).interval(
        "recall", method="cmx-jackknife"
    )
    assert ends(found) == pytest.approx(proportion_confint(right, 20, method="beta"), abs=0.02)


def test_twenty_positives_ranked_perfectly_are_no_surer_than_twenty_cases():
    sw = cmx.sweep(np.arange(1000) >= 980, np.arange(1000))
    for area in ("roc_auc", "average_precision"):
        assert sw.interval(area).low <= sw.at(980).interval("recall").low


def test_two_positives_prove_nothing():
    actual, ramp = np.arange(100) < 2, np.linspace(0, 0.5, 100)
    found = cmx.compare(actual, {"worst": ramp, "best": -ramp + np.arange(100) % 2 / 50})
    assert min(difference.p_value for difference in found.differences) > 0.05


@pytest.mark.parametrize("metric", [m for m in EVERY_METRIC if m.better], ids=lambda m: m.name)
def test_any_metric_is_compared_with_about_the_bootstraps_interval(metric):
    cells = np.array([900, 150, 90, 60, 90, 120, 240, 750])
    actual, old, new = np.indices((2, 2, 2)).reshape(3, -1)
    (found,) = cmx.compare(
        actual, {"old": old, "new": new}, counts=cells, metric=metric
    ).differences

    def gap(counts):
        one, other = (
            cmx.from_table(counts.reshape(2, 2, 2).sum(at), layout="sklearn") for at in (2, 1)
        )
        return other.metric(metric) - one.metric(metric)

    draws = [*map(gap, np.random.default_rng(0).multinomial(2400, cells / 2400, 600))]
    expected = np.quantile(draws, [0.025, 0.975])
    assert found.estimate == pytest.approx(gap(cells))
    assert ends(found) == pytest.approx(expected, abs=0.12 * np.ptp(expected))


def test_an_average_and_an_area_are_compared(study):
    actual, old, new = study
    (found,) = cmx.compare(actual, {"old": old, "new": new}, metric="average_precision").differences
    assert found.estimate == pytest.approx(
        average_precision_score(actual, new) - average_precision_score(actual, old)
    )
    (resampled,) = cmx.compare(
        actual, {"old": old, "new": new}, metric="auc", method="bootstrap"
    ).differences
    (plain,) = cmx.compare(
        actual, {"old": old, "new": new}, metric="auc", method="delong"
    ).differences
    assert ends(resampled) == pytest.approx(ends(plain), abs=0.005)
    y, a, b = (np.digitize(column, [0, 1]) for column in (old, new, old + 0.3))
    (macro,) = cmx.compare(y, {"a": a, "b": b}, metric="f1", average="macro").differences
    assert macro.estimate == pytest.approx(
        f1_score(y, b, average="macro") - f1_score(y, a, average="macro")
    )
    assert macro.is_clear

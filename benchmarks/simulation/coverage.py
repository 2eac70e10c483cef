"""How often a 95% interval holds the truth, in one design."""

import math
from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np

import cmx_viz as cmx
from cmx_viz.core.metrics.metric import metrics
from simulation.populations import Model, class_rates

AREA_CALLS = [("roc_auc", None), ("average_precision", None), ("roc_auc", "delong")]
CLASS_CALLS = [
    *product(("balanced_accuracy", "mcc", "kappa"), ["binary"]),
    *product(("f1", "precision"), ("macro", "weighted")),
]


class Coverage(NamedTuple):
    """One kind of interval over the samples of one design."""

    title: str
    method: str
    design: str
    is_judged: bool
    """Whether the goal for the worst design applies."""
    given: int
    share: float
    width: float
    faults: int
    """Intervals that have no width, leave the metric's range or miss their own estimate."""


def _coverage(intervals, truth, bounds, design, is_judged):
    first = intervals[-1]
    pairs = zip(intervals, np.broadcast_to(truth, len(intervals)), strict=True)
    given = [(i.estimate, i.low, i.high, true) for i, true in pairs if not math.isnan(i.low)]
    if not given:
        return Coverage(first.title, first.method, design, is_judged, 0, math.nan, math.nan, 0)
    estimate, low, high, truth = np.array(given).T
    with np.errstate(divide="ignore", invalid="ignore"):
        widths = high / low if first.unit == "ratio" else high - low
    is_sound = (bounds[0] <= low) & (low <= estimate) & (estimate <= high) & (high <= bounds[1])
    return Coverage(
        first.title,
        Counter(one.method for one in intervals).most_common(1)[0][0],
        design,
        is_judged,
        len(given),
        float(np.mean((low <= truth) & (truth <= high))),
        float(np.nanmedian(widths)),
        int(np.sum(~(is_sound & (low < high)))),
    )


def two_classes(seed, samples, cases, prevalence, test, moved_to=None):
    """``test`` is sensitivity and specificity. ``moved_to`` is another prevalence."""
    rates = {"sensitivity": test[0], "specificity": test[1], "total": cases}
    shares = cmx.from_rates(**rates, prevalence=prevalence).ravel() / cases
    truth = cmx.from_rates(**rates, prevalence=moved_to or prevalence)
    chosen = [m.given(**{p.name: p.example for p in m.parameters}) for m in metrics()]
    if moved_to:
        chosen = [m for m in chosen if m.name in ("precision", "npv", "accuracy", "f1")]
    found = [[] for _ in chosen]
    tables = np.random.default_rng(seed).multinomial(cases, shares, samples)
    for (tn, fp, fn, tp), times in Counter(map(tuple, tables.tolist())).items():
        sample = cmx.from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
        if moved_to and not (tp + fn and tn + fp):
            continue
        for metric, intervals in zip(chosen, found, strict=True):
            matrix = sample.at_prevalence(moved_to) if moved_to else sample
            intervals += [matrix.interval(metric)] * times
    design = f"n={cases}, {prevalence:.0%}, sens. {test[0]}, spec. {test[1]}"
    return [
        _coverage(intervals, truth.metric(metric), metric.bounds, design, cases * prevalence >= 10)
        for metric, intervals in zip(chosen, found, strict=True)
    ]


def areas(seed, samples, sizes, auc, shape, calls=AREA_CALLS):
    """``sizes`` are the positives and the negatives expected."""
    cases, prevalence = sum(sizes), sizes[0] / sum(sizes)
    model, generator = Model(shape, auc), np.random.default_rng(seed)
    found = [[] for _ in calls]
    for _ in range(samples):
        ill = generator.random(cases) < prevalence
        sample = cmx.sweep(ill, model.scores(ill, generator.normal(size=cases), prevalence))
        for (area, method), intervals in zip(calls, found, strict=True):
            intervals.append(sample.interval(area, method=method))
    truth = model.population(prevalence)
    design = f"{sizes[0]}/{sizes[1]}, AUC {truth.roc_auc:.2f}, {shape}"
    return [
        _coverage(intervals, getattr(truth, area), (0, 1), design, min(sizes) >= 10)
        for (area, _), intervals in zip(calls, found, strict=True)
    ]


def many_classes(seed, samples, sizes, accuracy, is_fixed, calls=CLASS_CALLS):
    """``sizes`` names the cases expected in each class. Fixed, each sample has just those."""
    name, sizes = sizes
    generator = np.random.default_rng(seed)
    rates = class_rates(generator, sizes, accuracy)
    truth = cmx.from_table(rates * np.array(sizes)[:, None] * math.pi)
    found, truths = [[] for _ in calls], [[] for _ in calls]
    for _ in range(samples):
        cases = (
            sizes if is_fixed else generator.multinomial(sum(sizes), np.divide(sizes, sum(sizes)))
        )
        sample = cmx.from_table(generator.multinomial(cases, rates), totals=False)
        for (metric, average), intervals, own in zip(calls, found, truths, strict=True):
            intervals.append(sample.interval(metric, average=average))
            own.append(_truth_for(sample, truth, metric, average))
    design = f"{name}{' (fixed)' if is_fixed else ''}, accuracy {truth.accuracy:.2f}"
    is_judged = min(sizes) >= 10 or min(sizes) == 1
    return [
        _coverage(intervals, own, (-1, 1), design, is_judged)
        for intervals, own in zip(found, truths, strict=True)
    ]


def _truth_for(sample, population, metric, average):
    """An equal-weight average leaves out the classes that the sample lacks, so its truth does."""
    actual, predicted = np.sum(sample, axis=1), np.sum(sample, axis=0)
    if metric == "balanced_accuracy":
        return population.metric("recall", average=None)[actual > 0].mean()
    if average == "macro":
        return population.metric(metric, average=None)[actual + predicted > 0].mean()
    return population.metric(metric, average=average)

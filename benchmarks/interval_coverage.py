"""How often each default 95% interval holds the truth, on seeded simulated samples.

    python benchmarks/interval_coverage.py [matrix] [areas] [classes]

The goal is 93% on average, and 90% in every setting that expects ten cases of each class.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import norm

import cmx_viz as cmx
from cmx_viz.core.metric import metrics

SIZES = (20, 50, 200, 2000)
PREVALENCES = (0.05, 0.2, 0.5)
SAMPLES = 1000
TESTS = ((0.6, 0.6), (0.8, 0.7), (0.7, 0.97), (0.95, 0.9))
"""Sensitivity and specificity."""
AUCS = (0.6, 0.8, 0.95)
SCORES = {
    "equal spread": (1, 0),
    "wide positives": (2, 0),
    "narrow positives": (0.5, 0),
    "5 ratings": (1, 5),
}
"""The standard deviation of the positives' scores, and the number of values they are cut into."""
CLASS_COUNTS = (3, 10, 30)
CASES_PER_CLASS = (5, 20, 100)
ACCURACIES = (0.5, 0.9)


class Outcome(NamedTuple):
    """One kind of interval over the samples of one setting."""

    title: str
    method: str
    setting: str
    has_ten: bool
    coverage: float
    width: float
    faults: int
    """Intervals that have no width or leave the metric's range."""


@dataclass
class Record:
    truth: float
    bounds: tuple[float, float]
    intervals: list[cmx.Interval]

    def outcome(self, setting: str, has_ten: bool) -> Outcome:
        defined = [one for one in self.intervals if not math.isnan(one.estimate)]
        low, high = np.array([(one.low, one.high) for one in defined]).T
        first, (least, most) = defined[0], self.bounds
        with np.errstate(divide="ignore"):
            widths = high / low if first.unit == "ratio" else high - low
        return Outcome(
            first.title,
            first.method,
            setting,
            has_ten,
            float(np.mean((low <= self.truth) & (self.truth <= high))),
            float(np.nanmedian(widths)),
            int(np.sum(~((least <= low) & (low < high) & (high <= most)))),
        )


def matrix_setting(
    seed: int, n: int, prevalence: float, test: tuple[float, float]
) -> list[Outcome]:
    truth = cmx.from_rates(sensitivity=test[0], specificity=test[1], prevalence=prevalence, total=n)
    tables = np.random.default_rng(seed).multinomial(n, truth.ravel() / n, SAMPLES)
    chosen = [m.given(**{p.name: p.example for p in m.parameters}) for m in metrics()]
    records = [Record(truth.metric(metric), metric.bounds, []) for metric in chosen]
    for (tn, fp, fn, tp), times in Counter(map(tuple, tables.tolist())).items():
        sample = cmx.from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
        for metric, record in zip(chosen, records, strict=True):
            record.intervals += [sample.interval(metric)] * times
    setting = f"n={n}, {prevalence:.0%}, sens. {test[0]}, spec. {test[1]}"
    return [record.outcome(setting, n * prevalence >= 10) for record in records]


def area_setting(seed: int, n: int, prevalence: float, auc: float, kind: str) -> list[Outcome]:
    spread, ratings = SCORES[kind]
    shift = norm.ppf(auc) * math.hypot(1, spread)
    cuts = np.linspace(-0.5, shift + 0.5, ratings - 1) if ratings else np.linspace(-12, 18, 60_001)
    # The population itself, as weights on the runs of scores between the cuts.
    edges = np.array([-np.inf, *cuts, np.inf])
    weights = [
        -np.diff(norm.sf(edges)) * (1 - prevalence),
        -np.diff(norm.sf(edges, shift, spread)) * prevalence,
    ]
    runs = np.arange(len(cuts) + 1)
    truth = cmx.sweep(
        np.repeat([0, 1], len(runs)), np.tile(runs, 2), sample_weight=np.concatenate(weights)
    )
    calls: list[tuple[Any, Any]] = [
        ("roc_auc", "score"),
        ("average_precision", "score"),
        ("roc_auc", "delong"),
    ]
    records = [Record(getattr(truth, area), (0, 1), []) for area, _ in calls]
    generator = np.random.default_rng(seed)
    for _ in range(SAMPLES):
        ill = generator.random(n) < prevalence
        scores = generator.normal(ill * shift, np.where(ill, spread, 1))
        sample = cmx.sweep(ill, cuts.searchsorted(scores) if ratings else scores)
        for (area, method), record in zip(calls, records, strict=True):
            record.intervals.append(sample.interval(area, method=method))
    setting = f"n={n}, {prevalence:.0%}, AUC {auc}, {kind}"
    return [record.outcome(setting, n * prevalence >= 10) for record in records]


def class_setting(seed: int, k: int, per_class: int, accuracy: float, skew: int) -> list[Outcome]:
    generator = np.random.default_rng(seed)
    errors = generator.exponential(size=(k, k)) ** 2 * (1 - np.eye(k))
    wrong = (1 - accuracy) * generator.uniform(0.5, 1.5, (k, 1))
    rates = errors / errors.sum(axis=1, keepdims=True) * wrong + np.eye(k) * (1 - wrong)
    sizes = per_class * np.geomspace(1, skew, k)
    n, truth = round(sizes.sum()), cmx.from_table(rates * sizes[:, None])
    calls: list[tuple[str, Any]] = [
        *product(("balanced_accuracy", "mcc", "kappa"), ["binary"]),
        *product(("f1", "precision"), ("macro", "weighted")),
        ("f1", "micro"),
    ]
    records = [Record(truth.metric(name, average=how), (-1, 1), []) for name, how in calls]
    for table in generator.multinomial(n, truth.ravel() / truth.total, SAMPLES // 4):
        sample = cmx.from_table(table.reshape(k, k))
        for (name, how), record in zip(calls, records, strict=True):
            record.intervals.append(sample.interval(name, average=how))
    setting = f"{k} classes of {per_class}{'+' * (skew > 1)}, accuracy {accuracy}"
    return [record.outcome(setting, per_class >= 10) for record in records]


STUDIES: dict[str, tuple[Callable[..., list[Outcome]], list[tuple[Any, ...]]]] = {
    "matrix": (matrix_setting, list(product(SIZES, PREVALENCES, TESTS))),
    "areas": (area_setting, list(product(SIZES, PREVALENCES, AUCS, SCORES))),
    "classes": (class_setting, list(product(CLASS_COUNTS, CASES_PER_CLASS, ACCURACIES, (1, 5)))),
}


def simulate(study: str) -> list[list[Outcome]]:
    """For each kind of interval, its outcome in every setting."""
    run, settings = STUDIES[study]
    by_interval = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for outcomes in pool.map(run, range(len(settings)), *zip(*settings, strict=True)):
            for outcome in outcomes:
                by_interval[outcome.title, outcome.method].append(outcome)
    return list(by_interval.values())


def rows(study: str) -> Iterator[str]:
    yield "| metric | method | mean | worst | worst setting | width | faults | goal |"
    yield "|---|---|--:|--:|---|--:|--:|---|"
    for outcomes in simulate(study):
        judged = [outcome for outcome in outcomes if outcome.has_ten]
        mean = np.mean([outcome.coverage for outcome in outcomes])
        worst = min(judged, key=lambda outcome: outcome.coverage)
        width = np.nanmedian([outcome.width for outcome in judged])
        faults = sum(outcome.faults for outcome in outcomes)
        sign = "×" if worst.method == "log" else ""
        met = mean >= 0.93 and worst.coverage >= 0.9 and not faults
        verdict = "not a default" if worst.method == "delong" else "met" if met else "**missed**"
        yield (
            f"| {worst.title} | {worst.method} | {mean:.1%} | {worst.coverage:.1%} | "
            f"{worst.setting} | {sign}{width:.3g} | {faults:,} | {verdict} |"
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or STUDIES:
        print(*rows(name), "", sep="\n", flush=True)

"""How sure an area under a curve is. docs/methods.md gives each method and its coverage."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np

from cmx_viz.core.intervals import Interval, wilson, z_score
from cmx_viz.core.messages import check_choice, check_whole
from cmx_viz.core.ranking import Ranking, Side, Steps
from cmx_viz.core.types import Array

Area: TypeAlias = Literal["roc_auc", "average_precision"]
AreaMethod: TypeAlias = Literal["score", "delong", "bootstrap"]

AREA_TITLES = {"roc_auc": "ROC AUC", "average_precision": "Average precision"}
_METHODS: dict[str, tuple[AreaMethod, ...]] = {
    "roc_auc": ("score", "delong", "bootstrap"),
    "average_precision": ("score", "bootstrap"),
}
# The sample's own variance may narrow the model's only as it outweighs this many cases.
_MODEL_WEIGHT = 30
_BATCH = 1 << 16


def area_interval(
    ranking: Ranking,
    area: Area,
    level: float = 0.95,
    method: AreaMethod = "score",
    n_resamples: int = 2000,
    seed: int = 0,
) -> Interval:
    check_choice("metric", area, _METHODS)
    check_choice(f"For {area}, method", method, _METHODS[area])
    z, estimate = z_score(level), getattr(ranking, area)
    if math.isnan(estimate):
        low = high = math.nan
    elif method == "bootstrap":
        draws = _bootstrap(ranking, area, check_whole("n_resamples", n_resamples, 2), seed)
        low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2])
    elif method == "delong":
        reach = z * math.sqrt(_own_variance(ranking))
        low, high = np.clip([estimate - reach, estimate + reach], 0, 1)
    elif area == "roc_auc":
        low, high = _score_interval(ranking, z)
    else:
        low, high = _precision_interval(ranking, z)
    return Interval(estimate, float(low), float(high), level, method, AREA_TITLES[area], "index")


def placements(ascending: Array, among: Side) -> Array:
    """The share of the other class that outranks each key. A tie counts half."""
    above, reached = among.reaching(ascending)
    return np.asarray(np.add(above, reached, dtype=float) / (2 * among.total))


def variance_of_mean(values: Array, counts: Array | None) -> float:
    """One class's part of DeLong's variance. NaN with fewer than two cases."""
    cases = len(values) if counts is None else counts.sum()
    deviations = values - np.average(values, weights=counts)
    return float(np.average(deviations**2, weights=counts) / (cases - 1)) if cases > 1 else math.nan


def _own_variance(ranking: Ranking) -> float:
    sides = ranking.positive, ranking.negative
    return sum(
        variance_of_mean(placements(side.keys, other), side.weights)
        for side, other in (sides, sides[::-1])
    )


def _score_interval(ranking: Ranking, z: float) -> tuple[float, float]:
    """Every AUC within z of its own standard errors of the estimate, as Wilson's interval does.

    The variance is Newcombe's (2006) form of Hanley and McNeil's, rescaled towards DeLong's.
    """
    m, n, estimate = ranking.positive.total, ranking.negative.total, ranking.roc_auc

    def model_variance(auc: float) -> float:
        shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
        return auc * (1 - auc) * (1 + ((m + n) / 2 - 1) * shape) / (m * n)

    scale = 1.0
    if min(m, n) > 1 and 0 < estimate < 1:
        scale = _rescaling(_own_variance(ranking) / model_variance(estimate), min(m, n), estimate)

    def limit(outside: float) -> float:
        inside = estimate
        for _ in range(50):
            middle = (inside + outside) / 2
            if (middle - estimate) ** 2 <= z**2 * scale * model_variance(middle):
                inside = middle
            else:
                outside = middle
        return inside

    return limit(0), limit(1)


def _precision_interval(ranking: Ranking, z: float) -> tuple[float, float]:
    """Wilson's interval over the positives, rescaled towards the delta method's variance."""
    cases, estimate = ranking.positive.total, ranking.average_precision
    if estimate < 1:
        ratio = _precision_variance(ranking) / (estimate * (1 - estimate) / cases)
        cases /= _rescaling(ratio, cases, estimate)
    low, high = wilson(estimate * cases, cases, z)
    return min(low, estimate), max(high, estimate)


def _precision_variance(ranking: Ranking) -> float:
    """The sum over the cases of the squared change in average precision that each one makes."""
    tp, fp = ranking.steps.tp.astype(float), ranking.steps.fp.astype(float)
    new_tp, new_fp = np.diff(tp, prepend=0), np.diff(fp, prepend=0)
    # A case also moves the precision at every lower step.
    lift, drag = ((new_tp * side / (tp + fp) ** 2)[::-1].cumsum()[::-1] for side in (fp, tp))
    lift += tp / (tp + fp) - ranking.average_precision
    return float((new_tp @ lift**2 + new_fp @ drag**2) / tp[-1] ** 2)


def _rescaling(ratio: float, cases: float, estimate: float) -> float:
    """The sample's variance widens a model's at once, but narrows it only on good evidence."""
    evidence = cases * 4 * estimate * (1 - estimate)
    return max(ratio, (evidence * ratio + _MODEL_WEIGHT) / (evidence + _MODEL_WEIGHT))


def _bootstrap(ranking: Ranking, area: Area, n_resamples: int, seed: int) -> Array:
    """Each class is resampled by itself, as pROC does, and as counts rather than rows."""
    steps = ranking.steps
    if area == "roc_auc":
        # Positives with no negative between them are one step of the ROC curve.
        ends = np.append(steps.fp_above[:-1] != steps.fp[1:], True)
        steps = Steps(*(counts[ends] for counts in steps))
    positives, negatives = int(ranking.positive.total), int(ranking.negative.total)
    generator = np.random.default_rng(seed)
    redraw_tp = _resampler(steps.tp, positives, generator)
    redraw_fp = _resampler(np.concatenate([steps.fp_above, steps.fp]), negatives, generator)
    at_once = max(1, _BATCH // (len(ranking.positive.keys) + len(ranking.negative.keys)))
    draws = []
    for start in range(0, n_resamples, at_once):
        size = min(at_once, n_resamples - start)
        drawn = Steps(redraw_tp(size), *np.split(redraw_fp(size), 2, axis=1))
        is_auc = area == "roc_auc"
        draws.append(
            drawn.roc_auc(positives, negatives) if is_auc else drawn.average_precision(positives)
        )
    return np.concatenate(draws)


def _resampler(marks: Array, total: int, generator: np.random.Generator) -> Callable[[int], Array]:
    """Draws of how many resampled cases come from the top ``marks`` of ``total`` ranked cases."""
    edges, edge_of_mark = np.unique(np.append(marks, total), return_inverse=True)
    sizes = np.diff(edges, prepend=0)
    # A binomial draw for each run of cases costs as much as picking about 15 single cases.
    by_run = total > 15 * len(edges)
    run_of_case = np.arange(len(edges)).repeat(0 if by_run else sizes)

    def pick_cases() -> Array:
        cases = generator.integers(max(total, 1), size=total)
        return np.bincount(run_of_case.take(cases), minlength=len(edges))

    def redraw(size: int) -> Array:
        if by_run:
            counts = generator.multinomial(total, sizes / total, size)
        else:
            counts = np.array([pick_cases() for _ in range(size)])
        return counts.cumsum(axis=1).take(edge_of_mark[:-1], axis=1)

    return redraw

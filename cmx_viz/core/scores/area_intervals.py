"""How sure an area under a curve is. docs/methods.md gives each method and its coverage."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np

from cmx_viz.core.base.messages import check_choice, check_whole
from cmx_viz.core.base.types import Array
from cmx_viz.core.metrics.areas import AREA_TITLES, Area
from cmx_viz.core.scores.area_jackknife import area_jackknife
from cmx_viz.core.scores.ranking import Ranking, Steps
from cmx_viz.core.stats.interval import Interval, z_score
from cmx_viz.core.stats.jackknife import JACKKNIFE, jackknife_variance

AreaMethod: TypeAlias = Literal["cmx-jackknife", "delong", "bootstrap"]

AREA_METHODS: dict[Area, tuple[AreaMethod, ...]] = {
    "roc_auc": (JACKKNIFE, "delong", "bootstrap"),
    "average_precision": (JACKKNIFE, "bootstrap"),
}
"""The default comes first."""
RESAMPLES = 2000
_BATCH = 1 << 16


def area_interval(
    ranking: Ranking,
    area: Area,
    level: float = 0.95,
    method: AreaMethod | None = None,
    n_resamples: int = RESAMPLES,
    seed: int = 0,
) -> Interval:
    method = method or AREA_METHODS[area][0]
    check_choice(f"For {area}, method", method, AREA_METHODS[area])
    z, estimate = z_score(level), getattr(ranking, area)
    if math.isnan(estimate):
        low = high = math.nan
    elif method == "bootstrap":
        draws = _bootstrap(ranking, area, check_whole("n_resamples", n_resamples, 2), seed)
        low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2])
    elif method == "delong":
        found = area_jackknife(ranking, area)
        reach = z * math.sqrt(delong_variance(found.changes, found.counts, len(ranking.steps.tp)))
        # pROC cuts its interval at 0 and 1 too.
        low, high = np.clip([estimate - reach, estimate + reach], 0, 1)
    else:
        low, high = area_jackknife(ranking, area).limits(level, (0, 1))
    return Interval(estimate, float(low), float(high), level, method, AREA_TITLES[area], "index")


def delong_variance(changes: Array, counts: Array, first_negative: int) -> float:
    """It is the jackknife's, taken in each class by itself. NaN if a class has a single case."""
    classes = slice(first_negative), slice(first_negative, None)
    return sum(
        jackknife_variance(changes[own], counts[own]) if counts[own].sum() > 1 else math.nan
        for own in classes
    )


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
        draws.append(drawn.area(area, positives, negatives))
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

"""Tests and intervals for the difference between two models on the same cases."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from cmx_viz.core.area_intervals import AREA_TITLES, area_interval, placements, variance_of_mean
from cmx_viz.core.inputs.coded import read_labels
from cmx_viz.core.inputs.pairs import count_pairs
from cmx_viz.core.intervals import Interval, wilson, z_score
from cmx_viz.core.ranking import Ranking
from cmx_viz.core.types import Array


class Placed(NamedTuple):
    """Where each case stands among the other class, in row order: positives, then negatives."""

    ranking: Ranking
    placements: list[Array]
    counts: list[Array | None]

    @classmethod
    def of(
        cls, ranking: Ranking, scores: Array, is_positive: Array, counts: Array | None
    ) -> Placed:
        placed = cls(ranking, [], [])
        for rows, own, other in (
            (is_positive, ranking.positive, ranking.negative),
            (~is_positive, ranking.negative, ranking.positive),
        ):
            shares = np.empty(len(own.keys))
            shares[ranking.as_scores(scores.compress(rows)).argsort()] = placements(own.keys, other)
            placed.placements.append(shares)
            placed.counts.append(None if counts is None else counts.compress(rows))
        return placed


def delong(first: Placed, second: Placed, level: float) -> tuple[Interval, float]:
    """DeLong, DeLong and Clarke-Pearson (1988)."""
    gap = second.ranking.roc_auc - first.ranking.roc_auc
    sides = zip(first.placements, second.placements, first.counts, strict=True)
    error = math.sqrt(sum(variance_of_mean(a - b, counts) for a, b, counts in sides))
    if error > 1e-14:
        reach = z_score(level) * error
        low, high = max(gap - reach, -1), min(gap + reach, 1)
        p_value, method = math.erfc(abs(gap) / error / math.sqrt(2)), "delong"
    else:
        # Too few cases, or no spread to learn from: a zero-width interval would claim certainty.
        own = [area_interval(placed.ranking, "roc_auc", level) for placed in (first, second)]
        low, high = _combined(*((i.estimate, i.low, i.high) for i in own), correlation=0)
        p_value, method = (1.0 if gap == 0 else math.nan), "score"
    return Interval(gap, low, high, level, method, AREA_TITLES["roc_auc"], "index"), p_value


def mcnemar(
    first: Array, second: Array, counts: Array | None, level: float, title: str
) -> tuple[Interval, float]:
    """The exact test on which cases each got right, with Newcombe's (1998) paired interval."""
    from scipy.special import betainc

    if not len(first):
        return Interval(math.nan, math.nan, math.nan, level, "newcombe", title, "share"), math.nan
    table = count_pairs(read_labels(first, ""), read_labels(second, ""), counts).table(2)
    neither, gained, lost, both = table.ravel().tolist()
    total = neither + gained + lost + both
    fewer, more = sorted([gained, lost])
    p_value = min(1.0, 2 * float(betainc(more, fewer + 1, 0.5))) if more else 1.0

    rights = both + lost, both + gained
    margins = math.prod(right * (total - right) for right in rights)
    agreement = both * neither - gained * lost
    corrected = max(agreement - total / 2, 0) if agreement > 0 else agreement
    own = [(right / total, *wilson(right, total, z_score(level))) for right in rights]
    low, high = _combined(*own, correlation=corrected / math.sqrt(margins) if margins else 0)
    return Interval((gained - lost) / total, low, high, level, "newcombe", title, "share"), p_value


def holm(p_values: Array) -> Array:
    order = p_values.argsort()
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def _combined(*estimates: tuple[float, float, float], correlation: float) -> tuple[float, float]:
    """An interval for the second estimate minus the first, from the interval of each."""
    (a, a_low, a_high), (b, b_low, b_high) = estimates

    def reach(x: float, y: float) -> float:
        return math.sqrt(max(x**2 + y**2 - 2 * correlation * x * y, 0))

    return b - a - reach(b - b_low, a_high - a), b - a + reach(b_high - b, a - a_low)

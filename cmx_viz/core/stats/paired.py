"""Tests and intervals for the difference between two models on the same cases."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from cmx_viz.core.base.types import Array
from cmx_viz.core.stats.interval import wilson, z_score


class Test(NamedTuple):
    """Of the second model's value minus the first's."""

    gap: float
    low: float
    high: float
    p_value: float
    method: str


def by_error(gap: float, error: float, level: float, method: str, df: float = math.inf) -> Test:
    """Student's test of a gap with this standard error; the normal one without ``df``."""
    from scipy.special import stdtr, stdtrit

    if not (error > 0 and df > 0 and math.isfinite(gap + error)):
        return Test(gap, math.nan, math.nan, math.nan, method)
    reach = float(stdtrit(df, (1 + level) / 2)) * error
    return Test(gap, gap - reach, gap + reach, 2 * float(stdtr(df, -abs(gap) / error)), method)


def mcnemar(first: Array, second: Array, counts: Array, level: float) -> Test:
    """The exact test on which cases each model counts, with Newcombe's (1998) paired interval."""
    from scipy.special import betainc

    neither, gained, lost, both = (
        counts[(first == a) & (second == b)].sum().item() for a, b in np.ndindex(2, 2)
    )
    total = neither + gained + lost + both
    if not total:
        return Test(math.nan, math.nan, math.nan, math.nan, "newcombe")
    fewer, more = sorted([gained, lost])
    p_value = min(1.0, 2 * float(betainc(more, fewer + 1, 0.5))) if more else 1.0

    parts = both + lost, both + gained
    margins = math.prod(part * (total - part) for part in parts)
    agreement = both * neither - gained * lost
    corrected = max(agreement - total / 2, 0) if agreement > 0 else agreement
    own = [(part / total, *wilson(part, total, z_score(level))) for part in parts]
    low, high = combined(*own, correlation=corrected / math.sqrt(margins) if margins else 0)
    return Test((gained - lost) / total, low, high, p_value, "newcombe")


def holm(p_values: Array) -> Array:
    order = p_values.argsort()
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def combined(*estimates: tuple[float, float, float], correlation: float) -> tuple[float, float]:
    """An interval for the second estimate minus the first, from the interval of each."""
    (a, a_low, a_high), (b, b_low, b_high) = estimates

    def reach(x: float, y: float) -> float:
        return math.sqrt(max(x**2 + y**2 - 2 * correlation * x * y, 0))

    return b - a - reach(b - b_low, a_high - a), b - a + reach(b_high - b, a - a_low)

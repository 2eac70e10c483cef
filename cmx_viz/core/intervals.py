"""How sure a metric of a matrix is. docs/methods.md gives each method and its coverage."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from cmx_viz.core import averages
from cmx_viz.core.display import Displayable
from cmx_viz.core.formula import Values, as_proportion
from cmx_viz.core.messages import check_choice, check_number
from cmx_viz.core.metric import Metric
from cmx_viz.core.posterior import tally_draws
from cmx_viz.core.tally import LARGEST, TOTAL, Tally
from cmx_viz.core.types import Average, Basis

if TYPE_CHECKING:
    from cmx_viz.core.matrix import ConfusionMatrix

Method: TypeAlias = Literal["wilson", "exact", "log", "bayes"]


@dataclass(frozen=True, repr=False)
class Interval(Displayable):
    """An estimate with its interval. All three numbers are NaN when the metric is undefined."""

    estimate: float
    low: float
    high: float
    level: float
    method: str
    title: str
    unit: str


def z_score(level: float) -> float:
    if not 0 < check_number("level", level, 0, 1) < 1:
        raise ValueError(f"level= lies between 0 and 1, as in level=0.95, not {level}.")
    return NormalDist().inv_cdf((1 + level) / 2)


def require_sample(basis: Basis) -> None:
    if basis == "weighted":
        raise ValueError(
            "Weights and fractions are not a sample size, so they give no interval or p-value. "
            "If each weight is a number of identical cases, pass it as counts= instead."
        )
    if basis == "expected":
        raise ValueError(
            "This figure follows from given rates, which are not a sample, so it has no "
            "interval. Start from observed counts, as in cmx.from_counts(...).at_prevalence(0.01)."
        )


def has_interval(matrix: ConfusionMatrix, metric: Metric) -> bool:
    """A prevalence that the user chose, and what follows from it alone, was not measured."""
    return matrix.basis == "counted" or (matrix.sample is not None and metric.better is not None)


def wilson(part: Any, whole: Any, z: float) -> tuple[Any, Any]:
    """Wilson's score interval, for numbers or arrays. It reaches 0 and 1 exactly."""

    def lower(count: Any) -> Any:
        reach = z * (count * (whole - count) / whole + z**2 / 4) ** 0.5
        return count**2 / whole / (count + z**2 / 2 + reach)

    return lower(part), 1 - lower(whole - part)


def matrix_interval(
    matrix: ConfusionMatrix,
    metric: Metric,
    average: Average,
    level: float,
    method: Method | None,
    seed: int,
) -> Interval:
    if average is None:
        raise ValueError("For one class's interval, use cm.one_vs_rest(label).interval(...).")
    z = z_score(level)
    estimate = matrix.metric(metric, average=average)
    if not has_interval(matrix, metric):
        require_sample(matrix.basis)
    if matrix.sample is not None and average == "binary" and ignores_prevalence(metric):
        return matrix_interval(_observed(matrix), metric, average, level, method, seed)
    by_cells = average == "binary" and matrix.classes.positive is not None
    formula = metric.formula if by_cells else metric.whole
    proportion = as_proportion(formula) if formula is not None else None
    is_largest_share = metric.whole == LARGEST / TOTAL
    allowed: tuple[Method, ...]
    if matrix.sample is not None:
        allowed = ("bayes",)
    elif is_largest_share:
        allowed = ("wilson", "exact")
    elif proportion:
        allowed = ("wilson", "exact", "bayes")
    else:
        allowed = ("log", "bayes") if by_cells and metric.unit == "ratio" else ("bayes",)
    method = method or allowed[0]
    check_choice(f"For {metric.name}, method", method, allowed)

    if math.isnan(estimate):
        low = high = math.nan
    elif method == "bayes":
        low, high = _posterior_interval(matrix, metric, average, level, seed)
    elif method == "log":
        low, high = _log_interval(metric, matrix.cells(), z)
    elif is_largest_share:
        low, high = _largest_share(matrix, level, method)
    else:
        assert proportion is not None
        values = matrix.cells() if by_cells else matrix.tally.whole()
        part, whole = (side.evaluate(values) for side in proportion)
        low, high = _share(part, whole, level, method)
    title = metric.heading_for(average)
    low, high = float(min(low, estimate)), float(max(high, estimate))
    return Interval(estimate, low, high, level, method, title, metric.unit)


def _observed(matrix: ConfusionMatrix) -> ConfusionMatrix:
    if matrix.sample is None:
        return matrix
    return replace(matrix, table=matrix.sample, basis="counted", sample=None)


def ignores_prevalence(metric: Metric) -> bool:
    few, many = ({"TP": 7 * n, "FN": 3 * n, "FP": 11, "TN": 23} for n in (1, 5))
    return math.isclose(metric.evaluate(few), metric.evaluate(many))


def _share(part: int, whole: int, level: float, method: Method) -> tuple[float, float]:
    if method == "wilson":
        return wilson(part, whole, z_score(level))

    from scipy.special import betaincinv

    def lower(count: int) -> float:
        return float(betaincinv(count, whole - count + 1, (1 - level) / 2)) if count else 0.0

    return lower(part), 1 - lower(whole - part)


def _largest_share(matrix: ConfusionMatrix, level: float, method: Method) -> tuple[float, float]:
    """Any class might have come out largest by luck, so they split the risk of the lower end."""
    largest, total = int(matrix.tally.actual.max()), int(matrix.total)
    classes = max(len(matrix), 2)
    low, _ = _share(largest, total, 1 - (1 - level) * 2 / classes, method)
    return max(low, 1 / classes), _share(largest, total, level, method)[1]


def _log_interval(metric: Metric, cells: Values, z: float) -> tuple[float, float]:
    """The delta method on the logarithm. It gives Simel's and Woolf's formulas."""
    # An empty cell would make the ratio infinite, or a rate of 3 in 3 look certain.
    if not all(cells.values()):
        cells = {name: count + 0.5 for name, count in cells.items()}
    value, factor = metric.evaluate(cells), math.exp(z * math.sqrt(_log_variance(metric, cells)))
    return value / factor, value * factor


def _log_variance(metric: Metric, cells: Values) -> float:
    # A step along the imaginary axis differentiates any formula to full precision.
    step = 1e-30
    nudged = {name: metric.evaluate({**cells, name: n + step * 1j}) for name, n in cells.items()}
    return float(sum((v.imag / step / v.real) ** 2 * cells[name] for name, v in nudged.items()))


def _posterior_interval(
    matrix: ConfusionMatrix, metric: Metric, average: Average, level: float, seed: int
) -> tuple[float, float]:
    def value(tally: Tally) -> Any:
        if average != "binary":
            return averages.averaged(metric, tally, average)
        if matrix.classes.positive is None:
            return metric.of_whole(tally)
        return metric.of_cells({name: both[1] for name, both in tally.cells().items()})

    tallies = tally_draws(_observed(matrix), seed)
    if matrix.sample is not None:
        own = matrix.tally.actual[:, None] / tallies.actual
        tallies = Tally(
            *(n * by for n, by in zip(tallies, (own, own, own[::-1], own[::-1]), strict=True))
        )
    draws = value(tallies)
    ends = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], method="inverted_cdf")
    if len(matrix) > 2 and metric.unit != "ratio":
        # Over many small classes a slight bias adds up. It stands once between the truth and the
        # estimate, and once more between the estimate and the draws, so one end moves out by both.
        bias = np.median(draws) - value(Tally(*(counts.mean(axis=1) for counts in tallies)))
        ends = np.clip(ends - 2 * np.array([max(bias, 0), min(bias, 0)]), *metric.bounds)
    return ends[0], ends[1]

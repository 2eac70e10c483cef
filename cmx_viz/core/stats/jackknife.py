"""This project's own interval: the jackknife, with one more case for what a sample has not seen.

docs/methods.md gives the method and its measured coverage.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from cmx_viz.core.base.types import Array

JACKKNIFE: Final = "cmx-jackknife"
# A mean change this small is rounding, which a very large sample would multiply into a bias.
_ROUNDING = 1e-15


class Jackknife(NamedTuple):
    """An estimate, and how far single cases move it."""

    estimate: float
    changes: Array
    """For each kind of case, the change in the estimate when one such case is left out."""
    counts: Array
    """The cases of each kind."""
    drop: float
    """The most that one more case could lower the estimate."""
    rise: float
    """The most that one more case could raise it."""
    bias_from_sizes: float = 0
    """The part of the bias that a sample with fixed class sizes would not have."""

    @property
    def variance(self) -> float:
        return jackknife_variance(self.changes, self.counts)

    @property
    def bias(self) -> float:
        cases = float(self.counts.sum())
        mean = float(self.changes @ self.counts) / cases
        return (cases - 1) * mean if abs(mean) > _ROUNDING * abs(self.estimate) else 0.0

    def limits(self, level: float, bounds: tuple[float, float]) -> tuple[float, float]:
        """Each end supposes one more case, as extreme in its direction as a case can be.

        Clopper and Pearson's interval does the same for a proportion.
        """
        tail, variance = (1 - level) / 2, self.variance
        # Nothing says whether the sizes of the classes were chosen or came by chance.
        biases = self.bias, self.bias - self.bias_from_sizes, 0
        lowered = self.estimate - self.drop - max(biases)
        raised = self.estimate + self.rise - min(biases)
        return (
            _quantile(tail, lowered, variance + self.drop**2, bounds),
            _quantile(1 - tail, raised, variance + self.rise**2, bounds),
        )


def jackknife_variance(changes: Array, counts: Array) -> float:
    """Tukey's estimate. NaN if leaving out some case gives no finite value."""
    cases = float(counts.sum())
    with np.errstate(invalid="ignore"):
        deviations = changes - changes @ counts / cases
        deviations *= deviations
        return float(deviations @ counts) * (cases - 1) / cases


def _quantile(share: float, mean: float, variance: float, bounds: tuple[float, float]) -> float:
    """Of the distribution on this range with these moments: a beta, a gamma or a normal."""
    from scipy.special import betaincinv, gammaincinv, ndtri

    least, most = bounds
    if not math.isfinite(mean + variance):
        return math.nan
    if not least < mean < most:
        return most if mean >= most else least
    if not variance:
        return mean
    above, below = mean - least, most - mean
    if math.isinf(least):
        return mean + float(ndtri(share)) * math.sqrt(variance)
    if math.isinf(most):
        return least + float(gammaincinv(above**2 / variance, share)) * variance / above
    # The number of cases with which a proportion would vary this much.
    cases = above * below / variance
    width = most - least
    return least + width * float(betaincinv(cases * above / width, cases * below / width, share))

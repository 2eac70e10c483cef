"""Populations whose true values are known, and samples from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

import cmx_viz as cmx

_GRID = special.ndtri((np.arange(40_000) + 0.5) / 40_000)
_FAR = 30


class Shape(NamedTuple):
    """Scores from a standard normal draw z. A shift of the positives then sets the area."""

    positives: Callable[[np.ndarray, float], np.ndarray]
    negatives: Callable[[np.ndarray], np.ndarray] = lambda z: z


def _spread(spread):
    return Shape(lambda z, shift: spread * z + shift)


def _missed(share):
    """This share of the positives scores below every negative."""
    return Shape(lambda z, shift: z + shift - _FAR * (special.ndtr(z) < share))


def _at_random(z, share):
    """The far digits of z are as good as an independent draw."""
    return (z * 1e4) % 1 < share


def _missed_at_random(share):
    """As ``_missed``, but the misses are not the cases that other models find hard."""
    return Shape(lambda z, shift: z + shift - _FAR * _at_random(z, share))


def _mislabelled(share):
    """This share of the positives scores as negatives do, and of the negatives far higher."""
    return Shape(
        lambda z, shift: z + shift * ~_at_random(z, share), lambda z: z + 3 * _at_random(z, share)
    )


def _exponential(z):
    return -special.log_ndtr(-z)


def _ratings(count):
    cuts = np.linspace(-0.5, 2.5, count - 1)
    return Shape(lambda z, shift: cuts.searchsorted(z + shift), cuts.searchsorted)


SHAPES = {
    "equal spread": _spread(1),
    **{f"spread ×{spread:g}": _spread(spread) for spread in (0.25, 0.5, 2, 3, 4)},
    **{f"{share:.0%} missed": _missed(share) for share in (0.01, 0.02, 0.03, 0.05)},
    **{f"{share:.0%} mislabelled": _mislabelled(share) for share in (0.01, 0.02)},
    "3% missed at random": _missed_at_random(0.03),
    "one false alarm in 500 on top": Shape(
        lambda z, shift: z + shift, lambda z: z + _FAR * (special.ndtr(z) > 0.998)
    ),
    "exponential": Shape(lambda z, shift: np.exp(shift) * _exponential(z), _exponential),
    "skewed left": Shape(lambda z, shift: shift - _exponential(-z), lambda z: -_exponential(-z)),
    "two-humped positives": Shape(lambda z, shift: z / 2 + shift + 3 * (z > -0.5)),
    "two-humped negatives": Shape(lambda z, shift: z + shift, lambda z: z / 2 + 3 * (z > 1)),
    **{f"{count} ratings": _ratings(count) for count in (5, 7)},
}


def _population(shape, shift, prevalence):
    positives, negatives = SHAPES[shape]
    return cmx.sweep(
        np.repeat([1, 0], len(_GRID)),
        np.concatenate([positives(_GRID, shift), negatives(_GRID)]),
        sample_weight=np.repeat([prevalence, 1 - prevalence], len(_GRID)),
    )


@cache
def _shift(shape, value, area, prevalence):
    def excess(shift):
        return getattr(_population(shape, shift, prevalence), area) - value

    return optimize.brentq(excess, -6, 15, xtol=1e-5) if excess(15) > 0 else 15


@dataclass(frozen=True)
class Model:
    """Scores of one shape with a given area, or the nearest to it that the shape can reach."""

    shape: str
    value: float
    area: str = "roc_auc"

    def population(self, prevalence):
        return _population(self.shape, self._shift(prevalence), prevalence)

    def scores(self, ill, z, prevalence):
        positives, negatives = SHAPES[self.shape]
        return np.where(ill, positives(z, self._shift(prevalence)), negatives(z))

    def _shift(self, prevalence):
        return _shift(
            self.shape, self.value, self.area, 0.5 if self.area == "roc_auc" else prevalence
        )


def correlated(generator, models, cases, correlation):
    """A standard normal draw for each model and case."""
    shared, own = generator.normal(size=cases), generator.normal(size=(models, cases))
    return correlation**0.5 * shared + (1 - correlation) ** 0.5 * own


def class_rates(generator, sizes, accuracy):
    """For each class, the share that is put in each class. Small classes are called less well."""
    count, sizes = len(sizes), np.asarray(sizes, float)
    errors = generator.exponential(size=(count, count)) ** 2 * (1 - np.eye(count)) * sizes**0.5
    wrong = (1 - accuracy) * generator.uniform(0.5, 1.5, count) * (sizes / np.median(sizes)) ** -0.2
    wrong = np.minimum(wrong, 0.95)[:, None]
    return errors / errors.sum(axis=1, keepdims=True) * wrong + np.eye(count) * (1 - wrong)

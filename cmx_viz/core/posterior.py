"""Tables that could plausibly have given the observed one: seeded Dirichlet draws."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from cmx_viz.core.inputs.pairs import Pairs
from cmx_viz.core.tally import CELLS, Tally

if TYPE_CHECKING:
    from cmx_viz.core.matrix import ConfusionMatrix

DRAWS = 4000
_FEWEST_DRAWS = 400
_BUDGET = 1_000_000
_PRIOR_CASES = 2

# A report asks for several intervals of one matrix.
_latest: WeakKeyDictionary[ConfusionMatrix, tuple[int, Tally]] = WeakKeyDictionary()


def tally_draws(matrix: ConfusionMatrix, seed: int) -> Tally:
    """The draws run along the second axis, and each keeps the observed total.

    Of two classes the negative one comes first, whatever the order of the matrix.
    """
    known_seed, tally = _latest.get(matrix, (None, None))
    if tally is None or known_seed != seed:
        draw = _two_classes if len(matrix) == 2 else _many_classes
        tally = draw(matrix, np.random.default_rng(seed))
        _latest[matrix] = seed, tally
    return tally


def _two_classes(matrix: ConfusionMatrix, generator: np.random.Generator) -> Tally:
    """Under Jeffreys' prior, half a case in each cell."""
    counts = matrix.ravel()[:: 1 if matrix.classes.positive == 0 else -1]
    shares = generator.dirichlet(counts + _PRIOR_CASES / 4, DRAWS)
    return Tally.of_cells(dict(zip(CELLS, shares.T * matrix.total, strict=True)))


def _many_classes(matrix: ConfusionMatrix, generator: np.random.Generator) -> Tally:
    """The prior is two cases in all, however many classes: one right and one wrong.

    Half a case in every cell would swamp a table of many classes.
    """
    size, actual = max(len(matrix), 2), np.flatnonzero(matrix.tally.actual)
    if len(actual) == 1:
        actual = np.append(actual, (actual + 1) % size)
    prior = np.full(2 * len(actual), _PRIOR_CASES / (2 * len(actual)))
    rows = np.concatenate([matrix.pairs.rows, actual, actual])
    columns = np.concatenate([matrix.pairs.columns, actual, np.roll(actual, 1)])
    means = np.concatenate([matrix.pairs.amounts, prior])[:, None]
    # A Dirichlet's variance divides by n + 1, where an unbiased one divides by n - 1.
    trust = 1 - 2 / np.maximum(np.bincount(rows, means[:, 0]), 3)[rows, None]
    at_once = max(1, min(DRAWS, _BUDGET // len(means)))
    batches = []
    for _ in range(-(-_FEWEST_DRAWS // at_once)):
        amounts = generator.standard_gamma(means * trust, (len(means), at_once)) / trust
        # A tiny prior can round to zero, which would make a class vanish from one draw.
        amounts = np.maximum(amounts * (matrix.total / amounts.sum(axis=0)), 1e-12)
        batches.append(Tally.of(Pairs(rows, columns, amounts), size))
    return Tally(*(np.concatenate(counts, axis=1) for counts in zip(*batches, strict=True)))

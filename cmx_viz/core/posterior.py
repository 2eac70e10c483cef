"""Tables that could plausibly have given the observed one: seeded Dirichlet draws."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from cmx_viz.core.formula import Values
from cmx_viz.core.inputs.pairs import Pairs
from cmx_viz.core.tally import Tally

if TYPE_CHECKING:
    from cmx_viz.core.matrix import ConfusionMatrix

DRAWS = 4000
_FEWEST_DRAWS = 400
_BUDGET = 4_000_000
_PRIOR_CASES = 2

# A report asks for several intervals of one matrix.
_latest: WeakKeyDictionary[ConfusionMatrix, tuple[int, Tally]] = WeakKeyDictionary()


def cell_draws(cells: Values, seed: int) -> Values:
    """Under Jeffreys' prior, half a case in each cell. Each draw keeps the observed total."""
    counts = np.array(list(cells.values()), float)
    shares = np.random.default_rng(seed).dirichlet(counts + _PRIOR_CASES / 4, DRAWS)
    return dict(zip(cells, shares.T * counts.sum(), strict=True))


def tally_draws(matrix: ConfusionMatrix, seed: int) -> Tally:
    known_seed, tally = _latest.get(matrix, (None, None))
    if tally is None or known_seed != seed:
        tally = _draw_tallies(matrix, seed)
        _latest[matrix] = seed, tally
    return tally


def _draw_tallies(matrix: ConfusionMatrix, seed: int) -> Tally:
    """The prior is two cases in all, however many classes: one right and one wrong.

    Half a case in every cell would swamp a table of many classes.
    """
    actual = np.flatnonzero(matrix.tally.actual)
    others = actual if len(actual) > 1 else (actual + 1) % len(matrix)
    prior = np.full(2 * len(actual), _PRIOR_CASES / (2 * len(actual)))
    rows = np.concatenate([matrix.pairs.rows, actual, actual])
    columns = np.concatenate([matrix.pairs.columns, actual, np.roll(others, 1)])
    shapes = np.concatenate([matrix.pairs.amounts, prior])
    generator = np.random.default_rng(seed)
    at_once = max(1, min(DRAWS, _BUDGET // len(shapes)))
    batches = []
    for _ in range(-(-_FEWEST_DRAWS // at_once)):
        amounts = generator.standard_gamma(shapes[:, None], (len(shapes), at_once))
        # A tiny prior can round to zero, which would make a class vanish from one draw.
        amounts = np.maximum(amounts * (matrix.total / amounts.sum(axis=0)), 1e-12)
        batches.append(Tally.of(Pairs(rows, columns, amounts), len(matrix)))
    return Tally(*(np.concatenate(counts, axis=1) for counts in zip(*batches, strict=True)))

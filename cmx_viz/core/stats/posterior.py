"""Two-class tables that could plausibly have given the observed one: seeded Dirichlet draws."""

from functools import lru_cache

import numpy as np

from cmx_viz.core.base.types import Array

_DRAWS = 4000
_JEFFREYS = 0.5


def table_draws(observed: Array, seed: int) -> list[Array]:
    """Draws along a third axis, under Jeffreys' prior. Each keeps the observed total.

    The prior puts something in an empty cell, so no draw would be as extreme as the sample itself.
    A second set therefore leaves such cells empty, as the Jeffreys interval of a proportion is
    opened to 0 or 1 (Brown, Cai and DasGupta 2001).
    """
    # Drawn in an order that the counts decide, so that the order of the classes changes nothing.
    if observed.ravel().tolist() < np.flip(observed).ravel().tolist():
        return [np.flip(draws, (0, 1)) for draws in table_draws(np.flip(observed), seed)]
    return _draws(tuple(observed.ravel().tolist()), seed)


# A report asks for several intervals of one table.
@lru_cache(maxsize=1)
def _draws(cells: tuple[float, ...], seed: int) -> list[Array]:
    observed = np.reshape(cells, (2, 2, 1))
    amounts = np.random.default_rng(seed).standard_gamma(observed + _JEFFREYS, (2, 2, _DRAWS))
    sets = [amounts] if observed.all() else [amounts, np.where(observed > 0, amounts, 0)]
    return [draws * (observed.sum() / draws.sum(axis=(0, 1))) for draws in sets]
